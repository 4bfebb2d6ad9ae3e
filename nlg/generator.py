"""One reply from the acts of one turn. The acknowledgement is merged with whatever follows it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from domain.notes import Note, note
from domain.offers import Offer
from domain.world import World
from nlg.realiser import realise
from nlg.tabulation import laid_out, table_of
from nlg.words import TEMPLATES

SETBACKS = {
    "breaks",
    "misses-least",
    "misses-least-of-all",
    "never",
    "too-late",
    "clash",
    "cannot-be-met",
    "arrives-late",
    "work-late",
}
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
    return act.kind in (Kind.WHQ, Kind.YNQ, Kind.REQUEST, Kind.CHECK) or isinstance(act.content, Offer)


def _bare(act: Act[Any]) -> list[Note]:
    """The paper's replies: "Okay.", "Right.", "That's no problem." Only what was asked for or is wrong adds to them."""
    notes = notes_of(act)
    if act.kind in (Kind.ACCEPT, Kind.PROMISE):
        return [fact for fact in notes if fact.topic in ("time-is", "all-delivered", "news-limit", "news-order")]
    return notes[:1] if notes and notes[0].topic in ("yes", "right", "no-problem") else notes


def generate(acts: Iterable[Act[Any]], world: World) -> str:
    return joined(voiced(acts, world))


def joined(acts: Iterable[Act[Any]]) -> str:
    return _tidy(" ".join(act.words for act in acts if act.words))


def voiced(acts: Iterable[Act[Any]], world: World, terse: bool = False, assuring: bool = False) -> list[Act[Any]]:
    """The acts with their words, in the order said. `assuring` says that an acknowledgement was asked for."""
    spoken = [act for act in acts if act.kind.level != "turn-taking" and act.kind not in (Kind.INITIATE, Kind.CONTINUE)]
    # Responses come in the order of what they respond to, but a yes or no opens the reply and a question ends it.
    spoken.sort(key=lambda act: (_asks(act), act.kind is Kind.REQ_REPAIR, act.about or float("inf")))
    parts = [(act, _bare(act) if terse else notes_of(act)) for act in spoken]
    if any(fact.topic == "table" for _, notes in parts for fact in notes):  # the plan itself shows that
        parts = [(act, [fact for fact in notes if fact.topic != "there-is-time"]) for act, notes in parts]
    first = next((part for part in parts if part[1] and part[1][0].topic in OPENERS), None)
    if first is None and (opening := _opening(spoken, assuring)):
        first = next(part for part in parts if part[0] is opening)
        first[1].insert(0, note("got-it" if assuring else "okay"))
    said, worded = set[str](), []
    for act, notes in sorted(parts, key=lambda part: part is not first):
        sentences = [
            sentence for sentence in dict.fromkeys(_sentence(fact, world) for fact in notes) if sentence not in said
        ]
        said.update(sentences)
        worded.append(replace(act, words=" ".join(sentences)))
    return worded


def _opening(spoken: list[Act[Any]], assuring: bool) -> Act[Any] | None:
    """The act that "Okay." voices, if any does."""
    kinds = {act.kind for act in spoken}
    sure = assuring and not kinds & {Kind.REQ_REPAIR, Kind.REQ_ACK}
    # The acknowledgement is made all the same, but "Okay." would not go with an objection, or add to a reminder.
    agrees = kinds & {Kind.ACCEPT, Kind.PROMISE} and not any(map(_objects, spoken))
    if agrees or sure or kinds <= {Kind.ACK}:
        bare = [act for act in spoken if act.kind is Kind.ACK or (act.kind is Kind.ACCEPT and not act.content)]
        return next(iter(bare or [act for act in spoken if act.kind in (Kind.ACCEPT, Kind.PROMISE)]), None)
    return None


def _objects(act: Act[Any]) -> bool:
    topics = [fact.topic for fact in notes_of(act)]
    return (
        act.kind is Kind.REJECT
        or (act.kind is Kind.EVAL and "no-problem" not in topics)
        or bool(set(topics) & SETBACKS)
    )


def _sentence(fact: Note, world: World) -> str:
    words = f"\n{laid_out(table_of(fact, world))}\n" if fact.topic == "table" else realise(fact, world)
    return words[:1].upper() + words[1:]


def _tidy(text: str) -> str:
    return re.sub(r" ?\n+ ?", "\n", re.sub(r'([?!]")\.', r"\1", text)).strip()


def tables(acts: Iterable[Act[Any]], world: World) -> list[dict[str, Any]]:
    """The tables in a reply, as data."""
    spoken = [act for act in acts if act.kind.level != "turn-taking" and act.kind is not Kind.INITIATE]
    return [table_of(fact, world) for act in spoken for fact in notes_of(act) if fact.topic == "table"]
