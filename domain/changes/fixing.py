"""`fix`: picking a part, and giving it the command's other values."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from domain.binding.bound import Bound
from domain.binding.described import PLACED, cities_of, patterns
from domain.binding.picking import Candidate, candidates, pick
from domain.changes import crews, orders
from domain.changes.cars import take_along
from domain.changes.journeys import time_arrival
from domain.changes.terms import ending
from domain.changes.train import Train
from domain.descriptions import Engines, Stock
from domain.notes import note
from domain.plan import constraints as rules
from domain.plan.edits import (
    AddWork,
    AdjustGoal,
    ChangeGoal,
    ChangeLimit,
    ChangeStop,
    ChangeWork,
    DropWork,
    Refusal,
)
from domain.plan.parts import Limit, Plan, Stop, Work
from domain.plan.patterns import Pattern, Window
from domain.plan.steps import WORK, Action, Goal
from domain.verbs import TIMES

TIMED = ("start", "until", "hours", "during", "daily")


def fix(b: Bound) -> None:
    draft = b.draft
    if all(wanted.pick != "any" for wanted in b.command.all(Engines, "engine")):
        b.engines()
    found = _picked(b) or (_picked(b) if b.command.verb != "deliver" and draft.take_up_proposal() else [])
    if not found:
        raise Refusal(note("no-such-order" if b.command.verb == "deliver" else "nothing-to-change"))
    for part in (candidate.part for candidate in found):
        if isinstance(part, Goal):
            _order(b, part)
        elif isinstance(part, Limit):
            _rule(b, part)
        else:
            engine, unpinned = draft.plan.stop(part.id).engine, draft.plan
            draft.pin(engine)
            pinned = draft.plan
            if isinstance(part, Stop):
                _stop(b, draft.plan.stop(part.id))
            else:
                _work(b, part)
            if draft.plan == pinned:  # nothing was built on them, so they are still the planner's
                draft.put(unpinned)
            draft.attend(engines=b.command.engines() or ((engine,) if engine else ()), call=None, dictating=True)
        draft.mention(part.id)


def _picked(b: Bound) -> list[Candidate]:
    draft, command = b.draft, b.command
    among = [candidate for candidate in candidates(draft, command.verb) if _takes(b, candidate)]
    among = [c for c in among if not (isinstance(c.part, Goal) and c.part.made)] or among
    fresh = [c for c in among if c.id in draft.in_this_line and isinstance(c.part, Goal) and c.part.by is None]
    told = [c for c in among if c.id in draft.in_this_line and isinstance(c.part, Goal)]
    if len(told) > 1 and command.cars == (Stock(count="all", definite=True),) and not command.has("to", "ref", "old"):
        return told  # "both", of the orders of this line
    if len(fresh) > 1 and command.has("by") and not command.has("cars", "to", "ref", "old"):
        return fresh  # one deadline for the orders of this line
    cargoes = {cars.cargo for cars in command.cars if cars.definite and cars.cargo}
    if len(cargoes) > 1 and command.has("by", "more", "less", "open") and not command.has("to", "ref", "old"):
        return [c for c in among if isinstance(c.part, Goal) and c.part.cargo in cargoes]
    missed = [c for c in among if isinstance(c.part, Goal) and draft.proposal and _is_put_off(c.part, draft.proposal)]
    if len(missed) == 1 and command.has("by", "more") and not command.has("cars", "to", "ref", "old"):
        return missed  # the deadline that I said can't be met
    return pick(b, among, exact=False)


def _is_put_off(goal: Goal, proposal: Plan) -> bool:
    return any(other.id == goal.id and other.by != goal.by for other in proposal.goals)


def _takes(b: Bound, candidate: Candidate) -> bool:
    """Whether the part has a place for such values."""
    command = b.command
    counted = any(cars.number and not cars.definite for cars in command.all(Stock, "cars", "more", "less"))
    if isinstance(part := candidate.part, Limit):
        counts = isinstance(part.rule, rules.LoadLimit | rules.MaxEngines)
        dated = not command.has("by") or isinstance(part.rule, rules.EndAt) or command.verb != "any"
        return counts >= counted and dated and not command.has("open", "unloaded", "earliest")
    if isinstance(part, Goal):
        of_an_engine = command.verb == "any" and command.has("engine") and not command.cargo
        return not (of_an_engine or command.has("until", "hours", "during", "daily", "at"))
    if command.verb != "any":
        return True
    if command.has("by", "open", "unloaded", "earliest", "during", "daily"):
        return False
    if isinstance(part, Stop):
        return not (counted or command.has("until", "hours", "with"))
    on_cars = counted or command.has("cars", "with")
    return not command.has("to", "via", "from") and (part.action is Action.WAIT) != on_cars


def _order(b: Bound, goal: Goal) -> None:
    draft, stocks = b.draft, b.all(Stock, "cars", "with")
    # Where the cars do not pick the order, a count in "the two oranges" is a new one too.
    only_cars = b.command.has("ref") or b.command.plain.arguments == b.command.only("cars").arguments[:1]
    if len(stocks) == 1 and stocks[0].pronoun and stocks[0].definite and b.command.has("to", *TIMES):
        part = orders.split(draft, goal, Goal(count=stocks[0].number))
        goal = draft.plan.goal(part)
    sole = sum(other.cargo == goal.cargo for other in draft.plan.goals) == 1 and len(stocks) == 1
    counted = [
        cars for cars in stocks if only_cars or cars.pronoun or not cars.definite or (sole and (cars.number or 0) > 1)
    ]
    counts = [cars.count for cars in counted if cars.count not in (None, "all", "rest")]
    cargo = next((cars.cargo for cars in reversed(stocks) if cars.cargo and not cars.definite), None)
    cargo = cargo if len({cars.cargo for cars in stocks if cars.definite}) < 2 else None
    empties = next(
        (cars.car for cars in stocks if cars.car and not cars.cargo and (not goal.cargo or cars.loaded is False)), None
    )
    if any(cars.more for cars in stocks) and counts and isinstance(goal.count, int) and isinstance(counts[-1], int):
        counts[-1] += goal.count
    goal = replace(goal, count=counts[-1] if counts else goal.count, to=b.city("to") or goal.to)
    draft.make(ChangeGoal(replace(goal, cargo=cargo, car=None if cargo else empties) if cargo or empties else goal))
    more, later = b.shift()
    if later and goal.by is None and goal.start is not None:  # the only time that it has
        draft.make(ChangeGoal(replace(draft.plan.goal(goal.id), start=max(draft.plan.now, goal.start + later))))
        later = 0
    if more or later:
        draft.make(AdjustGoal(goal.id, more, later))
    orders.set_terms(b, goal.id, revising=True)


def _stop(b: Bound, stop: Stop) -> None:
    draft, engine = b.draft, stop.engine or ""
    moves = [move for move in draft.view.timetable.moves(engine) if move.step.part == stop.id]
    start = moves[0].start if moves else stop.leave
    if (origin := b.city("from")) and moves and origin != moves[0].step.at:
        raise Refusal(note("engine-is-at", engine=engine, city=moves[0].step.at, said=origin))
    leave = b.time("start", start)
    if hours := b.shift()[1]:
        leave = start + hours
        if leave < draft.plan.now:
            raise Refusal(note("time-is-already", time=draft.plan.now))
    olds = b.command.cities("old")
    city = next(iter(b.cities("to", engine=engine, most=1)), stop.city)
    via = b.cities("via") or tuple(passed for passed in stop.via if passed not in olds)
    if olds and stop.city not in olds and city != stop.city and {move.step.at for move in moves[1:]} & set(olds):
        city, via = stop.city, (*via, city)  # it takes the place of a city on the way
    changed = replace(
        stop, city=city, via=via, avoid=b.cities("not") or stop.avoid, leave=stop.leave if leave is None else leave
    )
    draft.make(ChangeStop(changed if changed == stop else replace(changed, tracks=())))
    index = next((n for n, call in enumerate(draft.view.calls[engine]) if call.stop == stop.id), None)
    if index is not None:
        time_arrival(b, Train(draft, engine, index))
        setting_off = next((n for n, call in enumerate(draft.view.calls[engine]) if call.toward == stop.id), index)
        _recouple(b, Train(draft, engine, setting_off))
    for other in (name for name in b.command.engines() if name != engine):
        crews.hand_over(draft, engine, other, None)


def _recouple(b: Bound, train: Train) -> None:
    """The cars that a leg is run with."""
    for held in train.call.train if b.flag("light") else ():
        train.do(Action.UNCOUPLE, held.car, held.cargo, None)
    for cars in (cars for cars in b.all(Stock, "cars") if not cars.definite):
        coupled = [work for call in (train, *train.earlier()) for work in call.work(Action.COUPLE, cars.car)]
        if coupled and cars.number and not cars.more:
            b.draft.make(ChangeWork(replace(coupled[0], count=cars.number)))
        else:
            take_along(train, cars, None)


def _work(b: Bound, work: Work) -> None:
    draft, stop = b.draft, b.draft.plan.stop(work.id)
    event = next((event for event in draft.view.timetable.events if event.step.part == work.id), None)
    count, start = (event.step.count, event.start) if event else (work.count or 0, work.not_before)
    more, later = b.shift()
    for cars in b.all(Stock, "cars", "with") if work.action is not Action.WAIT else ():
        cargo = cars.cargo or (work.cargo if cars.car in (None, work.car) else None)
        if work.action in WORK and cargo is None:
            raise Refusal(note("wrong-car", cargo=work.cargo, car=work.car, said=cars.car))
        car = draft.world.car_for[cargo] if cargo else cars.car or work.car
        number = None if cars.count == "all" else cars.number + count * cars.more if cars.number else work.count
        work = replace(work, car=car, cargo=cargo, count=number)
    if more and count + more < 1:
        raise Refusal(note("no-count"))
    work = replace(work, count=count + more) if more else work
    if work.action is Action.WAIT:
        until, hours = b.time("until", event.end if event else None), b.hours("hours")
        work = replace(work, not_before=until or 0, hours=hours or 0) if until or hours else work
        work = (
            replace(work, hours=work.hours + later) if work.hours else replace(work, not_before=work.not_before + later)
        )
    else:
        given = b.time("start", start) or b.time("time", start)
        work = replace(work, not_before=given or (start + later if later else work.not_before))
    calls = [n for n, call in enumerate(draft.view.calls.get(stop.engine or "", ())) if call.stop == stop.id]
    if work.action is Action.LOAD and work.car and calls and (work.count or 0) > count:
        with suppress(Refusal):  # the reply says what can't be had
            train = Train(draft, stop.engine or "", calls[0])
            train.gather(work.car, train.has(work.car, None) + (work.count or 0) - count, detour=False)
    draft.make(ChangeWork(work))
    if stop.engine and (city := b.city("at") or stop.city) != stop.city:
        _move_work(b, stop, work, city)
    for other in (name for name in b.command.engines() if stop.engine and name != stop.engine):
        crews.hand_over(draft, stop.engine or "", other, None)


def _move_work(b: Bound, stop: Stop, work: Work, city: str) -> None:
    """To a call that the engine makes anyway; or else the stop goes with it, if it is for nothing else."""
    draft, path = b.draft, b.draft.view.path(stop.engine or "")
    if city not in path and len(stop.work) == 1:
        draft.make(ChangeStop(replace(draft.plan.stop(work.id), city=city, tracks=())))
        return
    draft.make(DropWork(work.id))
    train = Train(draft, stop.engine or "", path.index(city) if city in path else None)
    train.go(city)
    draft.make(AddWork(train.stop(), work))


def _rule(b: Bound, limit: Limit) -> None:
    rule, engines, values = limit.rule, b.command.engines(), dict[str, Any]()
    cars, hours = b.shift()
    counts = isinstance(rule, rules.LoadLimit | rules.MaxEngines)
    timed = isinstance(rule, rules.Forbid | rules.MakeAt) or (isinstance(rule, rules.EndAt) and rule.by)
    if (cars and not counts) or (hours and not timed):
        b.refuse("more", "less")
    if isinstance(rule, rules.Forbid | rules.Require):
        values["pattern"] = _pattern(b, rule.pattern)
    if isinstance(rule, rules.Forbid) and (hours or b.command.has(*TIMED)):
        window = _window(b, (rule.window, *rule.gaps)[-1], hours, not rule.gaps)
        values |= {"gaps": (*rule.gaps[:-1], window)} if rule.gaps else {"window": window}
    if isinstance(rule, rules.LoadLimit | rules.MaxEngines):
        said = [s.number for s in b.all(Stock, "cars")] + [e.count for e in b.all(Engines, "engine")]
        values["count"] = max(1, next(filter(None, said), rule.count) + cars)
    if isinstance(rule, rules.EndAt):
        values["city"] = ending(b) if b.command.has("to") else rule.city
        values["by"] = b.time("by", rule.by) or (rule.by and rule.by + hours)
    if isinstance(rule, rules.MakeAt):
        values["time"] = b.time("time", rule.time) or b.time("start", rule.time) or rule.time + hours
    if isinstance(rule, rules.Carrier | rules.MakeAt):
        values["cargo"] = next((cars.cargo for cars in b.all(Stock, "cars") if cars.cargo), rule.cargo)
    if engines and isinstance(rule, rules.OnlyEngines | rules.Carrier):
        olds = b.command.engines("old") or (() if b.flag("also") else rule.engines)
        values["engines"] = (*(engine for engine in rule.engines if engine not in (*olds, *engines)), *engines)
    if engines and isinstance(rule, rules.LoadLimit | rules.EndAt | rules.Keep):
        values["engine"] = engines[0]
    b.draft.make(ChangeLimit(replace(limit, rule=replace(rule, **values))))


def _pattern(b: Bound, old: Pattern) -> Pattern:
    """Names that the rule has only pick it. Any other takes the place of the one of its kind."""
    found = patterns(b, {"any": "use", "open": "out"}.get(b.command.verb, b.command.verb))
    said = next((pattern for pattern in found if pattern.engine == old.engine), found[0])
    new = {name: value for name in ("engine", "cargo", "car") if (value := getattr(said, name))}
    cities, had = cities_of(said), cities_of(old)
    if len(cities) == 1 and cities[0] not in had and had:
        gone = next((city for city in b.command.cities("old") if city in had), had[-1])
        new |= {name: cities[0] for name in PLACED if getattr(old, name) == gone}
    elif not set(cities) <= set(had):
        new |= {name: getattr(said, name) for name in PLACED}
    return replace(old, **new)


def _window(b: Bound, old: Window, later: float, shut: bool) -> Window:
    """`shut` says that it is when something can't be used."""
    if (
        b.command.verb == "open"
        and not old.start
        and b.command.has("start")
        and not b.command.has("until", "hours")
        and shut
        and old.until
    ):
        return replace(old, until=b.time("start", old.until))  # to be open from then is to be out until then
    if b.command.has("during") or (b.command.has("start") and b.command.has("until", "hours")):
        return replace(new := b.windows()[0], daily=new.daily or old.daily)
    start, hours = b.time("start", old.start), b.hours("hours")
    until = b.time("until", old.until) or (hours and max(old.start, b.draft.plan.now) + hours) or old.until
    if later:
        b.refuse("start", "until", "hours")
        start, until = (old.start + later, None) if old.until is None else (old.start, old.until + later)
        start = max(0, start + later) if until is not None and until <= start else start  # then all of it moves
    if start is not None and until == old.until and until and until <= start:
        # "Until 10" that becomes "from 10" is turned round. A window that moves past its end keeps its length.
        until = until + start - old.start if old.start else None
    new = Window(old.start if start is None else start, until, old.daily or b.flag("daily"))
    if new.until is not None and new.until <= new.start:
        raise Refusal(note("ends-before-start", start=new.start, until=new.until))
    return new
