"""A state of format 1 as one of today. Its desk was one flat record, with flags where there are now turn numbers."""

from dataclasses import replace
from typing import Any

from domain.meaning import Clause, Slot, Unknown
from domain.notes import Note
from domain.world import World
from trains.conversation import State
from trains.discourse import Agent, Context
from trains.freight import Freight
from trains.freight.desk import Desk, Memory, Proposals, Running
from trains.freight.expectation import Choice, Confirmation, Missing
from trains.freight.history import History, Version
from trains.freight.settings import Initiative, Persona, Settings
from trains.problems import Problem
from trains.store.format1 import discourse, meanings
from trains.store.format1.plans import Plans, disruption, flat
from trains.store.format1.raw import Raw, unchanged, unpacked
from trains.store.parts import Source
from trains.store.snapshot import RAILWAY

TURN = 1  # only the distance between turns matters
ASKS = {"which-engine": "engine", "where-to": "to", "which-cargo": "cars", "which-goal": "ref"}


def read_state(data: Raw, source: Source) -> State:
    state = unpacked(data, source)
    raw = state["agent"]["task"]["desk"]
    plans = Plans(unchanged(RAILWAY, raw["world"]))
    present = plans.version(raw)
    context = discourse.context(state["agent"].get("context", {}), plans)
    history = History(
        past=tuple(map(plans.version, raw.get("past", ()))),
        future=tuple(map(plans.version, raw.get("future", ()))),
        start=plans.version(raw["at_turn_start"]) if "at_turn_start" in raw else None,
        just_changed=raw.get("changed_last_turn", False),
    )
    desk = Desk(
        world=present.world,
        plan=present.plan,
        focus=present.focus,
        settings=_settings(raw),
        history=history,
        proposals=_proposals(raw, plans),
        running=_running(raw, present.world),
        memory=_memory(raw, plans),
        asked=_asked(raw, context, present, history.start),
    )
    flags = {name: state[name] for name in ("held", "paused", "instalments") if name in state}
    return State(Agent(Freight(desk), context), **flags)


def _settings(raw: Raw) -> Settings:
    if task := raw.get("problem"):
        task = Problem(task["id"], task["task"], unchanged(RAILWAY, task["world"]), flat(task["plan"]))
    return Settings(task, Initiative(raw.get("mode", "mixed")), Persona(raw.get("persona", "helpful")))


def _proposals(raw: Raw, plans: Plans) -> Proposals:
    is_open = "offer" in raw and raw["offer"]["base"] == raw["plan"]
    return Proposals(
        latest=discourse.offer(raw["offer"], plans) if is_open else None,
        open=is_open,
        first=discourse.offer(raw["first_offer"], plans) if "first_offer" in raw else None,
        rejected=tuple(plans.plan(plan) for plan in raw.get("rejected", ())),
        unsaid=tuple(discourse.act(act, plans) for act in raw.get("unsaid", ())),
        stalled=raw.get("stalled") == raw["plan"],
        whole=raw.get("wants_whole_plan", False),
        choice_put=raw.get("choice_put", False),
    )


def _running(raw: Raw, world: World) -> Running:
    return Running(
        dispatched=raw.get("dispatched", False),
        committed=raw.get("committed", False),
        assessed=raw.get("assessed") == raw["plan"],
        scenario=raw.get("scenario"),
        disruptions=tuple((time, disruption(edit)) for time, edit in raw.get("disruptions", ())),
        news=discourse.notes(raw.get("news", ()), world),
    )


def _memory(raw: Raw, plans: Plans) -> Memory:
    def turn_of(this_turn: str, the_last: str) -> int:
        return TURN if raw.get(this_turn) else TURN - 1 if raw.get(the_last) else Memory.asked_in

    return Memory(
        turn=TURN,
        question=meanings.question(raw["last_question"]) if "last_question" in raw else None,
        asked_in=turn_of("asked_this_turn", "last_question"),
        explored=plans.version(raw["explored"]) if "explored" in raw else None,
        failed_in=turn_of("failed_this_turn", "failures"),
        trace=discourse.notes(raw.get("trace", ()), plans.world),
    )


def _asked(
    raw: Raw, context: Context, present: Version, start: Version | None
) -> Missing | Choice | Confirmation | None:
    """Several things could be waited for at once. The one that the user has been asked about comes first."""
    if raw.get("checking") and start:
        return Confirmation(present, start, TURN)
    pending = tuple(map(meanings.order, raw.get("focus", {}).get("pending", ())))
    asking = [owed.act.content for owed in context.other_obligations] + [i.act.content for i in context.intended]
    topics = [said[0].topic for said in asking if isinstance(said, tuple) and said and isinstance(said[0], Note)]
    role = next((ASKS[topic] for topic in topics if topic in ASKS), None)
    if raw.get("choosing") and not present.focus.chosen and not (pending and role):
        return Choice()
    if not pending:
        return None
    unknown = next((topic.removeprefix("no-such-") for topic in topics if topic.startswith("no-such-")), None)
    return Missing((_with_gap(pending[0], unknown) if unknown else pending[0], *pending[1:]), role)


def _with_gap(clause: Clause, kind: Any) -> Clause:
    """A name that named nothing was left out of its order. Now it has a slot, which the answer mends."""
    if kind == "cargo":
        amount = next(iter(clause.cars), None)
        others = replace(clause.without("cars"), frame="move" if clause.frame == "any" else clause.frame)
        return others.adding(Slot("cars", Unknown(kind, amount)))
    role = "engine" if kind == "engine" else "to" if clause.frame in ("move", "any") else "at"
    return clause.adding(Slot("via" if role == "to" and clause.has("to") else role, Unknown(kind)))
