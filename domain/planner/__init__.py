"""The planner: completes a shared plan, or says why it cannot. docs/planner.md has the method."""

from domain.planner.completion import Completion, complete, feasible
from domain.planner.reasons import Cause, Shortfall, diagnose
from domain.planner.revision import alternative, revise, useful
from domain.planner.solver import Cancelled, never, on_plan, one_turn

__all__ = [
    "Cancelled",
    "Cause",
    "Completion",
    "Shortfall",
    "alternative",
    "complete",
    "diagnose",
    "feasible",
    "never",
    "on_plan",
    "one_turn",
    "revise",
    "useful",
]
