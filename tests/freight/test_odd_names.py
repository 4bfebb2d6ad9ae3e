"""A world whose names are ordinary words, or have dots, digits and underscores in them."""

import pytest

from domain.world.file import parse_world
from trains import Conversation

WORLD = parse_world("""
name = "odd"
tracks = [
  { between = ["St. Bride's", "Nice"], hours = 1 },
  { between = ["Nice", "Yard 7"], hours = 2 },
  { between = ["Yard 7", "Two Oaks"], hours = 1 },
]
[rules]
max_loaded_cars = 2
load_hours = 1
unload_hours = 1
[cargo]
wood_chips = { car = "skip" }
[cities."St. Bride's"]
engines = ["A", "204"]
cars = [{ car = "skip", count = 2 }]
[cities.Nice]
warehouses = ["wood_chips"]
[cities."Yard 7"]
[cities."Two Oaks"]
""")


def say(*lines):
    conversation = Conversation(WORLD)
    return [conversation.say(line) for line in lines][-1]


@pytest.mark.parametrize(
    ("line", "city"),
    [("a skip of wood chips to yard seven", "Yard 7"), ("A skip of wood chips to St Brides", "St. Bride's")],
)
def test_the_article_is_no_engine(line, city):
    plan = say(line).plan
    assert ([(goal["count"], goal["to"]) for goal in plan["goals"]], plan["steps"]) == ([(1, city)], [])


@pytest.mark.parametrize(("line", "engine"), [("send A to nice", "A"), ("A to Nice", "A"), ("204 goes to Nice", "204")])
def test_the_name_is_taken_where_a_name_belongs(line, engine):
    assert [(step["engine"], step["to"]) for step in say(line).plan["steps"]] == [(engine, "Nice")]


def test_praise_is_no_destination():
    assert say("send 204 to Two Oaks", "nice").plan["steps"][-1]["to"] == "Two Oaks"
