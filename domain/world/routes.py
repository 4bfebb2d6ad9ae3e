"""Quickest ways across the map (Dijkstra's algorithm)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from domain.world.railway import World


@dataclass(frozen=True)
class Route:
    hours: float
    cities: tuple[str, ...]


def routes_from(
    world: World, origin: str, avoid: Collection[str] = (), closed: Collection[frozenset[str]] = ()
) -> dict[str, Route]:
    """The quickest route to each city in reach, nearest first. Ties go to fewer tracks, then to the alphabet."""
    found: dict[str, Route] = {}
    frontier: list[tuple[float, int, tuple[str, ...]]] = [(0, 0, (origin,))]
    while frontier:
        hours, tracks, cities = heappop(frontier)
        here = cities[-1]
        if here in found:
            continue
        found[here] = Route(hours, cities)
        for there, more in world.neighbours[here].items():
            if there not in found and there not in avoid and frozenset((here, there)) not in closed:
                heappush(frontier, (hours + more, tracks + 1, (*cities, there)))
    return found


def route(
    world: World, waypoints: Iterable[str], avoid: Collection[str] = (), closed: Collection[frozenset[str]] = ()
) -> Route | None:
    """The quickest route that calls at the waypoints in order."""
    stops = tuple(waypoints)
    whole = Route(0, stops[:1])
    for here, there in pairwise(stops):
        leg = routes_from(world, here, avoid, closed).get(there)
        if leg is None:
            return None
        whole = Route(whole.hours + leg.hours, whole.cities + leg.cities[1:])
    return whole


def second_best(world: World, best: Route) -> Route | None:
    """The quickest other route between the same ends."""
    ends = (best.cities[0], best.cities[-1])
    others = (route(world, ends, closed=[frozenset(track)]) for track in pairwise(best.cities))
    return min(filter(None, others), key=lambda other: (other.hours, other.cities), default=None)
