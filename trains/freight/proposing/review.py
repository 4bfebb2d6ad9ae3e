"""Judging a plan: whether it works, what it lacks, and why it cannot be finished."""

from dataclasses import replace

from domain.notes import Note, note
from domain.plan.constraints import Precedes
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Goal
from domain.plan.timetable import Delivery, Timetable, problem_note
from domain.planner import Cause, complete, diagnose, feasible, useful
from domain.planner.situation import MOST_CARS
from domain.world import Cars, World
from trains.freight.desk import Desk


def past_limit(goals: tuple[Goal, ...]) -> list[Note]:
    cars = sum(goal.count for goal in goals if isinstance(goal.count, int) and not goal.made)
    return [note("past-planner-limit", most=MOST_CARS)] if cars > MOST_CARS else []


def shortfall(desk: Desk, plan: FlatPlan) -> list[Note]:
    """The bottleneck of a plan that cannot be finished in time, and the nearest fixes."""
    if too_many := past_limit(plan.goals):
        return too_many
    found = diagnose(desk.world, plan, stop=desk.stop)
    goal = found.goal
    unnamed = found.cause is Cause.CONSTRAINT and (not found.constraint or isinstance(found.constraint, Precedes))
    cause = "constraints" if unnamed else str(found.cause)
    car = desk.world.car_for[goal.cargo] if goal and goal.cargo else ""
    because = note(f"because-{cause}", city=found.city, constraint=found.constraint, car=car, cargo=goal and goal.cargo)
    subject = note("subject-goal", cargo=goal.cargo, city=goal.to) if goal else note("subject-all")
    if found.earliest is None:
        topic = "unsure-possible" if found.cause is Cause.TOO_HARD else "never"
        notes = [note(topic, subject=subject, because=because)]
    else:
        topic = "too-late-together" if not goal or goal.by is None else "too-late" if found.proved else "too-late-found"
        notes = [note(topic, subject=subject, by=goal and goal.by, time=found.earliest, because=because)]
    if goal and found.most and found.most < MOST_CARS and isinstance(goal.count, int):  # my cap is not the railway's
        topic = "fix-fewer" if found.earliest is not None and goal.by is not None else "fix-at-most"
        notes.append(note(topic, cars=Cars(car, None, found.most), by=goal.by, count=goal.count, time=found.earliest))
    return notes


def objections(desk: Desk, before: Desk) -> list[Note]:
    """What is newly wrong with the plan. A plan that meets its goals is not deficient, however slow."""
    world, plan = desk.world, desk.flat
    if not plan.has_definite_goal or desk.timetable.complete:
        return []
    terms_changed = (plan.goals, plan.constraints, world) != (before.flat.goals, before.flat.constraints, before.world)
    bare = desk.plan.bare
    if terms_changed and desk.attainable is False:
        return shortfall(desk, bare)
    if plan == bare or all(goal.by is None for goal in plan.goals):
        return []
    if desk.feasible(plan) is False:
        if not terms_changed and feasible(before.world, before.flat, stop=desk.stop) is False:
            return []  # I have said so already
        return [*_too_slow(desk), *_better(desk, bare)]
    moved = [engine for engine in plan.moving_engines if plan.moves(engine) != before.flat.moves(engine)]
    useless = [engine for engine in moved if not useful(world, plan, engine)]
    spent = [engine for engine in useless if not before.flat.moves(engine) or useful(world, before.flat, engine)]
    deadline = max(goal.by for goal in plan.goals if goal.by is not None)
    return [note("engine-no-use", engines=spent, by=deadline), *_better(desk, bare)] if spent else []


def _lateness(delivery: Delivery) -> Note:
    goal, time = delivery.goal, delivery.unloaded or delivery.time
    return note("late", cargo=goal.cargo, city=goal.to, time=time, by=goal.unload_by or goal.by)


def _too_slow(desk: Desk) -> list[Note]:
    if late := [_lateness(delivery) for delivery in desk.timetable.deliveries if delivery.late]:
        return late
    found = diagnose(desk.world, desk.flat, stop=desk.stop)
    by = found.goal.by if found.goal else None
    return [note("out-of-reach", by=by, time=found.earliest) if by and found.earliest else note("all-out-of-reach")]


