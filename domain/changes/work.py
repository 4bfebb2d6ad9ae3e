"""`do pickup`, `drop`, `load`, `unload` and `make`: work at a stop, in a yard, or as a term of an order."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domain.binding.bound import Bound
from domain.binding.described import product_of
from domain.binding.picking import WORK_VERBS
from domain.binding.ranks import anchors, ranks
from domain.changes import cars as shunting
from domain.changes.cars import fitting, loose, share_out, total
from domain.changes.crews import refuse_a_part
from domain.changes.journeys import dictate, go_on_to, inserted
from domain.changes.train import Train
from domain.descriptions import Stock
from domain.notes import note
from domain.plan.constraints import MakeAt
from domain.plan.edits import AddGoal, AddLimit, AddWork, ChangeGoal, ChangeWork, InsertStop, Refusal
from domain.plan.parts import Stop, Work
from domain.plan.projection import count_of
from domain.plan.steps import WORK, Action, Goal
from domain.plan.timetable import Event
from domain.world import Cars

ACTIONS: dict[str, Action] = {verb: action for action, verb in WORK_VERBS.items()}


def work(b: Bound) -> None:
    draft, known = b.draft, b.draft.plan.next_id
    undriven = not b.command.has("engine")
    if not (undriven and not draft.focus.dictating and _as_terms(b)):
        if not (undriven and _in_yard(b)):
            dictate(b, _by_train)
        _timed(b, [id for id in draft.in_this_line if id >= known] or list(draft.in_this_line[-1:]))


def _loads(b: Bound) -> list[Stock]:
    """The cars, each with the cargo that is named apart from them."""
    stocks, cargoes = b.all(Stock, "cars"), b.all(Stock, "with")
    if b.command.verb == "make":  # what goes in and what comes out are one piece of work
        counted = next((some.number for some in (*stocks, *cargoes) if some.number), None)
        named = [some.cargo for some in (*stocks, *cargoes) if some.cargo]
        product = product_of(b.draft.world, *named) if named else None
        return [Stock(cargo=product, count=counted, more=any(some.more for some in stocks))]
    cargoes = cargoes or (stocks[1:] if len(stocks) == 2 and not stocks[0].cargo and b.command.verb == "load" else ())
    if cargoes and cargoes[0].cargo:
        cars = stocks[0] if stocks else Stock()
        return [
            replace(some, count=some.count or cars.count, at=cars.at, more=cars.more, definite=cars.definite)
            for some in cargoes
        ]
    fetched = [cars for c in b.draft.line[: b.draft.place] if c.verb == "pickup" for cars in c.cars]
    if b.command.verb == "drop" and stocks == (Stock(definite=True),) and len(fetched) == 1 and fetched[0].car:
        return [Stock(fetched[0].car, definite=True)]  # "them" is not the rest of the train
    return list(stocks) or [Stock(definite=True)]


def _as_terms(b: Bound) -> bool:
    """With no train to do it, work on a cargo is something that an order must have."""
    draft, verb, command = b.draft, b.command.verb, b.command
    if verb == "make" and (cars := _loads(b)[0]).cargo and not any(not stop.planned for stop in draft.plan.stops):
        if (city := b.city("at")) and not draft.world.factory(city, cars.cargo):
            raise Refusal(note("no-factory", city=city, cargo=cars.cargo, sources=draft.world.sources(cars.cargo)))
        if (time := b.time("time") or b.time("start")) is not None:
            draft.make(AddLimit(MakeAt(cars.cargo, time)))
        if not any(goal.cargo == cars.cargo for goal in draft.plan.goals):
            draft.make(AddGoal(Goal(cars.cargo, cars.number)))
        return True
    wanted = [g for g in draft.plan.goals if g.cargo and command.cargo in (None, g.cargo) and not g.made]
    kinds = {cars.car for cars in command.cars} - {None}
    wanted = [goal for goal in wanted if not kinds or draft.world.car_for[goal.cargo or ""] in kinds]
    if verb == "unload" and (wanted := [g for g in wanted if command.city("at") in (None, g.to)]):
        _loads(b)
        b.city("at")
        refuse_a_part(b, wanted)
        for goal in wanted:
            draft.make(ChangeGoal(replace(goal, unload=True, unload_by=b.time("by") or goal.unload_by)))
        return True
    dictating = any(later.verb == "go" for later in draft.later)
    if verb in ("load", "pickup") and command.cargo and command.has("start", "time") and not dictating:
        cars, start, city = _loads(b)[0], b.time("start") or b.time("time"), b.city("at")
        origin = city if city and draft.world.sources(command.cargo) != (city,) else None
        for goal in wanted:
            draft.make(ChangeGoal(replace(goal, start=start, origin=origin or goal.origin)))
        if not wanted:
            draft.make(AddGoal(Goal(cars.cargo, cars.number, start=start, origin=origin)))
        return True
    return False


def _in_yard(b: Bound) -> bool:
    """Add the work, if it names a city and a cargo, and the cars for it are standing there with no engine."""
    draft, action, city = b.draft, ACTIONS[b.command.verb], b.command.city("at")
    if action not in WORK or not city or len(_loads(b)) != 1 or not (cargo := _loads(b)[0].cargo):
        return False
    world, table, count = draft.world, draft.view.timetable, _loads(b)[0].number
    car, yard, factory = world.car_for[cargo], table.yard(city), world.factory(city, cargo)
    ready = count_of(yard, car, cargo if action is Action.UNLOAD else None)
    if action is Action.MAKE:
        ready = min(ready, count_of(yard, None, factory.takes)) if factory else 0
    attended = any(lot.engine and (lot.city, lot.cars.car) == (city, car) for lot in table.lots)
    if ready < (count or 1) or attended or (action is Action.LOAD and cargo not in world.city[city].warehouses):
        return False
    stop = draft.make(InsertStop(Stop(None, b.city("at") or city)))
    draft.make(AddWork(stop, Work(action, car, cargo, count)))
    draft.attend(dictating=True, city=city)
    return True


def _timed(b: Bound, ids: list[int]) -> None:
    """The times are those of the last piece of work, which is the one that was named."""
    draft = b.draft
    for event in [e for e in draft.view.timetable.events if e.step.part in ids and not e.step.to][-1:]:
        length, opens = event.end - event.start, b.time("earliest")
        said = b.time("start") or b.time("time", event.start) or 0
        start = max(said, (opens or 0) - length, _in_turn(b, event))
        piece = next(work for work in draft.plan.stop(event.step.part).work if work.id == event.step.part)
        if start:
            draft.make(ChangeWork(replace(piece, not_before=start)))
        end = max(start, event.start) + length
        if (due := b.time("by", end)) is not None:
            draft.tell(note("work-late" if end > due + 1e-9 else "work-in-time", time=end, by=due))
        elif said and said < max(start, event.start):
            draft.tell(note("work-starts-later", time=max(start, event.start), said=said))


def _in_turn(b: Bound, event: Event) -> float:
    """When all that it is to come after is done. A place that it can't have is refused."""
    start, engines = 0.0, [event.step.engine or ""]
    for role, names in ranks(b):
        times = anchors(b.draft.view.timetable, names, engines, [event])
        if role == "after" and times:
            start = max(start, min(times) if names <= b.draft.world.city.keys() else max(times))
        elif event.end > max(times, default=-1) and not (role == "before" and b.draft.later):
            b.refuse(role)
    return start if start > event.start else 0


