"""Proposals in both directions: weighing the other's, and getting a verdict on mine."""

from dataclasses import replace
from typing import Any

from domain.acts import PROPOSALS, Act, Kind
from trains.discourse.context import Context, Duty, Obligation, Proposal, Seat
from trains.discourse.grounding import units
from trains.discourse.intentions import intend, react
from trains.discourse.task import Agent, T


def awaiting_me(context: Context, before: float = float("inf")) -> Proposal | None:
    """The other's earliest proposal or verdict that I have not yet acted on."""
    waiting = [p for p in context.unaccepted if (p.by is Seat.OTHER or p.verdict) and (p.verdict or p.act).id < before]
    return min(waiting, key=lambda p: (p.verdict or p.act).id, default=None)


def overdue(context: Context) -> Act[Any] | None:
    """What I proposed or asked and the other has passed over. I come back to it once, or whenever I get the lead."""
    still_open = [act for act in (context.my_proposal, *(o.act for o in context.other_obligations)) if act]
    if any(act.id >= context.turn_began or act.id in context.reminded for act in still_open):
        return None
    return next((act for act in still_open if act.kind is not Kind.REQ_REPAIR), None)


def weigh(agent: Agent[T], proposal: Proposal) -> Agent[T]:
    context = replace(agent.context, unaccepted=tuple(p for p in agent.context.unaccepted if p != proposal))
    agent = Agent(agent.task, context)
    if proposal.verdict:
        return react(agent, agent.task.settle(proposal.act, proposal.verdict), proposal.verdict)
    # If my response is dropped unsaid, the proposal comes back as something to address.
    return react(agent, agent.task.consider(proposal.act), proposal.act, Obligation(Duty.ADDRESS, proposal.act))


def consider_proposals(agent: Agent[T]) -> Agent[T]:
    if proposal := awaiting_me(agent.context):
        return weigh(agent, proposal)
    mine = overdue(agent.context)
    assert mine
    context = replace(agent.context, reminded=(*agent.context.reminded, mine.id))
    if any(mine in unit.acts for unit in units(context, Seat.ME)):
        context = intend(context, Act(Kind.REQ_ACK, about=mine.id))
    again = Act(Kind.REQUEST, mine.content, about=mine.id) if mine.kind in PROPOSALS else mine
    return Agent(agent.task, intend(context, again))


def prune(agent: Agent[T]) -> Agent[T]:
    """Retract what events have overtaken, and release the other from obligations that are met or moot."""
    task, context = agent.task, agent.context
    proposals = tuple(p for p in context.unaccepted if p.by is Seat.OTHER or p.verdict or task.stands(p.act))
    undecided = {p.act.id for p in proposals if p.by is Seat.ME and not p.verdict}
    decided = {p.act.id for p in context.unaccepted if p.by is Seat.ME} - undecided
    owed = tuple(
        o
        for o in context.other_obligations
        if o.act.kind is Kind.REQ_REPAIR
        or o.act.about in undecided  # a request for a verdict lasts as long as its proposal
        or (o.act.about not in decided and task.stands(o.act))
    )
    still_open = undecided | {obligation.act.id for obligation in owed}
    context = replace(
        context,
        goals=task.goals,
        unaccepted=proposals,
        other_obligations=owed,
        commitments=tuple(commitment for commitment in context.commitments if task.stands(commitment.act)),
        reminded=tuple(number for number in context.reminded if number in still_open),
    )
    return Agent(task, context)
