"""Saying again only the part that was asked for: the engine, say, or the time."""

import re
from collections.abc import Iterable
from typing import Any

from domain.acts import Act
from domain.commands import Command
from domain.notes import Notes, note
from domain.world import World
from nlg import generate
from nlg.words import NUMBER_WORDS, number

SPAN = r"\d+ hours?(?: \d+ minutes?)?|\d+ minutes?"
CLOCK = r"(?:\d+(?::\d\d)? [AP]M|midnight)(?: on day \d+)?"
MOST_PARTS = 4  # with more, it is clearer to say it all again


def restated(request: Command, said: tuple[Act[Any], ...], world: World) -> Notes | None:
    """The parts are taken from the words that the user was given, in their order."""
    things = rf"(?:empty |loaded )?(?:{_any_of(world.car_for.values())}|car|engine)"
    count = rf"(?:{'|'.join(NUMBER_WORDS)}|\d+|an?)(?= {things})"
    patterns = {
        "hours": SPAN,
        "count": count,
        "engine": _any_of(world.homes),
        "time": CLOCK,
        "at": _any_of(world.city),
        "cars": _any_of(world.car_for),
    }
    role = next((role for role in patterns if request.has(role)), None)
    if role is None:
        return None
    end = "" if role == "count" else r"(?!\w)"
    found = re.findall(rf"(?<!\w)(?:{patterns[role]}){end}", generate(said, world), re.IGNORECASE)
    parts = list(dict.fromkeys(_bare(part) if role == "count" else part for part in found))
    return (note("part", parts=parts),) if 0 < len(parts) <= MOST_PARTS else None


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(names), key=len, reverse=True)))


def _bare(amount: str) -> str:
    return number(int(amount)) if amount.isdigit() else "one" if amount.lower() in ("a", "an") else amount.lower()
