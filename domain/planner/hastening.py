"""Bringing a plan's deliveries forward: the urgent ones, then the last, and then each in its turn."""

from collections.abc import Iterator
from itertools import islice

from domain.planner.bounds import Dues, Windows
from domain.planner.budget import Undecided
from domain.planner.finding import keeps
from domain.planner.needs import Demand
from domain.planner.search import BRIEF, LARGE, LONG_CLIMB, MIDDLING, POLISH, QUICK, SHORT_CLIMB, SMALL, TOUR, Search
from domain.planner.ticks import NEVER

MOST_TRADES = 40  # ways to share the time out among several urgent orders


def hasten_urgent(search: Search) -> None:
    """The least sum of the urgent deliveries' times: each way to share out one tick less is tried."""
    urgent, soonest = search.aims.urgent, search.earliest.finishes
    floor = sum(soonest[demand] for demand in urgent)
    search.construct(SHORT_CLIMB * len(search.aims.pressing) if search.score.aim > floor else 0, -1)
    while (before := search.score.aim) > floor:
        search.sure = True
        for number, waits in enumerate(islice(_shares(before - 1 - floor, len(urgent)), MOST_TRADES + 1)):
            dues = {demand: demand.due for demand in search.situation.wanting}
            dues |= {demand: min(demand.due, soonest[demand] + t) for demand, t in zip(urgent, waits, strict=True)}
            verdict = _attempt(search, dues) if number < MOST_TRADES else None
            search.sure &= verdict is not None
            if verdict:
                break
        if search.score.aim == before:
            return
    search.sure = True


def _shares(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    if parts == 1:
        yield (total,)
        return
    for first in range(total + 1):
        yield from ((first, *rest) for rest in _shares(total - first, parts - 1))


def hasten_finish(search: Search) -> None:
    """Close the gap between the lower bound and the construction, by trying horizons between them."""
    search.construct(SHORT_CLIMB, search.low)
    if search.lone and search.low < search.high:
        search.low = max(search.low, search.tour(search.dues(search.high - 1), TOUR * (1 if search.wide else 4)))
        if search.low < search.high and search.size(search.high - 1) > MIDDLING:
            search.construct(LONG_CLIMB // 2, search.low)  # where the tours are too many, the solver does no better
            return
    if search.low < search.high and search.size(search.high - 1) > SMALL:
        search.construct(LONG_CLIMB if search.big else LONG_CLIMB // 4, search.low)
    floor, ceiling = search.low, search.high
    while floor < (ceiling := min(ceiling, search.high)) and search.budget.seconds() > 0:
        horizon = floor + (ceiling - floor) // 5  # the tighter the horizon, the quicker the answer
        if search.size(horizon) > LARGE:
            ceiling = horizon
            continue
        try:
            if not search.solve(search.dues(horizon)):
                search.low = floor = horizon + 1
        except Undecided:
            floor = horizon + 1  # a plan is easier to find with more time in hand
    search.construct(LONG_CLIMB // (2 if search.big else 1), search.low)


def hasten_each(search: Search) -> None:
    """Each delivery comes as early as it can, with those before it kept and the finish no later."""
    soonest, settled = search.earliest.finishes, search.dues(search.high)
    if len(settled) < 2 or search.times == soonest:
        return
    if (size := search.size(search.high)) > SMALL or search.lone or search.situation.loose:
        search.construct(min(LONG_CLIMB // 2, 3 * size), -1)
    search.allow(BRIEF if search.low >= search.high else 0)
    unsure = []
    for demand in search.aims.pressing:
        if not _soonest(search, demand, settled):
            unsure.append(demand)
        settled[demand] = search.times[demand]
    # It is easier to tell whether a delivery could come sooner with no other later, and that is what a user would see.
    search.allow(POLISH if search.wide else QUICK)
    for demand in unsure:
        _soonest(search, demand, None)


def _soonest(search: Search, demand: Demand, others: Dues | None) -> bool:
    """Bring one delivery forward, with the others by these dues or as they are. False if it is too hard to finish."""
    largest = 2 * SMALL if search.big else MIDDLING if search.wide else LARGE
    while (time := search.times[demand]) > search.earliest.finishes[demand]:
        dues = (others or search.times) | {demand: time - 1}
        if max(dues.values()) < search.low:
            break
        if Windows(search.earliest, dues).size > largest or (verdict := _attempt(search, dues)) is None:
            return False
        if not verdict or search.times[demand] >= time:
            break
    return True


def _attempt(search: Search, dues: Dues) -> bool | None:
    """Whether a better plan keeps the dues; None if that is too hard to tell."""
    before = search.score
    if search.lone and search.tour(dues, TOUR // 2) > min(NEVER - 1, max(dues.values())):
        return False
    try:
        return search.score < before or keeps(search, dues)
    except Undecided:
        return None
