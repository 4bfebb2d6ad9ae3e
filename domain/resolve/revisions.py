"""Corrections and cancellations. The values that a clause shares with a part pick it out, and the rest change it."""

from collections.abc import Sequence
from dataclasses import replace

from domain.meaning import Clause, Engines, Part, Place, Slot, Span, Stock, Time
from domain.notes import note
from domain.plan.edits import (
    AdjustGoal,
    ChangeGoal,
    ChangeStop,
    ChangeWork,
    DropGoal,
    DropStop,
    DropWork,
    LiftLimit,
    Refusal,
)
from domain.plan.parts import Limit, Stop, Work
from domain.plan.steps import Action, Goal
from domain.plan.timetable import problem_note
from domain.resolve.goals import loads, set_deadline, set_terms
from domain.resolve.limits import impose
from domain.resolve.referents import Referent, best, parts, slots, the, traits
from domain.resolve.resolution import Resolution
from domain.resolve.shunting import ACTIONS, check_fit
from domain.resolve.times import time_in
from domain.resolve.train import Train

PLACES = ("to", "at", "from")
TIMES = ("by", "time", "start", "until", "earliest", "hours")
VALUES = ("engine", "cars", "via", *PLACES, *TIMES)


def revise(r: Resolution, clause: Clause) -> bool:
    """False if the plan has nothing that the clause could be a correction of."""
    old = slots(clause, "old", "ref")
    old += slots(clause, "not") if clause.has("to", "cars", "engine") and not clause.cued("route") else []
    pool = [part for part in _revisable(r, clause) if _is_of(r, part, clause.named_engines)]
    sized = any(cars.definite and cars.cargo for cars in clause.cars) and any(cars.number for cars in clause.cars)
    if clause.cargo and not old and (sized or clause.has(*TIMES)):  # beside these, a cargo says which order is meant
        pool = [part for part in pool if ("cargo", clause.cargo) in traits(r, part)] or pool
    for cargo in [cars.cargo for cars in clause.all(Stock, "more", "less") if cars.cargo][:1]:
        pool = [part for part in pool if ("cargo", cargo) in traits(r, part)]
    # A name may be that of an engine or of a city on the way, so what is replaced need not be of the part itself.
    found = best(r, pool, old, slots(clause, *VALUES)) or best(r, pool, slots(clause, "ref"), old) * clause.has("via")
    if not found and pool and old and not clause.has("ref"):
        raise Refusal(note("not-in-plan"))
    if len(found) > 1 and (loads(clause) and loads(clause)[0].number and not clause.cued("each")):
        the(found)
    for part in found:
        r.mention(part.id)
        if clause.has("more", "less"):
            _adjust(r, part, clause)
        elif isinstance(part, Goal):
            _revise_goal(r, part, clause)
        elif isinstance(part, Stop):
            _revise_stop(r, part, clause)
        elif isinstance(part, Work):
            _revise_work(r, part, clause)
        else:
            _revise_limit(r, part, clause)
    return bool(found)


def _is_of(r: Resolution, part: Referent, engines: tuple[str, ...]) -> bool:
    return not engines or not isinstance(part, Stop | Work) or r.plan.stop(part.id).engine in engines


def _revisable(r: Resolution, clause: Clause) -> list[Referent]:
    """The parts of the kinds that can take what the clause says."""
    amount = next((slot.value for slot in slots(clause, "more", "less")), None)
    action = ACTIONS.get(clause.frame)
    works = [w for w in parts(r, Work) if action in (None, w.action)]
    waits, jobs = ([w for w in works if (w.action is Action.WAIT) == wait] for wait in (True, False))
    goals = [] if any(map(r.plan.itinerary, clause.named_engines)) else [g for g in r.plan.goals if not g.made]
    limits = parts(r, Limit) if r.focus.last == "limit" and clause.frame in ("any", "wait", "use") else []
    if action:
        return [*jobs] or [*goals] * (action is Action.MAKE)
    timing = clause.has("start", "until", "hours") and not clause.has("by") and clause.frame != "due"
    if clause.frame == "wait" or timing:
        return [*waits, *parts(r, Stop), *limits] or [*goals] * (amount is None and not clause.engines)
    if clause.frame in ("due", "goal") or clause.has("by", "earliest", "time"):
        return [*goals, *limits] or [*waits, *parts(r, Stop)]
    placing = clause.has(*PLACES, "via", "not") and amount is None and not any(cars.at for cars in clause.cars)
    if isinstance(amount, Span) or placing:
        return [*goals, *parts(r, Stop), *limits, *waits * bool(amount)]
    if clause.cued("ship") and goals and clause.has("cars"):  # "change the order to four"
        return [*goals]
    return [*goals, *jobs, *limits] if clause.has("cars") or amount else [*limits]


