"""Judging a plan: what it lacks, why it can't be finished, and how it differs from another."""

from collections.abc import Sequence
from dataclasses import replace

from domain.binding.picking import described
from domain.notes import Note, note
from domain.plan.constraints import EndAt, Precedes, goals_named
from domain.plan.steps import Action, Goal
from domain.plan.timetable import Delivery, Timetable, problem_note
from domain.planner import MOST_CARS, Cause, clash, shortfall
from domain.questions.scene import Scene
from domain.world import Cars, World


def past_limit(goals: tuple[Goal, ...]) -> list[Note]:
    cars = sum(goal.count for goal in goals if isinstance(goal.count, int) and not goal.made)
    return [note("past-planner-limit", most=MOST_CARS)] if cars > MOST_CARS else []


def obstacles(scene: Scene) -> list[Note]:
    """The bottleneck of a plan that can't be finished in time, and the nearest fixes."""
    if too_many := past_limit(scene.plan.goals):
        return too_many
    found = shortfall(scene.world, scene.plan, stop=scene.stop)
    goal = found.goal
    shared = found.cause in (Cause.CONSTRAINT, Cause.COMPETE) and not (goal and found.constraint)
    if shared and (parts := clashing(scene)):
        return [*parts, *(lateness(made) for made in scene.full.timetable.deliveries if made.late)]
    unnamed = found.cause is Cause.CONSTRAINT and (not found.constraint or isinstance(found.constraint, Precedes))
    car = (goal.car or scene.world.car_for[goal.cargo or ""]) if goal else ""
    cause = "constraints" if unnamed else str(found.cause)
    cause = "delay" if found.cause is Cause.DISTANCE and any(step.late for step in scene.plan.begun) else cause
    because = note(f"because-{cause}", city=found.city, constraint=found.constraint, car=car, cargo=goal and goal.cargo)
    subject = note("subject-order", what=contents(goal), city=goal.to) if goal else note("subject-all")
    if found.earliest is None:
        topic = "unsure-possible" if found.cause is Cause.TOO_HARD else "never"
        notes = [note(topic, subject=subject, because=because)]
    elif found.cause is Cause.TOO_HARD and not found.proved:
        return [note("none-found-in-time")]
    else:
        topic = "too-late-together" if not goal or goal.by is None else "too-late" if found.proved else "too-late-found"
        unloading = scene.world.unload_hours if goal and goal.by is not None and goal.by == goal.unload_by else 0
        notes = [note(topic, subject=subject, by=goal and goal.by, time=found.earliest + unloading, because=because)]
        notes += [note("unload-takes", hours=unloading)] * bool(unloading)
    if goal and found.most and found.most < MOST_CARS and isinstance(goal.count, int):  # my cap is not the railway's
        topic = "fix-fewer" if found.earliest is not None and goal.by is not None else "fix-at-most"
        notes.append(note(topic, cars=Cars(car, None, found.most), by=goal.by, count=goal.count, time=found.earliest))
    return notes + (_others_too_late(scene, goal) if goal and found.earliest is not None else [])


def _others_too_late(scene: Scene, told: Goal) -> list[Note]:
    """Those that could not be in time even if they were the only order."""
    if scene.plan.stops:
        return []
    notes, limits = [], tuple(limit for limit in scene.plan.limits if not any(goals_named(limit.rule)))
    for goal in scene.plan.goals:
        if goal == told or goal.made or goal.unload_by or not (goal.by and goal.definite):
            continue
        alone = scene.with_plan(replace(scene.plan, goals=(goal,), limits=limits))
        found = shortfall(scene.world, alone.plan, stop=scene.stop) if alone.attainable() is False else None
        if found and found.earliest is not None and found.proved:
            notes.append(note("also-too-late", what=contents(goal), city=goal.to, by=goal.by, time=found.earliest))
    return notes


def clashing(scene: Scene) -> list[Note]:
    """The fewest orders and rules that can't hold together."""
    ids = clash(scene.world, scene.plan, stop=scene.stop)
    orders = [goal for goal in scene.plan.goals if goal.id in ids]
    rules = [note("rule-that", rule=described(scene.plan, x.id)) for x in scene.plan.limits if x.id in ids]
    parts = [*orders, *rules, *[note("dictated-steps")] * (0 in ids)]
    return [note("clash" if len(parts) > 1 else "cannot-be-met", parts=parts)] if parts else []


def contents(goal: Goal) -> object:
    return goal.cargo or note("empties", car=goal.car or "car")


def slack(made: Delivery) -> float | None:
    """The hours to spare: on arrival, or once it is unloaded, whichever is less."""
    terms = ((made.goal.by, made.time), (made.goal.unload_by, made.unloaded))
    return min((by - time for by, time in terms if by is not None and time is not None), default=None)


