"""Planning for a shared plan: what stays, what gives way, and what is said when not all can be done."""

from dataclasses import replace
from random import Random

import pytest

from domain.plan.constraints import EndAt, Keep, OnlyEngines, Precedes
from domain.plan.diff import diff
from domain.plan.edits import AddGoal, AddLimit, AddWork, AdjustGoal, Delay, DropGoal, InsertStop
from domain.plan.parts import Plan, Stop, Work
from domain.plan.projection import project
from domain.plan.running import advanced
from domain.plan.steps import Action, FlatPlan, Goal
from domain.planner import another_plan, attainable, clash, complete, least_late, plan_for, useful
from tests.plan import plans
from tests.planner.railways import CLASSIC, go
from tests.planner.rules import ban, closed, hold, via

ORANGES, BANANAS = Goal("oranges", 1, "Bath", 8), Goal("bananas", 1, "Dansville")


def edited(plan, *changes):
    wrapped = (AddGoal(c) if isinstance(c, Goal) else c if hasattr(c, "apply") else AddLimit(c) for c in changes)
    return plans.edited(CLASSIC, plan, *wrapped)


def planned(*changes, plan=None, **options):
    found = plan_for(CLASSIC, edited(plan or Plan(), *changes), **options)
    assert table(found.plan).complete and table(found.plan).finish == found.finish
    return found.plan


def table(plan):
    return project(CLASSIC, plan).timetable


def crew(plan):
    return project(CLASSIC, plan).flat.moving_engines


def at(plan, time):
    return advanced(project(CLASSIC, plan), time)


def test_planned_stops_give_way_to_a_faster_plan():
    one = planned(ORANGES)
    two = planned(AdjustGoal(1, cars=1), plan=one)
    assert all(stop.planned for stop in one.stops + two.stops)
    assert (table(two).finish, crew(two)) == (5, ("E2",))


def test_dictated_stops_stay_unless_the_plan_is_made_anew():
    plan = edited(Plan(), ORANGES, ban("E3"), InsertStop(Stop("E2", "Dansville")))
    kept = planned(plan=plan)
    assert plan.stops[0] in kept.stops and table(kept).finish == 7
    assert table(planned(plan=kept, anew=True)).finish == 5


def test_a_dictated_stop_keeps_the_planned_ones_that_it_needs():
    plan = planned(Goal("oranges", 1, "Corning"))
    plan = edited(plan, InsertStop(Stop("E1", "Corning")), AddWork(plan.next_id, Work(Action.WAIT, hours=1)))
    plan = edited(plan, InsertStop(Stop("E2", "Bath")), DropGoal(1), ORANGES)
    assert planned(plan=plan) == plan


def test_a_dictated_stop_stays_even_if_it_takes_no_journey():
    plan = edited(planned(ORANGES), InsertStop(Stop("E2", "Bath")))
    assert plan.stops[-1] in planned(AdjustGoal(1, cars=1), plan=plan).stops


def test_a_kept_engine_is_left_alone():
    one = planned(ORANGES)
    more = planned(Keep("E2"), AdjustGoal(1, cars=1), plan=one, anew=True)
    assert more.itinerary("E2") == one.itinerary("E2") and table(more).finish == 6


def test_kept_stops_are_only_added_to():
    one = planned(ORANGES)
    more = planned(Keep(), OnlyEngines(("E2",)), Goal("oranges", 2, "Avon"), plan=one)
    assert more.stops[: len(one.stops)] == one.stops


def test_a_plan_that_is_as_good_as_any_is_not_changed():
    plan = planned(ORANGES, without_engines=["E2"])
    assert crew(plan) == ("E3",) and planned(plan=plan) == plan
    assert crew(planned(AdjustGoal(1, cars=1), plan=plan)) == ("E3",)


def test_another_order_leaves_the_stops_that_it_need_not_change():
    plan = planned(ORANGES)
    stops = diff(plan, planned(BANANAS, plan=plan)).stops
    assert not stops.dropped and not stops.changed


def test_the_work_for_an_order_that_is_dropped_goes_with_it():
    assert crew(planned(DropGoal(2), plan=planned(ORANGES, BANANAS))) == ("E2",)


def test_a_new_order_of_deliveries_is_met_by_planning_again():
    plan = planned(ORANGES, Goal("oranges", 1, "Dansville"), OnlyEngines(("E2",)))
    assert table(planned(Precedes(1, 2), plan=plan)).finish == 8


