"""Solves the flow model for one horizon, and reads a schedule off its values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp

from domain.plan.steps import Action
from domain.planner.aims import Score
from domain.planner.budget import Budget, Undecided
from domain.planner.flow import Departure
from domain.planner.haulage import Flow
from domain.planner.schedule import Run, Schedule, Work
from domain.planner.solver import TOLERANCE, Costs, Weight

# The order of our preferences: less running, fewer engines, less unloading, the last plan's moves, less hauling.
TICK_COST = 10_000
ENGINE_COST = 800
UNLOAD_COST = 60
STRAY_COST = 15
# In a dive: an engine's own weight, in cars; and how much lighter and dearer a run is at the end of the day.
LIGHT_WEIGHT, LATE_DECAY, LATE_COST = 0.2, 3, 4
TIDYING = 10**9  # effort enough for any model that is this easy


def any_schedule(flow: Flow, budget: Budget, effort: int) -> Schedule | None:
    """None if there is no schedule."""
    # A leaning to early trains breaks the ties that would have a dive try the same run at every tick.
    costs: Costs = {go: ticks * (1 + LATE_COST * lateness) for go, (ticks, lateness) in _goes(flow).items()}
    values = next(flow.program.dive(budget, effort, costs, _weight(flow)), None)
    if values is None:
        return None
    return _tidied(flow, budget, {go for go in costs if values[go] > TOLERANCE})


def _weight(flow: Flow) -> Weight:
    """Long, full and early runs are settled first, for most of the rest follows from them."""
    goes = _goes(flow)
    hauls = {go: flow.hauls.get(departure, ()) for departure, trains in flow.trains.items() for _, go in trains}

    def weight(variable: int, values: list[float]) -> float:
        ticks, lateness = goes.get(variable, (0, 0))
        cars = sum(values[arc] for _, arc in hauls.get(variable, ()))
        return values[variable] * ticks * (LIGHT_WEIGHT + cars) * exp(-LATE_DECAY * lateness)

    return weight


def on_tour(flow: Flow, budget: Budget, departures: Sequence[Departure]) -> Schedule:
    """The schedule that makes these runs, or some of them, and after them any that it must."""
    last = max((time for _, _, time in departures), default=-1)
    goes = {go for key, trains in flow.trains.items() if key in departures or key[2] > last for _, go in trains}
    return _tidied(flow, budget, goes)


def leaner_schedules(
    flow: Flow, budget: Budget, effort: int, known: Sequence[Departure], score: Score, thorough: bool
) -> Iterator[Schedule]:
    """Ever leaner ones, from the known runs and those that the relaxation likes; if `thorough`, from all.

    `score` is that of the known runs.
    """
    costs = _costs(flow)
    if (values := flow.program.relax(budget, effort, costs)) is None:
        return
    keep = {go for departure in known for _, go in flow.trains.get(departure, ())}
    zero = [] if thorough else [go for go in _goes(flow) if values[go] < TOLERANCE and go not in keep]
    fills = sum(leg.count for leg in flow.situation.legs if leg.cargo)
    below = score.running * TICK_COST + score.engines * ENGINE_COST + score.numbers + score.hauled + fills - 0.5
    if score.work > fills or score.strayed:
        below += ENGINE_COST  # for the unloading and the straying
    for values in flow.program.dive(budget, effort, costs, _weight(flow), zero, below):
        yield _schedule(flow, values)


def _goes(flow: Flow) -> dict[int, tuple[int, float]]:
    """The length of each run that there could be, and how late it starts: 0 is now, and 1 is the horizon."""
    tracks, origin = flow.rail.tracks, flow.rail.origin
    day = max(1, flow.windows.horizon - origin)
    return {go: (tracks[a][b], (time - origin) / day) for (a, b, time), goes in flow.trains.items() for _, go in goes}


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


def _tidied(flow: Flow, budget: Budget, goes: set[int]) -> Schedule:
    """With the choice narrowed to these runs, it is cheap to place whole cars, and no needless ones."""
    zero = [go for go in _goes(flow) if go not in goes]
    values = next(flow.program.dive(budget, TIDYING, _costs(flow), _weight(flow), zero), None)
    if values is None:
        raise Undecided  # a tour may break a rule that only the model knows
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
