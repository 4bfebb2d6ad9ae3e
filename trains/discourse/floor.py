"""Events that are no utterance, yet bear on who speaks: news from the task, and the other falling silent."""

from dataclasses import replace

from trains.discourse.chaining import forget, post
from trains.discourse.context import Fact, Seat
from trains.discourse.intentions import react
from trains.discourse.task import Agent, T


def notice(agent: Agent[T], other_is_speaking: bool) -> Agent[T]:
    """The task has changed by itself. What it has to report waits for the turn, which I ask for if I must."""
    context = agent.context.afresh()
    still_open = (
        context.unaccepted or context.other_obligations or any(u.initiator is Seat.OTHER for u in context.ungrounded)
    )
    if not (other_is_speaking or still_open):
        return Agent(agent.task, forget(context, Fact("turn", Seat.OTHER)) if not context.wants_turn else context)
    agent = Agent(agent.task, context)
    reaction = agent.task.pursue(leading=False)
    return react(agent, reaction, None) if reaction else agent


def be_given_turn(agent: Agent[T]) -> Agent[T]:
    """The other has stopped, without a word, while I was asking for the turn."""
    context = replace(agent.context.afresh(), turn_began=agent.context.next_id)
    return Agent(agent.task, post(context, Fact("give_turn", Seat.OTHER)))
