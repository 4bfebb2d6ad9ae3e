"""What holds whatever the other says, and whoever the other is."""

from dataclasses import fields
from random import Random
from typing import Any

import pytest

from domain.acts import GROUNDING, PROPOSALS, QUESTIONS
from tests.discourse.errands import Talk
from trains.discourse import Act, Context, Kind, Seat

ME, OTHER = Seat.ME, Seat.OTHER
KINDS = [*(kind for kind in Kind if kind.level == "core"), *GROUNDING[2:]]
ITEMS = ["milk", "tea", "jam", "cake", "gravel", "fruit", "wine", "everything", "falsehood"]
IDEAS = ("tea", "jam", "rice", "salt", "soap")


def speak_at_random(talk: Talk, random: Random) -> list[Act[Any]]:
    """One utterance, after which the actor may be cut short or left in a long pause. Returns the acts as heard."""
    acts = [Act(random.choice(KINDS), random.choice(ITEMS)) for _ in range(random.choice([0, 1, 1, 1, 2, 3]))]
    if random.random() < 0.03:
        acts = [Act(Kind.REQUEST_TURN)]
    talk.hear(*acts, trouble=("mumble",) * (random.random() < 0.15), keep=random.random() < 0.2)
    heard = list(talk.agent.context.occurred)
    if random.random() < 0.2:
        talk.step(random.randrange(4))
    else:
        talk.run(long_pause=random.random() < 0.1)
    return heard


def dialogue(seed: int) -> list[tuple[list[Act[Any]], Talk]]:
    """Forty random turns and then a silence, each with what was heard and what the actor did."""
    random, talk, turns = Random(seed), Talk(*IDEAS), []
    for number in range(41):
        heard = speak_at_random(talk, random) if number < 40 else list(talk.say().passes[0].before.context.occurred)
        snapshot = Talk()
        snapshot.agent, snapshot.passes = talk.agent, talk.passes
        turns.append((heard, snapshot))
    return turns


Dialogues = list[list[tuple[list[Act[Any]], Talk]]]


@pytest.fixture(scope="module")
def dialogues() -> Dialogues:
    return [dialogue(seed) for seed in range(60)]


def acknowledged(talk: Talk) -> list[Act[Any]]:
    steps = [(done.before.context, done.after.context) for done in talk.passes if done.line == 8]
    return [act for before, after in steps for u in before.ungrounded if u not in after.ungrounded for act in u.acts]


def test_the_actor_halts_with_nothing_left_to_do(dialogues: Dialogues) -> None:
    for turns in dialogues:
        context = turns[-1][1].agent.context
        assert context.turn is OTHER and not context.my_obligations and not context.intended
        assert all(proposal.by is ME and not proposal.verdict for proposal in context.unaccepted)
        assert {fact.predicate for fact in context.memory} <= {"turn", "believes", "request_turn"}
        assert not context.wants_turn


def test_every_question_request_and_suggestion_gets_a_response(dialogues: Dialogues) -> None:
    for turns in dialogues:
        grounded = [act for _, talk in turns for act in acknowledged(talk)]
        asked = {act.id for act in grounded if act.kind in (Kind.REQUEST, *QUESTIONS, *PROPOSALS)}
        assert asked and asked <= {act.about for _, talk in turns for act in talk.said if act.kind.level == "core"}


def test_what_is_said_with_the_turn_released_is_acknowledged(dialogues: Dialogues) -> None:
    for heard, talk in (turn for turns in dialogues for turn in turns):
        if 13 in talk.lines:
            assert all(act in acknowledged(talk) for act in heard if act.kind.level == "core")


def test_nothing_ungrounded_reaches_the_task(dialogues: Dialogues) -> None:
    for turns in dialogues:
        grounded: list[Act[Any] | None] = [None]
        for _, talk in turns:
            grounded += acknowledged(talk)
            assert all(done.after.task.seen in grounded for done in talk.passes)


def test_the_turn_is_taken_unasked_only_to_repair_or_when_free_or_after_a_pause(dialogues: Dialogues) -> None:
    reasons = set()
    for heard, talk in (turn for turns in dialogues for turn in turns):
        if talk.passes and Act(Kind.KEEP_TURN) in heard:
            assert talk.passes[0].before.context.turn is OTHER
        for done in talk.passes:
            before, after = done.before.context, done.after.context
            if before.turn is not ME and after.turn is ME:
                reasons.add(done.line)
                assert done.line != 3 or after.intended[-1].act.kind in (Kind.REPAIR, Kind.REQ_REPAIR)
                assert done.line != 15 or before.turn is None
    assert {3, 17} <= reasons <= {3, 15, 17}


def size(context: Context) -> int:
    values = [getattr(context, field.name) for field in fields(context)]
    acts = sum(len(unit.acts) for unit in context.ungrounded)
    return acts + sum(len(value) for value in values if isinstance(value, tuple))


def test_the_context_stays_bounded() -> None:
    random, talk = Random(0), Talk(*IDEAS)
    for _ in range(3000):
        speak_at_random(talk, random)
        assert size(talk.agent.context) < 80


def test_two_agents_agree_on_a_list_from_opposite_seats() -> None:
    speaker, hearer = Talk("tea", "gravel", "jam"), Talk("rice", "salt")
    speaker.say()
    for _ in range(20):
        # A bare acknowledgement leaves the speaker nothing to add, so it passes as a silence.
        acts = [Act(act.kind, act.content) for act in speaker.said if act.kind is not Kind.ACK]
        speaker, hearer = hearer.say(*acts), speaker
    assert speaker.agent.task.agreed == hearer.agent.task.agreed == {"tea", "jam", "rice", "salt"}
    for context in (speaker.agent.context, hearer.agent.context):
        assert not (context.goals or context.unaccepted or context.my_obligations or context.other_obligations)
