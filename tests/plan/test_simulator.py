"""The rules of the railway, and what each constraint means."""

from dataclasses import replace

import pytest

from domain.plan.constraints import (
    Carrier,
    Constraint,
    EndAt,
    MakeAt,
    MaxEngines,
    OnlyEngines,
    Precedes,
)
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Goal, Step
from domain.plan.timetable import Fault, Timetable
from domain.world import Cars, World
from tests.planner.railways import CLASSIC, couple, go, uncouple, with_city, work
from tests.planner.rules import avoid, ban, closed, dont, hold, no_arrival, no_departure, reserved, stoppage, via

ORANGES = Goal("oranges", 1, "Bath")
LOADED = (couple("E2", "Elmira", 1), *go("E2", "Elmira", "Corning"), work(Action.LOAD, "E2", "Corning", 1, "oranges"))
DELIVERED = (*LOADED, *go("E2", "Corning", "Bath"))
JUICE = (
    *LOADED,
    couple("E2", "Corning", 1, car="tanker"),
    *go("E2", "Corning", "Elmira"),
    work(Action.MAKE, "E2", "Elmira", 1, "juice"),
)


def run(*steps: Step, goal: Goal = ORANGES, limit: Constraint | None = None, world: World = CLASSIC) -> Timetable:
    return simulate(world, FlatPlan((goal,), (limit,) if limit else (), steps=steps))


def starts(table: Timetable) -> list[float]:
    return [move.start for move in table.moves()]


def faults(table: Timetable) -> list[Fault]:
    return [problem.fault for problem in table.problems]


def test_coupling_takes_no_time_and_loading_takes_the_worlds():
    table = run(*DELIVERED)
    assert [(event.start, event.end) for event in table.events] == [(0, 0), (0, 2), (2, 3), (3, 5)]
    assert table.complete and table.finish == 5


def test_the_clock_starts_when_the_world_says():
    assert run(*DELIVERED, world=replace(CLASSIC, start=6)).finish == 11


def test_engines_run_in_parallel():
    assert starts(run(*go("E1", "Avon", "Bath"), *go("E2", "Elmira", "Corning"))) == [0, 0]


@pytest.mark.parametrize(
    ("cargo", "count", "expected"), [("oranges", 3, []), ("oranges", 4, [Fault.OVERLOAD]), (None, 9, [])]
)
def test_only_loaded_cars_count_towards_the_limit(cargo, count, expected):
    world = with_city(CLASSIC, "Avon", cars=(Cars("boxcar", cargo, count),))
    assert faults(run(couple("E1", "Avon", count, cargo), *go("E1", "Avon", "Bath"), world=world)) == expected


def test_any_number_of_cars_are_loaded_and_unloaded_at_once_with_no_engine():
    world = replace(with_city(CLASSIC, "Corning", cars=(Cars("boxcar", None, 9),)), unload_hours=2)
    table = run(*(work(action, None, "Corning", 9, "oranges") for action in (Action.LOAD, Action.UNLOAD)), world=world)
    assert [event.end for event in table.events] == [1, 3]
    assert table.yard("Corning") == (Cars("boxcar", None, 9),)


def test_a_factory_empties_the_raw_cars_and_fills_as_many():
    table = run(*JUICE, goal=Goal("juice", 1, "Elmira"))
    assert set(table.train("E2")) == {Cars("boxcar", None, 1), Cars("tanker", "juice", 1)}
    assert table.finish == 6


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        (go("E1", "Bath", "Corning"), Fault.ELSEWHERE),
        (go("E1", "Avon", "Elmira"), Fault.NO_TRACK),
        ((couple("E2", "Elmira", 3),), Fault.NO_CARS),
        ((uncouple("E2", "Elmira", 1),), Fault.NO_CARS),
        (tuple(step for step in JUICE if step.car != "tanker"), Fault.NO_CARS),
        ((work(Action.LOAD, None, "Bath", 1, "oranges"),), Fault.NO_WAREHOUSE),
        ((work(Action.MAKE, None, "Corning", 1, "juice"),), Fault.NO_FACTORY),
    ],
)
def test_a_step_that_cannot_be_taken_is_named_and_skipped(steps, fault):
    table = run(*steps)
    assert [(problem.fault, problem.step) for problem in table.problems] == [(fault, steps[-1])]
    assert len(table.events) == len(steps) - 1


def test_a_train_follows_another_an_hour_behind():
    table = run(*go("E2", "Elmira", "Corning"), *go("E3", "Elmira", "Corning"))
    assert starts(table) == [0, 1]
    assert (table.events[1].waited, table.events[1].waited_for) == (1, "E2")


