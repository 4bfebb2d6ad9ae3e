"""Integer programs, solved by HiGHS within a budget. The only file that loads the solver."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import accumulate
from time import monotonic

SAFETY_SECONDS = 20.0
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
Stop = Callable[[], bool]
Terms = list[tuple[int, int]]  # variables and their coefficients


class Cancelled(Exception):
    """The caller asked the planner to stop."""


class Undecided(Exception):
    """The question is beyond the budget."""


def never() -> bool:
    return False


@dataclass
class Budget:
    """What one question may cost. Effort is counted, not timed, so that the answer does not depend on the machine."""

    stop: Stop
    ends: float = field(default_factory=lambda: monotonic() + SAFETY_SECONDS)
    timed_out: bool = False

    def poll(self) -> None:
        if self.stop():
            raise Cancelled

    def seconds(self) -> float:
        left = self.ends - monotonic()
        self.timed_out |= left <= 0
        return left


class Program:
    """Minimise a cost over variables from 0 to their upper bounds."""

    def __init__(self) -> None:
        self.upper: list[int] = []
        self.whole: list[bool] = []
        self.rows: list[tuple[Terms, float, float]] = []

    def variable(self, upper: int, whole: bool = True) -> int:
        self.upper.append(upper)
        self.whole.append(whole)
        return len(self.upper) - 1

    def solve(
        self, budget: Budget, costs: dict[int, int], *, nodes: int, first: bool = False, zero: Collection[int] = ()
    ) -> list[int] | None:
        """The best values found (or the `first`), with the `zero` variables left out. None if there are none."""
        import highspy
        import numpy as np

        budget.poll()
        if budget.seconds() <= 0:
            raise Undecided
        if not self.upper or any(low > 0 and not terms for terms, low, _ in self.rows):
            return None if any(low > 0 for _, low, _ in self.rows) else []
        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        options = OPTIONS | {"time_limit": budget.seconds(), "mip_max_nodes": nodes}
        if zero:
            options["presolve"] = "on"  # it then throws away nearly the whole model
        if first:
            options["mip_max_improving_sols"] = 1
        for name, value in options.items():
            highs.setOptionValue(name, value)

        size, terms = len(self.upper), [term for row, _, _ in self.rows for term in row]
        upper, cost = np.array(self.upper, float), np.zeros(size)
        upper[list(zero)] = 0
        cost[list(costs)] = list(costs.values())
        columns = np.arange(size, dtype=np.int32)
        highs.addVars(size, np.zeros(size), upper)
        highs.changeColsCost(size, columns, cost)
        highs.changeColsIntegrality(size, columns, np.array(self.whole, np.uint8))
        highs.addRows(
            len(self.rows),
            np.array([low for _, low, _ in self.rows], float),
            np.array([high for _, _, high in self.rows], float),
            len(terms),
            np.array([0, *accumulate(len(row) for row, _, _ in self.rows)][:-1], np.int32),
            np.array([variable for variable, _ in terms], np.int32),
            np.array([factor for _, factor in terms], float),
        )
        stopped = False

        def interrupt(event: highspy.HighsCallbackEvent) -> None:
            nonlocal stopped
            stopped = stopped or budget.stop()
            event.interrupt(stopped)

        highs.cbMipInterrupt.subscribe(interrupt)
        highs.run()
        if stopped:
            raise Cancelled
        status = highs.getModelStatus()
        budget.timed_out |= status == highspy.HighsModelStatus.kTimeLimit
        if status == highspy.HighsModelStatus.kInfeasible:
            return None
        if highs.getInfo().primal_solution_status != highspy.SolutionStatus.kSolutionStatusFeasible:
            raise Undecided
        return [round(value) for value in highs.getSolution().col_value]
