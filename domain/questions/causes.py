"""`why`: what an event is for, and what holds the plan up. A cause is what the planner finds without it."""

from collections.abc import Iterable
from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.picking import described
from domain.commands import Command
from domain.descriptions import Engines, Place
from domain.notes import Note, note
from domain.plan.edits import LiftLimit
from domain.plan.parts import Limit
from domain.plan.steps import WORK, Action
from domain.plan.timetable import Event
from domain.questions import events, happenings, review, trying
from domain.questions.happenings import Happening
from domain.questions.matching import matches, query_of, unmatched
from domain.questions.scene import Answer, Scene
from domain.world.routes import Route, second_best

MOST_TRIED = 8  # rules, each of which takes a plan of its own


def finish_without(scene: Scene, *limits: Limit) -> float | None:
    plan = scene.plan
    for limit in limits:
        plan = LiftLimit(limit.id).apply(scene.world, plan)
    found = scene.with_plan(plan).planned(anew=True)
    return found.finish if found else None


def costs(scene: Scene, limits: tuple[Limit, ...]) -> list[tuple[tuple[Limit, ...], float]]:
    """Each rule without which the plan would finish sooner, or else all of them together; and that finish."""
    finish = finish_without(scene) or float("inf")
    groups = [(limit,) for limit in limits[-MOST_TRIED:]]
    for tried in (groups, [limits] * (len(limits) > 1)):
        finishes = [(group, finish_without(scene, *group)) for group in tried]
        if found := [(group, time) for group, time in finishes if time is not None and time < finish]:
            return sorted(found, key=lambda pair: pair[1])
    return []


def cost_notes(scene: Scene, found: list[tuple[tuple[Limit, ...], float]]) -> list[Note]:
    return [
        note("without-rule", rules=[described(scene.plan, x.id) for x in group], time=time) for group, time in found[:3]
    ]


def why_plan(scene: Scene, last: Happening | None = None) -> Answer:
    """What holds up this delivery, or else the last."""
    if not scene.has_work:
        waits = _waits(scene.view.timetable.moves())
        routes = [
            fact for row in [*happenings.journeys(scene.view, None, None, None)][-1:] for fact in _route(scene, row)
        ]
        return Answer(waits or routes or [note("no-reason" if scene.plan.stops else "no-plan")])
    if not scene.works:
        if scene.attainable() is False:
            return Answer(review.obstacles(scene))
        return Answer(review.clashing(scene) or review.remaining(scene.world, scene.full.timetable))
    finish, best = review.finish_of(scene.full.timetable) or 0, finish_without(scene)
    notes = cost_notes(scene, costs(scene, scene.plan.limits))
    notes += [note("steps-cost", time=best, hours=finish - best)] if best is not None and best < finish else []
    last = last or max(happenings.deliveries(scene.full), key=lambda row: row.end, default=None)
    if last is None or last.goal is None:
        return Answer(notes or [note("no-reason")])
    timed = scene.full.timetable.events
    chain = [event for event in timed if event.step.engine in last.engines and event.end <= last.end]
    fetched = [event for event in chain if event.step.action is Action.COUPLE and not event.step.cargo]
    worked = [event for event in timed if event.step.action in WORK and event in (*chain, *last.events)]
    links = [
        note("link", engine=e.step.engine or note("the-yard"), doing=e.doing, city=e.step.at, time=e.end)
        for e in (*fetched[:1], *worked)
    ]
    topic = "critical-run" if not links else "critical-path" if last.path[1:] else "critical-work"
    ends = {"origin": last.path[0], "city": last.path[-1]}
    told = note(topic, what=review.contents(last.goal), time=last.end, links=links, **ends)
    return Answer([*notes, told, *_waits(chain)], engines=last.engines)


def _waits(steps: Iterable[Event]) -> list[Note]:
    return [_held_up(event) for event in steps if event.waited and event.waited_for][:3]


def _held_up(event: Event) -> Note:
    step, cause = event.step, event.waited_for
    topic = "waits-for" if isinstance(cause, str) else "waits-because"
    return note(topic, engine=step.engine or step.cargo, hours=event.waited, city=step.at, other=cause)


