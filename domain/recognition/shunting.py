"""What a description of cars comes to in a train or a yard, for each kind of work."""

from collections.abc import Callable
from dataclasses import replace

from domain.meaning import Order, Stock, Verb
from domain.notes import note
from domain.plan.steps import Action
from domain.recognition.draft import Refusal
from domain.recognition.train import Train
from domain.world import Cars, World


def check_fit(world: World, cars: Stock) -> None:
    if cars.car and cars.cargo and world.car_for[cars.cargo] != cars.car:
        raise Refusal(note("wrong-car", cargo=cars.cargo, car=world.car_for[cars.cargo], said=cars.car))


def _number(cars: Stock) -> int | None:
    """The count that was said. A singular noun says one."""
    if isinstance(cars.count, int):
        return cars.count
    return 1 if cars.car and not cars.plural and cars.count is None else None


def _fitting(cars: Stock, among: tuple[Cars, ...]) -> list[Cars]:
    """Those that fit a description, the loaded first."""
    fit = [
        c
        for c in among
        if cars.car in (None, c.car) and cars.cargo in (None, c.cargo) and cars.loaded in (None, bool(c.cargo))
    ]
    return sorted(fit, key=lambda some: some.cargo is None)


def _total(cars: list[Cars]) -> int:
    return sum(some.count for some in cars)


def _loose(train: Train, cars: Stock) -> list[Cars]:
    yard = train.draft.leaving(train.engine, train.stop).yard(train.city)
    spare = [replace(some, count=train.spare(some.car, some.cargo)) for some in _fitting(cars, yard)]
    useful = {train.world.car_for[goal.cargo] for goal in train.draft.plan.goals if goal.cargo}
    # "A boxcar" is an empty one, unless the speaker points at what is there.
    return sorted(
        (some for some in spare if some.count), key=lambda c: (bool(c.cargo) != cars.definite, c.car not in useful)
    )


def take_along(train: Train, cars: Stock, order: Order, toward: str | None) -> None:
    """See that the train leaves with these cars: it may have them already, or too many."""
    check_fit(train.world, cars)
    held, number = _fitting(cars, train.cars), _number(cars)
    if cars.pronoun and number is None and not cars.at:
        loaded = [some for some in _loose(train, cars) if some.cargo] if not held and cars.plural else []
        for some in loaded:
            train.couple(some.car, some.cargo, some.count, assumed=True)
    elif (
        held
        and not cars.more
        and _total(held) >= (number or 1)
        and not (cars.at and not train.count(Action.COUPLE) and cars.at == train.city)
    ):
        picky = held[0].cargo is not None or bool({"only", "just"} & set(order.marks))
        if isinstance(cars.count, int) and not cars.definite and picky and _total(held) > cars.count:
            _leave(train, held[::-1], _total(held) - cars.count)
    elif not (cars.definite and not cars.at and not cars.cargo and _with_another_engine(train, cars)):
        missing = replace(cars, count=number - _total(held), more=True) if number and held and not cars.more else cars
        passed = next((other for other in train.earlier() if other.city == cars.at), None)
        if cars.at and not passed:
            train.go(cars.at)
        _fetch(passed or train, missing, not cars.at, toward)


def _with_another_engine(train: Train, cars: Stock) -> bool:
    """ "Both engines and the boxcars go on" holds if any engine has them."""
    others = [e for e in train.draft.plan.moving_engines if e != train.engine]
    return not _loose(train, cars) and any(_fitting(cars, train.draft.timetable.train(engine)) for engine in others)


def pick_up(train: Train, cars: Stock, order: Order, roaming: bool) -> None:
    check_fit(train.world, cars)
    held = _fitting(cars, train.cars)
    index = train.did(Action.COUPLE, cars.car, cars.cargo) if not cars.more and "literal" not in order.marks else None
    if index is not None and not (cars.pronoun and _loose(train, cars) and cars.count is not None and cars.definite):
        # Said again, perhaps with another number.
        step = train.draft.plan.steps[index]
        count = step.count + train.spare(step.car, step.cargo) if cars.count in ("all", "rest") else cars.count
        if isinstance(count, int) and step.car:
            if count > (there := step.count + train.spare(step.car, step.cargo)):
                raise train.too_few(Cars(step.car, step.cargo, there))
            train.draft.change(index, replace(step, count=count))
    elif not (
        held
        and not cars.more
        and _total(held) >= (_number(cars) or 1)
        and (cars.cargo or cars.definite)
        and not _loose(train, cars)
        and not train.has(train.world.car_for.get(cars.cargo or "", "-"), None)
    ):
        _fetch(train, cars, roaming, None)


