"""Requests about the conversation, the clock and the plan as a whole."""

from collections.abc import Callable
from dataclasses import replace

from domain.acts import Kind
from domain.meaning import Clause, Question, Span
from domain.notes import note
from domain.plan.parts import Plan
from domain.resolve import Focus
from domain.resolve.times import time_in
from trains.discourse import Seat
from trains.freight.answers.asking import answer
from trains.freight.desk import Desk
from trains.freight.editing.changing import check_first
from trains.freight.editing.report import report
from trains.freight.example import example
from trains.freight.expectation import Choice, Missing
from trains.freight.history import History, Version
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing import proposals, verdicts
from trains.freight.proposing.review import evaluation
from trains.freight.running import execution
from trains.freight.settings import Initiative
from trains.freight.talk.repairs import quoted

SMALL_TALK = {"thanks": "welcome", "bye": "goodbye", "hold": "no-hurry", "sorry": "no-harm"}
SURE = 0.6  # the odds below which starting over, or taking a turn back, is checked first


def obey(desk: Desk, clause: Clause) -> Outcome:
    handler = COMMANDS.get((clause.force, clause.frame))
    if handler:
        return handler(desk, clause)
    if clause.force != "say":
        return answer(desk, Question(replace(clause, force="what")), Kind.WHQ)
    return tell(desk, note(SMALL_TALK.get(clause.frame, "go-on")))


def _accepting(desk: Desk) -> Outcome:
    return Outcome(replace(desk, asked=None) if isinstance(desk.asked, Choice) else desk, (say(Kind.ACCEPT),), Seat.ME)


def _plan(desk: Desk, clause: Clause) -> Outcome:
    if desk.running.dispatched and desk.timetable.complete:
        return tell(desk, note("already-dispatched"))
    desk, explored = desk.proposing(open=False, whole=True, stalled=False), desk.memory.explored
    if desk.history.start and desk.history.start.plan == desk.plan:  # asked afresh, so it is to be told whole
        desk = desk.proposing(previous=None)
    if explored and explored.plan.goals and not desk.plan.goals:  # "make a plan for that"
        return replace(verdicts.restored(desk, explored), initiative=Seat.ME)
    return _accepting(desk)


def _faster(desk: Desk, clause: Clause) -> Outcome:
    if desk.plan.stops or desk.proposals.latest:
        return answer(desk, Question(replace(clause, force="can")), Kind.WHQ)
    return _plan(desk, clause)


def _another(desk: Desk, clause: Clause) -> Outcome:
    return _accepting(verdicts.turned_down(desk, desk.open_offer))


def _leading(mode: Initiative) -> Callable[[Desk, Clause], Outcome]:
    def lead(desk: Desk, clause: Clause) -> Outcome:
        # "You decide", with a goal at hand, asks for a plan. Only "you lead" changes how we work.
        if mode is Initiative.LEAD and desk.plan.goals and not clause.cued("lead"):
            return _leave_to_me(desk, clause)
        desk = replace(desk, settings=replace(desk.settings, mode=mode))
        if mode is Initiative.LEAD:
            return _accepting(desk.proposing(open=False, stalled=False))
        if mode is Initiative.FOLLOW:
            return _as_is(desk, clause, "your-lead")
        return tell(desk, kind=Kind.ACCEPT, initiative=Seat.OTHER)

    return lead


def _leave_to_me(desk: Desk, clause: Clause) -> Outcome:
    return Outcome(desk, (say(Kind.ACK),)) if desk.open_offer else _plan(desk, clause)


def _unsure(desk: Desk, clause: Clause) -> Outcome:
    mine = desk.plan.goals and clause.cued("yours") and not desk.open_offer
    return _plan(desk, clause) if mine else tell(desk, note("no-hurry"))


def _clock(desk: Desk, clause: Clause) -> Outcome:
    span = clause.one(Span, "hours", "more")
    until = desk.plan.now + span.hours if span else time_in(desk.resolve(), clause, "until", "by", "time", "start")
    if not desk.plan.stops and until is not None and not clause.cued("run"):
        return tell(desk.with_plan(replace(desk.plan, now=until)), note("time-is", time=until), kind=Kind.ACCEPT)
    if not desk.timetable.complete or desk.running.dispatched or desk.open_offer:
        return execution.run(desk, until)
    sent = verdicts.dispatch(desk)  # to run a plan is to assent to it
    ran = execution.run(sent.desk, until)
    return replace(ran, acts=(*sent.acts, *ran.acts))


def _opinion(desk: Desk, clause: Clause) -> Outcome:
    if desk.plan.goals and not desk.plan.stops and not desk.open_offer:
        return _plan(desk, clause)
    works, notes = evaluation(desk.with_plan(desk.open_offer.plan) if desk.open_offer else desk)
    return tell(desk, note("no-problem" if works else "not-yet"), *notes, kind=Kind.EVAL)


def _hold_back(desk: Desk, clause: Clause) -> Outcome:
    if desk.plan.begun:
        return tell(desk, note("clock-stands", time=desk.plan.now), kind=Kind.ACCEPT)
    held = desk.carrying_out(dispatched=False, committed=False).proposing(stalled=True)
    return tell(held, note("not-sent"), kind=Kind.ACCEPT, initiative=Seat.OTHER)


def _as_is(desk: Desk, clause: Clause, topic: str = "as-it-is") -> Outcome:
    # After a what-if, it is my proposal that is to stay.
    stays = bool(desk.open_offer and desk.last_question and desk.last_question.supposing) and topic == "as-it-is"
    desk = replace(desk, asked=None).proposing(stalled=True, open=stays, rejected=()).remembering(explored=None)
    return tell(desk, note(topic), kind=Kind.ACCEPT, initiative=None if stays else Seat.OTHER)


