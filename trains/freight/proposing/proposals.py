"""Elaborating the plan, and putting the result to the user."""

from dataclasses import replace
from itertools import pairwise

from domain.acts import Act, Kind
from domain.notes import Note, Offer, note
from domain.plan.constraints import Aim, Ban, OnlyEngines
from domain.plan.lifting import lift, named
from domain.plan.parts import Plan
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Step
from domain.planner import Completion, alternative, revise
from trains.discourse import Seat
from trains.freight.answers.tables import timetable_table
from trains.freight.desk import Desk
from trains.freight.editing.narration import journeys, missing_from
from trains.freight.editing.report import report, terms_changes
from trains.freight.example import example
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing.review import done_by, missing_part, remaining, shortfall

MAX_INSTALMENTS = 9
MOST_TOLD = 10  # a proposal with more actions is a table


def elaborate(desk: Desk) -> Outcome:
    """Line 12 with the initiative: find out the goal, or else propose how to meet it."""
    plan, problem = desk.plan, desk.settings.problem
    if not plan.goals and problem:
        task = named(desk.world, replace(desk.flat, goals=problem.plan.goals, constraints=problem.plan.constraints))
        return put(desk, Offer(plan, task, tuple(report(desk, desk.with_plan(task))), note("ask-task")))
    if question := missing_part(plan.goals) if plan.goals else note("ask-goal", example=example(desk.world)):
        return tell(desk, question, kind=Kind.WHQ)
    if desk.proposals.rejected:
        other = _alternative(desk)
        nothing = tell(desk.proposing(rejected=()), note("no-alternative"), initiative=Seat.OTHER)
        return propose(desk, other, note("another-way")) if other else nothing
    if desk.timetable.complete:
        return put(desk, Offer(plan, plan, (note("is-complete", done=done_by(desk.timetable)),), note("ask-dispatch")))
    if best := desk.complete(terms(desk)):
        wished = _sent_on(desk)
        if wished and (kept := desk.complete(replace(terms(desk), steps=wished))):
            return propose(desk, kept)
        lost = [note("not-kept", engines=FlatPlan(steps=wished).moving_engines)] * bool(wished)
        return propose(desk, _least_change(desk, best), *lost)
    if desk.flat != plan.bare and (best := revise(desk.world, terms(desk), stop=desk.stop)):
        return propose(desk, best, note("must-revise"))
    return _give_up(desk)


def _sent_on(desk: Desk) -> tuple[Step, ...]:
    """In my last proposal, the steps of each engine that runs on when its work is done. Only the user asks for that."""
    previous = desk.proposals.previous
    if previous is None or desk.plan.stops or previous.limits != desk.plan.limits:
        return ()
    if not set(previous.goals) < set(desk.plan.goals):
        return ()
    table = desk.with_plan(previous).timetable
    last = {move.step.engine: move for move in table.moves()}
    sent = [engine for engine, move in last.items() if not move.cars and move.start >= (table.finish or 0)]
    return tuple(replace(step, part=0) for step in desk.with_plan(previous).flat.steps if step.engine in sent)


def _give_up(desk: Desk) -> Outcome:
    if desk.withheld and desk.attainable:
        return tell(desk, note("rather-not-plan"), initiative=Seat.OTHER)
    reasons = shortfall(desk, desk.plan.bare)
    if not desk.running.committed:
        return tell(desk, *reasons, initiative=Seat.OTHER)
    desk = desk.carrying_out(committed=False)
    if late := desk.complete(replace(terms(desk).undated, steps=desk.plan.begun)):
        return propose(desk, late, *reasons, note("cannot-keep-word"), note("without-deadlines"))
    return tell(desk, *reasons, note("cannot-keep-word"), initiative=Seat.OTHER)


def _alternative(desk: Desk) -> Completion | None:
    rejected = [desk.with_plan(plan).flat for plan in desk.proposals.rejected]
    afresh = desk.timetable.complete  # a finished plan has no other completion
    plan = replace(terms(desk), steps=desk.plan.begun) if afresh else terms(desk)
    return alternative(desk.world, plan, rejected, stop=desk.stop)


def terms(desk: Desk) -> FlatPlan:
    """The plan with the limits that are not part of it: an engine that I hold back, and those that the user chose."""
    plan = desk.flat.under(Ban(desk.withheld)) if desk.withheld else desk.flat
    chosen = desk.focus.chosen
    if not chosen or set(plan.moving_engines) - set(chosen):
        return plan
    limited = plan.under(OnlyEngines(chosen))
    return limited if desk.feasible(limited) else plan


def _least_change(desk: Desk, best: Completion) -> Completion:
    """After a change of terms, each engine keeps its part of my last proposal if that costs no time or running."""
    previous = desk.proposals.previous
    if previous is None or desk.plan.stops or desk.flat.limits(Aim):
        return best

    def cost(found: Completion) -> tuple[float, float]:
        return found.finish, found.plan.running(desk.world)

    old, kept = desk.with_plan(previous).flat, set[str]()
    for engine in old.moving_engines if len(old.moving_engines) > 1 else ():
        if old.moves(engine) == best.plan.moves(engine):
            kept.add(engine)
            continue
        steps = tuple(replace(step, part=0) for step in old.steps if step.engine in (*kept, engine))
        if (other := desk.complete(replace(terms(desk), steps=steps))) and cost(other) <= cost(best):
            best, kept = replace(other, proved=best.proved), {*kept, engine}
    return best


