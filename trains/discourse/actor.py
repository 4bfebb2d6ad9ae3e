"""The discourse actor: Figure 3 of Traum and Allen (1994), one pass at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic

from domain.acts import PROPOSALS, Act, Kind
from trains.discourse.chaining import fire, post
from trains.discourse.context import Context, Duty, Fact, Seat
from trains.discourse.grounding import ground, units
from trains.discourse.hearing import acknowledge
from trains.discourse.intentions import intend, react, utter
from trains.discourse.negotiation import awaiting_me, consider_proposals, overdue, prune, weigh
from trains.discourse.obligations import RULES, pop, release
from trains.discourse.operators import REQUESTS, Phase
from trains.discourse.policy import Source
from trains.discourse.task import Agent, Restating, T

ME, OTHER = Seat.ME, Seat.OTHER


@dataclass(frozen=True)
class Pass(Generic[T]):
    """One pass of the loop: the line of Figure 3 that fired, and the agent on either side of it."""

    line: int
    before: Agent[T]
    after: Agent[T]


def figure_3(agent: Agent[T], long_pause: bool) -> tuple[int, Agent[T]] | None:
    """The first source that has something to do, does it. The paper's order is that of `SOURCES`."""
    for source in agent.context.policy.order:
        if source is not Source.TURN:
            line, address = SOURCES[source]
            if done := address(agent):
                return line, done
        elif agent.context.turn is not ME:
            return without_the_turn(agent, long_pause)
        elif not agent.context.policy.grounds and (done := take_for_granted(agent)):
            return 8, done
    return 13, release_turn(agent)


def step(agent: Agent[T], long_pause: bool = False) -> Pass[T] | None:
    """One pass, or None when no line fires."""
    if (result := figure_3(Agent(agent.task, agent.context.afresh()), long_pause)) is None:
        return None
    return Pass(result[0], agent, prune(result[1]))


def run(agent: Agent[T], long_pause: bool = False) -> Iterator[Pass[T]]:
    """Passes, until the turn is the other's. Taking the turn ends a pause."""
    while done := step(agent, long_pause):
        yield done
        agent, long_pause = done.after, long_pause and done.after.context.turn is not ME


def address_obligations(agent: Agent[T]) -> Agent[T] | None:
    """Lines 2-3. If my goals come first, a proposal that serves them is the end of my turn."""
    context = agent.context
    led = [act for act in _own_moves(context) if act.id >= context.turn_began and not act.about]
    return respond(agent) if context.my_obligations and not (led and context.policy.puts_goals_first) else None


def generate(agent: Agent[T]) -> Agent[T] | None:
    """Lines 5-6. A lone acknowledgement waits to be joined with an acceptance that is still to come."""
    context = agent.context
    can_wait = all(intention.act.kind is Kind.ACK for intention in context.intended) and awaiting_me(context)
    return utter(agent) if context.intended and not can_wait else None


def address_grounding(agent: Agent[T]) -> Agent[T] | None:
    """Lines 7-8: repair, acknowledge the other's material, or ask for mine to be acknowledged."""
    context = agent.context
    if context.my_obligations and context.my_obligations[0].duty is Duty.REPAIR:  # only where line 3 ranks lower
        return respond(agent)
    in_hand = {intention.act.about for intention in context.intended if intention.act.kind is not Kind.ACK}
    if theirs := [unit for unit in units(context, OTHER, "1") if in_hand.isdisjoint(unit.numbers)]:
        return acknowledge(agent, theirs[0])
    mine = None if context.intended else overdue(context)
    if mine and any(mine in unit.acts and unit.last is not Kind.REQ_ACK for unit in units(context, ME, "1")):
        return Agent(agent.task, intend(context, Act(Kind.REQ_ACK, about=mine.id)))
    return None


def negotiate(agent: Agent[T]) -> Agent[T] | None:
    """Lines 9-10. With no sense of obligation, I take a request as a proposal, and answer only to get mine accepted."""
    context = agent.context
    if context.policy.feels_obliged or not context.my_obligations:
        return consider_proposals(agent)
    owed = context.my_obligations[0]
    if owed.duty in (Duty.ADDRESS, Duty.REPAIR) or (context.my_proposal and agent.task.builds_on_proposals(owed.act)):
        return respond(agent)
    return Agent(agent.task, _passed_over(context, "serves no goal"))


