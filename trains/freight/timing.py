"""Answers about time: how long a run or a piece of work takes, and when things happen in the plan."""

from dataclasses import dataclass, replace

from domain.meaning import Course, Order, Question, Topic, Verb
from domain.notes import Note, note
from domain.plan.steps import Action, FlatPlan
from domain.plan.timetable import Event, Timetable
from domain.planner import complete
from domain.world.routes import route
from trains.freight.desk import Desk, Version, without_open_steps
from trains.freight.narration import journeys, missing_from
from trains.freight.review import shortfall

ACTIONS = {
    Verb.LOAD: Action.LOAD,
    Verb.UNLOAD: Action.UNLOAD,
    Verb.MAKE: Action.MAKE,
    Verb.PICK_UP: Action.COUPLE,
    Verb.DROP: Action.UNCOUPLE,
}


@dataclass(frozen=True)
class Timing:
    """The facts, with the figures against which a claim is checked, and the plan that they supposed."""

    notes: list[Note]
    hours: float | None = None
    time: float | None = None
    explored: Version | None = None
    parts: tuple[float, ...] = ()  # the hours of its latest parts, which "that takes an hour" may be about


def timing(desk: Desk, question: Question) -> Timing:
    orders, about = question.orders, question.about
    if "clock" in question.cues and desk.running:
        return Timing([note("time-is", time=desk.plan.now)], None, desk.plan.now)
    if "leaving" in question.cues and desk.plan.steps:
        return _in_plan(desk, question, replace(about, at=about.origin or about.at))
    if (
        len(orders) == 1
        and about.places == (about.origin,)
        and not about.engines
        and desk.city not in (None, about.origin)
    ):
        orders = (replace(about, to=(desk.city or "",)),)  # "how far is it from Bath?"
    moves = [order for order in orders if order.to or order.via or order.origin or {"back", "home"} & set(order.marks)]
    work = [order for order in orders if order.verb in ACTIONS and order not in moves]
    if question.topic is Topic.WHEN:  # "when does that get it in?"
        work = [
            order for order in work if order.verb is not Verb.PICK_UP or not all(cars.pronoun for cars in order.cars)
        ]
    about = moves[-1] if moves else question.about
    if not moves and (work or "loading" in question.cues):
        return _work(desk, question, work or [Order(Verb.LOAD)])
    if about.cargo and (delivery := _delivery(desk, about)):
        return delivery
    if about.cargo and about.to and not about.engines and not about.origin:
        return supposed(desk, Course(orders))
    if not moves:
        return _in_plan(desk, question, about)
    stops = [city for order in moves for city in (order.origin, *order.via, *order.to) if city]
    plain = not work and len({order.named_engines for order in moves}) == 1
    if (
        plain
        and not about.origin
        and len(moves) == 1
        and len(stops) == 1
        and (planned := _arrivals(desk, about, stops[0]))
    ):
        return _arrival_timing(desk, question, planned)
    if plain and moves[0].origin and len(stops) > 1 and not (question.topic is Topic.WHEN and about.engines):
        return _on_the_map(desk, question, stops, about)
    if (
        plain
        and not about.engines
        and not desk.focus.engines
        and not about.cars[:1]
        and desk.city
        and desk.city not in stops
    ):
        return _on_the_map(desk, question, [desk.city, *stops], about)
    if plain and len(about.named_engines) > 1:
        each = [
            timing(desk, replace(question, orders=(replace(about, engines=replace(about.engines, names=(name,))),)))
            for name in about.named_engines
            if about.engines
        ]
        return Timing([fact for one in each for fact in one.notes])
    return supposed(desk, Course(tuple(orders)), question.topic is Topic.HOW_LONG)


def _work(desk: Desk, question: Question, work: list[Order]) -> Timing:
    world, order = desk.world, work[-1]
    action = ACTIONS[order.verb or Verb.LOAD]
    events = [
        e
        for e in desk.timetable.events
        if e.step.action is action
        and order.cargo in (None, e.step.cargo)
        and e.step.engine in (order.named_engines or (e.step.engine,))
    ]
    if question.topic is Topic.WHEN and events:
        event = events[-1]
        return Timing(
            [
                note("work-runs", city=event.step.at, start=event.start, time=event.end)
                if event.end > event.start
                else note("happens-at", city=event.step.at, time=event.start)
            ],
            event.end - event.start,
            event.end,
        )
    named = {cars.cargo for cars in order.cars}
    factories = [f for _, f in world.factories() if named & {f.makes, f.takes}] or [f for _, f in world.factories()]
    if action is Action.MAKE and factories:
        return Timing([note("make-takes", cargo=factories[0].makes, hours=factories[0].hours)], factories[0].hours)
    hours = {Action.LOAD: world.load_hours, Action.UNLOAD: world.unload_hours}.get(action, 0)
    return Timing([note(f"{action}-takes" if hours else "shunting-takes", hours=hours)], hours)


