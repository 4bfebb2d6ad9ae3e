"""What-ifs: the same edits as a change, made on a copy, which the planner then finishes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.meaning import Clause, Place, Slot, Stock
from domain.notes import Note, note
from domain.plan.edits import Refusal
from domain.plan.steps import FlatPlan
from domain.planner import Completion, complete, revise
from trains.freight.answers.answer import Answer
from trains.freight.answers.lookups import claim_holds
from trains.freight.desk import Desk
from trains.freight.editing.changing import on_proposal
from trains.freight.editing.narration import journeys, missing_from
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
        return (
            self.finished if self.present.timetable.complete and self.finished.timetable.complete else self.supposed
        ).version


def in_view(desk: Desk) -> Desk:
    """While a proposal is open, questions are about that."""
    offer = desk.open_offer
    if offer is None or offer.world:
        return desk
    proposed = desk.with_plan(offer.plan)
    return proposed.attending(engines=desk.focus.engines if desk.plan.stops else (), call=None)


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
        r = next(
            (
                other
                for other in (desk.resolve(rival, supposing=True) for rival in others)
                if not other.refusals and other.edits
            ),
            r,
        )
    if r.refusals:
        raise r.refusals[0]
    # "How long to get oranges to Bath?" is about one car.
    goals = tuple(replace(goal, count=goal.count or 1) for goal in r.plan.goals if goal.cargo and goal.to)
    after, present = desk.with_plan(replace(r.plan, goals=goals), r.focus), in_view(desk)
    on_terms = (goals, r.plan.limits, r.focus.chosen) != (desk.plan.goals, desk.plan.limits, desk.focus.chosen)
    if (
        not goals
        or not (on_terms or r.plan == desk.plan)
        or (after.timetable.complete and r.plan.limits == desk.plan.limits)
    ):
        return Outlook(present, after, after)
    return finish(present, after)


def late_if_need_be(plan: FlatPlan) -> FlatPlan:
    """Without its deadlines, but for those that bound "as many as possible"."""
    goals = (replace(g, by=None, unload_by=None) if g.count != "max" else g for g in plan.goals)
    return replace(plan, goals=tuple(goals))


def finish(present: Desk, after: Desk) -> Outlook:
    plan = terms(after)
    undated = late_if_need_be(plan)
    best = _best(after, plan, present.timetable.complete) or (_best(after, undated, True) if undated != plan else None)
    if best is None or (after.timetable.complete and best.finish >= (after.timetable.finish or 0)):
        return Outlook(present, after, after)
    return Outlook(present, after, lifted(after, replace(best, plan=replace(best.plan, goals=plan.goals))), best.proved)


def _best(desk: Desk, plan: FlatPlan, afresh: bool) -> Completion | None:
    if afresh:
        return complete(desk.world, replace(plan, steps=desk.plan.begun), stop=desk.stop)
    return complete(desk.world, plan, stop=desk.stop) or (
        revise(desk.world, plan, stop=desk.stop) if plan.steps else None
    )


def consequences(outlook: Outlook, clause: Clause) -> Answer:
    """The difference from the present plan, the finish, and whether each deadline holds."""
    present, after = outlook.present, outlook.finished
    table, planned = after.timetable, after is not outlook.supposed
    added = missing_from(table.events, present.timetable.events)
    if (
        after.plan.goals
        and table.finish is None
        and (after.plan.goals != present.plan.goals or after.plan.limits != present.plan.limits or not added)
    ):
        return Answer(shortfall(after, after.plan.bare), False, outlook.version)
    if planned and not present.timetable.complete:
        notes = _earliest(outlook)
    else:
        notes = (
            journey_changes(present, after, "would")
            if len(added) <= MOST_TOLD
            else [note("would-take", engines=after.flat.moving_engines)]
        )
        notes = [
            fact
            for fact in notes
            if fact.topic not in ("stop-dropped", "stop-only-passed", "work-dropped", "journey-none")
        ] + _finish(present, after, bool(added))
    times, spans = (
        [table.finish] if table.finish is not None and (planned or not added) else [e.end for e in added[-1:]],
        [],
    )
    if times:
        spans = [times[0] - (after.plan.now if planned or not added else min(event.start for event in added))]
        notes += [note("takes-in-all", hours=spans[0])] * (
            (clause.force == "how-long" or clause.has("hours")) and not (planned and not present.timetable.complete)
        )
    late = [note("would-be-late", cargo=d.goal.cargo, by=d.goal.by) for d in table.deliveries if d.late]
    dated = table.complete and any(goal.by is not None for goal in after.plan.goals) and present.timetable.complete
    claimed = claim_holds(
        after, clause.without("by") if after.plan.goals != present.plan.goals else clause, times, spans
    )
    holds = claimed if claimed is not None else not late and not table.problems
    return Answer(
        [*(notes or [note("no-difference")]), *late, *[note("deadlines-hold")] * dated], holds, outlook.version
    )


def _earliest(outlook: Outlook) -> list[Note]:
    after = outlook.finished
    table, engines = after.timetable, after.flat.moving_engines
    new = [d for d in table.deliveries if d.goal not in outlook.present.plan.goals] or table.deliveries
    time = max(delivery.time or 0 for delivery in new)
    most = [
        note("most-is" if outlook.proved else "most-found", goal=replace(d.goal, count=d.count))
        for d in new
        if d.goal.count == "max"
    ]
    fact = note(
        "earliest" if outlook.proved else "earliest-found", time=time, hours=time - after.plan.now, engines=engines
    )
    return [*most, fact if engines else note("already-there")]


def _finish(present: Desk, after: Desk, changed: bool) -> list[Note]:
    was, now = present.timetable.finish, after.timetable.finish
    if now is None or was is None:
        return [] if now is None else [note("would-finish", time=now)]
    topic = "would-finish-later" if now > was else "would-finish-sooner" if now < was else "would-still-finish"
    return [note(topic, time=now, hours=abs(now - was))]


def as_order(desk: Desk, clause: Clause, before: Sequence[Clause]) -> Answer:
    """A question about something that the plan does not have: what would come of doing it."""
    order = replace(
        clause.without("time", "hours", "most"), force="if", cues=tuple(cue for cue in clause.cues if cue != "need")
    )
    try:
        outlook = suppose(desk, [*before, order])
    except Refusal as refusal:
        return Answer(
            [refusal.reason if refusal.reason.topic != "do-what" else note("ask-ends")], None if refusal.asks else False
        )
    answer = consequences(outlook, clause)
    unplanned = (
        clause.force == "whether"
        and outlook.supposed.plan != outlook.present.plan
        and not clause.has("time", "hours", "by")
    )
    if clause.force == "when" and clause.frame == "unload" and outlook.present.timetable.complete:
        return replace(answer, notes=[note("no-unloading"), *answer.notes[:1]])
    return (
        replace(answer, notes=[note("not-in-plan-yet"), *answer.notes], holds=False)
        if unplanned and (clause.cued("inverted") or (clause.has("via") and desk.plan.stops))
        else answer
    )


def most(desk: Desk, clause: Clause, before: Sequence[Clause]) -> Answer:
    """How many cars could be delivered."""
    known = next((goal for goal in desk.plan.goals if goal.cargo and clause.cargo in (None, goal.cargo)), None)
    cargo, city = clause.cargo or (known and known.cargo), next(iter(clause.cities("to", "at")), known and known.to)
    if not (cargo and city):
        return Answer([note("ask-most")])
    others = tuple(goal for goal in desk.plan.goals if goal.made or (goal.cargo, goal.to) != (cargo, city))
    goal = [replace(known, count="max", to=city)] if known and known not in others else []
    bare = desk.with_plan(
        replace(desk.plan, goals=(*others, *goal), stops=() if not desk.plan.begun else desk.plan.stops)
    )
    order = replace(
        clause.without("cars", "to", "at", "engine" if not clause.named_engines else ""), force="do", frame="goal"
    )
    try:
        outlook = suppose(
            bare, [*before, order.adding(Slot("cars", Stock(None, cargo, "max")), Slot("to", Place(city)))]
        )
    except Refusal as refusal:
        return Answer([refusal.reason], False)
    outlook = replace(outlook, present=bare.with_plan(replace(bare.plan, goals=others)))
    found = consequences(outlook, Clause("how-many", "move"))
    counts = [d.count for d in outlook.finished.timetable.deliveries if d.goal.count == "max"]
    return replace(found, holds=all(cars.number in (None, *counts) for cars in clause.cars))


def told(desk: Desk, engines: Sequence[str]) -> list[Note]:
    return journeys(desk.world, [event for event in desk.timetable.events if event.step.engine in engines])
