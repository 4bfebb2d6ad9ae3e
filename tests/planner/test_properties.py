"""What holds on any railway, tried on seeded random ones."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from domain.plan.constraints import Aim, MaxEngines, Precedes
from domain.plan.deliveries import carloads
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal
from domain.planner import complete, feasible
from domain.planner.marshalling import steps_for
from domain.planner.search import Search
from tests.planner.railways import go, random_ban, random_constraint, random_goals, random_world


@pytest.mark.parametrize("seed", range(30))
def test_the_simulator_accepts_every_schedule_that_is_made_for_windows_and_delays(seed, monkeypatch):
    random = Random(seed)
    world = random_world(random, random.randint(4, 6), random.randint(2, 3), longest=3, unit=random.choice([1, 0.5]))
    engine, home = random.choice(list(world.homes.items()))
    (move,) = go(engine, home, random.choice(list(world.neighbours[home])))
    windows = tuple(random_ban(random, world) for _ in range(3))
    goals = tuple(replace(goal, by=20) for goal in random_goals(random, world, 1, most=3))
    plan = FlatPlan(goals, windows, steps=(replace(move, begun=True, late=random.randint(0, 3)),))
    offer = Search.offer

    def checked_offer(search, schedule):
        if schedule:
            table = simulate(world, replace(plan, steps=plan.steps + steps_for(search.situation, schedule)))
            ends = [search.situation.ticks.hours(job.end) for job in (*schedule.runs, *schedule.work)]
            assert not table.problems and table.finish <= max([simulate(world, plan).events[0].end, *ends])
        return offer(search, schedule)

    monkeypatch.setattr(Search, "offer", checked_offer)
    found = complete(world, plan)
    assert feasible(world, plan) in (found is not None, None)
    assert found is None or simulate(world, found.plan).complete


@pytest.mark.parametrize("seed", range(20))
def test_one_order_of_two_deliveries_costs_nothing_and_both_are_kept(seed):
    random = Random(seed)
    world = random_world(random, 5, random.randint(1, 2), longest=2)
    goals = tuple(replace(goal, id=n) for n, goal in enumerate(random_goals(random, world, 2, most=2), 1))
    free = complete(world, FlatPlan(goals))
    found = [complete(world, FlatPlan(goals, (order,))) for order in (Precedes(1, 2), Precedes(2))]
    assert all(simulate(world, each.plan).complete for each in found)
    assert min(each.finish for each in found) == free.finish or not all(each.proved for each in (free, *found))


@pytest.mark.parametrize("seed", range(20))
def test_a_made_delivery_keeps_its_cargo_and_its_time(seed):
    random = Random(seed)
    world = random_world(random, 5, 2, longest=2)
    (goal,) = random_goals(random, world, 1, most=1)
    first = complete(world, FlatPlan((goal,)))
    begun = tuple(replace(e.step, begun=True, not_before=e.start) for e in simulate(world, first.plan).events)
    more = Goal(goal.cargo, random.randint(1, 2), random.choice(world.cities).name)
    found = complete(world, FlatPlan((more, replace(goal, made=True)), steps=begun, now=first.finish))
    table = simulate(world, found.plan)
    assert found.proved and table.complete and table.deliveries[1].time == first.finish
    assert carloads(world, (goal.to, goal.kind(world)), table.events)


@pytest.mark.parametrize("seed", range(10))
def test_an_aim_does_no_worse_by_its_own_measure(seed):
    random = Random(seed)
    world = random_world(random, 5, 3, longest=2)
    plan = FlatPlan(random_goals(random, world, 2, most=2))
    fastest = complete(world, plan)
    plan = replace(plan, goals=tuple(replace(goal, by=fastest.finish + 3) for goal in plan.goals))
    few, lean = (complete(world, replace(plan, constraints=(Aim(least),))) for least in ("engines", "running"))
    tables = [simulate(world, found.plan) for found in (fastest, few, lean)]
    hours = [sum(move.end - move.start for move in table.moves()) for table in tables]
    assert all(table.complete for table in tables) and hours[2] <= hours[0]
    fewer = replace(plan, constraints=(MaxEngines(len(few.plan.moving_engines) - 1),))
    assert not few.plan.moving_engines or not feasible(world, fewer)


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
from domain.plan.lifting import named
from domain.plan.steps import FlatPlan
from domain.planner import another_plan, plan_for
from tests.planner.railways import random_goals, random_world
for random in map(Random, range(3, 6)):
    world = random_world(random, 8, 3)
    plan = named(world, FlatPlan(random_goals(random, world, 2, most=2)))
    print(found := plan_for(world, plan), another_plan(world, plan, [found.plan]))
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
