"""Time windows and a lower bound, from shortest paths: as if trains never met and engines were never busy."""

from collections.abc import Callable

from domain.plan.constraints import Require
from domain.plan.steps import Action, Kind
from domain.planner.needs import Demand, Leg
from domain.planner.open_tracks import Times
from domain.planner.situation import Situation
from domain.planner.ticks import NEVER

Source = tuple[int, str, int]  # when, where, and how many cars
Dues = dict[Demand, int]  # the last tick for each delivery


class Earliest:
    """How soon each fleet, and the first car of each leg, can be in each city. No plan finishes before `finish`."""

    def __init__(self, situation: Situation, poll: Callable[[], None] = lambda: None) -> None:
        """`poll` is called often, and may raise."""
        self.situation, rail, legs = situation, situation.railway, situation.legs
        self.fleets = {}
        for fleet in rail.fleets:
            starts = _soonest([(rail.engines[e][1], rail.engines[e][0], 1) for e in fleet])
            self.fleets[fleet] = rail.network(fleet[0]).spread(starts)
        self.pulled = {kind: self._pulled(kind) for kind in dict.fromkeys(leg.kind for leg in legs)}
        self.cars: dict[Leg, Times] = {}
        self.sources: dict[Leg, list[Source]] = {}
        self.freed: dict[tuple[str, str], int] = {}  # when a kind of car can first be emptied in a city
        # Emptied cars feed the legs again, so go round until that brings nothing forward.
        while True:
            for leg in legs:
                poll()
                self.sources[leg] = self._sources(leg)
                starts, known = _soonest(self.sources[leg]), self.cars.get(leg)
                if known is None or any(time < known.get(city, NEVER) for city, time in starts.items()):
                    self.cars[leg] = rail.network(None, leg.kind).spread(starts, self.pulled[leg.kind], leg.gates)
            if (freed := self._freed(legs)) == self.freed:
                break
            self.freed = freed
        self.finishes = {demand: max(demand.since, self._finish(demand)) for demand in situation.wanting}
        late = situation.overdue or any(time > demand.due for demand, time in self.finishes.items())
        late = late or not all(map(self._can_call, situation.calls))
        self.finish = NEVER if late else min(NEVER, max([situation.floor, *self.finishes.values()]))

    def arrivals(self, leg: Leg, city: str) -> list[int]:
        """A lower bound on when each car of the leg is in the city, soonest first."""
        if city not in self.cars[leg]:
            return []
        away, pulled = self.situation.railway.network(None, leg.kind).distances(city), self.pulled[leg.kind]
        times: list[int] = []
        for time, where, count in self.sources[leg]:
            arrival = time if where == city else max(time, pulled.get(where, NEVER)) + away.get(where, NEVER)
            if arrival < NEVER:
                times += [max(arrival, self.cars[leg][city])] * min(count, leg.count)
        return sorted(times)[: leg.count]

    def _pulled(self, kind: Kind) -> Times:
        """When such cars can first leave each city."""
        rail, sources = self.situation.railway, []
        for fleet, times in self.fleets.items():
            network = rail.network(fleet[0], kind)
            for a, time in times.items() if rail.capacity(fleet[0]) or not kind[1] else ():
                if network.barred:
                    time = min((network.departure(a, b, time) for b in network.tracks[a]), default=NEVER)
                sources.append((time, a, 1))
        return _soonest(sources)

    def _sources(self, leg: Leg) -> list[Source]:
        situation = self.situation
        sources = [(situation.entry(leg, s), s.city, s.count) for s in situation.supplies if s.kind[0] == leg.car]
        for (car, city), time in self.freed.items():
            if leg.kind == (car, None) and leg.origin in (None, city):
                sources.append((max(time, leg.start), city, leg.count))
        for recipe in leg.recipes:
            sets = zip(*(self.arrivals(source, recipe.city) for source in recipe.inputs), strict=False)
            sources += [(situation.start(recipe, max(times)) + recipe.ticks, recipe.city, 1) for times in sets]
        return [source for source in sources if source[0] < NEVER]

    def _freed(self, legs: list[Leg]) -> dict[tuple[str, str], int]:
        situation, freed = self.situation, dict[tuple[str, str], int]()

        def free(car: str, city: str, time: int) -> None:
            if time < freed.get((car, city), NEVER):
                freed[car, city] = time

        for demand in situation.wanting:
            leg, time = demand.leg, self.cars[demand.leg].get(demand.to, NEVER)
            time = min([time, *(s.ready for s in situation.supplies if situation.in_place(demand, s))])
            if leg.cargo or demand.loan:
                free(leg.car, demand.to, situation.emptied(demand.to, leg.cargo, time) if leg.cargo else time)
        for recipe in (recipe for leg in legs for recipe in leg.recipes):
            if recipe.frees:
                ready = max(self.cars[source].get(recipe.city, NEVER) for source in recipe.inputs)
                free(recipe.frees, recipe.city, situation.start(recipe, ready) + recipe.ticks)
        return freed

    def _finish(self, demand: Demand) -> int:
        leg, situation = demand.leg, self.situation
        if leg.count > self._ever(demand):
            return NEVER
        # Cars in place are counted twice, once with the time that they came: the bound is only the lower for it.
        kept = [supply for supply in situation.supplies if situation.in_place(demand, supply)]
        there = [supply.since for supply in kept for _ in range(min(supply.count, leg.count))]
        times = sorted(there + self.arrivals(leg, demand.to))
        # Of any deliveries that outnumber the cars, two are made by one car, which was refilled between them.
        cars = sum(supply.count for supply in situation.supplies if supply.kind[0] == leg.car)
        away = situation.railway.plain.distances(demand.to)
        refill = min((2 * away.get(recipe.city, NEVER) + recipe.ticks for recipe in leg.recipes), default=0)
        for index in range(cars, len(times)) if leg.cargo else ():
            times[index] = max(
                times[index], situation.emptied(demand.to, leg.cargo or "", times[index - cars]) + refill
            )
        if len(times) < leg.count:
            return NEVER
        last = times[leg.count - 1]
        return NEVER if demand.unload and situation.emptied(demand.to, leg.cargo or "", last) >= NEVER else last

    def _ever(self, demand: Demand) -> int:
        """How many carloads there can be: a warehouse never runs out, but cargo that has none does."""
        leg, situation = demand.leg, self.situation
        if leg.cargo is None:
            others = [d.leg.count for d in situation.wanting if d is not demand and d.leg.kind == leg.kind]
            return sum(supply.count for supply in situation.supplies if supply.kind[0] == leg.car) - sum(others)
        if any(recipe.action is Action.LOAD for source in leg.tree for recipe in source.recipes):
            return NEVER
        kinds = {source.kind for source in leg.tree if source.cargo}
        return sum(supply.count for supply in situation.supplies if supply.kind in kinds and not supply.delivered)

    def _can_call(self, rule: Require) -> bool:
        """Whether some engine, with some cars if it needs them, can make a move that the rule asks for."""
        rail, pattern = self.situation.railway, rule.pattern
        loads: list[tuple[Kind | None, Times]] = [
            (leg.kind, t) for leg, t in self.cars.items() if rule.counts(leg.kind)
        ]
        return any(
            pattern.runs(a, b) and rail.network(fleet[0], kind).departure(a, b, max(time, cars[a])) < NEVER
            for fleet, times in self.fleets.items()
            if pattern.engine in (None, fleet[0])
            for kind, cars in (loads if rule.needs_cars else [(None, times)])
            for a, time in times.items()
            if a in cars
            for b in rail.tracks[a]
        )


