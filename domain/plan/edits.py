"""The edits to a plan. Each is a pure function from a plan to a plan, or raises a `Refusal` with its reason."""

from dataclasses import dataclass, replace
from typing import Protocol

from domain.notes import Note, note
from domain.plan.constraints import (
    Aim,
    Ban,
    Carrier,
    Closed,
    Constraint,
    Hold,
    MakeAt,
    MaxEngines,
    NotCarrier,
    OnlyEngines,
    Precedes,
    Reserved,
)
from domain.plan.parts import Limit, Plan, Stop, Work, in_order
from domain.plan.projection import project
from domain.plan.simulator import simulate
from domain.plan.steps import Goal, Subgoal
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
        times = {name: t + self.hours for name in ("by", "unload_by") if (t := getattr(goal, name)) is not None}
        if self.hours and times["by"] <= plan.now:
            raise Refusal(note("time-is-already", time=plan.now))
        count = goal.count + self.cars if isinstance(goal.count, int) else goal.count
        exact = times["by"] if goal.by is not None and goal.by == goal.not_before else goal.not_before
        return ChangeGoal(replace(goal, count=count, not_before=exact, **times)).apply(world, plan)


@dataclass(frozen=True)
class DropGoal:
    id: int

    def apply(self, world: World, plan: Plan) -> Plan:
        _unmade(plan, self.id)
        limits = (
            x for x in plan.limits if not (isinstance(x.rule, Precedes) and self.id in (x.rule.first, x.rule.then))
        )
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
    """It takes the place of any that it contradicts."""

    rule: Constraint

    def apply(self, world: World, plan: Plan) -> Plan:
        rule = self.rule
        if isinstance(rule, Closed) and rule.b not in world.neighbours[rule.a]:
            raise Refusal(note("no-track", city=rule.a, to=rule.b))
        if rule in plan.constraints:
            return plan
        kept = [limit for limit in plan.limits if not _supersedes(rule, limit.rule)]
        if len(kept) >= MAX_CONSTRAINTS:
            raise Refusal(note("too-many-limits", most=MAX_CONSTRAINTS))
        limited = replace(plan, limits=(*kept, Limit(rule, plan.next_id)), next_id=plan.next_id + 1)
        if isinstance(rule, Reserved) and simulate(world, limited.bare).events != simulate(world, plan.bare).events:
            raise Refusal(note("has-begun", city=rule.city))  # its cars are already in use
        return limited


@dataclass(frozen=True)
class LiftLimit:
    id: int

    def apply(self, world: World, plan: Plan) -> Plan:
        return replace(plan, limits=tuple(limit for limit in plan.limits if limit.id != self.id))


@dataclass(frozen=True)
class Delay:
    """A train between cities arrives so much later. One in a city leaves so much later."""

    engine: str
    hours: float

    def apply(self, world: World, plan: Plan) -> Plan:
        table = project(world, plan).timetable
        moves = table.moves(self.engine)
        if running := next((move.step for move in moves if move.step.begun and move.end > plan.now), None):
            late = replace(running, late=running.late + self.hours)
            return replace(plan, begun=tuple(late if step is running else step for step in plan.begun))
        held = [hold.until for hold in plan.bare.limits(Hold) if hold.engine == self.engine]
        due = next((move.start for move in moves if not move.step.begun), max([plan.now, *held]))
        return AddLimit(Hold(due + self.hours, self.engine)).apply(world, plan)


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


def _supersedes(new: Constraint, old: Constraint) -> bool:
    match new, old:
        case (OnlyEngines(), OnlyEngines()) | (MaxEngines(), MaxEngines()) | (Aim(), Aim()):
            return True
        case OnlyEngines(engines), Ban(engine, _, None):
            return engine in engines
        case Closed(), Closed():
            same = {new.a, new.b} == {old.a, old.b} and (new.engine, new.cargo) == (old.engine, old.cargo)
            return same and _overlap(new, old)
        case Ban(), Ban():
            return new.engine == old.engine and _overlap(new, old)
        case (Carrier(), NotCarrier()) | (NotCarrier(), Carrier()):
            return vars(new) == vars(old)
        case Hold(), Hold():
            return new.engine == old.engine
        case (MakeAt(), MakeAt()) | (Carrier(), Carrier()):
            return bool(vars(new)["cargo"] == vars(old)["cargo"])
        case Precedes(), Precedes():
            return old.then in (None, new.first) and new.then in (None, old.first)
    return False


def _overlap(new: Ban | Closed, old: Ban | Closed) -> bool:
    return new.start <= (old.until or new.start) and old.start <= (new.until or old.start)
