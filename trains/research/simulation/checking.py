"""The manager's checks of what it is told, against its private task and against what it meant to say."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from domain.notes import note
from domain.plan.constraints import Forbid
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal, Step
from domain.plan.times import is_late
from domain.world import World
from nlg import realise
from nlu.typed import parse
from trains.research.simulation.briefs import Brief
from trains.research.simulation.frames import any_of
from trains.research.simulation.messages import Itinerary, Line, Term
from trains.research.simulation.speaking import PHRASES, facts


def recognised(phrase: str, brief: Brief) -> tuple[Term | Step, Term | Step] | None:
    """The part of the task that these words say back, and as much of it as they hold."""
    known = _wordings(brief)
    return next(((part, held) for words, part, held in known if words.casefold() == phrase.casefold()), None)


def _wordings(brief: Brief) -> Iterator[tuple[str, Term | Step, Term | Step]]:
    world = brief.world
    for goal in brief.task.goals:
        yield from ((realise(piece, world), goal, piece) for piece in _pieces(goal))
    for rule in brief.task.constraints:
        yield realise(rule, world), rule, rule
        if isinstance(rule, Forbid) and rule.pattern.origin:  # a track may be named from either end
            other_way = replace(rule.pattern, origin=rule.pattern.to, to=rule.pattern.origin)
            yield realise(replace(rule, pattern=other_way), world), rule, rule
    if step := brief.step:
        (run,) = simulate(world, FlatPlan(steps=(step,))).events
        yield f"{step.engine} {realise(note('does-go', city=step.to, time=run.end), world)}", step, step


def _pieces(goal: Goal) -> Iterator[Goal]:
    """The order, whole and with any of its details left out."""
    for size in range(4):
        for unsaid in combinations(("count", "by", "unload_by"), size):
            piece = replace(goal, **dict.fromkeys(unsaid))  # type: ignore[arg-type]
            yield replace(piece, unload=piece.unload_by is not None)


def was_meant(reading: str, line: Line, world: World) -> bool:
    """Whether a reading that is put up for checking is of the right kind, and has just the line's names and times.

    A wrong count is caught when the order is read back.
    """
    values = re.compile(rf"\b(?:{any_of([*world.city, *world.homes, *world.car_for])}|[\d:]+ [AP]M|order|start over)\b")

    def gist(text: str) -> set[str]:
        return set(values.findall(text))

    meanings = (parse(typed.format(**facts(line, world)), world) for typed in PHRASES["means"][line.topic])
    return any(gist(reading) == gist("; ".join(realise(c, world) for c in meant.commands)) for meant in meanings)


def works(itinerary: Itinerary, world: World, task: FlatPlan) -> bool:
    """Whether the steps meet the task, with each train leaving when it is said to."""
    left = sorted(itinerary.steps, key=lambda step: step.not_before)
    while left:
        # An engine may wait for cars that another brings later, so take the soonest step that can be taken.
        heads: dict[str | None, Step] = {}
        for step in left:
            heads.setdefault(step.engine, step)
        tries = (replace(task, steps=(*task.steps, step)) for step in heads.values())
        if (longer := next((plan for plan in tries if not simulate(world, plan).problems), None)) is None:
            return False
        task = longer
        left.remove(task.steps[-1])
    timetable = simulate(world, task)
    return timetable.complete and not any(is_late(move.start, move.step.not_before) for move in timetable.moves())
