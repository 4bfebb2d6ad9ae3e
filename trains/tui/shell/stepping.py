"""The screen for stepping through an analysed transcript."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer

from trains.research.analysis.reports import charted
from trains.text import one_line
from trains.tui.app import run
from trains.tui.indented import Panel, Row
from trains.tui.panels.chart import TURNS_SHOWN, ChartPanel
from trains.turn import Json


def stack_rows(said: Json) -> Iterator[Row]:
    for speaker, stack in said["obligations"].items():
        yield Row(body=[(f"{one_line(speaker)} owes", "heading")])
        for owed in stack:
            yield Row(
                body=[(f"  {owed['type']} ({owed['from']})", "changed" if owed["from"] == said["number"] else "plain")]
            )
        yield from [Row(body=[("  nothing", "quiet")])] * (not stack)
    yield from (
        Row(),
        Row(body=[("Initiative", "heading")]),
        Row(body=[(f"  {one_line(said['initiative'])}", "plain")]),
    )


class TranscriptScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,n,enter", "move(1)", "Next", priority=True),
        Binding("left", "move(-1)", "Back", priority=True),
        Binding("end", "move(1000000)", "Last", priority=True),
        Binding("home", "move(-1000000)", "First", priority=True),
        Binding("q,escape,ctrl+q", "app.quit", "Quit", priority=True),
    ]

    def __init__(self, utterances: Sequence[Json]) -> None:
        super().__init__()
        self.utterances, self.index = utterances, 0
        self._chart, self._stacks = ChartPanel(id="transcript"), Panel(id="stacks")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._chart, self._stacks)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._stacks.border_title = "Obligations"
        self.action_move(0)

    def action_move(self, by: int) -> None:
        self.index = max(0, min(self.index + by, len(self.utterances) - 1))
        said = self.utterances[self.index]
        self._chart.show_chart(
            charted(self.utterances[self.index + 1 - min(said["number"], TURNS_SHOWN) : self.index + 1])
        )
        self._chart.border_title = Content(one_line(f"Dialogue {said['dialogue'] or ''}"))
        self._chart.border_subtitle = f"{self.index + 1} of {len(self.utterances)}"
        self._stacks.sheet.show(list(stack_rows(said)))


def watch_transcript(utterances: Sequence[Json]) -> None:
    run(TranscriptScreen(utterances))
