"""Questions about the plan as a whole: its finish, its deadlines, its rules, and whether it could be bettered."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.draft import view_of
from domain.binding.picking import Candidate, candidates, described, names_in, numbered_part, orders
from domain.commands import Command
from domain.descriptions import Engines, Part
from domain.notes import Note, note
from domain.plan.constraints import Aim, Forbid, MaxEngines, OnlyEngines
from domain.plan.edits import ChangeLimit, Refusal
from domain.plan.parts import Limit, Plan
from domain.plan.timetable import Delivery
from domain.questions import causes, events, extremes, happenings, review, tables
from domain.questions.matching import Query
from domain.questions.scene import Answer, Scene
from domain.verbs import RANK


def earlier_plan(shown: tuple[Plan, ...], ref: Part, on_table: Plan | None) -> Plan:
    """By its number; or with none, the last before the one on the table."""
    others = [plan for plan in shown if plan != on_table]
    found = shown[ref.number - 1 : ref.number] if ref.number and ref.number > 0 else others[-1:]
    if not found:
        raise Refusal(note("no-such-plan", count=len(shown)))
    return found[0]


def _meant(scene: Scene, b: Bound) -> Scene:
    ref = b.one(Part, "ref")
    return replace(scene, plan=earlier_plan(scene.earlier, ref, scene.plan), base=None) if ref and ref.number else scene


def finish(scene: Scene, b: Bound) -> Answer:
    scene = _meant(scene, b)
    if b.flag("most"):
        return extremes.latest(scene, Query("go"))
    if b.flag("least") and scene.has_work:
        scene = replace(scene, anew=True)
        if scene.best:
            return Answer(
                [note("earliest-finish" if scene.best.proved else "earliest-finish-found", time=scene.best.finish)]
            )
    if scene.supposed:
        return Answer(events.effect(scene))
    table, ends = scene.full.timetable, [event.end for event in scene.view.timetable.events]
    notes = (
        [note("steps-end", time=max(ends), hours=max(ends) - scene.world.start)]
        if ends and not scene.view.timetable.complete
        else []
    )
    if (time := review.finish_of(table)) is None:
        return Answer(notes + review.obstacles(scene) if scene.has_work else notes or [note("no-plan")])
    notes.append(
        note(
            "finishes-after" if b.command.mood == "how-long" else "finishes", time=time, hours=time - scene.world.start
        )
    )
    late = [review.lateness(made) for made in table.deliveries if made.late]
    return Answer([*notes, *late, *review.homecoming(scene), *[note("in-best-plan")] * (scene.full is not scene.view)])


def works(scene: Scene, b: Bound) -> Answer:
    scene, by, exact, hours = _meant(scene, b), b.time("by"), b.said("time"), b.hours("hours")
    table = scene.full.timetable
    time = review.finish_of(table) or max((event.end for event in table.events), default=None)
    if not (scene.has_work or scene.plan.stops):
        return Answer([question[0] if (question := review.missing_part(scene.plan.goals)) else note("no-plan")])
    if by is not None and b.command.mood == "can" and scene.plan.goals:
        return events.tried(
            scene, (b.command.only("by").turned("fix", "deliver").adding("ref", Part("order", every=True)),)
        )
    if not scene.works or time is None:
        return Answer(causes.why_plan(scene).notes if scene.has_work else review.remaining(scene.world, table), False)

    claims = (
        by is None or time <= by,
        not exact or b.time("time", time) == time,
        hours in (None, time - scene.world.start),
    )
    notes = (
        []
        if scene.supposed
        else [note("finishes" if scene.has_work else "steps-end", time=time, hours=time - scene.world.start)]
    )
    if scene.full is not scene.view and not scene.supposed:
        notes += [note("once-completed")]
    dated = any(goal.by is not None for goal in scene.plan.goals) and not scene.supposed
    return Answer([*notes, *[note("deadlines-met")] * dated], all(claims))


def compare(scene: Scene, b: Bound) -> Answer:
    refs = [ref for ref in b.all(Part, "ref", "than") if ref.number]
    b.values("ref", "than")
    if not scene.works and scene.has_work and not refs:
        return causes.why_plan(scene)
    if scene.supposed and not refs:
        return Answer(events.effect(scene))
    plans = [earlier_plan(scene.earlier, ref, scene.plan) for ref in refs]
    plans = list(dict.fromkeys(plans if plans[1:] else [*(plans or scene.earlier[-4:]), scene.full.plan]))
    views = [(plan, view_of(scene.world, plan)) for plan in plans]
    named = [
        (note("plan-numbered", number=scene.earlier.index(p) + 1) if p in scene.earlier else note("plan-shared"), view)
        for p, view in views
    ]
    finished = [(view.timetable.finish, name) for name, view in named if view.timetable.finish is not None]
    if len(finished) < 2:
        return Answer([note("nothing-to-compare")])
    best = [name for time, name in finished if time == min(time for time, _ in finished)]
    return Answer(
        [
            note("finish-alike") if len(best) == len(finished) else note("finishes-first", plans=best),
            tables.plans(named),
        ]
    )


def faster(scene: Scene, b: Bound) -> Answer:
    """Whether a better plan exists; and if only by giving up a rule, which. `whether best` is its opposite."""
    asked_best, more_engines = b.command.verb == "best", bool(b.all(Engines, "engine"))
    goals = (
        orders(b)
        if b.command.has("cars", "to") or any(ref.noun == "order" for ref in b.command.all(Part, "ref"))
        else []
    )
    scene, time = _meant(scene, b), review.finish_of(scene.full.timetable)
    if time is None:
        return Answer(review.obstacles(scene) if scene.has_work else [note("no-plan")])
    if goals and len(scene.plan.goals) > 1:
        first = Command("do", "fastest").adding("ref", numbered_part(scene.plan, goals[0].id))
        times = [
            next(d.time for d in s.full.timetable.deliveries if d.goal.id == goals[0].id)
            for s in (scene, scene.supposing((first,)))
        ]
        if times[1] is not None and times[1] < (times[0] or 0):
            return events.tried(scene, (first,))
        return Answer([note("none-sooner", what=review.contents(goals[0]), time=times[0])], False)
    aims = tuple(limit for limit in scene.plan.limits if isinstance(limit.rule, Aim))
    engine_rules = tuple(
        x
        for x in scene.plan.limits
        if isinstance(x.rule, OnlyEngines | MaxEngines) or (isinstance(x.rule, Forbid) and x.rule.pattern.engine)
    )
    for given_up in dict.fromkeys(((), aims, aims + engine_rules * more_engines)):
        if (sooner := causes.finish_without(scene, *given_up)) is not None and sooner < time:
            cancels = [
                Command("cancel", "any").adding("ref", numbered_part(scene.plan, x.id))
                for x in reversed(scene.plan.limits)
                if x in given_up
            ]
            notes = [
                note("would-save", time=sooner, hours=time - sooner),
                *causes.cost_notes(scene, [(given_up, sooner)] * bool(given_up)),
            ]
            return Answer(notes, not asked_best, (*cancels, Command("do", "plan").adding("anew", None)))
    best = scene.planned(anew=True)
    notes = [note("no-faster" if best and best.proved else "none-faster-found", time=time)]
    notes += [note("all-engines-may-run")] * (more_engines and not engine_rules)
    notes += causes.cost_notes(scene, causes.costs(scene, scene.plan.limits))
    return Answer(notes, asked_best if best and best.proved else None)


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
    dated = sorted(
        (d for d in made if d.goal.by is not None),
        key=lambda d: (d.goal.by or 0) - (0 if mood == "when" else d.time or 1e9),
    )
    loosest, tightest = b.flag("most"), b.flag("least")
    if mood == "which" and not (loosest or tightest) and b.flag("opposite"):
        late = [_slack(d, scene.supposed) for d in dated if d.late or d.time is None]
        return Answer(late or [note("deadlines-met" if dated else "no-deadlines")])
    shown = (dated[-1:] if loosest else dated[:1]) if dated and (loosest or tightest or mood == "which") else made
    by, slack = b.time("by"), b.hours("hours") or 0
    holds = all(d.made and not d.late and (d.goal.by is None or (review.slack(d) or 0) >= slack) for d in shown)
    holds = holds if by is None else all(d.goal.by == by for d in shown)
    notes = [_slack(replace(d, time=None) if mood == "when" else d, scene.supposed) for d in shown]
    notes[:0] = [
        note("is-due", what=review.contents(d.goal), city=d.goal.to, by=d.goal.by)
        for d in shown
        if by and d.goal.by and d.time
    ]
    notes += [note("is-tightest")] * (mood == "which" and len(dated) > 1 and not loosest)
    return Answer(
        [
            *notes,
            *(
                review.obstacles(scene)
                if not scene.best and mood != "when" and scene.full is scene.view and not holds
                else []
            ),
        ],
        holds,
    )


def _rules(b: Bound, verb: str) -> list[Limit]:
    vague = any(wanted.pick == "it" for wanted in b.all(Engines, "engine"))
    names = {
        *(() if vague else b.engines()),
        *(n for value in b.values("cars", "at", "from", "to", "old", "before", "after") for n in names_in(value)),
    }
    names -= set(b.draft.world.car_kinds) if verb == "limit" else set()
    found = [c for c in candidates(b.draft, verb) if isinstance(c.part, Limit)]
    b.flag("first", "last")
    if (ref := b.one(Part, "ref")) and ref.number and ref.noun != "order":
        everything = b.draft.plan.limits
        return list(everything[ref.number - 1 : ref.number] if ref.number > 0 else everything[-1:])
    counts = [
        getattr(value, "count", None) for value in b.command.all(object, "cars", "engine") if verb in ("limit", "only")
    ]
    engines = set(b.draft.world.homes)

    def binds(rule: Candidate) -> bool:
        """A limit or an ending that names no engine is every engine's."""
        general = rule.verbs[0] in ("limit", "end") and not rule.names & engines
        return names <= rule.names | (engines if general else set()) and all(n in (None, rule.count) for n in counts)

    return [c.part for c in found if isinstance(c.part, Limit) and binds(c)]


