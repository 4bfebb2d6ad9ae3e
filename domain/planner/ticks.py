"""The planner's clock: whole ticks, with no loss from rounding.

Every length of time is a whole number of beats, so a step that starts as early as it can does so at the same point of
the beat as something that it waited for. Only those points get a tick: a start at 12:10 makes the ticks 12:10, 1:10...
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from math import gcd, inf

NEVER = 10**9
Span = tuple[int, int]  # the first tick at which something may not start, and the first at which it may again


class Ticks:
    """Ticks count from the first midnight."""

    def __init__(self, lengths: Iterable[float], moments: Iterable[float]) -> None:
        self.beat = gcd(*map(_seconds, lengths))
        self.phases = sorted({_seconds(moment) % self.beat for moment in moments})

    def length(self, hours: float) -> int:
        return _seconds(hours) // self.beat * len(self.phases)

    def up(self, hours: float) -> int:
        if hours == inf:
            return NEVER
        beats, phase = divmod(_seconds(hours), self.beat)
        return beats * len(self.phases) + bisect_left(self.phases, phase)

    def down(self, hours: float | None) -> int:
        if hours is None or hours == inf:
            return NEVER
        beats, phase = divmod(_seconds(hours), self.beat)
        return beats * len(self.phases) + bisect_right(self.phases, phase) - 1

    def hours(self, tick: int) -> float:
        beats, phase = divmod(tick, len(self.phases))
        return (beats * self.beat + self.phases[phase]) / 3600

    def span(self, opens: float, ends: float) -> Span:
        """The ticks strictly between two times."""
        return self.down(max(opens, -1)) + 1, self.up(max(ends, -1))


def _seconds(hours: float) -> int:
    return round(hours * 3600)


def clear(spans: Iterable[Span], time: int) -> int:
    """The first tick from `time` on that is in none of the spans, which are sorted."""
    for first, end in spans:
        if first > time:
            break
        if time < end:
            time = end
    return time


def joined(spans: Iterable[Span]) -> list[Span]:
    """In order, with none empty and none touching."""
    found: list[Span] = []
    for first, end in sorted(spans):
        if found and first <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        elif first < end:
            found.append((first, end))
    return found
