"""Reading a transcript, one utterance at a time: a spreadsheet's CSV or TSV, or lines of "A: text"."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TextIO
from unicodedata import normalize

from domain.world.errors import printable, quoted
from domain.world.sheet import SEPARATORS

HEADINGS = {
    "speaker": ("speaker", "speakers", "caller", "who"),
    "text": ("text", "utterance"),
    "act": ("act", "acts", "act tag", "dialogue act", "dialog act", "tag"),
    "dialogue": ("dialogue", "dialog", "dialogue id", "conversation", "conversation no"),
}
SPEECH = re.compile(r"\s*([^:\t]{1,40}?)\s*:(?!\d)\s*(.*)")
HEADING_WITHIN = 20  # lines, to allow for a title and notes
LONGEST_LINE = 100_000


class TranscriptError(ValueError):
    """A transcript or a file of tags that can't be used. The message names the cause."""


@dataclass(frozen=True)
class Line:
    place: int  # in the file
    dialogue: str | None
    speaker: str
    text: str
    tags: str | None  # None if the file has no acts


def folded(name: str) -> str:
    """A speaker's name or a tag, without the differences that typing makes."""
    return "".join(normalize("NFKC", name).casefold().split()).rstrip(".:")


def read_transcript(path: str) -> Iterator[Line]:
    try:
        if not os.path.isfile(path):
            raise TranscriptError("there is no such file. Name one that is on disk, since it is read twice.")
        with open(path, encoding="utf-8-sig", newline="") as file:
            opening = list(islice(_bounded(file), HEADING_WITHIN))
            file.seek(0)
            if found := _heading(opening):
                yield from _table(islice(_bounded(file), found[0], None), *found)
            else:
                yield from _speeches(_bounded(file))
    except UnicodeDecodeError:
        raise TranscriptError(f"{printable(path)}: this is not UTF-8 text. Save it again as CSV UTF-8.") from None
    except TranscriptError as error:
        raise TranscriptError(f"{printable(path)}: {error}") from None


def _bounded(file: TextIO) -> Iterator[str]:
    while line := file.readline(LONGEST_LINE):
        if "\0" in line:
            raise TranscriptError("this is not UTF-8 text. Save it again as CSV UTF-8.")
        if len(line) == LONGEST_LINE:
            raise TranscriptError(f"a line has {LONGEST_LINE:,} characters or more, which is past the limit.")
        yield line


def _names(cells: Iterable[str]) -> list[str]:
    return [" ".join(re.findall("[a-z]+", cell.casefold())) for cell in cells]


def _heading(opening: list[str]) -> tuple[int, str, dict[str, int]] | None:
    """The line that names the columns, its separator, and where each column is."""
    for number, line in enumerate(opening, 1):
        for separator in SEPARATORS:
            names = _names(line.split(separator))
            columns = {key: next((names.index(n) for n in known if n in names), -1) for key, known in HEADINGS.items()}
            if columns["speaker"] >= 0 and columns["text"] >= 0:
                if twice := [names[at] for at in columns.values() if at >= 0 and names.count(names[at]) > 1]:
                    raise TranscriptError(f"line {number}: two columns are headed {quoted(twice[0])}. Rename one.")
                return number, separator, {key: at for key, at in columns.items() if at >= 0} | {"width": len(names)}
    return None


def _rows(lines: Iterable[str], above: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == "\t":
        lines = map(_unquoted_if_open, lines)
    reader, place = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=separator != "\t"), above + 1
    try:
        for cells in reader:
            yield place, [cell.strip() for cell in cells]
            place = above + reader.line_num + 1
    except csv.Error:
        raise TranscriptError(f"line {place}: a quotation mark is not closed at the end of its cell.") from None


def _unquoted_if_open(line: str) -> str:
    """Corpora quote no cells, so a mark that opens one and is not closed on the line is only a part of the speech."""
    cells = line.rstrip("\r\n").split("\t")
    speech = [
        cell.startswith('"') and not cell.rstrip().endswith('"') and (cell.count('"') > 1 or n < len(cells) - 1)
        for n, cell in enumerate(cells)
    ]
    return "\t".join('"' + c.replace('"', '""') + '"' if s else c for c, s in zip(cells, speech, strict=True)) + "\n"


def _table(lines: Iterable[str], above: int, separator: str, columns: dict[str, int]) -> Iterator[Line]:
    dialogue, width = None, columns.pop("width")
    for place, cells in _rows(lines, above, separator):
        row = {key: cells[at] if at < len(cells) else "" for key, at in columns.items()}
        filled = [cell for cell in cells if cell.strip("-=_: `")]
        headed = _names([row["speaker"]])[0] in HEADINGS["speaker"] and _names([row["text"]])[0] in HEADINGS["text"]
        if not filled or headed or (len(filled) == 1 and filled[0].startswith("#")):
            continue
        if any(cells[width:]):
            raise TranscriptError(
                f"line {place} has more cells than the heading. Put quotes round text that holds {separator!r}."
            )
        if not row["speaker"] or len(filled) == 1:
            lacks = "text" if row["speaker"] else "speaker"
            raise TranscriptError(f"line {place} ({quoted(filled[0])}) has no {lacks}. Fill it in, or remove the line.")
        dialogue = row.get("dialogue") or dialogue  # a spreadsheet leaves all but the first of merged cells blank
        yield Line(place, dialogue, row["speaker"], row["text"], row.get("act"))


def _speeches(lines: Iterable[str]) -> Iterator[Line]:
    """A line with no speaker is a title if it comes first, and otherwise carries on the speech above it."""
    last = None
    for place, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if speech := SPEECH.match(line):
            yield from [last] if last else ()
            last = Line(place, None, speech[1], speech[2].strip(), None)
        elif last and len(last.text) < LONGEST_LINE:
            last = Line(last.place, None, last.speaker, f"{last.text} {line.strip()}".strip(), None)
        elif last:
            raise TranscriptError(f"line {last.place}: this speech runs past {LONGEST_LINE:,} characters.")
    if last is None:
        raise TranscriptError('no utterance was found. Head the columns "speaker" and "text", or write "A: text".')
    yield last


def survey(path: str) -> tuple[int, list[tuple[str, ...]]]:
    """How many utterances there are, and each dialogue's speakers. It finds every fault before anything is reported."""
    count, casts, dialogue = 0, list[tuple[str, ...]](), None
    for line in read_transcript(path):
        if not count or line.dialogue != dialogue:
            casts.append(())
        count, dialogue = count + 1, line.dialogue
        if folded(line.speaker) not in map(folded, casts[-1]):
            casts[-1] += (line.speaker,)
        if len(casts[-1]) > 2:
            first, second, third = map(quoted, casts[-1])
            raise TranscriptError(
                f"{printable(path)}: line {line.place}: {third} is a third speaker, after {first} and {second}. "
                'The model is of two. If another dialogue begins here, add a column headed "dialogue".'
            )
    if not count:
        raise TranscriptError(f"{printable(path)}: there is a heading, but no utterance under it.")
    return count, casts
