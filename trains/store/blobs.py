"""A state's large values, each stored once under the digest of its JSON."""

import json
from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any

from domain.world import World
from trains.store.rows import compact
from trains.turn import Json

Parts = dict[str, str]
# By identity, since hashing a world costs as much as writing it. Holding the value keeps its id from reuse.
Known = dict[int, tuple[object, str, Parts]]


class Sink:
    """Gathers the parts of one state. Notes are worded for `world`."""

    def __init__(self, world: World, known: Known) -> None:
        self.world, self.known = world, known
        self.parts: Parts = {}

    def put(self, value: object, write: Callable[[Any, "Sink"], Any]) -> str:
        if id(value) not in self.known:
            own = Sink(self.world, self.known)
            text = compact(write(value, own))
            self.known[id(value)] = (value, _digest(text), own.parts | {_digest(text): text})
        _, key, needed = self.known[id(value)]
        self.parts.update(needed)
        return key


class Source:
    """Where an upgrade has rewritten a part, its JSON stands in place of its digest."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._parts = parts
        self._read: dict[str | int, tuple[object, Any]] = {}

    def json(self, key: Any) -> Any:
        if not isinstance(key, str):
            return key
        if _digest(self._parts[key]) != key:
            raise ValueError(f"part {key} has changed")
        return json.loads(self._parts[key])

    def get(self, key: str | Json, read: Callable[[Any, "Source"], Any]) -> Any:
        name = key if isinstance(key, str) else id(key)
        if name not in self._read:
            self._read[name] = key, read(self.json(key), self)
        return self._read[name][1]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]
