"""The way that a train takes where none was named: the quickest that the rules leave open."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import inf

from domain.plan.rulebook import Rulebook, first_start
from domain.plan.steps import Action, Step
from domain.plan.times import exact
from domain.plan.timetable import Event
from domain.world import Cars
from domain.world.routes import Route, route


def open_way(
    rules: Rulebook,
    engine: str | None,
    cars: tuple[Cars, ...],
    waypoints: Sequence[str],
    avoid: Collection[str],
    start: float,
) -> Route | None:
    """It goes round a passing closure if that beats waiting."""
    world = rules.world
    plain = route(world, waypoints, avoid)
    if plain is None or not rules.bans:
        return plain

    def arrival(a: str, b: str, time: float) -> float:
        move = Event(Step(Action.MOVE, engine, a, b), 0, world.neighbours[a][b], cars)
        return exact(first_start(time, rules.blocks(move))[0] + move.end)

    start = end = max(start, rules.now)
    for a, b in pairwise(plain.cities):
        end = arrival(a, b, end)
    if end <= exact(start + plain.hours):
        return plain
    time, best = start, Route(0, plain.cities[:1])
    for goal in waypoints[1:]:  # Dijkstra's algorithm, on the times of arrival
        frontier, seen = [(time, best.hours, best.cities)], set(avoid) - {best.cities[-1]}
        while frontier and frontier[0][2][-1] != goal:
            time, hours, cities = heappop(frontier)
            if (here := cities[-1]) not in seen:
                seen.add(here)
                for there, more in world.neighbours[here].items():
                    if there not in seen and (then := arrival(here, there, time)) < inf:
                        heappush(frontier, (then, hours + more, (*cities, there)))
        if not frontier:
            return None
        time, best = frontier[0][0], Route(*frontier[0][1:])
    return best if time < end else plain
