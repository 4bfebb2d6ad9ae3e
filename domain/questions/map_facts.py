"""Questions that the map and the rules of the railway answer by themselves."""

from domain.binding import spoken_times
from domain.binding.bound import Bound
from domain.commands import Command
from domain.descriptions import Engines, Place, Span, Stock, Time
from domain.notes import Note, note
from domain.plan.edits import Refusal
from domain.plan.projection import count_of
from domain.questions.matching import EXACT, Query
from domain.questions.scene import Answer, Scene
from domain.world import HEADWAY_HOURS, Cars, World
from domain.world.routes import Route, route

MOST_LISTED = 12


def _run(way: Route) -> Note:
    via = way.cities[1:-1]
    return note("run-via" if via else "run", origin=way.cities[0], city=way.cities[-1], hours=way.hours, via=via)


def distance(scene: Scene, b: Bound, query: Query) -> Answer:
    """Several ends or ways are options to compare, if the question is which; and otherwise calls on one way."""
    view, focus = scene.view, scene.focus
    engine = next(iter(query.engines or focus.engines), None)
    origin = query.origin or (view.path(engine)[-1] if engine else focus.city)
    ends = query.ends or ((focus.city,) if focus.city and focus.city != origin else ())
    bound_for = tuple(dict.fromkeys(goal.to for goal in scene.plan.goals if goal.to and goal.to != origin))
    ends = bound_for if not query.ends and query.via[1:] and len(bound_for) == 1 else ends
    if not (origin and ends):
        raise Refusal(note("ask-ends"), asks="to" if origin else "from")
    b.refuse("earliest", "before", "after", "ref")
    rivals = [place.city for place in b.all(Place, "than") if place.city]
    options = [(origin, *query.via, *ends)]
    if b.command.mood == "which" and not rivals:
        by_way = [(origin, via, *ends) for via in query.via]
        options = by_way if query.via[1:] else [(origin, *query.via, end) for end in ends]
    options += [(origin, rival, *ends) if query.via else (origin, rival) for rival in rivals]
    ways = [view.way(None, stops, [city for city in query.spared if city in scene.world.city]) for stops in options]
    longest, shortest = b.flag("most"), b.flag("least", "first")
    if not (way := ways[0]):
        return Answer([note("no-way")], False)
    found = sorted(filter(None, ways), key=lambda way: way.hours, reverse=longest)
    notes = [_run(way) for way in (found if b.command.mood == "which" else filter(None, ways))]
    plain, quickest = route(scene.world, options[0], query.spared), view.way(None, (origin, *ends))
    notes += [note("run-detour", hours=plain.hours)] if plain and plain.hours < way.hours else []
    holds = True
    if ways[1:] or longest or shortest:
        holds = way == found[0] and (bool(ways[1:]) or not shortest or not quickest or way.hours <= quickest.hours)
        notes += [_run(quickest)] if quickest and not ways[1:] and quickest.hours < way.hours else []
    elif b.command.mood == "whether" and query.via and not query.times and quickest:
        holds, notes = set(query.via) <= set(quickest.cities), [_run(quickest)]
    said = dict(query.times)
    start = spoken_times.moment(scene.plan.now, said.pop("start")) if "start" in said else scene.plan.now
    if dict(query.times).keys() - {"hours"} or b.command.mood == "when":
        notes.append(note("run-arrives", start=start, time=start + way.hours))
    missed = tuple(role for role, time in said.items() if not _is_kept(b, role, time, start, way.hours))
    onward = focus.dictating and engine and view.path(engine)[-1] == origin and b.command.mood == "which"
    best = (journey(engine, found[0].cities),) if onward and engine else ()  # so that "take that one" can adopt it
    return Answer(notes, holds and not missed, best, city=ends[-1], unmatched=missed)


def journey(engine: str, cities: tuple[str, ...]) -> Command:
    go = Command("do", "go").adding("engine", Engines((engine,))).adding("to", Place(cities[-1]))
    return go.adding("via", *map(Place, cities[1:-1]))


