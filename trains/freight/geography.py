"""Answers about the map: routes, neighbours, and what is nearest."""

from domain.meaning import Question
from domain.notes import Note, note
from domain.recognition.draft import count_of
from domain.world import Cars
from domain.world.routes import Route, route, routes_from, second_best
from trains.freight.desk import Desk
from trains.freight.stock import MOST_LISTED, Answer


def way_note(way: Route) -> Note:
    return note("way-via" if len(way.cities) > 2 else "way-direct", via=way.cities[1:-1], hours=way.hours)


def last_leg(desk: Desk) -> tuple[str, str] | None:
    """The ends of the journey last spoken of."""
    asked = desk.last_question.about if desk.last_question else None
    if asked and asked.origin and asked.to:
        return asked.origin, asked.to[-1]
    for engine in desk.focus.engines or desk.plan.moving_engines[-1:]:
        if moves := desk.plan.moves(engine):
            named = [desk.world.homes[engine], *(move.to for move in moves if move.to and not move.assumed)]
            return named[-2], named[-1]
    cargo = next((goal for goal in desk.plan.goals if goal.cargo and goal.to), None)
    sources = desk.world.sources(cargo.cargo) if cargo and cargo.cargo else ()
    return (sources[0], cargo.to) if cargo and cargo.to and sources else None


def which_way(desk: Desk, question: Question) -> Answer:
    orders = question.orders
    origin = next((order.origin for order in orders if order.origin), None)
    to = [city for order in orders for city in order.to if city != origin]
    via = [city for order in orders for city in order.via]
    if not origin and (engines := question.about.named_engines) and to:
        origin = (
            desk.timetable.position(engines[0]).city
            if to[-1] != desk.timetable.position(engines[0]).city
            else desk.world.homes[engines[0]]
        )
    if not origin and len(to) > 1:
        origin, *to = to
    if not origin:
        if (leg := last_leg(desk)) is None:
            return None, [note("ask-ends")]
        # In "is Dansville the quickest way?" the city is on the way, unless it is the journey's end.
        origin, via, to = leg[0], [*via, *(city for city in to if city not in leg)], [leg[1]]
    if not to or (best := route(desk.world, (origin, to[-1]))) is None:
        return False, [note("no-route", origin=origin, to=to[-1]) if to else note("ask-ends")]
    via = [*via, *(city for city in to[:-1] if city != to[-1])]
    compared = {"or", "than"} & set(question.cues)
    named = (
        [route(desk.world, (origin, city, to[-1])) for city in via]
        if compared
        else [route(desk.world, (origin, *via, to[-1]))]
    )
    other = next((way for way in named if way and way != best), None) or second_best(desk.world, best)
    notes = [
        note("quickest", origin=origin, city=to[-1], way=way_note(best)),
        *([note("other-way", way=way_note(other))] if other else []),
    ]
    first = named[0] if named else best
    holds = first is not None and (first.hours == best.hours) != ("far" in question.cues)
    return None if "or" in question.cues else holds, notes


def track(desk: Desk, question: Question) -> Answer:
    cities = [city for order in question.orders for city in order.places]
    if len(cities) < 2:
        return None, [note("ask-ends")]
    a, b = cities[:2]
    if (hours := desk.world.neighbours[a].get(b)) is not None:
        return True, [note("track-between", a=a, b=b, hours=hours)]
    way = route(desk.world, (a, b))
    return False, [note("quickest", origin=a, city=b, way=way_note(way)) if way else note("no-route", origin=a, to=b)]


def neighbours(desk: Desk, question: Question) -> Answer:
    city = question.about.places[0]
    near = sorted(desk.world.neighbours[city].items(), key=lambda pair: pair[1])
    return None, [
        note(
            "neighbours" if near else "no-neighbours",
            city=city,
            cities=[note("city-hours", city=c, hours=h) for c, h in near],
        )
    ]


def calls(desk: Desk, question: Question) -> Answer:
    """Whether a journey goes through a city."""
    orders = question.orders
    via = [city for order in orders for city in order.via]
    to = [city for order in orders for city in order.to]
    engine = next(iter(question.about.named_engines or desk.focus.engines), None)
    if engine and desk.plan.moves(engine) and not any(order.origin for order in orders):
        stops = desk.plan.stops(desk.world, engine)
        return set(via or to) <= set(stops), [note("route-of", engine=engine, origin=stops[0], cities=stops[1:])]
    origin = next((order.origin for order in orders if order.origin), None) or (
        desk.world.homes[engine] if engine else desk.city
    )
    way = route(desk.world, (origin, to[-1])) if origin and to else None
    if way is None:
        return None, [note("ask-ends")]
    return set(via) <= set(way.cities), [note("quickest", origin=origin, city=to[-1], way=way_note(way))]


