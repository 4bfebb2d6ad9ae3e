"""Stage 2: typing slips."""

import pytest

from tests.nlu.reading import PROVENCE, norms


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("Cornign", "corning"),
        ("dansvile", "dansville"),
        ("elmria", "elmira"),
        ("bannanas", "bananas"),
        ("boxcras", "boxcars"),
        ("tnaker", "tanker"),
        ("yesssss", "yes"),
        ("toavon", "to avon"),
        ("twenty three", "23"),
    ],
)
def test_slips_are_mended(typed, mended):
    assert norms("spelling", typed) == mended


@pytest.mark.parametrize(
    "word", ["both", "path", "math", "bat", "morning", "corner", "coming", "upon", "ranges", "banker"]
)
def test_an_ordinary_word_never_becomes_a_name(word):
    assert norms("spelling", word) == word


def test_names_come_from_the_world():
    assert norms("spelling", "Avingon Cornign", PROVENCE).split()[0] == "avignon"
    assert "corning" not in norms("spelling", "Cornign", PROVENCE)
