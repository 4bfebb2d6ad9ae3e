"""Planning for a shared plan: its dictated stops stay, and those that the planner made give way to better."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from domain.plan.parts import Plan
from domain.plan.projection import project
from domain.plan.steps import FlatPlan, Step
from domain.planner.alternatives import alternative
from domain.planner.budget import Budget, Stop, never
from domain.planner.completion import Completion, best_completion, feasible
from domain.planner.misses import fewest_to_clash, least_late_completion
from domain.planner.prefix import same_times, split, with_steps
from domain.planner.reasons import Shortfall, diagnose
from domain.planner.situation import Without
from domain.world import World


@dataclass(frozen=True)
class Planned:
    """`finish` is the time of the last delivery, or with no order, of the last step. The rest is as in `Completion`."""

    plan: Plan
    finish: float
    proved: bool
    timed_out: bool = False


def plan_for(
    world: World, plan: Plan, *, anew: bool = False, without_engines: Collection[str] = (), stop: Stop = never
) -> Planned | None:
    """The best plan; None if none is found, or nothing is asked for. With `anew`, dictated stops give way too."""
    budget, (fixed, last) = Budget(stop), split(world, plan, anew)
    found = best_completion(world, fixed, budget, Without(frozenset(without_engines)), last)
    if not found and last and not without_engines and (table := project(world, plan).timetable).complete:
        return Planned(plan, table.finish or 0, False, budget.timed_out)  # none was found, but there is this one
    return _planned(world, plan, fixed, last, budget.answer(found))


def attainable(world: World, plan: Plan, *, anew: bool = False, stop: Stop = never) -> bool | None:
    """Whether every order and rule can be met; None if that is too hard to tell promptly."""
    fixed, last = split(world, plan, anew)
    return True if last and project(world, plan).timetable.complete else feasible(world, fixed, stop=stop)


def least_late(world: World, plan: Plan, *, anew: bool = False, stop: Stop = never) -> Planned | None:
    """The plan with the fewest late orders, and then the least lateness in all. The orders keep their deadlines."""
    budget, (fixed, last) = Budget(stop), split(world, plan, anew)
    found = best_completion(world, fixed, budget, last=last) if feasible(world, fixed, stop=stop) is not False else None
    return _planned(world, plan, fixed, last, budget.answer(found or least_late_completion(world, fixed, budget, last)))


def another_plan(world: World, plan: Plan, rejected: Sequence[Plan], *, stop: Stop = never) -> Planned | None:
    """The best plan that differs from each rejected one in a route, a source of cars or an engine."""
    budget, (fixed, last) = Budget(stop), split(world, plan, False)
    found = alternative(world, fixed, [project(world, other).flat for other in rejected], budget)
    return _planned(world, plan, fixed, last, budget.answer(found))


def shortfall(world: World, plan: Plan, *, stop: Stop = never) -> Shortfall:
    """The facts about a plan for which `plan_for` finds nothing."""
    return diagnose(world, split(world, plan, False)[0], Budget(stop))


def clash(world: World, plan: Plan, *, stop: Stop = never) -> tuple[int, ...]:
    """The ids of orders and rules, and 0 for the dictated stops, that cannot all hold, though any fewer can.

    It is empty if the plan is not shown to fail.
    """
    return fewest_to_clash(world, plan, Budget(stop, hurried=True))


def _planned(
    world: World, plan: Plan, fixed: FlatPlan, last: tuple[Step, ...], found: Completion | None
) -> Planned | None:
    if found is None:
        return None
    if Counter(found.plan.steps[len(fixed.steps) :]) != Counter(last) or not same_times(world, plan, found.plan):
        plan = with_steps(world, plan, fixed, found.plan)
    return Planned(plan, found.finish, found.proved, found.timed_out)
