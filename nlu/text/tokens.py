"""Plain lower-case tokens that keep their places in the line, with shorthand and contractions spelt out."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from spacy.tokenizer import Tokenizer

from nlu.text.lexicon import SHORTHAND


class Token(NamedTuple):
    """`code` is its class in the grammar of phrases; capitals are the world's names, whose `value` is the name."""

    norm: str
    start: int
    end: int
    code: str = "."
    value: Any = None
    strange: bool = False  # neither the reader nor the dictionary knows it


LETTERS = r"(?:(?![\u00bc-\u00be])[^\W\d_]|[\u0300-\u036f])+"
APOSTROPHES = str.maketrans("\u2018\u2019\u02bc`\u00b4\u2013\u2014\u2212", "'''''---")
TOKEN = re.compile(
    rf"""(?P<skip> [:;]-?[()DP](?!\w) | (?<=\w)-(?=[^\W\d]) | (?<=[^\W\d])-(?=\d) | [_"\u201c\u201d\ufe0f] )
    | (?P<arrow> -*>+ | =>+ | [\u2192\u21d2\u27a1\u2794] )
    | (?P<dots> \.{{2,}} | \u2026 )
    | (?P<meridiem> [ap]\.\ ?m\b (?:\.(?!\s+(?-i:[A-Z][a-z])))? )
    | (?P<oclock> o'?\ ?clock\b )
    | (?P<cut> {LETTERS}-(?=\s|$) )
    | w/o\b | w/ | b4\b | \d(?:st|nd|rd|th)\b | (?<=\d)'s\b
    | (?:(?<![^\s(])-)? \d+ (?: (?:,\d{{3}})+(?!\d) | [:.]\d+ )?
    | {LETTERS} (?:'{LETTERS})*
    | (?P<mark> [?!])[?!]* | \S""",
    re.IGNORECASE | re.VERBOSE,
)
FIXED = {"arrow": "->", "dots": "...", "oclock": "oclock", "cut": "<cut>"}
FRACTIONS = {"\u00bd": "and a half", "\u00bc": "and a quarter", "\u00be": "and 3 quarters"}
NOT_CONTRACTIONS = ("wed", "well", "were", "shed", "its", "am", "pm", "hell", "shell", "id", "ill")
ITEM = re.compile(r"(?<!\S)\(?(\d{1,2})[.)](?=\s+\S)")


def tokenise(contractions: Tokenizer, text: str) -> list[Token]:
    text = text.translate(APOSTROPHES)
    items = dict(_list_items(text))
    tokens: list[Token] = []
    for match in TOKEN.finditer(text):
        start, end = match.span()
        if start in items:
            tokens.append(Token("<item>", start, items[start]))
        elif match.lastgroup != "skip" and not (tokens and start < tokens[-1].end):
            tokens += [Token(norm, start, end) for norm in _norms(contractions, match)]
    return tokens


def _list_items(text: str) -> Iterator[tuple[int, int]]:
    """The numbers of a list, which count up from a 1 that opens the line, follows a colon or has its own bracket."""
    wanted = 1
    for match in ITEM.finditer(text):
        before = text[: match.start()].rstrip()
        bracket = match[0].endswith(")") and before.count("(") == before.count(")")
        if int(match[1]) == wanted and (wanted > 1 or not before or before.endswith(":") or bracket):
            wanted += 1
            yield match.span()


def _norms(contractions: Tokenizer, match: re.Match[str]) -> list[str]:
    if match.lastgroup in FIXED:
        return [FIXED[match.lastgroup]]
    if match.lastgroup:
        return [match[0][0].lower() + "m" * (match.lastgroup == "meridiem")]
    word = FRACTIONS.get(match[0]) or _fold(match[0])
    if word in SHORTHAND or word in NOT_CONTRACTIONS or not word[:1].isalpha() or " " in word:
        return SHORTHAND.get(word, word).split()
    return list(_spelt_out(contractions, word))


@lru_cache(maxsize=10_000)
def _spelt_out(contractions: Tokenizer, word: str) -> tuple[str, ...]:
    """spaCy knows the contractions, with or without their apostrophes. Its other rules would split times."""
    return tuple(token.norm_ if token.text != word else word for token in contractions(word))


def _fold(text: str) -> str:
    """Accents and letter case tell no two words apart."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode(errors="replace").decode()
    return "".join(c for c in plain if not unicodedata.combining(c))
