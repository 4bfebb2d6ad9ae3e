"""Typing slips. An ordinary English word is never turned into another: "both" is not Bath."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from nlu.text.lexicon import ENDINGS
from nlu.text.tokens import Token

RARE = 100
DRASTIC = {"not", "no", "yes", "undo", "redo", "one", "two", "six", "ten"}  # too much to guess from a short slip


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()  # loaded on first need: most lines have no slip in them


def is_english(word: str) -> bool:
    american = (word.removesuffix(ending) + other for ending, other in ENDINGS.items() if word.endswith(ending))
    return word in _dictionary() or any(spelling in _dictionary() for spelling in american if len(word) > 3)


class Speller:
    def __init__(self, names: Iterable[str], common: Iterable[str]) -> None:
        self.names = frozenset(names)
        self.known = self.names.union(common)

    @cached_property
    def choices(self) -> list[str]:
        return sorted(word for word in self.known if len(word) > 2 and word.isalpha())

    def correct(self, tokens: list[Token]) -> list[Token]:
        mended = [token._replace(norm=norm) for token in tokens for norm in self.mend(token.norm).split()]
        return [token._replace(strange=True) if self._is_strange(token.norm) else token for token in mended]

    def _is_strange(self, word: str) -> bool:
        return word.isalpha() and word not in self.known and not is_english(word)

    def mend(self, word: str) -> str:
        if word in self.known or not word.isalpha() or not 2 < len(word) < 30:
            return word
        for squeezed in (re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1{2,}", r"\1", word)):
            if squeezed in self.known:
                return squeezed
        reach = 2 if len(word) >= 7 else 1
        found = process.extract(word, self.choices, scorer=OSA.distance, score_cutoff=reach, limit=None)
        # Two slips are forgiven only in a word that starts right, or the next town on the map would do.
        near = {choice: distance for choice, distance, _ in found if distance == 1 or choice[0] == word[0]}
        halves = [f"{word[:n]} {word[n:]}" for n in range(2, len(word) - 1) if {word[:n], word[n:]} <= self.known]
        if not (near or halves):
            return word
        if is_english(word):
            # The dictionary's rarest words are likelier to be a name with a letter missing.
            clipped = [c for c in near if near[c] == 1 and c in self.names and len(c) > len(word) > 4]
            return clipped[0] if clipped and 0 < _dictionary()[word] < RARE else word
        best = self._likeliest(word, near)
        return halves[0] if halves and near.get(best, 2) > 1 else best

    def _likeliest(self, word: str, near: dict[str, int]) -> str:
        def rank(choice: str) -> tuple[int, ...]:
            return near[choice], choice not in self.names, sorted(choice) != sorted(word), choice[0] != word[0]

        fair = [c for c in near if len(word) > 3 or (set(word) <= set(c) and c not in DRASTIC)]
        first, second, *_ = *sorted(fair, key=lambda c: (rank(c), -_dictionary()[c], c)), word, word
        two_names = second != word and first in self.names and rank(first) == rank(second)
        return word if two_names and OSA.distance(first, second) > 1 else first
