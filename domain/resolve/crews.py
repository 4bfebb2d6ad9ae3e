"""Who does what: choosing engines and cars, handing jobs over, and what comes first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile
from math import inf

from domain.meaning import Clause, Engines, Part, Place, Slot, Stock
from domain.notes import note
from domain.plan.constraints import (
    Aim,
    Avoid,
    Ban,
    Carrier,
    Closed,
    Constraint,
    MaxEngines,
    NotCarrier,
    OnlyEngines,
    Precedes,
    Reserved,
    RoundTrip,
)
from domain.plan.edits import AddLimit, ChangeStop, DropStop, HandOver, MoveStop, Refusal
from domain.plan.parts import Stop
from domain.plan.steps import Action, Goal
from domain.planner import complete
from domain.resolve.engines import engines_for
from domain.resolve.goals import state_goal
from domain.resolve.journeys import dictate
from domain.resolve.limits import aim_in, calls_at, carriers, impose, named_engines, scope
from domain.resolve.referents import best, parts, slots, the
from domain.resolve.resolution import Resolution
from domain.resolve.train import Train
from domain.world import HEADWAY_HOURS, Cars

MOST_TRIED = 6  # engines that are planned with, one by one


def use(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    city = clause.city("at", "from", "to")
    if city and clause.engines and clause.engines.pick == "the" and not clause.named_engines:
        clause = clause.without("engine", "at", "from", "to").adding(Slot("engine", replace(clause.engines, at=city)))
    if clause.has("by"):
        state_goal(r, replace(clause.without("engine", "not", "via"), frame="due"))
    clause = _one_for_another(r, clause)
    if len(clause.named_engines) == 1 and scope(r, clause):
        clause = clause.without("only")  # it is the only one for that cargo, and not the only one to run
    r.mention(*(goal.id for goal in r.plan.goals if goal.cargo and goal.cargo == clause.cargo))
    wanted = clause.engines
    particular = bool(wanted and (wanted.names or wanted.at or wanted.pick in ("other", "it") or wanted.number))
    empties = any(cars.car and not cars.cargo for cars in clause.cars)
    takes_cars = empties and (particular or r.dictating) and not clause.cued("terms")
    if rules := list(_terms(r, clause.without("cars") if takes_cars else clause, particular)):
        impose(r, *rules)
    if particular and not clause.has("only"):
        _assign(r, clause, engines_for(r, clause.without("cars")), bool(later))
    elif wanted and wanted.pick == "all" and not rules:
        r.attend(chosen=())
    if takes_cars:
        dictate(r, replace(clause.without("engine", "old"), frame="pickup"), later)


def _one_for_another(r: Resolution, clause: Clause) -> Clause:
    """Of two engines named apart in a correction, the one that has the job is the one to lose it."""
    named, busy = slots(clause, "engine"), {*r.offered, *r.view.flat.moving_engines}
    old = [slot for slot in named if isinstance(slot.value, Engines) and busy & set(slot.value.names)]
    if len(named) != 2 or len(old) != 1 or not clause.cued("instead") or clause.has("old"):
        return clause
    return replace(clause, slots=tuple(replace(s, role="old") if s is old[0] else s for s in clause.slots))


def _terms(r: Resolution, clause: Clause, particular: bool) -> Iterator[Constraint]:
    wanted = clause.engines
    cargo = scope(r, clause)
    for engine in () if particular else named_engines(r, clause, "not", "old"):
        yield NotCarrier(cargo, engine) if cargo else Ban(engine)
    shunned = clause.cities("not")
    if shunned and not clause.has("cars", "engine"):
        shunned = clause.cities("not", "from", "to")
    if len(shunned) == 2 and shunned[1] in r.world.neighbours[shunned[0]] and not clause.cued("or"):
        yield Closed(*shunned, cargo=cargo)
    else:
        yield from (Avoid(city, None, cargo) for city in clause.cities("not"))
    yield from calls_at(r, clause, clause.cargo)
    yield from (Reserved(cars.at, cars.car) for cars in clause.all(Stock, "not") if cars.at)
    for cars in clause.cars:
        if not cars.cargo and (yard := cars.at or clause.city("at", "from")):
            kinds = {some.car for some in r.world.city[yard].cars if cars.car in (None, some.car)}
            if not kinds:
                raise Refusal(note("no-cars", cars=Cars(cars.car or "", None, 0), city=yard))
            others = (city for city in r.world.cities if city.name != yard)
            yield from (Reserved(city.name, some.car) for city in others for some in city.cars if some.car in kinds)
    if cargo and len(clause.named_engines) > 1:
        yield from carriers(r, cargo, clause.named_engines)
    elif particular and clause.has("only"):
        yield OnlyEngines(named_engines(r, clause, "engine"))
    elif cargo and wanted and not particular and wanted.count == 1 and _is_counted(clause) and r.plan.goals:
        yield Carrier(cargo, _best_carrier(r, cargo))
    elif wanted and not particular and wanted.pick != "all" and _is_counted(clause):
        yield MaxEngines(wanted.count)
    elif clause.has("most") and (aim := Aim("running") if clause.cued("running") else aim_in(clause)):
        yield aim


def _best_carrier(r: Resolution, cargo: str) -> str:
    """For "one engine for the wood", the one with which all is done soonest."""

    def finish(engine: str) -> float:
        found = complete(r.world, r.plan.bare.under(Carrier(cargo, engine)))
        return found.finish if found else inf

    one_a_city = r.view.flat.engine_by_city(r.world)
    if not one_a_city:
        raise Refusal(note("no-engine-left"))
    return min(list(one_a_city.values())[::-1][:MOST_TRIED], key=finish)


def _is_counted(clause: Clause) -> bool:
    in_passing = clause.cued("need") and not clause.has("only")
    return clause.engines is not None and clause.engines.counted and not in_passing


def _assign(r: Resolution, clause: Clause, engines: tuple[str, ...], more_follows: bool) -> None:
    """The engine takes over a cargo's job, or another engine's; or else it is the one now spoken of."""
    cargo = _cargo_assigned(r, clause)
    hauling = tuple(move.step.engine or "" for move in r.view.timetable.moves() if cargo and move.carries(cargo))
    givers = named_engines(r, clause, "old", "not") or hauling
    if not givers and not cargo and not (more_follows and clause.force == "do"):
        revising = clause.force in ("fix", "if") or clause.has("ref") or clause.cued("instead", "job")
        givers = tuple(e for e in r.focus.engines or r.view.flat.moving_engines if revising or e == r.focus.guessed)
    giver = next((e for e in givers if e not in engines and r.plan.ahead(e)), None)
    rules = r.plan.bare.limits(Carrier)
    assigned = [rule for rule in rules if rule.cargo == cargo or (rule.engine in (givers or r.offered) and not cargo)]
    for name in [rule.cargo for rule in assigned] or ([cargo] if cargo and not giver and len(engines) == 1 else []):
        if Ban(engines[0]) in r.plan.constraints:
            raise Refusal(note("engine-barred", engine=engines[0]))
        r.make(AddLimit(Carrier(name, engines[0])))
    if (only := r.plan.bare.limits(OnlyEngines)) and clause.force == "fix" and engines[0] not in only[-1].engines:
        r.make(AddLimit(OnlyEngines((*(e for e in only[-1].engines if givers and e not in givers), *engines))))
    if giver:
        r.first_that_works(lambda: give(r, _job(r, giver, clause), engines[0]))
    has_job = giver or cargo or more_follows or r.plan.itinerary(engines[0])
    chosen = () if has_job else (*(e for e in r.offered if givers and e not in givers), *engines)
    last = "step" if giver or more_follows else r.focus.last
    r.attend(engines=engines, call=None, guessed=None, chosen=chosen, last=last)


def _cargo_assigned(r: Resolution, clause: Clause) -> str | None:
    ref = clause.one(Part, "ref") or Part()
    after_engine = tuple(dropwhile(lambda slot: slot.role != "engine", clause.slots))
    cargo = replace(clause, slots=after_engine).cargo or clause.cargo or ref.cargo
    if not cargo and r.plan.goals and ref.noun == "order" and ref.number:
        return the(best(r, r.plan.goals, slots(clause, "ref"))).cargo
    return cargo


def _job(r: Resolution, engine: str, clause: Clause) -> tuple[Stop, ...]:
    """One stop, if the clause names it; else all that the engine has ahead."""
    cities = {*clause.cities("to", "at"), *(part.city for part in clause.all(Part, "ref"))}
    named = tuple(stop for stop in r.plan.ahead(engine) if stop.city in cities and not stop.work)
    return named if named and not any(stop.work for stop in r.plan.ahead(engine)) else r.plan.ahead(engine)


def give(r: Resolution, stops: Sequence[Stop], engine: str) -> None:
    """Empty cars that the other engine was to take from its start are found on this one's way, if they can be."""
    if engine not in r.view.flat.usable_engines(r.world):
        raise Refusal(note("engine-barred", engine=engine))

    def without_start() -> None:
        start, first, *_ = stops
        counts = [(step.car or "", step.count) for step in r.view.flat.steps if step.part in {w.id for w in start.work}]
        r.make(DropStop(start.id))
        r.make(HandOver(tuple(stop.id for stop in stops[1:]), engine))
        index = next(n for n, call in enumerate(r.view.calls[engine]) if call.stop == first.id)
        for car, count in counts:
            Train(r, engine, max(0, index - bool(first.work))).gather(car, count, detour=False)

    fetches = len(stops) > 1 and stops[0].city == r.world.homes[stops[0].engine or ""] != r.view.path(engine)[-1]
    fetches = fetches and all(work.action is Action.COUPLE and not work.cargo for work in stops[0].work)
    r.first_that_works(
        *[without_start] * fetches, lambda: r.make(HandOver(tuple(stop.id for stop in stops), engine)), strict=False
    )
    r.mention(*(stop.id for stop in stops))


