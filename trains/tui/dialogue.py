"""The dialogue so far. A line shows as soon as it is entered, and its reply is put under it when it comes."""

from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from trains.tui.text import visible


class Speech(Static):
    """One speaker's words. The two speakers differ in the mark at the margin as well as in colour."""

    def __init__(self, classes: str) -> None:
        super().__init__(markup=False, classes=classes)
        self.display = False

    def say(self, text: str, aside: str = "") -> None:
        gap = " " if text and aside else ""
        self.update(Content.assemble(visible(text), gap, (aside, "dim italic")))
        self.display = bool(text or aside)


class Exchange(VerticalGroup):
    def __init__(self, text: str | None = None) -> None:
        self._text = text
        self._user, self._reply = Speech("user"), Speech("assistant")
        super().__init__(self._user, self._reply)

    def on_mount(self) -> None:
        if self._text is not None and not self._user.display:
            self._user.say(self._text, "" if self._text else "(over to you)")

    def answer(self, reply: str) -> None:
        self._reply.say(reply)

    def withdraw(self) -> None:
        self._user.say(self._text or "", "(not sent)")


class Dialogue(VerticalScroll):
    BORDER_TITLE = "Dialogue"

    def add(self, text: str | None = None) -> Exchange:
        self.mount(exchange := Exchange(text))
        return exchange

    def follow(self) -> None:
        """Scroll to the newest words, once they have been laid out."""
        self.call_after_refresh(self.scroll_end, animate=False)

    def on_resize(self) -> None:
        # The plan grows at the dialogue's expense, and must not push the reply out of sight.
        self.follow()
