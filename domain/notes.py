"""What the assistant can mean. A note is a topic and its facts; the generator has the words for each topic."""

from dataclasses import dataclass, field
from typing import Any

from domain.plan.parts import Plan
from domain.world import World


@dataclass(frozen=True)
class Note:
    topic: str
    facts: tuple[tuple[str, Any], ...] = ()
    # A saved note keeps its text (a table, its data), since its template may have changed or gone by now.
    words: Any = field(default=None, compare=False, repr=False)


Notes = tuple[Note, ...]


def note(topic: str, **facts: Any) -> Note:
    return Note(topic, tuple((name, tuple(fact) if isinstance(fact, list) else fact) for name, fact in facts.items()))


@dataclass(frozen=True)
class Offer:
    """The assistant's proposal: that `plan` take the place of `base` (and `world` of the map, if it is given)."""

    base: Plan
    plan: Plan
    notes: Notes
    question: Note
    world: World | None = None
    told: int = 0  # how many of the notes went before it, as instalments
    toward: Plan | None = None  # the whole plan, of which this offers only the next step
