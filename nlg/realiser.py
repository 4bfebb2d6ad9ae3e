"""Puts values into templates. A value is only ever inserted, never read as a template itself."""

from collections.abc import Mapping
from dataclasses import replace
from string import Formatter
from typing import Any

from domain.commands import Argument, Command
from domain.descriptions import Value
from domain.notes import Note
from domain.plan.constraints import Constraint
from domain.plan.steps import Goal, Subgoal
from domain.world import Cars, World
from nlg.glosses import command_note
from nlg.rule_notes import rule_note
from nlg.typed_spelling import value_words
from nlg.words import TEMPLATES, clock, duration, listed, number, plural


def _is_plural(value: Any) -> bool:
    if isinstance(value, tuple):
        return len(value) != 1 or (_is_plural(value[0]) and not isinstance(value[0], str))
    if isinstance(value, Note):
        return True
    if isinstance(value, Cars | Goal):
        return value.count != 1
    return value.endswith("s") and not value.endswith("ss") if isinstance(value, str) else bool(value != 1)


class _Realiser(Formatter):
    """Formats: clock, hours, number, plural, a, or, then, semi, comma, space, sentences, and "one|many"."""

    def __init__(self, world: World, templates: Mapping[str, str]) -> None:
        self.world, self.templates = world, templates

    def fill(self, topic: str, **facts: Any) -> str:
        return self.format(self.templates[topic], **facts)

    def format_field(self, value: Any, spec: str) -> str:
        if "|" in spec:
            return spec.split("|")[_is_plural(value)]
        if isinstance(value, tuple) and spec == "sentences":
            return " ".join([self.phrase(value[0]), *(self.format_field(item, "sentence") for item in value[1:])])
        if isinstance(value, tuple) and value[1:] and spec != "semi" and all(isinstance(goal, Goal) for goal in value):
            return self.goals(value, spec or "and")
        if isinstance(value, tuple):
            items = [self.format_field(item, "") for item in value]
            joints = {"then": ", then ", "semi": "; ", "comma": ", ", "space": " "}
            return joints[spec].join(filter(None, items)) if spec in joints else listed(items, spec or "and")
        if spec == "sentence":
            return (text := self.format_field(value, ""))[:1].upper() + text[1:]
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
            return self.phrase(rule_note(value))
        if isinstance(value, Command):
            return " ".join(self.phrase(command_note(value)).split())
        if isinstance(value, Argument):
            return value.words or self.phrase(value.value) or value.role
        return value_words(value, spoken=True) if isinstance(value, Value) else str(value)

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
        if len({replace(goal, cargo=None, count=None, car=None, id=0) for goal in goals}) > 1:
            return listed([self.goal(goal) for goal in goals], conjunction)
        loads = [self.goal(Goal(goal.cargo, goal.count, car=goal.car)) for goal in goals[:-1]]
        return listed([*loads, self.goal(goals[-1])], conjunction)

    def goal(self, goal: Goal) -> str:
        if goal.car:
            count = goal.count if isinstance(goal.count, int) else -1
            what = self.cars(self.fill("empty-car", car=goal.car), None, count)
            what = self.fill("goal-max", cars=what) if goal.count == "max" else what
        elif goal.cargo is None:
            what = TEMPLATES["goal-something"]
        elif goal.count == "max":
            what = self.fill("goal-max", cars=self.cars("", goal.cargo, -1))
        else:
            what = goal.cargo if goal.count is None else self.cars("", goal.cargo, goal.count)
        exact = goal.by is not None and goal.by == goal.not_before
        for topic, name, value in (
            ("goal-from", "city", goal.origin),
            ("goal-to", "city", goal.to),
            ("goal-at" if exact else "goal-by", "time", None if goal.by == goal.unload_by else goal.by),
            ("goal-not-before", "time", None if exact else goal.not_before),
            ("goal-start", "time", goal.start),
            ("goal-unloaded-by" if goal.unload_by else "goal-unloaded", "time", goal.unload_by or goal.unload or None),
        ):
            what = what if value is None else self.fill(topic, what=what, **{name: value})
        return what


def realise(value: Any, world: World, templates: Mapping[str, str] = TEMPLATES) -> str:
    """The words for a note, a goal, a constraint or some cars."""
    return _Realiser(world, templates).phrase(value)
