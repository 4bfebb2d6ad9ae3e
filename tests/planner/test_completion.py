from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import highspy
import pytest

from domain.plan.constraints import (
    Aim,
    Carrier,
    EndAt,
    MakeAt,
    MaxEngines,
    OnlyEngines,
    Precedes,
    Require,
)
from domain.plan.patterns import Pattern, Window
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Goal
from domain.planner import Cancelled, Completion, budget, complete, completion, feasible
from domain.planner.needs import leg_for
from domain.planner.ticks import Ticks
from domain.world import Cargo, Cars, Factory, Track, World
from tests.planner.railways import CLASSIC, couple, go, random_goals, random_world, with_city, work
from tests.planner.rules import avoid, ban, closed, dont, hold, no_arrival, no_departure, opens, reserved, stoppage, via

ORANGES = Goal("oranges", 1, "Bath")
GAP = FlatPlan((Goal("bananas", 3, "Bath"), Goal("juice", 3, "Bath")))  # its bounds do not meet, so it needs the solver


def checked(plan: FlatPlan, world: World = CLASSIC) -> Completion:
    found = complete(world, plan)
    assert found
    table = simulate(world, found.plan)
    assert table.complete and table.finish == found.finish
    assert replace(found.plan, steps=found.plan.steps[: len(plan.steps)]) == plan
    return found


def test_a_simple_plan_has_nothing_to_spare_and_takes_the_lower_engine():
    assert checked(FlatPlan((ORANGES,))).plan.steps == (
        couple("E2", "Elmira", 1),
        *go("E2", "Elmira", "Corning"),
        work(Action.LOAD, "E2", "Corning", 1, "oranges"),
        *go("E2", "Corning", "Bath"),
    )


@pytest.mark.parametrize(
    ("limit", "finish"),
    [
        (ban("E2"), 5),
        (OnlyEngines(("E1",)), 7),
        (Carrier("oranges", ("E1",)), 6),
        (avoid("Dansville"), 5),
        (avoid("Corning", engine="E2"), 5),
        (via("Dansville"), 7),
        (via("Avon", cargo="oranges"), 11),
        (closed("Corning", "Bath"), 11),
        (closed("Corning", "Bath", 0, 6), 8),
        (hold(3), 8),
        (hold(0.25), 5.25),
        (no_arrival("Bath", 9), 9),
        (reserved("Elmira"), 7),
        (EndAt(), 5),
        (ban("E2", 1, 9), 5),
        (avoid("Bath", start=4, until=6.5), 6.5),
        (no_departure("Elmira", 1), 6),
        (stoppage("Corning", "oranges", 2.5, 6), 9),
        (Require(Pattern(engine="E1")), 6),
        (Require(Pattern(origin="Avon", to="Bath", cargo="oranges")), 11),
        (dont(yard="Elmira", until=1), 6),
        (dont("go", car="boxcar", loaded=False, origin="Elmira"), 7),
        (dont("pickup", at="Elmira"), 7),
    ],
)
def test_each_constraint_is_kept_at_the_least_cost(limit, finish):
    found = checked(FlatPlan((ORANGES,), (limit,)))
    assert (found.finish, found.proved) == (finish, True)


def test_times_are_exact_to_the_minute():
    found = checked(FlatPlan((replace(ORANGES, by=5 + 10 / 60),), (dont("go", until=10 / 60),)))
    assert (found.finish, found.proved) == (310 / 60, True)
    assert feasible(CLASSIC, FlatPlan((replace(ORANGES, by=5 + 9 / 60),), (dont("go", until=10 / 60),))) is False


def test_a_shift_that_is_too_short_goes_on_the_next_day():
    assert checked(FlatPlan((ORANGES,), (opens(Window(8, 11, daily=True), verb="go"),))).finish == 34
    assert feasible(CLASSIC, FlatPlan((ORANGES,), (opens(Window(8, 9, daily=True), verb="go"),))) is False


def test_cars_that_may_not_be_unloaded_are_not_used_again():
    assert feasible(CLASSIC, FlatPlan((Goal("juice", 4, "Bath"),), (dont("unload", cargo="juice"),))) is False


def test_an_engine_with_no_work_still_ends_where_it_is_told():
    assert checked(FlatPlan((ORANGES,), (EndAt("E1", "Corning", 4),))).finish == 5
    found = complete(CLASSIC, FlatPlan(constraints=(EndAt("E1", "Corning"),)))
    assert (found.finish, found.plan.steps) == (4, go("E1", "Avon", "Dansville", "Corning"))


