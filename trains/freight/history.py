"""The states of the shared plan that undo and redo can return to."""

from dataclasses import dataclass, field, replace

from domain.plan.parts import Plan
from domain.resolve import Focus
from domain.world import World

UNDO_DEPTH = 50


@dataclass(frozen=True)
class Version:
    world: World
    plan: Plan
    focus: Focus = field(default_factory=Focus)


@dataclass(frozen=True)
class History:
    past: tuple[Version, ...] = ()
    future: tuple[Version, ...] = ()
    start: Version | None = None  # as this turn began
    just_changed: bool = False  # by the turn before this one

    def next_turn(self, present: Version) -> "History":
        """Undo goes one turn at a time, so the history grows here and not at each edit."""
        if self.start is None or (self.start.plan, self.start.world) == (present.plan, present.world):
            return replace(self, start=present, just_changed=False)
        return History((*self.past, self.start)[-UNDO_DEPTH:], (), present, True)

    def undone(self, present: Version) -> "History":
        return History(self.past[:-1], (*self.future, present), self.past[-1])

    def redone(self, present: Version) -> "History":
        return History((*self.past, present), self.future[:-1], self.future[-1])
