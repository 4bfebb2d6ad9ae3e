"""What a description of cars comes to in a train or a yard, for each kind of work.

With `roaming`, the speaker named no place, so the train may go to where the work can be done.
"""

from collections.abc import Callable
from dataclasses import replace

from domain.meaning import Clause, Stock
from domain.notes import note
from domain.plan.edits import AddWork, ChangeWork, InsertStop, Refusal
from domain.plan.parts import Stop, Work
from domain.plan.steps import Action
from domain.query.rows import fits
from domain.resolve.times import time_in
from domain.resolve.train import Train
from domain.world import Cars, World

ACTIONS = {
    "pickup": Action.COUPLE,
    "drop": Action.UNCOUPLE,
    "load": Action.LOAD,
    "unload": Action.UNLOAD,
    "make": Action.MAKE,
}


def check_fit(world: World, cars: Stock) -> None:
    if cars.car and cars.cargo and world.car_for[cars.cargo] != cars.car:
        raise Refusal(note("wrong-car", cargo=cars.cargo, car=world.car_for[cars.cargo], said=cars.car))


def fitting(cars: Stock, among: tuple[Cars, ...]) -> list[Cars]:
    """Those that fit a description, the loaded first."""
    return sorted((some for some in among if fits(cars, some)), key=lambda some: some.cargo is None)


def _total(cars: list[Cars]) -> int:
    return sum(some.count for some in cars)


def _loose(train: Train, cars: Stock) -> list[Cars]:
    spare = [replace(some, count=train.spare(some.car, some.cargo)) for some in fitting(cars, train.call.yard)]
    useful = {train.world.car_for[goal.cargo] for goal in train.r.plan.goals if goal.cargo}
    # "A boxcar" is an empty one, unless the speaker points at what is there.
    return sorted((c for c in spare if c.count), key=lambda c: (bool(c.cargo) != cars.definite, c.car not in useful))


def take_along(train: Train, cars: Stock, only: bool, toward: str | None) -> None:
    """See that the train leaves with these cars: it may have them already, or too many."""
    check_fit(train.world, cars)
    held = fitting(cars, train.call.train)
    enough = held and not cars.more and _total(held) >= (cars.number or 1)
    if cars.pronoun and cars.number is None and not cars.at:
        for some in _loose(train, cars) if not held and cars.plural else []:
            if some.cargo:
                train.couple(some.car, some.cargo, None)
    elif enough and (cars.at != train.city or train.work(Action.COUPLE)):
        surplus = _total(held) - (cars.number or _total(held))
        if surplus and not cars.definite and (only or (held[0].cargo and cars.count and not cars.pronoun)):
            _each(train, Action.UNCOUPLE, held[::-1], surplus)
    elif not _are_elsewhere(train, cars):
        missing = replace(cars, count=cars.number - _total(held)) if cars.number and held and not cars.more else cars
        passed = next((other for other in train.earlier() if other.city == cars.at), None)
        if cars.at and not passed:
            train.go(cars.at)
        _fetch(passed or train, missing, not cars.at, toward)


def _are_elsewhere(train: Train, cars: Stock) -> bool:
    """ "With the boxcars" also holds if the train gets them further on, or if another engine has them."""
    calls = train.r.view.calls
    trains = [call.train for call in calls[train.engine][train.index + 1 :]]
    trains += [own[-1].train for engine, own in calls.items() if engine != train.engine and not cars.cargo]
    return cars.definite and not cars.at and not _loose(train, cars) and any(fitting(cars, held) for held in trains)


def pick_up(train: Train, cars: Stock, clause: Clause, roaming: bool) -> None:
    held, loose = fitting(cars, train.call.train), _loose(train, cars)
    again = [w for w in train.work(Action.COUPLE, cars.car) if w.cargo == cars.cargo and not cars.more]
    if again and cars.count != "rest":  # said again, perhaps with another number
        count = None if cars.count == "all" else cars.count if isinstance(cars.count, int) else again[-1].count
        train.r.make(ChangeWork(replace(again[-1], count=count)))
        return
    fillable = cars.cargo and train.has(train.world.car_for[cars.cargo], None)
    has_them = _total(held) >= (cars.number or 1) and (cars.cargo or cars.definite) and not cars.more
    if loose or fillable or not has_them:
        _fetch(train, cars, roaming, None)


