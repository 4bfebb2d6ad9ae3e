"""How the assistant behaves: who leads by default, and how cooperative it is."""

from dataclasses import dataclass
from enum import StrEnum

from trains.problems import Problem


class Initiative(StrEnum):
    FOLLOW = "follow"  # proposes only when asked
    MIXED = "mixed"  # also proposes after a long pause
    LEAD = "lead"  # keeps the initiative, and proposes step by step


class Persona(StrEnum):
    HELPFUL = "helpful"
    TERSE = "terse"
    RELUCTANT = "reluctant"  # holds an engine back, and will not talk about it


@dataclass(frozen=True)
class Settings:
    problem: Problem | None = None  # the exercise that the user was set
    mode: Initiative = Initiative.MIXED
    persona: Persona = Persona.HELPFUL
