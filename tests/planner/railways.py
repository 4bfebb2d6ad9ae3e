"""Railways and goals for the planner's tests and its benchmark. The random ones depend on the seed alone."""

from dataclasses import replace
from math import dist
from random import Random

from domain.plan.constraints import (
    Avoid,
    Ban,
    Carrier,
    Closed,
    Constraint,
    Hold,
    MaxEngines,
    NoArrival,
    NoDeparture,
    NotCarrier,
    OnlyEngines,
    Reserved,
    RoundTrip,
    Stoppage,
    Via,
)
from domain.plan.steps import Action, Goal, Step
from domain.world import Cargo, Cars, City, Factory, Track, World
from domain.world.file import load_world

CLASSIC = load_world("trains93")
CARGOES = (Cargo("logs", "flatcar"), Cargo("stone", "flatcar"), Cargo("pulp", "vat"))


def go(engine: str, *cities: str) -> tuple[Step, ...]:
    return tuple(Step(Action.MOVE, engine, cities[i], city) for i, city in enumerate(cities[1:]))


def couple(engine: str, at: str, count: int, cargo: str | None = None, car: str = "boxcar") -> Step:
    return Step(Action.COUPLE, engine, at, car=car, cargo=cargo, count=count)


def uncouple(engine: str, at: str, count: int, cargo: str | None = None, car: str = "boxcar") -> Step:
    return replace(couple(engine, at, count, cargo, car), action=Action.UNCOUPLE)


def work(action: Action, engine: str | None, at: str, count: int, cargo: str) -> Step:
    return Step(action, engine, at, cargo=cargo, count=count)


def with_city(world: World, name: str, **changes: object) -> World:
    return replace(world, cities=tuple(replace(c, **changes) if c.name == name else c for c in world.cities))


def random_world(random: Random, size: int, engines: int, *, longest: int = 4, unit: float = 1, most: int = 3) -> World:
    """Cities scattered on a square and joined to near neighbours, with two warehouses and a factory."""
    spots = {f"C{number}": (random.random(), random.random()) for number in range(size)}
    names = list(spots)
    pairs = {}
    for index, name in enumerate(names[1:], 1):
        pairs[min(names[:index], key=lambda other: dist(spots[name], spots[other])), name] = None
    for name in random.sample(names, (size * 3 + 3) // 4):
        near = sorted(names, key=lambda other: dist(spots[name], spots[other]))[1:4]
        other = random.choice(near)
        if (other, name) not in pairs:
            pairs[name, other] = None
    scale = 1.5 * size**0.5
    tracks = [
        Track(a, b, unit * max(1, round(min(longest, scale * dist(spots[a], spots[b])) / unit))) for a, b in pairs
    ]
    homes = {f"E{number + 1}": random.choice(names) for number in range(engines)}
    yards = [(name, "flatcar") for name in random.sample(names, min(size - 1, 2 + size // 6))]
    yards += [(name, "vat") for name in random.sample(names, 1 + size // 14)]
    stores = {cargo: random.choice(names) for cargo in ("logs", "stone")}
    mill = random.choice(names)
    cities = tuple(
        City(
            name,
            tuple(engine for engine, home in homes.items() if home == name),
            tuple(Cars(car, None, random.randint(max(1, most - 1), most)) for yard, car in yards if yard == name),
            tuple(cargo for cargo, store in stores.items() if store == name),
            (Factory("logs", "pulp", random.randint(1, 2)),) if name == mill else (),
        )
        for name in names
    )
    return World("Random", cities, tuple(tracks), CARGOES, random.randint(max(1, most - 1), most + 1), 1, 1)


def random_goals(random: Random, world: World, goals: int, most: int = 4) -> tuple[Goal, ...]:
    cargoes = random.sample([cargo.name for cargo in world.cargoes], goals)
    return tuple(Goal(cargo, random.randint(1, most), random.choice(world.cities).name) for cargo in cargoes)


def random_constraint(random: Random, world: World) -> Constraint:
    engine, city = random.choice(list(world.homes)), random.choice(world.cities).name
    cargo, track, hour = random.choice(world.cargoes).name, random.choice(world.tracks), random.randint(1, 8)
    whose = random.choice([(None, None), (engine, None), (None, cargo)])
    return random.choice(
        [
            Ban(engine),
            OnlyEngines((engine,)),
            MaxEngines(random.randint(1, 2)),
            Carrier(cargo, engine),
            NotCarrier(cargo, engine),
            Avoid(city, *whose),
            Via(city, *whose),
            Closed(track.a, track.b, hour - 1, random.choice([None, hour + 3]), *whose),
            Hold(hour, random.choice([None, engine])),
            NoArrival(city, hour),
            Reserved(city),
            RoundTrip(random.choice([None, engine])),
        ]
    )


def random_window(random: Random, world: World) -> Constraint:
    engine, city = random.choice(list(world.homes)), random.choice(world.cities).name
    cargo, start = random.choice(world.cargoes).name, random.randint(0, 5)
    until = None if random.random() < 0.2 else start + random.randint(1, 4)
    works = random.choice([city.name for city in world.cities if city.warehouses or city.factories])
    return random.choice(
        [
            Ban(engine, start, until),
            Avoid(city, *random.choice([(None, None), (engine, None), (None, cargo)]), start, until),
            NoDeparture(city, start + 1),
            Stoppage(works, random.choice([None, cargo]), start, until),
        ]
    )
