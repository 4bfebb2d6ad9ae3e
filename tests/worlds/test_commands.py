import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from domain.world import limits as world_limits
from domain.world.file import built_in_worlds, load_world, parse_world
from trains import Conversation
from trains.cli import main

MANUAL = (Path(__file__).parents[2] / "docs" / "worlds.md").read_text(encoding="utf-8")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRAINS_DEBUG", raising=False)
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_new_writes_a_sound_world_and_never_overwrites(run):
    assert run("world new mine.toml")[0] == 0
    assert run("world check mine.toml") == (
        0,
        "My railway is ready to use: 4 cities, 3 tracks, 2 engines, 6 cars.\n",
        "",
    )
    Path("mine.toml").write_text("precious")
    Path("t.csv").write_text("Ayr,Bute,2")
    for line in ("world new mine.toml", "world import t.csv mine.toml"):
        status, _, err = run(line)
        assert status == 1 and "already exists" in err
    assert Path("mine.toml").read_text() == "precious"


def test_import_prints_a_world_and_keeps_its_notes_apart(run):
    Path("north.csv").write_text("Title\nAyr;Bute;1,5\nCrewe;Deal;2\n", encoding="utf-8-sig")
    status, out, err = run("world import north.csv")
    assert (status, parse_world(out).name) == (0, "north")
    assert "Note: Line 1" in err and "Warning: No track leads from Ayr to Crewe, Deal." in err


def test_show(run):
    assert re.search(r"Elmira +engines E2, E3; 2 x boxcar; factory turns oranges into juice", run("world show")[1])
    assert parse_world(run("world show provence --toml")[1]) == load_world("provence")


def test_problems(run):
    assert run("problems")[1].count("\n\n") == 18
    assert run("problems 2b")[1].startswith("2-B  Two orders")


@pytest.mark.parametrize(
    "line",
    ["wrld", "world check", "world check gone.toml", "world check .", "world new no/where", "problems 9", "--what\x1b"],
)
def test_a_failure_is_one_line(run, line):
    status, out, err = run(line)
    assert status != 0 and not out
    assert err.startswith("trains: ") and err.removesuffix("\n").isprintable() and "internal" not in err


@pytest.mark.parametrize(("fault", "status", "said"), [(KeyboardInterrupt, 130, ""), (KeyError, 1, "internal error")])
def test_no_traceback(run, monkeypatch, fault, status, said):
    def fail(name):
        raise fault

    monkeypatch.setattr("trains.cli.world.load_world", fail)
    result = run("world show")
    assert result[0] == status and said in result[2] and result[2].count("\n") <= 1


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    code = "from trains.cli import main; raise SystemExit(main(['problems']))"
    ended = subprocess.run([sys.executable, "-c", code], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (1, b"")


def test_help_loads_nothing_heavy():
    code = "import sys, trains.cli; trains.cli.main(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"spacy", "textual", "highspy"} & set(loaded)


def test_the_manual_shows_what_the_commands_print(run):
    (world,), (sheet,) = blocks("toml"), blocks("csv")
    Path("valley.toml").write_text(world)
    Path("slip.toml").write_text(world.replace("engines", "engins"))
    Path("tracks.csv").write_text(sheet)
    examples = re.findall(r"^\$ trains (.*)\n((?:[^$].*\n)*)", "".join(blocks("console")), re.MULTILINE)
    assert examples
    for line, shown in examples:
        assert "".join(run(line)[1:]) == shown


@pytest.mark.parametrize(
    ("line", "bound"),
    [
        ("/do go engine=Number Nine to=Docks", "/do go engine=Puffin to=Port Ellen"),
        ("/do go engine=puffin to=ellen", "/do go engine=Puffin to=Port Ellen"),
        ("/do deliver cars=2 bins of grain to=the docks", "/do deliver cars=2 hoppers of wheat to=Port Ellen"),
    ],
)
def test_the_manuals_aliases_and_parts_of_names(line, bound):
    assert Conversation(parse_world(blocks("toml")[0])).say(line).commands == [bound]


def test_a_word_that_two_names_have_stands_for_neither():
    world = parse_world(blocks("toml")[0].replace("cities.Midway", 'cities."Midway"').replace("Midway", "Glen Ellen"))
    assert Conversation(world).say("/do go engine=Puffin to=Ellen").understood == "none"


def test_the_manual_has_every_limit_and_world():
    table = MANUAL.split("## Limits")[1].split("\n## ")[0]
    stated = [int(number.replace(",", "")) for number in re.findall(r"\| ([\d,]+) (?=\|)", table)]
    assert sorted(stated) == sorted(value for key, value in vars(world_limits).items() if key.startswith("MAX_"))
    assert all(f"| `{name}` |" in MANUAL for name in built_in_worlds())
