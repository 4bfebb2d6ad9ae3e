"""A plan in the form that the simulator and the planner take: one ordered list of concrete steps."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, TypeVar

from domain.plan.constraints import Constraint, EndAt, Forbid, LoadLimit, OnlyEngines
from domain.plan.patterns import Kind as Kind
from domain.plan.patterns import Pattern
from domain.world import Cars, World

C = TypeVar("C", bound=Constraint)


@dataclass(frozen=True)
class Goal:
    """Cargo, or empty cars, wanted in a city. None stands for a part that has not been said."""

    cargo: str | None = None
    count: int | Literal["max"] | None = None
    to: str | None = None
    by: float | None = None
    not_before: float | None = None
    unload: bool = False
    unload_by: float | None = None
    id: int = 0
    made: bool = False  # it has been delivered in the running world, and its cargo stays where it is
    car: str | None = None  # only of an order of empty cars, which has no cargo
    start: float | None = None  # its cars are loaded, or picked up if they stand loaded, no sooner
    origin: str | None = None  # and in this city

    @property
    def definite(self) -> bool:
        return None not in (self.cargo or self.car, self.count, self.to)

    def kind(self, world: World) -> Kind:
        return (world.car_for[self.cargo], self.cargo) if self.cargo else (self.car or "", None)

    def kinds(self, world: World) -> set[Kind]:
        """All the cars that it may call for: its own, those of its raw cargo, and their empties."""
        cargoes = [self.cargo] if self.cargo else []
        for cargo in cargoes:  # it grows, by what each is made from
            cargoes += {factory.takes for _, factory in world.factories(cargo)} - {*cargoes}
        return {self.kind(world), *((world.car_for[cargo], load) for cargo in cargoes for load in (cargo, None))}


@dataclass(frozen=True)
class Subgoal:
    """Something agreed in the abstract, such as getting a boxcar to a city. It binds no engine."""

    car: str | None
    cargo: str | None
    count: int | None
    to: str | None


class Action(StrEnum):
    MOVE = "move"
    COUPLE = "couple"
    UNCOUPLE = "uncouple"
    LOAD = "load"
    UNLOAD = "unload"
    MAKE = "make"
    WAIT = "wait"  # until `not_before`


WORK = (Action.LOAD, Action.UNLOAD, Action.MAKE)


def swaps(world: World, action: Action, city: str, cargo: str) -> list[tuple[Kind, Kind]]:
    """What each car that some work needs is before it, and after. A factory's raw cargo comes first."""
    empty, full = (world.car_for[cargo], None), (world.car_for[cargo], cargo)
    if action is Action.MAKE and (factory := world.factory(city, cargo)):
        car = world.car_for[factory.takes]
        return [((car, factory.takes), (car, None)), (empty, full)]
    return [(full, empty) if action is Action.UNLOAD else (empty, full)]


@dataclass(frozen=True)
class Step:
    """One action in the city `at`. A move runs along one track, from `at` to `to`.

    Work (load, unload, make) with an engine uses that engine's cars before those in the yard;
    with none, it uses the yard's alone. For make, `cargo` is the product.
    """

    action: Action
    engine: str | None
    at: str
    to: str | None = None
    car: str | None = None
    cargo: str | None = None
    count: int = 0
    not_before: float = 0
    # It has started in the running world, at `not_before`, so nothing can change it.
    begun: bool = False
    late: float = 0  # hours lost by a move or work that has begun; the whole length of a wait that has
    part: int = field(default=0, compare=False)  # the id of the stop or work that it comes from; 0 for a planner's

    @property
    def cars(self) -> Cars:
        return Cars(self.car or "", self.cargo, self.count)


@dataclass(frozen=True)
class FlatPlan:
    """Earlier steps have first claim on cars and on track. No step that has not begun starts before `now`."""

    goals: tuple[Goal, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    subgoals: tuple[Subgoal, ...] = ()
    steps: tuple[Step, ...] = ()
    now: float = 0

    def limits(self, kind: type[C]) -> tuple[C, ...]:
        return tuple(constraint for constraint in self.constraints if isinstance(constraint, kind))

    def under(self, *rules: Constraint) -> "FlatPlan":
        return replace(self, constraints=(*self.constraints, *rules))

    @property
    def has_definite_goal(self) -> bool:
        return any(goal.definite for goal in self.goals)

    @property
    def undated(self) -> "FlatPlan":
        return replace(self, goals=tuple(replace(goal, by=None, unload_by=None) for goal in self.goals))

    @property
    def one_for_max(self) -> "FlatPlan":
        """With one car in place of "as many as possible"."""
        goals = (replace(g, count=1) if g.count == "max" and not g.made else g for g in self.goals)
        return replace(self, goals=tuple(goals))

    def usable_engines(self, world: World) -> tuple[str, ...]:
        bans = {ban.pattern for ban in self.limits(Forbid) if ban.lasts(max(self.now, world.start))}
        chosen = (e for e in world.homes if all(e in only.engines for only in self.limits(OnlyEngines)))
        return tuple(e for e in chosen if not bans or not bans & {Pattern("use", e), Pattern("go", e)})

    def capacity(self, world: World, engine: str | None) -> int:
        """The most loaded cars that the engine may pull."""
        return min([world.max_loaded_cars, *(x.count for x in self.limits(LoadLimit) if x.engine in (None, engine))])

    def ending(self, engine: str) -> EndAt | None:
        """The rule on where the engine ends its day."""
        rules = {rule.engine: rule for rule in self.limits(EndAt)}
        return rules.get(engine) or rules.get(None)

    def engine_by_city(self, world: World) -> dict[str, str]:
        """The first usable engine that starts in each city, the last city first."""
        return {world.homes[engine]: engine for engine in reversed(self.usable_engines(world))}

    def moves(self, engine: str) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.action is Action.MOVE and step.engine == engine)

    def running(self, world: World) -> float:
        """The hours on the track, of all engines together."""
        return sum(world.neighbours[step.at][step.to] for step in self.steps if step.to)

    @property
    def moving_engines(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(step.engine for step in self.steps if step.action is Action.MOVE and step.engine))
