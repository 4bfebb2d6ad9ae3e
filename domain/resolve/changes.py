"""From the clauses of a change to its edits. Each clause is carried out whole or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from domain.meaning import Clause, Engines, Part, Place, Slot, Stock
from domain.notes import note
from domain.plan.constraints import MakeAt
from domain.plan.edits import AddWork, InsertStop, Refusal
from domain.plan.parts import Stop, Work
from domain.plan.projection import Projection
from domain.plan.steps import Action
from domain.resolve import crews, limits, revisions
from domain.resolve.goals import add_subgoal, state_goal
from domain.resolve.intent import is_abstract, is_assignment, is_goal
from domain.resolve.journeys import dictate
from domain.resolve.pending import PRONOUNS
from domain.resolve.referents import best, located, slots
from domain.resolve.resolution import Focus, Resolution
from domain.resolve.shunting import ACTIONS
from domain.resolve.times import time_in

Handler = Callable[[Resolution, Clause, Sequence[Clause]], None]

ROLES: dict[type, str] = {Engines: "engine", Place: "to", Stock: "cars", Part: "ref"}


def resolve(
    view: Projection, focus: Focus, clauses: Sequence[Clause], offered: tuple[str, ...] = (), supposing: bool = False
) -> Resolution:
    r, clauses = Resolution(view, focus.next_line(), offered, supposing), _with_what_they_replace(clauses)
    clauses = [part for clause in clauses for part in _aim_apart(clause)]
    clauses = clauses if view.plan.goals else _deadline_last(clauses)
    for index, said in enumerate(clauses):
        clause, later = located(r, said), clauses[index + 1 :]
        try:
            r.first_that_works(partial(_handler(clause), r, clause, later), strict=False)
        except Refusal as refusal:
            r.refusals.append(refusal)
            r.pending = tuple(clauses[index:])
            r.attend(engines=clause.named_engines or r.focus.engines, call=None)
            # What follows a journey was to be done where the train has not gone.
            apart = any(other.named_engines or (other.cargo and other.has("to")) for other in later[:1])
            if refusal.asks or (clause.frame == "move" and not apart):
                break
        cities = clause.cities("to", "at") if r.focus.last != "step" else ()
        r.attend(city=cities[-1] if cities else r.focus.city, cargo=clause.cargo or r.focus.cargo)
    if r.plan.stops != view.plan.stops:
        _unload_deliveries(r)
    return r


def _with_what_they_replace(clauses: Sequence[Clause]) -> list[Clause]:
    """ "Not Bath. Send it to Avon" is one correction."""
    result: list[Clause] = []
    for clause in clauses:
        last = result[-1] if result else None
        only_old = last and last.force == "fix" and last.has("old") and not last.without("old", "back").slots
        if last and only_old and clause.force in ("do", "fix"):
            result[-1] = replace(clause, force="fix").adding(*slots(last, "old"))
        else:
            result.append(clause)
    return result


def _aim_apart(clause: Clause) -> list[Clause]:
    """In "ship it with the fewest engines", the aim is for the whole plan, and "engines" drives nothing."""
    if clause.frame != "move" or not (clause.has("cars") and clause.has("most") and limits.aim_in(clause)):
        return [clause]
    roles = ("most",) if clause.named_engines else ("most", "engine")
    return [clause.without(*roles), replace(clause, frame="use", slots=tuple(slots(clause, *roles)))]


def _deadline_last(clauses: list[Clause]) -> list[Clause]:
    """A deadline that is given before the first orders is for them all."""
    first, *rest = clauses or [Clause("do", "any")]
    general = first.frame in ("due", "use")
    dates = first.force == "do" and not first.cargo and (general or not first.has("engine", "cars"))
    times = slots(first, "by") or slots(first, "until") * general
    if not (dates and times and any(c.cargo for c in rest)) or any(c.has("by") for c in rest):
        return clauses
    due = Clause("do", "due", (Slot("cars", Stock(count="all")), replace(times[0], role="by")))
    where = slots(first, "to")
    rest = [c if c.has("to") or not (where and c.cargo) else replace(c, frame="move").adding(*where) for c in rest]
    return [*[first.without("by", "until")] * (first.frame == "use"), *rest, due]


def _handler(clause: Clause) -> Handler:
    force, frame = clause.force, clause.frame
    any_engine = clause.engines and clause.engines.pick == "any" and not clause.has("to", "cars")
    permits = force == "allow" or (force == "if" and clause.cued("permit") and not clause.cued("denies", "only"))
    only_an_aim = limits.aim_in(clause) and not (clause.named_engines or clause.without("most", "engine", "ref").slots)
    if only_an_aim and (force == "cancel" or (clause.cued("waive") and not clause.cued("not"))):
        return limits.waive
    if frame == "restored" or permits or (force == "cancel" and (frame in ("limits", "out") or any_engine)):
        return limits.lift
    if (force, frame) == ("fix", "limits") and clause.cargo:
        return limits.confine
    if force in ("cancel", "dont") and frame not in ("out", "late"):
        return revisions.cancel if force == "cancel" else _dont
    if force == "if" and clause.has("not") and not clause.has("to", "engine", "via"):
        return _do_without
    fixes = force == "fix" or clause.has("more", "less", "old")
    return FRAMES.get(frame, _fix if fixes else _suppose if force == "if" else _order)


def _order(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    if any(cars.count == 0 for cars in clause.cars):
        raise Refusal(note("no-count"))
    if crews.end_at_home(r, clause) or (_resizes_an_order(r, clause) and revisions.revise(r, clause)):
        return
    if clause.cued("topic") and clause.named_engines and clause.slots[0].role == "cars" and clause.has("to") and later:
        clause = replace(clause, slots=clause.slots[1:])  # "for the bananas, send E1..." gives it nothing to carry
    if clause.frame == "make" and clause.cargo and not r.plan.stops and (time := time_in(r, clause, "time", "start")):
        limits.impose(r, MakeAt(clause.cars[-1].cargo or clause.cargo, time))
    elif clause.frame == "wait" and not _has_journey(r, clause) and not later and clause.has("start", "until"):
        at_once = time_in(r, clause, "start", "until") == r.plan.now
        (limits.lift if at_once else limits.forbid)(r, replace(clause.without("at"), force="dont"))
    elif clause.has("first", "last") and not r.plan.stops and not clause.engines and _names_an_order(r, clause):
        crews.reorder(r, clause)
    elif not later and is_assignment(r, clause):
        crews.use(r, clause)
    elif is_goal(r, clause):
        state_goal(r, clause, later)
    elif is_abstract(r, clause):
        add_subgoal(r, clause)
    elif clause.frame in ("move", "wait", *ACTIONS):
        r.first_that_works(partial(dictate, r, clause, later))
    else:
        _fragment(r, clause, later)


def _resizes_an_order(r: Resolution, clause: Clause) -> bool:
    """ "Make the oranges four" names no product, so it asks nothing of a factory."""
    named = {cars.cargo for cars in clause.cars}
    if clause.frame != "make" or any(factory.makes in named for _, factory in r.world.factories()):
        return False
    ordered = any(goal.cargo == clause.cargo for goal in r.plan.goals)
    return ordered and clause.cars[0].definite and any(cars.number and not cars.car for cars in clause.cars)


def _has_journey(r: Resolution, clause: Clause) -> bool:
    at_home = clause.named_engines and set(clause.cities("at")) <= {r.world.homes[e] for e in clause.named_engines}
    return any(map(r.plan.itinerary, clause.named_engines)) if at_home else bool(r.plan.stops)


def _names_an_order(r: Resolution, clause: Clause) -> bool:
    names = slots(clause, "to", "cars", "ref")[:1]
    counted = any(cars.number for cars in clause.cars)
    return len(r.plan.goals) > 1 and bool(names) and len(best(r, r.plan.goals, names)) == 1 and not counted


def _fragment(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    """With no verb, it mends the goal just spoken of, or carries the dictation on."""
    if r.focus.last in ("goal", "deadline", "limit") and not clause.engines and revisions.revise(r, clause):
        return None
    if clause.engines and not clause.has("to", "via", "back"):
        return crews.use(r, clause, later)
    frame = "move" if clause.has("to", "via", "back", "from") else "wait" if clause.has("start", "until") else "pickup"
    if r.dictating and not clause.without("by", "time", "hours", "at").slots:
        return None  # the speaker is only keeping track
    if frame != "move" and not (r.focus.engines and clause.has("cars", "start", "until")):
        raise Refusal(note("do-what"))
    return r.first_that_works(partial(dictate, r, replace(clause, frame=frame), later))


def _fix(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    """With nothing for it to replace, "pick up a boxcar instead" is just an order."""
    new = [slot for slot in clause.slots if slot.role not in ("old", "not", "ref") and slot.value not in PRONOUNS]
    if not new and clause.has("old", "not"):
        return _do_without(r, clause, later)
    if clause.has("first", "last", "before", "after") and clause.has("to"):
        return _order(r, clause, later)
    only_engine = [slot.role for slot in new] == ["engine"]
    idle = r.plan.stops and any(not r.plan.itinerary(engine) for engine in clause.named_engines)
    swaps_engine = clause.one(Engines, "old", "not") or only_engine or idle
    if clause.engines and swaps_engine and (r.focus.last != "limit" or r.offered):
        engines = tuple(s for s in clause.slots if isinstance(s.value, Engines) or s.role == "only")
        crews.use(r, replace(clause, slots=engines))
        if only_engine:
            return None
        rest = tuple(s for s in clause.slots if s.role == "engine" or not isinstance(s.value, Engines))
        clause = replace(clause, slots=rest)
    relative = clause.has("more", "less")
    if (clause.cued("also") and not relative) or not revisions.revise(r, clause):
        if (relative and not clause.cargo and not any(c.cargo for c in clause.all(Stock, "more"))) or not new:
            raise Refusal(note("nothing-to-change"))
        added = [replace(slot, role="cars") for slot in slots(clause, "more")]
        _order(r, clause.without("old", "more").adding(*added), later)
    return None


def _suppose(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    """A supposition varies what the plan has, unless it plainly adds to it."""
    goes_nowhere = clause.frame in ("move", "wait") and not clause.has("to")
    varies = clause.cued("instead") or clause.frame in ("any", "due") or goes_nowhere
    shipment = clause.frame == "move" and not clause.engines and not r.dictating
    same_goal = shipment and clause.cargo in (None, *(g.cargo for g in r.plan.goals))
    repeats = clause.has("via") and any(stop.city in clause.cities("to") for stop in r.plan.stops)
    (_fix if varies or same_goal or repeats else _order)(r, clause, later)


def _do_without(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    named = [replace(slot, role=ROLES.get(type(slot.value), "by")) for slot in slots(clause, "not", "old")]
    plain = replace(clause.without("not", "old"), force="dont").adding(*named)
    if clause.cued("route") and plain.has("to") and clause.force == "fix" and revisions.revise(r, clause):
        return
    in_plan = not plain.engines and clause.frame != "use" and revisions.cancelled(r, plain)
    (revisions.cancel if in_plan else _dont)(r, plain if in_plan else replace(plain, frame="use"), later)


def _dont(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    """What the plan has is taken out of it. Anything else is ruled out."""
    only_a_track = clause.has("from") and not clause.has("engine", "cars")
    journey = clause.frame == "move" and clause.has("to", "cars", "ref") and not (clause.has("via") or only_a_track)
    timed = clause.has("start", "until", "earliest", "by")
    takes_out = (journey or clause.frame in (*ACTIONS, "due", "goal")) and not timed
    named = clause.names("engine", "old", "not")
    only_an_engine = clause.frame in ("use", "any") and len(clause.slots) == 1
    if only_an_engine and named == (r.focus.guessed,) and r.plan.ahead(named[0]):
        # The engine was my choice, so the journey is still wanted.
        crews.use(r, Clause("fix", "use", (Slot("engine", Engines(pick="other")), Slot("old", Engines(named)))))
    elif takes_out and (revisions.cancelled(r, clause) or revisions.to_unload(r, clause)):
        revisions.cancel(r, clause)
    elif takes_out and clause.frame != "pickup" and clause.has("engine", "cars") and not clause.cued("route"):
        r.tell(note("not-in-plan"))
    else:
        limits.forbid(r, clause, later)


def _use(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    if clause.force == "fix":
        cars_only = clause.cars and not clause.engines
        replaces_cars = cars_only and (r.plan.stops or not (clause.cities("from", "at") or clause.cars[0].at))
        mends_limit = r.focus.last == "limit" and clause.has("old") and not r.plan.stops and not r.offered
        correction = replace(clause, frame="pickup") if replaces_cars and r.plan.stops else clause
        if (replaces_cars or mends_limit) and revisions.revise(r, correction):
            return
    if not crews.end_at_home(r, clause):
        crews.use(r, clause, later)


def _unload_deliveries(r: Resolution) -> None:
    """Once all is delivered, cargo that a goal wants unloaded can safely be assumed to be."""
    table = r.view.timetable
    waiting = [d.goal for d in table.deliveries if not d.made] if table.finish is not None else []
    for goal in waiting:
        for lot in [lot for lot in table.lots if (lot.city, lot.cars.cargo) == (goal.to, goal.cargo)]:
            stop = r.view.calls[lot.engine][-1].stop if lot.engine else None
            stop = stop or r.make(InsertStop(Stop(lot.engine, lot.city)))
            r.make(AddWork(stop, Work(Action.UNLOAD, lot.cars.car, goal.cargo, lot.cars.count)))


FRAMES: dict[str, Handler] = {
    "out": limits.forbid,
    "late": limits.delay,
    "use": _use,
    "swap": crews.swap,
    "order": crews.reorder,
}
