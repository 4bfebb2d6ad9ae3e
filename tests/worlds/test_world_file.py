import contextlib
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.world import Cars, Factory, limits
from domain.world.checks import oddities
from domain.world.file import WorldError, built_in_worlds, dump_world, load_world, parse_world
from domain.world.routes import routes_from

SMALL = """\
name = "Small"
tracks = [
  { between = ["Ayr", "Bute"], hours = 2 },
  { between = ["Bute", "Crewe"], hours = 1.5 },
]
[rules]
max_loaded_cars = 3
load_hours = 1
unload_hours = 0.5
[cargo]
wheat = { car = "hopper" }
flour = { car = "van", aliases = ["meal"] }
[cities.Ayr]
engines = ["E1"]
warehouses = ["wheat"]
[cities.Bute]
cars = [{ car = "hopper", count = 2 }, { car = "van", count = 1 }]
[cities.Crewe]
factories = [{ takes = "wheat", makes = "flour", hours = 1 }]
"""
MILL = '{ takes = "wheat", makes = "flour", hours = 1 }'


def changed(old, new):
    assert old in SMALL
    return SMALL.replace(old, new, 1)


def test_the_classic_world():
    world = load_world("trains93")
    assert world.homes == {"E1": "Avon", "E2": "Elmira", "E3": "Elmira"}
    assert world.neighbours["Corning"] == {"Bath": 2, "Dansville": 1, "Elmira": 2}
    assert world.neighbours["Avon"] == {"Bath": 4, "Dansville": 3}
    assert world.city["Dansville"].cars == (Cars("boxcar", None, 3),)
    assert world.factories() == (("Elmira", Factory("oranges", "juice", 1)),)
    assert (world.max_loaded_cars, world.start) == (3, 0)
    assert load_world("TRAINS-93") == world


@pytest.mark.parametrize("name", built_in_worlds())
def test_a_built_in_world_is_sound_and_survives_a_dump(name):
    world = load_world(name)
    assert not list(oddities(world))
    assert len(routes_from(world, world.cities[0].name)) == len(world.cities)
    assert parse_world(dump_world(world)) == world


@pytest.mark.parametrize(
    "name", ['Say "When"', "back\\slash", "[b]{x}", "St. Mary's", "東京", "=A1", "name", "Café 🚂"]
)
def test_any_printable_name_survives_a_dump(name):
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    world = parse_world(SMALL.replace("cities.Ayr", 'cities."Ayr"').replace("Ayr", escaped))
    assert world.homes["E1"] == name
    assert parse_world(dump_world(world)) == world


@pytest.mark.parametrize("start", ["6.5", '"6:30"', '"06:30"', "06:30:00"])
def test_start_time(start):
    assert parse_world(f"start = {start}\n{SMALL}").start == 6.5


def test_accents_and_spaces_have_one_form():
    typed = unicodedata.normalize("NFD", " Île\xa0Rousse")
    assert "Île Rousse" in parse_world(changed("cities.Ayr", 'cities."Île Rousse"').replace("Ayr", typed)).city


