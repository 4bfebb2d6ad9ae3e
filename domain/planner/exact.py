"""Solves the flow model for one horizon, and reads a schedule off its values."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from domain.plan.steps import Action
from domain.planner.aims import Score
from domain.planner.budget import Budget, Undecided
from domain.planner.flow import Departure
from domain.planner.haulage import Flow
from domain.planner.schedule import Run, Schedule, Work
from domain.planner.solver import TOLERANCE, Costs, is_whole
from domain.planner.ticks import NEVER

# The order of our preferences: less running, fewer engines, less unloading, the last plan's moves, less hauling.
TICK_COST = 10_000
ENGINE_COST = 800
UNLOAD_COST = 60
STRAY_COST = 15
SHORT_DIVE = 1500  # pivots, or more in a large model
TIDYING = 10**9  # effort enough for any model that is this easy


def any_schedule(flow: Flow, budget: Budget, effort: int) -> Schedule | None:
    """None if there is no schedule. A dive that loses its way seldom finds it again, so the first two are short."""
    size, limit = len(flow.program.upper), budget.spent + effort
    # A slight leaning to early trains breaks the ties that would have a dive try the same run at every tick.
    costs: Costs = {go: ticks * (1 + time / 1000) for go, (ticks, time) in _goes(flow).items()}
    for lean in (-1, 1, 0):  # settle the earliest runs first; the latest; the likeliest
        share = min(limit - budget.spent, max(SHORT_DIVE, 2 * size) * size if lean else effort)
        if share > 0:
            with suppress(Undecided):
                return _tidied(flow, budget, flow.program.dive(budget, share, costs, partial(_ranks, flow, lean)))
    raise Undecided


def _ranks(flow: Flow, lean: int, values: list[float]) -> dict[int, int]:
    """Runs on the track that loaded cars use most are settled first, for most of the rest follows from them."""
    busy = Counter[frozenset[str]]()
    for (a, b, _), hauls in flow.hauls.items():
        loads = sum(values[arc] for leg, arc in hauls if leg.cargo)
        busy[frozenset((a, b))] += round(100 * loads) * flow.rail.tracks[a][b]
    neck = [track for track, _ in busy.most_common(1)]
    return {
        go: NEVER * (frozenset((a, b)) in neck) + lean * time
        for (a, b, time), trains in flow.trains.items()
        for _, go in trains
    }


def on_tour(flow: Flow, budget: Budget, departures: Sequence[Departure]) -> Schedule | None:
    """The schedule that makes these runs, or some of them, and after them any that it must."""
    last = max((time for _, _, time in departures), default=-1)
    goes = {go for key, trains in flow.trains.items() if key in departures or key[2] > last for _, go in trains}
    return _tidied(flow, budget, [variable in goes for variable in range(len(flow.program.upper))])


def leaner_schedule(
    flow: Flow, budget: Budget, effort: int, known: Sequence[Departure], score: Score, thorough: bool
) -> tuple[Schedule | None, bool]:
    """A try for less running, among the known runs and those that the relaxation likes; if `thorough`, among all.

    With it, whether there is surely none that is leaner still. `score` is that of the known runs.
    """
    costs, goes = _costs(flow), _goes(flow)
    if (values := flow.program.relax(budget, effort, costs)) is None:
        return None, False
    if is_whole(values):
        return _schedule(flow, values), True
    least = sum(values[go] * ticks for go, (ticks, _) in goes.items()) > score.running - 1 + TOLERANCE
    fills = sum(leg.count for leg in flow.situation.legs if leg.cargo)
    crew = sum(values[start] for engine, start in flow.starts.items() if engine not in flow.rail.moved)
    if least and score.engines < crew + 1 and score.work <= fills and not score.strayed:
        return None, True
    keep = {go for departure in known for _, go in flow.trains.get(departure, ())}
    zero = [] if thorough else [go for go in goes if values[go] < TOLERANCE and go not in keep]
    whole = flow.program.solve(budget, effort, costs, zero)
    return _schedule(flow, whole) if whole else None, least or thorough


def _goes(flow: Flow) -> dict[int, tuple[int, int]]:
    """The length and the starting tick of each run that there could be."""
    return {go: (flow.rail.tracks[a][b], time) for (a, b, time), trains in flow.trains.items() for _, go in trains}


def _costs(flow: Flow) -> Costs:
    costs: Costs = {go: ticks * TICK_COST for go, (ticks, _) in _goes(flow).items()}
    last = flow.last
    for (a, b, _), trains in flow.trains.items() if last else ():
        for fleet, go in trains:
            costs[go] += STRAY_COST * (not any(last[engine, a, b] for engine in fleet))
    for rank, engine in enumerate(flow.rail.engines):
        if engine not in flow.rail.moved:
            stray = bool(last) and all(engine != other for other, _, _ in last)
            costs[flow.starts[engine]] = ENGINE_COST + STRAY_COST * stray + rank
    costs |= {arc: 1 for hauls in flow.hauls.values() for _, arc in hauls}
    return costs | {arc: UNLOAD_COST if job.action is Action.UNLOAD else 1 for arc, job in flow.work.items()}


def _tidied(flow: Flow, budget: Budget, found: Sequence[float] | None) -> Schedule | None:
    """With the choice narrowed to the runs that were found, it is cheap to place whole cars, and no needless ones."""
    if found is None:
        return None
    costs, zero = _costs(flow), [go for go in _goes(flow) if found[go] < TOLERANCE]
    values: Sequence[float] | None = flow.program.relax(budget, TIDYING, costs, zero)
    if values is not None and not is_whole(values):
        values = flow.program.solve(budget, TIDYING, costs, zero)
    if values is None:
        raise Undecided  # those runs will do only for fractions of cars
    return _schedule(flow, values)


def _schedule(flow: Flow, found: Sequence[float]) -> Schedule:
    values = [round(value) for value in found]
    runs, work = [], Counter[Work]()
    for (a, b, time), trains in flow.trains.items():
        for fleet in (fleet for fleet, go in trains if values[go]):
            cars = Counter(leg.kind for leg, arc in flow.hauls.get((a, b, time), ()) for _ in range(values[arc]))
            crew = tuple(engine for engine in fleet if values[flow.starts[engine]])
            runs.append(Run(crew, a, b, time, time + flow.rail.tracks[a][b], cars))
    for arc, job in flow.work.items():
        work[job] += values[arc]
    return Schedule(runs, +work)
