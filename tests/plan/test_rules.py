"""What a pattern picks, how a window is cut, which rule replaces which, and what an order's own terms do."""

from dataclasses import replace

import pytest

from domain.plan.constraints import Aim, Carrier, EndAt, LoadLimit, OnlyEngines, Require
from domain.plan.edits import AddGoal, AddLimit, ChangeLimit, Delay, DropGoal, InsertStop, Refusal
from domain.plan.parts import Limit, Plan, Stop
from domain.plan.patterns import ALWAYS, Pattern, Window
from domain.plan.projection import project
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Goal
from tests.plan.plans import edited
from tests.plan.test_simulator import DELIVERED, LOADED, ORANGES, run, starts
from tests.planner.railways import CLASSIC, couple, go, uncouple, work
from tests.planner.rules import avoid, ban, closed, dont, opens, via


@pytest.mark.parametrize(
    ("pattern", "picked"),
    [
        (Pattern(), [0, 1, 2, 3]),
        (Pattern(engine="E2"), [0, 1, 3]),
        (Pattern(cargo="oranges"), [2, 3]),
        (Pattern(car="tanker"), []),
        (Pattern(at="Corning"), [1, 2, 3]),
        (Pattern(origin="Bath", to="Corning"), [3]),
        (Pattern("go", origin="Bath", to="Corning"), []),
        (Pattern(to="Corning"), [1, 3]),
        (Pattern("go", to="Corning"), [1]),
        (Pattern("go", loaded=False), [1]),
        (Pattern("load", car="boxcar"), [2]),
        (Pattern("pickup", loaded=True), []),
        (Pattern(yard="Elmira"), [0, 1, 2, 3]),
        (Pattern(yard="Corning"), []),
    ],
)
def test_a_pattern_picks_events(pattern, picked):
    assert [n for n, event in enumerate(run(*DELIVERED).events) if pattern.matches(event)] == picked


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (dont("go", 2, 3, at="Corning"), [1, 4]),
        (dont("go", 3, 4, origin="Corning"), [0, 4]),
        (dont("go", 3.5, 4, origin="Corning"), [0, 3]),
        (dont("use", 3.5, 4, origin="Corning"), [0, 4]),
        (dont("go", 22, 25, daily=True), [1, 4]),
        (opens(Window(1, 3), Window(6, 8), engine="E2"), [1, 6]),
        (opens(Window(0, 4), Window(4, 5), engine="E2"), [0, 3]),
        (dont(start=4, until=6, yard="Elmira"), [0, 6]),
    ],
)
def test_a_train_waits_for_the_first_start_that_a_rule_allows(rule, expected):
    table = run(*DELIVERED, limit=rule)
    assert starts(table) == expected and table.complete


@pytest.mark.parametrize(
    ("rule", "window", "left"),
    [
        (ban("E1", 2, 8), Window(0, 4), ban("E1", 4, 8)),
        (ban("E1", 2), Window(6), ban("E1", 2, 6)),
        (ban("E1", 2, 8), Window(4, 6), replace(ban("E1", 2, 8), gaps=(Window(4, 6),))),
        (ban("E1", 2, 8), Window(2, 8), None),
        (ban("E1", 2, 8), Window(8, 9), ban("E1", 2, 8)),
        (ban("E1"), Window(6, 14, True), opens(Window(6, 14, True), engine="E1")),
        (opens(Window(3), engine="E1"), Window(0, 3), None),
        (dont("go", 22, 30, True), Window(22, 30, True), None),
        (dont("go", 22, 30, True), ALWAYS, None),
    ],
)
def test_a_window_is_cut_out_of_a_rule(rule, window, left):
    assert rule.cut(window) == left


