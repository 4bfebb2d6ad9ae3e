"""Stage 3: hesitations and repeats."""

import pytest

from tests.nlu.reading import norms


@pytest.mark.parametrize(
    ("text", "fluent"),
    [
        ("um send uh E1", "send e 1"),
        ("send, uh, E1", "send e 1"),
        ("erm, load it", "load it"),
        ("go to to Bath", "go to bath"),
        ("pick up pick up a tanker", "pick up a tanker"),
        ("give engine two two boxcars", "give engine 2 2 boxcars"),
        ("to Bath and to Avon", "to bath and to avon"),
    ],
)
def test_only_the_fluent_words_stay(text, fluent):
    assert norms("fluent", text) == fluent
