"""What people would rather look at than read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.notes import Note, note
from domain.plan.moment import cars_in, whereabouts
from domain.plan.projection import Projection
from domain.plan.timetable import Event
from domain.questions import happenings


def table(name: str, rows: Iterable[Sequence[object]]) -> Note:
    """Its title and its columns are the templates "title-NAME" and "columns-NAME". A cell of None is blank."""
    return note("table", name=name, rows=[tuple(row) for row in rows])


def _clock(time: float | None) -> Note | None:
    return None if time is None else note("cell-time", time=time)


def stops(view: Projection, events: Iterable[Event]) -> Note:
    """A row for each place where an engine works, waits, turns or ends."""
    rows, chosen = [], list(events)
    for engine in (*view.world.homes, None):
        own = [event for event in chosen if event.step.engine == engine]
        if engine is None:
            rows += [(note("cell-yard"), e.step.at, _clock(e.start), _clock(e.end), e.doing) for e in own]
            continue
        arrival, via, work = None, list[str](), list[Event]()
        for event in (*own, None) if own else ():
            if event and not event.step.to:
                work.append(event)
                continue
            passing = event and arrival and not work and event.start == arrival.end and event.step.part == arrival.step.part
            if passing:
                via.append(event.step.at)  # type: ignore[union-attr]
            else:
                city = event.step.at if event else work[0].step.at if work else arrival.step.to  # type: ignore[union-attr]
                place = note("cell-via", city=city, via=via) if via else city
                doings = note("cell-list", things=[e.doing for e in work]) if work else None
                rows.append((engine, place, _clock(arrival and arrival.end), _clock(event and event.start), doings))  # type: ignore[arg-type]
                via = []
            arrival, work = event, []
    return table("timetable", rows)


def stock(view: Projection, time: float) -> Note:
    world, events, rows = view.world, view.timetable.events, []
    for city in world.cities:
        things: list[object] = [e for e in world.homes if whereabouts(world, events, e, time) == city.name]
        things += cars_in(world, events, city.name, time)
        things += [note("a-warehouse", cargo=cargo) for cargo in city.warehouses]
        things += [note("a-factory", cargo=factory.makes) for factory in city.factories]
        rows += [(city.name, tuple(things))] * bool(things)
    return table("stock", rows)


def orders(view: Projection, ids: Sequence[int] = ()) -> Note:
    engines, rows = {row.goal.id: row.engines for row in happenings.deliveries(view) if row.goal}, []
    for number, made in enumerate(view.timetable.deliveries, 1):
        goal = made.goal
        spare = None if made.time is None or goal.by is None else goal.by - made.time
        slack = None if spare is None else note("cell-hours" if spare >= 0 else "cell-late", hours=abs(spare))
        shown = replace(goal, count=made.count) if goal.count == "max" and made.time is not None else goal
        rows += [(number, shown, _clock(made.time), slack, engines.get(goal.id) or None)] * (goal.id in ids or not ids)
    return table("orders", rows)


def plans(named: Iterable[tuple[Note, Projection]]) -> Note:
    rows = []
    for name, view in named:
        running = note("cell-hours", hours=view.timetable.running())
        rows.append((name, view.flat.moving_engines, running, _clock(view.timetable.finish)))
    return table("plans", rows)
