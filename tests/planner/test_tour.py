"""The search of a lone engine's tours, against searches that know none of its short cuts."""

from dataclasses import replace
from random import Random

import pytest

from domain.plan.constraints import Aim, Avoid, Ban, OnlyEngines
from domain.plan.steps import FlatPlan, Goal
from domain.planner import complete
from domain.planner.completion import search_for
from domain.planner.railway import NEVER
from domain.planner.solver import Budget, never
from domain.planner.tour import Tour
from tests.planner.brute_force import earliest_finish
from tests.planner.railways import CLASSIC, random_goals, random_window, random_world

LIMIT = 10


def toured(world, plan, high):
    search = search_for(world, plan, Budget(never))
    if not search.lone:
        return None
    tour = Tour(search.situation, search.budget)
    tour.fastest(high, NEVER)
    return tour.low


@pytest.mark.parametrize("seed", range(30))
def test_it_finishes_when_brute_force_does(seed):
    random = Random(seed)
    world = random_world(random, 3, 1, longest=2, most=2)
    world = replace(world, cities=tuple(replace(city, cars=city.cars[:1]) for city in world.cities))
    goals = random_goals(random, world, random.randint(1, 2), most=2)
    windows = [w for w in [random_window(random, world)] * (seed % 2) if isinstance(w, Ban) or "before" in vars(w)]
    best = earliest_finish(world, goals, LIMIT, tuple(windows))
    assert toured(world, FlatPlan(goals, constraints=tuple(windows)), LIMIT + 1) == (
        LIMIT + 1 if best is None else best
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_rest_of_a_fastest_plan_is_never_ruled_out(seed):
    """Part-way, cars are loaded, busy and scattered."""
    random = Random(seed)
    world = replace(
        random_world(random, 5, 1, longest=2), load_hours=random.randint(1, 3), unload_hours=random.randint(1, 3)
    )
    done = complete(world, FlatPlan(random_goals(random, world, 2, most=3)))
    for cut in range(0, len(done.plan.steps), 3):
        assert (toured(world, replace(done.plan, steps=done.plan.steps[:cut]), NEVER) or 0) <= done.finish


def test_an_engine_that_may_not_come_back_to_its_city_is_not_toured():
    plan = FlatPlan((Goal("oranges", 4, "Bath"),), (OnlyEngines(("E1",)), Avoid("Avon")))
    assert toured(CLASSIC, plan, NEVER) is None


def test_one_engine_with_much_to_do_is_proved():
    goals = Goal("oranges", 7, "Bath"), Goal("juice", 2, "Avon")
    assert complete(CLASSIC, FlatPlan(goals, constraints=(Aim("engines"),))).proved


def test_a_busy_track_is_proved():
    done = complete(CLASSIC, FlatPlan((Goal("oranges", 22, "Bath"),)))
    assert (done.finish, done.proved) == (24, True)
