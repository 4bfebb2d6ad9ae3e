"""Proposals in both directions: weighing the other's, and getting a verdict on mine."""

from dataclasses import replace
from typing import Any

from domain.acts import PROPOSALS, Act, Kind
from trains.discourse.context import Context, Duty, Obligation, Proposal, Seat
from trains.discourse.grounding import units
from trains.discourse.intentions import intend, react
from trains.discourse.obligations import release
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


def consider_proposals(agent: Agent[T]) -> Agent[T] | None:
    if proposal := awaiting_me(agent.context):
        return weigh(agent, proposal)
    if (mine := overdue(agent.context)) is None:
        return None
    context = replace(agent.context, reminded=(*agent.context.reminded, mine.id))
    kind = Kind.REQUEST if mine.kind in PROPOSALS else mine.kind
    return Agent(
        agent.task,
        intend(
            context, Act(kind, mine.content, about=mine.id, argument=None if mine.kind in PROPOSALS else mine.argument)
        ),
    )


def prune(agent: Agent[T]) -> Agent[T]:
    """Withdraw the proposals, questions and promises of mine that events have overtaken."""
    task, context = agent.task, agent.context
    proposals = tuple(p for p in context.unaccepted if p.by is Seat.OTHER or p.verdict or task.stands(p.act))
    undecided = {p.act.id for p in proposals if p.by is Seat.ME and not p.verdict}
    decided = {p.act.id for p in context.unaccepted if p.by is Seat.ME} - undecided
    for owed in context.other_obligations:
        # A request for a verdict lasts as long as its proposal.
        lasts = owed.duty is Duty.REPAIR or owed.act.about in undecided or _being_answered(context, owed)
        if not lasts and (owed.act.about in decided or not task.stands(owed.act)):
            context = release(context, owed, Seat.OTHER, "withdrawn")
    still_open = undecided | {obligation.act.id for obligation in context.other_obligations}
    mine = tuple(commitment for commitment in context.commitments if task.stands(commitment.act))
    # To accept my proposal is to join in it, for as long as I am carrying it out.
    joint = {a.about for a in (*(o.act for o in mine), *(i.act for i in context.intended))}
    joint |= {(p.verdict or p.act).id for p in proposals}
    context = replace(
        context,
        goals=task.goals,
        unaccepted=proposals,
        commitments=mine,
        other_commitments=tuple(
            o for o in context.other_commitments if o.act.kind is Kind.PROMISE or o.act.id in joint
        ),
        reminded=tuple(number for number in dict.fromkeys(context.reminded) if number in still_open),
    )
    return Agent(task, context)


def _being_answered(context: Context, owed: Obligation) -> bool:
    return any(owed.act.id in act.responds_to for unit in units(context, Seat.OTHER, "1") for act in unit.acts)
