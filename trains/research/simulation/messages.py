"""The content of the manager's acts, and of the assistant's as the manager understands them."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from domain.plan.constraints import Constraint
from domain.plan.steps import Goal, Step

Term = Goal | Constraint
Table = dict[str, Any]  # one of `Turn.tables`


@dataclass(frozen=True)
class Line:
    """Something to say: a key of data/manager.toml, and what it is about."""

    topic: str
    term: Term | None = None
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Echo:
    """Goals and constraints said back. `changed`: in place of earlier ones. `whole`: these are all the goals."""

    terms: tuple[Term, ...]
    changed: bool = False
    whole: bool = False


@dataclass(frozen=True)
class Itinerary:
    """Steps that the assistant told."""

    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Gap:
    """The part of a goal that the assistant asks for: its count, city or cargo."""

    part: str
    cargo: str | None = None


class News(Enum):
    STRAY = auto()  # a change of a kind that the manager never asks for
    CLEARED = auto()
    IMPOSSIBLE = auto()
    SAME_PLAN = auto()
    DISPATCHED = auto()
    GOODBYE = auto()


Message = Echo | Itinerary | Gap | News
