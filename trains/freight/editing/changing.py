"""The response to a change: to accept it, object to it, check it first, or reject it."""

from collections.abc import Sequence
from dataclasses import replace

from domain.acts import Act, Kind
from domain.meaning import Clause
from domain.notes import Note, note
from domain.plan.constraints import Ban
from domain.plan.edits import AddLimit, Delay
from domain.resolve import Resolution, completed
from domain.resolve.referents import slots
from trains.discourse import Seat
from trains.freight.desk import Desk
from trains.freight.editing.report import journey_changes, report, terms_changes
from trains.freight.editing.weighing import weigh
from trains.freight.expectation import Confirmation, Missing
from trains.freight.history import Version
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing import proposals
from trains.freight.proposing.review import missing_part, objections, past_limit
from trains.freight.proposing.verdicts import restored
from trains.freight.running.execution import halted


def change(desk: Desk, clauses: Sequence[Clause]) -> Outcome:
    if isinstance(desk.asked, Missing):
        clauses = completed(desk.asked.clauses, desk.asked.role, clauses) or clauses
    explored = desk.memory.explored if desk.last_question else None
    earlier = desk.asked.yes if isinstance(desk.asked, Confirmation) else explored
    desk, clauses = replace(desk, asked=None), [_as_supposed(desk, clause) for clause in clauses]
    r, sure = weigh(desk, clauses)
    if earlier and earlier is desk.memory.explored and r.plan == desk.plan and _names_what_was_supposed(desk, clauses):
        return restored(desk, earlier)
    if revised := on_proposal(desk, clauses, r):
        return proposals.revised(desk, revised.plan)
    checks = desk.discourse.policy.grounds
    if earlier and earlier.plan != desk.plan:
        r = _building_on(desk, earlier, clauses, r)
        if checks and not r.edits and _takes_up(r, clauses):
            return check_first(desk, desk.at(earlier))
    after, kept = _adopting(desk, r), desk.withheld
    if kept and (len(after.plan.itinerary(kept)) > len(desk.plan.itinerary(kept)) or kept in after.focus.chosen):
        return tell(desk, note("rather-not-use", engine=kept), kind=Kind.REJECT)
    if checks and not sure and replace(after.plan, subgoals=()) != replace(desk.plan, subgoals=()):
        return check_first(desk, after)
    disrupts = desk.plan.begun or any(isinstance(edit, AddLimit | Delay) for edit in r.edits)
    if after.plan != desk.plan and desk.running.committed and disrupts and not r.refusals:
        return _under_commitment(desk, after)
    return _made(desk, after, r, clauses)


def _as_supposed(desk: Desk, clause: Clause) -> Clause:
    """ "That line really is closed" is about the closure in the last what-if."""
    supposed = [c for c in desk.memory.question.supposing if c.frame == "out"] if desk.memory.question else []
    particular = clause.cities("from", "to", "at") or clause.named_engines or clause.cargo
    if clause.frame != "out" or not supposed or particular:
        return clause
    times = ("start", "until", "by", "hours")
    named = supposed[-1].without(*times) if clause.has(*times) else supposed[-1]
    return replace(clause, slots=(*named.slots, *slots(clause, *times)))


def _names_what_was_supposed(desk: Desk, clauses: Sequence[Clause]) -> bool:
    """ "Add the melons", after asking whether there would be time for them."""
    asked = desk.last_question
    supposed = {clause.cargo for clause in (asked.clause, *asked.supposing)} - {None} if asked else set()
    return all(clause.force == "do" and clause.cargo in supposed and len(clause.slots) == 1 for clause in clauses)


def _takes_up(r: Resolution, clauses: Sequence[Clause]) -> bool:
    """An order that points at something the plan lacks may well point at what was just explored."""
    lacking = bool(r.refusals) and r.refusals[0].reason.topic in ("not-in-plan", "nothing-to-change")
    return lacking and clauses[0].force in ("do", "fix")


def check_first(desk: Desk, after: Desk) -> Outcome:
    """My reading is put up for the user to acknowledge, which reopens the unit."""
    reading = report(desk, after) or [note("goal-noted", goals=after.plan.goals)]
    check = say(Kind.CHECK, note("check-first"), *reading, note("check-reading"))
    asked = Confirmation(after.version, desk.version, desk.memory.turn)
    return Outcome(replace(desk, asked=asked), (say(Kind.REQ_ACK), check))


def on_proposal(
    desk: Desk, clauses: Sequence[Clause], shared: Resolution, supposing: bool = False
) -> Resolution | None:
    """A revision of stops that only my proposal has."""
    offer = desk.proposals.latest
    revises = any(
        c.force != "do" or c.frame in ("order", "swap", "wait") or c.has("before", "after", "via", "first", "more")
        for c in clauses
    )
    same_terms = (shared.plan.goals, shared.plan.limits) == (desk.plan.goals, desk.plan.limits)
    same_engines = shared.focus.chosen == desk.focus.chosen
    if offer is None or offer.plan.stops == desk.plan.stops or not (revises and same_terms and same_engines):
        return None
    proposed = desk.with_plan(offer.plan)
    proposed = proposed.attending(engines=proposed.flat.moving_engines[-1:], last="step", call=None)
    r = proposed.resolve(clauses, supposing)
    return r if not r.refusals and r.plan.stops != offer.plan.stops and r.plan.goals == offer.plan.goals else None


