"""Line 12 of the actor: what the assistant does about its own goals, when nothing else calls on it."""

from dataclasses import replace

from domain.acts import Kind
from domain.notes import Note, note
from domain.plan.constraints import OnlyEngines
from trains.discourse import Seat
from trains.freight.desk import Desk
from trains.freight.example import example
from trains.freight.expectation import Choice, Confirmation
from trains.freight.outcome import Outcome, tell
from trains.freight.proposing import proposals
from trains.freight.proposing.review import missing_part
from trains.freight.running import execution
from trains.freight.settings import Initiative

MOST_OPTIONS = 3


def pursue(desk: Desk, leading: bool) -> Outcome | None:
    running, leader = desk.running, desk.settings.mode is Initiative.LEAD
    if desk.memory.turn < 0:
        if task := desk.settings.problem:
            greeting = note("greeting-task", name=task.id, task=task.task)
        else:
            greeting = note("greeting", example=example(desk.world))
        return tell(desk.remembering(turn=0).proposing(stalled=True), greeting)
    if resting := desk.memory.resting:
        return tell(desk.remembering(resting=()).proposing(stalled=True), *resting, initiative=Seat.OTHER)
    if running.news:
        return tell(desk.carrying_out(news=()), *running.news)
    if running.committed and not running.dispatched and not running.assessed:
        return execution.assess(desk)
    checking = isinstance(desk.asked, Confirmation) and desk.asked.turn == desk.memory.turn
    if not leading or checking or (leader and desk.proposals.stalled):
        return None
    if desk.open_offer and desk.proposals.unsaid:
        return Outcome(desk.proposing(unsaid=()), (*tell(desk, note("going-on")).acts, *desk.proposals.unsaid))
    if running.dispatched and not desk.proposals.rejected:
        topic = "ask-anything-else" if desk.delivered else "already-dispatched"
        return None if leader else tell(desk, note(topic), initiative=Seat.OTHER)
    outcome = _lead(desk, stepwise=leader and not desk.proposals.whole and not running.committed)
    # Having said that nothing can be done, I wait for the plan to change before I try again.
    stuck = all(act.kind is Kind.INFORM for act in outcome.acts)
    return replace(outcome, desk=outcome.desk.proposing(stalled=True)) if stuck else outcome


def _lead(desk: Desk, stepwise: bool) -> Outcome:
    if not (stepwise and desk.plan.goals and not missing_part(desk.plan.goals) and not desk.timetable.complete):
        return proposals.elaborate(desk.proposing(whole=False))
    if not desk.proposals.choice_put and (choice := _choice_of_engine(desk)):
        return tell(replace(desk.proposing(choice_put=True), asked=Choice()), choice, kind=Kind.WHQ)
    return proposals.hint(desk)


def _choice_of_engine(desk: Desk) -> Note | None:
    """An alternative question, if engines from different cities could each do the whole job."""
    plan = proposals.terms(desk)
    if plan.steps or desk.focus.chosen or len(plan.goals) > 1:
        return None
    options = []
    for city, engine in list(plan.engine_by_city(desk.world).items())[-MOST_OPTIONS:]:
        if best := desk.complete(plan.under(OnlyEngines((engine,)))):
            options.append((best.finish, engine, city))
    notes = [note("engine-option", engine=engine, city=city, time=time) for time, engine, city in sorted(options)]
    return note("ask-choice", options=notes) if len(options) > 1 else None
