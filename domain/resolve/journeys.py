"""Dictated steps. An order may extend a journey, put a stop into it, add work to a stop, or only retell it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domain.meaning import Clause, Place, Span, Stock, Time
from domain.notes import note
from domain.plan.constraints import Ban
from domain.plan.edits import AddWork, ChangeStop, InsertStop, MoveStop, Refusal
from domain.plan.parts import Stop, Work
from domain.plan.projection import count_of
from domain.plan.steps import Action
from domain.resolve.engines import engines_for
from domain.resolve.goals import loads
from domain.resolve.limits import impose
from domain.resolve.resolution import Resolution
from domain.resolve.shunting import ACTIONS, WORK, check_fit, take_along
from domain.resolve.times import time_in
from domain.resolve.train import Train


def dictate(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    if _work_in_yard(r, clause):
        return
    engines = engines_for(r, clause, later)
    for number, engine in enumerate(engines):
        train = Train(r, engine, _call_spoken_of(r, engine, clause, later))
        # Cars go with the first of several engines; work is done by each that has anything to do it with.
        own = clause.without("cars") if number and clause.frame == "move" and not clause.cued("each") else clause
        if clause.frame == "move":
            _move(train, own, later)
        elif clause.frame == "wait":
            _wait(train, own)
        elif len(engines) == 1 or (not number or clause.cued("each") if clause.frame == "pickup" else train.call.train):
            _work(train, own)
        retelling = len(engines) == 1 and not train.at_end
        if engine in r.view.flat.usable_engines(r.world):
            r.attend(engines=engines, call=train.index if retelling else None, last="step", city=train.city, chosen=())


def _call_spoken_of(r: Resolution, engine: str, clause: Clause, later: Sequence[Clause]) -> int:
    path, first = r.view.path(engine), sum(call.past for call in r.view.calls[engine])
    end = len(path) - 1
    current = max(first, min(r.focus.call, end) if r.focus.call is not None and r.focus.engines == (engine,) else end)
    ahead = [city for c in (clause, *later) if c is clause or not c.named_engines for city in c.cities("via", "to")]
    origin = clause.city("from") or (clause.engines.at if clause.engines else None)
    unladen = not any(cars.cargo for move in r.view.timetable.moves(engine) for cars in move.cars)
    same_start = origin == path[0] and ahead[:1] == list(path[1:2])
    if same_start and clause.engines and unladen and not first and not clause.cued("then"):
        return 0
    if origin and origin != path[current] and origin in path[first:] and clause.frame == "move":
        visits = [n for n in range(first, end + 1) if path[n] == origin]
        retold = [n for n in visits if ahead and ahead[0] in path[n + 1 :]]
        idle = not any(Train(r, engine, n).work() for n in range(visits[-1] + 1, end + 1))
        if visits[-1] == end or retold or (ahead and (idle or (visits[-1] == 0 and clause.engines))):
            return end if visits[-1] == end else (retold or visits)[-1]
    again = clause.has("back") or clause.cued("then", "same", "also")
    anew = (clause.named_engines or path[-1] == path[0]) and not origin and not again
    return first if anew and _retells(Train(r, engine, first), clause, ahead, later) else current


def _retells(train: Train, clause: Clause, ahead: list[str], later: Sequence[Clause]) -> bool:
    """Whether the speaker goes over the journey from its start: the same cities in order, or a city and its work."""
    path = train.r.view.path(train.engine)[train.index + 1 :]
    if not ahead or ahead[0] not in path or (ahead[0] == path[-1] and not clause.cars):
        return False
    if len(ahead) > 1:
        return ahead[1] in path[path.index(ahead[0]) + 1 :] and (len(ahead) > 2 or len(path) > 2 or bool(later))
    there = Train(train.r, train.engine, train.index + 1 + path.index(ahead[0]))
    same_work = any(
        c.frame in ACTIONS and there.work(ACTIONS[c.frame]) and not any(cars.more for cars in c.cars) for c in later[:1]
    )
    return same_work or clause.has("first")


def _move(train: Train, clause: Clause, later: Sequence[Clause]) -> None:
    r, engine = train.r, train.engine
    origin = next(iter(clause.cities("from") or clause.cities("at") * clause.has("to")), train.city)
    unmoved = len(r.view.calls[engine]) == 1
    if origin != train.city and clause.named_engines and unmoved and all(cars.pronoun for cars in clause.cars):
        raise Refusal(note("engine-is-at", engine=engine, city=train.city, said=origin))
    cities, via, avoid = _destinations(train, clause), clause.cities("via"), clause.cities("not")
    if _insert(train, clause, cities or via[:1]) or (not later and _reroute(train, clause, cities)):
        return None
    train.go(origin)
    for held in train.call.train if clause.has("light") else ():
        train.do(Action.UNCOUPLE, held.car, held.cargo, None)
    for cars in loads(clause) if clause.cargo and len(clause.cars) == 2 and clause.cars[0].pronoun else clause.cars:
        take_along(train, cars, clause.has("only"), next(iter((*via, *cities)), None))
    if not (cities or via):
        return _go_nowhere(train, clause, later)
    *on_the_way, leave = *(via if cities else via[:-1]), _departure(train, clause)
    for number, city in enumerate(cities or via[-1:]):
        passing = [c for c in on_the_way if c != train.city] if not number else ()
        train.go(city, passing, avoid, 0 if number else leave)
    due, arrival = time_in(r, clause, "by", "time"), r.view.timetable.moves(engine)[train.index - 1 : train.index]
    if due and arrival and (said := clause.one(Time, "by", "time")) and said.period == 12:
        due += 12 * max(0, round((arrival[0].end - due) / 12))  # a bare "by five" is the five that is nearest
    if due and arrival and arrival[0].end > due + 1e-9:
        r.tell(note("arrives-late", engine=engine, city=train.city, time=arrival[0].end, by=due))
    return None


def _go_nowhere(train: Train, clause: Clause, later: Sequence[Clause]) -> None:
    if clause.has("start"):
        _wait(train, clause)
    elif not (later or clause.has("from") or any(not cars.pronoun for cars in clause.cars)):
        train.r.attend(engines=(train.engine,))
        raise Refusal(note("where-to", engine=train.engine), asks="to")


def _destinations(train: Train, clause: Clause) -> tuple[str, ...]:
    home = train.world.homes[train.engine]
    named = tuple(place.city or home for place in clause.all(Place, "to") or clause.all(Place, "at"))
    if named or not clause.has("back") or not train.index:
        return named
    # Back to where the last leg began, and not to a city that it only passed.
    calls = train.r.view.calls[train.engine][: train.index]
    return (next((call.city for call in reversed(calls) if call.stop), home),)


def _departure(train: Train, clause: Clause) -> float:
    """The time that was given, or that at which another engine that it is to wait for is done."""
    others = [name for name in clause.names("after", "start", "until") if name != train.engine]
    waits = [train.r.view.timetable.position(name).ready for name in others]
    return max([time_in(train.r, clause, "start", "until") or 0, *waits])


def _insert(train: Train, clause: Clause, cities: Sequence[str]) -> bool:
    """Put the stop where "before Elmira", "after Bath", "first" or "on the way" says, if there is such a place."""
    r = train.r
    ahead = [stop for stop in r.plan.ahead(train.engine) if stop.id != r.view.calls[train.engine][0].stop]
    path = r.view.path(train.engine)
    if len(cities) != 1 or not ahead or not train.at_end:
        return False
    anchor = next((city for city in clause.cities("before", "after") if city in path[1:]), None)
    on_the_way = clause.cued("on-the-way") and clause.has("to") != clause.has("via") and cities[0] != path[-1]
    if anchor:
        call = Train(r, train.engine, len(path) - 1 - path[::-1].index(anchor))
        id = call.stop()
        before = id if anchor in clause.cities("before") else call.call.toward
    elif clause.has("first") or on_the_way:
        before = ahead[-1].id
    else:
        return False
    planned = next((stop.id for stop in ahead if stop.city == cities[0]), None)
    if before is None and planned is None:
        return False
    added = r.make(MoveStop(planned, before) if planned else InsertStop(Stop(train.engine, cities[0]), before))
    train.index = next((n for n, call in enumerate(r.view.calls[train.engine]) if call.stop == (planned or added)), 0)
    return True


def _reroute(train: Train, clause: Clause, cities: Sequence[str]) -> bool:
    """ "Go by way of Bath" is about the leg just told, if it names no new end for it."""
    same_end = tuple(cities) in ((), (train.city,)) and not clause.has("from", "back") and not clause.cued("then")
    if not (clause.cities("via", "not") and same_end and train.index and train.at_end and train.call.stop):
        return False
    stop = train.r.plan.stop(train.call.stop)
    train.r.make(ChangeStop(replace(stop, via=clause.cities("via"), avoid=clause.cities("not"), tracks=())))
    train.index = len(train.r.view.calls[train.engine]) - 1
    return True


def _wait(train: Train, clause: Clause) -> None:
    r = train.r
    for city in clause.cities("at", "from", "to")[:1]:
        train = next((other for other in (train, *train.earlier()) if other.city == city), train)
        train.go(city)
    until, span = _departure(train, clause), clause.one(Span, "hours", "more")
    only_leaves = clause.has("start") and not clause.has("at", "from") and not clause.cued("then")
    if not (until or span):
        if len(r.view.calls[train.engine]) == 1 and clause.engines and not clause.has("after", "until", "start"):
            impose(r, Ban(train.engine))
    elif only_leaves and train.at_end and train.index:
        # "Have it leave at 2" is about the leg just told.
        r.make(ChangeStop(replace(r.plan.stop(train.stop()), leave=until)))
    else:
        r.make(AddWork(train.stop(), Work(Action.WAIT, not_before=until, hours=span.hours if span else 0)))


def _work(train: Train, clause: Clause) -> None:
    """Work is done where the speaker says, at a call already planned if it can be; else the engine goes there."""
    onward = clause.cities("to") if clause.frame in ("pickup", "load") else ()
    place = next(iter(clause.cities("at", "from") or (() if onward else clause.cities("to"))), None)
    listed = loads(clause) if clause.frame == "load" else clause.cars[:1] if clause.frame == "make" else clause.cars
    for cars in listed or (Stock(definite=True, plural=True),):
        check_fit(train.world, cars)
        # In "load the Elmira boxcars", Elmira is only where they came from.
        where = place if clause.frame != "pickup" and cars.definite and cars.car else cars.at or place
        train.r.first_that_works(
            *(partial(_at, train, train.index, *way, cars, clause) for way in _ways(train, clause, where))
        )
    for city in onward:
        train.go(city, clause.cities("via"))


def _ways(train: Train, clause: Clause, place: str | None) -> list[tuple[Train | str | None, bool]]:
    """Where to try the work, in order: at an earlier call, in a city, or here; and whether the train may roam."""
    passed = [(other, False) for other in train.earlier() if place in (None, other.city)]
    if place and place != train.city:
        upcoming = place in train.r.view.path(train.engine)[train.index :]
        return [(place, False), *passed] if upcoming or clause.cued("then") else [*passed, (place, False)]
    if place or clause.cued("there"):
        return [(None, False)]
    if clause.cued("on-the-way") or clause.has("first", "before"):
        return [*passed[:-1], (None, False), *passed[-1:]]
    # With no place said, the cars or the cargo say where: at a call just made, or at the nearest place ahead.
    spoken_of = [(train.r.focus.city, False)] * (clause.frame == "pickup" and any(c.definite for c in clause.cars))
    back = [] if clause.cued("then") and clause.frame != "pickup" else passed
    return [(None, False), *back, *spoken_of, (None, True)]


def _at(train: Train, index: int, where: Train | str | None, roaming: bool, cars: Stock, clause: Clause) -> None:
    train.index = index
    if isinstance(where, str):
        train.go(where)
    WORK[clause.frame](where if isinstance(where, Train) else train, cars, clause, roaming)


def _work_in_yard(r: Resolution, clause: Clause) -> bool:
    """Add the work, if the clause names a city and a cargo but no engine, and the cars for it are standing there."""
    action, city, cargo = ACTIONS.get(clause.frame), clause.city("at"), clause.cargo
    if action not in (Action.LOAD, Action.UNLOAD, Action.MAKE) or not city or not cargo or clause.engines:
        return False
    car, yard, factory = r.world.car_for[cargo], r.view.timetable.yard(city), r.world.factory(city, cargo)
    ready = count_of(yard, car, cargo if action is Action.UNLOAD else None)
    if action is Action.MAKE:
        ready = min(ready, count_of(yard, None, factory.takes)) if factory else 0
    count = loads(clause)[0].number
    attended = any(lot.engine and (lot.city, lot.cars.car) == (city, car) for lot in r.view.timetable.lots)
    if ready < (count or 1) or attended or (action is Action.LOAD and cargo not in r.world.city[city].warehouses):
        return False
    stop = r.make(InsertStop(Stop(None, city)))
    r.make(AddWork(stop, Work(action, car, cargo, count, time_in(r, clause, "start") or 0)))
    r.attend(last="step", city=city)
    return True