def _is_kept(b: Bound, role: str, said: Time | Span, start: float, hours: float) -> bool:
    """A deadline is kept with time to spare, and so is any time that is only asked to be possible."""
    if isinstance(said, Span) and role == "hours":
        spare = said.hours - hours
    else:
        spare = spoken_times.nearest(b.draft.plan.now, said, start + hours) - start - hours
    return spare >= -EXACT if role == "by" or b.command.mood in ("can", "why-not") else abs(spare) < EXACT


def duration(scene: Scene, query: Query) -> Answer:
    world = scene.world
    if query.verb == "make":
        factories = [factory for city, factory in world.factories(query.stock.cargo) if city in (query.ends or (city,))]
        notes = [note("make-takes", cargo=factory.makes, hours=factory.hours) for factory in factories]
        spans = [factory.hours for factory in factories]
    else:
        spans = [{"load": world.load_hours, "unload": world.unload_hours}.get(query.verb, 0)]
        notes = [note(f"{query.verb}-takes" if query.verb in ("load", "unload") else "shunting-takes", hours=spans[0])]
    claimed = dict(query.times).get("hours")
    holds = claimed.hours in spans if isinstance(claimed, Span) else any(spans)  # whether it takes time at all
    return Answer(notes or [note("no-factories")], holds, unmatched=("hours",) if claimed and not holds else ())


def sources(scene: Scene, verb: str, wanted: Stock, places: tuple[str, ...] = ()) -> Answer:
    """Where a cargo is loaded or made, and from what; or where cars stand."""
    world = scene.world
    if verb == "pickup" and not wanted.cargo:
        cities = tuple(city.name for city in world.cities if any(map(wanted.fits, city.cars)))
        notes = [note("city-has", city=c, things=list(filter(wanted.fits, world.city[c].cars))) for c in cities]
        notes = notes or [note("none-anywhere", cars=Cars(wanted.car or "", None, 0))]
    else:
        cargoes = [c.name for c in world.cargoes if wanted.cargo in (None, c.name) and wanted.car in (None, c.car)]
        cities = tuple(city for cargo in cargoes for city in world.sources(cargo))
        notes = _supplies(world, verb, cargoes, bool(wanted.cargo)) or [note("no-source", cargo=wanted.cargo or "that")]
    city = cities[0] if cities and wanted.cargo else None
    return Answer(notes[:MOST_LISTED], city=city, unmatched=() if set(places) <= set(cities) else ("at",))


def _supplies(world: World, verb: str, chain: list[str], named: bool) -> list[Note]:
    """A recipe goes on to those of its raw cargoes."""
    notes = []
    for cargo in chain:
        if (stored := world.warehouses(cargo)) and (verb != "make" or named):
            notes.append(note("warehouse-at", cargo=cargo, cities=stored))
        for city, factory in world.factories(cargo) if verb != "load" or named else ():
            raw = factory.takes
            notes.append(note("made-at", city=city, cargo=cargo, raw=raw))
            if verb == "make":
                cars = {"raw_car": world.car_for[raw], "car": world.car_for[cargo]}
                notes.append(note("rule-ratio", cargo=cargo, raw=raw, hours=factory.hours, **cars))
                chain += [raw] if world.factories(raw) and raw not in chain else []
    return notes


def in_general(scene: Scene, query: Query) -> Answer:
    """`can`, of no train or place in particular."""
    if query.verb == "wait" or (query.verb == "drop" and not query.times):
        return Answer([note(f"rule-{query.verb}")], True)
    if query.verb in ("go", "pickup", "use") and not query.times:
        most, loaded = scene.world.max_loaded_cars, query.stock.loaded and query.stock.number
        return Answer([note("rule-capacity", most=most)], (loaded or 0) <= most)
    return duration(scene, query)


