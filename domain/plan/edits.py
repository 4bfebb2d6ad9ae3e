"""The edits to a plan. Each is a pure function from a plan to a plan, or raises a `Refusal` with its reason."""

from dataclasses import dataclass, replace
from typing import Protocol

from domain.notes import Note, note
from domain.plan.constraints import Constraint, Forbid, Require, goals_named
from domain.plan.delays import delayed
from domain.plan.parts import Limit, Plan, Stop, Work, in_order
from domain.plan.projection import project
from domain.plan.rivals import supersedes
from domain.plan.steps import Goal, Subgoal
from domain.plan.times import exact
from domain.world import World

MAX_GOALS, MAX_CONSTRAINTS, MAX_STOPS = 30, 100, 200


class Refusal(Exception):
    """With `asks`, the slot of that name is missing or unclear, and the reason is a question."""

    def __init__(self, reason: Note, asks: str | None = None) -> None:
        self.reason, self.asks = reason, asks


class Edit(Protocol):
    def apply(self, world: World, plan: Plan) -> Plan:
        """A part that is added gets the id `plan.next_id`."""


@dataclass(frozen=True)
class AddGoal:
    goal: Goal

    def apply(self, world: World, plan: Plan) -> Plan:
        if len(plan.goals) >= MAX_GOALS:
            raise Refusal(note("too-many-goals", most=MAX_GOALS))
        return replace(plan, goals=(*plan.goals, replace(_sound(self.goal), id=plan.next_id)), next_id=plan.next_id + 1)


@dataclass(frozen=True)
class ChangeGoal:
    goal: Goal  # takes the place of the one with its id

    def apply(self, world: World, plan: Plan) -> Plan:
        _unmade(plan, self.goal.id)
        return replace(plan, goals=tuple(_sound(self.goal) if g.id == self.goal.id else g for g in plan.goals))


@dataclass(frozen=True)
class AdjustGoal:
    """So many cars more, or hours later. Both may be negative."""

    id: int
    cars: int = 0
    hours: float = 0

    def apply(self, world: World, plan: Plan) -> Plan:
        goal = plan.goal(self.id)
        if (self.cars and not isinstance(goal.count, int)) or (self.hours and goal.by is None):
            raise Refusal(note("no-number-to-change" if self.cars else "no-deadline-to-move", goal=goal))
        by, unload_by = (None if time is None else exact(time + self.hours) for time in (goal.by, goal.unload_by))
        if self.hours and by is not None and by <= plan.now:
            raise Refusal(note("time-is-already", time=plan.now))
        count = goal.count + self.cars if isinstance(goal.count, int) else goal.count
        opens = by if goal.by is not None and goal.by == goal.not_before else goal.not_before
        return ChangeGoal(replace(goal, count=count, not_before=opens, by=by, unload_by=unload_by)).apply(world, plan)


@dataclass(frozen=True)
class DropGoal:
    id: int

    def apply(self, world: World, plan: Plan) -> Plan:
        _unmade(plan, self.id)
        limits = (limit for limit in plan.limits if self.id not in goals_named(limit.rule))
        return replace(plan, goals=tuple(goal for goal in plan.goals if goal.id != self.id), limits=tuple(limits))


@dataclass(frozen=True)
class AddSubgoal:
    subgoal: Subgoal

    def apply(self, world: World, plan: Plan) -> Plan:
        return replace(plan, subgoals=tuple(dict.fromkeys((*plan.subgoals, self.subgoal)))[-MAX_GOALS:])


@dataclass(frozen=True)
class InsertStop:
    stop: Stop
    before: int | None = None  # the id of one of the engine's stops; None for the end of its journey

    def apply(self, world: World, plan: Plan) -> Plan:
        if len(plan.stops) >= MAX_STOPS:
            raise Refusal(note("too-many-stops", most=MAX_STOPS))
        return replace(_placed(plan, replace(self.stop, id=plan.next_id), self.before), next_id=plan.next_id + 1)


@dataclass(frozen=True)
class MoveStop:
    id: int
    before: int | None = None

    def apply(self, world: World, plan: Plan) -> Plan:
        if self.id == self.before:
            return plan
        return _placed(DropStop(self.id).apply(world, plan), plan.stop(self.id), self.before)


@dataclass(frozen=True)
class ChangeStop:
    stop: Stop  # takes the place of the one with its id

    def apply(self, world: World, plan: Plan) -> Plan:
        old, changed = _ahead(plan, self.stop.id), _with_stop(plan, self.stop)
        moved = old.city != self.stop.city
        if any(plan.has_begun(work) and (moved or work not in self.stop.work) for work in old.work):
            raise _has_begun(old)
        # If a journey that has begun now ends where it was broken off, the stops put before it would count as past.
        if any(stop not in changed.ahead(old.engine) for stop in plan.ahead(old.engine) if stop != old):
            raise _has_begun(old)
        return changed


@dataclass(frozen=True)
class DropStop:
    id: int

    def apply(self, world: World, plan: Plan) -> Plan:
        if any(map(plan.has_begun, _ahead(plan, self.id).work)):
            raise _has_begun(plan.stop(self.id))
        return replace(plan, stops=tuple(stop for stop in plan.stops if stop.id != self.id))


