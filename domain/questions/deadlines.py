"""`due` and `clock`: deadlines, their slack, and the time now."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.picking import orders
from domain.notes import Note, note
from domain.plan.timetable import Delivery
from domain.questions import review
from domain.questions.scene import Answer, Scene


def _slack(made: Delivery, would: bool) -> Note:
    goal = made.goal
    facts = {"what": review.contents(goal), "city": goal.to, "time": made.time, "by": goal.by, "would": would}
    if goal.by is None or made.time is None:
        return note("no-deadline" if goal.by is None else "is-due", **facts)
    spare = review.slack(made) or 0
    return note("has-slack" if spare > 0 else "lacks-slack" if spare < 0 else "has-no-slack", hours=abs(spare), **facts)


def due(scene: Scene, b: Bound) -> Answer:
    ids, mood = [goal.id for goal in orders(b, every=True)], b.command.mood
    made = [made for made in scene.full.timetable.deliveries if made.goal.id in ids]
    if not made:
        return Answer([note("no-such-order" if scene.plan.goals else "no-goal")])
    dated = [d for d in made if d.goal.by is not None]
    dated.sort(key=lambda d: (d.goal.by or 0) - (0 if mood == "when" else d.time or 1e9))
    loosest, tightest = b.flag("most"), b.flag("least")
    if mood == "which" and not (loosest or tightest) and b.flag("opposite"):
        late = [_slack(d, scene.supposed) for d in dated if d.late or d.time is None]
        return Answer(late or [note("deadlines-met" if dated else "no-deadlines")])
    shown = (dated[-1:] if loosest else dated[:1]) if dated and (loosest or tightest or mood == "which") else made
    by, slack = b.time("by"), b.hours("hours") or 0
    holds = all(d.made and not d.late and (d.goal.by is None or (review.slack(d) or 0) >= slack) for d in shown)
    holds = holds if by is None else all(d.goal.by == by for d in shown) and (holds or not slack)
    notes = [_slack(replace(d, time=None) if mood == "when" else d, scene.supposed) for d in shown]
    notes[:0] = [
        note("is-due", what=review.contents(d.goal), city=d.goal.to, by=d.goal.by)
        for d in shown
        if by and d.goal.by and d.time
    ]
    notes += [note("is-tightest")] * (mood == "which" and len(dated) > 1 and not loosest)
    if not holds and mood != "when" and scene.full is scene.view and not scene.best:
        notes += review.obstacles(scene)
    return Answer(notes, holds, parts=tuple(d.goal.id for d in shown))


def clock(scene: Scene, b: Bound) -> Answer:
    notes, ends = [note("time-is", time=scene.plan.now)], [event.end for event in scene.view.timetable.events]
    reached = max(ends) if ends and scene.focus.dictating and not scene.running else None  # the speaker may be there
    notes += [note("steps-end", time=reached, hours=reached - scene.world.start)] if reached else []
    holds = b.time("time") in (None, scene.plan.now) or (reached is not None and b.time("time", reached) == reached)
    return Answer(notes, holds, unmatched=() if holds else ("time",))