def rules(scene: Scene, b: Bound) -> Answer:
    """Also `whether`, of the verbs for rules."""
    found = _rules(b, "any" if b.command.verb == "rules" else b.command.verb)
    by = b.time("by")
    found = [limit for limit in found if by in (None, getattr(limit.rule, "by", None))]
    if b.command.verb == "sequence" and (tried := b.command.plain.turned("do")).has(*RANK.split()):
        found = found if scene.supposing((tried,)).plan.constraints == scene.plan.constraints else []
    shown = found or list(scene.plan.limits) * (b.command.verb == "sequence")
    return Answer([_listed(scene.plan, shown)], bool(found), parts=tuple(limit.id for limit in shown))


def _listed(plan: Plan, limits: list[Limit]) -> Note:
    listed = [note("numbered", number=plan.limits.index(x) + 1, item=described(plan, x.id)) for x in limits]
    return note("limits-are", limits=listed) if listed else note("no-such-rule" if plan.limits else "no-limits")


def why_rule(scene: Scene, b: Bound) -> Answer:
    return Answer(
        [note("you-asked-for"), _listed(scene.plan, found)]
        if (found := _rules(b, b.command.verb))
        else causes.why_plan(scene).notes
    )


def out(scene: Scene, b: Bound) -> Answer:
    mood, found, time = b.command.mood, _rules(b, "out"), b.time("time")
    asked = [window.start for window in b.windows() if window.start] + [time] * (time is not None)
    notes, latest = [_listed(scene.plan, found)], b.flag("most")
    if mood == "whether":
        bans = [limit.rule for limit in found if isinstance(limit.rule, Forbid)]
        return Answer(
            notes, any(all(any(a <= (t or 0) < z for a, z in rule.closed(0)) for t in asked) for rule in bans)
        )
    if found and latest:
        return Answer([*notes, _latest_end(scene, found[-1])])
    if found and mood in ("how-long", "why") and scene.has_work:
        notes += causes.cost_notes(scene, causes.costs(scene, tuple(found))) or [note("costs-nothing")]
    return Answer(notes)


