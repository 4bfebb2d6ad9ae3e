"""Trains under construction. Cars ride on the runs that exist; an engine is sent for the rest of the way."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush

from domain.plan.steps import Kind
from domain.planner.railway import NEVER, Times
from domain.planner.schedule import Run
from domain.planner.situation import Situation

Choose = Callable[[int], int]  # picks one of so many options, which are ranked with the likeliest first


class Stuck(Exception):
    """These choices lead to no schedule."""


class Traffic:
    def __init__(self, situation: Situation, choose: Choose) -> None:
        self.situation, self.rail, self.choose = situation, situation.railway, choose
        self.thrift = 0  # how many ticks of delay are worth one tick less of running
        self.places = dict(situation.engines)
        self.fresh: list[str] = []  # engines that move here, but not in the agreed steps
        self.nearest: dict[tuple[str, str | None], int] = {}  # when an engine can first be there, until one moves
        self.runs: list[Run] = []
        self.leaving: dict[str, list[Run]] = defaultdict(list)

    def engines(self, cargo: str | None) -> list[str]:
        situation = self.situation
        able = [e for e in self.places if situation.may_pull(e, cargo)] if situation.carriers else list(self.places)
        if len(self.fresh) < situation.spare_engines:
            return able
        return [engine for engine in able if engine in self.fresh or engine in situation.moved]

    def pickup(self, city: str, time: int, cargo: str | None) -> int:
        """A guess at when cars that are ready at `time` could leave the city."""
        if (best := self.nearest.get((city, cargo))) is None:
            away, places = self.rail.distances(city), (self.places[engine] for engine in self.engines(cargo))
            best = self.nearest[city, cargo] = min([NEVER, *(free + away.get(place, NEVER) for place, free in places)])
        for run in self.leaving[city]:
            if time <= run.start < best:
                best = run.start
        return max(time, best)

    def haul(self, kind: Kind, count: int, origin: str, time: int, to: str, opens: int = 0) -> int:
        """Bring cars from one city to another, no sooner than it `opens`, and return when they arrive."""
        if origin == to:
            return time
        rail, cargo = self.rail, kind[1]
        reached, rides = self._rides(kind, count, origin, time, {to: opens})
        options = [(reached[to], 0, False, 0, to, "")] if to in reached else []
        for order, engine in enumerate(self.engines(cargo)):
            place, free = self.places[engine]
            onward, ways = rail.distances(to, engine, cargo), []
            for city, ready in reached.items():
                if city != to and city in onward and (fetch := rail.distances(city, engine).get(place)) is not None:
                    running = fetch + onward[city]
                    ways.append((max(ready, free + fetch) + onward[city] + self.thrift * running, running, city))
            if ways:
                arrival, running, city = min(ways)
                fresh = engine not in self.fresh and engine not in self.situation.moved
                options.append((arrival, running, fresh, order, city, engine))
        if not options:
            raise Stuck
        *_, city, engine = sorted(options)[self.choose(len(options))]
        stop = city
        while stop != origin:
            rides[stop].cars[kind] += count
            stop = rides[stop].at
        if not engine:
            return reached[to]
        self.drive(engine, city)
        for run in self.drive(engine, to, reached[city], cargo, opens):
            run.cars[kind] += count
        return self.places[engine][1]

    def drive(self, engine: str, to: str, time: int = 0, cargo: str | None = None, opens: int = 0) -> list[Run]:
        """Send an engine by the quickest way round the other trains (A* search)."""
        rail, (origin, free) = self.rail, self.places[engine]
        if origin == to:
            return []
        left = rail.distances(to, engine, cargo)
        came: dict[str, tuple[str, int]] = {}
        frontier = [(0, 0, max(time, free), origin, origin)]
        while to not in came:
            if not frontier:
                raise Stuck
            _, _, now, city, before = heappop(frontier)
            if city in came:
                continue
            came[city] = before, now
            for other, ticks in rail.tracks[city].items() if city != to else ():
                if other not in came and other in left:
                    end = (
                        self._slot(city, other, max(now, opens - ticks) if other == to else now, engine, cargo) + ticks
                    )
                    if end < NEVER:
                        heappush(frontier, (end + left[other], left[other], end, other, city))
        self.places[engine] = to, came[to][1]
        self.nearest.clear()
        if engine not in self.fresh and engine not in self.situation.moved:
            self.fresh.append(engine)
        runs = []
        while to != origin:
            at, end = came[to]
            runs.append(Run((engine,), at, to, end - rail.tracks[at][to], end))
            self.leaving[at].append(runs[-1])
            to = at
        self.runs += runs
        return runs

    def _slot(self, a: str, b: str, time: int, engine: str, cargo: str | None) -> int:
        rail = self.rail
        while True:
            time = start = rail.departure(a, b, time, engine, cargo)
            for run in self.leaving[a]:
                if run.to == b and abs(run.start - time) < rail.headway:
                    time = run.start + rail.headway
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
                if timely and self._has_room(run, kind[1], count):
                    reached[run.to], rides[run.to] = run.end, run
                    heappush(frontier, (run.end, run.to))
        return reached, rides

    def _has_room(self, run: Run, cargo: str | None, count: int) -> bool:
        if cargo is None:
            return True
        situation, engine = self.situation, run.fleet[0]
        loaded = count + sum(cars for kind, cars in run.cars.items() if kind[1])
        allowed = self.rail.departure(run.at, run.to, run.start, engine, cargo) == run.start
        return allowed and situation.may_pull(engine, cargo) and loaded <= situation.world.max_loaded_cars
