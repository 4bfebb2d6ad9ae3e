"""The rest of the exact model: the engines as flows of their own, the cars that they pull, and the track they share."""

from collections import Counter, defaultdict
from math import inf

from domain.plan.constraints import Require
from domain.planner.aims import Move
from domain.planner.bounds import Windows
from domain.planner.fleet import Fleet
from domain.planner.flow import CarFlow, Departure
from domain.planner.open_tracks import Times
from domain.planner.solver import Terms
from domain.planner.ticks import NEVER


class Flow(CarFlow):
    def __init__(self, windows: Windows, last: Counter[Move], homing: bool = False) -> None:
        """An engine only goes where it could get home from by itself. With `homing`, the ways home are planned too."""
        super().__init__(windows)
        self.last, self.homing = last, homing
        self.trains: dict[Departure, list[tuple[Fleet, int]]] = defaultdict(list)
        self.starts: dict[str, int] = {}
        # With some demands left out, so is a call that could be made for them.
        absent = [leg for leg in self.situation.legs if leg not in windows.spans]
        self.calls = [r for r in self.situation.calls if not any(not r.needs_cars or r.counts(x.kind) for x in absent)]
        for fleet in self.rail.fleets:
            self._drive(fleet)
        self._pull()
        self._share_track()
        for rule in self.calls:
            self._call(rule)
        fresh = [(start, 1) for engine, start in self.starts.items() if engine not in self.rail.moved]
        if self.rail.spare_engines < len(fresh):
            self.program.rows.append((fresh, -inf, max(0, self.rail.spare_engines)))

    def _drive(self, fleet: Fleet) -> None:
        rail, first, rows = self.rail, self.windows.earliest.fleets[fleet], self.program.rows
        network, duty = rail.network(fleet[0]), rail.duties[fleet[0]]
        last, ends = self._last_use(fleet), set[str]()
        if homing := self.homing and duty.end:
            # Past this tick the track is all but free, so an engine with time in hand need be followed no further.
            edge = self.windows.horizon + 2 * rail.headway * len(rail.engines)
            edge = max(edge, *(rail.engines[engine][1] for engine in fleet))
            latest = rail.homing(duty)
            last = {city: min(time, edge) for city, time in latest.items()}
            ends = {city for city, time in latest.items() if city == homing[0] or time > edge}
        for a, soonest in first.items():
            span = range(soonest, last.get(a, -1) + 1)
            self._wait(fleet, a, span, len(fleet))
            for b, ticks in network.tracks[a].items():
                for time in span:
                    useful = time + ticks <= last.get(b, -1) or (a, b, time) in self.hauls
                    if useful and network.departure(a, b, time) == time:
                        go = self._arc(1, [(fleet, a, time)], [(fleet, b, time + ticks)])
                        self.trains[a, b, time].append((fleet, go))
        for engine in fleet:
            self.starts[engine] = self._arc(1, [], [(fleet, *rail.engines[engine])])
            if homing and engine in rail.moved:
                rows.append(([(self.starts[engine], 1)], 1, 1))
        for (_, city, time), terms in self.nodes.items():
            rows.append((terms, 0, inf if not homing or (city in ends and time >= last[city]) else 0))
        self.nodes.clear()

    def _last_use(self, fleet: Fleet) -> Times:
        """Spreading backwards from the last call in each city gives the last tick at which an engine is of use."""
        network, first, calls = self.rail.network(fleet[0]), self.windows.earliest.fleets[fleet], dict[str, int]()
        for a, _, time in self.hauls:
            calls[a] = max(time, calls.get(a, time))
        for rule in self.calls:
            if rule.pattern.engine in fleet and not rule.needs_cars:
                # A call is no afterthought: it comes before the finish, unless it is too far off for that.
                tracks = [(a, b) for a in first for b in network.tracks[a] if rule.pattern.runs(a, b)]
                ends = [network.departure(a, b, first[a]) + network.tracks[a][b] for a, b in tracks]
                calls |= {b: max(self.windows.horizon, min(ends)) for _, b in tracks if min(ends) < NEVER}
        last: Times = {}
        for city, time in sorted(calls.items(), key=lambda call: -call[1]):
            if time > last.get(city, -1):
                for other, ticks in network.distances(city).items():
                    last[other] = max(last.get(other, -1), time - ticks)
        return last

    def _pull(self) -> None:
        rail, rows, cars = self.rail, self.program.rows, Counter[str]()
        for supply in self.situation.supplies:
            cars[supply.kind[0]] += supply.count
        most = {fleet: rail.capacity(fleet[0]) for fleet in rail.fleets}
        least = min(most.values(), default=0)
        for (a, b, time), hauls in self.hauls.items():
            able = trains = self.trains.get((a, b, time), [])
            for leg, arc in hauls:
                size = min(leg.count, cars[leg.car])
                if rail.restricted:
                    able = [(f, go) for f, go in trains if rail.network(f[0], leg.kind).departure(a, b, time) == time]
                rows.append(
                    ([(arc, 1), *((go, -min(size, most[f] if leg.cargo else NEVER)) for f, go in able)], -inf, 0)
                )
            loaded = [(leg, arc) for leg, arc in hauls if leg.cargo]
            if len(loaded) > 1 and sum(leg.count for leg, _ in loaded) > least:
                rows.append(([*((arc, 1) for _, arc in loaded), *((go, -most[f]) for f, go in trains)], -inf, 0))
        for (a, b, time), trains in self.trains.items() if rail.restricted else ():
            for fleet, go in trains:
                if rail.network(fleet[0], None, True).departure(a, b, time) != time:  # it may go only with a load
                    loads = [(arc, -1) for leg, arc in self.hauls.get((a, b, time), ()) if leg.cargo]
                    rows.append(([(go, 1), *loads], -inf, 0))

    def _share_track(self) -> None:
        rail, rows = self.rail, self.program.rows
        shortest = min((ticks for others in rail.tracks.values() for ticks in others.values()), default=1)
        if len(rail.engines) < 2 and rail.headway <= 2 * shortest:
            return
        goes = {departure: [(go, 1) for _, go in trains] for departure, trains in self.trains.items()}

        def leaving(a: str, b: str, start: int, ticks: int) -> Terms:
            if ticks == 1:
                return goes.get((a, b, start), [])
            return [term for time in range(start, start + ticks) for term in goes.get((a, b, time), ())]

        for a, b, time in self.trains:
            if len(following := leaving(a, b, time, rail.headway)) > 1:
                rows.append((following, -inf, 1))
            if a < b:
                # Any two trains in a pair of these short spans are in each other's way, so one row covers them all.
                ticks = rail.tracks[a][b]
                width = min(ticks, rail.headway)
                for start in range(time - ticks + 1, time + ticks, width):
                    if back := leaving(b, a, start, min(width, time + ticks - start)):
                        rows.append((leaving(a, b, time, min(width, start + ticks - time)) + back, -inf, 1))

    def _call(self, rule: Require) -> None:
        rows, calls = self.program.rows, list[tuple[int, int]]()
        for (a, b, time), trains in self.trains.items():
            goes = [(go, -1) for fleet, go in trains if rule.pattern.engine in (None, fleet[0])]
            loads = [(arc, -1) for leg, arc in self.hauls.get((a, b, time), ()) if rule.counts(leg.kind)]
            if goes and rule.pattern.runs(a, b) and (loads or not rule.needs_cars):
                calls.append((call := self.program.variable(1), 1))
                rows += [([(call, 1), *terms], -inf, 0) for terms in [goes, *[loads] * rule.needs_cars]]
        rows.append((calls, 1, inf))
