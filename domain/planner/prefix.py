"""Which of a plan's steps the planner must keep, and how its own become stops again."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from domain.plan.constraints import Keep
from domain.plan.lifting import lift
from domain.plan.parts import Plan, Stop
from domain.plan.projection import project
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Step
from domain.world import World


@lru_cache(maxsize=16)
def split(world: World, plan: Plan, anew: bool) -> tuple[FlatPlan, tuple[Step, ...]]:
    """The plan with only the steps that stay, and the steps that may give way.

    A stop that stays keeps those before it on its engine's journey, and those of others that it can't do without.
    """
    if not plan.stops:
        return plan.bare, ()
    flat, kept = project(world, plan).flat, {keep.engine for keep in plan.bare.limits(Keep)}
    stops = {id: stop for stop in plan.stops for id in (stop.id, *(work.id for work in stop.work))}
    firm = {stop.id for stop in plan.stops if kept & {None, stop.engine} or not (stop.planned or anew)}
    for stop, before in pairwise(reversed(plan.stops)):
        if stop.id in firm and stop.engine and stop.engine == before.engine:
            firm.add(before.id)
    fixed = {n for n, step in enumerate(flat.steps) if step.begun or stops[step.part].id in firm}

    def only(indexes: set[int]) -> FlatPlan:
        return replace(flat, steps=tuple(step for n, step in enumerate(flat.steps) if n in indexes))

    def faults(indexes: set[int]) -> int:
        return sum(not problem.constraint for problem in simulate(world, only(indexes)).problems)

    helpers = set(range(max(fixed, default=0))) - fixed
    if helpers and (least := faults(fixed | helpers)) < faults(fixed):
        for engine in dict.fromkeys(flat.steps[n].engine for n in sorted(helpers)):
            fewer = {n for n in helpers if flat.steps[n].engine != engine}
            helpers = fewer if faults(fixed | fewer) <= least else helpers
        fixed |= helpers
    return only(fixed), tuple(replace(step, part=0) for n, step in enumerate(flat.steps) if n not in fixed)


def with_steps(world: World, plan: Plan, fixed: FlatPlan, done: FlatPlan) -> Plan:
    """The plan with the steps of a completion. Stops that come out as they were keep their ids."""
    new = lift(world, plan, done.steps)
    if not plan.stops:
        return new
    same: dict[int, Stop] = {}
    for engine in (None, *world.homes):
        was = [stop for stop in plan.itinerary(engine) if all(stop.id != other.id for other in new.stops)]
        made = [stop for stop in new.itinerary(engine) if stop.id >= plan.next_id]
        for old, stop in zip(was, made, strict=False):
            if _unnamed(old) != _unnamed(stop) or any(step.part == old.id for step in fixed.steps):
                break
            same[stop.id] = old
    # Ids decide who has first claim on cars and track, so the old ones will do only if the times stay.
    renamed = replace(new, stops=tuple(same.get(stop.id, stop) for stop in new.stops))
    return renamed if same and same_times(world, renamed, project(world, new).flat) else new


def _unnamed(stop: Stop) -> Stop:
    return replace(stop, id=0, planned=True, work=tuple(replace(work, id=0) for work in stop.work))


def same_times(world: World, plan: Plan, flat: FlatPlan) -> bool:
    ours, theirs = project(world, plan).timetable, simulate(world, flat)
    return {(e.step, e.start) for e in ours.events} == {(e.step, e.start) for e in theirs.events} and not ours.problems
