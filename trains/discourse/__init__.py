"""Traum and Allen's discourse actor with Novick's operators. It knows no trains, no English and no clock."""

from domain.acts import Act, Kind, Utterance
from trains.discourse.actor import Pass, run, step
from trains.discourse.context import Context, Seat
from trains.discourse.hearing import hear
from trains.discourse.policy import Policy, Source
from trains.discourse.task import Agent, Reaction, Task

__all__ = [
    "Act",
    "Agent",
    "Context",
    "Kind",
    "Pass",
    "Policy",
    "Reaction",
    "Seat",
    "Source",
    "Task",
    "Utterance",
    "hear",
    "run",
    "step",
]
