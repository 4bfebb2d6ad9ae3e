"""A reply as lines of a given width, with its tables fitted to them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from trains.text import one_line, visible
from trains.turn import Json

Line = tuple[str, str]  # a tone, and text
NARROWEST_COLUMN = 2  # a wide character needs this


def wrapped(text: str, width: int) -> list[str]:
    return [line.plain for line in Content(visible(text)).wrap(width)]


def reply_lines(reply: str, tables: Sequence[Json], width: int) -> Iterator[Line]:
    """Each table is drawn where the reply has it as plain text."""
    for table in tables:
        from nlg.tabulation import laid_out  # not needed for the first paint

        before, found, after = reply.partition(laid_out(table))
        if found:
            yield from _prose(before, width)
            yield from table_lines(table, width)
            reply = after
    yield from _prose(reply, width)


def _prose(text: str, width: int) -> list[Line]:
    return [("assistant", line) for line in wrapped(text.strip(), width)] if text.strip() else []


def table_lines(table: Json, width: int) -> Iterator[Line]:
    """Where room is short, a first column that repeats itself becomes headings, and the widest columns wrap."""
    columns, *rows = ([one_line(cell) for cell in row] for row in (table["columns"], *table["rows"]))
    roomy = _span(_widths([columns, *rows]), 2) <= width
    groups = [(name, [row[1:] for row in own]) for name, own in groupby(rows, lambda row: row[0])]
    if roomy or len(groups) == len(rows):
        groups = [("", rows)]
    else:
        columns = columns[1:]
    gap = 2 if roomy else 1
    widths = _widths([columns, *(row for _, own in groups for row in own)])
    while _span(widths, gap) > width and max(widths) > NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    title = f"─ {one_line(table['title'])} "
    across = min(max(_span(widths, gap), cell_len(title) + 1), width)
    yield "rule", set_cell_size(title + "─" * across, across)
    yield from (("heading", line) for line in _row(columns, widths, gap))
    for name, own in groups:
        yield from (("heading", line) for line in wrapped(name, width) if name)
        yield from (("assistant", line) for row in own for line in _row(row, widths, gap))
    yield "rule", "─" * across


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(1, *map(cell_len, column)) for column in zip(*rows, strict=True)]


def _span(widths: Sequence[int], gap: int) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def _row(cells: Sequence[str], widths: Sequence[int], gap: int) -> Iterator[str]:
    for pieces in zip_longest(*map(wrapped, cells, widths), fillvalue=""):
        yield (" " * gap).join(map(set_cell_size, pieces, widths)).rstrip()
