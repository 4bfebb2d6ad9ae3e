"""The shared plan: goals, constraints, and each engine's timed steps."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from trains.tui.scene import Json, Scene
from trains.tui.sheet import Panel, Row, Span, mark

LABEL_WIDTH = 6
LONGEST_NAME = 8
NO_ENGINE = "Yard"
VERBS = {"couple": "pick up", "uncouple": "drop off"}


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


def plan_rows(plan: Json, before: Json) -> Iterator[Row]:
    earlier = list(_aims(before))
    for label, text in _aims(plan):
        yield Row([mark((label, text) not in earlier), (label.ljust(LABEL_WIDTH), "heading")], [(text, "plain")])
    steps = plan["proposed"] or plan["steps"]
    width = max((len(period(step["start"], step["end"])) for step in steps), default=0)
    names = {step["engine"]: step["engine"] or NO_ENGINE for step in steps}
    name_width = min(max(map(cell_len, names.values()), default=0), LONGEST_NAME)
    for engine, name in names.items():
        if cell_len(name) > LONGEST_NAME:
            yield Row([mark(False)], [(name, "heading")])
            name = ""
        for number, step in enumerate(step for step in steps if step["engine"] == engine):
            # Every row names its engine, since the first may be scrolled out of sight.
            who: Span = (set_cell_size(name, name_width), "quiet" if number else "heading")
            when: Span = (f" {period(step['start'], step['end']):>{width}} ", "accent")
            agreed = step in plan["steps"]
            new = step not in before["steps" if agreed else "proposed"]
            done = plan["now"] >= step["end"] and plan["now"] > step["start"]
            note: list[Span] = [(" ✓", "good")] if done else [] if agreed else [(" (proposed)", "quiet")]
            yield Row([mark(new), who, when], [(_deed(step), "plain"), *note])


def _aims(plan: Json) -> Iterator[tuple[str, str]]:
    yield from (("Goal", goal["text"]) for goal in plan["goals"])
    yield from (("Limit", constraint) for constraint in plan["constraints"])
    yield from (("To do", subgoal) for subgoal in plan["subgoals"])


def _deed(step: Json) -> str:
    if step["action"] == "move":
        return f"{step['from']} → {step['to']}"
    # The plural of a world's own word is not known here.
    what = " of ".join(filter(None, (step["car"], step["cargo"])))
    count = f"{step['count']} \N{MULTIPLICATION SIGN} " if step["count"] > 1 else ""
    return f"{VERBS.get(step['action'], step['action'])} {count}{what} at {step['at']}"


class PlanPanel(Panel):
    BORDER_TITLE = "Plan"

    def show(self, scene: Scene) -> None:
        rows = list(plan_rows(scene.plan, scene.plan_before))
        self.sheet.show(rows or [Row([mark(False)], [("Nothing is agreed yet.", "quiet")])])
        self.border_subtitle = Content(text) if (text := status(scene.plan)) else None
        self.set_class(scene.plan["dispatched"], "-dispatched")
        self.call_after_refresh(self.reveal_changes)
