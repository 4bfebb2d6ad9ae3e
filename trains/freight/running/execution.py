"""Moving the clock. What has begun stays; the rest can be planned again."""

from dataclasses import replace

from domain.acts import Kind
from domain.notes import Note, note
from domain.plan.edits import AddGoal, AddLimit, DropStop, Refusal
from domain.plan.running import advanced
from domain.plan.steps import WORK
from domain.plan.timetable import Event
from domain.world import Cars
from trains.discourse import Seat
from trains.freight.desk import Desk, Proposals
from trains.freight.history import History
from trains.freight.outcome import Outcome, tell
from trains.freight.proposing.review import remaining

MOST_REPORTED = 6


def can_run(desk: Desk) -> bool:
    return desk.running.dispatched and desk.plan.now < end_of(desk)


def end_of(desk: Desk) -> float:
    return max((event.end for event in desk.timetable.events), default=desk.plan.now)


def run(desk: Desk, until: float | None) -> Outcome:
    """The user's request to move the clock: to a time, or to the end."""
    if not desk.running.dispatched:
        return tell(desk, note("not-dispatched"), kind=Kind.REJECT)
    if until is None and not can_run(desk):
        return tell(desk, note("nothing-to-run"), kind=Kind.REJECT)
    if until is not None and until <= desk.plan.now:
        return tell(desk, note("time-is-already", time=desk.plan.now), kind=Kind.REJECT)
    after = advance(desk, end_of(desk) if until is None else until)
    news = after.running.news or (note("time-is", time=after.plan.now),)
    moves = [move for move in after.timetable.moves() if move.start < after.plan.now < move.end]
    moving = [note("under-way", engine=move.step.engine, city=move.step.to, time=move.end) for move in moves]
    return tell(after.carrying_out(news=()), *news, *moving[:MOST_REPORTED], kind=Kind.ACCEPT)


def advance(desk: Desk, until: float) -> Desk:
    """Move the clock, no further than the next disruption. What is worth telling is added to the news."""
    due = [time for time, _ in desk.running.disruptions[:1]]
    until = min([until, *due])
    ended = sorted((e for e in desk.timetable.events if desk.plan.now < e.end <= until), key=lambda e: e.end)
    news = [fact for event in ended if (fact := _report(desk, event))][-MOST_REPORTED:]
    after = replace(desk, plan=advanced(desk.view, until), proposals=Proposals(), asked=None).remembering(explored=None)
    if after.delivered and not desk.delivered:
        news.append(note("all-delivered"))
        after = after.carrying_out(committed=False)
    if due == [until]:
        after, told = _disrupted(after)
        news += told
    news = [note("time-is", time=until), *news] if news else []
    return replace(after.carrying_out(news=(*desk.running.news, *news)), history=History(start=after.version))


def _report(desk: Desk, event: Event) -> Note | None:
    """Deliveries and finished work matter; trains passing through do not."""
    step = event.step
    if step.action in WORK and step.cargo:
        done = Cars(desk.world.car_for[step.cargo], step.cargo, step.count)
        return note(f"done-{step.action}", cars=done, city=step.at, time=event.end)
    wanted = {goal.cargo for goal in desk.plan.goals if goal.to == step.to}
    due = [cars for cars in event.cars if cars.cargo in wanted]
    return note("done-delivery", engine=step.engine, cars=due, city=step.to, time=event.end) if due else None


def _disrupted(desk: Desk) -> tuple[Desk, list[Note]]:
    (_, edit), *later = desk.running.disruptions
    desk = desk.carrying_out(disruptions=tuple(later))
    try:
        after = desk.with_plan(edit.apply(desk.world, desk.plan))
    except Refusal:  # the plan is at one of its limits
        return desk, []
    if isinstance(edit, AddGoal):
        return after.attending(last="goal"), [note("news-order", goals=[edit.goal])]
    if isinstance(edit, AddLimit):
        told = note("news-limit", limits=[edit.rule])
    else:
        told = note("news-delay", engine=edit.engine, hours=edit.hours)
    return halted(desk, after).attending(last="limit"), [told]


def halted(desk: Desk, after: Desk) -> Desk:
    """A dispatched plan is mended by a proposal, not on the quiet: a journey that can't go as agreed stops short."""
    plan = after.plan
    for engine in after.world.homes:
        broken = any(problem.step.engine == engine for problem in after.timetable.problems)
        for stop in plan.ahead(engine) if broken or after.view.path(engine) != desk.view.path(engine) else ():
            plan = DropStop(stop.id).apply(after.world, plan)
    return after.with_plan(plan)


def assess(desk: Desk) -> Outcome:
    """After a disruption: go on if the plan still holds, or else say what is at risk and take the lead."""
    timetable, goals = desk.timetable, desk.plan.goals
    if timetable.complete:
        return tell(desk.carrying_out(dispatched=True), note("still-on-course", time=timetable.finish))
    at_risk = [delivery.goal for delivery in timetable.deliveries if not delivery.made or delivery.late]
    unplanned = desk.focus.last == "goal" and len(goals) > 1 and at_risk == [goals[-1]]
    notes = [] if unplanned else [note("at-risk", goals=at_risk)] if at_risk else remaining(desk.world, timetable)
    return tell(desk.carrying_out(assessed=True), *notes, initiative=Seat.ME)
