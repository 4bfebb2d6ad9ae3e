"""The tracks that one sort of train may use, and when; and the quickest ways over them (Dijkstra's algorithm)."""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush

from domain.planner.ticks import NEVER, Span, clear

Times = dict[str, int]  # a tick for each city in reach
Tracks = dict[str, dict[str, int]]  # the ticks from each city to each neighbour
Barred = dict[tuple[str, str], list[Span]]  # when a train may not leave the first city for the second


class Network:
    def __init__(self, tracks: Tracks, barred: Barred, origin: int) -> None:
        self.barred = barred
        shut = {track for track, spans in barred.items() if clear(spans, origin) >= NEVER}
        self.tracks = self.inward = tracks
        if shut:
            self.tracks = {a: {b: n for b, n in ends.items() if (a, b) not in shut} for a, ends in tracks.items()}
            self.inward = {b: {a: n for a, n in ends.items() if (a, b) not in shut} for b, ends in tracks.items()}
        self._distances: dict[str, Times] = {}

    def departure(self, a: str, b: str, time: int) -> int:
        """The first tick from `time` on at which a train may leave; NEVER if there is none."""
        return clear(spans, time) if self.barred and (spans := self.barred.get((a, b))) else time

    def distances(self, to: str) -> Times:
        """The running time to a city from each other, with no waiting."""
        if (found := self._distances.get(to)) is None:
            found, frontier = {}, [(0, to)]
            while frontier:
                time, city = heappop(frontier)
                if city not in found:
                    found[city] = time
                    for other, ticks in self.inward[city].items():
                        if other not in found:
                            heappush(frontier, (time + ticks, other))
            self._distances[to] = found
        return found

    def spread(self, starts: Times, pulled: Times | None = None, gates: Mapping[str, int] | None = None) -> Times:
        """The earliest tick in each city. Cars leave no sooner than they can be `pulled`, nor come before a gate."""
        found: Times = {}
        frontier = [(time, city) for city, time in starts.items()]
        heapify(frontier)
        while frontier and frontier[0][0] < NEVER:
            time, city = heappop(frontier)
            if city not in found:
                found[city] = time
                ready = time if pulled is None else max(time, pulled.get(city, NEVER))
                for other, ticks in self.tracks[city].items():
                    if other not in found:
                        start = max(ready, gates[other] - ticks) if gates and other in gates else ready
                        heappush(frontier, (self.departure(city, other, start) + ticks, other))
        return found

    def latest(self, to: str, by: int) -> Times:
        """The last tick in each city from which a train can still be in one of them by a time."""
        found: Times = {}
        frontier = [(-by, to)]
        while frontier:
            before, city = heappop(frontier)
            if city not in found:
                found[city] = -before
                for other, ticks in self.inward[city].items():
                    start = -before - ticks
                    for first, end in reversed(self.barred.get((other, city), ())):
                        start = first - 1 if first <= start < end else start
                    heappush(frontier, (-start, other))
        return found
