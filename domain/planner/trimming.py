"""Cutting a plan's running: with its deliveries kept as they are, or at their cost if the user would have it so."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from domain.plan.simulator import simulate
from domain.plan.steps import WORK, Step
from domain.planner.bounds import Dues, Windows
from domain.planner.budget import Budget, Undecided
from domain.planner.exact import leaner_schedules, on_tour
from domain.planner.finding import extend
from domain.planner.haulage import Flow
from domain.planner.search import BRIEF, LARGE, LONG_CLIMB, MIDDLING, POLISH, SHORT_CLIMB, SMALL, STEADY, Search

THOROUGH = 600  # the most variables for which every run is tried; twice as many if the running is the user's aim


def polish(search: Search) -> None:
    """Keep the deliveries, and cut the running."""
    if _is_taut(search):
        return
    search.allow(BRIEF)
    size = Windows(search.earliest, search.times).size
    if size > SMALL or search.situation.loose or search.situation.railway.restricted:
        search.construct(max(SHORT_CLIMB, min(LONG_CLIMB, 4 * size) - search.climber.spent), -1)
    if search.lone and size > 2 * SMALL:
        return  # the flow model splits a lone engine, and so seldom betters its tour
    if not search.big or size <= MIDDLING:
        _trim(search, search.times)


def _is_taut(search: Search) -> bool:
    """Whether one engine takes one trainload with no pause but to fill it: less running would finish too soon."""
    situation, score, events = search.situation, search.score, search.table.events
    if situation.plan.steps or situation.plan.constraints or len(situation.wanting) != 1 or score.strayed:
        return False
    fills = [event for event in events if event.step.action in WORK]
    hours = search.table.running() + sum(event.end - event.start for event in fills)
    once = len(fills) == len({event.step.cargo for event in fills}) and not situation.wanting[0].leg.gates
    return (
        once and score.engines == 1 and search.low == search.high == situation.ticks.up(situation.railway.now + hours)
    )


def leanest(fastest: Search) -> Search:
    """The least running that can be found. It starts from the fastest plan, so as never to do worse than that."""
    search = fastest.under(replace(fastest.aims, thrifty=True), fastest.budget)
    search.allow(STEADY)
    search.construct(LONG_CLIMB // 2, -1)
    origin = search.situation.railway.origin
    horizon = min(search.last, origin + 2 * (search.high - origin))
    while horizon > search.high and search.size(horizon) > MIDDLING:
        horizon = (horizon + search.high) // 2
    _trim(search, search.dues(horizon))
    while search.low < (finish := search.high):  # as little running, and sooner
        _trim(search, search.dues(finish - 1))
        if search.high >= finish:
            break
    for demand in search.aims.pressing if len(search.aims.pressing) > 1 else ():
        while search.earliest.finishes[demand] < (time := search.times[demand]):
            _trim(search, search.times | {demand: time - 1})
            if search.times[demand] >= time:
                break
    return search


def steadied(best: Search, last: tuple[Step, ...], budget: Budget) -> Search:
    """A plan that is as good, and as near as can be found to these steps, which the new ones take the place of."""
    situation = best.situation
    moves = Counter((step.engine, step.at, step.to) for step in last if step.engine and step.to)
    search = best.under(replace(best.aims, last=moves), budget)
    hauled = search.score.hauled
    if search.consider(last) == search.score and search.score.hauled <= hauled:
        return search
    # What can still be done of the last plan, with the rest added.
    whole = replace(situation.plan, steps=situation.plan.steps + last)
    if (table := simulate(situation.world, whole)).unmet:
        return search  # an addition could meet the new rule only with a load that nobody needs
    broken = {problem.step.engine for problem in table.problems}
    extend(search, tuple(step for step in last if step.engine not in broken))
    if search.score.strayed or search.score.hauled > hauled:
        polish(search)
    return search


def _trim(search: Search, dues: Dues) -> None:
    """Ask the solver for less running within the dues."""
    windows, ticks = Windows(search.earliest, dues), search.situation.ticks
    if not (0 < windows.size <= LARGE // 2 and search.affords(windows)):
        return
    flow = Flow(windows, search.aims.last)
    known = [(move.step.at, move.step.to or "", ticks.down(move.start)) for move in search.table.moves()]
    thorough = len(flow.program.upper) <= THOROUGH * (1 + search.aims.thrifty)
    try:
        for schedule in leaner_schedules(flow, search.budget, POLISH, known, search.score, thorough):
            search.offer(schedule)
    except Undecided:
        with suppress(Undecided):  # at least no car is hauled for nothing
            search.offer(on_tour(flow, search.budget, known))
