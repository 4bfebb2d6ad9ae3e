"""An analysis in each of its forms. Each report yields lines, and all but the chart keep no more than one utterance."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from rich.cells import set_cell_size

from trains.research.analysis.analysis import Analysis, Dialogue
from trains.research.analysis.overhearing import TYPES
from trains.research.chart import html
from trains.research.chart.layout import Chart, Span
from trains.text import csv_line, harmless
from trains.turn import Json

COLUMNS = "dialogue,number,speaker,text,acts,guessed,raises,meets,speaker_owes,hearer_owes,initiative,lapses"
SUMMARY = ("dialogue", "utterances", "raised", "met", "unmet", "mean_open", "longest_open", "deepest")
FATES, AGREEMENT = ("raised", "met", "lapsed"), ("precision", "recall", "f1")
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
        for said in utterances:
            stacks = " | ".join(
                f"{who}: {_owed(stack, MOST_LISTED)}" for who, stack in said["obligations"].items() if stack
            )
            raises, meets = ", ".join(o["type"] for o in said["raises"]), ", ".join(map(str, said["meets"]))
            lapses = f"lapsed: {', '.join(map(str, said['lapses']))}" if said["lapses"] else ""
            stacks = " | ".join(filter(None, [lapses, stacks]))
            cells = [str(said["number"]), said["speaker"], said["text"], ", ".join(_kinds(said)), raises, meets, stacks]
            yield from [] if summary else [_cut(cells)]
        yield from [""] * (not summary)
        yield from map(harmless, [*summed_up(dialogue.summary), *[html.GUESSED] * (not analysis.transcript.tagged), ""])


def summed_up(total: Json) -> Iterator[str]:
    yield f"Utterances: {total['utterances']}."
    for name, each in (("Obligations", total), *((f"  {name}", each) for name, each in total["types"].items())):
        lapsed = f" ({each['lapsed']} lapsed)" * bool(each["lapsed"])
        yield f"{name}: {each['raised']} raised, {each['met']} met, {each['unmet']} unmet{lapsed}."
    if total["met"]:
        yield f"Utterances until one was met: {total['mean_open']:g} on average, {total['longest_open'] or 0} at most."
    yield f"Most open at once: {total['deepest']}."
    yield from (f"Left unmet by {who}: {_owed(stack)}." for who, stack in total["open"].items() if stack)
    yield f"Initiative, in utterances: {', '.join(f'{who} {count}' for who, count in total['initiative'].items())}."
    yield from [f"Against reply_to: {agreed(total['agreement'])}"] if "agreement" in total else ()


def agreed(links: Json) -> str:
    precision, recall, f1 = ("none" if links[name] is None else f"{links[name]}%" for name in AGREEMENT)
    counts = f"{links['right']} right of {links['found']} found; {links['labelled']} labelled"
    return f"precision {precision}, recall {recall}, F1 {f1} ({counts})."


def _finished(analysis: Analysis) -> Iterator[Dialogue]:
    for dialogue, utterances in analysis:
        deque(utterances, maxlen=0)
        yield dialogue


def as_json(analysis: Analysis, summary: bool) -> Iterator[str]:
    objects = (each.summary for each in _finished(analysis)) if summary else (s for _, own in analysis for s in own)
    return map(json.JSONEncoder(check_circular=False).encode, objects)


def _owes(dialogue: Dialogue, stacks: Json, speaker: str) -> str:
    """All that they could meet."""
    owed = [owed for who, stack in stacks.items() if who != dialogue.hearer(speaker) for owed in stack]
    return _owed(sorted(owed, key=lambda each: -each["from"]))


def _summary_csv(analysis: Analysis) -> Iterator[str]:
    seats = range(1, max(2, *map(len, analysis.transcript.casts)) + 1)
    names = [*SUMMARY, *(f"{name}_{n}" for n in seats for name in ("speaker", "initiative", "open")), "lapsed"]
    names += [*(f"{name}_{fate}" for name in TYPES for fate in FATES), *AGREEMENT * analysis.transcript.linked]
    yield csv_line(names)
    for dialogue in _finished(analysis):
        row = (total := dialogue.summary) | total.get("agreement", {})
        row |= {f"{name}_{fate}": dialogue.tally.types[name][fate] for name in TYPES for fate in FATES}
        for n, who in enumerate(dialogue.pair or dialogue.speakers, 1):
            row[f"speaker_{n}"], row[f"initiative_{n}"] = who, total["initiative"].get(who, 0)
            row[f"open_{n}"] = _owes(dialogue, total["open"], who)
        yield csv_line(map(row.get, names))


def as_csv(analysis: Analysis, summary: bool) -> Iterator[str]:
    yield from _summary_csv(analysis) if summary else [COLUMNS]
    for dialogue, said in () if summary else ((dialogue, said) for dialogue, own in analysis for said in own):
        row = said | {name: "; ".join(map(str, said[name])) for name in ("meets", "lapses")}
        row["acts"] = "; ".join(act["kind"] for act in said["acts"])
        row["raises"] = "; ".join(owed["type"] for owed in said["raises"])
        row["speaker_owes"] = _owes(dialogue, said["obligations"], said["speaker"])
        row["hearer_owes"] = _owed(said["obligations"].get(dialogue.hearer(said["speaker"]), []))
        yield csv_line(map(row.get, COLUMNS.split(",")))


def charted(utterances: Iterable[Json]) -> Chart:
    """They may begin in the middle of a dialogue."""
    chart, arcs = Chart(), dict[tuple[int, str], Span]()
    for said in utterances:
        chart.first, chart.guessed = chart.first if chart.rows else said["number"], said["guessed"]
        row = chart.add(said["speaker"], said["text"], _kinds(said))
        arcs |= {(said["number"], o["type"]): chart.oblige(row, o["by"], o["type"]) for o in said["raises"]}
        still = {(owed["from"], owed["type"]) for stack in said["obligations"].values() for owed in stack}
        for source, name in [key for key in reversed(arcs) if key not in still]:
            reason = None if source in said["meets"] else "lapsed" if source in said["lapses"] else "buried"
            chart.close(arcs.pop((source, name)), row, reason)
    return chart


def as_html(analysis: Analysis, summary: bool) -> Iterator[str]:
    return html.page("Discourse obligations", ((dialogue.name or "", charted(own)) for dialogue, own in analysis))


REPORTS: dict[str, Callable[[Analysis, bool], Iterator[str]]] = {
    "table": as_table,
    "json": as_json,
    "csv": as_csv,
    "html": as_html,
}
