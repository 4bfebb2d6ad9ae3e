"""How late an engine can set off."""

from bisect import bisect_left

from domain.meaning import HORIZON_HOURS, Clause
from domain.notes import note
from domain.plan.constraints import Hold
from domain.plan.simulator import simulate
from trains.freight.answers.answer import Answer
from trains.freight.answers.supposing import finish
from trains.freight.desk import Desk
from trains.freight.proposing.review import shortfall

STEP_HOURS = 0.25


def latest_start(desk: Desk, clause: Clause) -> Answer:
    """With the same steps, and every deadline met. Where no deadline binds, without putting off the finish."""
    desk = desk.in_view
    if not desk.flat.has_definite_goal:
        return Answer([note("no-goal")])
    desk = desk if desk.timetable.complete else finish(desk, desk).finished
    if not desk.timetable.complete:
        return Answer(shortfall(desk, desk.plan.bare))
    moves = [move for move in desk.timetable.moves() if not move.step.begun]
    hauling = [m.step.engine for m in moves if clause.cargo and m.carries(clause.cargo)]
    moves = [m for m in moves if m.step.engine in (clause.named_engines or hauling or desk.world.homes)]
    if not moves:
        return Answer([note("not-moving", engines=clause.named_engines) if clause.named_engines else note("no-steps")])
    engines, start = tuple(dict.fromkeys(m.step.engine for m in moves)), min(move.start for move in moves)

    def too_late(steps: int, limit: float) -> bool:
        holds = (Hold(start + steps * STEP_HOURS, engine) for engine in engines)
        table = simulate(desk.world, desk.flat.under(*holds))
        return not table.complete or (table.finish or 0) > limit

    delays = range(int(HORIZON_HOURS / STEP_HOURS))
    dated = too_late(len(delays), float("inf"))
    limit = float("inf") if dated else desk.timetable.finish or 0
    hours = (bisect_left(delays, True, key=lambda steps: too_late(steps, limit)) - 1) * STEP_HOURS
    cost = note("misses-deadline" if dated else "delays-finish")
    topic = "latest-start" if hours else "no-later-start"
    return Answer([note(topic, engines=engines, time=start + hours, hours=hours, cost=cost)])
