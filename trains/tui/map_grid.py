"""Put cities on a coarse grid so that tracks come out short and straight. A world file has no coordinates."""

import math
from functools import lru_cache
from itertools import combinations
from random import Random

from domain.world import World
from trains.tui.canvas import Point

TRIES_PER_CITY = 500
TRIES_IN_ALL = 160_000
MOST_ATTEMPTS = 10
TANGLE = 5
BEND = 0.6
STEEP = 1.15  # screens are wider than they are tall


def _cost(dx: int, dy: int) -> float:
    # A straight run past a slot is likely to meet a city there, so length counts for more than a bend.
    return float((dx + STEEP * dy) ** 1.6) + (BEND if dx and dy else 2 * BEND * (dx + dy > 1))


@lru_cache(maxsize=16)
def arrangements(world: World, columns: int, rows: int) -> list[tuple[float, dict[str, Point]]]:
    """Some ways to place the cities, each with how untidy it is. A small world gets more attempts."""
    count = len(world.cities)
    tries = min(TRIES_PER_CITY * count * max(count // 12, 1), TRIES_IN_ALL)
    attempts = min(TRIES_IN_ALL // tries, MOST_ATTEMPTS)
    found = [_anneal(world, columns, rows, tries, seed) for seed in range(attempts)]
    return [(_untidiness(world, at) if attempts > 1 else 0, at) for at in found]


def _untidiness(world: World, at: dict[str, Point]) -> float:
    """Length, and also what is too slow to count at every try: tracks that cross, or run through a city."""
    lines = [(at[track.a], at[track.b]) for track in world.tracks]

    def side(a: Point, b: Point, c: Point) -> int:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    crossings = sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )
    through = sum(min(a, b) < c < max(a, b) and side(a, b, c) == 0 for a, b in lines for c in at.values())
    return sum(_cost(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in lines) + TANGLE * (crossings + through)


def _anneal(world: World, columns: int, rows: int, tries: int, seed: int) -> dict[str, Point]:
    """Simulated annealing, seeded so that a world always looks the same. Unused rows and columns are closed up."""
    random = Random(seed).random
    names = _depth_first(world)
    index = {name: number for number, name in enumerate(names)}
    links = [[index[other] for other in world.neighbours[name]] for name in names]
    costs = [[_cost(dx, dy) for dy in range(rows)] for dx in range(columns)]
    # Winding through the grid keeps neighbours in the search close, in case the tries run out.
    slots = [(x, y if x % 2 == 0 else rows - 1 - y) for x in range(columns) for y in range(rows)]
    at = [slots[number * len(slots) // len(names)] for number in range(len(names))]
    holder: dict[Point, int | None] = {slot: city for city, slot in enumerate(at)}

    def strain(city: int | None) -> float:
        if city is None:
            return 0
        x, y = at[city]
        return sum(costs[abs(x - at[other][0])][abs(y - at[other][1])] for other in links[city])

    def swap(a: Point, b: Point) -> None:
        holder[a], holder[b] = holder.get(b), holder.get(a)
        for slot in (a, b):
            if (city := holder[slot]) is not None:
                at[city] = slot

    hottest = 2 + len(names) / 4
    for done in range(tries):
        heat = hottest * (0.2 / hottest) ** (done / tries)
        city = int(random() * len(names))
        here = at[city]
        x, y = at[links[city][int(random() * len(links[city]))]] if links[city] and random() < 0.6 else here
        there = (x + int(random() * 3) - 1, y + int(random() * 3) - 1)
        if there == here or not (0 <= there[0] < columns and 0 <= there[1] < rows):
            continue
        other = holder.get(there)
        before = strain(city) + strain(other)
        swap(here, there)
        worse = strain(city) + strain(other) - before
        if worse > 0 and random() > math.exp(-worse / heat):
            swap(here, there)

    xs, ys = sorted({x for x, _ in at}), sorted({y for _, y in at})
    # Mirrored so that the world's first city is towards the top left, whichever way the search fell.
    xs, ys = (line[::-1] if line.index(v) * 2 >= len(line) else line for line, v in zip((xs, ys), at[0], strict=True))
    return {name: (xs.index(x), ys.index(y)) for name, (x, y) in zip(names, at, strict=True)}


def _depth_first(world: World) -> list[str]:
    seen: dict[str, None] = {}
    stack = list(reversed(world.city))
    while stack:
        if (name := stack.pop()) not in seen:
            seen[name] = None
            stack += world.neighbours[name]
    return list(seen)
