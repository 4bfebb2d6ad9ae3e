"""Taking back what was said: undo, redo, never mind, and starting over."""

from dataclasses import replace

from domain.acts import Kind
from domain.binding.draft import Focus
from domain.commands import Command
from domain.descriptions import Stock
from domain.notes import Note, note
from domain.plan.parts import Plan
from trains.discourse import Seat
from trains.freight.editing.report import report
from trains.freight.history import History, Version
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing import proposals
from trains.freight.state import FreightState


def _return_to(state: FreightState, version: Version, history: History, opening: Note) -> Outcome:
    after = replace(state.at(version), history=history, pending=None).remembering(last=()).carrying_out(assessed=True)
    notes = [opening, *report(state, after)]
    notes += [note("time-is", time=after.plan.now)] * (after.plan.now != state.plan.now)
    finishes = state.timetable.finish, after.timetable.finish
    if after.under_way and finishes[1] and finishes[0] != finishes[1]:
        notes.append(note("now-done-at", time=finishes[1]))
    if after.running.dispatched != state.running.dispatched:
        notes.append(note("dispatched-again" if after.running.dispatched else "undispatched"))
    # If I was proposing, the terms as they were call for a proposal too.
    proposing = (state.open_offer or state.running.dispatched) and after.plan.goals and not after.running.dispatched
    alike = [plan for plan in state.proposals.shown if plan.bare == after.plan.bare]
    if proposing and alike and all(stop.planned for stop in after.plan.stops):
        again = proposals.suggest(after.proposing(previous=None), alike[-1])
        return replace(again, acts=(say(Kind.ACCEPT, *notes), *again.acts))
    return tell(after, *notes, kind=Kind.ACCEPT, initiative=Seat.ME if proposing and state.open_offer else Seat.OTHER)


def undo(state: FreightState, command: Command) -> Outcome:
    history, version, wanted = state.history.next_turn(state.version), state.version, _count(command)
    if len(history.past) < wanted:
        topic = "too-few-to-undo" if history.past else "nothing-to-undo"
        return tell(state, note(topic, count=len(history.past)), kind=Kind.REJECT)
    for _ in range(wanted):
        history, version = history.undone(version), history.past[-1]
    return _return_to(state, version, history, note("undone" if wanted == 1 else "undone-lines", count=wanted))


def redo(state: FreightState, command: Command) -> Outcome:
    history, version = state.history, state.version
    if len(history.future) < _count(command):
        return tell(state, note("nothing-to-redo"), kind=Kind.REJECT)
    for _ in range(_count(command)):
        history, version = history.redone(version), history.future[-1]
    return _return_to(state, version, history, note("redone"))


def _count(command: Command) -> int:
    return max(1, next((count.number or 1 for count in command.all(Stock, "count")), 1))


def forget(state: FreightState, command: Command) -> Outcome:
    memory, changed_now = state.memory, state.history.start is not None and state.history.start.plan != state.plan
    something_open = state.pending or memory.supposition or memory.explored or memory.failed_in == memory.turn - 1
    if changed_now or (state.history.just_changed and not something_open):
        return undo(state, command)
    return _leave(state)


def as_is(state: FreightState, command: Command) -> Outcome:
    supposed = state.memory.supposition or state.memory.explored
    failing = not supposed and state.history.past and state.scene.has_work and state.scene.attainable() is False
    if failing and state.at(state.history.past[-1]).scene.attainable() is not False:
        return undo(state.proposing(open=False), command)
    return _leave(state)


def _leave(state: FreightState) -> Outcome:
    """After a supposition, it is my proposal that is to stay."""
    stays = bool(state.open_offer and (state.memory.supposition or state.memory.explored or state.pending))
    state = replace(state, pending=None).remembering(supposition=(), explored=())
    state = state.proposing(stalled=True, open=stays, rejected=())
    ends = state.memory.spoken[0] == "say"  # or else the line goes on, and the plan may not stay
    return tell(state, *[note("as-it-is")] * ends, kind=Kind.ACCEPT, initiative=None if stays else Seat.OTHER)


def start_over(state: FreightState, command: Command) -> Outcome:
    fresh = state.at(Version(state.world, Plan(now=state.world.start), Focus())).remembering(last=())
    fresh = fresh.proposing(choice_put=False, previous=None, latest=None, open=False).carrying_out(
        disruptions=(), held=False
    )
    return tell(replace(fresh, pending=None), note("started-over"), kind=Kind.ACCEPT, initiative=Seat.OTHER)
