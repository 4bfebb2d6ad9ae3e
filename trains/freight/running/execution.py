"""Moving the clock. What has begun stays; the rest can be planned again."""

from dataclasses import replace

from domain.acts import Kind
from domain.notes import Note, note
from domain.plan.edits import AddGoal, AddLimit, Refusal
from domain.plan.running import advanced
from domain.plan.steps import WORK
from domain.plan.timetable import Event
from domain.world import Cars
from trains.discourse import Seat
from trains.freight.history import History
from trains.freight.outcome import Outcome, tell
from trains.freight.state import FreightState

MOST_REPORTED = 6


def can_run(state: FreightState) -> bool:
    return state.running.dispatched and state.plan.now < end_of(state)


def end_of(state: FreightState) -> float:
    return max((event.end for event in state.timetable.events), default=state.plan.now)


def run(state: FreightState, until: float | None) -> Outcome:
    """The user's request to move the clock: to a time, or to the end."""
    if not state.running.dispatched:
        return tell(state, note("not-dispatched"), kind=Kind.REJECT)
    if until is None and not can_run(state):
        return tell(state, note("nothing-to-run"), kind=Kind.REJECT)
    if until is not None and until <= state.plan.now:
        return tell(state, note("time-is-already", time=state.plan.now), kind=Kind.REJECT)
    after = advance(state, end_of(state) if until is None else until)
    news = after.running.news or (note("time-is", time=after.plan.now),)
    return tell(
        replace(after.carrying_out(news=()), history=state.history), *news, *_under_way(after), kind=Kind.ACCEPT
    )


def advance(state: FreightState, until: float) -> FreightState:
    """Move the clock, no further than the next disruption. What is worth telling is added to the news."""
    due = [max(time, state.plan.now) for time, _ in state.running.disruptions[:1]]
    until = min([until, *due])
    after = disturbed(state, replace(state.with_plan(advanced(state.view, until)), pending=None))
    news = _events(state, after)
    if due == [until]:
        after, told = _disrupted(after)
        news += told
    news = [note("time-is", time=until), *news] if news else []
    return replace(after.carrying_out(news=(*state.running.news, *news)), history=History(start=after.version))


def passed(state: FreightState, after: FreightState) -> list[Note]:
    """What has happened, if the user has said that it is later."""
    later = after.plan.now > state.plan.now
    return [note("time-is", time=after.plan.now), *_events(state, after), *_under_way(after)] if later else []


def _events(state: FreightState, after: FreightState) -> list[Note]:
    ended = sorted((e for e in state.timetable.events if state.plan.now < e.end <= after.plan.now), key=lambda e: e.end)
    news = [fact for event in ended if (fact := _report(state, event))][-MOST_REPORTED:]
    return news + [note("all-delivered")] * (after.delivered and not state.delivered)


def _under_way(state: FreightState) -> list[Note]:
    moves = [move for move in state.timetable.moves() if move.start < state.plan.now < move.end]
    return [
        note("under-way", engine=move.step.engine, city=move.step.to, time=move.end) for move in moves[:MOST_REPORTED]
    ]


def _report(state: FreightState, event: Event) -> Note | None:
    """Deliveries and finished work matter; trains passing through do not."""
    step = event.step
    if step.action in WORK and step.cargo:
        done = Cars(state.world.car_for[step.cargo], step.cargo, step.count)
        return note(f"done-{step.action}", cars=done, city=step.at, time=event.end)
    wanted = {(goal.cargo, goal.car) for goal in state.plan.goals if goal.to == step.to}
    due = [cars for cars in event.cars if (cars.cargo, None if cars.cargo else cars.car) in wanted]
    return note("done-delivery", engine=step.engine, cars=due, city=step.to, time=event.end) if due else None


def _disrupted(state: FreightState) -> tuple[FreightState, list[Note]]:
    (_, edit), *later = state.running.disruptions
    state = state.carrying_out(disruptions=tuple(later))
    try:
        after = disturbed(state, state.with_plan(edit.apply(state.world, state.plan)))
    except Refusal:  # the plan is at one of its limits
        return state, []
    if isinstance(edit, AddGoal):
        return after, [note("news-order", goals=[edit.goal])]
    if isinstance(edit, AddLimit):
        return after, [note("news-limit", limits=[edit.rule])]
    return after, [note("news-delay", engine=edit.engine, hours=edit.hours)]


def disturbed(state: FreightState, after: FreightState) -> FreightState:
    """A plan stays dispatched through the mere passing of time. After anything else it is assessed."""

    def schedule(state: FreightState) -> object:
        steps = [(e.step.action, e.step.at, e.step.to, e.step.count, e.start, e.end) for e in state.timetable.events]
        return (
            sorted(steps, key=str),
            [replace(goal, made=False, count=None) for goal in state.plan.goals],
            state.plan.limits,
        )

    same = schedule(state) == schedule(after) and after.timetable.complete == state.timetable.complete
    after = after.carrying_out(dispatched=state.running.dispatched, assessed=state.running.assessed) if same else after
    return after.carrying_out(
        committed=bool(after.plan.goals) and not after.delivered and (state.running.committed or not same)
    )


def assess(state: FreightState) -> Outcome:
    """After a change under way: go on if the plan holds as it was sent out, or else take the lead to mend it."""
    table, before = state.timetable, state.at(state.history.start) if state.history.start else state
    state = state.carrying_out(assessed=True)
    sent = [(move.step.engine, move.step.at, move.step.to, move.start, move.end) for move in before.timetable.moves()]
    untouched = [(m.step.engine, m.step.at, m.step.to, m.start, m.end) for m in table.moves()] == sent
    if table.complete and untouched and before.running.dispatched and len(state.plan.goals) >= len(before.plan.goals):
        best = state.scene.planned() if len(state.plan.limits) <= len(before.plan.limits) else None
        if best is None or best.finish >= (table.finish or 0):
            return tell(state.carrying_out(dispatched=True), note("still-on-course", time=table.finish))
    known = {goal.id for goal in before.plan.goals if goal in state.plan.goals}
    at_risk = [made.goal for made in table.deliveries if (not made.made or made.late) and made.goal.id in known]
    unharmed = [made.goal for made in state.scene.full.timetable.deliveries if made in before.timetable.deliveries]
    if at_risk := [goal for goal in at_risk if goal not in unharmed]:
        return tell(state, note("at-risk", goals=at_risk), initiative=Seat.ME)
    return Outcome(state, initiative=Seat.ME)
