"""The user's yes or no: to a check, to my proposal, to a what-if, or to the plan as it stands."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.meaning import Clause, Part
from domain.notes import Note, Offer, note
from domain.plan.lifting import lift
from trains.discourse import Seat
from trains.freight.desk import Desk
from trains.freight.editing.report import report
from trains.freight.expectation import Confirmation, Verdict
from trains.freight.history import Version
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing.proposals import offer_again
from trains.freight.proposing.review import marking, missing_part, objections, remaining
from trains.freight.running import execution
from trains.freight.running.scenario import disruptions
from trains.freight.settings import Initiative

MAX_REJECTED = 6


def verdict(desk: Desk, act: Act[object]) -> Outcome:
    move = act.content if isinstance(act.content, Clause) else Clause("say", "yes")
    expected, explored = desk.expectation, desk.memory.explored if desk.last_question else None
    if isinstance(expected, Confirmation) and move.frame != "dispatch":
        return _confirm(replace(desk, asked=None), expected.yes if act.kind is Kind.ACCEPT else expected.no, act.kind)
    if act.kind is Kind.REJECT:
        # After a what-if, "no" turns down the what-if, and not my proposal.
        supposed = explored and desk.last_question and desk.last_question.supposing
        return _reject(desk, expected.offer) if isinstance(expected, Verdict) and not supposed else _demur(desk)
    desk = replace(desk, asked=None)
    if desk.open_offer and any(act.content == desk.open_offer for act in desk.proposals.unsaid):
        return Outcome(desk.proposing(open=False), initiative=Seat.ME)  # half a proposal can't be accepted
    if (part := move.one(Part, "ref")) and (earlier := _earlier(desk, move, part)):
        return earlier
    # With nothing else that it could be about, "do it" takes up what was supposed.
    idle = not desk.open_offer and (move.frame == "yes" or not desk.timetable.complete)
    if explored and (move.frame == "adopt" or (idle and move.cued("doing"))) and not (part and part.noun == "plan"):
        return restored(desk, explored)
    if offer := desk.open_offer or (desk.proposals.latest if move.frame in ("adopt", "keep", "dispatch") else None):
        partly = move.frame == "keep" and (move.named_engines or move.cargo)
        return _keep_part(desk, offer, move) if partly else adopt(desk, offer)
    if move.frame == "dispatch" and move.cued("run") and execution.can_run(desk):
        return execution.run(desk, None)
    return _assent(desk, move.frame)


def _earlier(desk: Desk, move: Clause, part: Part) -> Outcome | None:
    """ "Your first plan" and "the previous one". One that was made on other terms is put to the user again."""
    mine = desk.proposals
    if part.number == 1 and mine.first and (mine.first != desk.open_offer or not mine.previous):
        return adopt(desk, mine.first)
    if part.number != 1 and not (move.cued("earlier") and desk.open_offer):
        return None
    plan = next(iter(mine.rejected[-1:]), mine.previous)
    return offer_again(desk, plan) if plan else tell(desk, note("nothing-to-compare")) if desk.open_offer else None


def restored(desk: Desk, version: Version, *preface: Note) -> Outcome:
    after = replace(desk.at(version), asked=None)
    doubts = objections(after, desk) if after.plan != desk.plan else []
    acts = [say(Kind.ACCEPT, *preface, *report(desk, after), *doubts)]
    if question := missing_part(after.plan.goals):
        acts.append(say(Kind.WHQ, question, argument=Kind.CLARIFY))
    return Outcome(after, tuple(acts), Seat.OTHER if after.plan.stops != desk.plan.stops else None)


def _confirm(desk: Desk, version: Version, kind: Kind) -> Outcome:
    if version.plan != desk.plan:
        return restored(desk, version, *[note("undone")] * (kind is Kind.REJECT))
    return tell(desk, *[note("left-undone")] * (kind is Kind.REJECT), kind=Kind.ACCEPT)


def _demur(desk: Desk) -> Outcome:
    topic = "what-instead" if desk.history.just_changed else "as-it-is"
    return tell(replace(desk, asked=None).remembering(explored=None), note(topic))


def _reject(desk: Desk, offer: Offer) -> Outcome:
    desk = desk.proposing(open=False)
    if offer.question.topic != "ask-verdict" and not (offer.toward and desk.settings.mode is Initiative.LEAD):
        return tell(desk.proposing(stalled=True), note("as-it-is"), kind=Kind.ACK, initiative=Seat.OTHER)
    return Outcome(turned_down(desk, offer))


def turned_down(desk: Desk, offer: Offer | None) -> Desk:
    shown = (offer.toward or offer.plan) if offer else desk.plan if desk.timetable.complete else None
    rejected = (*desk.proposals.rejected, shown)[-MAX_REJECTED:] if shown else desk.proposals.rejected
    return desk.proposing(open=False, rejected=rejected, stalled=False)


def adopt(desk: Desk, offer: Offer) -> Outcome:
    topic = offer.question.topic
    after = desk.with_plan(offer.plan, world=offer.world).proposing(open=False, previous=None)
    if new := [stop for stop in offer.plan.stops if stop not in desk.plan.stops and stop.engine]:
        engines, chosen = (max(new, key=lambda stop: stop.id).engine,), desk.focus.chosen if offer.toward else ()
        after = after.attending(engines=engines, call=None, last="step", guessed=None, chosen=chosen)
    if topic in ("ask-verdict", "ask-dispatch") and after.timetable.complete:
        return dispatch(after)
    if topic == "ask-task":
        return tell(after, kind=Kind.ACCEPT, initiative=Seat.ME)
    told = topic == "ask-step" and (not after.timetable.complete or desk.settings.mode is Initiative.LEAD)
    notes = [note("map-changed")] if offer.world else [] if told else report(desk, after)
    return tell(after, *notes, *objections(after, desk), kind=Kind.ACCEPT, initiative=Seat.OTHER)


def _keep_part(desk: Desk, offer: Offer, move: Clause) -> Outcome:
    proposed = desk.with_plan(offer.plan)
    carriers = (m.step.engine or "" for m in proposed.timetable.moves() if m.carries(move.cargo))
    engines, agreed = move.named_engines or tuple(dict.fromkeys(carriers)), {step.part for step in desk.flat.steps}
    steps = tuple(step for step in proposed.flat.steps if step.part in agreed or step.engine in engines)
    after = desk.with_plan(lift(desk.world, offer.plan, steps)).attending(engines=engines, call=None, last="step")
    if after.timetable.problems or after.plan == desk.plan:
        return tell(desk, note("cannot-keep", engines=engines), kind=Kind.REJECT, initiative=Seat.OTHER)
    after = after.proposing(rejected=() if after.timetable.complete else (offer.plan,), previous=None)
    return tell(after, note("part-kept", engines=engines), kind=Kind.ACCEPT, initiative=Seat.ME)


def dispatch(desk: Desk) -> Outcome:
    promise = say(Kind.PROMISE, note("dispatched", time=desk.timetable.finish), *marking(desk))
    if (seed := desk.running.scenario) is not None:
        desk = desk.carrying_out(scenario=None, disruptions=disruptions(desk.world, desk.timetable, seed))
    desk = desk.proposing(latest=None, open=False, rejected=(), previous=None)
    return Outcome(desk.carrying_out(dispatched=True, committed=True), (promise,), Seat.OTHER)


def _assent(desk: Desk, move: str) -> Outcome:
    if desk.timetable.complete and not desk.running.dispatched:
        return dispatch(desk)
    if move in ("yes", "insist", "keep"):
        return Outcome(desk)
    if desk.running.dispatched:
        return tell(desk, note("goodbye" if move == "done" else "already-dispatched"))
    if move != "done" and desk.plan.goals and not desk.plan.stops:
        return Outcome(desk, initiative=Seat.ME)
    if not desk.plan.goals:
        return tell(desk, note("runs-no-goal" if desk.plan.stops else "no-plan"))
    return tell(desk, note("not-complete"), *remaining(desk.world, desk.timetable))
