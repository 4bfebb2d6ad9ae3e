"""Line 12 of the actor: what the assistant does about its own goals, when nothing else calls on it."""

from dataclasses import replace

from domain.acts import Kind
from domain.notes import Note, note
from domain.plan.constraints import OnlyEngines
from domain.planner import complete
from trains.discourse import Seat
from trains.freight import execution, proposals
from trains.freight.desk import Desk
from trains.freight.edits import missing_part
from trains.freight.outcome import Outcome, tell
from trains.freight.settings import Initiative

MOST_OPTIONS = 3


def pursue(desk: Desk, leading: bool) -> Outcome | None:
    if not desk.greeted:
        task = desk.problem
        greeting = (
            note("greeting-task", name=task.id, task=task.task)
            if task
            else note("greeting", example=proposals.example(desk))
        )
        return tell(replace(desk, greeted=True, stalled=desk.plan), greeting)
    if desk.news:
        return tell(replace(desk, news=()), *desk.news)
    if desk.committed and not desk.dispatched and desk.assessed != desk.plan:
        return execution.assess(desk)
    if not leading or (desk.mode is Initiative.LEAD and desk.stalled == desk.plan):
        return None
    if desk.open_offer and desk.unsaid:
        return Outcome(replace(desk, unsaid=()), (*tell(desk, note("going-on")).acts, *desk.unsaid))
    if desk.dispatched and not desk.rejected:
        quiet = desk.mode is Initiative.LEAD
        return (
            None
            if quiet
            else tell(
                desk, note("ask-anything-else" if desk.delivered else "already-dispatched"), initiative=Seat.OTHER
            )
        )
    stepwise = desk.mode is Initiative.LEAD and not desk.wants_whole_plan and not desk.committed
    if stepwise and desk.plan.goals and not missing_part(desk.plan.goals) and not desk.timetable.complete:
        choice = None if desk.choice_put else _choice_of_engine(desk)
        outcome = (
            tell(replace(desk, choice_put=True, choosing=True), choice, kind=Kind.WHQ)
            if choice
            else proposals.hint(desk)
        )
    else:
        outcome = proposals.elaborate(replace(desk, wants_whole_plan=False))
    # Having said that nothing can be done, I wait for the plan to change before I try again.
    stuck = all(act.kind is Kind.INFORM for act in outcome.acts)
    return replace(outcome, desk=replace(outcome.desk, stalled=outcome.desk.plan)) if stuck else outcome


def _choice_of_engine(desk: Desk) -> Note | None:
    """An alternative question, if engines from different cities could each do the whole job."""
    plan = proposals.terms(desk)
    if plan.steps or desk.focus.chosen or len(plan.goals) > 1:
        return None
    one_from_each = {desk.world.homes[engine]: engine for engine in reversed(plan.usable_engines(desk.world))}
    options = []
    for city, engine in list(one_from_each.items())[-MOST_OPTIONS:]:
        if best := complete(
            desk.world, replace(plan, constraints=(*plan.constraints, OnlyEngines((engine,)))), stop=desk.stop
        ):
            options.append((best.finish, engine, city))
    notes = [note("engine-option", engine=engine, city=city, time=time) for time, engine, city in sorted(options)]
    return note("ask-choice", options=notes) if len(options) > 1 else None
