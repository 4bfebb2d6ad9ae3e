"""Single values of a world (names, counts, times) and the tables that hold them, checked as they are read."""

import re
import unicodedata
from collections.abc import Callable
from datetime import time
from typing import TypeVar

from domain.world.errors import WorldError, printable, quoted, suggestion, within
from domain.world.limits import MAX_CARS, MAX_HOURS, MAX_NAME_LENGTH

T = TypeVar("T")

# TOML gives a key to the last heading above it, so these are easily lost inside a section.
TOP_KEYS = ("name", "start", "tracks")
# Persian and Indic spelling need these two invisible characters.
JOINERS = "\u200c\u200d"


class Table:
    """A TOML table that has all the required keys and no unknown one."""

    def __init__(self, value: object, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> None:
        known = required + optional
        if not isinstance(value, dict):
            raise _expected(f"a table such as {{ {known[0]} = ... }}", value)
        for key in value:
            if key not in known:
                fix = "Move it above the first [heading]." if key in TOP_KEYS else suggestion(key, known)
                raise WorldError(f"unknown key {quoted(key)}. {fix}")
        self._value: dict[str, object] = value
        self._required = required

    def __contains__(self, key: str) -> bool:
        return key in self._value

    def one(self, key: str, read: Callable[[object], T]) -> T:
        if key not in self:
            raise WorldError(f"{quoted(key)} is missing. {self._where_to_add(key)}")
        with within(key):
            return read(self._value[key])

    def many(self, key: str, read: Callable[[object], T]) -> tuple[T, ...]:
        """Read each entry of a list. An optional list that is left out is empty."""
        if key not in self and key not in self._required:
            return ()
        entries = []
        for number, entry in enumerate(self.one(key, _list), 1):
            with within(f"{key}, entry {number}"):
                entries.append(read(entry))
        return tuple(entries)

    def named(self, key: str, read: Callable[[str, object], T]) -> tuple[T, ...]:
        """Read each entry of a table whose keys are the world's own names."""
        entries = []
        for label, entry in self.one(key, _sections).items():
            with within(f"{key}.{label[:MAX_NAME_LENGTH]}"):
                entries.append(read(name(label), entry))
        return tuple(entries)

    def _where_to_add(self, key: str) -> str:
        if key in TOP_KEYS:
            return f"Put {key} = ... above the first [heading]."
        return f"Add it: the keys needed here are {', '.join(self._required)}."


def name(value: object) -> str:
    """A name with its spaces and accents in one form, since editors differ in ways that can't be seen."""
    if not isinstance(value, str):
        raise _expected("a name in quotes", value)
    if len(value) > MAX_NAME_LENGTH:
        raise WorldError(f"{quoted(value)} is too long. Keep a name to {MAX_NAME_LENGTH} characters.")
    if any(not (c.isprintable() or c in JOINERS or unicodedata.category(c) == "Zs") for c in value):
        raise WorldError(f"{quoted(value)} has a line break, a tab or another unprintable character. Take it out.")
    if not any(char.isalnum() for char in value):
        raise WorldError(f"{quoted(value)} can't be a name. Give it a letter or a digit.")
    return " ".join(unicodedata.normalize("NFC", value).split())


def as_typed(text: str) -> str:
    """What is left of a name when it is typed in a hurry: no case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    # Only the accents of Latin, Greek and Cyrillic go. In other scripts, marks are vowels.
    return "".join(c for c in letters if unicodedata.category(c)[0] in "LNM" and not "\u0300" <= c <= "\u036f")


def count(value: object) -> int:
    number = _number(value, "a whole number such as 3")
    if not 1 <= number <= MAX_CARS or number % 1:
        raise _expected(f"a whole number from 1 to {MAX_CARS:,}", value)
    return int(number)


def hours(value: object) -> float:
    number = _number(value, "a number of hours such as 2 or 1.5")
    if not 0 < number <= MAX_HOURS:
        raise _expected(f"from 0.25 to {MAX_HOURS} hours", value)
    return _in_quarters(number)


def time_of_day(value: object) -> float:
    """Hours since midnight, from 6.5, "6:30" or TOML's own 06:30:00."""
    wanted = 'a time on the 24-hour clock such as 6.5 or "06:30"'
    clock = re.fullmatch(r"(\d\d?):([0-5]\d)(?::00)?", str(value)) if isinstance(value, str | time) else None
    if isinstance(value, str) and not clock:
        raise _expected(wanted, value)
    number = int(clock[1]) + int(clock[2]) / 60 if clock else _number(value, wanted)
    if not 0 <= number < 24:
        raise _expected(wanted, value)
    return _in_quarters(number)


def _in_quarters(number: float) -> float:
    # Quarters are exact in binary, so sums of times can be compared with ==.
    if number % 0.25:
        below = number - number % 0.25
        near = f"{below:g} or {below + 0.25:g}" if below else "0.25"
        raise WorldError(f"{number:.10g} hours is not a multiple of a quarter hour. Use {near}.")
    return number if number % 1 else int(number)


def _number(value: object, wanted: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _expected(f"{wanted}, without quotes" if isinstance(value, str) else wanted, value)
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise _expected("a list in [square brackets]", value)
    return value


def _sections(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _expected("a table with an entry for each name", value)
    return value


def _expected(wanted: str, value: object) -> WorldError:
    match value:
        case str():
            found = f"the text {quoted(value)}"
        case dict() | list():
            found = "a table" if isinstance(value, dict) else "a list"
        case int() if abs(value) > 10**12:
            found = "a huge number"
        case _:
            found = printable(str(value).lower())
    return WorldError(f"found {found}. Write {wanted}.")
