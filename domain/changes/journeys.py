"""`do go` and `do wait`. A dictated step extends a journey, puts a stop into it, or only retells it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from domain.binding import engines
from domain.binding.bound import Bound
from domain.binding.draft import Draft
from domain.changes.cars import take_along, take_from_others
from domain.changes.train import Train
from domain.commands import Command
from domain.descriptions import Engines, Stock
from domain.notes import note
from domain.plan.constraints import Forbid, Require
from domain.plan.edits import AddLimit, AddWork, ChangeStop, InsertStop, LiftLimit, MoveStop, Refusal
from domain.plan.parts import Stop, Work
from domain.plan.patterns import Pattern
from domain.plan.steps import Action
from domain.plan.timetable import Event


def dictate(b: Bound, step: Callable[[Bound, Train, int, int], None]) -> None:
    """Each engine takes the step, and is told its number among so many."""
    draft, names = b.draft, engines.for_step(b.draft, b.command)
    b.all(Engines, "engine", "not")
    b.name_engines("engine", names)
    b.flag("also")
    for number, engine in enumerate(names):
        draft.pin(engine)
        for limit in (x for x in draft.plan.limits if x.rule == Require(Pattern(engine=engine))):
            draft.make(LiftLimit(limit.id))  # it has its share of the work
        train = Train(draft, engine, _call_spoken_of(draft, engine, b.command))
        step(b, train, number, len(names))
        retelling = len(names) == 1 and not train.at_end and (b.command.verb != "wait" or draft.focus.call is not None)
        draft.attend(engines=names, call=train.index if retelling else None, dictating=True, city=train.city)


def _call_spoken_of(draft: Draft, engine: str, step: Command) -> int:
    """The end of the journey, unless the speaker is going over it again, or says from where it leaves."""
    path, first = draft.view.path(engine), sum(call.past for call in draft.view.calls[engine])
    end, focus = len(path) - 1, draft.focus
    current = max(first, min(focus.call, end) if focus.call is not None and focus.engines == (engine,) else end)
    own = (step, *(other for other in draft.later if not other.engines()))
    ahead = [city for command in own for city in command.cities("via", "to")]
    origin = step.city("from")
    if step.has("also", "last", "back"):
        return end
    if origin and origin != path[current] and origin in path[first:]:
        visits = [n for n in range(first, end + 1) if path[n] == origin]
        retold = [n for n in visits if ahead and ahead[0] in path[n + 1 :]]
        return end if visits[-1] == end else retold[-1] if retold else current
    rest = iter(path[first + 1 :])
    from_the_start = step.engines() and not origin and len(ahead) > 1 and all(city in rest for city in ahead[:2])
    return first if from_the_start and path[-1] != path[first] else current


def go(b: Bound) -> None:
    draft = b.draft
    of_the_way = b.command.plain == b.command.only("engine", "via")
    if draft.proposal and not draft.focus.dictating and b.command.has("via") and of_the_way:
        for engine, city in product(b.engines() or (None,), b.cities("via")):  # a way for the run that I proposed
            draft.make(AddLimit(Require(Pattern("go", engine, loaded=True, at=city))))
        return
    dictate(b, _go)


def _go(b: Bound, train: Train, number: int, crew: int) -> None:
    draft, engine = b.draft, train.engine
    origin, loads = b.city("from") or train.city, b.all(Stock, "cars")
    if origin != train.city and len(draft.view.calls[engine]) == 1 and b.command.engines() and not loads:
        raise Refusal(note("engine-is-at", engine=engine, city=train.city, said=origin))
    cities, via, avoid = _destinations(b, train), b.cities("via"), b.cities("not")
    cities = cities[number : number + 1] if crew > 1 and len(cities) == crew else cities
    shared_out = len(loads) == crew or any(cars.definite for cars in loads[:1])
    loads = loads[number : number + 1] if crew > 1 and shared_out else loads
    if inserted(b, train, cities or via[:1]) or _rerouted(b, train, cities, via, avoid):
        return
    train.go(origin)
    if train.index and train.call.train and cities == (train.city,) and not via:  # it has come here with its cars
        b.refuse("light")
    for held in train.call.train if b.flag("light") else ():
        train.do(Action.UNCOUPLE, held.car, held.cargo, None)
    for cars in loads:
        if crew == 1 and (cars.definite or (cars.cargo and not cars.count)):
            take_from_others(train, cars)
        take_along(train, cars, next(iter((*via, *cities)), None))
    leave = _departure(b, train)
    if not (cities or via) or (leave and train.index and cities == (train.city,) and not via):
        _go_nowhere(b, train, leave)
        return
    setting_off = train.index
    if {*cities, *via} == {train.city} and not (train.index or b.command.has("by", "time", "earliest", "hours")):
        draft.tell(note("engine-at", engine=engine, city=train.city))
    passing = [city for city in (via if cities else via[:-1]) if city != train.city]
    for leg, city in enumerate(cities or via[-1:]):
        train.go(city, () if leg else passing, avoid, 0 if leg else leave)
    time_arrival(b, train)
    said, moves = b.time("start"), draft.view.timetable.moves(engine)[setting_off:]
    if moves and not all(any(move.carries(cars.cargo) for move in moves) for cars in loads if cars.cargo):
        b.refuse("cars")  # they are due where they are, and stay there
    if said and moves and moves[0].start > said:
        draft.tell(note("work-starts-later", time=moves[0].start, said=said))
    go_on_to(b, train)


def go_on_to(b: Bound, train: Train) -> None:
    """What is done before a city is followed by that city, if neither the journey nor the line goes there."""
    for city in b.cities("before"):
        ahead = b.draft.view.path(train.engine)[train.index :]
        if city not in ahead and not any(city in later.cities("to", "at") for later in b.draft.later):
            Train(b.draft, train.engine).go(city)


def _destinations(b: Bound, train: Train) -> tuple[str, ...]:
    named = b.cities("to", engine=train.engine)
    if not b.flag("back") or named or not train.index:
        return named
    # Back to where the last leg began, and not to a city that it only passed.
    calls = b.draft.view.calls[train.engine][: train.index]
    return (next((call.city for call in reversed(calls) if call.stop), train.world.homes[train.engine]),)


def _departure(b: Bound, train: Train) -> float:
    """The time that was given, or that at which another engine, or a cargo, that it is to wait for is done."""
    table = b.draft.view.timetable
    engines = [name for role in ("after", "until") for name in b.engines(role)]
    cargoes = [cars.cargo for cars in b.all(Stock, "after")]
    others = [table.position(name).ready for name in engines if name != train.engine]
    others += [event.end for event in table.events if event.step.cargo and event.step.cargo in cargoes]
    if (engines or cargoes) and not others:
        b.refuse("after", "until")
    return max([b.time("start") or 0, b.time("until") or 0, *others])


def _go_nowhere(b: Bound, train: Train, leave: float) -> None:
    draft = b.draft
    if leave and train.at_end and train.index and not b.command.has("from"):  # "have it leave at 2" is about that leg
        draft.make(ChangeStop(replace(draft.plan.stop(train.stop()), leave=leave)))
    elif leave:
        draft.make(AddWork(train.stop(), Work(Action.WAIT, not_before=leave)))
    elif not (draft.later or b.command.has("from") or any(not cars.pronoun for cars in b.command.cars)):
        raise Refusal(note("where-to", engine=train.engine), asks="to")


def time_arrival(b: Bound, train: Train) -> None:
    """Hold the train back for a time that is wanted, and say so if it can't be there by one."""

    def leg() -> list[Event]:
        moves = b.draft.view.timetable.moves(train.engine)[: train.index]
        return [move for move in moves if move.step.part == moves[-1].step.part]

    if not leg():
        if b.values("by", "time", "earliest", "hours"):
            b.draft.tell(note("engine-at", engine=train.engine, city=train.city))
        return
    arrival = leg()[-1].end
    exact, claimed = b.time("time", arrival), b.hours("hours")
    if (wanted := exact or b.time("earliest") or 0) > arrival + 1e-9 and train.call.stop:
        b.draft.make(ChangeStop(replace(b.draft.plan.stop(train.call.stop), leave=leg()[0].start + wanted - arrival)))
    due, arrival, hours = exact or b.time("by", arrival), leg()[-1].end, leg()[-1].end - leg()[0].start
    if due is not None:
        topic = "arrives-late" if arrival > due + 1e-9 else "arrives-in-time"
        b.draft.tell(note(topic, engine=train.engine, city=train.city, time=arrival, by=due))
    if claimed is not None:
        b.draft.tell(note("leg-takes" if claimed == hours else "leg-takes-other", hours=hours, said=claimed))


