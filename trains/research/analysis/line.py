"""What every reader of a transcript gives, and how it fails."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

LONGEST_LINE = 100_000


class TranscriptError(ValueError):
    """A transcript or a file of tags that can't be used. The message names the cause."""


class Line(NamedTuple):
    """One utterance. A field is None if the file has no such column."""

    place: int  # in the file
    speaker: str
    text: str
    act: str | None = None
    dialogue: str | None = None
    reply_to: str | None = None
    id: str | None = None


def folded(name: str) -> str:
    """A speaker's name or a tag, without the differences that typing makes."""
    return "".join(normalize("NFKC", name).casefold().split()).rstrip(".:")


def lines_of(path: str) -> Iterator[str]:
    with open(path, encoding="utf-8-sig") as file:
        while line := file.readline(LONGEST_LINE):
            if "\0" in line:
                raise UnicodeError
            if len(line) == LONGEST_LINE:
                raise TranscriptError(f"a line has {LONGEST_LINE:,} characters or more, which is past the limit.")
            yield line
