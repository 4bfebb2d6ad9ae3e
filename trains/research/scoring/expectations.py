"""What a case can expect of a turn. Each judge yields the ways in which the turn falls short."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, Literal

from domain.world import World
from trains.research.scoring.checker import SLACK, finish
from trains.turn import Json, Turn

# The plan holds what nobody asked for; the reply says the wrong thing; or anything else, such as a missing part.
Fault = Literal["unasked", "answer", "other"]
Shortfalls = Iterator[tuple[Fault, object]]  # each with what was found in place of what was expected
NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
SPELLINGS = {
    **{rf"\b{word}\b": str(number) for number, word in enumerate(NUMBERS.split())},
    r"\b([ap])\.m\.": r"\1m",
    r":00(?= [ap]m)": "",
    r"\bnoon\b": "12 pm",
    r"\bmidnight\b": "12 am",
}
OPENINGS = {"yes": "yes|right|correct", "no": "no|not"}


@dataclass(frozen=True)
class Scene:
    world: World
    before: Json  # the plan
    turn: Turn
    expected: Json

    def moves(self, engine: str) -> list[Json]:
        return [step for step in self.turn.plan["steps"] if (step["action"], step["engine"]) == ("move", engine)]


def _is(found: Any, wanted: Any) -> bool:
    """A list allows any of its values."""
    if isinstance(wanted, list):
        return any(_is(found, option) for option in wanted)
    return bool(abs(found - wanted) < SLACK if {type(found), type(wanted)} <= {int, float} else found == wanted)


def _fits(thing: Json, pattern: Json) -> bool:
    special: dict[str, Callable[[Any], bool]] = {
        "during": lambda hours: thing["start"] < hours[1] - SLACK and thing["end"] > hours[0] + SLACK,
        "ends_before": lambda hour: thing["end"] < hour - SLACK,
        "pulling": lambda cargo: any(_is(cars["cargo"], cargo) for cars in thing.get("cars", ())),
        "loaded_over": lambda most: sum(cars["count"] for cars in thing.get("cars", ()) if cars["cargo"]) > most,
    }
    return all(special[key](value) if key in special else _is(thing.get(key), value) for key, value in pattern.items())


def _pair_off(goals: list[Json], wanted: list[Json]) -> bool:
    if not goals or len(goals) != len(wanted):
        return goals == wanted
    return any(_fits(goals[0], w) and _pair_off(goals[1:], wanted[:n] + wanted[n + 1 :]) for n, w in enumerate(wanted))


def _goals(scene: Scene, wanted: list[Json]) -> Shortfalls:
    def is_asked_for(goal: Json) -> bool:
        """The assistant asks for a cargo, count or city that it lacks, so an order without one is not yet wrong."""
        gaps = [key for key in ("cargo", "count", "to") if goal[key] is None]
        return any(_fits(goal, {key: each[key] for key in each if key not in gaps}) for each in wanted)

    goals = scene.turn.plan["goals"]
    if not _pair_off(goals, wanted):
        unasked = len(goals) > len(wanted) or not all(map(is_asked_for, goals))
        yield "unasked" if unasked else "other", [goal["text"] for goal in goals]


def _routes(scene: Scene, wanted: dict[str, list[str]]) -> Shortfalls:
    for engines, cities in wanted.items():
        runs = [scene.moves(engine) for engine in engines.split("|")]
        routes = [[move["from"] for move in moves[:1]] + [move["to"] for move in moves] for moves in runs]
        if cities not in routes:
            yield "unasked" if any(route != cities[: len(route)] for route in routes) else "other", routes


def _does(scene: Scene, wanted: list[Json]) -> Shortfalls:
    for pattern in wanted:
        uncounted = {key: value for key, value in pattern.items() if key != "count"}
        steps = [step for step in scene.turn.plan["steps"] if _fits(step, uncounted)]
        count = sum(step.get("count", 0) for step in steps)
        if not steps or count != pattern.get("count", count):
            yield "unasked" if count > pattern.get("count", inf) else "other", steps


def _avoids(scene: Scene, patterns: list[Json]) -> Shortfalls:
    return (("unasked", step) for step in scene.turn.plan["steps"] if any(_fits(step, each) for each in patterns))


def _ends(scene: Scene, wanted: dict[str, Json]) -> Shortfalls:
    for engine, end in wanted.items():
        last = [{"to": scene.world.homes[engine], "end": scene.world.start}, *scene.moves(engine)][-1]
        if not _is(last["to"], end["at"]) or last["end"] > end.get("by", inf) + SLACK:
            yield "other", last


def _past(scene: Scene, hour: float) -> Shortfalls:
    def begun(plan: Json) -> list[str]:
        """A step that is under way may still be delayed."""
        steps = (step for step in plan["steps"] if step["start"] < hour - SLACK and "couple" not in step["action"])
        return sorted(
            str([step.get(key) for key in ("action", "engine", "from", "to", "at", "start")]) for step in steps
        )

    if begun(scene.before) != begun(scene.turn.plan):
        yield "unasked", begun(scene.turn.plan)


def _finish(scene: Scene) -> float | None:
    plan = scene.turn.plan
    return finish(scene.world, plan, scene.expected.get("delivers") or plan["goals"]) if plan["complete"] else None


def _fields(found: Json, wanted: Json) -> Shortfalls:
    for key, value in wanted.items():
        field = found[key]
        if isinstance(field, list) and isinstance(value, int):
            field = bool(field) if isinstance(value, bool) else len(field)
        if field != value and not _is(field, value):
            yield "other", {key: field}


def _context(scene: Scene, wanted: Json) -> Shortfalls:
    context = scene.turn.context
    return _fields(context | {f"{who}_obligations": stack for who, stack in context["obligations"].items()}, wanted)


def _acts(scene: Scene, wanted: dict[str, list[str]]) -> Shortfalls:
    made = {speaker: [act["kind"] for act in scene.turn.acts[speaker]] for speaker in wanted}
    return _unless(all(set(kinds) <= set(made[speaker]) for speaker, kinds in wanted.items()), "other", made)


def _unchanged(scene: Scene, wanted: bool) -> Shortfalls:
    parts = ("goals", "steps", "constraints", "dispatched")
    changed = [part for part in parts if scene.before[part] != scene.turn.plan[part]]
    return _unless(bool(changed) != wanted, "unasked" if changed else "other", changed)


def _says(scene: Scene, patterns: list[str], wanted: bool = True) -> Shortfalls:
    words = scene.turn.reply.lower()
    for spelling, plain in SPELLINGS.items():
        words = re.sub(spelling, plain, words)
    return (("answer", each) for each in patterns if bool(re.search(each, words, re.IGNORECASE)) != wanted)


def _unless(holds: object, fault: Fault, found: object) -> Shortfalls:
    return iter(() if holds else [(fault, found)])


JUDGES: dict[str, Callable[[Scene, Any], Shortfalls]] = {
    "goals": _goals,
    "routes": _routes,
    "does": _does,
    "avoids": _avoids,
    "ends": _ends,
    "past": _past,
    "unchanged": _unchanged,
    "context": _context,
    "acts": _acts,
    "says": _says,
    "says_not": lambda scene, patterns: _says(scene, patterns, wanted=False),
    "plan": lambda scene, wanted: _fields(scene.turn.plan, wanted),
    "complete": lambda s, wanted: _unless(
        _finish(s) is not None if wanted else not s.turn.plan["complete"], "other", _finish(s)
    ),
    "delivers": lambda s, _: _unless(_finish(s) is not None, "other", None),
    "finish": lambda s, hours: _unless(_is(_finish(s), hours), "other", _finish(s)),
    "finish_at_most": lambda s, hour: _unless((end := _finish(s)) is not None and end <= hour + SLACK, "other", end),
    "polarity": lambda s, word: _unless(re.match(rf"(?i)(okay\W+)?({OPENINGS[word]})\b", s.turn.reply), "answer", word),
    "asks": lambda s, wanted: _unless(("?" in s.turn.reply) == wanted, "other", not wanted),
    "understood": lambda s, wanted: _unless(_is(s.turn.understood, wanted), "other", s.turn.understood),
}