def inserted(b: Bound, train: Train, cities: Sequence[str]) -> bool:
    """Put the stop where `before`, `after` or `first` says, if the journey has such a place."""
    draft, path = b.draft, b.draft.view.path(train.engine)
    ahead = [stop for stop in draft.plan.ahead(train.engine) if stop.id != draft.view.calls[train.engine][0].stop]
    sooner, anchors, first = b.cities("before"), b.cities("before", "after"), b.flag("first")
    b.flag("last")
    anchor = next((city for city in anchors if city in path[1:]), None)
    if len(cities) != 1 or not train.at_end or not (anchor or (first and ahead)):
        for city in (city for city in anchors if city not in sooner):
            train.go(city)
        return False
    before: int | None = ahead[0].id if ahead else None
    if anchor:
        call = Train(draft, train.engine, len(path) - 1 - path[::-1].index(anchor))
        id = call.stop()
        before = id if anchor in sooner else call.call.toward
    known = next((stop.id for stop in ahead if stop.city == cities[0]), None)
    if before is None and known is None:
        return False
    added = draft.make(MoveStop(known, before) if known else InsertStop(Stop(train.engine, cities[0]), before))
    train.index = next((n for n, call in enumerate(draft.view.calls[train.engine]) if call.stop == (known or added)), 0)
    return True


