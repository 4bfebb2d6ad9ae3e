"""What the plan panel lists for an engine: each stop with the way there and its work, and any step that has no stop."""

from collections.abc import Iterator
from dataclasses import dataclass

from trains.tui.indented import Span
from trains.turn import Json

VERBS = {"couple": "pick up", "uncouple": "drop off"}


@dataclass(frozen=True)
class Entry:
    steps: list[Json]  # none, for a stop at which nothing can happen as the plan stands
    text: list[Span]


def itinerary(plan: Json, engine: str | None) -> list[Entry]:
    """Proposed steps have no stops yet, nor has work in a yard, nor a turn that was saved before plans had them."""
    steps = [step for step in plan["proposed"] or plan["steps"] if step["engine"] == engine]
    entries = []
    for entry in _stops(plan, engine):
        if not all(step in steps for step in entry.steps) or (plan["proposed"] and not entry.steps):
            continue  # the proposal does it otherwise
        while entry.steps and steps[0] not in entry.steps:
            entries.append(_alone(steps.pop(0)))
        entries.append(entry)
        for step in entry.steps:
            steps.remove(step)
    return entries + [_alone(step) for step in steps]


def _stops(plan: Json, engine: str | None) -> Iterator[Entry]:
    moves = [step for step in plan["steps"] if step["engine"] == engine and step["action"] == "move"]
    for stop in plan["stops"].get(engine, ()):
        way = [move for move in moves if stop["arrives"] is not None and move["end"] <= stop["arrives"]]
        moves = moves[len(way) :]
        if way:
            via = ", ".join(move["from"] for move in way[1:])
            origin: Span = (f"{way[0]['from']} → ", "plain")
            yield Entry(way, [origin, (stop["city"], "heading"), (via and f" via {via}", "quiet")])
        elif not stop["work"]:
            yield Entry([], [(stop["city"], "heading")])
        yield from (Entry([work], [(f"└ {_work(work)}", "plain")]) if way else _alone(work) for work in stop["work"])


def _alone(step: Json) -> Entry:
    text = f"{step['from']} → {step['to']}" if step["action"] == "move" else f"{_work(step)} at {step['at']}"
    return Entry([step], [(text, "plain")])


def _work(step: Json) -> str:
    # The plural of a world's own word is not known here.
    what = " of ".join(filter(None, (step["car"], step["cargo"])))
    count = f"{step['count']} \N{MULTIPLICATION SIGN} " if step["count"] > 1 else ""
    return f"{VERBS.get(step['action'], step['action'])} {count}{what}"