def test_the_way_home_is_planned_for():
    """E2 could take the oranges to Bath by 5, but not be back by 7."""
    table = simulate(CLASSIC, checked(FlatPlan((ORANGES,), (EndAt("E2", by=7), ban("E3")))).plan)
    assert (table.finish, table.position("E2").city) == (6, "Elmira")


@pytest.mark.parametrize(("to", "finish"), [("Corning", 5), ("Elmira", 6), ("Avon", 6)])
def test_empty_cars_are_used_once_they_have_come(to, finish):
    assert checked(FlatPlan((Goal(None, 2, to, car="boxcar"), Goal("oranges", 2, "Bath")))).finish == finish


def test_two_orders_of_empty_cars_need_separate_cars():
    goals = Goal(None, 2, "Bath", car="tanker"), Goal(None, 2, "Avon", car="tanker")
    assert feasible(CLASSIC, FlatPlan(goals)) is False
    assert checked(FlatPlan((goals[0], replace(goals[1], count=1)))).finish == 6


def test_an_urgent_order_goes_ahead_of_the_finish():
    goals = Goal("oranges", 1, "Elmira", id=1), Goal("bananas", 1, "Bath", id=2)
    tables = [
        simulate(CLASSIC, checked(FlatPlan(goals, (OnlyEngines(("E1",)), *aim))).plan)
        for aim in ((), (Aim("time", 1),))
    ]
    assert tables[1].deliveries[0].time == 7 < tables[0].deliveries[0].time and tables[0].finish < tables[1].finish


def test_one_engine_does_the_work_of_two():
    goals = (ORANGES, Goal("bananas", 1, "Avon"))
    assert checked(FlatPlan(goals)).finish == 7
    assert checked(FlatPlan(goals, (MaxEngines(1),))).finish == 10


@pytest.mark.parametrize(
    ("limit", "finish"),
    [
        (dont("pickup", engine="E2"), 5),
        (dont("drop"), 5),
        (dont(yard="Elmira", start=4), 7),
        (dont("go", loaded=False, origin="Elmira"), 7),
        (dont("load", engine="E2"), 5),
    ],
)
def test_rules_that_the_model_leaves_out_are_kept_all_the_same(limit, finish):
    assert checked(FlatPlan((ORANGES,), (limit,))).finish == finish


def test_a_factory_slot_is_kept_or_found_too_early():
    goals = (Goal("juice", 1, "Corning"),)
    assert checked(FlatPlan(goals, (MakeAt("juice", 7),))).finish == 10
    assert feasible(CLASSIC, FlatPlan(goals, (MakeAt("juice", 4),))) is False


@pytest.mark.parametrize(("by", "count", "finish"), [(7, 5, 7), (5, 2, 5), (None, 7, 10)])
def test_as_many_as_possible(by, count, finish):
    found = checked(FlatPlan((Goal("oranges", "max", "Bath", by),)))
    assert (simulate(CLASSIC, found.plan).deliveries[0].count, found.finish) == (count, finish)


def test_cars_are_unloaded_only_when_asked_or_to_be_used_again():
    def unloaded(goal: Goal) -> int:
        return sum(step.count for step in checked(FlatPlan((goal,))).plan.steps if step.action is Action.UNLOAD)

    assert unloaded(Goal("juice", 3, "Bath")) == 0
    assert unloaded(Goal("juice", 4, "Bath")) == 1
    assert unloaded(replace(ORANGES, unload=True, unload_by=6)) == 1
    assert complete(CLASSIC, FlatPlan((replace(ORANGES, unload=True, unload_by=5),))) is None


def test_cargo_filled_on_the_spot_waits_for_its_earliest_time():
    assert checked(FlatPlan((Goal("oranges", 1, "Corning", not_before=8),))).finish == 8


def test_cargo_in_place_needs_no_steps_even_after_its_deadline():
    world = with_city(CLASSIC, "Bath", cars=(Cars("boxcar", "oranges", 1),))
    assert checked(FlatPlan((replace(ORANGES, by=2),), now=4), world).plan.steps == ()


def test_a_chain_of_factories_with_a_ring_in_it():
    world = replace(CLASSIC, cargoes=(*CLASSIC.cargoes, Cargo("jelly", "boxcar")))
    world = with_city(world, "Bath", factories=(Factory("juice", "jelly", 0.5), Factory("jelly", "oranges", 1)))
    assert checked(FlatPlan((Goal("jelly", 2, "Corning"),)), world).finish == 12.5