def _rerouted(b: Bound, train: Train, cities: Sequence[str], via: tuple[str, ...], avoid: tuple[str, ...]) -> bool:
    """A way with no new end is that of the leg just told."""
    same_end = tuple(cities) in ((), (train.city,)) and not b.command.has("from", "back") and not b.draft.later
    if not ((via or avoid) and same_end and train.index and train.at_end and train.call.stop):
        return False
    b.draft.make(ChangeStop(replace(b.draft.plan.stop(train.call.stop), via=via, avoid=avoid, tracks=())))
    train.index = len(b.draft.view.calls[train.engine]) - 1
    return True


def wait(b: Bound) -> None:
    dictate(b, _wait)


def _wait(b: Bound, train: Train, number: int, crew: int) -> None:
    draft = b.draft
    for city in b.cities("after") + b.cities("at", engine=train.engine, most=1):
        train.index = next((other.index for other in (train, *train.earlier()) if other.city == city), train.index)
        train.go(city)
    until, hours = _departure(b, train), b.hours("hours")
    b.flag("last")
    if hours and b.command.has("until"):
        b.refuse("hours")
    if until or hours:
        ends = until + (hours or 0) if until else 0
        id = draft.make(AddWork(train.stop(), Work(Action.WAIT, not_before=ends, hours=0 if until else hours or 0)))
        since = next((event.start for event in draft.view.timetable.events if event.step.part == id), 0)
        start = b.time("start")
        if (start and since > start) or (ends and since >= ends):
            draft.tell(note("arrives-late", engine=train.engine, city=train.city, time=since, by=start or ends))
    elif len(draft.view.calls[train.engine]) == 1:  # it is to stay where it is
        b.refuse("after")
        draft.make(AddLimit(Forbid(Pattern(engine=train.engine))))
    elif not draft.later:
        raise Refusal(note("how-long-wait", engine=train.engine), asks="until")
