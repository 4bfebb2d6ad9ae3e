"""The example in greetings, help and suggestions."""

from functools import lru_cache

from domain.commands import Command
from domain.descriptions import Place, Stock
from domain.notes import Note, note
from domain.world import World
from domain.world.routes import routes_from


@lru_cache(maxsize=8)
def example_order(world: World) -> Command:
    """One that can be met on this world, if any can: its cargo has a warehouse that cars and an engine can reach."""
    options = [(cargo, source) for cargo in world.cargoes for source in world.warehouses(cargo.name)]
    for cargo, source in options:
        reach = [world.city[name] for name in routes_from(world, source)]
        served = any(city.engines for city in reach) and any(c.car == cargo.car for city in reach for c in city.cars)
        if served and (
            near := [city for city in world.neighbours[source] if cargo.name not in world.city[city].warehouses]
        ):
            return (
                Command("do", "deliver").adding("cars", Stock(cargo.car, cargo.name, 1)).adding("to", Place(near[-1]))
            )
    loaded = [cars.cargo for city in world.cities for cars in city.cars if cars.cargo]
    name = loaded[0] if loaded else world.cargoes[0].name
    far = [city.name for city in world.cities if not any(cars.cargo == name for cars in city.cars)] or list(world.city)
    return Command("do", "deliver").adding("cars", Stock(world.car_for[name], name, 1)).adding("to", Place(far[-1]))


def example(world: World) -> Note:
    order = example_order(world)
    return note("example-goal", car=order.cars[0].car, cargo=order.cargo, city=order.city("to"))
