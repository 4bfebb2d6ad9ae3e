"""An analysis in each of its forms. Each report yields lines, and all but the chart keep no more than one utterance."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from rich.cells import set_cell_size

from trains.research.analysis.analysis import Analysis
from trains.research.chart import html
from trains.research.chart.layout import Chart, Span
from trains.text import csv_line, harmless
from trains.turn import Json

COLUMNS = (
    "dialogue",
    "number",
    "speaker",
    "text",
    "acts",
    "guessed",
    "raises",
    "meets",
    "speaker_owes",
    "hearer_owes",
    "initiative",
)
SUMMARY = ("dialogue", "utterances", "raised", "met", "unmet", "mean_open", "longest_open", "deepest")
SPEAKERS = ("speaker_1", "initiative_1", "open_1", "speaker_2", "initiative_2", "open_2")
WIDTHS = (4, 10, 36, 16, 11, 6)
MOST_LISTED = 3


def _owed(stack: list[Json], most: int | None = None) -> str:
    listed = [f"{owed['type']} ({owed['from']})" for owed in stack[:most]]
    return "; ".join(listed + [f"{len(stack) - len(listed)} more"] * (len(stack) > len(listed)))


def _kinds(said: Json) -> list[str]:
    return [act["kind"] + "?" * said["guessed"] for act in said["acts"]] + [
        f"<{tag}>" for tag in said.get("unknown", ())
    ]


def _cut(cells: Iterable[str]) -> str:
    *fixed, last = map(harmless, cells)
    sized = (set_cell_size(c if len(c) <= w else c[: w - 1] + "…", w) for c, w in zip(fixed, WIDTHS, strict=True))
    return "  ".join([*sized, last]).rstrip()


def as_table(analysis: Analysis, summary: bool) -> Iterator[str]:
    for dialogue, utterances in analysis:
        yield from [f"Dialogue {harmless(dialogue.name or '')}"] * bool(dialogue.name)
        yield from [_cut(["#", "Speaker", "Text", "Acts", "Raises", "Meets", "Owed afterwards"])] * (not summary)
        guessed = False
        for said in utterances:
            guessed = said["guessed"]
            stacks = " | ".join(
                f"{who}: {_owed(stack, MOST_LISTED)}" for who, stack in said["obligations"].items() if stack
            )
            raises, meets = ", ".join(o["type"] for o in said["raises"]), ", ".join(map(str, said["meets"]))
            cells = [str(said["number"]), said["speaker"], said["text"], ", ".join(_kinds(said)), raises, meets, stacks]
            yield from [] if summary else [_cut(cells)]
        yield from [""] * (not summary)
        yield from map(
            harmless, [*summed_up(dialogue.summary), *["The acts are guessed (?), and often wrong."] * guessed, ""]
        )


def summed_up(total: Json) -> Iterator[str]:
    yield f"Utterances: {total['utterances']}."
    yield f"Obligations: {total['raised']} raised, {total['met']} met, {total['unmet']} unmet."
    if total["met"]:
        yield f"Utterances until one was met: {total['mean_open']:g} on average, {total['longest_open'] or 0} at most."
    yield f"Most open at once: {total['deepest']}."
    yield from (f"Left unmet by {who}: {_owed(stack)}." for who, stack in total["open"].items() if stack)
    yield f"Initiative, in utterances: {', '.join(f'{who} {count}' for who, count in total['initiative'].items())}."


def _summaries(analysis: Analysis) -> Iterator[Json]:
    for dialogue, utterances in analysis:
        deque(utterances, maxlen=0)
        yield dialogue.summary


def as_json(analysis: Analysis, summary: bool) -> Iterator[str]:
    return map(json.dumps, _summaries(analysis) if summary else (said for _, own in analysis for said in own))


def as_csv(analysis: Analysis, summary: bool) -> Iterator[str]:
    yield csv_line((*SUMMARY, *SPEAKERS) if summary else COLUMNS)
    for total in _summaries(analysis) if summary else ():
        each = [
            cell
            for who, stack in total["open"].items()
            for cell in (who, total["initiative"].get(who, 0), _owed(stack))
        ]
        yield csv_line([*(total[name] for name in SUMMARY), *each])
    for said in (said for _, own in analysis for said in own):
        own, others = (
            next(s for who, s in said["obligations"].items() if (who == said["speaker"]) is mine)
            for mine in (True, False)
        )
        lists = {
            "acts": "; ".join(act["kind"] for act in said["acts"]),
            "raises": "; ".join(owed["type"] for owed in said["raises"]),
            "meets": "; ".join(map(str, said["meets"])),
        }
        row = said | lists | {"speaker_owes": _owed(own), "hearer_owes": _owed(others)}
        yield csv_line([row[name] for name in COLUMNS])


def charted(utterances: Iterable[Json]) -> Chart:
    """They may begin in the middle of a dialogue."""
    chart, arcs = Chart(), dict[int, list[Span]]()
    for said in utterances:
        chart.first = chart.first if chart.rows else said["number"]
        row = chart.add(said["speaker"], said["text"], _kinds(said))
        arcs[said["number"]] = [chart.oblige(row, owed["by"], owed["type"]) for owed in said["raises"]]
        for number, reason in (*((n, None) for n in said["meets"]), *((n, "buried") for n in said["drops"])):
            if arcs.get(number):
                chart.close(arcs[number].pop(), row, reason)
    return chart


def as_html(analysis: Analysis, summary: bool) -> Iterator[str]:
    return html.page("Discourse obligations", ((dialogue.name or "", charted(own)) for dialogue, own in analysis))


REPORTS: dict[str, Callable[[Analysis, bool], Iterator[str]]] = {
    "table": as_table,
    "json": as_json,
    "csv": as_csv,
    "html": as_html,
}
