"""`python -m tests.tui.screenshot FILE`: hold a conversation in the real app, and save the screen as SVG."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from tests.tui.conftest import User
from trains import Conversation
from trains.tui.app import TrainsApp
from trains.tui.shell.screen import MainScreen

SIZE = (120, 40)
LINES = (
    "We need two boxcars of oranges in Avon by noon.",
    "Plan it.",
    "Yes.",
    "Run until 1 AM.",
    "The track from Corning to Dansville is closed.",
)
BEING_TYPED = "When does E2 get to Avon?"


async def screenshot() -> str:
    app = TrainsApp(MainScreen(Conversation))
    app.animation_level = "none"
    async with app.run_test(size=SIZE) as pilot:
        user = User(pilot)
        user.prompt.cursor_blink = False
        await user.say(*LINES)
        await user.until(lambda: not user.screen.floor.wants_turn)
        user.prompt.put(BEING_TYPED)
        await user.until(lambda: user.screen.hints.previewed.readings)
        await user.charted()
        # Viewers block a picture's own downloads, so it names fonts that are installed and have the box characters.
        picture = re.sub(r"\s*@font-face \{.*?\}", "", app.export_screenshot(title="trains"), flags=re.DOTALL)
        return picture.replace("Fira Code, monospace", "Menlo, 'DejaVu Sans Mono', Consolas, monospace")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRAINS_HOME"] = home  # so the theme is the default one
        os.environ.pop("NO_COLOR", None)
        Path(sys.argv[1]).write_text(asyncio.run(screenshot()), encoding="utf-8")
