"""What a plan comes to when it is run: timed events, deliveries and problems."""

from dataclasses import dataclass, field
from enum import StrEnum

from domain.notes import Note, note
from domain.plan.constraints import Constraint
from domain.plan.steps import Action, Goal, Step
from domain.plan.times import is_late
from domain.world import Cars, World


@dataclass(frozen=True)
class Event:
    """A step with its times. A move has the cars that it pulls; any step has whatever made it wait."""

    step: Step
    start: float
    end: float
    cars: tuple[Cars, ...] = ()
    waited: float = 0
    waited_for: str | Constraint | None = None  # another engine, or a constraint
    # Where the cars that it handles began the day, and their kinds.
    yards: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False, repr=False)

    @property
    def doing(self) -> Note:
        """Of any step but a move."""
        return note(f"does-{self.step.action}", cars=self.step.cars, time=self.end)

    def carries(self, cargo: str | None) -> bool:
        return any(cars.cargo == cargo for cars in self.cars)


class Fault(StrEnum):
    ELSEWHERE = "elsewhere"
    NO_TRACK = "no-track"
    NO_CARS = "no-cars"
    NO_WAREHOUSE = "no-warehouse"
    NO_FACTORY = "no-factory"
    OVERLOAD = "overload"
    FORBIDDEN = "forbidden"
    DELIVERED = "delivered"  # it takes away `cars`, which a goal that is made needs


@dataclass(frozen=True)
class Problem:
    """Why a step cannot be taken. `cars` is what there is, where that is too few or too many."""

    fault: Fault
    step: Step
    cars: Cars | None = None
    constraint: Constraint | None = None


@dataclass(frozen=True)
class Delivery:
    """How far a goal is met. `time` is None while part of it is missing."""

    goal: Goal
    count: int
    time: float | None
    unloaded: float | None = None

    @property
    def made(self) -> bool:
        return self.time is not None and (self.unloaded is not None or not self.goal.unload)

    @property
    def late(self) -> bool:
        return is_late(self.time, self.goal.by) or is_late(self.unloaded, self.goal.unload_by)


@dataclass(frozen=True)
class Lot:
    """Cars that stand in a city, in an engine's train or loose, and are free from a time on."""

    cars: Cars
    city: str
    engine: str | None
    ready: float
    yard: str = ""  # where they began the day
    source: tuple[str, float] | None = None  # where and when they were last filled or emptied, or else first picked up

    def part(self, count: int) -> "Lot":
        cars = Cars(self.cars.car, self.cars.cargo, count)
        return Lot(cars, self.city, self.engine, self.ready, self.yard, self.source)


@dataclass(frozen=True)
class Position:
    engine: str
    city: str
    ready: float


@dataclass(frozen=True)
class Timetable:
    """Events are in the plan's order. `positions` and `lots` are the situation after the last of them."""

    events: tuple[Event, ...]
    problems: tuple[Problem, ...]
    deliveries: tuple[Delivery, ...]
    unmet: tuple[Constraint, ...]  # a `Require` or an `EndAt` that is still owed, or deliveries out of order
    positions: tuple[Position, ...]
    lots: tuple[Lot, ...]

    @property
    def complete(self) -> bool:
        met = all(delivery.made and not delivery.late for delivery in self.deliveries)
        return bool(self.deliveries) and met and not self.problems and not self.unmet

    @property
    def finish(self) -> float | None:
        """The time of the last delivery, once all are made, late or not."""
        times = [delivery.time for delivery in self.deliveries if delivery.time is not None]
        return max(times) if times and len(times) == len(self.deliveries) else None

    def moves(self, engine: str | None = None) -> tuple[Event, ...]:
        return tuple(e for e in self.events if e.step.action is Action.MOVE and engine in (None, e.step.engine))

    def running(self, engine: str | None = None) -> float:
        return sum(move.end - move.start for move in self.moves(engine))

    def position(self, engine: str) -> Position:
        return next(position for position in self.positions if position.engine == engine)

    def train(self, engine: str) -> tuple[Cars, ...]:
        return merged([lot.cars for lot in self.lots if lot.engine == engine])

    def yard(self, city: str) -> tuple[Cars, ...]:
        return merged([lot.cars for lot in self.lots if lot.city == city and lot.engine is None])


def merged(cars: list[Cars]) -> tuple[Cars, ...]:
    """One entry for each kind of car and cargo."""
    counts: dict[tuple[str, str | None], int] = {}
    for some in cars:
        counts[some.car, some.cargo] = counts.get((some.car, some.cargo), 0) + some.count
    return tuple(Cars(car, cargo, count) for (car, cargo), count in counts.items() if count)


def problem_note(world: World, problem: Problem) -> Note:
    step = problem.step
    sources = world.sources(step.cargo) if step.cargo else ()
    facts = {"engine": step.engine, "city": step.at, "to": step.to, "cargo": step.cargo, "sources": sources}
    short = problem.fault == "no-cars" and problem.cars is not None and problem.cars.count > 0
    topic = "too-few-cars" if short else str(problem.fault)
    return note(topic, cars=problem.cars, constraint=problem.constraint, most=world.max_loaded_cars, **facts)
