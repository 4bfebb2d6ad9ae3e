"""From a time as it was said to hours since the first midnight."""

from math import ceil, floor

from domain.descriptions import Period, Span, Time
from domain.plan.patterns import Window


def moment(now: float, said: Time | Span, after: float | None = None) -> float:
    """The next such time: from `now` on, or later than `after`."""
    if isinstance(said, Span):
        return (now if after is None else after) + said.hours
    earliest = now if after is None else after
    if said.day is not None:
        day = {"today": now // 24, "tomorrow": now // 24 + 1}[said.day] if isinstance(said.day, str) else said.day - 1
        time = 24 * day + said.hours
        return time + 12 if said.period == 12 and time < earliest else time
    turns = ceil((now - said.hours) / said.period) if after is None else floor((after - said.hours) / said.period) + 1
    return said.hours + said.period * (max(turns, 0) if said.period == 12 else turns)


def nearest(now: float, said: Time | Span, near: float) -> float:
    """Of the times to come that fit, the one nearest to another."""
    time = moment(now, said, now if near > now else None)
    if isinstance(said, Span) or said.day is not None or (said.period == 24 and near < 24 * (now // 24 + 1)):
        return time
    closest = time + said.period * max(0, ceil((near - time) / said.period - 0.5))
    small_hours = closest // 24 > near // 24 and closest - near > 3 and closest - said.period >= time
    return closest - said.period if small_hours else closest  # for 10 PM, "make it 3" is not tomorrow's


def window(now: float, opening: Time | Span | None, ending: Time | Span | None, daily: bool) -> Window:
    """In "from 2 to 4 PM" the end says which 2 is meant. A window may have opened already."""
    since = 0 if daily else now
    if opening is None:
        return Window(0, moment(since, ending, since) if ending else None, daily)
    start = moment(since, opening)
    if isinstance(opening, Time) and opening.day is None and (last := start - opening.period) >= 24 * (now // 24):
        still_open = moment(now, ending, last) > now if ending else opening.period == 24
        start = last if still_open else start
    until = moment(now, ending, start) if ending else 24 * (start // 24 + 1) if daily else None
    if ending and until and isinstance(opening, Time) and opening.period == 12 and start + 12 < until:
        start += 12
    return Window(start, until, daily)


def period(now: float, said: Period, daily: bool) -> Window:
    day = 24 * (now // 24 + bool(said.day))
    day += 24 * ((day + said.until <= now) - (not said.day and now < day + said.until - 24))  # tonight may have begun
    return Window(max(0, day + said.start), day + said.until, daily)
