"""Answers that are read off the map and the timetable, by a query."""

from dataclasses import replace
from math import inf

from domain.meaning import Clause, Engines, Place, Slot, Span, Stock, Time
from domain.notes import Note, note
from domain.query import Found, Query, Row, evaluate
from domain.query.rows import fits
from domain.resolve.goals import loads
from domain.resolve.queries import moment_of, queries
from domain.resolve.times import moment
from domain.world import Cars, World
from domain.world.routes import route, second_best
from trains.freight.answers.answer import Answer
from trains.freight.answers.tables import stock_table
from trains.freight.desk import Desk
from trains.freight.history import Version

MOST_LISTED = 10
AT_A_MOMENT = ("place", "stock", "contents", "load")  # the properties that are read at one time


def look_up(desk: Desk, clause: Clause, supposing: bool = False) -> Answer | None:
    """The answer of the first query that finds anything."""
    for query in queries(desk.resolve(supposing=supposing), clause):
        if (found := evaluate(desk.view, query)).rows:
            notes, holds = _notes(desk, clause, query, found), _holds(desk, clause, query, found)
            return Answer(notes, holds, _sending(desk, query, found))
    return None


def _sending(desk: Desk, query: Query, found: Found) -> Version | None:
    """After "which engine gets there first?", "do that" sends it."""
    if query.property != "reach" or query.reduction != "least" or desk.plan.goals:
        return None
    engine, city = Slot("engine", Engines((found.rows[0].thing,))), Slot("to", Place(query.city))
    r = desk.resolve([Clause("do", "move", (engine, city))])
    return Version(desk.world, r.plan, r.focus)


def _notes(desk: Desk, clause: Clause, query: Query, found: Found) -> list[Note]:
    facts = _merged([_as_asked(row.fact, clause) for row in found.rows])
    notes = [note("clauses", clauses=facts[:MOST_LISTED])]
    if len(facts) > MOST_LISTED:
        notes.append(note("and-more", count=len(facts) - MOST_LISTED))
    which_engine = clause.force == "which" and not clause.named_engines
    if query.reduction in ("least", "most") and query.property != "way":
        things = [desk.plan.goal(row.thing) if isinstance(row.thing, int) else row.thing for row in found.rows]
        notes.insert(0, note("it-is", things=things))
    elif which_engine and query.stock and query.property in ("route", "arrival"):
        notes.insert(0, note("it-is", things=[row.thing for row in found.rows]))
    if found.others and (len(query.things) <= 3 or query.property == "reach"):
        notes.append(note("clauses", clauses=[found.others[0].fact]))
    if found.total is not None and (len(found.rows) > 1 or query.reduction == "count"):
        hours = query.property in ("running", "waiting")
        total = note("hours-in-all", hours=found.total) if hours else note("count-in-all", count=int(found.total))
        notes.insert(0, total)
    if query.property == "way" and len(query.things) == 1:
        notes += _about_the_way(desk, clause, found.rows[0])
    if query.moment not in (None, inf) and query.property in AT_A_MOMENT:
        notes[-1:] = [note("at-time", time=query.moment, fact=notes[-1])]
    return notes


def _as_asked(fact: Note, clause: Clause) -> Note:
    if fact.topic != "arrives" or not (clause.force == "how-long" or clause.has("hours")):
        return fact
    facts = dict(fact.facts)
    whole = facts["leg"] == facts["hours"] or clause.cued("total")
    return replace(fact, topic="arrives-after" if whole else "arrives-after-leg")


def _merged(facts: list[Note]) -> list[Note]:
    """Engines that stand in one city are named together."""
    standing: dict[str, list[str]] = {}
    for fact in facts:
        if fact.topic == "engines-at-clause":
            standing.setdefault(dict(fact.facts)["city"], []).extend(dict(fact.facts)["engines"])
    together = [note("engines-at-clause", engines=engines, city=city) for city, engines in standing.items()]
    return [*together, *(fact for fact in facts if fact.topic != "engines-at-clause")]


