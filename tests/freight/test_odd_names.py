"""A world whose names are ordinary words, or have dots, digits and underscores in them."""

import pytest

from domain.world.file import parse_world
from tests.freight.talk import goals, last, work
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


def line_with(city="Tarbert", cargo="gravel"):
    return parse_world(f"""
name = "line"
tracks = [{{ between = ["Kelso", "{city}"], hours = 2 }}]
rules = {{ max_loaded_cars = 3, load_hours = 1, unload_hours = 1 }}
cargo."{cargo}".car = "hopper"
cities.Kelso = {{ engines = ["E1"], warehouses = ["{cargo}"], cars = [{{ car = "hopper", count = 3 }}] }}
cities."{city}" = {{}}
""")


@pytest.mark.parametrize("city", ["Nice", "Hope", "Why", "Back", "Home", "Okay", "Seven", "7", "Noon", "Kelsa"])
@pytest.mark.parametrize(
    "dialogue",
    ["I need a hopper of gravel | {0}.", "I need a hopper of gravel | {1}", "a hopper of gravel to {1} please"],
)
def test_a_city_that_is_a_word_or_a_number(city, dialogue):
    assert goals(last(dialogue.format(city, city.lower()), line_with(city))) == f"1 gravel {city}"


@pytest.mark.parametrize("cargo", ["cars", "goods", "freight", "trucks"])
@pytest.mark.parametrize(("amount", "count"), [("a hopper", 1), ("a car", 1), ("two cars", 2), ("three trucks", 3)])
def test_a_cargo_that_is_a_word_for_cars(cargo, amount, count):
    assert goals(last(f"ship {amount} of {cargo} to Tarbert", line_with(cargo=cargo))) == f"{count} {cargo} Tarbert"


def test_empty_cars_are_no_cargo():
    assert work(last("send E1 to Tarbert with two empty cars", line_with(cargo="cars"))) == "couple 2 Kelso"
