"""The task's state: the shared plan, what is on the table, what is open, and how far the plan has run."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from domain.acts import Act
from domain.binding.draft import Draft, Focus, view_of
from domain.commands import Commands, Situation
from domain.notes import Notes, note
from domain.offers import Offer
from domain.plan.edits import AddGoal, AddLimit, Delay
from domain.plan.parts import Plan
from domain.plan.projection import Projection
from domain.plan.timetable import Timetable
from domain.planner import Stop, never
from domain.questions.review import missing_part
from domain.questions.scene import Scene
from domain.verbs import CHANGING
from domain.world import World
from nlg.typed_spelling import quoting
from trains.discourse import Context
from trains.freight.history import History, Version
from trains.freight.settings import Persona, Settings

Disruption = AddGoal | AddLimit | Delay


@dataclass(frozen=True)
class Pending:
    """My question, of which there is one at a time: for a value, for a yes or a no, or for a choice of engine."""

    kind: Literal["value", "check", "choice"]
    commands: Commands = ()  # those that wait for the value, or that a yes stands for
    role: str | None = None  # of the value; None where a name is to be mended
    otherwise: Commands = ()  # what a no stands for

    @property
    def holds_a_change(self) -> bool:
        return bool(self.role or self.kind == "check") and any(command.mood in CHANGING for command in self.commands)


@dataclass(frozen=True)
class Proposals:
    latest: Offer | None = None  # for the present plan
    open: bool = False  # the latest has had no verdict
    shown: tuple[Plan, ...] = ()  # all that I have proposed, so that any can be had back
    rejected: tuple[Plan, ...] = ()
    previous: Plan | None = None  # what I proposed before the terms last changed
    unsaid: tuple[Act[object], ...] = ()  # the rest of one that the user broke into
    stalled: bool = False  # I have nothing more to propose
    asked: tuple[str, ...] | None = None  # the flags of a request for a whole plan
    choice_put: bool = False  # I have asked which engine to use
    failing: bool = False  # I have said that the orders and rules can't all be met


@dataclass(frozen=True)
class Running:
    dispatched: bool = False  # the plan as it now stands has been assented to
    committed: bool = False  # I have promised to meet the goals, whatever happens to the plan
    assessed: bool = False  # I have told the risks of the disrupted plan
    held: bool = False  # I have been told not to dispatch it
    scenario: int | None = None  # the seed of disruptions that are still to be drawn
    disruptions: tuple[tuple[float, Disruption], ...] = ()
    news: Notes = ()  # what has happened that I have not told


@dataclass(frozen=True)
class Memory:
    """Turns count from the greeting, which is 0."""

    turn: int = -1
    last: Commands = ()  # of the last line that changed, supposed or asked something
    before_last: Version | None = None  # if it was a change, and there has been no other since
    spoken: tuple[str, str] = ("", "")  # the mood and verb of the very last command
    supposition: Commands = ()  # made with `if`
    explored: Commands = ()  # what the last question supposed
    failed_in: int = -9  # the last turn in which something was not understood, or was refused
    trace: Notes = ()  # how the actor came to say what it last said
    owed: Notes = ()  # remarks that answer no act: on words passed over, or on a question that is dropped
    recalled: int = 0  # the last promise of the user's that I have brought up


@dataclass(frozen=True)
class FreightState:
    world: World
    plan: Plan
    focus: Focus = field(default_factory=Focus)
    settings: Settings = field(default_factory=Settings)
    history: History = field(default_factory=History)
    proposals: Proposals = field(default_factory=Proposals)
    running: Running = field(default_factory=Running)
    memory: Memory = field(default_factory=Memory)
    pending: Pending | None = None
    stop: Stop = field(default=never, compare=False)  # says when to give up planning
    discourse: Context = field(default_factory=Context, compare=False)  # as this turn began

    @cached_property
    def view(self) -> Projection:
        return view_of(self.world, self.plan)

    @property
    def timetable(self) -> Timetable:
        return self.view.timetable

    @property
    def under_way(self) -> bool:
        return self.running.committed or self.running.dispatched or bool(self.plan.begun)

    @cached_property
    def scene(self) -> Scene:
        """Of the shared plan."""
        return Scene(
            self.world, self.plan, self.focus, self.stop, self.under_way, self.withheld, earlier=self.proposals.shown
        )

    @property
    def proposed(self) -> Scene:
        """Of my open proposal, or else of the shared plan. Deadlines that it offers to move have not moved yet."""
        offer = self.open_offer
        if offer is None:
            return self.scene
        goals = self.plan.goals if offer.question.topic == "ask-late" else offer.plan.goals
        return self.scene.with_plan(replace(offer.plan, goals=goals))

    def draft(self) -> Draft:
        proposal = self.proposals.latest.plan if self.proposals.latest else None
        dictated = {stop.id for stop in self.plan.stops if not stop.planned}
        builds_on_it = proposal and dictated <= {stop.id for stop in proposal.stops}
        return Draft(self.view, self.focus, proposal=proposal if builds_on_it else None, running=self.under_way)

    @property
    def version(self) -> Version:
        return Version(self.world, self.plan, self.focus, self.running.dispatched, self.running.committed)

    @property
    def open_offer(self) -> Offer | None:
        return self.proposals.latest if self.proposals.open else None

    @property
    def situation(self) -> Situation:
        pending, supposed = self.pending, self.memory.supposition or self.memory.explored
        lacking = "value" if missing_part(self.plan.goals) else "nothing"
        left = pending.kind if pending else "supposition" if supposed else "proposal" if self.open_offer else lacking
        return Situation(left, *self.memory.spoken)

    @property
    def delivered(self) -> bool:
        return self.timetable.complete and all(goal.made for goal in self.plan.goals)

    @property
    def withheld(self) -> tuple[str, ...]:
        """The engine that a reluctant assistant keeps for itself."""
        engines = tuple(self.world.homes)
        return engines[-1:] if self.settings.persona is Persona.RELUCTANT and len(engines) > 1 else ()

    def proposing(self, **changes: Any) -> "FreightState":
        return replace(self, proposals=replace(self.proposals, **changes))

    def carrying_out(self, **changes: Any) -> "FreightState":
        return replace(self, running=replace(self.running, **changes))

    def remembering(self, **changes: Any) -> "FreightState":
        return replace(self, memory=replace(self.memory, **changes))

    def attending(self, **changes: Any) -> "FreightState":
        return replace(self, focus=replace(self.focus, **changes))

    def unasking(self, restated: Commands = ()) -> "FreightState":
        """Without my question. If a change waited on it, and is not among those restated, that will be said."""
        pending = self.pending
        waiting = pending.commands if pending and pending.holds_a_change else ()
        waiting = tuple(c for c in waiting if c.mood in CHANGING and c not in restated)
        remarks = [note("dropped-question", words=quoting(waiting))] * bool(waiting)
        return replace(self, pending=None).remembering(owed=(*self.memory.owed, *remarks))

    def with_plan(self, plan: Plan, focus: Focus | None = None, world: World | None = None) -> "FreightState":
        """A change to the plan overtakes my proposals, the assent to it, and what was supposed of it."""
        plan = replace(plan, next_id=max(plan.next_id, self.plan.next_id))
        state = replace(self, plan=plan, focus=focus or self.focus, world=world or self.world)
        if (state.plan, state.world) == (self.plan, self.world):
            return state
        old = self.proposals
        previous = old.latest.plan if old.latest else old.previous
        previous = previous if state.world.tracks == self.world.tracks else None  # its times would be other ones
        proposals = Proposals(shown=old.shown, previous=previous, asked=old.asked, choice_put=old.choice_put)
        running = replace(self.running, dispatched=False, assessed=False)
        memory = replace(self.memory, supposition=(), explored=(), before_last=None)
        return replace(state, proposals=proposals, running=running, memory=memory)

    def at(self, version: Version) -> "FreightState":
        state = self.with_plan(version.plan, version.focus, version.world)
        return state.carrying_out(dispatched=version.dispatched, committed=version.committed, assessed=False)

    def starting(self, amends: bool) -> "FreightState":
        """What a line's changes are made on. One that amends the last starts from where that did."""
        return self.at(self.memory.before_last) if amends and self.memory.before_last else self

    def next_turn(self) -> "FreightState":
        return replace(self.remembering(turn=self.memory.turn + 1), history=self.history.next_turn(self.version))
