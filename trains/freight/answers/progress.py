"""Answers about the plan itself: what it is, whether it works, and whether it could be better."""

from collections.abc import Sequence
from dataclasses import replace

from domain.meaning import Clause, Part
from domain.notes import Note, note
from domain.plan.steps import Goal
from domain.resolve.referents import best, names_in, said, slots, traits
from trains.freight.answers.answer import Answer
from trains.freight.answers.lookups import claim_holds
from trains.freight.answers.supposing import Outlook, consequences, finish
from trains.freight.answers.tables import orders_table, plans_table, timetable_table
from trains.freight.desk import Desk
from trains.freight.editing.narration import journeys
from trains.freight.editing.report import journey_changes, terms_changes, worded
from trains.freight.proposing.proposals import lifted
from trains.freight.proposing.review import done_by, evaluation, remaining, shortfall


def goals(desk: Desk, clause: Clause) -> Answer:
    if desk.plan.stops and not desk.plan.goals:
        return Answer([note("no-goal"), *_told(desk, list(desk.world.homes))], False)
    if not desk.plan.goals:
        problem = desk.settings.problem
        return Answer([note("the-task", task=problem.task) if problem else note("no-goal")], False)
    r = desk.resolve()
    numbered = any(part.number for part in clause.all(Part, "ref"))
    named = best(r, desk.plan.goals, slots(clause, "ref")) if numbered else []
    named = named or [goal for goal in desk.plan.goals if clause.cargo in (None, goal.cargo)] or list(desk.plan.goals)
    holds = any(said(slot.value for slot in clause.slots) - {("kind", Goal)} <= traits(r, goal) for goal in named)
    if len(named) > 2 or (len(named) > 1 and desk.in_view.timetable.complete):
        return Answer([orders_table(desk.in_view.view)], holds)
    undated = [note("no-deadline")] * (clause.frame == "due" and all(goal.by is None for goal in named))
    return Answer([note("goals-are", goals=named, count=len(named)), *undated], holds and not undated)


def limits(desk: Desk, clause: Clause) -> Answer:
    r, names = desk.resolve(), names_in(clause.slots)
    bearing = [(n, worded(x.rule, desk.plan)) for n, x in enumerate(desk.plan.limits, 1) if names <= traits(r, x)]
    if len(bearing) > 1:
        fact = note("limits-are", limits=[note("numbered", number=number, item=rule) for number, rule in bearing])
    else:
        fact = note("limit-noted", limits=[bearing[0][1]]) if bearing else note("no-limits")
    return Answer([fact], bool(bearing) != (clause.frame == "restored"))


def summary(desk: Desk, clause: Clause) -> Answer:
    plan, timetable = desk.plan, desk.timetable
    if clause.named_engines:
        return job(desk, clause)
    if not (plan.goals or plan.stops or plan.limits):
        return Answer([note("no-plan")])
    notes = [note("time-is", time=plan.now)] if plan.begun else []
    notes += [note("goals-are", goals=plan.goals, count=len(plan.goals))] if plan.goals else []
    notes += limits(desk, Clause("what", "limits")).notes if plan.limits else []
    ahead = journeys(desk.world, [event for event in timetable.events if event.end > plan.now or not event.step.begun])
    notes += ahead or ([] if desk.open_offer or plan.begun else [note("no-steps")])
    if desk.open_offer and desk.open_offer.plan != plan:
        proposed = desk.in_view.timetable
        notes += [note("my-proposal"), *journeys(desk.world, [e for e in proposed.events if e not in timetable.events])]
        timetable = proposed
    return Answer([*notes, *([done_by(timetable)] if timetable.complete else [])], True)


def timetable(desk: Desk, clause: Clause) -> Answer:
    engines = clause.named_engines
    events = [event for event in desk.in_view.timetable.events if event.step.engine in engines or not engines]
    if events:
        return Answer([timetable_table(desk.world, events)])
    return Answer([note("not-moving", engines=engines) if engines else note("no-steps")])


def job(desk: Desk, clause: Clause) -> Answer:
    desk = desk.in_view
    free = [engine for engine in desk.flat.usable_engines(desk.world) if not desk.plan.itinerary(engine)]
    engines = clause.named_engines or (desk.focus.engines if clause.engines and clause.engines.pick == "it" else ())
    if not engines and (clause.cued("idle") or not desk.plan.stops):
        return Answer([note("idle", engines=free) if free else note("none-idle")], bool(free))
    if not engines and clause.force == "which" and clause.engines and not clause.cargo:
        return Answer([note("in-use", engines=desk.flat.moving_engines)], True)
    busy = _told(desk, engines or list(desk.world.homes))
    return Answer(busy or [note("not-moving", engines=engines)], bool(busy) != clause.cued("idle"))


def left_to_do(desk: Desk, clause: Clause) -> Answer:
    if not desk.plan.goals:
        return Answer([note("no-goal")])
    notes = remaining(desk.world, desk.timetable)
    return Answer(notes or [note("nothing-left"), done_by(desk.timetable)], bool(notes) != clause.cued("done"))