def _about_the_way(desk: Desk, clause: Clause, row: Row) -> list[Note]:
    plain = route(desk.world, row.thing, clause.cities("not"))
    assert plain
    if clause.force == "when" or clause.has("time", "start"):
        return [note("run-arrives", start=row.times[0] - row.value, time=row.times[0])]
    if plain.hours < row.value:
        return [note("run-detour", hours=plain.hours)]
    open_choice = clause.force in ("how", "which") and len(row.thing) == 2 and not desk.plan.limits
    other = second_best(desk.world, plain) if open_choice else None
    return [note("other-way", via=other.cities[1:-1], hours=other.hours)] if other and other.cities[1:-1] else []


def _holds(desk: Desk, clause: Clause, query: Query, found: Found) -> bool | None:
    times, spans = [t for row in found.rows for t in row.times], [s for row in found.rows for s in row.spans]
    claimed = claim_holds(desk, clause, times, spans)
    if claimed is not None and query.property not in AT_A_MOMENT:
        return claimed
    if query.reduction in ("least", "most"):
        others = [city for city in clause.cities("to", "at", "from") if city != query.city]
        named = [*clause.cities("via"), *clause.named_engines, *others]
        winners = [row.thing if isinstance(row.thing, tuple) else (row.thing,) for row in found.rows]
        return not named or any(named[0] in winner for winner in winners)
    if query.property == "way":
        way = route(desk.world, (found.rows[0].thing[0], found.rows[0].thing[-1]))
        if way and (clause.frame == "track" or clause.cued("direct")) and not clause.has("via"):
            return len(way.cities) == 2
        return clause.force == "can" or bool(way and way.hours == found.rows[0].value)
    return _counts_agree(desk, clause, query, found)


def _counts_agree(desk: Desk, clause: Clause, query: Query, found: Found) -> bool:
    """ "There's a boxcar" holds of three; "there are two" does not."""
    if query.property in ("delivery", "arrival") and clause.cued("past"):
        return all(row.value <= desk.plan.now for row in found.rows)
    if query.property in ("place", "route"):
        wanted = clause.engines or Engines()
        via = clause.cities("via") if query.property == "route" else ()
        passed = all(city in desk.view.path(row.thing) for row in found.rows for city in via)
        counted = clause.named_engines or wanted.counted
        return passed and (not counted or len(found.rows) == (len(clause.named_engines) or wanted.count))
    total, cars = sum(row.value for row in found.rows), next(iter(loads(clause)), Stock())
    exact = isinstance(cars.count, int) and query.property in ("stock", "load", "work")
    every_city = query.property != "stock" or len(found.rows) >= len(clause.cities("at"))
    return every_city and (total == cars.count if exact else total > 0 or query.property not in ("load", "waiting"))


def claim_holds(desk: Desk, clause: Clause, times: list[float], spans: list[float]) -> bool | None:
    """Whether the time or duration that the speaker put forward is right. None if they put none forward."""
    loose = clause.force == "can"
    time = clause.all(Time, "time")[-1:] or clause.all(Time, "start")[-1:] * (not clause.has("to"))
    limit = clause.one(Time, "by") or clause.one(Span, "by")
    if time and times:
        if loose:
            return times[0] <= moment(desk.plan.now, time[0])
        return any((t - time[0].hours) % time[0].period < 1e-6 for t in times)
    if limit and times:
        return times[0] <= moment(desk.plan.now, limit, desk.plan.now)
    if spans and (said := clause.all(Span, "hours")):
        return min(spans) <= said[-1].hours if loose else said[-1].hours in spans
    return None


def source_notes(world: World, cargo: str) -> list[Note]:
    notes = [note("made-at", cargo=cargo, city=city, raw=factory.takes) for city, factory in world.factories(cargo)]
    if cities := world.warehouses(cargo):
        notes.insert(0, note("warehouse-at", cargo=cargo, cities=cities))
    return notes or [note("no-source", cargo=cargo)]


