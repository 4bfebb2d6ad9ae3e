"""Completing a plan, and asking whether it can be completed."""

from collections import Counter
from dataclasses import dataclass, replace

from domain.plan.constraints import Aim, MaxEngines
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal
from domain.planner.railway import NEVER
from domain.planner.search import Search
from domain.planner.situation import MOST_CARS, NOTHING, Situation, Without
from domain.planner.solver import Budget, Stop, Undecided, never
from domain.world import World


@dataclass(frozen=True)
class Completion:
    """`proved`: no completion is better, in its count for "max", in the plan's `Aim` or in its finish.

    `timed_out`: the safety stop cut the search short.
    """

    plan: FlatPlan
    finish: float
    proved: bool
    timed_out: bool = False


@dataclass(frozen=True)
class Most:
    """The largest count found for a goal, the search that has its plan, and whether one more is surely too many."""

    count: int
    search: Search | None
    proved: bool


def complete(world: World, plan: FlatPlan, *, stop: Stop = never) -> Completion | None:
    """The plan with the steps appended that meet its definite goals soonest; None if none are found."""
    return best_completion(world, plan, Budget(stop))


def feasible(world: World, plan: FlatPlan, *, stop: Stop = never) -> bool | None:
    """Whether the plan can still be completed in time; None if that is too hard to tell."""
    return possible(world, plan, Budget(stop, hurried=True))


def search_for(world: World, plan: FlatPlan, budget: Budget, without: Without = NOTHING) -> Search | None:
    """A search in which "as many as possible" stands for one car; None if there is no time left to set one up."""
    try:
        budget.check()
        return Search(Situation(world, plan.one_for_max, without), budget)
    except Undecided:
        return None


def possible(world: World, plan: FlatPlan, budget: Budget) -> bool | None:
    search = search_for(world, plan, budget)
    return search.feasible() if search else None


def best_completion(world: World, plan: FlatPlan, budget: Budget, without: Without = NOTHING) -> Completion | None:
    if not plan.has_definite_goal:
        return None
    search = search_for(world, plan, budget, without)
    if search is None or not search.found():
        return None
    stages, sure = [search], True
    for index, goal in enumerate(plan.goals):
        if goal.definite and goal.count == "max" and not goal.made:
            limit = _in_one_go(world, plan, goal) if goal.by is None and goal.unload_by is None else MOST_CARS
            with budget.share(0.8):
                most = most_cars(world, search.situation.plan, index, limit, budget, without, known=1)
            stages.append(search := most.search or search)
            sure &= most.proved
    if Aim("engines") in plan.constraints:
        with budget.share(0.6):
            search, fewest = _fewest_engines(search)
        stages.append(search)
        sure &= fewest
    # A goal with no number takes all that there is, which may be more than was counted on, and too late for another.
    for stage in reversed(stages):
        if found := _finished(world, plan, stage):
            return replace(found, proved=found.proved and sure and stage is search)
    return None


def _finished(world: World, plan: FlatPlan, search: Search) -> Completion | None:
    """The best that a search can do, under the caller's own goals and constraints."""
    thrifty = Aim("running") in plan.constraints
    if (found := search.leanest() if thrifty else search.fastest()) is None:
        return None
    table = simulate(world, replace(plan, goals=tuple(goal for goal in plan.goals if goal.definite), steps=found.steps))
    if not table.complete or table.finish is None:
        return None
    # There is no bound on the running, so it is known to be least only if none was added.
    least = not thrifty or len(table.moves()) == len(search.situation.table.moves())
    proved = least and search.proved and table.finish == search.finish
    return Completion(replace(plan, steps=found.steps), table.finish, proved, search.budget.timed_out)


def _fewest_engines(search: Search) -> tuple[Search, bool]:
    """A search that is held to the fewest engines that were found to do, and whether fewer surely will not."""
    situation, budget, sure = search.situation, search.budget, True
    assert search.best
    enough = len(search.best.moving_engines)
    for count in range(len(situation.moved), enough + 1):
        plan = situation.plan.under(MaxEngines(count))
        budget.spent = 0
        if (fewer := search_for(situation.world, plan, budget, situation.without)) is None:
            break
        if count == enough:
            fewer.offer(search.schedule)
        with budget.share(0.7):
            if fewer.found():
                return fewer, sure
        sure &= fewer.refuted
    return search, False


def most_cars(
    world: World, plan: FlatPlan, index: int, limit: int, budget: Budget, without: Without = NOTHING, known: int = 0
) -> Most:
    """The largest count up to the limit that one goal can have. The caller has a plan for the `known` count."""
    low, best, too_many = known, None, limit + 1 if limit < MOST_CARS else NEVER
    # The construction is cheap and gets most of the way, so the solver is kept for the counts that it cannot reach.
    for attempt, growth in ((Search.sketched, 0.5), (Search.constructed, 0.05), (Search.found, 0)):
        high = min(limit + 1, too_many)
        while high - low > 1 and (not low or budget.seconds() > 0):
            # Counts well beyond reach make the largest models, so go up gently before bisecting.
            count = min(low + 1 + int(low * growth), (low + high) // 2)
            budget.spent = 0  # each count gets the effort that it would get as a goal
            search = search_for(world, _with_count(plan, index, count), budget, without)
            if search and attempt(search):
                low, best = count, search
            else:
                high, too_many = count, count if search and search.refuted else too_many
    return Most(low, best, too_many == low + 1)


def _with_count(plan: FlatPlan, index: int, count: int) -> FlatPlan:
    return replace(plan, goals=tuple(replace(g, count=count) if i == index else g for i, g in enumerate(plan.goals)))


def _in_one_go(world: World, plan: FlatPlan, goal: Goal) -> int:
    """How many cars there are for a goal, when the others have theirs and none is used twice."""
    cars = Counter[str]()
    for lot in simulate(world, plan).lots:
        cars[lot.cars.car] += lot.cars.count
    for other in plan.goals:
        if other is not goal and other.cargo and other.definite:
            cars[world.car_for[other.cargo]] -= other.count if isinstance(other.count, int) else 1
    cargo = goal.cargo or ""
    count = cars[world.car_for[cargo]]
    if not world.warehouses(cargo) and world.factories(cargo):
        raw = [world.car_for[factory.takes] for _, factory in world.factories(cargo)]
        count = min(count, max(cars[car] // (1 + (car == world.car_for[cargo])) for car in raw))
    return min(MOST_CARS, max(1, count))
