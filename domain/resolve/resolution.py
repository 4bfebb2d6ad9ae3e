"""The edits that a line comes to, gathered one by one, and the speaker's focus of attention."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from domain.meaning import Clause
from domain.notes import Note
from domain.plan.edits import Edit, Refusal
from domain.plan.parts import Plan
from domain.plan.projection import Projection, project
from domain.plan.timetable import problem_note
from domain.world import World

REMEMBERED = 8


@dataclass(frozen=True)
class Focus:
    """What pronouns, fragments and corrections refer to."""

    engines: tuple[str, ...] = ()
    call: int | None = None  # how far a retelling of the engine's journey has got; None for its end
    city: str | None = None
    cargo: str | None = None
    recent: tuple[tuple[int, ...], ...] = ()  # the ids of the parts spoken of, line by line, the latest first
    last: str = ""  # what was last edited: goal, deadline, step or limit
    guessed: str | None = None  # an engine that the speaker did not name
    chosen: tuple[str, ...] = ()  # engines that the speaker named and gave nothing to do

    @property
    def dictating(self) -> bool:
        return bool(self.engines) and self.last == "step"

    def next_line(self) -> "Focus":
        return replace(self, recent=((), *filter(None, self.recent))[:REMEMBERED])


@dataclass
class Resolution:
    """Its plan changes only by `make`, so `edits` applied to the first plan give the last."""

    view: Projection
    focus: Focus
    offered: tuple[str, ...] = ()  # the engines of an open proposal
    supposing: bool = False  # in a what-if, any engine will do
    edits: tuple[Edit, ...] = ()
    notes: tuple[Note, ...] = ()
    leap: bool = False  # it filled in more than the speaker may have meant
    refusals: list[Refusal] = field(default_factory=list)
    pending: tuple[Clause, ...] = ()  # the refused clause, and what waits on it

    @property
    def world(self) -> World:
        return self.view.world

    @property
    def plan(self) -> Plan:
        return self.view.plan

    @property
    def dictating(self) -> bool:
        return self.focus.dictating

    def make(self, edit: Edit) -> int:
        """Gives the id of the part that the edit adds, if it adds one."""
        before = self.plan
        self.view, self.edits = project(self.world, edit.apply(self.world, before)), (*self.edits, edit)
        if self.plan.next_id != before.next_id:
            self.mention(before.next_id)
        return before.next_id

    def mention(self, *ids: int) -> None:
        latest, *earlier = self.focus.recent or ((),)
        self.attend(recent=(tuple(dict.fromkeys((*latest, *ids))), *earlier))

    def attend(self, **changes: Any) -> None:
        self.focus = replace(self.focus, **changes)

    def tell(self, fact: Note) -> None:
        self.notes = (*self.notes, fact)

    def first_that_works(self, *attempts: Callable[[], object], strict: bool = True) -> None:
        """Keep the first attempt that is not refused (and, if `strict`, breaks nothing), or raise the first refusal."""
        before, refusals = dict(vars(self)), []
        known = {problem.step.part for problem in self.view.timetable.problems}
        for attempt in attempts:
            try:
                attempt()
                if strict and (fresh := [p for p in self.view.timetable.problems if p.step.part not in known]):
                    raise Refusal(problem_note(self.world, fresh[0]))
                return
            except Refusal as refusal:
                vars(self).update(before)
                refusals.append(refusal)
        raise refusals[0]
