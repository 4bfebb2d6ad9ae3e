"""What a question may cost, and how the caller stops it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf
from time import thread_time
from typing import Literal, TypeVar

SAFETY_SECONDS = 5.0  # after this, no plan is bettered
GRACE_SECONDS = 2.0  # and after this much more, none is even looked for
TURN_SECONDS = 7.0  # the safety stop for all the questions of one turn together
Stop = Callable[[], bool | Literal["settle"]]  # True to give up, and "settle" to take the best so far
T = TypeVar("T")


class Cancelled(Exception):
    """The caller asked the planner to stop."""


class Undecided(Exception):
    """The question is beyond the budget."""


def never() -> bool:
    return False


_turn_ends = ContextVar("turn_ends", default=inf)
on_plan = ContextVar[Callable[[float], None] | None]("on_plan", default=None)  # hears the finish of each better plan


@contextmanager
def one_turn() -> Iterator[None]:
    """The questions asked inside share a safety stop, for a turn may ask half a dozen hard ones."""
    token = _turn_ends.set(thread_time() + TURN_SECONDS)
    try:
        yield
    finally:
        _turn_ends.reset(token)


@dataclass
class Budget:
    """What one question has cost. Effort is counted, not timed, so that the answer does not depend on the machine."""

    stop: Stop
    hurried: bool = False  # a prompt "I cannot tell" is better than a slow answer
    counting: bool = False  # it is looking for the most cars, which takes one search after another
    spent: int = 0  # simplex pivots times variables: a second is 40 to 150 million
    ends: float = field(default_factory=lambda: min(thread_time() + SAFETY_SECONDS, _turn_ends.get()))
    timed_out: bool = False
    cancelled: bool = False
    settled: float = inf  # when the caller asked for the best so far, which brings the safety stop forward

    def stopped(self) -> bool:
        if (word := self.cancelled or self.stop()) == "settle":
            self.settled, self.timed_out = min(self.settled, thread_time()), True
        elif word:
            self.cancelled = True
        return bool(word)

    def poll(self) -> None:
        if self.stopped() and self.cancelled:
            raise Cancelled

    def answer(self, found: T | None) -> T | None:
        """A caller who would not wait is not told that there is no answer."""
        if found is None and self.settled < inf:
            raise Cancelled
        return found

    def seconds(self) -> float:
        """The time left before the safety stop. It is processor time, so a busy machine gives the same answers."""
        left = min(self.ends, self.settled) - thread_time()
        self.timed_out |= left <= 0
        return left

    def check(self) -> None:
        """For work that goes on past the safety stop, since without it there would be no answer at all."""
        self.poll()
        if self.seconds() < -GRACE_SECONDS:
            raise Undecided

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """The work inside gets only a part of the time that is left, so that what follows it has some."""
        ends = self.ends
        self.ends -= (1 - part) * max(0, self.seconds())
        try:
            yield
        finally:
            self.ends = ends

    def half_gone(self) -> bool:
        """Trying one thing after another ends here, to leave time for planning what was found."""
        late = self.seconds() < SAFETY_SECONDS / 2
        self.timed_out |= late
        return late
