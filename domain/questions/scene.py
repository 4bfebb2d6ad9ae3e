"""The plan on the table, as it stands and as the planner would complete it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from domain.binding.draft import Draft, Focus, view_of
from domain.changes import apply
from domain.commands import Commands
from domain.notes import Note, Notes
from domain.plan.constraints import Require
from domain.plan.parts import Plan
from domain.plan.patterns import Pattern
from domain.plan.projection import Projection
from domain.planner import Planned, Stop, attainable, least_late, never, plan_for
from domain.world import World


@dataclass(frozen=True)
class Answer:
    notes: Sequence[Note]
    holds: bool | None = None  # of a yes/no question
    supposed: Commands = ()  # what `say adopt` would make real
    engines: tuple[str, ...] = ()  # what "it" and "there" then mean
    city: str | None = None
    parts: tuple[int, ...] = ()  # the orders or rules that it lists


@dataclass(frozen=True)
class Scene:
    world: World
    plan: Plan
    focus: Focus = field(default_factory=Focus)
    stop: Stop = field(default=never, compare=False)
    running: bool = False
    withheld: tuple[str, ...] = ()  # engines that the assistant keeps back
    base: "Scene | None" = None  # of a supposition: the plan as it stands
    remarks: Notes = ()  # and what its commands had to say
    earlier: tuple[Plan, ...] = ()  # the plans that have been shown
    anew: bool = False

    @property
    def supposed(self) -> bool:
        return self.base is not None

    @cached_property
    def view(self) -> Projection:
        return view_of(self.world, self.plan)

    @property
    def has_work(self) -> bool:
        """Whether there is anything for the planner to do."""
        return self.plan.bare.has_definite_goal or bool(self.view.timetable.unmet and self.plan.stops)

    def draft(self) -> Draft:
        return Draft(self.view, self.focus, running=self.running)

    def with_plan(self, plan: Plan) -> "Scene":
        return replace(self, plan=plan)

    def supposing(self, commands: Commands) -> "Scene":
        """Raises the `Refusal` of a command that can't be supposed."""
        draft = self.draft()
        changes = tuple(replace(command, supposed=True) for command in commands if command.verb != "plan")
        if refusal := apply(draft, changes).refusal:
            raise refusal
        anew = any(command.has("anew") and command.verb == "plan" for command in commands)
        return replace(
            self,
            world=draft.world,
            plan=draft.plan,
            focus=draft.focus,
            base=self.base or self,
            remarks=draft.notes,
            anew=anew,
        )

    def attainable(self, anew: bool = True) -> bool | None:
        return attainable(self.world, self.plan, anew=anew, stop=self.stop)

    def planned(self, anew: bool = False) -> Planned | None:
        """The best plan that meets every order and rule. An engine that was asked for does its job alone, if it can."""
        rules = self.plan.bare.limits(Require)
        chosen = {rule.pattern.engine for rule in rules if rule.pattern == Pattern(engine=rule.pattern.engine)}
        tries = [self.withheld]
        if chosen and len(chosen) >= sum(not goal.made for goal in self.plan.goals):
            tries.insert(
                0, tuple(engine for engine in self.world.homes if engine not in chosen or engine in self.withheld)
            )
        found = (plan_for(self.world, self.plan, anew=anew, without_engines=idle, stop=self.stop) for idle in tries)
        return next(filter(None, found), None)

    @cached_property
    def best(self) -> Planned | None:
        """With the dictated stops if it can; else without them; else the plan that misses least."""
        if not self.has_work:
            return None
        dictated = any(not stop.planned for stop in self.plan.stops) and not self.anew
        found = self.planned(self.anew) or (
            self.planned(anew=True) if dictated and self.view.timetable.problems else None
        )
        return found or least_late(
            self.world, self.plan, anew=self.anew or bool(self.view.timetable.problems), stop=self.stop
        )

    @cached_property
    def full(self) -> Projection:
        """A plan that is complete is taken as it stands, unless it is only supposed."""
        if self.view.timetable.complete and not self.supposed:
            return self.view
        return view_of(self.world, self.best.plan) if self.best else self.view

    @property
    def works(self) -> bool:
        """Whether every order and rule is met, once it is completed."""
        table = self.full.timetable
        met = all(made.made and not made.late for made in table.deliveries if made.goal.definite)
        return met and not table.problems and not (table.unmet and self.has_work)
