"""How a train comes by the cars that a description calls for.

With `roaming`, the speaker named no place, so the train may go to where they are.
"""

from dataclasses import replace

from domain.changes.train import Train
from domain.descriptions import Stock
from domain.notes import note
from domain.plan.edits import AddWork, InsertStop, Refusal
from domain.plan.parts import Stop, Work
from domain.plan.steps import Action
from domain.world import Cars


def fitting(cars: Stock, among: tuple[Cars, ...]) -> list[Cars]:
    """Those that fit a description, the loaded first."""
    return sorted(filter(cars.fits, among), key=lambda some: some.cargo is None)


def total(cars: list[Cars]) -> int:
    return sum(some.count for some in cars)


def loose(train: Train, cars: Stock) -> list[Cars]:
    spare = [replace(some, count=train.spare(some.car, some.cargo)) for some in fitting(cars, train.call.yard)]
    useful = {train.world.car_for[goal.cargo] for goal in train.draft.plan.goals if goal.cargo}
    # "A boxcar" is an empty one, unless the speaker points at what is there.
    left = {(s.car, s.cargo) for s in train.draft.view.flat.steps if (s.action, s.at) == (Action.UNCOUPLE, train.city)}

    def rank(some: Cars) -> tuple[bool, ...]:
        return (
            cars.definite and (some.car, some.cargo) not in left,
            bool(some.cargo) != cars.definite,
            some.car not in useful,
        )

    return sorted((some for some in spare if some.count), key=rank)


def take_from_others(train: Train, cars: Stock) -> None:
    """An engine whose journey ends here leaves the cars that this one is to have."""
    if fitting(cars, train.call.train) or (loose(train, cars) and not (cars.pronoun and cars.definite)):
        return
    for engine, calls in train.draft.view.calls.items():
        held = fitting(cars, calls[-1].train)
        if held and engine != train.engine and calls[1:] and calls[-1].city == train.city:
            train.draft.pin(engine)
            share_out(Train(train.draft, engine), Action.UNCOUPLE, held, min(cars.number or 0, total(held)) or None)
            return


def take_along(train: Train, cars: Stock, toward: str | None) -> None:
    """See that the train leaves with these cars: it may have them already, or too many."""
    held = fitting(cars, train.call.train)
    enough = held and not cars.more and total(held) >= (cars.number or 1)
    if cars.pronoun and cars.number is None and not cars.at:
        for some in loose(train, cars) if not held else []:
            if some.cargo:
                train.couple(some.car, some.cargo, None)
    elif enough and (cars.at != train.city or train.work(Action.COUPLE)):
        surplus = total(held) - (cars.number or total(held))
        if surplus and not cars.definite and held[0].cargo and not cars.pronoun:
            share_out(train, Action.UNCOUPLE, held[::-1], surplus)
    elif not _are_elsewhere(train, cars):
        missing = replace(cars, count=cars.number - total(held)) if cars.number and held and not cars.more else cars
        passed = next((other for other in train.earlier() if other.city == cars.at), None)
        if cars.at and not passed:
            train.go(cars.at)
        fetch(passed or train, missing, not cars.at, toward)


def _are_elsewhere(train: Train, cars: Stock) -> bool:
    """ "With the boxcars" also holds if the train gets them further on, or if another engine has them."""
    calls = train.draft.view.calls
    trains = [call.train for call in calls[train.engine][train.index + 1 :]]
    trains += [own[-1].train for engine, own in calls.items() if engine != train.engine and not cars.cargo]
    return cars.definite and not cars.at and not loose(train, cars) and any(fitting(cars, held) for held in trains)


def fetch(train: Train, cars: Stock, roaming: bool, toward: str | None) -> None:
    if cars.cargo and cars.definite and not train.has(None, cars.cargo):
        _take_over(train, cars.cargo)
    there = loose(train, cars)
    if there and (there[0].count >= (cars.number or 1) or not (roaming or cars.cargo)):
        some = there[0]
        cargoes = [] if cars.definite or cars.count else [c.name for c in train.world.cargoes if c.car == some.car]
        needed = sum(map(train.wanted, cargoes))
        train.couple(some.car, some.cargo, cars.number or (needed if 0 < needed < some.count else None))
    elif cars.cargo:
        _fetch_cargo(train, cars, cars.cargo, roaming, toward)
    elif roaming and (car := cars.car or _usual_car(train)):
        train.gather(car, train.has(car, None) + (cars.number or 1), toward)
    else:
        raise train.too_few(Cars(cars.car or "", None, 0))


