"""Input at each limit is answered, and input past it is refused."""

import pytest

from domain.meaning import HORIZON_HOURS, MAX_COUNT
from domain.plan.edits import MAX_CONSTRAINTS, MAX_GOALS, MAX_STOPS
from domain.planner.situation import MOST_CARS
from nlu.interpreter import MAX_CLAUSES, MAX_LINE
from tests.stress.inputs import ROOT
from tests.stress.properties import agreed, given
from trains import Conversation
from trains.freight.history import UNDO_DEPTH
from trains.scripts.reader import MAX_CHARACTERS


@pytest.mark.parametrize("unit", ["go ", "no ", "9", "1,", "?!", "(", "a\u0301", "\ud800", "to Bath ", "where is E1? "])
def test_the_longest_line(unit):
    with given(unit):
        talk = Conversation()
        assert talk.say((unit * MAX_LINE)[: MAX_LINE - 1] + "!").reply


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("Ship {} boxcars of oranges to Bath", MAX_COUNT),
        ("Ship a boxcar of oranges to Bath within {} hours", HORIZON_HOURS),
    ],
)
def test_one_past_a_limit(line, limit):
    talk = Conversation()
    before = talk.say("Send E1 to Bath")
    refusal = talk.say(line.format(limit + 1))
    assert (refusal.understood, agreed(refusal)) == ("none", agreed(before))
    assert talk.say(line.format(limit)).understood == "full"


def test_the_manual_has_every_limit():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    limits = [MAX_LINE, MAX_CLAUSES, MAX_COUNT, HORIZON_HOURS // 24, MAX_CHARACTERS]
    limits += [MAX_GOALS, MAX_CONSTRAINTS, MAX_STOPS, MOST_CARS]
    assert [limit for limit in limits if f"| {limit:,} |" not in page] == []
    assert f"last {UNDO_DEPTH} changes" in page


def test_ligatures_count_as_their_letters():
    turn = Conversation().say("\ufb03" * 2000)
    assert (turn.understood, "4000" in turn.reply.replace(",", "")) == ("none", True)
