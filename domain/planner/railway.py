"""The map as the planner sees it: whole ticks, less the track and cities that are taken or forbidden."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from math import ceil, floor, inf

from domain.plan.constraints import Avoid, Ban, Closed, NoArrival, NoDeparture
from domain.plan.simulator import window
from domain.plan.steps import FlatPlan
from domain.plan.timetable import Timetable
from domain.world import HEADWAY_HOURS, World

NEVER = 10**9
Times = dict[str, int]  # a tick for each city in reach
Span = tuple[int, int]  # the first tick at which something may not start, and the first at which it may again


class Railway:
    """Ticks count from the first midnight, and nothing new starts before `origin`."""

    def __init__(
        self, world: World, plan: FlatPlan, table: Timetable, tick: float, now: float, shut: Collection[frozenset[str]]
    ) -> None:
        self.tick = tick
        self.origin = self.up(now)
        self.headway = self.up(HEADWAY_HOURS)
        self.taken: dict[tuple[str, str], list[Span]] = defaultdict(list)
        for a, b, opens, ends in blocks(world, plan, table):
            if ends > now:
                self.taken[a, b].append(self.span(opens, ends))
        for spans in self.taken.values():
            spans.sort()
        # A gate is the first tick at which a train (of this engine, with this cargo) may come into a city.
        self.gates: dict[str, list[tuple[str | None, str | None, int]]] = defaultdict(list)
        for city, engine, cargo, opens in _gates(plan, now):
            self.gates[city].append((engine, cargo, self.up(opens)))
        # The windows that bind only some trains. A gate stands for an `Avoid` that is open already.
        self.avoids = [avoid for avoid in plan.limits(Avoid) if avoid.start > now]
        self.bans = [ban for ban in plan.limits(Ban) if ban.until is None or ban.until > now]
        self.closures = [closed for closed in plan.limits(Closed) if closed.engine or closed.cargo]
        self._spans: dict[tuple[str, str, str | None, str | None], list[Span]] = {}
        self.tracks = {
            a: {
                b: self.up(hours)
                for b, hours in sorted(others.items())
                if frozenset((a, b)) not in shut and clear(self.taken.get((a, b), ()), self.origin) < NEVER
            }
            for a, others in world.neighbours.items()
        }
        self._distances: dict[tuple[str, tuple[str, ...]], Times] = {}

    def up(self, hours: float) -> int:
        return NEVER if hours == inf else ceil(hours / self.tick)

    def down(self, hours: float | None) -> int:
        return NEVER if hours is None else floor(hours / self.tick)

    def span(self, opens: float, ends: float) -> Span:
        """The ticks strictly between two times."""
        return self.down(max(opens, -1)) + 1, self.up(max(ends, -1))

    def gate(self, city: str, engine: str | None, cargo: str | None) -> int:
        gates = self.gates.get(city)
        return max((t for e, c, t in gates if e in (None, engine) and c in (None, cargo)), default=0) if gates else 0

    def departure(self, a: str, b: str, time: int, engine: str | None = None, cargo: str | None = None) -> int:
        """The first tick from `time` on at which such a train may leave; NEVER if there is none."""
        if b in self.gates:
            if (gate := self.gate(b, engine, cargo)) == NEVER:
                return NEVER
            time = max(time, gate - self.tracks[a][b])
        if self.avoids or self.bans or self.closures:
            return clear(self._barred(a, b, engine, cargo), time)
        return clear(self.taken.get((a, b), ()), time) if self.taken else time

    def _barred(self, a: str, b: str, engine: str | None, cargo: str | None) -> list[Span]:
        if (spans := self._spans.get((a, b, engine, cargo))) is None:
            here: list[Avoid | Closed] = [avoid for avoid in self.avoids if avoid.city == b]
            here += [closed for closed in self.closures if {closed.a, closed.b} == {a, b}]
            limits: list[Avoid | Closed | Ban] = [ban for ban in self.bans if ban.engine == engine]
            limits += [x for x in here if x.engine in (None, engine) and x.cargo in (None, cargo)]
            own = [self.span(*window(limit, self.tracks[a][b] * self.tick)) for limit in limits]
            spans = self._spans[a, b, engine, cargo] = sorted([*own, *self.taken.get((a, b), ())])
        return spans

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


def clear(spans: Iterable[Span], time: int) -> int:
    """The first tick from `time` on that is in none of the spans, which are sorted."""
    for first, end in spans:
        if first <= time < end:
            time = end
    return time


def blocks(world: World, plan: FlatPlan, table: Timetable) -> Iterator[tuple[str, str, float, float]]:
    """No train may leave the first city for the second strictly between the two times."""
    for move in table.moves():
        a, b = move.step.at, move.step.to or ""
        hours = world.neighbours[a][b]
        late = move.end - (move.start + hours)
        yield a, b, move.start - HEADWAY_HOURS, move.start + late + HEADWAY_HOURS
        yield b, a, move.start - hours, move.end
    for closed in plan.limits(Closed):
        length = world.neighbours.get(closed.a, {}).get(closed.b)
        if length is not None and not (closed.engine or closed.cargo):
            yield closed.a, closed.b, *window(closed, length)
            yield closed.b, closed.a, *window(closed, length)
    for limit in plan.limits(NoDeparture):
        for other in world.neighbours.get(limit.city, {}):
            yield limit.city, other, -inf, limit.before


def _gates(plan: FlatPlan, now: float) -> Iterator[tuple[str, str | None, str | None, float]]:
    """A city, the engine and the cargo that are kept out of it, and until when."""
    for avoid in plan.limits(Avoid):
        if avoid.start <= now:
            yield avoid.city, avoid.engine, avoid.cargo, inf if avoid.until is None else avoid.until
    for limit in plan.limits(NoArrival):
        yield limit.city, None, None, limit.before
    for goal in plan.goals:
        if goal.to and goal.cargo and goal.not_before is not None:
            yield goal.to, None, goal.cargo, goal.not_before
