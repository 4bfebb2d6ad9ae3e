"""Each stage's result for one line, for people who study or extend the interpreter."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass

from domain.meaning import View
from nlu.clauses import clauses
from nlu.frames import roles
from nlu.interpreter import interpret
from nlu.moods import moves
from nlu.phrases import phrases
from nlu.quantities import quantities
from nlu.senses import senses
from nlu.tagger import tag
from nlu.words import Word


def brief(value: object) -> str:
    """A meaning, without the fields that have their default values."""
    if is_dataclass(value):
        said = [
            f"{f.name}={brief(getattr(value, f.name))}" for f in fields(value) if getattr(value, f.name) != f.default
        ]
        return f"{type(value).__name__}({', '.join(said)})"
    return f"[{', '.join(map(brief, value))}]" if isinstance(value, tuple) else str(value)


def _tagged(words: Iterable[Word]) -> str:
    return " ".join(f"[{word.tag} {word.norm}]" for word in words)


def stages(text: str, view: View) -> dict[str, list[str]]:
    data = tag(text, view.world).user_data
    counted = quantities(data["words"], view)
    meant = senses(counted)
    grouped = phrases(meant, view)
    found = clauses(grouped)
    utterance = interpret(text, view)
    return {
        **{name: [" ".join(token.norm for token in data[name])] for name in ("tokens", "spelling", "fluent")},
        "words": [_tagged(data["words"])],
        "quantities": [_tagged(counted)],
        "senses": [_tagged(meant)],
        "phrases": [_tagged(grouped)],
        "clauses": [" ".join([*(f"({link})" for link in sorted(clause.links)), clause.norm]) for clause in found],
        "moods": [
            f"{move.mood}: {' / '.join(c.norm for c in (*move.premises, *move.clauses))}"
            for move in moves(clauses(grouped))
        ],
        "left over": [word.text for clause in found for said in roles(clause, view) for word in said.left_over],
        "acts": [f"{act.kind} {brief(act.content or '')}".strip() for act in utterance.acts],
        "trouble": [brief(trouble) for trouble in utterance.trouble],
    }
