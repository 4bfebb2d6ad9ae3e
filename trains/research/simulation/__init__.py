"""A simulated manager opposite the assistant, with nothing but English and tables between them."""

from trains.research.simulation.dialogue import MAX_TURNS, Simulation
from trains.research.simulation.judge import Outcome, Result

__all__ = ["MAX_TURNS", "Outcome", "Result", "Simulation"]
