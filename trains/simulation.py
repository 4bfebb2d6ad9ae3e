"""The public names of the simulation, as in docs/simulation.md."""

from trains.research.simulation import MAX_TURNS, Outcome, Result, Simulation

__all__ = ["MAX_TURNS", "Outcome", "Result", "Simulation"]
