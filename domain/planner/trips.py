"""How long a lone engine must still work: a lower bound from the trips that it must make, and the calls."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import ceil

from domain.planner.situation import Situation
from domain.planner.ticks import NEVER

Car = tuple[str, str, str, int]  # its city, its kind, its cargo or "", and the ticks until it is ready
Counts = tuple[int, ...]
Call = tuple[tuple[str, ...], int]  # at any of these cities, where the cars then need so many ticks
Errand = tuple[Call, ...]  # the calls that one carload needs, in order


class Trips:
    """`owed` counts the carloads that each demand lacks, and `short` those of each cargo that are yet to be filled."""

    def __init__(self, situation: Situation) -> None:
        import numpy as np  # not for every question: it is slow to load

        self.situation, rail = situation, situation.railway
        self.demands, self.most = situation.wanting, max(1, rail.capacity())
        self.recipes = {leg.cargo: leg.recipes for leg in situation.legs if leg.cargo}
        self.raw = {cargo: recipes[0].inputs[0].cargo if recipes else None for cargo, recipes in self.recipes.items()}
        self.away = {city: rail.plain.distances(city) for city in rail.tracks}
        self.turn = {city: 2 * min(tracks.values(), default=NEVER) for city, tracks in rail.tracks.items()}
        self.index = {city: index for index, city in enumerate(rail.tracks)}
        # Round each city where something happens lie rings of equal distance, and every crossing of a ring takes time.
        sites = {recipe.city for recipes in self.recipes.values() for recipe in recipes}
        centres = sorted(sites | {demand.to for demand in self.demands} | {s.city for s in situation.supplies})
        rings = [
            (centre, near, far) for centre in centres for near, far in pairwise(sorted({*self.away[centre].values()}))
        ]
        outside = [[self.away[centre].get(city, NEVER) >= far for city in self.index] for centre, _, far in rings]
        self.outside = np.array(outside, int).reshape(len(rings), len(self.index))
        self.widths = np.array([[(far - near) * (c == centre) for c, near, far in rings] for centre in centres], int)
        self._crossing, self._errands = cache(self._crossing_time), cache(self._errands_for)
        self._calling, self._called = cache(self._calling_time), cache(self._time_after)
        self._after, self._uses = cache(self._after_call), cache(self._uses_of)
        self.errands: list[Errand] = []
        self._number = cache(self._numbered)

    def least(self, city: str, cars: Sequence[Car], owed: Counts, short: Counts, enough: int) -> int:
        """The ticks that are still needed; or fewer, if those are `enough` already."""
        ticks = 0
        if sum(owed) > self.most:
            loads = tuple([(at, cargo) for at, _, cargo, _ in cars if cargo])
            if (ticks := self._crossing(loads, owed, short)[self.index[city]]) >= enough:
                return ticks
        lots = frozenset([(at, cargo, wait * (at == city)) for at, _, cargo, wait in cars if cargo])
        at_hand = {kind for at, kind, _, _ in cars if at == city}
        yards = frozenset([(at, kind) for at, kind, _, _ in cars if kind not in at_hand])
        rounds = tuple([self._rounds(cargo, count, cars) for cargo, count in zip(self.recipes, short, strict=True)])
        return max(ticks, self._calling(city, self._errands(lots, yards, tuple(map(bool, owed)), rounds), True))

    def _rounds(self, cargo: str, short: int, cars: Sequence[Car]) -> int:
        """If more of the cargo is to be filled, the most loads of it that one car must carry."""
        kind = self.situation.world.car_for[cargo]
        loads = [car[2] for car in cars if car[1] == kind] if short else []
        return ceil((short + loads.count(cargo)) / len(loads)) if loads else min(short, 1)

    def _crossing_time(self, loads: tuple[tuple[str, str], ...], owed: Counts, short: Counts) -> list[int]:
        """For an engine in each city. It crosses a ring once for each trainload, and ends where a delivery is made."""
        column = {cargo: index for index, cargo in enumerate(self.recipes)}
        wanted = [[0] * len(column) for _ in self.index]
        for city, cargo in loads:
            wanted[self.index[city]][column[cargo]] -= 1
        for count, demand in zip(owed, self.demands, strict=True):
            wanted[self.index[demand.to]][column[demand.leg.cargo or ""]] += count
        unsure = []  # cargo that may be filled or used in several cities
        for count, (cargo, recipes) in zip(short, self.recipes.items(), strict=True):
            for changed, change in ((cargo, -count), (self.raw[cargo], count)):
                if changed and count:
                    wanted[self.index[recipes[0].city]][column[changed]] += change
                    unsure += [column[changed]] * (len(recipes) > 1)
        outward, most = self.outside @ wanted, self.most
        outward[:, unsure] = 0
        out = -(-outward.clip(0).sum(1, keepdims=True) // most)
        back = -(outward.clip(None, 0).sum(1, keepdims=True) // most)
        times = []
        for end in {demand.to for count, demand in zip(owed, self.demands, strict=True) if count}:
            gain = self.outside[:, self.index[end], None] - self.outside  # crossings outward, less those back
            times.append((self.widths @ (2 * (back + gain).clip(out) - gain)).max(0).tolist())
        return [min(ticks) for ticks in zip(*times, strict=True)]

    def _errands_for(
        self,
        lots: frozenset[tuple[str, str, int]],
        yards: frozenset[tuple[str, str]],
        owed: tuple[bool, ...],
        rounds: Counts,
    ) -> frozenset[int]:
        """`lots` has the city, cargo and wait of loaded cars, and `yards` the cars that aren't at hand."""
        errands: set[Errand] = set()
        for cargo, times in zip(self.recipes, rounds, strict=True):
            uses, loaded = self._uses(cargo, owed, rounds), [lot for lot in lots if lot[1] == cargo]
            use: Errand = uses[0] if len(uses) == 1 else ((tuple(city for use in uses for city in use[0][0]), 0),)
            errands.update((((city,), wait), *use) for city, _, wait in loaded)
            fetch: Errand = ()
            if times and uses:
                cities = tuple(sorted(city for city, car in yards if car == self.situation.world.car_for[cargo]))
                fetch = (*[(cities, 0)] * bool(cities), self._filling(cargo))
                emptying = use[0] if len(use) > 1 else (use[0][0], self.situation.unload_ticks * (len(uses) == 1))
                again = (emptying, self._filling(cargo)) * (times - 1)
                errands |= {(*fetch, *use), (*(() if loaded else fetch), *again, *use)}
            errands.update(uses if loaded else [(*fetch, *each) for each in uses])
        tails = {errand[start:] for errand in errands for start in range(1, len(errand))}
        return frozenset(map(self._number, errands - tails))

    def _filling(self, cargo: str) -> Call:
        recipes = self.recipes[cargo]
        return tuple(recipe.city for recipe in recipes), recipes[0].ticks if len(recipes) == 1 else 0

    def _uses_of(self, cargo: str, owed: tuple[bool, ...], rounds: Counts) -> list[Errand]:
        due = [d.to for lacking, d in zip(owed, self.demands, strict=True) if lacking and d.leg.cargo == cargo]
        products = [made for made, times in zip(self.recipes, rounds, strict=True) if times and self.raw[made] == cargo]
        onward = [(self._filling(made), *use) for made in products for use in self._uses(made, owed, rounds)]
        return [*((((city,), 0),) for city in due), *onward]

    def _numbered(self, errand: Errand) -> int:
        self.errands.append(errand)
        return len(self.errands) - 1

    def _calling_time(self, city: str, errands: frozenset[int], here_too: bool) -> int:
        """The quickest round of calls, as if the engine could pull any number of cars."""
        away, cities = self.away[city], {to for errand in errands for to in self.errands[errand][0][0]}
        times = [away[to] + self._called(to, errands) for to in cities if to in away and (here_too or to != city)]
        return min(times, default=NEVER if errands else 0)

    def _time_after(self, city: str, errands: frozenset[int]) -> int:
        """The engine waits for the work in the city, or runs there and back, or must call again."""
        steps = [self._after(errand, city) for errand in errands]
        last = max([ticks for ticks, onward, _ in steps if onward is None], default=0)
        times = []
        for wait in {0, *[ticks for ticks, onward, _ in steps if onward is not None]}:
            rest = frozenset(
                [onward if ticks <= wait else again for ticks, onward, again in steps if onward is not None]
            )
            times.append(min(wait, self.turn[city]) + self._calling(city, rest, False))
        return max(last, min(times))

    def _after_call(self, errand: int, city: str) -> tuple[int, int | None, int]:
        """How long its work there takes, what is left of the errand then, and what is left if the engine can't wait."""
        calls, ticks = self.errands[errand], 0
        while calls and city in calls[0][0]:
            calls, ticks = calls[1:], ticks + calls[0][1]
        return ticks, self._number(calls) if calls else None, self._number((((city,), 0), *calls))
