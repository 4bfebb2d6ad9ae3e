"""A world whose names are ordinary words, or have dots, digits and underscores in them."""

import pytest

from domain.world.file import parse_world
from tests.freight.talk import VIEWS, goals, last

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
    return last(lines, world=WORLD)


@pytest.mark.parametrize(
    ("line", "city"),
    [
        ("/do deliver cars=a skip of wood chips to=yard seven", "Yard 7"),
        ("/do deliver cars=1 wood_chips to=St Brides", "St. Bride's"),
        ("Ship a skip of wood chips to Two Oaks.", "Two Oaks"),
    ],
)
def test_the_article_is_no_engine(line, city):
    plan = say(line).plan
    assert ([(goal["count"], goal["to"]) for goal in plan["goals"]], plan["steps"]) == ([(1, city)], [])


@pytest.mark.parametrize(
    ("line", "engine"),
    [("/do go engine=A to=nice", "A"), ("/do go engine=204 to=Nice", "204"), ("Send A to Nice.", "A")],
)
def test_the_name_is_taken_where_a_name_belongs(line, engine):
    assert [(step["engine"], step["to"]) for step in say(line).plan["steps"]] == [(engine, "Nice")]


def test_praise_is_no_destination():
    assert say("/do go engine=204 to=Two Oaks", "nice").plan["steps"][-1]["to"] == "Two Oaks"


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
    ["/do deliver cars=1 gravel to={0}", "/do deliver cars=1 gravel to={1}", "/do deliver cars=1 gravel /again to={0}"],
)
def test_a_city_that_is_a_word_or_a_number(city, dialogue):
    assert goals(last(dialogue.format(city, city.lower()), world=line_with(city))) == f"1 gravel {city}"


@pytest.mark.parametrize("cargo", ["cars", "goods", "freight", "trucks"])
@pytest.mark.parametrize(("amount", "count"), [("a hopper", 1), ("a car", 1), ("two cars", 2), ("three trucks", 3)])
def test_a_cargo_that_is_a_word_for_cars(cargo, amount, count):
    assert (
        goals(last(f"/do deliver cars={amount} of {cargo} to=Tarbert", world=line_with(cargo=cargo)))
        == f"{count} {cargo} Tarbert"
    )


def test_empty_cars_are_no_cargo():
    assert (
        VIEWS["work"](last("/do go to=Tarbert cars=two empty cars", world=line_with(cargo="cars"))) == "couple 2 Kelso"
    )
