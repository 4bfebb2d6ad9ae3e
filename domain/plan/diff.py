"""The difference between two plans, part by part. Every reply to a change is worded from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from domain.plan.parts import Limit, Plan, Stop
from domain.plan.steps import Goal

P = TypeVar("P", Goal, Limit, Stop)


@dataclass(frozen=True)
class Changes(Generic[P]):
    added: tuple[P, ...]
    dropped: tuple[P, ...]
    changed: tuple[tuple[P, P], ...]  # as it was, and as it is


@dataclass(frozen=True)
class Diff:
    goals: Changes[Goal]
    limits: Changes[Limit]
    stops: Changes[Stop]


def diff(old: Plan, new: Plan) -> Diff:
    return Diff(_changes(old.goals, new.goals), _changes(old.limits, new.limits), _changes(old.stops, new.stops))


def _changes(old: Sequence[P], new: Sequence[P]) -> Changes[P]:
    before, after = {part.id: part for part in old}, {part.id: part for part in new}
    return Changes(
        tuple(part for part in new if part.id not in before),
        tuple(part for part in old if part.id not in after),
        tuple((before[part.id], part) for part in new if before.get(part.id, part) != part),
    )
