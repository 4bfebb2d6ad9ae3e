"""What is said about a change: all that the diff holds, what it broke, and the new finish."""

from collections.abc import Iterator
from dataclasses import replace

from domain.binding.picking import described, names_in
from domain.commands import Command
from domain.notes import Note, note
from domain.plan.diff import Changes, Diff, diff
from domain.plan.parts import Limit, Plan, Stop
from domain.plan.steps import Goal
from domain.plan.timetable import problem_note
from domain.questions.review import remaining
from domain.questions.scene import Answer
from trains.freight.editing.narration import journeys, missing_from
from trains.freight.proposing.telling import plan_told
from trains.freight.state import FreightState


def report(before: FreightState, after: FreightState) -> list[Note]:
    notes = terms_changes(before.plan, after.plan)
    notes += [note("subgoal-noted", subgoal=s) for s in after.plan.subgoals if s not in before.plan.subgoals]
    if all(stop.planned for stop in (*before.plan.stops, *after.plan.stops)):
        return notes  # the planner's stops will be made afresh
    return [*notes, *journey_changes(before, after), *_outcome(before, after, diff(before.plan, after.plan))]


def last_change(state: FreightState, question: Command) -> Answer:
    """What my proposal alters, or else what the last change did; or whether that touched what is named."""
    offer, past = state.open_offer, state.history.past
    was = state.at(past[-1]) if past else state
    notes = report(was, state)
    if offer and (previous := state.proposals.previous or (state.plan if state.plan.stops else None)):
        arrivals, stops = plan_told(state.with_plan(offer.plan).view, state.with_plan(previous).view)
        notes += [*arrivals, *stops]
    elif not notes:  # a dispatch changes nothing, so it is the change before it that is meant
        reports = ([*terms_changes(v.plan, state.plan), *journey_changes(state.at(v), state)] for v in reversed(past))
        notes = next(filter(None, reports), [])
    names = {name for argument in question.arguments for name in names_in(argument.value)}
    change = diff(was.plan, state.plan)
    touched = [
        *change.goals.dropped,
        *change.stops.dropped,
        *(new for _, new in (*change.goals.changed, *change.stops.changed)),
    ]
    holds = any(names <= set(vars(part).values()) for part in touched) if names else bool(notes)
    standing = [goal for goal in state.plan.goals if names and names <= {goal.cargo, goal.to}]
    dropped = [goal for version in past for goal in version.plan.goals if names and names <= {goal.cargo, goal.to}]
    if dropped and not standing:
        notes, holds = [note("goal-dropped", goals=dropped[-1:])], True
    if standing and not holds:
        notes = [note("order-stands", goals=standing)]
    return Answer(notes or [note("nothing-changed")], holds if question.mood == "whether" else None)


def terms_changes(old: Plan, new: Plan) -> list[Note]:
    change = diff(old, new)
    return [*_goals(change.goals), *_limits(change.limits, old, new)]


def _goals(goals: Changes[Goal]) -> Iterator[Note]:
    changed = [(old, new) for old, new in goals.changed if replace(old, made=new.made) != new and not new.made]
    stated = [*goals.added, *(new for old, new in changed if not old.definite)]
    if goals.dropped:
        yield note("goal-dropped", goals=goals.dropped)
    if revised := [new for old, new in changed if old.definite]:
        yield note("goal-changed", goals=revised)
    if told := [goal for goal in stated if (goal.cargo or goal.car) and goal.to]:
        yield note("goal-noted", goals=told)


def _limits(limits: Changes[Limit], old: Plan, new: Plan) -> Iterator[Note]:
    if limits.dropped:
        yield note(
            "limit-lifted", limits=[note("rule-that", rule=described(old, limit.id)) for limit in limits.dropped]
        )
    if limits.changed:
        yield note("limit-changed", limits=[described(new, limit.id) for _, limit in limits.changed])
    if limits.added:
        yield note("limit-noted", limits=[described(new, limit.id) for limit in limits.added])