def _delivery(desk: Desk, about: Order) -> Timing | None:
    for delivery in desk.timetable.deliveries:
        goal = delivery.goal
        if goal.cargo == about.cargo and goal.to in (about.to or (goal.to,)) and about.count in (None, goal.count):
            if delivery.time is not None:
                return Timing(
                    [note("cargo-arrives", cargo=goal.cargo, city=goal.to, time=delivery.time)],
                    delivery.time - desk.plan.now,
                    delivery.time,
                )
            if goal.definite and not about.origin:
                return earliest(desk, replace(desk.plan, goals=(goal,)))
    carrying = [
        move
        for move in desk.timetable.moves()
        if any(c.cargo == about.cargo for c in move.cars) and move.step.to in (about.to or (move.step.to,))
    ]
    if carrying and not about.origin:
        return Timing(
            [note("cargo-arrives", cargo=about.cargo, city=carrying[-1].step.to, time=carrying[-1].end)],
            None,
            carrying[-1].end,
        )
    return None


def _arrivals(desk: Desk, about: Order, city: str | None) -> list[Event]:
    """The last arrival, at a city if one is given, of each engine that is asked about."""
    everyone = "each" in about.marks or (about.engines is not None and about.engines.pick == "all")
    moving = desk.plan.moving_engines
    for engines in (
        (about.named_engines,) if about.named_engines else (moving,) if everyone else (desk.focus.engines, moving)
    ):
        found = [[m for m in desk.timetable.moves(engine) if city in (None, m.step.to)] for engine in engines]
        if any(found):
            return [moves[-1] for moves in found if moves]
    return []


def _arrival_timing(desk: Desk, question: Question, arrivals: list[Event]) -> Timing:
    notes, hours = [], 0.0
    for event in arrivals:
        hours = event.end - desk.timetable.moves(event.step.engine)[0].start
        topic = "arrives" if question.topic is Topic.WHEN else "arrives-after"
        notes.append(note(topic, engine=event.step.engine, city=event.step.to, time=event.end, hours=hours))
    own = [event for event in desk.timetable.events if event.step.engine == arrivals[-1].step.engine]
    moves = [event for event in own if event.step.to and event.end <= arrivals[-1].end]
    leg = moves[max((n + 1 for n, move in enumerate(moves[:-1]) if not move.step.assumed), default=0) :]
    parts = (leg[-1].end - leg[0].start, leg[-1].end - leg[-1].start, own[-1].end - own[-1].start)
    if question.topic is Topic.HOW_LONG and len(arrivals) == 1 and parts[0] != hours and "total" not in question.cues:
        notes.append(note("last-leg", origin=leg[0].step.at, hours=parts[0]))
    return Timing(notes, hours, max(event.end for event in arrivals), parts=parts)


def _in_plan(desk: Desk, question: Question, about: Order) -> Timing:
    timetable = desk.timetable
    if "leaving" in question.cues:
        engines = about.named_engines or desk.focus.engines or desk.plan.moving_engines
        leaving = [m for e in engines for m in [m for m in timetable.moves(e) if about.at in (None, m.step.at)][:1]]
        if leaving:
            return Timing(
                [note("leaves", engine=m.step.engine, city=m.step.at, time=m.start) for m in leaving],
                None,
                leaving[0].start,
            )
    specific = about.engines or about.at or "each" in about.marks
    if (
        timetable.finish is not None
        and not specific
        and (desk.focus.last != "step" or len(desk.plan.goals) == 1 or {"total", "complete"} & set(question.cues))
    ):
        hours = timetable.finish - desk.world.start
        return Timing(
            [
                note(
                    "finishes" if question.topic is Topic.WHEN else "finishes-after", time=timetable.finish, hours=hours
                )
            ],
            hours,
            timetable.finish,
        )
    if arrivals := _arrivals(desk, about, about.at):
        timing = _arrival_timing(desk, question, arrivals)
        later = [e for e in timetable.events if e.step.engine == arrivals[0].step.engine and e.end > arrivals[0].end]
        if later and len(arrivals) == 1 and not about.at:
            return replace(
                timing,
                notes=[*timing.notes, note("work-done", time=later[-1].end)],
                time=later[-1].end if question.claim and question.claim.hours == later[-1].end else timing.time,
            )
        return timing
    if about.named_engines:
        return Timing([note("not-moving", engines=about.named_engines)])
    if any(goal.definite for goal in desk.plan.goals) and not about.at:
        return earliest(desk, desk.plan)
    return Timing(
        [note("time-is", time=desk.plan.now) if question.topic is Topic.WHEN else note("ask-ends")], None, desk.plan.now
    )


