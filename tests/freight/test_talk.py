"""Talk about the talk, and repairs."""

import pytest

from domain.verbs import TALK
from tests.freight.talk import DICTATED, ORANGES, PLANNED, SENT, agreed, case, held, kinds, last, routes, table

DECIDING = {"yes", "no", "adopt", "restore", "undo", "redo", "forget", "as-is"}
ASKED = "/do deliver cars=oranges to=Bath"


@pytest.mark.parametrize("move", [verb.name for verb in TALK if verb.name not in DECIDING])
def test_a_talk_move_is_answered_and_changes_nothing(move):
    for dialogue in ("", ASKED, PLANNED, SENT):
        *_, before, turn = held(f"{dialogue} /say {move}")[1]
        assert (turn.understood, agreed(turn)) == ("full", agreed(before)), dialogue
        assert move in ("ack", "you-lead") or turn.reply not in ("", "Okay."), dialogue


test_what_each_move_gets = table(
    case("/say help", "plan it", "Ship a boxcar"),
    case(f"{ASKED} /say help", "one more detail"),
    case(f"{PLANNED} /say help", "Yes sends the trains out"),
    case(f"{PLANNED} /say clarify", "5 AM", "only my proposal", lacks="Line"),
    case("/where be engine=E1 /say repeat", "E1 is at Avon."),
    case("/where be engine=E1 /say complain", "where be engine=E1"),
    case(f"{ASKED} /say obligations", "You owe me an answer"),
    case(f"{PLANNED} /say obligations", "proposal"),
    case(
        "/tell be cars=5 boxcars at=Avon /say obligations",
        "You owe me",
    ),
    case(f"{ASKED} /say unsure", "as many as possible"),
    case(f"{ASKED} /say promise count=? /say obligations", "You promised"),
    case("/say beliefs", "nothing that we disagree on"),
    case("/tell be engine=E1 at=Bath /say beliefs", "not what I have"),
    case(f"{ORANGES} /say got-it", opens="Yes"),
    case(f"{DICTATED} /say done", "dispatch", asks=True),
    case(f"{SENT} /say done", "dispatched", "5 AM", asks=False),
    case(f"{PLANNED} /say opinion", "7 hours"),
    case(f"{ORANGES} /say you-lead", "E2", asks=True),
    case(f"{SENT} /say you-lead", "lead"),
    case("/say other", "can't help with that", "I can plan orders"),
    case("/say problem", "problem", asks=True),
    case(f"{ORANGES} /say problem", "clean sheet"),
    same=True,
)

test_what_is_open_is_kept_or_openly_dropped = table(
    case("/say problem /say yes", complete=False, lacks="not waiting"),
    case(f"{ASKED} /where be engine=E1", "Avon", "How many"),
    case("/do go to=Bath /do deliver cars=1 juice to=Avon", "which I was asking about"),
    case(f"{ASKED} /do plan", "How many"),
)


def test_a_repair_asks_only_for_the_rest_and_the_answer_completes_the_act():
    *_, asked, mended = held("/do go engine=E1 to=Gotham /again to=Dansville")[1]
    assert ("req-repair" in kinds(asked), "Gotham" in asked.reply, routes(asked)) == (True, True, "")
    assert (routes(mended), "repair" in kinds(mended, "user")) == ("E1 Avon Dansville", True)


def test_what_was_understood_is_acted_on():
    turn = last("/do go engine=E1 to=Bath | do go engine=E2 to=Gotham")
    assert (turn.understood, routes(turn)) == ("partial", "E1 Avon Bath")
