"""The steps in a timetable, taken word for word. The assistant's own binding would mend a faulty proposal."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from domain.plan.steps import Action, Step
from domain.world import World
from nlg.words import NUMBER_WORDS, plural
from trains.research.simulation.frames import CLOCK, any_of, opening
from trains.research.simulation.messages import Table

Row = dict[str, str]


def tabled(timetable: Table, world: World) -> Iterator[Step]:
    """Each is held to the time that its row gives."""
    rows = (dict(zip(timetable["columns"], row, strict=True)) for row in timetable["rows"])
    for name, calls in groupby(rows, lambda row: row["Engine"]):
        yield from _journey(name if name in world.homes else None, calls, world)


def _journey(engine: str | None, calls: Iterator[Row], world: World) -> Iterator[Step]:
    here, time = "", 0.0
    for row in calls:
        city, *via = re.findall(any_of(world.city), row["Stop"])
        if engine and here:
            for origin, to in pairwise((here, *via, city)):
                yield Step(Action.MOVE, engine, origin, to, not_before=time)
                time += world.neighbours[origin].get(to, 0)
        here, time = city, _hours(row["Arrives"], time) if row["Arrives"] else time
        for doing in row["Work"].split(", "):
            yield from (replace(step, engine=engine, at=city, not_before=time) for step in _work(doing, world))
        time = _hours(row["Leaves"], time) if engine and row["Leaves"] else time


def _work(doing: str, world: World) -> Iterator[Step]:
    kinds = {form: car for car in world.car_for.values() for form in (car, plural(car))}
    for action in (Action.COUPLE, Action.UNCOUPLE, Action.LOAD, Action.UNLOAD, Action.MAKE):
        said = opening([f"does-{action}"], doing, world)
        if said and (cars := re.fullmatch(rf"(\w+) ({any_of(kinds)})(?: of (.+))?", said["cars"])):
            number, car, cargo = cars.groups()
            count = int(number) if number.isdigit() else 1 if number in ("a", "an") else NUMBER_WORDS.index(number)
            yield Step(action, None, "", car=kinds[car], cargo=cargo, count=count)


def _hours(clock: str, earlier: float) -> float:
    """A plain "midnight" opens the first day, unless it follows an earlier time."""
    match = re.fullmatch(CLOCK, clock)
    assert match
    hour, minute, half, day = match.groups()
    if hour is None:
        return 24 * int(day or earlier > 0)
    return 24 * (int(day or 1) - 1) + int(hour) % 12 + 12 * (half == "P") + int(minute or 0) / 60