def lateness(made: Delivery) -> Note:
    goal = made.goal
    time, by = (made.time, goal.by) if goal.by and (made.time or 0) > goal.by else (made.unloaded, goal.unload_by)
    return note("late", what=contents(goal), city=goal.to, time=time, by=by)


def remaining(world: World, timetable: Timetable) -> list[Note]:
    """Everything that keeps a plan from being complete."""
    notes = [problem_note(world, problem) for problem in timetable.problems]
    for made in timetable.deliveries:
        goal = made.goal
        if not goal.definite:
            notes.append(note("goal-incomplete", goal=goal))
        elif made.late:
            notes.append(lateness(made))
        elif made.time is None:
            notes.append(_still_to_do(world, timetable, goal, made.count))
        elif not made.made:
            notes.append(note("still-unload", cargo=goal.cargo, city=goal.to))
    for rule in timetable.unmet:
        notes.append(note("out-of-order") if isinstance(rule, Precedes) else note("still-owed", constraint=rule))
    return notes


def _still_to_do(world: World, timetable: Timetable, goal: Goal, delivered: int) -> Note:
    count = goal.count - delivered if isinstance(goal.count, int) else -1
    if goal.cargo is None:
        return note("still-bring", cars=Cars(goal.car or "", None, count), city=goal.to)
    car = world.car_for[goal.cargo]
    missing = Cars(car, goal.cargo, count)
    loaded = [lot for lot in timetable.lots if lot.cars.cargo == goal.cargo and lot.city != goal.to]
    if loaded and sum(lot.cars.count for lot in loaded) >= count:
        return note("still-carry", cars=missing, origin=loaded[0].city, city=goal.to)
    work = "load" if world.warehouses(goal.cargo) else "make"
    fetched = any(event.step.action is Action.COUPLE and event.step.car == car for event in timetable.events)
    topic = f"still-{work}" if fetched else f"still-fetch-and-{work}"
    return note(topic, cars=missing, car=car, sources=world.sources(goal.cargo), city=goal.to)


def missing_part(goals: tuple[Goal, ...]) -> tuple[Note, str] | None:
    """The question about the first order that lacks something, and the role that answers it."""
    for goal in goals:
        if not (goal.cargo or goal.car):
            return note("ask-cargo"), "cars"
        if goal.to is None:
            return note("ask-destination", what=contents(goal)), "to"
        if goal.count is None:
            return note("ask-count", what=contents(goal)), "cars"
    return None


def homecoming(scene: Scene) -> list[Note]:
    """When the engines that must end their day somewhere have done so."""
    ends = [move.end for move in scene.full.timetable.moves()] if scene.plan.bare.limits(EndAt) else []
    return [note("all-home", time=max(ends), would=scene.supposed)] if ends else []


def finish_of(timetable: Timetable) -> float | None:
    """Of the orders that are known in full, once all of those are delivered."""
    return replace(timetable, deliveries=tuple(made for made in timetable.deliveries if made.goal.definite)).finish


def difference(scene: Scene, told: Sequence[Note] = ()) -> list[Note]:
    """What a supposition comes to, against the plan as it stands, less the times that have been `told`."""
    assert scene.base
    was, now = scene.base.full.timetable, scene.full.timetable
    finish, before = finish_of(now), finish_of(was)
    if finish is None:
        return obstacles(scene) if scene.has_work else [problem_note(scene.world, p) for p in now.problems[:1]]
    hours = finish - (finish if before is None else before)
    topic = "would-finish-later" if hours > 0 else "would-finish-sooner" if hours < 0 else "would-still-finish"
    said = {(facts.get("city"), facts.get("time")) for facts in (dict(fact.facts) for fact in told)}
    notes = [note("would-finish" if before is None else topic, time=finish, hours=abs(hours))]
    if len(now.deliveries) == 1 and (now.deliveries[0].goal.to, finish) in said:
        topic = "later-by" if hours > 0 else "sooner-by" if hours < 0 else "no-later"
        notes = [] if before is None else [note(topic, hours=abs(hours))]
    times = {made.goal.id: made.time for made in was.deliveries}
    for made in now.deliveries:
        facts = {"what": contents(made.goal), "city": made.goal.to, "time": made.time, "by": made.goal.by}
        if (made.goal.to, made.time) in said:
            notes += [note("would-miss", by=made.goal.by or made.goal.unload_by)] * made.late
        elif made.late:
            notes.append(note("would-be-late", **facts | {"by": made.goal.by or made.goal.unload_by}))
        elif len(now.deliveries) > 1 and made.time is not None and times.get(made.goal.id) != made.time:
            notes.append(note("would-deliver", **facts))
    if (engines := scene.full.flat.moving_engines) and set(engines) != set(scene.base.full.flat.moving_engines):
        notes.append(note("would-use", engines=engines))
    dated = any(made.goal.by is not None for made in now.deliveries)
    return notes + [note("deadlines-hold")] * (dated and scene.works)
