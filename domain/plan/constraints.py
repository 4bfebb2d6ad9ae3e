"""The rules that a user puts on a plan. A field left as None means "any"."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Literal

from domain.plan.patterns import Kind, Pattern
from domain.plan.times import ALWAYS, DAY, DAYS_AHEAD, SECOND, Stretch, Window, exact, less


@dataclass(frozen=True)
class Forbid:
    """No event matches the pattern in the window, but for the gaps: opening hours are the gaps in a lasting ban."""

    pattern: Pattern
    window: Window = ALWAYS
    gaps: tuple[Window, ...] = ()

    def closed(self, now: float) -> list[Stretch]:
        """When it is in force, from now on."""
        return [stretch for stretch in _closed(self.window, self.gaps, int(now // DAY)) if stretch[1] > now]

    def lasts(self, now: float) -> bool:
        """Whether it is in force from now on, for good."""
        return any(start <= now and end == inf for start, end in self.closed(now)[:1])

    def barred(self, to: str | None, hours: float, now: float) -> list[Stretch]:
        """A matching step of this length, which goes to that city if any, may not start strictly inside these."""
        first, last = self.pattern.tested(to, hours)
        edge = SECOND * (first == last)  # an instant is inside a window from its very start
        return [(exact(start - last - edge), exact(end - first)) for start, end in self.closed(now)]

    def cut(self, window: Window) -> "Forbid | None":
        """The rule with that window allowed; None if nothing is left of it."""
        own, cut = self.window, replace(self, gaps=(*self.gaps, window))
        if cut.closed(0) == self.closed(0):
            return self
        if not any(start < DAY * (DAYS_AHEAD - 1) or start <= own.start for start, _ in cut.closed(0)):
            return None
        ends, lifts = (inf if w.until is None else w.until for w in (own, window))
        if own.daily == window.daily and window.start <= own.start < lifts < ends:
            return replace(self, window=replace(own, start=lifts))
        if own.daily == window.daily and own.start < window.start < ends <= lifts:
            return replace(self, window=replace(own, until=window.start))
        return cut


@lru_cache(maxsize=512)
def _closed(window: Window, gaps: tuple[Window, ...], today: int) -> list[Stretch]:
    beyond = [(DAY * (today + DAYS_AHEAD), inf)] * window.daily
    return less(window.stretches(today) + beyond, sorted(stretch for gap in gaps for stretch in gap.stretches(today)))


@dataclass(frozen=True)
class Require:
    """Some move matches the pattern: a call at a city, a run on a track, or an engine's share of the work."""

    pattern: Pattern

    @property
    def needs_cars(self) -> bool:
        """Only an engine that is sent to a place may go light: any other such move would be a token."""
        p = self.pattern
        return bool(p.cargo or p.car or p.loaded or not (p.engine and (p.at or p.origin or p.to)))

    def counts(self, kind: Kind) -> bool:
        """Whether such a car will do. A call that names no engine and no cars is a loaded train's."""
        p = self.pattern
        return p.fits(kind) and bool(kind[1] or not p.at or p.engine or p.car or p.loaded is False)


@dataclass(frozen=True)
class OnlyEngines:
    engines: tuple[str, ...]


@dataclass(frozen=True)
class MaxEngines:
    count: int


@dataclass(frozen=True)
class Carrier:
    """No other engines pull this cargo; or with `to`, bring it into that city."""

    cargo: str
    engines: tuple[str, ...]
    to: str | None = None

    def bans(self, engine: str) -> list[Forbid]:
        return [] if engine in self.engines else [Forbid(Pattern("go", engine, self.cargo, to=self.to))]


@dataclass(frozen=True)
class LoadLimit:
    """The engine pulls at most so many loaded cars."""

    count: int
    engine: str | None = None


@dataclass(frozen=True)
class EndAt:
    """The engine ends its day in the city, or where it began. The way there does not count towards the finish.

    With no engine, it binds each that runs and has no such rule of its own.
    """

    engine: str | None = None
    city: str | None = None
    by: float | None = None


@dataclass(frozen=True)
class MakeAt:
    """The factory starts on this product at exactly this time."""

    cargo: str
    time: float


@dataclass(frozen=True)
class Precedes:
    """One delivery is made no later than another, or than every other if `then` is None. Both are ids of goals."""

    first: int
    then: int | None = None


@dataclass(frozen=True)
class Keep:
    """The planner neither changes this engine's stops nor adds to them. With no engine, it changes no stop."""

    engine: str | None = None


@dataclass(frozen=True)
class Aim:
    """What the planner keeps least, ahead of the finish: engines, running, or the time of the goal with this id."""

    least: Literal["engines", "running", "time"]
    goal: int | None = None


Constraint = Forbid | Require | OnlyEngines | MaxEngines | Carrier | LoadLimit | EndAt | MakeAt | Precedes | Keep | Aim


def goals_named(rule: Constraint) -> tuple[int | None, ...]:
    return (rule.first, rule.then) if isinstance(rule, Precedes) else (rule.goal,) if isinstance(rule, Aim) else ()
