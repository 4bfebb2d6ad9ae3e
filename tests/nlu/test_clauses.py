"""Stage 7: clause boundaries, with or without punctuation."""

import pytest

from nlu.clauses import clauses
from tests.nlu.reading import grouped


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Go to Bath. Load the oranges.", ["go to bath", "load the oranges"]),
        ("go to Bath and pick up a boxcar", ["go to bath", "pick up a boxcar"]),
        ("go to Bath pick up a boxcar go to Avon", ["go to bath", "pick up a boxcar", "go to avon"]),
        ("go to Bath how long does it take", ["go to bath", "how long does it take"]),
        ("pick up a boxcar and a tanker", ["pick up a boxcar and a tanker"]),
    ],
)
def test_boundaries(text, expected):
    assert [clause.norm for clause in clauses(grouped(text))] == expected


def test_a_conjunction_is_kept_as_a_link():
    assert ["then" in clause.links for clause in clauses(grouped("go to Bath then load it"))] == [False, True]


def test_a_tag_belongs_to_its_clause():
    assert [clause.tagged for clause in clauses(grouped("E1 is at Avon, right?"))] == [True]
