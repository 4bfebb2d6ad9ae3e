"""Rows of text with hanging indents. Every panel draws through this, so none of them can parse markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from rich.cells import cell_len
from rich.text import Text
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widget import Widget

from trains.text import visible
from trains.tui.display import Scene

Tone = Literal["plain", "quiet", "heading", "changed", "good", "accent", "lit"]
Span = tuple[str, Tone]
CHANGED = "●"
NARROWEST_TEXT = 8


@dataclass(frozen=True)
class Row:
    """The lead is written once, and the body wraps beside it. A brief row is cut short when space is tight."""

    lead: Sequence[Span] = ()
    body: Sequence[Span] = ()
    brief: bool = False

    @property
    def plain(self) -> str:
        return "".join(text for text, _ in (*self.lead, *self.body))

    @property
    def changed(self) -> bool:
        return mark(True) in self.lead


def mark(changed: bool) -> Span:
    """A sign in the margin, so that a change does not show by colour alone."""
    return (f"{CHANGED} " if changed else "  ", "changed")


class Sheet(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"sheet--{tone}" for tone in get_args(Tone)}

    def __init__(self, rows: Sequence[Row] = (), classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.rows = rows
        self.clipped = False  # every row is cut to one line

    def show(self, rows: Sequence[Row]) -> None:
        if rows != self.rows:
            self.rows = rows
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(1 for _ in self._lines(width))

    def render(self) -> Text:
        return Text("\n", no_wrap=True).join(line for _, line in self._lines(self.size.width))

    def changed_lines(self) -> list[int]:
        return [y for y, (row, _) in enumerate(self._lines(self.size.width)) if row.changed]

    def _lines(self, width: int) -> Iterator[tuple[Row, Text]]:
        most = 1 if self.clipped else None if self.screen.maximized else 1 if self.screen.has_class("-short") else 2
        for row in self.rows:
            lead = self._styled(row.lead)
            indent = cell_len(lead.plain)
            room = max(width - indent, NARROWEST_TEXT)
            lines = list(self._styled(row.body).wrap(self.app.console, room, overflow="fold"))
            if (row.brief or self.clipped) and most and len(lines) > most:
                lines[most - 1 :] = [Text(" ").join(map(_trimmed, lines[most - 1 :]))]
                lines[-1].truncate(room, overflow="ellipsis")
            for number, line in enumerate(lines):
                yield row, Text.assemble(" " * indent if number else lead, line)

    def _styled(self, spans: Sequence[Span]) -> Text:
        style = self.get_component_rich_style
        return Text.assemble(*((visible(text), style(f"sheet--{tone}")) for text, tone in spans))


def _trimmed(line: Text) -> Text:
    line.rstrip()
    return line


class Panel(VerticalScroll):
    """A titled frame around one sheet."""

    ALLOW_MAXIMIZE = True

    def __init__(self, id: str) -> None:
        self.sheet = Sheet()
        super().__init__(self.sheet, id=id)

    def show(self, scene: Scene) -> None:
        """Draw from the scene alone, so that any state can be shown at any time."""
        raise NotImplementedError

    def reveal_changes(self) -> None:
        """Scroll just far enough to show the marked rows, or the first of them if they don't all fit."""
        if lines := self.sheet.changed_lines():
            self.scroll_to(y=min(lines[0], lines[-1] + 1 - self.size.height), animate=False)
