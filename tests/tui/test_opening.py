"""What happens before the screen opens."""

import subprocess
import sys

import pytest

from trains.cli import main


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--world", "nowhere"], "nowhere"),
        (["--problem", "9-Z"], "9-Z"),
        (["--world", "provence", "--problem", "2-B"], "--world"),
        (["--world", "provence", "problems"], "--world"),
        (["--pause", "-1"], "--pause"),
        (["--resume", "7", "--persona", "terse"], "--persona"),
        (["--resume"], "conversation"),
        ([], "trains chat"),
        (["demo"], "terminal"),
    ],
)
def test_a_mistake_is_one_line(arguments, named, capsys):
    assert main(arguments) != 0
    out, error = capsys.readouterr()
    assert not out
    assert error.count("\n") == 1
    assert named in error


def test_the_screen_needs_neither_spacy_nor_the_solver():
    code = (
        "import sys, trains.cli, trains.tui.app, trains.tui.shell.screen, trains.tui.shell.player; print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"spacy", "highspy"} & set(modules)
