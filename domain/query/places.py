"""The properties of a city, of a way between cities, and of an order."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from domain.notes import note
from domain.plan.moment import cars_in, whereabouts
from domain.plan.projection import Projection
from domain.plan.timetable import merged
from domain.query.rows import Query, Row, fits
from domain.world import Cars


def _cars(view: Projection, query: Query, city: str) -> list[Cars]:
    time = view.plan.now if query.moment is None else query.moment
    there = cars_in(view.world, view.timetable.events, city, time)
    # The cars that are left over are those that no engine has. Cargo is in a city whether it is coupled or not.
    if time == inf and query.stock and not (query.stock.cargo or query.stock.loaded):
        coupled = (lot.cars for lot in view.timetable.lots if lot.engine and lot.city == city)
        there = merged([*there, *(replace(cars, count=-cars.count) for cars in coupled)])
    return [cars for cars in there if fits(query.stock, cars)]


def stock(view: Projection, query: Query, city: str) -> Iterator[Row]:
    if cars := _cars(view, query, city):
        yield Row(city, sum(some.count for some in cars), note("city-has", city=city, things=cars))


def contents(view: Projection, query: Query, city: str) -> Iterator[Row]:
    world, time = view.world, view.plan.now if query.moment is None else query.moment
    things: list[object] = [e for e in world.homes if whereabouts(world, view.timetable.events, e, time) == city]
    things += _cars(view, query, city)
    things += [note("a-warehouse", cargo=cargo) for cargo in world.city[city].warehouses]
    things += [note("a-factory", cargo=factory.makes) for factory in world.city[city].factories]
    yield Row(city, len(things), note("city-has" if things else "city-has-nothing", city=city, things=things))


def distance(view: Projection, query: Query, city: str) -> Iterator[Row]:
    wanted = query.stock
    supplies = wanted is not None and wanted.cargo is not None and city in view.world.sources(wanted.cargo)
    if query.city and (wanted or city != query.city) and (wanted is None or supplies or _cars(view, query, city)):
        for found in filter(None, [view.way(None, (query.city, city))]):
            things = [wanted.cargo] if wanted and supplies else _cars(view, query, city)
            topic = "city-is-away" if wanted is None else "has-and-is-away" if found.hours else "city-has"
            yield Row(
                city,
                found.hours,
                note(topic, city=city, hub=query.city, hours=found.hours, things=things),
                spans=(found.hours,),
            )


def neighbours(view: Projection, query: Query, city: str) -> Iterator[Row]:
    near = sorted(view.world.neighbours[city].items(), key=lambda pair: pair[1])
    listed = [note("city-hours", city=other, hours=hours) for other, hours in near]
    yield Row(city, len(near), note("neighbours" if near else "no-neighbours", city=city, cities=listed))


def way(view: Projection, query: Query, waypoints: tuple[str, ...]) -> Iterator[Row]:
    if found := view.way(None, waypoints, query.avoid):
        via, start = found.cities[1:-1], view.plan.now if query.moment is None else query.moment
        fact = note("run-via" if via else "run", origin=waypoints[0], city=waypoints[-1], hours=found.hours, via=via)
        yield Row(waypoints, found.hours, fact, (start + found.hours,), (found.hours,))


def delivery(view: Projection, query: Query, goal: int) -> Iterator[Row]:
    for made in view.timetable.deliveries:
        if made.goal.id == goal and made.time is not None:
            fact = note("cargo-arrives", cargo=made.goal.cargo, city=made.goal.to, time=made.time)
            yield Row(goal, made.time, fact, (made.time,), (made.time - view.world.start,))


def slack(view: Projection, query: Query, goal: int) -> Iterator[Row]:
    for made in view.timetable.deliveries:
        if made.goal.id == goal and made.time is not None and made.goal.by is not None:
            spare = made.goal.by - made.time
            fact = note(
                "has-slack" if spare >= 0 else "lacks-slack",
                cargo=made.goal.cargo,
                city=made.goal.to,
                time=made.time,
                hours=abs(spare),
            )
            yield Row(goal, spare, fact, spans=(spare,))
