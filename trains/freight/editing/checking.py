"""A doubtful reading is put to the user by what it would do, which can be judged where a command could not."""

from collections.abc import Iterator
from dataclasses import replace

from domain.acts import Kind
from domain.binding.picking import described
from domain.changes import apply
from domain.commands import Commands
from domain.notes import Note, note
from domain.plan.diff import diff
from trains.freight.editing.narration import journeys, missing_from
from trains.freight.hearing.expanding import expanded
from trains.freight.outcome import Outcome, say
from trains.freight.state import FreightState, Pending

MOST_STEPS = 10  # more can't be judged in a sentence
MOVES = {
    ("do", "plan"): "to-plan",
    ("do", "dispatch"): "to-dispatch",
    ("do", "clock"): "to-run",
    ("cancel", "plan"): "to-start-over",
    ("say", "undo"): "to-undo",
    ("say", "redo"): "to-redo",
}


def check_first(state: FreightState, commands: Commands) -> Outcome:
    """My reading is put up for the user to acknowledge, which reopens the unit."""
    doings = effects(state, commands)
    check = say(
        Kind.CHECK, note("check-dispatch" if doings == [note("to-dispatch")] else "check-first", effects=doings)
    )
    return Outcome(replace(state, pending=Pending("check", commands)), (say(Kind.REQ_ACK), check))


def effects(state: FreightState, commands: Commands) -> list[Note]:
    """What a yes to these commands would do. The planner is not called."""
    line = expanded(
        replace(state, pending=None) if state.pending and state.pending.kind == "check" else state, commands
    )
    start = state.starting(line.amends)
    draft, changes = start.draft(), tuple(command for command in line.commands if command.is_change)
    apply(draft, changes)
    after = state.with_plan(draft.plan, draft.focus, draft.world)
    doings = [*_terms(state, after), *_steps(state, after)]
    if unsaid := [c for c in changes if not doings or c.form in (("tell", "be"), ("tell", "track"), ("tell", "late"))]:
        doings = [note("to-take-as", commands=unsaid), *doings]
    for command in line.commands:
        if command.form in MOVES:
            doings.insert(0 if command.mood == "say" else len(doings), note(MOVES[command.form]))
        elif command.says("yes", "adopt") and state.open_offer and not changes:
            doings.append(note("to-agree" if command.has("hold") or not state.open_offer.whole else "to-dispatch"))
    return list(dict.fromkeys(doings)) or [note("to-take-as", commands=line.commands)]


def _terms(state: FreightState, after: FreightState) -> Iterator[Note]:
    old, new = state.plan, after.plan
    change = diff(old, new)
    if new.now != old.now:
        yield note("to-set-clock", time=new.now)
    yield from (note("to-cancel-order", goal=goal) for goal in change.goals.dropped)
    yield from (note("to-change-order", goal=goal) for was, goal in change.goals.changed if was.made == goal.made)
    yield from (note("to-add-order", goal=goal) for goal in change.goals.added)
    yield from (note("to-lift", rule=described(old, limit.id)) for limit in change.limits.dropped)
    for limit in (*(limit for _, limit in change.limits.changed), *change.limits.added):
        yield note("to-rule", rule=described(new, limit.id))


def _steps(state: FreightState, after: FreightState) -> Iterator[Note]:
    """The planner's stops are left out, since they are made afresh."""
    if all(stop.planned for stop in (*state.plan.stops, *after.plan.stops)):
        return
    was, now = state.timetable.events, after.timetable.events
    gone, added = missing_from(was, now), missing_from(now, was)
    if len(altered := [*gone, *added]) > MOST_STEPS:
        yield note("to-edit-steps", engines=sorted({event.step.engine for event in altered if event.step.engine}))
        return
    for told in journeys(after.world, gone, "would"):
        yield note("to-unplan" if told.topic == "journey-would" else "to-unplan-yard", **dict(told.facts))
    for told in journeys(after.world, added, "would"):
        yield note("to-step" if told.topic == "journey-would" else "to-step-yard", **dict(told.facts))