def lifted(desk: Desk, best: Completion) -> Desk:
    """The desk with the planner's steps as stops."""
    return desk.with_plan(lift(desk.world, replace(desk.plan, goals=best.plan.goals), best.plan.steps))


def propose(desk: Desk, best: Completion, *preface: Note) -> Outcome:
    aims = [note(f"best-for-{aim.least}") for aim in desk.flat.limits(Aim)]
    caveat = [] if best.proved or preface else [note("timed-out" if best.timed_out else "not-proved")]
    return suggest(desk, lifted(desk, best), preface, aims or caveat)


def revised(desk: Desk, plan: Plan) -> Outcome:
    """My proposal as the user has edited it, finished again if the edit left something undone."""
    after, replaced = desk.with_plan(plan), desk.proposals.latest and desk.proposals.latest.plan
    if not after.timetable.complete:
        best = desk.complete(after.flat)
        if best is None:
            return tell(desk, note("revision-fails"), *remaining(desk.world, after.timetable)[:2], kind=Kind.REJECT)
        after = lifted(after, best)
    outcome = suggest(desk.proposing(rejected=(), previous=replaced), after, (note("revised"),), [])
    return replace(outcome, acts=(say(Kind.ACCEPT), *outcome.acts))


def offer_again(desk: Desk, plan: Plan) -> Outcome:
    """An earlier proposal, with the terms that it had."""
    replaced = desk.open_offer and desk.open_offer.plan
    preface = (note("as-before"), *terms_changes(desk.plan, plan))
    return suggest(desk.proposing(rejected=(), previous=replaced), desk.with_plan(plan), preface, [])


def suggest(desk: Desk, after: Desk, preface: tuple[Note, ...], remarks: list[Note]) -> Outcome:
    was, timetable = desk.timetable, after.timetable
    changed = {event.step.engine for event in missing_from(was.events, timetable.events)}
    new = missing_from(timetable.events, was.events)
    events = [e for e in timetable.events if e in new or (e.step.engine in changed and not e.step.begun)]
    stopped = changed - {event.step.engine for event in events}
    idle = [note("journey-none", engine=e, city=timetable.position(e).city) for e in desk.world.homes if e in stopped]
    told = journeys(desk.world, events)
    if sum(len(dict(fact.facts).get("doings", "1")) for fact in told) > MOST_TOLD:
        ahead = [event for event in timetable.events if not event.step.begun]
        told = [note("plan-in-table", engines=after.flat.moving_engines), timetable_table(desk.world, ahead)]
    notes = (*preface, *_what_stays(desk, after), *told, *idle, done_by(timetable), *remarks)
    earlier = None if desk.proposals.latest or preface else desk.proposals.previous
    if earlier and desk.with_plan(earlier).timetable.events == timetable.events:
        notes = (note("same-plan"), done_by(timetable))
    # Each engine's journey but the last is an instalment, after which the user may break in.
    parts = [n + 1 for n, fact in enumerate(notes) if fact.topic == "journey-does"][:-1][:MAX_INSTALMENTS]
    offer = Offer(desk.plan, after.plan, notes, note("ask-verdict"), told=max(parts, default=0))
    instalments = [say(Kind.INFORM, *notes[start:end], argument=Kind.ELABORATE) for start, end in pairwise([0, *parts])]
    desk = desk.proposing(latest=offer, open=True, first=desk.proposals.first or offer).remembering(explored=None)
    return Outcome(desk, (*instalments, Act(Kind.SUGGEST, offer, argument=Kind.ELABORATE)))


def _what_stays(desk: Desk, after: Desk) -> list[Note]:
    if desk.proposals.previous is None or desk.proposals.latest:
        return []
    old = desk.with_plan(desk.proposals.previous).flat
    same = [engine for engine in old.moving_engines if old.moves(engine) == after.flat.moves(engine)]
    return [note("routes-stay", engines=same)] if same and len(same) < len(after.flat.moving_engines) else []


def put(desk: Desk, offer: Offer, kind: Kind = Kind.OFFER, initiative: Seat | None = None) -> Outcome:
    return Outcome(desk.proposing(latest=offer, open=True), (Act(kind, offer),), initiative)


def hint(desk: Desk) -> Outcome:
    """Only the next step: what the engine that starts first does up to its next piece of work."""
    if missing_part(desk.plan.goals):
        return elaborate(desk)
    best = _alternative(desk) if desk.proposals.rejected else desk.complete(terms(desk))
    if best is None or desk.timetable.complete:
        return replace(elaborate(desk.proposing(rejected=())), initiative=Seat.OTHER)
    agreed = desk.flat.steps
    steps = (*agreed, *_next_steps(best.plan.steps[len(agreed) :]))
    if simulate(desk.world, replace(desk.flat, steps=steps)).problems:
        # It depends on another engine's work, so that comes first.
        steps = best.plan.steps[: len(agreed) + 1]
    after = desk.with_plan(lift(desk.world, desk.plan, steps))
    told = journeys(desk.world, missing_from(after.timetable.events, desk.timetable.events))
    offer = Offer(desk.plan, after.plan, (note("hint"), *told), note("ask-step"), toward=lifted(desk, best).plan)
    return put(desk, offer, Kind.SUGGEST, Seat.OTHER)


def _next_steps(new: tuple[Step, ...]) -> list[Step]:
    own = [step for step in new if step.engine == new[0].engine]
    moved = next((n for n, step in enumerate(own) if step.to), 0)
    return own[: next((n for n, step in enumerate(own) if n > moved and not step.to), len(own))]
