"""Which engines a clause is about."""

from collections.abc import Sequence
from math import inf

from domain.meaning import Clause, Engines
from domain.notes import note
from domain.plan.edits import Refusal
from domain.plan.projection import count_of
from domain.resolve.resolution import Resolution


def engines_for(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> tuple[str, ...]:
    excepting = ("engine",) * bool(clause.engines and clause.engines.pick == "all" and clause.cued("but"))
    if clause.named_engines and not excepting:
        return tuple(dict.fromkeys(clause.named_engines))
    barred = clause.names("not", "old", *excepting)
    usable = [engine for engine in r.view.flat.usable_engines(r.world) if engine not in barred]
    if not usable:
        raise Refusal(note("no-engine-left"))
    wanted = clause.engines
    found = described(r, wanted, usable, clause) if wanted and wanted.pick != "it" else _implied(r, clause, usable)
    # The speaker may say which it is a clause later.
    telling = next((other for other in later if other.engines and other.engines.pick != "it"), None)
    if not found and telling and not wanted:
        found = engines_for(r, telling, [clause.without("engine")])[:1]
    return found or _guess(r, clause, later, usable)


def described(r: Resolution, wanted: Engines, usable: list[str], clause: Clause) -> tuple[str, ...]:
    """The engines that fit a description, or none if it leaves the choice open."""
    if wanted.number:
        busy = list(dict.fromkeys(stop.engine for stop in sorted(r.plan.stops, key=lambda s: s.id) if stop.engine))
        ordered = [*busy, *(engine for engine in usable if engine not in busy)]
        return tuple(ordered[wanted.number - 1 : wanted.number] if wanted.number > 0 else busy[-1:])
    if wanted.cargo:
        if not (pulling := _pulling(r, wanted.cargo, usable)):
            raise Refusal(note("no-engine-with", cargo=wanted.cargo))
        return pulling[:1]
    focus = [engine for engine in r.focus.engines if engine in usable]
    city = wanted.at or _start(clause) or (None if focus or wanted.pick != "the" else r.focus.city)
    there = _standing(r, city, usable) or [engine for engine in usable if r.world.homes[engine] == city]
    the_one_from = wanted.pick == "the" and not focus and clause.has("from") and not clause.cars
    if city and not there and (wanted.at or the_one_from):
        places = list(dict.fromkeys(r.view.path(engine)[-1] for engine in usable))
        raise Refusal(note("no-engine-at", city=city, places=places))
    if wanted.pick == "other":
        homes = {r.world.homes[engine] for engine in r.focus.engines}
        others = [engine for engine in there or usable if engine not in focus[:1]]
        return tuple(sorted(others, key=lambda e: (e not in focus, r.world.homes[e] not in homes))[: wanted.count])
    if wanted.pick == "all" or wanted.count > 1:
        return _several(r, wanted.count, there, focus, usable)
    return _one(r, wanted, there, [engine for engine in focus if engine in (there or usable)], clause)


def _several(r: Resolution, count: int, there: list[str], focus: list[str], usable: list[str]) -> tuple[str, ...]:
    if count == 1:
        return tuple(there or usable)
    busy = [engine for engine in usable if _is_busy(r, engine)]
    paired = [engine for engine in usable if len(_standing(r, r.view.path(engine)[-1], usable)) == count]
    return tuple(next((group for group in (there, focus, busy, paired) if len(group) >= count), usable)[:count])


def _one(r: Resolution, wanted: Engines, there: list[str], focus: list[str], clause: Clause) -> tuple[str, ...]:
    if len(focus) > 1:  # of several that travel together, "one engine" has cars only if it is to take some
        return (min(focus, key=lambda engine: bool(r.view.timetable.train(engine)) != bool(clause.cars)),)
    if focus and (wanted.pick == "the" or not _is_busy(r, focus[0]) or clause.cued("then")):
        return (focus[0],)
    return _any_of(r, there)


def _any_of(r: Resolution, engines: list[str]) -> tuple[str, ...]:
    """Engines in one city are as good as each other, so there is no need to ask."""
    chosen = sorted(engines, key=lambda engine: _is_busy(r, engine))[:1]
    r.attend(guessed=chosen[0] if len(engines) > 1 else r.focus.guessed)
    return tuple(chosen)


def _implied(r: Resolution, clause: Clause, usable: list[str]) -> tuple[str, ...]:
    focus = [engine for engine in r.focus.engines if engine in usable]
    if (city := _start(clause)) and (found := _starting(r, clause, city, focus, usable)):
        return found
    fetches = clause.frame == "pickup" or (clause.frame == "load" and bool(focus))
    if clause.cargo and not fetches and (pulling := _pulling(r, clause.cargo, [*focus, *usable])):
        return pulling[:1]
    place = clause.city("at")
    if place and clause.frame != "move" and not any(place in r.view.path(engine) for engine in focus):
        waiting = [engine for engine in _standing(r, place, usable) if _is_busy(r, engine) or not focus]
        return tuple(waiting[:1] or focus[:1])
    busy = [engine for engine in usable if _is_busy(r, engine)]
    return tuple(focus or (busy if len(busy) == 1 else usable if len(usable) == 1 else ()))


def _starting(r: Resolution, clause: Clause, city: str, focus: list[str], usable: list[str]) -> tuple[str, ...]:
    """The engine in focus, unless one that is idle in the city fits better."""
    idle = [engine for engine in _standing(r, city, usable) if not _is_busy(r, engine)]
    fresh_cars = any(count_of(r.view.timetable.yard(city), c.car, c.cargo) for c in clause.cars if not c.definite)
    for engine in focus:
        path = r.view.path(engine)
        retold = city in path and set(clause.cities("to")) <= set(path) and not (idle and fresh_cars)
        if path[-1] == city or retold or not (idle and (clause.frame == "move" or clause.cued("meanwhile"))):
            return (engine,)
    return _any_of(r, idle or _standing(r, city, usable))


def _guess(r: Resolution, clause: Clause, later: Sequence[Clause], usable: list[str]) -> tuple[str, ...]:
    """Where the speaker says what is to be moved, the nearest engine will do. A bare "move it" is asked about."""
    idle = [engine for engine in usable if not _is_busy(r, engine)] or usable
    things = [cars for other in (clause, *later) for cars in other.cars if not cars.pronoun]
    free = clause.engines is not None and clause.engines.pick == "any"
    if not (things or free or r.supposing or len(idle) == 1 or _start(clause)):
        raise Refusal(note("which-engine", engines=idle[:6]), asks="engine")
    sources = r.world.sources(clause.cargo)[:1] if clause.cargo else ()
    city = _start(clause) or next(iter((*clause.cities("at"), *sources, *clause.cities("via", "to"))), None)

    def hours(engine: str) -> float:
        way = r.view.way(engine, (r.view.path(engine)[-1], city)) if city else None
        return r.view.timetable.position(engine).ready + way.hours if way else inf

    engine = min(idle, key=hours)
    r.attend(guessed=engine)
    return (engine,)


def _start(clause: Clause) -> str | None:
    return clause.city("from") or next((cars.at for cars in clause.cars if cars.at), None)


def _standing(r: Resolution, city: str | None, usable: list[str]) -> list[str]:
    return [engine for engine in usable if r.view.path(engine)[-1] == city]


def _is_busy(r: Resolution, engine: str) -> bool:
    return len(r.view.calls[engine]) > 1


def _pulling(r: Resolution, cargo: str, engines: list[str]) -> tuple[str, ...]:
    return tuple(engine for engine in engines if count_of(r.view.timetable.train(engine), None, cargo))
