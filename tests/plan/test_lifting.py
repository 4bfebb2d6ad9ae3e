"""Lifting a planner's steps, and moving the clock, keep the timetable."""

from dataclasses import replace
from random import Random

import pytest

from domain.plan.edits import AddGoal
from domain.plan.lifting import lift, named
from domain.plan.projection import project
from domain.plan.running import advanced
from domain.plan.simulator import simulate
from domain.plan.steps import Goal
from domain.planner import complete
from tests.plan.plans import SEEDS, dictated, end_of, later, planned, solved, task, times, views

seeded = pytest.mark.parametrize("seed", SEEDS)


def assert_same(world, plan, flat):
    lifted, table = project(world, plan).timetable, simulate(world, flat)
    assert times(lifted.events) == times(table.events)
    assert [(d.count, d.time, d.unloaded) for d in lifted.deliveries] == [
        (d.count, d.time, d.unloaded) for d in table.deliveries
    ]
    assert lifted.complete == table.complete


def counted(view):
    """With a number for each "all", which would otherwise take in cars that another engine brings meanwhile."""
    counts = {step.part: step.count or None for step in view.flat.steps}
    stops = (replace(s, work=tuple(replace(w, count=counts[w.id]) for w in s.work)) for s in view.plan.stops)
    return project(view.world, replace(view.plan, stops=tuple(stops)))


def test_most_tasks_can_be_done():
    assert sum(planned(seed).timetable.complete for seed in SEEDS) > len(SEEDS) / 2


@seeded
def test_lift_and_named_keep_the_planners_timetable(seed):
    world, _ = task(seed)
    if flat := solved(seed):
        assert_same(world, planned(seed).plan, flat)
        assert_same(world, named(world, flat), flat)


@seeded
def test_named_keeps_the_timetable_of_a_running_plan(seed):
    for view in (view for view in views(seed) if not view.timetable.problems):
        assert_same(view.world, named(view.world, view.flat), view.flat)


@seeded
def test_lifting_a_plans_own_steps_changes_nothing(seed):
    for view in views(seed):
        lifted = lift(view.world, view.plan, view.flat.steps)
        assert_same(view.world, lifted, view.flat)
        assert [s for s in lifted.stops if s.work] == [s for s in view.plan.stops if s.work]


@seeded
def test_lift_keeps_the_timetable_of_a_plan_that_is_completed_or_made_afresh(seed):
    random = Random(seed)
    view = random.choice(views(seed)[1:])
    world = view.world
    plan = replace(view.plan, goals=tuple(goal for goal in view.plan.goals if goal.made))
    plan = AddGoal(Goal("stone", 1, random.choice(list(world.city)))).apply(world, plan)
    for flat in (project(world, plan).flat, plan.bare):
        if best := complete(world, flat):
            lifted = lift(world, plan, best.plan.steps)
            assert lifted.begun == plan.begun
            assert_same(world, lifted, best.plan)


@seeded
def test_a_plan_runs_to_its_timetable(seed):
    for start in (view for view in (planned(seed), counted(dictated(seed))) if not view.timetable.problems):
        view, random = start, Random(seed)
        while view.plan.now <= end_of(start):
            before, view = view, project(view.world, advanced(view, view.plan.now + random.randint(1, 4) / 2))
            assert times(view.timetable.events) == times(start.timetable.events)
            assert not view.timetable.problems
            assert set(before.plan.begun) <= set(view.plan.begun)
        assert all(step.begun for step in view.flat.steps)
        assert [goal.made for goal in view.plan.goals] == [delivery.made for delivery in start.timetable.deliveries]


@seeded
def test_a_goal_is_marked_as_made_when_its_time_has_come(seed):
    start = planned(seed)
    view = later(Random(seed), start)
    due = [d.made and max(d.time, d.unloaded or 0) <= view.plan.now for d in start.timetable.deliveries]
    assert [goal.made for goal in view.plan.goals] == due
