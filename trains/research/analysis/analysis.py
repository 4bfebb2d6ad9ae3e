"""Table 1 over one dialogue. The first speaker takes one seat of the discourse core, and the second the other."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from domain.acts import PROPOSALS, Act, Kind
from trains.discourse import Context, Seat
from trains.discourse.obligations import link, observe
from trains.research.analysis.tags import Tags
from trains.research.analysis.transcript import Line, folded
from trains.turn import Json

Unknown = Callable[[Line, str], None]


@dataclass
class Dialogue:
    """Its `utterances` are analysed as they are drawn, and `summary` tells of those so far."""

    name: str | None
    speakers: tuple[str, ...]
    context: Context = field(default_factory=Context)
    count: int = 0
    tally: Counter[str] = field(default_factory=Counter)
    initiative: Counter[str] = field(default_factory=Counter)
    leader: str = ""
    proposer: Seat | None = None  # of a suggestion in the last utterance

    def utterances(self, lines: Iterable[Line], tags: Tags, unknown: Unknown) -> Iterator[Json]:
        for line in lines:
            seat = Seat.ME if folded(line.speaker) == folded(self.speakers[0]) else Seat.OTHER
            kinds, strange = (self._guessed(line, seat), []) if line.tags is None else tags.read(line.tags)
            for tag in strange:
                unknown(line, tag)
            yield self._observed(line, seat, kinds) | ({"unknown": strange} if strange else {})

    def _guessed(self, line: Line, seat: Seat) -> list[Kind]:
        from trains.research.analysis.guessing import guess  # only this needs spaCy

        return guess(line.text, [owed.duty for owed in self.context.owed_by(seat)], self.proposer is seat.opposite)

    def _observed(self, line: Line, seat: Seat, kinds: list[Kind]) -> Json:
        self.count += 1
        context, leads = self.context.afresh(), False
        for kind in kinds:
            # An act's content is the number of its utterance, so no two questions are taken for the same.
            act = link(context, Act(kind, self.count, id=context.next_id), seat)
            context = observe(replace(context, next_id=act.id + 1, turn_began=act.id), act, seat)
            leads |= kind.level == "core" and not act.about and kind not in (Kind.ACCEPT, Kind.REJECT)
        self.context, self.proposer = context, seat if set(kinds) & set(PROPOSALS) else None
        self.leader = self._speaker(seat) if leads or not self.leader else self.leader
        met = [entry.obligation.act.content or 0 for entry in context.ledger if entry.met_by]
        raised = [entry for entry in context.ledger if not (entry.met_by or entry.dropped)]
        self._count(len(raised), [self.count - number for number in met])
        guessed = line.tags is None
        return {
            "dialogue": self.name,
            "number": self.count,
            "speaker": self._speaker(seat),
            "text": line.text,
            "guessed": guessed,
            "acts": [{"kind": str(kind)} | ({"guessed": True} if guessed else {}) for kind in kinds],
            "raises": [{"type": str(entry.obligation.duty), "by": self._speaker(entry.holder)} for entry in raised],
            "meets": met,
            "drops": [entry.obligation.act.content for entry in context.ledger if entry.dropped],
            "obligations": self._stacks(),
            "initiative": self.leader,
        }

    def _count(self, raised: int, waits: list[int]) -> None:
        tally, depth = self.tally, len(self.context.my_obligations) + len(self.context.other_obligations)
        tally["raised"] += raised
        tally["met"] += len(waits)
        tally["waited"] += sum(waits)
        tally["longest"], tally["deepest"] = max([tally["longest"], *waits]), max(tally["deepest"], depth)
        self.initiative[self.leader] += 1

    def _speaker(self, seat: Seat) -> str:
        return (*self.speakers, "(the hearer)")[seat is Seat.OTHER]

    def _stacks(self) -> Json:
        return {
            self._speaker(seat): [{"type": str(o.duty), "from": o.act.content} for o in self.context.owed_by(seat)]
            for seat in Seat
        }

    @property
    def summary(self) -> Json:
        tally = self.tally
        return {
            "dialogue": self.name,
            "utterances": self.count,
            "raised": tally["raised"],
            "met": tally["met"],
            "unmet": tally["raised"] - tally["met"],
            "mean_open": round(tally["waited"] / tally["met"], 2) if tally["met"] else None,
            "longest_open": tally["longest"] or None,
            "deepest": tally["deepest"],
            "open": self._stacks(),
            "initiative": {speaker: self.initiative[speaker] for speaker in self.speakers},
        }


Analysis = Iterator[tuple[Dialogue, Iterator[Json]]]


def analyse(lines: Iterable[Line], casts: Iterable[tuple[str, ...]], tags: Tags, unknown: Unknown) -> Analysis:
    for (name, own), speakers in zip(groupby(lines, lambda line: line.dialogue), casts, strict=False):
        dialogue = Dialogue(name, speakers)
        yield dialogue, dialogue.utterances(own, tags, unknown)