def _adjust(r: Resolution, part: Referent, clause: Clause) -> None:
    slot = slots(clause, "more", "less")[0]
    sign = 1 if slot.role == "more" else -1
    count = sign * (slot.value.number or 0) if isinstance(slot.value, Stock) else 0
    hours = sign * slot.value.hours if isinstance(slot.value, Span) else count * (clause.frame in ("due", "wait"))
    if not (count or hours):
        raise Refusal(note("by-how-much"), asks=slot.role)
    events = [event for event in r.view.timetable.events if event.step.part == part.id]
    if isinstance(part, Goal):
        r.make(AdjustGoal(part.id, 0 if hours else count, hours))
        r.attend(last="deadline" if hours else "goal")
    elif isinstance(part, Stop) and events:
        r.make(ChangeStop(replace(part, leave=max(0, events[0].start + hours))))
    elif isinstance(part, Work) and events and hours:
        r.make(ChangeWork(replace(part, hours=0, not_before=max(0, events[0].end + hours))))
    elif isinstance(part, Work) and events:
        left = events[0].step.count + count
        r.first_that_works(lambda: r.make(ChangeWork(replace(part, count=left)) if left > 0 else DropWork(part.id)))
    elif isinstance(part, Limit) and (name := _time_field(part)):
        _replace_limit(r, part, **{name: vars(part.rule)[name] + hours})


def _new_cars(clause: Clause, count: object) -> Stock:
    """Of two counts, as in "I said two but meant three", the new one is that which differs."""
    counted = [cars for cars in clause.cars if cars.number]
    fresh = [cars for cars in counted if cars.number != count]
    return fresh[-1] if len(counted) > 1 and fresh else next(iter(loads(clause)), Stock())


def _revise_goal(r: Resolution, goal: Goal, clause: Clause) -> None:
    cars = _new_cars(clause, goal.count)
    bare = cars.pronoun and not cars.definite and len(slots(clause, *VALUES)) == 1
    if r.focus.last == "deadline" and bare and cars.number:
        return set_deadline(r, [goal.id], Time(cars.number, 12))  # "make that nine"
    if cars.car and not cars.cargo and goal.cargo:
        check_fit(r.world, replace(cars, cargo=goal.cargo))
    named = [some.cargo for some in clause.cars if some.cargo and some.cargo != goal.cargo]
    # "The boxcar" points at an order. So does "both boxcars", unless its count is all that the clause has to change.
    both = any(some.definite and some.count == 2 for some in clause.cars) and (named or clause.without("cars").slots)
    pointed = both or (cars.definite and cars.count is None)
    counted = cars.count == "max" or (cars.number is not None and not pointed)
    count = goal.count if not counted else "max" if cars.count == "max" else cars.number
    city = next((city for city in clause.cities("to", "at")[::-1] if city != goal.to), goal.to)
    r.make(ChangeGoal(replace(goal, cargo=next(iter(named), goal.cargo), count=count, to=city)))
    set_terms(r, clause, [goal.id])
    # The train that was taking them there turns too.
    arrivals = [m.step.part for m in r.view.timetable.moves() if m.carries(goal.cargo) and not m.step.begun]
    for stop in [stop for stop in r.plan.stops if stop.id in arrivals and stop.city == goal.to != city and city]:
        r.make(ChangeStop(replace(stop, city=city or stop.city)))
    return None


def _revise_stop(r: Resolution, stop: Stop, clause: Clause) -> None:
    assert stop.engine
    cities, via = clause.cities("to") or clause.cities("at") * (clause.frame != "wait"), clause.cities("via")
    if cities and set(clause.cities("old")) & set(stop.via) and not via:
        cities, via = (), cities  # "Bath, not Dansville", of a city on the way
    city = cities[-1] if cities else stop.city
    avoid = clause.cities("not") if city == stop.city or clause.cued("route") else ()
    way = {"via": (*via, *cities[:-1]), "avoid": avoid, "tracks": ()} if via or avoid or city != stop.city else {}
    timed = clause.frame in ("wait", "any") or clause.has("start")
    leave = time_in(r, clause, "start", "until", "time", "by") if timed else None
    new = replace(stop, city=city, leave=stop.leave if leave is None else leave, **way)  # type: ignore[arg-type]
    bare_end = not stop.work and stop == r.plan.itinerary(stop.engine)[-1]
    r.first_that_works(lambda: r.make(ChangeStop(new)), strict=bare_end)
    r.attend(engines=(stop.engine,), call=None, last="step", city=city)
    if any(cars.number and not cars.definite for cars in clause.cars):
        revise(r, Clause("fix", "pickup", (*slots(clause, "cars"), Slot("engine", Engines((stop.engine,))))))


