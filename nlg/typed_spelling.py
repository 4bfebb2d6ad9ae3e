"""A command in its typed spelling, which reads back the same."""

import re

from domain.commands import Argument, Command, Commands
from domain.descriptions import Asked, Engines, Part, Period, Place, Span, Stock, Time, Unknown, Value
from domain.notes import Note, note
from nlg.words import duration, plural

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
DAY_PARTS = {(0, 12): "morning", (12, 18): "afternoon", (18, 24): "evening", (22, 30): "night"}
MIDNIGHTS: dict[float, str] = {0: "00:00", 24: "midnight"}
LONGEST_QUOTE = 80


def quoted(words: str) -> str:
    words = words[:-1] if re.search(r"\w\.$", words) else words
    return words if len(words) <= LONGEST_QUOTE else words[: LONGEST_QUOTE - 3] + "..."


def quoting(commands: Commands) -> Note:
    """The user's own words for them, which say more to that user than my reading does."""
    words = " ".join(dict.fromkeys(command.words.strip() or typed(command) for command in commands))
    return note("quoted", words=quoted(words.rstrip(",;")))


def typed(command: Command) -> str:
    head = ["if"] * command.supposed + [command.mood, command.verb]
    return "/" + " ".join([*filter(None, head), *map(_argument, command.arguments)])


def _argument(argument: Argument) -> str:
    value = argument.value
    if isinstance(value, Engines) and value.names[1:]:  # as they are read: an argument for each
        return " ".join(_argument(Argument(argument.role, Engines((name,)))) for name in value.names)
    words = "yes" if value is None else argument.words if isinstance(value, Unknown) else value_words(value)
    return f'{argument.role}="{words}"' if re.search(r"[=|]", words) else f"{argument.role}={words}"


def value_words(value: Value, spoken: bool = False) -> str:
    match value:
        case Engines():
            return _engines(value)
        case Stock():
            return _stock(value).replace("the 1 ", "the ") if spoken else _stock(value)
        case Place(city, "city"):
            return city or ""
        case Place(city, "factory" | "warehouse" as kind, cargo):
            return _words("the", cargo, kind, city and f"at {city}")
        case Place(_, kind):
            return kind
        case Time():
            return _time(value, spoken)
        case Span(hours):
            return duration(hours)
        case Period(start, until, day):
            return _words(day or "this", DAY_PARTS.get((int(start), int(until)), "whole day"))
        case Part():
            return _part(value)
    return ("which" if spoken else "?") if isinstance(value, Asked) else ""


def _words(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def _ordinal(number: int | None) -> str | None:
    return None if not number else "last" if number < 0 else ORDINALS[number - 1]


def _engines(engines: Engines) -> str:
    if engines.names or engines.pick == "it":
        return " and ".join(engines.names) or "it"
    lead = {"the": "the", "other": "the other", "all": "all", "any": "" if engines.count else "an"}[engines.pick]
    several = engines.count != 1 if engines.count or engines.pick in ("all", "other") else False
    where = (engines.at and f"at {engines.at}", engines.cargo and f"with {engines.cargo}")
    if (engines.pick, engines.count) == ("all", 2):
        return _words("both engines", *where)
    return _words(lead, _ordinal(engines.number), engines.count, "engines" if several else "engine", *where)


def _stock(cars: Stock) -> str:
    if cars == Stock(definite=True):
        return "them"
    state = {True: "loaded", False: "empty", None: ""}[cars.loaded]
    kind = cars.car or ("" if cars.cargo else "car")
    load = cars.cargo and (f"of {cars.cargo}" if kind else cars.cargo)
    noun, place = _words(state, plural(kind) if kind and cars.count != 1 else kind, load), cars.at and f"at {cars.at}"
    if cars.count == "max":
        return _words("as many", noun, "as possible", place)
    lead = {"all": "all the", "rest": "the remaining"}.get(str(cars.count), "the" * cars.definite)
    return _words(lead, None if cars.number is None else str(cars.number), "more" * cars.more, noun, place)


def _time(time: Time, spoken: bool) -> str:
    hour, minute = divmod(round(time.hours * 60), 60)
    face = f"{hour % 12 or 12}{f':{minute:02}' if minute else ''}"
    half = "" if time.period == 12 else "am" if hour % 24 < 12 else "pm"
    words = MIDNIGHTS.get(time.hours) if half else None
    words = words or (_words(face, half.upper()) if spoken else face + half)
    return _words(words, f"day {time.day}" if isinstance(time.day, int) else time.day)


def _part(part: Part) -> str:
    names = (part.pick, part.time and _time(part.time, False), part.engine, part.city, part.cargo)
    if part.number and part.number > 0 and not any(names):
        return f"{part.noun or 'number'} {part.number}"
    noun = (plural(part.noun) if part.every else part.noun) if part.noun else "ones" if part.every else "one"
    return _words("all the" if part.every else "the", _ordinal(part.number), *names, noun)
