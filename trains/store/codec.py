"""A conversation's state as JSON, and back.

A state is a set of parts: the root, and each shared value under the digest of its JSON. In a part, a registered value
is {"$": tag, field: ...}, an enum is {"$": tag, "=": value}, a tuple is an array, and {"@": digest} is another part.
"""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields
from enum import Enum
from functools import cache
from hashlib import sha256
from numbers import Integral, Real
from typing import Any

from trains.conversation import State
from trains.store.registry import SHARED, TYPES
from trains.store.rows import compact

VERSION = 1
ROOT = "root"
TAGS = {kind: tag for tag, kind in TYPES.items()}

Parts = dict[str, str]


class NewerState(Exception):
    """The state has a version, a type, a field or an enum value that this code does not know."""


def stored_fields(kind: type) -> dict[str, Any]:
    """Each field's default, or MISSING. A field that takes no part in equality is no part of the state."""
    return {
        f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(kind) if f.compare
    }


FIELDS = {kind: stored_fields(kind) for kind in TAGS if not issubclass(kind, Enum)}


class Encoder:
    """Remembers the shared values of the last state, so that a turn pays only for what it has changed."""

    def __init__(self) -> None:
        # By identity, since hashing a world costs as much as encoding it. Holding the value keeps its id from reuse.
        self._known: dict[int, tuple[object, str, Parts]] = {}

    def encode(self, state: State) -> Parts:
        parts: Parts = {}
        root = compact({"version": VERSION, "state": self._value(state, parts)})
        self._known = {identity: entry for identity, entry in self._known.items() if entry[1] in parts}
        # Equal copies of a live value would otherwise pile up.
        if len(self._known) > 4 * len(parts):
            self._known.clear()
        return parts | {ROOT: root}

    def _value(self, value: Any, parts: Parts) -> Any:
        if isinstance(value, Enum):
            return {"$": _tag(value), "=": value.value}
        if value is None or isinstance(value, str | bool):
            return value
        if isinstance(value, tuple):
            return [self._value(item, parts) for item in value]
        if isinstance(value, SHARED):
            return self._reference(value, parts)
        if isinstance(value, Real):  # the planner's numbers may be numpy's
            return int(value) if isinstance(value, Integral) else float(value)
        return self._record(value, parts)

    def _record(self, value: Any, parts: Parts) -> dict[str, Any]:
        record = {"$": _tag(value)}
        for name, default in FIELDS[type(value)].items():
            field = getattr(value, name)
            if type(field) is not type(default) or field != default:  # 0, 0.0 and False are equal, but read apart
                record[name] = self._value(field, parts)
        return record

    def _reference(self, value: object, parts: Parts) -> dict[str, str]:
        if id(value) not in self._known:
            own: Parts = {}
            text = compact(self._record(value, own))
            self._known[id(value)] = (value, _digest(text), own | {_digest(text): text})
        _, key, needed = self._known[id(value)]
        parts.update(needed)
        return {"@": key}


def decode(parts: Mapping[str, str]) -> State:
    """Raises `NewerState`, or for damaged parts a ValueError, LookupError or TypeError."""

    @cache
    def part(key: str) -> Any:
        if _digest(parts[key]) != key:
            raise ValueError(f"part {key} has changed")
        return value(json.loads(parts[key]))

    def value(data: Any) -> Any:
        if isinstance(data, list):
            return tuple(map(value, data))
        if not isinstance(data, dict):
            return data
        if "@" in data:
            return part(data["@"])
        if (kind := TYPES.get(data.pop("$"))) is None:
            raise NewerState
        if issubclass(kind, Enum):
            if data["="] not in [member.value for member in kind]:
                raise NewerState
            return kind(data["="])
        if data.keys() - FIELDS[kind].keys():
            raise NewerState
        return kind(**{name: value(field) for name, field in data.items()})

    root = json.loads(parts[ROOT])
    if root["version"] > VERSION:
        raise NewerState
    if not isinstance(state := value(root["state"]), State):
        raise TypeError("the root is not a state")
    return state


def _tag(value: object) -> str:
    if type(value) not in TAGS:
        raise TypeError(f"{type(value).__qualname__} has no tag in trains.store.registry")
    return TAGS[type(value)]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]