def test_cars_are_fetched_from_an_engine_that_has_broken_down():
    steps = tuple(replace(s, begun=True) for s in (couple("E2", "Elmira", 2), *go("E2", "Elmira", "Corning")))
    found = checked(FlatPlan((ORANGES,), (ban("E2"),), steps=steps, now=1))
    assert found.finish == 5 and found.plan.moving_engines == ("E2", "E3")


def test_a_clock_between_the_hours_loses_no_time():
    found = checked(FlatPlan((ORANGES,), now=0.1))
    assert (found.finish, found.proved) == (5.1, True)


def test_goals_that_are_not_definite_are_ignored():
    vague = Goal("bananas", None, "Bath")
    assert complete(CLASSIC, FlatPlan((vague,))) is None
    assert feasible(CLASSIC, FlatPlan((vague,)))
    assert complete(CLASSIC, FlatPlan((vague, ORANGES))).finish == 5


@pytest.mark.parametrize(
    ("world", "plan"),
    [
        (CLASSIC, FlatPlan((replace(ORANGES, by=4),))),
        (CLASSIC, FlatPlan((Goal("oranges", 10**9, "Bath", 24),))),
        (CLASSIC, FlatPlan((Goal("oranges", 4, "Bath", 7), Goal("oranges", 3, "Elmira", 7), Goal("juice", 1, "Avon")))),
        (CLASSIC, FlatPlan((ORANGES,), steps=go("E1", "Avon", "Elmira"))),
        (replace(CLASSIC, tracks=(Track("Corning", "Elmira", 2),)), FlatPlan((ORANGES,))),
    ],
)
def test_the_impossible_is_known_to_be_so(world, plan):
    assert feasible(world, plan) is False
    assert complete(world, plan) is None


def test_a_count_beyond_the_limit_is_unknown():
    assert feasible(CLASSIC, FlatPlan((Goal("oranges", 10**9, "Bath"),))) is None


@pytest.mark.parametrize("share", [0, 0.2, 0.5, 0.9])
def test_it_can_be_cancelled_at_any_stage(share):
    polls = []
    complete(CLASSIC, GAP, stop=lambda: bool(polls.append(None)))
    completion._known.cache_clear()
    left = iter(range(int(share * len(polls))))
    with pytest.raises(Cancelled):
        complete(CLASSIC, GAP, stop=lambda: next(left, None) is None)


@pytest.mark.parametrize("patience", [0, 30])
def test_a_caller_who_will_not_wait_gets_the_best_plan_so_far(patience):
    left = iter(range(patience))
    found = complete(CLASSIC, GAP, stop=lambda: next(left, None) is None and "settle")
    assert found.timed_out and simulate(CLASSIC, found.plan).complete
    assert checked(GAP).proved


def test_one_who_will_not_wait_is_not_told_that_there_is_no_plan():
    with pytest.raises(Cancelled):
        complete(CLASSIC, FlatPlan((Goal("oranges", 21, "Bath", 24),)), stop=lambda: "settle")


def test_the_safety_stop_is_reported(monkeypatch):
    clock = iter([0.0])
    monkeypatch.setattr(budget, "thread_time", lambda: next(clock, budget.SAFETY_SECONDS + 1))
    found = checked(GAP)
    assert found.timed_out and not found.proved


def test_with_no_time_left_nothing_is_claimed(monkeypatch):
    clock = iter([0.0])
    monkeypatch.setattr(budget, "thread_time", lambda: next(clock, 10 * budget.TURN_SECONDS))
    with budget.one_turn():
        assert (complete(CLASSIC, GAP), feasible(CLASSIC, GAP)) == (None, None)
    assert checked(GAP).proved


def test_a_program_that_has_used_highs_with_more_threads():
    def plan_after_another_program():
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 2)
        highs.addVar(0, 1)
        highs.run()
        return checked(GAP)

    with ThreadPoolExecutor(1) as thread:  # each thread has a pool of its own
        assert thread.submit(plan_after_another_program).result().proved


def test_factories_that_branch_make_one_leg_for_each_cargo():
    names = [f"stage{n}" for n in range(50)]
    world = replace(CLASSIC, cargoes=tuple(Cargo(name, "boxcar") for name in names))
    for city, back in (("Avon", 1), ("Bath", 2)):
        factories = tuple(Factory(takes, makes, 1) for takes, makes in zip(names, names[back:], strict=False))
        world = with_city(world, city, factories=factories)
    assert [leg.cargo for leg in leg_for(world, Goal(names[-1]), 1, Ticks([1], [0])).tree if leg.cargo] == names