def _revise_work(r: Resolution, work: Work, clause: Clause) -> None:
    stop, cars = r.plan.stop(work.id), _new_cars(clause, work.count)
    span = clause.one(Span, "hours")
    count = cars.number if cars.count is not None or not cars.definite else None
    new = replace(
        work,
        car=cars.car or r.world.car_for.get(cars.cargo or "", work.car),
        cargo=cars.cargo if cars.cargo and work.cargo else work.cargo,
        count=count if count is not None or cars.count == "all" else work.count,
        not_before=0 if span else time_in(r, clause, "start", "until", "time", "by") or work.not_before,
        hours=span.hours if span else work.hours * (not clause.has(*TIMES)),
    )
    city = cars.at or clause.city("at", "from") or stop.city
    if new.count == 0:
        raise Refusal(note("no-count"))
    r.first_that_works(lambda: r.make(ChangeWork(new)), strict=False)
    if city != stop.city:
        _relocate(r, new, city)
    if faults := [p for p in r.view.timetable.problems if p.step.part == work.id]:
        raise Refusal(problem_note(r.world, faults[0]))
    r.attend(engines=tuple(filter(None, [stop.engine])), last="step")


def _relocate(r: Resolution, work: Work, city: str) -> None:
    """To a city that the engine calls at anyway; or else its stop goes there with it."""
    stop = r.plan.stop(work.id)
    path = r.view.path(stop.engine) if stop.engine else ()
    if city not in path:
        r.make(ChangeStop(replace(stop, city=city)))
        return
    r.make(DropWork(work.id))
    Train(r, stop.engine or "", path.index(city)).do(work.action, work.car, work.cargo, work.count, work.not_before)


def _time_field(limit: Limit) -> str | None:
    return next((name for name in ("until", "before", "time") if vars(limit.rule).get(name)), None)


def _revise_limit(r: Resolution, limit: Limit, clause: Clause) -> None:
    fields, changes = vars(limit.rule), dict[str, object]()
    if (time := time_in(r, clause, *TIMES)) is not None:
        changes["start" if clause.has("start") and fields.get("start") else _time_field(limit) or "until"] = time
    if names := clause.named_engines:
        changes |= {"engines": names} if "engines" in fields else {"engine": names[0]}
    for city in clause.cities(*PLACES, "via")[-1:]:
        changes["city" if "city" in fields else "a" if fields.get("a") in clause.cities("old", "not") else "b"] = city
    if count := next((cars.number for cars in clause.cars if cars.number), None):
        changes["count"] = count
    if not changes or changes.keys() - fields.keys():
        raise Refusal(note("nothing-to-change"))
    _replace_limit(r, limit, **changes)


def _replace_limit(r: Resolution, limit: Limit, **changes: object) -> None:
    r.make(LiftLimit(limit.id))
    impose(r, replace(limit.rule, **changes))  # type: ignore[arg-type]


