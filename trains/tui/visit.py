"""The app for one visitor of `trains serve`, which starts it with its options in TRAINS_VISIT."""

import json
import logging
import os
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.drivers.web_driver import WebDriver

from trains.faults import log_faults
from trains.store import StoreError, open_conversation
from trains.tui.app import TrainsApp, run
from trains.tui.shell.screen import MainScreen

if TYPE_CHECKING:
    from trains.conversation import Conversation

QUEUE_SECONDS = 30.0  # for the database: a class shares it, and on a busy host the usual wait runs out


class VisitDriver(WebDriver):
    """Talks with the server, which may put one page after another in front of the same app."""

    def write(self, data: str) -> None:
        with suppress(BrokenPipeError):  # the server has gone, and the end of input follows
            super().write(data)

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self._app.call_later(self._draw_afresh)  # it starts without the focus, whatever the page has said

    def run_input_thread(self) -> None:
        super().run_input_thread()
        if not self.exit_event.is_set():
            cast(TrainsApp, self._app).abandon()

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        if packet_type == "attach":
            self._app.call_later(self._draw_afresh)
        elif packet_type == "press":
            self.process_message(events.Key(str(payload["key"]), None))
        else:
            super().on_meta(packet_type, payload)

    def _draw_afresh(self) -> None:
        self.write("\x1b[?1049h\x1b[?25l")  # the alternate screen, with no cursor
        self._enable_mouse_support()
        self._enable_bracketed_paste()
        self._app.post_message(events.AppFocus())
        self._app.refresh()


class VisitorScreen(MainScreen):
    DEFAULT_CSS = "VisitorScreen Footer { display: none; }"  # the page has buttons instead

    def tell(self, text: str, warning: bool = False) -> None:
        """A warning about saving names the host's files."""
        super().tell("This conversation is not being saved just now." if warning else text, warning)

    def action_export(self, name: str = "") -> None:
        """A visitor must not write files on the host."""
        self.tell("Files can't be written from a browser. The host can export a saved conversation's timetable.")


def open_visit(options: dict[str, Any]) -> "Conversation":
    """The visitor's saved conversation if it can be resumed, or else a new one."""
    from trains.store import database
    from trains.store.archive import open_archive

    database.PATIENCE_SECONDS = QUEUE_SECONDS
    if options["save"]:
        with suppress(StoreError):
            with open_archive() as archive:
                saved = archive.find_visit(options["visit"])
            if saved:
                return open_conversation(resume=str(saved))
    return open_conversation(**options)


def main() -> int:
    log_faults()
    options = json.loads(os.environ["TRAINS_VISIT"])
    pause, setting = options.pop("pause"), f"problem {options['problem']}" if options["problem"] else ""
    reading_line = not options.pop("no_reading_line", False)
    try:
        screen = VisitorScreen(partial(open_visit, options), setting, pause, reading_line=reading_line)
        return run(screen, visit=VisitDriver)
    except Exception:
        logging.getLogger("trains").exception("A visit failed")
        return 1


if __name__ == "__main__":
    sys.exit(main())
