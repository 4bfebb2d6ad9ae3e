"""Why the plan is as it is. Each cause is shown by planning without it."""

from dataclasses import replace

from domain.meaning import Clause
from domain.notes import Note, note
from domain.plan.constraints import Avoid, Ban, Carrier, Constraint, OnlyEngines, Via
from domain.plan.timetable import Event, Timetable
from domain.resolve.referents import names_in, traits
from domain.world.routes import route, second_best
from trains.freight.answers.answer import Answer
from trains.freight.answers.supposing import finish
from trains.freight.desk import Desk
from trains.freight.editing.narration import journeys
from trains.freight.editing.report import worded
from trains.freight.proposing.review import shortfall

MOST_TRIED = 6  # constraints that are lifted one by one


def why(desk: Desk, clause: Clause) -> Answer:
    desk = desk.in_view
    engines = clause.names("engine", "not", "old")
    if desk.plan.goals and not desk.timetable.complete and desk.attainable is False:
        return Answer(shortfall(desk, desk.plan.bare))
    unused = bool(engines) and not any(map(desk.plan.itinerary, engines))
    notes = _waits(desk, engines) if clause.frame == "wait" else []
    if not notes and (clause.cities("to", "at", "via", "not", "old", "from") or clause.cued("route")):
        notes = _city(desk, clause, engines)
    if not notes and (clause.frame in ("use", "job") or unused) and desk.plan.goals:
        notes = _engine(desk, clause, engines)
    return Answer(notes or _slowness(desk) or [note("no-reason")])


def time_lost(desk: Desk, clause: Clause) -> Answer:
    """What the constraints that the clause names cost; or, if it names none, all of them."""
    desk, r = desk.in_view, desk.resolve()
    names = names_in(clause.slots)
    named = [limit.rule for limit in desk.plan.limits if names and names <= traits(r, limit)]
    return Answer(costs(desk, tuple(named)) or [note("costs-nothing")])


def _waits(desk: Desk, engines: tuple[str, ...]) -> list[Note]:
    events = [event for event in desk.timetable.events if event.step.engine in (engines or desk.world.homes)]
    notes = []
    for event in events:
        if cause := event.waited_for:
            topic = "waits-for" if isinstance(cause, str) else "waits-because"
            other = cause if isinstance(cause, str) else worded(cause, desk.plan)
            notes.append(note(topic, engine=event.step.engine, hours=event.waited, city=event.step.at, other=other))
    work = [event for event in events if not event.step.to and event.end > event.start]
    return notes[:3] or ([note("waits-for-work"), *journeys(desk.world, work[:3])] if work else [])


def _city(desk: Desk, clause: Clause, engines: tuple[str, ...]) -> list[Note]:
    """Why it goes there: for its work or a delivery; or why this way and not that."""
    cities, moving = clause.cities("via", "at", "to", "from"), engines or desk.flat.moving_engines
    visited = {city for engine in moving for city in desk.view.path(engine)}
    unvisited = [city for city in clause.cities("not", "old", "than") if city not in visited]
    own = [event for event in desk.timetable.events if event.step.engine in (*moving, None)]
    work = [event for event in own if event.step.at in cities[:1] and not event.step.to]
    if work and not (clause.has("via") and clause.cities("not", "old")):
        notes = [note("for-work"), *journeys(desk.world, work)]
        if len(engines) == 1 and desk.timetable.complete and all(goal.to != cities[0] for goal in desk.plan.goals):
            notes += _against(desk, Via(unvisited[0], engines[0]) if unvisited else Avoid(cities[0], engines[0]))
        return notes
    untaken = unvisited + [city for city in cities if city not in visited]
    delivers = any(goal.to in cities for goal in desk.plan.goals)
    if desk.timetable.complete and (untaken or clause.has("via")) and not delivers:
        return _against(desk, Via(untaken[0]) if untaken else Avoid(cities[0]))
    return _last_leg(desk, moving)