def _by_train(b: Bound, train: Train, number: int, crew: int) -> None:
    """Work is done where the speaker says, at a call already planned if it can be; else the engine goes there."""
    verb, places, loads = b.command.verb, b.cities("at", engine=train.engine), _loads(b)
    # Of engines that travel together, one with no cars only goes along.
    others = any(b.draft.view.timetable.train(engine) for engine in b.command.engines() if engine != train.engine)
    if others and not (train.call.train or verb == "pickup") and (train.index or verb in ("drop", "unload")):
        return
    if crew > 1 and verb == "pickup" and number and (loads[0].definite or not loose(train, loads[0])) and not places:
        return
    places = places[number : number + 1] if crew > 1 and len(places) == crew else places
    path = b.draft.view.path(train.engine)
    elsewhere = len(places) == 1 and places[0] not in path
    if not (elsewhere and inserted(b, train, places)):
        for city in (city for city in b.cities("after") if city not in path):
            train.go(city)
    for n, cars in enumerate(loads):
        for place in (places[n : n + 1] if len(places) == len(loads) else places) or (None,):
            # In "load the Elmira boxcars", Elmira is only where they came from.
            where = place if verb != "pickup" and cars.definite and cars.car else cars.at or place
            tries = (partial(_at, train, train.index, *way, cars, verb) for way in _ways(b, train, where, cars))
            b.draft.first_that_works(*tries)
    go_on_to(b, train)


def _ways(b: Bound, train: Train, place: str | None, cars: Stock) -> list[tuple[Train | str | None, bool]]:
    """Where to try the work, in order: at an earlier call, in a city, or here; and whether the train may roam."""
    passed = [(other, False) for other in train.earlier() if place in (None, other.city)]
    early = b.flag("first") or b.command.has("before")
    onward = b.flag("last") or b.command.has("after")
    if place and place != train.city:
        upcoming = place in b.draft.view.path(train.engine)[train.index :]
        return [(place, False), *passed] if upcoming or onward else [*passed, (place, False)]
    if place:
        return [(None, False)]
    if early:
        return [*passed[:-1], (None, False), *passed[-1:]]
    # With no place said, the cars or the cargo say where: at a call just made, or at the nearest place ahead.
    spoken_of = [(b.draft.focus.city, False)] * (b.command.verb == "pickup" and cars.definite)
    return [(None, False), *([] if onward else passed), *spoken_of, (None, True)]


