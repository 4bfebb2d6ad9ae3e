"""Which engines an order is about."""

from math import inf

from domain.meaning import Engines, Order, Verb
from domain.notes import note
from domain.plan.constraints import Ban, OnlyEngines
from domain.recognition.draft import Draft, Refusal, count_of


def engines_for(draft: Draft, order: Order, later: tuple[Order, ...]) -> tuple[str, ...]:
    usable = draft.plan.usable_engines(draft.world)
    if order.named_engines:
        for engine in order.named_engines:
            limits = (*draft.plan.limits(Ban), *draft.plan.limits(OnlyEngines))
            if engine not in usable and order.verb is not Verb.WAIT:
                limit = Ban(engine) if Ban(engine) in limits else limits[-1]
                raise Refusal(note("forbidden", constraint=limit))
        return order.named_engines
    if not usable:
        raise Refusal(note("no-engine-left"))
    found = _described(draft, order, order.engines, usable) if order.engines else _implied(draft, order, usable)
    if found:
        return found
    # The speaker may name it, or say where it starts, a clause later.
    if named := next((other.named_engines for other in later if other.named_engines), None):
        return named[:1]
    return (_guess(draft, order, later, usable),)


def _ends_at(draft: Draft, city: str | None, usable: tuple[str, ...]) -> list[str]:
    return [engine for engine in usable if draft.stops(engine)[-1] == city]


def _idle_first(draft: Draft, engines: list[str]) -> list[str]:
    return sorted(engines, key=lambda engine: bool(draft.plan.moves(engine)))


def _start(order: Order) -> str | None:
    return order.origin or next((cars.at for cars in order.cars if cars.at), None)


def _described(draft: Draft, order: Order, wanted: Engines, usable: tuple[str, ...]) -> tuple[str, ...]:
    focus = [engine for engine in draft.focus.engines if engine in usable]
    if wanted.cargo:
        pulling = [e for e in usable if any(c.cargo == wanted.cargo for c in draft.timetable.train(e))]
        if not pulling:
            raise Refusal(note("no-engine-with", cargo=wanted.cargo))
        return (pulling[0],)
    city = wanted.at or _start(order) or (None if focus else draft.focus.city)
    there = _ends_at(draft, city, usable) or [engine for engine in usable if draft.world.homes[engine] == city]
    if wanted.at and not there:
        raise Refusal(note("no-engine-at", city=wanted.at, places=_places(draft)))
    pool = there or list(usable)
    if wanted.pick == "other":
        homes = {draft.world.homes[engine] for engine in focus}
        others = [engine for engine in pool if engine not in focus[:1]]
        others.sort(key=lambda e: (e not in focus, draft.world.homes[e] not in homes))
        return tuple(others[: wanted.count or None])
    if wanted.pick == "all" or wanted.count > 1:
        busy = [engine for engine in pool if draft.plan.moves(engine)]
        paired = [e for e in pool if len(_ends_at(draft, draft.stops(e)[-1], usable)) == wanted.count]
        groups = (there, focus, busy, paired, pool)
        group = next((group for group in groups if len(group) >= max(2, wanted.count)), pool)
        return tuple(group if wanted.count == 1 else group[: wanted.count])
    if wanted.pick == "fastest":
        return (_nearest(draft, order.places[0], usable),) if order.places else ()
    # Of several that travel together, "one engine" is one that has no cars to look after, unless it is to take some.
    attended = sorted(
        (engine for engine in focus if engine in pool), key=lambda e: bool(draft.timetable.train(e)) != bool(order.cars)
    )
    if attended and (wanted.pick == "the" or len(focus) > 1 or len(usable) == 1):
        return (attended[0],)
    if there:
        engine = _idle_first(draft, there)[0]
        draft.attend(guessed=engine if len(there) > 1 else None)
        return (engine,)
    return tuple(engine for engine in attended[:1] if not draft.plan.moves(engine) or "then" in order.marks)


