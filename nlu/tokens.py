"""Stage 1: plain lower-case tokens, with shorthand and contractions spelt out and number words as digits."""

import re
import unicodedata
from typing import NamedTuple

from spacy.tokenizer import Tokenizer

from nlu.lexicon import NUMBERS, SHORTHAND


class Token(NamedTuple):
    norm: str
    text: str  # as it was typed, for quoting


REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"[\u2018\u2019\u02bc`\u00b4]", "'"),
        (r"\U0001f44d|^\s*\+1\s*$", " yes "),
        (r"\U0001f44e", " no "),
        (r"[:;]-?[()DP](?!\w)|<3", " "),
        (r"-*>+|=>|[\u2192\u21d2\u27a1\u2794]", " to "),
        (r"<=?", " by "),
        (r"\b([ap])\.m\b(\.(?!\s+(?-i:[A-Z])))?", r"\1m"),
        (r"\bo'? ?clock\b", "oclock"),
        (r"(?<=[a-z]{2})in'(?!\w)", "ing"),
        (r"\b([a-z]+) ?\(\d+\)", r"\1"),  # "two (2)"
        (r"_", " "),
        (r"\bw/o\b", " without "),
        (r"\bw/", " with "),
        (r"\bb4\b", "before"),
        (r"\bno\. ?(?=\d)(?<!^no\. )", "number "),
        (r"(^|[,;.]\s*)\+", r"\1 add "),
        (r"\+", " plus "),
        (r"\b[^\W\d]+-(?=\s|$)", " "),  # a word that was cut off
        (r"(?<![\w\s])-(?=\d)|(?<=\s)-(?=\d)", " negative "),
        (r"\s[-\u2013\u2014]+\s|\u2014|[()]", " , "),
        (r"\b(\d{1,2})h(\d\d)\b", r"\1:\2"),
        (r"\b(\d{1,2})\.([0-5]\d) ?(?=[ap]m\b)", r"\1:\2"),
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (r"(?<!\w)'|'(?!\w)", " "),
        (r"\u2026|\.{2,}", " , "),
        (r"([?!;,&@=#]|[.:](?!\d)|(?<!\d)[.:])", r" \1 "),
        (r"[^\w\s'.,:;?!&@=#\u0300-\u036f]", " "),
    )
]


PIECES = re.compile(r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d]|')")  # "E2's" and "8am" come apart
NOT_CONTRACTIONS = ("wed", "well", "were", "shed", "its")


def _fold(text: str) -> str:
    """Accents and letter case tell no two words apart."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _expanded(tokenizer: Tokenizer, word: str) -> list[str]:
    """spaCy knows the contractions, with or without their apostrophes. Its other rules would split times."""
    if word in SHORTHAND or word in NOT_CONTRACTIONS or not word[:1].isalpha():
        return [word]
    return [token.norm_ if token.text != word else word for token in tokenizer(word)]


def tokenise(tokenizer: Tokenizer, text: str) -> list[Token]:
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in REWRITES:
        text = pattern.sub(replacement, text)
    tokens: list[Token] = []
    for typed in text.split():
        parts = [part for piece in PIECES.split(_fold(typed)) for part in _expanded(tokenizer, piece)]
        norms = " ".join(SHORTHAND.get(part, part) for part in parts).split()
        tokens += [Token(norm, "" if n else typed) for n, norm in enumerate(norms)]
    return tokens


def with_digits(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    for index, (norm, text) in enumerate(tokens):
        before = NUMBERS.get(tokens[index - 1].norm, 0) if index else 0
        if 0 < NUMBERS.get(norm, 0) < 10 and before >= 20:
            result[-1] = Token(str(before + NUMBERS[norm]), f"{result[-1].text} {text}")
        else:
            result.append(Token(str(NUMBERS.get(norm, norm)), text))
    return result
