"""How the actor ranks the sources of its deliberation (Traum and Allen, section 4.2)."""

from dataclasses import dataclass
from enum import StrEnum


class Source(StrEnum):
    OBLIGATIONS = "obligations"
    TURN = "turn"  # the weak obligation not to interrupt: what ranks below it waits for the turn
    INTENTIONS = "intentions"
    GROUNDING = "grounding"
    NEGOTIATION = "negotiation"
    GOALS = "goals"


NEEDED = {
    Source.TURN: "it would never take the turn",
    Source.INTENTIONS: "it would never speak",
    Source.NEGOTIATION: "it would never act on a suggestion, a yes or a no",
    Source.GOALS: "it would never make a proposal",
}


@dataclass(frozen=True)
class Policy:
    """The default is Figure 3. One that can't work raises ValueError, with the reason."""

    name: str = "paper"
    order: tuple[Source, ...] = tuple(Source)
    interrupts: bool = False  # it takes the turn as soon as it owes something

    def __post_init__(self) -> None:
        for source in Source:
            if self.order.count(source) > 1:
                raise ValueError(f'"{source}" is in the order twice. Remove one.')
            if source in NEEDED and source not in self.order:
                raise ValueError(f'without "{source}" {NEEDED[source]}. Add it to the order.')
        for source in self.order[: self.order.index(Source.TURN)]:
            if source not in (Source.OBLIGATIONS, Source.GROUNDING):
                raise ValueError(f'"{source}" can act only with the turn. Put it after "turn".')

    @property
    def grounds(self) -> bool:
        return Source.GROUNDING in self.order

    @property
    def feels_obliged(self) -> bool:
        return Source.OBLIGATIONS in self.order

    @property
    def puts_goals_first(self) -> bool:
        return self.feels_obliged and self.order.index(Source.GOALS) < self.order.index(Source.OBLIGATIONS)
