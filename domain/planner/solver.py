"""Integer programs, solved with HiGHS within a budget. The only file that loads the solver."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from threading import current_thread, main_thread
from typing import Any

from domain.planner.budget import Budget, Undecided, never

TOLERANCE = 1e-6
MOST_PIVOTS = 2**31 - 1
RESTART_PIVOTS = 40  # what it costs to start the simplex method again, in pivots
NODE_PIVOTS, CUT_PIVOTS = 250, 1200  # and what a node of branch and cut costs, and a round of cuts
# The relaxation of the flow model is tight, so presolve, cuts and heuristics mostly cost more than they save.
OPTIONS: dict[str, bool | float | str] = {
    "output_flag": False,
    "threads": 1,
    "presolve": "off",
    "mip_rel_gap": 0.0,
    "mip_allow_restart": False,
    "mip_detect_symmetry": False,
    "mip_pscost_minreliable": 0,
    "mip_pool_soft_limit": 1,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}
Terms = list[tuple[int, int]]  # variables and their coefficients
Costs = dict[int, float]
Ranking = Callable[[list[float]], dict[int, int]]  # from the relaxation, the binaries and their ranks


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

    def relax(self, budget: Budget, effort: int, costs: Costs, zero: Sequence[int] = ()) -> list[float] | None:
        """The best values if they may be fractions, with the `zero` variables left out; None if there are none."""
        return self._simplex(self._load(budget, costs, zero), budget, effort)

    def dive(self, budget: Budget, effort: int, costs: Costs, ranking: Ranking) -> list[float] | None:
        """Depth-first search for values whose binaries are whole. It settles those of the highest rank first."""
        highs, limit = self._load(budget, costs), budget.spent + effort
        fixed: list[tuple[int, int]] = []
        binaries: dict[int, int] = {}
        while True:
            if (values := self._simplex(highs, budget, limit - budget.spent)) is not None:
                binaries = binaries or ranking(values)
                split = [(rank, values[v], v) for v, rank in binaries.items() if TOLERANCE < values[v] < 1 - TOLERANCE]
                if not split:
                    return values
                fixed.append((max(split)[-1], 1))
            else:
                while fixed and fixed[-1][1] == 0:
                    highs.changeColBounds(fixed.pop()[0], 0, 1)
                if not fixed:
                    return None
                fixed[-1] = fixed[-1][0], 0
            variable, value = fixed[-1]
            highs.changeColBounds(variable, value, value)

    def solve(self, budget: Budget, effort: int, costs: Costs, zero: Sequence[int]) -> list[int] | None:
        """Branch and cut, with the `zero` variables left out: the best values found."""
        import numpy as np

        highs, size = self._load(budget, costs, zero), len(self.upper)
        self._highs = None  # it is no longer a linear program
        highs.setOptionValue("simplex_iteration_limit", MOST_PIVOTS)
        highs.changeColsIntegrality(size, np.arange(size, dtype=np.int32), np.array(self.whole, np.uint8))
        if zero:
            highs.setOptionValue("presolve", "on")  # it then throws away most of the model
        # HiGHS's own limits leave out the root, where most of the time goes; but it calls back between rounds of cuts.
        limit = budget.spent + effort

        def charge(event: Any) -> None:
            budget.spent += size * (
                RESTART_PIVOTS if zero else NODE_PIVOTS if event.data_out.mip_node_count else CUT_PIVOTS
            )
            event.interrupt(budget.spent > limit or budget.stopped())

        highs.cbMipInterrupt.subscribe(charge)
        status = _run(highs, budget)
        if status == "kInfeasible":
            return None
        if not highs.getSolution().value_valid:
            raise Undecided
        return [round(value) for value in highs.getSolution().col_value]

    def _simplex(self, highs: Any, budget: Budget, effort: int) -> list[float] | None:
        size = len(self.upper)
        if effort < size:
            raise Undecided
        highs.setOptionValue("simplex_iteration_limit", min(effort // size, MOST_PIVOTS))
        status = _run(highs, budget)
        budget.spent += (highs.getInfo().simplex_iteration_count + RESTART_PIVOTS) * size
        if status not in ("kOptimal", "kInfeasible"):
            raise Undecided
        return list(highs.getSolution().col_value) if status == "kOptimal" else None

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


def is_whole(values: Sequence[float]) -> bool:
    return all(not TOLERANCE < value % 1 < 1 - TOLERANCE for value in values)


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
