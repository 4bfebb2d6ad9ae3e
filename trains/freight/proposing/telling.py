"""How a plan is put to the user: its orders first, then a row for each stop; and of a revision, only what changed."""

from domain.notes import Note, note
from domain.plan.projection import Projection
from domain.plan.steps import Goal
from domain.plan.timetable import Event
from domain.questions import happenings, review, tables

MOST_IN_WORDS = 2  # more orders than this are a table


def orders_told(view: Projection, ids: list[int]) -> list[Note]:
    if len(ids) > MOST_IN_WORDS:
        return [tables.orders(view, ids)]
    notes = []
    for row in (row for row in happenings.deliveries(view) if row.goal and row.goal.id in ids):
        assert row.goal
        spare = next(review.slack(made) for made in view.timetable.deliveries if made.goal == row.goal)
        topic = "slack-none" if not spare else "slack-spare" if spare > 0 else "slack-late"
        slack = "" if spare is None else note(topic, hours=abs(spare), by=row.goal.by or row.goal.unload_by)
        cars = row.cars[0] if row.goal.cargo else Goal(car=row.cars[0].car, count=row.cars[0].count)
        topic = "order-arrives" if row.engines else "order-is-there"
        notes.append(note(topic, cars=cars, city=row.path[-1], time=row.end, engines=row.engines, slack=slack))
    return notes


def plan_told(view: Projection, earlier: Projection | None) -> tuple[list[Note], list[Note]]:
    """What comes of the orders, and then the stops."""
    table = view.timetable
    due = [made for made in table.deliveries if made.time is not None and not made.goal.made]
    now = view.plan.now
    ahead = [event for event in table.events if not event.step.begun or (event.step.to and event.end > now)]
    if earlier is None:
        return orders_told(view, [made.goal.id for made in due]), [tables.stops(view, ahead, since=now)] * bool(ahead)
    before = {(made.goal, made.count, made.time) for made in earlier.timetable.deliveries}
    crews = dict.fromkeys(event.step.engine for event in (*ahead, *earlier.timetable.events))
    altered = [
        e for e in crews if _work(table.events, e, view.plan.now) != _work(earlier.timetable.events, e, view.plan.now)
    ]
    moved = [made.goal.id for made in due if (made.goal, made.count, made.time) not in before or made.late]
    opening = orders_told(view, moved)
    if len(moved) < len(due):
        opening.append(note("others-stay" if moved else "arrivals-stay", time=review.finish_of(table)))
    working = [engine for engine in crews if engine and _work(table.events, engine, view.plan.now)]
    same = [engine for engine in working if engine not in altered]
    idle = [engine for engine in altered if engine and engine not in working]
    rest = [note("routes-stay", engines=same)] if same and altered else []
    rest += [note("stood-down", engines=idle)] if idle else []
    changed = [event for event in ahead if event.step.engine in altered]
    return opening, rest + (
        [tables.stops(view, changed, since=now)] if changed else [note("same-stops")] * (not altered)
    )


def _work(events: tuple[Event, ...], engine: str | None, now: float) -> list[object]:
    own = (event for event in events if event.step.engine == engine and event.start >= now)
    return [(e.step.action, e.step.at, e.step.to, e.step.cargo, e.step.count, e.start) for e in own]
