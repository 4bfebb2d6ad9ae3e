"""From the manager's acts to its English."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from importlib.resources import files
from random import Random
from typing import Any

from domain.acts import Act, Kind
from domain.plan.constraints import MaxEngines, OnlyEngines
from domain.plan.steps import Goal
from domain.world import World
from nlg import clock, realise
from nlg.realiser import listed
from trains.research.simulation.messages import Line

PHRASES: dict[str, Any] = tomllib.loads((files("trains_data") / "manager.toml").read_text(encoding="utf-8"))
TIMES = ("until", "before", "time")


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
        text = self._last[line.topic].format(**self._facts(line))
        return text[:1].upper() + text[1:]

    def _facts(self, line: Line) -> dict[str, Any]:
        term = line.term
        if term is None:
            return {"engine": line.names[0], "a": line.names[0], "b": line.names[-1]} if line.names else {}
        if isinstance(term, Goal):
            return {
                "goal": realise(replace(term, unload=False, unload_by=None), self._world),
                "cars": realise(Goal(term.cargo, term.count), self._world),
                "cargo": term.cargo,
                "city": term.to,
                "time": clock(term.unload_by or term.by or 0),
            }
        if isinstance(term, MaxEngines):
            return {"count": term.count, "engines": "engine" if term.count == 1 else "engines"}
        if isinstance(term, OnlyEngines):
            return {"engines": listed(list(term.engines), "and")}
        return {name: clock(value) if name in TIMES else value for name, value in asdict(term).items() if value}


def _lines(acts: Iterable[Act[Any]]) -> Iterator[Line]:
    for act in acts:
        if isinstance(act.content, Line):
            yield act.content
        elif act.kind is Kind.REPAIR and act.content:  # the core's answer to a request for repair: what was last said
            yield from _lines(act.content)