def why(scene: Scene, b: Bound) -> Answer:
    query = query_of(b)
    b.flag("first", "last", "most", "least")
    rivals: list[Engines | Place] = [*b.all(Engines, "than", "old"), *b.all(Place, "than", "old")]
    rows = matches(scene.full, query) or matches(scene.full, query.untimed)
    if not rows and query.verb == "wait":  # it calls there, if it does not stand
        rows = matches(scene.full, replace(query.untimed, verb="go"))
    if not rows:
        found = events.whether(scene, b)
        return replace(found, notes=[note("it-does-not"), *found.notes], holds=None)
    row = [row for row in rows if row.path[-1] == rows[0].path[-1]][-1]
    missed = unmatched(scene.full, [row], query)
    if row.verb == "deliver" and not (query.via or query.engines or query.ranks or rivals):
        return replace(why_plan(scene, row), unmatched=missed)
    notes = [*_purpose(scene, row, query.via), *_waits(row.events)]
    if query.verb == "wait":
        own = [d.goal for d in happenings.deliveries(scene.full) if d.goal and set(d.engines) & set(row.engines)]
        notes += [note("waits-for-order", goal=goal) for goal in own if goal.start or goal.not_before]
        notes += cost_notes(scene, costs(scene, scene.plan.limits)) if scene.has_work else []
    if rivals and query.via and isinstance(rivals[0], Place) and (way := _route(scene, row)):
        notes += way
    elif rivals:
        notes += _against(scene, b, _rival(row, rivals[0]))
    elif query.verb == "use" or (query.engines and not notes and not query.via):
        notes += _against(scene, b, _without(row, query.via or query.ends))
    elif query.via or not notes:
        notes += _route(scene, row)
    planned = any(stop.planned for engine in row.engines for stop in scene.full.plan.itinerary(engine))
    return Answer(
        notes or [note("planners-choice" if planned else "no-reason")],
        engines=row.engines,
        city=row.path[-1],
        unmatched=missed,
    )


def _purpose(scene: Scene, row: Happening, via: tuple[str, ...]) -> list[Note]:
    """The work that is done where the engine is going, or standing; or the order that the work is for."""
    view, cities = scene.full, via or row.path[-1:]
    if row.verb in ("go", "wait"):
        there = [
            e for e in view.timetable.events if e.step.at in cities and e.step.action not in (Action.MOVE, Action.WAIT)
        ]
        own = [e for e in there if e.step.engine in (*row.engines, None) and e.end >= row.start]
        own = [e for e in own if row.verb == "go" or (e.step.action in WORK and e.start < row.end)]
        due = [d for d in happenings.deliveries(view) if d.path[-1] in cities and set(d.engines) & set(row.engines)]
        due = [delivery for delivery in due if delivery.end > row.start]
        doings = [event.doing for event in own[:3]]
        notes = [note("for-work", engines=row.engines, city=own[0].step.at, doings=doings)] if own else []
        handled, wanted = {e.step.cargo for e in own if row.verb == "go"}, {goal.cargo for goal in view.plan.goals}
        recipes = [(c, f) for c, f in scene.world.factories() if f.makes in wanted and handled & {f.takes, f.makes}]
        notes += [note("made-at", city=city, cargo=f.makes, raw=f.takes) for city, f in recipes[:1]]
        return notes + [note("for-order", goal=d.goal) for d in due[:2] if row.verb == "go"]
    if row.verb == "unload" and not any(goal.unload and goal.to in cities for goal in view.plan.goals):
        return [note("frees-cars")]
    cargoes = {cars.cargo for cars in row.cars}
    cargoes |= {factory.makes for _, factory in scene.world.factories() if factory.takes in cargoes}
    kinds = {cars.car for cars in row.cars if not cars.cargo or row.verb == "unload"}
    goals = [
        g for g in view.plan.goals if g.cargo in cargoes or (g.car or scene.world.car_for.get(g.cargo or "")) in kinds
    ]
    return [note("for-order", goal=goal) for goal in goals[:2]]


def _rival(row: Happening, rival: Engines | Place) -> Command:
    if isinstance(rival, Place):
        return Command("do", "use").adding("at", rival)
    return Command("do", "assign").adding("engine", rival).adding("old", Engines(row.engines))


def _without(row: Happening, cities: tuple[str, ...]) -> Command:
    if cities:
        return Command("dont", "go").adding("via", Place(cities[0]))
    return Command("dont", "use").adding("engine", Engines(row.engines))


def _against(scene: Scene, b: Bound, alternative: Command) -> list[Note]:
    if not any(stop.planned for stop in scene.full.plan.stops):
        return [note("no-reason")] * b.command.has("than", "old")
    return [note("otherwise"), *trying.tried(scene, (alternative,)).notes]


def _route(scene: Scene, row: Happening) -> list[Note]:
    """Against the next best way between the same ends."""
    moves = [event for event in row.events if event.step.to]
    leg = [move for move in moves if move.step.part == moves[-1].step.part] if row.verb == "go" and moves else moves
    if not leg or leg[0].step.at == leg[-1].step.to:
        return []
    taken = Route(sum(move.end - move.start for move in leg), (leg[0].step.at, *(move.step.to or "" for move in leg)))
    facts = {"origin": taken.cities[0], "city": taken.cities[-1], "hours": taken.hours}
    if (other := second_best(scene.world, taken)) is None:
        return [note("why-only-route", **facts)]
    if other.hours >= taken.hours:
        return [note("why-route", other=other.hours, via=other.cities[1:-1] or other.cities[-1:], **facts)]
    return cost_notes(scene, costs(scene, scene.plan.limits)) if scene.has_work else []
