"""What-ifs: the same edits as a change, made on a copy, which the planner then finishes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.meaning import Clause, Place, Slot, Stock
from domain.notes import Note, note
from domain.plan.edits import Refusal
from domain.plan.steps import FlatPlan
from domain.planner import Completion, revise
from trains.freight.answers.answer import Answer
from trains.freight.answers.lookups import claim_holds
from trains.freight.desk import Desk
from trains.freight.editing.changing import on_proposal
from trains.freight.editing.narration import missing_from
from trains.freight.editing.report import journey_changes
from trains.freight.history import Version
from trains.freight.proposing.proposals import lifted, terms
from trains.freight.proposing.review import shortfall

MOST_TOLD = 9  # events; of a larger difference, only the engines are named


@dataclass(frozen=True)
class Outlook:
    """The plan that a question is about, and the one that it is set against."""

    present: Desk
    supposed: Desk  # with the edits made
    finished: Desk  # and the goals met, late if need be, where the planner could and had to
    proved: bool = True

    @property
    def version(self) -> Version:
        """What "do it that way" takes up. My own steps are in it only if they stand in for a plan that we had."""
        stands_in = self.present.timetable.complete and self.finished.timetable.complete
        return (self.finished if stands_in else self.supposed).version


def suppose(desk: Desk, clauses: Sequence[Clause]) -> Outlook:
    """Raises the `Refusal` of a supposition that can't be made."""
    r = desk.resolve(clauses, supposing=True)
    r = on_proposal(desk, clauses, r, supposing=True) or r
    others = (
        [*clauses[:n], c, *clauses[n + 1 :]]
        for n, clause in enumerate(clauses)
        for c in clause.rivals
        if c.force == "if" and c.odds > clause.odds / 5
    )
    if r.refusals:  # a reading that can be supposed beats one that can't
        tried = (desk.resolve(rival, supposing=True) for rival in others)
        r = next((other for other in tried if not other.refusals and other.edits), r)
    if r.refusals:
        raise r.refusals[0]
    # "How long to get oranges to Bath?" is about one car.
    goals = tuple(replace(goal, count=goal.count or 1) for goal in r.plan.goals if goal.cargo and goal.to)
    after, present = desk.with_plan(replace(r.plan, goals=goals), r.focus), desk.in_view
    on_terms = (goals, r.plan.limits, r.focus.chosen) != (desk.plan.goals, desk.plan.limits, desk.focus.chosen)
    still_works = after.timetable.complete and r.plan.limits == desk.plan.limits
    if not goals or still_works or not (on_terms or r.plan == desk.plan):
        return Outlook(present, after, after)
    return finish(present, after)


def finish(present: Desk, after: Desk) -> Outlook:
    plan = terms(after)
    undated = plan.late_if_need_be
    best = _best(after, plan, present.timetable.complete) or (_best(after, undated, True) if undated != plan else None)
    if best is None or (after.timetable.complete and best.finish >= (after.timetable.finish or 0)):
        return Outlook(present, after, after)
    return Outlook(present, after, lifted(after, replace(best, plan=replace(best.plan, goals=plan.goals))), best.proved)


def _best(desk: Desk, plan: FlatPlan, afresh: bool) -> Completion | None:
    if afresh:
        return desk.complete(replace(plan, steps=desk.plan.begun))
    return desk.complete(plan) or (revise(desk.world, plan, stop=desk.stop) if plan.steps else None)


def consequences(outlook: Outlook, clause: Clause) -> Answer:
    """The difference from the present plan, the finish, and whether each deadline holds."""
    present, after = outlook.present, outlook.finished
    table, planned = after.timetable, after is not outlook.supposed
    added = missing_from(table.events, present.timetable.events)
    same_goals = after.plan.goals == present.plan.goals
    only_steps = added and same_goals and after.plan.limits == present.plan.limits
    if after.plan.goals and table.finish is None and not only_steps:
        return Answer(shortfall(after, after.plan.bare), False, outlook.version)
    first_plan = planned and not present.timetable.complete
    notes = _earliest(outlook) if first_plan else _differences(present, after, len(added)) + _finish(present, after)
    whole = planned or not added
    times = [table.finish] if table.finish is not None and whole else [event.end for event in added[-1:]]
    start = after.plan.now if whole else min(event.start for event in added)
    spans = [time - start for time in times]
    if spans and not first_plan and (clause.force == "how-long" or clause.has("hours")):
        notes.append(note("takes-in-all", hours=spans[0]))
    late = [note("would-be-late", cargo=d.goal.cargo, by=d.goal.by) for d in table.deliveries if d.late]
    dated = table.complete and any(goal.by is not None for goal in after.plan.goals) and present.timetable.complete
    claimed = claim_holds(after, clause if same_goals else clause.without("by"), times, spans)
    holds = claimed if claimed is not None else not late and not table.problems
    notes = [*(notes or [note("no-difference")]), *late, *[note("deadlines-hold")] * dated]
    return Answer(notes, holds, outlook.version)


