"""The shared plan and its named parts. It holds what was said; ways, waits and times are derived from it."""

from dataclasses import dataclass, field

from domain.plan.constraints import Constraint
from domain.plan.steps import Action, FlatPlan, Goal, Step, Subgoal


@dataclass(frozen=True)
class Work:
    """Something done at a stop. A count of None means all: that are there to couple, or that the train has."""

    action: Action
    car: str | None = None
    cargo: str | None = None
    count: int | None = None
    not_before: float = 0  # for a wait, when it ends
    hours: float = 0  # the length of a wait that was given as one
    id: int = 0


@dataclass(frozen=True)
class Stop:
    """A city that an engine goes to, or starts in, and its work there. Work in a yard has a stop with no engine."""

    engine: str | None
    city: str
    work: tuple[Work, ...] = ()
    leave: float = 0  # it does not set off for this stop any sooner
    via: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    # Every city of a way that the planner chose, where that is not the quickest. The city alone marks a stop that
    # took no journey and has been left, since no step shows that.
    tracks: tuple[str, ...] = ()
    id: int = 0
    planned: bool = False  # the planner made it, so until it begins it gives way to a better plan


@dataclass(frozen=True)
class Limit:
    rule: Constraint
    id: int = 0


@dataclass(frozen=True)
class Plan:
    """All parts draw their ids from one counter. What was said first has first claim on cars and track."""

    goals: tuple[Goal, ...] = ()
    limits: tuple[Limit, ...] = ()
    subgoals: tuple[Subgoal, ...] = ()
    stops: tuple[Stop, ...] = ()  # engine by engine, each in the order of its journey
    begun: tuple[Step, ...] = ()  # what has started in the running world, with its times
    now: float = 0
    next_id: int = field(default=1, compare=False)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(limit.rule for limit in self.limits)

    @property
    def bare(self) -> FlatPlan:
        """The terms and what has begun: all that binds a plan made afresh."""
        return FlatPlan(self.goals, self.constraints, self.subgoals, self.begun, self.now)

    def itinerary(self, engine: str | None) -> tuple[Stop, ...]:
        return tuple(stop for stop in self.stops if stop.engine == engine)

    def stop(self, id: int) -> Stop:
        """The stop with this id, or the one where the work with this id is done."""
        return next(stop for stop in self.stops if id == stop.id or any(work.id == id for work in stop.work))

    def goal(self, id: int) -> Goal:
        return next(goal for goal in self.goals if goal.id == id)

    def has_begun(self, work: Work) -> bool:
        return any(step.part == work.id for step in self.begun)

    def ahead(self, engine: str | None) -> tuple[Stop, ...]:
        """The stops still to come: the engine is not yet on the last track to any of them."""
        stops = self.itinerary(engine)
        if engine is None or not self.begun:
            return tuple(stop for stop in stops if not self._is_reached(stop))
        return stops[max((n + 1 for n, stop in enumerate(stops) if self._is_reached(stop)), default=0) :]

    def still_via(self, stop: Stop) -> tuple[str, ...]:
        """The cities that the engine has yet to pass on its way to the stop, in order."""
        via = stop.via
        for city in self._passed(stop):
            while via[:1] == (city,):
                via = via[1:]
        return via

    def _passed(self, stop: Stop) -> list[str]:
        moves = (step for step in self.begun if (step.part, step.engine) == (stop.id, stop.engine))
        return [city for move in moves if move.to for city in (move.at, move.to)]

    def _is_reached(self, stop: Stop) -> bool:
        ids = {work.id for work in stop.work}
        # Work on a yard's cars can begin without the engine, and then says nothing of where the engine is.
        if stop.tracks == (stop.city,) or any(step.part in ids and step.engine == stop.engine for step in self.begun):
            return True
        return self._passed(stop)[-1:] == [stop.city] and not self.still_via(stop)


def in_order(stops: list[Stop] | tuple[Stop, ...]) -> tuple[Stop, ...]:
    """The order in which a plan keeps its stops, so that equal plans compare equal."""
    return tuple(sorted(stops, key=lambda stop: stop.engine or ""))
