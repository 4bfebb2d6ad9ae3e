"""Stage 5: a word with more than one use gets the one that its neighbours call for. The rules are in data/."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from nlu.padding import unpadded
from nlu.patterns import Item, items, starts_with
from nlu.words import Word, at

REACH = 6  # no rule looks further than this many words


@dataclass(frozen=True)
class Rule:
    example: str
    before: tuple[Item, ...]  # the nearest word first
    word: Item
    after: tuple[Item, ...]
    becomes: tuple[tuple[str, ...], ...]

    def fits(self, before: list[Word], word: Word, after: list[Word]) -> bool:
        return (
            self.word.fits(word)
            and starts_with(before[: -REACH - 1 : -1], self.before)
            and starts_with(after, self.after)
        )

    def apply(self, word: Word) -> list[Word]:
        # The first part keeps the word's text, so that it is quoted once.
        return [
            Word(
                tag,
                int(value) if tag == "num" else value,
                "" if n else word.text,
                "base" if tag == "verb" else "",
                "" if n else word.norm,
            )
            for n, (tag, value) in enumerate(self.becomes)
        ]


def _rules() -> tuple[Rule, ...]:
    data = tomllib.loads(files("trains_data").joinpath("senses.toml").read_text(encoding="utf-8"))
    sets = data["sets"]
    return tuple(
        Rule(
            rule["example"],
            items(rule.get("before", ""), sets)[::-1],
            items(rule["word"], sets)[0],
            items(rule.get("after", ""), sets),
            tuple(tuple(part.split(":")) for part in rule["becomes"].split()),
        )
        for rule in data["rule"]
    )


RULES = _rules()


def senses(words: list[Word], rules: tuple[Rule, ...] = RULES) -> list[Word]:
    # Filler can be a rule's own word, but is never part of its context.
    words = _applied(words, rules, filler=True)
    return _applied(unpadded(words), rules, filler=False)


def _applied(words: list[Word], rules: tuple[Rule, ...], filler: bool) -> list[Word]:
    result: list[Word] = []
    for index, word in enumerate(words):
        after = words[index + 1 : index + 1 + REACH]
        rule = (
            next((rule for rule in rules if rule.fits(result, word, after)), None)
            if filler == (word.tag == "filler")
            else None
        )
        if rule:
            result += rule.apply(word)
        else:
            result.append(
                Word("lasts", "take", word.text, norm=word.norm)
                if not filler and _is_about_time(result, word, after)
                else word
            )
    return result


def _is_about_time(before: list[Word], word: Word, after: list[Word]) -> bool:
    """Whether this is the "take" of "it takes an hour" and "how long will it take E1"."""
    if not (word.isa("verb", "carry") and word.norm.startswith(("tak", "took"))):
        return False
    following = at([w for w in after[:4] if w.tag not in ("we", "adv", "det") and not w.isa("quant", "any", "more")], 0)
    if (
        following.tag == "hours"
        or following.isa("cue", "time", "far")
        or following.isa("prep", "until")
        or following.isa("wh", "how-long")
    ):
        return True
    latest = next(
        (w for w in before[:-15:-1] if w.tag in ("lasts", "stop") or w.isa("wh", "how-long", "how-many")), word
    )
    previous = next((w for w in reversed(before) if w.tag not in ("modal", "do", "neg", "adv")), word)
    return latest.tag == "wh" and not previous.isa("prep", "to")
