"""A few readable words for the content of an act, for the discourse-context panel and for logs."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from domain.commands import Message, Trouble
from domain.notes import Note
from domain.offers import Offer
from domain.world import World
from nlg import clock, generate, realise


def gloss(act: Act[Any], world: World) -> str:
    match act.content:
        case Message(commands) if commands[-1].says("promise", "unsure", "repeat"):
            return commands[-1].words
        case Message(commands):
            return "; ".join(realise(command, world) for command in commands)
        case Trouble(_, words):
            return f'"{words}"'
        case Offer(notes=notes, question=question):
            return realise(next((fact for fact in notes if fact.topic != "table"), question), world)
        case (Note("dispatched", facts), *_):
            return f"every goal, by {clock(dict(facts)['time'])}"
        case (Note(), *_) as notes:
            return generate([replace(act, kind=Kind.INFORM, content=notes[:2])], world).partition("\n")[0]
    return ""
