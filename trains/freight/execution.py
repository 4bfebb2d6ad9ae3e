"""Carrying out a dispatched plan in a simulated world. What has begun stays; the rest can be planned again."""

from dataclasses import replace

from domain.acts import Kind
from domain.notes import Note, note
from domain.plan.steps import WORK, Action, Step
from domain.plan.timetable import Event
from domain.world import Cars
from trains.discourse import Seat
from trains.freight.desk import Desk
from trains.freight.outcome import Outcome, tell
from trains.freight.review import remaining

MOST_REPORTED = 6


def can_run(desk: Desk) -> bool:
    return desk.dispatched and desk.plan.now < end_of(desk)


def end_of(desk: Desk) -> float:
    return max((event.end for event in desk.timetable.events), default=desk.plan.now)


def run(desk: Desk, until: float | None) -> Outcome:
    """The user's request to move the clock: to a time, or to the end."""
    if not desk.dispatched:
        return tell(desk, note("not-dispatched"), kind=Kind.REJECT)
    if until is None and not can_run(desk):
        return tell(desk, note("nothing-to-run"), kind=Kind.REJECT)
    if until is not None and until <= desk.plan.now:
        return tell(desk, note("time-is-already", time=desk.plan.now), kind=Kind.REJECT)
    after = advance(desk, end_of(desk) if until is None else until)
    news = after.news or (note("time-is", time=after.plan.now),)
    moving = [
        note("under-way", engine=e.step.engine, city=e.step.to, time=e.end)
        for e in after.timetable.moves()
        if e.start < after.plan.now < e.end
    ]
    return tell(replace(after, news=()), *news, *moving[:MOST_REPORTED], kind=Kind.ACCEPT)


def advance(desk: Desk, until: float) -> Desk:
    """Move the clock, no further than the next disruption. What is worth telling is added to the news."""
    until = min([until, *(time for time, _ in desk.disruptions[:1])])
    events, since = desk.timetable.events, desk.plan.now
    begun = [_begun(event) for event in events if event.start < until or event.step.begun]
    to_come = [event.step for event in events if event.start >= until and not event.step.begun]
    plan = replace(desk.plan, steps=(*begun, *to_come), now=until)
    news = [
        fact
        for event in sorted(events, key=lambda e: e.end)
        if since < event.end <= until and (fact := _report(desk, event))
    ]
    news = news[-MOST_REPORTED:]
    after = replace(desk, plan=plan, offer=None, explored=None, past=(), future=())
    if after.delivered and not desk.delivered:
        news.append(note("all-delivered"))
        after = replace(after, committed=False)
    if desk.disruptions and desk.disruptions[0][0] == until:
        after, told = _disrupted(after)
        news += told
    news = [note("time-is", time=until), *news] if news else []
    return replace(after, news=(*desk.news, *news), at_turn_start=after.version)


def _begun(event: Event) -> Step:
    waits = event.step.action is Action.WAIT
    return replace(event.step, begun=True, not_before=event.step.not_before if waits else event.start)


def _report(desk: Desk, event: Event) -> Note | None:
    """Deliveries and finished work matter; trains passing through do not."""
    step = event.step
    if step.action in WORK and step.cargo:
        return note(
            f"done-{step.action}",
            cars=Cars(desk.world.car_for[step.cargo], step.cargo, step.count),
            city=step.at,
            time=event.end,
        )
    due = [
        cars for cars in event.cars if any((goal.cargo, goal.to) == (cars.cargo, step.to) for goal in desk.plan.goals)
    ]
    return note("done-delivery", engine=step.engine, cars=due, city=step.to, time=event.end) if due else None


def _disrupted(desk: Desk) -> tuple[Desk, list[Note]]:
    (_, edit), *later = desk.disruptions
    draft = desk.draft(edit, disrupting=True)
    limits = [limit for limit in draft.plan.constraints if limit not in desk.plan.constraints]
    goals = [goal for goal in draft.plan.goals if goal not in desk.plan.goals]
    told = [note("news-limit", limits=limits)] if limits else [note("news-order", goals=goals)] if goals else []
    return replace(desk.with_plan(draft.plan), disruptions=tuple(later)), told


def assess(desk: Desk) -> Outcome:
    """After a disruption: go on if the plan still holds, or else say what is at risk and take the lead."""
    timetable = desk.timetable
    if timetable.complete:
        return tell(replace(desk, dispatched=True), note("still-on-course", time=timetable.finish))
    at_risk = [delivery.goal for delivery in timetable.deliveries if not delivery.made or delivery.late]
    unplanned = (
        desk.focus.last == "goal" and len(at_risk) == 1 and desk.plan.goals[-1] in at_risk and len(desk.plan.goals) > 1
    )
    notes = (
        []
        if unplanned
        else [note("at-risk", goals=at_risk)]
        if at_risk
        else remaining(desk.world, desk.plan, timetable)
    )
    return tell(replace(desk, assessed=desk.plan), *notes, initiative=Seat.ME)
