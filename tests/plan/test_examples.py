"""Typed edits on the TRAINS-93 railway."""

from dataclasses import replace

import pytest

from domain.plan.constraints import Precedes
from domain.plan.diff import diff
from domain.plan.edits import (
    AddGoal,
    AddLimit,
    AddWork,
    ChangeStop,
    Delay,
    DropGoal,
    DropStop,
    HandOver,
    InsertStop,
    MoveStop,
    Refusal,
)
from domain.plan.lifting import lift
from domain.plan.parts import Plan, Stop, Work
from domain.plan.projection import project
from domain.plan.running import advanced
from domain.plan.steps import Action, Goal
from domain.plan.timetable import Fault
from domain.planner import complete
from tests.plan import plans
from tests.planner.railways import CLASSIC
from tests.planner.rules import dont

COUPLE, LOAD = Work(Action.COUPLE, "boxcar", count=2), Work(Action.LOAD, "boxcar", "oranges")


def edited(plan, *edits):
    return plans.edited(CLASSIC, plan, *edits)


def dictated(*stops, plan=None):
    plan = plan or Plan()
    for stop in stops:
        plan = edited(plan, InsertStop(replace(stop, work=())), *(AddWork(plan.next_id, work) for work in stop.work))
    return plan


def view(plan):
    return project(CLASSIC, plan)


def at(plan, time):
    return advanced(view(plan), time)


def completed(plan):
    return lift(CLASSIC, plan, complete(CLASSIC, view(plan).flat).plan.steps)


def legs(plan, engine="E1"):
    return [(move.start, move.step.to, move.end) for move in view(plan).timetable.moves(engine)]


ORANGES = dictated(
    Stop("E1", "Dansville", (COUPLE,)),
    Stop("E1", "Corning", (LOAD,)),
    Stop("E1", "Bath"),
    plan=edited(Plan(), AddGoal(Goal("oranges", 2, "Bath"))),
)
DANSVILLE, CORNING, BATH = ORANGES.stops


def test_ways_counts_and_times_are_derived():
    assert legs(ORANGES) == [(0, "Dansville", 3), (3, "Corning", 4), (5, "Bath", 7)]
    assert view(ORANGES).timetable.complete


def test_dropping_a_stop_flags_the_work_that_needed_its_cars():
    plan = edited(ORANGES, DropStop(DANSVILLE.id))
    assert plan.stops == (CORNING, BATH)
    assert [(p.fault, p.step.part) for p in view(plan).timetable.problems] == [(Fault.NO_CARS, CORNING.work[0].id)]
    assert not view(plan).timetable.complete


def test_a_stop_is_inserted_before_another():
    plan = edited(ORANGES, InsertStop(Stop("E1", "Elmira"), BATH.id))
    elmira = Stop("E1", "Elmira", id=ORANGES.next_id)
    assert plan.stops == (DANSVILLE, CORNING, elmira, BATH)
    assert legs(plan)[2:] == [(5, "Elmira", 7), (7, "Corning", 9), (9, "Bath", 11)]
    stops = diff(ORANGES, plan).stops
    assert (stops.added, stops.dropped, stops.changed) == ((elmira,), (), ())


def test_a_stop_is_moved_with_its_work():
    plan = edited(ORANGES, MoveStop(BATH.id, DANSVILLE.id))
    assert plan.stops == (BATH, DANSVILLE, CORNING)
    assert view(plan).path("E1") == ("Avon", "Bath", "Corning", "Dansville", "Corning")
    assert not view(plan).timetable.problems and not view(plan).timetable.complete
    assert edited(plan, MoveStop(BATH.id)) == ORANGES


def test_dropping_the_first_of_two_orders_leaves_the_second_and_the_stops():
    both = completed(edited(Plan(), AddGoal(Goal("oranges", 1, "Bath")), AddGoal(Goal("bananas", 1, "Corning"))))
    first, second = both.goals
    plan = edited(both, AddLimit(Precedes(first.id, second.id)), DropGoal(first.id))
    assert plan == replace(both, goals=(second,))
    assert view(plan).timetable.deliveries == view(both).timetable.deliveries[1:]


