"""Questions about the plan as a whole: its finish, whether it works, and whether it could be bettered."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.draft import view_of
from domain.binding.picking import numbered_part, orders
from domain.commands import Command
from domain.descriptions import Engines, Part
from domain.notes import note
from domain.plan.constraints import Aim, Forbid, MaxEngines, OnlyEngines
from domain.plan.edits import Refusal
from domain.plan.parts import Limit
from domain.plan.steps import Goal
from domain.questions import causes, extremes, review, tables, trying
from domain.questions.matching import Query
from domain.questions.scene import Answer, Scene


def finish(scene: Scene, b: Bound) -> Answer:
    if b.flag("most"):
        return extremes.latest(scene, Query("go"))
    if b.flag("least") and scene.has_work:
        scene = replace(scene, anew=True)
        if scene.best:
            topic = "earliest-finish" if scene.best.proved else "earliest-finish-found"
            return Answer([note(topic, time=scene.best.finish)])
    if scene.supposed:
        return Answer(trying.effect(scene))
    table, ends = scene.full.timetable, [event.end for event in scene.view.timetable.events]
    unfinished = ends and not scene.view.timetable.complete
    notes = [note("steps-end", time=max(ends), hours=max(ends) - scene.world.start)] if unfinished else []
    if (time := review.finish_of(table)) is None:
        return Answer(notes + review.obstacles(scene) if scene.has_work else notes or [note("no-plan")])
    topic = "finishes-after" if b.command.mood == "how-long" else "finishes"
    notes.append(note(topic, time=time, hours=time - scene.world.start))
    late = [review.lateness(made) for made in table.deliveries if made.late]
    return Answer([*notes, *late, *review.homecoming(scene), *[note("in-best-plan")] * (scene.full is not scene.view)])


def works(scene: Scene, b: Bound) -> Answer:
    by, exact, hours = b.time("by"), b.said("time"), b.hours("hours")
    if not (scene.has_work or scene.plan.stops):
        return Answer([question[0] if (question := review.missing_part(scene.plan.goals)) else note("no-plan")])
    if by is not None and b.command.mood == "can" and scene.plan.goals:
        b.refuse("time", "hours")
        sooner = b.command.only("by").turned("fix", "deliver").adding("ref", Part("order", every=True))
        return trying.tried(scene, (sooner,))
    so_far = max((event.end for event in scene.view.timetable.events), default=None)
    if scene.focus.dictating and so_far and (exact or hours) and not (scene.supposed or scene.view.timetable.complete):
        length = so_far - scene.world.start  # a sum of the steps just told
        holds = hours in (None, length) and (not exact or b.time("time", so_far) == so_far) and so_far <= (by or so_far)
        return Answer([note("steps-end", time=so_far, hours=length)], holds)
    table = scene.full.timetable
    time = review.finish_of(table) or max((event.end for event in table.events), default=review.finish_of(table))
    if not scene.works or time is None:
        return Answer(causes.why_plan(scene).notes if scene.has_work else review.remaining(scene.world, table), False)
    length = time - scene.world.start
    holds = (by is None or time <= by) and (not exact or b.time("time", time) == time) and hours in (None, length)
    if scene.supposed:
        return Answer([], holds)
    notes = [note("finishes" if scene.has_work else "steps-end", time=time, hours=length)]
    notes += [note("once-completed")] * (scene.full is not scene.view)
    notes += [note("deadlines-met")] * any(goal.by is not None for goal in scene.plan.goals)
    return Answer(notes, holds)


def complete(scene: Scene, b: Bound) -> Answer:
    table = scene.view.timetable
    lacking = review.remaining(scene.world, table) or [note("no-goal")]
    return Answer([note("finishes", time=table.finish)] if table.complete else lacking, table.complete)


def compare(scene: Scene, b: Bound) -> Answer:
    refs = [ref for ref in b.all(Part, "ref", "than") if ref.number or ref.noun not in (None, "plan")]
    if not scene.works and scene.has_work and not refs:
        return causes.why_plan(scene)
    if scene.supposed and not refs:
        return Answer(trying.effect(scene))
    plans = [scene.shown(ref) for ref in refs]
    plans = list(dict.fromkeys(plans if plans[1:] else [*(plans or scene.earlier[-4:]), scene.full.plan]))
    names = {plan: note("plan-numbered", number=number) for number, plan in enumerate(scene.earlier, 1)}
    named = [(names.get(plan, note("plan-shared")), view_of(scene.world, plan)) for plan in plans]
    finished = [(view.timetable.finish, name) for name, view in named if view.timetable.finish is not None]
    if len(finished) < 2:
        return Answer([note("nothing-to-compare")])
    best = [name for time, name in finished if time == min(time for time, _ in finished)]
    verdict = note("finish-alike") if len(best) == len(finished) else note("finishes-first", plans=best)
    return Answer([verdict, tables.plans(named)])


def faster(scene: Scene, b: Bound) -> Answer:
    """Whether a better plan exists; and if only by giving up a rule, which. `whether best` is its opposite."""
    asked_best, more_engines, plan = b.command.verb == "best", bool(b.all(Engines, "engine")), scene.plan
    goals = orders(b) if b.command.has("cars", "to", "ref") and plan.goals else []
    if (time := review.finish_of(scene.full.timetable)) is None:
        b.values("cars", "to", "ref")
        return Answer(review.obstacles(scene) if scene.has_work else [note("no-plan")])
    if b.command.has("cars", "to", "ref") and not goals:
        raise Refusal(note("no-such-order"))
    if goals and len(plan.goals) > 1:
        return _sooner(scene, goals[0], asked_best)
    if named := b.command.engines():
        using = (Command("do", "use").adding("engine", Engines(named)),)
        found, finish = trying.tried(scene, using), review.finish_of(scene.supposing(using).full.timetable)
        return replace(found, holds=bool(found.holds) and finish is not None and finish < time)
    aims = tuple(limit for limit in plan.limits if isinstance(limit.rule, Aim))
    engine_rules = tuple(filter(_holds_engines, plan.limits))
    for given_up in dict.fromkeys(((), aims, aims + engine_rules * more_engines)):
        if (sooner := causes.finish_without(scene, *given_up)) is not None and sooner < time:
            parts = [numbered_part(plan, limit.id) for limit in reversed(plan.limits) if limit in given_up]
            cancels = [Command("cancel", "any").adding("ref", part) for part in parts]
            notes = [note("would-save", time=sooner, hours=time - sooner)]
            notes += causes.cost_notes(scene, [(given_up, sooner)] * bool(given_up))
            return Answer(notes, not asked_best, (*cancels, Command("do", "plan").adding("anew", None)))
    best = scene.planned(anew=True)
    notes = [note("no-faster" if best and best.proved else "none-faster-found", time=time)]
    notes += [note("all-engines-may-run")] * (more_engines and not engine_rules)
    notes += causes.cost_notes(scene, causes.costs(scene, plan.limits))
    return Answer(notes, asked_best if best and best.proved else None)


def _holds_engines(limit: Limit) -> bool:
    rule = limit.rule
    return isinstance(rule, OnlyEngines | MaxEngines) or (isinstance(rule, Forbid) and bool(rule.pattern.engine))


def _sooner(scene: Scene, goal: Goal, asked_best: bool) -> Answer:
    """Of one order among several."""
    first = (Command("do", "fastest").adding("ref", numbered_part(scene.plan, goal.id)),)
    both = (scene.full.timetable, scene.supposing(first).full.timetable)
    was, would = (next(made.time for made in table.deliveries if made.goal.id == goal.id) for table in both)
    if was is None:
        return Answer([note("goal-incomplete", goal=goal)])
    if would is None or would >= was:
        return Answer([note("none-sooner", what=review.contents(goal), time=was)], asked_best)
    found = trying.tried(scene, first)
    return replace(found, holds=found.holds != asked_best)
