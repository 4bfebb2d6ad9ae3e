"""The JSON form of a turn. It is public: fields may be added, but never renamed or dropped."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.acts import Act, Kind
from domain.binding.picking import described
from domain.plan.constraints import Forbid
from domain.plan.parts import Plan
from domain.plan.patterns import Pattern
from domain.plan.steps import Action
from domain.plan.timetable import Delivery, Event, Timetable
from domain.world import World
from nlg import realise
from trains.discourse import Context, Pass, Seat
from trains.discourse.argumentation import spans
from trains.discourse.context import Entry, Unit
from trains.freight import Freight
from trains.freight.state import FreightState
from trains.gloss import gloss
from trains.turn import Json

SPEAKERS = {Seat.ME: "system", Seat.OTHER: "user", None: "nobody"}
LINES = {
    3: "address obligations",
    6: "generate an utterance",
    8: "address grounding",
    10: "consider proposals",
    12: "address goals",
    13: "release the turn",
    15: "take the free turn",
    17: "take the turn unasked",
}


def _hours(time: float | None) -> float | None:
    return None if time is None else int(time) if time == int(time) else time


def act_json(act: Act[Any], world: World) -> Json:
    return {"kind": str(act.kind), "level": act.kind.level, "content": gloss(act, world), "id": act.id}


def acts_json(acts: Sequence[Act[Any]], world: World, numbers: Iterator[int]) -> list[Json]:
    """An argumentation act is listed after the acts that it spans. Acts that were only implied are numbered here."""
    listed = [
        act_json(act, world)
        | {"id": act.id or next(numbers), "words": act.words.strip(), "responds_to": list(act.responds_to)}
        for act in acts
    ]
    return listed + [
        act_json(Act(kind, id=next(numbers)), world) | {"words": "", "responds_to": [], "spans": members}
        for kind, members in spans(acts)
    ]


def unit_json(unit: Unit, during: Seat) -> Json:
    return {
        "id": unit.id,
        "by": SPEAKERS[unit.initiator],
        "kind": str(unit.last),
        "state": unit.state,
        "path": unit.path,
        "acts": list(unit.numbers),
        "during": SPEAKERS[during],
    }


def entry_json(entry: Entry) -> Json:
    return {
        "type": str(entry.obligation.duty),
        "by": SPEAKERS[entry.holder],
        "from": entry.obligation.act.id,
        "fate": "met" if entry.met_by else "dropped" if entry.dropped else "raised",
        "met_by": entry.met_by or None,
        "reason": entry.dropped or None,
    }


def context_json(context: Context, world: World) -> Json:
    def stack(obligations: Sequence[Any]) -> list[Json]:
        return [{"type": str(o.duty), "content": gloss(o.act, world), "from": o.act.id} for o in obligations]

    return {
        "turn": SPEAKERS[context.turn],
        "obligations": {"system": stack(context.my_obligations), "user": stack(context.other_obligations)},
        "intended": [act_json(intention.act, world) for intention in context.intended],
        "ungrounded": [
            act_json(act, world) | {"by": SPEAKERS[unit.initiator], "state": unit.state, "unit": unit.id}
            for unit in context.ungrounded
            for act in unit.acts
        ],
        "unaccepted": [act_json(p.act, world) | {"by": SPEAKERS[p.by]} for p in context.unaccepted],
        "goals": list(context.goals),
        "commitments": stack(context.commitments),
        "user_commitments": stack(context.other_commitments),
        "policy": context.policy.name,
        "initiative": SPEAKERS[context.initiative],
        "wants_turn": context.wants_turn,
    }


def _goal_json(made: Delivery, world: World) -> Json:
    goal = made.goal
    times = {name: _hours(getattr(goal, name)) for name in ("by", "not_before", "unload_by", "start")}
    return {
        "id": goal.id,
        "cargo": goal.cargo,
        "car": goal.car or world.car_for.get(goal.cargo or ""),
        "count": goal.count,
        "to": goal.to,
        "arrives": _hours(made.time),
        "delivered": goal.made,
        **times,
        "unload": goal.unload,
        "text": realise(goal, world),
    }


def step_json(event: Event, world: World) -> Json:
    step = event.step
    common = {"action": str(step.action), "engine": step.engine, "start": _hours(event.start), "end": _hours(event.end)}
    if step.action is Action.MOVE:
        late = round(event.end - event.start - world.neighbours[step.at][step.to or ""], 9)
        cars = [{"car": cars.car, "cargo": cars.cargo, "count": cars.count} for cars in event.cars]
        return common | {"from": step.at, "to": step.to, "cars": cars} | ({"late": _hours(late)} if late else {})
    return common | {
        "at": step.at,
        "car": step.car or world.car_for[step.cargo or ""],
        "cargo": step.cargo,
        "count": step.count,
    }


def _steps_json(timetable: Timetable, world: World) -> list[Json]:
    return [step_json(event, world) for event in timetable.events if event.step.action is not Action.WAIT]


def _stops_json(state: FreightState) -> Json:
    stops: dict[str, list[Json]] = {}
    for stop in state.plan.stops:
        parts = {stop.id, *(work.id for work in stop.work)}
        events = [event for event in state.timetable.events if event.step.part in parts]
        arrival = next((event.end for event in reversed(events) if event.step.to), None)
        work = [
            step_json(event, state.world) for event in events if event.step.action not in (Action.MOVE, Action.WAIT)
        ]
        if stop.engine:
            stops.setdefault(stop.engine, []).append(
                {"id": stop.id, "city": stop.city, "arrives": _hours(arrival), "work": work}
            )
    return stops


def _closed_tracks(plan: Plan) -> list[list[str]]:
    """Those that are closed to every train at this moment."""
    bans = [
        rule
        for rule in plan.bare.limits(Forbid)
        if rule.pattern == Pattern(origin=rule.pattern.origin, to=rule.pattern.to)
    ]
    shut = [rule.pattern for rule in bans if any(start <= plan.now for start, _ in rule.closed(plan.now)[:1])]
    return [list(filter(None, (pattern.origin, pattern.to))) for pattern in shut if pattern.origin or pattern.to]


def plan_json(state: FreightState) -> Json:
    plan, timetable, world = state.plan, state.timetable, state.world
    return {
        "goals": [_goal_json(made, world) for made in timetable.deliveries],
        "steps": _steps_json(timetable, world),
        "stops": _stops_json(state),
        "complete": timetable.complete,
        "finish": _hours(timetable.finish) if timetable.complete else None,
        "proposed": _steps_json(state.proposed.view.timetable, world) if state.open_offer else [],
        "constraints": [realise(described(plan, limit.id), world) for limit in plan.limits],
        "closed": _closed_tracks(plan),
        "subgoals": [realise(subgoal, world) for subgoal in plan.subgoals],
        "dispatched": state.running.dispatched,
        "now": _hours(plan.now),
    }


def _items(context: Context) -> list[str]:
    """Everything on the context's stacks and lists, one line each."""
    return [
        *(f"system obligation: {obligation.duty}" for obligation in context.my_obligations),
        *(f"user obligation: {obligation.duty}" for obligation in context.other_obligations),
        *(f"intended: {intention.act.kind}" for intention in context.intended),
        *(f"ungrounded: {act.kind}" for unit in context.ungrounded for act in unit.acts),
        *(f"unaccepted: {proposal.act.kind}" for proposal in context.unaccepted),
        *(f"goal: {goal}" for goal in context.goals),
        *(f"commitment: {commitment.duty}" for commitment in context.commitments),
        *(f"user commitment: {commitment.duty}" for commitment in context.other_commitments),
    ]


def pass_json(done: Pass[Freight]) -> Json:
    world = done.after.task.state.world
    before, after = _items(done.before.context), _items(done.after.context)
    for item in list(before):
        if item in after:
            before.remove(item)
            after.remove(item)
    return {
        "line": done.line,
        "does": LINES[done.line],
        "operators": list(done.after.context.fired),
        "pushed": after,
        "popped": before,
        "context": context_json(done.after.context, world),
    }


def understood(heard: Sequence[Act[Any]]) -> str:
    unclear = any(act.kind is Kind.INITIATE and act.content is not None for act in heard)
    clear = any(act.kind.level == "core" for act in heard)
    return "full" if not unclear else "partial" if clear else "none"