def whereabouts(desk: Desk, clause: Clause, supposing: bool = False) -> Answer:
    """What is where. Where a query finds nothing, this says so and tells where such things are."""
    site = next((place for place in clause.all(Place, "cars", "at") if place.kind in ("factory", "warehouse")), None)
    if site and not clause.has("most") and (clause.all(Place, "cars") or not clause.engines):
        return _sites(desk, clause, site)
    found = look_up(desk, clause, supposing)
    cities, cars = clause.cities("at", "from", "to"), next(iter(loads(clause)), Stock())
    if cars.cargo and cars.car and cities and not (found or desk.plan.begun or clause.has("time")):
        found = look_up(desk, clause, True)  # the plan is spoken of as if it had run
    if cars.cargo and not clause.has("most") and not clause.named_engines:
        return _cargo(desk, clause, cars, found)
    if found:
        return found
    if not (clause.engines or clause.cars):
        return Answer([stock_table(desk.view, moment_of(desk.resolve(), clause))])
    elsewhere = look_up(desk, _anywhere(clause), supposing)
    missing = Cars(cars.car or "", None, 0) if clause.cars else note("no-engines")
    places = () if clause.named_engines else cities or filter(None, [cars.at])
    lack = [note("city-lacks", city=city, things=missing) for city in places]
    return Answer([*lack, *(elsewhere.notes if elsewhere else [note("none-anywhere", cars=missing)])], False)


def _anywhere(clause: Clause) -> Clause:
    kept = clause.without("at", "from", "to", "most").slots
    slots = (replace(s, value=replace(s.value, at=None)) if isinstance(s.value, Stock | Engines) else s for s in kept)
    return replace(clause, force="where", slots=tuple(slots))


def _sites(desk: Desk, clause: Clause, site: Place) -> Answer:
    world, cargo = desk.world, site.cargo or clause.cargo
    if site.kind == "factory":
        mills = [(city, f) for city, f in world.factories() if cargo in (None, f.makes, f.takes)]
        sites = [(city, note("made-at", cargo=f.makes, city=city, raw=f.takes)) for city, f in mills]
    else:
        names = [cargo] if cargo else [name for name in world.car_for if world.warehouses(name)]
        sites = [(city, fact) for name in names for city in world.sources(name) for fact in source_notes(world, name)]
    claimed = {place.city for place in clause.all(Place, "at", "to", "from") if place.kind == "city"}
    notes = list(dict.fromkeys(fact for _, fact in sites))
    return Answer(notes[:MOST_LISTED] or [note("no-factories")], bool(sites) and claimed <= dict(sites).keys())


def _cargo(desk: Desk, clause: Clause, cars: Stock, loaded: Answer | None) -> Answer:
    """Cargo is in the cars that hold it, and also wherever it can be had."""
    assert cars.cargo
    time, cities = moment_of(desk.resolve(), clause), clause.cities("at", "from", "to")
    then = desk.plan.now if time is None else time
    moves = [move for move in desk.timetable.moves() if move.start < then < move.end and not cities]
    aboard = [
        note("aboard", cars=held, engine=m.step.engine, origin=m.step.at, city=m.step.to)
        for m in moves
        if (held := [c for c in m.cars if fits(cars, c)])
    ]
    if (loaded and (cities or time is not None or desk.plan.begun)) or aboard:
        return Answer([*aboard, *(loaded.notes if loaded else ())], loaded.holds if loaded else True)
    supplied = set(cities) <= set(desk.world.sources(cars.cargo)) and not isinstance(cars.count, int)
    limitless = clause.force == "how-many" and supplied and desk.world.warehouses(cars.cargo)
    endless = [note("rule-supply")] if limitless else []
    lacking = cities if cars.car and not supplied else ()
    none = [note("city-lacks", city=city, things=Cars("", cars.cargo, 0)) for city in lacking]
    return Answer([*none, *source_notes(desk.world, cars.cargo), *endless, *(loaded.notes if loaded else ())], supplied)
