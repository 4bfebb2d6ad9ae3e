"""The reader's labels, which come from the table of verbs, and the markup of docs/labelling.md."""

import re
from dataclasses import dataclass

from domain.commands import OPEN, Situation
from domain.verbs import FORMS, ROLES, changes_plan, roles_of

NONE = ""
PASSED_OVER = (NONE, "x", "aside")  # they fill no argument
UNSERVED = ("cond", "other")  # they stop their command
MARKS = (*PASSED_OVER, *UNSERVED, *ROLES)
SITUATION = re.compile(r"\(([a-z]+); ?([a-z-]*) ?([a-z-]*)\) ")
HEAD = re.compile(r"(if )?([a-z-]+) ?([a-z-]*): (.+)")


@dataclass(frozen=True)
class Marked:
    """A command and its marks, by their places in the line."""

    mood: str
    verb: str
    supposed: bool
    start: int
    end: int
    marks: tuple[tuple[str, int, int], ...]


@dataclass(frozen=True)
class Labelled:
    text: str
    commands: tuple[Marked, ...]
    situation: Situation | None = None


def read_markup(line: str) -> Labelled:
    """Raises ValueError if the line is not in the language."""
    line, situation = line.strip(), None
    if found := SITUATION.match(line):
        if found[1] not in OPEN or (found[2] and (found[2], found[3]) not in FORMS):
            raise ValueError(f"{found[0]!r} is no situation")
        line, situation = line[found.end() :], Situation(*found.groups())
    text, commands = "", []
    for part in line.split(" | "):
        head = HEAD.fullmatch(part)
        if not head or (head[2], head[3]) not in FORMS or (head[1] and not changes_plan(head[2], head[3])):
            raise ValueError(f"{part!r} does not open with a mood and a verb that go together")
        text += " " if text else ""
        start, marks, allowed = len(text), [], (*PASSED_OVER, *UNSERVED, *roles_of(head[2], head[3]))
        for role, words, plain in re.findall(r"\[([a-z]+) ([^\[\]]+)\]|(.)", head[4]):
            if plain in ("[", "]") or role not in allowed:
                raise ValueError(f"{part!r} has a mark that it does not take: {role or plain}")
            marks += [(role, len(text), len(text) + len(words))] if role else []
            text += words or plain
        commands.append(Marked(head[2], head[3], bool(head[1]), start, len(text), tuple(marks)))
    return Labelled(text, tuple(commands), situation)


def write_markup(line: Labelled) -> str:
    text = line.text.translate(str.maketrans("[]|", "()/"))  # the markup has no way to quote its own marks
    parts = []
    for command in line.commands:
        body, done = "", command.start
        for role, start, end in command.marks:
            body, done = f"{body}{text[done:start]}[{role} {text[start:end]}]", end
        head = f"{'if ' * command.supposed}{command.mood} {command.verb}".strip()
        parts.append(f"{head}: {(body + text[done : command.end]).strip()}")
    at = line.situation
    return (f"({at.open}; {at.mood} {at.verb}".rstrip() + ") " if at else "") + " | ".join(parts)
