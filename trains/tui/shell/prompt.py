"""The input box. It wraps and grows, because people dictate plans in long sentences."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import TextArea

from domain.world import World
from trains.text import one_line, visible
from trains.tui.shell.completing import Completion, completions
from trains.turn import Preview

# An Enter typed before the app has taken over the terminal arrives as a line feed, which is ctrl+j.
ENTER = ("enter", "ctrl+j")


def is_typing(event: events.Event) -> bool:
    if isinstance(event, events.Key):
        return event.is_printable or event.key in ENTER
    return isinstance(event, events.Paste)


class Prompt(TextArea):
    world: World | None = None
    typed_over: str | None = None  # the enlarged panel that gave way to the line in the box
    chosen: Preview | None = None  # its reading, unless that is the likeliest
    in_flight = 0  # lines that have left the box and not reached the screen, which is no silence

    @dataclass
    class Entered(Message):
        text: str
        typed_over: str | None
        chosen: Preview | None

    def __init__(self) -> None:
        super().__init__(placeholder="Say what has to go where, or / for commands", highlight_cursor_line=False)
        self._entered: list[str] = []
        self._back = 0  # how far into the history the box is; 0 is the line being written
        self._draft = ""

    def on_key(self, event: events.Key) -> None:
        # Not a binding: those run after the key has bubbled, and quick typing would leak into the line just ended.
        if event.key in ENTER:
            event.stop().prevent_default()
            text = one_line(self.text)
            if text and self._entered[-1:] != [text]:
                self._entered.append(text)
            self._back = 0
            self.in_flight += 1
            self.post_message(self.Entered(text, self.typed_over, self.chosen))
            self.load_text("")
        elif event.key in ("tab", "right") and (found := self.completions()):
            event.stop().prevent_default()
            self.complete(found[0])

    def put(self, text: str) -> None:
        self.load_text(text)
        self.move_cursor(self.document.end)
        self.focus()

    def complete(self, completion: Completion) -> None:
        self.put(self.text[: len(self.text) - completion.typed] + completion.word)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Their keys, F6 and F7, are the screen's.
        return action not in ("select_line", "select_all")

    def completions(self) -> list[Completion]:
        return completions(self.text, self.world) if self.cursor_at_end_of_text else []

    def update_suggestion(self) -> None:
        """Textual calls this at once on each change, whereas its message may come after more keys."""
        self.suggestion = next((found.word[found.typed :] for found in self.completions() if found.typed), "")
        self.typed_over = self.typed_over if self.text else None
        self.chosen = None

    def on_paste(self, event: events.Paste) -> None:
        # Pasted lines become one line, and wait for Enter like typed ones.
        event.stop().prevent_default()
        text = visible(" ".join(event.text.splitlines()).replace("\t", " "))
        self.move_cursor(self.replace(text, *self.selection).end_location)

    def action_cursor_up(self, select: bool = False) -> None:
        if select or not self.navigator.is_first_wrapped_line(self.cursor_location):
            super().action_cursor_up(select)
        else:
            self._recall(self._back + 1)

    def action_cursor_down(self, select: bool = False) -> None:
        if select or not self.navigator.is_last_wrapped_line(self.cursor_location):
            super().action_cursor_down(select)
        else:
            self._recall(self._back - 1)

    def _recall(self, back: int) -> None:
        if not 0 <= back <= len(self._entered):
            return
        if self._back == 0:
            self._draft = self.text
        self._back = back
        self.put(self._entered[-back] if back else self._draft)