def test_an_engine_that_breaks_down_leaves_its_train_for_another():
    running = at(planned(ORANGES), 2.5)
    repaired = planned(ban("E2", 2.5), plan=running)
    assert repaired.begun == running.begun and table(repaired).finish == 6.5


@pytest.mark.parametrize("now", [0, 1, 2.5])
@pytest.mark.parametrize(
    "delay", [Delay(2, "E2"), Delay(2, "E2", at="Corning"), Delay(2, cargo="oranges", at="Corning")]
)
def test_a_delay_survives_replanning(delay, now):
    plan = edited(at(planned(ORANGES, OnlyEngines(("E2",))), now), delay)
    assert table(plan).finish == table(planned(plan=plan)).finish == 7


def test_a_rule_alone_is_planned_for():
    assert plan_for(CLASSIC, Plan()) is None
    assert project(CLASSIC, plan_for(CLASSIC, edited(Plan(), EndAt("E1", "Bath"))).plan).path("E1") == ("Avon", "Bath")


@pytest.mark.parametrize("seed", plans.SEEDS)
def test_any_plan_is_completed_with_its_past_and_its_dictated_stops_kept(seed):
    for view in (change.after for change in Random(seed).sample(plans.changes(seed), 2)):
        world, plan = view.world, replace(view.plan, goals=view.plan.goals[:2])
        found = plan_for(world, plan)
        assert attainable(world, plan) in (found is not None, None) or not plan.goals
        if found and plan.goals:
            after = project(world, found.plan).timetable
            assert after.complete and after.finish == found.finish and found.plan.begun == plan.begun
            dictated = [stop for engine in world.homes for stop in plan.ahead(engine) if not stop.planned]
            assert all(stop in found.plan.stops for stop in dictated)


def test_the_plan_that_misses_least_keeps_the_deadlines_that_it_can():
    plan = edited(Plan(), replace(ORANGES, by=6), replace(BANANAS, by=9))
    assert plan_for(CLASSIC, plan) is None and attainable(CLASSIC, plan) is False
    found = least_late(CLASSIC, plan)
    assert found.plan.goals == plan.goals and found.proved
    assert [(delivery.time, delivery.late) for delivery in table(found.plan).deliveries] == [(5, False), (10, True)]


@pytest.mark.parametrize(
    ("changes", "ids"),
    [
        ((ORANGES, BANANAS), ()),
        ((ORANGES, replace(BANANAS, by=9), hold(1)), (2,)),
        ((ORANGES, BANANAS, hold(1), closed("Bath", "Corning")), (1, 4)),
        ((ORANGES, BANANAS, via("Avon", cargo="oranges")), (1, 3)),
        ((ORANGES, OnlyEngines(("E2",)), InsertStop(Stop("E2", "Avon"))), (0, 1, 2)),
        ((ORANGES, closed("Bath", "Avon"), InsertStop(Stop("E1", "Bath", tracks=("Avon", "Bath")))), (0, 2)),
    ],
)
def test_the_fewest_parts_that_clash(changes, ids):
    assert clash(CLASSIC, edited(Plan(), *changes)) == ids


def test_other_plans_differ_in_substance_before_they_swap_neighbouring_engines():
    plan = edited(Plan(), ORANGES)
    offers = [plan_for(CLASSIC, plan)]
    while offer := another_plan(CLASSIC, plan, [offer.plan for offer in offers]):
        assert table(offer.plan).complete and offer.plan not in [other.plan for other in offers]
        offers.append(offer)
    crews = [(offer.finish, crew(offer.plan)) for offer in offers]
    assert (crews[0], crews[1], crews[-1]) == ((5, ("E2",)), (7, ("E1",)), (5, ("E3",)))


def test_another_plan_keeps_the_dictated_stops_and_the_order_of_deliveries():
    plan = edited(Plan(), replace(ORANGES, by=None), BANANAS, Precedes(2), InsertStop(Stop("E2", "Corning")))
    other = another_plan(CLASSIC, plan, [planned(plan=plan)]).plan
    assert plan.stops[0] in other.stops and table(other).complete


def test_an_engine_is_useful_while_it_can_help_in_time_or_has_helped():
    astray = FlatPlan((ORANGES,), steps=go("E1", "Avon", "Bath", "Corning"))
    assert not useful(CLASSIC, astray, "E1")
    assert useful(CLASSIC, replace(astray, goals=(replace(ORANGES, by=None),)), "E1")
    assert useful(CLASSIC, replace(astray, steps=go("E1", "Avon", "Dansville")), "E1")
    assert useful(CLASSIC, complete(CLASSIC, FlatPlan((replace(ORANGES, by=5),))).plan, "E2")
