"""What each of us owes and believes, and what the user has put off or declined to say."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from domain.commands import Command, Commands, Message
from domain.descriptions import Engines, Stock
from domain.notes import note
from domain.offers import Offer
from domain.questions.review import missing_part
from nlg import realise
from nlg.typed_spelling import quoted
from trains.discourse.context import Duty
from trains.freight.outcome import Outcome, say, tell
from trains.freight.state import FreightState
from trains.freight.talk.repairs import MOST_NAMES, checked


def obligations(state: FreightState, command: Command) -> Outcome:
    context = state.discourse
    yours = [
        note(f"owed-{owed.duty}", words=_asked(state, owed.act))
        for owed in context.other_obligations
        if not (owed.duty is Duty.ADDRESS and context.my_proposal)
    ]
    reminded = len(yours) < len(context.other_obligations)
    notes = [note("you-owe", things=yours)] if yours else [] if reminded else [note("you-owe-nothing")]
    notes += [note("verdict-owed" if reminded else "proposal-open")] if context.my_proposal else []
    notes += [note("you-promised", words=quoted(promise.words)) for promise in _promises(state)]
    mine = [quoted(owed.act.words) for owed in context.my_obligations]
    notes += [note("i-owe", words=words) for words in mine] or [note("i-owe-nothing")]
    return tell(state, *notes, *[note("committed")] * state.running.committed)


def _asked(state: FreightState, question: Act[Any]) -> str:
    content: Any = question.content
    return realise(content.question if isinstance(content, Offer) else content[-1], state.world)


def _promises(state: FreightState) -> list[Act[Any]]:
    return [owed.act for owed in state.discourse.other_commitments if owed.act.kind is Kind.PROMISE]


def recalling(outcome: Outcome) -> Outcome:
    """A promise of the user's is recalled once, when a plan is to be settled without what was promised."""
    state, promises = outcome.state, _promises(outcome.state)
    settles = any(act.kind in (Kind.SUGGEST, Kind.OFFER, Kind.PROMISE) for act in outcome.acts)
    if not settles or not promises or promises[-1].id <= state.memory.recalled:
        return outcome
    reminder = say(Kind.INFORM, note("recall-promise", words=quoted(promises[-1].words)))
    return replace(outcome, state=state.remembering(recalled=promises[-1].id), acts=(reminder, *outcome.acts))


def declined(state: FreightState) -> FreightState:
    """The user can't or won't say. I offer the choices, if they are few, and let the question rest."""
    if state.pending and state.pending.kind == "choice":  # then I suggest one
        return replace(state, pending=None)
    topic = question[0].topic if (question := missing_part(state.plan.goals)) and not state.pending else ""
    names = {"ask-destination": list(state.world.city), "ask-cargo": list(state.world.car_for)}.get(topic, [])
    choice = [note("choices", names=names)] if 0 < len(names) <= MOST_NAMES else []
    choice += [note("choice-most")] * (topic == "ask-count")
    return replace(state, pending=None).remembering(owed=(*state.memory.owed, note("let-it-rest"), *choice))


def _disputed(state: FreightState) -> list[tuple[Act[Any], Command]]:
    """What the user has asserted, and my map contradicts."""
    stated = {act.content.last: act for act in state.discourse.beliefs if isinstance(act.content, Message)}
    claims = (claim for claim in stated if claim.form == ("tell", "be"))
    return [(stated[claim], claim) for claim in claims if checked(state, claim).holds is False]


def beliefs(state: FreightState, command: Command) -> Outcome:
    notes = []
    for act, claim in _disputed(state):
        facts = tuple(checked(state, claim).notes[:1])
        notes += [note("you-said", words=quoted(act.words)), note("map-says", facts=facts)]
    told = [note("you-said", words=quoted(act.words)) for act in state.discourse.beliefs if act.words and not act.about]
    taken = [note("took-as", commands=state.memory.last)] * bool(state.memory.last)
    return tell(state, *notes or (*told[-3:], *taken, note("no-disagreement")))


def explaining(outcome: Outcome, commands: Commands) -> Outcome:
    """A refusal names the belief that the order seems to rest on."""
    if not any(act.kind is Kind.REJECT for act in outcome.acts):
        return outcome
    described = [a.value.at for c in commands for a in c.arguments if isinstance(a.value, Engines | Stock)]
    places = {*described, *(city for command in commands for city in command.cities("at", "from"))}
    behind = [act for act, claim in _disputed(outcome.state) if places & set(claim.cities("at"))]
    named = [say(Kind.INFORM, note("rests-on-belief", words=quoted(act.words))) for act in behind[-1:]]
    return replace(outcome, acts=(*outcome.acts, *named))
