"""The part of the map that never moves: where each city and each track is, for a panel of some size."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from rich.cells import cell_len

from domain.world import Track, World
from trains.tui.canvas import Point, clipped
from trains.tui.map.grid import arrangements
from trains.tui.map.tracks import DOWN, LEFT, RIGHT, UP, Ground, Port

LONGEST_NAME = 18
STOCK_WIDTH = 9  # kept free of track under each name; the stock may use more if there is room
FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
LOWEST_ROW, TALLEST_ROW = 4, 8
WIDEST_GAP = 16
FEW_CITIES = 12  # with more, tracks need lanes between the rows and round the edge
OVERFLOW = 4
SIDE_DOOR = 8  # the cost of a track that meets the name and not its dot


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    cities: dict[str, Point]  # the dot, with the name to its right and the stock below the name
    tracks: dict[Track, list[Point]]  # from a to b, with a cell inside the label at each end
    row_height: int


def label(name: str) -> str:
    return clipped(name, LONGEST_NAME)


def duration(hours: float) -> str:
    whole, part = divmod(hours, 1)
    return f"{int(whole) or ''}{FRACTIONS[part]}h" if part in FRACTIONS else f"{round(hours, 2):g}h"


def _shape(world: World, width: int, height: int, gap: int) -> tuple[int, int]:
    """The grid that fits the panel. If none does, a roomy one that is the same for every panel."""
    count = len(world.cities)
    names = sum(max(cell_len(label(name)), STOCK_WIDTH - 2) for name in world.city) / count
    columns, rows = int((width + gap - 2) // (names + 2 + gap)), (height + 1) // LOWEST_ROW
    side = math.ceil(math.sqrt(count))
    if columns * rows >= count * (1 if count <= FEW_CITIES else 1.5):
        return min(columns, 2 * side), min(rows, max(side + 1, math.ceil(count / (2 * side))))
    rows = side + 1 if count > FEW_CITIES else max(side - 1, 2)
    return math.ceil(count * 1.8 / rows), rows


def _widths(slots: dict[str, Point], names: dict[str, int]) -> list[int]:
    columns = range(1 + max(x for x, _ in slots.values()))
    return [2 + max(STOCK_WIDTH - 2, *(names[name] for name in slots if slots[name][0] == x)) for x in columns]


@lru_cache(maxsize=8)
def chart(world: World, width: int, height: int) -> Chart:
    gap = 3 + max((len(duration(track.hours)) for track in world.tracks), default=0)
    names = {name: cell_len(label(name)) for name in world.city}
    crowded = len(names) > FEW_CITIES

    def demerit(found: tuple[float, dict[str, Point]]) -> tuple[float, list[Point]]:
        overflows = sum(each + gap for each in _widths(found[1], names)) - 3 > width
        # Ties go by the world's order, so that the map tends to keep its shape when the panel grows.
        return round(found[0] + OVERFLOW * (overflows and not crowded), 3), [found[1][name] for name in names]

    _, slots = min(arrangements(world, *_shape(world, width, height, gap)), key=demerit)
    columns, rows = (1 + max(slot[axis] for slot in slots.values()) for axis in (0, 1))
    widths = _widths(slots, names)
    margin = gap - 4  # for the hours beside a track that runs down the first column
    spare = width - margin - sum(widths) - gap * (columns - 1) - 1
    gap += max(min((spare - 8) // columns, WIDEST_GAP - gap), 3 * crowded, 0)
    row_height = min(max((height + 1) // rows, LOWEST_ROW + 2 * crowded), TALLEST_ROW)
    used = (sum(widths) + gap * (columns - 1) + 1, row_height * (rows - 1) + min(row_height - 1, 4))
    left, top = max((width - used[0] - 3) // 2, margin + 3 * crowded), max((height - used[1]) // 2, 2 * crowded)
    xs = list(accumulate((each + gap for each in widths), initial=left))
    cities = {name: (xs[column], top + row * row_height) for name, (column, row) in slots.items()}
    ground = Ground(max(width, left + used[0] + 4 * crowded), max(height, top + used[1] + crowded))
    for name, (x, y) in cities.items():
        ground.blocked.update((x + dx, y) for dx in range(names[name] + 3))
        ground.near.update({(x + dx, y + dy): name for dx in range(-2, names[name] + 4) for dy in (-1, 0, 1)})
        lines = range(1, min(row_height - 1, 4))
        ground.blocked.update((x + dx, y + dy) for dx in range(1, STOCK_WIDTH + 1) for dy in lines)

    def span(track: Track) -> int:
        return sum(abs(a - b) for a, b in zip(slots[track.a], slots[track.b], strict=True))

    # Short tracks first: they have the best claim to the straight way.
    ports = {name: _ports(cities[name], names[name]) for name in cities}
    tracks = {
        track: ground.lay(ports[track.a], ports[track.b], (track.a, track.b))
        for track in sorted(world.tracks, key=span)
    }
    return Chart(ground.width, ground.height, cities, tracks, row_height)


def _ports(dot: Point, name_width: int) -> list[Port]:
    x, y = dot
    ports = [Port((x - 1, y), LEFT), Port((x + name_width + 3, y), RIGHT), Port((x, y - 1), UP), Port((x, y + 1), DOWN)]
    return ports + [Port((x + dx, y - 1), UP, SIDE_DOOR) for dx in range(3, name_width + 2, 2)]
