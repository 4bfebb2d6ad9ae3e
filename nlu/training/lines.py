"""The labelled lines as examples, and the ways in which training varies them."""

import zlib
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import NamedTuple

from domain.world.file import load_world
from nlu.pipeline import names_of, phrases_of, tokens_of
from nlu.reader.features import Features, features, word_features
from nlu.reader.labels import NONE, Marked, read_markup
from nlu.text.names import Names
from nlu.text.phrases import Unit
from nlu.text.spelling import is_english

WORLD = "trains93"  # the lines use its names
HELD_OUT = 20  # one line in so many is never trained on
FILLERS = ("um", "uh", "so", "okay", "well", "please", "now", "and", "oh")
MARKS = (".", ",", "!", "?", ";", ":", "-")
PHRASE_ROLES = ("engine", "cars", "from", "to", "via", "at", "by", "start", "until")


class Labelled(NamedTuple):
    features: Features
    opens: bool
    force: str
    frame: str
    role: str


Example = list[Labelled]


def read_lines(folder: Path) -> list[str]:
    lines = []
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            try:
                lines += [line.strip()] if line.strip() and read_markup(line) else []
            except ValueError as error:
                raise ValueError(f"{path}:{number}: {error}") from None
    return list(dict.fromkeys(lines))


def digest(lines: list[str]) -> str:
    return sha256("\n".join(sorted(lines)).encode()).hexdigest()[:16]


def fold(line: str, folds: int = HELD_OUT) -> int:
    """By its words alone, so that a line stays on its side when it is relabelled or repeated."""
    return zlib.crc32("".join(filter(str.isalnum, read_markup(line)[0].lower())).encode()) % folds


def vocabulary(lines: list[str]) -> frozenset[str]:
    """The words worth knowing. A frequent misspelling of a name is not one: it is to be mended."""
    counts = Counter(t.norm for line in lines for t in tokens_of(read_markup(line)[0]) if t.norm.isalpha())
    speller = names_of(load_world(WORLD), frozenset()).speller
    return frozenset(
        word
        for word, count in counts.items()
        if word not in speller.names and (is_english(word) or (count > 3 and speller.mend(word) == word))
    )


def example(line: str, names: Names) -> Example:
    text, clauses = read_markup(line)
    labelled, last = [], None
    for unit in phrases_of(text, names):
        clause = next(clause for clause in clauses if unit.end <= clause.end)
        labelled.append(
            Labelled(features(unit, text), clause is not last, clause.force, clause.frame, _role(unit, clause))
        )
        last = clause
    return labelled


def _role(unit: Unit, clause: Marked) -> str:
    """That of the slot over the unit's last word that has one. So where a writer put a slot's edges hardly matters."""
    over = (role for t in reversed(unit.tokens) for role, start, end in clause.slots if start < t.end and t.start < end)
    return next(over, NONE)


class Variations:
    """The same meanings in other forms: run together, unpunctuated, hesitant, or with other phrases and unknown words."""

    def __init__(self, examples: list[Example], seed: int) -> None:
        self.examples, self.random = examples, Random(seed)
        self.phrases: dict[tuple[str, str, str, str], list[Features]] = {}
        for unit in (unit for found in examples for unit in found if unit.role in PHRASE_ROLES):
            self.phrases.setdefault(self._key(unit), []).append(unit.features)

    def __iter__(self) -> Iterator[Example]:
        chance = self.random.random
        for found in self.examples:
            other = self.random.choice(self.examples)
            if chance() < 0.2 and len(found) + len(other) < 40 and "say" not in (found[-1].force, other[0].force):
                found = found + other
            elif chance() < 0.1 and len(found) + len(other) < 30:
                found = (
                    found
                    + [found[-1]._replace(features=word_features("."), opens=False, role=NONE)]
                    * (found[-1].features.whole[0] not in MARKS)
                    + other
                )
            if chance() < 0.2:
                found = self._unpunctuated(found)
            yield [self._varied(unit) for unit in (self._hesitant(found) if chance() < 0.1 else found)]

    @staticmethod
    def _key(unit: Labelled) -> tuple[str, str, str, str]:
        return unit.features.whole[0], unit.role, unit.force, unit.frame

    def _unpunctuated(self, found: Example) -> Example:
        # A question mark may be all that makes a claim a question.
        needed = any(unit.force in ("whether", "can", "say") for unit in found)
        marks = [mark for mark in MARKS if mark != "?" or not needed]
        return [unit for unit in found if unit.opens or unit.features.whole[0] not in marks]

    def _hesitant(self, found: Example) -> Example:
        place = self.random.randrange(len(found))
        unit = found[place]
        if unit.force == "say":
            return found
        filler = word_features(self.random.choice(FILLERS if unit.opens else FILLERS[:2]))
        return [
            *found[:place],
            unit._replace(features=filler, role=NONE),
            unit._replace(opens=False),
            *found[place + 1 :],
        ]

    def _varied(self, unit: Labelled) -> Labelled:
        chance, (word, *rest) = self.random.random(), unit.features.whole
        if word == "<city>" and chance < 0.03 and unit.role in PHRASE_ROLES[2:]:
            stranger = "".join(self.random.choices("abcdeghiklmnoprstuw", k=self.random.randint(4, 9)))
            return unit._replace(features=word_features(stranger, capital=chance < 0.02))
        if word.startswith("<") and unit.role in PHRASE_ROLES and chance < 0.2:
            return unit._replace(features=self.random.choice(self.phrases[self._key(unit)]))
        if word.isalpha() and word not in ("not", "no") and chance < 0.08:
            return unit._replace(features=Features(tuple(rest), unit.features.parts if chance < 0.06 else ()))
        return unit
