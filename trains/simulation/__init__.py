"""A simulated manager opposite the assistant, with nothing but English and tables between them."""

from trains.simulation.dialogue import MAX_TURNS, Simulation
from trains.simulation.judge import Outcome, Result

__all__ = ["MAX_TURNS", "Outcome", "Result", "Simulation"]
