"""Which engines a description means, and which takes a step for which none is named."""

from collections.abc import Iterable
from math import inf

from domain.binding.draft import Draft
from domain.commands import Command
from domain.descriptions import Engines
from domain.notes import note
from domain.plan.constraints import Constraint, OnlyEngines, Require
from domain.plan.edits import Refusal
from domain.plan.projection import count_of

Names = tuple[str, ...]
MOST_OFFERED = 6


def meant(draft: Draft, wanted: Engines) -> Names:
    """Outside a step. "Any engine" and "every engine" are none in particular."""
    world, focus = draft.world, draft.focus.engines
    if wanted.names:
        return wanted.names
    if wanted.at:
        there = [engine for engine, home in world.homes.items() if home == wanted.at]
        there = there or _standing(draft, wanted.at, list(world.homes))
        if not there:
            raise _none_at(draft, wanted.at)
        return tuple(there[: wanted.count])
    if wanted.pick == "any" or (wanted.pick == "all" and not wanted.count):
        return ()
    if wanted.pick == "other" and not wanted.count:
        return tuple(engine for engine in world.homes if engine not in focus)
    moving = busy(draft)
    if wanted == Engines() and len(moving) == 1:
        return moving
    found = _described(draft, wanted, list(world.homes), None) if wanted.pick != "it" else focus
    if not (found := found or (moving if len(moving) == 1 or (wanted.pick == "it" and not wanted.count) else ())):
        raise which_engine(moving or world.homes)
    return found


def busy(draft: Draft) -> Names:
    """Those that have stops, in the plan or else in the proposal."""
    stops = draft.plan.stops or (draft.proposal.stops if draft.proposal else ())
    return tuple(dict.fromkeys(stop.engine for stop in sorted(stops, key=lambda stop: stop.id) if stop.engine))


def for_step(draft: Draft, step: Command) -> Names:
    if step.engines():
        return step.engines()
    usable = [engine for engine in draft.view.flat.usable_engines(draft.world) if engine not in step.engines("not")]
    if not usable:
        raise Refusal(note("no-engine-left"))
    wanted = step.one(Engines, "engine")
    found = _described(draft, wanted, usable, step) if wanted and wanted.pick != "it" else _implied(draft, step, usable)
    named_later = next((other.engines()[:1] for other in draft.later if other.engines() and not wanted), ())
    return found or named_later or _guess(draft, step, usable)


def _described(draft: Draft, wanted: Engines, usable: list[str], step: Command | None) -> Names:
    """None, if the description leaves the choice open."""
    if wanted.number:
        ordered = [*busy(draft), *(engine for engine in usable if engine not in busy(draft))]
        return tuple(ordered[wanted.number - 1 : wanted.number]) if wanted.number > 0 else busy(draft)[-1:]
    if wanted.cargo:
        carriers = (m.step.engine or "" for m in draft.view.timetable.moves() if m.carries(wanted.cargo))
        if not (pulling := _pulling(draft, wanted.cargo, usable) or tuple(carriers)[-1:]):
            raise Refusal(note("no-engine-with", cargo=wanted.cargo))
        return pulling[:1]
    focus, count = [engine for engine in draft.focus.engines if engine in usable], wanted.count or 1
    yard = step.city("at") if step and step.verb == "pickup" and not focus else None
    yard = yard if _standing(draft, yard, usable) else None
    city = wanted.at or (step and _start(step)) or yard or (None if focus or wanted.pick != "the" else draft.focus.city)
    there = _standing(draft, city, usable) or [engine for engine in usable if draft.world.homes[engine] == city]
    if wanted.at and not there:
        raise _none_at(draft, wanted.at)
    if wanted.pick == "other":
        homes = {draft.world.homes[engine] for engine in draft.focus.engines}
        others = [engine for engine in there or usable if engine not in focus[:1]]
        return tuple(sorted(others, key=lambda e: (e not in focus, draft.world.homes[e] not in homes))[:count])
    if count > 1:
        paired = [e for e in usable if len(_standing(draft, draft.view.path(e)[-1], usable)) == count]
        ruled = list(dict.fromkeys(e for rule in reversed(draft.plan.constraints) for e in _named_in(rule)))
        groups = [there, focus, ruled[:count][::-1] * (step is None), list(busy(draft))]
        groups += [paired, usable] if step or len(usable) == count else []  # else "both" of three is asked about
        return tuple(next((group for group in groups if len(group) >= count), [])[:count])
    if wanted.pick == "all":
        return tuple(there or usable)
    focus = [engine for engine in focus if engine in (there or usable)]
    if len(focus) > 1:  # of several that travel together, "one engine" has cars only if it is to take some
        return (min(focus, key=lambda e: bool(draft.view.timetable.train(e)) != bool(step and step.cars)),)
    if focus and (wanted.pick == "the" or not _has_moved(draft, focus[0])):
        return tuple(focus)
    return _any_of(draft, there)


