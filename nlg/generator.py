"""One reply from the acts of one turn. The acknowledgement is merged with whatever follows it."""

import re
from collections.abc import Iterable
from typing import Any

from domain.acts import Act, Kind
from domain.notes import Note, Offer, note
from domain.world import World
from nlg.realiser import TEMPLATES, realise
from nlg.tabulation import aligned, table_of

OPENERS = ("yes", "no", "right", "no-problem")


def notes_of(act: Act[Any]) -> list[Note]:
    content = act.content
    if isinstance(content, Offer):
        if act.kind is not Kind.REQUEST:
            return [*content.notes[content.told :], content.question]
        again = f"{content.question.topic}-again"  # a saved offer may have a question that is no longer asked
        return [note(again) if again in TEMPLATES else content.question]
    if act.kind is Kind.REPAIR and not (content and isinstance(content[0], Note)):
        return [fact for said in content or () for fact in notes_of(said)] or [note("nothing-said")]
    return list(content or ())


def _asks(act: Act[Any]) -> bool:
    return act.kind in (Kind.WHQ, Kind.REQUEST, Kind.CHECK) or isinstance(act.content, Offer)


def _bare(act: Act[Any]) -> list[Note]:
    """The paper's replies: "Okay.", "Right.", "That's no problem." Only what was asked for or is wrong adds to them."""
    notes = notes_of(act)
    if act.kind in (Kind.ACCEPT, Kind.PROMISE):
        return [fact for fact in notes if fact.topic in ("time-is", "all-delivered", "news-limit", "news-order")]
    return notes[:1] if notes and notes[0].topic in ("yes", "right", "no-problem") else notes


def generate(acts: Iterable[Act[Any]], world: World, terse: bool = False) -> str:
    spoken = [act for act in acts if act.kind.level != "turn-taking" and act.kind not in (Kind.INITIATE, Kind.CONTINUE)]
    # Responses come in the order of what they respond to, but a yes or no opens the reply and a question ends it.
    spoken.sort(key=lambda act: (_asks(act), act.kind is Kind.REQ_REPAIR, act.about or float("inf")))
    parts = [notes for act in spoken if (notes := _bare(act) if terse else notes_of(act))]
    answer = next((notes for notes in parts if notes[0].topic in OPENERS), None)
    kinds = {act.kind for act in spoken}
    if answer:
        parts = [answer, *(notes for notes in parts if notes is not answer)]
    elif kinds & {Kind.ACCEPT, Kind.PROMISE} or (
        Kind.ACK in kinds and all(act.kind is Kind.ACK or act.kind is Kind.REQUEST for act in spoken)
    ):
        parts.insert(0, [note("okay")])
    sentences = dict.fromkeys(
        f"\n{aligned(table_of(fact, world))}\n" if fact.topic == "table" else realise(fact, world)
        for notes in parts
        for fact in notes
    )
    return re.sub(r" ?\n+ ?", "\n", " ".join(sentence[:1].upper() + sentence[1:] for sentence in sentences)).strip()


def tables(acts: Iterable[Act[Any]], world: World) -> list[dict[str, Any]]:
    """The tables in a reply, as data."""
    spoken = [act for act in acts if act.kind.level != "turn-taking" and act.kind is not Kind.INITIATE]
    return [table_of(fact, world) for act in spoken for fact in notes_of(act) if fact.topic == "table"]