def swap(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    named = clause.names("engine", "old")
    if not named and clause.cities("to", "at"):
        return reorder(r, replace(clause, slots=()))
    pair = tuple(dict.fromkeys((*named, *(r.view.flat.moving_engines or r.offered)))) if len(named) < 2 else named
    if len(pair) != 2:
        raise Refusal(note("which-to-swap"))
    jobs = [r.plan.ahead(engine) for engine in pair]
    if not any(jobs) and len(named) == 2 and (set(pair) - set(r.offered)):
        return r.attend(chosen=tuple(pair[e == pair[0]] if e in pair else e for e in r.offered))
    r.make(HandOver(tuple(stop.id for stop in jobs[0]), pair[1]))
    r.make(HandOver(tuple(stop.id for stop in jobs[1]), pair[0]))
    return r.attend(last="step", call=None)


def reorder(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    """Stops change places, if the plan has them. Otherwise one delivery is to come before another."""
    subject = slots(clause, "to", "at", "cars", "ref")[:1]
    anchor = [slot for slot in slots(clause, "before", "after") if slot.value][:1]
    subject = [slot for slot in subject if slot.value not in (Stock(definite=True), Part())]
    if clause.named_engines and not subject:
        return _go_first(r, clause)
    later_one = clause.has("last") or (clause.has("after") and not clause.has("first"))
    stops = parts(r, Stop)
    if stops and not subject and not clause.has("first", "last", "before", "after"):
        last = the(best(r, stops))
        r.make(MoveStop(last.id, _journey(r, last.id)[-2:][0].id))
    elif found := best(r, stops, [*subject, *slots(clause, "engine")]):
        journey = _journey(r, found[0].id)
        ids = [stop.id for stop in journey]
        place = ids.index(the(best(r, journey, anchor)).id) + later_one if anchor else len(ids) * later_one
        r.make(MoveStop(found[0].id, next(iter(ids[place:]), None)))
    else:
        _precede(r, subject, anchor, later_one)
    return r.attend(call=None)


def _journey(r: Resolution, id: int) -> list[Stop]:
    """The stops that this one can change places with: those after the last at which its cars are coupled or filled."""
    stop = r.plan.stop(id)
    ahead = [other for other in r.plan.ahead(stop.engine) if other in parts(r, Stop)] or [stop]
    delivers = any((goal.to == stop.city) for goal in r.plan.goals) and stop in ahead
    before = ahead[: ahead.index(stop)] if delivers else []
    fills = [n for n, other in enumerate(before) if any(w.action in (Action.LOAD, Action.MAKE) for w in other.work)]
    return ahead[fills[-1] + 1 if fills else 0 :]


def _precede(r: Resolution, subject: list[Slot], anchor: list[Slot], later_one: bool) -> None:
    goals = parts(r, Goal)
    if len(goals) < 2:
        raise Refusal(note("nothing-to-reorder"))
    if not subject and (old := r.plan.bare.limits(Precedes)) and len(goals) == 2:
        subject, later_one = [Slot("ref", Part(number=1 + (old[-1].first == goals[1].id)))], True
    this = the(best(r, goals, subject)).id
    others = [the(best(r, goals, anchor)).id] if anchor else [goal.id for goal in goals if goal.id != this]
    impose(r, *(Precedes(other, this) if later_one else Precedes(this, other) for other in others))


def _go_first(r: Resolution, clause: Clause) -> None:
    """The engines that would set off from the same city with it follow it."""
    engine = clause.named_engines[0]
    beside = tuple(e for e in r.world.homes if e != engine and r.world.homes[e] == r.world.homes[engine])
    others = named_engines(r, clause, "before", "after") or beside
    pairs = [(other, engine) if clause.has("after", "last") else (engine, other) for other in others]
    for leader, follower in pairs:
        legs = [stop for stop in r.plan.ahead(follower) if stop in parts(r, Stop)]
        if not legs or not r.plan.ahead(leader):
            raise Refusal(note("nothing-to-reorder"))
        moves = r.view.timetable.moves(leader) + r.view.timetable.moves(follower)
        start = min(move.start for move in moves if not move.step.begun)
        r.make(ChangeStop(replace(legs[0], leave=start + HEADWAY_HOURS)))


def end_at_home(r: Resolution, clause: Clause) -> bool:
    """With no journey to end, "every engine must finish where it started" is a constraint."""
    home = any(place.kind == "home" for place in clause.all(Place, "to", "at")) or clause.cued("round-trip")
    if not home or r.plan.stops or clause.cities("to") or clause.frame not in ("move", "use", "be"):
        return False
    impose(r, *(RoundTrip(engine) for engine in clause.named_engines or (None,)))
    return True
