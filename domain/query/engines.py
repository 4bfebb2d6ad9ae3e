"""The properties of an engine."""

from collections.abc import Iterator
from math import inf

from domain.notes import note
from domain.plan.moment import train_of, whereabouts
from domain.plan.projection import Projection
from domain.plan.steps import Action
from domain.plan.timetable import Event
from domain.query.rows import Query, Row, fits
from domain.world import Cars


def _moves(view: Projection, query: Query, engine: str) -> list[Event]:
    return [m for m in view.timetable.moves(engine) if query.stock is None or any(fits(query.stock, c) for c in m.cars)]


def place(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    time, moves = view.plan.now if query.moment is None else query.moment, view.timetable.moves(engine)
    at = whereabouts(view.world, view.timetable.events, engine, time)
    if query.city not in (None, at):
        return
    if isinstance(at, Event):
        fact = note("engine-between", engine=engine, origin=at.step.at, city=at.step.to, time=at.end)
    elif moves and time == inf:
        fact = note("engine-ends", engine=engine, city=at, time=moves[-1].end)
    elif query.moment is None and moves and moves[-1].end > time and len(query.things) == 1:
        fact = note("engine-at-going", engine=engine, city=at, to=moves[-1].step.to, time=moves[-1].end)
    else:
        fact = note("engines-at-clause", engines=(engine,), city=at)
    yield Row(engine, 1, fact)


def load(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    """On its last leg to or from the city; else at the moment; else now, or at the end if nothing runs yet."""
    legs = [move for move in view.timetable.moves(engine) if query.city in (move.step.at, move.step.to)]
    time = query.moment if query.moment is not None else view.plan.now if view.plan.begun else inf
    train = legs[-1].cars if legs else train_of(view.world, view.timetable.events, engine, time)
    cars = [some for some in train if fits(query.stock, some)]
    if cars or len(query.things) == 1:
        fact = note("train-has" if train else "train-empty", engine=engine, cars=train)
        yield Row(engine, sum(some.count for some in cars), fact)


def arrival(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    moves = view.timetable.moves(engine)
    there = [move for move in _moves(view, query, engine) if query.city in (None, move.step.to)]
    last_legs = {move.step.part: move for move in moves}.values()
    stops = [move for move in there if move in last_legs]
    for move in (stops or there)[-1:]:
        leg = next(other for other in moves if other.step.part == move.step.part)
        ready = max(event.end for event in view.timetable.events if event.step.engine == engine)
        hours, since = move.end - moves[0].start, move.end - leg.start
        fact = note(
            "arrives", engine=engine, city=move.step.to, time=move.end, hours=hours, origin=leg.step.at, leg=since
        )
        ends = (ready,) * (query.city is None)
        times = (move.end, *ends, *(m.end for m in there))
        yield Row(engine, move.end, fact, times, (hours, since, move.end - move.start, move.end, *ends))


def departure(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    moves = [move for move in _moves(view, query, engine) if query.city in (None, move.step.at)]
    for move in moves[:1]:
        fact = note("leaves", engine=engine, city=move.step.at, time=move.start)
        yield Row(engine, move.start, fact, tuple(m.start for m in moves))


def route(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    path = view.path(engine)
    if _moves(view, query, engine) and query.city in (None, *path):
        yield Row(engine, len(path), note("route-of", engine=engine, origin=path[0], cities=path[1:]))


def work(view: Projection, query: Query, engine: str | None) -> Iterator[Row]:
    for event in view.timetable.events:
        step = event.step
        cars = Cars(step.car or view.world.car_for.get(step.cargo or "", ""), step.cargo, step.count)
        meant = (step.engine, step.action) == (engine, query.action) and query.city in (None, step.at)
        if meant and fits(query.stock, cars):
            doing = note("doing-at", doing=event.doing, city=step.at)
            topic = "work-in-yard" if engine is None else "work-runs" if event.end > event.start else "work-happens"
            fact = note(topic, engine=engine, doing=doing, cars=cars, city=step.at, start=event.start, time=event.end)
            yield Row(engine, step.count, fact, (event.end, event.start), (event.end - event.start,))


def running(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    hours = view.timetable.running(engine)
    if hours or len(query.things) == 1:
        yield Row(engine, hours, note("runs-for", engine=engine, hours=hours), spans=(hours,))


def waiting(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    """From the start to its last arrival, whatever it stands for."""
    moves = view.timetable.moves(engine)
    arrivals = [view.world.start, *(move.end for move in moves)]
    stays = [
        (m.step.at, m.start - since)
        for m, since in zip(moves, arrivals, strict=False)
        if m.start > since and query.city in (None, m.step.at)
    ]
    last = [
        e.end - arrivals[-1]
        for e in view.timetable.events
        if e.step.engine == engine and e.step.action is Action.WAIT and e.end > arrivals[-1]
    ]
    stays += [(view.path(engine)[-1], hours) for hours in last[-1:] if query.city in (None, view.path(engine)[-1])]
    hours = sum(hours for _, hours in stays)
    if moves or stays:
        places = [note("stay", city=city, hours=hours) for city, hours in stays]
        topic = "never-stands" if not stays else "stands-at" if len(stays) == 1 else "stands-for"
        yield Row(engine, hours, note(topic, engine=engine, hours=hours, stays=places), spans=(hours,))


def reach(view: Projection, query: Query, engine: str) -> Iterator[Row]:
    """How soon it could be in the city, from where the plan leaves it."""
    at = view.timetable.position(engine)
    if query.city and (way := view.way(engine, (at.city, query.city))):
        time = max(at.ready, view.plan.now) + way.hours
        fact = note("reaches", engine=engine, origin=at.city, city=query.city, hours=way.hours, time=time)
        yield Row(engine, time, fact, (time,), (way.hours,))
