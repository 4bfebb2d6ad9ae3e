"""Times, durations, plurals and lists."""

import pytest

from domain.notes import note
from domain.plan.steps import Goal
from domain.world import Cars
from domain.world.file import load_world
from nlg.realiser import realise
from nlg.words import clock, duration, listed, plural

WORLD = load_world("trains93")


@pytest.mark.parametrize(
    ("hours", "text"),
    [
        (0, "midnight"),
        (0.5, "12:30 AM"),
        (7, "7 AM"),
        (12, "12 PM"),
        (13.25, "1:15 PM"),
        (24, "midnight"),
        (31, "7 AM on day 2"),
    ],
)
def test_times(hours, text):
    assert clock(hours) == text


@pytest.mark.parametrize(
    ("hours", "text"), [(0, "0 hours"), (0.25, "15 minutes"), (1, "1 hour"), (1.5, "1 hour 30 minutes"), (4, "4 hours")]
)
def test_durations(hours, text):
    assert duration(hours) == text


@pytest.mark.parametrize(
    ("one", "many"), [("tank car", "tank cars"), ("box", "boxes"), ("lorry", "lorries"), ("dray", "drays")]
)
def test_plurals(one, many):
    assert plural(one) == many


@pytest.mark.parametrize(("items", "text"), [("", ""), ("A", "A"), ("AB", "A or B"), ("ABC", "A, B or C")])
def test_lists(items, text):
    assert listed(list(items), "or") == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Cars("boxcar", None, 0), "no boxcars"),
        (Cars("boxcar", "oranges", 1), "a boxcar of oranges"),
        (Cars("ore car", None, 1), "an ore car"),
        (Cars("tanker", None, 2), "two tankers"),
        (Cars("tanker", None, 11), "11 tankers"),
        (Goal("juice", 2, "Avon", 15), "two tankers of juice to Avon by 3 PM"),
        (note("part", parts=[note("require-engine", engine="E1")]), "E1 is used."),
        (note("idle", engines=["E2", "E3"]), "E2 and E3 have nothing to do."),
        (note("idle", engines=["E2"]), "E2 has nothing to do."),
        (Goal(None, 2, "Avon", car="tanker"), "two empty tankers to Avon"),
        (Goal("juice", "max", "Avon", 9, not_before=9), "as many tankers of juice as possible to Avon at exactly 9 AM"),
    ],
)
def test_phrases_agree_in_number(value, text):
    assert realise(value, WORLD) == text


@pytest.mark.parametrize("name", ["{city}", "{0.__class__}", "}{"])
def test_braces_in_a_name_stay_text(name):
    assert name in realise(note("engine-at", engine=name, city="Avon"), WORLD)
    assert name in realise(note("goal-noted", goals=[Goal("juice", 1, name, 8)]), WORLD)