def _named_in(rule: Constraint) -> Names:
    engine = getattr(getattr(rule, "pattern", rule), "engine", None)
    return (engine,) if engine else getattr(rule, "engines", ())


def _any_of(draft: Draft, engines: list[str]) -> Names:
    """Engines in one city are as good as each other, so there is no need to ask."""
    chosen = sorted(engines, key=lambda engine: _has_moved(draft, engine))[:1]
    draft.attend(guessed=chosen[0] if len(engines) > 1 else draft.focus.guessed)
    return tuple(chosen)


def _implied(draft: Draft, step: Command, usable: list[str]) -> Names:
    focus = [engine for engine in draft.focus.engines if engine in usable]
    if (city := _start(step)) and (found := _starting(draft, step, city, focus, usable)):
        return found
    fetches = step.verb == "pickup" or (step.verb == "load" and bool(focus))
    if step.cargo and not fetches and (pulling := _pulling(draft, step.cargo, [*focus, *usable])):
        return pulling[:1]
    place = step.city("at")
    if place and not any(place in draft.view.path(engine) for engine in focus):
        waiting = [engine for engine in _standing(draft, place, usable) if _has_moved(draft, engine) or not focus]
        return tuple(waiting[:1] or focus[:1])
    moved = [engine for engine in usable if _has_moved(draft, engine)]
    return tuple(focus or (moved if len(moved) == 1 else usable if len(usable) == 1 else ()))


def _starting(draft: Draft, step: Command, city: str, focus: list[str], usable: list[str]) -> Names:
    """The engine in focus, unless one that is idle in the city fits better."""
    idle = [engine for engine in _standing(draft, city, usable) if not _has_moved(draft, engine)]
    yard = draft.view.timetable.yard(city)
    fresh_cars = any(count_of(yard, cars.car, cars.cargo) for cars in step.cars if not cars.definite)
    for engine in focus:
        path = draft.view.path(engine)
        retold = city in path and set(step.cities("to")) <= set(path) and not (idle and fresh_cars)
        if path[-1] == city or retold or not (idle and step.verb == "go"):
            return (engine,)
    return _any_of(draft, idle or _standing(draft, city, usable))


def _guess(draft: Draft, step: Command, usable: list[str]) -> Names:
    """Where the speaker says what is to be moved, the nearest engine will do. A bare "move it" is asked about."""
    idle = [engine for engine in usable if not _has_moved(draft, engine)] or usable
    wishes = (rule for rule in draft.plan.constraints if isinstance(rule, Require | OnlyEngines))
    chosen = [engine for rule in wishes for engine in _named_in(rule)]
    idle = [engine for engine in idle if engine in chosen] or idle
    things = [cars for other in (step, *draft.later) for cars in other.cars if not cars.pronoun]
    free = any(wanted.pick == "any" for wanted in step.all(Engines, "engine"))
    if not (things or free or step.supposed or len(idle) == 1 or _start(step)):
        raise which_engine(idle)
    sources = draft.world.sources(step.cargo)[:1] if step.cargo else ()
    city = _start(step) or next(iter((*step.cities("at"), *sources, *step.cities("via", "to"))), None)
    engine = min(idle, key=lambda engine: soonest(draft, engine, city) if city else 0)
    draft.attend(guessed=engine)
    return (engine,)


def soonest(draft: Draft, engine: str, city: str) -> float:
    """When it could be in the city, from where the plan leaves it."""
    at = draft.view.timetable.position(engine)
    way = draft.view.way(engine, (at.city, city))
    return max(at.ready, draft.plan.now) + way.hours if way else inf


def which_engine(engines: Iterable[str]) -> Refusal:
    return Refusal(note("which-engine", engines=list(engines)[:MOST_OFFERED]), asks="engine")


def _none_at(draft: Draft, city: str) -> Refusal:
    places = list(dict.fromkeys(draft.view.path(engine)[-1] for engine in draft.world.homes))
    return Refusal(note("no-engine-at", city=city, places=places))


def _start(step: Command) -> str | None:
    return step.city("from") or next((cars.at for cars in step.cars if cars.at), None)


def _standing(draft: Draft, city: str | None, usable: list[str]) -> list[str]:
    return [engine for engine in usable if draft.view.path(engine)[-1] == city]


def _has_moved(draft: Draft, engine: str) -> bool:
    return len(draft.view.calls[engine]) > 1


def _pulling(draft: Draft, cargo: str, engines: list[str]) -> Names:
    return tuple(engine for engine in engines if count_of(draft.view.timetable.train(engine), None, cargo))
