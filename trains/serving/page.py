"""The page that holds the terminal. Its files are in data/page."""

from html import escape
from importlib.resources import files
from string import Template

from trains.tui.shell.controls import COMMANDS

FILES = files("trains_data") / "page"
# A browser may keep any of these keys for itself, so each has a button.
BUTTONS = {command.key: command.name.capitalize() for command in COMMANDS if command.key} | {
    "Ctrl+P": "Palette",
    "Escape": "Cancel",
}


def page(participant: str | None, public_url: str) -> str:
    return Template((FILES / "index.html").read_text(encoding="utf-8")).substitute(
        title=escape(f"TRAINS · {participant}" if participant else "TRAINS"),
        public_url=escape(public_url),
        buttons="".join(f'<button value="{key}">{does} <kbd>{key}</kbd></button>' for key, does in BUTTONS.items()),
    )
