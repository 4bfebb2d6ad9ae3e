"""What people would rather look at than read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from domain.notes import Note, note
from domain.plan.moment import cars_in, whereabouts
from domain.plan.projection import Projection, count_of
from domain.plan.steps import Action
from domain.plan.timetable import Event
from domain.questions import happenings, review


def table(name: str, rows: Iterable[Sequence[object]]) -> Note:
    """Its title and its columns are the templates "title-NAME" and "columns-NAME". A cell of None is blank."""
    return note("table", name=name, rows=[tuple(row) for row in rows])


def _clock(time: float | None) -> Note | None:
    return None if time is None else note("cell-time", time=time)


def stops(view: Projection, events: Iterable[Event], cities: Sequence[str] = (), since: float = 0) -> Note:
    """A row for each place where an engine works, waits, turns or ends. Work with no engine is the yard's."""
    chosen = list(events)
    crews = {engine: [event for event in chosen if event.step.engine == engine] for engine in view.world.homes}
    rows = [row for engine, own in crews.items() for row in _calls(engine, own, cities, since)]
    chosen = [event for event in chosen if event.step.at in cities or not cities]
    yard = [
        (note("cell-yard"), e.step.at, _clock(e.start), _clock(e.end), e.doing) for e in chosen if not e.step.engine
    ]
    return table("timetable", [*yard, *rows])


def _calls(engine: str, events: list[Event], cities: Sequence[str], since: float) -> Iterator[Sequence[object]]:
    """With `cities`, only the calls there, in passing too. A train that left before `since` only arrives."""
    arrival: Event | None = None
    via, work = list[str](), list[Event]()

    def row(city: str | None, leaves: float | None) -> Sequence[object]:
        doings = note("cell-list", things=list(_doings(_coupled_first(work, arrival)))) if work else None
        place = note("cell-via", city=city, via=via) if via else city
        return engine, place, _clock(arrival.end if arrival else None), _clock(leaves), doings

    for event in events:
        if not event.step.to:
            work.append(event)
        elif arrival and not (work or cities) and (event.start, event.step.part) == (arrival.end, arrival.step.part):
            arrival, via = event, [*via, event.step.at]
        else:
            if (event.step.at in cities or not cities) and not (event is events[0] and event.start < since):
                yield row(event.step.at, event.start)
            arrival, via, work = event, [], []
    if events and ((city := events[-1].step.to or events[-1].step.at) in cities or not cities):
        yield row(city, None)


def _coupled_first(work: list[Event], arrival: Event | None) -> list[Event]:
    """ "Loads three, picks up two" reads as five cars. To couple the empty ones first comes to the same."""
    for load, couple in pairwise(work[:2]):
        filled, taken = load.step, couple.step
        if (filled.action, taken.action, filled.cargo) == (Action.LOAD, Action.COUPLE, taken.cargo):
            brought = count_of(arrival.cars, taken.car, None) if arrival else 0
            if filled.count == brought + taken.count:
                return [replace(couple, step=replace(taken, cargo=None)), load, *work[2:]]
    return work


def _doings(work: list[Event]) -> Iterator[Note]:
    """Like work on like cars is one doing."""
    for _, group in groupby(work, key=lambda event: (replace(event.step, count=0), event.start)):
        first, *rest = group
        yield replace(first, step=replace(first.step, count=sum(e.step.count for e in (first, *rest)))).doing


def stock(view: Projection, time: float) -> Note:
    world, events, rows = view.world, view.timetable.events, list[Sequence[object]]()
    for city in world.cities:
        things: list[object] = [e for e in world.homes if whereabouts(world, events, e, time) == city.name]
        things += cars_in(world, events, city.name, time)
        things += [note("a-warehouse", cargo=cargo) for cargo in city.warehouses]
        things += [note("a-factory", cargo=factory.makes) for factory in city.factories]
        rows += [(city.name, tuple(things))] * bool(things)
    for move in (move for move in view.timetable.moves() if move.start < time < move.end):
        rows.append((note("on-the-way", city=move.step.to), (move.step.engine, *move.cars)))
    return table("stock", rows)


def orders(view: Projection, ids: Sequence[int] = ()) -> Note:
    engines, rows = {row.goal.id: row.engines for row in happenings.deliveries(view) if row.goal}, []
    for number, made in enumerate(view.timetable.deliveries, 1):
        goal = made.goal
        spare = review.slack(made)
        topic = "cell-none" if not spare else "cell-hours" if spare > 0 else "cell-late"
        slack = None if spare is None else note(topic, hours=abs(spare))
        shown = replace(goal, count=made.count) if goal.count == "max" and made.time is not None else goal
        rows += [(number, shown, _clock(made.time), slack, engines.get(goal.id) or None)] * (goal.id in ids or not ids)
    return table("orders", rows)


def plans(named: Iterable[tuple[Note, Projection]]) -> Note:
    rows = []
    for name, view in named:
        running = note("cell-hours", hours=view.timetable.running())
        rows.append((name, view.flat.moving_engines, running, _clock(view.timetable.finish)))
    return table("plans", rows)
