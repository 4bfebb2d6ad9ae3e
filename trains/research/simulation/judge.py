"""How a dialogue came out, judged from the assistant's own plan and not from what the manager believes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Step
from domain.plan.timetable import Timetable
from domain.planner import complete, feasible
from domain.world import World


class Result(StrEnum):
    MET = "goal met"
    IMPOSSIBLE = "rightly found impossible"
    WRONG_PLAN = "wrong plan dispatched"
    WRONGLY_REFUSED = "refused, though not shown to be impossible"
    GAVE_UP = "no plan agreed"
    CUT_OFF = "cut off at the turn limit"


@dataclass(frozen=True)
class Outcome:
    result: Result
    turns: int  # the manager's lines
    garbled: int  # those of them that were damaged
    unanswered: int = 0  # its questions that the next reply did not answer
    repairs: int = 0

    @property
    def success(self) -> bool:
        return self.result in (Result.MET, Result.IMPOSSIBLE)


def dispatched(plan: dict[str, Any]) -> FlatPlan | None:
    """The steps of a turn's plan, each held to its time, if they have been sent off."""
    return FlatPlan(steps=tuple(map(_step, plan["steps"]))) if plan["dispatched"] else None


def _step(step: dict[str, Any]) -> Step:
    where = (
        {"at": step["from"], "to": step["to"]}
        if "to" in step
        else {k: step[k] for k in ("at", "car", "cargo", "count")}
    )
    return Step(Action(step["action"]), step["engine"], not_before=step["start"], **where)


def judge(world: World, task: FlatPlan, sent: FlatPlan | None, told_impossible: bool) -> Result:
    if sent is not None:
        return Result.MET if _meets(world, task, sent) else Result.WRONG_PLAN
    if not told_impossible:
        return Result.GAVE_UP
    return Result.IMPOSSIBLE if feasible(world, task) is False else Result.WRONGLY_REFUSED


def _meets(world: World, task: FlatPlan, plan: FlatPlan) -> bool:
    run = simulate(world, replace(task, steps=plan.steps))
    # The simulator waits where a constraint says so. The trains that were sent know only the assistant's constraints.
    if not run.complete or run.events != simulate(world, plan).events:
        return False
    best = complete(world, task) if any(goal.count == "max" for goal in task.goals) else None
    return best is None or _carloads(run) >= _carloads(simulate(world, best.plan))


def _carloads(timetable: Timetable) -> int:
    return sum(delivery.count for delivery in timetable.deliveries)
