"""Commands about the conversation, the clock and the plan as a whole. Each has one handler."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domain.acts import Kind
from domain.binding.bound import Bound
from domain.commands import Command
from domain.descriptions import Time
from domain.notes import note
from domain.plan.edits import Refusal
from domain.questions import review
from nlg.typed_spelling import quoted
from trains.discourse import Seat
from trains.freight.answering import answer
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposing import proposals, verdicts
from trains.freight.proposing.telling import orders_told
from trains.freight.running import execution
from trains.freight.settings import Initiative
from trains.freight.state import FreightState
from trains.freight.talk import commitments, guidance, undoing
from trains.problems import problems


def _taking_the_lead(state: FreightState) -> Outcome:
    return Outcome(state.unasking().proposing(stalled=False), (say(Kind.ACCEPT),), Seat.ME)


def _plan(state: FreightState, command: Command) -> Outcome:
    if state.memory.failed_in == state.memory.turn and state.pending:
        return Outcome(replace(state, pending=replace(state.pending, commands=(*state.pending.commands, command))))
    if lacking := review.missing_part(state.plan.goals):
        return tell(state, lacking[0], kind=Kind.WHQ)
    flags = tuple(flag for flag in ("anew", "skip") if command.has(flag))
    if state.running.dispatched and state.timetable.complete and not flags:
        return tell(state, note("already-dispatched"))
    state = state.proposing(open=False, asked=flags, stalled=False, rejected=()).remembering(
        supposition=(), explored=()
    )
    return _taking_the_lead(state.carrying_out(assessed=True))


def _hold_back(state: FreightState, command: Command) -> Outcome:
    if state.plan.begun:
        return tell(state, note("clock-stands", time=state.plan.now), kind=Kind.ACCEPT)
    held = state.carrying_out(dispatched=False, committed=False, held=True).proposing(stalled=True, open=False)
    return tell(held, note("not-sent"), kind=Kind.ACCEPT, initiative=Seat.OTHER)


def _run(state: FreightState, command: Command) -> Outcome:
    b = Bound(state.draft(), command)
    hours = b.hours("hours")
    until = b.time("time") if hours is None else state.plan.now + hours
    b.finish()
    said, now = command.one(Time, "time"), state.plan.now
    if said and not said.day and until and now % 24 and until // 24 > now // 24 and until - now > 12:
        raise Refusal(note("time-is-already", time=now))  # an hour that has passed today, and not tomorrow's
    until = until + 24 if until == state.plan.now and hours is None else until
    if state.running.dispatched or not state.timetable.complete or state.open_offer:
        return execution.run(state, until)
    sent = verdicts.send(state)  # to run a plan is to assent to it
    ran = execution.run(sent.state, until)
    return replace(ran, acts=(*sent.acts, *ran.acts))


def _leading(mode: Initiative, state: FreightState, command: Command) -> Outcome:
    state = replace(state, settings=replace(state.settings, mode=mode))
    if mode is Initiative.LEAD and not state.running.dispatched:
        return _taking_the_lead(state.proposing(open=False))
    if mode is Initiative.FOLLOW:
        state = state.unasking().proposing(stalled=True, open=False, rejected=())
    topic = {Initiative.LEAD: "my-lead", Initiative.FOLLOW: "your-lead", Initiative.MIXED: "shared-lead"}[mode]
    return tell(state, note(topic), kind=Kind.ACCEPT, initiative=Seat.OTHER)


def _go_on(state: FreightState, command: Command) -> Outcome:
    more = state.proposals.unsaid or (state.plan.goals and not state.open_offer and not state.running.dispatched)
    return _taking_the_lead(state) if more else tell(state, note("go-on"))


def _opinion(state: FreightState, command: Command) -> Outcome:
    if state.plan.goals and not state.plan.stops and not state.open_offer:
        return _plan(state, command)
    view, state = state.proposed.view, state.remembering(last=())
    table, lacking = view.timetable, review.remaining(state.world, view.timetable)
    if table.complete:
        orders = orders_told(view, [goal.id for goal in view.plan.goals])
        return tell(state, note("looks-sound" if state.open_offer else "no-problem"), *orders, kind=Kind.EVAL)
    works = bool(view.plan.stops) and not view.plan.goals and not lacking
    notes = lacking or [note("runs-no-goal" if works else "no-plan")]
    return tell(state, note("no-problem" if works else "not-yet"), *notes, kind=Kind.EVAL)


def _done(state: FreightState, command: Command) -> Outcome:
    if state.running.dispatched:
        return tell(state, note("all-sent", time=state.timetable.finish or execution.end_of(state)))
    if state.open_offer:
        return tell(state, note("proposal-waits"))
    if state.timetable.complete:
        return proposals.suggest(state.proposing(previous=None), state.plan)
    if state.plan.goals and state.plan.stops:
        return tell(state, note("not-complete"), *review.remaining(state.world, state.timetable))
    if state.plan.goals:
        return _plan(state, command)
    return tell(state, note("runs-no-goal" if state.plan.stops else "no-plan"))


def _problem(state: FreightState, command: Command) -> Outcome:
    """The next classic problem, on its own map; and on any other, an order to begin with."""
    fitting = [problem for problem in problems() if problem.world == state.world]
    if state.plan.goals or state.plan.stops:
        return tell(state, note("problem-needs-clean-sheet"), kind=Kind.REJECT)
    if not fitting:
        return guidance.offer_example(state)
    last = state.proposals.latest.plan.bare.goals if state.proposals.latest else ()
    had = [n for n, problem in enumerate(fitting) if [replace(g, id=0) for g in last] == list(problem.plan.goals)]
    problem = fitting[(had[0] + 1) % len(fitting) if had else 0]
    return proposals.offer_problem(state, problem, note("a-problem", name=problem.id, task=problem.task))


def _complain(state: FreightState, command: Command) -> Outcome:
    """I say how I took the last line; and a question I answer afresh."""
    last = state.memory.last
    if not last or not last[-1].is_question:
        return tell(state, *[note("took-as", commands=last)] * bool(last), note("what-instead"))
    answered = answer(state, last, Kind.WHQ)
    asked = note("took-question", words=quoted(" ".join(command.words for command in last).strip()))
    first, *rest = answered.acts
    first = replace(first, content=(asked, *first.content)) if isinstance(first.content, tuple) else first
    return replace(answered, acts=(first, *rest))


def _saying(topic: str, state: FreightState, command: Command) -> Outcome:
    return tell(state, note(topic))


SMALL_TALK = {
    "thanks": "welcome",
    "bye": "goodbye",
    "hold": "no-hurry",
    "unsure": "no-hurry",
    "sorry": "no-harm",
    "insist": "insist-on-what",
}
MOVES: dict[tuple[str, str], Callable[[FreightState, Command], Outcome]] = {
    ("do", "plan"): _plan,
    ("do", "dispatch"): verdicts.dispatch,
    ("dont", "dispatch"): _hold_back,
    ("do", "clock"): _run,
    ("cancel", "plan"): undoing.start_over,
    ("say", "undo"): undoing.undo,
    ("say", "redo"): undoing.redo,
    ("say", "forget"): undoing.forget,
    ("say", "as-is"): undoing.as_is,
    ("say", "restore"): verdicts.earlier,
    ("say", "another"): lambda state, _: _taking_the_lead(verdicts.turned_down(state, state.open_offer)),
    ("say", "hint"): lambda state, _: proposals.hint(state),
    ("say", "go-on"): _go_on,
    ("say", "opinion"): _opinion,
    ("say", "done"): _done,
    ("say", "problem"): _problem,
    ("say", "complain"): _complain,
    ("say", "you-lead"): partial(_leading, Initiative.LEAD),
    ("say", "i-lead"): partial(_leading, Initiative.FOLLOW),
    ("say", "we-lead"): partial(_leading, Initiative.MIXED),
    ("say", "help"): guidance.offer_help,
    ("say", "clarify"): guidance.clarify,
    ("say", "other"): guidance.out_of_scope,
    ("say", "explain"): lambda state, _: tell(state, *state.memory.trace or [note("nothing-said")]),
    ("say", "obligations"): commitments.obligations,
    ("say", "beliefs"): commitments.beliefs,
    ("say", "chat"): lambda state, _: tell(state, note("small-talk" if state.plan.goals else "small-talk-idle")),
    ("say", "hello"): lambda state, _: tell(state, note("hello-again" if state.plan.goals else "hello")),
    **{("say", verb): partial(_saying, topic) for verb, topic in SMALL_TALK.items()},
}


def made(state: FreightState, command: Command) -> Outcome:
    try:
        return MOVES[command.form](state, command)
    except Refusal as refusal:
        return tell(state, refusal.reason, kind=Kind.REJECT)
