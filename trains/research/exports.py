"""A saved conversation in other forms. Each export yields lines."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from trains.research.chart import html, latex
from trains.research.chart.layout import chart_of
from trains.scripts.cue import Cue
from trains.scripts.writer import script_lines
from trains.store.rows import Entry, Heading
from trains.text import csv_line, harmless, markdown

COLUMNS = ("engine", "action", "from", "to", "start", "end", "start_hours", "end_hours", "cars")


def transcript(heading: Heading, entries: Iterable[Entry]) -> Iterator[str]:
    yield harmless(_title(heading))
    yield ""
    yield from (f"{speaker[0]}> {harmless(text)}".rstrip() for speaker, text in _speeches(entries))


def as_markdown(heading: Heading, entries: Iterable[Entry]) -> Iterator[str]:
    yield f"# {markdown(_title(heading))}"
    for speaker, text in _speeches(entries):
        yield ""
        yield f"**{speaker}:** {markdown(text.strip()) or '*(an empty line)*'}"


def as_json_lines(heading: Heading, entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        yield json.dumps(entry.turn | {"number": entry.number, "at": entry.at, "cue": entry.cue.kind})


def as_script(heading: Heading, entries: Iterable[Entry]) -> Iterator[str]:
    settings = {name: getattr(heading, name) for name in ("problem", "initiative", "persona", "scenario", "policy")}
    return script_lines(heading.world_toml, settings, _replayable(entries))


def _replayable(entries: Iterable[Entry]) -> list[tuple[Cue, dict[str, Any]]]:
    """A line that the built-in reader would not read so by itself is given as its commands."""
    turns: list[tuple[Cue, dict[str, Any]]] = []
    held = 0  # the lines at the end that kept the turn; the next one's commands include theirs
    # A turn that was cancelled changed nothing, and a replay would not be cancelled.
    for cue, turn in ((entry.cue, entry.turn) for entry in entries if not entry.given_up):
        keeps = not turn["reply"] and any(act["kind"] == "keep-turn" for act in turn["acts"]["user"])
        if (cue.reading or cue.outside) and turn["commands"] and not keeps and not (cue.text or "").startswith("/"):
            turns[len(turns) - held :] = [(replace(cue, text=" | ".join(turn["commands"])), turn)]
        else:
            turns.append((cue, turn))
        held = held + 1 if keeps else 0
    return turns


def as_timetable(heading: Heading, entries: Iterable[Entry]) -> Iterator[str]:
    """The agreed plan as it stood at the end, in order of time."""
    steps: list[dict[str, Any]] = []
    for entry in entries:
        steps = entry.turn["plan"]["steps"]
    return timetable_csv(steps)


def timetable_csv(steps: list[dict[str, Any]]) -> Iterator[str]:
    yield csv_line(COLUMNS)
    for step in sorted(steps, key=lambda step: step["start"]):
        names = step["engine"] or "", step["action"], step.get("from") or step["at"], step.get("to", "")
        times = step["start"], step["end"]
        cars = " and ".join(map(_cars, step.get("cars", [step])))
        yield csv_line([*names, *map(_clock, times), *(round(time, 4) for time in times), cars])


def as_chart(heading: Heading, entries: Iterable[Entry]) -> Iterator[str]:
    return html.page(_title(heading), [("", chart_of(entry.turn for entry in entries))])


def as_examples(heading: Heading, entries: Iterable[Entry]) -> Iterator[str]:
    return latex.document(_title(heading), chart_of(entry.turn for entry in entries))


EXPORTS: dict[str, Callable[[Heading, Iterable[Entry]], Iterator[str]]] = {
    "markdown": as_markdown,
    "jsonl": as_json_lines,
    "script": as_script,
    "csv": as_timetable,
    "html": as_chart,
    "latex": as_examples,
}


def _title(heading: Heading) -> str:
    return f"A conversation on {heading.world}" + (f", problem {heading.problem}" if heading.problem else "")


def _speeches(entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    for entry in entries:
        if entry.turn["user"] is not None:
            yield "User", entry.turn["user"]
        if entry.turn["reply"]:
            yield "System", " ".join(entry.turn["reply"].split("\n"))


def _cars(cars: dict[str, Any]) -> str:
    return f"{cars['count']} x {cars['car'] or 'car'}" + (f" of {cars['cargo']}" if cars["cargo"] else "")


def _clock(hours: float) -> str:
    """Past the first day the hours go on counting, as in railway timetables: 25:30."""
    return "{:02}:{:02}".format(*divmod(round(hours * 60), 60))
