"""Questions about the rules in force: which there are, why, and what they cost."""

from dataclasses import replace

from domain.binding.bound import Bound, nth
from domain.binding.picking import Candidate, candidates, described, has, names_in, orders, stop_meant
from domain.binding.ranks import ranks
from domain.descriptions import Engines, Part
from domain.notes import Note, note
from domain.plan.constraints import Forbid
from domain.plan.edits import ChangeLimit
from domain.plan.parts import Limit, Plan
from domain.plan.patterns import Pattern
from domain.plan.times import ALWAYS, SECOND
from domain.questions import causes, events, extremes, map_facts, progress
from domain.questions.scene import Answer, Scene
from domain.verbs import RANK


def _rules(b: Bound, verb: str) -> list[Limit]:
    """Those that have every name, count and deadline in the question."""
    world, plan = b.draft.world, b.draft.plan
    vague = any(wanted.pick == "it" for wanted in b.all(Engines, "engine"))
    names = {name for value in b.values("cars", "at", "from", "to", "old") for name in names_in(value)}
    names |= {name for _, other in ranks(b) for name in other} | set(() if vague else b.engines())
    names -= {*world.car_kinds, *world.car_for} if verb == "limit" else set()
    b.flag("first", "last", "also")
    verb, by = "assign" if verb == "only" and b.command.cargo else verb, b.time("by")
    found = [c for c in candidates(b.draft, verb) if isinstance(c.part, Limit) and by in (None, *c.times)]
    if b.asked("engine") and verb == "out":
        found = [rule for rule in found if rule.names & world.homes.keys()]
    if stop := stop_meant(b):
        names |= {stop.engine or stop.city}
    elif (ref := b.one(Part, "ref")) and ref.noun == "order":
        goals = orders(Bound(b.draft, b.command.only("ref")))
        found = [c for c in found if any(goal.cargo in _bears_on(b, c) for goal in goals)]
    elif ref:
        numbered = [limit.id for limit in (nth(plan.limits, ref.number) if ref.number else plan.limits)]
        found = [c for c in found if c.id in numbered and has(c, ref)]
    said = b.command.all(object, "cars", "engine") if verb in ("limit", "only") else ()
    counts = {getattr(value, "count", None) for value in said} - {None}
    found, engines = [rule for rule in found if counts <= {rule.count}], names & world.homes.keys()
    whole = [rule for rule in found if names <= _bears_on(b, rule)]
    shared = [rule for rule in found if len(engines) > 1 and engines & rule.names]  # a rule for each engine
    together = names <= {name for rule in shared for name in _bears_on(b, rule)}
    return [c.part for c in whole or shared * together if isinstance(c.part, Limit)]


def _bears_on(b: Bound, rule: Candidate) -> set[object]:
    """Its own names, and those of the engines, cars and orders that it binds."""
    view, verb, names = b.draft.view, rule.verbs[0], set(rule.names)
    if verb in ("limit", "end", "keep") and not names & view.world.homes.keys():
        names |= set(view.world.homes)
    if verb == "keep":
        moves = (move for move in view.timetable.moves() if move.step.engine in names)
        names |= {name for move in moves for cars in move.cars for name in (cars.car, cars.cargo)}
    if verb in ("assign", "sequence", "fastest"):
        goals = [goal for goal in view.plan.goals if goal.cargo in names]
        names |= {view.world.car_for[goal.cargo] for goal in goals if goal.cargo}
        names |= set() if names & view.world.city.keys() else {goal.to for goal in goals}
    return names


def in_force(scene: Scene, b: Bound) -> Answer:
    """Also `whether`, of the verbs for rules."""
    found = _rules(b, "any" if b.command.verb == "rules" else b.command.verb)
    if b.command.verb == "assign" and b.command.has("engine") and not found:  # the plan may have it so, with no rule
        verb = "go" if b.command.has("at") else "deliver" if b.command.has("cars", "to", "ref") else "use"
        asked = b.command.turned("whether", verb).recast(at="from", old="not")
        return events.whether(scene, b.hand_to(asked))
    command, holds = b.command, bool(found)
    of_cars = command.verb in ("only", "keep") and command.cars
    # These are not one rule with these names, so they hold if to ask for them would change nothing.
    if (command.verb == "sequence" and command.has(*RANK.split())) or of_cars:
        holds = set(scene.supposing((command.plain.turned("do"),)).plan.constraints) == set(scene.plan.constraints)
    shown = found if holds and found else list(scene.plan.limits) * (holds or command.verb == "sequence")
    return Answer([listed(scene.plan, shown)], holds, parts=tuple(limit.id for limit in shown))


def of_railway(scene: Scene, b: Bound) -> Answer:
    """ "The rules" may as well mean the user's own, so those come first."""
    own = [listed(scene.plan, list(scene.plan.limits))] if scene.plan.limits else []
    return Answer([*own, *map_facts.rules(scene, b).notes])


def listed(plan: Plan, limits: list[Limit]) -> Note:
    items = [note("numbered", number=plan.limits.index(x) + 1, item=described(plan, x.id)) for x in limits]
    return note("limits-are", limits=items) if items else note("no-such-rule" if plan.limits else "no-limits")


def why(scene: Scene, b: Bound) -> Answer:
    if found := _rules(b, b.command.verb):
        return Answer([note("you-asked-for"), listed(scene.plan, found)])
    return Answer([*[listed(scene.plan, [])] * bool(b.command.plain.arguments), *causes.why_plan(scene).notes])


def why_part(scene: Scene, b: Bound) -> Answer:
    """Of a rule, an order or a stop; and with none, of the plan."""
    ref = b.command.one(Part, "ref")
    if b.command.has("than"):
        return progress.compare(scene, b)
    if ref is None or (ref.noun is None and not names_in(ref)):
        b.all(Part, "ref")
        return causes.why_plan(scene)
    if ref.noun == "rule":
        found = _rules(b, "any")
        return Answer([*[note("you-asked-for")] * bool(found), listed(scene.plan, found)])
    return causes.why(scene, b.hand_to(b.command.turned("why", "go" if ref.noun == "stop" else "deliver")))


def out(scene: Scene, b: Bound) -> Answer:
    mood, found, time = b.command.mood, _rules(b, "out"), b.time("time")
    windows, now = b.windows(), scene.plan.now
    asked = [] if time is None else [time]
    for window in windows if windows != (ALWAYS,) else ():  # it must be in force at both ends
        asked += [max(window.start, now), *([window.until - SECOND] if window.until else [])]
    notes, latest = [listed(scene.plan, found)], b.flag("most")
    bans = [limit.rule for limit in found if isinstance(limit.rule, Forbid)]
    if b.command.engines() and not b.command.has("cars", "at", "from", "to", "ref"):  # it is out only if it can't run
        bans = [ban for ban in bans if ban.pattern in (Pattern(verb, ban.pattern.engine) for verb in ("use", "go"))]
    holds = any(all(any(opens <= t < ends for opens, ends in rule.closed(0)) for t in asked) for rule in bans)
    if mood == "whether":
        return Answer(notes, holds, parts=tuple(limit.id for limit in found))
    missed = ("time", "start", "until", "hours", "during") if found and asked and not holds else ()
    if found and latest:
        return Answer([*notes, _latest_end(scene, found[-1])], unmatched=missed)
    if found and mood in ("how-long", "why") and scene.has_work:
        notes += causes.cost_notes(scene, causes.costs(scene, tuple(found))) or [note("costs-nothing")]
    return Answer(notes, unmatched=missed)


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
    cost = note("misses-deadline" if dated else "delays-finish")
    return note("may-last") if time is None else note("may-last-until", time=time, cost=cost)