@pytest.mark.parametrize(
    ("engine", "then", "finish"),
    [
        ("E1", Goal("bananas", 1, "Dansville"), 15),
        ("E2", Goal("oranges", 1, "Dansville"), 8),
        ("E2", Goal("oranges", 1, "Corning"), 5),
        ("E2", Goal("oranges", 3, "Bath"), 10),
    ],
)
def test_the_fastest_plan_that_keeps_an_order(engine, then, finish):
    found = checked(FlatPlan((replace(then, id=2), replace(ORANGES, id=1)), (OnlyEngines((engine,)), Precedes(1, 2))))
    assert (found.finish, found.proved) == (finish, True)


def test_nothing_can_come_before_a_delivery_that_is_made():
    world = with_city(CLASSIC, "Avon", cars=(Cars("boxcar", "bananas", 1),))
    goals = (replace(ORANGES, id=1), Goal("bananas", 1, "Avon", id=2, made=True))
    assert feasible(world, FlatPlan(goals, (Precedes(1),))) is False


def test_cargo_on_its_way_through_a_goals_city_breaks_no_order():
    world = with_city(CLASSIC, "Corning", cars=(Cars("boxcar", "oranges", 1),))
    world = with_city(world, "Avon", cars=(Cars("boxcar", "bananas", 1),))
    goals = (Goal("bananas", 1, "Dansville", id=1), Goal("oranges", 1, "Corning", id=2), ORANGES)
    plan = FlatPlan(
        goals, (Precedes(1, 2),), steps=(couple("E1", "Avon", 1, "bananas"), *go("E1", "Avon", "Dansville"))
    )
    assert simulate(world, plan).unmet and checked(plan, world)


def test_the_cargo_of_a_made_goal_stays_but_its_cars_can_be_used_again():
    world = with_city(with_city(CLASSIC, "Corning", cars=()), "Elmira", cars=(Cars("tanker", "juice", 1),))
    steps = checked(FlatPlan((Goal("juice", 1, "Elmira", made=True), Goal("juice", 1, "Corning"))), world).plan.steps
    assert [step.action for step in steps if step.cargo == "juice"][:2] == [Action.UNLOAD, Action.MAKE]


def test_cars_loaded_for_one_order_do_not_go_to_another_that_starts_later():
    goals = Goal("oranges", 1, "Avon"), Goal("oranges", 1, "Bath", 12, start=8)
    steps = couple("E2", "Elmira", 1), *go("E2", "Elmira", "Corning"), work(Action.LOAD, "E2", "Corning", 1, "oranges")
    assert [d.time for d in simulate(CLASSIC, checked(FlatPlan(goals, steps=steps)).plan).deliveries] == [7, 11]


@pytest.mark.parametrize(("by", "engines", "finish"), [(None, 1, 10), (9, 2, 7)])
def test_the_fewest_engines_that_meet_the_deadlines(by, engines, finish):
    found = checked(FlatPlan((replace(ORANGES, by=by), Goal("bananas", 1, "Avon", by)), (Aim("engines"),)))
    assert (len(found.plan.moving_engines), found.finish, found.proved) == (engines, finish, True)


@pytest.mark.parametrize(("by", "hours"), [(None, 4), (9, 6)])
def test_the_least_running_that_meets_the_deadline(by, hours):
    found = checked(FlatPlan((replace(ORANGES, by=by),), (hold(9, "E2"), hold(9, "E3"), Aim("running"))))
    assert sum(move.end - move.start for move in simulate(CLASSIC, found.plan).moves()) == hours
    assert not found.proved


def test_a_plan_that_only_the_search_without_deadlines_finds_is_used():
    assert checked(FlatPlan((Goal("oranges", 21, "Bath", 24),))).finish <= 24


def test_an_order_with_no_deadline_does_not_lower_the_most():
    world = random_world(random := Random(102), 5, 2)
    first, other = random_goals(random, world, 2, 3)
    most = replace(first, count="max", by=23)
    counts = [simulate(world, checked(FlatPlan(g), world).plan).deliveries[0].count for g in ((most,), (most, other))]
    assert counts[0] == counts[1]


def test_max_is_no_less_than_a_count_that_is_met():
    found = checked(FlatPlan((Goal("oranges", "max", "Bath", 24),)))
    assert (simulate(CLASSIC, found.plan).deliveries[0].count, found.proved) == (22, True)
