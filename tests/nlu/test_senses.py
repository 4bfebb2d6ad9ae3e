"""Stage 5: a word's neighbours choose its sense."""

import pytest

from tests.nlu.reading import meant


@pytest.mark.parametrize(
    ("word", "as_verb", "otherwise"),
    [
        ("load", "load the oranges", "a load of oranges"),
        ("empty", "empty the boxcar", "take an empty boxcar"),
        ("route", "route E1 through Bath", "which route is shorter"),
        ("couple", "couple the tankers", "take a couple of tankers"),
    ],
)
def test_the_same_word_is_or_is_not_a_verb(word, as_verb, otherwise):
    assert word in [said.norm for said in meant(as_verb) if said.tag == "verb"]
    assert word not in [said.norm for said in meant(otherwise) if said.tag == "verb"]


def test_filler_is_dropped():
    assert [word.tag for word in meant("send E1 basically to Bath")] == ["verb", "engine", "prep", "city"]
