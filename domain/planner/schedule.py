"""What the construction and the solver both produce: timed runs and work, with the shunting left out."""

from collections import Counter
from dataclasses import dataclass, field

from domain.plan.steps import Action, Kind
from domain.planner.fleet import Fleet


@dataclass(frozen=True, eq=False)
class Run:
    """One train on one track, behind any engine of the fleet that is there."""

    fleet: Fleet
    at: str
    to: str
    start: int
    end: int
    cars: Counter[Kind] = field(default_factory=Counter)


@dataclass(frozen=True)
class Work:
    action: Action
    at: str
    cargo: str
    start: int
    end: int


@dataclass(frozen=True)
class Schedule:
    runs: list[Run]
    work: Counter[Work]  # with the number of cars
