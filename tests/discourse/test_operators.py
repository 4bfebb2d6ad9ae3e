"""Each operator fires in a conversation, and has its effect."""

from collections.abc import Callable

import pytest

from tests.discourse.errands import Talk
from trains.discourse import Act, Kind, Seat
from trains.discourse.context import Fact
from trains.discourse.operators import OPERATORS

ME, OTHER = Seat.ME, Seat.OTHER
ASK, TELL = Act(Kind.YNQ, "milk"), Act(Kind.INFORM, "rain")


def with_an_answer_unsaid() -> Talk:
    return Talk().hear(ASK).step(2)


def with_a_verdict_unsaid() -> Talk:
    """The other has broken in before the acceptance, and keeps the turn."""
    return Talk().hear(Act(Kind.REQUEST, "milk")).step(2).hear(TELL, keep=True)


# An operator, a conversation in which it fires, who then has the turn, and the facts then gone from the memory.
CASES: list[tuple[str, Callable[[], Talk], Seat, set[str]]] = [
    ("assert", lambda: with_an_answer_unsaid().step(), ME, {"wants"}),
    ("do-request", lambda: Talk().hear(Act(Kind.REQUEST, "fruit")).step(3), ME, {"wants"}),
    ("assertion-received", lambda: Talk().hear(TELL, keep=True), OTHER, {"asserted"}),
    ("do-request-received", with_an_answer_unsaid, ME, {"requested", "wants_to_serve"}),
    ("acknowledge-my-turn", lambda: Talk().hear(), ME, {"give_turn", "silent"}),
    ("acknowledge-others-turn", lambda: Talk().step().hear(TELL, keep=True), OTHER, {"take_turn"}),
    ("recognize-my-turn-1", lambda: Talk().hear(TELL), ME, {"give_turn"}),
    ("recognize-my-turn-2", lambda: with_a_verdict_unsaid().hear(TELL), ME, {"give_turn", "request_turn"}),
    ("give-turn-1", lambda: Talk().say(TELL), OTHER, {"wants_act_of", "hold_turn"}),
    ("give-turn-2", lambda: with_an_answer_unsaid().say(Act(Kind.REQUEST_TURN)), OTHER, {"request_turn"}),
    ("give-turn-3", lambda: Talk().say(Act(Kind.REQUEST, "fruit")), OTHER, {"requested"}),
    ("request-turn", with_a_verdict_unsaid, OTHER, {"hold_turn"}),
    ("hold-turn", with_an_answer_unsaid, ME, {"request_turn"}),
    ("seize-turn", lambda: Talk().hear(trouble=("mumble",), keep=True).step(), ME, {"request_turn"}),
    ("yield-turn", lambda: with_an_answer_unsaid().hear(TELL, keep=True), OTHER, {"take_turn", "wants"}),
]


@pytest.mark.parametrize(("name", "conversation", "turn", "gone"), CASES, ids=[case[0] for case in CASES])
def test_operator(name: str, conversation: Callable[[], Talk], turn: Seat, gone: set[str]) -> None:
    talk = conversation()
    assert name in talk.fired
    assert talk.agent.context.turn is turn
    assert not gone & {fact.predicate for fact in talk.agent.context.memory}


def test_every_operator_has_a_case() -> None:
    assert sorted(case[0] for case in CASES) == sorted(operator.name for operator in OPERATORS)


def test_the_hearer_records_a_belief_without_sharing_it() -> None:
    talk = Talk().say(Act(Kind.INFORM, "falsehood"))
    assert Fact("believes", OTHER, Act(Kind.INFORM, "falsehood", id=1)) in talk.agent.context.memory
    assert talk.agent.task.seen is None


def test_wanting_the_turn_shows_until_it_is_given() -> None:
    talk = with_a_verdict_unsaid().run()
    assert talk.agent.context.wants_turn and not talk.said
    assert not talk.say(TELL).agent.context.wants_turn
    assert Kind.ACCEPT in talk.kinds


def test_an_unsaid_repair_does_not_take_the_turn_back_from_a_barge_in() -> None:
    talk = Talk().hear(trouble=("mumble",)).step().say(TELL)
    assert talk.agent.context.turn is OTHER
    assert talk.say(ASK, keep=True).lines == []