def _hand_over(train: Train, cargo: str) -> None:
    """ "The juice" may be in another engine's train. That engine leaves it where its own journey ends."""
    draft = train.draft
    due = {goal.to for goal in draft.plan.goals if goal.cargo == cargo}
    lots = [lot for lot in draft.timetable.lots if lot.cars.cargo == cargo and lot.city not in due]
    able = train.city in train.world.sources(cargo) and train.has(train.world.car_for[cargo], None)
    for lot in lots if all(lot.engine for lot in lots) and not able else ():
        if lot.engine and lot.engine != train.engine:
            Train(draft, lot.engine, len(draft.plan.moves(lot.engine))).do(
                Action.UNCOUPLE, lot.cars.car, cargo, lot.cars.count
            )


def _fetch(train: Train, cars: Stock, roaming: bool, toward: str | None) -> None:
    world, number = train.world, _number(cars)
    if cars.cargo and cars.definite and not train.has(None, cars.cargo):
        _hand_over(train, cars.cargo)
    loose = _loose(train, cars)
    if loose and (loose[0].count >= (number or 1) or not (roaming or cars.cargo)):
        some = loose[0]
        needed = (
            0 if cars.definite or cars.count else sum(train.wanted(c.name) for c in world.cargoes if c.car == some.car)
        )
        count = number or min(needed or some.count, some.count, world.max_loaded_cars if some.cargo else some.count)
        train.couple(some.car, some.cargo, count, assumed=number is None)
    elif (
        cars.cargo
        and (
            train.did(Action.LOAD, None, cars.cargo) is not None or train.did(Action.MAKE, None, cars.cargo) is not None
        )
        and not cars.more
        and train.has(None, cars.cargo) >= (number or 1)
    ):
        return
    elif cars.cargo:
        stranded = [lot.city for lot in train.draft.timetable.lots if lot.cars.cargo == cars.cargo and not lot.engine]
        if (
            roaming
            and stranded
            and train.city not in stranded
            and (cars.definite or train.city not in world.sources(cars.cargo))
        ):
            train.seek(train.nearest(stranded, toward), toward)
            _fetch(train, cars, False, toward)
        else:
            _fill(train, cars.cargo, number, roaming, None)
    elif roaming and (car := cars.car or (world.car_kinds[0] if len(world.car_kinds) == 1 else None)):
        train.gather(car, train.has(car, None) + (number or 1), toward)
    else:
        raise train.too_few(Cars(cars.car or "", None, 0))


def _fill(train: Train, cargo: str, number: int | None, roaming: bool, not_before: float | None) -> None:
    world = train.world
    sources = world.sources(cargo)
    if roaming and sources and train.city not in sources:
        source, car = train.nearest(sources), world.car_for[cargo]
        if world.warehouses(cargo):
            train.gather(
                car, number or train.has(car, None) or min(train.wanted(cargo), world.max_loaded_cars) or 1, source
            )
        train.go(source)
    if world.warehouses(cargo) and not world.factory(train.city, cargo):
        train.load(cargo, number, not_before, detour=roaming)
    else:
        train.make(cargo, number, not_before)


