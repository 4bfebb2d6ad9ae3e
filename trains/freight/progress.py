"""Answers about the plan itself: what it is, whether it works, and why it is as it is."""

from dataclasses import replace

from domain.meaning import Question
from domain.notes import Note, note
from domain.plan.constraints import OnlyEngines
from domain.planner import complete, feasible
from domain.world.routes import route, second_best
from trains.freight.desk import Desk, without_open_steps
from trains.freight.geography import last_leg, way_note
from trains.freight.narration import journeys
from trains.freight.review import done_by, evaluation, remaining, shortfall
from trains.freight.stock import Answer


def goals(desk: Desk, question: Question) -> Answer:
    if desk.problem and not desk.plan.goals:
        return None, [note("the-task", task=desk.problem.task)]
    return None, [
        note("goals-are", goals=desk.plan.goals, count=len(desk.plan.goals)) if desk.plan.goals else note("no-goal")
    ]


def limits(desk: Desk, question: Question) -> Answer:
    constraints = desk.plan.constraints
    named = {*question.about.named_engines, *question.about.places}
    bearing = [limit for limit in constraints if named <= set(vars(limit).values())]
    if len(bearing) == 1:
        return True, [note("limit-noted", limits=bearing)]
    listed = [note("numbered", number=constraints.index(limit) + 1, item=limit) for limit in bearing]
    return bool(bearing), [note("limits-are", limits=listed) if bearing else note("no-limits")]


def summary(desk: Desk, question: Question) -> Answer:
    plan, timetable = desk.plan, desk.timetable
    if engines := question.about.named_engines:
        timetable = desk.with_plan(desk.open_offer.plan).timetable if desk.open_offer else timetable
        own = [event for event in timetable.events if event.step.engine in engines]
        return None, journeys(desk.world, own) or [note("not-moving", engines=engines)]
    if not (plan.goals or plan.steps or plan.constraints):
        return None, [note("no-plan")]
    notes = [note("time-is", time=plan.now)] if desk.running else []
    notes += goals(desk, question)[1] if plan.goals else []
    notes += limits(desk, question)[1] if plan.constraints else []
    notes += journeys(
        desk.world, [event for event in timetable.events if event.end > plan.now or not event.step.begun]
    ) or ([] if desk.open_offer or desk.running else [note("no-steps")])
    if desk.open_offer and desk.open_offer.plan != plan:
        notes += [note("my-proposal"), *desk.open_offer.notes]
    if timetable.complete:
        notes.append(done_by(plan, timetable))
    return None, notes


def works(desk: Desk, question: Question) -> Answer:
    holds, notes = evaluation(desk, desk.plan)
    if not holds and desk.plan.goals and "complete" not in question.cues:
        # Unfinished is not the same as unworkable.
        possible = feasible(desk.world, desk.plan, stop=desk.stop)
        if possible is False and not any(delivery.late for delivery in desk.timetable.deliveries):
            return False, shortfall(desk, desk.plan)
        if possible and all(goal.definite for goal in desk.plan.goals):
            return True if not desk.plan.steps else None, [
                note("can-be-done" if not desk.plan.steps else "so-far"),
                *(notes if desk.plan.steps else []),
            ]
    return holds != ("late" in question.cues), notes


def left_to_do(desk: Desk, question: Question) -> Answer:
    if not desk.plan.goals:
        return None, [note("no-goal")]
    notes = remaining(desk.world, desk.plan, desk.timetable)
    return None, notes or [note("nothing-left"), done_by(desk.plan, desk.timetable)]


def faster(desk: Desk, question: Question) -> Answer:
    if not any(goal.definite for goal in desk.plan.goals):
        return None, [note("no-goal")]
    best = complete(desk.world, without_open_steps(desk.plan), stop=desk.stop)
    if best is None:
        return False, shortfall(desk, without_open_steps(desk.plan))
    own = complete(desk.world, desk.plan, stop=desk.stop)
    if own and own.finish <= best.finish:
        return "is-it" in question.cues, [note("no-faster" if best.proved else "none-faster-found", time=own.finish)]
    timetable = desk.with_plan(best.plan).timetable
    told = journeys(desk.world, [event for event in timetable.events if not event.step.begun], "would")
    return "is-it" not in question.cues, [
        *told,
        note("would-save", time=best.finish, hours=own.finish - best.finish)
        if own
        else note("would-finish", time=best.finish),
    ]


def idle(desk: Desk, question: Question) -> Answer:
    free = [engine for engine in desk.plan.usable_engines(desk.world) if not desk.plan.moves(engine)]
    return bool(free), [note("idle", engines=free) if free else note("none-idle")]


def why(desk: Desk, question: Question) -> Answer:
    timetable, about = desk.timetable, question.about
    carriers = tuple(
        dict.fromkeys(
            m.step.engine
            for m in timetable.moves()
            if m.step.engine and any(c.cargo and c.cargo == about.cargo for c in m.cars)
        )
    )
    engines = about.named_engines or carriers or desk.focus.engines or desk.plan.moving_engines
    waits = [move for engine in engines for move in timetable.moves(engine) if move.waited_for]
    notes: list[Note] = [
        note(
            "waits-for" if isinstance(move.waited_for, str) else "waits-because",
            engine=move.step.engine,
            hours=move.waited,
            city=move.step.at,
            other=move.waited_for,
        )
        for move in waits
    ]
    if "not" in question.cues and about.named_engines and desk.plan.goals:
        return None, _why_not(desk, about.named_engines)
    if notes and not ("route" in question.cues and not {"late", "far"} & set(question.cues)):
        return None, notes[:2]
    if carriers and "route" not in question.cues:
        return None, journeys(desk.world, [event for event in timetable.events if event.step.engine in carriers])
    if desk.reasons and "route" not in question.cues:
        return None, list(desk.reasons)
    leg = last_leg(replace(desk, last_question=None)) if desk.plan.steps else None
    if leg and (best := route(desk.world, leg)):
        other = second_best(desk.world, best)
        return None, [
            note(
                "why-route" if other else "why-only-route",
                origin=leg[0],
                city=leg[1],
                way=way_note(best),
                other=other and way_note(other),
            )
        ]
    return None, [note("no-reason")]


def _why_not(desk: Desk, engines: tuple[str, ...]) -> list[Note]:
    bare = without_open_steps(desk.plan)
    limited = replace(bare, constraints=(*bare.constraints, OnlyEngines(engines)))
    best = complete(desk.world, limited, stop=desk.stop)
    if best is None:
        return shortfall(desk, limited)
    now = desk.timetable.finish
    compared = [] if now is None else [note("against" if now != best.finish else "just-as-good", time=now)]
    return [note("with-only", engines=engines, time=best.finish), *compared]
