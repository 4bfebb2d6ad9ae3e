"""Finish the name or the command that is being typed."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from domain.verbs import CHANGING, FLAGS, FORMS, MOODS, OF_ANY_KIND, PLACES, VERBS, changes_plan
from domain.world import World
from trains.text import visible
from trains.tui.shell.controls import COMMANDS

FEWEST_LETTERS = 2  # of a name in English, where most words are no names
LAST_ARGUMENT = re.compile(r"([a-z-]+) ?= ?([^=]*)$", re.IGNORECASE)


@dataclass(frozen=True)
class Completion:
    typed: int  # how many of the last characters it replaces
    word: str


def completions(text: str, world: World | None) -> list[Completion]:
    """The likeliest first. Names wait for the world, which comes after the first paint."""
    if not text.startswith("/"):
        return _names_begun(text, _names(world), FEWEST_LETTERS)
    command = text.rpartition("|")[2].lstrip().removeprefix("/")
    before, _, begun = command.rpartition(" ")
    words = _next_words(before.lower().split())
    if not before and "|" not in text:
        words += [own.name + " " * bool(own.argument) for own in COMMANDS]
    found = [
        Completion(len(begun), word) for word in (sorted(words, key=len) if begun else words) if _begins(word, begun)
    ]
    if not (argument := LAST_ARGUMENT.search(command)):
        return found
    value, names = argument[2], _names(world, argument[1].lower())
    named = any(_folded(value.removesuffix(begun)).rstrip().endswith(_folded(name)) for name in names)
    return found if named else _names_begun(value, names, 0 if not begun or not value else 1) + found * bool(value)


def _next_words(head: list[str]) -> list[str]:
    """The moods, the verbs or the roles that may follow these words of a typed command."""
    supposed = head[:1] == ["if"]
    if not head[supposed:]:
        return [f"{mood} " for mood in (CHANGING if supposed else (*MOODS, "if"))]
    mood, *rest = head[supposed:]
    if mood != "again" and not rest:
        return [f"{verb} " for taken, verb in FORMS if taken == mood and (not supposed or changes_plan(mood, verb))]
    verb = "" if mood == "again" else rest[0]
    return [f"{role}={'yes' * (role in FLAGS)}" for role in VERBS[verb].roles[mood]] if (mood, verb) in FORMS else []


def _names(world: World | None, role: str | None = None) -> list[str]:
    """Those that the role takes, or with no role, all."""
    if not world:
        return []
    cars = [*(name for cargo in world.cargoes for name in (cargo.name, *cargo.aliases)), *world.car_kinds]
    kinds = {PLACES: sorted(world.city), ("engine",): list(world.homes), ("cars", "with"): cars}
    return [visible(name) for roles, names in kinds.items() if role in (None, *roles, *OF_ANY_KIND) for name in names]


def _names_begun(text: str, names: Sequence[str], fewest: int) -> list[Completion]:
    """The longest beginning wins: "Clay J"."""
    longest = max(map(len, names), default=0)
    for start in range(max(len(text) - longest, 0), len(text) - fewest + 1):
        if start and text[start - 1].isalnum():
            continue
        typed = text[start:]
        if any(_folded(name) == _folded(typed) for name in names):
            break
        if found := [Completion(len(typed), name) for name in names if _begins(name, typed)]:
            return found
    return []


def _begins(name: str, typed: str) -> bool:
    return len(typed) < len(name) and _folded(name).startswith(_folded(typed))


def _folded(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(char))
