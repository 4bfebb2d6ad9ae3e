"""Who answers a question: the rules, the map, the plan, or a what-if."""

from collections.abc import Callable
from dataclasses import replace

from domain.meaning import Clause
from domain.notes import note
from domain.plan.constraints import Avoid, Closed
from domain.resolve.shunting import ACTIONS
from trains.freight.answers import causes, progress, rules, supposing
from trains.freight.answers.answer import Answer
from trains.freight.answers.followups import is_bare
from trains.freight.answers.leeway import latest_start
from trains.freight.answers.lookups import look_up, whereabouts
from trains.freight.answers.supposing import as_order
from trains.freight.desk import Desk
from trains.freight.talk import standing

Answerer = Callable[[Desk, Clause], Answer]

FROM_THE_MAP: dict[str, Answerer] = {
    "speed": rules.speed,
    "share": rules.share,
    "supply": rules.supply,
    "attend": rules.attend,
    "fit": rules.fits,
    "map": rules.whole_map,
    "rules": rules.all_rules,
    "other": lambda desk, clause: Answer([note("unknown")]),
}
FROM_THE_PLAN: dict[str, Answerer] = {
    "goal": progress.goals,
    "limits": progress.limits,
    "out": progress.limits,
    "restored": progress.limits,
    "todo": progress.left_to_do,
    "timetable": progress.timetable,
    "job": progress.job,
    "faster": progress.faster,
    "clock": progress.clock,
    "change": progress.last_change,
    "explain": lambda desk, clause: Answer(desk.memory.trace or [note("nothing-said")]),
    "obligations": standing.obligations,
    "beliefs": standing.beliefs,
}


def needs_the_plan(clause: Clause) -> bool:
    supply = clause.frame == "be" and bool(clause.cars) and all(cars.cargo and not cars.car for cars in clause.cars)
    return clause.frame not in FROM_THE_MAP and not supply


def answer_to(desk: Desk, clause: Clause, supposed: bool = False) -> Answer:
    lost = clause.force == "how-long" and (clause.cued("cost") or clause.frame == "limits") and not supposed
    if (clause.force == "why" and clause.frame != "change") or (lost and desk.plan.limits and desk.plan.goals):
        return causes.time_lost(desk, clause) if lost else causes.why(desk, clause)
    how_late = clause.has("most") and clause.cued("lateness")
    if how_late and clause.frame == "wait" and clause.force in ("when", "can", "how-long"):
        return latest_start(desk, clause)
    if clause.force == "whether" and clause.cued("dispatched") and not clause.has("by", "time", "to"):
        sent = desk.running.dispatched
        return Answer([note("already-dispatched" if sent else "undispatched")], sent)
    if answerer := FROM_THE_MAP.get(clause.frame) or FROM_THE_PLAN.get(clause.frame):
        ranked = look_up(desk.in_view, clause) if clause.frame == "job" and clause.has("most") else None
        return ranked or answerer(desk, clause)
    if clause.frame in ("plan", "late"):
        return _of_the_plan(desk, clause)
    where_cars = clause.force == "where" and clause.cars and not clause.has("to")
    if clause.frame == "be" or (where_cars and not desk.in_view.plan.stops):
        return whereabouts(desk.in_view, replace(clause, frame="be"), supposed)
    if clause.frame == "pull":
        return rules.pull(desk.in_view, clause)
    if clause.frame == "due":
        found = look_up(desk.in_view, clause)
        return found or (as_order(desk, clause, ()) if clause.force == "can" else progress.goals(desk, clause))
    return _of_work(desk, clause) if clause.frame in ACTIONS else _of_journeys(desk, clause, supposed)


def _of_the_plan(desk: Desk, clause: Clause) -> Answer:
    if clause.force == "which":
        return progress.compare(desk, clause)
    if clause.force in ("what", "how", "where", "how-many"):
        return progress.summary(desk, clause)
    if clause.has("engine", "not", "cars", "via", "to") and clause.force == "can":
        return as_order(desk, replace(clause, frame="move" if clause.has("to") else "use"), ())
    timed = clause.force in ("when", "how-long") or clause.has("time", "by", "hours")
    if timed and desk.dictating and not clause.cued("total") and desk.timetable.finish is None:
        return look_up(desk, replace(clause, frame="move")) or progress.finishing(desk, clause)
    return progress.finishing(desk, clause) if timed else progress.works(desk, clause)


