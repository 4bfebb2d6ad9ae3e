"""The question moods, on the verbs for events."""

from dataclasses import replace
from math import inf

from domain.binding.bound import Bound
from domain.binding.engines import soonest
from domain.commands import Commands
from domain.descriptions import Place
from domain.notes import Note, note
from domain.questions import extremes, map_facts, review
from domain.questions.happenings import Happening
from domain.questions.matching import Query, matches, query_of, unmatched
from domain.questions.scene import Answer, Scene
from domain.questions.supposing import supposition

MOST_TOLD = 6


def _found(scene: Scene, query: Query) -> tuple[list[Happening], list[Note]]:
    """In the steps that there are, or else in the plan as the planner would complete it, which is then said."""
    if query.verb == "go" and scene.focus.dictating and not (query.engines or query.stocks):
        own = replace(query, engines=scene.focus.engines)  # the engine that was just spoken of
        query = own if matches(scene.view, own) else query
    unfinished = scene.supposed or (query.verb == "deliver" and not scene.view.timetable.complete)
    if (rows := [] if unfinished else matches(scene.view, query)) or not (unfinished or scene.has_work):
        return rows, []
    rows = matches(scene.full, query)
    guessed = rows and not scene.supposed and rows != matches(scene.view, query)
    return rows, [note("in-best-plan")] * bool(guessed)


def _rows(scene: Scene, b: Bound, query: Query) -> tuple[Scene, list[Happening], list[Note], Commands]:
    """A question that matches no event supposes its pattern."""
    rows, caveat = _found(scene, query)
    own = query.verb == "deliver" and any(c.cargo and c.number and not c.definite for c in query.stocks) and query.ends
    if not (rows or own):
        rows, caveat = _found(scene, replace(query.untimed, ranks=query.ranks))
    if rows or query.verb == "wait" or not (query.ends or query.via or query.verb not in ("go", "deliver", "use")):
        return scene, _ranked(b, rows), caveat, ()
    commands = supposition(b)
    supposed = scene.supposing(commands)
    rows = matches(supposed.full, replace(query.untimed, origin=None)) if commands else []
    if supposed.plan.goals != scene.plan.goals:
        rows = [row for row in rows if row.goal not in scene.plan.goals] or rows
    return supposed, rows[-1:] if query.verb != "deliver" else rows, [], commands


def _ranked(b: Bound, rows: list[Happening]) -> list[Happening]:
    measures = [row.end - row.start * (b.command.mood == "how-long") for row in rows]
    for flags, choose in ((("first", "least"), min), (("last", "most"), max)):
        if b.flag(*flags) and rows:
            return [row for row, measure in zip(rows, measures, strict=True) if measure == choose(measures)]
    return rows


def told(scene: Scene, rows: list[Happening], notes: list[Note], query: Query, supposed: Commands = ()) -> Answer:
    if not rows:
        return Answer(_nothing(scene, query), supposed=supposed)
    notes = notes + [note("and-more", count=len(rows) - MOST_TOLD)] * (len(rows) > MOST_TOLD)
    if not scene.supposed:
        goals = [row.goal for row in rows]
        notes += [review.lateness(made) for made in scene.full.timetable.deliveries if made.late and made.goal in goals]
    elif supposed and scene.base and scene.base.plan.goals:
        notes += review.difference(scene, notes)
    view = scene.full if scene.supposed or query.ranks else scene.view
    return Answer(notes, None, supposed, rows[-1].engines, rows[-1].path[-1], unmatched=unmatched(view, rows, query))


def _nothing(scene: Scene, query: Query) -> list[Note]:
    if scene.has_work and not scene.view.timetable.complete and not scene.best:
        return review.obstacles(scene)
    if query.verb == "deliver":
        return [question[0]] if (question := review.missing_part(scene.plan.goals)) else [note("no-such-order")]
    idle = [engine for engine in query.engines if not scene.full.timetable.moves(engine)]
    return [note("not-moving", engines=idle) if idle else note(f"no-{query.verb}-in-plan")]


def facts(scene: Scene, rows: list[Happening]) -> list[Note]:
    return [row.fact(scene.supposed) for row in rows[:MOST_TOLD]]


def _loads(rows: list[Happening]) -> list[Note]:
    hauls = (row for row in rows[:MOST_TOLD] if row.verb == "go" and row.cars)
    return [note("carries", engines=row.engines, cars=row.cars, city=row.path[-1]) for row in hauls]


def _is_on_the_map(scene: Scene, query: Query) -> bool:
    """A journey of no train in particular is a distance."""
    if query.verb != "go" or query.stock.cargo or query.goals or query.ranks:
        return False
    unplaced = not query.engines and bool(query.ends or query.via) and not matches(scene.view, query.untimed)
    return unplaced or bool(query.origin and query.ends)


