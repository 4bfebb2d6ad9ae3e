"""Find the table of tracks in a spreadsheet's CSV: its separator, its heading and its three columns."""

import csv
import io
import re
from dataclasses import dataclass

from domain.world.durations import looks_like_time
from domain.world.errors import WorldError, quoted
from domain.world.limits import MAX_COLUMNS, at_most

# Commas come last, since they are also found inside names and numbers.
SEPARATORS = "\t;|,"

FIRST_END = r"from|origin|source|start|depart(s|ure)?|between"
SECOND_END = r"to|dest(ination)?|target|end|arriv(es|al)|and"
EITHER_END = r"city|town|station|place|stop"
HOURS = r"h|hh|hrs?|hours?"
MINUTES = r"mins?|minut\w*"
TIME = r"time|duration|traveltime|runtime"
RATES = r"km|kilomet\w+|mi|miles?|speed|mph|per"
OTHER_MEASURES = rf"{RATES}|dist(ance)?|length|cost|price|days?|s|secs?|seconds?"

FAILED_FORMULA = r"#(N/A|[A-Z/0]+[!?])"
HEADING_FIX = 'Head the columns "from", "to" and "hours".'


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def text(self) -> str:
        return quoted(", ".join(filter(None, self.cells)))

    @property
    def is_comment(self) -> bool:
        first = self.cells[self.filled[0]]
        return first.startswith("#") and not re.fullmatch(FAILED_FORMULA, first)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def mentions(self, words: str) -> list[int]:
        """The columns that contain one of the words, as in "Travel time (h)", "from_city" or "ToCity"."""
        spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])|[_\d]", " ", cell).casefold() for cell in self.cells)
        return [column for column, cell in enumerate(spaced) if re.search(rf"\b({words})\b", cell)]


@dataclass(frozen=True)
class Sheet:
    titles: list[Row]
    heading: Row | None
    body: list[Row]
    separator: str
    ends: tuple[int, int]
    time: int
    in_minutes: bool


def read_sheet(text: str) -> Sheet:
    readings = {separator: _rows(text, separator) for separator in SEPARATORS}
    separator = max(readings, key=lambda each: sum(map(_looks_like_track, readings[each])))
    rows = readings[separator]
    at_most(MAX_COLUMNS, max((len(row.filled) for row in rows), default=0), "columns")
    first = next((i for i, row in enumerate(rows) if _looks_like_track(row)), None)
    if first is None:
        found = f"no row has a whole track (line {rows[-1].line} is {rows[-1].text})" if rows else "this is empty"
        raise WorldError(f"{found}. Give each track a row with two cities and the hours, such as Avon,Bath,4.")
    # A title may have a date in it and so pass for a track. A heading that names its columns outranks that.
    at = next((i for i, row in enumerate(rows) if _names_columns(row)), None)
    if at is None or sum(map(_looks_like_track, rows[:at])) > 1:
        at = first - 1 if first and len(rows[first - 1].filled) >= 3 else None
    if at is None:
        return Sheet(rows[:first], None, rows[first:], separator, *_columns_by_position(rows[first]), in_minutes=False)
    heading = rows[at]
    ends, time = _columns_by_heading(heading)
    in_minutes = time in heading.mentions(MINUTES) and time not in heading.mentions(HOURS)
    return Sheet(rows[:at], heading, rows[at + 1 :], separator, ends, time, in_minutes)


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, tuple(cell.strip() for cell in cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise WorldError(f"line {line}: a cell is far too long. Look for a quote that is never closed.") from None
    # Rules drawn with dashes count as empty rows.
    return [row for row in rows if any(cell.strip("-=_: ") for cell in row.cells)]


def _looks_like_track(row: Row) -> bool:
    return len(row.filled) >= 3 and any(map(looks_like_time, row.cells)) and not row.is_comment


def _names_columns(row: Row) -> bool:
    named = row.mentions(f"{FIRST_END}|{SECOND_END}|{EITHER_END}|{HOURS}|{MINUTES}|{TIME}")
    return len(named) >= 3 and not any(map(looks_like_time, row.cells))


def _columns_by_position(row: Row) -> tuple[tuple[int, int], int]:
    times = [column for column in row.filled if looks_like_time(row.cells[column])]
    if len(row.filled) != 3:
        raise WorldError(f"line {row.line}: {row.text} has {len(row.filled)} cells and no heading. {HEADING_FIX}")
    a, b = (column for column in row.filled if column != times[-1])
    return (a, b), times[-1]


def _columns_by_heading(heading: Row) -> tuple[tuple[int, int], int]:
    times = [column for column in heading.mentions(f"{HOURS}|{MINUTES}") if column not in heading.mentions(RATES)]
    if not times:
        unitless = heading.mentions(TIME) or (heading.filled[-1:] if len(heading.filled) == 3 else [])
        times = [column for column in unitless if column not in heading.mentions(OTHER_MEASURES)]
    if len(times) != 1:
        raise WorldError(
            f"line {heading.line}: {'more than one' if times else 'no'} column of {heading.text} "
            f"gives the travel time in hours or minutes. {HEADING_FIX}"
        )
    rest = [column for column in heading.filled if column != times[0]]
    for words in (f"{FIRST_END}|{SECOND_END}", EITHER_END):
        ends = [column for column in heading.mentions(words) if column in rest] if len(rest) > 2 else rest
        if len(ends) == 2:
            ends = sorted(ends, key=lambda column: column not in heading.mentions(FIRST_END))
            return (ends[0], ends[1]), times[0]
    raise WorldError(f"line {heading.line}: it is not clear which of {heading.text} are the two cities. {HEADING_FIX}")
