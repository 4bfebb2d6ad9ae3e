"""Patterns, in which `*` is any text. Letter case and the amount of space make no difference."""

import re
import unicodedata

from domain.world.errors import printable


def matches(pattern: str, text: str) -> bool:
    pieces = [""]
    for token in re.findall(r"\\[\\*\"]|.", _plain(pattern)):
        if token == "*":
            pieces.append("")
        else:
            pieces[-1] += token[-1]
    text = _plain(text)
    if len(pieces) == 1:
        return text == pieces[0]
    # "Okay. *" should allow a bare "Okay.", so the space beside a star is optional.
    first, *middle, last = (piece.strip() for piece in pieces)
    if not text.startswith(first):
        return False
    # A scan from the left, because a regular expression with many stars can take minutes to fail.
    position = len(first)
    for piece in middle:
        if (found := text.find(piece, position)) < 0:
            return False
        position = found + len(piece)
    return text[position:].endswith(last)


def literal(text: str) -> str:
    """The pattern, on one line, that matches only this text."""
    return re.sub(r"[\\*]", r"\\\g<0>", _one_line(text))


def reply_line(reply: str) -> str:
    """The `S>` line that asks for exactly this reply."""
    return f"S> {literal(reply)}".rstrip()


def reply_lines(reply: str) -> list[str]:
    """The same, with an `S>` line for each line of the reply, and its spaces, so that a table stays aligned."""
    lines = [" ".join(map(literal, line.strip().split(" "))) for line in reply.split("\n") if line.strip()]
    return [f"S> {line}" for line in lines] or ["S>"]


def _plain(text: str) -> str:
    return _one_line(text).casefold()


def _one_line(text: str) -> str:
    """Control characters are compared spelt out, so that a script need not hold any."""
    return printable(" ".join(unicodedata.normalize("NFC", text).split()))
