"""The search of a lone engine's tours, against searches that know none of its short cuts."""

from dataclasses import replace
from random import Random

import pytest

from domain.plan.constraints import Aim
from domain.plan.steps import FlatPlan, Goal
from domain.planner import complete
from domain.planner.budget import Budget, never
from domain.planner.finding import search_for
from domain.planner.ticks import NEVER
from tests.planner.brute_force import earliest_finish
from tests.planner.railways import CLASSIC, random_goals, random_world
from tests.planner.rules import ban

LIMIT = 7


def toured(world, plan, high):
    search = search_for(world, plan, Budget(never))
    if not search.lone:
        return None
    return search.tour(search.dues(high - 1), NEVER)


@pytest.mark.parametrize("seed", range(10))
def test_it_finishes_when_brute_force_does(seed):
    random = Random(seed)
    world = random_world(random, 3, 1, longest=2, most=2)
    world = replace(world, cities=tuple(replace(city, cars=city.cars[:1]) for city in world.cities))
    goals = random_goals(random, world, random.randint(1, 2), most=2)
    windows = [ban("E1", random.randint(0, 4), random.randint(5, 7))] * (seed % 2)
    best = earliest_finish(world, goals, LIMIT, tuple(windows))
    assert toured(world, FlatPlan(goals, constraints=tuple(windows)), LIMIT + 1) == (
        LIMIT + 1 if best is None else best
    )


@pytest.mark.parametrize("seed", range(10))
def test_the_rest_of_a_fastest_plan_is_never_ruled_out(seed):
    """Part-way, cars are loaded, busy and scattered."""
    random = Random(seed)
    world = replace(
        random_world(random, 5, 1, longest=2), load_hours=random.randint(1, 3), unload_hours=random.randint(1, 3)
    )
    done = complete(world, FlatPlan(random_goals(random, world, 2, most=3)))
    for cut in range(0, len(done.plan.steps), 3):
        assert (toured(world, replace(done.plan, steps=done.plan.steps[:cut]), NEVER) or 0) <= done.finish


def test_one_engine_with_much_to_do_is_proved():
    goals = Goal("oranges", 7, "Bath"), Goal("juice", 2, "Avon")
    assert complete(CLASSIC, FlatPlan(goals, constraints=(Aim("engines"),))).proved


def test_a_busy_track_is_proved():
    done = complete(CLASSIC, FlatPlan((Goal("oranges", 22, "Bath"),)))
    assert (done.finish, done.proved) == (24, True)
