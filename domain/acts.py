"""Conversation acts on their four levels (Traum and Hinkelman, 1992). Their content is the task's business."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

C_co = TypeVar("C_co", covariant=True)


class Kind(StrEnum):
    TAKE_TURN = "take-turn"
    KEEP_TURN = "keep-turn"
    RELEASE_TURN = "release-turn"
    ASSIGN_TURN = "assign-turn"
    REQUEST_TURN = "request-turn"
    ACKNOWLEDGE_TURN = "acknowledge-turn"

    INITIATE = "initiate"
    CONTINUE = "continue"
    ACK = "ack"
    REPAIR = "repair"
    REQ_REPAIR = "req-repair"
    REQ_ACK = "req-ack"
    CANCEL = "cancel"

    INFORM = "inform"
    SUGGEST = "suggest"
    REQUEST = "request"
    ACCEPT = "accept"
    REJECT = "reject"
    PROMISE = "promise"
    OFFER = "offer"
    YNQ = "ynq"
    WHQ = "whq"
    CHECK = "check"
    EVAL = "eval"

    QUESTION_AND_ANSWER = "question-and-answer"
    ELABORATE = "elaborate"
    SUMMARISE = "summarise"
    CLARIFY = "clarify"

    @property
    def level(self) -> str:
        if self.endswith("-turn"):
            return "turn-taking"
        return "grounding" if self in GROUNDING else "argumentation" if self in ARGUMENTATION else "core"


GROUNDING = (Kind.INITIATE, Kind.CONTINUE, Kind.ACK, Kind.REPAIR, Kind.REQ_REPAIR, Kind.REQ_ACK, Kind.CANCEL)
ARGUMENTATION = (Kind.QUESTION_AND_ANSWER, Kind.ELABORATE, Kind.SUMMARISE, Kind.CLARIFY)
QUESTIONS = (Kind.YNQ, Kind.WHQ, Kind.CHECK)
PROPOSALS = (Kind.SUGGEST, Kind.OFFER)
VERDICTS = (Kind.ACCEPT, Kind.REJECT)


@dataclass(frozen=True)
class Act(Generic[C_co]):
    """The discourse core numbers acts as they occur; `about` is the number of the act that this one responds to."""

    kind: Kind
    content: C_co | None = None
    id: int = 0
    about: int = 0
    argument: Kind | None = None  # the argumentation act that this is part of
    also: tuple[int, ...] = ()  # the other acts that it responds to
    words: str = field(default="", compare=False)
    volunteered: bool = False  # it is no response, whatever its speaker owes

    @property
    def responds_to(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(number for number in (self.about, *self.also) if number))


@dataclass(frozen=True)
class Utterance(Generic[C_co]):
    """One line from the other speaker. With no acts and no trouble, it hands over the turn and the initiative."""

    acts: tuple[Act[C_co], ...] = ()
    trouble: tuple[C_co, ...] = ()  # the parts that were not understood
    keeps_turn: bool = False
