"""The exact model: cars as integer flows over (city, tick), inside their time windows.

Each leg has a flow of its own. That makes for more variables than one flow for each kind of car, but for
narrower windows, and for a relaxation in which a fraction of an engine cannot pull a whole train.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import inf

from domain.plan.steps import Action
from domain.planner.bounds import Windows
from domain.planner.needs import Demand, Leg
from domain.planner.schedule import Work
from domain.planner.solver import Program, Terms
from domain.planner.ticks import NEVER

Node = tuple[Hashable, str, int]  # a leg, a fleet, or the emptied cars of one kind; a city; a tick
Departure = tuple[str, str, int]


class CarFlow:
    """The cars' half of the model: as if any could leave whenever an engine can first be there."""

    def __init__(self, windows: Windows) -> None:
        self.windows, self.situation = windows, windows.earliest.situation
        self.rail, self.program = self.situation.railway, Program()
        self.nodes: dict[Node, Terms] = defaultdict(list)
        self.drawn: list[Terms] = [[] for _ in self.situation.supplies]
        self.hauls: dict[Departure, list[tuple[Leg, int]]] = defaultdict(list)
        self.work: dict[int, Work] = {}
        self.fills: dict[tuple[Leg, str, int], Terms] = defaultdict(list)  # by the leg of empties that they draw on
        self.arrivals: dict[tuple[Leg, str], list[tuple[int, int]]] = defaultdict(list)  # ticks and arcs
        for leg in windows.spans:
            self._supply(leg)
            self._fill(leg)
            self._haul(leg)
        for demand in windows.dues:
            (self._lend if demand.loan else self._deliver)(demand)
        self._reuse()
        for first, then in self.situation.orders:
            if all(demand in windows.dues or not demand.leg.count for demand in (first, then)):
                self._precede(first, then)
        rows = self.program.rows
        rows += [(terms, -inf, s.count) for terms, s in zip(self.drawn, self.situation.supplies, strict=True) if terms]
        # Every car of a leg must reach its use, but emptied cars may be left anywhere.
        rows += [(terms, 0, 0 if isinstance(what, Leg) else inf) for (what, _, _), terms in self.nodes.items()]
        self.nodes = defaultdict(list)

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
        end = self.situation.emptied(city, cargo, time)
        return Work(Action.UNLOAD, city, cargo, end - self.situation.unload_ticks, end)

    def _supply(self, leg: Leg) -> None:
        for supply, drawn in zip(self.situation.supplies, self.drawn, strict=True):
            (car, cargo), city = supply.kind, supply.city
            if car == leg.car and (time := self.situation.entry(leg, supply)) in self.windows.at(leg, city):
                work = self._unloading(city, cargo, supply.ready) if cargo and not leg.cargo else None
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
                    self.fills[recipe.inputs[-1], city, start].append((arc, 1))

    def _haul(self, leg: Leg) -> None:
        pulled, network = self.windows.earliest.pulled[leg.kind], self.rail.network(None, leg.kind)
        spans = self.windows.spans[leg]
        for a, span in spans.items():
            self._wait(leg, a, span, leg.count)
            first = max(span.start, pulled.get(a, NEVER))
            for b, ticks in network.tracks[a].items():
                for time in range(max(first, leg.gates.get(b, 0) - ticks), spans[b].stop - ticks) if b in spans else ():
                    if network.departure(a, b, time) == time:
                        arc = self._arc(leg.count, [(leg, a, time)], [(leg, b, time + ticks)])
                        self.hauls[a, b, time].append((leg, arc))
                        self.arrivals[leg, b].append((time + ticks, arc))

    def _deliver(self, demand: Demand) -> None:
        leg, city, situation = demand.leg, demand.to, self.situation
        span, arcs = self.windows.at(leg, city), list[tuple[int, int]]()
        empties = [other for other in self.windows.spans if other.kind == (leg.car, None)]
        reusable = max((self.windows.at(other, city).stop for other in empties), default=0)

        def hand_over(tails: list[Node], time: int, stays: bool) -> Terms:
            """The cars are unloaded if the order says so, or if they can then be of use again."""
            before = len(arcs)
            work = self._unloading(city, leg.cargo, time) if leg.cargo else None
            if work and (work.end <= demand.unload_due if demand.unload else work.end < reusable):
                arcs.append((self._arc(leg.count, tails, [(leg.car, city, work.end)], work), 1))
            if stays and not demand.unload:
                arcs.append((self._arc(leg.count, tails, []), 1))
            return arcs[before:]

        for time in span:
            hand_over([(leg, city, time)], time, time == span[-1])
        for supply, drawn in zip(situation.supplies, self.drawn, strict=True):
            if (
                situation.in_place(demand, supply, self.windows.dues[demand])
                and situation.entry(leg, supply) not in span
            ):
                drawn += (kept := hand_over([], supply.ready, True))
                self.arrivals[leg, city] += [(supply.since, arc) for arc, _ in kept]
        self.program.rows.append((arcs, leg.count, leg.count))

    def _lend(self, demand: Demand) -> None:
        """All the cars are handed over at one tick. They are free a tick later, or at once to be filled together."""
        leg, city, rows = demand.leg, demand.to, self.program.rows
        others = [other for other in self.windows.spans if other.kind == leg.kind and other is not leg]
        if not others:
            self._deliver(demand)
            return
        choices: Terms = []
        for time in (time for time in self.windows.at(leg, city) if time >= demand.since):
            for user in (None, *(other for other in others if (other, city, time) in self.fills)):
                choices.append((choice := self.program.variable(1), 1))
                self.nodes[leg, city, time].append((choice, -leg.count))
                self.nodes[(user, city, time) if user else (leg.car, city, time + 1)].append((choice, leg.count))
                if user:
                    rows.append(([*self.fills[user, city, time], (choice, -leg.count)], 0, inf))
        rows.append((choices, 1, 1))

    def _reuse(self) -> None:
        for (car, city), first in self.windows.earliest.freed.items():
            legs = [leg for leg in self.windows.spans if leg.kind == (car, None) and leg.origin in (None, city)]
            spans = {leg: self.windows.at(leg, city) for leg in legs}
            for leg, span in spans.items():
                for time in range(max(first, span.start, leg.start), span.stop):
                    arc = self._arc(leg.count, [(car, city, time)], [(leg, city, time)])
                    self.arrivals[leg, city].append((time, arc))
            stop = max((span.stop for span in spans.values()), default=0)
            self._wait(car, city, range(first, stop), sum(leg.count for leg in spans))

    def _precede(self, first: Demand, then: Demand) -> None:
        """Whenever a car comes for the first delivery, one for the other comes then or later."""
        ours, theirs = self.arrivals[first.leg, first.to], self.arrivals[then.leg, then.to]
        if first.since > then.since:
            self.program.rows.append(([(arc, 1) for time, arc in theirs if time >= first.since], 1, inf))
        # Unless a car has a reason to come twice, all that come from a tick on can share a row, which is tighter.
        once = not self.situation.calls and all(first is not later for _, later in self.situation.orders)
        for tick in sorted({time for time, _ in ours if time > then.since}):
            terms = [(arc, 1) for time, arc in ours if time == tick or (once and time > tick)]
            terms += [(arc, -first.leg.count) for time, arc in theirs if time >= tick]
            self.program.rows.append((terms, -inf, 0))
