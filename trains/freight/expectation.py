"""What the assistant is waiting for. It is one thing at a time."""

from dataclasses import dataclass

from domain.meaning import Clause
from domain.notes import Offer
from trains.freight.history import Version


@dataclass(frozen=True)
class Missing:
    """Clauses that could not be carried out. An answer may fill the slot `role`, or mend one that names nothing."""

    clauses: tuple[Clause, ...]
    role: str | None = None


@dataclass(frozen=True)
class Choice:
    """Which of the engines that I listed is to be used."""


@dataclass(frozen=True)
class Confirmation:
    """Whether I read a change rightly, with the plan for either answer. It lapses after the user's next turn."""

    yes: Version
    no: Version
    turn: int


@dataclass(frozen=True)
class Verdict:
    offer: Offer


Expectation = Missing | Choice | Confirmation | Verdict