def test_opposing_trains_meet_in_a_city():
    table = run(*go("E1", "Avon", "Bath", "Corning"), *go("E2", "Elmira", "Corning", "Bath", "Avon"))
    assert starts(table) == [0, 4, 0, 2, 4]
    assert starts(run(*go("E2", "Elmira", "Corning", "Elmira"), *go("E3", "Elmira", "Corning"))) == [0, 2, 4]


def test_cargo_must_stay_to_be_delivered():
    assert run(*DELIVERED, *go("E2", "Bath", "Avon")).finish is None
    assert run(*DELIVERED, uncouple("E2", "Bath", 1, "oranges"), *go("E2", "Bath", "Avon")).finish == 5


def test_an_unloaded_car_can_be_used_again():
    again = (work(Action.UNLOAD, "E2", "Bath", 1, "oranges"), *go("E2", "Bath", "Corning"), *DELIVERED[2:])
    assert run(*DELIVERED, *again, goal=replace(ORANGES, count=2)).finish == 11


def test_a_late_delivery_has_a_finish_but_is_not_complete():
    table = run(*DELIVERED, goal=replace(ORANGES, by=4))
    assert table.finish == 5 and table.deliveries[0].late and not table.complete


def test_unloading_is_needed_only_when_asked_for():
    goal, unload = replace(ORANGES, unload=True, unload_by=6), work(Action.UNLOAD, "E2", "Bath", 1, "oranges")
    assert not run(*DELIVERED, goal=goal).complete
    assert run(*DELIVERED, unload, goal=goal).complete
    assert not run(*DELIVERED, unload, goal=replace(goal, unload_by=5)).complete


def test_a_train_waits_for_a_goals_earliest_time():
    assert run(*DELIVERED, goal=replace(ORANGES, not_before=9)).finish == 9


def test_a_begun_step_keeps_its_time_and_the_rest_wait_for_now():
    first, second = go("E1", "Avon", "Dansville", "Corning")
    assert starts(simulate(CLASSIC, FlatPlan(steps=(replace(first, begun=True, not_before=1), second), now=6))) == [
        1,
        6,
    ]


@pytest.mark.parametrize(
    ("broken", "kept"),
    [
        (ban("E2"), ban("E3")),
        (OnlyEngines(("E1",)), OnlyEngines(("E2",))),
        (MaxEngines(0), MaxEngines(1)),
        (Carrier("oranges", ("E1",)), Carrier("bananas", ("E1",))),
        (avoid("Corning"), avoid("Elmira")),
        (avoid("Corning", engine="E2"), avoid("Corning", engine="E1")),
        (avoid("Bath", cargo="oranges"), avoid("Corning", cargo="oranges")),
        (closed("Bath", "Corning"), closed("Bath", "Corning", start=5)),
        (ban("E2", 4), ban("E2", 5)),
        (avoid("Bath", start=5), avoid("Bath", start=5.5)),
        (stoppage("Corning", start=2.5), stoppage("Corning", start=3)),
        (stoppage("Corning", "oranges"), stoppage("Corning", "bananas")),
    ],
)
def test_a_step_that_breaks_a_constraint_is_a_problem(broken, kept):
    assert {problem.constraint for problem in run(*DELIVERED, limit=broken).problems} == {broken}
    assert run(*DELIVERED, limit=kept).complete


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (closed("Bath", "Corning", 4, 8), [0, 8]),
        (hold(2, "E2"), [2, 5]),
        (hold(2, "E1"), [0, 3]),
        (hold(2), [2, 5]),
        (no_arrival("Bath", 9), [0, 7]),
    ],
)
def test_a_constraint_on_time_makes_a_train_wait(limit, expected):
    table = run(*DELIVERED, limit=limit)
    assert starts(table) == expected and table.complete


@pytest.mark.parametrize(
    ("owed", "met"),
    [
        (via("Elmira"), via("Corning")),
        (via("Avon", engine="E2"), via("Elmira", engine="E2")),
        (via("Corning", cargo="bananas"), via("Corning", cargo="oranges")),
        (EndAt(), EndAt("E1")),
    ],
)
def test_a_call_or_a_return_can_be_owed(owed, met):
    assert run(*DELIVERED, limit=owed).unmet == (owed,)
    assert run(*DELIVERED, limit=met).complete


