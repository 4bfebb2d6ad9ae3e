"""Times are hours, exact to the second, and a window is a stretch of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

SECOND = 1 / 3600
DAY = 24
DAYS_AHEAD = 40  # how far a daily window is unrolled; no plan goes beyond
Stretch = tuple[float, float]


def exact(hours: float) -> float:
    """Without the noise of adding floats, so that five hours after 12:10 equals 5:10."""
    return hours if hours in (inf, -inf) or not hours % 0.25 else round(hours * 3600) / 3600


def is_late(time: float | None, deadline: float | None) -> bool:
    return time is not None and deadline is not None and time > deadline + SECOND / 2


@dataclass(frozen=True)
class Window:
    start: float = 0
    until: float | None = None
    daily: bool = False  # it comes round every 24 hours, and so did the day before

    def stretches(self, today: int) -> list[Stretch]:
        """A daily window with no end lasts until midnight, and one that ends before it starts, overnight."""
        if not self.daily:
            return [(exact(self.start), inf if self.until is None else exact(self.until))]
        start = self.start % DAY
        hours = DAY - start if self.until is None else self.until - self.start
        hours += DAY * (hours < 0)
        days = range(today - 1, today + DAYS_AHEAD)
        return [(exact(start + DAY * day), exact(start + hours + DAY * day)) for day in days]


ALWAYS = Window()


def less(stretches: Iterable[Stretch], gaps: Iterable[Stretch]) -> list[Stretch]:
    """What is left of the stretches outside the gaps. Both are sorted."""
    left, gaps = [], list(gaps)
    for start, end in stretches:
        for opens, shuts in gaps:
            if opens < end and max(start, opens) < shuts:
                left.append((start, opens))
                start = shuts
        left.append((start, end))
    return [(start, end) for start, end in left if start < end]