def _on_the_map(desk: Desk, question: Question, stops: list[str], about: Order) -> Timing:
    way = route(desk.world, stops, about.avoid)
    if way is None:
        return Timing([note("no-route", origin=stops[0], to=stops[-1])])
    start = desk.plan.now if about.depart is None else about.depart
    via = way.cities[1:-1]
    notes = [note("run-via" if via else "run", origin=stops[0], city=stops[-1], hours=way.hours, via=via)]
    if question.topic is Topic.WHEN or (question.claim and "hours" not in question.cues):
        notes.append(note("run-arrives", start=start, time=start + way.hours))
    elif (open_way := desk.draft().way(None, stops)) != way and open_way:
        notes.append(note("run-detour", hours=open_way.hours))
    return Timing(notes, way.hours, start + way.hours)


def earliest(desk: Desk, plan: FlatPlan) -> Timing:
    """When the goals can be met at best: going on from the agreed steps, or else by changing them."""
    for attempt in dict.fromkeys((plan, without_open_steps(plan))):
        if best := complete(desk.world, attempt, stop=desk.stop):
            counted = [
                note("most-is", goal=replace(d.goal, count=d.count))
                for d in desk.with_plan(best.plan).timetable.deliveries
                if d.goal.count == "max"
            ]
            topic = "earliest" if best.proved else "earliest-found"
            hours = best.finish - plan.now
            fact = (
                note(topic, time=best.finish, hours=hours, engines=best.plan.moving_engines)
                if best.plan.moving_engines
                else note("already-there")
            )
            return Timing([*counted, fact, *([note("by-changing")] if attempt != plan else [])], hours, best.finish)
    return Timing(shortfall(desk, without_open_steps(plan)))


def supposed(desk: Desk, course: Course, duration: bool = False) -> Timing:
    """What would come of some orders."""
    draft = desk.draft(course, guessing=True)
    if draft.refusals:
        return Timing([draft.refusals[0].reason])
    return consequences(desk, Version(desk.world, draft.plan, draft.focus), duration)


def consequences(desk: Desk, version: Version, duration: bool = False) -> Timing:
    old, new = desk.plan, version.plan
    if any(not goal.definite for goal in new.goals):  # "how long to get oranges to Bath?" is about one car
        goals = tuple(replace(goal, count=goal.count or 1) for goal in new.goals)
        new = replace(new, goals=tuple(goal for goal in goals if goal.definite))
    after = desk.with_plan(new, version.focus, version.world)
    timetable: Timetable = after.timetable
    added = missing_from(timetable.events, desk.timetable.events)
    if new.goals and not timetable.complete and (not added or new.goals != old.goals):
        if new.goals != old.goals and len(new.goals) > len(old.goals):
            new = replace(new, goals=tuple(goal for goal in new.goals if goal not in old.goals))
        if new.goals != old.goals or new.constraints != old.constraints or not timetable.events:
            return replace(earliest(after, new), explored=version)
    engines = dict.fromkeys(event.step.engine for event in added) or dict.fromkeys(after.focus.engines)
    own = [event for event in timetable.events if event.step.engine in engines]
    told = own[own.index(added[0]) :] if added else [event for event in own if event.step.to][-1:]
    if not told:
        return Timing(
            [note("finishes", time=timetable.finish) if timetable.complete else note("no-difference")],
            None,
            timetable.finish,
            version,
        )
    hours = told[-1].end - min(event.start for event in told)
    notes = journeys(desk.world, told, "would" if added else "does")
    notes += [note("takes-in-all", hours=hours)] if duration else []
    if timetable.complete and added:
        notes.append(note("would-finish", time=timetable.finish))
    notes += [note("would-be-late", cargo=d.goal.cargo, by=d.goal.by) for d in timetable.deliveries if d.late]
    return Timing(notes, hours, told[-1].end, version if new != old else None)
