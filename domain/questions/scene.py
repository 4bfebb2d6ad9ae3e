"""The plan on the table, as it stands and as the planner would complete it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from domain.binding.bound import nth
from domain.binding.draft import Draft, Focus, view_of
from domain.changes import apply
from domain.commands import Commands
from domain.descriptions import Part, Time
from domain.notes import Note, Notes, note
from domain.plan.constraints import Require
from domain.plan.edits import Refusal
from domain.plan.parts import Plan
from domain.plan.patterns import Pattern
from domain.plan.projection import Projection
from domain.plan.simulator import simulate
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
    unmatched: tuple[str, ...] = ()  # roles of the question that what it tells does not fit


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

    def shown(self, ref: Part) -> Plan:
        """An earlier plan, by its number or its finish; or with neither, the last before the one on the table."""
        if timed := self.finishing_at(ref.time):
            return timed
        others = [plan for plan in self.earlier if plan != self.plan]
        found = nth(self.earlier, ref.number) if ref.number and ref.number > 0 else others[-1:]
        if not found or ref.noun not in (None, "plan"):
            raise Refusal(note("no-such-plan", count=len(self.earlier)))
        return found[0]

    def finishing_at(self, time: Time | None) -> Plan | None:
        """The last plan shown that finishes then."""
        if time is None:
            return None
        return next((p for p in reversed(self.earlier) if time.fits(view_of(self.world, p).timetable.finish)), None)

    def supposing(self, commands: Commands) -> "Scene":
        """Raises the `Refusal` of a command that can't be supposed."""
        draft = self.draft()
        changes = tuple(replace(command, supposed=True) for command in commands if command.verb != "plan")
        if refusal := apply(draft, changes).refusal:
            raise refusal
        anew = any(command.has("anew") and command.verb == "plan" for command in commands)
        changed = replace(self, world=draft.world, plan=draft.plan, focus=draft.focus)
        return replace(changed, base=self.base or self, remarks=draft.notes, anew=anew)

    def attainable(self, anew: bool = True) -> bool | None:
        return attainable(self.world, self.plan, anew=anew, stop=self.stop)

    def planned(self, anew: bool = False) -> Planned | None:
        """The best plan that meets every order and rule. An engine that was asked for is given a real share."""
        found = self._planned(self.plan, anew)
        if found and view_of(self.world, found.plan).timetable.problems:
            return None  # a dictated "load all" can take the cars that the planner's own work was to have
        if not found or not (idlers := self.idlers(found.plan)):
            return found
        hauls = {Require(Pattern(engine=e)): Require(Pattern("go", e, loaded=True)) for e in idlers}
        limits = (replace(x, rule=hauls[x.rule]) if x.rule in hauls else x for x in self.plan.limits)
        better = self._planned(replace(self.plan, limits=tuple(limits)), anew)
        return replace(better, plan=replace(better.plan, limits=self.plan.limits)) if better else found

    @property
    def chosen(self) -> list[str]:
        """The engines that must be used."""
        return [engine for engine in self.world.homes if Require(Pattern(engine=engine)) in self.plan.constraints]

    def _planned(self, plan: Plan, anew: bool) -> Planned | None:
        """With an engine asked for to each order, those do it alone if they can."""
        tries = [self.withheld]
        if self.chosen and len(self.chosen) >= sum(not goal.made for goal in plan.goals):
            tries.insert(0, tuple(e for e in self.world.homes if e not in self.chosen or e in self.withheld))
        found = (plan_for(self.world, plan, anew=anew, without_engines=idle, stop=self.stop) for idle in tries)
        return next(filter(None, found), None)

    def idlers(self, plan: Plan) -> list[str]:
        """The engines that must be used, and that the planner sends out though every order is met without them."""

        def needed(engine: str) -> bool:
            flat = view_of(self.world, plan).flat
            steps = tuple(step for step in flat.steps if step.engine != engine or step.begun)
            table = simulate(self.world, replace(flat, steps=steps))
            return bool(table.problems) or not all(made.made and not made.late for made in table.deliveries)

        sent = [e for e in self.chosen if any(stop.planned for stop in plan.ahead(e)) and not plan.bare.moves(e)]
        return [engine for engine in sent if plan.goals and not needed(engine)]

    @cached_property
    def best(self) -> Planned | None:
        """With the dictated stops if it can; else without them; else the plan that misses least."""
        if not self.has_work:
            return None
        dictated = any(not stop.planned for stop in self.plan.stops) and not self.anew
        broken = bool(self.view.timetable.problems)
        found = self.planned(self.anew) or (self.planned(anew=True) if dictated and broken else None)
        return found or least_late(self.world, self.plan, anew=self.anew or broken, stop=self.stop)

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
