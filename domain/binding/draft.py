"""A plan as a line's commands edit it one by one, and the speaker's focus of attention."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from domain.commands import Commands
from domain.notes import Note, Notes
from domain.plan.edits import Edit, Refusal
from domain.plan.parts import Plan
from domain.plan.projection import Projection, project
from domain.plan.timetable import problem_note
from domain.world import World

REMEMBERED = 8  # lines
_projected = lru_cache(maxsize=64)(project)


def view_of(world: World, plan: Plan) -> Projection:
    """Equal plans can differ in their next id, so the cached view is given the caller's own."""
    return replace(_projected(world, plan), plan=plan)


class Unclear(Refusal):
    """The reason is a yes/no question, and each answer stands for commands."""

    def __init__(self, reason: Note, yes: Commands, no: Commands = ()) -> None:
        super().__init__(reason)
        self.yes, self.no = yes, no


@dataclass(frozen=True)
class Focus:
    """What pronouns, fragments and corrections refer to."""

    engines: tuple[str, ...] = ()
    call: int | None = None  # how far a retelling of the engine's journey has got; None for its end
    city: str | None = None
    cargo: str | None = None
    recent: tuple[tuple[int, ...], ...] = ()  # the ids of the parts spoken of, line by line, the latest first
    dictating: bool = False  # the last change was a step
    guessed: str | None = None  # an engine that the speaker did not name

    def next_line(self) -> "Focus":
        return replace(self, recent=((), *filter(None, self.recent))[:REMEMBERED])


@dataclass
class Draft:
    view: Projection
    focus: Focus
    line: Commands = ()
    place: int = 0  # in the line, of the command in hand
    proposal: Plan | None = None  # the same plan with the stops that the assistant has proposed
    running: bool = False  # it is under way, so the clock moves its trains
    notes: Notes = ()
    leap: bool = False  # it filled in more than the speaker may have meant

    @property
    def world(self) -> World:
        return self.view.world

    @property
    def plan(self) -> Plan:
        return self.view.plan

    @property
    def later(self) -> Commands:
        return self.line[self.place + 1 :]

    @property
    def in_this_line(self) -> tuple[int, ...]:
        return self.focus.recent[0] if self.focus.recent else ()

    def put(self, plan: Plan, world: World | None = None) -> None:
        self.view = view_of(world or self.world, plan)

    def make(self, edit: Edit) -> int:
        """Gives the id of the part that the edit adds, if it adds one."""
        added = self.plan.next_id
        self.put(edit.apply(self.world, self.plan))
        if self.plan.next_id != added:
            self.mention(added)
        return added

    def take_up_proposal(self) -> bool:
        """To edit a proposal's stops is to bring them into the plan. False if there are none to bring."""
        proposal, self.proposal = self.proposal, None
        if proposal is None or proposal.stops == self.plan.stops:
            return False
        self.put(replace(self.plan, stops=proposal.stops, next_id=max(self.plan.next_id, proposal.next_id)))
        return True

    def pin(self, *engines: str | None) -> None:
        """Stops that the user builds on are theirs from then on, whoever made them."""
        stops = (replace(stop, planned=False) if stop.engine in engines else stop for stop in self.plan.stops)
        self.put(replace(self.plan, stops=tuple(stops)))

    def mention(self, *ids: int) -> None:
        latest = (*(id for id in self.in_this_line if id not in ids), *ids)
        self.attend(recent=(latest, *self.focus.recent[1:]))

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
