"""The Textual app. It shows the plain values of `Turn`, and holds no dialogue logic."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from trains.turn import Turn

if TYPE_CHECKING:
    from domain.world import World

# A reading is painted a frame after its key, and at Textual's 60 frames a second that wait is the longest part.
os.environ.setdefault("TEXTUAL_FPS", "200")


def watch(turns: "Iterable[Turn]", world: "World") -> None:
    """Play turns in the app. They are drawn on another thread."""
    from trains.tui.app import run
    from trains.tui.shell.player import PlayerScreen

    run(PlayerScreen(turns, world))
