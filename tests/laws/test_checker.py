"""The checker passes a sound plan, and names each way of spoiling it."""

import ast
from pathlib import Path

import pytest

from domain.world.file import load_world
from trains.research.scoring import checker
from trains.research.scoring.checker import faults, finish

WORLD = load_world("trains93")
ORDER = {"cargo": "oranges", "count": 2, "to": "Bath", "by": 5}


def move(engine, origin, to, start, end, count=0, cargo=None):
    cars = [{"car": "boxcar", "cargo": cargo, "count": count}] * bool(count)
    return {"action": "move", "engine": engine, "from": origin, "to": to, "start": start, "end": end, "cars": cars}


def work(action, engine, at, start, end, count=2, cargo=None, car="boxcar"):
    cars = {"car": car, "cargo": cargo, "count": count}
    return {"action": action, "engine": engine, "at": at, "start": start, "end": end, **cars}


STEPS = [
    work("couple", "E2", "Elmira", 0, 0),
    move("E2", "Elmira", "Corning", 0, 2, 2),
    work("load", "E2", "Corning", 2, 3, cargo="oranges"),
    move("E2", "Corning", "Bath", 3, 5, 2, "oranges"),
]


def test_a_sound_plan_has_no_faults_and_finishes_with_its_last_delivery():
    assert faults(WORLD, {"steps": STEPS}) == []
    assert finish(WORLD, {"steps": STEPS}, [ORDER]) == 5


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ([move("E1", "Avon", "Elmira", 0, 9)], "no such track"),
        ([move("E9", "Avon", "Bath", 0, 4)], "no such engine"),
        ([move("E1", "Avon", "Bath", 0, 3)], "takes 4 hours"),
        ([move("E1", "Bath", "Avon", 0, 4)], "not there"),
        ([move("E1", "Avon", "Bath", 0, 4), move("E1", "Bath", "Avon", 3, 7)], "not there"),
        ([move("E1", "Avon", "Bath", 0, 4, 4, "bananas")], "4 loaded cars"),
        ([work("load", None, "Bath", 0, 1, cargo="oranges")], "no such track, warehouse"),
        ([work("load", None, "Corning", 0, 1, cargo="oranges", car="tanker")], "does not go in"),
        ([work("uncouple", "E1", "Avon", 0, 0)], "does not have them"),
        ([STEPS[0], work("couple", "E3", "Elmira", 1, 1)], "too few loose"),
        (STEPS[1:], "other cars than it has coupled"),
        ([*STEPS[:2], STEPS[3]], "too few of boxcar (oranges)"),
        ([*STEPS[:3], move("E2", "Corning", "Bath", 2.5, 4.5, 2, "oranges")], "too few of boxcar (oranges)"),
        ([*STEPS, move("E3", "Elmira", "Corning", 0.5, 2.5)], "too close behind"),
        ([*STEPS[:2], move("E2", "Corning", "Elmira", 2, 4, 2), move("E3", "Elmira", "Corning", 3, 5)], "other way"),
    ],
)
def test_a_spoilt_plan_is_faulted(steps, fault):
    assert any(fault in found for found in faults(WORLD, {"steps": steps}))
    assert finish(WORLD, {"steps": steps}, [{"car": "boxcar", "count": 1, "to": "Bath"}]) is None


@pytest.mark.parametrize(
    ("more", "goals", "time"),
    [
        ([], [ORDER | {"by": 4.75}], None),
        ([], [ORDER | {"count": 3}], None),
        ([], [ORDER, ORDER | {"count": 1}], None),
        ([], [ORDER | {"count": "max"}], 5),
        ([], [ORDER | {"unload": True}], None),
        ([], [{"car": "boxcar", "count": 2, "to": "Corning"}], 2),
        ([move("E2", "Bath", "Avon", 5, 9, 2, "oranges")], [ORDER], None),
        ([work("unload", "E2", "Bath", 5, 6, cargo="oranges")], [ORDER | {"unload": True, "unload_by": 6}], 5),
        ([work("unload", "E2", "Bath", 5, 6, cargo="oranges")], [ORDER | {"unload": True, "unload_by": 5}], None),
    ],
)
def test_goals_are_met_in_full_in_time_and_for_good(more, goals, time):
    assert finish(WORLD, {"steps": [*STEPS, *more]}, goals) == time


def test_it_takes_nothing_of_ours_but_the_world():
    imports = [node for node in ast.walk(ast.parse(Path(checker.__file__).read_text())) if hasattr(node, "module")]
    assert [node.module for node in imports if node.module.startswith(("domain", "trains"))] == ["domain.world"]