def _better(desk: Desk, bare: FlatPlan) -> list[Note]:
    best = desk.complete(bare)
    if best and best.plan.moving_engines:
        return [note("better-way", engines=best.plan.moving_engines, time=best.finish)]
    return []


def remaining(world: World, timetable: Timetable) -> list[Note]:
    """Everything that keeps a plan from being complete."""
    notes = [problem_note(world, problem) for problem in timetable.problems]
    for delivery in timetable.deliveries:
        goal = delivery.goal
        if not goal.definite:
            notes.append(note("goal-incomplete", goal=goal))
        elif delivery.late:
            notes.append(_lateness(delivery))
        elif delivery.time is None:
            notes.append(_still_to_do(world, timetable, goal, delivery.count))
        elif not delivery.made:
            notes.append(note("still-unload", cargo=goal.cargo, city=goal.to))
    for rule in timetable.unmet:
        notes.append(note("out-of-order") if isinstance(rule, Precedes) else note("still-owed", constraint=rule))
    return notes


def _still_to_do(world: World, timetable: Timetable, goal: Goal, delivered: int) -> Note:
    assert goal.cargo
    car = world.car_for[goal.cargo]
    missing = Cars(car, goal.cargo, goal.count - delivered if isinstance(goal.count, int) else 0)
    loaded = [lot for lot in timetable.lots if lot.cars.cargo == goal.cargo and lot.city != goal.to]
    if loaded and sum(lot.cars.count for lot in loaded) >= missing.count:
        return note("still-carry", cars=missing, origin=loaded[0].city, city=goal.to)
    has_cars = any(lot.engine and (lot.cars.car, lot.cars.cargo) == (car, None) for lot in timetable.lots)
    work = "load" if world.warehouses(goal.cargo) else "make"
    fetched = has_cars or any(event.step.action is Action.COUPLE for event in timetable.events)
    topic = f"still-{work}" if fetched else f"still-fetch-and-{work}"
    return note(topic, cars=missing, car=car, sources=world.sources(goal.cargo), city=goal.to)


def evaluation(desk: Desk) -> tuple[bool, list[Note]]:
    plan, timetable = desk.flat, desk.timetable
    if timetable.complete:
        waits = [e for e in timetable.moves() if isinstance(e.waited_for, str)][:2]
        told = [
            note("waits-for", engine=e.step.engine, hours=e.waited, city=e.step.at, other=e.waited_for) for e in waits
        ]
        return True, [done_by(timetable), *told]
    notes = remaining(desk.world, timetable)
    if plan.goals:
        return False, notes
    return bool(plan.steps) and not timetable.problems, [*notes, note("runs-no-goal" if plan.steps else "no-plan")]


def done_by(timetable: Timetable) -> Note:
    margins = [d.goal.by - d.time for d in timetable.deliveries if d.goal.by is not None and d.time is not None]
    if any(delivery.goal.count == "max" for delivery in timetable.deliveries):
        return note("done-count", count=sum(delivery.count for delivery in timetable.deliveries), time=timetable.finish)
    topic = "done-at" if not margins else "done-with-margin" if min(margins) else "done-just"
    return note(topic, time=timetable.finish, hours=min(margins, default=0))


def marking(desk: Desk) -> list[Note]:
    """How the plan compares with the fastest for the exercise that was set, on the exercise's own terms."""
    if desk.settings.problem is None:
        return []
    world, task = desk.settings.problem.world, desk.settings.problem.plan
    best = complete(world, task, stop=desk.stop)
    if best is None:
        return [note("task-impossible"), *shortfall(replace(desk, world=world), task)]
    own = simulate(world, replace(task, steps=desk.flat.steps))
    most = [sum(d.count for d in timetable.deliveries) for timetable in (own, simulate(world, best.plan))]
    if not own.complete or own.finish is None:
        return [note("task-unmet"), *remaining(world, own)[:2]]
    if most[0] < most[1]:
        return [note("task-fewer", count=most[0], most=most[1])]
    if own.finish > best.finish:
        return [note("task-slower", time=best.finish, hours=own.finish - best.finish)]
    return [note("task-fastest")]


def missing_part(goals: tuple[Goal, ...]) -> Note | None:
    for goal in goals:
        if goal.cargo is None:
            return note("ask-cargo")
        if goal.to is None:
            return note("ask-destination", cargo=goal.cargo)
        if goal.count is None:
            return note("ask-count", cargo=goal.cargo)
    return None
