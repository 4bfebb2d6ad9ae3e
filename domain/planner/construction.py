"""A greedy schedule, built one trainload at a time. Each choice takes the likeliest option unless told otherwise."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from domain.plan.steps import Action, Kind
from domain.planner.bounds import Earliest
from domain.planner.needs import Demand, Leg, Recipe
from domain.planner.railway import NEVER
from domain.planner.schedule import Schedule, Work
from domain.planner.traffic import Stuck, Traffic

# A choice is named by the demand that it serves and its place among that demand's choices, so that a change
# to one demand leaves the others' choices alone. The value is the rank of the option taken; 0 if absent.
Choice = tuple[int, int]
Score = tuple[int, ...]  # lateness, the finish (or the running, if that is the aim), and then what breaks ties


@dataclass
class _Lot:
    kind: Kind
    city: str
    count: int
    ready: int
    delivered: bool = False  # its cargo stays here, but it can be unloaded for the car


Option = tuple[int, int, int, int, _Lot | Recipe]  # the arrival, what breaks ties, and the source


class Builder:
    def __init__(self, earliest: Earliest, ranks: dict[Choice, int], check: Callable[[], None], thrifty: bool) -> None:
        situation, self.finishes, self.bound = earliest.situation, earliest.finishes, earliest.finish
        self.situation, self.rail, self.ranks = situation, situation.railway, ranks
        self.check, self.thrifty = check, thrifty
        self.widths: dict[Choice, int] = {}
        self.serving, self.asked = -1, Counter[int]()
        self.traffic = Traffic(situation, self.choose)
        self.lots = [_Lot(s.kind, s.city, s.count, s.ready) for s in situation.supplies]
        self.work = Counter[Work]()
        self.vias = list(situation.vias)
        self.wanted = {leg.kind for leg in situation.legs}
        self.finish, self.late, self.behind = situation.floor, 0, 0
        self.done = {demand: demand.since for demand in situation.demands}  # when its last car so far is there

    def choose(self, options: int) -> int:
        self.check()
        self.asked[self.serving] += 1
        choice = self.serving, self.asked[self.serving]
        if options > 1:
            self.widths[choice] = options
        return min(self.ranks.get(choice, 0), options - 1)

    def build(self) -> tuple[Schedule, Score]:
        situation, traffic = self.situation, self.traffic
        pressing = sorted(self.finishes, key=lambda demand: min(demand.due, self.bound) - self.finishes[demand])
        left = {demand: demand.leg.count - self.keep(demand) for demand in pressing}
        for via in situation.vias:
            if via.engine and not via.cargo:
                if via.engine not in traffic.engines(None):
                    raise Stuck
                traffic.drive(via.engine, via.city)
        while waiting := [demand for demand, count in left.items() if count]:
            self.serving = -1
            behind = [then for first, then in situation.orders if first in waiting]
            waiting = [demand for demand in waiting if demand not in behind] or waiting
            demand = waiting[self.choose(len(waiting))]
            left[demand] -= self.serve(demand, left[demand])
        self.late += sum(max(0, self.done[first] - self.done[then]) for first, then in situation.orders)
        runs = traffic.runs
        for via in situation.vias:
            calls = [run for run in runs if via.city in (run.at, run.to) and via.engine in (None, run.fleet[0])]
            loads = [cargo for run in calls for _, cargo in run.cars if cargo]
            self.late += not (via.cargo in loads if via.cargo else loads or (via.engine and calls))
        running = sum(run.end - run.start for run in runs)
        engines = sum(list(situation.engines).index(engine) for engine in traffic.fresh)
        cars = sum(run.cars.total() for run in runs)
        aims = (running, self.finish, self.behind) if self.thrifty else (self.finish, self.behind, running)
        return Schedule(runs, self.work), (self.late, *aims, len(traffic.fresh), engines, len(self.work), cars)

    def serve(self, demand: Demand, left: int) -> int:
        """Deliver one trainload, and return its size. Only the last need wait for the deliveries that precede it."""
        situation = self.situation
        self.serving = situation.demands.index(demand)
        self.traffic.thrift = ((100, 4, 0) if self.thrifty else (0, 1, 4))[self.choose(3)]
        most = min(left, situation.world.max_loaded_cars, self.cars_for(demand.leg))
        count = max(1, most - self.choose(max(1, most)))
        opens = max((self.done[first] for first, then in situation.orders if then is demand), default=0)
        time = self.provide(demand.leg, count, demand.to, opens if count == left and opens > self.done[demand] else 0)
        self.deliver(demand, count, time, time)
        return count

    def cars_for(self, leg: Leg) -> int:
        """The most cars that one batch can have, for a factory needs its two sets at once."""
        have = Counter[str]()
        for supply in self.situation.supplies:
            have[supply.kind[0]] += supply.count
        most: dict[Leg, int] = {}
        for part in leg.tree:
            made = [r.inputs[0] for r in part.recipes if r.action is Action.MAKE]
            raw = max((most[source] // (1 + (source.car == part.car)) for source in made), default=NEVER)
            most[part] = min(have[part.car], raw if len(made) == len(part.recipes) else NEVER)
        return most[leg]

    def keep(self, demand: Demand) -> int:
        """Leave the cargo that is in place already, and return how much that is."""
        kept = 0
        for supply, lot in zip(self.situation.supplies, self.lots, strict=False):
            if self.situation.in_place(demand, supply) and (most := min(lot.count, demand.leg.count - kept)):
                count = most - self.choose(most + 1)
                lot.count -= count
                kept += count
                if count:
                    self.deliver(demand, count, supply.since, supply.ready)
        return kept

    def deliver(self, demand: Demand, count: int, time: int, ready: int) -> None:
        self.finish, self.late = max(self.finish, time), self.late + max(0, time - demand.due)
        self.done[demand] = max(self.done[demand], time)
        self.behind += max(0, time - self.bound)
        lot = _Lot(demand.leg.kind, demand.to, count, ready, delivered=True)
        self.lots.append(
            _Lot((demand.leg.car, None), demand.to, count, self.unload(lot, count)) if demand.unload else lot
        )

    def unload(self, lot: _Lot, count: int) -> int:
        end = lot.ready + self.situation.unload_ticks
        self.work[Work(Action.UNLOAD, lot.city, lot.kind[1] or "", lot.ready, end)] += count
        return end

    def options(self, leg: Leg, count: int, city: str, known: dict[tuple[Leg, str], list[Option]]) -> list[Option]:
        """The places to get cars from, by a guess at when they would be in the city."""
        if (leg, city) in known:
            return known[leg, city]
        self.check()
        away, found = self.rail.distances(city, None, leg.cargo), list[Option]()

        def offer(source: _Lot | Recipe, ready: int, short: int) -> None:
            if ready < NEVER and (ticks := away.get(source.city)) is not None:
                arrival = self.traffic.pickup(source.city, ready, leg.cargo) + ticks if ticks else ready
                if arrival < NEVER:
                    found.append((arrival, short, ticks, len(found), source))

        for lot in self.lots:
            if lot.count and lot.kind[0] == leg.car:
                if lot.kind == leg.kind and not lot.delivered:
                    offer(lot, lot.ready, max(0, count - lot.count))
                elif leg.cargo is None:
                    # Tipping out cargo that a goal could use is a last resort.
                    waste = NEVER // 2 if lot.kind in self.wanted and not lot.delivered else 0
                    offer(lot, lot.ready + self.situation.unload_ticks + waste, count)
        for recipe in leg.recipes:
            inputs = [self.options(source, count, recipe.city, known) for source in recipe.inputs]
            if all(inputs):
                offer(recipe, self.situation.start(recipe, max(best[0][0] for best in inputs)) + recipe.ticks, 0)
        return known.setdefault((leg, city), sorted(found))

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
                source.count -= share
                ready = source.ready if source.kind == leg.kind else self.unload(source, share)
            place = source.city
            for stop in (*self.calls(leg, place, city), city):
                last = stop == city and share == count
                ready, place = self.traffic.haul(leg.kind, share, place, ready, stop, opens if last else 0), stop
            done, count = max(done, ready), count - share
        return done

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

    def calls(self, leg: Leg, origin: str, to: str) -> list[str]:
        """Where to call on the way: a city that a constraint names, or a yard whose cars can then ride along."""
        owed = [v for v in self.vias if leg.cargo and (v.cargo == leg.cargo or not (v.cargo or v.engine))]
        if owed and not self.choose(2):
            self.vias = [via for via in self.vias if via not in owed]
            return [via.city for via in owed]
        onward, back = self.rail.distances(to), self.rail.distances(origin)
        yards = {lot.city for lot in self.lots if lot.count and lot.kind in self.wanted} - {origin, to}
        detours = sorted((back[yard] + onward[yard], yard) for yard in yards if yard in back and yard in onward)
        rank = self.choose(1 + len(detours) * (origin != to))
        return [detours[rank - 1][1]] if rank else []
