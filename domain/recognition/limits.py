"""Imposing and lifting constraints. Steps that a new one rules out are re-routed, or else dropped."""

from dataclasses import replace

from domain.meaning import Delay, Lift, Order
from domain.notes import note
from domain.plan.constraints import Avoid, Ban, Carrier, Closed, Constraint, Hold, MakeAt, MaxEngines, OnlyEngines, Via
from domain.recognition.draft import Draft, Refusal
from domain.recognition.engines import engines_for
from domain.recognition.replay import replay

ON_ENGINES = (Ban, OnlyEngines, MaxEngines, Carrier)
MAX_CONSTRAINTS = 100


def _supersedes(new: Constraint, old: Constraint) -> bool:
    match new, old:
        case (OnlyEngines(), OnlyEngines()) | (MaxEngines(), MaxEngines()):
            return True
        case OnlyEngines(engines), Ban(engine):
            return engine in engines
        case Closed(a, b), Closed():
            return {a, b} == {old.a, old.b}
        case Hold(), Hold():
            return new.engine == old.engine
        case (MakeAt(), MakeAt()) | (Carrier(), Carrier()) | (Via(), Via()):
            return bool(vars(new)["cargo"] == vars(old)["cargo"])
    return new == old


def impose(draft: Draft, constraints: tuple[Constraint, ...]) -> None:
    world = draft.world
    for limit in constraints:
        if isinstance(limit, Closed) and limit.b not in world.neighbours[limit.a]:
            raise Refusal(note("no-track", city=limit.a, to=limit.b))
    kept = [old for old in draft.plan.constraints if not any(_supersedes(new, old) for new in constraints)]
    if len(kept) + len(constraints) > MAX_CONSTRAINTS:
        raise Refusal(note("too-many-limits", most=MAX_CONSTRAINTS))
    draft.plan = replace(draft.plan, constraints=(*kept, *constraints))
    named = [engine for limit in constraints if isinstance(limit, Hold | Avoid | Via) and (engine := limit.engine)]
    draft.attend(last="limit", engines=tuple(named) or draft.focus.engines)
    usable = draft.plan.usable_engines(world)
    draft.set_steps(step for step in draft.plan.steps if step.begun or step.engine in (None, *usable))
    while draft.disrupting and (
        broken := [problem.step for problem in draft.timetable.problems if not problem.step.begun]
    ):
        first = draft.plan.steps.index(broken[0])
        draft.set_steps(
            s for n, s in enumerate(draft.plan.steps) if s.begun or n < first or s.engine != broken[0].engine
        )
    if troubled := {problem.step.engine or "" for problem in draft.timetable.problems}:
        replay(draft, troubled, lambda _, order: order)


def lift(draft: Draft, wanted: Lift) -> None:
    limits = list(draft.plan.constraints)
    if wanted.engines or wanted.cities:
        named = {*wanted.engines, *wanted.cities}
        lifted = [
            limit
            for limit in limits
            if named <= set(vars(limit).values()) or (len(wanted.engines) > 1 and vars(limit).get("engine") in named)
        ]
        lifted += [limit for limit in draft.plan.limits(OnlyEngines) if set(wanted.engines) - set(limit.engines)]
    elif isinstance(wanted.which, int):
        lifted = limits[wanted.which - 1 : wanted.which]
    else:
        kinds = {"engines": ON_ENGINES, "tracks": (Closed,)}.get(wanted.which, (object,))
        lifted = limits[-1:] if wanted.which == "last" else [limit for limit in limits if isinstance(limit, kinds)]
    widened = [
        OnlyEngines((*limit.engines, *wanted.engines))
        for limit in lifted
        if isinstance(limit, OnlyEngines) and wanted.engines
    ]
    kept = [limit for limit in limits if limit not in lifted]
    draft.plan = replace(
        draft.plan, constraints=(*kept, *(w for w in widened if len(set(w.engines)) < len(draft.world.homes)))
    )
    if not lifted and wanted.which != "engines":
        draft.notes.append(note("nothing-to-lift"))
    draft.attend(last="limit")


def delay(draft: Draft, late: Delay) -> None:
    """A train that is under way loses the time at its next stop."""
    for engine in engines_for(draft, Order(engines=late.engines), ()):
        due = [event.start for event in draft.timetable.moves(engine) if not event.step.begun]
        ready = max(draft.plan.now, draft.timetable.position(engine).ready)
        impose(draft, (Hold((due[0] if due else ready) + late.hours, engine),))
