"""The discourse actor: Figure 3 of Traum and Allen (1994), one pass at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic

from domain.acts import Act, Kind
from trains.discourse.chaining import fire, post
from trains.discourse.context import Context, Duty, Fact, Seat
from trains.discourse.grounding import units
from trains.discourse.hearing import acknowledge
from trains.discourse.intentions import intend, react, utter
from trains.discourse.negotiation import awaiting_me, consider_proposals, overdue, prune, weigh
from trains.discourse.operators import Phase
from trains.discourse.task import Agent, Reaction, T

ME, OTHER = Seat.ME, Seat.OTHER


@dataclass(frozen=True)
class Pass(Generic[T]):
    """One pass of the loop: the line of Figure 3 that fired, and the agent on either side of it."""

    line: int
    before: Agent[T]
    after: Agent[T]


def figure_3(agent: Agent[T], long_pause: bool) -> tuple[int, Agent[T]] | None:
    context = agent.context
    if context.my_obligations:
        return 3, address_obligation(agent)
    if context.turn is ME:
        if context.intended and not lone_acknowledgement_can_wait(context):
            return 6, utter(agent)
        if ungrounded := units(context, OTHER, "1"):
            return 8, acknowledge(agent, ungrounded[0])
        if awaiting_me(context) or overdue(context):
            return 10, consider_proposals(agent)
        if progress := address_goals(agent):
            return 12, react(agent, progress, None)
        return 13, release_turn(agent)
    if context.turn is None:
        return 15, take_turn(agent, Fact("turn", ME))
    if long_pause:
        return 17, take_turn(agent, Fact("give_turn", OTHER))
    return None


def step(agent: Agent[T], long_pause: bool = False) -> Pass[T] | None:
    """One pass, or None when no line fires."""
    fresh = Agent(agent.task, replace(agent.context, fired=(), occurred=()))
    if (result := figure_3(fresh, long_pause)) is None:
        return None
    return Pass(result[0], agent, prune(result[1]))


def run(agent: Agent[T], long_pause: bool = False) -> Iterator[Pass[T]]:
    """Passes, until the turn is the other's. Taking the turn ends a pause."""
    while done := step(agent, long_pause):
        yield done
        agent, long_pause = done.after, long_pause and done.after.context.turn is not ME


def address_obligation(agent: Agent[T]) -> Agent[T]:
    task, context = agent.task, agent.context
    obligation, *rest = context.my_obligations
    act = obligation.act
    # "Send it to Bath; when does it arrive?" cannot be answered before the first part is settled.
    if task.builds_on_proposals(act) and (earlier := awaiting_me(context, before=act.id)):
        return weigh(agent, earlier)
    context = replace(context, my_obligations=tuple(rest))
    if act.kind is Kind.REQ_REPAIR:
        repeat = Act(Kind.REPAIR, context.last_said, about=act.id, argument=Kind.CLARIFY)
        # Saying it again is coming back to it, so no reminder follows.
        context = replace(context, reminded=(*context.reminded, *(said.id for said in context.last_said)))
        return Agent(task, intend(context, repeat, obligation))
    if obligation.duty is Duty.REPAIR:
        return react(Agent(task, context), task.repair(act), act, obligation)
    if Fact("requested", OTHER, act) in context.memory:
        context = post(context, Fact("wants_to_serve", ME, act))
    reaction = task.consider(act) if obligation.duty is Duty.ADDRESS else task.answer(act)
    return react(Agent(task, context), reaction, act, obligation)


def lone_acknowledgement_can_wait(context: Context) -> bool:
    """It can be joined with an acceptance that is still to come."""
    return all(intention.act.kind is Kind.ACK for intention in context.intended) and bool(awaiting_me(context))


def address_goals(agent: Agent[T]) -> Reaction[T] | None:
    # With a proposal or a question of mine open, the next move is the other's: I may report, but not lead on.
    context = agent.context
    waiting = context.my_proposal or context.other_obligations
    return agent.task.pursue(leading=context.initiative is ME and not waiting)


def release_turn(agent: Agent[T]) -> Agent[T]:
    released = fire(post(agent.context, Fact("wants_act_of", OTHER)), Phase.RELEASE)
    assert released, "give-turn-1 matches whenever I have the turn"
    return Agent(agent.task, released)


def take_turn(agent: Agent[T], chance: Fact) -> Agent[T]:
    context = replace(agent.context, turn_began=agent.context.next_id, occurred=(Act(Kind.TAKE_TURN),))
    return Agent(agent.task, post(context, chance))
