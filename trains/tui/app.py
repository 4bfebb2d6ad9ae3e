"""The application: its theme, its size classes, its palette, and how it ends."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterable
from functools import partial
from threading import Event, Thread
from typing import Any, NoReturn

from textual import events
from textual.app import App, SystemCommand
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme

from trains.tui import themes
from trains.tui.shell import controls
from trains.tui.shell.player import HandOver
from trains.tui.shell.prompt import is_typing
from trains.tui.shell.screen import MainScreen
from trains.tui.shell.stage import Stage

WIND_DOWN_SECONDS = 5
WATCH_SECONDS = 0.2
HUNG_UP = 129  # as if by SIGHUP
# It has no colours of its own, so under NO_COLOR the terminal gets bold, dim and reverse alone.
PLAIN_THEME = "ansi-dark"


class TrainsApp(App[Exception]):
    """Its result is the error that stopped it, if any."""

    TITLE = "TRAINS"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (160, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(self, main: Screen[None], visit: type[Driver] | None = None) -> None:
        """`visit` is the driver for a visitor of `trains serve`, who has no terminal."""
        # Without this, Textual answers NO_COLOR with shades of grey, which are still colours.
        super().__init__(visit, ansi_color=True if "NO_COLOR" in os.environ else None)
        self.main, self.visitor = main, visit is not None
        self.register_theme(themes.SIGNAL_BOX)
        self.register_theme(themes.TIMETABLE)
        chosen = PLAIN_THEME if self.no_color else themes.remembered()
        self.theme = self._theme_name = chosen if chosen and chosen in self.available_themes else themes.SIGNAL_BOX.name

    async def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._remember)
        if sys.platform != "win32" and not self.is_headless:  # dying at once would leave the terminal in our modes
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        # Awaited, so that keys typed during start-up stay queued until there is a box to take them.
        await self.push_screen(self.main)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every variable. `run` raises the error, to be logged like any other."""
        super()._handle_exception(error)
        self._exit_renderables.clear()
        self._return_value = self._return_value or error

    def wind_down(self) -> None:
        """Let the conversation close. Python must not shut down under a thread that is inside the solver."""
        if isinstance(self.main, Stage):
            self.main.worker.close()
            self.main.worker.join(WIND_DOWN_SECONDS)

    def abandon(self) -> NoReturn:
        """End from any thread, once there is no screen. Textual's own exit would wait for ever to write to it."""
        self.wind_down()
        os._exit(HUNG_UP)

    async def on_hand_over(self, over: HandOver) -> None:
        self.main = over.screen
        await self.switch_screen(over.screen)

    def _remember(self, theme: Theme) -> None:
        if theme.name != self._theme_name and not self.visitor:
            self._theme_name = theme.name
            themes.remember(theme.name)

    async def on_event(self, event: events.Event) -> None:
        # Words typed before anything has the focus, or after a click on a panel, are meant for the assistant.
        # The focus moves before the key is routed: catching keys as they bubble would reorder quick typing.
        if is_typing(event) and isinstance(self.screen, MainScreen):
            self.screen.make_way_for_typing()
        await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for command in controls.available(screen.MODE) if isinstance(screen, Stage) else ():
            does = f"{command.does} ({command.key})" if command.key else command.does
            yield SystemCommand(command.name.capitalize(), does, partial(self.main.run_action, command.call()))

    def action_choose_theme(self, name: str = "") -> None:
        name = {"dark": themes.SIGNAL_BOX.name, "light": themes.TIMETABLE.name}.get(name, name)
        if name in self.available_themes:
            self.theme = name
        else:
            self.search_themes()


def _watch_terminal(app: TrainsApp, ended: Event) -> None:
    """No SIGHUP need come when a terminal goes, and Textual reads on past the end of its input."""
    while not ended.wait(WATCH_SECONDS):
        if not os.isatty(0):
            app.abandon()


def run(main: Screen[None], visit: type[Driver] | None = None) -> int:
    """Run the app and give its exit status. A failure is raised once the terminal is restored."""
    app, ended = TrainsApp(main, visit), Event()
    if os.isatty(0):
        Thread(target=_watch_terminal, args=[app, ended], name="terminal", daemon=True).start()
    try:
        error = app.run()
    finally:
        ended.set()
        app.wind_down()
    if error:
        raise error
    return app.return_code or 0