def _usual_car(train: Train) -> str | None:
    kinds = {train.world.car_for[g.cargo] for g in train.draft.plan.goals if g.cargo} or set(train.world.car_kinds)
    return kinds.pop() if len(kinds) == 1 else None


def _fetch_cargo(train: Train, cars: Stock, cargo: str, roaming: bool, toward: str | None) -> None:
    if not cars.more and train.has(None, cargo) >= (cars.number or 1) and train.done(Action.LOAD, None, cargo):
        return
    due = {goal.to for goal in train.draft.plan.goals if goal.cargo == cargo}
    lots = train.draft.view.timetable.lots
    stranded = [lot.city for lot in lots if lot.cars.cargo == cargo and not lot.engine and lot.city not in due]
    fresh_will_do = not cars.definite and train.city in train.world.sources(cargo)
    if roaming and stranded and train.city not in stranded and not fresh_will_do:
        train.seek(stranded, toward)
        fetch(train, cars, False, toward)
    else:
        fill(train, cargo, cars.number, roaming)


def _take_over(train: Train, cargo: str) -> None:
    """ "The juice" may be in another engine's train. That engine leaves it where its own journey ends."""
    due = {goal.to for goal in train.draft.plan.goals if goal.cargo == cargo}
    lots = [lot for lot in train.draft.view.timetable.lots if lot.cars.cargo == cargo and lot.city not in due]
    able = train.city in train.world.sources(cargo) and train.has(train.world.car_for[cargo], None)
    for lot in lots if all(lot.engine for lot in lots) and not able else ():
        if lot.engine and lot.engine != train.engine:
            Train(train.draft, lot.engine).do(Action.UNCOUPLE, lot.cars.car, cargo, lot.cars.count)


def fill(train: Train, cargo: str, count: int | None, roaming: bool) -> None:
    """Load or make so many cars, or all the empty ones, fetching them if the train has none."""
    world, car, sources = train.world, train.world.car_for[cargo], train.world.sources(cargo)
    source = train.nearest(sources) if roaming and sources else train.city
    if not world.warehouses(cargo) or world.factory(source, cargo):
        train.go(source)
        return make(train, cargo, count)
    if source not in sources:
        raise Refusal(note("no-warehouse", city=source, cargo=cargo, sources=sources))
    if source == train.city and not train.has(car, None) and train.done(Action.UNCOUPLE, car, None):
        # The cars that it has just left are loaded where they stand.
        stop = train.draft.make(InsertStop(Stop(None, source)))
        train.draft.make(AddWork(stop, Work(Action.LOAD, car, cargo, count)))
        return None
    needed = count or train.has(car, None) or min(train.wanted(cargo), world.max_loaded_cars) or 1
    train.gather(car, needed, source, roaming)
    train.go(source)
    return train.do(Action.LOAD, car, cargo, None if count == train.has(car, None) else count)


def make(train: Train, product: str, count: int | None) -> None:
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
        fill(warehouse, raw, batch - supply, False)
        train.draft.leap = True
    train.gather(car, batch, detour=False)
    train.do(Action.MAKE, car, product, count if count != min(empties, supply) else None)


def share_out(train: Train, action: Action, there: list[Cars], count: int | None) -> None:
    """Do this to so many of the cars, or to all, beginning with those that are due here."""
    if there and count and count > total(there):
        raise Refusal(note("train-has-only", engine=train.engine, cars=there))
    due = {goal.cargo for goal in train.draft.plan.goals if goal.to == train.city}
    left = count or total(there)
    for some in sorted(there, key=lambda some: some.cargo not in due):
        if share := min(left, some.count):
            train.do(action, some.car, some.cargo, share if count else None)
            left -= share
