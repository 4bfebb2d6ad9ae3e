"""The input box. It wraps and grows, because people dictate plans in long sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import TextArea

from trains.text import one_line, visible
from trains.tui.shell.completion import complete

# An Enter typed before the app has taken over the terminal arrives as a line feed, which is ctrl+j.
ENTER = ("enter", "ctrl+j")


def is_typing(event: events.Event) -> bool:
    if isinstance(event, events.Key):
        return event.is_printable or event.key in ENTER
    return isinstance(event, events.Paste)


class Prompt(TextArea):
    names: Sequence[str] = ()

    @dataclass
    class Entered(Message):
        text: str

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
            self.load_text("")
            self.post_message(self.Entered(text))
        elif event.key in ("tab", "right") and (found := self._completion()):
            event.stop().prevent_default()
            typed, name = found
            row, column = self.cursor_location
            self.move_cursor(self.replace(name, (row, column - typed), (row, column)).end_location)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Their keys, F6 and F7, are the screen's.
        return action not in ("select_line", "select_all")

    def _completion(self) -> tuple[int, str] | None:
        return complete(self.text, self.names) if self.cursor_at_end_of_text else None

    def update_suggestion(self) -> None:
        found = self._completion()
        self.suggestion = found[1][found[0] :] if found else ""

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
        self.load_text(self._entered[-back] if back else self._draft)
        self.move_cursor(self.document.end)
