"""The small pattern language of data/senses.toml, which describes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nlu.words import Word, at


def _meets(word: Word, condition: str) -> bool:
    if condition[0] == "'":
        return word.norm == condition[1:-1].replace("_", " ")
    if condition[0] == "~":
        return {"~clitic": not word.text, "~lower": word.text.islower()}.get(condition, word.form == condition[1:])
    return word.tag != "edge" if condition == "." else word.isa(*condition.split(":"))


@dataclass(frozen=True)
class Item:
    alternatives: tuple[tuple[str, ...], ...]
    negated: bool
    optional: bool

    def fits(self, word: Word) -> bool:
        return any(all(_meets(word, condition) for condition in one) for one in self.alternatives) != self.negated


def items(pattern: str, sets: Mapping[str, str]) -> tuple[Item, ...]:
    parsed = []
    for text in pattern.split():
        listed = "|".join(sets.get(name, name) for name in text.removeprefix("!").removesuffix("?").split("|"))
        parsed.append(Item(tuple(tuple(one.split("&")) for one in listed.split("|")), text[0] == "!", text[-1] == "?"))
    return tuple(parsed)


def starts_with(words: Sequence[Word], pattern: Sequence[Item]) -> bool:
    if not pattern:
        return True
    first, rest = pattern[0], pattern[1:]
    return (first.fits(at(words, 0)) and starts_with(words[1:], rest)) or (first.optional and starts_with(words, rest))
