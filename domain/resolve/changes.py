"""From the clauses of a change to its edits. Each clause is carried out whole or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from domain.meaning import Clause, Engines, Part, Place, Slot, Stock, Unknown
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
from domain.resolve.referents import best, located, slots, time_in
from domain.resolve.resolution import Focus, Resolution
from domain.resolve.shunting import ACTIONS

Handler = Callable[[Resolution, Clause, Sequence[Clause]], None]
PRONOUNS = (Engines(pick="it"), Stock(definite=True), Stock(definite=True, plural=True))
ROLES: dict[type, str] = {Engines: "engine", Place: "to", Stock: "cars", Part: "ref"}


def resolve(
    view: Projection, focus: Focus, clauses: Sequence[Clause], offered: tuple[str, ...] = (), supposing: bool = False
) -> Resolution:
    r, clauses = Resolution(view, focus.next_line(), offered, supposing), _with_what_they_replace(clauses)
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
            if refusal.asks or (
                clause.frame == "move"
                and not any(other.named_engines or (other.cargo and other.has("to")) for other in later[:1])
            ):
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
        if (
            last
            and last.force == "fix"
            and last.has("old")
            and not last.without("old", "back").slots
            and clause.force in ("do", "fix")
        ):
            result[-1] = replace(clause, force="fix").adding(*slots(last, "old"))
        else:
            result.append(clause)
    return result


def _deadline_last(clauses: list[Clause]) -> list[Clause]:
    """A deadline that is given before the first orders is for them all."""
    first, *rest = clauses or [Clause("do", "any")]
    dates = (
        first.force == "do" and not first.cargo and (first.frame in ("due", "use") or not first.has("engine", "cars"))
    )
    times = slots(first, "by") or slots(first, "until") * (first.frame in ("due", "use"))
    if not (dates and times and any(c.cargo for c in rest)) or any(c.has("by") for c in rest):
        return clauses
    due = Clause("do", "due", (Slot("cars", Stock(count="all")), replace(times[0], role="by")))
    where = slots(first, "to")
    rest = [c if c.has("to") or not (where and c.cargo) else replace(c, frame="move").adding(*where) for c in rest]
    return [*[first.without("by", "until")] * (first.frame == "use"), *rest, due]


def _handler(clause: Clause) -> Handler:
    force, frame = clause.force, clause.frame
    any_engine = (
        force == "cancel"
        and clause.engines is not None
        and clause.engines.pick == "any"
        and not clause.has("to", "cars")
    )
    permits = force == "allow" or (force == "if" and clause.cued("permit") and not clause.cued("denies", "only"))
    if frame == "restored" or permits or (force == "cancel" and frame in ("limits", "out")) or any_engine:
        return limits.lift
    if (force, frame) == ("fix", "limits") and clause.cargo:
        return limits.confine
    if force in ("cancel", "dont") and frame not in ("out", "late"):
        return revisions.cancel if force == "cancel" else _dont
    if force == "if" and clause.has("not") and not clause.has("to", "engine", "via"):
        return _do_without
    return FRAMES.get(
        frame, _fix if force == "fix" or clause.has("more", "less", "old") else _suppose if force == "if" else _order
    )


def _order(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    if any(cars.count == 0 for cars in clause.cars):
        raise Refusal(note("no-count"))
    if crews.end_at_home(r, clause):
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


def _has_journey(r: Resolution, clause: Clause) -> bool:
    at_home = clause.named_engines and set(clause.cities("at")) <= {r.world.homes[e] for e in clause.named_engines}
    return any(map(r.plan.itinerary, clause.named_engines)) if at_home else bool(r.plan.stops)


def _names_an_order(r: Resolution, clause: Clause) -> bool:
    names = slots(clause, "to", "cars", "ref")[:1]
    return (
        len(r.plan.goals) > 1
        and bool(names)
        and len(best(r, r.plan.goals, names)) == 1
        and not any(c.number for c in clause.cars)
    )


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
    if (
        clause.engines
        and (r.focus.last != "limit" or r.offered)
        and (clause.one(Engines, "old", "not") or only_engine or idle)
    ):
        crews.use(
            r, replace(clause, slots=tuple(s for s in clause.slots if isinstance(s.value, Engines) or s.role == "only"))
        )
        if only_engine:
            return None
        clause = replace(
            clause, slots=tuple(s for s in clause.slots if s.role == "engine" or not isinstance(s.value, Engines))
        )
    relative = clause.has("more", "less")
    if (clause.cued("also") and not relative) or not revisions.revise(r, clause):
        if (relative and not clause.cargo and not any(c.cargo for c in clause.all(Stock, "more"))) or not new:
            raise Refusal(note("nothing-to-change"))
        added = [replace(slot, role="cars") for slot in slots(clause, "more")]
        _order(r, clause.without("old", "more").adding(*added), later)
    return None


def _suppose(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    """A supposition varies what the plan has, unless it plainly adds to it."""
    varies = (
        clause.cued("instead")
        or clause.frame in ("any", "due")
        or (not clause.has("to") and clause.frame in ("move", "wait"))
    )
    same_goal = (
        clause.frame == "move"
        and not clause.engines
        and not r.dictating
        and clause.cargo in (None, *(g.cargo for g in r.plan.goals))
    )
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
    timed = clause.has("start", "until", "earliest", "by")
    takes_out = (
        clause.frame in ACTIONS
        or clause.frame in ("due", "goal")
        or (
            clause.frame == "move"
            and not clause.has("via")
            and clause.has("to", "cars", "ref")
            and (clause.has("engine", "cars") or not clause.has("from"))
        )
    )
    named = [name for engines in clause.all(Engines, "engine", "old", "not") for name in engines.names]
    if (
        named == [r.focus.guessed]
        and clause.frame in ("use", "any")
        and len(clause.slots) == 1
        and r.plan.ahead(named[0])
    ):
        # The engine was my choice, so the journey is still wanted.
        crews.use(r, Clause("fix", "use", (Slot("engine", Engines(pick="other")), Slot("old", Engines((named[0],))))))
    elif takes_out and not timed and revisions.cancelled(r, clause):
        revisions.cancel(r, clause)
    elif (
        takes_out
        and not timed
        and clause.frame != "pickup"
        and clause.has("engine", "cars")
        and not clause.cued("route")
    ):
        r.tell(note("not-in-plan"))
    else:
        limits.forbid(r, clause, later)


def _use(r: Resolution, clause: Clause, later: Sequence[Clause]) -> None:
    replaces_cars = (
        clause.force == "fix"
        and clause.cars
        and not clause.engines
        and (r.plan.stops or not (clause.cities("from", "at") or clause.cars[0].at))
    )
    mends_limit = (
        clause.force == "fix" and r.focus.last == "limit" and clause.has("old") and not r.plan.stops and not r.offered
    )
    if not (
        (replaces_cars or mends_limit)
        and revisions.revise(r, replace(clause, frame="pickup") if replaces_cars and r.plan.stops else clause)
    ) and not crews.end_at_home(r, clause):
        crews.use(r, clause, later)


def _unload_deliveries(r: Resolution) -> None:
    """Once all is delivered, cargo that a goal wants unloaded can safely be assumed to be."""
    table = r.view.timetable
    waiting = [d.goal for d in table.deliveries if not d.made] if table.finish is not None else []
    for goal, lot in (
        (goal, lot) for goal in waiting for lot in table.lots if (lot.city, lot.cars.cargo) == (goal.to, goal.cargo)
    ):
        stop = (r.view.calls[lot.engine][-1].stop if lot.engine else None) or r.make(
            InsertStop(Stop(lot.engine, lot.city))
        )
        r.make(AddWork(stop, Work(Action.UNLOAD, lot.cars.car, goal.cargo, lot.cars.count)))


def completed(pending: Sequence[Clause], role: str | None, answer: Sequence[Clause]) -> tuple[Clause, ...] | None:
    """The clauses that waited for a part, with the answer's in its place. None if it is no answer, but a new order."""
    whole, part = pending[0], answer[0]
    given = [slot for slot in part.slots if slot.role not in ("old", "not") and slot.value not in PRONOUNS]
    if not given or part.force not in ("do", "fix") or part.frame not in ("any", "use", "move", whole.frame):
        return None
    unknown = [slot for slot in whole.slots if isinstance(slot.value, Unknown)]
    if role == "ref":
        return (
            (whole.adding(*(replace(slot, role="ref") for slot in given)), *pending[1:])
            if part.frame != "move"
            else None
        )
    if len(given) == 1 and (role or unknown) and _is_like(given[0], unknown[0].role if unknown else role or ""):
        given = [replace(given[0], role=unknown[0].role if unknown else role or "")]
    roles = {slot.role for slot in given}
    afresh = (
        part.frame == "move"
        and (part.force == "do" or len(answer) > 1)
        and {"engine", "cars"} & roles
        and "to" in roles
    )
    if (
        afresh
        or any(slot.role not in roles for slot in unknown)
        or (role not in (None, *roles))
        or not (role or unknown or part.force == "fix" or part.frame == "any")
    ):
        return None
    kept = [
        slot
        for slot in whole.slots
        if slot.role not in roles
        or (role == "cars" and not unknown)
        or (slot.role == "cars" and unknown and slot not in unknown)
    ]
    kept += [Slot("cars", Stock(cargo=whole.cargo))] if whole.cargo and "cars" in roles and not part.cargo else []
    counts = [
        Slot("cars", slot.value.amount) for slot in unknown if isinstance(slot.value, Unknown) and slot.value.amount
    ]
    return (replace(whole, slots=(*kept, *counts, *given), odds=1, rivals=()), *pending[1:], *answer[1:])


def _is_like(slot: Slot, role: str) -> bool:
    """A bare city or time answers for whichever of its roles was asked about."""
    alike = [("to", "at", "from", "via"), ("by", "start", "until", "time", "earliest"), ("hours", "more", "less", "by")]
    return any(slot.role in roles and role in roles for roles in alike)


FRAMES: dict[str, Handler] = {
    "out": limits.forbid,
    "late": limits.delay,
    "use": _use,
    "swap": crews.swap,
    "order": crews.reorder,
}
