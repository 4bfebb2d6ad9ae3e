"""The assistant leads: it elaborates the plan, proposes it, and takes the verdict."""

from dataclasses import replace
from itertools import pairwise

from domain.acts import Act, Kind
from domain.meaning import Command, Do, Keep
from domain.notes import Note, Offer, note
from domain.plan.constraints import Ban, OnlyEngines
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan
from domain.planner import Completion, alternative, complete, feasible, revise
from domain.recognition import Focus
from trains.discourse import Seat
from trains.freight.desk import Desk, without_open_steps
from trains.freight.edits import missing_part, report, restore
from trains.freight.narration import journeys, missing_from
from trains.freight.outcome import Outcome, say, tell
from trains.freight.review import done_by, marking, objections, remaining, shortfall
from trains.freight.scenario import disruptions
from trains.freight.settings import Initiative

MAX_REJECTED = 6
MAX_INSTALMENTS = 9


def elaborate(desk: Desk) -> Outcome:
    """Line 12 with the initiative: find out the goal, or else propose how to meet it."""
    world, plan = desk.world, desk.plan
    if not plan.goals and desk.problem:
        task = replace(plan, goals=desk.problem.plan.goals, constraints=desk.problem.plan.constraints)
        offer = Offer(plan, task, tuple(report(desk, desk.with_plan(task))), note("ask-task"))
        return Outcome(replace(desk, offer=offer), (Act(Kind.OFFER, offer),))
    if not plan.goals:
        return tell(desk, note("ask-goal", example=example(desk)), kind=Kind.WHQ)
    if question := missing_part(plan.goals):
        return tell(desk, question, kind=Kind.WHQ)
    if desk.rejected:
        other = alternative(world, terms(desk), desk.rejected, stop=desk.stop)
        if other is None:
            return tell(replace(desk, rejected=()), note("no-alternative"), initiative=Seat.OTHER)
        return propose(desk, other, note("another-way"))
    if desk.timetable.complete:
        offer = Offer(plan, plan, (note("is-complete", done=done_by(plan, desk.timetable)),), note("ask-dispatch"))
        return Outcome(replace(desk, offer=offer), (Act(Kind.OFFER, offer),))
    if best := complete(world, terms(desk), stop=desk.stop):
        return propose(desk, best)
    if plan != without_open_steps(plan) and (best := revise(world, terms(desk), stop=desk.stop)):
        return propose(desk, best, note("must-revise"))
    if desk.withheld and desk.attainable:
        return tell(desk, note("rather-not-plan"), initiative=Seat.OTHER)
    reasons = shortfall(desk, without_open_steps(plan))
    if not desk.committed:
        return tell(replace(desk, reasons=tuple(reasons)), *reasons, initiative=Seat.OTHER)
    desk, undated = replace(desk, committed=False), tuple(replace(goal, by=None, unload_by=None) for goal in plan.goals)
    if late := complete(world, replace(without_open_steps(terms(desk)), goals=undated), stop=desk.stop):
        return propose(desk, late, *reasons, note("cannot-keep-word"), note("without-deadlines"))
    return tell(desk, *reasons, note("cannot-keep-word"), initiative=Seat.OTHER)


def terms(desk: Desk) -> FlatPlan:
    """The plan with the limits that are not part of it: an engine that I hold back, and one that the user chose."""
    plan, chosen = desk.plan, desk.focus.chosen
    if desk.withheld:
        plan = replace(plan, constraints=(*plan.constraints, Ban(desk.withheld)))
    if not chosen or set(plan.moving_engines) - {chosen} or chosen not in plan.usable_engines(desk.world):
        return plan
    limited = replace(plan, constraints=(*plan.constraints, OnlyEngines((chosen,))))
    return limited if feasible(desk.world, limited, stop=desk.stop) else plan


