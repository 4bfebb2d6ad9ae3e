"""What each stage makes of a line, for `trains parse`."""

from itertools import groupby

from domain.world import World
from nlu.pipeline import process
from nlu.reader.decoding import Reading
from nlu.reader.labels import Marked, write_markup


def markup(text: str, clauses: list[Reading], whole: bool = True) -> str:
    """With `whole`, the clauses share out all of the line, as the markup requires."""
    starts = [clause.units[0].start for clause in clauses]
    ends = [*starts[1:], len(text) if whole else clauses[-1].units[-1].end] if clauses else []
    marked = []
    for clause, start, end in zip(clauses, [0, *starts[1:]] if whole else starts, ends, strict=False):
        slots: list[tuple[str, int, int]] = []
        for role, run in groupby(zip(clause.roles, clause.units, strict=True), key=lambda pair: pair[0]):
            units = [unit for _, unit in run]
            first, last = max(units[0].start, slots[-1][2] if slots else 0), min(units[-1].end, end)
            slots += [(role, first, last)] if role and first < last else []
        marked += [Marked(clause.force, clause.frame, start, end, tuple(slots))] if start < end else []
    return write_markup(text, marked)


def marked_up(text: str, world: World) -> str:
    return markup(text, [ranked[0] for ranked in process(text, world).user_data["reader"]])


def stages(text: str, world: World) -> dict[str, list[str]]:
    data = process(text, world).user_data
    phrases = [unit for unit in data["phrases"] if unit.kind != "word"]
    return {
        "tokens": [" ".join(token.norm for token in data["tokens"])],
        "names": [f"{text[t.start : t.end]} = {t.value}" for t in data["names"] if t.code in "CEG"],
        "phrases": [f"{text[unit.start : unit.end]}: {unit.value or unit.kind}" for unit in phrases],
        "reading": [
            f"{'or ' * bool(n)}{reading.odds:.2f} {markup(text, [reading], whole=False)}"
            for ranked in data["reader"]
            for n, reading in enumerate(ranked)
        ],
    }
