"""From a time as it was said to hours since the first midnight."""

from math import ceil, floor

from domain.meaning import Clause, Span, Time
from domain.resolve.referents import slots
from domain.resolve.resolution import Resolution

SMALL_HOURS = 4  # until then, "tomorrow" may well mean the day that has begun


def moment(now: float, said: Time | Span, after: float | None = None) -> float:
    """The next such time: from `now` on, or later than `after`."""
    if isinstance(said, Span):
        return (now if after is None else after) + said.hours
    if isinstance(said.day, int):
        return 24 * (said.day - 1) + said.hours
    if said.day and now % 24 >= SMALL_HOURS:
        return 24 * (now // 24 + 1) + said.hours
    turns = ceil((now - said.hours) / said.period) if after is None else floor((after - said.hours) / said.period) + 1
    return said.hours + said.period * (max(turns, 0) if said.period == 12 else turns)


def time_in(r: Resolution, clause: Clause, *roles: str) -> float | None:
    """An end is later than now, where a start may be now: so "midnight" is a different one for each."""
    slot = next((slot for slot in slots(clause, *roles) if isinstance(slot.value, Time | Span)), None)
    if slot is None:
        return None
    assert isinstance(slot.value, Time | Span)
    return moment(r.plan.now, slot.value, None if slot.role in ("start", "time") else r.plan.now)


def window(r: Resolution, clause: Clause) -> tuple[float, float | None]:
    """When something begins and ends. In "from 2 to 4 PM" the end says which 2 is meant."""
    start, opening = time_in(r, clause, "start"), clause.one(Time, "start")
    ending = clause.one(Time, "until", "by", "earliest") or clause.one(Span, "until", "by", "hours")
    until = moment(r.plan.now, ending, start or r.plan.now) if ending else None
    if start is not None and until and opening and opening.period == 12 and start + 12 < until:
        start += 12
    return start or 0, until