def _differences(present: Desk, after: Desk, added: int) -> list[Note]:
    if added > MOST_TOLD:
        return [note("would-take", engines=after.flat.moving_engines)]
    losses = ("stop-dropped", "stop-only-passed", "work-dropped", "journey-none")
    return [fact for fact in journey_changes(present, after, "would") if fact.topic not in losses]


def _earliest(outlook: Outlook) -> list[Note]:
    after = outlook.finished
    table, engines = after.timetable, after.flat.moving_engines
    new = [d for d in table.deliveries if d.goal not in outlook.present.plan.goals] or table.deliveries
    time = max(delivery.time or 0 for delivery in new)
    filled = [replace(d.goal, count=d.count) for d in new if d.goal.count == "max"]
    most = [note("most-is" if outlook.proved else "most-found", goal=goal) for goal in filled]
    topic = "earliest" if outlook.proved else "earliest-found"
    fact = note(topic, time=time, hours=time - after.plan.now, engines=engines)
    return [*most, fact if engines else note("already-there")]


def _finish(present: Desk, after: Desk) -> list[Note]:
    was, now = present.timetable.finish, after.timetable.finish
    if now is None or was is None:
        return [] if now is None else [note("would-finish", time=now)]
    topic = "would-finish-later" if now > was else "would-finish-sooner" if now < was else "would-still-finish"
    return [note(topic, time=now, hours=abs(now - was))]


def as_order(desk: Desk, clause: Clause, before: Sequence[Clause]) -> Answer:
    """A question about something that the plan does not have: what would come of doing it."""
    cues = tuple(cue for cue in clause.cues if cue != "need")
    order = replace(clause.without("time", "hours", "most"), force="if", cues=cues)
    try:
        outlook = suppose(desk, [*before, order])
    except Refusal as refusal:
        reason = note("ask-ends") if refusal.reason.topic == "do-what" else refusal.reason
        return Answer([reason], None if refusal.asks else False)
    answer = consequences(outlook, clause)
    untimed = clause.force == "whether" and not clause.has("time", "hours", "by")
    unplanned = untimed and outlook.supposed.plan != outlook.present.plan
    if clause.force == "when" and clause.frame == "unload" and outlook.present.timetable.complete:
        return replace(answer, notes=[note("no-unloading"), *answer.notes[:1]])
    if unplanned and (clause.cued("inverted") or (clause.has("via") and desk.plan.stops)):
        return replace(answer, notes=[note("not-in-plan-yet"), *answer.notes], holds=False)
    return answer


def most(desk: Desk, clause: Clause, before: Sequence[Clause]) -> Answer:
    """How many cars could be delivered."""
    known = next((goal for goal in desk.plan.goals if goal.cargo and clause.cargo in (None, goal.cargo)), None)
    cargo, city = clause.cargo or (known and known.cargo), clause.city("to", "at") or (known and known.to)
    if not (cargo and city):
        return Answer([note("ask-most")])
    others = tuple(goal for goal in desk.plan.goals if goal.made or (goal.cargo, goal.to) != (cargo, city))
    goal = [replace(known, count="max", to=city)] if known and known not in others else []
    bare = desk.with_plan(replace(desk.plan, goals=(*others, *goal), stops=desk.plan.stops if desk.plan.begun else ()))
    rest = clause.without("cars", "to", "at", "" if clause.named_engines else "engine")
    order = rest.adding(Slot("cars", Stock(None, cargo, "max")), Slot("to", Place(city)))
    try:
        outlook = suppose(bare, [*before, replace(order, force="do", frame="goal")])
    except Refusal as refusal:
        return Answer([refusal.reason], False)
    outlook = replace(outlook, present=bare.with_plan(replace(bare.plan, goals=others)))
    found = consequences(outlook, Clause("how-many", "move"))
    counts = [d.count for d in outlook.finished.timetable.deliveries if d.goal.count == "max"]
    return replace(found, holds=all(cars.number in (None, *counts) for cars in clause.cars))
