"""Judges the plan of a `Turn` by the rules of the railway. It shares no code with the planner or the simulator.

The simulator gives each step a time. This takes the times as they are claimed, and keeps ledgers that must balance.
To judge a proposal, pass `plan | {"steps": plan["proposed"]}`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import inf
from typing import Any

from domain.world import HEADWAY_HOURS, World

Json = Mapping[str, Any]
Stock = tuple[str, str, str | None]  # a city, a kind of car, and its cargo
Entries = list[tuple[float, int]]  # when, and how many come or go
SLACK = 1e-4  # hours: times are exact to the second


def faults(world: World, plan_json: Json) -> list[str]:
    """Why the steps can't be run at their times. The user's own rules are not judged."""
    steps = plan_json["steps"]
    if impossible := [f"{_name(step)}: {fault}" for step in steps if (fault := _step_fault(world, step))]:
        return impossible
    return [
        *_journey_faults(world, steps),
        *_track_faults(steps),
        *_yard_faults(world, steps),
        *_shortages(world, steps),
    ]


def finish(world: World, plan_json: Json, goals: Sequence[Json]) -> float | None:
    """The time of the last delivery. None if there is no goal, the steps can't be run, or a goal is not met in time.

    A goal has `cargo` (or for empty cars, `car`), `count` and `to`. It may have `by`, `not_before`, `unload` and
    `unload_by`. A count of "max" is met by all that come in time, if any do.
    """
    if not goals or faults(world, plan_json):
        return None
    steps, times = plan_json["steps"], list[float]()
    taken, unloaded = Counter[Stock](), Counter[Stock]()  # by the goals that are due sooner
    for goal in sorted(
        goals, key=lambda goal: (not goal.get("delivered"), _deadline(goal), goal.get("count") == "max")
    ):
        cargo = goal.get("cargo")
        car = world.car_for.get(cargo) if cargo else goal.get("car")
        if not (car and goal.get("count") and goal.get("to") in world.city):
            return None
        stock = goal["to"], car, cargo
        arrivals = _arrivals(world, steps, stock, goal)[taken[stock] :]
        in_time = [time for time in arrivals if time <= _deadline(goal) + SLACK]
        count = max(1, len(in_time)) if goal["count"] == "max" else goal["count"]
        if len(in_time) < count:
            return None
        taken[stock] += count if cargo else 0
        unloaded[stock] += count if goal.get("unload") else 0
        if goal.get("unload") and _unloaded_by(steps, stock, _deadline(goal, "unload_by")) < unloaded[stock]:
            return None
        times.append(max(in_time[count - 1], goal.get("not_before") or 0))
    return max(times)


def _name(step: Json) -> str:
    place = f"{step['from']} to {step['to']}" if step["action"] == "move" else f"at {step['at']}"
    return f"{step['engine'] or 'yard'} {step['action']} {place}, hour {step['start']:g}"


def _hours(world: World, step: Json) -> float | None:
    """The least that the step takes. None if it can't be done there."""
    match step["action"]:
        case "move":
            return next((t.hours for t in world.tracks if {t.a, t.b} == {step["from"], step["to"]}), None)
        case _ if step["at"] not in world.city:
            return None
        case "load":
            return world.load_hours if step["cargo"] in world.city[step["at"]].warehouses else None
        case "make":
            return next((f.hours for f in world.city[step["at"]].factories if f.makes == step["cargo"]), None)
        case "unload":
            return world.unload_hours
    return 0 if step["action"] in ("couple", "uncouple") else None


def _step_fault(world: World, step: Json) -> str | None:
    hours = _hours(world, step)
    if hours is None:
        return "there is no such track, warehouse or factory"
    if step["action"] in ("move", "couple", "uncouple") and step["engine"] not in world.homes:
        return "there is no such engine"
    if step["start"] < world.start - SLACK:
        return "it starts before the day does"
    if step["end"] - step["start"] < hours - SLACK:
        return f"it takes {hours:g} hours"
    if step["action"] == "move":
        loaded = sum(cars["count"] for cars in step["cars"] if cars["cargo"])
        return f"it pulls {loaded} loaded cars" if loaded > world.max_loaded_cars else None
    if step["cargo"] and world.car_for.get(step["cargo"]) != step["car"]:
        return f"{step['cargo']} does not go in that car"
    return "it has no cars" if step["count"] < 1 else None


def _journey_faults(world: World, steps: Sequence[Json]) -> Iterator[str]:
    """An engine does one thing at a time, where it is, and pulls what it has coupled. Work needs no engine."""
    for engine, city in world.homes.items():
        free, train = world.start, Counter[str]()
        for step in steps:
            if step["engine"] != engine or step["action"] not in ("move", "couple", "uncouple"):
                continue
            if step.get("from", step.get("at")) != city or step["start"] < free - SLACK:
                yield f"{_name(step)}: the engine is not there then"
            free = step["end"]
            if step["action"] == "move":
                city, pulled = step["to"], Counter[str]()
                for cars in step["cars"]:
                    pulled[cars["car"]] += cars["count"]
                if pulled != train:
                    yield f"{_name(step)}: it pulls other cars than it has coupled"
                continue
            train[step["car"]] += step["count"] if step["action"] == "couple" else -step["count"]
            if train[step["car"]] < 0:
                yield f"{_name(step)}: it does not have them"


