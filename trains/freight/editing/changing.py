"""The response to a change: to accept it, object to it, check it first, or reject it."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.binding.draft import Draft, Unclear
from domain.changes import STEPS, Applied, apply
from domain.commands import Commands, Message
from domain.notes import Note, note
from domain.questions.review import missing_part, past_limit
from domain.verbs import ASKING
from nlg.typed_spelling import quoting
from trains.discourse import Seat
from trains.freight.editing.objections import objections
from trains.freight.editing.report import report, terms_changes
from trains.freight.outcome import Outcome, say, tell
from trains.freight.running import execution
from trains.freight.state import FreightState, Pending


def change(state: FreightState, message: Message) -> Outcome:
    start = state.starting(message.amends)
    draft = start.draft()
    if message.amends and state.memory.before_last:  # parts are numbered as before, so that they count as changed
        draft.put(state.memory.before_last.plan)
    if state.open_offer and _needs_the_proposal(state, message.commands):
        draft.proposal = state.open_offer.plan
        draft.take_up_proposal()
    applied = apply(draft, message.commands)
    if message.amends and applied.refusal:
        draft, applied = state.draft(), replace(applied, done=(), pending=message.commands)
    after = state.with_plan(draft.plan, draft.focus, draft.world).remembering(supposition=(), explored=())
    asked_last = state.memory.spoken[0] in ASKING and any(command.is_question for command in state.memory.last)
    if not ((message.amends and applied.refusal) or asked_last):  # a fragment follows on from the line's question
        after = after.remembering(last=message.commands, before_last=start.version)
    if kept := [
        e for command in applied.done if command.mood == "do" for e in command.engines() if e in state.withheld
    ]:
        return tell(state, note("rather-not-use", engine=kept[0]), kind=Kind.REJECT)
    changed = (after.plan, after.world) != (state.plan, state.world)
    if changed and state.under_way:
        outcome = _while_running(state, after, draft)
    else:
        outcome = _made(state, after, draft, applied)
    return _with_refusal(outcome, applied) if applied.refusal else _with_question(outcome, state)


def _needs_the_proposal(state: FreightState, commands: Commands) -> bool:
    """What was supposed of my proposal is made on it too, if it is a step or makes no sense without it."""
    supposed = [replace(command, supposed=False) for command in (*state.memory.supposition, *state.memory.explored)]
    adopted = tuple(command for command in commands if command in supposed)
    steps = any(command.mood == "do" and command.verb in STEPS for command in adopted)
    return steps or bool(adopted and apply(state.draft(), adopted).refusal)


def _while_running(state: FreightState, after: FreightState, draft: Draft) -> Outcome:
    """What the change means for my promise is taken up with my goals."""
    delayed = all(command.verb in ("late", "clock") for command in draft.line)  # a ban is only how a delay is kept
    told = [*execution.passed(state, after), *terms_changes(state.plan, after.plan) * (not delayed), *draft.notes]
    stopped = [engine for command in draft.line if command.form == ("tell", "out") for engine in command.engines()]
    moving = [move for move in after.timetable.moves() if move.start < after.plan.now < move.end]
    told += [
        note("runs-on", engine=m.step.engine, city=m.step.to, time=m.end) for m in moving if m.step.engine in stopped
    ]
    if draft.focus.dictating and after.plan.stops != state.plan.stops and after.plan.now == state.plan.now:
        told = [*report(state, after), *draft.notes]
    after = execution.disturbed(state, after)
    return tell(after, *told or [note("noted")], kind=Kind.ACCEPT)


def _made(state: FreightState, after: FreightState, draft: Draft, applied: Applied) -> Outcome:
    changed, acts = after.plan != state.plan or after.world != state.world, list[Act[object]]()
    doubts = objections(after, state) if changed else []
    revising = bool(state.proposals.latest) and any(stop.planned for stop in after.plan.stops)
    asking = changed and missing_part(after.plan.goals)
    if applied.done:
        notes = terms_changes(state.plan, after.plan) if revising else [*_guesses(state, after), *report(state, after)]
        notes += [note("time-is", time=after.plan.now)] * (after.plan.now != state.plan.now)
        notes += [*draft.notes, *([] if doubts else _reassurance(state, after))]
        if applied.idle and changed and not (state.memory.supposition or state.memory.explored):  # or it was not said
            notes.append(note("no-effect", words=quoting(applied.idle)))
        acts.append(say(Kind.ACCEPT, *(notes or [note("noted" if changed else "already")] * (not asking))))
        acts += [say(Kind.EVAL, *doubts)] * bool(doubts)
    if draft.leap and changed and state.discourse.policy.grounds and not applied.refusal:
        acts.append(say(Kind.INFORM, note("filled-in")))
    # Dictating a step takes the lead back; changing the terms of my proposal, or its stops, asks for another.
    edited = state.open_offer and draft.proposal is None and changed
    dictated = draft.focus.dictating and after.plan.stops != state.plan.stops and not edited
    failing = bool(doubts) and after.scene.attainable() is False
    agreed = any(stop.planned for stop in state.plan.stops) and not state.running.held
    proposing = state.open_offer or state.proposals.rejected or agreed
    lead = Seat.OTHER if dictated else Seat.ME if proposing and changed else None
    return Outcome(
        after.proposing(failing=failing) if changed else after, tuple(acts), lead if after.plan.goals else Seat.OTHER
    )


def _with_refusal(outcome: Outcome, applied: Applied) -> Outcome:
    refusal, state = applied.refusal, outcome.state.remembering(failed_in=outcome.state.memory.turn)
    assert refusal
    waiting = applied.pending[1:]
    if isinstance(refusal, Unclear):
        state = replace(state, pending=Pending("check", (*refusal.yes, *waiting), otherwise=(*refusal.no, *waiting)))
        act = say(Kind.YNQ, refusal.reason, argument=Kind.CLARIFY)
    elif refusal.asks:
        state = replace(state, pending=Pending("value", applied.pending, refusal.asks))
        act = say(Kind.WHQ, refusal.reason, argument=Kind.CLARIFY)
    else:
        state = replace(state, pending=Pending("value", applied.pending))
        act = say(Kind.REJECT, refusal.reason, *[note("rest-left-out", words=quoting(waiting))] * bool(waiting))
    return Outcome(state, (*outcome.acts, act), outcome.initiative if applied.done and not waiting else None)


def _with_question(outcome: Outcome, before: FreightState) -> Outcome:
    goals = outcome.state.plan.goals
    if goals != before.plan.goals and (question := missing_part(goals)):
        return replace(outcome, acts=(*outcome.acts, say(Kind.WHQ, question[0], argument=Kind.CLARIFY)))
    return outcome


def _guesses(state: FreightState, after: FreightState) -> list[Note]:
    guessed = after.focus.guessed
    fresh = guessed and guessed != state.focus.guessed and after.plan.itinerary(guessed)
    return [note("guessed", engine=guessed)] if fresh else []


def _reassurance(state: FreightState, after: FreightState) -> list[Note]:
    new = [goal for goal in after.plan.goals if goal.definite and goal not in state.plan.goals]
    if new and (too_many := past_limit(after.plan.goals)):
        return too_many
    # No objection may only mean that I can't tell.
    dated = any(goal.by and goal.count != "max" for goal in new) and not after.plan.stops and not state.open_offer
    return [note("there-is-time")] if dated and after.scene.attainable() else []
