"""A bar for each engine along the hours: runs, work, waits, conflicts over track, and the deadlines."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual.content import Content

from domain.world import HEADWAY_HOURS
from trains.tui.canvas import Canvas, Drawing, Ink, clipped
from trains.tui.display import Scene
from trains.tui.panels.plan import NO_ENGINE, clock, is_delivered, status
from trains.turn import Json

LONGEST_NAME = 9
SHORTEST_DAY = 4
MARKS_EVERY = (1, 2, 3, 4, 6, 12, 24)
FILLS: dict[str, tuple[str, Ink]] = {
    "run": ("━", "agreed"),
    "proposed run": ("╍", "proposed"),
    "work": ("▒", "work"),
    "proposed work": ("░", "proposed"),
    "wait": ("·", "quiet"),
    "conflict": ("\N{MULTIPLICATION SIGN}", "alert"),
}
DEADLINES: dict[str, tuple[str, Ink]] = {"due": ("▲", "goal"), "late": ("▲", "alert"), "met": ("✓", "agreed")}


@dataclass(frozen=True)
class Bar:
    kind: str
    start: float
    end: float
    text: str = ""


def bars(plan: Json, engine: str | None, start: float) -> Iterator[Bar]:
    steps = plan["proposed"] or plan["steps"]
    for step in sorted((s for s in steps if s["engine"] == engine and s["end"] > s["start"]), key=lambda s: s["start"]):
        if engine and step["start"] > start:
            rival = _rival(step, steps)
            yield Bar("conflict" if rival else "wait", start, step["start"], rival or "")
        kind = "run" if step["action"] == "move" else "work"
        text = step["to"] if kind == "run" else step["action"]
        yield Bar(kind if step in plan["steps"] else f"proposed {kind}", step["start"], step["end"], text)
        start = max(start, step["end"])


def _rival(step: Json, steps: Sequence[Json]) -> str | None:
    """The engine whose use of the track ends just as this move begins."""
    for other in steps if step["action"] == "move" else ():
        if other["action"] == "move" and other["engine"] != step["engine"]:
            ends = (other["from"], other["to"])
            frees = {
                (step["to"], step["from"]): other["end"],
                (step["from"], step["to"]): other["start"] + HEADWAY_HOURS,
            }
            if frees.get(ends) == step["start"]:
                return str(other["engine"])
    return None


def deadlines(plan: Json, time: float) -> Iterator[tuple[float, str, str]]:
    """Each one's time, its words, and whether it is due, met or late."""
    for goal in plan["goals"]:
        if (by := goal["by"] if goal["by"] is not None else goal["unload_by"]) is None:
            continue
        proposed = plan["proposed"] and not goal["delivered"]
        late = _comes_after(goal, by, plan["proposed"]) if proposed else (goal["arrives"] or 0) > by
        words = ("LATE" * late, goal["cargo"] or goal["car"], goal["to"] and f"at {goal['to']}")
        yield by, " ".join(filter(None, words)), "late" if late else "met" if is_delivered(goal, time) else "due"


def _comes_after(goal: Json, by: float, steps: Sequence[Json]) -> bool:
    """A proposal has steps, but no times of arrival."""
    arrivals = [
        (step["end"], cars["count"])
        for step in steps
        if step["action"] == "move" and step["to"] == goal["to"]
        for cars in step["cars"]
        if (cars["car"], cars["cargo"]) == (goal["car"], goal["cargo"])
    ]
    short = isinstance(goal["count"], int) and sum(n for time, n in arrivals if time <= by) < goal["count"]
    return short and any(time > by for time, _ in arrivals)


def timeline(plan: Json, start: float, time: float, width: int) -> Canvas:
    steps, due = plan["proposed"] or plan["steps"], sorted(deadlines(plan, time))
    engines = sorted({s["engine"] for s in steps if s["end"] > s["start"]}, key=lambda e: (not e, len(e or ""), e))
    canvas = Canvas(width, 1 + max(len(engines), 1) + len(due))
    names = [clipped(engine or NO_ENGINE, LONGEST_NAME) for engine in engines]
    left = max(map(cell_len, names), default=0) + 1
    end = max(start + SHORTEST_DAY, time, *(step["end"] for step in steps), *(by for by, _, _ in due))
    scale = max(width - left - 1, 1) / (end - start)
    scale = int(scale) if scale > 3 else scale  # whole cells to the hour, so that equal runs look equal

    def column(hours: float) -> int:
        return left + round((max(hours, start) - start) * scale)

    _draw_axis(canvas, start, scale, left, column(time) if time > start else -1)
    if not engines:
        canvas.write(left, 1, "No runs yet.", "quiet")
    for y, (engine, name) in enumerate(zip(engines, names, strict=True), 1):
        canvas.write(0, y, name, "name")
        for bar in bars(plan, engine, start):
            _draw_bar(canvas, bar, column(bar.start), column(bar.end), y)
    for y, (by, words, fate) in enumerate(due, canvas.height - len(due)):
        x, (sign, ink) = column(by), DEADLINES[fate]
        text = clipped(f"{words} by {clock(by)}".strip(), max(x, width - x) - 2)
        for above in range(1, y):
            if (x, above) not in canvas.cells:
                canvas.write(x, above, "┊", ink)
        canvas.write(x, y, sign, ink)
        canvas.write(x + 2 if x + 2 + cell_len(text) <= width else x - 1 - cell_len(text), y, text, ink)
    if time > start:
        canvas.write(column(time), 0, "▼", "work")
        for (x, y), (char, _) in list(canvas.cells.items()):
            if left <= x < column(time) and 0 < y <= len(engines):
                canvas.cells[x, y] = (char, "faint")
    return canvas


def _draw_axis(canvas: Canvas, start: float, scale: float, left: int, now: int) -> None:
    every = next((hours for hours in MARKS_EVERY if hours * scale >= 7), 24 * math.ceil(12 / scale / 24))
    hour = math.ceil(start / every) * every
    while (x := left + round((hour - start) * scale)) < canvas.width:
        text = f"╷{clock(hour % 24)}" if hour % 24 or not hour else f"╷day {hour // 24 + 1}"
        # The mark for the present would eat a digit.
        canvas.write(x, 0, text if x + len(text) <= canvas.width and not x < now < x + len(text) else "╷", "quiet")
        hour += every


def _draw_bar(canvas: Canvas, bar: Bar, left: int, right: int, y: int) -> None:
    fill, ink = FILLS[bar.kind]
    tip = "▸" if bar.kind.endswith("run") and right - left > 1 else ""
    room = max(right - left, 1) - len(tip)
    canvas.write(left, y, fill * room + tip, ink)
    # One cell of the fill always shows, since it is what tells the kinds apart.
    if bar.text and room - 1 >= min(cell_len(bar.text), 4):
        text = clipped(bar.text, room - 1)
        spare = room - cell_len(text)
        canvas.write(left + (spare if tip else (spare + 1) // 2), y, text, ink)


class TimelinePanel(Drawing):
    BORDER_TITLE = "Timeline"

    def paint(self, scene: Scene) -> Canvas:
        canvas = timeline(scene.plan, scene.world.start, self.time, self.size.width)
        hidden = canvas.height - self.size.height
        notes = ("proposed" if scene.plan["proposed"] else status(scene.plan), f"↓ {hidden} more" * (hidden > 0))
        self.border_subtitle = Content(" · ".join(filter(None, notes))) if any(notes) else None
        return canvas
