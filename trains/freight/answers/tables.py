"""What people would rather look at than read."""

from collections.abc import Iterable, Sequence

from domain.meaning import Stock
from domain.notes import Note, note
from domain.plan.projection import Projection
from domain.plan.timetable import Event
from domain.query import Query, evaluate
from domain.world import World


def table(name: str, rows: Iterable[Sequence[object]]) -> Note:
    """Its title and its columns are the templates "title-NAME" and "columns-NAME". A cell of None is blank."""
    return note("table", name=name, rows=[tuple(row) for row in rows])


def _clock(time: float | None) -> Note | None:
    return None if time is None else note("cell-time", time=time)


def timetable_table(world: World, events: Iterable[Event]) -> Note:
    order = {engine: n for n, engine in enumerate(world.homes)}
    rows = []
    for event in sorted(events, key=lambda event: order.get(event.step.engine or "", len(order))):
        step = event.step
        doing = note("cell-move", city=step.to) if step.to else event.doing
        end = event.end if event.end > event.start else None
        rows.append((step.engine or note("cell-yard"), _clock(event.start), _clock(end), step.at, doing))
    return table("timetable", rows)


def stock_table(view: Projection, moment: float | None) -> Note:
    found = evaluate(view, Query("contents", tuple(view.world.city), stock=Stock(), moment=moment))
    return table("stock", ((row.thing, dict(row.fact.facts)["things"]) for row in found.rows if row.value))


def orders_table(view: Projection) -> Note:
    rows = []
    for number, made in enumerate(view.timetable.deliveries, 1):
        spare = None if made.time is None or made.goal.by is None else made.goal.by - made.time
        slack = None if spare is None else note("cell-hours" if spare >= 0 else "cell-late", hours=abs(spare))
        rows.append((number, made.goal, _clock(made.time), slack))
    return table("orders", rows)


def plans_table(plans: Iterable[tuple[Note, Projection]]) -> Note:
    rows = []
    for name, view in plans:
        running = note("cell-hours", hours=view.timetable.running())
        rows.append((name, view.flat.moving_engines, running, _clock(view.timetable.finish)))
    return table("plans", rows)
