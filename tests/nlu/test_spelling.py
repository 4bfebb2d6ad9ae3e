"""Typing slips."""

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
    ],
)
def test_slips_are_mended(typed, mended):
    assert norms(typed) == mended


@pytest.mark.parametrize(
    "word", ["both", "path", "math", "bat", "morning", "corner", "coming", "upon", "ranges", "tyres", "prioritise"]
)
def test_an_ordinary_word_never_becomes_a_name(word):
    assert norms(word) == word


def test_names_come_from_the_world():
    assert norms("Avingon Cornign", PROVENCE).split()[0] == "avignon"
    assert "corning" not in norms("Cornign", PROVENCE)
