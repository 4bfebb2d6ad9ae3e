"""Which plan a question is about, and with what polarity it is answered."""

from contextlib import suppress
from dataclasses import replace

from domain.acts import Kind
from domain.meaning import Clause, Question
from domain.notes import note
from domain.plan.edits import Refusal
from trains.discourse import Seat
from trains.freight.answers import progress, supposing
from trains.freight.answers.answer import Answer
from trains.freight.answers.followups import in_context
from trains.freight.answers.routing import answer_to
from trains.freight.answers.supposing import Outlook, consequences, suppose
from trains.freight.desk import Desk
from trains.freight.editing.report import terms_changes
from trains.freight.outcome import Outcome, say
from trains.freight.proposing import proposals

OF_THE_WHOLE = ("plan", "faster", "late", "any", "due")


def answer(desk: Desk, question: Question, kind: Kind) -> Outcome:
    question = in_context(desk, question)
    clause = question.clause
    if proposal := _calls_for_proposal(desk, question):
        return proposal
    try:
        found = _supposed(desk, question) if question.supposing else answer_to(desk, clause)
    except Refusal as refusal:
        found = Answer([refusal.reason], None if refusal.asks else False)
    notes = list(found.notes)
    if clause.force in ("whether", "can") and found.holds is not None and not clause.is_choice:
        agreed = found.holds != (clause.cued("denies") and not clause.has("not", "old") and clause.frame != "job")
        notes.insert(0, note("no" if not agreed else "right" if kind is Kind.CHECK else "yes"))
    desk = _attending(desk, question, found)
    desk = desk.remembering(question=question, asked_in=desk.memory.turn, explored=found.explored)
    summary = (clause.force, clause.frame) == ("what", "plan")
    return Outcome(desk, (say(Kind.INFORM, *notes, argument=Kind.SUMMARISE if summary else Kind.QUESTION_AND_ANSWER),))


def _attending(desk: Desk, question: Question, found: Answer) -> Desk:
    """After "the factory is at Elmira", "there" is Elmira."""
    clause = question.clause
    facts = [dict(fact.facts) for fact in found.notes[:2]]
    facts += [dict(inner.facts) for outer in facts for inner in outer.get("clauses", ())[:1]]
    told = [city for fact in facts for city in (fact.get("city"), *fact.get("cities", ())[:1]) if isinstance(city, str)]
    cities = (told[:1] if clause.has("most") else []) or clause.cities("to", "at") or told[:1] or clause.cities("from")
    desk = desk.attending(city=cities[-1] if cities else desk.focus.city, cargo=clause.cargo or desk.focus.cargo)
    asked_of = clause.named_engines
    if len(asked_of) == 1 and asked_of != desk.focus.engines and not question.supposing:
        return desk.attending(engines=asked_of, call=None)
    return desk


def _supposed(desk: Desk, question: Question) -> Answer:
    clause, outlook = question.clause, suppose(desk, question.supposing)
    if (clause.force, clause.frame) == ("how-many", "move"):
        return supposing.most(desk, clause, question.supposing)
    if (clause.force, clause.frame) == ("which", "plan"):
        return replace(progress.compare(desk, clause, outlook), explored=outlook.version)
    vague = clause.frame == "move" and not clause.cities("to", "from") and not clause.named_engines
    sooner = clause.force in ("can", "whether") and clause.cued("better")
    if clause.frame in OF_THE_WHOLE or vague or sooner or clause.force == "what":
        return _compared(outlook, clause)
    found = answer_to(outlook.finished.proposing(open=False), clause, True)
    return replace(found, explored=found.explored or outlook.version)


def _compared(outlook: Outlook, clause: Clause) -> Answer:
    found = consequences(outlook, clause)
    was, now = outlook.present.timetable.finish, outlook.finished.timetable.finish
    if clause.frame == "faster" or clause.cued("better") or (clause.cued("differ") and not clause.cued("late")):
        before, after = (_delivered(desk, clause.cargo) for desk in (outlook.present, outlook.finished))
        if before is not None and after is not None and len(outlook.present.plan.goals) > 1:
            topic = "would-deliver" if after != before else "would-still-deliver"
            found = replace(found, notes=[note(topic, cargo=clause.cargo, time=after, was=before), *found.notes])
            was, now = before, after
        if was is None or now is None:
            return replace(found, holds=None)
        return replace(found, holds=now > was if clause.cued("most") else now < was)
    if clause.cued("late") or clause.frame == "late":
        dated = any(goal.by is not None for goal in outlook.finished.plan.goals)
        return replace(found, holds=not found.holds if dated or was is None or now is None else now > was)
    return found


def _delivered(desk: Desk, cargo: str | None) -> float | None:
    times = [d.time for d in desk.timetable.deliveries if d.goal.cargo == cargo and d.time is not None]
    return max(times, default=None)


def _calls_for_proposal(desk: Desk, question: Question) -> Outcome | None:
    """ "Could we use E3 instead?", said of my proposal, gets another. So does "what's the timetable?" with none."""
    clause, offer = question.clause, desk.proposals.latest
    asked = (clause.force, clause.frame)
    again = asked == ("what", "plan") and (desk.proposals.previous or desk.last_question)
    how = asked == ("how", "move") and not clause.has("from", "to", "engine")
    of_a_plan = asked in (("what", "timetable"), ("how", "plan")) or again or how
    if of_a_plan and desk.plan.goals and not (offer or desk.plan.stops or question.supposing):
        return Outcome(desk.proposing(whole=True, stalled=False), (say(Kind.INFORM, note("no-steps")),), Seat.ME)
    counters = clause.force == "can" and (clause.frame == "use" or clause.cued("instead")) and clause.slots
    if question.supposing or not (counters and offer and offer.question.topic == "ask-verdict"):
        return None
    with suppress(Refusal):
        after = suppose(desk, [replace(clause, force="if")]).finished
        if after.timetable.complete and after.plan.stops != offer.plan.stops:
            preface = (note("yes"), *terms_changes(desk.plan, after.plan))
            return proposals.suggest(desk.proposing(rejected=()), after, preface, [])
    return None