def _of_work(desk: Desk, clause: Clause) -> Answer:
    timed = clause.force in ("how-long", "how") or clause.has("hours") or clause.cued("takes")
    by_rule = timed or (clause.force, clause.frame) == ("how-many", "make")
    planned = None if by_rule or clause.force == "can" else look_up(desk.in_view, clause)
    particular = clause.named_engines or desk.dictating or clause.has("by") or clause.force == "when"
    general = clause.frame in ("load", "make") and not particular
    return planned or (rules.work(desk, clause) if by_rule or general else as_order(desk, clause, ()))


def _asks_for_most(desk: Desk, clause: Clause) -> bool:
    """Whether it asks how many cars could be delivered."""
    superlative = clause.has("most") and clause.cued("most") and clause.cargo
    if clause.force != "which" and (superlative or any(cars.count == "max" for cars in clause.cars)):
        return True
    could = clause.cued("able") or clause.has("by") or not desk.plan.goals
    return clause.force == "how-many" and not clause.engines and could


def _of_journeys(desk: Desk, clause: Clause, supposed: bool) -> Answer:
    seen = desk.in_view
    if clause.frame == "move" and _asks_for_most(desk, clause):
        return supposing.most(desk, clause, ())
    any_engines = clause.engines and clause.engines.pick in ("any", "all") and not clause.has("to")
    if any_engines and (clause.cued("need") or (clause.force == "how-many" and not seen.plan.stops)):
        return rules.engines_needed(desk, clause)
    bare = clause.frame == "move" and is_bare(clause, "by")
    whole = not seen.plan.stops or clause.cued("total") or (seen.timetable.complete and not desk.dictating)
    if bare and whole and clause.force in ("when", "how-long", "whether", "can"):
        return _of_the_plan(desk, clause)
    of_the_map = not (clause.engines or clause.cars) and (clause.frame == "track" or clause.has("from"))
    tries = clause.force == "can" and not of_the_map
    if found := None if tries and not supposed else look_up(seen, clause, supposed):
        return found
    origins, ends = clause.cities("from"), clause.cities("to")
    if clause.frame == "move" and origins and ends and not (tries or clause.engines or clause.cars):
        shut = desk.plan.bare.limits(Avoid) + desk.plan.bare.limits(Closed)
        barring = [note("limit-noted", limits=shut)] if shut else []
        return Answer([note("no-route", origin=origins[0], to=ends[0]), *barring], False)
    if clause.frame == "track":
        return rules.whole_map(desk, clause) if not clause.cities("from", "to") else Answer([note("no-way")], False)
    return _unplanned(desk, clause)


def _unplanned(desk: Desk, clause: Clause) -> Answer:
    """The plan has nothing of the kind."""
    ordered = any(goal.definite and goal.cargo == clause.cargo for goal in desk.plan.goals) or clause.frame == "use"
    particular = clause.named_engines or clause.has("to", "via", "from", "not")
    if clause.force in ("when", "which") and ordered and not particular and not desk.in_view.plan.stops:
        best = supposing.finish(desk, desk).finished
        if best.plan.stops and (found := look_up(best, clause)):
            return replace(found, notes=[note("in-best-plan"), *found.notes])
    if clause.force == "can" and clause.frame == "wait" and not clause.has("start", "until", "hours"):
        return Answer([note("rule-wait")], True)
    clause = replace(clause, force="can") if clause.force == "whether" and clause.cued("able") else clause
    if clause.force == "can" or clause.has("to", "via", "back", "not") or (clause.cargo and clause.force != "whether"):
        tried = clause.frame != "use" or clause.force == "can"
        return as_order(desk, clause, ()) if tried else progress.finishing(desk, clause)
    if clause.force == "which" and len(clause.named_engines) == len(clause.slots) == 1:
        return Answer([note("unknown")])  # it asks for something other than an engine, since it names that
    return replace(progress.job(desk, clause), holds=False)
