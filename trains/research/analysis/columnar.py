"""Transcripts with columns: a spreadsheet's CSV or TSV, and JSON lines."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

from domain.world.errors import quoted
from domain.world.sheet import SEPARATORS
from trains.research.analysis.line import LONGEST_LINE, Line, TranscriptError, lines_of

HEADINGS = {  # in the order of a Line's fields
    "speaker": ("speaker", "speakers", "caller", "who"),
    "text": ("text", "utterance"),
    "act": ("act", "acts", "acttag", "dialogueact", "dialogact", "tag"),
    "dialogue": ("dialogue", "dialog", "dialogueid", "conversation", "conversationno", "conversationid"),
    "reply_to": ("replyto",),
    "id": ("id",),
}
HEADING_WITHIN = 20  # lines, to allow for a title and notes
FIX = 'Head the columns "speaker" and "text", or say which is which with --columns.'
RULE = "-=_: `"  # a row of these is as good as empty


class Layout(NamedTuple):
    above: int  # the lines before the first row
    separator: str
    heading: list[str]  # blank if there is none
    places: dict[str, int]


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _places(cells: Iterable[str], named: dict[str, str]) -> dict[str, int]:
    """Where each of our columns is in a heading. Nowhere, if it lacks the speaker, the text or one that was `named`."""
    names, own = list(map(_plain, cells)), {key: _plain(name) for key, name in named.items()}
    found = {
        key: next((n for n in known if n in names and n not in own.values()), "") for key, known in HEADINGS.items()
    }
    found = {key: name for key, name in (found | own).items() if name}
    if not ({"speaker", "text"} <= found.keys() and set(found.values()) <= set(names)):
        return {}
    if twice := [name for name in found.values() if names.count(name) > 1]:
        raise TranscriptError(f"two columns are headed {quoted(twice[0])}. Rename one.")
    return {key: names.index(name) for key, name in found.items()}


def layout(path: str, columns: dict[str, str] | list[str]) -> Layout | None:
    """By the heading. If `columns` lists them in order, by the separator that gives the most lines enough cells."""
    opening = list(islice(lines_of(path), HEADING_WITHIN))
    split = {s: [next(csv.reader([line], delimiter=s, skipinitialspace=True)) for line in opening] for s in SEPARATORS}
    for number in range(len(opening)):
        for separator, rows in split.items():
            if places := _places(rows[number], columns if isinstance(columns, dict) else {}):
                ordered = {key: at for at, key in enumerate(columns)} if isinstance(columns, list) else places
                return Layout(number + 1, separator, rows[number] + [""] * (len(columns) - len(rows[number])), ordered)
    if isinstance(columns, dict):
        return None
    places = {key: at for at, key in enumerate(columns)}
    full = {
        s: [n for n, row in enumerate(rows) if len(row) >= len(columns) and row[places["text"]]]
        for s, rows in split.items()
    }
    if not full[separator := max(full, key=lambda each: len(full[each]))]:
        raise TranscriptError(f"--columns lists {len(columns)} columns, but no line has so many.")
    [(width, _)] = Counter(len(split[separator][n]) for n in full[separator]).most_common(1)
    return Layout(full[separator][0], separator, [""] * width, places)


def read_table(path: str, above: int, separator: str, heading: list[str], places: dict[str, int]) -> Iterator[Line]:
    lines, width, dialogue = islice(lines_of(path), above, None), len(heading), None
    pick = itemgetter(*(places.get(key, -1) for key in HEADINGS))
    repeated = pick([*map(str.strip, heading)])[:2]
    for place, row in _loose(lines, above, separator, width) if separator in "\t|" else _csv(lines, above, separator):
        cells = [*map(str.strip, row), *[""] * (width - len(row))]
        speaker, text, act, name, reply_to, own_id = pick([*cells, None])
        if not (speaker.strip(RULE) and text) or speaker[0] == "#":
            filled = [cell for cell in cells if cell.strip(RULE)]
            if not filled or re.match("# " if filled[1:] else "#", filled[0]):
                continue
            if not speaker or len(filled) == 1:
                lacks = "text" if speaker else "speaker"
                raise TranscriptError(f"line {place} ({quoted(filled[0])}) has no {lacks}. Fill it in, or remove it.")
        if any(cells[width:]):
            raise TranscriptError(f"line {place} has more cells than the table. Does its text hold {separator!r}?")
        if (speaker, text) != repeated:
            dialogue = name or dialogue  # a spreadsheet leaves all but the first of merged cells blank
            yield Line(place, speaker, text, act, dialogue, reply_to, own_id)


def _csv(lines: Iterable[str], above: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, place = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), above + 1
    try:
        for cells in reader:
            yield place, cells
            place = above + reader.line_num + 1
    except csv.Error:
        raise TranscriptError(f"line {place}: a quotation mark is not closed at the end of its cell.") from None


def _loose(lines: Iterable[str], above: int, separator: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """Corpora quote no cells, and spreadsheets do. So a quotation mark counts only if it is closed within its row."""
    start, held = above + 1, ""
    cell = re.compile(rf' *"((?:[^"{separator}]|"")*)"\s*')
    unclosed = re.compile(rf'(?:^|[{separator}])"(?:[^"{separator}]|"")*\Z')
    for place, line in enumerate(chain(lines, [separator * width]), start):
        if held and not (unclosed.search(held) and (held + line).count(separator) < width and len(held) < LONGEST_LINE):
            yield start, [m[1].replace('""', '"') if (m := cell.fullmatch(c)) else c for c in held.split(separator)]
            held = ""
        if held or '"' in line:
            start, held = start if held else place, held + line
        else:
            yield place, line.split(separator)


def read_json_lines(path: str, named: dict[str, str]) -> Iterator[Line]:
    places = lru_cache(lambda keys: _places(keys, named))
    for place, line in enumerate(lines_of(path), 1):
        try:
            fields = dict(_fields(json.loads(line))) if line.strip() else None
        except (ValueError, RecursionError, AttributeError):
            raise TranscriptError(f"line {place} is not a JSON object. Put each utterance on a line.") from None
        if fields is not None:
            values = list(fields.values())
            row = {key: values[at] for key, at in places(tuple(fields)).items()}
            if not row.get("speaker"):
                wanted = ", ".join(filter(None, ({"speaker": "speaker", "text": "text"} | named).values()))
                raise TranscriptError(f"line {place} lacks one of: {wanted}. --columns can name other keys.")
            yield Line(place, **row)._replace(dialogue=row.get("dialogue") or None)


def _fields(value: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """As the cells of a row, with "meta.tag" for a key within a key."""
    for key, item in value.items():
        if isinstance(item, dict):
            yield from _fields(item, f"{prefix}{key}.")
        else:
            items = item if isinstance(item, list) else [item]
            yield prefix + key, "; ".join(str(each).strip() for each in items if each is not None)