def test_the_way_home_does_not_count_towards_the_finish():
    home = (uncouple("E2", "Bath", 1, "oranges"), *go("E2", "Bath", "Corning", "Elmira"))
    table = run(*DELIVERED, *home, limit=EndAt("E2"))
    assert table.complete and table.finish == 5


def test_a_factory_starts_at_exactly_its_time():
    assert run(*JUICE, limit=MakeAt("juice", 7)).events[-1].start == 7
    assert faults(run(*JUICE, limit=MakeAt("juice", 4))) == [Fault.FORBIDDEN]


def test_cars_are_not_left_behind_as_empties_before_the_factory_takes_them():
    assert run(*JUICE, uncouple("E2", "Elmira", 1), limit=MakeAt("juice", 7)).events[-1].start == 7


def test_reserved_cars_are_not_to_be_taken():
    assert run(*DELIVERED, limit=reserved("Elmira")).problems[0].constraint == reserved("Elmira")
    assert run(*DELIVERED, limit=reserved("Elmira", "tanker")).complete


@pytest.mark.parametrize(
    ("limit", "index", "waited"),
    [
        (ban("E2", 4, 6), 3, 3),
        (avoid("Bath", start=5, until=7), 3, 2),
        (no_departure("Corning", 4), 3, 1),
        (stoppage("Corning", None, 2.5, 6), 2, 4),
    ],
)
def test_a_step_waits_out_a_window_and_says_so(limit, index, waited):
    table = run(*DELIVERED, limit=limit)
    assert (table.events[index].waited, table.events[index].waited_for) == (waited, limit)
    assert table.complete and table.finish == 5 + waited


def test_a_stoppage_can_take_a_factorys_slot_but_does_not_stop_unloading():
    slot = MakeAt("juice", 7)
    table = simulate(CLASSIC, FlatPlan(constraints=(slot, dont("make", 7, 9)), steps=JUICE))
    assert [problem.constraint for problem in table.problems] == [slot]
    assert run(*DELIVERED, work(Action.UNLOAD, "E2", "Bath", 1, "oranges"), limit=stoppage("Bath")).complete


@pytest.mark.parametrize(("rule", "usable"), [(ban("E1", 2), False), (ban("E1", 3), True), (ban("E1", 0, 9), True)])
def test_only_a_ban_for_good_makes_an_engine_unusable(rule, usable):
    assert ("E1" in FlatPlan(constraints=(rule,), now=2).usable_engines(CLASSIC)) == usable


def test_a_late_train_holds_up_those_that_meet_it_or_follow_it():
    late = replace(*go("E2", "Elmira", "Corning"), begun=True, late=4)
    (follower,), opposing = go("E3", "Elmira", "Corning"), go("E1", "Avon", "Dansville", "Corning", "Elmira")
    assert starts(run(late, *opposing))[-1] == starts(run(*opposing, late))[-2] == 6
    assert [move.end for move in run(late, follower).moves()] == [6, 7]
    assert [move.end for move in run(replace(follower, begun=True, not_before=1), late).moves()] == [7, 6]


def test_a_made_delivery_stays_made_and_its_cargo_may_not_be_taken():
    made, (away,) = replace(ORANGES, made=True), go("E2", "Bath", "Avon")
    table = run(*DELIVERED, away, goal=made)
    assert [(p.fault, p.step, p.cars) for p in table.problems] == [
        (Fault.DELIVERED, away, Cars("boxcar", "oranges", 1))
    ]
    assert table.finish == 5
    assert run(*DELIVERED, uncouple("E2", "Bath", 1, "oranges"), away, goal=made).complete
    assert run(*DELIVERED, replace(away, begun=True, not_before=5), goal=made).complete


def test_a_made_goal_is_served_first():
    table = simulate(CLASSIC, FlatPlan((replace(ORANGES, by=6), replace(ORANGES, made=True)), steps=DELIVERED))
    assert [delivery.time for delivery in table.deliveries] == [None, 5]


@pytest.mark.parametrize(
    ("order", "unmet"),
    [
        (Precedes(1, 2), True),
        (Precedes(1), True),
        (Precedes(2, 1), False),
        (Precedes(1, 3), False),
        (Precedes(9), False),
    ],
)
def test_deliveries_out_of_order_are_unmet(order, unmet):
    world = with_city(CLASSIC, "Avon", cars=(Cars("boxcar", "bananas", 1),))
    goals = (replace(ORANGES, id=1), Goal("bananas", 1, "Avon", id=2), Goal("juice", 1, "Avon", id=3))
    assert simulate(world, FlatPlan(goals, (order,), steps=DELIVERED)).unmet == (order,) * unmet
