"""The discourse context, as one agent sees it. It holds only what is still open, so it stays small."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from domain.acts import Act


class Seat(StrEnum):
    ME = "me"
    OTHER = "other"


class Duty(StrEnum):
    ADDRESS = "address"
    ANSWER_IF = "answer-if"
    CHECK_IF = "check-if"
    INFORM_REF = "inform-ref"
    REPAIR = "repair"
    ACHIEVE = "achieve"


@dataclass(frozen=True)
class Obligation:
    duty: Duty
    act: Act[Any]


@dataclass(frozen=True)
class Intention:
    """An act that waits for the turn, with the obligation that it will discharge."""

    act: Act[Any]
    cause: Obligation | None = None


@dataclass(frozen=True)
class Unit:
    """A discourse unit: acts that are grounded together. `state` is a state of the grounding automaton."""

    initiator: Seat
    state: str
    acts: tuple[Act[Any], ...]


@dataclass(frozen=True)
class Proposal:
    act: Act[Any]
    by: Seat
    verdict: Act[Any] | None = None  # the other's accept or reject, heard but not yet acted on


@dataclass(frozen=True)
class Fact:
    """One item in the memory that Novick's operators read and write."""

    predicate: str
    who: Seat
    act: Act[Any] | None = None


@dataclass(frozen=True)
class Context:
    # The six fields of the paper. Stacks have the newest first; the turn holder is a fact in `memory`.
    my_obligations: tuple[Obligation, ...] = ()
    other_obligations: tuple[Obligation, ...] = ()
    memory: tuple[Fact, ...] = ()
    intended: tuple[Intention, ...] = ()
    ungrounded: tuple[Unit, ...] = ()
    unaccepted: tuple[Proposal, ...] = ()
    goals: tuple[str, ...] = ()

    commitments: tuple[Obligation, ...] = ()
    initiative: Seat = Seat.OTHER
    last_said: tuple[Act[Any], ...] = ()  # what "pardon?" asks for
    reminded: tuple[int, ...] = ()  # my open acts that I have already come back to
    turn_began: int = 0  # the first act number of this exchange
    next_id: int = 1

    # What the latest pass did: the operators that fired, and the acts that were made or heard.
    fired: tuple[str, ...] = ()
    occurred: tuple[Act[Any], ...] = ()

    @property
    def turn(self) -> Seat | None:
        return next((fact.who for fact in self.memory if fact.predicate == "turn"), None)

    @property
    def wants_turn(self) -> bool:
        return Fact("request_turn", Seat.ME) in self.memory

    @property
    def my_proposal(self) -> Act[Any] | None:
        """My newest proposal that waits for a verdict."""
        return next((p.act for p in reversed(self.unaccepted) if p.by is Seat.ME and p.verdict is None), None)
