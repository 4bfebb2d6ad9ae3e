"""What the goals call for: each is a tree of legs, and a leg is cars of one kind on their way to one use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from domain.plan.steps import Action, Kind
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


@dataclass(frozen=True, eq=False)
class Leg:
    car: str
    cargo: str | None
    count: int
    recipes: tuple[Recipe, ...] = ()

    @property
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

    leg: Leg
    cargo: str
    to: str
    due: int
    unload: bool
    unload_due: int
    since: int  # when the rest of the goal was there; -1 if there is no rest


def leg_for(world: World, product: str, count: int, ticks: Callable[[float], int]) -> Leg:
    """Each cargo has one leg, however many ways lead through it, or factories that branch would double the tree."""
    legs: dict[str, Leg] = {}

    def leg(cargo: str, above: tuple[str, ...]) -> Leg:
        """`above` holds the products that this cargo is to become, so that a ring of factories ends."""
        if cargo not in legs:
            empties, load = Leg(world.car_for[cargo], None, count), ticks(world.load_hours)
            recipes = [Recipe(Action.LOAD, city, cargo, load, (empties,)) for city in world.warehouses(cargo)]
            for city, factory in world.factories(cargo):
                if factory.takes not in (cargo, *above) and factory == world.factory(city, cargo):
                    raw = leg(factory.takes, (cargo, *above))
                    recipes.append(Recipe(Action.MAKE, city, cargo, ticks(factory.hours), (raw, empties), raw.car))
            legs[cargo] = Leg(empties.car, cargo, count, tuple(recipes))
        return legs[cargo]

    return leg(product, ())