@dataclass(frozen=True)
class HandOver:
    """The stops go to the end of another engine's journey."""

    stops: tuple[int, ...]
    engine: str

    def apply(self, world: World, plan: Plan) -> Plan:
        for stop in [plan.stop(id) for id in self.stops]:
            plan = _placed(DropStop(stop.id).apply(world, plan), replace(stop, engine=self.engine), None)
        return plan


@dataclass(frozen=True)
class AddWork:
    stop: int
    work: Work

    def apply(self, world: World, plan: Plan) -> Plan:
        stop = plan.stop(self.stop)
        if plan.begun and stop.engine and stop not in plan.ahead(stop.engine):
            calls = project(world, plan).calls[stop.engine]
            if not any(call.stop == stop.id and not call.past for call in calls):
                raise _has_begun(stop)
        stop = replace(stop, work=(*stop.work, replace(self.work, id=plan.next_id)))
        return replace(_with_stop(plan, stop), next_id=plan.next_id + 1)


@dataclass(frozen=True)
class ChangeWork:
    work: Work  # takes the place of that with its id

    def apply(self, world: World, plan: Plan) -> Plan:
        return _reworked(plan, self.work.id, self.work)


@dataclass(frozen=True)
class DropWork:
    id: int

    def apply(self, world: World, plan: Plan) -> Plan:
        return _reworked(plan, self.id)


@dataclass(frozen=True)
class AddLimit:
    """It takes the place of any that it contradicts, or wholly covers."""

    rule: Constraint

    def apply(self, world: World, plan: Plan) -> Plan:
        if self.rule in plan.constraints:
            return plan
        added = replace(plan, limits=(*plan.limits, Limit(self.rule, plan.next_id)), next_id=plan.next_id + 1)
        added = ChangeLimit(added.limits[-1]).apply(world, added)
        if len(added.limits) > MAX_CONSTRAINTS:
            raise Refusal(note("too-many-limits", most=MAX_CONSTRAINTS))
        return added


@dataclass(frozen=True)
class ChangeLimit:
    limit: Limit  # takes the place of the one with its id, and of its rivals

    def apply(self, world: World, plan: Plan) -> Plan:
        rule, now = self.limit.rule, max(plan.now, world.start)
        if isinstance(rule, Forbid | Require):
            a, b = rule.pattern.origin, rule.pattern.to
            if a and b and b not in world.neighbours[a]:
                raise Refusal(note("no-track", city=a, to=b))
        kept = (x for x in plan.limits if x.id == self.limit.id or not supersedes(rule, x.rule, now))
        return replace(plan, limits=tuple(self.limit if x.id == self.limit.id else x for x in kept))


@dataclass(frozen=True)
class LiftLimit:
    id: int

    def apply(self, world: World, plan: Plan) -> Plan:
        return replace(plan, limits=tuple(limit for limit in plan.limits if limit.id != self.id))


@dataclass(frozen=True)
class Delay:
    """The engine, or the work on the cargo, loses these hours: in that city, or now.

    What has begun ends later. What has not is held by a rule, so that a new plan cannot get round the delay.
    """

    hours: float
    engine: str | None = None
    cargo: str | None = None
    at: str | None = None

    def apply(self, world: World, plan: Plan) -> Plan:
        hit = delayed(project(world, plan), self.hours, self.engine, self.cargo, self.at)
        if hit is None:
            raise Refusal(note("no-call", engine=self.engine, city=self.at))
        if isinstance(hit, Forbid):
            return AddLimit(hit).apply(world, plan)
        late = replace(hit, late=exact(hit.late + self.hours))
        return replace(plan, begun=tuple(late if step is hit else step for step in plan.begun))


def _sound(goal: Goal) -> Goal:
    if isinstance(goal.count, int) and goal.count < 1:
        raise Refusal(note("no-count"))
    return goal


def _unmade(plan: Plan, id: int) -> None:
    if plan.goal(id).made:
        raise Refusal(note("already-delivered", goal=plan.goal(id)))


def _has_begun(stop: Stop) -> Refusal:
    return Refusal(note("has-begun", city=stop.city))


def _ahead(plan: Plan, id: int) -> Stop:
    stop = plan.stop(id)
    if stop not in plan.ahead(stop.engine):
        raise _has_begun(stop)
    return stop


def _placed(plan: Plan, stop: Stop, before: int | None) -> Plan:
    if before is not None:
        _ahead(plan, before)
    index = next((n for n, other in enumerate(plan.stops) if other.id == before), len(plan.stops))
    return replace(plan, stops=in_order((*plan.stops[:index], stop, *plan.stops[index:])))


def _with_stop(plan: Plan, stop: Stop) -> Plan:
    return replace(plan, stops=tuple(stop if other.id == stop.id else other for other in plan.stops))


def _reworked(plan: Plan, id: int, *new: Work) -> Plan:
    stop = plan.stop(id)
    if any(work.id == id and plan.has_begun(work) for work in stop.work):
        raise _has_begun(stop)
    return _with_stop(plan, replace(stop, work=tuple(w for old in stop.work for w in (new if old.id == id else [old]))))
