"""Repairs: of what was not understood, of names that do not exist, and of statements that the map contradicts."""

from collections.abc import Callable
from dataclasses import replace

from rapidfuzz import fuzz, process

from domain import questions
from domain.acts import Kind
from domain.commands import Command, Trouble
from domain.descriptions import Engines, Place, Stock, Time, Unknown, Value
from domain.notes import note
from domain.plan.edits import Refusal
from domain.questions.scene import Answer
from domain.world import World
from nlg.typed_spelling import quoted
from trains.freight.example import example
from trains.freight.outcome import Outcome, say, tell
from trains.freight.state import FreightState, Pending

MOST_NAMES = 8
NAMED: dict[str, Callable[[str], Value]] = {
    "city": Place,
    "cargo": lambda name: Stock(cargo=name),
    "engine": lambda name: Engines((name,)),
}


def not_understood(state: FreightState, trouble: Trouble) -> Outcome:
    world, since, words = state.world, state.memory.turn - state.memory.failed_in, quoted(trouble.words)
    state, names = state.remembering(failed_in=state.memory.turn), _candidates(world, trouble.kind, words)
    if trouble.rest:  # the answer will complete the order, or the question
        roles = [a.role for command in trouble.rest for a in command.arguments if isinstance(a.value, Unknown)]
        sole = [Command("again").adding(roles[0], NAMED[trouble.kind](names[0]))] if names and len(names) == 1 else []
        state = replace(state, pending=Pending("value", trouble.rest, otherwise=tuple(sole)))
        state = state.attending(engines=trouble.rest[0].engines() or state.focus.engines)
    if names is not None:
        known = [note("do-you-mean", names=names)] if names else []
        return tell(state, note(f"no-such-{trouble.kind}", words=words), *known, kind=Kind.REQ_REPAIR)
    if trouble.kind != "words":
        return tell(state, note(f"trouble-{trouble.kind}", words=words, allowed=trouble.allowed), kind=Kind.REQ_REPAIR)
    advice = note("try-example", example=example(world)) if since == 1 else note("say-otherwise")
    return tell(state, note("not-understood", words=words), advice, kind=Kind.REQ_REPAIR)


def _candidates(world: World, kind: str, words: str) -> list[str] | None:
    names = {"city": list(world.city), "cargo": list(world.car_for), "engine": list(world.homes)}.get(kind)
    if names is None or len(names) <= MOST_NAMES:
        return names
    near = process.extract(words, names, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=80, limit=4)
    return [name for name, _, _ in near]


def checked(state: FreightState, claim: Command) -> Answer:
    """People speak of any moment of the plan in the present tense, so a claim stands if it holds at one.

    A claim that can't be checked has no verdict, and the notes say why.
    """
    question = claim.without("old", "anew").turned("whether")
    if not question.has("engine", "cars"):
        return Answer([note("what-is-there")])
    if claim.has("old") and not claim.has("at"):
        return Answer([note("which-place")])
    try:
        now = questions.answer(state.scene, question)
        later = (question.adding("time", Time(end, day=1)) for end in sorted({e.end for e in state.timetable.events}))
        return replace(now, holds=bool(now.holds) or any(questions.answer(state.scene, dated).holds for dated in later))
    except Refusal as refusal:
        return Answer([refusal.reason])


def believed(state: FreightState, claim: Command) -> FreightState | None:
    """The state once a statement is taken in; None if the map contradicts it."""
    found = checked(state, claim)
    if found.holds is False:
        return None
    state = state.attending(engines=found.engines[:1], call=None) if found.engines else state
    state = state.attending(city=found.city or state.focus.city, cargo=claim.cargo or state.focus.cargo)
    return state.remembering(owed=(*state.memory.owed, *([note("map-agrees")] if found.holds else found.notes)))


def contradict(state: FreightState, claim: Command) -> Outcome:
    """Say what the map has, and offer to take the user's word."""
    found = checked(state, claim)
    if found.holds is not False:
        return Outcome(state)
    correction = say(Kind.REPAIR, note("map-says", facts=tuple(found.notes[:1])))
    if state.focus.dictating or not claim.has("at"):  # then it is about the steps, which the map does not settle
        return Outcome(state, (correction,))
    pending = Pending("check", (claim.adding("anew", None),))
    return Outcome(replace(state, pending=pending), (correction, say(Kind.YNQ, note("ask-insist"))))
