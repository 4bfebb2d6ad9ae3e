"""What is in users' databases keeps its meaning. `python -m tests.store.test_registry` pins whatever has been added."""

import json
from dataclasses import MISSING, is_dataclass
from enum import Enum
from pathlib import Path
from string import Formatter
from typing import get_args, get_origin, get_type_hints

import pytest

from domain.meaning import Meaning
from domain.notes import Offer
from nlg.realiser import TEMPLATES
from trains.conversation import State
from trains.store.codec import FIELDS, TAGS, Encoder
from trains.store.registry import TYPES

PINS = Path(__file__).parent / "fixtures" / "registry.json"
PINNED = json.loads(PINS.read_text())
NOTE_PINS = PINS.with_name("notes.json")
PINNED_NOTES = json.loads(NOTE_PINS.read_text())
REQUIRED = "(required)"


def shape(kind):
    """An enum's values, or each field's default as it would be stored."""
    if issubclass(kind, Enum):
        return dict.fromkeys(member.value for member in kind)
    return {name: REQUIRED if d is MISSING else Encoder()._value(d, {}) for name, d in FIELDS[kind].items()}


@pytest.mark.parametrize("tag", PINNED)
def test_nothing_is_lost_or_renamed_and_no_default_changes(tag):
    now = shape(TYPES[tag])
    assert {name: now.get(name, "(lost)") for name in PINNED[tag]} == PINNED[tag]
    assert [name for name in now if name not in PINNED[tag] and now[name] == REQUIRED] == []


def test_every_type_that_a_state_can_hold_is_registered():
    # An act's content is untyped, so what can stand there is listed.
    waiting, seen = [State, Meaning, Offer], set()
    while waiting:
        hint = waiting.pop()
        kind = get_origin(hint) or hint
        waiting += get_args(hint)
        if isinstance(kind, type) and kind not in seen:
            seen.add(kind)
            if is_dataclass(kind):
                waiting += [h for name, h in get_type_hints(kind).items() if name in FIELDS.get(kind, ())]
    assert {kind for kind in seen if is_dataclass(kind) or issubclass(kind, Enum)} - TAGS.keys() == set()
    assert seen & {list, dict, set, frozenset, bytes} == set()


def facts(topic):
    return sorted({name for _, name, _, _ in Formatter().parse(TEMPLATES[topic]) if name})


def test_a_saved_note_can_still_be_worded():
    """A state holds notes, by topic. Reword a template freely, but if it needs another fact, give it a new topic."""
    assert [t for t, known in PINNED_NOTES.items() if t not in TEMPLATES or set(facts(t)) - set(known)] == []


def test_a_type_has_one_tag():
    assert len(TAGS) == len(TYPES)


def pin(path, entries):
    path.write_text("{\n" + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items()) + "\n}\n")


if __name__ == "__main__":
    pin(PINS, PINNED | {tag: shape(kind) | PINNED.get(tag, {}) for tag, kind in TYPES.items()})
    pin(NOTE_PINS, {topic: facts(topic) for topic in TEMPLATES} | PINNED_NOTES)
