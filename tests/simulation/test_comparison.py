"""`trains compare`."""

import csv
from xml.etree import ElementTree

import pytest

from trains.cli import main
from trains.research.simulation import Simulation
from trains.research.simulation.comparison import mean, percentage


def test_the_intervals():
    assert percentage([1] * 8 + [0] * 2) == pytest.approx((80, 49.0, 94.3), abs=0.05)
    assert percentage([0] * 50) == pytest.approx((0, 0, 7.1), abs=0.05)
    assert mean([2, 4, 6]) == pytest.approx((4, 1.74, 6.26), abs=0.01)


def test_the_rows_are_those_of_the_seeded_dialogues(tmp_path, capsys):
    rows, plot = tmp_path / "rows.csv", tmp_path / "plot.svg"
    options = f"--policy paper --policy no-obligations --garble 0 --runs 4 --csv {rows} --svg {plot}"
    assert main(["compare", *options.split()]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 4
    held = list(csv.DictReader(rows.read_text(encoding="utf-8-sig").splitlines()))
    assert [int(row["turns"]) for row in held[:4]] == [Simulation(seed=seed).run().turns for seed in range(4)]
    assert [any(row["unanswered"] != "0" for row in part) for part in (held[:4], held[4:])] == [False, True]
    assert len(ElementTree.parse(plot).findall("{*}circle")) == 10