def works(desk: Desk, clause: Clause) -> Answer:
    """Whether the plan is sound and on time. Unfinished is not the same as unworkable."""
    desk = desk.in_view
    holds, notes = evaluation(desk)
    if not holds and desk.plan.goals and not clause.cued("done"):
        possible = desk.feasible(desk.flat)
        if possible is False and not any(delivery.late for delivery in desk.timetable.deliveries):
            return Answer(shortfall(desk, desk.flat), clause.cued("late"))
        if possible and all(goal.definite for goal in desk.plan.goals):
            holds, notes = True, [note("so-far"), *notes] if desk.plan.stops else [note("can-be-done")]
    return Answer(notes, holds != clause.cued("late"))


def finishing(desk: Desk, clause: Clause) -> Answer:
    """When the plan ends, or could."""
    desk = desk.in_view
    time = desk.timetable.finish
    if time is None and desk.flat.has_definite_goal:
        return replace(consequences(finish(desk, desk), clause), explored=None)
    if not desk.timetable.events:
        return Answer([note("no-plan")])
    end = max(event.end for event in desk.timetable.events) if time is None else time
    hours = end - desk.world.start
    how_long = clause.force == "how-long" or clause.has("hours")
    topic = "steps-end" if time is None else "finishes-after" if how_long else "finishes"
    return Answer([note(topic, time=end, hours=hours)], claim_holds(desk, clause, [end], [hours]))


def faster(desk: Desk, clause: Clause) -> Answer:
    if not desk.flat.has_definite_goal:
        return Answer([note("no-goal")])
    present, asks_if_best = desk.in_view, clause.force == "whether" and not clause.cued("better")
    best = desk.complete(desk.plan.bare)
    if best is None:
        return Answer(shortfall(desk, desk.plan.bare), False)
    own = desk.complete(present.flat)
    if own and own.finish <= best.finish:
        return Answer([note("no-faster" if best.proved else "none-faster-found", time=own.finish)], asks_if_best)
    better = lifted(desk, best)
    ahead = journeys(desk.world, [event for event in better.timetable.events if not event.step.begun], "would")
    if own:
        gain = note("would-save", time=best.finish, hours=own.finish - best.finish)
    else:
        gain = note("would-finish", time=best.finish)
    return Answer([*ahead, gain], not asks_if_best, better.version)


def compare(desk: Desk, clause: Clause, outlook: Outlook | None = None) -> Answer:
    """Side by side: all the plans that have been on the table."""
    proposals, explored = desk.proposals, outlook.finished.version if outlook else desk.memory.explored
    first = proposals.first.plan if proposals.first else None
    earlier = [plan for plan in (first, proposals.previous, *proposals.rejected) if plan]
    earlier += [v.plan for v in desk.history.past[::-1] if v.plan.stops and desk.at(v).timetable.complete][:1]
    plans = {
        "plan-shared": desk.plan,
        "plan-proposed": desk.open_offer and desk.open_offer.plan,
        "plan-supposed": explored and explored.plan,
    }
    listed = [(note(name), plan) for name, plan in plans.items() if plan and plan.stops]
    listed += [(note("plan-earlier", number=number), plan) for number, plan in enumerate(dict.fromkeys(earlier), 1)]
    views: dict[object, tuple[Note, Desk]] = {}
    for name, plan in listed:
        other = desk.with_plan(plan)
        finished = other if other.timetable.finish is not None else finish(other, other).finished
        views.setdefault(other.flat.steps, (name, finished))
    if len(views) < 2:
        return Answer([note("nothing-to-compare")])
    return Answer([plans_table((name, other.view) for name, other in views.values())], explored=desk.memory.explored)


def clock(desk: Desk, clause: Clause) -> Answer:
    """While they dictate, people say "now" of the point that the steps have reached."""
    own = [event for event in desk.timetable.events if event.step.engine in desk.focus.engines and not desk.plan.begun]
    reached = [note("steps-reach", engine=own[-1].step.engine, time=own[-1].end)] if own else []
    times = [desk.plan.now, *(event.end for event in own[-2:])]
    return Answer([note("time-is", time=desk.plan.now), *reached], claim_holds(desk, clause, times, []))


def last_change(desk: Desk, clause: Clause) -> Answer:
    """My proposal against the one before it; else the plan against what it was."""
    previous = desk.proposals.previous
    if desk.open_offer and previous:
        before, after = desk.with_plan(previous), desk.in_view
    elif desk.history.past:
        before, after = desk.at(desk.history.past[-1]), desk
    else:
        return Answer([note("nothing-changed")], False)
    notes = [*terms_changes(before.plan, after.plan), *journey_changes(before, after)]
    if (was := before.timetable.finish) is not None and (now := after.timetable.finish) is not None:
        notes.append(note("finish-moved" if now != was else "finish-stays", time=now, was=was))
    return Answer(notes or [note("nothing-changed")], bool(notes))


def _told(desk: Desk, engines: Sequence[str]) -> list[Note]:
    return journeys(desk.world, [event for event in desk.timetable.events if event.step.engine in engines])
