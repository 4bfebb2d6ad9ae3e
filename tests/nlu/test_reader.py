"""The trained reader: its weights, its lines, and what it makes of plain sentences."""

from pathlib import Path

import pytest

from domain.commands import Situation
from domain.verbs import FORMS, roles_of
from nlu import read
from nlu.reader.labels import read_markup
from nlu.reader.network import LABELS, shipped
from nlu.stages import marked_up
from nlu.training.lines import digest, read_lines
from tests.nlu.reading import CLASSIC, PROVENCE, gist

DATA = Path(__file__).parents[2] / "data"


def test_the_shipped_weights_were_trained_on_the_shipped_lines_and_table():
    assert (shipped().lines, shipped().labels) == (digest(read_lines(DATA / "lines")), LABELS), "run make train"


def test_the_weights_are_small():
    assert (DATA / "reader" / "weights.npz").stat().st_size <= 8_000_000


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("Go to Bath. Load the oranges.", "do go to=Bath | do load cars=the oranges"),
        ("send E1 to Bath and E2 to Corning", "do go engine=E1 to=Bath | do go engine=E2 to=Corning"),
        ("go from Avon to Corning via Bath", "do go from=Avon to=Corning via=Bath"),
        ("send E1 to Bath no Corning", "do go engine=E1 to=Corning"),
        ("send E1 to Bath when does it arrive", "do go engine=E1 to=Bath | when go engine=it"),
        ("what if E1 goes to Bath", "if do go engine=E1 to=Bath"),
    ],
)
def test_a_line_is_cut_into_commands(text, commands):
    assert gist(text) == commands


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("Avon is open from 7am to 3pm", "tell open at=Avon start=7am until=3pm"),
        ("Avon is closed from 7am to 3pm", "tell out at=Avon start=7am until=3pm"),
        ("get 2 bananas to Elmira before 4pm", "do deliver cars=2 bananas to=Elmira by=4pm"),
        ("get 2 bananas to Elmira after 4pm", "do deliver cars=2 bananas to=Elmira earliest=4pm"),
        ("don't run E1 before 5am", "dont use engine=E1 until=5am"),
        ("don't run E1 after 5am", "dont use engine=E1 start=5am"),
        ("use only E3", "do only engine=E3"),
        ("do not use E3", "dont use engine=E3"),
        ("is it possible to get 2 bananas to Elmira?", "can deliver cars=2 bananas to=Elmira"),
        ("change order 2 to 3 cars", "fix deliver ref=order 2 cars=3 cars"),
        ("yes, but don't send it out yet", "say yes | dont dispatch"),
        ("Elmira was very busy last week", ""),
    ],
)
def test_a_meaning_is_not_turned_round(text, commands):
    assert gist(text) == commands


def test_praise_before_a_question_is_no_assent():
    assert "say yes" not in gist("Nice! Could we add some juice for Avon too?", Situation("proposal", "do", "plan"))


def test_the_situation_bears_on_the_reading():
    odds = [read("go with that", CLASSIC, Situation(left, "when", "plan"))[0] for left in ("proposal", "supposition")]
    assert [reading.commands[0].verb for reading in odds] == ["yes", "adopt"]


@pytest.mark.parametrize("text", ["where by Bath only until E2 twice open", "3 not E1 if oranges 4pm undo from", "map"])
def test_every_reading_is_in_the_table(text):
    readings = read(text, CLASSIC)
    commands = [c for r in readings for c in (*r.commands, *(c for trouble in r.troubles for c in trouble.rest))]
    assert commands
    for command in commands:
        assert command.form in FORMS
        assert {a.role for a in command.arguments} <= {*roles_of(*command.form), "cond", "other"}


def test_another_world_is_read_alike():
    classic = read("send E1 to Bath with two boxcars of oranges, but not via Corning", CLASSIC)[0]
    other = read("send Van Gogh to La Ciotat with two gondolas of salt, but not via Avignon", PROVENCE)[0]
    shapes = [(r.odds, [(c.form, [a.role for a in c.arguments]) for c in r.commands]) for r in (classic, other)]
    assert shapes[0] == shapes[1]


@pytest.mark.parametrize(
    "text", ["Send E1 to Dansville and grab two boxcars.", "don't, E2's late!", "um... yes", "6\u00bd hours?"]
)
def test_the_markup_gives_back_the_line(text):
    assert read_markup(marked_up(text, CLASSIC)).text == text