@pytest.mark.parametrize(
    ("old", "new", "replaced"),
    [
        (closed("Bath", "Corning", 2, 4), closed("Bath", "Corning", 5, 8), False),
        (closed("Bath", "Corning", 2, 6), closed("Bath", "Corning", 5, 8), False),
        (closed("Bath", "Corning", 2, 4, "E1"), closed("Corning", "Bath", 1, 8), True),
        (closed("Bath", "Corning", 2, 4), closed("Bath", "Corning", 1, 8, "E1"), False),
        (ban("E1"), OnlyEngines(("E1",)), True),
        (ban("E1"), OnlyEngines(("E1", "E2")), False),
        (ban("E1", 5), OnlyEngines(("E1",)), False),
        (Carrier("oranges", ("E1",)), dont("go", engine="E1", cargo="oranges"), True),
        (via("Bath"), dont(at="Bath"), True),
        (ban("E1"), Require(Pattern(engine="E1")), True),
        (via("Bath"), avoid("Bath", engine="E1"), False),
        (LoadLimit(1), LoadLimit(2), True),
        (LoadLimit(1, "E1"), LoadLimit(2), False),
        (EndAt("E1", "Bath"), EndAt(), True),
        (EndAt(), EndAt("E1", "Bath"), False),
    ],
)
def test_a_rule_replaces_only_what_it_contradicts_or_covers(old, new, replaced):
    assert edited(CLASSIC, Plan(), AddLimit(old), AddLimit(new)).constraints == (*[old] * (not replaced), new)


def test_a_rule_is_changed_in_place_and_goes_with_the_order_that_it_names():
    plan = edited(CLASSIC, Plan(), AddGoal(ORANGES), AddLimit(ban("E1")), AddLimit(Aim("time", 1)))
    assert edited(CLASSIC, plan, ChangeLimit(Limit(ban("E2"), 2)), DropGoal(1)).limits == (Limit(ban("E2"), 2),)


def test_delays_add_up_before_there_is_a_plan():
    plan = edited(CLASSIC, Plan(), Delay(1, "E1"), Delay(2, "E1"), Delay(1, cargo="juice"))
    assert plan.constraints == (dont("go", 0, 3, engine="E1"), dont("make", 0, 1, cargo="juice"))
    with pytest.raises(Refusal):
        Delay(1, "E1", at="Bath").apply(CLASSIC, plan)


@pytest.mark.parametrize(("until", "path"), [(1, ("Avon", "Bath")), (3, ("Avon", "Dansville", "Corning", "Bath"))])
def test_a_train_goes_round_a_closure_if_that_beats_waiting(until, path):
    plan = edited(CLASSIC, Plan(), AddLimit(closed("Avon", "Bath", 0, until)), InsertStop(Stop("E1", "Bath")))
    assert project(CLASSIC, plan).path("E1") == path


def test_a_load_limit_and_a_late_return_are_caught():
    assert run(*DELIVERED, limit=LoadLimit(0, "E2")).problems and run(*DELIVERED, limit=LoadLimit(0, "E1")).complete
    assert (
        run(*DELIVERED, limit=EndAt("E2", "Bath", 4)).unmet and run(*DELIVERED, limit=EndAt(None, "Bath", 5)).complete
    )


def test_an_engine_is_not_used_by_a_token_move():
    rule = Require(Pattern(engine="E1"))
    assert run(*DELIVERED, *go("E1", "Avon", "Dansville"), limit=rule).unmet == (rule,)


def test_loading_waits_for_an_orders_start_and_counts_only_at_its_origin():
    assert run(*DELIVERED, goal=replace(ORANGES, start=6)).finish == 9
    assert run(*DELIVERED, goal=replace(ORANGES, origin="Corning")).complete
    assert not run(*DELIVERED, goal=replace(ORANGES, origin="Elmira")).complete


def test_each_order_for_one_cargo_and_city_has_its_own_times():
    again = (work(Action.UNLOAD, "E2", "Bath", 1, "oranges"), *go("E2", "Bath", "Corning"), *DELIVERED[2:])
    goals = replace(ORANGES, not_before=14, by=15), ORANGES
    assert [d.time for d in simulate(CLASSIC, FlatPlan(goals, steps=DELIVERED + again)).deliveries] == [14, 5]


@pytest.mark.parametrize(
    ("steps", "time"),
    [
        (LOADED, 2),
        ((*LOADED[:2], *go("E2", "Corning", "Dansville")), None),
        (
            (
                *LOADED[:2],
                uncouple("E2", "Corning", 1),
                *go("E1", "Avon", "Dansville", "Corning"),
                couple("E1", "Corning", 1),
                *go("E1", "Corning", "Bath"),
            ),
            2,
        ),
    ],
    ids=["filled as they come", "only passing", "taken on later"],
)
def test_empty_cars_count_once_they_stand_in_their_city(steps, time):
    assert run(*steps, goal=Goal(None, 1, "Corning", car="boxcar")).finish == time
