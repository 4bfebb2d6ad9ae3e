"""Typed text and a world's names stay text, in replies and in every export."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from domain.world.file import dump_world, load_world
from tests.stress.inputs import ODD
from tests.stress.properties import given
from trains.cli import cli
from trains.text import ACTIVE

NAMES = ["{0.real} {x}", "[bold]Red[/] %s", "x'); DROP TABLE turns; --", "=HYPERLINK(A1)", "<b>*Star*</b>", "@home"]


def trains(*arguments, typed=None):
    with given(arguments, typed):
        result = CliRunner().invoke(cli, arguments, input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_repeated_as_it_is(name, tmp_path):
    text = dump_world(load_world("trains93")).replace("cities.Corning", 'cities."Corning"').replace("Corning", name)
    (world := tmp_path / "odd.toml").write_text(text, encoding="utf-8")
    assert name in trains(
        "chat", "--world", str(world), typed="/do deliver cars=1 oranges to=Bath\n/do plan\n/say yes\n"
    )
    assert name in trains("log", "show")
    assert name in trains("world", "show", str(world))
    cells = {cell for row in csv.reader(io.StringIO(trains("log", "export", "-f", "csv"))) for cell in row}
    assert name in {cell.removeprefix("'").replace(";'", ";") for cell in cells}
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert not any(markup in trains("log", "export", "-f", "markdown") for markup in ("<b>", "[/]", "*Star*"))
    trains("log", "export", "-o", script := str(tmp_path / "odd.dialogue"))
    trains("test", script)


def test_typed_text_does_not_reach_the_terminal():
    # "surrogatepass" makes the bytes of a lone surrogate, which are not UTF-8.
    typed = "".join(f"send E1 to x{odd}y {odd}z\n" for odd in ODD).encode(errors="surrogatepass")
    outputs = [trains("chat", typed=typed), trains("log", "show"), trains("log", "search", "x")]
    outputs += [trains("log", "export", "-f", form) for form in ("markdown", "script", "csv", "jsonl")]
    outputs += [trains("parse", "".join(ODD))]
    assert not ACTIVE.search("".join(outputs).replace("\n", ""))
    turns = [json.loads(line) for line in outputs[-2].splitlines()]
    assert [turn["user"] for turn in turns[1:]] == typed.decode(errors="replace").split("\n")[:-1]
