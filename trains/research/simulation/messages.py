"""The content of the manager's acts, and of the assistant's as the manager understands them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from domain.plan.constraints import Constraint
from domain.plan.steps import Goal, Step

Term = Goal | Constraint
Table = dict[str, Any]  # one of `Turn.tables`


@dataclass(frozen=True)
class Line:
    """Something to say: a key of data/manager.toml, and what it is about."""

    topic: str
    term: Term | Step | None = None


@dataclass(frozen=True)
class Echo:
    """Orders, rules or steps said back."""

    phrases: tuple[str, ...]
    orders_only: bool
    changed: bool  # they take the place of earlier ones
    whole: bool  # they are all the orders


@dataclass(frozen=True)
class Itinerary:
    """The steps of a proposal. One that `amends` the last leaves out the engines that go on as before."""

    steps: tuple[Step, ...] = ()
    amends: bool = False
    idle: tuple[str, ...] = ()  # the engines that it no longer needs

    def after(self, last: "Itinerary") -> "Itinerary":
        altered = {*self.idle, *(step.engine for step in self.steps)}
        kept = [step for step in last.steps if self.amends and step.engine not in altered]
        return Itinerary((*kept, *self.steps))


@dataclass(frozen=True)
class Gap:
    """The part of an order that the assistant asks for: its count, city or cargo."""

    part: str
    cargo: str | None = None


class News(StrEnum):
    """Each is a key of data/manager.toml."""

    STRAY = "stray"  # a change of a kind that the manager never asks for
    CLEARED = "cleared"
    IMPOSSIBLE = "impossible"
    DISPATCHED = "dispatched"
    GOODBYE = "goodbye"


Message = Echo | Itinerary | Gap | News | str  # text is a reading that the assistant wants checked
