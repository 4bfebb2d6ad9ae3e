"""The rules that `do` adds: what must be used, limits on engines, where they end, and what the planner aims at."""

from itertools import product
from typing import Literal

from domain.binding.bound import Bound
from domain.binding.engines import which_engine
from domain.binding.picking import orders
from domain.changes import crews
from domain.descriptions import Engines, Place, Stock
from domain.notes import note
from domain.plan.constraints import Aim, EndAt, Forbid, LoadLimit, MaxEngines, OnlyEngines, Require
from domain.plan.edits import AddLimit, LiftLimit, Refusal
from domain.plan.patterns import Pattern
from domain.plan.projection import count_of


def use(b: Bound) -> None:
    draft = b.draft
    if b.command.has("engine") and b.command.cargo:
        return crews.assign(b)
    if set(b.command.engines()) & set(b.command.engines("not")):
        b.refuse("not")
    for engine in b.engines("not"):
        draft.make(AddLimit(Forbid(Pattern(engine=engine))))
    origin, to = b.city("from"), b.city("to")
    if origin and to and to not in draft.world.neighbours[origin]:
        raise Refusal(note("no-track", city=origin, to=to))
    if origin and to:
        draft.make(AddLimit(Require(Pattern("use", next(iter(b.engines()), None), origin=origin, to=to))))
        return None
    stocks = b.all(Stock, "cars")
    yard = b.city("at") if stocks else None
    for cars in stocks:
        if cars.at or yard:
            _only_cars(b, cars, cars.at or yard)
        else:
            draft.tell(note("planner-picks-cars"))
    wanted = b.one(Engines, "engine")
    if wanted and not wanted.names and (city := origin or b.city("at")):
        b.name_engines("engine", tuple(e for e, home in draft.world.homes.items() if home == city)[: wanted.count or 1])
    elif not stocks and (calls := [city for city in (origin, to, *b.cities("at")) if city]):
        for caller, city in product(b.engines() or (None,), calls):
            draft.make(AddLimit(Require(Pattern("go", caller, at=city))))
        return None
    return _use_engines(b)


def _use_engines(b: Bound) -> None:
    draft, also = b.draft, b.flag("also")
    wanted, engines = b.one(Engines, "engine"), b.engines()
    if wanted and not engines and wanted.count:
        draft.make(AddLimit(MaxEngines(wanted.count)))
        return
    if wanted and wanted.pick == "all":
        engines = engines or tuple(draft.world.homes)
    if wanted and wanted.at and wanted.pick != "all":
        engines = engines[: wanted.count or 1]
    guessed = draft.focus.guessed
    if len(engines) == 1 and guessed and guessed != engines[0] and draft.plan.ahead(guessed) and not also:
        crews.hand_over(draft, guessed, engines[0], None)  # it was only my guess
        return
    for limit in draft.plan.limits if engines else ():
        rule = limit.rule
        earlier = isinstance(rule, Require) and any(rule.pattern == Pattern(engine=e) for e in draft.world.homes)
        barred = isinstance(rule, OnlyEngines) and not set(engines) <= set(rule.engines)
        banned = any(rule == Forbid(Pattern(engine=engine)) for engine in engines)
        if barred or banned or (earlier and not also and limit.id not in draft.in_this_line):
            draft.make(LiftLimit(limit.id))
    for engine in engines:
        if any(not stop.planned for stop in draft.plan.itinerary(engine)):
            draft.tell(note("engine-in-use", engine=engine))
        else:
            draft.make(AddLimit(Require(Pattern(engine=engine))))
    draft.attend(engines=engines or draft.focus.engines, call=None)


def only(b: Bound) -> None:
    draft, wanted = b.draft, b.command.one(Engines, "engine")
    if wanted and not wanted.names and not wanted.at and wanted.pick == "any":
        b.one(Engines, "engine")
        draft.make(AddLimit(MaxEngines(wanted.count or 1)))
    elif b.command.cargo and wanted:
        crews.assign(b)
    elif engines := b.engines():
        earlier = [engine for rule in draft.plan.bare.limits(OnlyEngines) for engine in rule.engines] * b.flag("also")
        draft.make(AddLimit(OnlyEngines(tuple(dict.fromkeys((*earlier, *engines))))))
        draft.attend(engines=engines if len(engines) == 1 else (), call=None)
    elif not b.command.cars:
        raise which_engine(draft.world.homes)
    for cars in b.all(Stock, "cars") if not b.command.cargo else ():
        _only_cars(b, cars, cars.at)


def _only_cars(b: Bound, cars: Stock, yard: str | None) -> None:
    """The cars of one yard, or of one kind, to the exclusion of the others."""
    world = b.draft.world
    if yard and not count_of(world.city[yard].cars, cars.car, cars.cargo):
        raise Refusal(note("no-such-cars", car=cars.car or "car", city=yard))
    others = [c.name for c in world.cities if c.name != yard and any(cars.car in (None, some.car) for some in c.cars)]
    banned = [Pattern(car=cars.car, yard=city) for city in others] if yard else []
    banned += [Pattern(car=kind) for kind in world.car_kinds if not yard and cars.car not in (None, kind)]
    for pattern in banned:
        b.draft.make(AddLimit(Forbid(pattern)))


def _bound_by(b: Bound) -> tuple[str | None, ...]:
    """None is every engine. So is "the engine", while the planner has the choice of it."""
    unchosen = b.one(Engines, "engine") == Engines() and not b.draft.focus.dictating
    return (() if unchosen else b.engines()) or (None,)


def limit(b: Bound) -> None:
    cars, most = b.one(Stock, "cars"), b.draft.world.max_loaded_cars
    if cars is None or cars.number is None:
        raise Refusal(note("how-many-loaded"), asks="cars")
    if cars.number > most:
        raise Refusal(note("limit-above-railway", most=most))
    if cars.cargo:
        b.draft.tell(note("any-load", what=cars.cargo))
    for engine in _bound_by(b):
        b.draft.make(AddLimit(LoadLimit(cars.number, engine)))


def ending(b: Bound) -> str | None:
    """The city where the day is to end. None is each engine's own home."""
    return None if b.one(Place, "to") == Place(None, "home") else b.city("to")


def end(b: Bound) -> None:
    city, by = ending(b), b.time("by")
    for engine in _bound_by(b):
        b.draft.make(AddLimit(EndAt(engine, city, by)))


def aim(least: Literal["engines", "running"], b: Bound) -> None:
    b.draft.make(AddLimit(Aim(least)))


def fastest(b: Bound) -> None:
    draft = b.draft
    if not b.command.has("cars", "to", "ref"):
        for old in (x for x in draft.plan.limits if isinstance(x.rule, Aim)):
            draft.make(LiftLimit(old.id))
        draft.tell(note("aim-is-finish"))
    elif found := orders(b):
        draft.make(AddLimit(Aim("time", found[0].id)))
    else:
        raise Refusal(note("no-such-order"))
