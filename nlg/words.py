"""The templates, and the words for numbers, times and lists."""

import tomllib
from importlib.resources import files

TEMPLATES: dict[str, str] = tomllib.loads(files("trains_data").joinpath("templates.toml").read_text(encoding="utf-8"))
NUMBER_WORDS = TEMPLATES["number-words"].split()


def clock(hours: float) -> str:
    day, minutes = divmod(round(hours * 60), 24 * 60)
    hour, minute = divmod(minutes, 60)
    face = f"{hour % 12 or 12}{f':{minute:02}' if minute else ''} {'AM' if hour < 12 else 'PM'}"
    if not minutes:
        face, day = TEMPLATES["midnight"], max(0, day - 1)
    return TEMPLATES["on-day"].format(time=face, day=day + 1) if day else face


def duration(hours: float) -> str:
    whole, minutes = divmod(round(hours * 60), 60)
    parts = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in ((whole, "hour"), (minutes, "minute")) if count]
    return " ".join(parts) or "0 hours"


def plural(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    return noun[:-1] + "ies" if noun.endswith("y") and noun[-2:-1] not in "aeiou" else noun + "s"


def number(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)


def listed(items: list[str], conjunction: str) -> str:
    if len(items) < 2:
        return "".join(items)
    # The last comma shows where an item ends when items have an "and" or a "by" of their own.
    long = len(items) > 2 and any(item.count(" ") > 4 for item in items)
    return f"{', '.join(items[:-1])}{',' * long} {conjunction} {items[-1]}"
