"""The labelled lines, each as a sample for the network and as the commands that it truly means."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from domain.commands import Reading, Situation
from domain.world import World
from domain.world.file import load_world
from nlu.guard import guarded
from nlu.pipeline import names_of, phrases_of, tokens_of
from nlu.reader.decoding import Clause, Parse
from nlu.reader.features import Features, features
from nlu.reader.labels import NONE, Labelled, Marked, read_markup
from nlu.text.phrases import Unit
from nlu.text.spelling import is_english

HELD_OUT = 20  # one line in so many is never trained on
WORLD_HEADING = "# world: "


class Target(NamedTuple):
    features: Features
    opens: bool
    mood: str
    verb: str
    supposed: bool
    role: str


Example = list[Target]


class Sample(NamedTuple):
    units: Example
    situation: Situation | None


@dataclass(frozen=True)
class Line:
    markup: str
    world: World
    conversation: tuple[str, ...] = ()  # of a live line: all the lines of its conversation

    @cached_property
    def labelled(self) -> Labelled:
        return read_markup(self.markup)

    def fold(self, folds: int = HELD_OUT) -> int:
        """By its words alone, so that it stays on its side when it is relabelled. A conversation stays together."""
        texts = [read_markup(line).text for line in self.conversation[:2]] or [self.labelled.text]
        return zlib.crc32("".join(filter(str.isalnum, "".join(texts).lower())).encode()) % folds


def read_lines(folder: Path) -> list[Line]:
    """Raises ValueError, with the file and the line."""
    lines = [line for path in sorted(folder.glob("*.txt")) for line in _read(path)]
    return list({(line.markup, line.conversation): line for line in lines}.values())


def _read(path: Path) -> Iterator[Line]:
    """Empty lines part one conversation from the next."""
    rows = list(enumerate(path.read_text(encoding="utf-8").splitlines(), 1))
    name = rows.pop(0)[1].removeprefix(WORLD_HEADING) if rows and rows[0][1].startswith(WORLD_HEADING) else "trains93"
    own = path.parent / "worlds" / f"{name}.toml"
    world = load_world(str(own) if own.exists() else name)
    for _, group in groupby(rows, key=lambda row: bool(row[1].strip())):
        block = [(number, text.strip()) for number, text in group if text.strip()]
        conversation = tuple(text for _, text in block) if all(text.startswith("(") for _, text in block) else ()
        for number, text in block:
            try:
                read_markup(text)
            except ValueError as error:
                raise ValueError(f"{path}:{number}: {error}") from None
            yield Line(text, world, conversation)


def digest(lines: list[Line]) -> str:
    return sha256("\n".join(sorted(line.markup for line in lines)).encode()).hexdigest()[:16]


def vocabulary(lines: list[Line]) -> tuple[str, ...]:
    """The words worth knowing, but for names and their misspellings. The commonest in lower case come first."""
    spellers = {name: names_of(world, ()).speller for name, world in {x.world.name: x.world for x in lines}.items()}
    counts, plain = Counter[tuple[str, str]](), Counter[str]()
    for line in lines:
        for token in (token for token in tokens_of(line.labelled.text) if token.norm.isalpha()):
            counts[token.norm, line.world.name] += 1
            plain[token.norm] += line.labelled.text[token.start].islower()
    sound = Counter[str]()
    for (word, world), count in counts.items():
        sound[word] += count * (word not in spellers[world].names and spellers[world].mend(word) == word)
    named = spellers["trains93"].names if "trains93" in spellers else frozenset()
    known = (word for word, count in sound.items() if word not in named and (count > 3 or (count and is_english(word))))
    return tuple(sorted(known, key=lambda word: (-min(plain[word], sound[word]), word)))


def true_parse(line: Line, words: tuple[str, ...]) -> Parse:
    labelled, situation = line.labelled, line.labelled.situation
    units = phrases_of(
        labelled.text, names_of(line.world, words), bool(situation and situation.open in ("value", "choice"))
    )
    clauses = []
    for marked, group in groupby(units, key=lambda unit: next(c for c in labelled.commands if unit.end <= c.end)):
        own = tuple(group)
        clauses.append(
            Clause(marked.mood, marked.verb, marked.supposed, own, tuple(_role(unit, marked) for unit in own))
        )
    return Parse(tuple(clauses))


def true_reading(line: Line, words: tuple[str, ...]) -> Reading:
    return guarded(true_parse(line, words), line.labelled.text, line.world)


def sample(line: Line, words: tuple[str, ...]) -> Sample:
    targets = [
        Target(features(unit, line.labelled.text), not n, clause.mood, clause.verb, clause.supposed, clause.roles[n])
        for clause in true_parse(line, words).clauses
        for n, unit in enumerate(clause.units)
    ]
    return Sample(targets, line.labelled.situation)


def _role(unit: Unit, command: Marked) -> str:
    """That of the mark over the unit's last word that has one. So where a writer put a mark's edges hardly matters."""
    over = (
        role for t in reversed(unit.tokens) for role, start, end in command.marks if start < t.end and t.start < end
    )
    return next(over, NONE)
