"""Constraints: imposed, lifted, and told as news."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.meaning import Clause, Engines, Part, Place, Span, Stock
from domain.notes import note
from domain.plan.constraints import (
    Aim,
    Avoid,
    Ban,
    Carrier,
    Closed,
    Constraint,
    Hold,
    MaxEngines,
    NoArrival,
    NoDeparture,
    NotCarrier,
    OnlyEngines,
    Reserved,
    Stoppage,
    Via,
)
from domain.plan.edits import AddLimit, Delay, DropStop, LiftLimit, Refusal
from domain.resolve.engines import described, engines_for
from domain.resolve.referents import best, names_in, slots, the, traits
from domain.resolve.resolution import Resolution
from domain.resolve.times import time_in, window

NAMES = ("engine", "at", "via", "to", "from", "not")


def impose(r: Resolution, *rules: Constraint) -> None:
    """An engine that may no longer run loses the stops that it has not reached."""
    for rule in rules:
        r.make(AddLimit(rule))
    usable = r.view.flat.usable_engines(r.world)
    for stop in [stop for engine in r.world.homes if engine not in usable for stop in r.plan.ahead(engine)]:
        r.make(DropStop(stop.id))
    r.attend(last="limit", chosen=tuple(engine for engine in r.focus.chosen if engine in usable))


def calls_at(r: Resolution, clause: Clause, cargo: str | None) -> list[Via]:
    """Calls add up, unless the new ones correct the old."""
    calls = [Via(city, None, cargo) for city in clause.cities("via")]
    if calls and (clause.force == "fix" or clause.cued("instead")) and not clause.cued("also"):
        for limit in r.plan.limits:
            if isinstance(limit.rule, Via) and cargo in (None, limit.rule.cargo) and limit.rule not in calls:
                r.make(LiftLimit(limit.id))
    return calls


def named_engines(r: Resolution, clause: Clause, *roles: str) -> tuple[str, ...]:
    """Each engine that some slots pick out. "No train" and "any engine" pick out none."""
    found: list[str] = []
    for wanted in clause.all(Engines, *roles):
        if wanted.names or wanted.pick == "it":
            found += wanted.names or r.focus.engines
        elif wanted.at or wanted.pick != "any":
            vague = wanted.pick == "the" and not wanted.at and clause.frame != "use"
            if not (vague and clause.cued("not") and not clause.cued("ship")):
                found += described(r, replace(wanted, pick="all") if wanted.at else wanted, list(r.world.homes), clause)
    return tuple(dict.fromkeys(found))


def aim_in(clause: Clause) -> Aim | None:
    if not (clause.cued("fewest") and (clause.cued("running") or clause.engines)):
        return None
    return Aim("running" if clause.cued("running") else "engines")


def waive(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    """ "Drop the fewest engines rule" names an aim in the words that would set it."""
    found = [limit for limit in r.plan.limits if limit.rule == aim_in(clause)]
    if not found:
        r.tell(note("nothing-to-lift"))
    for limit in found:
        r.make(LiftLimit(limit.id))


def scope(r: Resolution, clause: Clause) -> str | None:
    """The cargo that a term is confined to. Where all the goals are for it, the term may as well bind every train."""
    cargo = clause.cargo or (clause.one(Part, "ref") or Part()).cargo
    return cargo if {goal.cargo for goal in r.plan.goals} != {cargo} else None


def confine(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    """ "That rule was only for the juice"."""
    limits = [limit for limit in r.plan.limits if _confined(r, limit.rule, "")]
    named = [slot for slot in slots(clause, *NAMES, "ref") if slot.value != Part("limit")]
    if not clause.cargo:
        raise Refusal(note("nothing-to-change"))
    limit = the(best(r, limits, may=named))
    r.make(LiftLimit(limit.id))
    impose(r, *_confined(r, limit.rule, clause.cargo))


def _confined(r: Resolution, rule: Constraint, cargo: str) -> list[Constraint]:
    match rule:
        case Avoid() | Closed() | Via() | NotCarrier():
            return [replace(rule, cargo=cargo)]
        case Ban(engine):
            return [NotCarrier(cargo, engine)]
        case OnlyEngines(engines):
            return carriers(r, cargo, engines)
    return []


def carriers(r: Resolution, cargo: str, engines: tuple[str, ...]) -> list[Constraint]:
    """Only these engines pull the cargo."""
    others = (NotCarrier(cargo, engine) for engine in r.world.homes if engine not in engines)
    return [Carrier(cargo, engines[0])] if len(engines) == 1 else list(others)


def forbid(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    """Both "don't use it" and "it is out of service"."""
    if back := next((other for other in later if other.frame == "restored" and not other.cities(*NAMES)), None):
        clause = clause.adding(*(replace(slot, role="until") for slot in slots(back, "start", "time", "until", "by")))
    rules = list(_ruled_out(r, clause))
    if not rules:
        raise Refusal(note("do-what"))
    ending = [Ban(rule.engine) for rule in rules if isinstance(rule, Hold) and rule.engine and clause.frame == "out"]
    for limit in [limit for limit in r.plan.limits if limit.rule in ending]:  # an engine that was out for good is not
        r.make(LiftLimit(limit.id))
    impose(r, *rules)
    r.attend(engines=tuple(rule.engine for rule in rules if isinstance(rule, Hold) and rule.engine) or r.focus.engines)


def _ruled_out(r: Resolution, clause: Clause) -> Iterator[Constraint]:
    start, until = window(r, clause)
    cities, sites = clause.cities("at", "via", "to", "from", "not"), clause.all(Place, "cars", "at")
    if clause.cued("track") and not cities and (closed := r.plan.bare.limits(Closed)):
        # "The line" is the last one shut.
        cities = (closed[-1].a, closed[-1].b)
    engines = named_engines(r, clause, "engine", "not", "old")
    engines = () if len(engines) == len(r.world.homes) > 1 and (cities or start) else engines
    stock = [c for c in clause.all(Stock, "cars", "not") if not c.cargo and (c.car or c.at)]
    if clause.force == "dont" and clause.has("start", "earliest", "by") and not (start and until):
        yield from _not_before(clause, engines, start or until or 0)
    elif site := next((site for site in sites if site.kind in ("factory", "warehouse") and site.city), None):
        yield Stoppage(clause.city("at") or site.city or "", site.cargo, start, until)
    elif clause.frame in ("load", "make") or (clause.frame == "out" and clause.cargo and not engines):
        cities = cities or r.world.sources(clause.cargo or "")
        yield from (Stoppage(city, clause.cargo, start, until) for city in cities)
    elif len(cities) == 2 and _is_track(r, clause, *cities):
        whose = engines if clause.force == "dont" else ()
        yield from (Closed(*cities, start, until, engine, clause.cargo) for engine in whose or (None,))
    elif stock and clause.frame != "move":
        cars = stock[0]
        yards = [city.name for city in r.world.cities if any(some.car == cars.car for some in city.cars)]
        yield from (Reserved(city, cars.car) for city in ([cars.at] if cars.at else cities or yards))
    elif engines and not cities and clause.force == "dont" and (cargo := scope(r, clause)):
        yield from (NotCarrier(cargo, engine) for engine in engines)
    elif cities and not (engines and clause.frame == "out"):
        yield from (Avoid(city, engine, clause.cargo, start, until) for city in cities for engine in engines or (None,))
    else:
        yield from (Hold(until, engine) if until and not start else Ban(engine, start, until) for engine in engines)
        yield from [Hold(until)] if until and not (engines or start or clause.cued("track")) else ()


def _is_track(r: Resolution, clause: Clause, a: str, b: str) -> bool:
    """Whether two cities stand for the track between them, and not each for itself."""
    return (clause.has("from") or clause.frame == "out" or b in r.world.neighbours[a]) and not clause.cued("or")


def _not_before(clause: Clause, engines: tuple[str, ...], time: float) -> Iterator[Constraint]:
    if clause.frame in ("load", "make") and (cities := clause.cities("at", "from")):
        yield from (Stoppage(city, clause.cargo, 0, time) for city in cities)
    elif clause.cities("to", "via") or (clause.cities("at") and not clause.cued("leave")):
        yield from (NoArrival(city, time) for city in clause.cities("to", "via", "at"))
    elif engines or not clause.cities("from", "at"):
        yield from (Hold(time, engine) for engine in engines or (None,))
    else:
        yield from (NoDeparture(city, time) for city in clause.cities("from", "at"))


def lift(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    """Both "you may use it" and "it is back in service", perhaps from a time."""
    engines = named_engines(r, clause, "engine") if clause.named_engines or clause.frame != "wait" else ()
    names = names_in(s for s in slots(clause, *NAMES[1:], "cars") if not isinstance(s.value, Stock) or s.value.at)
    limits = list(r.plan.limits)
    if clause.frame == "wait":
        limits = [limit for limit in limits if isinstance(limit.rule, Hold | NoDeparture)]
    if engines or names:
        # To cancel a rule, it is enough to name its engine.
        named = {("name", engine) for engine in engines if clause.force == "cancel"}
        found = [x for x in limits if names <= traits(r, x)]
        found = [x for x in found if not engines or _binds(x.rule, engines) or named & traits(r, x)]
    elif clause.engines and clause.engines.pick in ("any", "all") and clause.frame != "wait":
        found = [x for x in limits if isinstance(x.rule, Ban | OnlyEngines | MaxEngines | Carrier | NotCarrier)]
    else:
        ref = [replace(s, value=replace(s.value, noun=None)) for s in slots(clause, "ref") if isinstance(s.value, Part)]
        times = slots(clause, "start", "until", "time", "by")
        found = limits if clause.frame == "limits" and not ref else best(r, limits, ref, times)
    if clause.engines and not (names or clause.named_engines or clause.frame == "wait"):  # "as many as you like"
        found = [*found, *(x for x in limits if x.rule == Aim("engines") and x not in found)]
    if not found:
        r.tell(note("any-engine" if r.focus.chosen else "nothing-to-lift"))
    since = time_in(r, clause, "start", "time", "until", "by")
    for limit in found:
        r.make(LiftLimit(limit.id))
        only = limit.rule.engines if isinstance(limit.rule, OnlyEngines) else None
        if only is not None and set(engines) - set(only) and len(only + engines) < len(r.world.homes):
            r.make(AddLimit(OnlyEngines(only + engines)))
        elif since and since > r.plan.now and isinstance(limit.rule, Ban | Closed | Avoid | Stoppage | Hold):
            r.make(AddLimit(replace(limit.rule, until=since)))
    r.attend(last="limit", chosen=())


def _binds(rule: Constraint, engines: tuple[str, ...]) -> bool:
    if isinstance(rule, OnlyEngines):
        return not set(engines) <= set(rule.engines)
    return vars(rule).get("engine") in engines or (len(engines) > 1 and "count" in vars(rule))


def delay(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    span, until = clause.one(Span, "hours", "more", "by"), time_in(r, clause, "until", "start", "time")
    if not (span or until):
        raise Refusal(note("how-late"), asks="hours")
    engines = engines_for(r, clause.without("at", "from"))
    for engine in engines:
        r.make(Delay(engine, span.hours) if span else AddLimit(Hold(until or 0, engine)))
    r.attend(last="limit", engines=engines, call=None)
