"""What the assistant can mean. A note is a topic and its facts; the generator has the words for each topic."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Note:
    topic: str
    facts: tuple[tuple[str, Any], ...] = ()
    # A saved note keeps its text (a table, its data), since its template may have changed or gone by now.
    words: Any = field(default=None, compare=False, repr=False)


Notes = tuple[Note, ...]


def note(topic: str, **facts: Any) -> Note:
    return Note(topic, tuple((name, tuple(fact) if isinstance(fact, list) else fact) for name, fact in facts.items()))
