"""What each way of answering hands back."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.notes import Note
from trains.freight.history import Version


@dataclass(frozen=True)
class Answer:
    notes: Sequence[Note]
    holds: bool | None = None  # whether what was put forward is so
    explored: Version | None = None  # the plan that it supposed, which the user may take up
