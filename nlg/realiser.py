"""Puts values into templates. A value is only ever inserted, never read as a template itself."""

import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from importlib.resources import files
from string import Formatter
from typing import Any

from domain.notes import Note
from domain.plan.constraints import Aim, Constraint
from domain.plan.steps import Goal, Subgoal
from domain.world import Cars, World

TEMPLATES: dict[str, str] = tomllib.loads(files("trains_data").joinpath("templates.toml").read_text(encoding="utf-8"))
NUMBER_WORDS = TEMPLATES["number-words"].split()
WINDOW = ("start", "until")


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


def _is_plural(value: Any) -> bool:
    if isinstance(value, tuple):
        return len(value) != 1 or (_is_plural(value[0]) and not isinstance(value[0], str))
    if isinstance(value, Cars | Goal):
        return value.count != 1
    return value.endswith("s") and not value.endswith("ss") if isinstance(value, str) else bool(value != 1)


class _Realiser(Formatter):
    """The formats are: clock, hours, number, plural, a, or, then, semi, lower, and "one|many" for agreement."""

    def __init__(self, world: World, templates: Mapping[str, str]) -> None:
        self.world, self.templates = world, templates

    def fill(self, topic: str, **facts: Any) -> str:
        return self.format(self.templates[topic], **facts)

    def format_field(self, value: Any, spec: str) -> str:
        if "|" in spec:
            return spec.split("|")[_is_plural(value)]
        if isinstance(value, tuple) and len(value) > 1 and all(isinstance(goal, Goal) for goal in value):
            return self.goals(value, spec or "and")
        if isinstance(value, tuple):
            items = [self.format_field(item, "") for item in value]
            return {"then": ", then ".join(items), "semi": "; ".join(items)}.get(spec) or listed(items, spec or "and")
        if spec == "a":
            return f"{'an' if value[:1].lower() in 'aeiou' else 'a'} {value}"
        if spec:
            convert: Any = {
                "clock": clock,
                "hours": duration,
                "number": number,
                "plural": lambda noun: plural(noun or "car"),
            }[spec]
            return str(convert(value))
        return self.phrase(value)

    def phrase(self, value: Any) -> str:
        if isinstance(value, Note):
            return value.words or self.fill(value.topic, **dict(value.facts))
        if isinstance(value, Cars):
            return self.cars(value.car, value.cargo, value.count)
        if isinstance(value, Subgoal):
            return self.fill("goal-to", what=self.cars(value.car or "", value.cargo, value.count or -1), city=value.to)
        if isinstance(value, Goal):
            return self.goal(value)
        if isinstance(value, Constraint):
            return self.constraint(value)
        return str(value)

    def constraint(self, rule: Constraint) -> str:
        """Its template is named for its class and the optional fields that it has. A window is added to that."""
        said = vars(rule)
        given = [field.name for field in fields(rule) if field.default in (None, 0) and said[field.name]]
        names = [rule.least] if isinstance(rule, Aim) else [name for name in given if name not in WINDOW]
        text = self.fill("-".join([type(rule).__name__, *names]), **said)
        for name in (name for name in WINDOW if name in given):
            text = self.fill(f"window-{name}", rule=text, **said)
        return text

    def cars(self, car: str, cargo: str | None, count: int) -> str:
        """A negative count leaves the number unsaid."""
        car = car or (self.world.car_for[cargo] if cargo else "car")
        counted = (
            self.format_field(car, "a")
            if count == 1
            else f"{number(count) if count > 0 else 'no' * (not count)} {plural(car)}".strip()
        )
        return f"{counted} of {cargo}" if cargo else counted

    def goals(self, goals: tuple[Goal, ...], conjunction: str) -> str:
        """A city and a deadline that all the goals share are said once."""
        if len({replace(goal, cargo=None, count=None) for goal in goals}) > 1:
            return listed([self.goal(goal) for goal in goals], conjunction)
        loads = [self.goal(Goal(goal.cargo, goal.count)) for goal in goals[:-1]]
        return listed([*loads, self.goal(goals[-1])], conjunction)

    def goal(self, goal: Goal) -> str:
        if goal.cargo is None:
            what = TEMPLATES["goal-something"]
        elif goal.count == "max":
            what = self.fill("goal-max", cars=self.cars("", goal.cargo, -1))
        else:
            what = goal.cargo if goal.count is None else self.cars("", goal.cargo, goal.count)
        exact = goal.by is not None and goal.by == goal.not_before
        for topic, name, value in (
            ("goal-to", "city", goal.to),
            ("goal-at" if exact else "goal-by", "time", goal.by),
            ("goal-not-before", "time", None if exact else goal.not_before),
            ("goal-unloaded-by" if goal.unload_by else "goal-unloaded", "time", goal.unload_by or goal.unload or None),
        ):
            what = what if value is None else self.fill(topic, what=what, **{name: value})
        return what


def realise(value: Any, world: World, templates: Mapping[str, str] = TEMPLATES) -> str:
    """The words for a note, a goal, a constraint or some cars."""
    return _Realiser(world, templates).phrase(value)
