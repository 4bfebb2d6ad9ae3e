"""`most` and `least`: the best that any plan could do."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, inf

from domain.binding import spoken_times
from domain.binding.bound import Bound
from domain.binding.draft import view_of
from domain.binding.picking import numbered_part
from domain.commands import Command
from domain.descriptions import Engines, Stock
from domain.notes import note
from domain.plan.constraints import Aim, Forbid
from domain.plan.edits import AddLimit, ChangeGoal, Refusal
from domain.plan.patterns import Pattern, Window
from domain.questions import review
from domain.questions.matching import Query, matches, unmatched
from domain.questions.scene import Answer, Scene
from domain.questions.supposing import supposition
from domain.verbs import VALUED

FURTHEST = 48  # hours ahead, beyond which "as late as you like" is the answer


def earliest(scene: Scene, b: Bound, query: Query) -> Answer:
    b.flag("least")
    commands = tuple(command.without("by", "time") for command in supposition(b))
    supposed = scene.supposing(commands)
    goals = [goal for goal in supposed.plan.goals if goal.id in supposed.focus.recent[0]]
    if not goals or (question := review.missing_part(tuple(goals))):
        raise Refusal(question[0], asks=question[1]) if goals and question else Refusal(note("no-such-order"))
    plan = supposed.plan
    for goal in goals:
        plan = ChangeGoal(replace(goal, by=None, unload_by=None)).apply(scene.world, plan) if not goal.made else plan
    plan = AddLimit(Aim("time", goals[0].id)).apply(scene.world, plan) if len(plan.goals) > len(goals) else plan
    freed = replace(supposed, plan=plan, anew=not scene.focus.dictating)
    rows = matches(freed.full, Query("deliver", goals=tuple(goal.id for goal in goals)))
    if not (rows and freed.best):
        return Answer(review.obstacles(freed), supposed=commands)
    time, engines = max(row.end for row in rows), tuple(dict.fromkeys(e for row in rows for e in row.engines))
    topic = "already-there" if time <= scene.plan.now else "earliest" if freed.best.proved else "earliest-found"
    told = note(topic, time=time, hours=time - scene.plan.now, goals=[replace(goal, by=None) for goal in goals])
    notes = [told, *[note("with-engines", engines=engines)] * bool(engines)]
    missed = tuple(role for role in unmatched(freed.full, rows, query) if not commands[0].has(role))
    was = {made.goal: made.time for made in scene.full.timetable.deliveries if made.goal not in goals}
    slipped = [
        row for row in matches(freed.full, Query("deliver")) if row.goal in was and row.end > (was[row.goal] or inf)
    ]
    notes += [note("holds-up-others"), *(row.fact(True) for row in slipped)] * bool(slipped)
    if len(plan.goals) > len(goals):  # to take up the quote is to put this order first
        commands += (Command("do", "fastest").adding("ref", numbered_part(plan, goals[0].id)),)
    return Answer(notes, None, commands, engines, goals[-1].to, unmatched=missed)


def most_cars(scene: Scene, b: Bound, query: Query) -> Answer:
    cargo = query.stock.cargo or (None if query.stock.car else scene.focus.cargo)
    asked = b.command.turned("can", "deliver").without("cars").adding("cars", Stock(query.stock.car, cargo, "max"))
    b.refuse("until", "hours")
    commands = supposition(Bound(b.draft, asked))
    supposed = scene.supposing(commands)
    goals = tuple(goal for goal in supposed.plan.goals if goal.id in supposed.focus.recent[0])
    if question := review.missing_part(goals):
        raise Refusal(question[0], asks=question[1])
    made = [made for made in supposed.full.timetable.deliveries if made.goal.id in [goal.id for goal in goals]]
    if not (made and supposed.best and supposed.works):
        return Answer([note("most-is-none"), *review.obstacles(supposed)], city=supposed.focus.city)
    topic = "most-is" if supposed.best.proved else "most-found"
    return Answer([note(topic, goal=replace(made[0].goal, count=made[0].count))], None, commands, city=made[0].goal.to)


def last_that(works: Callable[[float], bool], start: float) -> float | None:
    """The latest minute from `start` on at which something still works, by bisection. None if there is no last."""
    low, high = round(start * 60), round((start + FURTHEST) * 60)
    if works(high / 60):
        return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if works(middle / 60) else (low, middle)
    return low / 60


def latest(scene: Scene, query: Query) -> Answer:
    """How long the trains, or some of them, could be held back with every deadline met; or with none, the finish."""
    view = scene.full
    if scene.has_work and not scene.works:
        return Answer(review.obstacles(scene))
    rows = matches(view, query.untimed)
    engines = tuple(dict.fromkeys(engine for row in rows for engine in row.engines))
    if query.untimed in (Query(query.verb), Query(query.verb, query.engines)) or query.verb == "wait":
        engines = query.engines or engines or view.flat.moving_engines
    moves = [move for move in view.timetable.moves() if move.step.engine in engines and not move.step.begun]
    if not moves:
        idle = note("not-moving", engines=engines) if engines else note("no-go-in-plan")
        return Answer([idle if view.plan.stops or engines else note("no-plan")])
    due = [spoken_times.moment(view.plan.now, said, view.plan.now) for role, said in query.times if role == "by"]
    missed = unmatched(view, rows, query)
    dated, start = bool(due) or any(goal.by is not None for goal in view.plan.goals), min(move.start for move in moves)
    held = [Pattern("go", engine, origin=query.origin) for engine in engines]
    start = min((move.start for move in moves if query.origin in (None, move.step.at)), default=start)

    def works(until: float) -> bool:
        plan = view.plan
        for pattern in held:
            plan = AddLimit(Forbid(pattern, Window(0, until))).apply(scene.world, plan)
        later = view_of(scene.world, plan)
        if any(row.end > time for row in matches(later, query.untimed)[:1] for time in due):
            return False
        return later.timetable.complete and (dated or later.timetable.finish == view.timetable.finish)

    if not view.plan.goals or (time := last_that(works, start)) is None:
        return Answer([note("no-latest-start", engines=engines)], engines=engines, unmatched=missed)
    cost = note("misses-deadline" if dated else "delays-finish")
    topic = "latest-start" if time > start else "no-later-start"
    told = note(topic, engines=engines, time=time, hours=time - start, cost=cost)
    return Answer([told], engines=engines, unmatched=missed)


def engines_needed(scene: Scene, b: Bound, query: Query) -> Answer:
    least, most = b.flag("least"), scene.world.max_loaded_cars
    b.flag("most")
    if query.stock.number and query == Query(query.verb, stocks=query.stocks):
        return Answer([note("engines-needed", count=ceil(query.stock.number / most), most=most)])
    commands = (*(supposition(b) if query.stock.cargo and query.ends else ()), Command("do", "fewest-engines"))
    commands = tuple(command.without("engine") for command in commands)
    used = tuple(dict.fromkeys(e for row in matches(scene.full, replace(query, verb="go")) for e in row.engines))
    if used and not least:
        return Answer([note("in-use", count=len(used), engines=used)], engines=used)
    if len(commands) == 1:  # it is of the whole plan
        b.refuse(*(role for role in VALUED if role not in ("engine", "cars")))
    supposed = scene.supposing(commands)
    if not supposed.best:
        return Answer(review.obstacles(supposed) if supposed.has_work else [note("no-plan")])
    engines = supposed.full.flat.moving_engines
    return Answer(
        [note("fewest-are", count=len(engines), engines=engines), *review.difference(supposed)], None, commands
    )


def better_engine(scene: Scene, b: Bound, query: Query) -> Answer:
    """By when its cargo would arrive, if one is named; and otherwise by the finish."""
    b.flag("least", "most", "first")
    engines, cargo = query.engines, query.stock.cargo
    job = Command("do", "assign").adding("cars", Stock(cargo=cargo, definite=True)) if cargo else Command("do", "use")
    options = [(job.adding("engine", Engines((engine,))),) for engine in engines]
    tables = [scene.supposing(option).full.timetable for option in options]
    times = [[made.time for made in table.deliveries if cargo in (None, made.goal.cargo)] for table in tables]
    ranked = sorted((max(filter(None, own)), n) for n, own in enumerate(times) if own and all(own))
    if not ranked:
        return Answer(review.obstacles(scene))
    topic = "arrival-with" if cargo else "finish-with"
    notes = [note(topic, engine=engines[n], time=time, what=cargo) for time, n in ranked]
    return Answer(notes, None, options[ranked[0][1]], (engines[ranked[0][1]],))
