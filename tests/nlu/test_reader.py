"""The trained reader: its weights, its lines, and what it makes of plain sentences."""

from pathlib import Path

import pytest

from nlu import interpret
from nlu.interpreter import clauses_of
from nlu.reader.labels import read_markup
from nlu.reader.network import shipped
from nlu.stages import marked_up
from nlu.training.lines import digest, read_lines
from tests.nlu.reading import CLASSIC, PROVENCE, gist

DATA = Path(__file__).parents[2] / "data"


def test_the_shipped_weights_were_trained_on_the_shipped_lines():
    assert shipped().lines == digest(read_lines(DATA / "lines")), "run make train"


def test_the_weights_are_small():
    assert (DATA / "reader" / "weights.npz").stat().st_size <= 8_000_000


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("Go to Bath. Load the oranges.", ["move", "load"]),
        ("go to Bath and pick up a boxcar", ["move", "pickup"]),
        ("go to Bath pick up a boxcar go to Avon", ["move", "pickup", "move"]),
        ("pick up a boxcar and a tanker", ["pickup"]),
        ("go to Bath then load it", ["move", "load"]),
        ("send E1 to Bath and E2 to Corning", ["move", "move"]),
    ],
)
def test_clauses(text, frames):
    assert [clause.frame for clause in clauses_of(text, CLASSIC)] == frames


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("go from Avon to Corning via Bath", {"from": ("Avon",), "to": ("Corning",), "via": ("Bath",)}),
        ("leave Avon", {"from": ("Avon",)}),
        ("reach Avon", {"to": ("Avon",)}),
        ("arrive at Avon", {"to": ("Avon",)}),
        ("load bananas at Avon", {"at": ("Avon",)}),
        ("send E1 to Bath no Corning", {"to": ("Corning",)}),
        ("go to Bath instead of Avon", {"to": ("Bath",)}),
        ("go to to Bath", {"to": ("Bath",)}),
    ],
)
def test_places(text, places):
    (clause,) = clauses_of(text, CLASSIC)
    assert {role: clause.cities(role) for role in ("from", "to", "via", "at") if clause.cities(role)} == places


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Send E1 to Bath.", ["request"]),
        ("Could you send E1 to Bath?", ["request"]),
        ("Where is E2?", ["whq"]),
        ("Is E2 at Elmira?", ["ynq"]),
        ("E2 is at Elmira, isn't it?", ["check"]),
        ("E1 is at Avon, right?", ["check"]),
        ("okay so where is E2", ["whq"]),
        ("send E1 to Bath when does it arrive", ["request", "whq"]),
        ("what if E1 goes to Bath", ["whq"]),
    ],
)
def test_acts(text, kinds):
    assert [act.kind for act in interpret(text, CLASSIC).acts] == kinds


def test_another_world_is_read_alike():
    classic = clauses_of("send E1 to Bath with two boxcars of oranges, but not via Corning", CLASSIC)
    other = clauses_of("send Van Gogh to La Ciotat with two gondolas of salt, but not via Avignon", PROVENCE)
    assert [(c.force, c.frame, c.odds, [s.role for s in c.slots]) for c in classic] == [
        (c.force, c.frame, c.odds, [s.role for s in c.slots]) for c in other
    ]


@pytest.mark.parametrize(
    "text", ["Send E1 to Dansville and grab two boxcars.", "don't, E2's late!", "um... yes", "6\u00bd hours?"]
)
def test_the_markup_gives_back_the_line(text):
    assert read_markup(marked_up(text, CLASSIC))[0] == text


def test_a_plain_order():
    assert gist("send E1 to Bath by noon") == "do move engine=E1 to=Bath by=noon"
