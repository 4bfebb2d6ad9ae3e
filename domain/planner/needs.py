"""What the goals call for: each is a tree of legs, and a leg is cars of one kind on their way to one use."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from domain.plan.steps import Action, Goal, Kind
from domain.planner.ticks import Ticks
from domain.world import World


@dataclass(frozen=True, eq=False)
class Recipe:
    """A way to fill cars. It takes one car from each of `inputs`, and a factory `frees` the car of raw cargo."""

    action: Action
    city: str
    cargo: str
    ticks: int
    inputs: tuple["Leg", ...]
    frees: str | None = None
    earliest: int = 0


@dataclass(frozen=True, eq=False)
class Leg:
    """The last leg of an order has its terms: from where and when its cars are taken, and when its city opens."""

    car: str
    cargo: str | None
    count: int
    recipes: tuple[Recipe, ...] = ()
    origin: str | None = None
    start: int = 0
    gates: dict[str, int] = field(default_factory=dict)

    @cached_property
    def kind(self) -> Kind:
        return self.car, self.cargo

    @cached_property
    def tree(self) -> list["Leg"]:
        """This leg and all that feed it, each after those that feed it."""
        feeders = dict.fromkeys(source for recipe in self.recipes for source in recipe.inputs)
        return [*dict.fromkeys(leg for source in feeders for leg in source.tree), self]


@dataclass(frozen=True, eq=False)
class Demand:
    """The part of a goal that is not yet on the ground."""

    index: int  # of the goal
    leg: Leg
    to: str
    due: int
    unload: bool
    unload_due: int
    since: int  # when the rest of the goal was there; -1 if there is no rest
    loan: bool = False  # it is for empty cars, which are free again once they have all stood there


def leg_for(world: World, goal: Goal, count: int, ticks: Ticks) -> Leg:
    """Each cargo has one leg, however many ways lead through it, or factories that branch would double the tree."""
    legs: dict[str, Leg] = {}

    def leg(cargo: str, above: tuple[str, ...]) -> Leg:
        """`above` holds the products that this cargo is to become, so that a ring of factories ends."""
        if cargo not in legs:
            empties, load = Leg(world.car_for[cargo], None, count), ticks.length(world.load_hours)
            recipes = [Recipe(Action.LOAD, city, cargo, load, (empties,)) for city in world.warehouses(cargo)]
            for city, factory in world.factories(cargo):
                if factory.takes not in (cargo, *above) and factory == world.factory(city, cargo):
                    raw, hours = leg(factory.takes, (cargo, *above)), ticks.length(factory.hours)
                    recipes.append(Recipe(Action.MAKE, city, cargo, hours, (raw, empties), raw.car))
            legs[cargo] = Leg(empties.car, cargo, count, tuple(recipes))
        return legs[cargo]

    last = leg(goal.cargo, ()) if goal.cargo else Leg(goal.car or "", None, count)
    start = ticks.up(goal.start) if goal.start else 0
    gates = {goal.to: ticks.up(goal.not_before)} if goal.to and goal.not_before else {}
    allowed = (recipe for recipe in last.recipes if goal.origin in (None, recipe.city))
    recipes = tuple(replace(r, earliest=max(start, gates.get(r.city, 0) - r.ticks)) for r in allowed)
    return replace(last, recipes=recipes, origin=goal.origin, start=start, gates=gates)
