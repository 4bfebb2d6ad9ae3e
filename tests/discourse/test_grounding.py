"""The grounding automaton, alone and in conversation."""

from pathlib import Path

import pytest

from domain.acts import GROUNDING
from tests.discourse.errands import Talk
from trains.discourse import Act, Kind, Seat
from trains.discourse.context import Unit
from trains.discourse.grounding import STATES, TABLE, advance

ME, OTHER = Seat.ME, Seat.OTHER
# Every transition, as the state before and the state after. Any other act changes nothing.
TRANSITIONS = {
    "initiate I": "S1",
    "continue I": "11 44",
    "continue R": "22 33",
    "repair I": "11 21 31 44 F1",
    "repair R": "13 22 33 43 F3",
    "req-repair I": "24 34 44 F4",
    "req-repair R": "12 22 32 42 F2",
    "ack I": "3F 41 FF",
    "ack R": "1F 2F FF",
    "req-ack I": "11 F1",
    "req-ack R": "33 F3",
    "cancel I": "1D 2D 3D 4D FD",
    "cancel R": "21 31 FD",
}


@pytest.mark.parametrize("initiator", Seat)
def test_the_table(initiator: Seat) -> None:
    for kind in GROUNDING:
        for by in Seat:
            row = TRANSITIONS.get(f"{kind} {'I' if by is initiator else 'R'}", "")
            expected = {state: state for state in STATES} | {pair[0]: pair[1] for pair in row.split()}
            assert {state: advance(Unit(initiator, state, ()), kind, by).state for state in STATES} == expected


def states(talk: Talk) -> list[tuple[Seat, str]]:
    return [(unit.initiator, unit.state) for unit in talk.agent.context.ungrounded]


def test_my_unit_is_repaired_and_then_grounded_by_a_relevant_utterance() -> None:
    talk = Talk("tea").say()
    assert states(talk) == [(ME, "1")]
    assert states(talk.hear(Act(Kind.REQ_REPAIR))) == [(ME, "2")]
    assert states(talk.run()) == [(ME, "1")]
    assert states(talk.say(Act(Kind.ACCEPT))) == []


def test_pardon_gets_the_same_again_and_no_reminder() -> None:
    talk = Talk("tea").say()
    first = tuple(talk.said)
    for _ in range(2):
        assert [(act.kind, act.content) for act in talk.say(Act(Kind.REQ_REPAIR)).said] == [(Kind.REPAIR, first)]


def test_noise_acknowledges_nothing_and_draws_one_question() -> None:
    talk = Talk("tea").say().say(trouble=("mumble",))
    assert (states(talk), talk.kinds) == ([(ME, "1"), (OTHER, "2")], [Kind.REQ_REPAIR])


def test_silence_gives_up_a_repair_and_hands_over_the_lead() -> None:
    talk = Talk("tea").say(trouble=("mumble",)).say()
    assert (talk.kinds, talk.owed(OTHER)) == ([Kind.SUGGEST], [])


def test_i_ask_for_an_acknowledgement_that_never_came() -> None:
    assert Talk("tea").say().say().kinds == [Kind.REQ_ACK, Kind.REQUEST]


def test_i_give_an_acknowledgement_that_is_asked_for() -> None:
    assert Talk().say(Act(Kind.REQ_ACK)).kinds == [Kind.ACK]


def test_a_cancelled_unit_never_reaches_the_task() -> None:
    talk = Talk().say(Act(Kind.REQUEST, "milk"), keep=True).say(Act(Kind.CANCEL))
    assert (talk.kinds, states(talk), talk.agent.task.seen) == ([Kind.ACK], [], None)


def test_the_manual_prints_the_automaton():
    page = (Path(__file__).parents[2] / "docs" / "theory.md").read_text(encoding="utf-8")
    rows = [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in page.splitlines() if "` by " in line]
    printed = {act: "".join(cell or "." for cell in cells) for act, *cells in rows}
    assert printed == {f"`{kind}` by {role}": states for (kind, role), states in TABLE.items()}
