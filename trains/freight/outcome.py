"""What the freight task's parts hand back: a new desk, and acts whose content is notes."""

from dataclasses import dataclass

from domain.acts import Act, Kind
from domain.notes import Note
from trains.discourse import Seat
from trains.freight.desk import Desk


@dataclass(frozen=True)
class Outcome:
    desk: Desk
    acts: tuple[Act[object], ...] = ()
    initiative: Seat | None = None


def say(kind: Kind, *notes: Note, argument: Kind | None = None) -> Act[object]:
    return Act(kind, notes or None, argument=argument)


def tell(desk: Desk, *notes: Note, kind: Kind = Kind.INFORM, initiative: Seat | None = None) -> Outcome:
    return Outcome(desk, (say(kind, *notes),), initiative)