def _latest_end(scene: Scene, limit: Limit) -> Note:
    rule, dated = limit.rule, any(goal.by is not None for goal in scene.plan.goals)
    assert isinstance(rule, Forbid)
    if not scene.has_work:
        return note("no-goal")
    unharmed = causes.finish_without(scene, limit)

    def harmless(until: float) -> bool:
        longer = replace(limit, rule=replace(rule, window=replace(rule.window, until=until), gaps=()))
        trial = scene.with_plan(ChangeLimit(longer).apply(scene.world, scene.plan))
        return bool(trial.attainable()) if dated else causes.finish_without(trial) == unharmed

    time = extremes.last_that(harmless, max(scene.plan.now, rule.window.start))
    return (
        note("may-last")
        if time is None
        else note("may-last-until", time=time, cost=note("misses-deadline" if dated else "delays-finish"))
    )


def clock(scene: Scene, b: Bound) -> Answer:
    now = scene.plan.now
    return Answer([note("time-is", time=now)], b.time("time") in (None, now))


def show_plan(scene: Scene, b: Bound) -> Answer:
    scene = _meant(scene, b)
    b.values("than")
    view = scene.full if scene.supposed else scene.view
    notes = [tables.orders(view)] * bool(view.plan.goals) + [tables.stops(view, view.timetable.events)] * bool(
        view.plan.stops
    )
    notes += [_listed(view.plan, list(view.plan.limits))] * bool(view.plan.limits)
    lacking = review.remaining(scene.world, view.timetable)[:3] if view.plan.stops else [note("no-steps")] * bool(notes)
    return Answer([*notes, *lacking] or [note("no-plan")])


