"""Stage 9: moods, and the acts that they come to."""

import pytest

from nlu import interpret
from nlu.clauses import clauses
from nlu.moods import moves
from tests.nlu.reading import CLASSIC, grouped


@pytest.mark.parametrize(
    ("text", "moods"),
    [
        ("send E1 to Bath", ["told"]),
        ("where is E1", ["asked"]),
        ("send E1 to Bath when does it arrive", ["told", "asked"]),
        ("what if E1 goes to Bath", ["supposed"]),
        ("send E1 to Bath unless it rains", ["conditional"]),
    ],
)
def test_moods(text, moods):
    assert [move.mood for move in moves(clauses(grouped(text)))] == moods


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Send E1 to Bath.", ["request"]),
        ("Could you send E1 to Bath?", ["request"]),
        ("Where is E2?", ["whq"]),
        ("Is E2 at Elmira?", ["ynq"]),
        ("E2 is at Elmira, isn't it?", ["check"]),
        ("okay so where is E2", ["whq"]),
    ],
)
def test_acts(text, kinds):
    assert [act.kind for act in interpret(text, CLASSIC).acts] == kinds