class Windows:
    """The ticks at which the cars of each leg can usefully be in each city. Demands with no due are left out."""

    def __init__(self, earliest: Earliest, dues: Dues) -> None:
        self.earliest, self.dues = earliest, dues
        self.horizon = max([earliest.situation.floor, *dues.values()])
        last = latest(earliest.situation, dues)
        self.spans = {
            leg: {city: range(t, last[leg][city] + 1) for city, t in first.items() if t <= last[leg].get(city, -1)}
            for leg, first in earliest.cars.items()
            if leg in last
        }
        self.size = sum(len(span) for spans in self.spans.values() for span in spans.values())

    def at(self, leg: Leg, city: str) -> range:
        return self.spans[leg].get(city, range(0))


def latest(situation: Situation, dues: Dues) -> dict[Leg, Times]:
    """How late a car of each leg can be in each city, and still be of use."""
    last: dict[Leg, Times] = {}

    def wanted(leg: Leg, city: str, time: int) -> None:
        times, network = last.setdefault(leg, {}), situation.railway.network(None, leg.kind)
        if network.barred:
            found = network.latest(city, time)
        else:
            found = {other: time - ticks for other, ticks in network.distances(city).items()}
        times.update({other: t for other, t in found.items() if t > times.get(other, -NEVER)} if times else found)

    for demand, due in dues.items():
        wanted(demand.leg, demand.to, due)
        for leg in reversed(demand.leg.tree):
            times = last.setdefault(leg, {})
            for recipe in leg.recipes:
                start = times.get(recipe.city, -NEVER) - recipe.ticks
                slot = situation.slots.get(recipe.cargo, start) if recipe.action is Action.MAKE else start
                for source in recipe.inputs if -1 < slot <= start else ():
                    wanted(source, recipe.city, slot)
    return last


def _soonest(sources: list[Source]) -> Times:
    return {city: time for time, city, _ in sorted(sources, reverse=True)}