def _implied(draft: Draft, order: Order, usable: tuple[str, ...]) -> tuple[str, ...]:
    focus = [engine for engine in draft.focus.engines if engine in usable]
    if city := _start(order):
        idle = [engine for engine in _ends_at(draft, city, usable) if not draft.plan.moves(engine)]
        for engine in focus:
            stops = draft.stops(engine)
            fresh_cars = any(count_of(draft.timetable.yard(city), c.car, c.cargo) for c in order.cars if not c.definite)
            retold = city in stops and set(order.to) <= set(stops) and not (idle and fresh_cars)
            if stops[-1] == city or retold or not (idle and (city == order.origin or "meanwhile" in order.marks)):
                return (engine,)
        if there := idle or _ends_at(draft, city, usable):
            draft.attend(guessed=there[0] if len(there) > 1 else None)
            return (there[0],)
    if "other" in order.marks and order.verb is not Verb.PICK_UP:  # "the other boxcars" are another engine's
        held = [
            e
            for e in usable
            if e not in focus and any(count_of(draft.timetable.train(e), c.car, c.cargo) for c in order.cars)
        ]
        if held and not any(draft.timetable.train(engine) for engine in focus):
            return (held[0],)
    if order.cargo and order.verb in (Verb.MOVE, Verb.DROP, Verb.UNLOAD, Verb.MAKE):
        for engine in (*focus, *usable):
            if any(cars.cargo == order.cargo for cars in draft.timetable.train(engine)):
                return (engine,)
    if focus and any(cars.pronoun and cars.count == "all" for cars in order.cars):
        together = _ends_at(draft, draft.stops(focus[0])[-1], usable)
        return tuple(e for e in together if e in focus or draft.timetable.train(e))
    if order.at and order.verb is not Verb.MOVE and not any(order.at in draft.stops(engine) for engine in focus):
        waiting = [engine for engine in _ends_at(draft, order.at, usable) if draft.plan.moves(engine) or not focus]
        return tuple(waiting[:1] or focus[:1])
    return tuple(focus)


def _guess(draft: Draft, order: Order, later: tuple[Order, ...], usable: tuple[str, ...]) -> str:
    """Where the speaker says what is to be moved, the nearest engine will do. A bare "move it" is asked about."""
    idle = tuple(engine for engine in usable if not draft.plan.moves(engine)) or usable
    origins = [other.origin for other in later if other.origin and _ends_at(draft, other.origin, idle)]
    kinds = [cars.car for cars in order.cars if cars.car and not cars.cargo]
    stocked = [e for e in idle if any(count_of(draft.timetable.yard(draft.stops(e)[-1]), kind, None) for kind in kinds)]
    city = (
        _start(order)
        or next(iter(origins), None)
        or next(iter(order.places or [p for o in later for p in o.places]), None)
    )
    concrete = order.engines or origins or _start(order) or any(not c.pronoun for o in (order, *later) for c in o.cars)
    if len(usable) > 1 and not (draft.guessing or (concrete and (city or stocked))):
        raise Refusal(note("which-engine", engines=usable), asks=True)
    stocked = [] if _start(order) or order.at else stocked
    pool = tuple(stocked) or idle
    engine = _nearest(draft, city, pool) if city else pool[0]
    draft.attend(guessed=engine)
    draft.doubtful |= len(usable) > 1 and engine not in stocked[:1] + _ends_at(draft, _start(order), usable)
    return engine


def _nearest(draft: Draft, city: str, engines: tuple[str, ...]) -> str:
    def arrival(engine: str) -> float:
        position = draft.timetable.position(engine)
        way = draft.way(engine, (position.city, city))
        return position.ready + way.hours if way else inf

    return min(engines, key=arrival)


def _places(draft: Draft) -> tuple[str, ...]:
    return tuple(dict.fromkeys(position.city for position in draft.timetable.positions))
