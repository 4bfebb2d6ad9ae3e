"""Patterns, which pick the events of a timetable."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from domain.plan.times import ALWAYS, Stretch, Window

if TYPE_CHECKING:
    from domain.plan.timetable import Event

__all__ = ["ALWAYS", "EventVerb", "Kind", "Pattern", "Window"]

EventVerb = Literal["go", "pickup", "drop", "load", "unload", "make", "wait", "use"]
Kind = tuple[str, str | None]  # a kind of car, and its cargo
VERBS = {"move": "go", "couple": "pickup", "uncouple": "drop"}  # the other actions have their verb's name


@dataclass(frozen=True)
class Pattern:
    """A field left as None matches anything. "use" is any move, and any work on cars."""

    verb: EventVerb = "use"
    engine: str | None = None
    cargo: str | None = None  # of a move, that it pulls some; of making, the product
    car: str | None = None
    loaded: bool | None = None  # of a move, whether it pulls any loaded car; with `car`, the state of those
    origin: str | None = None  # with "use", a track runs either way, and one end alone is every track of that city
    to: str | None = None
    at: str | None = None  # where work is done, or where a train arrives or leaves
    yard: str | None = None  # with "use": the cars that begin the day in this city

    def matches(self, event: "Event") -> bool:
        """Times aside."""
        step = event.step
        verb = VERBS.get(step.action, step.action)
        if self.engine not in (None, step.engine) or not (verb == self.verb or self._is_use(verb)):
            return False
        if self.yard and not any(yard == self.yard and self.car in (None, car) for yard, car in event.yards):
            return False
        if step.to:
            return self.runs(step.at, step.to) and self.pulls([(cars.car, cars.cargo) for cars in event.cars])
        if self.origin or self.to or self.at not in (None, step.at) or self.cargo not in (None, step.cargo):
            return False
        handled = self.car in (None, step.car, *(car for _, car in event.yards))
        return handled and (verb not in ("pickup", "drop") or self.loaded in (None, bool(step.cargo)))

    def runs(self, a: str, b: str) -> bool:
        """Whether a move from the one city to the other is in the right place."""
        if self.verb == "use":
            return {self.origin, self.to, self.at} <= {None, a, b}
        return self.verb == "go" and self.origin in (None, a) and self.to in (None, b) and self.at in (None, a, b)

    def pulls(self, kinds: Collection[Kind]) -> bool:
        """Whether a train with these cars is of the right sort."""
        if self.is_light:
            return not self.cargo and not any(cargo for _, cargo in kinds)
        return not (self.cargo or self.car or self.loaded) or any(map(self.fits, kinds))

    def fits(self, kind: Kind) -> bool:
        return self.car in (None, kind[0]) and self.cargo in (None, kind[1]) and self.loaded in (None, bool(kind[1]))

    @property
    def is_light(self) -> bool:
        """It picks trains by what they lack, so one more car can take a train out of it."""
        return self.loaded is False and not self.car

    def tested(self, to: str | None, hours: float) -> Stretch:
        """The part of a step that a window is held against, from its start. `to` is where it goes, if anywhere."""
        if to and self.at:
            return (hours, hours) if self.at == to else (0, 0)
        if to and self.verb == "go" and bool(self.to) != bool(self.origin):
            return (hours, hours) if self.to else (0, 0)
        return 0, hours

    def _is_use(self, verb: str) -> bool:
        """Work needs no engine, and cars can always be left behind or emptied of a cargo that is not to be used."""
        if self.verb != "use" or verb == "wait":
            return False
        if verb == "go":
            return True
        if self.loaded is not None:
            return False
        if verb == "drop":
            return not (self.engine or self.cargo or self.car or self.yard)
        if verb == "pickup":
            return not self.cargo
        return not self.engine and not (verb == "unload" and self.cargo)
