"""Elaborating the plan, and putting the result to the user."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.binding.draft import view_of
from domain.notes import Note, note
from domain.offers import Offer
from domain.plan.constraints import Aim, Keep
from domain.plan.edits import DropGoal
from domain.plan.lifting import lift, named
from domain.plan.parts import Plan
from domain.plan.simulator import simulate
from domain.plan.steps import Goal, Step
from domain.plan.timetable import Delivery
from domain.planner import Planned, another_plan, clash, least_late
from domain.questions import review
from domain.questions.scene import Scene
from trains.discourse import Seat
from trains.freight.editing.narration import journeys, missing_from
from trains.freight.editing.report import terms_changes
from trains.freight.example import example
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing.telling import plan_told
from trains.freight.state import FreightState
from trains.problems import Problem

MOST_SHOWN = 50  # plans that can be had back, as many as lines that can be undone


def elaborate(state: FreightState, flags: tuple[str, ...] = ()) -> Outcome:
    """Line 12 with the initiative: find out the goal, or else propose how to meet it."""
    plan = state.plan
    if not plan.goals and state.settings.problem:
        return offer_problem(state, state.settings.problem)
    if (lacking := review.missing_part(plan.goals)) or not state.scene.has_work:
        if plan.stops and not lacking and not state.timetable.problems:
            return suggest(state, plan)
        return tell(state, lacking[0] if lacking else note("ask-goal", example=example(state.world)), kind=Kind.WHQ)
    if state.proposals.rejected:
        other = _alternative(state)
        nothing = tell(state.proposing(rejected=()), note("no-alternative"), initiative=Seat.OTHER)
        return suggest(state.proposing(previous=None), other.plan, note("another-way")) if other else nothing
    scene, kept = steadied(state), {rule.engine for rule in plan.bare.limits(Keep)}
    fixed = all(not stop.planned or kept & {None, stop.engine} for stop in plan.stops)
    if state.timetable.complete and fixed and "anew" not in flags:  # more could only be a second delivery
        return suggest(state, plan)
    if best := scene.planned("anew" in flags):
        as_good = kept and state.timetable.complete and (state.timetable.finish or 0) <= best.finish
        return suggest(state, plan if as_good else best.plan, remarks=_caveats(scene, best))
    if any(not stop.planned for stop in plan.stops) and (best := scene.planned(anew=True)):
        return suggest(state, best.plan, note("must-revise"))
    return _without_some(state, scene) if "skip" in flags else _the_least_bad(state, scene)


def steadied(state: FreightState) -> Scene:
    """With the stops of my last proposal, which the planner keeps to where that costs nothing."""
    plan, last = state.plan, state.proposals.latest.plan if state.proposals.latest else state.proposals.previous
    dictated = [[stop for stop in p.stops if not stop.planned] for p in (plan, last or plan)]
    if last is None or dictated[0] != dictated[1] or last.begun != plan.begun or any(s.planned for s in plan.stops):
        return state.scene
    return state.scene.with_plan(replace(plan, stops=last.stops))


def offer_problem(state: FreightState, problem: Problem, *preface: Note) -> Outcome:
    task = named(state.world, replace(state.view.flat, goals=problem.plan.goals, constraints=problem.plan.constraints))
    return put(state, Offer(task, preface or tuple(terms_changes(state.plan, task)), note("ask-task")))


def _caveats(scene: Scene, best: Planned) -> list[Note]:
    aims = [note(f"best-for-{aim.least}") for aim in best.plan.bare.limits(Aim) if aim.goal is None]
    notes = aims or ([] if best.proved else [note("timed-out" if best.timed_out else "not-proved")])
    idlers = scene.idlers(best.plan)
    return notes + [note("only-because-asked", engines=idlers)] * bool(idlers)


def _the_least_bad(state: FreightState, scene: Scene) -> Outcome:
    """The plan that misses least, with its deadlines moved to the times that it does make."""
    if state.withheld and scene.attainable():
        return tell(state, note("rather-not-plan"), initiative=Seat.OTHER)
    late = least_late(state.world, scene.plan, anew=True, stop=state.stop)  # first, since the turn's time may run out
    told = state.proposals.failing and state.history.start != state.version  # earlier in this very turn
    reasons = [] if told and state.history.start and state.history.start.plan != state.plan else review.obstacles(scene)
    reasons += [note("cannot-keep-word")] * state.running.committed
    state = state.carrying_out(committed=False).proposing(failing=True)
    if late is None:
        return tell(state, *reasons or [note("no-plan-possible")], initiative=Seat.OTHER)
    made = view_of(state.world, late.plan).timetable.deliveries
    count = sum(delivery.late for delivery in made)
    offered, question = replace(late.plan, goals=tuple(map(_as_met, made))), note("ask-late", count=count)
    least = note("misses-least-of-all" if made[1:] else "misses-least")
    return suggest(state, late.plan, *reasons, least, offered=offered, question=question if count else None)


def _as_met(made: Delivery) -> Goal:
    goal = made.goal
    by, unload_by = goal.by and max(goal.by, made.time or 0), goal.unload_by and max(goal.unload_by, made.unloaded or 0)
    return replace(goal, by=by, unload_by=unload_by)


def _without_some(state: FreightState, scene: Scene) -> Outcome:
    """Orders that can't be met are left out: those that would be late, and then the last of any that clash."""
    plan, left = scene.plan, []
    while (best := scene.with_plan(plan).planned(anew=True)) is None:
        late = least_late(state.world, plan, anew=True, stop=state.stop)
        ids = [d.goal.id for d in view_of(state.world, late.plan).timetable.deliveries if d.late] if late else []
        ids = ids or list(clash(state.world, plan, stop=state.stop))
        goals = [goal for goal in plan.goals if goal.id in ids and not goal.made]
        if not goals or len(plan.goals) == 1:
            return _the_least_bad(state, scene)
        left.append(goals[-1])
        plan = DropGoal(goals[-1].id).apply(state.world, plan)
    return suggest(state, best.plan, note("leaves-out", goals=left), question=note("ask-skip", count=len(left)))


