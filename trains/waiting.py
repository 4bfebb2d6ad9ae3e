"""Word of a turn that takes long to plan, for a front end to show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Literal

from domain.planner import Stop, never, on_plan
from nlg import clock

QUIET_SECONDS = 0.5


@contextmanager
def progress(show: Callable[[str], object], stop: Stop = never) -> Iterator[Stop]:
    """Gives the `stop` for one turn. The planner polls that, and each change of the news is shown from there."""
    due, news, shown = monotonic() + QUIET_SECONDS, "still working", ""

    def found(finish: float) -> None:
        nonlocal news
        news = f"planning · best so far {clock(finish)}"

    def poll() -> bool | Literal["settle"]:
        nonlocal shown
        if news != shown and monotonic() >= due:
            show(shown := news)
        return stop()

    token = on_plan.set(found)
    try:
        yield poll
    finally:
        on_plan.reset(token)
