"""Each property and reduction against a plain reading of the timetable's events, on seeded random plans."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from math import inf
from random import Random

import pytest

from domain.meaning import Stock
from domain.plan.constraints import Avoid, Closed
from domain.plan.edits import ChangeGoal
from domain.plan.projection import project
from domain.plan.steps import Action
from domain.query import Query, evaluate
from domain.query.algebra import PROPERTIES
from tests.plan.plans import SEEDS, end_of, views

STOCKS = (None, Stock("flatcar"), Stock(cargo="logs"), Stock(loaded=True), Stock("vat", loaded=False))
seeded = pytest.mark.parametrize("seed", SEEDS)


def rows(view, property, things, **filters):
    return {row.thing: row for row in evaluate(view, Query(property, tuple(things), **filters)).rows}


def values(view, property, things, **filters):
    return {thing: row.value for thing, row in rows(view, property, things, **filters).items()}


def facts(row):
    return dict(row.fact.facts)


def moments(view, seed):
    """Each as it is asked, and as a time."""
    random = Random(seed)
    some = [random.randint(0, int(2 * end_of(view))) / 2 for _ in range(2)]
    return [(None, view.plan.now), *((time, time) for time in (*some, inf))]


def wanted(stock, car, cargo):
    asked = [(stock.car, car), (stock.cargo, cargo), (stock.loaded, cargo is not None)] if stock else []
    return all(want is None or want == got for want, got in asked)


def moves(view, engine, stock=None):
    own = [e for e in view.timetable.events if e.step.engine == engine and e.step.to]
    return [e for e in own if stock is None or any(wanted(stock, cars.car, cars.cargo) for cars in e.cars)]


def city_of(view, engine, time):
    """None between cities."""
    city = view.world.homes[engine]
    for move in moves(view, engine):
        city = move.step.to if move.end <= time else None if move.start < time else city
    return city


def swaps(world, step):
    """The kind of car that a step works on, with its cargo before and after."""
    if step.action not in (Action.LOAD, Action.UNLOAD, Action.MAKE):
        return []
    car = world.car_for[step.cargo]
    if step.action is Action.UNLOAD:
        return [(car, step.cargo, None)]
    return [(car, None, step.cargo), *[("flatcar", "logs", None)] * (step.action is Action.MAKE)]


def cars_at(view, time):
    """By city, car and cargo."""
    cars = Counter({(city.name, c.car, c.cargo): c.count for city in view.world.cities for c in city.cars})
    for event in view.timetable.events:
        step = event.step
        for some in event.cars:
            cars[step.at, some.car, some.cargo] -= some.count * (event.start < time)
            cars[step.to, some.car, some.cargo] += some.count * (event.end <= time)
        for car, old, new in swaps(view.world, step) * (event.end <= time):
            cars[step.at, car, old] -= step.count
            cars[step.at, car, new] += step.count
    assert min(cars.values()) >= 0
    return cars


def stock_by_city(view, stock, time):
    counts = Counter()
    for (city, car, cargo), count in cars_at(view, time).items():
        counts[city] += count * wanted(stock, car, cargo)
    return +counts


@cache
def distances(world, avoid=()):
    """Floyd and Warshall's."""
    hours = {(a, b): 0 if a == b else inf for a, b in product(world.city, repeat=2)}
    for track in world.tracks:
        hours |= {(a, b): track.hours for a, b in ((track.a, track.b), (track.b, track.a)) if b not in avoid}
    for via, a, b in product(world.city, repeat=3):
        hours[a, b] = min(hours[a, b], hours[a, via] + hours[via, b])
    return hours


def open_views(seed):
    return [view for view in views(seed) if not any(isinstance(r, Avoid | Closed) for r in view.plan.constraints)]


def test_every_property_has_a_test():
    assert [name for name in PROPERTIES if f"test_{name}" not in globals()] == []


@seeded
def test_place(seed):
    for view in views(seed):
        for moment, time in moments(view, seed):
            expected = {engine: city_of(view, engine, time) for engine in view.world.homes}
            for engine, row in rows(view, "place", expected, moment=moment).items():
                assert (None if row.fact.topic == "engine-between" else facts(row)["city"]) == expected[engine]
            for city in view.world.city:
                there = [engine for engine in expected if expected[engine] == city]
                assert list(rows(view, "place", expected, city=city, moment=moment)) == there


