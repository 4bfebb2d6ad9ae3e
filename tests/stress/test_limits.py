"""Input at each limit is answered, and input past it is refused."""

import pytest

from domain.descriptions import HORIZON_HOURS, MAX_COUNT
from domain.plan.edits import MAX_CONSTRAINTS, MAX_GOALS, MAX_STOPS
from domain.planner.situation import MOST_CARS
from nlu.interpreter import MAX_COMMANDS, MAX_LINE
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
        ("/do deliver cars={} oranges to=Bath", MAX_COUNT),
        ("/do deliver cars=1 oranges to=Bath by={} hours", HORIZON_HOURS),
    ],
)
def test_one_past_a_limit(line, limit):
    talk = Conversation()
    before = talk.say("/do go engine=E1 to=Bath")
    refusal = talk.say(line.format(limit + 1))
    assert (refusal.understood, agreed(refusal)) == ("none", agreed(before))
    assert talk.say(line.format(limit)).understood == "full"


@pytest.mark.parametrize("unit", ["|", "=", '="', " to=", " to=Bath", " | say ack", "9"])
def test_the_longest_typed_line(unit):
    with given(unit):
        assert Conversation().say(("/do go engine=E1" + unit * MAX_LINE)[:MAX_LINE]).reply


def test_one_command_too_many():
    at, past = (Conversation().say(" | ".join(["/when clock"] * count)) for count in (MAX_COMMANDS, MAX_COMMANDS + 1))
    assert (at.understood, past.understood, str(MAX_COMMANDS) in past.reply) == ("full", "none", True)


def test_the_manual_has_every_limit():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    limits = [MAX_LINE, MAX_COMMANDS, MAX_COUNT, HORIZON_HOURS // 24, MAX_CHARACTERS]
    limits += [MAX_GOALS, MAX_CONSTRAINTS, MAX_STOPS, MOST_CARS]
    assert [limit for limit in limits if f"| {limit:,} |" not in page] == []
    assert f"last {UNDO_DEPTH} changes" in page


def test_ligatures_count_as_their_letters():
    turn = Conversation().say("\ufb03" * 2000)
    assert (turn.understood, "4000" in turn.reply.replace(",", "")) == ("none", True)
