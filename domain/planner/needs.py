"""What the goals call for: each is a tree of legs, and a leg is cars of one kind on their way to one use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from domain.plan import Action
from domain.world import World

Kind = tuple[str, str | None]  # a kind of car, and its cargo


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

    def tree(self) -> list["Leg"]:
        """This leg and all that feed it, each after those that feed it."""
        feeders = (leg for recipe in self.recipes for source in recipe.inputs for leg in source.tree())
        return [*dict.fromkeys(feeders), self]


@dataclass(frozen=True, eq=False)
class Demand:
    """The part of a goal that is not yet on the ground."""

    leg: Leg
    cargo: str
    to: str
    due: int
    unload: bool
    unload_due: int


def leg_for(world: World, cargo: str, count: int, ticks: Callable[[float], int], above: tuple[str, ...] = ()) -> Leg:
    """`above` holds the products that this cargo is to become, so that a ring of factories ends."""
    empties = Leg(world.car_for[cargo], None, count)

    def recipes() -> Iterator[Recipe]:
        for city in world.warehouses(cargo):
            yield Recipe(Action.LOAD, city, cargo, ticks(world.load_hours), (empties,))
        raw: dict[str, Leg] = {}
        for city, factory in world.factories(cargo):
            if factory.takes not in (cargo, *above) and factory == world.factory(city, cargo):
                if factory.takes not in raw:
                    raw[factory.takes] = leg_for(world, factory.takes, count, ticks, (cargo, *above))
                source = raw[factory.takes]
                yield Recipe(Action.MAKE, city, cargo, ticks(factory.hours), (source, empties), source.car)

    return Leg(empties.car, cargo, count, tuple(recipes()))
