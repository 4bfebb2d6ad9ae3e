"""The typed spelling."""

import pytest

from nlu import read
from tests.nlu.reading import CLASSIC, spelt


@pytest.mark.parametrize(
    "text",
    [
        "/do deliver cars=2 oranges to=Bath by=8am | do plan",
        "  /DO Deliver Cars = two oranges  to=bath by=08:00|/do plan ",
        '/do deliver cars="2 oranges" to=Bath by=8 AM also=no | do plan |',
    ],
)
def test_spellings_of_one_line(text):
    assert spelt(read(text, CLASSIC)[0].commands) == "do deliver cars=2 oranges to=Bath by=8am | do plan"


@pytest.mark.parametrize(
    ("text", "word", "allowed"),
    [
        ("/make deliver", "make", "dont"),
        ("/do ship cars=2 oranges", "ship", "deliver"),
        ("/do deliver deadline=8am", "deadline", "by"),
        ("/do deliver oranges", "oranges", "cars"),
        ("/do deliver cars=2 oranges to Bath", "cars=2 oranges to Bath", "a cargo"),
        ("/do plan | do go back=please", "back", None),
        ("/if when plan", "when plan", None),
    ],
)
def test_a_fault_names_the_word_and_what_may_stand_there(text, word, allowed):
    (reading,) = read(text, CLASSIC)
    (trouble,) = reading.troubles
    assert (reading.commands, trouble.words) == ((), word)
    assert allowed is None or allowed in trouble.allowed
