"""Intended acts: forming them, uttering them, and dropping them."""

from dataclasses import replace
from typing import Any

from domain.acts import PROPOSALS, VERDICTS, Act, Kind
from trains.discourse.chaining import fire, forget, post
from trains.discourse.context import Context, Fact, Intention, Obligation, Proposal, Seat, Unit
from trains.discourse.grounding import advance, ground, units
from trains.discourse.obligations import oblige, push
from trains.discourse.operators import Phase
from trains.discourse.task import Agent, Reaction, T

ME, OTHER = Seat.ME, Seat.OTHER


def intend(context: Context, act: Act[Any], cause: Obligation | None = None) -> Context:
    if not act.id:
        act, context = replace(act, id=context.next_id), replace(context, next_id=context.next_id + 1)
    return post(replace(context, intended=(*context.intended, Intention(act, cause))), Fact("wants", ME, act))


def react(agent: Agent[T], reaction: Reaction[T], to: Act[Any] | None, cause: Obligation | None = None) -> Agent[T]:
    """Adopt the task's reaction to an act."""
    context = replace(agent.context, initiative=reaction.initiative or agent.context.initiative)
    for act in reaction.acts:
        context = intend(context, replace(act, about=to.id) if to else act, cause)
    return Agent(reaction.task, context)


def utter(agent: Agent[T]) -> Agent[T]:
    """Say what is intended, as far as the end of one instalment, and observe it like anything else that is said."""
    context = agent.context
    acts = [intention.act for intention in context.intended]
    acts = acts[: next((n + 1 for n, act in enumerate(acts) if is_instalment(act)), None)]
    context = replace(context, intended=context.intended[len(acts) :])
    if any(act.kind.level == "core" and act.kind not in VERDICTS for act in acts):
        context = _open_unit(context, tuple(act for act in acts if act.kind.level == "core"))
    for act in acts:
        spoken = fire(context, Phase.SPEAK, only=act)
        assert spoken, "the actor speaks only with the turn"
        context = _observe(replace(spoken, occurred=(*spoken.occurred, act)), act)
    earlier = [act for act in context.last_said if act.id >= context.turn_began]
    worth_repeating = [act for act in acts if act.content is not None and act.kind is not Kind.REPAIR]
    return Agent(agent.task, replace(context, last_said=(*earlier, *worth_repeating) or context.last_said))


def is_instalment(act: Act[Any]) -> bool:
    """Whether this is one part of a longer elaboration, after which the other may break in."""
    return act.kind is Kind.INFORM and act.argument is Kind.ELABORATE


def _open_unit(context: Context, acts: tuple[Act[Any], ...]) -> Context:
    under_way = units(context, ME, "1")
    kind = Kind.CONTINUE if under_way else Kind.INITIATE
    # The unit holds this exchange's acts only, so that it stays small if nobody ever acknowledges it.
    before = tuple(act for unit in under_way for act in unit.acts if act.id >= context.turn_began)
    unit = advance(Unit(ME, "1" if under_way else "S", (*before, *acts)), kind, ME)
    rest = tuple(other for other in context.ungrounded if other not in under_way)
    return replace(context, ungrounded=(*rest, unit), occurred=(*context.occurred, Act(kind)))


def _observe(context: Context, act: Act[Any]) -> Context:
    if act.kind in PROPOSALS:
        # The next plain assent must be unambiguous, so a new proposal retracts my older ones.
        older = {p.act.id for p in context.unaccepted if p.by is ME and not p.verdict}
        kept = (p for p in context.unaccepted if p.act.id not in older)
        owed = tuple(o for o in context.other_obligations if o.act.about not in older)
        context = replace(context, unaccepted=(*kept, Proposal(act, ME)), other_obligations=owed)
    elif act.kind is Kind.REQ_REPAIR:
        unclear = tuple(unit for unit in units(context, OTHER) if any(a.id == act.about for a in unit.acts))
        context = ground(context, unclear, act.kind, ME)
    elif act.kind in (Kind.REPAIR, Kind.REQ_ACK):
        context = ground(context, units(context, ME), act.kind, ME)
    return oblige(context, act, ME)


def drop(context: Context) -> Context:
    """What was left unsaid reverts to its cause: an obligation returns to the stack, and a goal is still a goal.

    A verdict stays intended, because the task has already acted on it.
    """
    settled = {i.act.about for i in context.intended if i.act.kind in (*VERDICTS, Kind.PROMISE)}
    kept = tuple(i for i in context.intended if i.act.about in settled and i.act.about)
    dropped = [intention for intention in context.intended if intention not in kept]
    context = forget(replace(context, intended=kept), *(Fact("wants", ME, intention.act) for intention in dropped))
    for intention in reversed(dropped):
        if intention.cause and intention.cause not in context.my_obligations:
            context = push(context, intention.cause)
    return context
