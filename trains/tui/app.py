"""The application: its theme, its size classes, and how it ends."""

from textual import events
from textual.app import App
from textual.theme import Theme

from trains.tui.prompt import is_typing
from trains.tui.screen import MainScreen
from trains.tui.worker import Opener

WIND_DOWN_SECONDS = 5
SIGNAL_BOX = Theme(
    name="signal-box",
    primary="#6cb6d9",
    secondary="#8a9bb0",
    accent="#f2b552",
    success="#7fc98f",
    warning="#f2b552",
    error="#ef7b72",
    foreground="#dde3ea",
    background="#11161d",
    surface="#19212b",
    panel="#222d3a",
)


class TrainsApp(App[Exception]):
    """Its result is the error that stopped it, if any."""

    TITLE = "TRAINS"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (160, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(self, opener: Opener, problem: str | None = None) -> None:
        """`opener` builds the conversation. It is called on the worker thread, after the first paint."""
        super().__init__()
        self.main = MainScreen(opener, problem)
        self.register_theme(SIGNAL_BOX)
        self.theme = SIGNAL_BOX.name

    async def on_mount(self) -> None:
        # Awaited, so that keys typed during start-up stay queued until there is a box to take them.
        await self.push_screen(self.main)

    async def on_event(self, event: events.Event) -> None:
        # Words typed before anything has the focus, or after a click on a panel, are meant for the assistant.
        # The focus moves before the key is routed: catching keys as they bubble would reorder quick typing.
        if is_typing(event) and self.screen is self.main:
            self.main.back_to_prompt()
        await super().on_event(event)


def run(opener: Opener, problem: str | None = None) -> int:
    """Run the app and give its exit status. A failure is raised once the terminal is restored."""
    app = TrainsApp(opener, problem)
    try:
        error = app.run()
    finally:
        # Python must not shut down under a thread that is inside the solver.
        app.main.worker.close()
        app.main.worker.join(WIND_DOWN_SECONDS)
    if error:
        raise error
    return app.return_code or 0