def _fetch(train: Train, cars: Stock, roaming: bool, toward: str | None) -> None:
    world = train.world
    if cars.cargo and cars.definite and not train.has(None, cars.cargo):
        _take_over(train, cars.cargo)
    loose = _loose(train, cars)
    if loose and (loose[0].count >= (cars.number or 1) or not (roaming or cars.cargo)):
        some = loose[0]
        cargoes = [] if cars.definite or cars.count else [c.name for c in world.cargoes if c.car == some.car]
        needed = sum(map(train.wanted, cargoes))
        train.couple(some.car, some.cargo, cars.number or (needed if 0 < needed < some.count else None))
    elif cars.cargo:
        _fetch_cargo(train, cars, cars.cargo, roaming, toward)
    elif roaming and (car := cars.car or _usual_car(train)):
        train.gather(car, train.has(car, None) + (cars.number or 1), toward)
    else:
        raise train.too_few(Cars(cars.car or "", None, 0))


def _usual_car(train: Train) -> str | None:
    kinds = {train.world.car_for[goal.cargo] for goal in train.r.plan.goals if goal.cargo} or set(train.world.car_kinds)
    return kinds.pop() if len(kinds) == 1 else None


def _fetch_cargo(train: Train, cars: Stock, cargo: str, roaming: bool, toward: str | None) -> None:
    if not cars.more and train.has(None, cargo) >= (cars.number or 1) and train.done(Action.LOAD, None, cargo):
        return
    due = {goal.to for goal in train.r.plan.goals if goal.cargo == cargo}
    lots = train.r.view.timetable.lots
    stranded = [lot.city for lot in lots if lot.cars.cargo == cargo and not lot.engine and lot.city not in due]
    fresh_will_do = not cars.definite and train.city in train.world.sources(cargo)
    if roaming and stranded and train.city not in stranded and not fresh_will_do:
        train.seek(stranded, toward)
        _fetch(train, cars, False, toward)
    else:
        _fill(train, cargo, cars.number, roaming)


def _take_over(train: Train, cargo: str) -> None:
    """ "The juice" may be in another engine's train. That engine leaves it where its own journey ends."""
    due = {goal.to for goal in train.r.plan.goals if goal.cargo == cargo}
    lots = [lot for lot in train.r.view.timetable.lots if lot.cars.cargo == cargo and lot.city not in due]
    able = train.city in train.world.sources(cargo) and train.has(train.world.car_for[cargo], None)
    for lot in lots if all(lot.engine for lot in lots) and not able else ():
        if lot.engine and lot.engine != train.engine:
            Train(train.r, lot.engine).do(Action.UNCOUPLE, lot.cars.car, cargo, lot.cars.count)


def _fill(train: Train, cargo: str, count: int | None, roaming: bool, start: float = 0) -> None:
    """Load or make so many cars, or all the empty ones, fetching them if the train has none."""
    world, car, sources = train.world, train.world.car_for[cargo], train.world.sources(cargo)
    source = train.nearest(sources) if roaming and sources else train.city
    if not world.warehouses(cargo) or world.factory(source, cargo):
        train.go(source)
        return _make(train, cargo, count, start)
    if source not in sources:
        raise Refusal(note("no-warehouse", city=source, cargo=cargo, sources=sources))
    if source == train.city and not train.has(car, None) and train.done(Action.UNCOUPLE, car, None):
        # The cars that it has just left are loaded where they stand.
        stop = train.r.make(InsertStop(Stop(None, source)))
        train.r.make(AddWork(stop, Work(Action.LOAD, car, cargo, count, start)))
        return None
    needed = count or train.has(car, None) or min(train.wanted(cargo), world.max_loaded_cars) or 1
    train.gather(car, needed, source, roaming)
    train.go(source)
    return train.do(Action.LOAD, car, cargo, None if count == train.has(car, None) else count, start)


def _make(train: Train, product: str, count: int | None, start: float) -> None:
    """Its raw cargo and its cars may be added to calls already made."""
    world, factory = train.world, train.world.factory(train.city, product)
    if factory is None:
        raise Refusal(note("no-factory", city=train.city, cargo=product, sources=world.sources(product)))
    car, raw = world.car_for[product], factory.takes
    empties, supply = train.has(car, None) + train.spare(car, None), train.has(None, raw) + train.spare(None, raw)
    batch = count or min(empties or train.wanted(product) or supply, supply or empties) or train.wanted(product) or 1
    if supply < batch:
        warehouse = next((t for t in (train, *train.earlier()) if raw in world.city[t.city].warehouses), None)
        if warehouse is None:
            raise Refusal(note("no-raw", cargo=raw, product=product, sources=world.sources(raw)))
        _fill(warehouse, raw, batch - supply, False)
        train.r.leap = True
    train.gather(car, batch, detour=False)
    train.do(Action.MAKE, car, product, count if count != min(empties, supply) else None, start)