def _alternative(state: FreightState) -> Planned | None:
    return another_plan(state.world, state.plan, state.proposals.rejected, stop=state.stop)


def offer_again(state: FreightState, plan: Plan) -> Outcome:
    """An earlier proposal, with the orders and rules that it had."""
    preface = (note("as-before"), *terms_changes(state.plan, plan))
    return suggest(state.proposing(rejected=(), previous=None, latest=None), plan, *preface)


def suggest(
    state: FreightState,
    plan: Plan,
    *preface: Note,
    remarks: list[Note] | None = None,
    offered: Plan | None = None,
    question: Note | None = None,
) -> Outcome:
    view, mine, offered = view_of(state.world, plan), state.proposals, offered or plan
    last = (state.plan if state.under_way else None) or (None if mine.latest else mine.previous)
    revised = last is not None and bool(last.stops) and mine.asked is None
    was = (
        state.history.start.plan if state.under_way and state.history.start and state.history.start.plan.stops else last
    )
    opening, stops = plan_told(view, view_of(state.world, was) if revised and was else None)
    notes = (*preface, *opening, *stops, *(remarks or ()))
    # With several trains to tell of, the orders are an instalment, after which the user may break in.
    told = len(preface) + len(opening) if len(view.flat.moving_engines) > 1 and stops else 0
    offer = Offer(offered, notes, question or note("ask-dispatch"), told)
    shown = mine.shown if offered in mine.shown else (*mine.shown, offered)
    state = state.proposing(latest=offer, open=True, asked=None, shown=(*shown[:1], *shown[1:][1 - MOST_SHOWN :]))
    # Its stops have ids, which parts that are added to the shared plan must not be given too.
    state = state.with_plan(replace(state.plan, next_id=offered.next_id)).remembering(supposition=(), explored=())
    instalment = [say(Kind.INFORM, *notes[:told], argument=Kind.ELABORATE)] * bool(told)
    return Outcome(state, (*instalment, Act(Kind.SUGGEST, offer, argument=Kind.ELABORATE)))


def put(state: FreightState, offer: Offer, kind: Kind = Kind.OFFER, initiative: Seat | None = None) -> Outcome:
    return Outcome(state.proposing(latest=offer, open=True), (Act(kind, offer),), initiative)


def hint(state: FreightState) -> Outcome:
    """Only the next step: what the engine that starts first does up to its next piece of work."""
    ready = state.scene.has_work and not review.missing_part(state.plan.goals) and not state.timetable.complete
    best = (_alternative(state) if state.proposals.rejected else state.scene.planned()) if ready else None
    agreed = state.view.flat.steps
    planned = view_of(state.world, best.plan).flat.steps if best else ()
    new = [step for step in planned if step.part not in {known.part for known in agreed}]
    if best is None or not new or any(stop.planned for stop in state.plan.stops):
        return replace(elaborate(state.proposing(rejected=())), initiative=Seat.OTHER)
    steps = (*agreed, *_next_steps(new))
    if simulate(state.world, replace(state.view.flat, steps=steps)).problems:
        steps = (*agreed, new[0])  # it depends on another engine's work, so that comes first
    lifted = lift(state.world, state.plan, tuple(step if step in agreed else replace(step, part=0) for step in steps))
    after = state.with_plan(replace(lifted, stops=tuple(replace(stop, planned=False) for stop in lifted.stops)))
    told = journeys(state.world, missing_from(after.timetable.events, state.timetable.events))
    return put(
        state, Offer(after.plan, (note("hint"), *told), note("ask-step"), toward=best.plan), Kind.SUGGEST, Seat.OTHER
    )


def _next_steps(new: list[Step]) -> list[Step]:
    own = [step for step in new if step.engine == new[0].engine]
    moved = next((n for n, step in enumerate(own) if step.to), 0)
    return own[: next((n for n, step in enumerate(own) if n > moved and not step.to), len(own))]
