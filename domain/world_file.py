"""World files: one railway in TOML."""

import tomllib
from importlib.resources import files
from pathlib import Path

from domain.world import Cargo, Cars, City, Factory, Track, World


class WorldError(ValueError):
    """A world that can't be used. The message is one line that names the place and the fix."""


def built_in_worlds() -> tuple[str, ...]:
    names = (entry.name for entry in (files("trains_data") / "worlds").iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def load_world(name_or_path: str) -> World:
    built_in = name_or_path in built_in_worlds()
    file = files("trains_data") / "worlds" / f"{name_or_path}.toml" if built_in else Path(name_or_path)
    try:
        return parse_world(file.read_text(encoding="utf-8-sig"), name_or_path)
    except OSError as error:
        raise WorldError(f"{name_or_path}: {error.strerror}.") from error


def parse_world(text: str, source: str = "world") -> World:
    try:
        top = tomllib.loads(text)
        cities = tuple(
            City(
                name,
                tuple(city.get("engines", ())),
                tuple(Cars(cars["car"], cars.get("cargo"), cars["count"]) for cars in city.get("cars", ())),
                tuple(city.get("warehouses", ())),
                tuple(Factory(**factory) for factory in city.get("factories", ())),
            )
            for name, city in top["cities"].items()
        )
        tracks = tuple(Track(t["between"][0], t["between"][1], t["hours"]) for t in top["tracks"])
        cargoes = tuple(Cargo(name, c["car"], tuple(c.get("aliases", ()))) for name, c in top["cargo"].items())
        return World(top["name"], cities, tracks, cargoes, **top["rules"])
    except (tomllib.TOMLDecodeError, KeyError, TypeError) as error:
        raise WorldError(f"{source}: {error}") from error
