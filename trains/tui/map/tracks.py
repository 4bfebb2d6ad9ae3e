"""Lay one track between two labels, round whatever is in the way: A* over the character cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush

from trains.tui.canvas import Point

LEFT, RIGHT, UP, DOWN = HEADINGS = ((-1, 0), (1, 0), (0, -1), (0, 1))
# A cell is twice as tall as it is wide.
STEP = {LEFT: 1, RIGHT: 1, UP: 2, DOWN: 2}
BEND, CROSSING, SHARING = 6, 14, 40
# Close to a city that it does not serve, or to another track, a track is easily misread.
TRESPASS, CROWDING = 4, 3
EFFORT = 400_000  # cells tried for a whole map, after which tracks go straight over what is in their way
HASTE = 1.15  # an inflated estimate: a slightly longer track for a much shorter search


@dataclass(frozen=True)
class Port:
    """A cell beside a label, and the way out of the label there."""

    cell: Point
    heading: Point
    cost: int = 0


def _elbow(start: Port, end: Port) -> list[Point]:
    """Out of one label, along, up or down, and into the other."""
    (x1, y1), (x2, y2) = start.cell, end.cell
    across = [(x, y1) for x in range(x1, x2, 1 if x2 > x1 else -1)]
    down = [(x2, y) for y in range(y1, y2, 1 if y2 > y1 else -1)]
    first, last = ((port.cell[0] - port.heading[0], port.cell[1] - port.heading[1]) for port in (start, end))
    return [first, *across, *down, end.cell, last]


@dataclass
class Ground:
    width: int
    height: int
    effort: int = EFFORT
    blocked: set[Point] = field(default_factory=set)
    near: dict[Point, str] = field(default_factory=dict)  # the cells round each city
    # For each cell with track: whether it runs across, down, or both (a corner or a crossing).
    laid: dict[Point, set[bool]] = field(default_factory=dict)

    def lay(self, starts: Sequence[Port], ends: Sequence[Port], cities: tuple[str, str]) -> list[Point]:
        """The cells of the track, with one more at each end that points into the label."""
        path = self._search(starts, {end.cell: end for end in ends}, cities) or _elbow(starts[0], ends[0])
        for before, cell, beyond in zip(path, path[1:], path[2:], strict=False):
            self.laid.setdefault(cell, set()).update((before[1] == cell[1], beyond[1] == cell[1]))
        return path

    def _toll(self, cell: Point, heading: Point, cities: tuple[str, str]) -> int:
        (x, y), across = cell, heading[1] == 0
        toll = 0 if self.near.get(cell, cities[0]) in cities else TRESPASS * STEP[heading]
        if ways := self.laid.get(cell):
            return toll + (SHARING if across in ways else CROSSING)
        beside = not across and (False in self.laid.get((x - 1, y), ()) or False in self.laid.get((x + 1, y), ()))
        return toll + CROWDING * beside

    def _search(self, starts: Sequence[Port], ends: dict[Point, Port], cities: tuple[str, str]) -> list[Point]:
        left, right = min(x for x, _ in ends), max(x for x, _ in ends)
        top, bottom = min(y for _, y in ends), max(y for _, y in ends)
        came: dict[tuple[Point, Point], tuple[Point, Point] | None] = {}
        frontier: list[tuple[float, int, bool, Point, Point, int, tuple[Point, Point] | None]] = []
        pushed = 0

        def push(cost: int, cell: Point, heading: Point, parent: tuple[Point, Point] | None, last: bool) -> None:
            nonlocal pushed
            x, y = cell
            if last or (0 <= x < self.width and 0 <= y < self.height and cell not in self.blocked):
                cost += 0 if last else self._toll(cell, heading, cities)
                to_go = 0 if last else max(left - x, x - right, 0) + 2 * max(top - y, y - bottom, 0)
                pushed += 1
                heappush(frontier, (cost + HASTE * to_go, cost, last, cell, heading, pushed, parent))

        for port in starts:
            push(port.cost, port.cell, port.heading, None, False)
        while frontier and self.effort:
            self.effort -= 1
            _, cost, last, cell, heading, _, parent = heappop(frontier)
            if last:
                path = [cell]
                while parent:
                    (cell, heading), parent = parent, came[parent]
                    path.append(cell)
                return [(cell[0] - heading[0], cell[1] - heading[1]), *reversed(path)]
            if (state := (cell, heading)) in came:
                continue
            came[state] = parent
            turning = BEND + (SHARING if cell in self.laid else 0)
            for way in HEADINGS:
                if way == (-heading[0], -heading[1]):
                    continue
                onward, more = (cell[0] + way[0], cell[1] + way[1]), STEP[way] + (turning if way != heading else 0)
                if (end := ends.get(cell)) and way == (-end.heading[0], -end.heading[1]):
                    push(cost + more + end.cost, onward, way, state, True)
                elif (onward, way) not in came:
                    push(cost + more, onward, way, state, False)
        return []
