"""Charts as one HTML page that needs nothing else. Each row draws its own piece of each line, so pages can break."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from trains.research.chart.layout import Chart, Lanes, lanes
from trains.text import harmless
from trains.turn import Json

UNITS_KEY = (
    "A bracket on the left is a discourse unit, with the states that it reaches: 1 under way, 2 the hearer asks for a "
    "repair, 3 the hearer repairs, 4 the speaker asks for a repair, F grounded, D cancelled."
)
ARCS_KEY = (
    "An arc on the right runs from the utterance that raised an obligation to the one that met it. It is dashed if the "
    "obligation was dropped or lapsed, and ends in a ring if it is still open."
)
GUESSED = "The acts are guessed (?), and often wrong."


def page(title: str, charts: Iterable[tuple[str, Chart]]) -> Iterator[str]:
    style = (files("trains_data") / "chart.css").read_text(encoding="utf-8")
    yield '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{_text(title)}</title>\n<style>\n{style}</style>\n<h1>{_text(title)}</h1>"
    for number, (heading, chart) in enumerate(charts):
        yield from [f'<p class="key">{UNITS_KEY * bool(chart.units)} {ARCS_KEY}</p>'] * (number == 0)
        yield from [f'<p class="key"><b>{GUESSED}</b></p>'] * (number == 0 and chart.guessed)
        yield from [f"<h2>{_text(heading)}</h2>"] * bool(heading)
        yield from _rows(chart)
    yield "</html>"


def _rows(chart: Chart) -> Iterator[str]:
    brackets, arcs = lanes(chart.units)[::-1], lanes(chart.arcs)
    for index, row in enumerate(chart.rows):
        side = "first" if row.speaker == chart.rows[0].speaker else "second"
        speech = "".join(f"<p>{_text(p)}</p>" if isinstance(p, str) else _table(p) for p in row.pieces())
        yield (
            f'<div class="row {side}">{_cells(brackets, index, "unit")}'
            f'<div class="utterance"><div class="who">({row.number}) <b>{_text(row.speaker)}</b></div>'
            f'<div class="said"><div class="words">{speech or "<i>(an empty line)</i>"}</div>'
            f'<div class="acts">{_text(" · ".join(row.acts))}</div></div>'
            f'<div class="notes">{"<br>".join(map(_text, row.notes))}</div></div>{_cells(arcs, index, "arc")}</div>'
        )


def _table(table: Json) -> str:
    heading = "".join(f"<th>{_text(name)}</th>" for name in table["columns"])
    rows = "".join(f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in row)}</tr>" for row in table["rows"])
    return f"<table><caption>{_text(table['title'])}</caption><thead><tr>{heading}</tr></thead>{rows}</table>"


def _cells(packed: Lanes, row: int, kind: str) -> str:
    cells = []
    for lane in packed:
        span = lane.get(row)
        mark = f"<b>{escape(span.marks[row])}</b>" if span and row in span.marks else ""
        cells.append(
            f'<div class="{kind} {span.piece(row)} {span.fate}">{mark}</div>' if span else f'<div class="{kind}"></div>'
        )
    return "".join(cells)


def _text(text: str) -> str:
    return escape(harmless(text))
