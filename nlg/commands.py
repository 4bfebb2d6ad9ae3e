"""A command in its typed spelling, which reads back the same, and in plain English."""

import re

from domain.commands import Argument, Command
from domain.descriptions import Asked, Engines, Part, Period, Place, Span, Stock, Time, Unknown, Value
from domain.notes import Note, note
from domain.verbs import MANNERS, RULES, VERBS
from nlg.words import TEMPLATES, duration, plural

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
DAY_PARTS = {(0, 12): "morning", (12, 18): "afternoon", (18, 24): "evening", (22, 30): "night"}
MIDNIGHTS: dict[float, str] = {0: "00:00", 24: "midnight"}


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
            return _stock(value)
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


def command_note(command: Command) -> Note:
    mood, verb = command.form
    arguments = list(command.without(*MANNERS).arguments)
    if f"form-{mood}-{verb}" in TEMPLATES or mood == "say":
        topic = f"say-{verb}" if mood == "say" else f"form-{mood}-{verb}"
        head = note(topic) if topic in TEMPLATES else VERBS[verb].about
        return note("gloss-bare", parts=[head, *(_role(verb, argument) for argument in arguments)])
    topic = f"verb-{verb}-asked" if command.is_question and f"verb-{verb}-asked" in TEMPLATES else f"verb-{verb}"
    inside = {
        role: tuple(a.value for a in arguments if a.role == role)
        for role in ("engine", "cars")
        if f"{{{role}}}" in TEMPLATES.get(topic, "")
    }
    stand_ins = {"engine": note("some-engine"), "cars": note("some-order" if verb == "deliver" else "some-cars")}
    facts = {role: values or stand_ins[role] for role, values in inside.items()}
    head = note(topic, **facts) if topic in TEMPLATES else verb
    rest = sorted(
        (a for a in arguments if a.role not in inside),
        key=lambda a: a.role not in ("engine", "cars", "ref") or verb in ("go", "deliver"),
    )
    parts = [*[note(f"ask-{mood}")] * command.is_question, head, *(_role(verb, argument) for argument in rest)]
    return note("gloss", kind=note("mood-if", kind=_kind(command)) if command.supposed else _kind(command), parts=parts)


def _kind(command: Command) -> Note:
    if command.is_question:
        return note("mood-question")
    ruling = command.verb == "use" or any(command.verb == verb.name for verb in RULES)
    special = "-deliver" if command.verb == "deliver" else "-rule" if ruling else ""
    return note(f"mood-{command.mood}{special * (command.mood == 'do')}")


def _role(verb: str, argument: Argument) -> object:
    topic = next((t for t in (f"role-{argument.role}-{verb}", f"role-{argument.role}") if t in TEMPLATES), None)
    shown = argument.words if isinstance(argument.value, Unknown) else argument.value
    return note(topic, value=shown) if topic else shown or argument.role