@pytest.mark.parametrize("city", ["Avon", "Bath"])
def test_the_planner_leaves_delivered_cars_where_they_are(city):
    done = at(ORANGES, 8)
    assert done.goals[0].made
    table = view(completed(edited(done, AddGoal(Goal("oranges", 1, city))))).timetable
    assert table.complete and table.deliveries[0].time == 7
    assert [e.step.count for e in table.events if e.step.action is Action.LOAD] == [2, 1]
    in_bath = sum(lot.cars.count for lot in table.lots if (lot.city, lot.cars.cargo) == ("Bath", "oranges"))
    assert in_bath == 2 + (city == "Bath")


def test_taking_delivered_cars_away_is_flagged():
    table = view(edited(at(ORANGES, 8), InsertStop(Stop("E1", "Avon")))).timetable
    assert [problem.fault for problem in table.problems] == [Fault.DELIVERED]
    assert table.deliveries[0].made


def test_an_engine_that_is_delayed_on_its_last_leg_arrives_later():
    running = at(ORANGES, 6)
    plan = edited(running, Delay(2, "E1"))
    assert plan == replace(running, begun=(*running.begun[:-1], replace(running.begun[-1], late=2)))
    assert legs(plan)[-1] == (5, "Bath", 9)
    assert [at(plan, time).goals[0].made for time in (8, 9)] == [False, True]


def test_an_engine_that_is_delayed_in_a_city_leaves_later():
    plan = edited(at(ORANGES, 4.5), Delay(2, "E1"))
    assert plan.constraints == (dont("go", 4.5, 7, engine="E1"),)
    assert legs(plan)[-1] == (7, "Bath", 9)


def test_leave_holds_back_only_the_start_of_the_journey_to_its_stop():
    plan = dictated(Stop("E1", "Corning", leave=2), Stop("E1", "Bath", leave=1))
    assert legs(plan) == legs(at(plan, 3)) == [(2, "Dansville", 5), (5, "Corning", 6), (6, "Bath", 8)]
    assert legs(edited(plan, ChangeStop(replace(plan.stops[1], leave=10))))[-1] == (10, "Bath", 12)


@pytest.mark.parametrize(
    "edit",
    [
        DropStop(DANSVILLE.id),
        MoveStop(BATH.id, CORNING.id),
        AddWork(DANSVILLE.id, COUPLE),
    ],
)
def test_an_edit_to_the_past_is_refused(edit):
    with pytest.raises(Refusal) as refused:
        edited(at(ORANGES, 3.5), edit)
    assert refused.value.reason.topic == "has-begun"


@pytest.mark.parametrize(
    "stops",
    [
        [Stop("E1", "Avon"), Stop("E1", "Corning")],
        [Stop("E1", "Dansville", via=("Avon",))],
        [Stop("E1", "Bath", via=("Corning", "Dansville"))],
    ],
    ids=["a stop where it starts", "by way of its start", "by way of a city that it also passes early"],
)
def test_the_clock_does_not_change_an_engines_way(stops):
    plan = dictated(*stops)
    assert all(legs(at(plan, time)) == legs(plan) for time in range(1, 10))


def test_an_engine_still_goes_to_a_stop_whose_work_began_without_it():
    plan = dictated(
        Stop("E2", "Elmira", (COUPLE,)),
        Stop("E2", "Corning", (replace(COUPLE, action=Action.UNCOUPLE),)),
        Stop("E1", "Corning", (LOAD,)),
    )
    running = at(plan, 2.5)
    assert running.has_begun(plan.itinerary("E1")[0].work[0])
    assert legs(running) == [(0, "Dansville", 3), (3, "Corning", 4)]
    assert not view(running).timetable.problems
    with pytest.raises(Refusal):
        edited(running, DropStop(plan.itinerary("E1")[0].id))


def test_a_city_on_the_way_that_cannot_be_reached_is_flagged():
    plan = dictated(Stop("E1", "Bath", via=("Elmira",), avoid=("Corning",)))
    assert view(plan).timetable.problems[0].fault is Fault.NO_TRACK
    assert view(plan).path("E1") == ("Avon",)


def test_an_engine_that_takes_over_a_journey_makes_all_of_it():
    plan = at(dictated(Stop("E1", "Bath", via=("Dansville",))), 1)
    plan = edited(plan, HandOver((plan.stops[0].id,), "E2"))
    assert view(plan).path("E2") == ("Elmira", "Corning", "Dansville", "Corning", "Bath")
    assert view(plan).path("E1") == ("Avon", "Dansville")
