"""`be`, `pull` and `job`: what is where, and what each engine has and does."""

from dataclasses import replace
from math import ceil, inf

from domain.binding.bound import Bound
from domain.descriptions import Engines, Place, Stock
from domain.notes import Note, note
from domain.plan.constraints import LoadLimit
from domain.plan.moment import cars_in, train_of, whereabouts
from domain.plan.projection import Projection
from domain.plan.steps import Action
from domain.plan.timetable import Event
from domain.questions import happenings, railway, tables
from domain.questions.scene import Answer, Scene
from domain.world import Cars

MOST_TOLD = 10
Things = dict[str, list[object]]  # by city


def _moment(scene: Scene, b: Bound) -> tuple[Projection, float | None]:
    """A time that is named may be one that has passed."""
    said, now = b.command.has("time"), scene.plan.now
    time = b.time("time")
    if (
        time is not None
        and now % 24
        and time // 24 > now // 24
        and not any(getattr(t, "day", 1) for t in b.values("time"))
    ):
        time -= 24
    return (scene.full, time) if said else (scene.full, inf) if b.flag("last") else (scene.view, None)


def be(scene: Scene, b: Bound) -> Answer:
    view, time = _moment(scene, b)
    asked = b.asked("engine", "cars", "at")
    cities, stocks, sites = b.cities("at"), b.all(Stock, "cars"), b.all(Place, "cars")
    cities += tuple(filter(None, [s.at for s in stocks] + [w.at for w in b.command.all(Engines, "engine")]))
    if sites:
        return _sites(scene, sites[0], cities)
    if b.command.has("from", "most", "least", "than"):
        return _ranked(scene, b, view, time, cities, stocks)
    if not (cities or b.command.has("engine", "cars")):
        return Answer([tables.stock(view, scene.plan.now if time is None else time)])
    described = b.all(Engines, "engine")
    named = b.engines() if any(w.names or w.pick == "it" or w.cargo or w.number for w in described) else ()
    if named:
        return _engines(scene, view, named, cities, time)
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
    return (
        replace(answer, notes=[note("at-time", time=time, facts=answer.notes)]) if time not in (None, inf) else answer
    )


