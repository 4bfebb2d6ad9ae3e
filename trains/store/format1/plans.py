"""Format 1 kept a plan as one list of steps, and pointed into it by position."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from typing import TypeVar

from domain.plan.constraints import Constraint
from domain.plan.edits import AddGoal, AddLimit, Delay
from domain.plan.lifting import named
from domain.plan.parts import Limit, Plan, Stop, Work
from domain.plan.projection import Projection, project
from domain.plan.running import advanced
from domain.plan.steps import FlatPlan, Goal
from domain.resolve import Focus
from domain.world import World
from trains.freight.desk import Disruption
from trains.freight.history import Version
from trains.store.format1.raw import Raw, unchanged
from trains.store.snapshot import GOAL, RAILWAY, RULES, STEP, SUBGOAL

P = TypeVar("P", Goal, Limit, Stop, Work)


def rule(raw: Raw) -> Constraint:
    constraint: Constraint = unchanged(RULES[raw["$"]], raw)
    return constraint


def flat(raw: Raw) -> FlatPlan:
    return FlatPlan(
        goals=unchanged(GOAL, raw.get("goals", ())),
        constraints=tuple(map(rule, raw.get("constraints", ()))),
        subgoals=unchanged(SUBGOAL, raw.get("subgoals", ())),
        steps=unchanged(STEP, raw.get("steps", ())),
        now=raw.get("now", 0),
    )


class Plans:
    """Names the parts of one conversation's plans. A part has the same id in each, since undo is told from a diff."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._ids: dict[Hashable, int] = {}

    def plan(self, raw: Raw, world: World | None = None) -> Plan:
        world = world or self.world
        plan = self._renumbered(named(world, flat(raw)))
        return replace(plan, goals=advanced(project(world, plan), plan.now).goals) if plan.begun else plan

    def version(self, raw: Raw) -> Version:
        """Of an undo version, or of the desk itself."""
        world = unchanged(RAILWAY, raw["world"])
        plan = self.plan(raw["plan"], world)
        return Version(world, plan, replace(_focus(raw.get("focus", {}), project(world, plan)), cargo=raw.get("cargo")))

    def _renumbered(self, plan: Plan) -> Plan:
        ids: dict[int, int] = {}
        alike = Counter[Hashable]()
        terms = {goal.id: (goal.cargo, goal.to) for goal in plan.goals} | {x.id: (x.rule,) for x in plan.limits}
        for id, key in terms.items():
            alike[key] += 1
            ids[id] = self._id(key, alike[key])
        # Lower ids have first claim on cars and track, so a stop or work keeps its id only if all before it do.
        doings = {s.id: (s.engine, s.city) for s in plan.stops} | {
            work.id: (work.action, work.car, work.cargo) for stop in plan.stops for work in stop.work
        }
        last = 0
        for id in sorted(doings):
            ids[id] = last = self._id(last, doings[id])

        def new(parts: tuple[P, ...]) -> tuple[P, ...]:
            return tuple(replace(part, id=ids[part.id]) for part in parts)

        return replace(
            plan,
            goals=new(plan.goals),
            limits=new(plan.limits),
            stops=tuple(replace(stop, work=new(stop.work)) for stop in new(plan.stops)),
            begun=tuple(replace(step, part=ids[step.part]) for step in plan.begun),
            next_id=len(self._ids) + 1,
        )

    def _id(self, *key: Hashable) -> int:
        return self._ids.setdefault(key, len(self._ids) + 1)


def _focus(raw: Raw, view: Projection) -> Focus:
    last = raw.get("last", "")
    goals = tuple(goal.id for n, goal in enumerate(view.plan.goals) if n in raw.get("goals", ()))
    steps = tuple(dict.fromkeys(step.part for step in view.flat.steps[raw.get("since", 0) :]))
    limits = tuple(limit.id for limit in view.plan.limits[-1:])
    recent = {"step": (steps, goals), "limit": (limits, goals, steps)}.get(last, (goals, steps))
    return Focus(
        engines=raw.get("engines", ()),
        call=raw.get("stop"),
        city=raw.get("city"),
        recent=tuple(filter(None, recent)),
        last=last,
        guessed=raw.get("guessed"),
        chosen=(raw["chosen"],) if "chosen" in raw else (),
    )


def disruption(raw: Raw) -> Disruption:
    """A scenario drew one constraint, one engine's delay, or an order for one car."""
    if raw["$"] == "limit":
        return AddLimit(rule(raw["constraints"][0]))
    if raw["$"] == "delay":
        return Delay(raw["engines"]["names"][0], raw["hours"])
    [order] = raw["orders"]
    return AddGoal(Goal(order["cars"][0]["cargo"], 1, order["to"][0]))
