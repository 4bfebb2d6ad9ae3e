"""The dialogue chart in characters: units on the left, obligations on the right."""

from collections.abc import Iterator

from rich.cells import set_cell_size

from trains.research.chart.layout import Chart, Lanes, chart_of, lanes
from trains.text import one_line
from trains.tui.display import Scene
from trains.tui.indented import Panel, Row, Span, Tone
from trains.tui.panels.fitting import wrapped

TURNS_SHOWN, LANES_SHOWN, LINES_SHOWN = 60, 5, 3
# The pieces of a bracket and of an arc, on an utterance's first line and on those below it.
BRACKET = {"only": "[ ", "first": "┌│", "through": "││", "last": "└ "}
ARC = {"only": ("○ ", "  "), "first": ("─╮", " │"), "through": (" │", " │"), "last": ("◂╯", "  ")}


def chart_rows(chart: Chart, width: int) -> Iterator[Row]:
    brackets, arcs = lanes(chart.units)[:LANES_SHOWN][::-1], lanes(chart.arcs)[:LANES_SHOWN]
    room = max(width - 3 * len(brackets) - 2 * len(arcs) - 2, 12)
    for index, row in enumerate(chart.rows):
        speech = list(wrapped(one_line(f"({row.number}) {row.speaker}: {row.text}"), room))
        speech[LINES_SHOWN - 1 :] = (
            [f"{speech[LINES_SHOWN - 1][: room - 1]}…"] if speech[LINES_SHOWN:] else speech[LINES_SHOWN - 1 :]
        )
        lines: list[tuple[str, Tone]] = [(line, "plain") for line in speech]
        for words, tone in ((" · ".join(row.acts), "quiet"), ("; ".join(row.notes), "changed")):
            lines += [
                (f"  {line}", "quiet" if tone == "quiet" else "changed")
                for line in wrapped(one_line(words), room - 2)
                if line
            ]
        for number, (text, ink) in enumerate(lines):
            yield Row(
                [
                    _brackets(brackets, index, number > 0),
                    (set_cell_size(text, room + 1), ink),
                    _arcs(arcs, index, number > 0),
                ]
            )


def _brackets(packed: Lanes, row: int, below: bool) -> Span:
    spans = (lane.get(row) for lane in packed)
    cells = (BRACKET[s.piece(row)][below] + ("" if below else s.marks.get(row, "")[-2:]) if s else "" for s in spans)
    return "".join(cell.ljust(3) for cell in cells), "accent"


def _arcs(packed: Lanes, row: int, below: bool) -> Span:
    cells = []
    for span in (lane.get(row) for lane in packed):
        cell = ARC[span.piece(row)][below] if span else "  "
        cells.append(cell.translate(str.maketrans("│─◂", "┆╌╌")) if span and span.fate == "dropped" else cell)
    return "".join(cells), "changed"


class ChartPanel(Panel):
    """It is shown only when it is enlarged."""

    BORDER_TITLE = "Dialogue chart"
    BORDER_SUBTITLE = "left: units and their states · right: obligations · Esc"
    chart = Chart()

    def show(self, scene: Scene) -> None:
        if self.is_maximized:
            self.show_chart(chart_of(vars(turn) for turn in scene.turns[-TURNS_SHOWN:]))

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self.on_resize()

    def on_resize(self) -> None:
        self.sheet.show(list(chart_rows(self.chart, self.size.width - 1)))
        self.call_after_refresh(self.scroll_end, animate=False)
