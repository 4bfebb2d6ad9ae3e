from dataclasses import replace

from domain.plan.constraints import Forbid
from domain.plan.patterns import Pattern, Window
from domain.plan.steps import FlatPlan, Goal
from domain.planner import complete
from domain.world.file import load_world
from trains.research.simulation.judge import Result, judge

WORLD = load_world("trains93")
TASK = FlatPlan((Goal("oranges", 1, "Bath", 8),))
PLAN = complete(WORLD, TASK).plan
ITS_ENGINE = Pattern(engine=PLAN.moving_engines[0])


def due(**changes):
    return FlatPlan((replace(TASK.goals[0], **changes),))


def test_a_plan_is_judged_against_the_private_task():
    assert judge(WORLD, TASK, PLAN, False) is Result.MET
    banned = replace(TASK, constraints=(Forbid(ITS_ENGINE),))
    for other in (due(to="Avon"), due(count=2), due(by=4), due(count="max"), banned):
        assert judge(WORLD, other, PLAN, False) is Result.WRONG_PLAN


def test_a_wait_that_the_assistant_never_heard_of_is_not_supplied():
    held = replace(TASK, constraints=(Forbid(ITS_ENGINE, Window(until=1)),))
    assert judge(WORLD, held, PLAN, False) is Result.WRONG_PLAN


def test_a_refusal_must_be_both_true_and_told():
    assert judge(WORLD, due(by=4), None, True) is Result.IMPOSSIBLE
    assert judge(WORLD, due(by=4), None, False) is Result.GAVE_UP
    assert judge(WORLD, TASK, None, True) is Result.WRONGLY_REFUSED
