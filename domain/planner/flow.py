"""The exact model: engines and cars as integer flows over (city, tick), inside their time windows.

Each leg has a flow of its own. That makes for more variables than one flow for each kind of car, but for
narrower windows, and for a relaxation in which a fraction of an engine cannot pull a whole train.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from math import inf

from domain.plan.steps import Action
from domain.planner.bounds import Windows
from domain.planner.needs import Demand, Leg
from domain.planner.railway import NEVER
from domain.planner.schedule import Work
from domain.planner.situation import Fleet
from domain.planner.solver import Program, Terms

Node = tuple[Hashable, str, int]  # a leg, a fleet, or the emptied cars of one kind; a city; a tick
Departure = tuple[str, str, int]


class Flow:
    def __init__(self, windows: Windows) -> None:
        self.windows, self.situation = windows, windows.earliest.situation
        self.rail, self.program = self.situation.railway, Program()
        self.nodes: dict[Node, Terms] = defaultdict(list)
        self.drawn: list[Terms] = [[] for _ in self.situation.supplies]
        self.hauls: dict[Departure, list[tuple[Leg, int]]] = defaultdict(list)
        self.trains: dict[Departure, list[tuple[Fleet, int]]] = defaultdict(list)
        self.work: dict[int, Work] = {}
        self.starts: dict[str, int] = {}
        self.arrivals: dict[tuple[Leg, str], list[tuple[int, int]]] = defaultdict(list)  # ticks and arcs
        for leg in windows.spans:
            self._supply(leg)
            self._fill(leg)
            self._haul(leg)
        for demand in self.situation.demands:
            if demand.leg.count:
                self._deliver(demand)
        self._reuse()
        for fleet in self.situation.fleets:
            self._drive(fleet)
        self._pull()
        self._share_track()
        self._limit()
        for first, then in self.situation.orders:
            self._precede(first, then)
        rows = self.program.rows
        rows += [(terms, -inf, s.count) for terms, s in zip(self.drawn, self.situation.supplies, strict=True)]
        # Every car of a leg must reach its use, but engines and emptied cars may be left anywhere.
        rows += [(terms, 0, 0 if isinstance(what, Leg) else inf) for (what, _, _), terms in self.nodes.items()]

    def _arc(
        self, upper: int, tails: Iterable[Node], heads: Iterable[Node], work: Work | None = None, whole: bool = True
    ) -> int:
        variable = self.program.variable(upper, whole)
        for node in tails:
            self.nodes[node].append((variable, -1))
        for node in heads:
            self.nodes[node].append((variable, 1))
        if work:
            self.work[variable] = work
        return variable

    def _wait(self, what: Hashable, city: str, span: range, upper: int) -> None:
        for time in span[:-1]:
            self._arc(upper, [(what, city, time)], [(what, city, time + 1)], whole=False)

    def _unloading(self, city: str, cargo: str, time: int) -> Work:
        return Work(Action.UNLOAD, city, cargo, time, time + self.situation.unload_ticks)

    def _supply(self, leg: Leg) -> None:
        for supply, drawn in zip(self.situation.supplies, self.drawn, strict=True):
            (car, cargo), city = supply.kind, supply.city
            work = self._unloading(city, cargo, supply.ready) if cargo and not leg.cargo else None
            time = work.end if work else supply.ready
            if car == leg.car and (work or cargo == leg.cargo) and time in self.windows.at(leg, city):
                drawn.append((self._arc(min(leg.count, supply.count), [], [(leg, city, time)], work), 1))
                self.arrivals[leg, city].append((supply.since, drawn[-1][0]))

    def _fill(self, leg: Leg) -> None:
        for recipe in leg.recipes:
            city = recipe.city
            for end in self.windows.at(leg, city):
                start = end - recipe.ticks
                ready = all(start in self.windows.at(source, city) for source in recipe.inputs)
                if ready and self.situation.start(recipe, start) == start:
                    heads: list[Node] = [(what, city, end) for what in (leg, recipe.frees) if what]
                    work = Work(recipe.action, city, recipe.cargo, start, end)
                    arc = self._arc(leg.count, [(source, city, start) for source in recipe.inputs], heads, work)
                    self.arrivals[leg, city].append((end, arc))

    def _haul(self, leg: Leg) -> None:
        pulled = self.windows.earliest.pulled[leg.cargo]
        for a, span in self.windows.spans[leg].items():
            self._wait(leg, a, span, leg.count)
            for b, ticks in self.rail.tracks[a].items():
                for time in range(max(span.start, pulled.get(a, NEVER)), self.windows.at(leg, b).stop - ticks):
                    if self.rail.departure(a, b, time, None, leg.cargo) == time:
                        arc = self._arc(leg.count, [(leg, a, time)], [(leg, b, time + ticks)])
                        self.hauls[a, b, time].append((leg, arc))
                        self.arrivals[leg, b].append((time + ticks, arc))

    def _deliver(self, demand: Demand) -> None:
        leg, city, horizon = demand.leg, demand.to, self.windows.horizon
        span, arcs = self.windows.at(leg, city), []

        def hand_over(tails: list[Node], time: int, unload: bool) -> int:
            work = self._unloading(city, demand.cargo, time) if unload else None
            arcs.append((self._arc(leg.count, tails, [(leg.car, city, work.end)] if work else [], work), 1))
            return arcs[-1][0]

        reusable = max(
            self.windows.at(other, city).stop for other in self.windows.spans if not other.cargo or other is leg
        )
        for time in span:
            if demand.unload or time + self.situation.unload_ticks < reusable:
                hand_over([(leg, city, time)], time, True)
        if span and not demand.unload:
            hand_over([(leg, city, span[-1])], span[-1], False)
        for supply, drawn in zip(self.situation.supplies, self.drawn, strict=True):
            if supply.ready not in span and self.situation.in_place(demand, supply, horizon):
                kept = [hand_over([], supply.ready, unload) for unload in {True, demand.unload}]
                drawn += [(arc, 1) for arc in kept]
                self.arrivals[leg, city] += [(supply.since, arc) for arc in kept]
        self.program.rows.append((arcs, leg.count, leg.count))

    def _reuse(self) -> None:
        for (car, city), first in self.windows.earliest.freed.items():
            spans = {leg: self.windows.at(leg, city) for leg in self.windows.spans if leg.kind == (car, None)}
            for leg, span in spans.items():
                for time in range(max(first, span.start), span.stop):
                    self._arc(leg.count, [(car, city, time)], [(leg, city, time)])
            stop = max((span.stop for span in spans.values()), default=0)
            self._wait(car, city, range(first, stop), sum(leg.count for leg in spans))

    def _drive(self, fleet: Fleet) -> None:
        rail, first = self.rail, self.windows.earliest.fleets[fleet]
        calls = {a: time for a, _, time in sorted(self.hauls, key=lambda departure: departure[2])}
        calls |= {via.city: self.windows.horizon for via in self.situation.vias if via.engine in fleet}
        # Spreading backwards from the last call in each city gives the last tick at which an engine is of use.
        last: dict[str, int] = {}
        for city, time in calls.items():
            for other, ticks in rail.distances(city, fleet[0]).items():
                last[other] = max(last.get(other, -1), time - ticks)
        for a, soonest in first.items():
            span = range(soonest, last.get(a, -1) + 1)
            self._wait(fleet, a, span, len(fleet))
            for b, ticks in rail.tracks[a].items():
                for time in span:
                    useful = time + ticks <= last.get(b, -1) or (a, b, time) in self.hauls
                    if useful and rail.departure(a, b, time, fleet[0]) == time:
                        self.trains[a, b, time].append(
                            (fleet, self._arc(1, [(fleet, a, time)], [(fleet, b, time + ticks)]))
                        )
        for engine in fleet:
            self.starts[engine] = self._arc(1, [], [(fleet, *self.situation.engines[engine])])

    def _pull(self) -> None:
        situation, rows = self.situation, self.program.rows
        most, cars = situation.world.max_loaded_cars, Counter[str]()
        for supply in situation.supplies:
            cars[supply.kind[0]] += supply.count
        for (a, b, time), hauls in self.hauls.items():
            trains = self.trains.get((a, b, time), [])
            for leg, arc in hauls:
                size = min(leg.count, cars[leg.car], most if leg.cargo else NEVER)
                able = [(f, go) for f, go in trains if situation.may_pull(f[0], leg.cargo)]
                able = [(f, go) for f, go in able if self.rail.departure(a, b, time, f[0], leg.cargo) == time]
                rows.append(([(arc, 1), *((go, -size) for _, go in able)], -inf, 0))
            loaded = [(leg, arc) for leg, arc in hauls if leg.cargo]
            if len(loaded) > 1 and sum(leg.count for leg, _ in loaded) > most:
                rows.append(([*((arc, 1) for _, arc in loaded), *((go, -most) for _, go in trains)], -inf, 0))

    def _share_track(self) -> None:
        rail, rows = self.rail, self.program.rows
        if len(self.situation.engines) < 2 and rail.headway <= 2 * min(
            (t for ts in rail.tracks.values() for t in ts.values()), default=1
        ):
            return

        def leaving(a: str, b: str, start: int, ticks: int) -> Terms:
            return [(go, 1) for time in range(start, start + ticks) for _, go in self.trains.get((a, b, time), ())]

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

    def _limit(self) -> None:
        situation, rows = self.situation, self.program.rows
        fresh = [(start, 1) for engine, start in self.starts.items() if engine not in situation.moved]
        if situation.spare_engines < len(fresh):
            rows.append((fresh, -inf, situation.spare_engines))
        for via in situation.vias:
            calls: Terms = []
            for (a, b, time), trains in self.trains.items():
                goes = [(go, -1) for fleet, go in trains if via.engine in (None, fleet[0])]
                if via.city in (a, b) and goes:
                    calls.append((call := self.program.variable(1), 1))
                    rows.append(([(call, 1), *goes], -inf, 0))
                    if via.cargo or not via.engine:
                        hauls = self.hauls.get((a, b, time), ())
                        loads = [(arc, -1) for leg, arc in hauls if leg.cargo and via.cargo in (None, leg.cargo)]
                        rows.append(([(call, 1), *loads], -inf, 0))
            rows.append((calls, 1, inf))

    def _precede(self, first: Demand, then: Demand) -> None:
        """Whenever a car comes for the first delivery, one for the other comes then or later."""
        ours, theirs = self.arrivals[first.leg, first.to], self.arrivals[then.leg, then.to]
        if first.since > then.since:
            self.program.rows.append(([(arc, 1) for time, arc in theirs if time >= first.since], 1, inf))
        # Unless a car has a reason to come twice, all that come from a tick on can share a row, which is tighter.
        once = not self.situation.vias and all(first is not later for _, later in self.situation.orders)
        for tick in sorted({time for time, _ in ours if time > then.since}):
            terms = [(arc, 1) for time, arc in ours if time == tick or (once and time > tick)]
            terms += [(arc, -first.leg.count) for time, arc in theirs if time >= tick]
            self.program.rows.append((terms, -inf, 0))
