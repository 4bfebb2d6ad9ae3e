"""Seeded disruptions, chosen to hit the plan that was dispatched."""

from math import ceil
from random import Random

from domain.plan.constraints import Forbid
from domain.plan.edits import AddGoal, AddLimit, Delay
from domain.plan.patterns import Pattern, Window
from domain.plan.steps import Goal
from domain.plan.timetable import Timetable
from domain.world import World
from trains.freight.state import Disruption

MOST = 2


def disruptions(world: World, timetable: Timetable, seed: int) -> tuple[tuple[float, Disruption], ...]:
    """Each strikes shortly before one of the plan's later moves."""
    chance = Random(seed)
    moves = [move for move in timetable.moves() if move.start > world.start]
    found: dict[float, Disruption] = {}
    for move in chance.sample(moves, min(len(moves), chance.randint(1, MOST))):
        step, time = move.step, max(world.start + 0.25, move.start - chance.choice((0, 1)))
        assert step.engine and step.to
        cargo = chance.choice([cargo for cargo in world.cargoes if world.warehouses(cargo.name)] or world.cargoes)
        city = chance.choice([city for city in world.city if city not in world.sources(cargo.name)] or list(world.city))
        kinds: list[Disruption] = [
            AddLimit(Forbid(Pattern(origin=step.at, to=step.to), Window(time, chance.choice((None, ceil(time) + 6))))),
            AddLimit(Forbid(Pattern(engine=step.engine))),
            Delay(chance.randint(1, 3), step.engine),
            AddGoal(Goal(cargo.name, 1, city)),
        ]
        found[time] = chance.choice(kinds)
    return tuple(sorted(found.items(), key=lambda pair: pair[0]))
