"""What the freight task's parts hand back: a new state, and acts whose content is notes."""

from dataclasses import dataclass

from domain.acts import Act, Kind
from domain.notes import Note
from trains.discourse import Seat
from trains.freight.state import FreightState


@dataclass(frozen=True)
class Outcome:
    state: FreightState
    acts: tuple[Act[object], ...] = ()
    initiative: Seat | None = None


def say(kind: Kind, *notes: Note, argument: Kind | None = None) -> Act[object]:
    return Act(kind, notes or None, argument=argument)


def tell(state: FreightState, *notes: Note, kind: Kind = Kind.INFORM, initiative: Seat | None = None) -> Outcome:
    return Outcome(state, (say(kind, *notes),), initiative)
