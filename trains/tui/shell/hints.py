"""The line under the box: what to say next, what Enter would do, and how a typed command may go on."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from trains.text import one_line
from trains.tui.canvas import clipped
from trains.tui.shell import controls
from trains.tui.shell.prompt import Prompt
from trains.tui.shell.worker import Draft, Previewed, Previewer
from trains.turn import Preview

MOST_ROWS_SHORT, MOST_ROWS_TALL = 3, 5
MOST_COMPLETIONS = 40
LONGEST_PASSED_OVER = 32
KEY = "bold $text-accent"


class Hints(Widget):
    def __init__(self, prompt: Prompt, shows_reading: bool, model: str | None) -> None:
        super().__init__()
        self.shows_reading = shows_reading
        self.model = model  # an outside reader, which is asked only on Enter
        self.previewer = Previewer(self.post_message)
        self.draft = Draft("")  # the line in the box; each change of it or of the conversation makes a new one
        self.previewed = Previewed(self.draft, [])
        self._prompt = prompt
        self._suggestions: Sequence[str] = ()
        self._clicks: list[Callable[[], None]] = []
        self._lines: list[Content] = []

    def suggest(self, suggestions: Sequence[str]) -> None:
        """The conversation has moved on, so the line in the box may now mean something else."""
        self._suggestions = [one_line(suggestion) for suggestion in suggestions]
        self.reread()

    def reread(self) -> None:
        text = one_line(self._prompt.text)
        self.draft = Draft(text)
        if self.shows_reading and self._is_read_here(text):
            # The last reading stays until the next is ready, or the line would flicker at each key.
            self.previewer.submit(self.draft)
        else:
            self.previewed, self._prompt.chosen = Previewed(self.draft, []), None
        self._redraw()

    def _is_read_here(self, text: str) -> bool:
        if text.startswith("/"):
            return controls.is_for_conversation(text)
        return bool(text) and (not self.model or text in self._suggestions)

    def on_previewed(self, previewed: Previewed) -> None:
        previewed.stop()
        if previewed.draft is self.draft:
            meant = self._prompt.chosen and self._prompt.chosen.commands
            self._prompt.chosen = next((other for other in previewed.readings[1:] if other.commands == meant), None)
            self.previewed = previewed
            self._redraw()

    def show_next(self) -> None:
        """The next suggestion, if the box is empty or holds one. Otherwise the next reading of the line."""
        text, readings = one_line(self._prompt.text), self.previewed.readings
        if self._suggestions and (not text or text in self._suggestions):
            following = self._suggestions.index(text) + 1 if text else 0
            self._prompt.put(self._suggestions[following % len(self._suggestions)])
        elif readings and self.previewed.draft.text == text:
            rank = (self._rank + 1) % len(readings)
            self._prompt.chosen = readings[rank] if rank else None
            self._redraw()

    @property
    def _rank(self) -> int:
        return self.previewed.readings.index(self._prompt.chosen) if self._prompt.chosen else 0

    def on_click(self, click: events.Click) -> None:
        if (number := click.style.meta.get("click", -1)) in range(len(self._clicks)):
            self._clicks[number]()

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._align)

    def _align(self, _: object) -> None:
        """On a wide screen the box is in the middle."""
        if (indent := self._prompt.region.x + 1) != self.styles.padding.left:
            self.styles.padding = (0, 1, 0, indent)

    def on_resize(self) -> None:
        self._redraw()

    def on_unmount(self) -> None:
        self.previewer.close()

    def render(self) -> Content:
        return Content("\n").join(self._lines)

    def _redraw(self) -> None:
        width = max(self.size.width, 20)
        most = MOST_ROWS_TALL if self.screen.has_class("-tall") else MOST_ROWS_SHORT
        self._clicks = []
        lines = [line for part in self._parts((most - 1) * width) if part for line in part.wrap(width)]
        if len(lines) > most:
            lines[most - 1 :] = [lines[most - 1].truncate(width - 2) + " …"]
        # It does not shrink under a line that is being typed, since the box would bob up and down.
        rows = max(len(lines), len(self._lines) if self.draft.text else 0, 1)
        if rows != len(self._lines):
            self.styles.height = rows
        lines += [Content()] * (rows - len(lines))
        if lines != self._lines:
            self._lines = lines
            self.refresh()

    def _parts(self, room: int) -> Iterator[Content]:
        text, readings = self.draft.text, self.previewed.readings
        if not text:
            yield self._choices("F9", [(line, partial(self._prompt.put, line)) for line in self._suggestions], " · ")
            return
        offered = self._prompt.completions()[:MOST_COMPLETIONS] if text.startswith("/") else []
        if own := controls.find(text):
            yield Content(f"↵ {own.does}")
        elif readings and (readings[0].commands or not offered):  # a command that is half typed is no mistake
            yield self._reading(readings, room)
        elif text.startswith("/") and not offered and not controls.is_for_conversation(text):
            yield Content(clipped(controls.unknown(text), room))
        elif self.model and self.shows_reading and not text.startswith("/"):
            yield Content(one_line(f"↵ {self.model} will read this line"))
        yield self._choices("Tab", [(each.word.strip(), partial(self._prompt.complete, each)) for each in offered], " ")

    def _reading(self, readings: Sequence[Preview], room: int) -> Content:
        reading, text = readings[self._rank], self.previewed.draft.text
        skipped = clipped(", ".join(f'"{text[start:end]}"' for start, end in reading.passed_over), LONGEST_PASSED_OVER)
        others = Content.assemble(("F9", KEY), f"\N{NO-BREAK SPACE}{self._rank + 1}/{len(readings)}")
        return Content.assemble(
            ("? unsure: ", "bold $text-warning") if reading.unsure else "↵ ",
            (clipped(reading.gloss or "nothing", room - len(skipped)), "$foreground"),
            (f" · passes over {skipped}", "bold $text-warning") if skipped else "",
            Content(" · ") + self._clickable(others, self.show_next) if readings[1:] else "",
        )

    def _choices(self, key: str, choices: Sequence[tuple[str, Callable[[], None]]], gap: str) -> Content:
        links = [self._clickable(Content.styled(words, "$text-primary"), act) for words, act in choices]
        return Content.assemble((f"{key} ", KEY), Content(gap).join(links)) if links else Content()

    def _clickable(self, words: Content, act: Callable[[], None]) -> Content:
        self._clicks.append(act)
        return words.stylize(Style.from_meta({"click": len(self._clicks) - 1}))