@pytest.mark.parametrize("seed", [*SEEDS, 51])  # in the last, work starts at a stop long before the engine comes
def test_load(seed):
    for view, stock in product(views(seed), STOCKS):

        def count(cars, stock=stock):
            return sum(some.count for some in cars if wanted(stock, some.car, some.cargo))

        for engine in view.world.homes:
            last = count(lot.cars for lot in view.timetable.lots if lot.engine == engine)
            assert values(view, "load", [engine], stock=stock, moment=inf) == {engine: last}
            for move in moves(view, engine):
                midway = (move.start + move.end) / 2
                assert values(view, "load", [engine], stock=stock, moment=midway) == {engine: count(move.cars)}
            by_city = {city: move for move in moves(view, engine) for city in (move.step.at, move.step.to)}
            for city, move in by_city.items():
                assert values(view, "load", [engine], stock=stock, city=city) == {engine: count(move.cars)}


@seeded
def test_arrival(seed):
    """The last time that it stops in the city, or failing that the last time that it passes."""
    for view, stock in product(views(seed), STOCKS[:3]):
        for engine, city in product(view.world.homes, (None, *view.world.city)):
            ends = {move.step.part: move for move in moves(view, engine)}.values()
            there = [move for move in moves(view, engine, stock) if city in (None, move.step.to)]
            expected = [move.end for move in [move for move in there if move in ends] or there][-1:]
            assert list(values(view, "arrival", [engine], city=city, stock=stock).values()) == expected


@seeded
def test_departure(seed):
    for view, stock in product(views(seed), STOCKS[:3]):
        for engine, city in product(view.world.homes, (None, *view.world.city)):
            starts = sorted(move.start for move in moves(view, engine, stock) if city in (None, move.step.at))
            assert list(values(view, "departure", [engine], city=city, stock=stock).values()) == starts[:1]


@seeded
def test_route(seed):
    for view in views(seed):
        homes = view.world.homes
        paths = {e: (homes[e], *(move.step.to for move in moves(view, e))) for e in homes if moves(view, e)}
        for city in (None, *view.world.city):
            found = {
                e: (facts(r)["origin"], *facts(r)["cities"]) for e, r in rows(view, "route", homes, city=city).items()
            }
            assert found == {engine: path for engine, path in paths.items() if city in (None, *path)}


@seeded
def test_work(seed):
    actions = [action for action in Action if action not in (Action.MOVE, Action.WAIT)]
    for view, stock, action in product(views(seed), STOCKS[:3], actions):
        for city in (None, Random(seed).choice(list(view.world.city))):
            found = evaluate(view, Query("work", (*view.world.homes, None), city, stock, action)).rows
            assert Counter((row.thing, row.value, *row.times) for row in found) == Counter(
                (e.step.engine, e.step.count, e.end, e.start)
                for e in view.timetable.events
                if e.step.action is action
                and city in (None, e.step.at)
                and wanted(stock, e.step.car or view.world.car_for[e.step.cargo], e.step.cargo)
            )


def half_hours(view, engine):
    """Where it is in each, up to its last arrival or the end of its last wait."""
    own = [e for e in view.timetable.events if e.step.engine == engine and (e.step.to or e.step.action is Action.WAIT)]
    return [city_of(view, engine, n / 2 + 0.25) for n in range(int(2 * max([0, *(e.end for e in own)])))]


@seeded
def test_running(seed):
    for view in views(seed):
        for engine in view.world.homes:
            assert values(view, "running", [engine]) == {engine: half_hours(view, engine).count(None) / 2}


@seeded
def test_waiting(seed):
    for view in views(seed):
        for engine in view.world.homes:
            places = half_hours(view, engine)
            for city in (None, *view.world.city):
                hours = sum(place is not None and city in (None, place) for place in places) / 2
                assert values(view, "waiting", [engine], city=city).get(engine, 0) == hours


@seeded
def test_reach(seed):
    for view in open_views(seed):
        for engine, city in product(view.world.homes, view.world.city):
            own = [e for e in view.timetable.events if e.step.engine == engine]
            free = max([view.plan.now, *(e.end for e in own if not swaps(view.world, e.step))])
            hours = distances(view.world)[city_of(view, engine, inf), city]
            assert values(view, "reach", [engine], city=city) == {engine: free + hours}


@seeded
def test_stock(seed):
    for view, stock in product(views(seed), STOCKS):
        for moment, time in moments(view, seed):
            expected = stock_by_city(view, stock, time)
            if time == inf and stock and not stock.cargo and not stock.loaded:  # the cars that are left over
                for lot in (lot for lot in view.timetable.lots if lot.engine):
                    expected[lot.city] -= lot.cars.count * wanted(stock, lot.cars.car, lot.cars.cargo)
            assert values(view, "stock", view.world.city, stock=stock, moment=moment) == +expected


