"""Finish the name or the command that is being typed."""

import unicodedata
from collections.abc import Sequence

from domain.world import World
from trains.text import visible
from trains.tui.shell.commands import COMMANDS

FEWEST_LETTERS = 2


def names_in(world: World) -> list[str]:
    cargoes = [name for cargo in world.cargoes for name in (cargo.name, *cargo.aliases)]
    return [visible(name) for name in (*sorted(world.city), *world.homes, *cargoes, *world.car_kinds)]


def complete(text: str, names: Sequence[str]) -> tuple[int, str] | None:
    """How many of the last characters to replace, and with what. The longest beginning wins: "Clay J"."""
    if text.startswith("/"):
        return next(((len(text), f"/{c.name}") for c in COMMANDS if _begins(f"/{c.name}", text)), None)
    longest = max(map(len, names), default=0)
    for start in range(max(len(text) - longest, 0), len(text) - FEWEST_LETTERS + 1):
        if start and text[start - 1].isalnum():
            continue
        typed = text[start:]
        if any(_folded(name) == _folded(typed) for name in names):
            return None
        if name := next((name for name in names if _begins(name, typed)), None):
            return len(typed), name
    return None


def _begins(name: str, typed: str) -> bool:
    return len(typed) < len(name) and _folded(name).startswith(_folded(typed))


def _folded(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(char))
