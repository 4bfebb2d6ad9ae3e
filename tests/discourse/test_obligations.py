"""Table 1, and the life of an obligation."""

import pytest

from tests.discourse.errands import Talk
from trains.discourse import Act, Context, Kind, Seat
from trains.discourse.obligations import oblige

HEARERS = [(Kind.REQUEST, "address"), (Kind.YNQ, "answer-if"), (Kind.CHECK, "check-if"), (Kind.WHQ, "inform-ref")]


@pytest.mark.parametrize(("kind", "duty"), HEARERS)
def test_an_act_obliges_me_only_once_i_acknowledge_it(kind: Kind, duty: str) -> None:
    talk = Talk().hear(Act(kind, "milk"))
    assert talk.owed() == []
    assert (talk.step().lines, talk.owed()) == ([8], [duty])


@pytest.mark.parametrize(("kind", "duty"), [*HEARERS, (Kind.REQ_REPAIR, "repair")])
def test_the_same_rules_oblige_the_other(kind: Kind, duty: str) -> None:
    context = oblige(Context(), Act(kind, "milk"), Seat.ME)
    assert [obligation.duty for obligation in context.other_obligations] == [duty]
    assert not context.my_obligations


@pytest.mark.parametrize("kind", [Kind.ACCEPT, Kind.PROMISE])
def test_accepting_or_promising_is_a_commitment_off_the_stack(kind: Kind) -> None:
    context = oblige(Context(), Act(kind, "cake"), Seat.ME)
    assert [commitment.duty for commitment in context.commitments] == ["achieve"]
    assert not context.my_obligations and not context.other_obligations


def test_a_commitment_lasts_until_it_is_met() -> None:
    talk = Talk().say(Act(Kind.REQUEST, "cake")).say(Act(Kind.YNQ, "milk"))
    assert len(talk.agent.context.commitments) == 1
    assert not talk.say(Act(Kind.REQUEST, "baker")).agent.context.commitments


def test_what_is_not_understood_obliges_a_repair_at_once() -> None:
    talk = Talk().hear(trouble=("mumble",))
    assert talk.owed() == ["repair"]
    assert (talk.run().kinds, talk.owed(Seat.OTHER)) == ([Kind.REQ_REPAIR], ["repair"])


def test_what_is_incorrect_obliges_a_repair() -> None:
    talk = Talk().hear(Act(Kind.INFORM, "falsehood")).step()
    assert talk.owed() == ["repair"]
    assert Kind.REPAIR in talk.run().kinds


def test_a_statement_or_a_suggestion_obliges_nothing() -> None:
    assert Talk().hear(Act(Kind.INFORM, "rain"), Act(Kind.SUGGEST, "milk")).step().owed() == []


def test_the_acts_of_one_utterance_are_addressed_in_the_order_said() -> None:
    talk = Talk().say(Act(Kind.YNQ, "milk"), Act(Kind.REQUEST, "milk"), Act(Kind.YNQ, "milk"))
    assert [act.content for act in talk.said] == [None, "no", "milk", "yes"]


def test_an_obligation_leaves_with_the_intention_and_returns_when_that_is_dropped() -> None:
    talk = Talk().hear(Act(Kind.YNQ, "milk")).step(2)
    assert talk.owed() == [] and not talk.said
    talk.hear(Act(Kind.INFORM, "rain"))
    assert talk.owed() == ["answer-if"] and not talk.agent.context.intended
    assert [act.content for act in talk.run().said if act.about == 1] == ["no"]


def test_an_answer_that_is_cut_short_is_owed_again() -> None:
    talk = Talk().hear(Act(Kind.WHQ, "everything")).step(3)
    assert [act.content for act in talk.said] == [None, "first"]
    assert talk.hear(Act(Kind.INFORM, "rain")).owed() == ["inform-ref"]


def test_a_verdict_survives_a_barge_in_and_is_given_once() -> None:
    talk = Talk().hear(Act(Kind.REQUEST, "milk")).step(2).hear(Act(Kind.INFORM, "rain"))
    assert talk.owed() == []
    assert talk.run().kinds.count(Kind.ACCEPT) == 1


@pytest.mark.parametrize(("vague", "duty", "answer"), [("fruit", "inform-ref", "pears"), ("wine", "address", "cash")])
def test_the_other_owes_a_response_and_is_reminded_once(vague: str, duty: str, answer: str) -> None:
    talk = Talk().say(Act(Kind.REQUEST, vague))
    assert talk.owed(Seat.OTHER) == [duty]
    assert talk.say(Act(Kind.YNQ, "milk")).said[-1].content == answer
    assert talk.say(Act(Kind.YNQ, "milk")).said[-1].content == "no"
    assert talk.owed(Seat.OTHER) == [duty]
    assert talk.say(Act(Kind.SUGGEST, answer)).owed(Seat.OTHER) == []
