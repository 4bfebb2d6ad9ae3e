"""When a step may start. The simulator, the choice of ways and the planner all ask it here."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from domain.plan.constraints import Constraint, Forbid
from domain.plan.patterns import EventVerb, Kind, Pattern
from domain.plan.steps import FlatPlan, Goal
from domain.plan.times import Window, exact
from domain.plan.timetable import Event, Lot
from domain.world import World

Reason = str | Constraint | None  # another engine, or a constraint
# A step may not start after the first time and before the second, because of the third.
Block = tuple[float, float, Reason]


class Rulebook:
    def __init__(self, world: World, plan: FlatPlan) -> None:
        self.world, self.now = world, exact(max(plan.now, world.start))
        self.bans = [ban for ban in plan.limits(Forbid) if ban.closed(self.now)]
        self.goals = [goal for goal in plan.goals if goal.cargo or goal.car]
        self.timed = any(not goal.made and (goal.start or goal.not_before) for goal in self.goals)

    def blocks(self, event: Event) -> Iterator[Block]:
        """Of the event's times, only its length counts."""
        for ban in self.bans:
            if ban.pattern.matches(event):
                yield from ((*span, ban) for span in ban.barred(event.step.to, event.end - event.start, self.now))

    def free(self, lot: Lot) -> float:
        """When these cars are ready, and no rule on their yard holds them."""
        if not self.bans:
            return lot.ready
        patterns = Pattern(yard=lot.yard), Pattern(car=lot.cars.car, yard=lot.yard)
        blocks = [
            (*span, ban) for ban in self.bans if ban.pattern in patterns for span in ban.barred(None, 0, self.now)
        ]
        return first_start(max(lot.ready, self.now), blocks)[0] if blocks else lot.ready

    def arrival(self, kind: Kind, city: str, total: int, hours: float) -> Iterator[Block]:
        """For a step of this length that brings the cars that have come to the city up to `total`."""
        if opens := self._opens(kind, total, lambda goal: goal.not_before if goal.to == city else None):
            yield -inf, exact(opens - hours), _hold("go", kind, opens, to=city)

    def sourcing(self, verb: EventVerb, kind: Kind, city: str, total: int) -> Iterator[Block]:
        """For a step that brings the cars that have been filled, or first picked up, up to `total`."""
        if opens := self._opens(kind, total, lambda goal: goal.start if goal.origin in (None, city) else None):
            yield -inf, opens, _hold(verb, kind, opens)

    def _opens(self, kind: Kind, total: int, opening: Callable[[Goal], float | None]) -> float:
        """Cars belong to no one order, so a step waits only until the orders that are open can take all so far."""
        shares = []
        for goal in self.goals:
            if goal.kind(self.world) == kind:
                shares.append(
                    ((not goal.made and opening(goal)) or 0, goal.count if isinstance(goal.count, int) else inf)
                )
            elif kind in goal.kinds(self.world):
                shares.append((0, goal.count if isinstance(goal.count, int) and kind[1] else inf))
        time, room = 0.0, 0.0
        for opens, count in sorted(shares):
            if room < total:
                time, room = opens, room + count
        return exact(time)


def _hold(verb: EventVerb, kind: Kind, until: float, to: str | None = None) -> Forbid:
    """An order's earliest time as a rule, to say what a step waited for."""
    cars = Pattern(verb, cargo=kind[1], to=to) if kind[1] else Pattern(verb, car=kind[0], loaded=False, to=to)
    return Forbid(cars, Window(until=until))


def first_start(ready: float, blocks: Iterable[Block]) -> tuple[float, Reason]:
    """The first start that is clear of the blocks, which is inf if there is none; and the last that held it up."""
    start, cause = ready, None
    for opens, ends, why in sorted((block for block in blocks if block[1] > ready), key=lambda block: block[:2]):
        if opens < start < ends:
            start, cause = ends, why
    return start, cause
