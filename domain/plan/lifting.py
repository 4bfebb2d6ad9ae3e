"""A planner's steps as stops, so that a proposal can be edited like any other plan."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from domain.plan.constraints import Keep
from domain.plan.parts import Limit, Plan, Stop, Work, in_order
from domain.plan.projection import project
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Step
from domain.plan.timetable import Event
from domain.world import World


def lift(world: World, plan: Plan, steps: tuple[Step, ...], planned: bool = True) -> Plan:
    """The plan with these steps. Its parts keep their ids, as far as their steps are all still among these."""
    had, kept = Counter(step.part for step in project(world, plan).flat.steps), Counter(step.part for step in steps)
    lost = {part for part in had if kept[part] < had[part]}
    for engine in world.homes:  # new stops go last, so all that follows the remains of a lost part is made anew
        own = [step.part for step in steps if step.engine == engine and not step.begun]
        first = next((n for n, part in enumerate(own) if part in lost), len(own))
        lost |= set(own[first:]) - {0}
        for before, stop in pairwise(plan.itinerary(engine)):
            lost |= {stop.id} if before.id in lost else set()
    stops = [replace(s, work=tuple(w for w in s.work if w.id not in lost)) for s in plan.stops if s.id not in lost]
    stops = [stop for stop in stops if stop.work or had[stop.id] or (stop.engine and not stop.planned)]
    lifter = _Lifter(stops, plan.next_id, planned)
    lifter.sealed = plan.next_id if Keep() in plan.constraints else 0
    for event in simulate(world, replace(plan.bare, steps=steps)).events:
        if not event.step.begun and (not event.step.part or event.step.part in lost):
            lifter.add(event)
    exact = replace(plan, stops=in_order(lifter.stops), next_id=lifter.next_id)
    unsaid = project(world, exact).unsaid

    def loosened(stop: Stop) -> Stop:
        """Leave unsaid what would be derived anyway, so that it follows later edits."""
        work = tuple(
            replace(w, count=None)
            if w.id >= plan.next_id and w.action is not Action.COUPLE and unsaid.get(w.id) == w.count
            else w
            for w in stop.work
        )
        return replace(stop, work=work, tracks=() if unsaid.get(stop.id) == stop.tracks else stop.tracks)

    return replace(exact, stops=tuple(map(loosened, exact.stops)))


def named(world: World, flat: FlatPlan) -> Plan:
    """A flat plan with an id for each part."""
    goals = tuple(replace(goal, id=n) for n, goal in enumerate(flat.goals, 1))
    limits = tuple(Limit(rule, n) for n, rule in enumerate(flat.constraints, len(goals) + 1))
    lifter = _Lifter([], len(goals) + len(limits) + 1, planned=False)
    begun = [replace(e.step, part=lifter.add(e)) for e in simulate(world, flat).events if e.step.begun]
    past = [replace(stop, tracks=()) for stop in lifter.stops]
    plan = Plan(goals, limits, flat.subgoals, in_order(past), tuple(begun), flat.now, lifter.next_id)
    return lift(world, plan, (*begun, *(replace(step, part=0) for step in flat.steps if not step.begun)), False)


class _Lifter:
    """An engine gets a stop wherever it works, waits, turns back or ends."""

    def __init__(self, stops: list[Stop], next_id: int, planned: bool) -> None:
        self.stops, self.next_id, self.planned = stops, next_id, planned
        self.sealed = 0  # stops with lower ids take no more work
        self.arrivals: dict[int, float] = {}  # of the stops made here

    def add(self, event: Event) -> int:
        """Gives the id of the part that the step now belongs to."""
        step = event.step
        index = max((n for n, stop in enumerate(self.stops) if stop.engine == step.engine), default=None)
        last = None if index is None or step.engine is None else self.stops[index]
        if (
            step.to
            and last
            and self.arrivals.get(last.id) == event.start
            and not last.work
            and step.to not in last.tracks
        ):
            stop = replace(last, city=step.to, tracks=(*last.tracks, step.to))
        elif step.to:
            leave = 0 if step.begun else step.not_before
            stop = Stop(
                step.engine, step.to, leave=leave, tracks=(step.at, step.to), id=self._id(), planned=self.planned
            )
        else:
            # The planner's work is kept out of a dictated stop, where it could never give way.
            fits = last and (last.city, last.planned) == (step.at, self.planned) and last.id >= self.sealed
            here = last if fits else None
            stop = here or Stop(step.engine, step.at, id=self._id(), planned=self.planned)
            time = event.end if step.action is Action.WAIT else step.not_before
            work = Work(step.action, step.car, step.cargo, step.count or None, time, id=self._id())
            stop = replace(stop, work=(*stop.work, work))
        if index is not None and last and stop.id == last.id:
            self.stops[index] = stop
        else:
            self.stops.append(stop)
        self.arrivals[stop.id] = event.end
        return stop.id if step.to else stop.work[-1].id

    def _id(self) -> int:
        self.next_id += 1
        return self.next_id - 1
