"""Nothing changes on a reading that leaves out a name, a number, a time, a negation or a condition."""

import pytest

from nlu import interpret
from nlu.interpreter import MAX_LINE
from tests.freight.talk import agreed, kinds, last, routes, turns
from tests.nlu.reading import CLASSIC


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("send E1 to Chicago", "Chicago"),
        ("send E7 to Bath", "E7"),
        ("ship two boxcars of coal to Bath", "coal"),
        ("send E1 to Bath if it snows", "snows"),
        ("send E1 to Bath unless it rains", "rains"),
        ("ship 5000 boxcars of oranges to Bath", "5000"),
    ],
)
def test_words_that_no_slot_can_hold_are_quoted(text, quoted):
    heard = interpret(text, CLASSIC)
    assert not heard.acts
    assert quoted in heard.trouble[0].words


@pytest.mark.parametrize("text", ["paint E1", "send E1 to Bath on Tuesday", "send E1 to Bath twice"])
def test_a_weighty_word_stops_the_change(text):
    before, turn = turns(f"hello | {text}")
    assert agreed(turn) == agreed(before)
    assert {"req-repair", "check"} & set(kinds(turn))


@pytest.mark.parametrize(
    "text",
    [
        "kindly send E1 to Bath please",
        "send the trusty E1 to Bath",
        "well I guess we could maybe send E1 to Bath",
        "send E1 basically to Bath",
    ],
)
def test_a_harmless_word_is_passed_over(text):
    assert routes(last(text)) == "E1 Avon Bath"


def test_a_line_can_be_too_long():
    assert [trouble.kind for trouble in interpret("go " * MAX_LINE, CLASSIC).trouble] == ["too-long"]
