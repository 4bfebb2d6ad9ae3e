"""The assistant's proposal, as the content of an act."""

from dataclasses import dataclass

from domain.notes import Note, Notes
from domain.plan.parts import Plan


@dataclass(frozen=True)
class Offer:
    """That `plan` take the place of the shared plan. The question says what a yes will do."""

    plan: Plan
    notes: Notes
    question: Note
    told: int = 0  # how many of the notes went before it, as instalments
    toward: Plan | None = None  # the whole plan, of which this offers only the next step

    @property
    def whole(self) -> bool:
        """Whether a yes sends the plan out."""
        return self.question.topic in ("ask-dispatch", "ask-late", "ask-skip")
