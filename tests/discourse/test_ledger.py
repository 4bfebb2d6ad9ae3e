"""The life of every obligation, over random acts and under every policy that can be written."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from tests.discourse.errands import Talk
from tests.discourse.test_properties import IDEAS, ITEMS, KINDS, speak_at_random
from trains.discourse import Act, Context, Kind, Policy, Seat, Source
from trains.discourse.obligations import link, observe
from trains.policies import BUILT_IN, load_policy

REASONS = {"withdrawn", "moved on", "nothing to say", "buried", "serves no goal", "not grounded"}


def under(policy):
    talk = Talk(*IDEAS)
    talk.agent = replace(talk.agent, context=Context(policy=policy))
    return talk


def history(policy, seed, turns=40):
    """The last context, the whole ledger, and every act by its number."""
    random, talk, ledger, acts = Random(seed), under(policy), [], {}
    for _ in range(turns):
        speak_at_random(talk, random)
        for context in (talk.heard, *(done.after.context for done in talk.passes)):
            ledger += context.ledger
            acts |= {act.id: act for act in context.occurred}
    return talk.agent.context, ledger, acts


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_obligation_has_one_source_and_one_fate(name):
    for seed in range(25):
        context, ledger, acts = history(load_policy(name), seed)
        raised = Counter(entry.obligation.act.id for entry in ledger if not (entry.met_by or entry.dropped))
        ended = Counter(entry.obligation.act.id for entry in ledger if entry.met_by or entry.dropped)
        in_hand = [intention.cause for intention in context.intended if intention.cause]
        still_open = {o.act.id for o in (*context.my_obligations, *context.other_obligations, *in_hand)} & raised.keys()
        assert set(raised.values()) == {1} and raised.keys() <= acts.keys()
        assert ended + Counter(still_open) == raised
        assert {entry.dropped for entry in ledger} <= {"", *REASONS}
        assert all(entry.obligation.act.id in acts[entry.met_by].responds_to for entry in ledger if entry.met_by)


def mirrored(context):
    return replace(
        context,
        my_obligations=context.other_obligations,
        other_obligations=context.my_obligations,
        commitments=context.other_commitments,
        other_commitments=context.commitments,
        ledger=tuple(replace(entry, holder=entry.holder.opposite) for entry in context.ledger),
    )


@pytest.mark.parametrize("seed", range(10))
def test_swapping_the_seats_mirrors_the_context(seed):
    random, sides = Random(seed), [Context(), Context()]
    for number in range(1, 200):
        act, seat = Act(random.choice(KINDS), random.choice(ITEMS), number), random.choice(list(Seat))
        for side, speaker in enumerate((seat, seat.opposite)):
            context = replace(sides[side], turn_began=number)
            sides[side] = observe(context, link(context, act, speaker), speaker)
        assert sides[1] == mirrored(sides[0])
    assert {entry.holder for entry in sides[0].ledger if entry.met_by} == set(Seat)


def test_every_turn_ends_under_every_policy_that_is_not_refused():
    policies = []
    for order in (order for size in (4, 5, 6) for order in permutations(Source, size)):
        with suppress(ValueError):
            policies.append(Policy("any", order, interrupts=len(policies) % 2 == 0))
    assert len(policies) > 200
    for seed, policy in enumerate(policies):
        random, talk = Random(seed), under(policy)
        for _ in range(12):
            speak_at_random(talk, random)  # which fails if the actor does not halt
        assert talk.say().agent.context.turn is Seat.OTHER


def test_only_the_argumentation_act_being_voiced_is_left_over():
    talk = Talk().hear(Act(Kind.WHQ, "everything"), Act(Kind.YNQ, "milk"), Act(Kind.REQUEST, "jam")).step(5)
    assert [act.content for act in talk.said] == [None, "first", "jam"]  # a verdict has had its effect, so it is said
    assert [intention.act.content for intention in talk.agent.context.intended] == ["second"]
    assert talk.owed() == ["answer-if"]
    assert [act.content for act in talk.run().said][3:] == ["second", "no"]
