"""Putting a question to the plan on the table: the supposition, else the proposal, else the shared plan."""

from dataclasses import replace

from domain import questions
from domain.acts import Kind
from domain.binding.bound import Bound
from domain.changes import apply
from domain.commands import Command, Commands
from domain.descriptions import Place, Stock
from domain.notes import note
from domain.plan.edits import Refusal
from domain.questions import trying
from domain.questions.matching import matches, query_of
from domain.questions.scene import Answer, Scene
from domain.verbs import EVENTS
from trains.freight.editing.report import last_change
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing import proposals
from trains.freight.state import FreightState, Pending

LISTS = ("orders", "rules", "delivered")  # they show what was agreed, and not a proposal's view of it


def _dispatched(state: FreightState, question: Command) -> Answer:
    sent = state.running.dispatched
    topic = "already-dispatched" if sent else "repair-undispatched" if state.under_way else "undispatched"
    return Answer([note(topic)], sent != question.has("opposite"))


# The questions that no plan can answer, since they are about what has been said and done with it.
OF_THE_TALK = {
    ("whether", "dispatch"): _dispatched,
    ("what", "change"): last_change,
    ("whether", "change"): last_change,
}


def answer(state: FreightState, commands: Commands, kind: Kind) -> Outcome:
    if any(set(state.withheld) & set(command.engines()) for command in commands):
        return tell(state, note("rather-not-say"))  # a refusal discharges the obligation too
    supposed, question = tuple(c for c in commands if c.supposed), next((c for c in commands if not c.supposed), None)
    if any(c.has("also") or (c.mood == "fix" and _is_of_supposition(state, c)) for c in supposed):
        supposed = (*state.memory.supposition, *supposed)
    state = state.remembering(last=commands, before_last=None)
    showing = question and question.form == ("what", "plan") and not question.has("ref", "than")
    if showing and _lacks_steps(state) and not (supposed or state.memory.supposition):
        return proposals.elaborate(state)
    try:
        asked = state.remembering(supposition=supposed, explored=()) if supposed else state
        found = _found(asked, question)
    except Refusal as refusal:
        if refusal.asks:
            waiting = replace(state.unasking(), pending=Pending("value", commands, refusal.asks))
            return Outcome(waiting, (say(Kind.WHQ, refusal.reason, argument=Kind.CLARIFY),))
        polar = question and question.mood in ("can", "whether") and not question.has("opposite")
        denied = polar and refusal.reason.topic != "unused"
        return tell(state, *[note("no")] * bool(denied), refusal.reason)
    verdict = note("no" if not found.holds else "right" if kind is Kind.CHECK else "yes")
    opening = [] if found.holds is None else [verdict]
    nearest = question and question.verb == "be" and question.has("engine")  # "there" is then where it is wanted
    named = question.all(Place, "to", "at", *["from"] * bool(nearest)) if question else ()
    city = next((place.city for place in reversed(named) if place.city), found.city or state.focus.city)
    asked = asked.attending(city=city, cargo=(question and question.cargo) or state.focus.cargo)
    if found.parts:
        asked = asked.attending(recent=(found.parts, *state.focus.recent))
    if found.engines and (not state.focus.dictating or (question and (question.engines() or question.mood == "which"))):
        call = state.focus.call if found.engines == state.focus.engines else None
        asked = asked.attending(engines=found.engines, call=call)
    argument = Kind.SUMMARISE if question and question.form == ("what", "plan") else Kind.QUESTION_AND_ANSWER
    reply = say(Kind.INFORM, *opening, *found.notes, argument=argument)
    return Outcome(asked.remembering(explored=found.supposed or asked.memory.explored), (reply,))


def _is_of_supposition(state: FreightState, change: Command) -> bool:
    """Whether the plan itself has no part for it to change."""
    return apply(state.draft(), (change,)).refusal is not None


def _lacks_steps(state: FreightState) -> bool:
    return state.plan.bare.has_definite_goal and not state.plan.stops and not state.open_offer


def _found(state: FreightState, question: Command | None) -> Answer:
    memory = state.memory
    hinted = question and question.verb == "todo" and state.open_offer and not state.open_offer.whole
    scene = state.scene if hinted or (question and question.verb in LISTS) else state.proposed
    scene = scene.supposing(memory.supposition) if memory.supposition else scene
    if question is None:
        return Answer(trying.effect(scene))
    if question.form == ("what", "change") and memory.supposition:
        return Answer(trying.effect(scene))
    if question.form in OF_THE_TALK:
        return OF_THE_TALK[question.form](state, question)
    question = _requoted(question, memory.explored)
    if memory.explored and _follows_up(scene, question, memory.explored):
        found = questions.answer(scene.supposing(memory.explored), question)
        return replace(found, supposed=(*memory.explored, *found.supposed))
    return questions.answer(scene, question)


def _requoted(question: Command, explored: Commands) -> Command:
    """After "the most is five", a question about the time for seven is a quote for seven."""
    quote = next((command for command in explored if command.verb == "deliver" and command.cargo), None)
    cars = next(iter(question.cars), None)
    if not (quote and cars and cars.number and cars.cargo in (None, quote.cargo) and quote.has("to")):
        return question
    timing = question.mood in ("when", "how-long") and question.verb in ("deliver", "due", "go")
    if not timing or question.has("to", "engine") or cars.number == quote.cars[0].number:
        return question
    wanted = quote.only("to").turned("when", "deliver").adding("cars", Stock(cargo=quote.cargo, count=cars.number))
    return wanted.adding("least", None)


def _follows_up(scene: Scene, question: Command, explored: Commands) -> bool:
    """Whether it is about what the last question supposed, since the plan itself has nothing of the kind."""
    if question.has("also"):  # with no orders, it can only be on top of that
        return not scene.plan.goals and all(command.cargo != question.cargo for command in explored)
    polar = question.mood in ("can", "why-not", "whether") and question.verb not in ("plan", "due")
    if polar or question.has("most", "least"):
        return False
    if question.verb in ("plan", "due", "timetable", "any"):
        return not scene.has_work or (question.verb in ("any", "plan") and question.mood in ("why", "which"))
    self_contained = question.has("to") and question.has("from", "cars", "engine")
    if self_contained or question.has("ref") or all(question.verb != verb.name for verb in EVENTS):
        return False
    return not matches(scene.full, query_of(Bound(scene.draft(), question)).untimed)
