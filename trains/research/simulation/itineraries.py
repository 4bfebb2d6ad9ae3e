"""The steps that the assistant tells, in sentences or in a timetable.

They are taken word for word. The resolver supplies what a speaker leaves out, and so would mend a faulty proposal.
"""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby

from domain.plan.steps import Action, Step
from domain.world import World
from trains.research.simulation.frames import Facts, fit, fit_list, hours
from trains.research.simulation.messages import Table
from trains.research.simulation.speaking import PHRASES


def narrated(sentences: Iterable[str], world: World) -> Iterator[Step]:
    places = dict(world.homes)
    for sentence in sentences:
        if yard := fit(PHRASES["yard"], sentence, world):
            yield from _work(*yard, None, yard[1]["city"], 0)
        elif journey := fit({"journey": "{engine} {rest}"}, sentence, world):
            engine = journey[1]["engine"]
            for step in _journey(engine, places[engine], fit_list(PHRASES["doings"], journey[1]["rest"], world)):
                places[engine] = step.to or places[engine]
                yield step


def tabled(timetable: Table, world: World) -> Iterator[Step]:
    """In order of time, though each engine keeps to the order of its rows."""
    rows = [dict(zip(timetable["columns"], row, strict=True)) for row in timetable["rows"]]
    journeys = [list(_rows(own, world)) for _, own in groupby(rows, lambda row: row["Engine"])]
    return iter(merge(*journeys, key=lambda step: step.not_before))


def _journey(engine: str, here: str, doings: Iterable[tuple[str, Facts]]) -> Iterator[Step]:
    leave = 0.0
    for doing, facts in doings:
        if doing == "wait":
            leave = facts["time"]
        elif doing == "move":
            for city in (*facts.get("via", ()), facts["to"]):
                yield Step(Action.MOVE, engine, here, city, not_before=leave)
                here = city
        else:
            yield from _work(doing, facts, engine, facts.get("city", here), 0)


def _rows(rows: Iterable[dict[str, str]], world: World) -> Iterator[Step]:
    start = 0.0
    for row in rows:
        engine = row["Engine"] if row["Engine"] in world.homes else None
        start = hours(row["From"], end=start > 0)
        for doing, facts in fit_list(PHRASES["doings"], row["Does"], world):
            if doing == "move":
                yield Step(Action.MOVE, engine, row["At"], facts["to"], not_before=start)
            elif doing != "wait":
                yield from _work(doing, facts, engine, row["At"], start)


def _work(action: str, facts: Facts, engine: str | None, city: str, start: float) -> Iterator[Step]:
    for cars in facts["cars"]:
        yield Step(
            Action(action), engine, city, car=cars.car, cargo=cars.cargo, count=cars.number or 0, not_before=start
        )
