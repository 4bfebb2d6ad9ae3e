"""Stage 2: typing slips. An ordinary English word is never turned into another: "both" is not Bath."""

import re
from collections.abc import Iterable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from nlu.lexicon import HESITATIONS, NUMBERS
from nlu.tokens import Token

RARE = 100


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()  # loaded on first need: most lines have no slip in them


def is_english(word: str) -> bool:
    return word in _dictionary()


class Speller:
    def __init__(self, names: Iterable[str], common: Iterable[str], drastic: Iterable[str] = ()) -> None:
        """A short slip is never mended into one of the `drastic` words, such as "undo" or "not"."""
        self.names, self.drastic = frozenset(names), frozenset(drastic)
        self.known = self.names | frozenset(common) | HESITATIONS | frozenset(NUMBERS)
        self.choices = sorted(word for word in self.known if len(word) > 2 and word.isalpha())

    def correct(self, tokens: list[Token]) -> list[Token]:
        return [Token(norm, "" if n else t.text) for t in tokens for n, norm in enumerate(self._mend(t.norm).split())]

    def _mend(self, word: str) -> str:
        if word in self.known or not word.isalpha() or not 2 < len(word) < 30:
            return word
        for squeezed in (re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1{2,}", r"\1", word)):
            if squeezed in self.known:
                return squeezed
        reach = 2 if len(word) >= 7 else 1
        near = process.extract(word, self.choices, scorer=OSA.distance, score_cutoff=reach, limit=None)
        halves = [f"{word[:n]} {word[n:]}" for n in range(2, len(word) - 1) if {word[:n], word[n:]} <= self.known]
        if not (near or halves):
            return word
        if is_english(word):
            # The dictionary's rarest words are likelier to be a name with a letter missing.
            clipped = [
                choice
                for choice, distance, _ in near
                if distance == 1 and choice in self.names and len(choice) > len(word) > 4
            ]
            return clipped[0] if clipped and _dictionary()[word] < RARE else word
        # Two slips are forgiven only in a word that starts right, or the next town on the map would do.
        ranked = sorted(
            (
                distance,
                sorted(choice) != sorted(word),
                choice[0] != word[0],
                choice not in self.names,
                not set(word) <= set(choice),
                -_dictionary()[choice],
                choice,
            )
            for choice, distance, _ in near
            if (distance == 1 or choice[0] == word[0])
            and (len(word) > 3 or (set(word) <= set(choice) and choice not in self.drastic))
        )
        if not ranked or (halves and ranked[0][0] > 1):
            return halves[0] if halves else word
        two_names = len(ranked) > 1 and ranked[0][:5] == ranked[1][:5] and ranked[0][-1] in self.names
        return word if two_names and OSA.distance(ranked[0][-1], ranked[1][-1]) > 1 else ranked[0][-1]
