"""The discourse context, as one agent sees it. It holds only what is still open, so it stays small."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from domain.acts import Act, Kind
from trains.discourse.policy import Policy


class Seat(StrEnum):
    ME = "me"
    OTHER = "other"

    @property
    def opposite(self) -> "Seat":
        return Seat.OTHER if self is Seat.ME else Seat.ME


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
class Entry:
    """A line in the ledger of discourse obligations. With no act that met it and no reason to drop it, it is raised."""

    holder: Seat
    obligation: Obligation
    met_by: int = 0
    dropped: str = ""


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
    id: int = 0  # the number of the act that began it, which a repair may have replaced
    path: str = ""  # its latest states, this one included
    last: Kind | None = None  # the grounding act that brought it here

    @property
    def unclear(self) -> bool:
        """Whether it holds trouble, which is no core act."""
        return any(act.kind is Kind.INITIATE for act in self.acts)

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(act.id for act in self.acts)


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

    # What the latest pass did: the operators that fired, the acts made or heard, and what became of units and duties.
    fired: tuple[str, ...] = ()
    occurred: tuple[Act[Any], ...] = ()
    moved: tuple[Unit, ...] = ()
    ledger: tuple[Entry, ...] = ()

    other_commitments: tuple[Obligation, ...] = ()
    grounded: tuple[Unit, ...] = ()  # each speaker's latest, which can be reopened
    policy: Policy = field(default_factory=Policy)

    def afresh(self) -> "Context":
        """Without the record of the latest pass."""
        return replace(self, fired=(), occurred=(), moved=(), ledger=())

    def owed_by(self, seat: Seat) -> tuple[Obligation, ...]:
        return self.my_obligations if seat is Seat.ME else self.other_obligations

    def undertaken_by(self, seat: Seat) -> tuple[Obligation, ...]:
        return self.commitments if seat is Seat.ME else self.other_commitments

    @property
    def beliefs(self) -> tuple[Act[Any], ...]:
        """What the other has lately asserted, and so believes. I need not agree."""
        return tuple(fact.act for fact in self.memory if fact.predicate == "believes" and fact.act)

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