def when(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    if query.verb in ("go", "deliver", "use", "wait") and b.flag("most"):
        return extremes.latest(scene, query)
    if query == Query("go") and scene.focus.city and not scene.full.timetable.moves():
        query = Query("go", scene.focus.engines, ends=(scene.focus.city,))  # of the journey just spoken of
    passing = replace(query, via=(), ends=query.via)
    if query.verb == "go" and len(query.via) == 1 and not (query.ends or query.origin) and _found(scene, passing)[0]:
        query = passing  # when it passes there
    least, verb, cars = b.command.has("least"), query.verb, query.stock
    if least and ((verb == "go" and cars.cargo) or (verb == "deliver" and not cars.pronoun)):
        return extremes.earliest(scene, b, query)
    if verb == "go" and query.ends and (least or not (query.engines or query.origin or _found(scene, query)[0])):
        return _soonest(scene, b, query)
    planned = matches(scene.view, query.untimed) if query.origin else _found(scene, query.untimed)[0]
    if _is_on_the_map(scene, query) and not planned:
        return map_facts.distance(scene, b, query)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    rows = rows[-1:] if b.command.one(Place, "to") == Place(None, "home") and len(query.engines) == 1 else rows
    shown = [row.last_leg if query.ends and not query.origin else row for row in rows]
    return told(scene, rows, [*facts(scene, shown), *caveat], query, supposed)


def how_long(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    if query.verb not in ("go", "deliver", "wait", "use") and query.is_general:
        return map_facts.duration(scene, query)
    if _is_on_the_map(scene, query):
        return map_facts.distance(scene, b, query)
    if b.command.has("least") and query.stock.cargo and query.verb in ("go", "deliver", "use"):
        return extremes.earliest(scene, b, query)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    notes = facts(scene, rows)
    if query.verb == "deliver" and rows:
        notes.append(note("from-now", hours=max(row.end for row in rows) - min(scene.plan.now, rows[0].end)))
    elif query.verb in ("go", "use") and len({row.engines for row in rows}) == len(rows) > 1:
        notes = [_hours_of(row) for row in rows]
    elif rows:
        hours, moving = sum(row.end - row.start for row in rows), sum(e.end - e.start for r in rows for e in r.events)
        standing = query.verb != "wait" and moving < hours
        notes.append(note("takes-with-stops" if standing else "takes-in-all", hours=hours, moving=moving))
    return told(scene, rows, [*notes, *caveat], query, supposed)


def _hours_of(row: Happening) -> Note:
    moving = sum(event.end - event.start for event in row.events)
    times = {"start": row.start, "time": row.end, "hours": row.end - row.start}
    return note("engine-hours", engine=row.engines[0], moving=moving, **times)


def where(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    rows, caveat = _found(scene, query)
    if not rows and query.verb in ("load", "make", "pickup") and query.is_general and not query.times:
        return map_facts.sources(scene, query.verb, query.stock, query.ends)
    return told(scene, rows := _ranked(b, rows), [*facts(scene, rows), *caveat], query)


def how(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    b.flag("least")  # the planner's way is the quickest
    if query.verb == "make" and query.is_general and not query.times:
        return map_facts.sources(scene, "make", query.stock, query.ends)
    if query.verb not in ("go", "deliver"):
        return where(scene, b)
    if _is_on_the_map(scene, query) and not (query.engines and matches(scene.view, query.untimed)):
        return map_facts.distance(scene, b, query)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    return told(scene, rows, [*(row.route(scene.supposed) for row in rows[:MOST_TOLD]), *caveat], query, supposed)


def how_many(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    if (b.command.has("engine") and not query.engines) or query == Query("use"):
        return extremes.engines_needed(scene, b, query)
    cars, goals = query.stock, scene.plan.goals
    ordered = any(cars.cargo in (None, goal.cargo) and goal.to in (query.ends or (goal.to,)) for goal in goals)
    open_ended = cars.count == "max" or (query.times and cars.cargo and not ordered)
    if query.verb in ("deliver", "go") and (b.flag("most") or open_ended):
        return extremes.most_cars(scene, b, query)
    if query.verb == "make" and query.is_general and not (query.times or matches(scene.view, query.untimed)):
        return map_facts.sources(scene, "make", cars, query.ends)
    rows, caveat = _found(scene, replace(query, verb="pickup") if query.verb == "use" else query)
    total = note("count-in-all", count=sum(row.count(cars) for row in rows))
    return told(scene, _ranked(b, rows), [total, *(_loads(rows) or facts(scene, rows)), *caveat], query)


def which(scene: Scene, b: Bound) -> Answer:
    command, query = b.command, query_of(b)
    rivals = [name for role in ("than", "old") for name in b.engines(role)] if query.engines else []
    query = replace(query, engines=(*query.engines, *rivals))
    asked = b.asked("engine", "cars", "with", "from", "to", "via", "at", "ref")
    asked = asked or ("cars" if len(query.engines) == 1 else "engine")
    ways = len(query.via) > 1 or len(query.ends) > 1 or query.origin
    if asked in ("engine", "cars") and ways and not command.has("engine"):
        return map_facts.distance(scene, b, query)
    if asked == "engine" and query.origin and not query.ends and command.has("least", "most"):
        query = replace(query, origin=None, ends=(query.origin,))  # the nearest engine to a city
    if asked in ("via", "to", "from", "at"):
        return how(scene, b) if asked == "via" else where(scene, b)
    if asked == "engine":
        rows, choosing = _found(scene, query)[0], command.has("least", "most") or len(query.engines) > 1
        if query.verb == "go" and query.ends and not query.stock.cargo and len(rows) < (2 if choosing else 1):
            return _soonest(scene, b, query)
        quicker = bool(rivals) or command.has("least", "most")
        if len(query.engines) > 1 and scene.has_work and (not rows or (quicker and query.stock.cargo)):
            return extremes.better_engine(scene, b, query)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    engines = tuple(dict.fromkeys(engine for row in rows for engine in row.engines))
    if asked == "engine":
        notes = [note("it-is", things=engines)] * bool(engines) + facts(scene, rows)
    else:
        notes = _loads(rows) or facts(scene, rows)
    return replace(told(scene, rows, [*notes, *caveat], query, supposed), engines=engines)


def _soonest(scene: Scene, b: Bound, query: Query) -> Answer:
    """Which engine could be in a city first, from where the plan leaves each."""
    b.refuse("via", "ref")
    b.flag("least", "first")
    view, city, rows = scene.view, query.ends[0], []
    for engine in query.engines or view.flat.usable_engines(scene.world):
        at, time = view.timetable.position(engine), soonest(b.draft, engine, city)
        if time < inf and not {engine, city} & set(query.spared):
            rows.append(Happening("go", (engine,), (), (at.city, city), max(scene.plan.now, at.ready), time))
    if not rows:
        return Answer([note("no-way")])
    rows.sort(key=lambda row: (row.end, row.engines), reverse=b.flag("most"))
    shown = [row for row in rows if row.end == rows[0].end or query.engines][:MOST_TOLD]
    notes = [
        note(
            "could-reach", engine=row.engines[0], origin=row.path[0], city=city, time=row.end, hours=row.end - row.start
        )
        for row in shown
    ]
    sent = map_facts.journey(rows[0].engines[0], rows[0].path)
    supposed = (sent,) if b.command.mood == "which" and not scene.has_work else ()  # for "send that one"
    return Answer(notes, None, supposed, rows[0].engines, city, unmatched=unmatched(view, shown, query))


def whether(scene: Scene, b: Bound) -> Answer:
    """Yes if an event matches every argument; else no, with the nearest that there is."""
    query = query_of(b)
    if (
        (query.times or b.asked("hours"))
        and query.is_general
        and query.verb in ("load", "unload", "make", "pickup", "drop")
    ):
        return map_facts.duration(scene, query)
    staying = query.engines and query == Query("wait", query.engines, spared=query.spared)
    if staying and not any(map(scene.full.flat.moves, query.engines)):
        return Answer([note("not-moving", engines=query.engines)], True, engines=query.engines)
    planned = query.engines and matches(scene.view, query.untimed)
    unplanned = not (query.engines or scene.plan.stops)
    of_a_way = query.times or query.via or unplanned or b.command.has("least", "most", "than")
    if query.origin and query.ends and _is_on_the_map(scene, query) and of_a_way and not planned:
        return map_facts.distance(scene, b, query)
    rows, (near, caveat) = _found(scene, query)[0], _nearest(scene, query)
    ranked = rows
    if b.command.has("first", "last", "most", "least"):
        ranked = _ranked(b, _found(scene, replace(query.untimed, engines=(), stocks=()))[0])
    holds = any(row in ranked for row in rows)
    if query.verb == "deliver" and query.times and not (query.goals or query.stock.cargo or query.ends):
        holds = holds and len(rows) == len(near)  # of the deliveries as a whole
    if len(query.engines) > 1:
        holds = holds and set(query.engines) <= {engine for row in rows for engine in row.engines}
    of_a_site = query.verb in ("load", "make") and query.ends and query.stock.cargo
    if of_a_site and query.is_general and not (near or query.engines or scene.has_work):
        found = map_facts.sources(scene, query.verb, query.stock)
        return replace(found, holds=query.ends[0] in scene.world.sources(query.stock.cargo or ""))
    shown = rows if holds else near
    loads = _loads(shown)[:2] if query.stocks else []
    return replace(told(scene, shown, [*facts(scene, shown), *loads, *caveat], query), holds=holds)


def _nearest(scene: Scene, query: Query) -> tuple[list[Happening], list[Note]]:
    """What matches as the question's terms are given up, one kind after another."""
    loose = query.untimed
    attempts = [loose, replace(loose, via=(), spared=(), light=False)]
    attempts += [replace(loose, engines=())] * bool(query.stocks)
    attempts.append(Query(query.verb, query.engines, loose.stocks, goals=query.goals))
    if query.verb != "deliver" or query.engines or not scene.plan.goals:
        attempts.append(Query("go", query.engines))
    return next((found for attempt in attempts if (found := _found(scene, attempt))[0]), ([], []))
