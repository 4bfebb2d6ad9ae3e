"""The user leads: recognise what an edit does to the plan, then accept it, object to it or reject it."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.meaning import Amend, Course, Delay, Edit, Lift, Limit, Swap, Verb
from domain.notes import Note, note
from domain.plan.constraints import Avoid, Ban, Closed
from domain.plan.steps import Goal
from domain.recognition import Draft
from trains.discourse import Seat
from trains.freight.desk import Desk, Version
from trains.freight.narration import changes
from trains.freight.outcome import Outcome, say, tell
from trains.freight.review import done_by, objections, remaining


def edit_plan(desk: Desk, edit: Edit) -> Outcome:
    draft = _recognised(desk, edit)
    orders = edit.orders if isinstance(edit, Course) else (edit.new,) if isinstance(edit, Amend) else ()
    after = desk.with_plan(draft.plan, draft.focus).mentioning(*orders)
    changed = after.plan != desk.plan
    if (kept := desk.withheld) and (
        len(after.plan.moves(kept)) > len(desk.plan.moves(kept)) or after.focus.chosen == kept
    ):
        return tell(desk, note("rather-not-use", engine=kept), kind=Kind.REJECT)
    if changed and desk.committed and (desk.running or isinstance(edit, Limit | Delay)):
        # What it means for my promise is taken up with my goals.
        terms = (
            after.with_plan(replace(after.plan, steps=desk.plan.steps)) if isinstance(edit, Limit | Delay) else after
        )
        told = [fact for fact in report(desk, terms, edit) if fact.topic not in ("now-done-at", "completes")]
        stopped = [ban.engine for ban in after.plan.limits(Ban) if ban not in desk.plan.constraints]
        told += [
            note("limps", engine=e, city=p.city)
            for e in stopped
            if (p := after.timetable.position(e)).ready > after.plan.now
        ]
        return tell(replace(after, committed=True), *told, kind=Kind.ACCEPT)
    acts: list[Act[object]] = []
    doubts = objections(after, desk) if changed else []
    if changed or not draft.refusals:
        notes = [*_guesses(desk, draft), *report(desk, after, edit), *draft.notes]
        if (
            not doubts
            and not after.plan.steps
            and any(g.by and g.definite and g.count != "max" and g not in desk.plan.goals for g in after.plan.goals)
            and after.attainable  # no objection may only mean that I can't tell
        ):
            notes.append(note("there-is-time"))
        if (
            not changed
            and not notes
            and desk.plan.steps
            and after.focus.last == "step"
            and not after.focus.chosen
            and _has_steps(edit)
        ):
            notes = [note("already")]
        acts += [say(Kind.ACCEPT, *notes), *([say(Kind.EVAL, *doubts)] if doubts else [])]
        if (
            changed
            and after.plan.steps != desk.plan.steps
            and isinstance(edit, Course)
            and (draft.doubtful or doubts or (desk.asked_this_turn and desk.explored) or draft.refusals)
            and not any(refusal.asks for refusal in draft.refusals)
        ):
            after = replace(after, checking=True)
            acts.append(say(Kind.CHECK, note("check-keep" if doubts else "check-reading")))
    for refusal in list({refusal.reason: refusal for refusal in draft.refusals}.values())[:2]:
        acts.append(
            say(Kind.WHQ, refusal.reason, argument=Kind.CLARIFY) if refusal.asks else say(Kind.REJECT, refusal.reason)
        )
    if after.plan.goals != desk.plan.goals and not draft.refusals and (question := missing_part(after.plan.goals)):
        acts.append(say(Kind.WHQ, question, argument=Kind.CLARIFY))
    # Dictating a step takes the lead back; changing the terms of my proposal asks for another.
    dictated = len(after.plan.steps) > len(desk.plan.steps)
    return Outcome(
        replace(after, reasons=tuple(doubts) if changed else desk.reasons),
        tuple(acts),
        Seat.OTHER if dictated else None,
    )


def _has_steps(edit: Edit) -> bool:
    return isinstance(edit, Course) and any(
        order.verb not in (None, Verb.USE, Verb.WANT) and "need" not in order.marks for order in edit.orders
    )


def _recognised(desk: Desk, edit: Edit) -> Draft:
    """An edit may also build on what a question explored, or mend my proposal."""
    draft = desk.draft(edit, disrupting=desk.committed)
    first = edit.orders[0] if isinstance(edit, Course) else None
    if desk.explored and first and not first.origin and desk.explored.plan.goals == desk.plan.goals:
        carries_on = (
            ("then" in first.marks or not desk.focus.engines) and not first.engines and desk.last_question is not None
        )
        if carries_on or draft.refusals:
            built = desk.draft(edit, base=desk.explored)
            if not built.refusals and built.plan != desk.explored.plan:
                return built
    return draft


def _guesses(desk: Desk, draft: Draft) -> list[Note]:
    guessed = draft.focus.guessed
    return (
        [note("guessed", engine=guessed)]
        if guessed and guessed != desk.focus.guessed and draft.plan.moves(guessed)
        else []
    )


def report(before: Desk, after: Desk, edit: Edit | None = None) -> list[Note]:
    """What changed, what that broke, and the new finish."""
    old, new = before.plan, after.plan
    notes = []
    goals = [goal for goal in new.goals if goal not in old.goals]
    stated = [goal for goal in goals if goal.cargo and goal.to]
    undated = [replace(goal, by=None) for goal in old.goals]
    if (
        len(stated) > 1
        and len({goal.by for goal in stated}) == 1
        and stated[0].by
        and all(replace(goal, by=None) in undated for goal in stated)
    ):
        notes.append(note("all-due", time=stated[0].by))
    elif stated:
        changed = len(new.goals) <= len(old.goals) and all(goal.definite for goal in old.goals)
        notes.append(note("goal-changed" if changed else "goal-noted", goals=stated))
    if len(new.goals) < len(old.goals) and not goals:
        notes.append(note("goal-dropped", goals=[goal for goal in old.goals if goal not in new.goals]))
    if imposed := [limit for limit in new.constraints if limit not in old.constraints]:
        notes.append(note("limit-noted", limits=imposed))
    elif lifted := [limit for limit in old.constraints if limit not in new.constraints]:
        notes += [
            note(f"lifted-{type(limit).__name__}", **vars(limit))
            if isinstance(limit, Ban | Closed | Avoid)
            else note("limit-lifted", limit=limit)
            for limit in lifted
        ]
    notes += changes(after.world, old, before.timetable, new, after.timetable)
    was, now = before.timetable, after.timetable
    if now.complete and new != old and new.steps and (not was.complete or was.finish != now.finish):
        notes.append(
            note("now-done-at", time=now.finish) if was.complete else note("completes", done=done_by(new, now))
        )
    elif (
        was.complete
        and not now.complete
        and new.goals
        and new.steps
        and not isinstance(edit, Course | Limit | Lift | Delay)
    ):
        notes += remaining(after.world, new, now)[:2]
    if after.focus.chosen and after.focus.chosen != before.focus.chosen and not isinstance(edit, Swap):
        notes.append(note("engine-chosen", engine=after.focus.chosen, city=now.position(after.focus.chosen).city))
    return notes


def missing_part(goals: tuple[Goal, ...]) -> Note | None:
    for goal in goals:
        if goal.cargo is None:
            return note("ask-cargo")
        if goal.to is None:
            return note("ask-destination", cargo=goal.cargo)
        if goal.count is None:
            return note("ask-count", cargo=goal.cargo)
    return None


def restore(desk: Desk, version: Version) -> tuple[Desk, list[Note]]:
    after = desk.with_plan(version.plan, replace(version.focus, pending=()), version.world)
    return after, report(desk, after)
