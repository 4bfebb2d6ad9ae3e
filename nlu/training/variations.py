"""The same meanings in other forms: cut up, run together, unpunctuated, hesitant, or with other phrases."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from domain.commands import Situation
from nlu.reader.features import Features, word_features
from nlu.reader.labels import NONE
from nlu.training.lines import Example, Sample, Target

LEAD_INS = ("so", "okay", "well", "now", "and", "oh", "alright", "um", "uh", "please")
HESITATIONS = ("um", "uh", "<cut>")
MARKS = (".", ",", "!", "?", ";", ":", "-")
PLACES = ("from", "to", "via", "at")
PHRASES = ("engine", "cars", "by", "start", "until", *PLACES)
SELF_CONTAINED = ("do", "dont", "allow", "cancel", "tell", "say", "where", "what", "why", "how-many")
LONGEST = 45


class Variations:
    def __init__(self, samples: list[Sample], seed: int) -> None:
        self.samples, self.random = samples, Random(seed)
        self.examples = [sample.units for sample in samples]
        self.phrases: dict[tuple[str, ...], list[Features]] = defaultdict(list)
        for unit in (unit for found in self.examples for unit in found if unit.role in PHRASES):
            self.phrases[_kind(unit)].append(unit.features)
        self.situations: dict[tuple[str, str], list[Situation]] = defaultdict(list)
        for found, situation in samples:
            self.situations[found[0].mood, found[0].verb] += filter(None, [situation])

    def __iter__(self) -> Iterator[Sample]:
        ways = {
            self._part: 0.08,
            self._joined: 0.25,
            self._unpunctuated: 0.25,
            self._hesitant: 0.1,
            self._stuttered: 0.05,
        }
        for whole, situation in self.samples:
            found = whole
            for vary, share in ways.items():
                found = vary(found) if self.random.random() < share else found
            if situation is None or found[0].mood != whole[0].mood:
                # It borrows that of a line like it, or the network would tell the two sorts of line apart by this.
                situation = self.random.choice(self.situations[found[0].mood, found[0].verb] or [None])
            yield Sample([self._varied(unit) for unit in found], situation if self.random.random() > 0.15 else None)

    def _part(self, found: Example) -> Example:
        cuts = [
            n for n, unit in enumerate(found) if n and unit.opens and unit.mood in SELF_CONTAINED and not unit.supposed
        ]
        cut = self.random.choice(cuts) if cuts else 0
        return found[:cut] if cut and self.random.random() < 0.5 else found[cut:]

    def _joined(self, found: Example) -> Example:
        """A talk move keeps a full stop, since "okay" means something else when it runs on."""
        other, last = self._part(self.random.choice(self.examples)), found[-1]
        stops = last.features.whole[0] not in MARKS and (last.mood == "say" or self.random.random() < 0.3)
        other = other if other[0].mood != "again" else []
        stop = [last._replace(features=word_features("."), opens=False, role=NONE)] * stops
        return found + stop + other if len(found) + len(other) < LONGEST and not last.supposed else found

    def _unpunctuated(self, found: Example) -> Example:
        """A question mark may be all that makes a claim a question."""
        needed = {"whether": "?", "can": "?", "say": ".?!"}
        return [
            u
            for u in found
            if u.opens or u.features.whole[0] not in MARKS or u.features.whole[0] in needed.get(u.mood, "")
        ]

    def _hesitant(self, found: Example) -> Example:
        for _ in range(1 + len(found) // 8):
            place = self.random.choice([0, self.random.randrange(len(found))])
            unit = found[place]
            filler = word_features(self.random.choice(LEAD_INS if unit.opens else HESITATIONS))
            if unit.mood != "say":
                found = [
                    *found[:place],
                    unit._replace(features=filler, role=NONE),
                    unit._replace(opens=False),
                    *found[place + 1 :],
                ]
        return found

    def _stuttered(self, found: Example) -> Example:
        place = self.random.randrange(len(found))
        first, *rest = found[place : place + self.random.randint(1, 3)]
        if any(unit.opens or unit.features.whole[0] in MARKS for unit in rest):
            return found
        again = [unit._replace(role="x" if unit.role else NONE) for unit in (first, *rest)]
        return [*found[:place], *again, first._replace(opens=False), *found[place + 1 :]]

    def _varied(self, unit: Target) -> Target:
        chance, (word, *rest) = self.random.random(), unit.features.whole
        if word == "<city>" and chance < 0.02 and unit.role in PLACES:
            stranger = "".join(self.random.choices("abcdeghiklmnoprstuw", k=self.random.randint(4, 9)))
            return unit._replace(features=word_features(stranger, capital=chance < 0.014))
        if word.startswith("<") and unit.role in PHRASES and chance < 0.2:
            return unit._replace(features=self.random.choice(self.phrases[_kind(unit)]))
        if word.isalpha() and word not in ("not", "no", "if") and chance < 0.06:  # a word that it has not met
            return unit._replace(features=Features(tuple(rest), unit.features.parts if chance < 0.045 else ()))
        return unit


def _kind(unit: Target) -> tuple[str, ...]:
    return unit.features.whole[0], unit.role, unit.mood, unit.verb