def load(train: Train, cars: Stock, order: Order, roaming: bool) -> None:
    world = train.world
    check_fit(world, cars)
    here = world.city[train.city]
    offered = [
        c for c in (*here.warehouses, *(f.makes for f in here.factories)) if cars.car in (None, world.car_for[c])
    ]
    wanted = [cargo.name for cargo in world.cargoes if train.wanted(cargo.name) and cars.car in (None, cargo.car)]
    cargo = cars.cargo or next((c for c in offered if c in wanted or len(offered) == 1), None)
    if (
        cargo
        and not cars.cargo
        and wanted
        and cargo not in wanted
        and train.stop < len(train.draft.stops(train.engine)) - 1
        and not order.at
    ):
        cargo = None  # a warehouse merely passed is no evidence against the goals
    if cargo is None and not offered and not train.cars and _loose(train, cars) and not cars.definite:
        return pick_up(train, cars, order, False)  # "load up two boxcars", where there is only a yard
    if cargo is None and not (roaming and len(wanted) == 1):
        raise Refusal(note("which-cargo", cargoes=offered or [c.name for c in world.cargoes]), asks=True)
    cargo = cargo or wanted[0]
    car, number = world.car_for[cargo], _number(cars)
    done = train.count(Action.LOAD, car, cargo) + train.count(Action.MAKE, car, cargo)
    if done and not cars.more and not train.count(Action.UNLOAD, car, cargo) and "literal" not in order.marks:
        if done >= (number or done + train.has(car, None)):
            return None
        number = number and number - done
    return _fill(train, cargo, number, roaming, order.depart)


def make(train: Train, cars: Stock, order: Order, roaming: bool) -> None:
    world = train.world
    named = [some.cargo for some in order.cars if some.cargo]
    held = {some.cargo for some in train.cars}
    fitting = [(city, f) for city, f in world.factories() if f.makes in named] or [
        (city, f) for city, f in world.factories() if f.takes in (named or held or [f.takes])
    ]
    if not fitting:
        raise Refusal(note("not-made", cargo=named[-1]) if named else note("nothing-to-make"))
    product = max(fitting, key=lambda pair: (pair[1].makes in named[-1:], pair[0] == train.city))[1].makes
    if roaming and (named or held - {None}):
        train.go(train.nearest([city for city, _ in world.factories(product)]))
    if not train.count(Action.MAKE, None, product) or cars.more or "literal" in order.marks:
        train.make(product, next(filter(None, map(_number, reversed(order.cars))), None), order.depart)


def unload(train: Train, cars: Stock, order: Order, roaming: bool) -> None:
    full = replace(cars, loaded=True)
    there = _fitting(full, train.cars) or _loose(train, full)
    if not there and not any(
        train.draft.plan.steps[n].action is Action.UNLOAD for n in train.draft.done_at(train.engine, train.stop)
    ):
        raise Refusal(note("nothing-to-unload", engine=train.engine, city=train.city))
    _each(train, Action.UNLOAD, there, cars, order.depart)


def drop(train: Train, cars: Stock, order: Order, roaming: bool) -> None:
    held = _fitting(cars, train.cars)
    said_again = any(
        train.draft.plan.steps[n].action is Action.UNCOUPLE for n in train.draft.done_at(train.engine, train.stop)
    )
    if not held and not said_again:
        raise Refusal(
            note("not-in-train", engine=train.engine, city=train.city, cars=Cars(cars.car or "", cars.cargo, 0))
        )
    done = sum(train.count(Action.UNCOUPLE, some.car, some.cargo) for some in held)
    if (
        not done
        or cars.more
        or "literal" in order.marks
        or (_number(cars) or done + 1) > done
        or "other" in order.marks
    ):
        _each(train, Action.UNCOUPLE, held, cars, None)


def _each(train: Train, action: Action, there: list[Cars], cars: Stock, not_before: float | None) -> None:
    number = _number(cars)
    if there and number and number > _total(there):
        raise Refusal(note("train-has-only", engine=train.engine, cars=there))
    due = {goal.cargo for goal in train.draft.plan.goals if goal.to == train.city}
    there = sorted(there, key=lambda some: some.cargo not in due)
    left = number or _total(there)
    for some in there:
        if share := min(left, some.count):
            train.do(action, some.car, some.cargo, share, number is None, not_before)
            left -= share


def _leave(train: Train, held: list[Cars], count: int) -> None:
    for some in held:
        if share := min(count, some.count):
            train.do(Action.UNCOUPLE, some.car, some.cargo, share)
            count -= share


def use(train: Train, cars: Stock, order: Order, roaming: bool) -> None:
    take_along(train, cars, order, None)


WORK: dict[Verb, Callable[[Train, Stock, Order, bool], None]] = {
    Verb.PICK_UP: pick_up,
    Verb.LOAD: load,
    Verb.MAKE: make,
    Verb.UNLOAD: unload,
    Verb.DROP: drop,
    Verb.USE: use,
}
