"""The labelled lines, and each as an example for the network."""

import zlib
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from domain.world.file import load_world
from nlu.pipeline import names_of, phrases_of, tokens_of
from nlu.reader.features import Features, features
from nlu.reader.labels import NONE, Marked, read_markup
from nlu.text.names import Names
from nlu.text.phrases import Unit
from nlu.text.spelling import is_english

WORLD = "trains93"  # the lines use its names
HELD_OUT = 20  # one line in so many is never trained on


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


def vocabulary(lines: list[str]) -> tuple[str, ...]:
    """The words worth knowing. Those most often in lower case come first, which puts names last.

    A frequent misspelling of a name is not worth knowing: it is to be mended.
    """
    texts = [read_markup(line)[0] for line in lines]
    tokens = [(t.norm, text[t.start].islower()) for text in texts for t in tokens_of(text) if t.norm.isalpha()]
    counts, plain = Counter(word for word, _ in tokens), Counter(word for word, lower in tokens if lower)
    speller = names_of(load_world(WORLD), ()).speller
    sound = (word for word in counts if word not in speller.names and speller.mend(word) == word)
    return tuple(sorted((w for w in sound if counts[w] > 3 or is_english(w)), key=lambda w: (-plain[w], w)))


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
