"""Observing the other speaker. Core acts are joint acts: they have no effect until they are acknowledged."""

from dataclasses import replace
from typing import Any

from domain.acts import PROPOSALS, VERDICTS, Act, Kind, Utterance
from trains.discourse.chaining import fire, post
from trains.discourse.context import Context, Duty, Fact, Proposal, Seat, Unit
from trains.discourse.grounding import ground, units
from trains.discourse.intentions import drop, intend
from trains.discourse.obligations import POLAR, link, meet, oblige, oblige_to_repair
from trains.discourse.operators import REQUESTS, Phase
from trains.discourse.task import Agent, T
from trains.discourse.uptake import abandon, take_up

ME, OTHER = Seat.ME, Seat.OTHER


def hear(agent: Agent[T], utterance: Utterance[Any]) -> Agent[T]:
    """The agent once it has heard an utterance. `context.occurred` then lists its acts on all levels."""
    context = agent.context.afresh()
    if [act.kind for act in utterance.acts] == [Kind.REQUEST_TURN]:
        return Agent(agent.task, replace(post(context, Fact("request_turn", OTHER)), occurred=utterance.acts))
    heard: list[Act[Any]] = [] if context.turn is OTHER else [Act(Kind.TAKE_TURN)]
    if context.turn is not OTHER:
        context = _give_way(context)
    context = replace(context, turn_began=context.next_id)
    silent = not utterance.acts and not utterance.trouble
    if not silent or utterance.keeps_turn:
        context, acts = take_up(*_numbered(context, utterance))
        context = post(context, *(Fact("asserted", OTHER, act) for act in acts if act.kind is Kind.INFORM))
        heard += acts
    else:
        context = abandon(context)
        context = context if units(context, OTHER, "1") else replace(context, initiative=ME, reminded=())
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


def _numbered(context: Context, utterance: Utterance[Any]) -> tuple[Context, list[Act[Any]]]:
    """Each act with its number and its links. Trouble initiates a unit, and does no more."""
    acts, supposed = list[Act[Any]](), context
    trouble = (Act(Kind.INITIATE, part, words=str(getattr(part, "words", ""))) for part in utterance.trouble)
    for act in (*utterance.acts, *trouble):
        act = link(supposed, replace(act, id=context.next_id + len(acts)), OTHER)
        if act.kind in VERDICTS and (mine := context.my_proposal) and not _answers_question(context, act):
            act = replace(act, also=(*act.also, mine.id))
        acts.append(act)
        supposed = meet(supposed, act, OTHER)
    return replace(context, next_id=context.next_id + len(acts)), acts


def _answers_question(context: Context, verdict: Act[Any]) -> bool:
    return any(o.act.id == verdict.about and o.duty in POLAR for o in context.other_obligations)


def acknowledge(agent: Agent[T], unit: Unit) -> Agent[T]:
    """Decide to acknowledge a unit. That grounds it, and its core acts take effect."""
    task, context = agent.task, ground(agent.context, (unit,), Kind.ACK, ME)
    if context.policy.grounds:
        asked = tuple(fact.act.id for fact in context.memory if fact.predicate == "awaits_ack" and fact.act)
        context = intend(context, Act(Kind.ACK, about=unit.acts[0].id, also=(*unit.numbers[1:], *asked)))
    context = replace(context, memory=tuple(fact for fact in context.memory if fact.predicate != "awaits_ack"))
    acts, incorrect = [act for act in unit.acts if act.kind.level == "core"], []
    for act in acts:
        if act.kind is Kind.INFORM:
            believer = task.believe(act)
            task = task if believer is None else believer
            incorrect += [act] if believer is None else []
        context = meet(_negotiated(context, act), act, OTHER)
    # One utterance is one push: its first act goes on top, so that its acts are addressed in the order said.
    for act in reversed(acts):
        context = oblige_to_repair(context, act) if act in incorrect else oblige(context, act, OTHER)
    return Agent(task, post(context, *(Fact("requested", OTHER, act) for act in acts if act.kind in REQUESTS)))


def _negotiated(context: Context, act: Act[Any]) -> Context:
    if act.kind in VERDICTS and (mine := context.my_proposal) and not _answers_question(context, act):
        return replace(
            context, unaccepted=tuple(replace(p, verdict=act) if p.act == mine else p for p in context.unaccepted)
        )
    if act.kind in (*PROPOSALS, *VERDICTS):
        return replace(context, unaccepted=(*context.unaccepted, Proposal(act, OTHER)))
    if act.kind is Kind.PROMISE and any(
        o.act.id == act.about and o.duty is not Duty.ADDRESS for o in context.other_obligations
    ):
        return replace(context, initiative=OTHER)  # the answer is put off, so I must not ask again
    return context
