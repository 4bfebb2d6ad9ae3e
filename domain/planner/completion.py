"""Completing a plan, and asking whether it can be completed."""

from collections import Counter
from dataclasses import dataclass, replace

from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal
from domain.planner.search import Search
from domain.planner.situation import MOST_CARS, NOTHING, Situation, Without
from domain.planner.solver import Budget, Stop, Undecided, never
from domain.world import World


@dataclass(frozen=True)
class Completion:
    """`proved`: no completion finishes sooner. `timed_out`: the safety stop cut the search short."""

    plan: FlatPlan
    finish: float
    proved: bool
    timed_out: bool = False


def complete(world: World, plan: FlatPlan, *, stop: Stop = never) -> Completion | None:
    """The plan with the steps appended that meet its definite goals soonest; None if none are found."""
    return best_completion(world, plan, Budget(stop))


def feasible(world: World, plan: FlatPlan, *, stop: Stop = never) -> bool | None:
    """Whether the plan can still be completed in time; None if that is too hard to tell."""
    return possible(world, plan, Budget(stop, hurried=True))


def search_for(world: World, plan: FlatPlan, budget: Budget, without: Without = NOTHING) -> Search | None:
    """A search in which "as many as possible" stands for one car; None if there is no time left to set one up."""
    goals = tuple(replace(goal, count=1) if goal.count == "max" else goal for goal in plan.goals)
    try:
        budget.check()
        return Search(Situation(world, replace(plan, goals=goals), without), budget)
    except Undecided:
        return None


def possible(world: World, plan: FlatPlan, budget: Budget, without: Without = NOTHING) -> bool | None:
    search = search_for(world, plan, budget, without)
    return search.feasible() if search else None


def best_completion(world: World, plan: FlatPlan, budget: Budget, without: Without = NOTHING) -> Completion | None:
    if not any(goal.definite for goal in plan.goals):
        return None
    counted, sure = plan, True
    for index, goal in enumerate(plan.goals):
        if goal.definite and goal.count == "max":
            limit = _in_one_go(world, plan, goal) if goal.by is None and goal.unload_by is None else MOST_CARS
            count, certain = most_cars(world, counted, index, limit, budget, without)
            if not count:
                return None
            counted, sure = _with_count(counted, index, count), sure and certain
    search = search_for(world, counted, budget, without)
    if search is None or (found := search.fastest()) is None:
        return None
    plan, finish = replace(plan, steps=found.steps), search.finish
    if counted.goals != plan.goals:
        # A goal with no number takes all that there is, which may be more than was counted on.
        table = simulate(world, replace(plan, goals=tuple(goal for goal in plan.goals if goal.definite)))
        if not table.complete or table.finish is None:
            return None
        finish = table.finish
    return Completion(plan, finish, sure and search.proved and finish == search.finish, budget.timed_out)


def most_cars(
    world: World, plan: FlatPlan, index: int, limit: int, budget: Budget, without: Without = NOTHING
) -> tuple[int, bool]:
    """The largest count up to the limit that one goal can have, and whether one more is surely too many."""
    low, high, sure = 0, limit + 1, limit < MOST_CARS
    while high - low > 1:
        if low and budget.half_gone():
            return low, False
        # Counts well beyond reach make the largest models, so go up by halves before bisecting.
        count = min(low + max(2, low // 2), (low + high) // 2)
        if answer := possible(world, _with_count(plan, index, count), budget, without):
            low = count
        else:
            high, sure = count, answer is False
    return low, sure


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
