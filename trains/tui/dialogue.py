"""The dialogue so far. A line shows as soon as it is entered, and its reply is put under it when it comes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from trains.tui.scene import Json
from trains.tui.text import visible

if TYPE_CHECKING:
    from trains.conversation import Turn


class Speech(Static):
    """One speaker's words. The two speakers differ in the mark at the margin as well as in colour."""

    def __init__(self, classes: str) -> None:
        super().__init__(markup=False, classes=f"{classes} -empty")

    def say(self, text: str, aside: str = "") -> None:
        gap = " " if text and aside else ""
        self.update(Content.assemble(visible(text), gap, (aside, "dim italic")))
        self.set_class(not (text or aside), "-empty")


class Acts(Static):
    """The acts behind a speech: the core acts with their content, and then those of the other levels."""

    def __init__(self, classes: str) -> None:
        super().__init__(markup=False, classes=f"{classes} -empty")

    def show(self, acts: Sequence[Json], speech: str = "") -> None:
        kinds: dict[str, list[str]] = {}
        for act in acts:
            if act["content"] or act["level"] == "core":
                # What only repeats the speech above it is left out.
                kinds.setdefault("" if act["content"] in speech else act["content"], []).append(act["kind"])
        lines = [(", ".join(names), f" {visible(content)}") for content, names in kinds.items()]
        if rest := dict.fromkeys(act["kind"] for act in acts if not act["content"] and act["level"] != "core"):
            lines.append(("", " · ".join(rest)))
        self.update(Content("\n").join(Content.assemble("↳ ", (kind, "$text-primary"), rest) for kind, rest in lines))
        self.set_class(not lines, "-empty")


class Exchange(VerticalGroup):
    def __init__(self, text: str | None = None) -> None:
        self._text = text
        self._user, self._reply = Speech("user"), Speech("assistant reply")
        self._heard, self._said = Acts("heard"), Acts("reply")
        super().__init__(self._user, self._heard, self._reply, self._said)
        if text is not None:
            self._user.say(text, "" if text else "(over to you)")

    def answer(self, turn: "Turn") -> None:
        self._reply.say(turn.reply)
        self._heard.show(turn.acts["user"])
        self._said.show(turn.acts["system"] if turn.reply else (), turn.reply)

    def withdraw(self) -> None:
        self._user.say(self._text or "", "(not sent)")


class Dialogue(VerticalScroll):
    BORDER_TITLE = "Dialogue"

    def add(self, text: str | None = None, before: Exchange | None = None) -> Exchange:
        self.mount(exchange := Exchange(text), before=before)
        return exchange

    def rewind(self, to: Exchange | None, replied: bool = True) -> None:
        """Hide what was said after a point. With no point, show it all again."""
        later = False
        for exchange in self.children:
            exchange.set_class(later, "-later")
            exchange.set_class(exchange is to and not replied, "-unanswered")
            later |= exchange is to
        self.follow()

    def follow(self) -> None:
        """Scroll to the newest words, once they have been laid out."""
        self.call_after_refresh(self.scroll_end, animate=False)

    def on_resize(self) -> None:
        # The other panels grow at the dialogue's expense, and must not push the reply out of sight.
        self.follow()
