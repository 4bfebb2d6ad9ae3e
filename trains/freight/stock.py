"""Answers about where engines, cars and cargo are: at the start, now, or at a moment of the plan."""

from math import inf

from domain.meaning import Order, Question, Stock
from domain.notes import Note, note
from domain.plan.moment import cars_in, train_of, whereabouts
from domain.plan.timetable import Event, Timetable, merged
from domain.world import Cars, World

Answer = tuple[bool | None, list[Note]]  # whether what was put forward is so, and the facts
MOST_LISTED = 10


def _moment(question: Question, now: float) -> float:
    if question.moment is not None:
        return question.moment
    return inf if {"later", "left"} & set(question.cues) or question.supposing else now


def _fits(wanted: Stock, cars: Cars) -> bool:
    return (
        wanted.car in (None, cars.car)
        and wanted.cargo in (None, cars.cargo)
        and wanted.loaded in (None, bool(cars.cargo))
    )


def _stock(world: World, timetable: Timetable, wanted: Stock, city: str, time: float, loose: bool) -> tuple[Cars, ...]:
    there = timetable.yard(city) if loose and time == inf else cars_in(world, timetable.events, city, time)
    return tuple(cars for cars in there if _fits(wanted, cars))


def _engine_note(world: World, timetable: Timetable, engine: str, time: float, question: Question) -> Note:
    place = whereabouts(world, timetable.events, engine, time)
    if isinstance(place, Event):
        return note("engine-between", engine=engine, origin=place.step.at, city=place.step.to, time=place.end)
    moves = timetable.moves(engine)
    if question.moment is not None:
        return note("engine-at-then", engine=engine, city=place, time=time)
    if moves and time == inf:
        return note("engine-ends", engine=engine, city=place, time=moves[-1].end)
    if moves and moves[-1].end > time:
        return note("engine-at-going", engine=engine, city=place, to=moves[-1].step.to, time=moves[-1].end)
    return note("engines-at", engines=(engine,), city=place)


def _engines(
    world: World, timetable: Timetable, engines: tuple[str, ...], time: float, question: Question
) -> list[Note]:
    if len(engines) == 1 or question.moment is not None:
        return [_engine_note(world, timetable, engine, time, question) for engine in engines[:MOST_LISTED]]
    places = {engine: whereabouts(world, timetable.events, engine, time) for engine in engines}
    cities = dict.fromkeys(place for place in places.values() if isinstance(place, str))
    standing = [
        note("engines-at-clause", engines=[e for e in engines if places[e] == city], city=city) for city in cities
    ]
    moving = [_engine_note(world, timetable, e, time, question) for e in engines if isinstance(places[e], Event)]
    return [*([note("clauses", clauses=standing)] if standing else []), *moving]


def source_notes(world: World, cargo: str) -> list[Note]:
    notes = [note("made-at", cargo=cargo, city=city, raw=factory.takes) for city, factory in world.factories(cargo)]
    if cities := world.warehouses(cargo):
        notes.insert(0, note("warehouse-at", cargo=cargo, cities=cities))
    return notes or [note("no-source", cargo=cargo)]


def _site_notes(world: World, question: Question) -> list[Note]:
    cargo = question.about.cargo
    if "factory" in question.cues:
        factories = [(city, f) for city, f in world.factories() if cargo in (None, f.makes, f.takes)]
        return [note("made-at", cargo=f.makes, city=city, raw=f.takes) for city, f in factories] or [
            note("no-factories")
        ]
    cargoes = [cargo] if cargo else [c.name for c in world.cargoes if world.warehouses(c.name)]
    return [fact for name in cargoes for fact in source_notes(world, name)]


def _everything_at(world: World, timetable: Timetable, city: str, time: float) -> Note:
    place = world.city[city]
    things: list[object] = [e for e in world.homes if whereabouts(world, timetable.events, e, time) == city]
    things += cars_in(world, timetable.events, city, time)
    things += [note("a-warehouse", cargo=cargo) for cargo in place.warehouses]
    things += [note("a-factory", cargo=factory.makes) for factory in place.factories]
    return note("city-has" if things else "city-has-nothing", city=city, things=things)


def _spread(world: World, timetable: Timetable, wanted: Stock, time: float) -> Note:
    found = [(city, _stock(world, timetable, wanted, city, time, True)) for city in world.city]
    places = [note("cars-at-city", cars=cars, city=city) for city, cars in found if cars]
    total = sum(some.count for _, cars in found for some in cars)
    if not places:
        return note("none-anywhere", cars=Cars(wanted.car or "", wanted.cargo, 0))
    if len(places) == 1:
        return note("there-are", count=total, places=places)
    return note(
        "there-are-in-all" if len(places) <= MOST_LISTED else "there-are-many", count=total, places=places[:MOST_LISTED]
    )


