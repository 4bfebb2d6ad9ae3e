"""A question, filled out from the one before it and from the plan."""

from dataclasses import replace

from domain.meaning import Clause, Question
from domain.resolve.queries import continued
from domain.resolve.referents import located
from trains.freight.desk import Desk


def in_context(desk: Desk, question: Question) -> Question:
    """A fragment carries on from the last question, and a supposition may build on the last."""
    clause, supposing = question.clause, question.supposing
    both_moves = len(supposing) == 1 and supposing[0].frame == clause.frame == "move"
    if both_moves and clause.has("to") and not supposing[0].has("to"):
        # "How long to Elmira, if it goes by Bath?" is one journey.
        question = Question(clause.adding(*(slot for slot in supposing[0].slots if not _is_pronoun(slot.words))))
    last = desk.last_question
    if last and last.clause.force != "say":
        question = _after(last, question)
    clause = question.clause
    ordered = [slot for slot in clause.slots if getattr(slot.value, "cargo", "") in [g.cargo for g in desk.plan.goals]]
    if clause.force == "whether" and len(ordered) == 2 and (clause.frame == "late" or clause.cued("late", "differ")):
        # Whether one order holds up another is whether the other would be sooner without it.
        sooner = Clause("can", "faster", (ordered[1],), text=clause.text)
        return Question(sooner, (Clause("if", "move", (replace(ordered[0], role="not"),)),))
    planned = desk.plan.goals or desk.plan.stops
    if planned and (clause.force, clause.frame) == ("whether", "any") and _is_fragment(clause):
        return Question(Clause("if", "plan"), (replace(clause, force="if"),))
    if clause.frame == "any" or (clause.frame == "todo" and clause.engines):
        placed = clause.force in ("where", "how-many", "what") or clause.has("at")
        frame = "job" if clause.frame == "todo" else "be" if placed else "move" if clause.slots else "plan"
        clause = replace(clause, frame=frame)
    return Question(located(desk.resolve(), clause), question.supposing)


def _is_fragment(clause: Clause) -> bool:
    if clause.force == "can" and [slot.role for slot in clause.slots if not _is_pronoun(slot.words)] == ["by"]:
        return True  # a new deadline
    return clause.frame == "any" and bool(clause.slots) and not clause.has("time", "hours") and not clause.cued("tag")


def _after(last: Question, question: Question) -> Question:
    clause, supposing = question.clause, question.supposing
    if supposing:
        first, *more = supposing
        varies = first.frame in ("move", "wait", "any") and (first.cued("instead") or not first.has("to"))
        if clause.force == "if" and varies and not more and last.clause.has("to"):
            return Question(continued(last.clause, first), last.supposing)
        return Question(clause, (*last.supposing, *supposing)) if first.cued("also", "then", "instead") else question
    if clause.cued("that-case") and last.supposing:
        return Question(clause, last.supposing)
    if _is_fragment(clause) or (clause.frame == "any" and last.clause.force == "where" and clause.has("time")):
        if last.supposing and not any(slot.value for slot in last.clause.slots if not _is_pronoun(slot.words)):
            return Question(last.clause, (*last.supposing[:-1], continued(last.supposing[-1], clause)))
        if clause.frame == "any" or last.clause.has("by"):
            return Question(continued(last.clause, clause), last.supposing)
    if is_bare(clause) and clause.force in ("when", "how-long", "how-many", "where", "whether", "how"):
        return Question(_follow_up(clause, last.clause), last.supposing)
    return question


def is_bare(clause: Clause, *roles: str) -> bool:
    """Whether it has only pronouns, times, superlatives and slots in these roles."""
    return all(_is_pronoun(slot.words) or slot.role in ("most", "hours", "time", *roles) for slot in clause.slots)


def _is_pronoun(words: str) -> bool:
    return words.lower() in ("it", "they", "them", "that", "there", "those")


def _follow_up(clause: Clause, last: Clause) -> Clause:
    """ "And how long is that?" is about what was last asked."""
    asked = last.without("time", "hours", "by")
    counts = clause.force in ("how-many", "where") and asked.frame == "be" and bool(asked.cars)
    about_time = clause.force in ("when", "how-long", "how") or clause.has("hours", "time", "most")
    was_journey = asked.frame in ("move", "track") and asked.has("to")
    journey = about_time and was_journey and clause.frame in ("move", "plan", "any", "clock", "faster")
    if asked.has("most") and clause.force == "how-long":
        return asked
    if counts or (journey and not clause.cued("total")):
        claims = [slot for slot in clause.slots if slot.role in ("hours", "time")]
        return replace(asked.adding(*claims), force=clause.force, frame="be" if counts else "move", cues=clause.cues)
    return clause
