"""Format 1 kept a plan as one list of steps, and pointed into it by position."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from typing import TypeVar

from domain.plan.lifting import named
from domain.plan.parts import Limit, Plan, Stop, Work
from domain.plan.projection import Projection, project
from domain.plan.running import advanced
from domain.plan.steps import Goal
from domain.world import World
from trains.store.blobs import Sink, Source
from trains.store.old.old_rules import rules
from trains.store.snapshot import PLAN_FIELDS, TERMS, WORLD
from trains.turn import Json

P = TypeVar("P", Goal, Limit, Stop, Work)


def terms(raw: Json) -> Json:
    return raw | {"constraints": [{rule["$"]: rule} for rule in raw.get("constraints", ())]}


class Plans:
    """Names the parts of one conversation's plans. A part has the same id in each, since undo is told from a diff."""

    def __init__(self, world: Json, source: Source) -> None:
        self.world: World = WORLD.read(world, source)
        self.source = source
        self._ids: dict[Hashable, int] = {}

    def plan(self, raw: Json) -> Json:
        return self._lifted(raw, self.world)[0]

    def version(self, raw: Json) -> Json:
        """Of an undo version, or of the desk itself."""
        plan, view = self._lifted(raw["plan"], WORLD.read(raw["world"], self.source))
        focus = _focus(raw.get("focus", {}), view) | {"cargo": raw.get("cargo")}
        return {"world": raw["world"], "plan": plan, "focus": focus}

    def _lifted(self, raw: Json, world: World) -> tuple[Json, Projection]:
        """The stops are found by today's simulator, which needs today's rules."""
        old = terms(raw)["constraints"]
        flat = TERMS.read(raw | {"constraints": [rules(rule, world)[0] for rule in old]}, self.source)
        view = project(world, self._renumbered(named(world, flat)))
        plan = replace(view.plan, goals=advanced(view, flat.now).goals) if view.plan.begun else view.plan
        limits = [{"id": limit.id, "rule": rule} for limit, rule in zip(plan.limits, old, strict=True)]
        return PLAN_FIELDS.write(plan, Sink(world, {})) | {"limits": limits}, view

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


def _focus(raw: Json, view: Projection) -> Json:
    last = raw.get("last", "")
    goals = [goal.id for n, goal in enumerate(view.plan.goals) if n in raw.get("goals", ())]
    steps = list(dict.fromkeys(step.part for step in view.flat.steps[raw.get("since", 0) :]))
    limits = [limit.id for limit in view.plan.limits[-1:]]
    recent = {"step": (steps, goals), "limit": (limits, goals, steps)}.get(last, (goals, steps))
    return raw | {
        "engines": raw.get("engines", []),
        "call": raw.get("stop"),
        "recent": list(filter(None, recent)),
        "last": last,
        "chosen": [raw["chosen"]] if "chosen" in raw else [],
    }


def disruption(raw: Json) -> Json:
    """A scenario drew one constraint, one engine's delay, or an order for one car."""
    if raw["$"] == "limit":
        return {"limit": {"rule": terms(raw)["constraints"][0]}}
    if raw["$"] == "delay":
        return {"delay": {"engine": raw["engines"]["names"][0], "hours": raw["hours"]}}
    [order] = raw["orders"]
    return {"goal": {"goal": {"cargo": order["cars"][0]["cargo"], "count": 1, "to": order["to"][0]}}}
