import pytest

from domain.world import Cars
from domain.world.checks import check_world
from domain.world.file import load_world
from trains.problems import ProblemError, problem, problems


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


def test_extra_stock_belongs_to_its_own_problem():
    assert Cars("boxcar", "oranges", 5) in problem("2-A").world.city["Corning"].cars
    assert problem("2-B").world == load_world("trains93")


@pytest.mark.parametrize("id", ["2-B", "2b", " 2 b", "2.B"])
def test_an_id_may_be_typed_loosely(id):
    assert problem(id).id == "2-B"


def test_an_unknown_id():
    with pytest.raises(ProblemError, match=r'no problem "4-A"\. Choose from W, 1-A'):
        problem("4-A")
