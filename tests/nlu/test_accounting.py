"""Word accounting: a left-over word that could matter stops its clause."""

import pytest

from nlu import interpret
from nlu.interpreter import MAX_LINE
from tests.nlu.reading import CLASSIC


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("send E1 to Chicago", "Chicago"),
        ("send E7 to Bath", "E7"),
        ("ship two boxcars of coal to Bath", "coal"),
        ("paint E1", "paint"),
        ("send E1 to Bath on Tuesday", "Tuesday"),
        ("send E1 to Bath twice", "twice"),
        ("send E1 to Bath if it snows", "snows"),
        ("ship 5000 boxcars of oranges to Bath", "5000"),
    ],
)
def test_a_weighty_word_is_quoted_and_not_acted_on(text, quoted):
    heard = interpret(text, CLASSIC)
    assert not heard.acts
    assert quoted in heard.trouble[0].words


@pytest.mark.parametrize(
    "text",
    [
        "kindly send E1 to Bath please",
        "send the trusty E1 to Bath",
        "well I guess we could maybe send E1 to Bath",
    ],
)
def test_a_harmless_word_is_passed_over(text):
    heard = interpret(text, CLASSIC)
    assert not heard.trouble
    assert [(order.named_engines, order.to) for act in heard.acts for order in act.content.orders] == [
        (("E1",), ("Bath",))
    ]


def test_trouble_stops_only_its_own_clause():
    heard = interpret("Send E1 to Bath. Polish E2.", CLASSIC)
    assert (len(heard.acts), len(heard.trouble)) == (1, 1)


def test_a_line_can_be_too_long():
    assert [trouble.kind for trouble in interpret("go " * MAX_LINE, CLASSIC).trouble] == ["too-long"]