def journey_changes(before: FreightState, after: FreightState, mood: str = "does") -> list[Note]:
    """What was dropped; then each changed journey from where it differs; then those that only shifted in time."""
    was, now, stops = before.timetable, after.timetable, diff(before.plan, after.plan).stops
    parts = {id for stop in stops.added for id in (stop.id, *(work.id for work in stop.work))}
    parts |= {new.id for old, new in stops.changed if replace(old, work=new.work) != new}
    parts |= {work.id for old, new in stops.changed for work in new.work if work not in old.work}
    added = missing_from(now.events, was.events)
    fresh = [event for event in now.events if event in added or (event.step.part in parts and event not in was.events)]
    told = [event for event in fresh if event.step.engine is None]
    notes = list(_dropped(before, after, stops))
    for engine in after.world.homes:
        own = [event for event in now.events if event.step.engine == engine and not event.step.begun]
        moved = [event for event in own if event.step.to and event not in was.events]
        if new := [event for event in own if event in fresh]:
            places = [own.index(event) for event in (*new, *moved)]
            told += own[min(places) : max(places) + 1]
        elif moves := now.moves(engine):
            city, time = moves[-1].step.to, moves[-1].end
            if (city, time) not in [(move.step.to, move.end) for move in was.moves(engine)]:
                topic = "now-arrives" if mood == "does" else "would-arrive"
                notes.append(note(topic, engine=engine, city=city, time=time))
            elif len(moves) < len(was.moves(engine)) and mood == "does":
                notes.append(note("engine-ends", engine=engine, city=city, time=time))
    return [*notes, *journeys(after.world, [event for event in now.events if event in told], mood)]


def _dropped(before: FreightState, after: FreightState, stops: Changes[Stop]) -> Iterator[Note]:
    lost = [*stops.dropped, *(old for old, new in stops.changed if old.engine != new.engine)]
    idle = [e for e in after.world.homes if before.plan.itinerary(e) and not after.plan.itinerary(e)]
    yield from (note("journey-none", engine=engine, city=after.view.path(engine)[-1]) for engine in idle)
    for stop in lost:
        if not stop.engine or stop.engine in idle or stop.id == before.view.calls[stop.engine][0].stop:
            continue
        if not any(other.city == stop.city for other in after.plan.itinerary(stop.engine)):
            passes = stop.city in after.view.path(stop.engine)[1:]
            yield note("stop-only-passed" if passes else "stop-dropped", engine=stop.engine, city=stop.city)
    kept = {work.id for stop in after.plan.stops for work in stop.work}
    missing = missing_from(before.timetable.events, after.timetable.events)
    gone = [e for e in missing if not e.step.to and e.step.part not in kept and e.step.engine not in idle]
    for event in gone[:4]:
        topic = "work-dropped" if event.step.engine else "yard-work-dropped"
        yield note(topic, engine=event.step.engine, doing=event.doing, city=event.step.at)


def _outcome(before: FreightState, after: FreightState, change: Diff) -> list[Note]:
    was, now = before.timetable, after.timetable
    known = {problem.step.part for problem in was.problems}
    if broken := [problem for problem in now.problems if problem.step.part not in known]:
        step = broken[0].step
        work = note(f"would-{step.action}", cars=step.cars, time=step.not_before)
        doing = note("would-reach", city=step.to) if step.to else work
        return [note("breaks", engine=step.engine or "", doing=doing, reason=problem_note(after.world, broken[0]))]
    if now.complete and after.plan.stops and (not was.complete or was.finish != now.finish):
        return [note("now-done-at", time=now.finish) if was.complete else note("completes", time=now.finish)]
    undone = was.complete and not now.complete and after.plan.stops and now.finish is None
    edited = change.stops.dropped or change.stops.changed or change.goals.changed
    return remaining(after.world, now)[:2] if undone and edited else []
