import pytest

import trains.tui
from trains.cli import main


def test_one_dialogue_is_printed(capsys):
    assert main(["simulate", "--problem", "W"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Private task: a boxcar of oranges to Bath by 8 AM.")
    assert "Manager: " in out and "Outcome: goal met" in out


def test_many_are_summed_up(capsys):
    assert main(["simulate", "--runs", "2", "--world", "trains93", "--world", "provence"]) == 0
    out = capsys.readouterr().out
    assert "2 of 2 dialogues" in out and "Turns: mean" in out and "Manager: " not in out


def test_watching_hands_the_dialogue_to_the_app(monkeypatch):
    shown = []
    monkeypatch.setattr(trains.tui, "watch", lambda turns, world: shown.append((list(turns), world)), raising=False)
    monkeypatch.setattr("trains.cli.simulate.need_terminal", lambda: None)
    assert main(["simulate", "--world", "provence", "--watch"]) == 0
    ((turns, world),) = shown
    assert world.name == "Provence" and turns[0].user is None


@pytest.mark.parametrize(
    "options",
    [
        "--garble 2",
        "--garble nan",
        "--runs 0",
        "--runs 2 --watch",
        "--problem 9-Z",
        "--world nowhere",
        "--problem W --world provence",
    ],
)
def test_bad_options_get_one_line(options, capsys):
    assert main(["simulate", *options.split()]) != 0
    error = capsys.readouterr().err
    assert error.count("\n") == 1 and "internal error" not in error
