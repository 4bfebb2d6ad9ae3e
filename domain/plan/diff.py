"""The difference between two plans, part by part. Every reply to a change is worded from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from domain.plan.parts import Limit, Plan, Stop
from domain.plan.steps import Goal, Step, Subgoal

P = TypeVar("P", Goal, Limit, Stop)


@dataclass(frozen=True)
class Changes(Generic[P]):
    added: tuple[P, ...]
    dropped: tuple[P, ...]
    changed: tuple[tuple[P, P], ...]  # as it was, and as it is
    order: tuple[int, ...]  # the ids afterwards, if the parts that stayed are in another order or any were added

    def __bool__(self) -> bool:
        return bool(self.added or self.dropped or self.changed or self.order)

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(part.id for part in (*self.added, *(new for _, new in self.changed)))

    def applied(self, old: Sequence[P]) -> tuple[P, ...]:
        parts = {part.id: part for part in old if part not in self.dropped}
        parts |= {part.id: part for part in self.added} | {new.id: new for _, new in self.changed}
        return tuple(parts[id] for id in self.order or parts)


@dataclass(frozen=True)
class Diff:
    """The last three are None where they stayed as they were."""

    goals: Changes[Goal]
    limits: Changes[Limit]
    stops: Changes[Stop]
    subgoals: tuple[Subgoal, ...] | None
    begun: tuple[Step, ...] | None
    now: float | None

    def applied(self, old: Plan) -> Plan:
        rest = {name: value for name in ("subgoals", "begun", "now") if (value := getattr(self, name)) is not None}
        goals, limits = self.goals.applied(old.goals), self.limits.applied(old.limits)
        stops = self.stops.applied(old.stops)
        ids = [*self.goals.ids, *self.limits.ids, *self.stops.ids, *(work.id for stop in stops for work in stop.work)]
        next_id = max(old.next_id, max(ids, default=0) + 1)
        return replace(old, goals=goals, limits=limits, stops=stops, next_id=next_id, **rest)


def diff(old: Plan, new: Plan) -> Diff:
    return Diff(
        _changes(old.goals, new.goals),
        _changes(old.limits, new.limits),
        _changes(old.stops, new.stops),
        new.subgoals if new.subgoals != old.subgoals else None,
        new.begun if new.begun != old.begun else None,
        new.now if new.now != old.now else None,
    )


def _changes(old: Sequence[P], new: Sequence[P]) -> Changes[P]:
    before, after = {part.id: part for part in old}, {part.id: part for part in new}
    return Changes(
        tuple(part for part in new if part.id not in before),
        tuple(part for part in old if part.id not in after),
        tuple((before[part.id], part) for part in new if before.get(part.id, part) != part),
        tuple(after) if [id for id in before if id in after] != list(after) else (),
    )
