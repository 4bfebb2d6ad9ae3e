"""On tiny random railways, each kind of order and rule gets the finish that trying everything gets."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from domain.plan.constraints import Aim, Carrier, EndAt, Forbid, LoadLimit, Require
from domain.plan.lifting import named
from domain.plan.patterns import Pattern
from domain.plan.projection import project
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal
from domain.planner import clash, complete, least_late
from domain.planner.budget import Budget, never
from domain.planner.climbing import Climber
from domain.planner.finding import decided, search_for
from domain.planner.hastening import hasten_finish
from tests.planner.brute_force import earliest_finish
from tests.planner.railways import random_ban, random_goals, random_world

HORIZON = 10
SEEDS = range(10)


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
    dated = tuple(
        replace(goal, by=random.choice([HORIZON, random.randint(5, HORIZON)]), id=n) for n, goal in enumerate(goals, 1)
    )
    return replace(world, cities=cities), dated


def plain(random, world, goals):
    return goals, ()


def bans(random, world, goals):
    return goals, tuple(random_ban(random, world) for _ in range(3))


def load_limit(random, world, goals):
    return (replace(goals[0], count=2),), (LoadLimit(1, random.choice([None, *world.homes])),)


def carrier(random, world, goals):
    goal = random.choice(goals)
    return goals, (Carrier(goal.cargo, (random.choice(list(world.homes)),), random.choice([None, goal.to])),)


def ending(random, world, goals):
    end = EndAt(random.choice([None, *world.homes]), random.choice([None, *world.city]), random.randint(4, HORIZON))
    return goals[:1], (end, *[random_ban(random, world)] * random.randint(0, 1))


def call(random, world, goals):
    """The order takes every car, for the planner sends no spare load round just to make the call."""
    city, track, engine = random.choice(list(world.city)), random.choice(world.tracks), random.choice(list(world.homes))
    cargo = goals[0].cargo
    patterns = Pattern("go", cargo=cargo, at=city), Pattern(cargo=cargo, origin=track.a, to=track.b)
    rule = Require(random.choice([*patterns, Pattern("go", engine, at=city)]))
    cars = sum(cars.count for city in world.cities for cars in city.cars if cars.car == world.car_for[cargo])
    return (replace(goals[0], count=cars, by=HORIZON),), (rule, Forbid(Pattern("unload")))


def empties(random, world, goals):
    orders = [
        Goal(None, 1, random.choice(list(world.city)), HORIZON, car="flatcar") for _ in range(random.randint(1, 2))
    ]
    return tuple(orders), (random_ban(random, world),)


def own_times(random, world, goals):
    """Two orders for one cargo, and often for one city."""
    first = replace(goals[0], count=1, not_before=random.choice([None, 4, 7]), start=random.choice([None, 2, 4]))
    second = replace(goals[0], count=1, to=random.choice([first.to, goals[-1].to]), by=HORIZON, id=2)
    return (first, replace(second, origin=random.choice([None, *world.sources(second.cargo)]))), ()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("terms", [plain, bans, load_limit, carrier, ending, call, empties, own_times])
def test_the_finish_is_the_earliest(terms, seed, monkeypatch):
    world, goals = tiny_problem(seed)
    goals, rules = terms(Random(-seed), world, goals)
    expected, plan = earliest_finish(world, goals, HORIZON, rules), FlatPlan(goals, rules)
    found = complete(world, plan)
    assert (found and found.finish) == expected and (not found or found.proved)
    if expected:
        # The construction seldom leaves the solver anything to find on so small a map, so try the solver alone too.
        monkeypatch.setattr(Climber, "climb", lambda *_: None)
        search = search_for(world, plan, Budget(never))
        search.lone = False
        assert decided(search)
        hasten_finish(search)
        assert search.table.finish == expected


def two_orders(seed):
    world, goals = tiny_problem(seed)
    other = replace(goals[-1], to=Random(seed).choice([city for city in world.city if city != goals[0].to]))
    return world, tuple(replace(goal, count=1, by=HORIZON, id=n) for n, goal in enumerate((goals[0], other), 1))


def can(world, goals, *dues):
    return (
        earliest_finish(world, tuple(replace(g, by=by) for g, by in zip(goals, dues, strict=True)), max(dues))
        is not None
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_no_delivery_could_be_sooner_at_no_cost_and_an_urgent_one_not_at_any(seed):
    world, goals = two_orders(seed)
    if found := complete(world, FlatPlan(goals)):
        first, second = (int(delivery.time) for delivery in simulate(world, found.plan).deliveries)
        assert not can(world, goals, first - 1, second) and not can(world, goals, first, second - 1)
        urgent = simulate(world, complete(world, FlatPlan(goals, (Aim("time", 2),))).plan).deliveries[1]
        assert not can(world, goals, HORIZON, int(urgent.time) - 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_plan_misses_less(seed):
    world, goals = two_orders(seed)
    goals = tuple(replace(goal, by=Random(seed + goal.id).randint(1, 5)) for goal in goals)
    if found := least_late(world, named(world, FlatPlan(goals))):
        hours = [max(0, d.time - d.goal.by) for d in project(world, found.plan).timetable.deliveries]
        a, b, total = goals[0].by, goals[1].by, int(sum(hours))
        shares = [(n, total - 1 - n) for n in range(total) if all(hours) or n in (0, total - 1)]
        shares += [(0, HORIZON), (HORIZON, 0)] * all(hours)
        assert not any(can(world, goals, min(HORIZON, a + x), min(HORIZON, b + y)) for x, y in shares)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_clash_fails_and_no_part_of_it_does(seed):
    world, goals = tiny_problem(seed)
    plan = named(world, FlatPlan(*bans(Random(seed), world, tuple(replace(goal, by=6) for goal in goals))))

    def holds(ids):
        rules = tuple(limit.rule for limit in plan.limits if limit.id in ids)
        return earliest_finish(world, tuple(goal for goal in plan.goals if goal.id in ids), 6, rules) is not None

    ids = clash(world, plan)
    assert holds(ids or range(plan.next_id)) != bool(ids)
    assert not ids or all(map(holds, combinations(ids, len(ids) - 1)))
