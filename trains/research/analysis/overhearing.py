"""The core's table of obligations, for an overhearer of any number of speakers."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from domain.acts import VERDICTS, Kind
from trains.discourse.context import Duty
from trains.discourse.obligations import DEEPEST, MEETS, RULES

PATIENCE = 2  # the utterances that neither raise nor meet an obligation, after which it lapses
ASKED = MEETS[Kind.INFORM]
PROPOSED = {Kind.OFFER: "address-offer", Kind.SUGGEST: "address-suggestion"}
TYPES = (*(duty.value for party, duty in RULES.values() if party == "hearer"), *PROPOSED.values())


@dataclass(frozen=True)
class Move:
    """An act, with what it raises and meets. A tag can narrow those."""

    kind: Kind
    raises: str | None
    meets: frozenset[str]
    continues: bool = False  # its speaker's open question

    @staticmethod
    def of(kind: Kind) -> "Move":
        party, duty = RULES.get(kind, ("hearer", PROPOSED.get(kind)))
        meets = {*MEETS.get(kind, ()), *(PROPOSED.values() if kind in VERDICTS else ())}
        return Move(kind, str(duty) if duty and party == "hearer" else None, frozenset(meets))


MOVES: dict[str, Move] = {kind: Move.of(kind) for kind in Kind}
MOVES |= {
    f"{kind}-{what}": Move(kind, None, frozenset([duty]))
    for kind in VERDICTS
    for what, duty in zip(("request", "offer", "suggestion"), (Duty.ADDRESS, *PROPOSED.values()), strict=True)
}
MOVES |= {
    "open-option": replace(MOVES[Kind.SUGGEST], raises=None),
    "or-clause": replace(MOVES[Kind.WHQ], continues=True),
    "unprompted": replace(MOVES[Kind.INFORM], meets=frozenset()),
    "uptake": replace(MOVES[Kind.ACK], meets=frozenset([Duty.ADDRESS])),
    "receipt": replace(MOVES[Kind.ACK], meets=frozenset([*ASKED, Duty.ADDRESS])),
    "hold": replace(MOVES[Kind.KEEP_TURN], meets=frozenset(ASKED)),
}
CORE = frozenset(kind for kind in Kind if kind.level == "core")


@dataclass(eq=False, slots=True)
class Owed:
    """By whoever heard `asker` make the utterance numbered `source`."""

    type: str
    source: int
    asker: str
    waited: int = 0


class Effect(NamedTuple):
    raised: list[Owed]
    met: list[Owed]
    buried: list[Owed]
    lapsed: list[Owed]


@dataclass
class Floor:
    """Without `lapse` the rules are just the core's, which are the paper's."""

    lapse: bool = True
    open: list[Owed] = field(default_factory=list)  # newest first
    leader: str = ""

    def hear(self, number: int, speaker: str, moves: tuple[Move, ...]) -> Effect:
        effect, busy = Effect([], [], [], []), False
        self.leader = self.leader or speaker
        for move in moves:
            met = self._met_by(move, speaker) if self.open else []
            self._close(met, effect.met)
            if move.kind in CORE and not met and move.kind not in VERDICTS:
                self.leader = speaker
            if move.raises and self.obliges(move):
                self._raise(Owed(move.raises, number, speaker), move.continues and self.lapse, effect)
                busy = True
        if self.open and not (busy or effect.met):
            for owed in self.open:
                owed.waited += 1
            self._close([owed for owed in self.open if self.lapse and owed.waited == PATIENCE], effect.lapsed)
        return effect

    def obliges(self, move: Move) -> bool:
        return bool(move.raises) and (self.lapse or move.kind in RULES)

    def owed_by(self, speaker: str) -> str:
        """The type of the newest obligation that they could meet, unless it has been passed over for long."""
        return next((owed.type for owed in self.open if owed.asker != speaker and owed.waited < PATIENCE), "")

    def _met_by(self, move: Move, speaker: str) -> list[Owed]:
        """The newest obligation that it fits, and that asker's others. Saying anything of substance is a repair."""
        if not (self.lapse or move.kind in MEETS):
            return []
        repairs = Duty.REPAIR if self.lapse and move.kind in CORE else None
        fits = [o for o in self.open if o.asker != speaker and (o.type in move.meets or o.type == repairs)]
        return [owed for owed in fits if owed.asker == fits[0].asker] if self.lapse else fits[:1]

    def _raise(self, new: Owed, continues: bool, effect: Effect) -> None:
        own = [owed for owed in self.open if owed.asker == new.asker]
        if continues and own and own[0].type in ASKED:
            own[0].waited = 0
        elif all(owed.type != new.type for owed in effect.raised):
            self.open.insert(0, new)
            effect.raised.append(new)
            self._close(own[DEEPEST - 1 :], effect.buried)

    def _close(self, closed: list[Owed], record: list[Owed]) -> None:
        for owed in closed:
            self.open.remove(owed)
            record.append(owed)
