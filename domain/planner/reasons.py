"""Why a plan cannot be completed, found by trying it with one thing changed at a time."""

from dataclasses import dataclass, replace
from enum import StrEnum

from domain.plan.constraints import Aim, Constraint, Require
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Goal
from domain.plan.times import is_late
from domain.planner.budget import Budget
from domain.planner.completion import Completion, best_completion, most_cars, possible
from domain.planner.situation import MOST_CARS
from domain.world import World
from domain.world.routes import routes_from


class Cause(StrEnum):
    FETCH_CARS = "fetch-cars"  # empty cars must first come from `city`
    FETCH_ENGINE = "fetch-engine"  # an engine must first come from `city`
    MAKE = "make"  # it must first be made at `city`
    DISTANCE = "distance"  # loading and the run from `city` take too long by themselves
    FEW_CARS = "few-cars"  # too few cars are near: the last come from `city`
    SECOND_TRIP = "second-trip"  # cars or engines must go twice
    FEW_ENGINES = "few-engines"  # it takes more trains than can be there in time
    CONSTRAINT = "constraint"  # `constraint`, or several together if that is None
    STEPS = "steps"  # it could be done but for the agreed steps
    COMPETE = "compete"  # each goal can be met, but not all of them
    NO_SOURCE = "no-source"  # nothing supplies the cargo, or not so much of it
    NO_CARS = "no-cars"  # there are no cars of a kind that it needs
    NO_ENGINE = "no-engine"
    UNREACHABLE = "unreachable"  # no track joins `city` to all that it needs
    TOO_HARD = "too-hard"  # no plan was found, but it is not shown that there is none


@dataclass(frozen=True)
class Shortfall:
    """`earliest` and `most` are for `goal` by itself; if that is None, `earliest` is for all the goals."""

    goal: Goal | None
    earliest: float | None
    most: int | None
    cause: Cause
    city: str | None = None
    constraint: Constraint | None = None
    proved: bool = True  # if not, `earliest` and `most` can be done but may be bettered, and the goal may yet be met


def diagnose(world: World, plan: FlatPlan, budget: Budget) -> Shortfall:
    """The facts about a plan that `complete` cannot finish."""
    # An aim makes nothing impossible, and with one `earliest` would not be the earliest.
    plan = replace(plan, constraints=tuple(limit for limit in plan.constraints if not isinstance(limit, Aim)))
    goals = tuple(goal for goal in plan.goals if goal.definite and not goal.made)
    made = tuple(goal for goal in plan.goals if goal.definite and goal.made)  # they keep their cars throughout
    with budget.share(0.3):
        alone = {goal: possible(world, with_goals(world, plan, (goal, *made)), budget) for goal in goals}
    goal = next((goal for verdict in (False, None) for goal in goals if alone[goal] is verdict), None)
    part = with_goals(world, plan, (*((goal,) if goal else goals), *made))
    budget.spent = 0  # each figure is a question of its own, and gets the effort that it would get if asked
    with budget.share(0.5):
        soonest = best_completion(world, _relaxed(part), budget)
    with budget.share(0.7):
        most, proved = _most(world, part, soonest, budget) if goal else (None, True)
    budget.spent = 0
    verdict = alone[goal] if goal else possible(world, part, budget)
    if soonest and not simulate(world, replace(part, steps=soonest.plan.steps)).complete:
        # A proof that even the fastest plan for one goal is late settles what the search with the deadline could not.
        verdict = False if goal and soonest.proved and is_late(soonest.finish, goal.by) else verdict
    elif soonest:
        return Shortfall(goal, soonest.finish, most, Cause.TOO_HARD, proved=False)
    cause, constraint = _culprit(world, part, budget)
    city = None
    if cause is None:
        cause, city = (
            _cause(world, part, goal, soonest, most, budget) if verdict is not None else (Cause.TOO_HARD, None)
        )
    proved &= verdict is not None and (soonest.proved if soonest else possible(world, _relaxed(part), budget) is False)
    return Shortfall(goal, soonest.finish if soonest else None, most, cause, city, constraint, proved)


def with_goals(world: World, plan: FlatPlan, goals: tuple[Goal, ...]) -> FlatPlan:
    """With only these goals, and without the calls that only the cars of the others could make."""

    def serves(rule: Constraint, goals: tuple[Goal, ...]) -> bool:
        kinds = (kind for goal in goals if goal.definite for kind in goal.kinds(world))
        return not isinstance(rule, Require) or not rule.needs_cars or any(map(rule.counts, kinds))

    kept = tuple(rule for rule in plan.constraints if serves(rule, goals) or not serves(rule, plan.goals))
    return replace(plan, goals=goals, constraints=kept)


def _relaxed(plan: FlatPlan) -> FlatPlan:
    return plan.one_for_max.undated


def _most(world: World, part: FlatPlan, soonest: Completion | None, budget: Budget) -> tuple[int, bool]:
    """The most cars for the first goal by its deadline, and whether that is proved."""
    goal, *made = part.goals
    if not isinstance(goal.count, int):
        return 0, True
    known = 0
    if soonest:  # what the fastest plan has brought by then can be done, whatever another search finds
        table = simulate(world, replace(part, goals=(replace(goal, count="max"), *made), steps=soonest.plan.steps))
        known = min(goal.count, table.deliveries[0].count) if table.complete else 0
    most = most_cars(world, part, 0, min(goal.count - 1, MOST_CARS), budget, known=known)
    return most.count, most.proved


