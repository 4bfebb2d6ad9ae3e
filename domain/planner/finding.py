"""The search for any plan at all: by the construction first, since that is cheap, and then by the solver."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from domain.plan.steps import FlatPlan, Step
from domain.planner.bounds import Dues, Earliest
from domain.planner.budget import Budget, Undecided
from domain.planner.marshalling import steps_for
from domain.planner.search import GLANCE, LONG_CLIMB, SHORT_CLIMB, SKETCH, SMALL, Search
from domain.planner.situation import NOTHING, Situation, Without
from domain.planner.ticks import NEVER
from domain.world import World


def search_for(world: World, plan: FlatPlan, budget: Budget, without: Without = NOTHING) -> Search | None:
    """A search in which "as many as possible" stands for one car; None if there is no time left to set one up."""
    try:
        budget.check()
        known = _bounds(world, plan := plan.one_for_max, without)
        if not known:
            known.append(Earliest(Situation(world, plan, without), budget.check))
        return Search(known[0], budget)
    except Undecided:
        return None


@lru_cache(maxsize=64)
def _bounds(world: World, plan: FlatPlan, without: Without) -> list[Earliest]:
    """A place for the bounds, which the check of an order, its plan and the questions about it all start from."""
    return []


def sketched(search: Search) -> bool:
    """Whether a plan comes from a short climb."""
    if search.low < NEVER:
        search.construct(SKETCH, NEVER - 1)
    return search.best is not None


def undated(search: Search) -> Search | None:
    """The same search with no deadlines, if there are any. It goes another way, and may meet them all the same."""
    situation, plan = search.situation, search.situation.plan
    return search_for(situation.world, plan.undated, search.budget, situation.without) if plan.undated != plan else None


def adopt(search: Search, other: Search) -> None:
    if other.best:
        search.consider(other.best.steps[len(search.situation.plan.steps) :])


def extend(search: Search, steps: tuple[Step, ...]) -> None:
    """Offer a plan that begins with these new steps, and has the construction's for all that they leave undone."""
    situation = search.situation
    plan = replace(situation.plan, steps=situation.plan.steps + steps)
    if (rest := search_for(situation.world, plan, search.budget, situation.without)) and sketched(rest):
        rest.construct(SHORT_CLIMB, -1)
        adopt(search, rest)


def decided(search: Search) -> bool | None:
    """Whether there is a plan; None if that is too hard to tell."""
    if search.low < NEVER:
        search.construct(GLANCE, NEVER - 1)
    if search.low < NEVER and not search.best:
        hurried = search.budget.hurried
        if search.size(search.low if hurried or search.last >= NEVER else search.last) > SMALL:
            search.construct(SKETCH if hurried else SKETCH + LONG_CLIMB // 2, NEVER - 1)  # cheaper than a long dive
        if search.lone and not search.best:
            low = search.tour(search.dues(NEVER))
            search.low = max(search.low, low if low <= search.last else NEVER)
        if search.low < NEVER and not search.best and search.situation.wanting:
            with suppress(Undecided):
                search.low = search.low if keeps(search, search.dues(NEVER)) else NEVER
    if search.low < NEVER:
        search.construct(LONG_CLIMB // 2, NEVER - 1)
    return True if search.best else False if search.low == NEVER else None


def keeps(search: Search, dues: Dues) -> bool:
    """Whether the solver has a plan that keeps the dues. Only those that are set give a "no" that is final."""
    dated = {demand: due for demand, due in dues.items() if due < NEVER}
    if len(dated) == len(dues):
        return search.solve(dues)
    if dated:
        if (part := search.schedule(dated)) is None:
            return False
        extend(search, steps_for(search.situation, part))
        if search.meets(search.score, dues):
            return True
    origin = search.situation.railway.origin
    reach = max(1, max([search.low, *dated.values()]) - origin)
    for times in (1, 2, 3):
        if search.solve({demand: min(due, origin + times * reach) for demand, due in dues.items()}):
            return True
    raise Undecided
