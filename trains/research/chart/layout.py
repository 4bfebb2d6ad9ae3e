"""What a chart holds, from the JSON of turns, and the lane in which each bracket and arc runs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from trains.turn import Json

Piece = Literal["only", "first", "through", "last"]
NAMES = {"user": "User", "system": "System"}


@dataclass
class Row:
    number: int
    speaker: str
    text: str
    acts: list[str]
    notes: list[str] = field(default_factory=list)  # what it raised and met, in words
    tables: Sequence[Json] = ()  # `text` holds them too, as a title and aligned lines

    def pieces(self) -> Iterator[str | Json]:
        """Each line of prose and each table, in order."""
        lines, tables = iter(self.text.split("\n")), list(self.tables)
        for line in lines:
            if tables and line == f"{tables[0]['title']}:":
                for _ in range(1 + len(tables[0]["rows"])):
                    next(lines, None)
                yield tables.pop(0)
            elif line.strip():
                yield line


@dataclass
class Span:
    """A bracket or an arc. `marks` are a unit's states, by row. An obligation that is still open has one row."""

    first: int
    last: int
    marks: dict[int, str] = field(default_factory=dict)
    fate: str = ""

    def piece(self, row: int) -> Piece:
        if self.first == self.last:
            return "only"
        return "first" if row == self.first else "last" if row == self.last else "through"


Lanes = list[dict[int, Span]]  # each gives the span at a row


@dataclass
class Chart:
    rows: list[Row] = field(default_factory=list)
    units: list[Span] = field(default_factory=list)
    arcs: list[Span] = field(default_factory=list)
    first: int = 1  # the number of the first row
    guessed: bool = False  # its acts

    def add(self, speaker: str, text: str, acts: Iterable[str], tables: Sequence[Json] = ()) -> int:
        self.rows.append(Row(len(self.rows) + self.first, speaker, text, list(dict.fromkeys(acts)), tables=tables))
        return len(self.rows) - 1

    def oblige(self, row: int, holder: str, duty: str) -> Span:
        self.rows[row].notes.append(f"obliges {holder}: {duty}")
        self.arcs.append(Span(row, row, fate="open"))
        return self.arcs[-1]

    def close(self, arc: Span, row: int, reason: str | None = None) -> None:
        """The obligation is met, unless there is a reason why it was dropped."""
        arc.last, arc.fate = max(row, arc.first), "dropped" if reason else "met"
        source = self.rows[arc.first].number
        self.rows[row].notes.append(f"drops ({source}): {reason}" if reason else f"meets ({source})")


def lanes(spans: Sequence[Span]) -> Lanes:
    """Short spans go first, and so lie nearest the text."""
    packed: Lanes = []
    for span in sorted(spans, key=lambda span: span.last - span.first):
        rows = range(span.first, span.last + 1)
        if (lane := next((lane for lane in packed if not any(row in lane for row in rows)), None)) is None:
            packed.append(lane := {})
        lane.update(dict.fromkeys(rows, span))
    return packed


def chart_of(turns: Iterable[Json]) -> Chart:
    chart, units, arcs, row_of = Chart(), dict[int, Span](), dict[int, Span](), dict[int, int]()
    for turn in turns:
        rows = dict(_rows(chart, turn))
        if not chart.rows:
            continue
        end = len(chart.rows) - 1
        row_of |= {act["id"]: rows.get(who, end) for who, acts in turn["acts"].items() for act in acts}
        for move in turn["units"]:
            row = rows.get(move["during"], end)
            unit = units.setdefault(move["id"], Span(row, row))
            # A continuation by the same speaker would only repeat the 1.
            unit.last, unit.marks[row] = row, unit.marks.get(row, "").removesuffix(move["state"]) + move["state"]
        for entry in turn["obligations"]:
            if entry["fate"] == "raised":
                arcs[entry["from"]] = chart.oblige(row_of.get(entry["from"], end), NAMES[entry["by"]], entry["type"])
            elif arc := arcs.pop(entry["from"], None):
                chart.close(arc, row_of.get(entry["met_by"], rows.get(entry["by"], end)), entry["reason"])
    chart.units = list(units.values())
    return chart


def _rows(chart: Chart, turn: Json) -> Iterator[tuple[str, int]]:
    for who, text in (("user", turn["user"]), ("system", turn["reply"] or None)):
        if text is not None:
            kinds = (act["kind"] for act in turn["acts"][who] if act["level"] != "turn-taking")
            yield who, chart.add(NAMES[who], text, kinds, turn["tables"] if who == "system" else ())
