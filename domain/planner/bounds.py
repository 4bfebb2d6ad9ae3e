"""Time windows and a lower bound, from shortest paths: as if trains never met and engines were never busy."""

from collections.abc import Callable

from domain.plan.steps import Action
from domain.planner.needs import Demand, Leg
from domain.planner.railway import NEVER, Times
from domain.planner.situation import Situation

Source = tuple[int, str, int]  # when, where, and how many cars


class Earliest:
    """How soon each fleet, and the first car of each leg, can be in each city."""

    def __init__(self, situation: Situation, poll: Callable[[], None] = lambda: None) -> None:
        """`poll` is called often, and may raise."""
        self.situation = situation
        self.fleets = {}
        for fleet in situation.fleets:
            starts = _soonest([(situation.engines[e][1], situation.engines[e][0], 1) for e in fleet])
            self.fleets[fleet] = situation.railway.spread(starts, fleet[0], None)
        legs = situation.legs
        self.pulled = {cargo: self._pulled(cargo) for cargo in dict.fromkeys(leg.cargo for leg in legs)}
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
                    self.cars[leg] = situation.railway.spread(starts, None, leg.cargo, self.pulled[leg.cargo])
            if (freed := self._freed(legs)) == self.freed:
                break
            self.freed = freed
        self.finishes = {demand: self._finish(demand) for demand in situation.demands if demand.leg.count}

    @property
    def finish(self) -> int:
        """No plan finishes sooner. NEVER if a deadline is out of reach, or a call is owed by cargo that stays put."""
        situation = self.situation
        late = situation.overdue or any(time > demand.due for demand, time in self.finishes.items())
        carried = {leg.cargo for leg in self.cars if leg.cargo}
        late |= any(via.cargo not in carried if via.cargo else not (via.engine or carried) for via in situation.vias)
        return NEVER if late else min(NEVER, max([situation.floor, *self.finishes.values()]))

    def arrivals(self, leg: Leg, city: str) -> list[int]:
        """A lower bound on when each car of the leg is in the city, soonest first."""
        if city not in self.cars[leg]:
            return []
        away, pulled = self.situation.railway.distances(city, None, leg.cargo), self.pulled[leg.cargo]
        times: list[int] = []
        for time, where, count in self.sources[leg]:
            arrival = time if where == city else max(time, pulled.get(where, NEVER)) + away.get(where, NEVER)
            if arrival < NEVER:
                times += [max(arrival, self.cars[leg][city])] * min(count, leg.count)
        return sorted(times)[: leg.count]

    def _pulled(self, cargo: str | None) -> Times:
        able = [times for fleet, times in self.fleets.items() if self.situation.may_pull(fleet[0], cargo)]
        return _soonest([(time, city, 1) for times in able for city, time in times.items()])

    def _sources(self, leg: Leg) -> list[Source]:
        situation = self.situation
        sources = [(s.ready, s.city, s.count) for s in situation.supplies if s.kind == leg.kind]
        if leg.cargo is None:
            loaded = [s for s in situation.supplies if s.kind[0] == leg.car and s.kind[1]]
            sources += [(s.ready + situation.unload_ticks, s.city, s.count) for s in loaded]
            sources += [(time, city, leg.count) for (car, city), time in self.freed.items() if car == leg.car]
        for recipe in leg.recipes:
            sets = zip(*(self.arrivals(source, recipe.city) for source in recipe.inputs), strict=False)
            sources += [(situation.start(recipe, max(times)) + recipe.ticks, recipe.city, 1) for times in sets]
        return sources

    def _freed(self, legs: list[Leg]) -> dict[tuple[str, str], int]:
        situation, freed = self.situation, dict[tuple[str, str], int]()

        def free(car: str, city: str, time: int) -> None:
            if time < freed.get((car, city), NEVER):
                freed[car, city] = time

        for demand in situation.demands:
            if demand.leg.count:
                free(demand.leg.car, demand.to, self.cars[demand.leg].get(demand.to, NEVER) + situation.unload_ticks)
        for recipe in (recipe for leg in legs for recipe in leg.recipes):
            if recipe.frees:
                ready = max(self.cars[source].get(recipe.city, NEVER) for source in recipe.inputs)
                free(recipe.frees, recipe.city, situation.start(recipe, ready) + recipe.ticks)
        return freed

    def _finish(self, demand: Demand) -> int:
        leg, situation = demand.leg, self.situation
        if leg.count > self._ever(leg):
            return NEVER
        # Cars in place are counted twice, once with the time that they came: the bound is only the lower for it.
        kept = [supply for supply in situation.supplies if situation.in_place(demand, supply)]
        there = [supply.since for supply in kept for _ in range(min(supply.count, leg.count))]
        times = sorted(there + self.arrivals(leg, demand.to))
        # Of any deliveries that outnumber the cars, two are made by one car, which was refilled between them.
        cars = sum(supply.count for supply in situation.supplies if supply.kind[0] == leg.car)
        away = situation.railway.distances(demand.to)
        refill = min((2 * away.get(recipe.city, NEVER) + recipe.ticks for recipe in leg.recipes), default=0)
        for index in range(cars, len(times)):
            times[index] = max(times[index], times[index - cars] + situation.unload_ticks + refill)
        return times[leg.count - 1] if len(times) >= leg.count else NEVER

    def _ever(self, leg: Leg) -> int:
        """How many carloads there can be: a warehouse never runs out, but cargo that has none does."""
        if any(recipe.action is Action.LOAD for source in leg.tree for recipe in source.recipes):
            return NEVER
        kinds = {source.kind for source in leg.tree if source.cargo}
        return sum(supply.count for supply in self.situation.supplies if supply.kind in kinds)


class Windows:
    """The ticks at which the cars of each leg can usefully be in each city."""

    def __init__(self, earliest: Earliest, horizon: int) -> None:
        self.earliest, self.horizon = earliest, horizon
        last = latest(earliest.situation, horizon)
        self.spans = {
            leg: {city: range(t, last[leg][city] + 1) for city, t in first.items() if t <= last[leg].get(city, -1)}
            for leg, first in earliest.cars.items()
        }
        self.size = sum(len(span) for spans in self.spans.values() for span in spans.values())

    def at(self, leg: Leg, city: str) -> range:
        return self.spans[leg].get(city, range(0))


def latest(situation: Situation, horizon: int) -> dict[Leg, Times]:
    """How late a car of each leg can be in each city, and still be of use by the horizon."""
    last: dict[Leg, Times] = {}

    def wanted(leg: Leg, city: str, time: int) -> None:
        times = last.setdefault(leg, {})
        for other, ticks in situation.railway.distances(city, None, leg.cargo).items():
            times[other] = max(times.get(other, -NEVER), time - ticks)

    for demand in situation.demands:
        wanted(demand.leg, demand.to, min(horizon, demand.due))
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
