"""The causes that are named, against planning without them."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from domain.plan.constraints import Hold
from domain.plan.edits import AddLimit, LiftLimit
from domain.plan.lifting import lift
from domain.plan.projection import project
from domain.planner import complete
from tests.plan.plans import SEEDS, edited, planned, views
from trains.freight.answers.causes import costs, critical_path
from trains.freight.desk import Desk
from trains.freight.editing.report import worded

FEW = SEEDS[:12]  # each takes several runs of the planner


def soonest(world, plan):
    return complete(world, plan.bare).finish


@cache
def held(seed):
    """The planner's plan once one of its engines is held back, and what is said to cost time."""
    view, random = planned(seed), Random(seed)
    if not view.timetable.complete or not view.flat.moving_engines:
        return None
    world, hold = view.world, Hold(random.randint(1, 4), random.choice(view.flat.moving_engines))
    plan = edited(world, replace(view.plan, stops=()), AddLimit(hold))
    best = complete(world, plan.bare)
    if best is None:
        return None
    desk = Desk(world, lift(world, plan, best.plan.steps))
    return desk, {note.topic: dict(note.facts) for note in costs(desk)}


def test_some_plans_have_a_cost_and_some_have_none():
    assert {"costs" in found[1] for seed in FEW if (found := held(seed))} == {True, False}


@pytest.mark.parametrize("seed", FEW)
def test_a_cost_is_named_just_if_lifting_the_constraints_saves_that_time(seed):
    if found := held(seed):
        desk, said = found
        cost = said.get("costs")
        named = [limit for limit in desk.plan.limits if not cost or worded(limit.rule, desk.plan) in cost["limits"]]
        free = edited(desk.world, desk.plan, *(LiftLimit(limit.id) for limit in named))
        assert desk.timetable.finish - soonest(desk.world, free) == (cost["hours"] if cost else 0)
        assert "steps-cost" not in said


@pytest.mark.parametrize("seed", FEW)
def test_agreed_stops_cost_what_planning_afresh_would_save(seed):
    view = planned(seed)
    slow = replace(view.plan, stops=tuple(replace(stop, leave=3) for stop in view.plan.stops))
    if view.timetable.complete and (table := project(view.world, slow).timetable).complete:
        said = [dict(note.facts) for note in costs(Desk(view.world, slow)) if note.topic == "steps-cost"]
        best = view.timetable.finish
        assert said == [{"time": best, "hours": table.finish - best}] * (table.finish > best)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_critical_path_is_a_chain_that_ends_with_the_last_delivery(seed):
    for table in (view.timetable for view in views(seed) if view.timetable.finish is not None):
        path = critical_path(table)
        assert path[-1].end == table.finish
        for first, then in pairwise(path):
            if first.step.engine and then.waited_for == first.step.engine:  # it had the track
                assert first.start < then.start
                assert {first.step.at, first.step.to} == {then.step.at, then.step.to}
            else:
                assert first.end <= then.start
                assert (first.step.to or first.step.at) == then.step.at