def cancel(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    found, unloaded = cancelled(r, clause), to_unload(r, clause)
    if not (found or unloaded):
        raise Refusal(note("not-in-plan"))
    for order in unloaded:
        r.make(ChangeGoal(replace(order, unload=False, unload_by=None)))
    if clause.frame == "due" or (clause.has("by") and not clause.has("to", "cars")):
        for goal in found:
            assert isinstance(goal, Goal)
            r.make(ChangeGoal(replace(goal, by=None, unload_by=None)))
        return
    goals = [part for part in found if isinstance(part, Goal)]
    if goals and (clause.has("not") or clause.cued("every") or any(cars.count == 2 for cars in clause.cars)):
        found = [*goals]  # the stops of a goal go with it, and those of the others stay
    for part in (part for part in found if _stands(r, part)):
        if isinstance(part, Goal):
            _drop_goal(r, part)
        elif isinstance(part, Stop) and clause.frame == "wait":
            r.make(ChangeStop(replace(part, leave=0)))
        else:
            r.make({Stop: DropStop, Work: DropWork, Limit: LiftLimit}[type(part)](part.id))  # type: ignore[arg-type]
    for engine in {part.engine for part in found if isinstance(part, Stop) and part.engine and not clause.has("to")}:
        for start in r.plan.ahead(engine) if len(r.view.calls[engine]) == 1 else ():
            r.make(DropStop(start.id))  # the cars were picked up for that journey
    r.attend(call=None)


def to_unload(r: Resolution, clause: Clause) -> list[Goal]:
    """The orders whose unloading a cancellation calls off. Otherwise the planner would put the step back."""
    if clause.frame != "unload":
        return []
    cargo, city = clause.cargo, clause.city("at", "to")
    return [g for g in r.plan.goals if g.unload and not g.made and cargo in (None, g.cargo) and city in (None, g.to)]


def _stands(r: Resolution, part: Referent) -> bool:
    """A goal takes its stops with it, and a stop its work."""
    return any(part.id == other.id for other in parts(r, type(part))) or part in r.plan.stops


def cancelled(r: Resolution, clause: Clause) -> list[Referent]:
    """The parts that a cancellation names."""
    names = [s for s in slots(clause, "engine", "cars", "ref", "to", "at", "via") if s.value != Engines(pick="it")]
    names = [replace(s, value=replace(s.value, count=None)) if isinstance(s.value, Stock) else s for s in names]
    sparable: list[Referent] = [*r.plan.goals, *parts(r, Stop)]
    spared = {part.id for slot in slots(clause, "not") for part in best(r, sparable, [slot])}
    all_or_both = any(cars.count == "all" or (cars.count == 2 and cars.pronoun) for cars in clause.cars)
    if all_or_both or spared or (not names and clause.cued("every")):
        names.append(Slot("ref", Part(every=True)))
    particular = clause.has("to", "at", "via", "cars") or any(part.number for part in clause.all(Part, "ref"))
    if clause.named_engines and clause.frame in ("move", "use", "any", "job") and not particular:
        return [stop for engine in clause.named_engines for stop in r.plan.ahead(engine)]
    for pool in _cancellable(r, clause):
        several = [slot for slot in names if isinstance(slot.value, Stock | Place) and slot.role == names[0].role]
        groups = [[slot] for slot in several] if len(several) > 1 else [names]
        found = [part for group in groups for part in _one_or_all(r, pool, group, clause) if part.id not in spared]
        if found:
            return list(dict.fromkeys(found))
    return []


def _one_or_all(r: Resolution, pool: Sequence[Referent], names: list[Slot], clause: Clause) -> list[Referent]:
    every = any(isinstance(slot.value, Part) and slot.value.every for slot in names)
    if clause.cargo and not every and all(isinstance(part, Goal) for part in pool):  # "the oranges" are all of them
        return best(r, pool, [*names, Slot("ref", Part(every=True))])
    found = best(r, pool, sorted(names, key=lambda slot: not (isinstance(slot.value, Part) and slot.value.every)))
    return found if every or not found or clause.frame == "due" else [the(found)]


def _cancellable(r: Resolution, clause: Clause) -> list[Sequence[Referent]]:
    """The kinds of part to look among, in order."""
    goals, stops, works = parts(r, Goal), parts(r, Stop), parts(r, Work)
    if clause.frame in ("due", "goal") or (clause.has("by") and not clause.has("to", "cars")):
        return [goals]
    if clause.frame == "wait":
        return [[w for w in works if w.action is Action.WAIT], [s for s in stops if s.leave], r.plan.limits]
    if action := ACTIONS.get(clause.frame):
        return [[w for w in works if w.action is action], works * bool(clause.cargo and action is not Action.UNLOAD)]
    if clause.cargo or any(cars.car for cars in clause.cars):
        return [goals, works] if clause.cargo else [works, goals]
    return [stops, goals] if clause.frame == "move" else [[*goals, *stops, *parts(r, Limit)]]


def _drop_goal(r: Resolution, goal: Goal) -> None:
    """An engine whose only cargo was for this goal has nothing left to do."""
    r.make(DropGoal(goal.id))
    needed = {other.cargo for other in r.plan.goals if not other.made}
    gone = {goal.cargo}
    for _ in r.world.cargoes:
        for cargoes in (needed, gone):
            cargoes |= {factory.takes for _, factory in r.world.factories() if factory.makes in cargoes}
    for engine in r.world.homes:
        carried = {cars.cargo for move in r.view.timetable.moves(engine) for cars in move.cars if cars.cargo}
        for stop in r.plan.ahead(engine) if carried & gone and not carried & needed else ():
            r.make(DropStop(stop.id))
    r.attend(last="goal")