def _forget(desk: Desk, clause: Clause) -> Outcome:
    pending = isinstance(desk.asked, Missing) or desk.memory.failed_in == desk.memory.turn - 1
    return _undo(desk, clause) if desk.history.just_changed and not pending else _as_is(desk, clause)


def _drastic(desk: Desk, clause: Clause, version: Version, history: History, topic: str | None) -> Outcome:
    alike = ("undo", "forget", clause.frame)
    unsure = sum(c.odds for c in (clause, *clause.rivals) if c.frame in alike) < SURE
    if unsure and version.plan != desk.plan and desk.discourse.policy.grounds:
        return check_first(desk, desk.at(version))
    after = replace(desk.at(version), history=history, asked=None).proposing(previous=None)
    told = [] if topic == "started-over" else report(desk, after)
    # If I was proposing, the terms as they were call for a proposal too.
    lead = Seat.ME if desk.proposals.latest and after.plan.goals and not after.plan.stops else Seat.OTHER
    return tell(after, *([note(topic)] if topic else []), *told, kind=Kind.ACCEPT, initiative=lead)


def _undo(desk: Desk, clause: Clause) -> Outcome:
    history, previous = desk.history, desk.proposals.previous
    if desk.open_offer and previous and (previous.goals, previous.limits) == (desk.plan.goals, desk.plan.limits):
        return proposals.offer_again(desk, previous)  # the last change was to my proposal alone
    if not history.past:
        return tell(desk, note("nothing-to-undo"), kind=Kind.REJECT)
    return _drastic(desk, clause, history.past[-1], history.undone(desk.version), "undone")


def _redo(desk: Desk, clause: Clause) -> Outcome:
    history = desk.history
    if history.future:
        return _drastic(desk, clause, history.future[-1], history.redone(desk.version), None)
    if desk.open_offer:
        return _another(desk, clause)
    # "Put it back", of something that was cancelled.
    was = history.past[-1].plan if history.just_changed else desk.plan
    dropped = len(was.goals + was.stops) > len(desk.plan.goals + desk.plan.stops)
    unsure = any(rival.frame in ("undo", "forget") for rival in clause.rivals) and history.just_changed
    return _undo(desk, clause) if dropped or unsure else tell(desk, note("nothing-to-redo"), kind=Kind.REJECT)


def _start_over(desk: Desk, clause: Clause) -> Outcome:
    fresh = Version(desk.world, Plan(now=desk.world.start, next_id=desk.plan.next_id), Focus())
    desk = desk.proposing(choice_put=False).carrying_out(disruptions=())
    return _drastic(desk, clause, fresh, desk.history, "started-over")


def _help(desk: Desk, clause: Clause) -> Outcome:
    if desk.plan.goals and not (desk.plan.stops or desk.proposals.latest or clause.cued("usage")):
        return _plan(desk, clause)  # help with the job at hand
    engine, home = next(iter(desk.world.homes.items()))
    city = next(iter(desk.world.neighbours[home]), home)
    return tell(desk, note("help", example=example(desk.world), engine=engine, city=city))


def _complain(desk: Desk, clause: Clause) -> Outcome:
    """Told that I gave no answer, I say which question I took to be asked, and answer it afresh."""
    question = desk.memory.question
    if not clause.cued("unanswered") or (desk.history.just_changed and not clause.cued("question")):
        return tell(desk, note("what-instead"))
    if question is None or desk.memory.failed_in > desk.memory.asked_in:
        return tell(desk, note("no-question"))
    answered = answer(desk.remembering(asked_in=-9), question, Kind.WHQ)
    words = " ".join(clause.text for clause in (*question.supposing, question.clause))
    asked = note("took-question", words=quoted(words.strip()))
    first, *rest = answered.acts
    acts = [replace(first, content=(asked, *first.content))] if isinstance(first.content, tuple) else [first]
    return replace(answered, acts=(*acts, *rest))


def _go_on(desk: Desk, clause: Clause) -> Outcome:
    more = desk.proposals.unsaid or (desk.plan.goals and not desk.open_offer)
    return _accepting(desk) if more else tell(desk, note("go-on"))


COMMANDS: dict[tuple[str, str], Callable[[Desk, Clause], Outcome]] = {
    ("do", "plan"): _plan,
    ("fix", "plan"): _plan,
    ("allow", "plan"): _plan,
    ("dont", "plan"): _hold_back,
    ("dont", "clock"): _hold_back,
    ("cancel", "plan"): _start_over,
    ("do", "faster"): _faster,
    ("fix", "faster"): _faster,
    ("do", "clock"): _clock,
    ("say", "another"): _another,
    ("say", "hint"): lambda desk, clause: proposals.hint(desk),
    ("say", "go-on"): _go_on,
    ("say", "opinion"): _opinion,
    ("say", "undo"): _undo,
    ("say", "redo"): _redo,
    ("say", "forget"): _forget,
    ("say", "as-is"): _as_is,
    ("say", "unsure"): _unsure,
    ("say", "you-lead"): _leading(Initiative.LEAD),
    ("say", "i-lead"): _leading(Initiative.FOLLOW),
    ("say", "we-lead"): _leading(Initiative.MIXED),
    ("say", "help"): _help,
    ("say", "complain"): _complain,
    ("say", "hello"): lambda desk, clause: tell(desk, note("hello-again" if desk.plan.goals else "hello")),
}
