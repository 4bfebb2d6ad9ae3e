"""`be`: what is where."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from domain.binding.bound import Bound
from domain.descriptions import Engines, Place, Stock
from domain.notes import Note, note
from domain.plan.moment import cars_in, whereabouts
from domain.plan.projection import Projection
from domain.plan.steps import Action
from domain.plan.timetable import Event
from domain.questions import map_facts, tables
from domain.questions.scene import Answer, Scene
from domain.world import Cars

MOST_TOLD = 10
Things = dict[str, list[object]]  # by city


def moment_of(scene: Scene, b: Bound) -> tuple[Projection, float | None]:
    """A time that is named may be one that has passed."""
    now, time = scene.plan.now, b.time("time")
    if time is None:
        return (scene.full, inf) if b.flag("last") else (scene.view, None)
    undated = not any(getattr(said, "day", 1) for said in b.values("time"))
    return scene.full, time - 24 if undated and now % 24 and time // 24 > now // 24 else time


def be(scene: Scene, b: Bound) -> Answer:
    view, time = moment_of(scene, b)
    asked = b.asked("engine", "cars", "at")
    cities, stocks, sites = b.cities("at"), b.all(Stock, "cars"), b.all(Place, "cars")
    cities += tuple(filter(None, [s.at for s in stocks] + [w.at for w in b.command.all(Engines, "engine")]))
    if sites:
        b.refuse("time", "engine")
        return _sites(scene, sites[0], cities)
    if b.command.has("from", "most", "least", "than"):
        return _ranked(scene, b, view, time, cities, stocks)
    if time is not None and scene.focus.dictating and not (cities or b.command.has("engine", "cars")):
        return engines_at(scene, view, scene.focus.engines or tuple(view.world.homes), (), time)
    if not (cities or b.command.has("engine", "cars")):
        return Answer([tables.stock(view, scene.plan.now if time is None else time)])
    described = b.all(Engines, "engine")
    pointed = scene.focus.engines or scene.plan.stops  # with nothing to point at, "they" are all the engines
    named = (
        b.engines() if any(w.names or (w.pick == "it" and pointed) or w.cargo or w.number for w in described) else ()
    )
    if scene.running and described and not (named or cities or stocks) and b.command.mood == "where":
        named = tuple(view.world.homes)  # some may be between cities
    if named:
        b.refuse(*["cars"] * bool(stocks))
        return engines_at(scene, view, named, cities, time)
    stocks = tuple(
        replace(s, cargo=scene.focus.cargo) if s.pronoun and s.definite and not s.count else s for s in stocks
    )
    wanted = (bool(described) or asked == "engine", stocks or ((Stock(),) if asked == "cars" else ()))
    answer = _things(scene, view, cities, *wanted, scene.plan.now if time is None else time, described)
    if time is None and scene.focus.dictating:  # the speaker may be at the end of the steps
        after = _things(scene, view, cities, *wanted, inf, described)
        if after.notes != answer.notes:
            notes = [note("after-steps", facts=after.notes), note("as-of-now", facts=answer.notes)]
            return replace(after, notes=notes, holds=after.holds or answer.holds)
    return replace(answer, notes=_dated(answer.notes, time))


def _dated(notes: Sequence[Note], time: float | None) -> Sequence[Note]:
    return notes if time in (None, inf) else [note("at-time", time=time, facts=notes)]


def engines_at(
    scene: Scene, view: Projection, engines: tuple[str, ...], cities: tuple[str, ...], time: float | None
) -> Answer:
    notes, places, now = [], [], scene.plan.now if time is None else time
    for engine in engines:
        at, moves = whereabouts(view.world, view.timetable.events, engine, now), view.timetable.moves(engine)
        places.append([at, moves[-1].step.to if moves and time is None and scene.focus.dictating else at])
        if isinstance(at, Event):
            notes.append(note("engine-between", engine=engine, origin=at.step.at, city=at.step.to, time=at.end))
        elif moves and time == inf:
            notes.append(note("engine-ends", engine=engine, city=at, time=moves[-1].end))
        elif time is None and moves and moves[-1].end > now:
            notes.append(note("engine-at-going", engine=engine, city=at, to=moves[-1].step.to, time=moves[-1].end))
        else:
            notes.append(note("engine-at", engine=engine, city=at))
    city = places[-1][0] if isinstance(places[-1][0], str) else None
    holds = not cities or all(any(at in cities for at in both) for both in places)
    return Answer(_dated(notes, time), holds, engines=engines, city=city, unmatched=() if holds else ("at",))


def _held(view: Projection, city: str, engines: bool, stocks: tuple[Stock, ...], time: float) -> list[object]:
    world, events = view.world, view.timetable.events
    found: list[object] = [
        e for e in world.homes if (engines or not stocks) and whereabouts(world, events, e, time) == city
    ]
    there = cars_in(world, events, city, time)
    if time == inf and _left_behind(view, city):  # the empty cars that are left over are those that no engine has
        there = tuple(cars for cars in there if cars.cargo) + tuple(c for c in view.timetable.yard(city) if not c.cargo)
    return found + [cars for cars in there if any(s.fits(cars) for s in stocks) or not (stocks or engines)]


def _left_behind(view: Projection, city: str) -> bool:
    """Whether cars were taken from this yard, as against brought to it."""
    return any(event.step.action is Action.COUPLE and event.step.at == city for event in view.timetable.events)


def _count(things: list[object]) -> int:
    return sum(thing.count if isinstance(thing, Cars) else 1 for thing in things)


def _things(
    scene: Scene,
    view: Projection,
    cities: tuple[str, ...],
    engines: bool,
    stocks: tuple[Stock, ...],
    time: float,
    described: tuple[Engines, ...],
) -> Answer:
    world = view.world
    held: Things = {city: _held(view, city, engines, stocks, time) for city in cities or world.city}
    cargoes = [s.cargo for s in stocks if s.cargo and not s.car and not s.loaded]
    stored = {city: [c for c in cargoes if city in world.sources(c)] for city in held}
    everything = not (engines or any(not s.pronoun for s in stocks))
    for city in (world.city[name] for name in cities if everything):
        held[city.name] += [note("a-warehouse", cargo=cargo) for cargo in city.warehouses]
        held[city.name] += [note("a-factory", cargo=factory.makes) for factory in city.factories]
    moving = [m for m in view.timetable.moves() if m.start < time < m.end and not cities]
    aboard = [(m, c) for m in moving for c in m.cars if any(s.fits(c) for s in stocks)]
    notes = [note("aboard", cars=c, engine=m.step.engine, origin=m.step.at, city=m.step.to) for m, c in aboard]
    notes += [
        note("engine-between", engine=m.step.engine, origin=m.step.at, city=m.step.to, time=m.end)
        for m in moving
        if engines
    ]
    notes += [note("city-has", city=city, things=things) for city, things in held.items() if things][:MOST_TOLD]
    total = sum(map(_count, held.values())) + sum(cars.count for _, cars in aboard) + len(moving) * engines
    notes += [note("count-in-all", count=total)] * (len(notes) > 1 and not everything)
    lacking = note("no-engines") if engines else _none_of(stocks[0]) if stocks else "nothing"
    notes += [note("city-has", city=city, things=[lacking]) for city in cities if not (held[city] or stored[city])]
    if cargoes and (not total or any(stored.values())) and not (total and not cities and view.plan.stops):
        notes += map_facts.sources(scene, "any", stocks[0]).notes
    counts = [n for n in (*(s.number for s in stocks), *(w.count for w in described)) if n and n > 1]
    present = [bool(held[city] or stored[city]) for city in held]
    counted = not counts or total == sum(counts) or any(stored.values())
    holds = counted and (all(present) if cities else any(present) or bool(aboard))
    there = [city for city in held if held[city] or stored[city]]
    names = tuple(thing for things in held.values() for thing in things if isinstance(thing, str) and len(there) == 1)
    meant = cities[-1] if cities else there[0] if len(there) == 1 else None
    return Answer(notes or [note("none-anywhere", cars=lacking)], holds, engines=names, city=meant)


def _none_of(cars: Stock) -> object:
    return note("no-empties", car=cars.car) if cars.loaded is False else Cars(cars.car or "", cars.cargo, 0)


def _sites(scene: Scene, site: Place, cities: tuple[str, ...]) -> Answer:
    world, verb = scene.world, "make" if site.kind == "factory" else "load"
    wanted = Stock(cargo=site.cargo if site.cargo and (verb == "load" or world.factories(site.cargo)) else None)
    has = [c.name for c in world.cities if (c.factories if verb == "make" else c.warehouses)]
    has = [city for city in has if wanted.cargo is None or city in world.sources(wanted.cargo)]
    return replace(map_facts.sources(scene, verb, wanted, cities), holds=set(cities) <= set(has) and bool(has))


def _ranked(
    scene: Scene, b: Bound, view: Projection, time: float | None, cities: tuple[str, ...], stocks: tuple[Stock, ...]
) -> Answer:
    """By distance from a city, or else by number."""
    hub, most, engines = b.city("from"), b.flag("most"), b.command.has("engine")
    named, spared = b.engines() if b.command.engines() else (), b.cities("not")
    if engines and stocks:
        b.refuse("engine")
    b.flag("least")
    b.all(Engines, "engine")
    options = [city for city in (*cities, *b.cities("than")) or view.world.city if city not in spared]
    hub = hub or (None if (engines or stocks) and (most or cities) else scene.focus.city)
    rows, moment = [], scene.plan.now if time is None else time
    for city in options:
        things = _held(view, city, engines, stocks, moment) if engines or stocks else []
        things = [thing for thing in things if not named or thing in named]
        things += [s.cargo for s in stocks if s.cargo and hub and city in view.world.sources(s.cargo)]
        way = view.way(None, (hub, city)) if hub else None
        if (things or (not (engines or stocks) and city != hub)) and (way or not hub):
            rows.append((way.hours if way else _count(things), city, things))
    rows.sort(key=lambda row: row[0], reverse=most)
    if not rows:
        return Answer([note("none-anywhere", cars=Cars(stocks[0].car or "" if stocks else "", None, 0))], False)
    shown = [row for row in rows if row[0] == rows[0][0] or len(options) < 3]
    by_number, by_distance = (
        "has-most" if most else "has-fewest",
        "has-and-is-away" if engines or stocks else "city-is-away",
    )
    topic = by_distance if hub else by_number
    notes = [
        note(topic if hub or value == rows[0][0] else "city-has", city=city, things=things, hub=hub, hours=value)
        for value, city, things in shown
    ]
    names = tuple(thing for thing in rows[0][2] if thing in view.world.homes)
    return Answer(
        _dated(notes[:MOST_TOLD], time), not cities or rows[0][1] == cities[0], engines=names, city=rows[0][1]
    )
