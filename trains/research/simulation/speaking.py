"""From the manager's acts to its English."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from random import Random
from typing import Any

from domain.acts import Act, Kind
from domain.plan.constraints import Forbid, MakeAt, MaxEngines, OnlyEngines
from domain.plan.steps import Goal, Step
from domain.world import World
from nlg import clock, realise
from nlg.words import listed
from trains.research.simulation.messages import Line

PHRASES: dict[str, Any] = tomllib.loads((files("trains_data") / "manager.toml").read_text(encoding="utf-8"))


class Voice:
    """It never words a line the same way twice running, in case the wording was the trouble."""

    def __init__(self, world: World, random: Random) -> None:
        self._world, self._random = world, random
        self._last: dict[str, str] = {}

    def say(self, acts: Iterable[Act[Any]]) -> str:
        return " ".join(self._sentence(line) for line in _lines(acts))

    def _sentence(self, line: Line) -> str:
        phrasings = PHRASES["says"][line.topic]
        fresh = [phrasing for phrasing in phrasings if phrasing != self._last.get(line.topic)]
        self._last[line.topic] = self._random.choice(fresh or phrasings)
        text = self._last[line.topic].format(**facts(line, self._world))
        return text[:1].upper() + text[1:]


def facts(line: Line, world: World) -> dict[str, object]:
    """What fills the gaps of a line's phrasings and commands."""
    match line.term:
        case Goal() as goal:
            return {
                "goal": realise(replace(goal, unload=False, unload_by=None), world),
                "cars": realise(Goal(goal.cargo, goal.count), world),
                "cargo": goal.cargo,
                "to": goal.to,
                "time": clock(goal.unload_by or goal.by or 0),
                "due": f"by={clock(goal.by)}" if goal.by else "",
            }
        case Step(engine=engine, at=origin, to=to):
            return {"engine": engine, "origin": origin, "to": to}
        case Forbid(pattern, window):
            return vars(pattern) | {"time": clock(window.until or 0)}
        case MakeAt(cargo, time):
            return {"cargo": cargo, "time": clock(time)}
        case MaxEngines(count):
            return {"engines": f"{count} engine{'s' * (count != 1)}"}
        case OnlyEngines(engines):
            return {"engines": listed(list(engines), "and")}
    return {}


def _lines(acts: Iterable[Act[Any]]) -> Iterator[Line]:
    for act in acts:
        if isinstance(act.content, Line):
            yield act.content
        elif act.kind is Kind.REPAIR and act.content:  # the core's answer to a request for repair: what was last said
            yield from _lines(act.content)
