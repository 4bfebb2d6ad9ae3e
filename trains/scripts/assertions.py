"""Comparing the JSON values of a turn with the items of an assertion, and writing them as items."""

import re
from collections.abc import Sequence
from typing import Any

from domain.world.errors import quoted, suggestion
from trains.scripts.script import Item, ScriptError
from trains.scripts.wildcards import literal, matches

# The key that names an object: an act's kind, an obligation's type, a step's action, a goal's cargo, a table's title.
NAMES = ("kind", "type", "action", "cargo", "title")


def look_up(data: dict[str, Any], field: str) -> list[Any]:
    """A field's values. A single value is a list of one, and null is a list of none."""
    value: Any = data
    for key in field.split("."):
        if not isinstance(value, dict):
            raise ScriptError(f"{quoted(field)} goes too deep. End it before {quoted(key)}.")
        if key not in value:
            raise ScriptError(f"there is no field {quoted(field)}. {suggestion(key, value)}")
        value = value[key]
    if isinstance(value, dict):
        raise ScriptError(f"{quoted(field)} has parts. Name one, as in {quoted(f'{field}.{next(iter(value))}')}.")
    return value if isinstance(value, list) else [] if value is None else [value]


def holds(verb: str, items: Sequence[Item], values: Sequence[Any]) -> bool:
    for item in items:
        _check_attributes(item, values)
    if verb == "is" and not items:
        return list(values) in ([], ["none"])  # `understood` has "none" as a value
    if verb == "is":
        return len(items) == len(values) and all(map(_fits, items, values))
    if verb == "lacks":
        return not any(_fits(item, value) for item in items for value in values)
    rest = iter(values)  # shared by the items, so each is looked for after the one before
    return all(any(_fits(item, value) for value in rest) for item in items)


def written(values: Sequence[Any], like: Sequence[Item]) -> str:
    """The values as items that match them, with the attributes that the script cares about."""
    keys = dict.fromkeys(key for item in like for key, _ in item.attributes)

    def one(value: Any) -> str:
        attributes = [f"{key}={_word(value[key])}" for key in keys if isinstance(value, dict) and key in value]
        return " ".join([_word(_name(value)), *attributes])

    return ", ".join(map(one, values)) or "none"


def _check_attributes(item: Item, values: Sequence[Any]) -> None:
    """A misspelt attribute would make "lacks" pass for ever."""
    named = [value for value in values if item.name and _fits(Item(item.name), value)]
    known = dict.fromkeys(key for value in named if isinstance(value, dict) for key in value)
    for key, _ in item.attributes:
        if named and key not in known:
            fix = suggestion(key, known) if known else "Remove it."
            raise ScriptError(f"{quoted(item.name or '')} has no attribute {quoted(key)}. {fix}")


def _fits(item: Item, value: Any) -> bool:
    if item.name is not None and not matches(item.name, _text(_name(value))):
        return False
    attributes = value if isinstance(value, dict) else {}
    return all(key in attributes and matches(pattern, _text(attributes[key])) for key, pattern in item.attributes)


def _name(value: Any) -> Any:
    return next((value[key] for key in NAMES if key in value), value) if isinstance(value, dict) else value


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        return " ".join(map(_text, value.values() if isinstance(value, dict) else value)) or "none"
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return "none" if value is None else str(value)


def _word(value: Any) -> str:
    word = literal(_text(value).lower() if isinstance(value, bool) else _text(value))
    return word if re.fullmatch(r'[^\s,"=]+', word) else '"' + word.replace('"', '\\"') + '"'
