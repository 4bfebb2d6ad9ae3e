"""The dialogue so far. A line shows as soon as it is entered, and its reply is put under it when it comes.

It is one widget that draws only the lines in view: with a widget for each speech, 300 turns took seconds to lay out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from rich.segment import Segment
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from trains.tui.panels.fitting import reply_lines, wrapped
from trains.turn import Json, Turn

# A paragraph's tone, and its mark in the margin: the speakers differ in that as well as in colour.
MARGINS = {"user": "▌ ", "assistant": "  ", "heading": "  ", "rule": "  ", "act": "    ", "gap": ""}
Paragraph = tuple[str, str]


def act_lines(acts: Sequence[Json], speech: str = "") -> Iterator[str]:
    """The core acts with their content, and then those of the other levels."""
    kinds: dict[str, list[str]] = {}
    rest: dict[str, None] = {}
    for act in acts:
        if act["content"] or act["level"] == "core":
            # What only repeats the speech above it is left out.
            kinds.setdefault("" if act["content"] in speech else act["content"], []).append(act["kind"])
        else:
            rest[act["kind"]] = None
    yield from (f"↳ {', '.join(names)}{': ' * bool(content)}{content}" for content, names in kinds.items())
    if rest:
        yield f"↳ {' · '.join(rest)}"


@dataclass(eq=False)
class Exchange:
    text: str | None
    turn: Turn | None = None
    withdrawn: bool = False
    wrapped: dict[Paragraph, list[Paragraph]] = field(default_factory=dict)

    def paragraphs(self, acts: bool, replied: bool) -> Iterator[Paragraph]:
        if self.text is not None:
            yield "user", f"{self.text} (not sent)".strip() if self.withdrawn else self.text or "(over to you)"
        if self.turn and acts:
            yield from (("act", line) for line in act_lines(self.turn.acts["user"]))
        if self.turn and self.turn.reply and replied:
            yield "assistant", self.turn.reply
            yield from (("act", line) for line in act_lines(self.turn.acts["system"] if acts else (), self.turn.reply))

    def lines(self, paragraph: Paragraph, width: int) -> list[Paragraph]:
        tone, text = paragraph
        width -= len(MARGINS[tone])
        if tone == "assistant" and self.turn:
            return list(reply_lines(text, self.turn.tables, width))
        return [(tone, line) for line in wrapped(text, width)]


class Dialogue(ScrollView, can_focus=True):
    ALLOW_MAXIMIZE = True
    BORDER_TITLE = "Dialogue"
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"speech--{tone}" for tone in (*MARGINS, "margin")}

    def __init__(self) -> None:
        super().__init__(id="dialogue")
        self.acts = False
        self.paragraphs: list[Paragraph] = []
        self._exchanges: list[Exchange] = []
        self._last: Exchange | None = None  # in step mode, what comes after it is hidden
        self._replied = True
        self._lines: list[Paragraph] = []
        self._wrapped_at = 0

    def add(self, text: str | None = None, before: Exchange | None = None) -> Exchange:
        exchange = Exchange(text)
        self._exchanges.insert(self._exchanges.index(before) if before else len(self._exchanges), exchange)
        return exchange

    def rewind(self, to: Exchange | None, replied: bool = True) -> None:
        """Hide what was said after a point. With no point, show it all again."""
        self._last, self._replied = to, replied
        self.follow()

    def follow(self) -> None:
        """Take in what has changed, and scroll to the newest words."""
        # The scroll bar's column is always left free, so that its coming does not wrap the text again.
        width = max(self.size.width - 2, 8)
        self.paragraphs, self._lines = [], []
        for exchange in self._exchanges:
            if width != self._wrapped_at:
                exchange.wrapped.clear()
            self._lines += [("gap", "")] if self._lines else []
            for paragraph in exchange.paragraphs(self.acts, self._replied or exchange is not self._last):
                if paragraph not in exchange.wrapped:
                    exchange.wrapped[paragraph] = exchange.lines(paragraph, width)
                self.paragraphs.append(paragraph)
                self._lines += exchange.wrapped[paragraph]
            if exchange is self._last:
                break
        self._wrapped_at = width
        self.virtual_size = Size(0, len(self._lines))
        self.scroll_to(y=len(self._lines), animate=False, immediate=True, force=True)
        self.refresh()

    def on_resize(self) -> None:
        self.follow()

    def render_line(self, y: int) -> Strip:
        index, width = self.scroll_offset.y + y, self.size.width
        tone, text = self._lines[index] if index < len(self._lines) else ("gap", "")
        style = self.get_component_rich_style(f"speech--{tone}")
        margin = style + self.get_component_rich_style("speech--margin", partial=True)
        return Strip([Segment(MARGINS[tone], margin), Segment(text, style)]).crop_extend(0, width, style)
