"""A railway: its map, its stock and its rules. Times are hours since the first midnight."""

from dataclasses import dataclass
from functools import cached_property

HEADWAY_HOURS = 1.0


@dataclass(frozen=True)
class Cars:
    """Some cars of one kind. They are empty when `cargo` is None."""

    car: str
    cargo: str | None
    count: int


@dataclass(frozen=True)
class Track:
    a: str
    b: str
    hours: float


@dataclass(frozen=True)
class Cargo:
    name: str
    car: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Factory:
    takes: str
    makes: str
    hours: float


@dataclass(frozen=True)
class City:
    name: str
    engines: tuple[str, ...] = ()
    cars: tuple[Cars, ...] = ()
    warehouses: tuple[str, ...] = ()
    factories: tuple[Factory, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class World:
    name: str
    cities: tuple[City, ...]
    tracks: tuple[Track, ...]
    cargoes: tuple[Cargo, ...]
    max_loaded_cars: int
    load_hours: float
    unload_hours: float
    start: float = 0
    aliases: tuple[tuple[str, tuple[str, ...]], ...] = ()  # of engines and kinds of car, each under its name

    @cached_property
    def city(self) -> dict[str, City]:
        return {city.name: city for city in self.cities}

    @cached_property
    def homes(self) -> dict[str, str]:
        """Where each engine starts, with E2 before E10."""
        pairs = [(engine, city.name) for city in self.cities for engine in city.engines]
        return dict(sorted(pairs, key=lambda pair: (len(pair[0]), pair[0])))

    @cached_property
    def car_for(self) -> dict[str, str]:
        return {cargo.name: cargo.car for cargo in self.cargoes}

    @cached_property
    def car_kinds(self) -> tuple[str, ...]:
        standing = [cars.car for city in self.cities for cars in city.cars]
        return tuple(dict.fromkeys([*self.car_for.values(), *standing]))

    @cached_property
    def neighbours(self) -> dict[str, dict[str, float]]:
        """The hours from each city to each city one track away."""
        hours: dict[str, dict[str, float]] = {name: {} for name in self.city}
        for track in self.tracks:
            hours[track.a][track.b] = hours[track.b][track.a] = track.hours
        return hours

    def warehouses(self, cargo: str) -> tuple[str, ...]:
        return tuple(city.name for city in self.cities if cargo in city.warehouses)

    def factories(self, product: str | None = None) -> tuple[tuple[str, Factory], ...]:
        return tuple((c.name, f) for c in self.cities for f in c.factories if product in (None, f.makes))

    def factory(self, city: str, product: str) -> Factory | None:
        return next((f for f in self.city[city].factories if f.makes == product), None)

    def sources(self, cargo: str) -> tuple[str, ...]:
        """The cities where cars can be filled with a cargo."""
        return tuple(dict.fromkeys([*self.warehouses(cargo), *(city for city, _ in self.factories(cargo))]))
