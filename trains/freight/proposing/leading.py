"""Line 12 of the actor: what the assistant does about its own goals, when nothing else calls on it."""

from dataclasses import replace

from domain.acts import Kind
from domain.notes import Note, note
from domain.plan.constraints import OnlyEngines, Require
from domain.plan.edits import AddLimit
from domain.questions.review import missing_part
from trains.discourse import Seat
from trains.freight.example import example
from trains.freight.outcome import Outcome, tell
from trains.freight.proposing import proposals
from trains.freight.running import execution
from trains.freight.settings import Initiative
from trains.freight.state import FreightState, Pending

MOST_OPTIONS = 3


def pursue(state: FreightState, leading: bool) -> Outcome | None:
    if news := _news(state):
        return news
    running, leader = state.running, state.settings.mode is Initiative.LEAD
    if running.committed and not running.dispatched and not running.assessed:
        return execution.assess(state)
    waiting = state.pending is not None and state.pending.kind != "value"
    if not leading or waiting or (leader and state.proposals.stalled):
        return None
    if state.open_offer and state.proposals.unsaid:
        rest = (replace(act, id=0) for act in state.proposals.unsaid)  # they are this turn's acts now
        return Outcome(state.proposing(unsaid=()), (*tell(state, note("going-on")).acts, *rest))
    if running.dispatched and not state.proposals.rejected and state.proposals.asked is None:
        topic = "ask-anything-else" if state.delivered else "already-dispatched"
        return None if leader else tell(state, note(topic), initiative=Seat.OTHER)
    outcome = _lead(state, stepwise=leader and state.proposals.asked is None and not running.committed)
    # Having said that nothing can be done, I wait for the plan to change before I try again.
    stuck = all(act.kind is Kind.INFORM for act in outcome.acts)
    return replace(outcome, state=outcome.state.proposing(stalled=stuck or outcome.state.proposals.stalled, asked=None))


def _news(state: FreightState) -> Outcome | None:
    if state.memory.turn < 0:
        task = state.settings.problem
        greeting = (
            note("greeting-task", name=task.id, task=task.task)
            if task
            else note("greeting", example=example(state.world))
        )
        return tell(state.remembering(turn=0).proposing(stalled=True), greeting)
    if owed := state.memory.owed:
        resting = any(remark.topic == "let-it-rest" for remark in owed)
        state = state.proposing(stalled=True) if resting else state
        return tell(state.remembering(owed=()), *owed, initiative=Seat.OTHER if resting else None)
    return tell(state.carrying_out(news=()), *state.running.news) if state.running.news else None


def _lead(state: FreightState, stepwise: bool) -> Outcome:
    goals = state.plan.goals
    if not (stepwise and goals and not missing_part(goals) and not state.timetable.complete):
        return proposals.elaborate(state, state.proposals.asked or ())
    if not state.proposals.choice_put and (choice := _choice_of_engine(state)):
        return tell(replace(state.proposing(choice_put=True), pending=Pending("choice")), choice, kind=Kind.WHQ)
    return proposals.hint(state)


def _choice_of_engine(state: FreightState) -> Note | None:
    """An alternative question, if engines from different cities could each do the whole job."""
    plan = state.plan
    if plan.stops or plan.bare.limits(Require) or len(plan.goals) > 1:
        return None
    options = []
    for city, engine in list(plan.bare.engine_by_city(state.world).items())[-MOST_OPTIONS:]:
        if best := state.scene.with_plan(AddLimit(OnlyEngines((engine,))).apply(state.world, plan)).planned():
            options.append((best.finish, engine, city))
    notes = [note("engine-option", engine=engine, city=city, time=time) for time, engine, city in sorted(options)]
    return note("ask-choice", options=notes) if len(options) > 1 else None
