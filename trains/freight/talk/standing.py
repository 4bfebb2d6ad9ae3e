"""How the two of us stand: what each owes and believes, and what the user has put off or declined to say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from domain.meaning import Clause, Engines, Stock
from domain.notes import Note, Offer, note
from domain.resolve.referents import located
from nlg import realise
from trains.discourse.context import Duty
from trains.freight.answers.answer import Answer
from trains.freight.answers.lookups import whereabouts
from trains.freight.desk import Desk
from trains.freight.expectation import Choice
from trains.freight.outcome import Outcome, say
from trains.freight.talk.repairs import MOST_NAMES, is_false, quoted


def obligations(desk: Desk, clause: Clause) -> Answer:
    context = desk.discourse
    yours = [
        note(f"owed-{owed.duty}", words=_asked(desk, owed.act))
        for owed in context.other_obligations
        if not (owed.duty is Duty.ADDRESS and context.my_proposal)
    ]
    reminded = len(yours) < len(context.other_obligations)
    notes = [note("you-owe", things=yours)] if yours else [] if reminded else [note("you-owe-nothing")]
    notes += [note("verdict-owed" if reminded else "proposal-open")] if context.my_proposal else []
    notes += [note("you-promised", words=quoted(promise.words)) for promise in _promises(desk)]
    mine = [quoted(owed.act.words) for owed in context.my_obligations]
    notes += [note("i-owe", words=words) for words in mine] or [note("i-owe-nothing")]
    return Answer(notes + [note("committed")] * desk.running.committed)


def _asked(desk: Desk, question: Act[Any]) -> str:
    content: Any = question.content
    return realise(content.question if isinstance(content, Offer) else content[-1], desk.world)


def _promises(desk: Desk) -> list[Act[Any]]:
    return [owed.act for owed in desk.discourse.other_commitments if owed.act.kind is Kind.PROMISE]


def recalling(outcome: Outcome) -> Outcome:
    """A promise of the user's is recalled once, when a plan is to be settled without what was promised."""
    desk, promises = outcome.desk, _promises(outcome.desk)
    settles = any(act.kind in (Kind.SUGGEST, Kind.OFFER, Kind.PROMISE) for act in outcome.acts)
    if not settles or not promises or promises[-1].id <= desk.memory.recalled:
        return outcome
    reminder = say(Kind.INFORM, note("recall-promise", words=quoted(promises[-1].words)))
    return replace(outcome, desk=desk.remembering(recalled=promises[-1].id), acts=(reminder, *outcome.acts))


def declined(desk: Desk, answer: Act[Any]) -> Desk:
    """The user can't or won't say. I offer the choices, if they are few, and let the question rest."""
    if isinstance(desk.asked, Choice):  # then I suggest one
        return replace(desk, asked=None)
    asked = (owed.act.content for owed in desk.discourse.other_obligations if owed.act.id == answer.about)
    topic, world = next((notes[0].topic for notes in asked if notes), ""), desk.world
    names = {"ask-destination": list(world.city), "ask-cargo": list(world.car_for)}.get(topic, [])
    choice = (
        [note("choices", names=names)]
        if 0 < len(names) <= MOST_NAMES
        else [note("choice-most")] * (topic == "ask-count")
    )
    return replace(desk, asked=None).remembering(resting=(note("let-it-rest"), *choice))


def _disputed(desk: Desk) -> list[tuple[Act[Any], Clause]]:
    """What the user has asserted, and my map contradicts."""
    stated = [act for act in desk.discourse.beliefs if isinstance(act.content, Clause) and act.content.force == "tell"]
    claims = {act.words: (act, located(desk.resolve(), act.content)) for act in stated if act.content}
    return [(act, claim) for act, claim in claims.values() if is_false(desk, claim)]


def _disagreement(desk: Desk, act: Act[Any], claim: Clause) -> list[Note]:
    return [
        note("you-said", words=quoted(act.words or claim.text)),
        note("map-says", facts=tuple(whereabouts(desk, claim).notes[:1])),
    ]


def beliefs(desk: Desk, clause: Clause) -> Answer:
    if disputed := _disputed(desk):
        return Answer([said for act, claim in disputed for said in _disagreement(desk, act, claim)])
    told = [quoted(act.words) for act in desk.discourse.beliefs if act.words and not act.about]
    return Answer([*(note("you-said", words=words) for words in told[-3:]), note("no-disagreement")])


def explaining(outcome: Outcome, clauses: Sequence[Clause]) -> Outcome:
    """A refusal names the belief that the order seems to rest on."""
    if not any(act.kind is Kind.REJECT for act in outcome.acts):
        return outcome
    places = {city for clause in clauses for city in _places(clause)}
    behind = [act for act, claim in _disputed(outcome.desk) if places & set(claim.cities("at"))]
    named = [say(Kind.INFORM, note("rests-on-belief", words=quoted(act.words))) for act in behind[-1:]]
    return replace(outcome, acts=(*outcome.acts, *named))


def _places(clause: Clause) -> list[str | None]:
    described = [slot.value.at for slot in clause.slots if isinstance(slot.value, Engines | Stock)]
    return [*described, *clause.cities("at", "from"), *(clause.cities("to") if clause.frame != "move" else ())]