def address_goals(agent: Agent[T]) -> Agent[T] | None:
    """Lines 11-12. With a proposal or a question of mine open, the next move is the other's: I may only report."""
    context = agent.context
    progress = agent.task.pursue(leading=context.initiative is ME and not _own_moves(context))
    return react(agent, progress, None) if progress else None


SOURCES: dict[Source, tuple[int, Callable[[Agent[Any]], Agent[Any] | None]]] = {
    Source.OBLIGATIONS: (3, address_obligations),
    # Line 4, Source.TURN: the rest wait until I have the turn.
    Source.INTENTIONS: (6, generate),
    Source.GROUNDING: (8, address_grounding),
    Source.NEGOTIATION: (10, negotiate),
    Source.GOALS: (12, address_goals),
}


def release_turn(agent: Agent[T]) -> Agent[T]:
    """Line 13."""
    released = fire(post(agent.context, Fact("wants_act_of", OTHER)), Phase.RELEASE)
    assert released, "give-turn-1 matches whenever I have the turn"
    return Agent(agent.task, released)


def without_the_turn(agent: Agent[T], long_pause: bool) -> tuple[int, Agent[T]] | None:
    """Lines 14-17."""
    context = agent.context
    taken = replace(context, turn_began=context.next_id, occurred=(Act(Kind.TAKE_TURN),))
    if context.turn is None:
        return 15, Agent(agent.task, post(taken, Fact("turn", ME)))
    heard = [RULES.get(act.kind, ("",))[0] for unit in units(context, OTHER, "1") for act in unit.acts]
    if long_pause or (context.policy.interrupts and ("hearer" in heard or context.intended)):
        return 17, Agent(agent.task, post(taken, Fact("give_turn", OTHER)))
    return None


def respond(agent: Agent[T]) -> Agent[T]:
    """Form the intention to meet my newest obligation, which takes it off the stack."""
    task, obligation = agent.task, agent.context.my_obligations[0]
    act = obligation.act
    if act.kind is Kind.INITIATE and not agent.context.policy.grounds:
        return Agent(task, _passed_over(agent.context, "not grounded"))
    # "Send it to Bath; when does it arrive?" cannot be answered before the first part is settled.
    if task.builds_on_proposals(act) and (earlier := awaiting_me(agent.context, before=act.id)):
        return weigh(agent, earlier)
    context = pop(agent.context, obligation, ME)
    if act.kind is Kind.REQ_REPAIR:
        said = tuple(said.id for said in context.last_said)
        part = task.restate(act, context.last_said) if isinstance(task, Restating) else None
        repair = Act(Kind.REPAIR, part or context.last_said, about=act.id, argument=Kind.CLARIFY, also=said)
        # Saying it again is coming back to it, so no reminder follows.
        reminded = (*context.reminded, *said, *(said.about for said in context.last_said))
        return Agent(task, intend(replace(context, reminded=reminded), repair, obligation))
    if obligation.duty is Duty.REPAIR:
        return react(Agent(task, context), task.repair(act), act, obligation)
    if Fact("requested", OTHER, act) in context.memory:
        context = post(context, Fact("wants_to_serve", ME, act))
    reaction = task.consider(act) if obligation.duty is Duty.ADDRESS else task.answer(act)
    return react(Agent(task, context), reaction, act, obligation)


def take_for_granted(agent: Agent[T]) -> Agent[T] | None:
    """With no grounding, what I heard takes effect unacknowledged, and what I did not understand is lost."""
    unit = next(iter(units(agent.context, OTHER, "1")), None)
    if unit and unit.unclear:
        return Agent(agent.task, ground(agent.context, [unit], Kind.CANCEL, OTHER))
    return acknowledge(agent, unit) if unit else None


def _passed_over(context: Context, reason: str) -> Context:
    owed = context.my_obligations[0]
    memory = tuple(fact for fact in context.memory if fact != Fact("requested", OTHER, owed.act))
    return release(replace(context, memory=memory), owed, ME, reason)


def _own_moves(context: Context) -> list[Act[Any]]:
    """What I have put to the other, or am about to, and have had no response to."""
    unsaid = [i.act for i in context.intended if i.act.kind in (*PROPOSALS, *REQUESTS)]
    return [act for act in (context.my_proposal, *(o.act for o in context.other_obligations), *unsaid) if act]