def timetable(scene: Scene, b: Bound) -> Answer:
    view = scene.full if scene.supposed or not scene.view.plan.stops else scene.view
    engines, cities, ref = b.engines(), b.cities("at"), b.command.one(Part, "ref")
    chosen = [e for e in view.timetable.events if not engines or e.step.engine in engines]
    chosen = [e for e in chosen if not cities or {e.step.at, e.step.to} & set(cities)]
    notes = []
    if b.command.has("cars", "to") or (ref and ref.noun == "order"):
        ids = [goal.id for goal in orders(Bound(b.draft, b.command.only("cars", "to", "ref")), every=True)]
        rows = [row for row in happenings.deliveries(view) if row.goal and row.goal.id in ids]
        chosen = [
            e for e in chosen if any(e in r.events or (e.step.engine in r.engines and e.end <= r.end) for r in rows)
        ]
        notes = [tables.orders(view, ids)] * bool(ids)
    b.values("cars", "to", "ref")
    if not chosen:
        return Answer([note("not-moving", engines=engines) if engines else note("no-steps")], engines=engines)
    return Answer(
        [*notes, tables.stops(view, chosen), *[note("in-best-plan")] * (view is not scene.view and not scene.supposed)],
        engines=engines,
    )


def show_orders(scene: Scene, b: Bound) -> Answer:
    goals = orders(b, every=True)
    listed = [note("numbered", number=scene.plan.goals.index(goal) + 1, item=goal) for goal in goals]
    if not goals:
        return Answer([note("no-such-order" if scene.plan.goals else "no-goal")])
    return Answer([note("orders-are", count=len(goals), orders=listed)], parts=tuple(goal.id for goal in goals))


def todo(scene: Scene, b: Bound) -> Answer:
    view, engines, ids = (
        scene.view,
        b.engines(),
        [goal.id for goal in orders(Bound(b.draft, b.command.only("cars")), every=True)],
    )
    b.values("cars")
    table = replace(view.timetable, deliveries=tuple(made for made in view.timetable.deliveries if made.goal.id in ids))
    ahead = [e for e in view.timetable.events if e.end > scene.plan.now and (not engines or e.step.engine in engines)]
    notes = review.remaining(scene.world, table) + [tables.stops(view, ahead)] * bool(
        ahead and (scene.running or engines)
    )
    return Answer(notes or [note("nothing-left" if scene.plan.goals else "no-goal")])


def complete(scene: Scene, b: Bound) -> Answer:
    table = scene.view.timetable
    lacking = review.remaining(scene.world, table) or [note("no-goal")]
    return Answer([note("finishes", time=table.finish)] if table.complete else lacking, table.complete)


def delivered(scene: Scene, b: Bound) -> Answer:
    ids = [goal.id for goal in orders(b, every=True)]
    made = [made for made in scene.view.timetable.deliveries if made.goal.id in ids]
    topics = ["was-delivered" if d.goal.made else "not-planned" if d.time is None else "to-be-delivered" for d in made]
    notes = [
        note(topic, what=review.contents(d.goal), city=d.goal.to, time=d.time)
        for topic, d in zip(topics, made, strict=True)
    ]
    notes[:0] = [note("none-delivered")] * (
        bool(made) and not any(d.goal.made for d in scene.view.timetable.deliveries)
    )
    return Answer(
        notes or [note("no-such-order" if scene.plan.goals else "no-goal")],
        bool(made) and all(d.goal.made for d in made),
    )


def stock(scene: Scene, b: Bound) -> Answer:
    time = b.time("time")
    return Answer([tables.stock(scene.view, scene.plan.now) if time is None else tables.stock(scene.full, time)])
