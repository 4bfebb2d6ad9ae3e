"""Each dialogue of a transcript, utterance by utterance, in the plain values of the JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from operator import attrgetter

from domain.world.errors import quoted
from trains.research.analysis.line import Line, folded
from trains.research.analysis.overhearing import TYPES, Floor, Owed
from trains.research.analysis.tags import Tags
from trains.research.analysis.tally import Links, Tally, agreement
from trains.research.analysis.transcript import Transcript, Warn
from trains.turn import Json


class Dialogue:
    """Its `utterances` are analysed as they are drawn, and `summary` tells of those so far."""

    def __init__(self, analysis: "Analysis", name: str | None, speakers: tuple[str, ...]) -> None:
        self.analysis, self.name, self.speakers = analysis, name, speakers
        self.floor, self.tally, self.links = Floor(analysis.lapse), Tally(), Links(analysis.warn)
        self.count, self.deepest, self.initiative = 0, 0, dict.fromkeys(speakers, 0)
        self.pair = (*speakers, "(the hearer)")[:2] if len(speakers) < 3 else ()

    def hearer(self, asker: str) -> str:
        """Whose stack holds what they ask for."""
        return self.pair[asker == self.pair[0]] if self.pair else f"anyone but {asker}"

    def utterances(self, lines: Iterable[Line]) -> Iterator[Json]:
        floor, tags, transcript = self.floor, self.analysis.tags, self.analysis.transcript
        names, guessed = {folded(name): name for name in self.speakers}, not transcript.tagged
        spelt, mark = cache(lambda name: names[folded(name)]), {"guessed": True} if guessed else {}
        if guessed:
            from trains.research.analysis.guessing import guess  # only this needs numpy
        speaker = ""
        for number, line in enumerate(lines, 1):
            last, speaker = speaker, spelt(line.speaker)
            cell = guess(line.text, floor.owed_by(speaker), speaker == last) if guessed else line.act or ""
            moves, unknown = tags.read(cell)
            for tag in unknown:
                self.analysis.warn(f"line {line.place}: the tag {quoted(tag)} is unknown, and raises nothing.")
            raised, met, buried, lapsed = effect = floor.hear(number, speaker, moves)
            if raised or met or lapsed:
                self.tally.add(number, effect)
                self.deepest = max(self.deepest, len(floor.open))
            self.count, meets = number, _sources(met)
            self.initiative[floor.leader] += 1
            if transcript.linked:
                self.links.add(line, number, speaker, any(map(floor.obliges, moves)), meets)
            said = {
                "dialogue": self.name,
                "number": number,
                "speaker": speaker,
                "text": line.text,
                "guessed": guessed,
                "acts": [{"kind": move.kind, **mark} for move in moves],
                "raises": [{"type": owed.type, "by": self.hearer(speaker)} for owed in raised],
                "meets": meets,
                "drops": _sources(buried),
                "lapses": _sources(lapsed),
                "obligations": self._stacks(),
                "initiative": floor.leader,
            }
            yield said | {"unknown": unknown} if unknown else said
        self.analysis.links += self.links.counts

    def _stacks(self) -> Json:
        stacks: Json = {self.pair[0]: [], self.pair[1]: []} if self.pair else {}
        for owed in self.floor.open:
            stacks.setdefault(self.hearer(owed.asker), []).append({"type": owed.type, "from": owed.source})
        return stacks

    @property
    def summary(self) -> Json:
        return {
            "dialogue": self.name,
            "utterances": self.count,
            **self.tally.of(TYPES),
            "deepest": self.deepest,
            "open": self._stacks(),
            "initiative": self.initiative,
            "types": {name: self.tally.of([name]) for name in TYPES if self.tally.types[name]},
            **({"agreement": agreement(self.links.counts)} if self.analysis.transcript.linked else {}),
        }


def _sources(closed: list[Owed]) -> list[int]:
    return list({owed.source: None for owed in closed}) if closed else []


@dataclass
class Analysis:
    transcript: Transcript
    lines: Iterable[Line]  # the transcript's, perhaps through a progress bar
    tags: Tags
    lapse: bool
    warn: Warn
    links: Counter[str] = field(default_factory=Counter)  # of the dialogues so far

    def __iter__(self) -> Iterator[tuple[Dialogue, Iterator[Json]]]:
        for (name, own), cast in zip(groupby(self.lines, attrgetter("dialogue")), self.transcript.casts, strict=False):
            dialogue = Dialogue(self, name, cast)
            yield dialogue, dialogue.utterances(own)
