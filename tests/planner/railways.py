"""Railways and goals for the planner's tests and its benchmark. The random ones depend on the seed alone."""

from dataclasses import replace
from math import dist
from random import Random

from domain.plan.constraints import Carrier, Constraint, EndAt, Forbid, LoadLimit, MaxEngines, OnlyEngines, Require
from domain.plan.patterns import Pattern, Window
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
    cargo, track, some = random.choice(world.cargoes).name, random.choice(world.tracks), random.choice([None, engine])
    whose = random.choice([(None, None), (engine, None), (None, cargo)])
    return random.choice(
        [
            OnlyEngines((engine,)),
            MaxEngines(random.randint(1, 2)),
            Carrier(cargo, (engine,), random.choice([None, city])),
            LoadLimit(random.randint(1, 2), some),
            EndAt(some, random.choice([None, city]), random.choice([None, random.randint(8, 30)])),
            Require(Pattern("go", *whose, at=city)),
            Require(random.choice([Pattern(engine=engine), Pattern(origin=track.a, to=track.b)])),
            Forbid(Pattern(engine=engine)),
            Forbid(Pattern(yard=city), Window(until=random.choice([None, random.randint(1, 8)]))),
            Forbid(Pattern("unload")),
            *(random_ban(random, world) for _ in range(4)),
        ]
    )


def random_ban(random: Random, world: World, unit: float = 1) -> Forbid:
    """Any mix of engine, cars, place and time that the planner models exactly. The times are multiples of the unit."""
    engine, city = random.choice(list(world.homes)), random.choice(world.cities).name
    cargo, track = random.choice(world.cargoes), random.choice(world.tracks)
    works = random.choice([city.name for city in world.cities if city.warehouses or city.factories] or [city])
    who = random.choice([{}, {}, {"engine": engine}])
    cars = random.choice([{}, {}, {"cargo": cargo.name}, {"car": cargo.car}, {"loaded": True}])
    place = random.choice([{}, {"to": city}, {"origin": city}, {"at": city}, {"origin": track.a, "to": track.b}])
    work = Pattern(random.choice(["load", "load", "make", "unload"]), at=random.choice([None, works]))
    moves = [Pattern(verb, **who, **cars, **place) for verb in ("go", "use")]
    pattern = random.choice([*moves, *moves, work, replace(work, cargo=cargo.name)])
    start, hours = (unit * random.randint(low, round(high / unit)) for low, high in ((0, 5), (1, 4)))
    window = Window(start, start + hours, daily=random.random() < 0.2)
    shifts = Window(start, start + hours + 2), Window(start + hours + 3)
    return random.choice([*[Forbid(pattern, window)] * 4, Forbid(pattern, Window(start)), Forbid(pattern, gaps=shifts)])
