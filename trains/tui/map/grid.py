"""Put cities on a coarse grid so that tracks come out short and straight. A world file has no coordinates."""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random

from domain.world import World
from trains.tui.canvas import Point

TRIES_PER_PAIR = 25
TRIES_IN_ALL = 70_000
MOST_ATTEMPTS = 6
CHECKS_IN_ALL = 400_000  # tries that count crossings, times the tracks that each must look at
TANGLE = 10
BEND = 0.6
STEEP = 1.15  # screens are wider than they are tall


def _cost(dx: int, dy: int) -> float:
    # A straight run past a slot is likely to meet a city there, so length counts for more than a bend.
    return float((dx + STEEP * dy) ** 1.6) + (BEND if dx and dy else 2 * BEND * (dx + dy > 1))


@lru_cache(maxsize=16)
def arrangements(world: World, columns: int, rows: int) -> list[tuple[float, dict[str, Point]]]:
    """Some ways to place the cities, each with how untidy it is. A small world gets more attempts."""
    count = len(world.cities)
    tries = min(TRIES_PER_PAIR * count**2, TRIES_IN_ALL)
    attempts = min(TRIES_IN_ALL // tries, 1 + count // 2, MOST_ATTEMPTS)
    found = []
    for seed in range(attempts):
        grid = _Grid(world, columns, rows, seed)
        grid.anneal(tries, 2 + count / 4, grid.strain)
        # Crossings are slow to count, so they matter only once the rough shape is there.
        # A big world gets too few of these tries to recover from much heat.
        grid.anneal(
            min(2 * count**3, CHECKS_IN_ALL // attempts // (len(world.tracks) + count)),
            3 if count <= 12 else 0.5,
            grid.mess,
        )
        found.append((sum(map(grid.mess, range(count))) / 2, grid.closed_up()))
    return found


def _side(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _tangled(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Two straight tracks cross, or one runs through a city of the other."""
    first, second, third, fourth = _side(a, b, c), _side(a, b, d), _side(c, d, a), _side(c, d, b)
    if first and second and third and fourth:
        return first * second < 0 and third * fourth < 0
    return (
        (not first and (a < c < b or b < c < a))
        or (not second and (a < d < b or b < d < a))
        or (not third and (c < a < d or d < a < c))
        or (not fourth and (c < b < d or d < b < c))
    )


class _Grid:
    """Cities, by number, in slots. The search is seeded, so a world always looks the same."""

    def __init__(self, world: World, columns: int, rows: int, seed: int) -> None:
        self.random = Random(seed).random
        self.names = _depth_first(world)
        index = {name: number for number, name in enumerate(self.names)}
        self.links = [[index[other] for other in world.neighbours[name]] for name in self.names]
        self.tracks = [(index[track.a], index[track.b]) for track in world.tracks]
        self.costs = [[_cost(dx, dy) for dy in range(rows)] for dx in range(columns)]
        # Winding through the grid keeps neighbours in the search close, in case the tries run out.
        slots = [(x, y if x % 2 == 0 else rows - 1 - y) for x in range(columns) for y in range(rows)]
        self.at = [slots[number * len(slots) // len(index)] for number in range(len(index))]
        self.holder: dict[Point, int | None] = dict.fromkeys(slots) | {slot: n for n, slot in enumerate(self.at)}

    def strain(self, city: int) -> float:
        at, costs = self.at, self.costs
        x, y = at[city]
        return sum(costs[abs(x - at[other][0])][abs(y - at[other][1])] for other in self.links[city])

    def mess(self, city: int) -> float:
        at, tangles = self.at, 0
        for other in self.links[city]:
            a, b = at[city], at[other]
            left, right = min(a[0], b[0]), max(a[0], b[0])
            for one, two in self.tracks:
                c, d = at[one], at[two]
                if (c[0] >= left or d[0] >= left) and (c[0] <= right or d[0] <= right):
                    tangles += _tangled(a, b, c, d)
        return self.strain(city) + TANGLE * tangles

    def anneal(self, tries: int, hottest: float, cost: Callable[[int], float]) -> None:
        at, random = self.at, self.random
        for done in range(tries):
            city = int(random() * len(at))
            here, links = at[city], self.links[city]
            x, y = at[links[int(random() * len(links))]] if links and random() < 0.6 else here
            there = (x + int(random() * 3) - 1, y + int(random() * 3) - 1)
            if there == here or there not in self.holder:
                continue
            moved = (city,) if (other := self.holder[there]) is None else (city, other)
            before = sum(map(cost, moved))
            self._swap(here, there)
            worse = sum(map(cost, moved)) - before
            if worse > 0 and random() > math.exp(-worse / (hottest * (0.2 / hottest) ** (done / tries))):
                self._swap(here, there)

    def _swap(self, a: Point, b: Point) -> None:
        self.holder[a], self.holder[b] = self.holder[b], self.holder[a]
        for slot in (a, b):
            if (city := self.holder[slot]) is not None:
                self.at[city] = slot

    def closed_up(self) -> dict[str, Point]:
        """Without unused rows and columns, and mirrored so that the first city is towards the top left."""
        xs, ys = (sorted({slot[axis] for slot in self.at}) for axis in (0, 1))
        for line, first in zip((xs, ys), self.at[0], strict=True):
            if line.index(first) * 2 >= len(line):
                line.reverse()
        return {name: (xs.index(x), ys.index(y)) for name, (x, y) in zip(self.names, self.at, strict=True)}


def _depth_first(world: World) -> list[str]:
    seen: dict[str, None] = {}
    stack = list(reversed(world.city))
    while stack:
        if (name := stack.pop()) not in seen:
            seen[name] = None
            stack += world.neighbours[name]
    return list(seen)