def _track_faults(steps: Sequence[Json]) -> Iterator[str]:
    moves = sorted((step for step in steps if step["action"] == "move"), key=lambda step: step["start"])
    for first, then in combinations(moves, 2):
        if (first["from"], first["to"]) == (then["to"], then["from"]) and then["start"] < first["end"] - SLACK:
            yield f"{_name(then)}: {first['engine']} is coming the other way"
        if (first["from"], first["to"]) == (then["from"], then["to"]):
            gap = min(then["start"] - first["start"], then["end"] - first["end"])
            if gap < HEADWAY_HOURS - SLACK:
                yield f"{_name(then)}: it is too close behind {first['engine']}"


def _yard_faults(world: World, steps: Sequence[Json]) -> Iterator[str]:
    """Only loose cars can be coupled."""
    loose: dict[tuple[str, str], Entries] = defaultdict(list)
    for city in world.cities:
        for cars in city.cars:
            loose[city.name, cars.car].append((world.start, cars.count))
    for step in steps:
        if sign := {"couple": -1, "uncouple": 1}.get(step["action"]):
            loose[step["at"], step["car"]].append((step["start"], sign * step["count"]))
    for (place, car), entries in loose.items():
        short = [time for time, level in _levels(entries) if level < 0]
        yield from (f"{place} has too few loose cars of kind {car} at hour {time:g}" for time in short[:1])


def _shortages(world: World, steps: Sequence[Json]) -> Iterator[str]:
    """No car is in two steps at once, or is used before it has come."""
    for (city, car, cargo), entries in _ledgers(world, steps).items():
        short = [time for time, level in _levels(entries) if level < 0]
        yield from (f"{city} has too few of {car} ({cargo or 'empty'}) at hour {time:g}" for time in short[:1])


def _ledgers(world: World, steps: Iterable[Json]) -> dict[Stock, Entries]:
    """The cars in each city, coupled or not, that no step is busy with."""
    ledgers: dict[Stock, Entries] = defaultdict(list)
    for city in world.cities:
        for cars in city.cars:
            ledgers[city.name, cars.car, cars.cargo].append((world.start, cars.count))
    for step in steps:
        for before, after, count in _turnover(world, step):
            ledgers[before].append((step["start"], -count))
            ledgers[after].append((step["end"], count))
    return ledgers


def _turnover(world: World, step: Json) -> list[tuple[Stock, Stock, int]]:
    """What the step takes, what it gives back at its end, and how many."""
    if step["action"] == "move":
        kinds = [(cars["car"], cars["cargo"], cars["count"]) for cars in step["cars"]]
        return [((step["from"], car, cargo), (step["to"], car, cargo), count) for car, cargo, count in kinds]
    city, count = step["at"], step["count"]
    empty, full = (city, step["car"], None), (city, step["car"], step["cargo"])
    if step["action"] == "make":
        raw = next(f.takes for f in world.city[city].factories if f.makes == step["cargo"])
        return [(empty, full, count), ((city, world.car_for[raw], raw), (city, world.car_for[raw], None), count)]
    return {"load": [(empty, full, count)], "unload": [(full, empty, count)]}.get(step["action"], [])


def _levels(entries: Entries) -> list[tuple[float, int]]:
    """The balance after each instant."""
    level, levels = 0, dict[float, int]()
    for time, change in sorted(entries):
        level += change
        levels[next((known for known in levels if abs(known - time) < SLACK), time)] = level
    return list(levels.items())


def _deadline(goal: Json, key: str = "by") -> float:
    return inf if goal.get(key) is None else float(goal[key])


def _arrivals(world: World, steps: Sequence[Json], stock: Stock, goal: Json) -> list[float]:
    """When the first, second and each further car counts as delivered."""
    city, _, cargo = stock
    # Unloading leaves the cargo in the city, so it takes nothing from a delivery.
    counted = (step for step in steps if not (cargo and step["action"] == "unload" and step["at"] == city))
    entries = _ledgers(world, counted)[stock]
    for_good = cargo and not goal.get("delivered")  # empty cars, and a delivery that is over, need only have come
    times: list[float] = []
    if for_good:
        for time, level in _levels(entries):
            times = times[:level] + [time] * (level - len(times))
        return times
    level = 0
    for time, change in sorted(entries, key=lambda entry: (round(entry[0], 4), -entry[1])):
        level += change
        times += [time] * (level - len(times))
    return times


def _unloaded_by(steps: Sequence[Json], stock: Stock, deadline: float) -> int:
    city, _, cargo = stock
    unloads = (step for step in steps if step["action"] == "unload" and (step["at"], step["cargo"]) == (city, cargo))
    return sum(step["count"] for step in unloads if step["end"] <= deadline + SLACK)
