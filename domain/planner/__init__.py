"""The planner: completes a shared plan, or says why it cannot. docs/planner.md has the method."""

from domain.planner.alternatives import useful
from domain.planner.budget import Cancelled, Stop, never, on_plan, one_turn
from domain.planner.completion import Completion, complete, feasible
from domain.planner.reasons import Cause, Shortfall
from domain.planner.replanning import Planned, another_plan, attainable, clash, least_late, plan_for, shortfall
from domain.planner.situation import MOST_CARS

__all__ = [
    "MOST_CARS",
    "Cancelled",
    "Cause",
    "Completion",
    "Planned",
    "Shortfall",
    "Stop",
    "another_plan",
    "attainable",
    "clash",
    "complete",
    "feasible",
    "least_late",
    "never",
    "on_plan",
    "one_turn",
    "plan_for",
    "shortfall",
    "useful",
]