def propose(desk: Desk, best: Completion, *preface: Note) -> Outcome:
    plan = replace(best.plan, constraints=desk.plan.constraints)
    timetable = simulate(desk.world, plan)
    dropped = missing_from(desk.timetable.events, timetable.events)
    changed = {event.step.engine for event in dropped}
    new = missing_from(timetable.events, desk.timetable.events)
    told = [e for e in timetable.events if e in new or (e.step.engine in changed and not e.step.begun)]
    idle = [
        note("journey-none", engine=e, city=timetable.position(e).city)
        for e in desk.world.homes
        if e in changed and not any(x.step.engine == e for x in told)
    ]
    caveat = [] if best.proved or preface else [note("timed-out" if best.timed_out else "not-proved")]
    notes = (*preface, *journeys(desk.world, told), *idle, done_by(plan, timetable), *caveat)
    if plan.steps == desk.last_offered and not preface:
        notes = (note("same-plan"), done_by(plan, timetable))
    # Each engine's journey but the last is an instalment, after which the user may break in.
    parts = [n + 1 for n, fact in enumerate(notes) if fact.topic == "journey-does"][:-1][:MAX_INSTALMENTS]
    offer = Offer(desk.plan, plan, notes, note("ask-verdict"), told=max(parts, default=0))
    instalments = [say(Kind.INFORM, *notes[start:end], argument=Kind.ELABORATE) for start, end in pairwise([0, *parts])]
    reasons = (note("why-fastest" if best.proved and not preface else "why-best-found", time=best.finish),)
    desk = replace(
        desk,
        offer=offer,
        last_offered=plan.steps,
        first_offer=desk.first_offer or offer,
        reasons=reasons,
        explored=None,
    )
    return Outcome(desk, (*instalments, Act(Kind.SUGGEST, offer, argument=Kind.ELABORATE)))


def hint(desk: Desk) -> Outcome:
    """Only the next step: what the engine that starts first does up to its next piece of work."""
    if missing_part(desk.plan.goals):
        return elaborate(desk)
    best = (
        alternative(desk.world, terms(desk), desk.rejected, stop=desk.stop)
        if desk.rejected
        else complete(desk.world, terms(desk), stop=desk.stop)
    )
    if best is None or desk.timetable.complete:
        return replace(elaborate(replace(desk, rejected=())), initiative=Seat.OTHER)
    new = simulate(desk.world, best.plan).events[len(desk.timetable.events) :]
    own = [event for event in new if event.step.engine == new[0].step.engine]
    moved = next((n for n, event in enumerate(own) if event.step.to), 0)
    size = next((n for n, event in enumerate(own) if n > moved and not event.step.to), len(own))
    plan = replace(desk.plan, steps=(*desk.plan.steps, *(event.step for event in own[:size])))
    timetable = simulate(desk.world, plan)
    if timetable.problems:  # it depends on another engine's work, so that comes first
        plan = replace(desk.plan, steps=(*desk.plan.steps, new[0].step))
        timetable = simulate(desk.world, plan)
    told = journeys(desk.world, timetable.events[len(desk.timetable.events) :])
    offer = Offer(desk.plan, plan, (note("hint"), *told), note("ask-step"), toward=best.plan)
    return Outcome(replace(desk, offer=offer), (Act(Kind.SUGGEST, offer),), Seat.OTHER)


def settle(desk: Desk, offer: Offer, verdict: Act[object]) -> Outcome:
    desk = replace(desk, offer=None)
    if offer.base != desk.plan:  # it was overtaken earlier in the same line
        return assent(desk, verdict) if verdict.kind is Kind.ACCEPT else Outcome(desk)
    if verdict.kind is Kind.REJECT:
        if offer.question.topic != "ask-verdict" and not (offer.toward and desk.mode is Initiative.LEAD):
            return tell(replace(desk, stalled=desk.plan), note("as-it-is"), kind=Kind.ACK, initiative=Seat.OTHER)
        return Outcome(replace(desk, rejected=(*desk.rejected, offer.toward or offer.plan)[-MAX_REJECTED:]))
    if isinstance(verdict.content, Keep):
        carriers = (
            step.engine
            for step in offer.plan.steps
            if step.engine and step.cargo and step.cargo == verdict.content.cargo
        )
        return _keep_part(desk, offer, verdict.content.engines or tuple(dict.fromkeys(carriers)))
    return adopt(desk, offer)


