"""Integer programs, solved with HiGHS within a budget. The only file that loads the solver."""

import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from math import inf
from threading import current_thread, main_thread
from typing import Any

from domain.planner.budget import Budget, Undecided, never

TOLERANCE = 1e-6
MOST_PIVOTS = 2**31 - 1
RESTART_PIVOTS = 40  # what it costs to start the simplex method again, in pivots
LEAST_GAIN = 10  # a smaller saving is not worth a search
OPTIONS: dict[str, bool | float | str] = {
    "output_flag": False,
    "threads": 1,
    "presolve": "off",  # it costs more than it saves
    "simplex_dual_edge_weight_strategy": 1,  # Devex pricing, which starts again cheaply
}
Terms = list[tuple[int, int]]  # variables and their coefficients
Costs = dict[int, float]
Bounds = dict[int, tuple[int, int]]
Weight = Callable[[int, list[float]], float]  # of a variable, given the values of the relaxation


class Program:
    """Minimise a cost over variables from 0 to their upper bounds. Each run starts where the last one ended."""

    def __init__(self) -> None:
        self.upper: list[int] = []
        self.whole: list[bool] = []
        self.rows: list[tuple[Terms, float, float]] = []
        self._highs: Any = None

    def variable(self, upper: int, whole: bool = True) -> int:
        self.upper.append(upper)
        self.whole.append(whole)
        return len(self.upper) - 1

    def relax(self, budget: Budget, effort: int, costs: Costs) -> list[float] | None:
        """The best values if they may be fractions; None if there are none."""
        return self._simplex(self._load(budget, costs), budget, effort)

    def dive(
        self, budget: Budget, effort: int, costs: Costs, weight: Weight, zero: Sequence[int] = (), below: float = inf
    ) -> Iterator[list[float]]:
        """Whole values that cost less than `below`, and then less each time: depth-first branch and bound.

        The `zero` variables are left out. Of the rest, the one of most weight is settled first. A variable gains
        weight by each dead end that it leads to, and the last to lead to one outweighs all.
        """
        import numpy as np

        highs, limit, whole = self._load(budget, costs, zero), budget.spent + effort, np.array(self.whole)
        failures, culprit = Counter[int](), -1
        held: Bounds = {}
        branches = [(-1, held)]  # each with the variable that it settles
        while branches:
            settled, bounds = branches.pop()
            for variable, _ in held.items() ^ bounds.items():
                highs.changeColBounds(variable, *bounds.get(variable, (0, self.upper[variable])))
            held = bounds
            if (values := self._simplex(highs, budget, limit - budget.spent, below)) is None:
                culprit = settled
                failures[culprit] += 1
            elif split := np.flatnonzero(whole & (abs(np.round(values) - values) > TOLERANCE)).tolist():
                *_, chosen = max((v == culprit, weight(v, values) * (1 + failures[v]), v) for v in split)
                (low, high), down = bounds.get(chosen, (0, self.upper[chosen])), int(values[chosen])
                branches += [(chosen, bounds | {chosen: side}) for side in ((low, down), (down + 1, high))]
            else:
                below = highs.getObjectiveValue() - LEAST_GAIN
                yield values

    def _simplex(self, highs: Any, budget: Budget, effort: int, below: float = inf) -> list[float] | None:
        size = len(self.upper)
        if effort < size:
            raise Undecided
        highs.setOptionValue("simplex_iteration_limit", min(effort // size, MOST_PIVOTS))
        highs.setOptionValue("objective_bound", below)
        status = _run(highs, budget)
        budget.spent += (highs.getInfo().simplex_iteration_count + RESTART_PIVOTS) * size
        if status not in ("kOptimal", "kInfeasible", "kObjectiveBound"):
            raise Undecided
        cheap = status == "kOptimal" and highs.getObjectiveValue() < below
        return list(highs.getSolution().col_value) if cheap else None

    def _load(self, budget: Budget, costs: Costs, zero: Sequence[int] = ()) -> Any:
        import numpy as np

        self._highs, size = self._highs or self._new(budget), len(self.upper)
        every, prices, upper = np.arange(size, dtype=np.int32), np.zeros(size), np.array(self.upper, float)
        prices[list(costs)], upper[list(zero)] = list(costs.values()), 0
        self._highs.changeColsCost(size, every, prices)
        self._highs.changeColsBounds(size, every, np.zeros(size), upper)
        return self._highs

    def _new(self, budget: Budget) -> Any:
        import highspy
        import numpy as np

        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in OPTIONS.items():
            highs.setOptionValue(name, value)
        size, terms = len(self.upper), [term for row, _, _ in self.rows for term in row]
        highs.addVars(size, np.zeros(size), np.array(self.upper, float))
        highs.addRows(
            len(self.rows),
            np.array([low for _, low, _ in self.rows], float),
            np.array([high for _, _, high in self.rows], float),
            len(terms),
            np.array([0, *accumulate(len(row) for row, _, _ in self.rows)][:-1], np.int32),
            np.array([variable for variable, _ in terms], np.int32),
            np.array([factor for _, factor in terms], float),
        )
        if budget.stop is not never:
            highs.cbSimplexInterrupt.subscribe(lambda event: event.interrupt(budget.stopped()))
        return highs


def _run(highs: Any, budget: Budget) -> str:
    while True:
        budget.poll()
        if (seconds := budget.seconds()) <= 0:
            raise Undecided
        # HiGHS's clock adds up over the runs of a model. It is the wall's, so on a busy machine there is more to spend.
        highs.setOptionValue("time_limit", highs.getRunTime() + seconds)
        with _ctrl_c_put_off():
            failed = highs.run().name == "kError"
        budget.poll()
        status: str = highs.getModelStatus().name
        if failed and highs.getOptions().threads:
            # The first run on a thread sizes HiGHS's pool, and a program that embeds us may have chosen another.
            highs.setOptionValue("threads", 0)
        elif status != "kTimeLimit" or budget.seconds() <= 0:
            return status


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """HiGHS swallows an exception that is raised in a callback, so the signal is raised again when it has done."""
    handler, pressed = signal.getsignal(signal.SIGINT), []
    if current_thread() is not main_thread() or not callable(handler):
        yield
        return
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)
