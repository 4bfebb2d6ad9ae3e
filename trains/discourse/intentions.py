"""Intended acts: forming them, uttering them, and dropping them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from domain.acts import PROPOSALS, VERDICTS, Act, Kind
from trains.discourse.chaining import fire, forget, post
from trains.discourse.context import Context, Fact, Intention, Obligation, Proposal, Seat
from trains.discourse.grounding import ground, initiate, units
from trains.discourse.obligations import is_response, observe, push, release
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
    if cause and not any(map(is_response, reaction.acts)):
        context, cause = release(context, cause, ME, "nothing to say") if _obliges(cause) else context, None
    for act in reaction.acts:
        context = intend(context, replace(act, about=to.id) if to else act, cause)
    return Agent(reaction.task, context)


def _obliges(cause: Obligation) -> bool:
    """A suggestion is a cause too, though it was never on the stack."""
    return cause.act.kind not in PROPOSALS and cause.act.kind not in VERDICTS


def utter(agent: Agent[T]) -> Agent[T]:
    """Say what is intended, as far as the end of one instalment, and observe it like anything else that is said."""
    now, left, reverting = _divided(agent.context.intended)
    context = replace(_revert(agent.context, reverting), intended=tuple(left))
    acts = [intention.act for intention in now]
    core = tuple(act for act in acts if act.kind.level == "core")
    if any(act.content is not None or act.kind not in VERDICTS for act in core):
        context = _open_unit(context, core)
    # An obligation left the stack with the intention, but it is only the utterance that meets it.
    unfinished = [intention.cause for intention in left]
    for cause in {i.cause.act.id: i.cause for i in now if i.cause and i.cause not in unfinished}.values():
        context = push(context, cause, ME) if _obliges(cause) else context
    for act in acts:
        spoken = fire(context, Phase.SPEAK, only=act)
        assert spoken, "the actor speaks only with the turn"
        context = _observe(replace(spoken, occurred=(*spoken.occurred, act)), act)
    earlier = [act for act in context.last_said if act.id >= context.turn_began]
    worth_repeating = [act for act in acts if act.content is not None and not is_repetition(act)]
    return Agent(agent.task, replace(context, last_said=(*earlier, *worth_repeating) or context.last_said))


def _divided(intended: tuple[Intention, ...]) -> tuple[list[Intention], list[Intention], list[Intention]]:
    """What is said now; what is left over, of the argumentation act that is being voiced; and what reverts."""
    end = next((n + 1 for n, intention in enumerate(intended) if is_instalment(intention.act)), len(intended))
    now, rest = list(intended[:end]), intended[end:]
    left = [intention for intention in rest if intention.act.about == now[-1].act.about]
    reverting = [i for i in rest if i not in left and i.cause and i.act.about not in _settled(intended)]
    return [*now, *(i for i in rest if i not in left and i not in reverting)], left, reverting


def _settled(intended: Sequence[Intention]) -> set[int]:
    """The acts that I have a verdict on. That can't revert, because the task has already acted on it."""
    return {i.act.about for i in intended if i.act.kind in (*VERDICTS, Kind.PROMISE)} - {0}


def is_instalment(act: Act[Any]) -> bool:
    """Whether this is one part of a longer elaboration, after which the other may break in."""
    return act.kind is Kind.INFORM and act.argument is Kind.ELABORATE


def is_repetition(act: Act[Any]) -> bool:
    return act.kind is Kind.REPAIR and act.argument is Kind.CLARIFY


def _open_unit(context: Context, acts: tuple[Act[Any], ...]) -> Context:
    under_way = units(context, ME, "1")[-1:]
    context = replace(context, occurred=(*context.occurred, Act(Kind.CONTINUE if under_way else Kind.INITIATE)))
    if not under_way:
        return initiate(context, acts, ME)
    # The unit holds this exchange's acts only, so that it stays small if nobody ever acknowledges it.
    before = tuple(act for act in under_way[0].acts if act.id >= context.turn_began)
    return ground(context, under_way, Kind.CONTINUE, ME, (*before, *acts))


def _observe(context: Context, act: Act[Any]) -> Context:
    if act.kind in PROPOSALS:
        # The next plain assent must be unambiguous, so a new proposal retracts my older ones.
        older = {p.act.id for p in context.unaccepted if p.by is ME and not p.verdict}
        context = replace(
            context, unaccepted=(*(p for p in context.unaccepted if p.act.id not in older), Proposal(act, ME))
        )
        for obligation in context.other_obligations:
            context = release(context, obligation, OTHER, "withdrawn") if obligation.act.about in older else context
    elif is_repetition(act):
        context = ground(context, (*units(context, ME, "2"), *units(context, OTHER, "4")), act.kind, ME)
    elif act.kind in (Kind.REPAIR, Kind.REQ_REPAIR, Kind.REQ_ACK):
        meant = [unit for unit in (*context.ungrounded, *context.grounded) if act.about in unit.numbers]
        context = ground(context, meant, act.kind, ME)
    return observe(context, act, ME)


def drop(context: Context) -> Context:
    """The other has broken in, so all that can revert does."""
    settled = _settled(context.intended)
    return _revert(context, [intention for intention in context.intended if intention.act.about not in settled])


def _revert(context: Context, dropped: list[Intention]) -> Context:
    """Each to its cause: an obligation returns to the stack, a suggestion waits again, and a goal is still a goal."""
    context = replace(context, intended=tuple(intention for intention in context.intended if intention not in dropped))
    context = forget(context, *(Fact("wants", ME, intention.act) for intention in dropped))
    for cause in {i.cause.act.id: i.cause for i in reversed(dropped) if i.cause}.values():
        waiting = (*context.unaccepted, Proposal(cause.act, OTHER))
        context = push(context, cause, ME) if _obliges(cause) else replace(context, unaccepted=waiting)
    return context
