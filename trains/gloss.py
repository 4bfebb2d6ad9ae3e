"""A few readable words for the content of an act, for the discourse-context panel and for logs."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from domain.meaning import Change, Clause, Question, Trouble
from domain.notes import Note, Offer
from domain.world import World
from nlg import clock, generate, realise


def _clause(clause: Clause) -> str:
    if clause.force == "say":
        return clause.frame
    slots = [
        slot.words if slot.role in ("engine", "cars", "ref") or slot.value is None else f"{slot.role} {slot.words}"
        for slot in clause.slots
    ]
    force = {"do": "", "dont": "don't"}.get(clause.force, clause.force)
    return " ".join(filter(None, [force, clause.frame * (clause.frame != "any"), *slots]))


def gloss(act: Act[Any], world: World) -> str:
    match act.content:
        case Change(clauses):
            return "; ".join(map(_clause, clauses))
        case Question(clause, supposing):
            return "; ".join(map(_clause, (*supposing, clause)))
        case Clause("say", "promise" | "unsure" | "repeat") as clause:
            return clause.text
        case Clause() as clause:
            return _clause(clause)
        case Trouble(_, words):
            return f'"{words}"'
        case Offer(notes=notes, question=question):
            return realise(notes[-1] if notes else question, world)
        case (Note("dispatched", facts), *_):
            return f"every goal, by {clock(dict(facts)['time'])}"
        case (Note(), *_) as notes:
            return generate([replace(act, kind=Kind.INFORM, content=notes[:2])], world).partition("\n")[0]
    return ""
