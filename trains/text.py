"""Keeping typed text and a world's names as text, wherever they are shown."""

import csv
import io
import re
from collections.abc import Iterable

# Controls, lone surrogates, line separators and direction overrides. Joiners stay, since many scripts need them.
ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def harmless(text: str) -> str:
    """On one line, with whatever would act on a terminal spelt out."""
    return ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def visible(text: str) -> str:
    """The same, but newlines stay."""
    return "\n".join(map(harmless, text.split("\n")))


def one_line(text: str) -> str:
    return harmless(" ".join(text.split()))


def markdown(text: str) -> str:
    """For the middle of a line, where Markdown has no block syntax to fear."""
    return MARKUP.sub(r"\\\g<0>", harmless(text))


def cell(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, even in quotes. Some split cells at ";"."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@])", r"\1'", harmless(text))


def csv_line(row: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(cell(value) if isinstance(value, str) else value for value in row)
    return line.getvalue()
