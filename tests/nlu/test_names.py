"""A world's names: whole, in part, and by their aliases."""

import pytest

from domain.world.file import load_world
from nlu import read
from nlu.text.names import engine_numbered
from tests.nlu.reading import stage

WORLD = """
name = "Plains"
tracks = [
  { between = ["Waverly Junction", "North Platte"], hours = 1 },
  { between = ["North Platte", "North Bend"], hours = 1 },
]
rules = { max_loaded_cars = 3, load_hours = 1, unload_hours = 1 }
cargo.tyres.car = "boxcar"
aliases = { "BN 2210" = ["old smokey"], boxcar = ["crate wagon"] }
cities."Waverly Junction" = { engines = ["UP 844", "BN 2210"], warehouses = ["tyres"] }
cities."North Platte" = { aliases = ["NPL"], cars = [{ count = 2, car = "boxcar" }] }
cities."North Bend" = {}
"""


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("send the UP to Waverly", ["UP 844", "Waverly Junction"]),
        ("pick up the tyres", ["tyres"]),
        ("844 goes to npl", ["UP 844", "North Platte"]),
        ("Old Smokey takes two crate wagons", ["BN 2210", ("boxcar", True)]),
        ("go to North", []),
    ],
)
def test_names(text, names, tmp_path):
    (path := tmp_path / "plains.toml").write_text(WORLD)
    assert [token.value for token in stage("names", text, load_world(str(path))) if token.code in "CEGK"] == names


@pytest.mark.parametrize(("number", "engine"), [(2210, "BN 2210"), (22, "BN 2210"), (210, "BN 2210"), (84, None)])
def test_a_long_number_goes_by_its_first_or_last_digits(tmp_path, number, engine):
    (path := tmp_path / "plains.toml").write_text(WORLD)
    assert engine_numbered(load_world(str(path)), number) == engine


def test_a_possessive_needs_no_apostrophe():
    assert read("/where be at=elmiras", load_world("trains93"))[0].commands[0].city("at") == "Elmira"