def test_cars_that_start_loaded_are_a_source():
    text = changed('warehouses = ["wheat"]', 'cars = [{ car = "hopper", cargo = "wheat", count = 4 }]')
    assert parse_world(text).city["Ayr"].cars == (Cars("hopper", "wheat", 4),)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("engines", "engnes", 'cities.Ayr: unknown key "engnes". Did you mean "engines"?'),
        ("hours = 2", "huors = 2", 'tracks, entry 1: unknown key "huors". Did you mean "hours"?'),
        ("[rules]", "[Rules]", 'Did you mean "rules"?'),
        ("count = 2", "count = 2, zzz = 1", "Choose from car, count, cargo."),
        ("[cargo]", "start = 6\n[cargo]", 'rules: unknown key "start". Move it above the first [heading].'),
        ("\nload_hours = 1", "", 'rules: "load_hours" is missing'),
        ('"Crewe"]', '"Crew"]', 'tracks, entry 2: "Crew" is not under [cities]. Did you mean "Crewe"?'),
        ('"Crewe"]', '"Ayr"]', "tracks, entry 2: entry 1 already joins Bute and Ayr"),
        ('"Crewe"]', '"Bute"]', "both ends are Bute"),
        ('"Crewe"]', '"Crewe", "Ayr"]', "two cities, not 3"),
        ('["wheat"]', '["Wheat"]', 'cities.Ayr: warehouses: "Wheat" is not under [cargo]. Did you mean "wheat"?'),
        ('["wheat"]', '["wheat", "wheat"]', "listed twice"),
        ('["wheat"]', "[]", "cargo.wheat: nothing supplies it"),
        ('takes = "wheat"', 'takes = "rye"', 'cities.Crewe: factories, entry 1: "rye" is not under [cargo]'),
        ('makes = "flour"', 'makes = "meal"', '"meal" is not under [cargo]'),
        (MILL, f"{MILL}, {MILL}", "already makes flour"),
        ('takes = "wheat"', 'takes = "flour"', "(flour -> flour)"),
        (MILL, MILL + ', { takes = "flour", makes = "wheat", hours = 1 }', "would be made from itself"),
        ("count = 2", 'count = 2, cargo = "flour"', 'cars, entry 1: "hopper" can\'t hold flour. Write car = "van".'),
        ("count = 2", 'count = 2, cargo = "rye"', '"rye" is not under [cargo]'),
        ('"hopper", count', '"hoppers", count', '"hoppers" is "hopper" under [cargo]'),
        ('"van", count', '"hopper", count', "entry 1 lists the same cars"),
        ('["E1"]', '["E1", "E1"]', 'the engine "E1" in Ayr is listed twice'),
        ("[cities.Bute]", '[cities.Bute]\nengines = ["e-1"]', '"E1" in Ayr and the engine "e-1" in Bute'),
        ('["E1"]', '["Crewe"]', 'the city "Crewe" and the engine "Crewe"'),
        ('["E1"]', '"E1"', 'engines: found the text "E1". Write a list in [square brackets].'),
        ('["E1"]', "[1]", "Write a name in quotes"),
        ('["E1"]', "[]", "there is no engine"),
        ('["E1"]', '["E\\u001b[31m"]', '"E\\x1b[31m" has a line break, a tab or another unprintable'),
        ('["E1"]', '["--"]', "can't be a name"),
        ('["E1"]', f'["{"E" * 61}"]', "too long"),
        ("[cities.Bute]", "[cities.AYR]\n[cities.Bute]", 'the city "Ayr" and the city "AYR"'),
        ("[cities.Bute]", "[cities.Wheat]\n[cities.Bute]", 'the city "Wheat" and the cargo "wheat"'),
        ('["meal"]', '["Wheat"]', 'the alias "Wheat" of flour'),
        ("hours = 2", "hours = 1.3", "hours: 1.3 hours is not a multiple of a quarter hour. Use 1.25 or 1.5."),
        *(("hours = 2", f"hours = {bad}", "Write from 0.25 to 100 hours") for bad in (0, -1, 101, "nan", "inf")),
        ("hours = 2", "hours = true", "found true"),
        ("hours = 2", 'hours = "2"', "without quotes"),
        ("count = 2", "count = 2.5", "a whole number"),
        ("count = 2", f"count = 0x{'f' * 5000}", "a huge number"),
        ("count = 2", f"count = {'9' * 5000}", "too many digits"),
        ("count = 2", f"count = {'[' * 5000}", "nested too deeply"),
        ("count = 2", f"count = {limits.MAX_CARS}", "2,001 cars, and the limit is 2,000"),
        ("tracks", "start = 24\ntracks", "24-hour clock"),
        ("tracks", 'start = "6:10"\ntracks', "quarter hour"),
        ("hours = 1.5", "hours = 1,5", "Write decimals with a point"),
        ("hours = 1.5", "hours = 1:30", "Write hours as a number"),
        ('"Small"', "\u201cSmall\u201d", "Use straight quotes"),
        ('= "Small"', '=\xa0"Small"', "invisible character"),
        ("hours = 2 },", "hours = 2 }", "the line above ends with a comma"),
        ("[cities.Bute]", "[cities.Bute Town]", "Put the name in quotes"),
        ("[cities.Bute]", "[cities.Ayr]", 'line 16: "[cities.Ayr]" repeats'),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(WorldError, match=f"^my.toml: .*{re.escape(message)}") as error:
        parse_world(changed(old, new), "my.toml")
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL + "".join(f"[cities.C{n}]\n" for n in range(limits.MAX_CITIES)), "203 cities"),
        (changed('["E1"]', str([f"E{n}" for n in range(limits.MAX_ENGINES + 1)])), "51 engines"),
        (changed("[\n", "[" + '{ between = ["Ayr", "Bute"], hours = 2 },' * limits.MAX_TRACKS), "1,002 tracks"),
        (SMALL + "#" * limits.MAX_FILE_CHARACTERS, "too large"),
        ("a." * 100_000 + "a = 1", "a hundred parts"),
    ],
    ids=["cities", "engines", "tracks", "file", "key"],
)
def test_limits(text, message):
    with pytest.raises(WorldError, match=message):
        parse_world(text)


