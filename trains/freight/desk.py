"""What the dispatcher has before it: the shared plan, and what it remembers of the talk about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from domain.acts import Act
from domain.meaning import Clause, Question
from domain.notes import Notes, Offer
from domain.plan.edits import AddGoal, AddLimit, Delay
from domain.plan.parts import Plan
from domain.plan.projection import Projection, project
from domain.plan.steps import FlatPlan
from domain.plan.timetable import Timetable
from domain.planner import Completion, complete, feasible, never
from domain.resolve import Focus, Resolution, resolve
from domain.world import World
from trains.discourse import Context
from trains.freight.expectation import Choice, Confirmation, Expectation, Missing, Verdict
from trains.freight.history import History, Version
from trains.freight.settings import Persona, Settings

Disruption = AddGoal | AddLimit | Delay
_project = lru_cache(maxsize=16)(project)  # a desk is copied many times in a turn, mostly with the same plan


@dataclass(frozen=True)
class Proposals:
    """Mine, for the present plan."""

    latest: Offer | None = None
    open: bool = False  # the latest has had no verdict
    first: Offer | None = None
    rejected: tuple[Plan, ...] = ()
    previous: Plan | None = None  # what I proposed before the terms last changed
    unsaid: tuple[Act[object], ...] = ()  # the rest of one that the user broke into
    stalled: bool = False  # I have nothing more to propose
    whole: bool = False  # I have been asked for a whole plan, and not the next step
    choice_put: bool = False  # I have asked which engine to use


@dataclass(frozen=True)
class Running:
    dispatched: bool = False  # the plan as it now stands has been assented to
    committed: bool = False  # I have promised to meet the goals, whatever happens to the plan
    assessed: bool = False  # I have told the risks of the disrupted plan
    scenario: int | None = None  # the seed of disruptions that are still to be drawn
    disruptions: tuple[tuple[float, Disruption], ...] = ()
    news: Notes = ()  # what has happened that I have not told


@dataclass(frozen=True)
class Memory:
    """Turns count from the greeting, which is 0."""

    turn: int = -1
    question: Question | None = None  # the last that was asked
    asked_in: int = -9
    explored: Version | None = None  # what it supposed
    failed_in: int = -9  # the last turn in which something was not understood
    trace: Notes = ()  # how the actor came to say what it last said
    resting: Notes = ()  # what I have yet to say about a question that the user declined
    recalled: int = 0  # the last promise of the user's that I have brought up


@dataclass(frozen=True)
class Desk:
    world: World
    plan: Plan
    focus: Focus = field(default_factory=Focus)
    settings: Settings = field(default_factory=Settings)
    history: History = field(default_factory=History)
    proposals: Proposals = field(default_factory=Proposals)
    running: Running = field(default_factory=Running)
    memory: Memory = field(default_factory=Memory)
    asked: Missing | Choice | Confirmation | None = None
    stop: Callable[[], bool] = field(default=never, compare=False)  # says when to give up planning
    discourse: Context = field(default_factory=Context, compare=False)  # as this turn began

    @cached_property
    def view(self) -> Projection:
        return replace(_project(self.world, self.plan), plan=self.plan)

    @property
    def timetable(self) -> Timetable:
        return self.view.timetable

    @property
    def flat(self) -> FlatPlan:
        return self.view.flat

    @cached_property
    def attainable(self) -> bool | None:
        """Whether the goals can be met if the open stops are planned afresh; None if that is too hard to tell."""
        return self.feasible(self.plan.bare)

    def feasible(self, plan: FlatPlan) -> bool | None:
        return feasible(self.world, plan, stop=self.stop)

    def complete(self, plan: FlatPlan) -> Completion | None:
        return complete(self.world, plan, stop=self.stop)

    @property
    def version(self) -> Version:
        return Version(self.world, self.plan, self.focus)

    @property
    def open_offer(self) -> Offer | None:
        return self.proposals.latest if self.proposals.open else None

    @property
    def in_view(self) -> "Desk":
        """While a proposal is open, questions are about that."""
        offer = self.open_offer
        if offer is None or offer.world:
            return self
        return self.with_plan(offer.plan).attending(engines=self.focus.engines if self.plan.stops else (), call=None)

    @property
    def expectation(self) -> Expectation | None:
        """A question of mine comes before the proposal that it interrupts. An order that I merely refused does not."""
        asks = self.asked is not None and not (isinstance(self.asked, Missing) and self.asked.role is None)
        return Verdict(self.open_offer) if self.open_offer and not asks else self.asked

    @property
    def last_question(self) -> Question | None:
        """If that is what the user last said."""
        return self.memory.question if self.memory.asked_in >= self.memory.turn - 1 else None

    @property
    def dictating(self) -> bool:
        return self.focus.dictating

    @property
    def delivered(self) -> bool:
        return self.timetable.complete and all(goal.made for goal in self.plan.goals)

    @property
    def withheld(self) -> str | None:
        """The engine that a reluctant assistant keeps for itself."""
        engines = list(self.world.homes)
        return engines[-1] if self.settings.persona is Persona.RELUCTANT and len(engines) > 1 else None

    def proposing(self, **changes: Any) -> "Desk":
        return replace(self, proposals=replace(self.proposals, **changes))

    def carrying_out(self, **changes: Any) -> "Desk":
        return replace(self, running=replace(self.running, **changes))

    def remembering(self, **changes: Any) -> "Desk":
        return replace(self, memory=replace(self.memory, **changes))

    def attending(self, **changes: Any) -> "Desk":
        return replace(self, focus=replace(self.focus, **changes))

    def resolve(self, clauses: Sequence[Clause] = (), supposing: bool = False) -> Resolution:
        latest = self.proposals.latest
        offered = self.with_plan(latest.plan).flat.moving_engines if latest else ()
        return resolve(self.view, self.focus, clauses, offered, supposing)

    def with_plan(self, plan: Plan, focus: Focus | None = None, world: World | None = None) -> "Desk":
        """A change to the plan overtakes my proposals, the assent to it, and what was supposed of it."""
        desk = replace(self, plan=plan, focus=focus or self.focus, world=world or self.world)
        if (desk.plan, desk.world) == (self.plan, self.world):
            return desk
        old = self.proposals
        previous = old.latest.plan if old.latest else old.previous
        proposals = Proposals(previous=previous, whole=old.whole, choice_put=old.choice_put)
        committed = self.running.committed and bool(plan.begun)
        running = replace(self.running, dispatched=False, assessed=False, committed=committed)
        return replace(desk, proposals=proposals, running=running, memory=replace(self.memory, explored=None))

    def at(self, version: Version) -> "Desk":
        return self.with_plan(version.plan, version.focus, version.world)

    def next_turn(self) -> "Desk":
        turn = self.memory.turn + 1
        lapsed = isinstance(self.asked, Confirmation) and self.asked.turn < turn - 1
        history = self.history.next_turn(self.version)
        return replace(self.remembering(turn=turn), history=history, asked=None if lapsed else self.asked)