def track(scene: Scene, b: Bound) -> Answer:
    world, ends = scene.world, b.cities("from", "to") or tuple(filter(None, [scene.focus.city]))
    farthest, nearest = b.flag("most"), b.flag("least")
    if (farthest or nearest) and not b.command.cities("from", "to"):
        links = {city: len(world.neighbours[city]) for city in world.city}
        count = (max if farthest else min)(links.values())
        cities = [city for city in links if links[city] == count][:MOST_LISTED]
        return Answer([note("have-tracks", cities=cities, count=count)], city=cities[0])
    if not ends:
        return the_map(scene, b)
    near = sorted(world.neighbours[ends[0]].items(), key=lambda pair: pair[1], reverse=farthest)
    if ends[1:]:
        linked = all(end in world.neighbours[ends[0]] for end in ends[1:])
        direct = {end: Route(hours, (ends[0], end)) for end, hours in near}
        ways = [direct.get(end) or route(world, (ends[0], end)) for end in ends[1:]]
        return Answer([_run(way) if way else note("no-way") for way in ways], linked, city=ends[-1])
    near = [pair for pair in near if pair[1] == near[0][1]] if farthest or nearest else near
    listed = [note("city-hours", city=other, hours=hours) for other, hours in near]
    return Answer(
        [note("neighbours" if near else "no-neighbours", city=ends[0], cities=listed)], bool(near), city=ends[0]
    )


def the_map(scene: Scene, b: Bound) -> Answer:
    world = scene.world
    if len(world.cities) > MOST_LISTED:
        return Answer([note("map-large", count=len(world.cities), cities=list(world.city)[:MOST_LISTED])], True)
    tracks = [note("track-hours", a=track.a, b=track.b, hours=track.hours) for track in world.tracks]
    return Answer([note("map", cities=list(world.city), tracks=tracks)], True)


def cargoes(scene: Scene, b: Bound) -> Answer:
    world = scene.world
    found = {
        cargo: world.sources(cargo) or [c.name for c in world.cities if count_of(c.cars, None, cargo)]
        for cargo in world.car_for
    }
    listed = [note("cargo-from", cargo=c, car=world.car_for[c], cities=cities) for c, cities in found.items() if cities]
    return Answer([note("can-ship", cargoes=listed)])


def fit(scene: Scene, b: Bound) -> Answer:
    stocks, world = b.all(Stock, "cars", "with"), scene.world
    cargoes, kinds = [s.cargo for s in stocks if s.cargo], {s.car for s in stocks if s.car}
    used = {world.car_for[cargo] for cargo in cargoes}
    notes = [
        note("rule-fits", cargoes=[c.name for c in world.cargoes if c.car == car], car=car)
        for car in world.car_kinds
        if car in (used | kinds or world.car_kinds) and car in world.car_for.values()
    ]
    return Answer(notes or [note("no-cargo-fits")], used <= kinds if kinds else len(used) == 1)


def rule(scene: Scene, b: Bound) -> Answer:
    """These hold for every engine, cargo and track alike, so the names in the question change nothing."""
    verb, opposing = b.command.verb, b.flag("opposing")
    b.values("engine", "cars", "at", "from", "to")
    notes = [note(f"rule-{verb}", hours=HEADWAY_HOURS), *(_meets(scene) if verb == "share" else ())]
    return Answer(notes, verb != "attend" and not opposing)


def _meets(scene: Scene) -> list[Note]:
    moves = scene.view.timetable.moves()
    held = [move for move in moves if move.waited and isinstance(move.waited_for, str)]
    waits = [note("waits-for", engine=m.step.engine, hours=m.waited, city=m.step.at, other=m.waited_for) for m in held]
    return waits[:MOST_LISTED] or [note("no-meets")] * (len({move.step.engine for move in moves}) > 1)


def rules(scene: Scene, b: Bound) -> Answer:
    world = scene.world
    notes = [note("rule-capacity", most=world.max_loaded_cars), note("load-takes", hours=world.load_hours)]
    notes += [note("unload-takes", hours=world.unload_hours), note("shunting-takes")]
    return Answer([*notes, *(note(f"rule-{verb}", hours=HEADWAY_HOURS) for verb in ("share", "attend", "delivery"))])
