from dataclasses import replace

import pytest

from domain.plan.constraints import OnlyEngines, Precedes
from domain.plan.lifting import named
from domain.plan.steps import FlatPlan, Goal
from domain.planner import Cause, Shortfall, search, shortfall
from domain.world import Cars, Track
from tests.planner.railways import CLASSIC, go, with_city
from tests.planner.rules import avoid, ban, hold

ORANGES = Goal("oranges", 1, "Bath", 5)


def diagnose(world, flat):
    found = shortfall(world, named(world, flat))
    return replace(found, goal=found.goal and replace(found.goal, id=0))


def test_the_goal_at_fault_is_picked_out():
    bananas = Goal("bananas", 3, "Dansville", 9)
    found = diagnose(CLASSIC, FlatPlan((Goal("oranges", 2, "Avon", 9), bananas)))
    assert found == Shortfall(bananas, 10, 0, Cause.FETCH_CARS, "Dansville")


@pytest.mark.parametrize(
    ("goal", "facts"),
    [
        (Goal("oranges", 6, "Bath", 7), (9, 5, Cause.FEW_CARS, "Bath")),
        (Goal("oranges", 1, "Bath", 2), (5, 0, Cause.DISTANCE, "Corning")),
        (Goal("oranges", "max", "Bath", 4), (5, 0, Cause.FETCH_CARS, "Elmira")),
        (Goal("juice", 1, "Avon", 9), (12, 0, Cause.MAKE, "Elmira")),
        (Goal("juice", 4, "Bath", 12), (20, 3, Cause.SECOND_TRIP, None)),
    ],
)
def test_a_late_goal_gets_its_nearest_fixes_and_its_bottleneck(goal, facts):
    assert diagnose(CLASSIC, FlatPlan((goal,))) == Shortfall(goal, *facts)


def test_an_engine_must_first_come():
    world = with_city(CLASSIC, "Corning", cars=(Cars("boxcar", "oranges", 1),))
    found = diagnose(world, FlatPlan((replace(ORANGES, by=3),)))
    assert (found.earliest, found.cause, found.city) == (4, Cause.FETCH_ENGINE, "Elmira")


def test_goals_compete():
    plan = FlatPlan((Goal("oranges", 4, "Bath", 7), Goal("oranges", 3, "Elmira", 7)))
    assert diagnose(CLASSIC, plan) == Shortfall(None, 9, None, Cause.COMPETE)


@pytest.mark.parametrize(
    ("limits", "earliest", "culprit"),
    [((hold(1), ban("E1")), 6, hold(1)), ((avoid("Bath"),), None, avoid("Bath")), ((hold(1), hold(2)), 7, None)],
)
def test_a_constraint_is_named_if_lifting_it_alone_is_enough(limits, earliest, culprit):
    assert diagnose(CLASSIC, FlatPlan((ORANGES,), limits)) == Shortfall(
        ORANGES, earliest, 0, Cause.CONSTRAINT, None, culprit
    )


def test_the_agreed_steps_are_to_blame():
    steps = (*go("E2", "Elmira", "Corning"), *go("E3", "Elmira", "Corning"))
    assert diagnose(CLASSIC, FlatPlan((ORANGES,), steps=steps)) == Shortfall(ORANGES, 7, 0, Cause.STEPS)


@pytest.mark.parametrize(
    ("world", "cause"),
    [
        (with_city(CLASSIC, "Corning", warehouses=()), Cause.NO_SOURCE),
        (with_city(CLASSIC, "Corning", cars=()), Cause.NO_CARS),
        (with_city(with_city(CLASSIC, "Avon", engines=()), "Elmira", engines=()), Cause.NO_ENGINE),
        (replace(CLASSIC, tracks=(Track("Corning", "Elmira", 2),)), Cause.UNREACHABLE),
    ],
)
def test_what_the_railway_lacks(world, cause):
    found = diagnose(world, FlatPlan((Goal("juice", 1, "Bath"),)))
    assert (found.cause, found.earliest, found.most) == (cause, None, 0)


def test_an_order_is_named_as_the_cause():
    goals = (Goal("oranges", 1, "Bath", id=1), Goal("oranges", 1, "Dansville", 4, id=2))
    found = diagnose(CLASSIC, FlatPlan(goals, (OnlyEngines(("E2",)), Precedes(1, 2))))
    assert (found.cause, found.constraint, found.earliest) == (Cause.CONSTRAINT, Precedes(1, 2), 8)


def test_a_question_that_is_too_hard_is_not_called_proved(monkeypatch):
    monkeypatch.setattr(search, "LARGE", 0)  # no model is small enough for the solver
    found = diagnose(CLASSIC, FlatPlan((Goal("oranges", 12, "Bath", 11),)))
    assert found.most >= 6 and not found.proved
