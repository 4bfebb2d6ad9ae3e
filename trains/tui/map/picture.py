"""Draw a plan on a chart at a time of day: routes, stock, and engines in the cities or between them."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from domain.plan.moment import cars_in, whereabouts
from domain.plan.steps import Action, Step
from domain.plan.timetable import Event
from domain.world import Cars, City, World
from trains.tui.canvas import Canvas, Ink, Point, clipped
from trains.tui.map.backdrop import Chart, duration, label
from trains.tui.map.tracks import DOWN, LEFT, RIGHT, UP
from trains.tui.panels.plan import is_delivered
from trains.turn import Json

# Across, down, and the corners that join right and down, left and down, right and up, left and up.
STROKES: dict[Ink, str] = {"faint": "─│╭╮╰╯", "agreed": "━┃┏┓┗┛", "proposed": "╍╏┏┓┗┛", "alert": "┄┆╭╮╰╯"}
CLOSED = "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"
FORKS = {LEFT: "├", RIGHT: "┤", UP: "┬", DOWN: "┴"}  # by the way that is missing
WIDEST_STOCK = 22
LONGEST_ENGINE = 10


def events_of(steps: Sequence[Json]) -> tuple[Event, ...]:
    """The timetable again, from its JSON, so that the domain can say where things are."""
    return tuple(
        Event(
            Step(
                Action(step["action"]),
                step["engine"],
                step.get("at") or step["from"],
                step.get("to"),
                step.get("car"),
                step.get("cargo"),
                step.get("count", 0),
            ),
            step["start"],
            step["end"],
            tuple(Cars(**cars) for cars in step.get("cars", ())),
        )
        for step in steps
    )


def picture(chart: Chart, world: World, plan: Json, time: float) -> tuple[Canvas, list[Point]]:
    """The map, and the points that matter most on it: trains under way, or else the cities in use."""
    canvas, events = Canvas(chart.width, chart.height), events_of(plan["steps"])
    _draw_tracks(canvas, chart, plan, time)
    due = {goal["to"] for goal in plan["goals"] if not is_delivered(goal, time)}
    served = {goal["to"] for goal in plan["goals"]} - due
    for name, (x, y) in chart.cities.items():
        dot: tuple[str, Ink] = ("◎", "goal") if name in due else ("✓", "agreed") if name in served else ("●", "quiet")
        end = canvas.write(x, y, *dot)
        canvas.write(end, y, f" {label(name)} ", "goal" if name in due else "name")
    places = {engine: whereabouts(world, events, engine, time) for engine in world.homes}
    for city in world.cities:
        engines = [engine for engine, place in places.items() if place == city.name]
        _draw_stock(canvas, chart, city, engines, cars_in(world, events, city.name, time))
    trains = [_draw_train(canvas, chart, move, time) for move in places.values() if isinstance(move, Event)]
    ahead = [step for step in plan["proposed"] or plan["steps"] if step["end"] >= time]
    used = [step[end] for step in ahead for end in ("at", "from", "to") if end in step]
    names = [*used, *(goal["to"] for goal in plan["goals"] if goal["to"])] or list(world.homes.values())
    return canvas, trains or [chart.cities[name] for name in names]


def _draw_tracks(canvas: Canvas, chart: Chart, plan: Json, time: float) -> None:
    inks: dict[frozenset[str], Ink] = {}
    for step in (*plan["proposed"], *plan["steps"]):
        if step["action"] == "move" and step["end"] > time:
            inks[frozenset((step["from"], step["to"]))] = "agreed" if step in plan["steps"] else "proposed"
    for track in chart.tracks:
        if any({*cities} <= {track.a, track.b} for cities in plan["closed"]):  # one city stands for all its tracks
            inks[frozenset((track.a, track.b))] = "alert"
    drawn = [(inks.get(frozenset((track.a, track.b)), "faint"), track, path) for track, path in chart.tracks.items()]
    # Routes go on last, so that they pass over the tracks that they cross.
    joins: dict[Point, set[Point]] = {}
    for ink, _, path in sorted(drawn, key=lambda each: each[0] != "faint"):
        for before, cell, beyond in zip(path, path[1:], path[2:], strict=False):
            ways = joins.setdefault(cell, set())
            ways.update((x - cell[0], y - cell[1]) for x, y in (before, beyond))
            fork = FORKS[next(way for way in FORKS if way not in ways)] if len(ways) == 3 and ink == "faint" else ""
            canvas.write(*cell, fork or STROKES[ink][_stroke(before, cell, beyond)], ink)
    shared = {cell for cell, ways in joins.items() if len(ways) > 2}
    for ink, track, path in drawn:
        _draw_hours(
            canvas,
            [cell for cell in path[1:-1] if cell not in shared],
            CLOSED if ink == "alert" else duration(track.hours),
            "quiet" if ink == "faint" else ink,
        )


def _stroke(before: Point, cell: Point, beyond: Point) -> int:
    if before[1] == beyond[1] or before[0] == beyond[0]:
        return int(before[0] == beyond[0])
    return 2 + (min(before[0], beyond[0]) < cell[0]) + 2 * (min(before[1], beyond[1]) < cell[1])


def _draw_hours(canvas: Canvas, path: Sequence[Point], text: str, ink: Ink) -> None:
    """As near the middle as it can be without covering another track."""
    own = set(path)
    for index in sorted(range(len(path)), key=lambda index: abs(2 * index + 1 - len(path))):
        x, y = path[index]
        across = (x - 1, y) in own or (x + 1, y) in own
        start = x - len(text) // 2 if across else x - len(text) + 1
        cells = [(start + dx, y) for dx in range(-1, len(text) + 1)]
        if start >= 0 and all(cell in own or not (across or cell in canvas.cells) for cell in cells):
            canvas.write(start, y, text, ink)
            return
    if path:
        x, y = path[len(path) // 2]
        canvas.write(max(x - len(text) + 1, 0), y, text, ink)


def _stock(city: City, engines: Sequence[str], cars: Sequence[Cars]) -> Iterator[tuple[str, Ink]]:
    yield from ((f" {clipped(engine, LONGEST_ENGINE)} ", "engine") for engine in engines)
    yield from ((f"{some.count} {some.cargo}", "work") for some in cars if some.cargo and some.count > 0)
    yield from ((f"⌂ {cargo}", "quiet") for cargo in city.warehouses)
    yield from ((f"⚙ {factory.makes}", "quiet") for factory in city.factories)
    yield from ((f"{some.count} {some.car}", "quiet") for some in cars if not some.cargo and some.count > 0)


def _draw_stock(canvas: Canvas, chart: Chart, city: City, engines: Sequence[str], cars: Sequence[Cars]) -> None:
    left, top = chart.cities[city.name]
    left += 2
    items = list(_stock(city, engines, cars))
    lines = range(top + 1, min(top + chart.row_height, chart.height))
    x, last = left, top
    for y in lines:
        # A gap is left before the next city's track, but not at the edge of the map.
        room = canvas.room(left, y, WIDEST_STOCK)
        end = left + room - (left + room < canvas.width)
        if not items or end - left < 4:
            break
        x, last = left, y
        while items:
            text, ink = items[0]
            # Items have a line each while there are lines enough, but engines stand side by side.
            if x > left and (x + cell_len(text) > end or (ink != "engine" and len(items) <= lines.stop - y - 1)):
                break
            x = canvas.write(x, y, text if ink == "engine" else clipped(text, end - x), ink) + 1
            items.pop(0)
    if items and last > top:
        canvas.write(min(x - 1, canvas.width - 1), last, "…", "quiet")


def _draw_train(canvas: Canvas, chart: Chart, move: Event, time: float) -> Point:
    step = move.step
    track, path = next(each for each in chart.tracks.items() if {each[0].a, each[0].b} == {step.at, step.to})
    path = path if track.a == step.at else path[::-1]
    index = 1 + int((time - move.start) / (move.end - move.start) * (len(path) - 2))
    (x, y), (onward_x, onward_y) = path[index], path[index + 1]
    name = clipped(step.engine or "", LONGEST_ENGINE)
    arrow = "▶" if onward_x > x else "◀" if onward_x < x else "▼" if onward_y > y else "▲"
    text = f"{arrow}{name}" if arrow == "◀" else f"{name}{arrow}"
    width = cell_len(text)
    # On a level stretch the train stays within it, and so off the names at its ends.
    level = [px for px, py in path[1:-1] if py == y]
    start = min(max(x - width // 2, min(level)), max(level) - width + 1)
    canvas.write(min(max(start, 0), canvas.width - width), y, text, "engine")
    return x, y
