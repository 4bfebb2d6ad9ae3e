"""A world as TOML, laid out for a person to go on editing.

General TOML writers spread each track over six lines, which makes a map unreadable.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict

from domain.world.railway import World


def dump_world(world: World) -> str:
    """TOML that loads back as an equal world."""
    tracks = "".join(f"  {_value({'between': (t.a, t.b), 'hours': t.hours})},\n" for t in world.tracks)
    rules = {key: getattr(world, key) for key in ("max_loaded_cars", "load_hours", "unload_hours")}
    cargoes = {cargo.name: {"car": cargo.car, "aliases": cargo.aliases} for cargo in world.cargoes}
    blocks = [
        _pairs({"name": world.name, "start": world.start}),
        [f"tracks = [\n{tracks}]"],
        ["[rules]", *_pairs(rules)],
        ["[cargo]", *_pairs(cargoes)],
        *[["[aliases]", *_pairs(dict(world.aliases))]] * bool(world.aliases),
        *([f"[cities.{_key(city.name)}]", *_pairs(asdict(city) | {"name": None})] for city in world.cities),
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _pairs(table: Mapping[str, object]) -> list[str]:
    # Every optional key defaults to nothing or to zero, so such values are left out.
    return [f"{_key(key)} = {_value(value)}" for key, value in table.items() if value]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    # JSON writes numbers and printable text just as TOML does.
    return json.dumps(value, ensure_ascii=False)
