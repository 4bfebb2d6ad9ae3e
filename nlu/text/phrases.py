"""The units that the network reads: each noun phrase, time or duration as one, and every other token by itself."""

import re
from dataclasses import dataclass

from domain.descriptions import Span, Time
from nlu.text.tokens import Token
from nlu.text.values import times

# The grammar is over the tokens' codes (data/lexicon.toml): C city, E engine, G cargo, K kind of car, n number.
COUNT = r"(?:a?j?c(?!d)o?|nc?x?)"
SOME_OF = rf"(?:(?:q|a|w|du|{COUNT})o(?=d))?"
BEFORE_NOUN = rf"{SOME_OF}(?:q?d|q|a|w|d?m|t(?![ncGa]))?f?j*{COUNT}?[js]*(?:(?<=[dtnq])C|C')?"
CARS = r"(?:G?[Kk]k?|(?<=[danjsmwqco])l(?![Gdan]))(?:'?[vsl]?od?j?G|G(?![Kk']))?"
GRAMMAR = {
    "cars": rf"{BEFORE_NOUN}(?:{CARS}|G|(?<=[at])[rR]od?G)(?:xn)?z?",
    "engine": rf"[dt]?e?E|{BEFORE_NOUN}e",
    "part": r"(?:qo?)?[dt]f?j?[CG]?[rR]{1,2}|f[rR]|[qa]?[rR]?Rn(?![KkGjsl])|df",
    "site": r"[dta]?C?G?y",
    "city": r"C",
    "number": rf"(?:q?d|q)?j*{COUNT}j*(?<!o)",
}
PATTERNS = {kind: re.compile(pattern) for kind, pattern in GRAMMAR.items()}


@dataclass(frozen=True)
class Unit:
    kind: str  # a key of GRAMMAR, or: time, span, word
    tokens: tuple[Token, ...]
    value: Time | Span | None = None

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def weighty(self) -> bool:
        """Whether it holds a name, a number or a time, which no change may pass over."""
        return self.value is not None or any(
            t.code in "CEGK" or (t.code == "n" and t.norm != "one") for t in self.tokens
        )


def units(tokens: list[Token]) -> list[Unit]:
    values = {first: Unit(type(v).__name__.lower(), tuple(tokens[first:end]), v) for first, end, v in times(tokens)}
    taken = {n for first, unit in values.items() for n in range(first, first + len(unit.tokens))}
    codes = "".join("." if n in taken else token.code for n, token in enumerate(tokens))
    found: list[Unit] = []
    index = 0
    while index < len(tokens):
        ends = {kind: match.end() for kind, pattern in PATTERNS.items() if (match := pattern.match(codes, index))}
        kind = max(ends, key=ends.__getitem__, default="word")
        found.append(values.get(index) or Unit(kind, tuple(tokens[index : ends.get(kind, index + 1)])))
        index += len(found[-1].tokens)
    return found