def _engines(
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
    notes = [note("at-time", time=time, facts=notes)] if time not in (None, inf) else notes
    city = places[-1][0] if isinstance(places[-1][0], str) else None
    return Answer(
        notes, all(any(at in cities for at in both) for both in places) or not cities, engines=engines, city=city
    )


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
    lacking = note("no-engines") if engines else Cars(stocks[0].car or "", stocks[0].cargo, 0) if stocks else "nothing"
    notes += [note("city-has", city=city, things=[lacking]) for city in cities if not (held[city] or stored[city])]
    if cargoes and (not total or any(stored.values())) and not (total and not cities and view.plan.stops):
        notes += railway.sources(scene, "any", stocks[0]).notes
    counts = [n for n in (*(s.number for s in stocks), *(w.count for w in described)) if n and n > 1]
    present = [bool(held[city] or stored[city]) for city in held]
    holds = (all(present) if cities else any(present) or bool(aboard)) and (
        not counts or total == sum(counts) or any(stored.values())
    )
    there = [city for city in held if held[city] or stored[city]]
    names = tuple(thing for things in held.values() for thing in things if isinstance(thing, str))
    return Answer(
        notes or [note("none-anywhere", cars=lacking)],
        holds,
        (),
        names if len(there) == 1 else (),
        (cities or there)[-1] if cities or len(there) == 1 else None,
    )


def _sites(scene: Scene, site: Place, cities: tuple[str, ...]) -> Answer:
    world, verb = scene.world, "make" if site.kind == "factory" else "load"
    wanted = Stock(cargo=site.cargo if site.cargo and (verb == "load" or world.factories(site.cargo)) else None)
    has = [c.name for c in world.cities if (c.factories if verb == "make" else c.warehouses)]
    has = [city for city in has if wanted.cargo is None or city in world.sources(wanted.cargo)]
    return replace(railway.sources(scene, verb, wanted), holds=set(cities) <= set(has) and bool(has))


def _ranked(
    scene: Scene, b: Bound, view: Projection, time: float | None, cities: tuple[str, ...], stocks: tuple[Stock, ...]
) -> Answer:
    """By distance from a city, or else by number."""
    hub, most, engines = b.city("from"), b.flag("most"), b.command.has("engine")
    named, spared = b.engines() if b.command.engines() else (), b.cities("not")
    b.flag("least"), b.all(Engines, "engine")
    options = (*cities, *b.cities("than")) or tuple(city for city in view.world.city if city not in spared)
    hub = hub or (None if (engines or stocks) and (most or cities) else scene.focus.city)
    rows = []
    for city in options:
        things = (
            _held(view, city, engines, stocks, scene.plan.now if time is None else time) if engines or stocks else []
        )
        things = [thing for thing in things if not named or thing in named]
        things += [s.cargo for s in stocks if s.cargo and hub and city in view.world.sources(s.cargo)]
        way = view.way(None, (hub, city)) if hub else None
        if (things or (not (engines or stocks) and city != hub)) and (way or not hub):
            rows.append((way.hours if way else _count(things), city, things))
    rows.sort(key=lambda row: row[0], reverse=most)
    if not rows:
        return Answer([note("none-anywhere", cars=Cars(stocks[0].car or "" if stocks else "", None, 0))], False)
    shown = [row for row in rows if row[0] == rows[0][0] or len(options) < 3]
    topic = (
        "has-most"
        if not hub and most
        else "has-fewest"
        if not hub
        else "has-and-is-away"
        if engines or stocks
        else "city-is-away"
    )
    notes = [
        note(topic if hub or value == rows[0][0] else "city-has", city=city, things=things, hub=hub, hours=value)
        for value, city, things in shown
    ]
    names = tuple(thing for thing in rows[0][2] if thing in view.world.homes)
    return Answer(notes[:MOST_TOLD], not cities or rows[0][1] == cities[0], engines=names, city=rows[0][1])


def pull(scene: Scene, b: Bound) -> Answer:
    view, time = _moment(scene, b)
    described, stocks, city = b.all(Engines, "engine"), b.all(Stock, "cars"), b.city("at")
    vague = all(w.pick == "any" or (not w.names and not scene.focus.engines) for w in described)
    engines, wanted = () if vague else b.engines(), stocks[0] if stocks else Stock()
    engines = engines or (scene.focus.engines if b.command.mood == "what" and not described else ())
    if b.command.mood == "which" and not engines:
        engines = tuple(
            e for e in view.world.homes if any(any(map(wanted.fits, m.cars)) for m in scene.full.timetable.moves(e))
        )
        view = scene.full
    capacity = _capacity(scene, engines, stocks)
    moving = [engine for engine in engines if view.timetable.moves(engine) or view.timetable.train(engine)]
    if b.command.mood == "can" or (
        b.command.mood in ("whether", "how-many") and not moving and (not engines or not wanted.cargo)
    ):
        return capacity
    notes, holds = list[Note](), False
    for engine in engines:
        moves = [move for move in view.timetable.moves(engine) if city in (None, move.step.at, move.step.to)]
        last = [move for move in moves if any(map(wanted.fits, move.cars))] or moves
        moment = time if time is not None else scene.plan.now if scene.running and not city else None
        unplaced = moment is None and not (city or wanted.cargo) and view.timetable.train(engine)
        train = (
            last[-1].cars
            if last and moment is None and not unplaced
            else train_of(view.world, view.timetable.events, engine, inf if moment is None else moment)
        )
        notes.append(note("train-has" if train else "train-empty", engine=engine, cars=train))
        count = sum(cars.count for cars in train if wanted.fits(cars))
        holds |= bool(count) and wanted.number in (None, 1, count)
    return Answer(
        [*notes, *capacity.notes[: b.command.mood == "how-many" or (wanted.number or 0) > 1 or not (moving or holds)]]
        or [note("no-engine-has")],
        holds,
        engines=engines,
    )


def _capacity(scene: Scene, engines: tuple[str, ...], stocks: tuple[Stock, ...]) -> Answer:
    limits = scene.plan.bare.limits(LoadLimit)
    own = [rule for rule in limits if rule.engine in (None, *engines)]
    most = min([scene.world.max_loaded_cars, *(rule.count for rule in own)])
    loaded = sum(cars.number or 0 for cars in stocks if cars.loaded is not False)
    notes = [
        note("rule-capacity", most=most),
        *(note("limit-noted", limits=[rule]) for rule in limits if rule not in own),
    ]
    notes += [note("engines-needed", count=ceil(loaded / most), most=most)] * (loaded > most)
    return Answer(notes, loaded <= most, engines=engines)


def job(scene: Scene, b: Bound) -> Answer:
    view, time = scene.full, b.time("time")
    engines, stocks = b.engines(), b.all(Stock, "cars")
    rows = [
        row for row in happenings.journeys(view, stocks[0] if stocks and not stocks[0].pronoun else None, None, None)
    ]
    rows = [
        row
        for row in rows
        if (time is None or row.start <= time < row.end) and (not scene.running or row.end > scene.plan.now)
    ]
    busy = [engine for row in rows for engine in row.engines]
    idle = [engine for engine in engines or view.world.homes if engine not in busy]
    notes = [note("idle", engines=idle)] if idle else [] if engines else [note("none-idle")]
    for row in (row for row in rows if not engines or row.engines[0] in engines):
        orders = [d.goal for d in happenings.deliveries(view) if row.engines[0] in d.engines]
        notes += [row.fact(scene.supposed), *[note("job-is", engine=row.engines[0], goals=orders)] * bool(orders)]
    if time is not None and engines:
        notes = [*_engines(scene, view, engines, (), time).notes, *notes]
    return Answer(notes[:MOST_TOLD], not idle, engines=engines or tuple(idle))
