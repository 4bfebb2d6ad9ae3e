"""The example in greetings, help and repairs."""

from domain.notes import Note, note
from domain.world import World


def example(world: World) -> Note:
    """A goal that makes sense in this world."""
    cargo = next((c for c in world.cargoes if world.warehouses(c.name)), world.cargoes[0])
    sources = world.sources(cargo.name)
    near = [city for source in sources for city in world.neighbours[source] if city not in sources]
    return note("example-goal", car=cargo.car, cargo=cargo.name, city=(near or list(world.city))[-1])
