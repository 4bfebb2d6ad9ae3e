"""Requests about the conversation and the plan as a whole."""

from dataclasses import replace

from domain.acts import Kind
from domain.meaning import Command, Do
from domain.notes import note
from domain.plan.steps import FlatPlan
from domain.recognition import Focus
from trains.discourse import Seat
from trains.freight import execution
from trains.freight.desk import Desk
from trains.freight.edits import restore
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposals import MAX_REJECTED, adopt, dispatch, example, hint
from trains.freight.review import evaluation
from trains.freight.settings import Initiative

SMALL_TALK = {Do.THANKS: "welcome", Do.GOODBYE: "goodbye", Do.UNSURE: "no-hurry", Do.NOTHING: "go-on"}


def obey(desk: Desk, command: Command) -> Outcome:
    match command.do:
        case Do.PLAN:
            return _plan(replace(desk, last_offered=(), wants_whole_plan=True, choosing=False, stalled=None))
        case Do.YOU_LEAD:
            return Outcome(replace(desk, mode=Initiative.LEAD, offer=None, stalled=None), (say(Kind.ACCEPT),), Seat.ME)
        case Do.SHARE_LEAD:
            return tell(replace(desk, mode=Initiative.MIXED), kind=Kind.ACCEPT, initiative=Seat.OTHER)
        case Do.RUN:
            if (
                desk.timetable.complete and not desk.dispatched and not desk.open_offer
            ):  # to run a plan is to assent to it
                sent = dispatch(desk)
                ran = execution.run(sent.desk, command.time)
                return replace(ran, acts=(*sent.acts, *ran.acts))
            return execution.run(desk, command.time)
        case Do.ALTERNATIVE:
            return _alternative(desk)
        case Do.HINT:
            return hint(desk)
        case Do.EVALUATE:
            works, notes = evaluation(desk, desk.open_offer.plan if desk.open_offer else desk.plan)
            return tell(desk, note("no-problem" if works else "not-yet"), *notes, kind=Kind.EVAL)
        case Do.HOLD if desk.running:
            return tell(desk, note("clock-stands", time=desk.plan.now), kind=Kind.ACCEPT)
        case Do.HOLD:
            held = replace(desk, dispatched=False, committed=False, offer=None, stalled=desk.plan)
            return tell(held, note("not-sent"), kind=Kind.ACCEPT, initiative=Seat.OTHER)
        case Do.FIRST_PROPOSAL if desk.first_offer and desk.first_offer != desk.open_offer:
            return adopt(desk, desk.first_offer)
        case Do.FIRST_PROPOSAL if desk.first_offer:
            return tell(desk, note("only-proposal"))
        case Do.UNDO | Do.FIRST_PROPOSAL:
            return _undo(desk)
        case Do.FORGET if desk.changed_last_turn and not desk.focus.pending:
            return _undo(desk)
        case Do.FORGET | Do.KEEP_AS_IS | Do.I_LEAD:
            mode = Initiative.FOLLOW if command.do is Do.I_LEAD else desk.mode
            desk = replace(
                desk,
                mode=mode,
                stalled=desk.plan,
                choosing=False,
                offer=None,
                rejected=(),
                explored=None,
                focus=replace(desk.focus, pending=()),
            )
            return tell(
                desk,
                note("your-lead" if command.do is Do.I_LEAD else "as-it-is"),
                kind=Kind.ACCEPT,
                initiative=Seat.OTHER,
            )
        case Do.REDO:
            return _redo(desk)
        case Do.START_OVER:
            fresh = replace(desk.with_plan(FlatPlan(now=desk.world.start), Focus()), choice_put=False, disruptions=())
            return tell(fresh, note("started-over"), kind=Kind.ACCEPT, initiative=Seat.OTHER)
        case Do.HELP:
            engine = next(iter(desk.world.homes))
            city = next(iter(desk.world.neighbours[desk.world.homes[engine]]), desk.world.homes[engine])
            return tell(desk, note("help", example=example(desk), engine=engine, city=city))
        case Do.HELLO:
            return tell(desk, note("hello-again" if desk.plan.goals else "hello"))
    return tell(desk, note(SMALL_TALK.get(command.do, "go-on")))


def _plan(desk: Desk) -> Outcome:
    if desk.dispatched and desk.timetable.complete:
        return tell(desk, note("already-dispatched"))
    explored = desk.explored
    if explored and explored.plan.goals != desk.plan.goals and not desk.plan.goals:
        desk, notes = restore(desk, explored)  # "make a plan for that"
        return tell(desk, *notes, kind=Kind.ACCEPT, initiative=Seat.ME)
    return Outcome(replace(desk, offer=None), (say(Kind.ACCEPT),), Seat.ME)


def _alternative(desk: Desk) -> Outcome:
    shown = desk.open_offer.plan if desk.open_offer else desk.plan if desk.timetable.complete else None
    rejected = (*desk.rejected, shown)[-MAX_REJECTED:] if shown else desk.rejected
    return Outcome(replace(desk, offer=None, rejected=rejected, stalled=None), (say(Kind.ACCEPT),), Seat.ME)


def _undo(desk: Desk) -> Outcome:
    if not desk.past:
        return tell(desk, note("nothing-to-undo"), kind=Kind.REJECT)
    after, notes = restore(desk, desk.past[-1])
    after = replace(
        after,
        past=desk.past[:-1],
        future=(*desk.future, desk.version),
        at_turn_start=after.version,
        changed_last_turn=False,
    )
    return tell(after, note("undone"), *notes, kind=Kind.ACCEPT, initiative=Seat.OTHER)


def _redo(desk: Desk) -> Outcome:
    if not desk.future:
        return _alternative(desk) if desk.open_offer else tell(desk, note("nothing-to-redo"), kind=Kind.REJECT)
    after, notes = restore(desk, desk.future[-1])
    after = replace(after, past=(*desk.past, desk.version), future=desk.future[:-1], at_turn_start=after.version)
    return tell(after, *notes, kind=Kind.ACCEPT, initiative=Seat.OTHER)
