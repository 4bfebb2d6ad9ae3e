"""How the acts of one turn become one reply."""

import pytest

from domain.acts import Act, Kind
from domain.notes import note
from domain.world.file import load_world
from nlg import generate

FACT = note("engine-at", engine="E1", city="Avon")
ACK, TOLD = Act(Kind.ACK), Act(Kind.INFORM, (FACT,))


@pytest.mark.parametrize(
    ("acts", "reply"),
    [
        ([Act(Kind.RELEASE_TURN)], ""),
        ([ACK], "Okay."),
        ([ACK, Act(Kind.ACCEPT), TOLD], "Okay. E1 is at Avon."),
        ([ACK, TOLD, TOLD], "E1 is at Avon."),
        ([ACK, TOLD, Act(Kind.INFORM, (note("yes"),))], "Yes. E1 is at Avon."),
        ([Act(Kind.WHQ, (note("which-place"),)), TOLD], "E1 is at Avon. Which city do you mean?"),
        ([ACK, Act(Kind.ACCEPT), Act(Kind.REJECT, (note("no-such-order"),))], "There's no such order."),
    ],
)
def test_a_reply_opens_once_repeats_nothing_and_asks_last(acts, reply):
    assert generate(acts, load_world("trains93")) == reply
