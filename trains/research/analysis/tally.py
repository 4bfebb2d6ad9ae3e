"""The counts behind a dialogue's summary, and its agreement with the transcript's own links."""

import re
from collections import Counter
from collections.abc import Iterable

from domain.world.errors import quoted
from trains.research.analysis.line import Line
from trains.research.analysis.overhearing import TYPES, Effect
from trains.research.analysis.transcript import Warn
from trains.turn import Json

NO_LINK = ("", "0", "-", "-1", "na", "n/a", "nan", "none", "null")


class Tally:
    def __init__(self) -> None:
        self.types = {name: Counter[str]() for name in TYPES}

    def add(self, number: int, effect: Effect) -> None:
        for fate, each in (("raised", effect.raised), ("lapsed", effect.lapsed), ("met", effect.met)):
            for owed in each:
                self.types[owed.type][fate] += 1
        for owed in effect.met:
            counts, wait = self.types[owed.type], number - owed.source
            counts["waited"], counts["longest"] = counts["waited"] + wait, max(counts["longest"], wait)

    def of(self, types: Iterable[str]) -> Json:
        each = [self.types[name] for name in types]
        total = sum(each, Counter[str]())
        return {
            "raised": total["raised"],
            "met": total["met"],
            "unmet": total["raised"] - total["met"],
            "lapsed": total["lapsed"],
            "mean_open": round(total["waited"] / total["met"], 2) if total["met"] else None,
            "longest_open": max(counts["longest"] for counts in each) or None,
        }


class Links:
    """A link joins an utterance that asks for something to the first response from another speaker."""

    def __init__(self, warn: Warn) -> None:
        self.warn, self.counts = warn, Counter[str]()
        self.askers: dict[int, str] = {}  # of the utterances that no label has yet answered
        self.numbers: dict[str, int] = {}  # by id

    def add(self, line: Line, number: int, speaker: str, asks: bool, meets: list[int]) -> None:
        self.counts["found"] += len(meets)
        for name in [line.reply_to] if line.reply_to in self.numbers else re.split(r"[\s,;]+", line.reply_to or ""):
            counted = re.fullmatch(r"(\d{1,9})(\.0)?", name or "")  # a column with gaps is often saved as decimals
            source = self.numbers.get(counted[1] if counted else name or "") if line.id else counted and int(counted[1])
            if not (source and source < number) and (name or "").lower() not in NO_LINK:
                self.warn(f"line {line.place}: reply_to {quoted(name or '')} is no earlier utterance, and is left out.")
            elif source and self.askers.get(source, speaker) != speaker:
                del self.askers[source]
                self.counts.update(labelled=1, right=int(source in meets))
        self.askers |= {number: speaker} if asks else {}
        self.numbers |= {line.id: number} if line.id else {}


def agreement(counts: Counter[str]) -> Json:
    found, labelled, right = counts["found"], counts["labelled"], counts["right"]
    wholes = {"precision": found, "recall": labelled, "f1": (found + labelled) / 2}
    percents = {name: round(100 * right / whole, 1) if whole else None for name, whole in wholes.items()}
    return percents | {"found": found, "labelled": labelled, "right": right}