def nearest(desk: Desk, question: Question) -> Answer:
    world, orders = desk.world, question.orders
    cars = next((cars for order in orders for cars in order.cars if not cars.pronoun), None)
    engines = next((order.engines for order in orders if order.engines), None)
    cities = list(dict.fromkeys(city for order in orders for city in order.places))
    to = [city for order in orders for city in order.to]
    if engines and not (cars and not engines.names and not to):
        return _nearest_engine(
            desk, question, to[-1] if to else cities[-1] if len(cities) == 1 else _next_place(desk), cities
        )
    focus = [desk.timetable.position(engine).city for engine in desk.focus.engines]
    origins = [order.origin for order in orders if order.origin]
    hub = next(
        iter(
            origins
            or ([] if len(cities) == 2 and not cars and to == cities else to[-1:] or cities[:1])
            or [c for c in (*[world.homes[e] for e in desk.focus.engines if len(cities) == 2], desk.city, *focus) if c]
        ),
        None,
    )
    if hub is None:
        return None, [note("ask-ends")]
    ways = routes_from(world, hub)
    if cars:
        places = (
            [c for c in ways if count_of(desk.timetable.yard(c), cars.car, None)]
            if not cars.cargo
            else [c for c in ways if c in world.sources(cars.cargo)]
        )
        if not places:
            return False, [note("none-anywhere", cars=Cars(cars.car or "", cars.cargo, 0))]
        topic = "nearest-cars" if ways[places[0]].hours else "nearest-here"
        return cars.at in (None, places[0]) and places[0] in (cities if len(cities) > 1 else places), [
            note(
                topic,
                cars=cars.cargo or Cars(cars.car or "", None, -1),
                city=places[0],
                hub=hub,
                hours=ways[places[0]].hours,
            )
        ]
    rivals = [city for city in ways if city != hub and (city in cities or not set(cities) - {hub})]
    if not rivals:
        return None, [note("no-neighbours", city=hub)]
    rivals = rivals[::-1] if "far" in question.cues else rivals
    listed = [
        note("city-hours", city=city, hours=ways[city].hours)
        for city in (rivals if set(cities) - {hub} else rivals[:1])
    ]
    first_said = next((city for city in cities if city != hub), rivals[0])
    holds = len({ways[city].hours for city in rivals}) == 1 if "same" in question.cues else first_said == rivals[0]
    return None if "or" in question.cues else holds, [note("from-hub", hub=hub, cities=listed)]


def _next_place(desk: Desk) -> str | None:
    sources = [city for goal in desk.plan.goals if goal.cargo for city in desk.world.sources(goal.cargo)]
    return next(iter(sources), desk.city)


def _nearest_engine(desk: Desk, question: Question, city: str | None, cities: list[str]) -> Answer:
    if city is None:
        return None, [note("ask-ends")]
    named = [name for order in question.orders for name in order.named_engines]
    arrivals = []
    for engine in (named if len(named) > 1 else []) or desk.plan.usable_engines(desk.world):
        position = desk.timetable.position(engine)
        if way := desk.draft().way(engine, (position.city, city)):
            arrivals.append((position.ready + way.hours, way.hours, engine, position.city))
    if not arrivals:
        return False, [note("no-engine-left")]
    arrivals.sort(key=lambda arrival: arrival[0])
    best = [arrival for arrival in arrivals if arrival[0] == arrivals[0][0] and arrival[3] == arrivals[0][3]]
    notes = [
        note("soonest", engines=[a[2] for a in best], origin=best[0][3], city=city, hours=best[0][1], time=best[0][0])
    ]
    notes += [note("next-soonest", engine=a[2], origin=a[3], hours=a[1]) for a in arrivals if a not in best][:1]
    return None if "or" in question.cues else not named or named[0] in [a[2] for a in best], notes


def whole_map(desk: Desk, question: Question) -> Answer:
    world = desk.world
    if len(world.tracks) > MOST_LISTED + 5:
        return None, [note("map-large", count=len(world.cities), cities=list(world.city)[:MOST_LISTED])]
    tracks = [note("track-hours", a=t.a, b=t.b, hours=t.hours) for t in world.tracks]
    return None, [note("map", cities=list(world.city), tracks=tracks)]
