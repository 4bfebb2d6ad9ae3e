"""The states of the shared plan that undo and redo can return to."""

from dataclasses import dataclass, field, replace

from domain.binding.draft import Focus
from domain.plan.parts import Plan
from domain.world import World

UNDO_DEPTH = 50


@dataclass(frozen=True)
class Version:
    world: World
    plan: Plan
    focus: Focus = field(default_factory=Focus)
    dispatched: bool = False
    committed: bool = False


@dataclass(frozen=True)
class History:
    past: tuple[Version, ...] = ()
    future: tuple[Version, ...] = ()
    start: Version | None = None  # as this turn began
    just_changed: bool = False  # by the turn before this one

    def next_turn(self, present: Version) -> "History":
        """Undo goes one turn at a time, so the history grows here and not at each edit."""
        if self.start is None or replace(self.start, focus=present.focus, committed=present.committed) == present:
            return replace(self, start=present, just_changed=False)
        # Once trains have run, only the line that ran them can be taken back.
        earlier = () if present.plan.begun and present.plan.now > self.start.plan.now else self.past
        return History((*earlier, self.start)[-UNDO_DEPTH:], (), present, True)

    def undone(self, present: Version) -> "History":
        return History(self.past[:-1], (*self.future, present), self.past[-1])

    def redone(self, present: Version) -> "History":
        return History((*self.past, present), self.future[:-1], self.future[-1])