def _begun(plan: FlatPlan) -> FlatPlan:
    return replace(plan, steps=tuple(step for step in plan.steps if step.begun))


def _culprit(world: World, part: FlatPlan, budget: Budget) -> tuple[Cause | None, Constraint | None]:
    """A constraint, the agreed steps or the constraints together, if the plan can be completed without them."""
    limits = part.constraints
    for limit in reversed(limits):
        if possible(world, replace(part, constraints=tuple(other for other in limits if other != limit)), budget):
            return Cause.CONSTRAINT, limit
    if _begun(part) != part and possible(world, _begun(part), budget):
        return Cause.STEPS, None
    if len(limits) > 1 and possible(world, replace(part, constraints=()), budget):
        return Cause.CONSTRAINT, None
    return None, None


def _cause(
    world: World, part: FlatPlan, goal: Goal | None, soonest: Completion | None, most: int | None, budget: Budget
) -> tuple[Cause, str | None]:
    """Why a plan cannot be completed, when no one change is enough."""
    if goal is None:
        return Cause.COMPETE if any(not other.made for other in part.goals) else Cause.STEPS, None
    if soonest:
        return _bottleneck(world, soonest.plan, len(part.steps), goal, most or 0)
    relaxed = _relaxed(part)
    if possible(world, relaxed, budget) is None:
        return Cause.SECOND_TRIP if most else Cause.TOO_HARD, None
    if possible(world, replace(_begun(relaxed), constraints=()), budget):
        return Cause.STEPS if possible(world, _begun(relaxed), budget) else Cause.CONSTRAINT, None
    if len(part.goals) > 1 and possible(world, replace(relaxed, goals=relaxed.goals[:1]), budget):
        return Cause.COMPETE, None  # it needs what the made goals keep
    return _lack(world, goal)


def _bottleneck(world: World, plan: FlatPlan, agreed: int, goal: Goal, most: int) -> tuple[Cause, str | None]:
    """Read off the fastest plan for one goal what takes the time."""
    events = simulate(world, plan).events[agreed:]
    steps = [event.step for event in events]
    fills = [step for step in steps if step.action in (Action.LOAD, Action.MAKE)]
    filled_at = {(step.at, world.car_for[step.cargo or ""]) for step in fills}
    empties = [event for event in events if event.step.action is Action.COUPLE and event.step.cargo is None]
    fetched = [event for event in empties if (event.step.at, event.step.car) not in filled_at]
    yard = max(fetched, key=lambda event: event.start).step.at if fetched else None
    loaded = [e for e in events if any((cars.car, cars.cargo) == goal.kind(world) for cars in e.cars)]
    if most:
        arrivals = [event.step.engine for event in loaded if event.step.to == goal.to]
        reused = not goal.unload and any(step.action is Action.UNLOAD for step in steps)
        if reused or len(arrivals) > len(set(arrivals)):
            return Cause.SECOND_TRIP, None
        return (Cause.FEW_CARS, yard) if yard and most % world.max_loaded_cars else (Cause.FEW_ENGINES, None)
    if made := [step for step in fills if step.action is Action.MAKE]:
        return Cause.MAKE, made[-1].at
    source = fills[-1].at if fills else min(loaded, key=lambda e: e.start).step.at if loaded else None
    if source is None or goal.to is None:
        return Cause.STEPS if agreed else Cause.DISTANCE, goal.to
    start = max(plan.now, world.start, goal.start or 0)
    direct = start + world.load_hours * bool(fills) + routes_from(world, source)[goal.to].hours
    deadlines = (goal.by, None if goal.unload_by is None else goal.unload_by - world.unload_hours)
    if all(not is_late(direct, deadline) for deadline in deadlines):
        if yard and goal.cargo:
            return Cause.FETCH_CARS, yard
        engines = {event.step.engine for event in loaded}
        first = next((step for step in steps if step.action is Action.MOVE and step.engine in engines), None)
        if first and first.at != source:
            return Cause.FETCH_ENGINE, first.at
    return Cause.DISTANCE, source


def _lack(world: World, goal: Goal) -> tuple[Cause, str | None]:
    """What the railway itself lacks, for a goal that no amount of time would meet."""
    standing = [cars for city in world.cities for cars in city.cars]
    wanted = goal.count if isinstance(goal.count, int) else 1

    def supplied(product: str, kinds: set[str]) -> bool:
        cargoes = [product]
        for cargo in cargoes:  # it grows, by what each is made from
            if sum(cars.count for cars in standing if cars.cargo == cargo) >= wanted:
                return True
            if world.car_for[cargo] in kinds:
                if world.warehouses(cargo):
                    return True
                raw = dict.fromkeys(factory.takes for _, factory in world.factories(cargo))
                cargoes += [takes for takes in raw if takes not in cargoes]
        return False

    if goal.cargo is None:
        if sum(cars.count for cars in standing if cars.car == goal.car) < wanted:
            return Cause.NO_CARS, None
    elif not supplied(goal.cargo, set(world.car_kinds)):
        return Cause.NO_SOURCE, None
    elif not supplied(goal.cargo, {cars.car for cars in standing if cars.count}):
        return Cause.NO_CARS, None
    if goal.origin and goal.origin not in world.sources(goal.cargo or ""):
        return Cause.NO_SOURCE, goal.origin
    return (Cause.UNREACHABLE, goal.to) if world.homes else (Cause.NO_ENGINE, None)
