"""What each stage makes of a line, for `trains parse`."""

from itertools import groupby

from domain.world import World
from nlu.pipeline import process
from nlu.reader.decoding import Parse
from nlu.reader.labels import Labelled, Marked, write_markup


def markup(text: str, parse: Parse) -> str:
    """The commands share out all of the line, as the markup requires."""
    starts = [0, *(clause.units[0].start for clause in parse.clauses[1:])]
    marked = []
    for clause, start, end in zip(parse.clauses, starts, [*starts[1:], len(text)], strict=True):
        marks: list[tuple[str, int, int]] = []
        for role, run in groupby(zip(clause.roles, clause.units, strict=True), key=lambda pair: pair[0]):
            units = [unit for _, unit in run]
            first, last = max(units[0].start, marks[-1][2] if marks else 0), min(units[-1].end, end)
            marks += [(role, first, last)] if role and first < last else []
        marked += [Marked(clause.mood, clause.verb, clause.supposed, start, end, tuple(marks))] if start < end else []
    return write_markup(Labelled(text, tuple(marked)))


def marked_up(text: str, world: World) -> str:
    return next((markup(text, parse) for parse in process(text, world).user_data["reader"]), "")


def stages(text: str, world: World) -> dict[str, list[str]]:
    data = process(text, world).user_data
    phrases = [unit for unit in data["phrases"] if unit.kind != "word"]
    return {
        "tokens": [" ".join(token.norm for token in data["tokens"])],
        "names": [f"{text[t.start : t.end]} = {t.value}" for t in data["names"] if t.code in "CEG"],
        "phrases": [f"{text[unit.start : unit.end]}: {unit.value or unit.kind}" for unit in phrases],
        "reading": [
            f"{'or ' * bool(n)}{parse.odds:.2f} {markup(text, parse)}" for n, parse in enumerate(data["reader"])
        ],
    }