def adopt(desk: Desk, offer: Offer) -> Outcome:
    engines = tuple(step.engine for step in offer.plan.steps[-1:] if step.engine)
    focus = (
        Focus(engines, last="step", since=len(desk.plan.steps), chosen=desk.focus.chosen if offer.toward else None)
        if offer.plan.steps != desk.plan.steps
        else desk.focus
    )
    after = desk.with_plan(offer.plan, replace(focus, pending=()), offer.world)
    if offer.question.topic in ("ask-verdict", "ask-dispatch") and after.timetable.complete:
        return dispatch(after)
    if offer.question.topic == "ask-task":
        return tell(after, kind=Kind.ACCEPT, initiative=Seat.ME)
    told = offer.question.topic == "ask-step" and (not after.timetable.complete or desk.mode is Initiative.LEAD)
    notes = [note("map-changed")] if offer.world else [] if told else report(desk, after)
    return tell(after, *notes, *objections(after, desk), kind=Kind.ACCEPT, initiative=Seat.OTHER)


def _keep_part(desk: Desk, offer: Offer, engines: tuple[str, ...]) -> Outcome:
    kept = tuple(step for step in offer.plan.steps if step in desk.plan.steps or step.engine in engines)
    after = desk.with_plan(replace(desk.plan, steps=kept), Focus(engines, last="step"))
    if after.timetable.problems or after.plan == desk.plan:
        return tell(
            replace(desk, offer=offer), note("cannot-keep", engines=engines), kind=Kind.REJECT, initiative=Seat.OTHER
        )
    rejected = () if after.timetable.complete else (offer.plan,)
    return tell(
        replace(after, rejected=rejected), note("part-kept", engines=engines), kind=Kind.ACCEPT, initiative=Seat.ME
    )


def dispatch(desk: Desk) -> Outcome:
    promise = say(Kind.PROMISE, note("dispatched", time=desk.timetable.finish), *marking(desk))
    if desk.scenario is not None:
        desk = replace(desk, scenario=None, disruptions=disruptions(desk.world, desk.timetable, desk.scenario))
    return Outcome(
        replace(desk, last_offered=(), dispatched=True, committed=True, offer=None, rejected=()), (promise,), Seat.OTHER
    )


def assent(desk: Desk, verdict: Act[object]) -> Outcome:
    """Assent with no proposal open: to a what-if, or to the plan as it stands."""
    firm = verdict.content in (Command(Do.DISPATCH), Command(Do.ADOPT))
    if (
        desk.explored
        and desk.last_question
        and (verdict.content == Command(Do.ADOPT) or (firm and not desk.plan.steps))
    ):
        after, notes = restore(desk, desk.explored)
        return tell(after, *notes, *objections(after, desk), kind=Kind.ACCEPT)
    if desk.timetable.complete and not desk.dispatched:
        return dispatch(desk)
    if verdict.content is None:
        return Outcome(replace(desk, choosing=False))
    if desk.dispatched:
        return tell(desk, note("goodbye" if verdict.content == Command(Do.DONE) else "already-dispatched"))
    if firm and desk.plan.goals and not desk.plan.steps:
        return Outcome(desk, initiative=Seat.ME)
    if not desk.plan.goals:
        return tell(desk, note("runs-no-goal" if desk.plan.steps else "no-plan"))
    return tell(desk, note("not-complete"), *remaining(desk.world, desk.plan, desk.timetable))


def example(desk: Desk) -> Note:
    """A goal that makes sense in this world."""
    world = desk.world
    cargo = next((c for c in world.cargoes if world.warehouses(c.name)), world.cargoes[0])
    sources = world.sources(cargo.name)
    near = [city for source in sources for city in world.neighbours[source] if city not in sources]
    return note("example-goal", car=cargo.car, cargo=cargo.name, city=(near or list(world.city))[-1])
