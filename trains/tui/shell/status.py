"""The top line: the railway in use, its clock, and what the assistant is doing."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var
from textual.widgets import Label

from trains.text import one_line
from trains.tui.panels.plan import clock
from trains.turn import Json

SPINNER = "◐◓◑◒"
FRAME_SECONDS = 0.15


class Activity(Label):
    """A spinner with a word beside it, or nothing when the assistant is idle."""

    doing = var("", init=False)

    def on_mount(self) -> None:
        self._frame = 0
        self._spinner = self.set_interval(FRAME_SECONDS, self._spin, pause=True)

    def watch_doing(self, doing: str) -> None:
        self.set_class(bool(doing), "-busy")
        (self._spinner.resume if doing else self._spinner.pause)()
        self._spin(layout=True)

    def _spin(self, layout: bool = False) -> None:
        self._frame = (self._frame + 1) % len(SPINNER)
        self.update(Content(f"{SPINNER[self._frame]} {self.doing}" if self.doing else ""), layout=layout)


class StatusBar(Horizontal):
    def compose(self) -> ComposeResult:
        yield Label("TRAINS", id="brand")
        yield Label(id="setting", markup=False)
        yield Activity()
        yield Label(id="mode")
        yield Label(id="time")

    def show_setting(self, world: str, setting: str, participant: str | None = None) -> None:
        self._put("#setting", " · ".join(filter(None, (participant and f"participant {participant}", world, setting))))

    def show_state(self, doing: str, mode: str) -> None:
        self.query_one(Activity).doing = doing
        self._put("#mode", mode)

    def show_time(self, plan: Json) -> None:
        self._put("#time", clock(plan["now"]))

    def _put(self, name: str, text: str) -> None:
        label, content = self.query_one(name, Label), Content(one_line(text))
        # An update lays the screen out again, and this is called at every key.
        if str(label.content) != content.plain:
            label.update(content)
            label.set_class(bool(text), "-filled")
