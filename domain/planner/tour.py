"""The tour of a lone engine, by best-first search over its stops.

Cars of one kind are pooled. The engine takes every empty car, since it can pull any number, and all the work in a
city is settled when it calls, since nothing else brings cars there. The rules that concern one cargo, a call or the
order of deliveries are left out. So the finish is a lower bound, and the flow model must place the cars on the tour.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import groupby, product, takewhile

from domain.planner.budget import Budget
from domain.planner.needs import Demand, Leg
from domain.planner.situation import Situation
from domain.planner.ticks import NEVER
from domain.planner.trips import Car, Counts, Trips

Yard = tuple[Car, ...]  # sorted
# The cars, `owed` and `short` as in `Trips`, and the ticks until the last delivery.
Stock = tuple[Yard, Counts, Counts, int]
State = tuple[str, str, Stock]  # the engine and its city
Departures = tuple[tuple[str, str, int], ...]
MOST_CARLOADS = 40


def is_lone(situation: Situation) -> bool:
    """Whether only one engine may move, and the problem is of a shape that the search can state."""
    rail = situation.railway
    if len(rail.engines) != 1 and (rail.spare_engines != 1 or rail.moved):
        return False
    legs = [leg for leg in situation.legs if leg.cargo]
    ways = {(leg.cargo, frozenset(recipe.inputs[0].cargo for recipe in leg.recipes)) for leg in legs}
    plain = len(ways) == len({leg.cargo for leg in legs}) and all(len(raws) <= 1 for _, raws in ways)
    timely = all(supply.since >= supply.ready for supply in situation.supplies)  # or its cargo counts while it is busy
    pooled = all(d.leg.cargo and not (d.leg.origin or d.leg.start or d.leg.gates) for d in situation.wanting)
    return plain and timely and pooled and 0 < sum(leg.count for leg in legs) <= MOST_CARLOADS


class Tour:
    """No tour finishes before the tick `low`."""

    def __init__(self, trips: Trips, dues: dict[Demand, int], budget: Budget) -> None:
        self.situation, self.rail, self.budget = trips.situation, trips.situation.railway, budget
        self.trips, self.dues = trips, [dues[demand] for demand in trips.demands]
        self.demands, self.recipes = self.trips.demands, self.trips.recipes
        self.low = self.spent = 0
        self._worked = cache(self._work_on_arrival)

    def fastest(self, high: int, effort: int) -> Departures | None:
        """The fastest tour that finishes before `high`, if one is found among so many states."""
        frontier: list[tuple[int, int, int, State, Departures]] = []
        reached: dict[State, tuple[int, int]] = {}

        def reach(state: State, now: int, running: int, trail: Departures) -> None:
            self.spent += 1
            away, owing = self.trips.away[state[1]], zip(state[2][1], self.demands, self.dues, strict=True)
            overdue = any(count and now + away.get(demand.to, 0) > due for count, demand, due in owing)
            if not overdue and (now, running) < reached.get(state, (NEVER, NEVER)):
                reached[state] = now, running
                cars, owed, short, last = state[2]
                left = self.trips.least(state[1], cars, owed, short, high - now) if any(owed) else 0
                if (finish := now + max(left, last)) < high:
                    heappush(frontier, (finish, -now, running, state, trail))

        for state, now in takewhile(lambda _: self.spent <= effort, self._starts(effort)):
            reach(state, now, 0, ())
        if self.spent > effort:
            return None
        while frontier:
            finish, before, running, state, trail = heappop(frontier)
            self.low = max(self.low, finish)
            if not any(state[2][1]):
                return trail
            self.budget.poll()
            if self.spent > effort or self.budget.seconds() <= 0:
                return None
            if (-before, running) == reached[state]:
                for start, end, after in self._stops(state, -before, high):
                    reach(after, end, running + end - start, (*trail, (state[1], after[1], start)))
        self.low = high
        return None

    def _starts(self, effort: int) -> Iterator[tuple[State, int]]:
        for engine, (city, free) in self.rail.engines.items():
            for cars, owed, short, last in self._openings(effort):
                wait = free - self.rail.origin if any(owed) else 0
                yield (engine, city, (_later(cars, wait), owed, short, max(0, last - wait))), self.rail.origin + wait

    def _openings(self, effort: int) -> Iterator[Stock]:
        """Each way to begin: which loads are tipped out, and what work starts before the engine calls."""
        situation, owed = self.situation, tuple(demand.leg.count for demand in self.demands)
        supplies = [s for s in situation.supplies if s.ready < NEVER and s.kind[0] in {x.car for x in situation.legs}]
        sizes = [min(supply.count, sum(leg.count for leg in situation.legs)) for supply in supplies]
        choices = [
            range(size * (s.kind[1] in self.recipes and not s.delivered), -1, -1)
            for s, size in zip(supplies, sizes, strict=True)
        ]
        for kept in product(*choices):
            self.spent += 1
            if self.spent > effort:
                return
            cars: list[Car] = []
            for supply, size, count in zip(supplies, sizes, kept, strict=True):
                (car, cargo), city, wait = supply.kind, supply.city, supply.ready - self.rail.origin
                cars += [(city, car, cargo or "", wait)] * count
                cars += [(city, car, "", wait + situation.unload_ticks * bool(cargo))] * (size - count)
            short = self._short(owed, cars)
            if all(n == 0 or (n > 0 and ways) for n, ways in zip(short, self.recipes.values(), strict=True)):
                yards = [tuple(yard) for _, yard in groupby(sorted(cars), key=lambda car: car[0])]
                yield from self._begun(yards, ((), owed, short, 0))

    def _begun(self, yards: list[Yard], stock: Stock) -> Iterator[Stock]:
        if not yards:
            yield stock
            return
        for cars, owed, short, last in self._all_work(yards[0][0][0], self.rail.origin, (yards[0], *stock[1:])):
            yield from self._begun(yards[1:], ((*stock[0], *cars), owed, short, last))

    def _short(self, owed: Counts, cars: list[Car]) -> Counts:
        def short(cargo: str) -> int:
            wanted = sum(count for count, demand in zip(owed, self.demands, strict=True) if demand.leg.cargo == cargo)
            raw = sum(short(made) for made in self.recipes if self.trips.raw[made] == cargo)
            return wanted + raw - sum(car[2] == cargo for car in cars)

        return tuple(map(short, self.recipes))

    def _stops(self, state: State, now: int, high: int) -> Iterator[tuple[int, int, State]]:
        """Each next stop, with when the engine leaves for it and when it arrives."""
        engine, city, (cars, owed, short, last) = state
        elsewhere, network = [car for car in cars if car[0] != city], self.rail.network(engine)
        for wait, train, left in self._trains([car for car in cars if car[0] == city], sum(owed)):
            for to, ticks in network.tracks[city].items():
                start = network.departure(city, to, now + wait)
                if (end := start + ticks) >= high:
                    continue
                passed, away = end - now, self.trips.away[to]
                # A car that is ready before the engine can be back is as good as ready now.
                others = [
                    (at, car, cargo, wait - passed if wait - passed > away.get(at, 0) else 0)
                    for at, car, cargo, wait in (*elsewhere, *left)
                ]
                yard = [(to, car, cargo, 0) for _, car, cargo, _ in train] + [car for car in others if car[0] == to]
                others = [car for car in others if car[0] != to]
                stock = tuple(sorted(yard)), owed, short, max(0, last - passed)
                for (worked, lacking, unfilled, done), ample in self._worked(to, end, stock):
                    needed = [car for car in others if car[2] or car[1] not in ample]
                    yield start, end, (engine, to, (tuple(sorted([*needed, *worked])), lacking, unfilled, done))

    def _trains(self, yard: list[Car], owed: int) -> Iterator[tuple[int, list[Car], list[Car]]]:
        """How long the engine may wait, with the cars that it then takes and those that it leaves."""
        most = self.rail.capacity()
        for wait in sorted({0, *(car[3] for car in yard)}):
            ready = [car for car in yard if car[3] <= wait]
            empty, busy = [car for car in ready if not car[2]], [car for car in yard if car[3] > wait]
            loads = [list(lot) for _, lot in groupby((car for car in ready if car[2]), key=lambda car: car[1:3])]
            # Nothing is gained by leaving so many loads behind that the rest of what is owed would not fill a train.
            fewest = min(sum(map(len, loads)), sum(bool(car[2]) for car in yard) - max(0, owed - most))
            for counts in product(*(range(len(lot) + 1) for lot in loads)):
                train = empty + [car for lot, count in zip(loads, counts, strict=True) for car in lot[:count]]
                if fewest <= sum(counts) <= most and (not wait or any(car[3] == wait for car in train)):
                    yield (
                        wait,
                        train,
                        busy + [car for lot, count in zip(loads, counts, strict=True) for car in lot[count:]],
                    )

    def _work_on_arrival(self, city: str, now: int, stock: Stock) -> list[tuple[Stock, set[str]]]:
        return [self._trimmed(city, after) for after in self._all_work(city, now, stock)]

    def _all_work(self, city: str, now: int, stock: Stock) -> list[Stock]:
        """What the work in a city can make of its cars. A job that takes nothing from any other is always done."""
        settled, seen, frontier = [], {stock}, [stock]
        while frontier:
            jobs = list(self._jobs(city, now, stock := frontier.pop()))
            if not (afters := [after for after, harmless in jobs if harmless][:1]):
                settled.append(stock)
                afters = [after for after, _ in jobs]
            frontier += [after for after in dict.fromkeys(afters) if after not in seen]
            seen.update(afters)
        return settled

    def _trimmed(self, city: str, stock: Stock) -> tuple[Stock, set[str]]:
        """Without the empty cars that are too many; and the kinds of which the engine has all that it needs."""
        yard, owed, short, last = stock
        wants = Counter[str]()
        for cargo, count in zip(self.recipes, short, strict=True):
            wants[self.situation.world.car_for[cargo]] += count
        ample, cars = set(), [car for car in yard if car[2]]
        for kind, count in wants.items():
            cars += [car for car in yard if car[1:3] == (kind, "")][:count]
            ample |= {kind} if cars.count((city, kind, "", 0)) == count else set()
        return (tuple(cars), owed, short, last), ample

    def _jobs(self, city: str, now: int, stock: Stock) -> Iterator[tuple[Stock, bool]]:
        """Each delivery or filling of one car, and whether it is harmless."""
        (yard, owed, short, last), situation = stock, self.situation
        for index, demand in enumerate(self.demands):
            if demand.to == city and owed[index]:
                lot = dict.fromkeys(
                    car for car in yard if car[2] == demand.leg.cargo and now + car[3] <= self.dues[index]
                )
                for car in lot:
                    cars = _swapped(yard, [car], [(city, car[1], "", car[3] + situation.unload_ticks)])
                    yield (cars, _less(owed, index), short, max(last, car[3])), self._spare(demand.leg, stock)
        for index, recipes in enumerate(self.recipes.values()):
            for recipe in (recipe for recipe in recipes if recipe.city == city and short[index]):
                lots = [
                    sorted({car for car in yard if car[1:3] == (leg.car, leg.cargo or "")}) for leg in recipe.inputs
                ]
                for used in product(*lots):
                    if (start := situation.start(recipe, now + max(car[3] for car in used))) < NEVER:
                        wait = start + recipe.ticks - now
                        made = [
                            (city, used[-1][1], recipe.cargo, wait),
                            *((city, car[1], "", wait) for car in used[:-1]),
                        ]
                        harmless = (
                            len(recipes) == 1
                            and not any(car[3] for car in used)
                            and all(self._spare(leg, stock) for leg in recipe.inputs)
                        )
                        yield (_swapped(yard, used, made), owed, _less(short, index), last), harmless

    def _spare(self, leg: Leg, stock: Stock) -> bool:
        """Whether the leg's cars have no other use, or are empty and enough for all."""
        yard, owed, short, _ = stock
        unfilled = {cargo: count for cargo, count in zip(self.recipes, short, strict=True) if count}
        if leg.cargo:
            due = sum(demand.leg.cargo == leg.cargo for count, demand in zip(owed, self.demands, strict=True) if count)
            return due + sum(self.trips.raw[cargo] == leg.cargo for cargo in unfilled) == 1
        wants = [count for cargo, count in unfilled.items() if self.situation.world.car_for[cargo] == leg.car]
        return len(wants) == 1 or sum(wants) <= sum(car[1:] == (leg.car, "", 0) for car in yard)


def _later(cars: Iterable[Car], ticks: int) -> Yard:
    return tuple(sorted((city, car, cargo, max(0, wait - ticks)) for city, car, cargo, wait in cars))


def _swapped(yard: Yard, old: Iterable[Car], new: list[Car]) -> Yard:
    cars = [*yard, *new]
    for car in old:
        cars.remove(car)
    return tuple(sorted(cars))


def _less(counts: Counts, index: int) -> Counts:
    return *counts[:index], counts[index] - 1, *counts[index + 1 :]