def test_oddities_are_allowed_but_reported():
    world = parse_world(changed('"van", count', '"caboose", count') + "[cities.Deal]\n")
    assert list(oddities(world)) == [
        "No track leads from Ayr to Deal.",
        'No city has a car of the kind "van", so nothing can carry flour.',
        'No cargo travels in a car of the kind "caboose".',
    ]


def test_a_file_saved_on_windows(tmp_path):
    (tmp_path / "w.toml").write_text(SMALL, encoding="utf-8-sig", newline="\r\n")
    assert load_world(str(tmp_path / "w.toml")) == parse_world(SMALL)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\x89PNG", "not UTF-8"), (SMALL.encode("utf-16"), "not UTF-8"), (b"a\0b", "not UTF-8"), (b"", "empty")],
    ids=["binary", "utf-16", "nul", "empty"],
)
def test_a_file_that_is_no_world(tmp_path, content, message):
    (tmp_path / "w.toml").write_bytes(content)
    with pytest.raises(WorldError, match=message):
        load_world(str(tmp_path / "w.toml"))


@pytest.mark.parametrize(
    ("name", "message"),
    [(".", "folder"), ("gone.toml", "no such file"), ("trains39", 'mean "trains93"'), ("mine", 'mean "mine.toml"')],
)
def test_a_name_that_is_no_world(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(SMALL)
    with pytest.raises(WorldError, match=message):
        load_world(name)


TOKENS = re.findall(r'"[^"]*"|[\w.]+|\s+|.', SMALL)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.dictionaries(st.integers(0, len(TOKENS) - 1), st.sampled_from([*TOKENS, "", "[]", "{}"]), max_size=2))
def test_a_damaged_file_loads_or_is_refused(edits):
    with contextlib.suppress(WorldError):
        world = parse_world("".join(edits.get(i, token) for i, token in enumerate(TOKENS)))
        assert parse_world(dump_world(world)) == world


def test_aliases_survive_a_dump():
    text = changed("[cities.Ayr]", '[aliases]\nE1 = ["Rocket"]\nvan = ["box"]\n[cities.Ayr]\naliases = ["Air"]')
    world = parse_world(text)
    assert (dict(world.aliases), world.city["Ayr"].aliases) == ({"E1": ("Rocket",), "van": ("box",)}, ("Air",))
    assert parse_world(dump_world(world)) == world


@pytest.mark.parametrize(
    ("aliases", "message"),
    [
        ('E9 = ["Rocket"]', "engines and kinds of car"),
        ('Ayr = ["Air"]', "engines and kinds of car"),
        ('E1 = ["BUTE"]', 'the alias "BUTE" of E1'),
        (f"E1 = {[f'No {number}' for number in range(limits.MAX_ALIASES + 1)]}", "aliases for E1"),
    ],
)
def test_a_fault_in_an_alias_is_named(aliases, message):
    with pytest.raises(WorldError, match=message):
        parse_world(changed("[cities.Ayr]", f"[aliases]\n{aliases}\n[cities.Ayr]"))
