"""A script once it is read. Every check keeps its place in the file, so that it can be shown or rewritten."""

from dataclasses import dataclass

from domain.world.errors import printable
from trains.scripts.cue import Cue


class ScriptError(ValueError):
    """A script that can't be run. The message is one line that names the file, the line and the fix."""

    @classmethod
    def at(cls, source: str, number: int | None, fault: object) -> "ScriptError":
        return cls(f"{printable(source)}: {f'line {number}: ' if number else ''}{fault}")


@dataclass(frozen=True)
class Setting:
    number: int
    value: str


@dataclass(frozen=True)
class Reply:
    """The `S>` lines of one exchange, joined."""

    numbers: tuple[int, ...]
    pattern: str


@dataclass(frozen=True)
class Item:
    """One expected value, such as `move engine=E1`. Its name and its attributes' values are patterns."""

    name: str | None
    attributes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Assertion:
    number: int
    text: str
    field: str
    verb: str
    items: tuple[Item, ...]
    at: tuple[str, int] | None = None  # ("line", 8) or ("pass", 2); None is the end of the turn


@dataclass(frozen=True)
class Exchange:
    cue: Cue
    checks: tuple[Reply | Assertion, ...]
    narration: tuple[str, ...] = ()  # its "##" comments


@dataclass(frozen=True)
class Script:
    source: str
    settings: dict[str, Setting]
    exchanges: tuple[Exchange, ...]
    world_toml: str = ""  # the `W>` lines, each at its own line number
