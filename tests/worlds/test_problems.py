import pytest

from domain.plan.constraints import Ban, Closed
from domain.plan.steps import FlatPlan, Goal
from domain.world import Cars
from domain.world.checks import check_world
from domain.world.file import load_world
from trains.problems import ProblemError, problem, problems


def test_there_are_nineteen():
    levels = {"1": "ABCDE", "2": "ABCDEFG", "3": "ABCDEF"}
    assert [each.id for each in problems()] == ["W", *(f"{n}-{c}" for n, letters in levels.items() for c in letters)]


@pytest.mark.parametrize("each", problems(), ids=lambda each: each.id)
def test_the_task_tells_of_its_goals(each):
    check_world(each.world)
    assert hash(each.plan) and not each.plan.steps
    for goal in each.plan.goals:
        assert goal.definite and goal.to in each.world.city and goal.cargo in each.world.car_for
        assert goal.to in each.task and goal.cargo in each.task
        if goal.by is not None:
            clock = {12: "noon", 24: "midnight"}.get(goal.by, f"{goal.by % 12} {'AM' if goal.by < 12 else 'PM'}")
            assert clock.casefold() in each.task.casefold()


def test_goals_and_constraints():
    assert problem("1-E").plan == FlatPlan(
        (Goal("oranges", 2, "Avon", 9),), (Ban("E1"), Closed("Avon", "Dansville", 0, 9))
    )


def test_extra_stock_belongs_to_its_own_problem():
    assert Cars("boxcar", "oranges", 5) in problem("2-A").world.city["Corning"].cars
    assert problem("2-B").world == load_world("trains93")


@pytest.mark.parametrize("id", ["2-B", "2b", " 2 b", "2.B"])
def test_an_id_may_be_typed_loosely(id):
    assert problem(id).id == "2-B"


def test_an_unknown_id():
    with pytest.raises(ProblemError, match=r'no problem "4-A"\. Choose from W, 1-A'):
        problem("4-A")
