"""The map as the planner sees it: whole ticks, less the track and cities that are taken or forbidden."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from heapq import heapify, heappop, heappush
from math import ceil, floor

from domain.plan.constraints import Avoid, Closed, NoArrival
from domain.plan.steps import FlatPlan
from domain.plan.timetable import Timetable
from domain.world import HEADWAY_HOURS, World

NEVER = 10**9
Times = dict[str, int]  # a tick for each city in reach


class Railway:
    """Ticks count from the first midnight, and nothing new starts before `origin`."""

    def __init__(
        self, world: World, plan: FlatPlan, table: Timetable, tick: float, now: float, shut: Collection[frozenset[str]]
    ) -> None:
        self.tick = tick
        self.origin = self.up(now)
        self.headway = self.up(HEADWAY_HOURS)
        self.taken: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
        for a, b, opens, ends in _blocks(world, plan, table):
            if ends is None or ends > now:
                self.taken[a, b].append((self.down(opens) + 1, NEVER if ends is None else self.up(ends)))
        for spans in self.taken.values():
            spans.sort()
        # A gate is the first tick at which a train (of this engine, with this cargo) may come into a city.
        self.gates: dict[str, list[tuple[str | None, str | None, int]]] = defaultdict(list)
        for avoid in plan.limits(Avoid):
            self.gates[avoid.city].append((avoid.engine, avoid.cargo, NEVER))
        for limit in plan.limits(NoArrival):
            self.gates[limit.city].append((None, None, self.up(limit.before)))
        for goal in plan.goals:
            if goal.to and goal.cargo and goal.not_before is not None:
                self.gates[goal.to].append((None, goal.cargo, self.up(goal.not_before)))
        self.tracks = {
            a: {
                b: self.up(hours)
                for b, hours in sorted(others.items())
                if frozenset((a, b)) not in shut and self.clear(a, b, self.origin) < NEVER
            }
            for a, others in world.neighbours.items()
        }
        self._distances: dict[tuple[str, tuple[str, ...]], Times] = {}

    def up(self, hours: float) -> int:
        return ceil(hours / self.tick)

    def down(self, hours: float | None) -> int:
        return NEVER if hours is None else floor(hours / self.tick)

    def gate(self, city: str, engine: str | None, cargo: str | None) -> int:
        gates = self.gates.get(city)
        return max((t for e, c, t in gates if e in (None, engine) and c in (None, cargo)), default=0) if gates else 0

    def clear(self, a: str, b: str, time: int) -> int:
        for first, end in self.taken.get((a, b), ()):
            if first <= time < end:
                time = end
        return time

    def departure(self, a: str, b: str, time: int, engine: str | None = None, cargo: str | None = None) -> int:
        """The first tick from `time` on at which such a train may leave; NEVER if there is none."""
        if b in self.gates:
            if (gate := self.gate(b, engine, cargo)) == NEVER:
                return NEVER
            time = max(time, gate - self.tracks[a][b])
        return self.clear(a, b, time) if self.taken else time

    def distances(self, to: str, engine: str | None = None, cargo: str | None = None) -> Times:
        """The running time to a city from each other, with no waiting (Dijkstra's algorithm, backwards)."""
        barred = tuple(city for city in self.gates if self.gate(city, engine, cargo) == NEVER) if self.gates else ()
        if (found := self._distances.get((to, barred))) is None:
            found = self._distances[to, barred] = {}
            frontier = [(0, to)]
            while frontier:
                time, city = heappop(frontier)
                if city not in found:
                    found[city] = time
                    for other, ticks in () if city in barred else self.tracks[city].items():
                        if other not in found:
                            heappush(frontier, (time + ticks, other))
        return found

    def spread(
        self, starts: Times, engine: str | None, cargo: str | None, pulled: Mapping[str, int] | None = None
    ) -> Times:
        """The earliest tick in each city. Cars leave a city no sooner than they can be `pulled` from it."""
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
                        heappush(frontier, (self.departure(city, other, ready, engine, cargo) + ticks, other))
        return found


def _blocks(world: World, plan: FlatPlan, table: Timetable) -> Iterator[tuple[str, str, float, float | None]]:
    """No train may leave the first city for the second strictly between the two times."""
    for move in table.moves():
        a, b, hours = move.step.at, move.step.to or "", move.end - move.start
        yield a, b, move.start - HEADWAY_HOURS, move.start + HEADWAY_HOURS
        yield b, a, move.start - hours, move.end
    for closed in plan.limits(Closed):
        if (length := world.neighbours.get(closed.a, {}).get(closed.b)) is not None:
            yield closed.a, closed.b, closed.start - length, closed.until
            yield closed.b, closed.a, closed.start - length, closed.until
