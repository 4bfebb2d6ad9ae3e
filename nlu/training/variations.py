"""The same meanings in other forms: cut up, run together, unpunctuated, hesitant, or with other phrases."""

from collections.abc import Iterator
from random import Random

from nlu.reader.features import Features, word_features
from nlu.reader.labels import NONE
from nlu.training.lines import Example, Labelled

LEAD_INS = ("so", "okay", "well", "now", "and", "oh", "alright", "um", "uh", "please")
HESITATIONS = ("um", "uh", "<cut>")
MARKS = (".", ",", "!", "?", ";", ":", "-")
PLACES = ("from", "to", "via", "at")
PHRASES = ("engine", "cars", "by", "start", "until", *PLACES)
SELF_CONTAINED = ("do", "dont", "allow", "cancel", "tell", "say", "where", "what", "why", "how-many")
LONGEST = 45


class Variations:
    def __init__(self, examples: list[Example], seed: int) -> None:
        self.examples, self.random = examples, Random(seed)
        self.phrases: dict[tuple[str, ...], list[Features]] = {}
        for unit in (unit for found in examples for unit in found if unit.role in PHRASES):
            self.phrases.setdefault(_kind(unit), []).append(unit.features)

    def __iter__(self) -> Iterator[Example]:
        ways = {
            self._part: 0.1,
            self._joined: 0.3,
            self._unpunctuated: 0.25,
            self._hesitant: 0.12,
            self._stuttered: 0.06,
        }
        for found in self.examples:
            for vary, share in ways.items():
                found = vary(found) if self.random.random() < share else found
            yield [self._varied(unit) for unit in found]

    def _part(self, found: Example) -> Example:
        cuts = [n for n, unit in enumerate(found) if n and unit.opens and unit.force in SELF_CONTAINED]
        cut = self.random.choice(cuts) if cuts else 0
        return found[:cut] if cut and self.random.random() < 0.5 else found[cut:]

    def _joined(self, found: Example) -> Example:
        """A talk move keeps a full stop, since "okay" means something else when it runs on."""
        other, last = self._part(self.random.choice(self.examples)), found[-1]
        stops = last.features.whole[0] not in MARKS and (last.force == "say" or self.random.random() < 0.3)
        stop = [last._replace(features=word_features("."), opens=False, role=NONE)] * stops
        return found + stop + other if len(found) + len(other) < LONGEST and last.force != "if" else found

    def _unpunctuated(self, found: Example) -> Example:
        """A question mark may be all that makes a claim a question."""
        needed = {"whether": "?", "can": "?", "say": ".?!"}
        return [
            u
            for u in found
            if u.opens or u.features.whole[0] not in MARKS or u.features.whole[0] in needed.get(u.force, "")
        ]

    def _hesitant(self, found: Example) -> Example:
        for _ in range(1 + len(found) // 8):
            place = self.random.choice([0, self.random.randrange(len(found))])
            unit = found[place]
            filler = word_features(self.random.choice(LEAD_INS if unit.opens else HESITATIONS))
            if unit.force != "say":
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

    def _varied(self, unit: Labelled) -> Labelled:
        chance, (word, *rest) = self.random.random(), unit.features.whole
        if word == "<city>" and chance < 0.02 and unit.role in PLACES:
            stranger = "".join(self.random.choices("abcdeghiklmnoprstuw", k=self.random.randint(4, 9)))
            return unit._replace(features=word_features(stranger, capital=chance < 0.014))
        if word.startswith("<") and unit.role in PHRASES and chance < 0.2:
            return unit._replace(features=self.random.choice(self.phrases[_kind(unit)]))
        if word.isalpha() and word not in ("not", "no", "if") and chance < 0.06:  # a word that it has not met
            return unit._replace(features=Features(tuple(rest), unit.features.parts if chance < 0.045 else ()))
        return unit


def _kind(unit: Labelled) -> tuple[str, ...]:
    return unit.features.whole[0], unit.role, unit.force, unit.frame
