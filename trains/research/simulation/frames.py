"""Matching the assistant's sentences to the frames of data/manager.toml, and reading the values in their gaps."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from domain.meaning import Stock
from domain.world import World
from nlg.realiser import NUMBER_WORDS, plural
from nlu.descriptions import values
from nlu.pipeline import process

Facts = dict[str, Any]
AND = "(?:, and |, | and )"
CLOCK = r"(?:midnight|(\d+)(?::(\d+))? ([AP])M)(?: on day (\d+))?"
ENDS = ("by", "unload_by", "until", "before")  # for these, "midnight" closes the first day and does not open it
TIMES = (*ENDS, "not_before", "time")


def fit(frames: Mapping[str, str], text: str, world: World) -> tuple[str, Facts] | None:
    """The first frame that is the whole text."""
    for name, frame in frames.items():
        if match := re.fullmatch(_pattern(frame, world), text, re.IGNORECASE):
            return name, _facts(match, world)
    return None


def fit_list(frames: Mapping[str, str], text: str, world: World) -> list[tuple[str, Facts]]:
    """A frame for each item of "a, b and c". Nothing, unless they all have one."""
    items = []
    while text:
        for name, frame in frames.items():
            if match := re.match(f"(?:{_pattern(frame, world)})(?:{AND}|$)", text, re.IGNORECASE):
                items.append((name, _facts(match, world)))
                text = text[match.end() :]
                break
        else:
            return []
    return items


def hours(clock: str, end: bool = False) -> float:
    match = re.fullmatch(CLOCK, clock, re.IGNORECASE)
    assert match
    hour, minute, half, day = match.groups()
    if hour is None:
        return 24 * int(day or end)
    return 24 * (int(day or 1) - 1) + int(hour) % 12 + 12 * (half == "P") + int(minute or 0) / 60


@lru_cache(maxsize=512)
def _pattern(frame: str, world: World) -> str:
    engine, city, cargo = _any_of(world.homes), _any_of(world.city), _any_of(world.car_for)
    car = _any_of(form for name in world.car_for.values() for form in (name, plural(name)))
    cars = rf"(?:(?:as many|\w+) {car}(?: of {cargo})?(?: as possible)?|{cargo})"
    gaps = {
        **dict.fromkeys(("city", "to", "a", "b"), city),
        **dict.fromkeys(TIMES, CLOCK),
        "engine": engine,
        "cargo": cargo,
        "engines": f"{engine}(?:{AND}{engine})*",
        "via": f"{city}(?:{AND}{city})*",
        "cars": f"{cars}(?:{AND}{cars})*",
        "count": "|".join([*NUMBER_WORDS, r"\d+"]),
        "rest": ".*",
    }
    return re.sub(r"\{(\w+)\}", lambda gap: f"(?P<{gap[1]}>{gaps[gap[1]]})", frame)


def _any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"


def _facts(match: re.Match[str], world: World) -> Facts:
    return {gap: _value(gap, words, world) for gap, words in match.groupdict().items() if words is not None}


def _value(gap: str, words: str, world: World) -> Any:
    if gap in TIMES:
        return hours(words, gap in ENDS)
    if gap == "count":
        return int(words) if words.isdigit() else NUMBER_WORDS.index(words)
    if gap == "cars":
        phrases = process(words, world).user_data["phrases"]
        return [cars for cars, _ in values("cars", phrases, world) if isinstance(cars, Stock)]
    if gap == "rest":
        return words
    known = world.homes if gap.startswith("engine") else world.car_for if gap == "cargo" else world.city
    spelt = {name.casefold(): name for name in known}  # a sentence opens with a capital, whatever the name has
    names = tuple(spelt[name.casefold()] for name in re.findall(_any_of(known), words, re.IGNORECASE))
    return names if gap in ("engines", "via") else names[0]
