"""The typed spelling: `/do deliver cars=2 oranges to=Bath by=8am | do plan`. Its values have the reader's grammars."""

import re
from collections.abc import Iterable

from domain.commands import Argument, Command, Reading, Trouble
from domain.descriptions import Asked, Engines, Place, Stock, Unknown
from domain.verbs import FLAGS, FORMS, MANNERS, MOODS, OF_ANY_KIND, PLACES, TIMES, VERBS, changes_plan, roles_of
from domain.world import World
from nlu.arguments import arguments
from nlu.guard import screened
from nlu.pipeline import names_of, phrases_of
from nlu.reader.network import shipped
from nlu.text.lexicon import WORDS

QUOTED = r'="[^"]*"'
COMMAND = re.compile(rf"(?:{QUOTED}|[^|])+")
ARGUMENT = re.compile(r'(?<!\S)([A-Za-z-]+) ?= ?("[^"]*"|.*?)(?=\s+[A-Za-z-]+ ?=|\s*$)', re.DOTALL)
KINDS = {
    **dict.fromkeys(PLACES, ("a city", "there", "home")),
    **dict.fromkeys(TIMES, ("a time such as 8am", "a duration such as 2 hours")),
    **dict.fromkeys(("cars", "with"), ("a count", "cars such as 2 empty boxcars", "a cargo", "them")),
    **dict.fromkeys(OF_ANY_KIND, ("a name", "cars", "a time", "a duration")),
    "engine": ("names of engines", "a description such as both engines"),
    "hours": ("a duration such as 90 minutes",),
    "during": ("a part of a day such as all morning",),
    "ref": ("a part such as order 2, rule 1 or the last stop", "a plan such as the first plan"),
    "count": ("a number",),
}


class _Fault(Exception):
    def __init__(self, kind: str, words: str, allowed: Iterable[str] = ()) -> None:
        self.trouble = Trouble(kind, words, allowed=tuple(allowed))


def parse(text: str, world: World) -> Reading:
    """A line with a fault in its spelling does nothing at all."""
    parts = [part.strip().lstrip("/").strip() for part in COMMAND.findall(text)]
    try:
        commands = [_command(part, world) for part in parts if part] or [_command("", world)]
    except _Fault as fault:
        return Reading(troubles=(fault.trouble,))
    # From the reader, a fragment with no value is noise. Typed, it is the last command once more.
    return Reading(tuple(commands)) if commands == [Command("again")] else screened(commands)


def _command(text: str, world: World) -> Command:
    first = ARGUMENT.search(text)
    head = text[: first.start() if first else None].lower().split() or [""]
    supposed = head[0] == "if"
    mood, *rest = head[supposed:] or [""]
    if mood not in MOODS:
        raise _Fault("mood", mood or text, (*MOODS, "if"))
    verb, *stray = ["", *rest] if mood == "again" else rest or [""]
    if (mood, verb) not in FORMS:
        raise _Fault("verb" if verb else "no-verb", verb or mood, (name for taken, name in FORMS if taken == mood))
    if supposed and not changes_plan(mood, verb):
        raise _Fault("unsupposable", f"{mood} {verb}")
    roles, found = VERBS[verb].roles[mood], list[Argument]()
    if stray:
        raise _Fault("argument" if roles else "no-roles", " ".join(stray), roles)
    for role, words in ((match[1].lower(), match[2].strip().strip('"')) for match in ARGUMENT.finditer(text)):
        if role not in roles_of(mood, verb):
            raise _Fault("role" if roles else "no-roles", role, roles)
        found += _flag(role, words) if role in (*FLAGS, *MANNERS) else _values(mood, verb, role, words, world)
    return Command(mood, verb, tuple(found), supposed, f"/{text}")


def _flag(role: str, words: str) -> list[Argument]:
    if words.lower() not in ("yes", "true", "no", "false"):
        raise _Fault("flag", role)
    return [Argument(role, None, role)] * (words.lower() in ("yes", "true"))


def _values(mood: str, verb: str, role: str, words: str, world: World) -> list[Argument]:
    if words == "?":
        return [Argument(role, Asked(), words)]
    # A name that is typed exactly is that name, whatever else it could mean.
    if role in (*PLACES, *OF_ANY_KIND) and words in world.city:
        return [Argument(role, Place(words), words)]
    if role in ("engine", *OF_ANY_KIND) and words in world.homes:
        return [Argument(role, Engines((words,)), words)]
    if role in ("cars", "with") and words in world.car_for:
        return [Argument(role, Stock(cargo=words), words)]
    units = phrases_of(words, names_of(world, shipped().words), names_only=True)
    found = arguments(mood, verb, role, units, words, world) if units else []
    # A forgotten "=" must not turn the next argument into a part of this one.
    stray = any(unit.kind == "word" and unit.tokens[0].norm in WORDS["role"] for unit in units) and role != "during"
    if stray or not (found or words.lower() == "now") or any(a.value == Unknown("words") for a in found):
        raise _Fault("value", f"{role}={words}", KINDS[role])
    return found
