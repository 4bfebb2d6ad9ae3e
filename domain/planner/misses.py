"""When not all can be done: the plan that misses least, and the fewest orders and rules that clash."""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations
from math import comb, inf

from domain.plan.constraints import Aim
from domain.plan.parts import Plan
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal, Step
from domain.planner.budget import Budget
from domain.planner.completion import Completion, best_completion, possible
from domain.planner.prefix import split
from domain.planner.reasons import with_goals
from domain.world import World

MOST_CHOICES = 30  # sets of orders to try as the late ones, of one size
MOST_PLANS = 6  # and to plan for


def least_late_completion(world: World, plan: FlatPlan, budget: Budget, last: tuple[Step, ...]) -> Completion | None:
    """For a plan that cannot meet all its deadlines."""
    with budget.share(0.5):
        choices, sure = _late_sets(world, plan, budget)
    best, rank = None, (inf, inf, inf, inf)  # the late orders, their lateness, the finish and the running
    sure &= len(choices) <= MOST_PLANS
    for late in choices[:MOST_PLANS]:
        budget.spent = 0
        if best and possible(world, _excused(plan, late, hours=rank[1]), budget) is False:
            continue
        aimed = _excused(plan, late).under(*(Aim("time", goal.id) for goal in late))
        one = None if best and budget.half_gone() else best_completion(world, aimed, budget, last=last)
        sure &= bool(one and one.proved)
        if one:
            done = replace(plan, steps=one.plan.steps)
            if (ours := (*_misses(world, done), one.finish, done.running(world))) < rank:
                best, rank = replace(one, plan=done), ours
    return best and replace(best, proved=sure, timed_out=budget.timed_out)


def _late_sets(world: World, plan: FlatPlan, budget: Budget) -> tuple[list[tuple[Goal, ...]], bool]:
    """The smallest sets of orders whose deadlines can be given up for a plan, and whether that is proved."""
    dated = [goal for goal in plan.goals if goal.definite and (goal.by, goal.unload_by) != (None, None)]
    verdicts: dict[frozenset[Goal], bool | None] = {}

    def works(late: Collection[Goal]) -> bool | None:
        if (key := frozenset(late)) not in verdicts:
            budget.spent, budget.hurried = 0, len(late) < len(dated)
            verdicts[key] = possible(world, _excused(plan, late), budget)
            budget.hurried = False
        return verdicts[key]

    if not dated or not works(dated):
        return [], False
    lost = [goal for goal in dated if works([other for other in dated if other != goal]) is False]
    rest = sorted((goal for goal in dated if goal not in lost), key=lambda goal: -(inf if goal.by is None else goal.by))
    for size in range(not lost, len(rest) + 1):
        if comb(len(rest), size) > MOST_CHOICES:
            break
        if choices := [(*lost, *more) for more in combinations(rest, size) if works((*lost, *more))]:
            return choices, None not in verdicts.values()
    late = [*lost, *rest]
    for goal in reversed(rest):  # too many to try, so the deadlines are taken on one by one
        late = fewer if works(fewer := [other for other in late if other != goal]) else late
    return [tuple(late)], False


def _excused(plan: FlatPlan, late: Collection[Goal], hours: float = inf) -> FlatPlan:
    """With these orders' deadlines put off by so many hours, and no aim that would come before their lateness."""

    def put_off(goal: Goal) -> Goal:
        by, unload_by = (None if due is None or hours == inf else due + hours for due in (goal.by, goal.unload_by))
        return replace(goal, by=by, unload_by=unload_by, count=1 if goal.count == "max" else goal.count)

    goals = tuple(put_off(goal) if goal in late else goal for goal in plan.goals)
    rules = tuple(rule for rule in plan.constraints if not isinstance(rule, Aim) or rule.least == "running")
    return replace(plan, goals=goals, constraints=rules)


def _misses(world: World, plan: FlatPlan) -> tuple[int, float]:
    late = [delivery for delivery in simulate(world, plan).deliveries if delivery.late]
    pairs = [((d.time, d.goal.by), (d.unloaded, d.goal.unload_by)) for d in late]
    hours = (max(time - by for time, by in both if time is not None and by is not None) for both in pairs)
    return len(late), round(sum(hours), 6)


def fewest_to_clash(world: World, plan: Plan, budget: Budget) -> tuple[int, ...]:
    """Each part is left out in turn, and stays out if the rest still fail (a deletion filter)."""

    def fails(ids: list[int]) -> bool:
        limits = tuple(limit for limit in plan.limits if limit.id in ids)
        fixed, _ = split(world, replace(plan, limits=limits), 0 not in ids)
        # An order that is made keeps its cars throughout, but its deadline only while it is in the clash.
        past = tuple(replace(g, by=None, unload_by=None) for g in plan.goals if g.made and g.id not in ids)
        budget.spent = 0
        return (
            possible(world, with_goals(world, fixed, (*past, *(g for g in plan.goals if g.id in ids))), budget) is False
        )

    ids = [*(limit.id for limit in plan.limits), *[0] * bool(plan.stops), *(g.id for g in plan.goals if g.definite)]
    if not fails(ids):
        return budget.answer(None) or ()
    for id in list(ids):
        ids = fewer if fails(fewer := [other for other in ids if other != id]) else ids
    return tuple(sorted(ids))