def where(world: World, timetable: Timetable, question: Question, now: float, focus: tuple[str, ...]) -> Answer:
    about, time = question.about, _moment(question, now)
    things = [cars for cars in about.cars if not cars.pronoun]
    if {"factory", "warehouse"} & set(question.cues):
        return None, _site_notes(world, question)
    if about.places and not about.named_engines:
        if things or about.engines:
            return None, exists(world, timetable, question, now)[1]
        return None, [_everything_at(world, timetable, about.places[-1], time)]
    if things:
        notes = []
        for cars in things:
            spread = _spread(world, timetable, cars, time)
            aboard = [
                m for m in timetable.moves() if m.start < time < m.end and any(_fits(cars, some) for some in m.cars)
            ]
            if aboard:
                notes += [
                    note(
                        "aboard",
                        cars=[c for c in m.cars if _fits(cars, c)],
                        engine=m.step.engine,
                        origin=m.step.at,
                        city=m.step.to,
                    )
                    for m in aboard
                ]
                notes += [spread] if spread.topic != "none-anywhere" else []
            elif cars.cargo and (question.moment is None or spread.topic == "none-anywhere"):
                notes += [*source_notes(world, cars.cargo), *([spread] if spread.topic != "none-anywhere" else [])]
            else:
                notes.append(spread)
        return None, notes
    if any(cars.count == "all" for cars in about.cars):
        return None, [
            *_engines(world, timetable, tuple(world.homes), time, question),
            _spread(world, timetable, Stock(), time),
        ]
    if about.cars and not about.engines and (not focus or about.cars[0].plural):
        return None, [_spread(world, timetable, about.cars[0], time)]
    everyone = about.engines is not None and about.engines.pick != "the"
    return None, _engines(
        world, timetable, about.named_engines or (() if everyone else focus) or tuple(world.homes), time, question
    )


def how_many(world: World, timetable: Timetable, question: Question, now: float, focus: tuple[str, ...]) -> Answer:
    about = question.about
    wanted = next((cars for cars in about.cars if not cars.pronoun), next(iter(about.cars), Stock()))
    if about.named_engines:
        return carrying(world, timetable, question, now, focus)
    if about.places:
        return None, exists(world, timetable, question, now)[1]
    if about.engines:
        return None, [note("engine-count", count=len(world.homes)), *where(world, timetable, question, now, ())[1]]
    if wanted.cargo and not wanted.car and world.warehouses(wanted.cargo):
        return None, [note("rule-supply"), *source_notes(world, wanted.cargo)]
    return None, [_spread(world, timetable, wanted, _moment(question, now))]


def exists(world: World, timetable: Timetable, question: Question, now: float) -> Answer:
    about, time = question.about, _moment(question, now)
    city = about.places[-1] if about.places else None
    things = [cars for cars in about.cars if not cars.pronoun or cars.count]
    if {"factory", "warehouse"} & set(question.cues):
        sites = (
            [c for c, _ in world.factories()]
            if "factory" in question.cues
            else [c.name for c in world.cities if c.warehouses]
        )
        sites = [
            site
            for site in sites
            if not about.cargo or site in world.sources(about.cargo) or "factory" in question.cues
        ]
        return city in sites if city else bool(sites), _site_notes(world, question)
    if about.engines and not things:
        return _engines_there(world, timetable, question, about, city, time)
    if city is None:
        notes = where(world, timetable, question, now, ())[1]
        totals = [
            sum(c.count for place in world.city for c in _stock(world, timetable, cars, place, time, False))
            for cars in things
        ]
        return all(
            _agrees(cars, total) or (cars.cargo and world.sources(cars.cargo) and not cars.car)
            for cars, total in zip(things, totals, strict=True)
        ), notes
    verdicts, notes = [], []
    for cars in things or [Stock()]:
        place = cars.at or city
        there = _stock(world, timetable, cars, place, time, "left" in question.cues)
        if not there and timetable.events and question.moment is None and cars.cargo and cars.car:
            there = _stock(world, timetable, cars, place, inf, False)  # the plan is spoken of as if it had run
        count = sum(some.count for some in there)
        if cars.cargo and not cars.car and not count:
            verdicts.append(place in world.sources(cars.cargo))
            notes += source_notes(world, cars.cargo)
        else:
            verdicts.append(_agrees(cars, count))
            topic = "city-has-left" if "left" in question.cues and count else "city-has"
            notes.append(note(topic, city=place, things=there or [Cars(cars.car or "", cars.cargo, 0)]))
    return all(verdicts), notes


def _agrees(claimed: Stock, count: int) -> bool:
    """ "There's a boxcar" holds of three; "there are two" does not."""
    if isinstance(claimed.count, int) and (claimed.count != 1 or claimed.plural):
        return claimed.count == count
    return count > 0


def _engines_there(
    world: World, timetable: Timetable, question: Question, about: Order, city: str | None, time: float
) -> Answer:
    assert about.engines
    places = {engine: whereabouts(world, timetable.events, engine, time) for engine in world.homes}
    if names := about.named_engines:
        together = len({places[name] for name in names}) == 1 or "same" not in question.cues
        ever = question.moment is None and "now" not in question.cues and "start" not in question.cues
        calls = all(city in (None, places[name]) or (ever and timetable.position(name).city == city) for name in names)
        return calls and together, _engines(world, timetable, names, time, question)
    there = tuple(engine for engine in world.homes if city in (None, places[engine]))
    holds = len(there) == about.engines.count if about.engines.count > 1 else bool(there)
    if not there:
        return False, [
            note(
                "no-engine-at", city=city, places=list(dict.fromkeys(p for p in places.values() if isinstance(p, str)))
            )
        ]
    return holds, _engines(world, timetable, there, time, question)


def carrying(world: World, timetable: Timetable, question: Question, now: float, focus: tuple[str, ...]) -> Answer:
    about = question.about
    notes = []
    for engine in about.named_engines or focus or tuple(world.homes)[:MOST_LISTED]:
        legs = [
            move
            for move in timetable.moves(engine)
            if about.places and about.places[-1] in (move.step.at, move.step.to)
        ]
        running = any(event.step.begun for event in timetable.events) and "later" not in question.cues
        time = question.moment if question.moment is not None else now if running else inf
        cars = legs[-1].cars if legs else merged(list(train_of(world, timetable.events, engine, time)))
        notes.append(note("train-has" if cars else "train-empty", engine=engine, cars=cars))
    return None, notes
