"""What holds on any railway, tried on seeded random ones."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan
from domain.planner import complete, feasible
from domain.planner.climbing import Climber
from tests.planner.brute_force import earliest_finish
from tests.planner.railways import random_constraint, random_goals, random_world

HORIZON = 12


def tiny_problem(seed):
    """Three cars at most, and no warehouse that is not needed, for the brute force tries everything that it can."""
    random = Random(seed)
    engines = random.randint(1, 2)
    world = random_world(random, 5 - engines, engines, longest=2, most=1)
    goals = random_goals(random, world, random.randint(1, 2), most=2)
    wanted = {goal.cargo for goal in goals}
    stored = wanted | ({"logs"} if "pulp" in wanted else set())
    cars = [(city.name, cars) for city in world.cities for cars in city.cars if cars.car != "vat" or "pulp" in wanted]
    cars = sorted(cars, key=lambda pair: pair[1].car != "vat")[: 4 - engines]
    cities = tuple(
        replace(
            city,
            cars=tuple(some for name, some in cars if name == city.name),
            warehouses=tuple(cargo for cargo in city.warehouses if cargo in stored),
        )
        for city in world.cities
    )
    dated = tuple(replace(goal, by=random.choice([None, random.randint(5, HORIZON)])) for goal in goals)
    return replace(world, cities=cities), dated


@pytest.mark.parametrize("seed", range(30))
def test_the_finish_matches_a_brute_force_search(seed, monkeypatch):
    world, goals = tiny_problem(seed)
    expected = earliest_finish(world, goals, HORIZON)
    found = complete(world, FlatPlan(goals))
    assert (found.finish if found and found.finish <= HORIZON else None) == expected
    if expected is not None:
        # The construction seldom leaves the solver anything to find on so small a map, so try the solver alone too.
        monkeypatch.setattr(Climber, "climb", lambda *_: None)
        dated = tuple(replace(goal, by=goal.by or HORIZON) for goal in goals)
        assert complete(world, FlatPlan(dated)).finish == expected


@pytest.mark.parametrize("seed", range(50))
def test_plans_run_keep_their_constraints_and_can_be_taken_up_anywhere(seed):
    random = Random(seed)
    world = random_world(random, random.randint(4, 7), random.randint(1, 3), longest=3, unit=random.choice([1, 1, 0.5]))
    goals = tuple(
        replace(goal, by=random.choice([None, random.randint(8, 24)]), unload=random.random() < 0.2)
        for goal in random_goals(random, world, random.randint(1, 2), most=2)
    )
    plan = FlatPlan(goals, tuple(random_constraint(random, world) for _ in range(random.randint(0, 2))))
    found = complete(world, plan)
    assert feasible(world, plan) in (found is not None, None)
    if found is None:
        return
    table = simulate(world, found.plan)
    assert table.complete and table.finish == found.finish

    now = random.randint(0, int(found.finish))
    begun = tuple(replace(e.step, begun=True, not_before=e.start) for e in table.events if e.start < now)
    agreed = found.plan.steps[: random.randint(0, len(found.plan.steps))]
    for part in (replace(plan, steps=agreed), replace(plan, steps=begun, now=now)):
        again = complete(world, part)
        after = simulate(world, again.plan)
        assert after.complete and after.events[: len(part.steps)] == simulate(world, part).events
        assert again.finish == found.finish or not (found.proved and again.proved)


def test_a_large_map_gets_a_plan_that_runs():
    random = Random(1)
    world = random_world(random, 50, 10)
    assert simulate(world, complete(world, FlatPlan(random_goals(random, world, 3))).plan).complete


def python(code, hash_seed):
    env = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    root = Path(__file__).parents[2]
    return subprocess.run([sys.executable, "-c", code], env=env, cwd=root, capture_output=True, check=True).stdout


def test_plans_do_not_depend_on_hash_order():
    code = """
from random import Random
from domain.plan.steps import FlatPlan
from domain.planner import alternative, complete
from tests.planner.railways import random_goals, random_world
for random in map(Random, range(3, 6)):
    world = random_world(random, 8, 3)
    plan = FlatPlan(random_goals(random, world, 2, most=2))
    print(found := complete(world, plan), alternative(world, plan, [found.plan]))
"""
    assert python(code, 1) == python(code, 2)


def test_an_easy_question_does_not_load_the_solver():
    code = """
import sys
from domain.plan.steps import Goal, FlatPlan
from domain.planner import feasible
from tests.planner.railways import CLASSIC
answers = [feasible(CLASSIC, FlatPlan((Goal("oranges", 1, "Bath", by),))) for by in (4, 8)]
print(answers, "highspy" in sys.modules, "numpy" in sys.modules)
"""
    assert python(code, 0).strip() == b"[False, True] False False"
