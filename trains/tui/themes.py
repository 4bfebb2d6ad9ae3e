"""Our two themes, and the memory of which theme was chosen."""

from contextlib import suppress

from textual.theme import Theme

from trains.home import create_private, home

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
TIMETABLE = Theme(
    name="timetable",
    primary="#1f6f9c",
    secondary="#5b6b7d",
    accent="#c9730a",
    success="#23914a",
    warning="#c9730a",
    error="#c8372d",
    foreground="#22272e",
    background="#fbf8f1",
    surface="#efe9db",
    panel="#e4dcc9",
    dark=False,
)
FILE = "theme"


def remembered() -> str | None:
    with suppress(OSError, ValueError):
        return (home() / FILE).read_text(encoding="utf-8").strip()
    return None


def remember(name: str) -> None:
    # A folder that can't be written costs the memory, and not the conversation.
    with suppress(OSError):
        create_private(home() / FILE)
        (home() / FILE).write_text(f"{name}\n", encoding="utf-8")
