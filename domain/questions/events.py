"""The question moods, on the verbs for events."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.engines import soonest
from domain.commands import Commands
from domain.notes import Note, note
from domain.plan.edits import Refusal
from domain.questions import extremes, railway, review
from domain.questions.happenings import Happening
from domain.questions.matching import Query, matches, query_of, supposition
from domain.questions.scene import Answer, Scene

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


def _told(scene: Scene, rows: list[Happening], notes: list[Note], query: Query, supposed: Commands = ()) -> Answer:
    if not rows:
        return Answer(_nothing(scene, query), supposed=supposed)
    more = [note("and-more", count=len(rows) - MOST_TOLD)] * (len(rows) > MOST_TOLD)
    late = (
        []
        if scene.supposed
        else [
            review.lateness(d) for d in scene.full.timetable.deliveries if d.late and d.goal in [r.goal for r in rows]
        ]
    )
    changes = review.difference(scene, notes) if supposed and scene.base and scene.base.plan.goals else []
    return Answer([*notes, *more, *late, *changes], None, supposed, rows[-1].engines, rows[-1].path[-1])


def _nothing(scene: Scene, query: Query) -> list[Note]:
    if scene.has_work and not scene.best:
        return review.obstacles(scene)
    if query.verb == "deliver":
        return [question[0]] if (question := review.missing_part(scene.plan.goals)) else [note("no-such-order")]
    idle = [engine for engine in query.engines if not scene.full.timetable.moves(engine)]
    return [note("not-moving", engines=idle) if idle else note(f"no-{query.verb}-in-plan")]


def _facts(scene: Scene, rows: list[Happening]) -> list[Note]:
    return [row.fact(scene.supposed) for row in rows[:MOST_TOLD]]


def _is_on_the_map(scene: Scene, query: Query) -> bool:
    """A journey of no train in particular is a distance."""
    unplaced = not query.engines and not query.stock.cargo and bool(query.ends or query.via)
    return query.verb == "go" and (
        bool(query.origin and query.ends)
        and not query.stock.cargo
        or (unplaced and not matches(scene.view, query.untimed))
    )


def when(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    if query.verb in ("go", "deliver", "use", "wait") and b.flag("most"):
        return extremes.latest(scene, query)
    if query == Query("go") and scene.focus.city and not scene.full.timetable.moves():
        query = Query("go", scene.focus.engines, ends=(scene.focus.city,))  # of the journey just spoken of
    if (
        b.command.has("least")
        and (query.stock.cargo or (query.verb == "deliver" and query.stock.car))
        and query.verb in ("deliver", "go")
    ):
        return extremes.earliest(scene, b, query)
    if (
        query.verb == "go"
        and query.ends
        and (b.command.has("least") or not (query.engines or query.origin or matches(scene.view, query)))
    ):
        return _soonest(scene, b, query)
    if _is_on_the_map(scene, query) and not matches(scene.view, query.untimed):
        return railway.distance(scene, b, query)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    shown = [row.last_leg if query.ends and not query.origin else row for row in rows]
    return _told(scene, rows, [*_facts(scene, shown), *caveat], query, supposed)


def how_long(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    if query.verb not in ("go", "deliver", "wait", "use"):
        return railway.duration(scene, query)
    if _is_on_the_map(scene, query):
        return railway.distance(scene, b, query)
    if b.command.has("least") and query.stock.cargo:
        return extremes.earliest(scene, b, query)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    notes = _facts(scene, rows)
    if query.verb == "deliver" and rows:
        notes.append(note("from-now", hours=max(row.end for row in rows) - min(scene.plan.now, rows[0].end)))
    elif rows:
        hours, moving = sum(row.end - row.start for row in rows), sum(e.end - e.start for r in rows for e in r.events)
        standing = query.verb != "wait" and moving < hours
        notes.append(note("takes-with-stops" if standing else "takes-in-all", hours=hours, moving=moving))
    return _told(scene, rows, [*notes, *caveat], query, supposed)


def where(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    rows, caveat = _found(scene, query)
    if not rows and query.verb in ("load", "make", "pickup"):
        return railway.sources(scene, query.verb, query.stock)
    return _told(scene, rows := _ranked(b, rows), [*_facts(scene, rows), *caveat], query)


def how(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    if query.verb == "make":
        return railway.sources(scene, "make", query.stock)
    if query.verb not in ("go", "deliver"):
        return where(scene, b)
    if _is_on_the_map(scene, query) and not (query.engines and matches(scene.view, query.untimed)):
        return railway.distance(scene, b, query)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    notes = [
        note(
            "route-of",
            engines=row.engines,
            cars=row.cars,
            origin=row.path[0],
            cities=row.path[1:],
            time=row.end,
            would=scene.supposed,
        )
        if len(row.path) > 1
        else row.fact(scene.supposed)
        for row in rows[:MOST_TOLD]
    ]
    return _told(scene, rows, [*notes, *caveat], query, supposed)


def how_many(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    if b.command.has("engine") and not query.engines:
        return extremes.engines_needed(scene, b, query)
    ordered = any(
        query.stock.cargo in (None, goal.cargo) and goal.to in (query.ends or (goal.to,)) for goal in scene.plan.goals
    )
    if query.verb in ("deliver", "go") and (
        b.flag("most") or query.stock.count == "max" or (query.times and query.stock.cargo and not ordered)
    ):
        return extremes.most_cars(scene, b, query)
    if query.verb == "make" and not matches(scene.view, query.untimed):
        return railway.sources(scene, "make", query.stock)
    rows, caveat = _found(scene, replace(query, verb="pickup") if query.verb == "use" else query)
    counts = [
        note("carries", engines=row.engines, cars=row.cars or None, city=row.path[-1])
        for row in rows
        if row.verb == "go" and row.cars
    ]
    total = note("count-in-all", count=sum(row.count(query.stock) for row in rows))
    return _told(scene, _ranked(b, rows), [total, *(counts[:MOST_TOLD] or _facts(scene, rows)), *caveat], query)


def which(scene: Scene, b: Bound) -> Answer:
    command, query = b.command, query_of(b)
    asked = b.asked("engine", "cars", "with", "from", "to", "via", "at", "ref") or (
        "cars" if query.engines[:1] == query.engines and query.engines else "engine"
    )
    if (
        asked in ("engine", "cars")
        and not command.has("engine")
        and (len(query.via) > 1 or len(query.ends) > 1 or query.origin)
    ):
        return railway.distance(scene, b, query)
    if asked == "engine" and query.origin and not query.ends and command.has("least", "most"):
        query = replace(query, origin=None, ends=(query.origin,))  # the nearest engine to a city
    if asked in ("via", "to", "from", "at"):
        return how(scene, b) if asked == "via" else where(scene, b)
    rows, caveat = _found(scene, query)
    choosing = command.has("least", "most") or len(query.engines) > 1
    if (
        asked == "engine"
        and query.ends
        and query.verb == "go"
        and not query.stock.cargo
        and (not rows or (choosing and len(rows) < 2))
    ):
        return _soonest(scene, b, query)
    if asked == "engine" and len(query.engines) > 1 and not rows and scene.has_work:
        return extremes.better_engine(scene, b, query.engines)
    scene, rows, caveat, supposed = _rows(scene, b, query)
    engines = tuple(dict.fromkeys(engine for row in rows for engine in row.engines))
    lead = [note("it-is", things=engines)] if asked == "engine" and engines else []
    loads = [
        note("carries", engines=row.engines, cars=row.cars, city=row.path[-1])
        for row in rows
        if row.verb == "go" and row.cars
    ]
    told = _told(
        scene, rows, [*lead, *(loads if asked != "engine" and loads else _facts(scene, rows)), *caveat], query, supposed
    )
    return replace(told, engines=engines)


def _soonest(scene: Scene, b: Bound, query: Query) -> Answer:
    """Which engine could be in a city first, from where the plan leaves each."""
    city, usable = query.ends[0], query.engines or scene.view.flat.usable_engines(scene.world)
    times = {engine: soonest(b.draft, engine, city) for engine in usable if engine not in query.spared}
    ranked = sorted(((time, e) for e, time in times.items() if time < float("inf")), reverse=b.flag("most"))
    b.flag("least", "first")
    if not ranked:
        return Answer([note("no-way")])
    shown = [(time, engine) for time, engine in ranked if time == ranked[0][0] or query.engines]
    notes = [
        note(
            "could-reach",
            engine=engine,
            origin=scene.view.path(engine)[-1],
            city=city,
            time=time,
            hours=time - max(scene.plan.now, scene.view.timetable.position(engine).ready),
        )
        for time, engine in shown[:MOST_TOLD]
    ]
    return Answer(notes, engines=(ranked[0][1],), city=city)


def whether(scene: Scene, b: Bound) -> Answer:
    """Yes if an event matches every argument; else no, with the nearest that there is."""
    query = query_of(b)
    claimed = any(role == "hours" for role, _ in query.times)
    if claimed and query.verb in ("load", "unload", "make", "pickup", "drop"):
        return railway.duration(scene, query)
    if (
        query.verb == "go"
        and query.origin
        and query.ends
        and not (query.engines and matches(scene.view, query.untimed))
    ):
        if query.times or query.via or not query.engines or b.command.has("least", "most", "than"):
            return railway.distance(scene, b, query)
    loose = query.untimed
    nearer = [
        loose,
        replace(loose, via=(), spared=(), light=False),
        replace(loose, engines=()) if query.stocks else loose,
    ]
    nearer += [Query(query.verb, query.engines, loose.stocks, goals=query.goals)]
    nearer += [Query("go", query.engines)] * bool(query.verb != "deliver" or query.engines or not scene.plan.goals)
    near, caveat = next((found for attempt in nearer if (found := _found(scene, attempt))[0]), ([], []))
    rows = _found(scene, query)[0]
    ranked = (
        _ranked(b, _found(scene, replace(loose, engines=(), stocks=()))[0])
        if b.command.has("first", "last", "most", "least")
        else rows
    )
    holds = any(row in ranked for row in rows)
    if query.verb == "deliver" and query.times and not (query.goals or query.stock.cargo or query.ends):
        holds = holds and len(rows) == len(near)  # of the deliveries as a whole
    if len(query.engines) > 1:
        holds = holds and set(query.engines) <= {engine for row in rows for engine in row.engines}
    if not near and query.verb in ("load", "make") and query.ends and query.stock.cargo:
        return replace(
            railway.sources(scene, query.verb, query.stock),
            holds=query.ends[0] in scene.world.sources(query.stock.cargo),
        )
    shown = rows if holds else near
    loads = [
        note("carries", engines=r.engines, cars=r.cars, city=r.path[-1])
        for r in shown
        if r.verb == "go" and r.cars and query.stocks
    ]
    return replace(_told(scene, shown, [*_facts(scene, shown), *loads[:2], *caveat], query), holds=holds)


def can(scene: Scene, b: Bound) -> Answer:
    """Also `why-not`, and both moods of the verbs for rules."""
    command = b.command
    if command.verb not in ("deliver", "go", "pickup", "drop", "load", "unload", "make", "wait", "use"):
        b.hand_to(command)
        return tried(scene, (command.plain.turned("do"),))
    query = query_of(b)
    b.values("than", "old", "more", "less"), b.flag("most", "least", "first", "last")
    if not command.plain.arguments and command.verb == "deliver":
        return Answer(review.obstacles(scene) if not scene.works else [note("can-be-done")], scene.works)
    if not (query.engines or query.ends or query.stock.cargo or query.via or query.spared) and query.verb != "deliver":
        return railway.in_general(scene, query)
    if query.verb == "go" and query.origin and query.ends and not query.engines and not query.stocks:
        return railway.distance(scene, b, query)
    if not command.has("also", "old", "more", "less", "first", "last", "start") and (
        rows := matches(scene.view, query)
    ):
        if query.verb != "deliver" or scene.view.timetable.complete and not query.times:
            return replace(_told(scene, rows, [note("is-in-plan"), *_facts(scene, rows)], query), holds=True)
    return tried(scene, supposition(b), query)


def tried(scene: Scene, commands: Commands, query: Query | None = None) -> Answer:
    """Whether every order and rule can still be met with these changes, and what comes of them."""
    try:
        supposed = scene.supposing(commands)
    except Refusal as refusal:
        if refusal.asks:
            raise
        return Answer([refusal.reason], False)
    if not supposed.works:
        return Answer(_failure(supposed), False, commands, city=supposed.focus.city)
    rows = (
        matches(supposed.full, replace(query.untimed, origin=None, via=(), ranks=()))
        if query and query.verb != "use"
        else []
    )
    rows = (
        [row for row in rows if row.goal not in scene.plan.goals or len(rows) == 1]
        if query and query.verb == "deliver"
        else rows[-1:]
    )
    notes = _facts(supposed, rows)
    notes += review.difference(supposed, notes) if scene.plan.goals or not rows else []
    late = [remark for remark in supposed.remarks if remark.topic in ("arrives-late", "work-late", "leg-takes-other")]
    return Answer(
        [*notes, *late] or [note("no-objection")], not late, commands, supposed.focus.engines, supposed.focus.city
    )


def _failure(supposed: Scene) -> list[Note]:
    if supposed.has_work and supposed.attainable() is False:
        return review.obstacles(supposed)
    return review.remaining(supposed.world, supposed.full.timetable)[:3]


def effect(scene: Scene) -> list[Note]:
    """Of a supposition that is asked nothing in particular."""
    assert scene.base
    moves = [move for move in scene.view.timetable.moves() if move not in scene.base.view.timetable.moves()]
    last = {move.step.engine: move for move in moves if not scene.plan.stop(move.step.part).planned}
    notes = [note("would-arrive", engine=engine, city=move.step.to, time=move.end) for engine, move in last.items()]
    return [*notes, *review.difference(scene), *review.homecoming(scene)] or [note("no-difference")]