def _building_on(desk: Desk, earlier: Version, clauses: Sequence[Clause], r: Resolution) -> Resolution:
    """A change may carry on from one that I have just checked, or from what a question has just explored."""
    first = clauses[0]
    if earlier.plan.limits != desk.plan.limits or first.has("from"):
        return r
    journey = earlier.plan.goals == desk.plan.goals and first.force == "do" and first.frame != "use"
    carries_on = journey and (first.cued("then") or not desk.focus.engines) and not first.named_engines
    if carries_on or r.refusals or missing_part(r.plan.goals):
        built = desk.at(earlier).resolve(clauses)
        built.leap = True
        return built if not built.refusals and built.plan != earlier.plan and not missing_part(built.plan.goals) else r
    return r


def _adopting(desk: Desk, r: Resolution) -> Desk:
    after = desk.with_plan(r.plan, r.focus)
    if r.focus.chosen != desk.focus.chosen and r.focus.chosen:  # another engine calls for another proposal
        earlier = after.proposals.latest.plan if after.proposals.latest else after.proposals.previous
        return after.proposing(open=False, rejected=(), stalled=False, previous=earlier)
    return after


def _under_commitment(desk: Desk, after: Desk) -> Outcome:
    """What the change means for my promise is taken up with my goals."""
    plan, limited = after.plan, after.plan.limits != desk.plan.limits
    told = terms_changes(desk.plan, plan) + ([] if limited else journey_changes(desk, after))
    banned = [ban.engine for ban in plan.bare.limits(Ban) if ban not in desk.plan.constraints and not ban.until]
    stopped = map(after.timetable.position, banned)
    told += [note("limps", engine=at.engine, city=at.city) for at in stopped if at.ready > plan.now]
    after = halted(desk, after) if limited else after
    return tell(after.carrying_out(committed=bool(plan.goals)), *told, kind=Kind.ACCEPT)


def _made(desk: Desk, after: Desk, r: Resolution, clauses: Sequence[Clause]) -> Outcome:
    changed, acts = after.plan != desk.plan, list[Act[object]]()
    doubts = objections(after, desk) if changed else []
    if changed or not r.refusals:
        notes = [*_guesses(desk, after), *report(desk, after), *r.notes]
        notes += _reassurance(desk, after) if not doubts else []
        acts.append(say(Kind.ACCEPT, *(notes or _why_nothing(desk, after, clauses))))
        acts += [say(Kind.EVAL, *doubts)] if doubts else []
    checks = desk.discourse.policy.grounds
    dictated = len(after.flat.steps) > len(desk.flat.steps) and all(clause.force == "do" for clause in clauses)
    if dictated and (r.leap or doubts or r.refusals) and checks and not any(refusal.asks for refusal in r.refusals):
        after = replace(after, asked=Confirmation(after.version, desk.version, desk.memory.turn))
        acts.append(say(Kind.CHECK, note("check-keep" if doubts else "check-reading")))
    elif r.refusals:
        after = replace(after, asked=Missing(r.pending, r.refusals[-1].asks))
    for reason, asks in list({refusal.reason: refusal.asks for refusal in r.refusals}.items())[:2]:
        acts.append(say(Kind.WHQ, reason, argument=Kind.CLARIFY) if asks else say(Kind.REJECT, reason))
    if after.plan.goals != desk.plan.goals and not r.refusals and (question := missing_part(after.plan.goals)):
        acts.append(say(Kind.WHQ, question, argument=Kind.CLARIFY))
    # Dictating a step takes the lead back; changing the terms of my proposal asks for another.
    return Outcome(after, tuple(acts), Seat.OTHER if dictated else None)


def _guesses(desk: Desk, after: Desk) -> list[Note]:
    guessed = after.focus.guessed
    fresh = guessed and guessed != desk.focus.guessed and after.plan.itinerary(guessed)
    return [note("guessed", engine=guessed)] if fresh else []


def _reassurance(desk: Desk, after: Desk) -> list[Note]:
    new = [goal for goal in after.plan.goals if goal.definite and goal not in desk.plan.goals]
    if new and (too_many := past_limit(after.plan.goals)):
        return too_many
    # No objection may only mean that I can't tell.
    in_time = not after.plan.stops and any(goal.by and goal.count != "max" for goal in new) and after.attainable
    return [note("there-is-time")] if in_time else []


def _why_nothing(desk: Desk, after: Desk, clauses: Sequence[Clause]) -> list[Note]:
    if after.plan != desk.plan or all(clause.cued("terms") for clause in clauses):
        return []
    if all(clause.frame in ("use", "any") for clause in clauses) and after.focus.engines != desk.focus.engines:
        return [note("engine-ready", engine=e, city=after.view.path(e)[-1]) for e in after.focus.engines[:1]]
    vague = all(clause.frame in ("use", "any") and not clause.named_engines for clause in clauses)
    return [note("no-change" if vague else "already")]
