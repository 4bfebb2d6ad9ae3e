"""The unit that every stage reads and writes: a stretch of text with a tag and a value."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Word:
    tag: str
    value: Any = None
    text: str = ""
    form: str = ""  # of a verb: base, s, ing or past. Of a noun phrase: its shades, such as "each" or "headless".
    norm: str = ""  # the text in lower case, with slips mended and numbers as digits

    def isa(self, tag: str, *values: Any) -> bool:
        return self.tag == tag and (not values or self.value in values)


EDGE = Word("edge")
PLACES = ("city", "site")
THINGS = ("engines", "cars")
NOUNS = (*THINGS, *PLACES)
FINITE = ("modal", "be", "do", "have", "want", "lasts")


def at(words: Sequence[Word], index: int) -> Word:
    """The word at an index, or EDGE beyond either end."""
    return words[index] if 0 <= index < len(words) else EDGE


def text_of(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words if word.text).replace(" ,", ",").strip(" ,")


def joined(words: Sequence[Word], tag: str, value: Any = None, form: str = "") -> Word:
    return Word(tag, value, text_of(words), form, " ".join(word.norm for word in words))
