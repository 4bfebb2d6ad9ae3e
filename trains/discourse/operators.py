"""Novick's conversational operators (1988, Appendix D), as data under his names.

He gives no conflict resolution. Ours: of the operators that may fire in a phase, the first in this file does.
Operators delete the facts that triggered them, so that chaining ends and the memory stays small.
"""

from dataclasses import dataclass
from enum import Enum, auto

from domain.acts import QUESTIONS, Kind
from trains.discourse.context import Seat

ME, OTHER = Seat.ME, Seat.OTHER
REQUESTS = (Kind.REQUEST, Kind.REQ_REPAIR, Kind.REQ_ACK, *QUESTIONS)
ASSERTIONS = tuple(kind for kind in Kind if kind not in REQUESTS)


class Phase(Enum):
    """The actor decides when to speak and when to stop; the rest fire as soon as they can."""

    ALWAYS = auto()
    SPEAK = auto()
    RELEASE = auto()


@dataclass(frozen=True)
class Pattern:
    """Matches facts. Patterns with `x` share the operator's one variable, an act of one of the `kinds`."""

    predicate: str
    who: Seat
    x: bool = False
    kinds: tuple[Kind, ...] = tuple(Kind)


@dataclass(frozen=True)
class Operator:
    name: str
    given: tuple[Pattern, ...]
    unless: tuple[Pattern, ...] = ()
    act: Kind | None = None
    delete: tuple[Pattern, ...] = ()
    add: tuple[Pattern, ...] = ()
    phase: Phase = Phase.ALWAYS


MY_TURN, OTHERS_TURN = Pattern("turn", ME), Pattern("turn", OTHER)
GIVEN, TAKEN, SILENT = Pattern("give_turn", OTHER), Pattern("take_turn", OTHER), Pattern("silent", OTHER)
I_ASKED_FOR_IT, THEY_ASKED_FOR_IT = Pattern("request_turn", ME), Pattern("request_turn", OTHER)
HOLDING, WANT_THEM_TO_ACT = Pattern("hold_turn", ME), Pattern("wants_act_of", OTHER)
WANT_TO_SPEAK, WANT_X = Pattern("wants", ME), Pattern("wants", ME, x=True)
ASSERTED_X, BELIEVES_X = Pattern("asserted", OTHER, x=True), Pattern("believes", OTHER, x=True)
REQUESTED_X, SERVING_X = Pattern("requested", OTHER, x=True), Pattern("wants_to_serve", ME, x=True)
I_REQUESTED = Pattern("requested", ME)
# Nothing in the appendix deletes hold_turn or the reasons for giving the turn. Here giving it does.
HANDED_OVER = (MY_TURN, HOLDING, WANT_THEM_TO_ACT, I_REQUESTED, THEY_ASKED_FOR_IT)

# fmt: off
OPERATORS = (
    # The information level.
    # Departure: it deletes the very goal that it tested; the printed effect names another.
    Operator("assert", (Pattern("wants", ME, True, ASSERTIONS), MY_TURN),
             delete=(WANT_X,), phase=Phase.SPEAK),
    Operator("do-request", (Pattern("wants", ME, True, REQUESTS), MY_TURN),
             delete=(WANT_X,), add=(I_REQUESTED,), phase=Phase.SPEAK),
    # The hearer records that the speaker believes it, and need not agree.
    Operator("assertion-received", (ASSERTED_X, OTHERS_TURN), unless=(BELIEVES_X,),
             delete=(ASSERTED_X,), add=(BELIEVES_X,)),
    # It clears a request that I already mean to meet. Adopting that goal is the work of an obligation.
    Operator("do-request-received", (REQUESTED_X, SERVING_X), delete=(REQUESTED_X, SERVING_X)),

    # The turn level.
    Operator("recognize-my-turn-2", (GIVEN, I_ASKED_FOR_IT, OTHERS_TURN),
             delete=(OTHERS_TURN, I_ASKED_FOR_IT, GIVEN, SILENT), add=(MY_TURN,)),
    # Departure: as printed it matches whenever a recognize-my-turn does. Here it is for a turn given in silence.
    Operator("acknowledge-my-turn", (OTHERS_TURN, GIVEN, SILENT), act=Kind.ACKNOWLEDGE_TURN,
             delete=(GIVEN, SILENT, OTHERS_TURN), add=(MY_TURN,)),
    Operator("recognize-my-turn-1", (GIVEN, OTHERS_TURN), unless=(I_ASKED_FOR_IT,),
             delete=(OTHERS_TURN, GIVEN), add=(MY_TURN,)),
    Operator("acknowledge-others-turn", (MY_TURN, TAKEN), unless=(WANT_TO_SPEAK,), act=Kind.ACKNOWLEDGE_TURN,
             delete=(TAKEN, *HANDED_OVER), add=(OTHERS_TURN,)),
    # Ours: give way to a barge-in, even with more to say.
    Operator("yield-turn", (MY_TURN, TAKEN, WANT_TO_SPEAK), delete=(TAKEN, *HANDED_OVER), add=(OTHERS_TURN,)),
    # Ours: a repair does not wait to be given the turn.
    Operator("seize-turn", (Pattern("wants", ME, True, (Kind.REPAIR, Kind.REQ_REPAIR)), OTHERS_TURN),
             act=Kind.TAKE_TURN, delete=(OTHERS_TURN, I_ASKED_FOR_IT), add=(MY_TURN,)),
    Operator("request-turn", (WANT_TO_SPEAK, OTHERS_TURN), unless=(I_ASKED_FOR_IT,), act=Kind.REQUEST_TURN,
             add=(I_ASKED_FOR_IT,)),
    Operator("hold-turn", (WANT_TO_SPEAK, MY_TURN), unless=(HOLDING,), act=Kind.KEEP_TURN, add=(HOLDING,)),

    Operator("give-turn-3", (I_REQUESTED, MY_TURN), act=Kind.ASSIGN_TURN,
             delete=HANDED_OVER, add=(OTHERS_TURN,), phase=Phase.RELEASE),
    Operator("give-turn-2", (THEY_ASKED_FOR_IT, MY_TURN), unless=(WANT_TO_SPEAK,), act=Kind.ASSIGN_TURN,
             delete=HANDED_OVER, add=(OTHERS_TURN,), phase=Phase.RELEASE),
    Operator("give-turn-1", (WANT_THEM_TO_ACT, MY_TURN), act=Kind.RELEASE_TURN,
             delete=HANDED_OVER, add=(OTHERS_TURN,), phase=Phase.RELEASE),
)
# fmt: on
