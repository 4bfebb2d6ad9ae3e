"""A line as a reply to what I last said: an answer, a repair, or no more than a sign that it was heard."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind, Utterance
from domain.meaning import Change, Clause
from domain.resolve import completed
from trains.discourse.context import Duty
from trains.freight.desk import Desk
from trains.freight.expectation import Missing
from trains.freight.talk.repairs import suggested_names

# The slots that answer each of my questions about a goal, and those that keep each kind of promise.
ANSWERS = {
    "ask-goal": ("cars", "to"),
    "ask-cargo": ("cars",),
    "ask-count": ("cars",),
    "ask-destination": ("to", "at"),
    "ask-choice": ("engine",),
}
PROMISED = {"about-time": ("by", "time"), "about-place": ("to",), "about-count": ("cars", "more", "less")}


def in_context(desk: Desk, utterance: Utterance[Any]) -> Utterance[Any]:
    acts, question = list[Act[Any]](), _put_to_the_user(desk, Duty.INFORM_REF, Duty.CHECK_IF)
    for act in utterance.acts:
        if question and _answers(desk, question, act) and not any(earlier.about for earlier in acts):
            # Like a stated need, an answer both informs and suggests a change to the plan.
            acts.append(replace(act, kind=Kind.INFORM, about=question.id, argument=Kind.QUESTION_AND_ANSWER))
            if act.kind is not Kind.INFORM and isinstance(act.content, Change):
                acts.append(replace(act, kind=Kind.SUGGEST))
        elif act.kind is Kind.PROMISE and question:
            acts.append(replace(act, about=question.id))
        elif act.kind is Kind.ACCEPT and len(utterance.acts) == 1 and _only_heard(desk, act.content):
            acts.append(Act(Kind.ACK, words=act.words))
        else:
            acts.append(replace(act, volunteered=act.kind is Kind.INFORM))
    promises = [owed.act for owed in desk.discourse.other_commitments]
    acts = [replace(act, also=tuple(p.id for p in promises if _keeps(act, p))) for act in acts]
    repair = [Act[Any](Kind.REPAIR, words=acts[0].words if acts else "")] * _repairs(desk, utterance)
    return replace(utterance, acts=(*repair, *acts))


def wants_name(desk: Desk) -> bool:
    """Whether I have asked for a city or an engine."""
    question = _put_to_the_user(desk, Duty.INFORM_REF)
    if isinstance(desk.asked, Missing):
        return desk.asked.role in ("to", "at", "from", "via", "engine")
    return bool(question and question.content and question.content[0].topic in ("ask-destination", "ask-choice"))


def _put_to_the_user(desk: Desk, *duties: Duty) -> Act[Any] | None:
    return next((owed.act for owed in desk.discourse.other_obligations if owed.duty in duties), None)


def _answers(desk: Desk, question: Act[Any], act: Act[Any]) -> bool:
    """ "I don't know" is an answer too. "Up to you" is a request."""
    if isinstance(act.content, Clause):
        return act.content.frame == "unsure" and not act.content.cued("yours")
    if not isinstance(act.content, Change) or question.kind is not Kind.WHQ or not question.content:
        return False
    clauses = act.content.clauses
    if roles := ANSWERS.get(question.content[0].topic):
        return clauses[0].force in ("do", "fix") and any(clause.has(*roles) for clause in clauses)
    return isinstance(desk.asked, Missing) and completed(desk.asked.clauses, desk.asked.role, clauses) is not None


def _only_heard(desk: Desk, assent: Any) -> bool:
    """ "Okay" to an answer, with nothing that it could agree to."""
    ready = desk.timetable.complete and not desk.running.dispatched
    bare = assent.frame == "yes" and assent.cued("okay") and not assent.cued("firm", "doing")
    return bare and bool(desk.last_question) and not (ready or desk.expectation)


def _keeps(act: Act[Any], promise: Act[Any]) -> bool:
    if promise.kind is not Kind.PROMISE or not promise.content or not isinstance(act.content, Change):
        return False
    roles = next((roles for cue, roles in PROMISED.items() if promise.content.cued(cue)), ("by", "to", "cars"))
    return any(clause.has(*roles) for clause in act.content.clauses)


def _repairs(desk: Desk, utterance: Utterance[Any]) -> bool:
    """Whether it mends the user's own last unit, and does not move on from it."""
    first = utterance.acts[0] if utterance.acts else None
    clause = first.content.clauses[0] if first and isinstance(first.content, Change) else None
    if clause and clause.force == "fix" and (clause.cued("meant") or _put_to_the_user(desk, Duty.CHECK_IF)):
        return True
    if not _put_to_the_user(desk, Duty.REPAIR):
        return False
    if first is None:
        return bool(utterance.trouble)
    if not isinstance(desk.asked, Missing):  # I asked for other words, so any business is taken for them
        return first.kind.level == "core" and first.content is not None and getattr(first.content, "force", "") != "say"
    if clause is None:
        return first.kind is Kind.ACCEPT and len(suggested_names(desk) or ()) == 1
    return clause.force == "fix" or clause.frame in ("any", desk.asked.clauses[0].frame)
