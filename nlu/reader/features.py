"""What the network sees of a unit. It never sees a name or a value, so it serves any world."""

from typing import NamedTuple

from domain.commands import Situation
from nlu.text.phrases import Unit
from nlu.text.tokens import Token


class Features(NamedTuple):
    whole: tuple[str, ...]  # the word, or the kind of phrase
    parts: tuple[str, ...]  # the word's letters, or the phrase's words


def features(unit: Unit, text: str) -> Features:
    if unit.kind == "word":
        return word_features(unit.tokens[0].norm, capital=unit.start > 0 and text[unit.start : unit.end].istitle())
    words = [_word(token) for token in unit.tokens]
    return Features(
        (f"<{unit.kind}>", f"<{unit.kind} {words[-1]}>"), (f"first {words[0]}", *(f"in {word}" for word in words))
    )


def situation_features(situation: Situation | None) -> tuple[str, ...]:
    if situation is None:
        return ("@unknown",)
    return (
        f"@{situation.open}",
        f"@mood {situation.mood}",
        f"@verb {situation.verb}",
        f"@{situation.mood} {situation.verb}",
    )


def word_features(word: str, capital: bool = False) -> Features:
    padded = f"<{word[:24]}>"
    letters = [padded[n : n + size] for size in (3, 4) for n in range(len(padded) - size + 1)]
    return Features((word, *["<capital>"] * capital), tuple(f"#{some}" for some in letters))


def _word(token: Token) -> str:
    if token.code == "K":
        return "Ks" if token.value[1] else "K"
    if token.code == "n":
        return "one" if token.norm == "one" else "n" if 0 <= token.value <= 12 else "N"
    return token.code if token.code in "CEG" else "N" if token.norm[0].isdigit() else token.norm
