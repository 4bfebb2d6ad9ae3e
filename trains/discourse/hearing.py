"""Observing the other speaker. Core acts are joint acts: they have no effect until they are acknowledged."""

from dataclasses import replace
from typing import Any

from domain.acts import PROPOSALS, VERDICTS, Act, Kind, Utterance
from trains.discourse.chaining import fire, post
from trains.discourse.context import Context, Duty, Fact, Proposal, Seat, Unit
from trains.discourse.grounding import advance, ground, units
from trains.discourse.intentions import drop, intend
from trains.discourse.obligations import oblige, oblige_to_repair
from trains.discourse.operators import REQUESTS, Phase
from trains.discourse.task import Agent, T

ME, OTHER = Seat.ME, Seat.OTHER


def hear(agent: Agent[T], utterance: Utterance[Any]) -> Agent[T]:
    """The agent once it has heard an utterance. `context.occurred` then lists its acts on all levels."""
    context = replace(agent.context, fired=(), occurred=())
    if [act.kind for act in utterance.acts] == [Kind.REQUEST_TURN]:
        return Agent(agent.task, replace(post(context, Fact("request_turn", OTHER)), occurred=utterance.acts))
    heard: list[Act[Any]] = [] if context.turn is OTHER else [Act(Kind.TAKE_TURN)]
    if context.turn is not OTHER:
        context = _give_way(context)
    # What I asked them to repair is now repaired or given up. Either way this utterance takes its place.
    context = ground(context, units(context, OTHER, "2"), Kind.CANCEL, OTHER)
    owed = tuple(obligation for obligation in context.other_obligations if obligation.duty is not Duty.REPAIR)
    context = replace(context, other_obligations=owed, turn_began=context.next_id)
    silent = not utterance.acts and not utterance.trouble
    if not silent or utterance.keeps_turn:
        context = _take_in(context, utterance, heard)
    elif not units(context, OTHER, "1"):
        context = replace(context, initiative=ME, reminded=())
    if utterance.keeps_turn:
        heard.append(Act(Kind.KEEP_TURN))
    else:
        heard.append(Act(Kind.ASSIGN_TURN if silent else Kind.RELEASE_TURN))
        context = post(context, *([Fact("silent", OTHER)] if silent else []), Fact("give_turn", OTHER))
    return Agent(agent.task, replace(context, occurred=tuple(heard)))


def _give_way(context: Context) -> Context:
    # One operator only, before the intentions are dropped: an unsaid repair would seize the turn straight back.
    context = replace(context, memory=(*context.memory, Fact("take_turn" if context.turn else "turn", OTHER)))
    return post(drop(fire(context, Phase.ALWAYS) or context))


def _take_in(context: Context, utterance: Utterance[Any], heard: list[Act[Any]]) -> Context:
    said = [*utterance.acts, *(Act(Kind.INITIATE, trouble) for trouble in utterance.trouble)]
    acts = [replace(act, id=context.next_id + n) for n, act in enumerate(said)]
    context = replace(context, next_id=context.next_id + len(acts))
    acts, unclear = acts[: len(utterance.acts)], acts[len(utterance.acts) :]
    kinds = {act.kind for act in acts}

    # A relevant next utterance acknowledges mine by itself.
    if Kind.REQ_REPAIR in kinds:
        context = ground(context, units(context, ME), Kind.REQ_REPAIR, OTHER)
    elif acts and units(context, ME):
        context = ground(context, units(context, ME), Kind.ACK, OTHER)
        heard += [] if Kind.ACK in kinds else [Act(Kind.ACK)]

    # A line that continues a held turn is interpreted together with it, so its acts replace the unit's.
    under_way = units(context, OTHER, "1")
    context = ground(context, under_way, Kind.CANCEL, OTHER)
    if core := tuple(act for act in acts if act.kind.level == "core"):
        kind = Kind.CONTINUE if under_way else Kind.INITIATE
        unit = advance(Unit(OTHER, "1" if under_way else "S", core), kind, OTHER)
        context = replace(context, ungrounded=(*context.ungrounded, unit))
        context = post(context, *(Fact("asserted", OTHER, act) for act in core if act.kind is Kind.INFORM))
        heard.append(Act(kind))
    for act in acts:
        if act.kind is Kind.REQ_REPAIR:
            context = oblige(context, act, OTHER)
        elif act.kind in (Kind.CANCEL, Kind.REQ_ACK) and not context.intended:
            context = intend(context, Act(Kind.ACK, about=act.id))
    for act in reversed(unclear):
        context = oblige_to_repair(replace(context, ungrounded=(*context.ungrounded, Unit(OTHER, "1", (act,)))), act)
    heard += [*acts, *unclear]
    return context


def acknowledge(agent: Agent[T], unit: Unit) -> Agent[T]:
    """Decide to acknowledge a unit. That grounds it, and its core acts take effect."""
    task, context = agent.task, ground(agent.context, (unit,), Kind.ACK, ME)
    context = intend(context, Act(Kind.ACK, about=unit.acts[0].id))
    incorrect = []
    for act in unit.acts:
        if act.kind is Kind.INFORM:
            believer = task.believe(act)
            task = task if believer is None else believer
            incorrect += [act] if believer is None else []
        elif act.kind in VERDICTS and (mine := context.my_proposal):
            judged = (replace(p, verdict=act) if p.act == mine else p for p in context.unaccepted)
            context = replace(context, unaccepted=tuple(judged))
        elif act.kind in (*PROPOSALS, *VERDICTS):
            context = replace(context, unaccepted=(*context.unaccepted, Proposal(act, OTHER)))
    # One utterance is one push: its first act goes on top, so that its acts are addressed in the order said.
    for act in reversed(unit.acts):
        context = oblige_to_repair(context, act) if act in incorrect else oblige(context, act, OTHER)
    return Agent(task, post(context, *(Fact("requested", OTHER, act) for act in unit.acts if act.kind in REQUESTS)))
