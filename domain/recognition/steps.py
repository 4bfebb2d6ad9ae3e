"""Dictated steps. An order may extend a journey, add to an earlier stop, replace the end, or only retell it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domain.meaning import Order, Stock, Verb
from domain.notes import note
from domain.plan.constraints import Ban
from domain.plan.steps import Action, Step
from domain.recognition.draft import Draft, Refusal
from domain.recognition.engines import engines_for
from domain.recognition.shunting import WORK, take_along
from domain.recognition.train import Train


def dictate(draft: Draft, order: Order, later: tuple[Order, ...] = ()) -> None:
    previous = draft.focus.engines
    if order.verb is Verb.MOVE and order.at and not order.origin and order.at not in order.to:
        order = replace(order, origin=order.at, at=None)
    engines = engines_for(draft, order, later)
    if "reverse" in order.marks and previous and not order.to:
        order = replace(order, to=draft.stops(previous[0])[:1])
    for number, engine in enumerate(engines):
        # Cars go with the first of several engines; work is done by each one that has anything to do it with.
        own = order if not number or order.verb is not Verb.MOVE else replace(order, cars=())
        if (
            len(engines) > 1
            and order.verb not in (Verb.MOVE, Verb.PICK_UP, Verb.USE, Verb.WAIT)
            and not draft.timetable.train(engine)
        ):
            continue
        train = Train(draft, engine, _stop_spoken_of(draft, engine, own, later, previous))
        train.fills_yard = order.count is not None and any(
            o.verb is Verb.PICK_UP and o.cargo and o.cargo == order.cargo and o.count for o in later
        )
        if order.verb is Verb.MOVE:
            _move(train, own, later)
        elif order.verb is Verb.WAIT:
            _wait(train, own)
        elif not number or order.verb not in (Verb.PICK_UP, Verb.USE):
            _work(train, own)
        retelling = len(engines) == 1 and train.stop < len(draft.stops(engine)) - 1
        draft.attend(engines=engines, stop=train.stop if retelling else None, last="step", city=train.city, chosen=None)


def _stop_spoken_of(
    draft: Draft, engine: str, order: Order, later: tuple[Order, ...], previous: tuple[str, ...]
) -> int:
    stops, first = draft.stops(engine), draft.first_open_stop(engine)
    end = len(stops) - 1
    if "literal" in order.marks:
        return end
    stop = min(draft.focus.stop, end) if draft.focus.stop is not None and previous == (engine,) else end
    stop = max(stop, first)
    ahead = [city for o in (order, *later) if o is order or not o.engines for city in (*o.via, *o.to)]
    at_home = stops[0] in (order.origin, order.engines and order.engines.at) and not first
    unladen = not any(cars.cargo for cars in draft.timetable.train(engine))
    if (
        at_home
        and order.engines
        and unladen
        and ("start" in order.marks or (ahead and ahead[0] in stops[1:] and not {"then", "back"} & set(order.marks)))
    ):
        return 0
    if order.origin and order.origin != stops[stop] and order.origin in stops[first:]:
        visits = [n for n in range(first, end + 1) if stops[n] == order.origin]
        retold = [n for n in visits if ahead and ahead[0] in stops[n + 1 :]]
        idle_since = not any(draft.done_at(engine, n) for n in range(visits[-1] + 1, end + 1))
        afresh = visits[-1] == 0 and order.engines is not None and ahead
        if visits[-1] == end or retold or afresh or (idle_since and ahead and all(cars.pronoun for cars in order.cars)):
            return end if visits[-1] == end else (retold or visits)[-1]
    if (
        order.engines
        and not order.origin
        and not {"back", "then", "home"} & set(order.marks)
        and _retells(draft, engine, order, ahead, later)
    ):
        return first
    return stop


def _retells(draft: Draft, engine: str, order: Order, ahead: list[str], later: tuple[Order, ...]) -> bool:
    """Whether the speaker goes over the journey from its start: the same cities in order, or a city and its work."""
    first = draft.first_open_stop(engine)
    stops = draft.stops(engine)[first + 1 :]
    if not ahead or ahead[0] not in stops or (ahead[0] == stops[-1] and not order.cars):
        return False
    if len(ahead) > 1:
        return ahead[1] in stops[stops.index(ahead[0]) + 1 :] and (len(ahead) > 2 or len(stops) > 2 or bool(later))
    done = {draft.plan.steps[n].action for n in draft.done_at(engine, first + 1 + stops.index(ahead[0]))}
    same_work = {Verb.PICK_UP: Action.COUPLE, Verb.LOAD: Action.LOAD}
    return any(same_work.get(o.verb or Verb.MOVE) in done and not any(c.more for c in o.cars) for o in later[:1])


def _move(train: Train, order: Order, later: tuple[Order, ...]) -> None:
    draft, engine = train.draft, train.engine
    if order.origin and order.origin != train.city:
        if order.named_engines and not draft.plan.moves(engine) and all(cars.pronoun for cars in order.cars):
            raise Refusal(note("engine-is-at", engine=engine, city=train.city, said=order.origin))
        train.go(order.origin)
    destinations = (*order.via, *(order.to or _implied_destination(train, order)))
    if "alone" in order.marks:
        for held in train.cars:
            train.do(Action.UNCOUPLE, held.car, held.cargo, held.count, assumed=True)
    sought = "for" in order.marks and bool(destinations)
    for cars in () if sought else order.cars:
        take_along(train, cars, order, next(iter(destinations), None))
    if order.depart is not None and train.stop < len(draft.stops(engine)) - 1:
        leaving = draft.plan.moves(engine)[train.stop]
        draft.change(draft.plan.steps.index(leaving), replace(leaving, not_before=order.depart))
    elif order.depart is not None and not destinations:
        _wait(train, order)
    depart = order.depart
    for city in destinations:
        train.go(city, order.avoid, depart)
        depart = None
    if sought:
        _work(train, replace(order, verb=Verb.PICK_UP, to=(), via=(), origin=None, depart=None))
    arrival = draft.timetable.moves(engine)[train.stop - 1].end if train.stop and not draft.timetable.problems else 0
    if order.by and arrival > order.by.hours + order.by.period:
        draft.notes.append(note("arrives-late", engine=engine, city=train.city, time=arrival, by=order.by.hours))


def _implied_destination(train: Train, order: Order) -> tuple[str, ...]:
    draft, world = train.draft, train.world
    if "to-factory" in order.marks or "to-warehouse" in order.marks:
        held = {cars.cargo for cars in train.cars} | {goal.cargo for goal in draft.plan.goals}
        sites = [city for city, factory in world.factories() if {factory.takes, factory.makes} & held]
        if "to-warehouse" in order.marks:
            sites = [city for cargo in held if cargo for city in world.warehouses(cargo)]
        if not sites:
            raise Refusal(note("where-to", engine=train.engine), asks=True)
        return (train.nearest(sorted(sites)),)
    if "home" in order.marks:
        return (world.homes[train.engine],)
    if "back" in order.marks and train.stop:
        # Back to where the last leg began, and not to a city that it only passed through.
        named = [move.to for move in draft.plan.moves(train.engine)[: train.stop - 1] if move.to and not move.assumed]
        return ((world.homes[train.engine], *named)[-1],)
    return ()


def _wait(train: Train, order: Order) -> None:
    draft, engine = train.draft, train.engine
    if order.at:
        train.go(order.at)
    state = draft.leaving(engine, train.stop)
    ready = max(
        draft.plan.now, state.position(engine).ready, *(lot.ready for lot in state.lots if lot.engine == engine)
    )
    until = order.depart if order.hours is None else ready + order.hours
    if until is None:
        limits = [] if draft.plan.moves(engine) or not order.engines else [Ban(engine)]
        draft.plan = replace(draft.plan, constraints=(*draft.plan.constraints, *limits))
    elif until > ready:
        draft.put(engine, train.stop, Step(Action.WAIT, engine, train.city, not_before=until))


def _work(train: Train, order: Order) -> None:
    """Work is done where the speaker says, at a stop already planned if it can be; else the engine goes there."""
    draft = train.draft
    if order.verb is Verb.USE:
        if order.origin and order.origin != train.city and not draft.plan.moves(train.engine):
            raise Refusal(note("engine-is-at", engine=train.engine, city=train.city, said=order.origin))
        if order.depart is not None:
            _wait(train, order)
    job = WORK[order.verb or Verb.USE]
    place = (
        order.at
        or order.origin
        or (order.to[0] if order.to and order.verb in (Verb.DROP, Verb.UNLOAD, Verb.MAKE) else None)
    )
    for cars in (
        order.cars[:1]
        if order.verb is Verb.MAKE
        else order.cars or (() if order.verb is Verb.USE else (Stock(definite=True, plural=True),))
    ):
        draft.first_that_works(
            *_attempts(
                train, order, cars, place if order.verb is Verb.LOAD and not cars.cargo else cars.at or place, job
            )
        )
    if order.verb is Verb.MAKE and not order.cars:
        draft.first_that_works(*_attempts(train, order, Stock(), place, job))
    if order.verb in (Verb.PICK_UP, Verb.LOAD):
        for city in (*order.via, *order.to):
            train.go(city)


def _attempts(
    train: Train, order: Order, cars: Stock, place: str | None, job: Callable[[Train, Stock, Order, bool], None]
) -> list[Callable[[], None]]:
    stop = train.stop

    def here(roaming: bool, city: str | None = None) -> None:
        train.stop = stop
        if city:
            train.go(city)
        job(train, cars, order, roaming)

    def at(other: Train) -> None:
        train.stop = stop
        job(other, cars, order, False)

    passed = [] if "literal" in order.marks else train.earlier()
    if place and place != train.city:
        going = [partial(here, False, place)]
        revisits = [partial(at, other) for other in passed if other.city == place]
        upcoming = place in train.draft.stops(train.engine)[stop:]
        return [*going, *revisits] if upcoming or "then" in order.marks else [*revisits, *going]
    if place or "there" in order.marks or "literal" in order.marks:
        return [partial(here, False)]
    on_the_way = [partial(at, other) for other in passed]
    if "on-the-way" in order.marks:
        return [*on_the_way[:-1], partial(here, False), *on_the_way[-1:]]
    # With no place said, the cars or the cargo say where: at a stop just passed, or at the nearest place ahead.
    backwards = [] if "then" in order.marks and order.verb is not Verb.PICK_UP else on_the_way
    return [partial(here, False), *backwards, partial(here, True)]