@seeded
def test_contents(seed):
    for view in views(seed):
        for moment, time in moments(view, seed):
            cars, found = +cars_at(view, time), rows(view, "contents", view.world.city, moment=moment)
            for city in view.world.cities:
                things = facts(found[city.name])["things"]
                engines = [engine for engine in view.world.homes if city_of(view, engine, time) == city.name]
                own = {(car, cargo): count for (at, car, cargo), count in cars.items() if at == city.name}
                assert [thing for thing in things if isinstance(thing, str)] == engines
                assert {(t.car, t.cargo): t.count for t in things if hasattr(t, "car")} == own
                assert len(things) == len(engines) + len(own) + len(city.warehouses) + len(city.factories)


@seeded
def test_distance(seed):
    for view, stock in product(open_views(seed), STOCKS[:3]):
        world, hub = view.world, Random(seed).choice(list(view.world.city))
        having = {*stock_by_city(view, stock, view.plan.now)} if stock else world.city.keys() - {hub}
        having |= {city.name for city in world.cities if stock and stock.cargo in city.warehouses}
        expected = {city: distances(world)[hub, city] for city in having}
        assert values(view, "distance", world.city, city=hub, stock=stock) == expected


@seeded
def test_neighbours(seed):
    view = views(seed)[0]
    for city, row in rows(view, "neighbours", view.world.city).items():
        near = {(t.b if t.a == city else t.a): t.hours for t in view.world.tracks if city in (t.a, t.b)}
        listed = [dict(note.facts) for note in facts(row)["cities"]]
        assert {other["city"]: other["hours"] for other in listed} == near and row.value == len(near)
        assert [other["hours"] for other in listed] == sorted(near.values())


@seeded
def test_way(seed):
    random = Random(seed)
    for view, length in product(open_views(seed), (2, 3)):
        *waypoints, other = random.sample(list(view.world.city), length + 1)
        for avoid in ((), (other,)):
            hours = sum(distances(view.world, avoid)[pair] for pair in pairwise(waypoints))
            found = rows(view, "way", [tuple(waypoints)], avoid=avoid, moment=3).values()
            assert [(row.value, row.times) for row in found] == [(hours, (3 + hours,))] * (hours < inf)


def delivered(view):
    """For each goal, the time from which its city always has enough. No two goals here are for the same cargo."""
    found, clock = {}, sorted({time for e in view.timetable.events for time in (e.end, e.start + 0.25)})
    for goal in view.plan.goals:
        key = (Action.UNLOAD, goal.to, goal.cargo)
        unloads = [e for e in view.timetable.events if (e.step.action, e.step.at, e.step.cargo) == key]
        makes = [e for e in view.timetable.events if (e.step.action, e.step.at) == (Action.MAKE, goal.to)]
        for time in reversed(clock):
            unloaded = sum(event.step.count for event in unloads if event.end <= time)
            used = sum(e.step.count for e in makes if e.start <= time < e.end and goal.cargo == "logs")
            if stock_by_city(view, Stock(cargo=goal.cargo), time)[goal.to] + unloaded - used < goal.count:
                break
            found[goal.id] = time
    return found


@seeded
def test_delivery(seed):
    for view in views(seed):
        assert values(view, "delivery", [goal.id for goal in view.plan.goals]) == delivered(view)


@seeded
def test_slack(seed):
    view = views(seed)[0]
    ids, first = [goal.id for goal in view.plan.goals], view.plan.goals[0]
    dated = project(view.world, ChangeGoal(replace(first, by=6)).apply(view.world, view.plan))
    assert values(dated, "slack", ids) == {id: 6 - time for id, time in delivered(view).items() if id == first.id}
    for row in rows(dated, "slack", ids).values():
        assert (row.fact.topic == "lacks-slack", facts(row)["hours"]) == (row.value < 0, abs(row.value))


@seeded
def test_reductions(seed):
    for view in views(seed):
        engines, cities = tuple(view.world.homes), tuple(view.world.city)
        for query in (Query("running", engines), Query("arrival", engines, cities[0]), Query("stock", cities)):
            listed = evaluate(view, query)
            figures = [row.value for row in listed.rows]
            assert listed.total is None and not listed.others
            assert evaluate(view, replace(query, reduction="count")) == replace(listed, total=len(figures))
            assert evaluate(view, replace(query, reduction="sum")) == replace(listed, total=sum(figures))
            for reduction, pick in (("least", min), ("most", max)):
                found, best = evaluate(view, replace(query, reduction=reduction)), pick(figures, default=0)
                assert found.rows == tuple(row for row in listed.rows if row.value == best)
                gaps = sorted(abs(figure - best) for figure in figures if figure != best)
                assert [abs(row.value - best) for row in found.others] == gaps
