"""A table's note as data, and as aligned text."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size

from domain.notes import Note, note
from domain.world import World
from nlg.realiser import realise
from nlg.words import TEMPLATES


def table_of(table: Note, world: World) -> dict[str, Any]:
    if table.words:
        return dict(table.words)
    facts = dict(table.facts)
    rows = [["" if cell is None else realise(note("cell", value=cell), world) for cell in row] for row in facts["rows"]]
    return {
        "title": TEMPLATES[f"title-{facts['name']}"],
        "columns": TEMPLATES[f"columns-{facts['name']}"].split(", "),
        "rows": rows,
    }


def laid_out(table: dict[str, Any]) -> str:
    return "\n".join([f"{table['title']}:", *aligned([table["columns"], *table["rows"]])])


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]
