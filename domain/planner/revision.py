"""Second thoughts: another completion, a change to the agreed steps, and whether an engine is of any use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import chain, combinations, count, groupby, takewhile

from domain.plan.constraints import Aim
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Step
from domain.planner.bounds import Earliest, latest
from domain.planner.completion import Completion, best_completion, possible, search_for
from domain.planner.railway import NEVER
from domain.planner.situation import NOTHING, Situation, Without
from domain.planner.solver import Budget, Stop, never
from domain.world import World

MOST_VARIANTS = 24
MOST_TIES = 4


def alternative(world: World, plan: FlatPlan, rejected: Sequence[FlatPlan], *, stop: Stop = never) -> Completion | None:
    """The best completion that differs from each rejected one in a route, a source of cars, or where an engine is from.

    A best-first search: a completion that is like a rejected one is tried again without each thing that it uses.
    """
    budget, order = Budget(stop), count()
    outlines = [_outline(world, plan, other) for other in rejected]
    frontier: list[tuple[float, int, Without]] = [(0, next(order), NOTHING)]
    seen = {NOTHING}
    fresh: list[Completion] = []
    for _ in range(MOST_VARIANTS + 4 * len(rejected)):
        soonest = min((completion.finish for completion in fresh), default=NEVER)
        if not frontier or frontier[0][0] > soonest or (frontier[0][0] == soonest and len(fresh) >= MOST_TIES):
            break
        if fresh and budget.half_gone():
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
                    heappush(frontier, (search.low * search.situation.railway.tick, next(order), more))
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


def revise(world: World, plan: FlatPlan, *, stop: Stop = never) -> Completion | None:
    """The best completion among those that give up the fewest agreed steps. Begun steps always stay."""
    budget = Budget(stop)
    tried = takewhile(lambda _: not budget.half_gone(), _cuts(plan))
    barest = tuple(step for step in plan.steps if step.begun)
    sound = dict.fromkeys(_sound(world, plan, steps) for steps in chain(tried, [barest]))
    cuts = sorted(sound, key=len, reverse=True)
    if possible(world, replace(plan, steps=cuts[-1]), budget) is False:
        cuts = cuts[:1]
    for _, equals in groupby(cuts, key=len):
        worthwhile = (steps for steps in equals if steps in (cuts[0], cuts[-1]) or not budget.half_gone())
        # A delivery that comes too soon is better dropped than fetched back, while there are steps to drop.
        found = [
            best_completion(world, replace(plan, steps=steps), budget, Without(recalls=steps != barest))
            for steps in worthwhile
        ]
        if best := min(filter(None, found), key=lambda completion: _rank(world, completion), default=None):
            return best
    return None


def useful(world: World, plan: FlatPlan, engine: str) -> bool:
    """Whether the engine has moved cars in time for a goal, or could still with no other engine's help."""
    goals = [replace(goal, count=1) if goal.count in ("max", None) else goal for goal in plan.goals]
    others = Without(frozenset(world.homes) - {engine})
    situation = Situation(world, replace(plan, goals=tuple(goals)), others)
    if not situation.demands or any(demand.due >= NEVER for demand in situation.demands):
        return True
    rail, last = situation.railway, latest(situation, NEVER)
    for move in situation.table.moves(engine):
        kinds = [(cars.car, cars.cargo) for cars in move.cars]
        if any(leg.kind in kinds and rail.up(move.end) <= by.get(move.step.to or "", -1) for leg, by in last.items()):
            return True
    earliest = Earliest(situation)
    return any(
        rail.departure(a, b, max(time, earliest.pulled[leg.cargo].get(a, NEVER)), engine, leg.cargo) + ticks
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
    new = plan.steps[len(agreed.steps) :] if plan.steps[: len(agreed.steps)] == agreed.steps else plan.steps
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


def _cuts(plan: FlatPlan) -> Iterator[tuple[Step, ...]]:
    """The agreed steps less a tail: of one engine, of two, or of everyone."""
    engines = list(dict.fromkeys(step.engine for step in plan.steps))
    for crew in (*combinations(engines, 1), *combinations(engines, 2), engines):
        for cut in (*(index for index, step in enumerate(plan.steps) if step.engine in crew), len(plan.steps)):
            yield tuple(s for index, s in enumerate(plan.steps) if s.begun or index < cut or s.engine not in crew)


def _sound(world: World, plan: FlatPlan, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The steps, less those that cannot be taken."""
    while True:
        faulty = [p.step for p in simulate(world, replace(plan, steps=steps)).problems if not p.step.begun]
        if not faulty:
            return steps
        index = max(index for index, step in enumerate(steps) if step is faulty[0])
        steps = steps[:index] + steps[index + 1 :]
