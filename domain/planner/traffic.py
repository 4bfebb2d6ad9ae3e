"""Trains under construction. Cars ride on the runs that exist; an engine is sent for the rest of the way."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush

from domain.plan.steps import Kind
from domain.planner.fleet import Railway
from domain.planner.open_tracks import Network, Times
from domain.planner.schedule import Run
from domain.planner.ticks import NEVER

Choose = Callable[[int], int]  # picks one of so many options, which are ranked with the likeliest first


class Stuck(Exception):
    """These choices lead to no schedule."""


class Traffic:
    def __init__(self, rail: Railway, choose: Choose, favoured: set[str]) -> None:
        """Of engines that do equally well, those at work go first, and the `favoured` ones."""
        self.rail, self.choose, self.favoured = rail, choose, favoured
        self.thrift = 0  # how many ticks of delay are worth one tick less of running
        self.places = dict(rail.engines)
        self.working = set(rail.moved)
        self.nearest: dict[tuple[str, Kind], int] = {}  # when an engine can first be there, until one moves
        self.runs: list[Run] = []
        self.leaving: dict[str, list[Run]] = defaultdict(list)

    def engines(self) -> list[str]:
        if len(self.working) - len(self.rail.moved) < self.rail.spare_engines:
            return list(self.places)
        return [engine for engine in self.places if engine in self.working]

    def pickup(self, city: str, time: int, kind: Kind) -> int:
        """A guess at when cars that are ready at `time` could leave the city."""
        if (best := self.nearest.get((city, kind))) is None:
            rail, best = self.rail, NEVER
            for engine in self.engines():
                if not rail.restricted or rail.network(engine, kind).tracks[city]:
                    place, free = self.places[engine]
                    best = min(best, free + rail.network(engine).distances(city).get(place, NEVER))
            self.nearest[city, kind] = best
        for run in self.leaving[city]:
            if time <= run.start < best:
                best = run.start
        return max(time, best)

    def haul(self, kind: Kind, count: int, origin: str, time: int, to: str, opens: int = 0) -> int:
        """Bring cars from one city to another, no sooner than it `opens`, and return when they arrive."""
        if origin == to:
            return time
        reached, rides = self._rides(kind, count, origin, time, {to: opens})
        options = self._relays(kind, count, reached, to)
        rank = self.choose(len(options)) if options else 0
        for *_, city, engine in options[rank:] + options[:rank]:  # the rules may leave an engine no time to get there
            light, loaded = self._fetch(engine, city, reached[city], to, kind, opens) if engine else ([], [])
            if loaded or not engine:
                break
        else:
            raise Stuck
        stop = city
        while stop != origin:
            rides[stop].cars[kind] += count
            stop = rides[stop].at
        if not engine:
            return reached[to]
        share = min(count, self.rail.capacity(engine)) if kind[1] else count
        for run in loaded:
            run.cars[kind] += share
        self._book(engine, light + loaded)
        end = loaded[-1].end
        return end if share == count else max(end, self.haul(kind, count - share, city, reached[city], to, opens))

    def cross(self, a: str, b: str, time: int, engine: str | None, kind: Kind | None = None, count: int = 0) -> int:
        """Have an engine, or this one, run on one track with these cars, and return when it arrives."""
        rail = self.rail
        able = [e for e in self.engines() if engine in (None, e) and (not kind or not kind[1] or rail.capacity(e))]
        ways = [(e, way) for e in able if (way := self._way(e, *self.places[e], a, None)) is not None]
        ways.sort(key=lambda pair: max(time, pair[1][-1].end if pair[1] else self.places[pair[0]][1]))
        if not ways:
            raise Stuck
        engine, way = ways[self.choose(len(ways))]
        ready = max(time, way[-1].end if way else self.places[engine][1])
        if (start := self._slot(rail.network(engine, kind, True), a, b, ready)) >= NEVER:
            raise Stuck
        run = Run((engine,), a, b, start, start + rail.tracks[a][b])
        self._book(engine, [*way, run])
        if kind is None:
            return run.end
        run.cars[kind] = share = min(count, rail.capacity(engine)) if kind[1] else count
        return run.end if share == count else max(run.end, self.haul(kind, count - share, a, time, b))

    def go_home(self) -> None:
        """The engine with the least time to spare has first claim on the track."""
        rail = self.rail
        ends = {e: end for e in self.places if e in self.working and (end := rail.duties[e].end)}
        spare = {e: by - rail.plain.distances(city).get(self.places[e][0], 0) for e, (city, by) in ends.items()}
        for engine in sorted(ends, key=lambda engine: spare[engine] - self.places[engine][1]):
            if (way := self._way(engine, *self.places[engine], ends[engine][0], None)) is None:
                raise Stuck
            self._book(engine, way)

    def _relays(self, kind: Kind, count: int, reached: Times, to: str) -> list[tuple[int, int, int, int, str, str]]:
        """Each engine with the city where it would best take the cars over, the likeliest first."""
        rail = self.rail
        options = [(reached[to], 0, 0, 0, to, "")] if to in reached else []
        for order, engine in enumerate(self.engines()):
            (place, free), light = self.places[engine], rail.network(engine)
            room = rail.duties[engine].capacity if kind[1] else count
            onward, best = rail.network(engine, kind, True).distances(to), None
            for city, ready in reached.items() if room else ():
                if city != to and city in onward and (fetch := light.distances(city).get(place)) is not None:
                    running = fetch + onward[city]
                    way = max(ready, free + fetch) + onward[city] + self.thrift * running, running, city
                    best = way if best is None or way < best else best
            if best:
                fresh = 2 * (room < count) + (engine not in self.working and engine not in self.favoured)
                options.append((best[0], best[1], fresh, order, best[2], engine))
        return sorted(options)

    def _fetch(
        self, engine: str, city: str, ready: int, to: str, kind: Kind, opens: int
    ) -> tuple[list[Run], list[Run]]:
        """The engine's way to the cars, and on with them, if it has one."""
        place, free = self.places[engine]
        if (light := self._way(engine, place, free, city, None)) is None:
            return [], []
        loaded = self._way(engine, city, max(ready, light[-1].end if light else free), to, kind, opens)
        return light, loaded or []

    def _way(self, engine: str, origin: str, time: int, to: str, kind: Kind | None, opens: int = 0) -> list[Run] | None:
        """The quickest way round the other trains (A* search)."""
        if origin == to:
            return []
        network = self.rail.network(engine, kind, True)
        left, came = network.distances(to), dict[str, tuple[str, int]]()
        frontier = [(0, 0, time, origin, origin)]
        while to not in came:
            if not frontier:
                return None
            _, _, now, city, before = heappop(frontier)
            if city in came:
                continue
            came[city] = before, now
            for other, ticks in network.tracks[city].items() if city != to else ():
                if other not in came and other in left:
                    end = self._slot(network, city, other, max(now, opens - ticks) if other == to else now) + ticks
                    if end < NEVER:
                        heappush(frontier, (end + left[other], left[other], end, other, city))
        runs = []
        while to != origin:
            at, end = came[to]
            runs.append(Run((engine,), at, to, end - network.tracks[at][to], end))
            to = at
        return runs[::-1]

    def _book(self, engine: str, runs: list[Run]) -> None:
        for run in runs:
            self.leaving[run.at].append(run)
            self.places[engine] = run.to, run.end
        self.runs += runs
        self.working.add(engine)
        self.nearest.clear()

    def _slot(self, network: Network, a: str, b: str, time: int) -> int:
        headway = self.rail.headway
        while True:
            time = start = network.departure(a, b, time) if network.barred else time
            for run in self.leaving[a]:
                if run.to == b and abs(run.start - time) < headway:
                    time = run.start + headway
            for run in self.leaving[b]:
                if run.to == a and abs(run.start - time) < run.end - run.start:
                    time = run.end
            if time == start:
                return time

    def _rides(self, kind: Kind, count: int, origin: str, time: int, opens: Times) -> tuple[Times, dict[str, Run]]:
        """Where the cars can get to on the runs that exist, when, and on which run they come in."""
        reached, rides = {origin: time}, dict[str, Run]()
        frontier = [(time, origin)]
        while frontier:
            now, city = heappop(frontier)
            for run in self.leaving[city] if now == reached[city] else ():
                timely = run.start >= now and opens.get(run.to, 0) <= run.end < reached.get(run.to, NEVER)
                if timely and self._has_room(run, kind, count):
                    reached[run.to], rides[run.to] = run.end, run
                    heappush(frontier, (run.end, run.to))
        return reached, rides

    def _has_room(self, run: Run, kind: Kind, count: int) -> bool:
        rail, (engine,) = self.rail, run.fleet
        if rail.restricted and rail.network(engine, kind).departure(run.at, run.to, run.start) != run.start:
            return False
        return not kind[1] or count + sum(n for (_, cargo), n in run.cars.items() if cargo) <= rail.capacity(engine)
