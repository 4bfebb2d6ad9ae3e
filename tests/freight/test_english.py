"""Plain English and its typed spelling give the same acts, reply and plan."""

import pytest

from tests.freight.talk import DICTATED, ORANGES, PLANNED, SENT, agreed, goals, held, kinds, last

LINES = [
    ("", "Ship two boxcars of oranges to Bath by 8 AM.", "/do deliver cars=2 oranges to=Bath by=8am"),
    ("", "We need a tanker of juice in Avon.", "/do deliver cars=1 juice to=Avon need=yes"),
    ("", "Send E1 to Dansville and pick up a boxcar.", "/do go engine=E1 to=Dansville | do pickup cars=1 boxcar"),
    ("", "Where is E1?", "/where be engine=E1"),
    ("", "E1 is at Avon, right?", "/whether be engine=E1 at=Avon check=yes"),
    ("", "How long does it take from Avon to Corning?", "/how-long go from=Avon to=Corning"),
    (ORANGES, "Don't use E2.", "/dont use engine=E2"),
    (ORANGES, "Cancel the oranges.", "/cancel deliver cars=oranges"),
    (ORANGES, "Plan it.", "/do plan"),
    (PLANNED, "Yes.", "/say yes"),
    (DICTATED, "Undo that.", "/say undo"),
    (SENT, "The track from Corning to Bath is closed until 6 AM.", "/tell out from=Corning to=Bath until=6am"),
]


def outcome(turn):
    return kinds(turn, "user"), kinds(turn), turn.reply, turn.plan


@pytest.mark.parametrize(("dialogue", "english", "typed"), LINES, ids=[english for _, english, _ in LINES])
def test_both_spellings_and_the_commands_that_are_reported_agree(dialogue, english, typed):
    turn = held(dialogue)[0].say(english)
    assert outcome(turn) == outcome(last(f"{dialogue} {typed}"))
    assert outcome(turn) == outcome(held(dialogue)[0].say(" | ".join(turn.commands)))


@pytest.mark.parametrize(
    ("line", "acts"),
    [
        ("/do go engine=E1 to=Bath", ["request"]),
        ("/do go engine=E1 to=Bath idea=yes", ["suggest"]),
        ("/do deliver cars=1 oranges to=Bath need=yes", ["inform", "suggest"]),
        ("/tell out engine=E1", ["inform", "suggest"]),
        ("/whether be engine=E1 at=Avon", ["ynq"]),
        ("/whether be engine=E1 at=Avon check=yes", ["check"]),
        ("/where be engine=E1", ["whq"]),
    ],
)
def test_a_manner_chooses_the_act_and_not_the_effect(line, acts):
    turn, plain = last(line), last(line.removesuffix(" idea=yes").removesuffix(" need=yes").removesuffix(" check=yes"))
    assert ([act["kind"] for act in turn.acts["user"] if act["level"] == "core"], agreed(turn)) == (acts, agreed(plain))


def test_a_kept_turn_is_read_with_the_line_that_ends_it():
    _, kept, ended = held(["Ship two boxcars of oranges...", "to Bath by noon"])[1]
    assert (kept.reply, goals(kept), goals(ended)) == ("", "", "2 oranges Bath 12")
