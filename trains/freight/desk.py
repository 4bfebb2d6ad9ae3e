"""What the dispatcher has before it: the shared plan, and what it remembers of the talk about it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from domain.acts import Act
from domain.meaning import Edit, Order, Question
from domain.notes import Notes, Offer
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Step
from domain.plan.timetable import Timetable
from domain.planner import feasible, never
from domain.recognition import Draft, Focus, recognise
from domain.world import World
from trains.freight.settings import Initiative, Persona
from trains.problems import Problem

UNDO_DEPTH = 50


@dataclass(frozen=True)
class Version:
    """A state of the shared plan that undo can return to, or that a what-if has explored."""

    world: World
    plan: FlatPlan
    focus: Focus = field(default_factory=Focus)


@dataclass(frozen=True)
class Desk:
    world: World
    plan: FlatPlan
    focus: Focus = field(default_factory=Focus)
    problem: Problem | None = None  # the exercise that the user was set
    mode: Initiative = Initiative.MIXED
    persona: Persona = Persona.HELPFUL
    greeted: bool = False

    dispatched: bool = False  # the plan as it now stands has been assented to
    committed: bool = False  # I have promised to meet the goals, whatever happens to the plan
    assessed: FlatPlan | None = None  # the disrupted plan whose risks I have told
    scenario: int | None = None  # the seed of disruptions that are still to be drawn
    disruptions: tuple[tuple[float, Edit], ...] = ()
    news: Notes = ()  # what has happened that I have not told

    stalled: FlatPlan | None = None  # the plan about which I have nothing more to propose
    wants_whole_plan: bool = False
    choice_put: bool = False  # I have asked which engine to use
    choosing: bool = False  # and that is still open
    unsaid: tuple[Act[object], ...] = ()  # the rest of a proposal that the user broke into

    offer: Offer | None = None  # my latest proposal
    rejected: tuple[FlatPlan, ...] = ()  # my proposals that were turned down, for the present plan
    first_offer: Offer | None = None
    last_offered: tuple[Step, ...] = ()  # so as not to tell the same steps twice running
    explored: Version | None = None  # what the last question supposed
    last_question: Question | None = None
    cargo: str | None = None
    reasons: Notes = ()  # for the last thing that I said
    trace: Notes = ()  # and how the actor came to say it
    failures: int = 0  # turns in a row that I did not understand

    past: tuple[Version, ...] = ()
    future: tuple[Version, ...] = ()
    at_turn_start: Version | None = None
    changed_last_turn: bool = False
    asked_this_turn: bool = False
    failed_this_turn: bool = False
    checking: bool = False  # I have asked, this turn, whether I read an edit rightly
    checked_last_turn: bool = False

    stop: Callable[[], bool] = field(default=never, compare=False)  # says when to give up planning

    @cached_property
    def attainable(self) -> bool | None:
        """Whether the goals can be met if the open steps are planned afresh; None if that is too hard to tell."""
        return feasible(self.world, without_open_steps(self.plan), stop=self.stop)

    @cached_property
    def timetable(self) -> Timetable:
        return simulate(self.world, self.plan)

    @property
    def version(self) -> Version:
        return Version(self.world, self.plan, self.focus)

    @property
    def running(self) -> bool:
        return any(step.begun for step in self.plan.steps)

    @property
    def delivered(self) -> bool:
        times = [time for delivery in self.timetable.deliveries for time in (delivery.time, delivery.unloaded) if time]
        return self.running and self.timetable.complete and all(time <= self.plan.now for time in times)

    @property
    def withheld(self) -> str | None:
        """The engine that a reluctant assistant keeps for itself."""
        engines = list(self.world.homes)
        return engines[-1] if self.persona is Persona.RELUCTANT and len(engines) > 1 else None

    @property
    def city(self) -> str | None:
        return self.focus.city

    def mentioning(self, *orders: Order) -> "Desk":
        cities = [city for order in orders for city in order.places]
        cargoes = [order.cargo for order in orders if order.cargo]
        return replace(self, focus=replace(self.focus, city=(self.city, *cities)[-1]), cargo=(self.cargo, *cargoes)[-1])

    @property
    def open_offer(self) -> Offer | None:
        return self.offer if self.offer and self.offer.base == self.plan else None

    def draft(
        self, *edits: Edit, base: Version | None = None, guessing: bool = False, disrupting: bool = False
    ) -> Draft:
        base = base or self.version
        draft = Draft(base.world, base.plan, base.focus, guessing, disrupting)
        for edit in edits:
            recognise(draft, edit)
        return draft

    def with_plan(self, plan: FlatPlan, focus: Focus | None = None, world: World | None = None) -> "Desk":
        desk = replace(self, plan=plan, focus=focus or self.focus, world=world or self.world)
        if (desk.plan, desk.world) == (self.plan, self.world):
            return desk
        return replace(
            desk,
            dispatched=False,
            committed=self.committed and desk.running,
            choosing=False,
            offer=None,
            rejected=(),
            first_offer=None,
            explored=None,
        )

    def next_turn(self) -> "Desk":
        """Undo goes one turn at a time, so the history grows here and not at each edit."""
        start = self.at_turn_start
        changed = start is not None and (start.plan, start.world) != (self.plan, self.world)
        return replace(
            self,
            past=(*self.past, start)[-UNDO_DEPTH:] if start and changed else self.past,
            future=() if changed else self.future,
            at_turn_start=self.version,
            changed_last_turn=changed,
            last_question=self.last_question if self.asked_this_turn else None,
            failures=self.failures + 1 if self.failed_this_turn else 0,
            asked_this_turn=False,
            failed_this_turn=False,
            checking=False,
            checked_last_turn=self.checking,
        )


def without_open_steps(plan: FlatPlan) -> FlatPlan:
    return replace(plan, steps=tuple(step for step in plan.steps if step.begun))