def _at(train: Train, index: int, where: Train | str | None, roaming: bool, cars: Stock, verb: str) -> None:
    train.index = index
    if isinstance(where, str):
        train.go(where)
    KINDS[verb](where if isinstance(where, Train) else train, cars, roaming)


def _pick_up(train: Train, cars: Stock, roaming: bool) -> None:
    held = fitting(cars, train.call.train)
    again = [w for w in train.work(Action.COUPLE, cars.car) if w.cargo == cars.cargo and not cars.more]
    if again and cars.count != "rest":  # said again, perhaps with another number
        count = None if cars.count == "all" else cars.number or again[-1].count
        train.draft.make(ChangeWork(replace(again[-1], count=count)))
        train.draft.mention(again[-1].id)
        return
    if cars.definite and len(train.draft.focus.engines) < 2:
        shunting.take_from_others(train, cars)
    fillable = cars.cargo and train.has(train.world.car_for[cars.cargo], None)
    has_them = total(held) >= (cars.number or 1) and (cars.cargo or cars.definite) and not cars.more
    if loose(train, cars) or fillable or not has_them:
        shunting.fetch(train, cars, roaming, None)


def _load(train: Train, cars: Stock, roaming: bool) -> None:
    world, here = train.world, train.world.city[train.city]
    supplied = (*here.warehouses, *(factory.makes for factory in here.factories))
    offered = [cargo for cargo in supplied if cars.car in (None, world.car_for[cargo])]
    wanted = [cargo.name for cargo in world.cargoes if train.wanted(cargo.name) and cars.car in (None, cargo.car)]
    # A warehouse merely passed is no evidence against the orders.
    plain = len(offered) == 1 and (train.at_end or not wanted)
    cargo = cars.cargo or next((c for c in offered if c in wanted or plain), None)
    if cargo is None and not offered and not train.call.train and loose(train, cars) and not cars.definite:
        return _pick_up(train, cars, False)  # "load up two boxcars", where there is only a yard
    if cargo is None and not (roaming and len(wanted) == 1):
        raise Refusal(note("which-cargo", cargoes=offered or list(world.car_for)), asks="with")
    cargo = cargo or wanted[0]
    car = world.car_for[cargo]
    if cars.definite and not train.has(car, None) and not train.work(Action.UNCOUPLE):
        shunting.take_from_others(train, Stock(car, loaded=False))
        cars = replace(cars, count=cars.count or train.spare(car, None) * bool(cars.car) or None)
    afresh = cars.more or train.work(Action.UNLOAD, car)
    done = 0 if afresh else train.done(Action.LOAD, car, cargo) + train.done(Action.MAKE, car, cargo)
    if not done or done < (cars.number or done + train.has(car, None)):
        shunting.fill(train, cargo, cars.number and cars.number - done, roaming)
    return None


def _make(train: Train, cars: Stock, roaming: bool) -> None:
    held = {some.cargo for some in train.call.train if some.cargo}
    sites = [(city, f) for city, f in train.world.factories(cars.cargo) if cars.cargo or f.takes in (held or [f.takes])]
    if not sites:
        raise Refusal(note("nothing-to-make"))
    product = max(sites, key=lambda site: site[0] == train.city)[1].makes
    if roaming and (cars.cargo or held):
        train.go(train.nearest([city for city, _ in train.world.factories(product)]))
    if not train.done(Action.MAKE, None, product) or cars.more:
        shunting.make(train, product, cars.number)


def _has_done(train: Train, action: Action, cars: Stock) -> bool:
    return any(cars.fits(Cars(work.car or "", work.cargo, 0)) for work in train.work(action))


def _unload(train: Train, cars: Stock, roaming: bool) -> None:
    full = replace(cars, loaded=True)
    there = fitting(full, train.call.train) or fitting(full, train.call.yard)
    if not there and not _has_done(train, Action.UNLOAD, cars) and not train.work(Action.MAKE):
        raise Refusal(note("nothing-to-unload", engine=train.engine, city=train.city))
    share_out(train, Action.UNLOAD, there, cars.number)


def _drop(train: Train, cars: Stock, roaming: bool) -> None:
    held = fitting(cars, train.call.train)
    if not held and not _has_done(train, Action.UNCOUPLE, cars):
        lacking = Cars(cars.car or "", cars.cargo, 0)
        raise Refusal(note("not-in-train", engine=train.engine, city=train.city, cars=lacking))
    done = sum(train.done(Action.UNCOUPLE, some.car, some.cargo) for some in held)
    if cars.more or not done or (cars.number or done + 1) > done:
        share_out(train, Action.UNCOUPLE, held, cars.number)


KINDS: dict[str, Callable[[Train, Stock, bool], None]] = {
    "pickup": _pick_up,
    "drop": _drop,
    "load": _load,
    "unload": _unload,
    "make": _make,
}
