"""Completing a plan, and asking whether it can be completed."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache

from domain.plan.constraints import Aim, MaxEngines
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal, Step
from domain.planner.budget import Budget, Stop, never
from domain.planner.finding import adopt, decided, search_for, sketched, undated
from domain.planner.hastening import hasten_each, hasten_finish, hasten_urgent
from domain.planner.marshalling import in_time_order
from domain.planner.search import QUICK, Search
from domain.planner.situation import MOST_CARS, NOTHING, Without
from domain.planner.ticks import NEVER
from domain.planner.trimming import leanest, polish, steadied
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


@dataclass
class _Known:
    """What has been worked out about one plan. A search that was cut short is not kept."""

    verdict: list[bool | None] = field(default_factory=list)
    search: list[Search | None] = field(default_factory=list)


@lru_cache(maxsize=64)
def _known(world: World, plan: FlatPlan, without: Without) -> _Known:
    return _Known()


def complete(world: World, plan: FlatPlan, *, stop: Stop = never) -> Completion | None:
    """The plan with the steps appended that best meet its definite goals and its rules; None if none are found."""
    budget = Budget(stop)
    return budget.answer(best_completion(world, plan, budget))


def feasible(world: World, plan: FlatPlan, *, stop: Stop = never) -> bool | None:
    """Whether the plan can still be completed in time; None if that is too hard to tell."""
    budget, known = Budget(stop, hurried=True), _known(world, plan, NOTHING).verdict
    if known:
        return known[0]
    if (verdict := possible(world, plan, budget)) is None and not budget.timed_out:
        known.append(None)
    return budget.answer(verdict)


def possible(world: World, plan: FlatPlan, budget: Budget) -> bool | None:
    known = _known(world, plan, NOTHING).verdict
    if known and known[0] is not None:
        return known[0]
    search = search_for(world, plan, budget)
    verdict = decided(search) if search else None
    if verdict is not None:
        known[:] = [verdict]
    return verdict


def best_completion(
    world: World, plan: FlatPlan, budget: Budget, without: Without = NOTHING, last: tuple[Step, ...] = ()
) -> Completion | None:
    """Of equally good completions, it takes the nearest to the `last` steps."""
    if not plan.has_definite_goal and not simulate(world, plan).unmet:
        return None
    if known := _known(world, plan, without).search:
        search = known[0]
    else:
        budget.spent = 0  # so that the answer is the same whoever asks
        search = _best_search(world, plan, budget, without)
        known += [search] * (not budget.timed_out)
    if search and last and not any(step.engine in without.engines for step in last):
        budget.spent = 0
        if near := _finished(plan, steadied(search, last, budget), budget):
            return near
    return _finished(plan, search, budget) if search else None


def _best_search(world: World, plan: FlatPlan, budget: Budget, without: Without) -> Search | None:
    refuted = _known(world, plan, without).verdict == [False]
    search = None if refuted else search_for(world, plan, budget, without)
    if search is None or not found(search):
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
    for stage in reversed(dict.fromkeys(stages)):
        best = _perfected(stage)
        best.sure &= sure and stage is search
        if len(stages) == 1 or _finished(plan, best, budget):
            return best
    return None


def found(search: Search) -> bool:
    """Whether any route leads to a plan."""
    if search.best:
        return True
    # With no deadlines there is no second route to keep time for.
    with search.budget.share(0.5 if search.situation.plan.undated != search.situation.plan else 1):
        answer = decided(search)
    if answer is None and (free := undated(search)):
        search.budget.spent = 0
        if decided(free):
            hasten_finish(free)
        adopt(search, free)
        if not free.aims.urgent:
            search.low = NEVER if free.low > search.last and not search.best else max(search.low, free.low)
    return search.best is not None


def _perfected(search: Search) -> Search:
    """The aims, in their order."""
    thrifty = Aim("running") in search.situation.plan.constraints
    with search.budget.share(0.5 if thrifty else 1):
        if search.aims.urgent:
            hasten_urgent(search)
        hasten_finish(search)
        if not thrifty:
            hasten_each(search)
        polish(search)
    if thrifty:
        search = leanest(search)
        search.sure &= not search.score.running  # there is no bound on the running
    return search


def _finished(plan: FlatPlan, search: Search, budget: Budget) -> Completion | None:
    """A search's best plan, under the caller's own goals and constraints."""
    assert search.best
    world, table = search.situation.world, search.table
    new = in_time_order(search.situation, search.best, table.events).steps[len(plan.steps) :]
    done = replace(plan, steps=plan.steps + new)
    if plan.goals != search.best.goals:
        table = simulate(world, done)
    deliveries = [delivery for delivery in table.deliveries if delivery.goal.definite]
    if table.problems or table.unmet or any(delivery.late or not delivery.made for delivery in deliveries):
        return None
    if not deliveries:
        return Completion(done, max(event.end for event in table.events), False, budget.timed_out)
    finish = max(delivery.time or 0 for delivery in deliveries)
    proved = search.proved and search.situation.ticks.down(finish) == search.high
    return Completion(done, finish, proved, budget.timed_out)


def _fewest_engines(search: Search) -> tuple[Search, bool]:
    """A search that is held to the fewest engines that were found to do, and whether fewer surely will not."""
    situation, budget, sure = search.situation, search.budget, True
    assert search.best
    enough = len(search.best.moving_engines)
    for count in range(len(situation.railway.moved), enough + 1):
        plan = situation.plan.under(MaxEngines(count))
        budget.spent = 0
        if (fewer := search_for(situation.world, plan, budget, situation.without)) is None:
            break
        if count == enough:
            adopt(fewer, search)
        with budget.share(0.7):
            if found(fewer):
                return fewer, sure
        sure &= fewer.refuted
    return search, False


def most_cars(
    world: World, plan: FlatPlan, index: int, limit: int, budget: Budget, without: Without = NOTHING, known: int = 0
) -> Most:
    """The largest count up to the limit that one goal can have. The caller has a plan for the `known` count."""
    low, best = known, None
    too_many = limit + 1 if limit < MOST_CARS else NEVER
    budget.spent, budget.counting, budget.hurried = 0, True, True
    # The construction is cheap and gets most of the way, so the solver is kept for the counts that it cannot reach.
    for attempt, growth in ((sketched, 0.5), (decided, 0.05)):
        high = min(limit + 1, too_many)
        while high - low > 1 and (not low or (budget.seconds() > 0 and budget.spent < QUICK)):
            # Counts well beyond reach make the largest models, so go up gently before bisecting.
            count = min(low + 1 + int(low * growth), (low + high) // 2)
            search = search_for(world, _with_count(plan, index, count), budget, without)
            if search and attempt(search):
                low, best = count, search
            else:
                high = count
                too_many = count if search and search.refuted else too_many
    budget.counting = budget.hurried = False
    return Most(low, best, too_many == low + 1)


def _with_count(plan: FlatPlan, index: int, count: int) -> FlatPlan:
    return replace(plan, goals=tuple(replace(g, count=count) if i == index else g for i, g in enumerate(plan.goals)))


def _in_one_go(world: World, plan: FlatPlan, goal: Goal) -> int:
    """How many cars there are for a goal, when the others have theirs and none is used twice."""
    cars = Counter[str]()
    for lot in simulate(world, plan).lots:
        cars[lot.cars.car] += lot.cars.count
    for other in plan.goals:
        if other is not goal and other.definite:
            cars[other.kind(world)[0]] -= other.count if isinstance(other.count, int) else 1
    cargo, count = goal.cargo, cars[goal.kind(world)[0]]
    if cargo and not world.warehouses(cargo) and world.factories(cargo):
        raw = [world.car_for[factory.takes] for _, factory in world.factories(cargo)]
        count = min(count, max(cars[car] // (1 + (car == world.car_for[cargo])) for car in raw))
    return min(MOST_CARS, max(1, count))
