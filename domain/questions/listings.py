"""`what`: the plan, its timetable and its orders, shown as they stand."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.picking import orders, stop_meant
from domain.notes import note
from domain.plan.edits import Refusal
from domain.questions import happenings, progress, review, tables
from domain.questions.rules import listed
from domain.questions.scene import Answer, Scene


def show_plan(scene: Scene, b: Bound) -> Answer:
    if b.command.has("than"):
        return progress.compare(scene, b)
    view = scene.full if scene.supposed else scene.view
    notes = [tables.orders(view)] if view.plan.goals else []
    notes += [tables.stops(view, view.timetable.events)] if view.plan.stops else []
    notes += [listed(view.plan, list(view.plan.limits))] if view.plan.limits else []
    lacking = review.remaining(scene.world, view.timetable)[:3] if view.plan.stops else [note("no-steps")] * bool(notes)
    return Answer([*notes, *lacking] or [note("no-plan")])


def timetable(scene: Scene, b: Bound) -> Answer:
    view = scene.full if scene.supposed or not scene.view.plan.stops else scene.view
    engines, cities, notes = b.engines(), b.cities("at"), []
    chosen = [e for e in view.timetable.events if not engines or e.step.engine in engines]
    if stop := stop_meant(b):
        chosen = [event for event in chosen if event.step.part in (stop.id, *(work.id for work in stop.work))]
    elif b.command.has("cars", "to", "ref"):
        ids = [goal.id for goal in orders(b, every=True)]
        rows = [row for row in happenings.deliveries(view) if row.goal and row.goal.id in ids]
        chosen = [
            e for e in chosen if any(e in r.events or (e.step.engine in r.engines and e.end <= r.end) for r in rows)
        ]
        notes = [tables.orders(view, ids)] * bool(ids)
    if not any({event.step.at, event.step.to} & set(cities) or not cities for event in chosen):
        return Answer([note("not-moving", engines=engines) if engines else note("no-steps")], engines=engines)
    guessed = view is not scene.view and not scene.supposed
    return Answer([*notes, tables.stops(view, chosen, cities), *[note("in-best-plan")] * guessed], engines=engines)


def show_orders(scene: Scene, b: Bound) -> Answer:
    goals = orders(b, every=True)
    items = [note("numbered", number=scene.plan.goals.index(goal) + 1, item=goal) for goal in goals]
    if not goals:
        return Answer([note("no-such-order" if scene.plan.goals else "no-goal")])
    return Answer([note("orders-are", count=len(goals), orders=items)], parts=tuple(goal.id for goal in goals))


def todo(scene: Scene, b: Bound) -> Answer:
    view, engines, ids = scene.view, b.engines(), [goal.id for goal in orders(b, every=True)]
    if b.command.has("cars") and scene.plan.goals and not ids:
        raise Refusal(note("no-such-order"))
    table = replace(view.timetable, deliveries=tuple(made for made in view.timetable.deliveries if made.goal.id in ids))
    ahead = [e for e in view.timetable.events if e.end > scene.plan.now and (not engines or e.step.engine in engines)]
    notes = review.remaining(scene.world, table)
    if ahead and (scene.running or engines):
        notes.append(tables.stops(view, ahead))
    elif engines:
        notes.append(note("not-moving", engines=engines))
    return Answer(notes or [note("nothing-left" if scene.plan.goals else "no-goal")])


def delivered(scene: Scene, b: Bound) -> Answer:
    ids = [goal.id for goal in orders(b, every=True)]
    made = [made for made in scene.view.timetable.deliveries if made.goal.id in ids]
    topics = ["was-delivered" if d.goal.made else "not-planned" if d.time is None else "to-be-delivered" for d in made]
    notes = [
        note(topic, what=review.contents(d.goal), city=d.goal.to, time=d.time)
        for topic, d in zip(topics, made, strict=True)
    ]
    if not made:
        return Answer([note("no-such-order" if scene.plan.goals else "no-goal")], False)
    none = not any(goal.made for goal in scene.plan.goals)
    return Answer([*[note("none-delivered")] * none, *notes], all(d.goal.made for d in made))


def stock(scene: Scene, b: Bound) -> Answer:
    time = b.time("time")
    return Answer([tables.stock(scene.view, scene.plan.now) if time is None else tables.stock(scene.full, time)])
