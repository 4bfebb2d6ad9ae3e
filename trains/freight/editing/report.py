"""What is said about a change: all that the diff holds, what it broke, and the new finish."""

from collections.abc import Iterator
from dataclasses import replace

from domain.notes import Note, note
from domain.plan.constraints import Avoid, Ban, Closed, Constraint, Precedes
from domain.plan.diff import Changes, Diff, diff
from domain.plan.parts import Limit, Plan, Stop
from domain.plan.steps import Goal
from domain.plan.timetable import problem_note
from trains.freight.desk import Desk
from trains.freight.editing.narration import journeys, missing_from
from trains.freight.proposing.review import done_by, remaining


def report(before: Desk, after: Desk) -> list[Note]:
    change = diff(before.plan, after.plan)
    notes = [*terms_changes(before.plan, after.plan), *journey_changes(before, after)]
    notes += [note("subgoal-noted", subgoal=s) for s in after.plan.subgoals if s not in before.plan.subgoals]
    if after.focus.chosen and after.focus.chosen != before.focus.chosen:
        notes.append(note("engine-chosen", engines=after.focus.chosen))
    return [*notes, *_outcome(before, after, change)]


def terms_changes(old: Plan, new: Plan) -> list[Note]:
    change = diff(old, new)
    return [*_goals(change.goals), *_limits(change.limits, old, new)]


def worded(rule: Constraint, plan: Plan) -> Constraint | Note:
    """A constraint that names goals by their ids needs the plan to be put in words."""
    if not isinstance(rule, Precedes):
        return rule
    first, *then = (plan.goal(id) for id in (rule.first, rule.then) if id)
    names = [note("cargo-for" if g.to else "the-cargo", cargo=g.cargo or "cargo", city=g.to) for g in (first, *then)]
    return note("comes-before" if then else "comes-first", first=names[0], then=names[-1], cargo=first.cargo or "cargo")


def _goals(goals: Changes[Goal]) -> Iterator[Note]:
    changed = [(old, new) for old, new in goals.changed if replace(old, made=new.made) != new]
    stated = [*goals.added, *(new for old, new in changed if not old.definite)]
    revised = [new for old, new in changed if old.definite]
    if goals.dropped:
        yield note("goal-dropped", goals=goals.dropped)
    only_dated = all(new.by and replace(old, by=new.by) == new for old, new in changed)
    if len(changed) > 1 and only_dated and len({new.by for _, new in changed}) == 1:
        yield note("all-due", time=changed[0][1].by)
        stated, revised = list(goals.added), []
    if revised:
        yield note("goal-changed", goals=revised)
    if told := [goal for goal in stated if goal.cargo and goal.to]:
        yield note("goal-noted", goals=told)


def _limits(limits: Changes[Limit], old: Plan, new: Plan) -> Iterator[Note]:
    replaced = {type(limit.rule) for limit in limits.added}
    for rule in (limit.rule for limit in limits.dropped if type(limit.rule) not in replaced):
        if isinstance(rule, Ban) or (isinstance(rule, Avoid | Closed) and not (rule.engine or rule.cargo)):
            yield note(f"lifted-{type(rule).__name__}", **vars(rule))
        else:
            yield note("limit-lifted", limit=worded(rule, old))
    if limits.added:
        yield note("limit-noted", limits=[worded(limit.rule, new) for limit in limits.added])


def journey_changes(before: Desk, after: Desk, mood: str = "does") -> list[Note]:
    """What was dropped; then each changed journey from where it differs; then those that only shifted in time."""
    was, now, stops = before.timetable, after.timetable, diff(before.plan, after.plan).stops
    parts = {id for stop in stops.added for id in (stop.id, *(work.id for work in stop.work))}
    parts |= {new.id for old, new in stops.changed if replace(old, work=new.work) != new}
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
    return [*notes, *journeys(after.world, [event for event in now.events if event in told], mood)]


def _dropped(before: Desk, after: Desk, stops: Changes[Stop]) -> Iterator[Note]:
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


def _outcome(before: Desk, after: Desk, change: Diff) -> list[Note]:
    was, now = before.timetable, after.timetable
    known = {problem.step.part for problem in was.problems}
    if broken := [problem for problem in now.problems if problem.step.part not in known]:
        step = broken[0].step
        work = note(f"would-{step.action}", cars=step.cars, time=step.not_before)
        doing = note("would-reach", city=step.to) if step.to else work
        return [note("breaks", engine=step.engine or "", doing=doing, reason=problem_note(after.world, broken[0]))]
    if now.complete and after.plan.stops and (not was.complete or was.finish != now.finish):
        return [note("now-done-at", time=now.finish) if was.complete else note("completes", done=done_by(now))]
    undone = was.complete and not now.complete and after.plan.stops and now.finish is None
    edited = change.stops.dropped or change.stops.changed or change.goals.changed
    return remaining(after.world, now)[:2] if undone and edited else []
