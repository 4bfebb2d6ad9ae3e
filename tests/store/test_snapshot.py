"""The format holds every field of a state, and a turn pays only for what it has changed."""

from dataclasses import fields, is_dataclass, replace
from enum import Enum
from itertools import count
from pathlib import Path
from random import Random
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from domain.acts import Act
from domain.commands import Argument, Command, Message, Trouble
from domain.descriptions import Value
from domain.notes import Note, Notes, note
from domain.offers import Offer
from domain.plan.constraints import Constraint
from domain.plan.steps import Goal, Subgoal
from domain.world import Cars
from tests.store.talks import GOAL
from trains import Conversation
from trains.conversation import State
from trains.discourse import Agent, Policy
from trains.freight import Freight
from trains.freight.state import FreightState
from trains.policies import BUILT_IN, load_policy
from trains.store import blobs
from trains.store.codec import Encoder, decode

WITHIN_A_TURN = {(FreightState, "stop"), (FreightState, "discourse"), (State, "commands")}
# What stands in the places that have no type of their own.
FACT = Cars | Goal | Subgoal | Constraint | Command | Argument | Value | Note | tuple[str, ...] | float
UNTYPED = {
    (Agent, "task"): Freight,
    (Act, "content"): Union[Message, Trouble, Notes, Offer, tuple[Act, ...]],  # noqa: UP007
    (Note, "facts"): tuple[tuple[str, FACT], ...],
}


def filled(hint, chance, numbers, within=()):
    """A value of this type, in which no two plain fields are alike."""
    origin, options = get_origin(hint) or hint, get_args(hint)
    if origin in (Union, UnionType):
        return filled(chance.choice([kind for kind in options if kind is not NoneType]), chance, numbers, within)
    if origin is tuple:
        recurs = options[0] in within
        return () if recurs else tuple(filled(kind, chance, numbers, within) for kind in options if kind is not ...)
    if origin is Policy:  # not every order is one
        return load_policy(chance.choice(BUILT_IN))
    if origin is Literal or issubclass(origin, Enum):
        return chance.choice(options or list(origin))
    if not is_dataclass(origin):
        return chance.random() < 0.5 if origin is bool else origin(next(numbers))
    hints = {
        name: UNTYPED.get((origin, name), kind)
        for name, kind in get_type_hints(origin).items()
        if (origin, name) not in WITHIN_A_TURN
    }
    if origin is Note:  # only the outermost has words of its own
        hints = {name: hints[name] for name in ("topic", "facts")} | ({} if Note in within else {"words": str})
    return origin(**{name: filled(kind, chance, numbers, (*within, origin)) for name, kind in hints.items()})


def laid_bare(value):
    """Equality and repr both pass over some fields."""
    if is_dataclass(value):
        return type(value), [laid_bare(getattr(value, field.name)) for field in fields(value)]
    return [laid_bare(item) for item in value] if isinstance(value, tuple) else (type(value), value)


@pytest.mark.parametrize("seed", range(10))
def test_no_field_or_type_is_left_out(seed):
    state = filled(State, Random(seed), count(1))
    assert laid_bare(decode(Encoder().encode(state))) == laid_bare(state)


def test_a_fact_that_has_no_form_is_kept_as_its_words():
    state = Conversation()._state
    owed = state.agent.task.state.remembering(owed=(note("cell", value=Path("odd")),))
    restored = decode(Encoder().encode(replace(state, agent=replace(state.agent, task=Freight(owed)))))
    assert restored.agent.task.state.memory.owed == (note("cell", value="odd"),)


def test_a_turn_that_changes_no_plan_writes_no_world_or_plan(monkeypatch):
    conversation, encoder = Conversation(), Encoder()
    for line in (GOAL, "", "/say thanks"):
        conversation.say(line)
    before, written = encoder.encode(conversation._state), []
    monkeypatch.setattr(blobs, "compact", lambda data, compact=blobs.compact: written.append(data) or compact(data))
    conversation.say("/say thanks")
    assert encoder.encode(conversation._state)["root"] != before["root"]
    assert [data for data in written if data.keys() & {"cities", "stops", "notes"}] == []
