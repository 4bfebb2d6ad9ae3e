"""A simulated manager opposite the assistant, with nothing but English and tables between them."""

from trains.research.simulation.judge import Outcome, Result
from trains.research.simulation.two_agents import MAX_TURNS, Simulation

__all__ = ["MAX_TURNS", "Outcome", "Result", "Simulation"]