def load(train: Train, cars: Stock, clause: Clause, roaming: bool) -> None:
    world, here = train.world, train.world.city[train.city]
    supplied = (*here.warehouses, *(factory.makes for factory in here.factories))
    offered = [cargo for cargo in supplied if cars.car in (None, world.car_for[cargo])]
    wanted = [cargo.name for cargo in world.cargoes if train.wanted(cargo.name) and cars.car in (None, cargo.car)]
    # A warehouse merely passed is no evidence against the goals.
    plain = len(offered) == 1 and (train.at_end or not wanted or clause.has("at"))
    cargo = cars.cargo or next((c for c in offered if c in wanted or plain), None)
    if cargo is None and not offered and not train.call.train and _loose(train, cars) and not cars.definite:
        return pick_up(train, cars, clause, False)  # "load up two boxcars", where there is only a yard
    if cargo is None and not (roaming and len(wanted) == 1):
        raise Refusal(note("which-cargo", cargoes=offered or list(world.car_for)), asks="cars")
    cargo = cargo or wanted[0]
    car = world.car_for[cargo]
    afresh = cars.more or train.work(Action.UNLOAD, car)
    done = 0 if afresh else train.done(Action.LOAD, car, cargo) + train.done(Action.MAKE, car, cargo)
    if not done or done < (cars.number or done + train.has(car, None)):
        _fill(train, cargo, cars.number and cars.number - done, roaming, time_in(train.r, clause, "start") or 0)
    return None


def make(train: Train, cars: Stock, clause: Clause, roaming: bool) -> None:
    world, named = train.world, [some.cargo for some in clause.cars if some.cargo]
    held = {some.cargo for some in train.call.train if some.cargo}
    sites = [(city, f) for city, f in world.factories() if f.makes in named]
    sites = sites or [(city, f) for city, f in world.factories() if f.takes in (named or held or [f.takes])]
    if not sites:
        raise Refusal(note("not-made", cargo=named[-1]) if named else note("nothing-to-make"))
    product = max(sites, key=lambda site: (site[1].makes in named[-1:], site[0] == train.city))[1].makes
    if roaming and (named or held):
        train.go(train.nearest([city for city, _ in world.factories(product)]))
    if not train.done(Action.MAKE, None, product) or cars.more:
        count = next((some.number for some in clause.cars[::-1] if some.number), None)
        _make(train, product, count, time_in(train.r, clause, "start", "time") or 0)


def unload(train: Train, cars: Stock, clause: Clause, roaming: bool) -> None:
    full = replace(cars, loaded=True)
    there = fitting(full, train.call.train) or fitting(full, train.call.yard)
    if not there and not train.work(Action.UNLOAD) and not train.work(Action.MAKE):
        raise Refusal(note("nothing-to-unload", engine=train.engine, city=train.city))
    _each(train, Action.UNLOAD, there, cars.number)


def drop(train: Train, cars: Stock, clause: Clause, roaming: bool) -> None:
    held = fitting(cars, train.call.train)
    if not held and not train.work(Action.UNCOUPLE):
        lacking = Cars(cars.car or "", cars.cargo, 0)
        raise Refusal(note("not-in-train", engine=train.engine, city=train.city, cars=lacking))
    done = sum(train.done(Action.UNCOUPLE, some.car, some.cargo) for some in held)
    if cars.more or not done or (cars.number or done + 1) > done:
        _each(train, Action.UNCOUPLE, held, cars.number)


def _each(train: Train, action: Action, there: list[Cars], count: int | None) -> None:
    if there and count and count > _total(there):
        raise Refusal(note("train-has-only", engine=train.engine, cars=there))
    due = {goal.cargo for goal in train.r.plan.goals if goal.to == train.city}
    left = count or _total(there)
    for some in sorted(there, key=lambda some: some.cargo not in due):
        if share := min(left, some.count):
            train.do(action, some.car, some.cargo, share if count else None)
            left -= share


WORK: dict[str, Callable[[Train, Stock, Clause, bool], None]] = {
    "pickup": pick_up,
    "drop": drop,
    "load": load,
    "unload": unload,
    "make": make,
}
