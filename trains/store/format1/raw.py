"""The JSON of format 1.

A record is {"$": tag, field: ...} and leaves out each field that is at its default. An enum is {"$": tag, "=": value},
and {"@": digest} is another part.
"""

from typing import Any

from trains.store.forms import Form
from trains.store.parts import Source

Raw = dict[str, Any]


def unpacked(data: Any, source: Source) -> Any:
    """With the other parts in place, enums as their values, and arrays as tuples."""
    if isinstance(data, list):
        return tuple(unpacked(item, source) for item in data)
    if not isinstance(data, dict):
        return data
    if "@" in data:
        return source.get(data["@"], unpacked)
    return data["="] if "=" in data else {name: unpacked(value, source) for name, value in data.items()}


def unchanged(form: Form, raw: Raw | tuple[Raw, ...]) -> Any:
    """Read what has the same fields in format 2."""
    return form.read(raw, Source({}))
