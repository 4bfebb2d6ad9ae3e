"""The user's yes or no to my proposal, and sending a plan out."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.binding.draft import view_of
from domain.commands import Command, Message
from domain.descriptions import Part
from domain.notes import note
from domain.offers import Offer
from domain.plan.edits import Refusal
from domain.questions import review
from trains.discourse import Seat
from trains.freight.editing.objections import objections
from trains.freight.editing.report import terms_changes
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing import proposals
from trains.freight.proposing.marking import marking
from trains.freight.proposing.telling import plan_told
from trains.freight.running.scenario import disruptions
from trains.freight.settings import Initiative
from trains.freight.state import FreightState

MAX_REJECTED = 6


def verdict(state: FreightState, act: Act[object], on_proposal: bool) -> Outcome:
    if act.about and act.content is None and not on_proposal:
        return Outcome(state)  # it answered my check, and the commands that it stands for follow
    offer, state = state.open_offer, state.unasking()
    if not isinstance(act.content, Message):
        return _reject(state, offer) if offer else _demur(state)
    move = act.content.last
    if offer and any(unsaid.content == offer for unsaid in state.proposals.unsaid):
        return Outcome(state.proposing(open=False), initiative=Seat.ME)  # half a proposal can't be accepted
    refs = move.all(Part, "ref")
    if any(ref.number or ref.noun not in (None, "plan") or state.scene.finishing_at(ref.time) for ref in refs):
        return earlier(state, move)
    if offer := offer or (state.proposals.latest if move.says("adopt") else None):
        return adopt(state, offer, hold=move.has("hold"))
    return _assent(state, move)


def earlier(state: FreightState, move: Command) -> Outcome:
    """`restore` proposes that plan again, and `adopt` says yes to it."""
    on_table = state.open_offer.plan if state.open_offer else state.plan
    try:
        plan = state.scene.with_plan(on_table).shown(move.one(Part, "ref") or Part())
    except Refusal as refusal:
        return tell(state, refusal.reason, kind=Kind.REJECT)
    if (plan.now, plan.begun) != (state.plan.now, state.plan.begun):
        return tell(state, note("plan-overtaken", time=state.plan.now), kind=Kind.REJECT)
    if not view_of(state.world, plan).timetable.complete and plan.goals:
        return tell(state, note("plan-off-the-map"), kind=Kind.REJECT)
    if move.says("restore"):
        return proposals.offer_again(state, plan)
    return adopt(state, Offer(plan, (), note("ask-dispatch")), hold=False)


def _demur(state: FreightState) -> Outcome:
    supposed = state.memory.supposition or state.memory.explored
    topic = "what-instead" if state.history.just_changed and not supposed else "as-it-is"
    return tell(state.remembering(supposition=(), explored=()), note(topic))


def _reject(state: FreightState, offer: Offer) -> Outcome:
    state = state.proposing(open=False)
    own_plan = offer.question.topic == "ask-dispatch" and offer.plan.stops != state.plan.stops
    if not own_plan and not (offer.toward and state.settings.mode is Initiative.LEAD):
        lacking = review.remaining(state.world, state.timetable)[:3] if state.under_way else []
        stays = [note("as-it-is"), *lacking] * (state.memory.spoken == ("say", "no"))  # or else the line goes on
        return tell(state.proposing(stalled=True), *stays, kind=Kind.ACK, initiative=Seat.OTHER)
    return Outcome(turned_down(state, offer), initiative=Seat.ME)


def turned_down(state: FreightState, offer: Offer | None) -> FreightState:
    shown = (offer.toward or offer.plan) if offer else state.plan if state.timetable.complete else None
    rejected = (*state.proposals.rejected, shown)[-MAX_REJECTED:] if shown else state.proposals.rejected
    return state.proposing(open=False, rejected=rejected, stalled=False)


def adopt(state: FreightState, offer: Offer, hold: bool) -> Outcome:
    topic, terms = offer.question.topic, terms_changes(state.plan, offer.plan)
    after = state.with_plan(offer.plan).proposing(open=False, previous=None)
    if new := [stop for stop in offer.plan.stops if stop not in state.plan.stops and stop.engine]:
        engines = (max(new, key=lambda stop: stop.id).engine,)
        after = after.attending(engines=engines, call=None, dictating=topic == "ask-step", guessed=None)
    if topic == "ask-task":
        return tell(after, kind=Kind.ACCEPT, initiative=Seat.ME)
    if offer.whole and not hold:
        sent = send(after)
        return replace(sent, acts=(*[say(Kind.ACCEPT, *terms)] * bool(terms), *sent.acts))
    if offer.whole:
        if after.plan == state.plan:  # there was nothing to agree to but sending it
            terms = [note("already-dispatched" if state.running.dispatched else "undispatched")]
        return tell(after.carrying_out(assessed=True), *terms, kind=Kind.ACCEPT, initiative=Seat.OTHER)
    done = [note("completes", time=after.timetable.finish) if after.timetable.complete else note("step-added")]
    return tell(after, *done, *objections(after, state), kind=Kind.ACCEPT, initiative=Seat.OTHER)


def send(state: FreightState) -> Outcome:
    end = state.timetable.finish or max((event.end for event in state.timetable.events), default=state.plan.now)
    promise = say(Kind.PROMISE, note("dispatched", time=end), *marking(state))
    if (seed := state.running.scenario) is not None:
        state = state.carrying_out(scenario=None, disruptions=disruptions(state.world, state.timetable, seed))
    state = state.proposing(latest=None, open=False, rejected=(), previous=None, asked=None).attending(dictating=False)
    state = state.remembering(supposition=(), explored=(), before_last=None)
    return Outcome(
        state.carrying_out(dispatched=True, committed=bool(state.plan.goals), held=False), (promise,), Seat.OTHER
    )


def dispatch(state: FreightState, command: Command) -> Outcome:
    """Makes the plan first if need be, and asks only if an order would be late."""
    flags, offer = state.proposals.asked, state.proposals.latest if state.running.held else state.open_offer
    if state.memory.failed_in == state.memory.turn:
        return tell(state.proposing(asked=None), note("undispatched"), initiative=Seat.OTHER)
    if offer and offer.whole and not flags:
        return adopt(state, offer, hold=False)
    if state.running.dispatched and not flags:
        return tell(state, note("already-dispatched"), initiative=Seat.OTHER)
    dictated = state.timetable.complete and not any(stop.planned for stop in state.plan.stops) and not flags
    if dictated:
        return send(state)
    made = proposals.elaborate(state.proposing(rejected=(), asked=flags or ()), flags or ())
    offer = made.state.open_offer
    if offer and offer.plan == state.plan:
        return send(state)
    if offer is None or offer.question.topic != "ask-dispatch" or offer.notes[0].topic == "must-revise":
        return replace(made, state=made.state.proposing(asked=None), initiative=Seat.OTHER)
    sent = adopt(made.state, offer, hold=False)
    opening, stops = plan_told(sent.state.view, None)
    return replace(sent, acts=(say(Kind.ACCEPT, *opening, *stops), *sent.acts))


def _assent(state: FreightState, move: Command) -> Outcome:
    """With nothing open. A plan that the user has just finished dictating is theirs to agree to, as in the paper."""
    asked = move.says("adopt") or any(command.is_question or command.supposed for command in state.memory.last[-1:])
    if state.timetable.complete and not (state.running.dispatched or state.running.held or asked or move.has("hold")):
        return send(state)
    if state.memory.supposition or state.memory.explored:
        return tell(state, note("only-supposed"))
    unplanned = state.plan.goals and not state.timetable.complete and not review.missing_part(state.plan.goals)
    if unplanned and not state.focus.dictating:
        return Outcome(state.proposing(asked=(), stalled=False), (say(Kind.ACCEPT),), Seat.ME)
    if state.running.dispatched:
        return tell(state, note("already-dispatched"))
    if state.timetable.complete and not (state.running.held or move.has("hold")):
        return proposals.put(state, Offer(state.plan, (), note("ask-dispatch")))
    return tell(state, note("ready-to-dispatch" if state.timetable.complete else "nothing-open"))
