"""The name under which the last release's manual gave `Simulation`."""

from trains.research.simulation import MAX_TURNS, Outcome, Result, Simulation

__all__ = ["MAX_TURNS", "Outcome", "Result", "Simulation"]