def _last_leg(desk: Desk, engines: tuple[str, ...]) -> list[Note]:
    """That it is the quickest way, if that is why it was taken."""
    stops = (stop for stop in desk.plan.stops[::-1] if stop.engine in engines)
    stop = next((stop for stop in stops if stop.id != desk.view.calls[stop.engine or ""][0].stop), None)
    legs = [move for move in desk.timetable.moves() if stop and move.step.part == stop.id]
    best = route(desk.world, (legs[0].step.at, legs[-1].step.to or "")) if legs else None
    if best is None or len(best.cities) != len(legs) + 1 or (stop and stop.via):
        return []
    second = second_best(desk.world, best)
    topic = "why-route" if second else "why-only-route"
    return [note(topic, origin=best.cities[0], city=best.cities[-1], hours=best.hours, other=second and second.hours)]


def _engine(desk: Desk, clause: Clause, engines: tuple[str, ...]) -> list[Note]:
    """Plan it with the engine that was passed over, or without the one that was taken."""
    idle = tuple(engine for engine in engines if not desk.plan.itinerary(engine))
    if barred := [rule for rule in desk.flat.limits(Ban) if rule.engine in idle]:
        return [note("because-limit", limit=barred[0])]
    cargo = (clause.cargo or desk.focus.cargo) if len(desk.plan.goals) > 1 else None
    if idle:
        return _against(desk, Carrier(cargo, idle[0]) if cargo else OnlyEngines(idle))
    used = engines or desk.flat.moving_engines
    return _against(desk, Ban(used[0])) if used else []


def _against(desk: Desk, rule: Constraint) -> list[Note]:
    best, now = desk.complete(desk.plan.bare.late_if_need_be.under(rule)), desk.timetable.finish
    if best is None:
        return [note("no-plan-if", limit=rule)]
    if now is None:
        topic = "finish-if"
    else:
        topic = "later-if" if best.finish > now else "sooner-if" if best.finish < now else "same-if"
    hours, engines = abs(best.finish - (now or 0)), best.plan.moving_engines
    return [note(topic, limit=rule, time=best.finish, hours=hours, engines=engines, present=desk.flat.moving_engines)]


def _slowness(desk: Desk) -> list[Note]:
    if not desk.flat.has_definite_goal:
        return []
    desk = desk if desk.timetable.finish is not None else finish(desk, desk).finished
    if desk.timetable.finish is None:
        return []
    last = max(desk.timetable.deliveries, key=lambda delivery: delivery.time or 0)
    path = journeys(desk.world, critical_path(desk.timetable))
    return [*costs(desk), note("critical-path", cargo=last.goal.cargo, city=last.goal.to), *path]


def costs(desk: Desk, among: tuple[Constraint, ...] = ()) -> list[Note]:
    """The constraints that cost time, each by itself or else together, and what the agreed steps cost."""
    bare, rules = desk.plan.bare, desk.plan.constraints

    def soonest(*without: Constraint) -> float | None:
        kept = tuple(rule for rule in rules if rule not in without)
        best = desk.complete(replace(bare, constraints=kept).late_if_need_be)
        return best.finish if best else None

    now, finish = soonest(), desk.timetable.finish or 0
    if now is None:
        return []
    without = {rule: soonest(rule) for rule in (among or rules)[-MOST_TRIED:]}
    costly = [rule for rule, time in without.items() if time is not None and time < now] or list(among or rules)
    notes = []
    if costly and (freed := soonest(*costly)) is not None and freed < now:
        notes.append(note("costs", limits=[worded(rule, desk.plan) for rule in costly], hours=now - freed))
    return notes + [note("steps-cost", time=now, hours=finish - now)] * (now < finish)


def critical_path(timetable: Timetable) -> list[Event]:
    """The chain of events that ends with the last delivery, in which each waited for the one before."""
    events = list(timetable.events)
    last = max(timetable.deliveries, key=lambda delivery: delivery.time or 0)
    ending = [e for e in events if e.end == last.time and (e.step.to or e.step.at) == last.goal.to and e.end > e.start]
    chain = ending[-1:]
    while chain:
        step, start = chain[-1].step, chain[-1].start
        before = events[: events.index(chain[-1])]
        earlier = [e for e in before if e.end <= start and (e.step.to or e.step.at) == step.at]
        own = [e for e in earlier if e.step.engine == step.engine]
        on_track = [e for e in before if e.step.to and {e.step.at, e.step.to} == {step.at, step.to}]
        blocking = [e for e in on_track if e.step.engine == chain[-1].waited_for]
        held_by = blocking or [e for e in own if e.end == start] or [e for e in earlier if e.end == start] or own
        if not held_by:
            break
        chain.append(held_by[-1])
    return chain[::-1]
