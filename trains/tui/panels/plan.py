"""The shared plan: numbered orders and rules, and each engine's stops and work with their times."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from trains.tui.display import Scene
from trains.tui.indented import Panel, Row, Span, mark
from trains.tui.map.backdrop import duration
from trains.tui.panels.itinerary import Entry, itinerary
from trains.turn import Json

LONGEST_NAME = 8
NO_ENGINE = "Yard"


def clock(hours: float) -> str:
    day, minutes = divmod(round(hours * 60), 24 * 60)
    hour, minute = divmod(minutes, 60)
    time = f"{hour % 12 or 12}{f':{minute:02}' if minute else ''} {'AM' if hour < 12 else 'PM'}"
    return f"{time} +{day}d" if day else time


def period(start: float, end: float) -> str:
    first, last = clock(start), clock(end)
    if first == last:
        return first
    hour, _, half_day = first.partition(" ")
    return f"{hour if last.endswith(half_day) else first}\N{EN DASH}{last}"


def status(plan: Json) -> str:
    finish = "" if plan["finish"] is None else f" · done at {clock(plan['finish'])}"
    if plan["dispatched"]:
        return f"✓ dispatched{finish}"
    if plan["complete"]:
        return f"complete{finish}"
    return "incomplete" if plan["goals"] or plan["steps"] else ""


def is_delivered(goal: Json, time: float) -> bool:
    """A drawing's time may still be gliding towards the plan's."""
    return bool(goal["delivered"]) and (goal["arrives"] or 0) <= time


def plan_rows(plan: Json, before: Json) -> Iterator[Row]:
    aims, earlier = list(_aims(plan)), [text for _, text, _ in _aims(before)]
    width = max((len(label) + 1 for label, _, _ in aims), default=0)
    for label, text, notes in aims:
        yield Row([mark(text not in earlier), (label.ljust(width), "heading")], [(text, "plain"), *notes])
    yield from _journeys(plan, before)


def _aims(plan: Json) -> Iterator[tuple[str, str, list[Span]]]:
    """Numbered as the assistant counts them, for "order 2" and "rule 1"."""
    for number, goal in enumerate(plan["goals"], 1):
        yield f"Order {number}", goal["text"], _arrival(goal, bool(plan["proposed"]))
    yield from ((f"Rule {number}", constraint, []) for number, constraint in enumerate(plan["constraints"], 1))
    yield from (("To do", subgoal, []) for subgoal in plan["subgoals"])


def _arrival(goal: Json, proposing: bool) -> list[Span]:
    """The time is the agreed plan's, so it is not given above the steps of a proposal."""
    if goal["delivered"]:
        return [(" ✓", "good")]
    return [] if goal["arrives"] is None or proposing else [(f" · arrives {clock(goal['arrives'])}", "quiet")]


def _journeys(plan: Json, before: Json) -> Iterator[Row]:
    engines = [*(step["engine"] for step in plan["proposed"] or plan["steps"]), *plan["stops"]]
    journeys = {engine: itinerary(plan, engine) for engine in dict.fromkeys(engines)}
    width = max((len(_when(entry)) for entries in journeys.values() for entry in entries), default=0)
    name_width = min(max((cell_len(engine or NO_ENGINE) for engine in journeys), default=0), LONGEST_NAME)
    for engine, entries in journeys.items():
        name = engine or NO_ENGINE
        if entries and cell_len(name) > LONGEST_NAME:
            yield Row([mark(False)], [(name, "heading")])
            name = ""
        for number, entry in enumerate(entries):
            # Every row names its engine, since the first may be scrolled out of sight.
            who: Span = (set_cell_size(name, name_width), "quiet" if number else "heading")
            when: Span = (f" {_when(entry):>{width}} ", "accent")
            agreed = all(step in plan["steps"] for step in entry.steps)
            new = any(step not in before["steps" if agreed else "proposed"] for step in entry.steps)
            done = any(plan["now"] >= step["end"] and plan["now"] > step["start"] for step in entry.steps[-1:])
            note: list[Span] = [(" ✓", "good")] if done else [] if agreed else [(" (proposed)", "quiet")]
            lost = sum(step.get("late", 0) for step in entry.steps)
            delay: list[Span] = [(f" ({duration(lost)} late)", "changed")] if lost else []
            yield Row([mark(new), who, when], [*entry.text, *delay, *note])


def _when(entry: Entry) -> str:
    return period(entry.steps[0]["start"], entry.steps[-1]["end"]) if entry.steps else ""


class PlanPanel(Panel):
    BORDER_TITLE = "Plan"

    def show(self, scene: Scene) -> None:
        rows = list(plan_rows(scene.plan, scene.plan_before))
        self.sheet.show(rows or [Row([mark(False)], [("Nothing is agreed yet.", "quiet")])])
        self.border_subtitle = Content(text) if (text := status(scene.plan)) else None
        self.set_class(scene.plan["dispatched"], "-dispatched")
        self.call_after_refresh(self.reveal_changes)
