"""Second thoughts: another completion, and whether an engine is of any use."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from domain.plan.constraints import Aim
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan
from domain.planner.bounds import Earliest, latest
from domain.planner.budget import Budget
from domain.planner.completion import Completion, best_completion
from domain.planner.finding import search_for
from domain.planner.search import WIDE_MAP
from domain.planner.situation import NOTHING, Situation, Without
from domain.planner.ticks import NEVER
from domain.world import World

MOST_VARIANTS = 24
MOST_TIES = 4


def alternative(world: World, plan: FlatPlan, rejected: Sequence[FlatPlan], budget: Budget) -> Completion | None:
    """The best completion that differs from each rejected one in a route, a source of cars, or where an engine is from.

    A best-first search: a completion that is like a rejected one is tried again without each thing that it uses.
    """
    order = count()
    outlines = [_outline(world, plan, other) for other in rejected]
    frontier: list[tuple[float, int, Without]] = [(0, next(order), NOTHING)]
    seen = {NOTHING}
    fresh: list[Completion] = []
    for _ in range(MOST_VARIANTS + 4 * len(rejected)):
        soonest = min((completion.finish for completion in fresh), default=NEVER)
        if not frontier or frontier[0][0] > soonest or (frontier[0][0] == soonest and len(fresh) >= MOST_TIES):
            break
        if fresh and (len(world.cities) >= WIDE_MAP or budget.half_gone()):
            break
        without = heappop(frontier)[-1]
        if (found := best_completion(world, plan, budget, without)) is None:
            continue
        if _outline(world, plan, found.plan) not in outlines:
            fresh.append(found if without == NOTHING else replace(found, proved=False))
            continue
        for more in (without | part for part in _parts(world, plan, found.plan)):
            if more not in seen:
                seen.add(more)
                search = search_for(world, plan, budget, more)
                if search and search.low < NEVER:
                    heappush(frontier, (search.situation.ticks.hours(search.low), next(order), more))
    if fresh:
        return min(fresh, key=lambda completion: _rank(world, completion))
    # As a last resort, the same plan with another engine from the same city.
    crews = [set(other.moving_engines) for other in rejected]
    used = [engine for engine in world.homes if any(engine in crew for crew in crews)]
    for engines in (used, *([engine] for engine in used)):
        found = best_completion(world, plan, budget, Without(frozenset(engines)))
        if found and set(found.plan.moving_engines) not in crews:
            return replace(found, proved=False)
    return None


def useful(world: World, plan: FlatPlan, engine: str) -> bool:
    """Whether the engine has moved cars in time for a goal, or could still with no other engine's help."""
    goals = [replace(goal, count=1) if goal.count in ("max", None) else goal for goal in plan.goals]
    others = Without(frozenset(world.homes) - {engine})
    situation = Situation(world, replace(plan, goals=tuple(goals)), others)
    if not situation.demands or any(demand.due >= NEVER for demand in situation.demands):
        return True
    rail, last = situation.railway, latest(situation, {demand: demand.due for demand in situation.demands})
    for move in situation.table.moves(engine):
        kinds, end = [(cars.car, cars.cargo) for cars in move.cars], situation.ticks.down(move.end)
        if any(leg.kind in kinds and end <= by.get(move.step.to or "", -1) for leg, by in last.items()):
            return True
    earliest = Earliest(situation)
    return any(
        rail.network(None, leg.kind).departure(a, b, max(time, earliest.pulled[leg.kind].get(a, NEVER))) + ticks
        <= last[leg].get(b, -1)
        for leg, times in earliest.cars.items()
        for a, time in times.items()
        for b, ticks in rail.tracks[a].items()
    )


def _rank(world: World, completion: Completion) -> tuple[float, ...]:
    plan = completion.plan
    running, engines = plan.running(world), len(plan.moving_engines)
    aims = engines * (Aim("engines") in plan.constraints), running * (Aim("running") in plan.constraints)
    return *aims, completion.finish, running, engines


def _parts(world: World, agreed: FlatPlan, plan: FlatPlan) -> list[Without]:
    """What the new steps of a plan rely on. Engines that stand in the same city count as one thing."""
    fixed, new = [(step.action, step.engine, step.at, step.to) for step in agreed.steps], []
    for step in plan.steps:
        if (doing := (step.action, step.engine, step.at, step.to)) in fixed:
            fixed.remove(doing)
        else:
            new.append(step)
    places = {**world.homes, **{step.engine: step.to for step in agreed.steps if step.engine and step.to}}
    parts = []
    for step in new:
        if step.action is Action.MOVE and step.engine and step.to:
            parts.append(Without(engines=frozenset(e for e in places if places[e] == places[step.engine])))
            parts.append(Without(tracks=frozenset([frozenset((step.at, step.to))])))
        elif step.action is Action.COUPLE and step.cargo is None:
            parts.append(Without(yards=frozenset([step.at])))
    return list(dict.fromkeys(parts))


def _outline(world: World, agreed: FlatPlan, plan: FlatPlan) -> frozenset[object]:
    """Plans with the same outline differ only in timing, in numbers, or in which of two neighbours pulls."""
    loads = {(m.step.at, m.step.to, cars.cargo) for m in simulate(world, plan).moves() for cars in m.cars if cars.cargo}
    return frozenset([*_parts(world, agreed, plan), *loads])
