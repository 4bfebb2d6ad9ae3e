"""A greedy schedule, built one trainload at a time. Each choice takes the likeliest option unless told otherwise."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from domain.plan.constraints import Require
from domain.plan.steps import Action, Kind
from domain.planner.aims import Aims, Score
from domain.planner.needs import Demand, Leg, Recipe
from domain.planner.schedule import Schedule, Work
from domain.planner.situation import Supply
from domain.planner.ticks import NEVER
from domain.planner.traffic import Stuck, Traffic

# A choice is named by the trainload that it serves and its place among that one's choices, so that a change
# to one trainload leaves the others' choices alone. The value is the rank of the option taken; 0 if absent.
Load = tuple[int, int]  # the index of a goal, and how many cars it still lacks
Choice = tuple[Load, int]
NO_LOAD = (-1, 0)


@dataclass
class _Lot:
    kind: Kind
    city: str
    count: int
    ready: int
    delivered: bool = False  # it stays here, but cargo can be unloaded for the car, and a loan filled or taken on
    supply: Supply | None = None  # if it was there before


Option = tuple[int, int, int, int, _Lot | Recipe]  # the arrival, what breaks ties, and the source


class Builder:
    def __init__(self, aims: Aims, ranks: dict[Choice, int], check: Callable[[], None]) -> None:
        situation, self.finishes, self.bound = aims.earliest.situation, aims.earliest.finishes, aims.earliest.finish
        self.situation, self.rail, self.aims, self.ranks, self.check = situation, situation.railway, aims, ranks, check
        self.widths: dict[Choice, int] = {}
        self.serving, self.asked = NO_LOAD, Counter[Load]()
        self.traffic = Traffic(self.rail, self.choose, {engine for engine, _, _ in aims.last})
        self.lots = [_Lot(s.kind, s.city, s.count, s.ready, s.delivered, s) for s in situation.supplies]
        self.work = Counter[Work]()
        self.owed = [rule for rule in situation.calls if rule.needs_cars]
        self.wanted = {leg.kind for leg in situation.legs}
        self.late = 0
        self.done = {demand: demand.since for demand in situation.demands}  # when its last car so far is there

    def choose(self, options: int) -> int:
        self.asked[self.serving] += 1
        if options < 2:
            return 0
        choice = self.serving, self.asked[self.serving]
        self.widths[choice] = options
        return min(self.ranks.get(choice, 0), options - 1)

    def build(self) -> tuple[Schedule, Score]:
        situation, traffic, urgent = self.situation, self.traffic, self.aims.urgent
        slack = {demand: min(demand.due, self.bound) - soonest for demand, soonest in self.finishes.items()}
        pressing = sorted(slack, key=lambda demand: (demand not in urgent, demand.due >= NEVER, slack[demand]))
        left = {demand: demand.leg.count - self.keep(demand) for demand in pressing}
        for rule in situation.calls:
            if not rule.needs_cars and (engine := rule.pattern.engine or "") in traffic.places:
                traffic.cross(*self.track(rule, traffic.places[engine][0], None), 0, engine)
        while waiting := [demand for demand, count in left.items() if count]:
            self.check()
            self.serving = NO_LOAD
            behind = [then for first, then in situation.orders if first in waiting]
            waiting = [demand for demand in waiting if demand not in behind] or waiting
            demand = waiting[self.choose(len(waiting))]
            left[demand] -= self.serve(demand, left[demand])
        if self.rail.restricted:
            traffic.go_home()
        late = self.late + sum(max(0, self.done[first] - self.done[then]) for first, then in situation.orders)
        late += sum(not self.is_met(rule) for rule in situation.calls)
        moves = [(run.fleet[0], run.at, run.to) for run in traffic.runs]
        hauled = sum(run.cars.total() for run in traffic.runs)
        return Schedule(traffic.runs, self.work), self.aims.score(late, self.done, moves, self.work.total(), hauled)

    def is_met(self, rule: Require) -> bool:
        runs = (run for run in self.traffic.runs if rule.pattern.engine in (None, run.fleet[0]))
        there = (run for run in runs if rule.pattern.runs(run.at, run.to))
        return any(not rule.needs_cars or any(map(rule.counts, run.cars)) for run in there)

    def serve(self, demand: Demand, left: int) -> int:
        """Deliver one trainload, and return its size. Only the last need wait for the deliveries that precede it."""
        self.serving = demand.index, left
        self.traffic.thrift = ((100, 4, 0) if self.aims.thrifty else (0, 1, 4))[self.choose(3)]
        most = min(left, self.rail.capacity(), self.cars_for(demand.leg)) if demand.leg.cargo else left
        count = max(1, most - self.choose(max(1, most)))
        opens = max((self.done[first] for first, then in self.situation.orders if then is demand), default=0)
        time = self.provide(demand.leg, count, demand.to, opens if count == left and opens > self.done[demand] else 0)
        self.deliver(demand, count, time, time, count == left)
        return count

    def cars_for(self, leg: Leg) -> int:
        """The most cars that one batch can have, for a factory needs its two sets at once."""
        most: dict[Leg, int] = {}
        for part in leg.tree:
            made = [r.inputs[0] for r in part.recipes if r.action is Action.MAKE]
            raw = max((most[source] // (1 + (source.car == part.car)) for source in made), default=NEVER)
            have = sum(lot.count for lot in self.lots if lot.kind[0] == part.car and lot.ready < NEVER)
            most[part] = min(have, raw if len(made) == len(part.recipes) else NEVER)
        return most[leg]

    def keep(self, demand: Demand) -> int:
        """Leave the cars that are in place already, and return how many that is."""
        kept = 0
        for supply, lot in zip(self.situation.supplies, self.lots, strict=False):
            if self.situation.in_place(demand, supply) and (most := min(lot.count, demand.leg.count - kept)):
                count = most - self.choose(most + 1)
                lot.count -= count
                kept += count
                if count:
                    self.deliver(demand, count, supply.since, supply.ready, kept == demand.leg.count)
        return kept

    def deliver(self, demand: Demand, count: int, time: int, ready: int, last: bool) -> None:
        leg, city = demand.leg, demand.to
        self.late += max(0, time - demand.due)
        self.done[demand] = max(self.done[demand], time)
        lot = _Lot(leg.kind, city, count, ready, delivered=True)
        if demand.unload:
            lot = _Lot((leg.car, None), city, count, self.unload(lot, count))
            self.late += max(0, lot.ready - demand.unload_due)
        if leg.cargo:
            self.lots.append(lot)
        elif demand.loan and last:
            self.lots.append(_Lot(leg.kind, city, leg.count, max(ready, self.done[demand]), delivered=True))

    def unload(self, lot: _Lot, count: int) -> int:
        situation, cargo = self.situation, lot.kind[1] or ""
        if (end := situation.emptied(lot.city, cargo, lot.ready)) >= NEVER:
            raise Stuck
        self.work[Work(Action.UNLOAD, lot.city, cargo, end - situation.unload_ticks, end)] += count
        return end

    def options(self, leg: Leg, count: int, city: str, known: dict[tuple[Leg, str], list[Option]]) -> list[Option]:
        """The places to get cars from, by a guess at when they would be in the city."""
        if (leg, city) in known:
            return known[leg, city]
        away, found = self.rail.network(None, leg.kind).distances(city), list[Option]()

        def offer(source: _Lot | Recipe, ready: int, short: int) -> None:
            if ready < NEVER and (ticks := away.get(source.city)) is not None:
                arrival = self.traffic.pickup(source.city, ready, leg.kind) + ticks if ticks else ready
                if arrival < NEVER:
                    found.append((arrival, short, ticks, len(found), source))

        for lot in self.lots:
            if lot.count and lot.kind[0] == leg.car:
                if lot.kind == leg.kind and not (lot.delivered and leg.cargo) and self.suits(leg, lot):
                    offer(lot, max(lot.ready, leg.start), max(0, count - lot.count))
                elif lot.kind[1] and leg.cargo is None and leg.origin in (None, lot.city):
                    # Tipping out cargo that a goal could use is a last resort.
                    waste = NEVER // 2 if lot.kind in self.wanted and not lot.delivered else 0
                    offer(lot, self.situation.emptied(lot.city, lot.kind[1], lot.ready) + waste, count)
        for recipe in leg.recipes:
            self.check()
            inputs = [self.options(source, count, recipe.city, known) for source in recipe.inputs]
            if all(inputs):
                offer(recipe, self.situation.start(recipe, max(best[0][0] for best in inputs)) + recipe.ticks, 0)
        return known.setdefault((leg, city), sorted(found))

    def suits(self, leg: Leg, lot: _Lot) -> bool:
        return self.situation.suits(leg, lot.supply) if lot.supply else leg.origin in (None, lot.city)

    def source(self, leg: Leg, count: int, city: str) -> _Lot | Recipe:
        if len(leg.recipes) == 1 and not any(lot.kind == leg.kind and not lot.delivered for lot in self.lots):
            return leg.recipes[0]  # no guess is needed where there is no choice
        if not (options := self.options(leg, count, city, {})):
            raise Stuck
        return options[self.choose(len(options))][-1]

    def provide(self, leg: Leg, count: int, city: str, opens: int = 0) -> int:
        """Bring so many cars of the leg to the city, the last no sooner than it `opens`, and return when that is."""
        done = 0
        while count:
            source = self.source(leg, count, city)
            if isinstance(source, Recipe):
                share, ready = count, self.fill(source, count, opens if source.city == city else 0)
            else:
                share = min(count, source.count)
                ready = max(leg.start, self.take(source, leg, share, city))
            gate = max(leg.gates.get(city, 0), opens if share == count else 0)
            done, count = max(done, self.carry(leg, share, source.city, ready, city, gate)), count - share
        return done

    def take(self, lot: _Lot, leg: Leg, count: int, city: str) -> int:
        """A loan is seen to have come only if it stands a while, or is filled on the spot all at once."""
        lot.count -= count
        if lot.kind != leg.kind:
            return self.unload(lot, count)
        if lot.delivered and (lot.count or lot.city != city):
            lot.delivered, lot.ready = False, lot.ready + 1
        return lot.ready

    def fill(self, recipe: Recipe, count: int, opens: int) -> int:
        inputs = recipe.inputs[:: -1 if self.choose(len(recipe.inputs)) else 1]
        ready = max([self.provide(source, count, recipe.city) for source in inputs])
        start = self.situation.start(recipe, max(ready, opens - recipe.ticks))
        if start >= NEVER:
            raise Stuck
        self.work[Work(recipe.action, recipe.city, recipe.cargo, start, start + recipe.ticks)] += count
        if recipe.frees:
            self.lots.append(_Lot((recipe.frees, None), recipe.city, count, start + recipe.ticks))
        return start + recipe.ticks

    def carry(self, leg: Leg, count: int, place: str, time: int, to: str, opens: int) -> int:
        """By way of the tracks that the rules ask for, or of a yard whose cars can then ride along."""
        traffic, kind = self.traffic, leg.kind
        for rule in [rule for rule in self.owed if rule.counts(kind)]:
            # Empty cars are the second choice for it, and cars that have no way to go.
            if not self.is_met(rule) and self.choose(2) == (place == to or not (leg.cargo or rule.pattern.car)):
                a, b = self.track(rule, place, to)
                time = max(traffic.haul(kind, count, place, time, a), opens - self.rail.tracks[a][b] if b == to else 0)
                place, time = b, traffic.cross(a, b, time, rule.pattern.engine, kind, count)
        if place == to:
            return time
        onward, back = self.rail.plain.distances(to), self.rail.plain.distances(place)
        yards = {lot.city for lot in self.lots if lot.count and lot.kind in self.wanted} - {place, to}
        detours = [(back[yard] + onward[yard], yard) for yard in yards if yard in back and yard in onward]
        if rank := self.choose(1 + len(detours)):
            yard = sorted(detours)[rank - 1][1]
            place, time = yard, traffic.haul(kind, count, place, time, yard)
        return traffic.haul(kind, count, place, time, to, opens)

    def track(self, rule: Require, origin: str, to: str | None) -> tuple[str, str]:
        """A track that will do for the rule, by how far it is out of the way."""
        rail = self.rail
        back, onward = rail.plain.distances(origin), rail.plain.distances(to) if to else {}
        tracks = [(a, b, ticks) for a in back for b, ticks in rail.tracks[a].items() if rule.pattern.runs(a, b)]
        detours = sorted((back[a] + ticks + onward.get(b, 0), back[a], a, b) for a, b, ticks in tracks)
        if not detours:
            raise Stuck
        return detours[self.choose(len(detours))][2:]
