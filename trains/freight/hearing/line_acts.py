"""The conversation acts that a line's commands make. They are the same whether it was typed or read from English."""

from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from domain.acts import Act, Kind, Utterance
from domain.commands import Command, Commands, Message
from domain.descriptions import Unknown
from domain.notes import note
from domain.verbs import CHANGING, TIMES
from trains.discourse.context import Duty
from trains.freight.hearing.choosing import Choice
from trains.freight.hearing.expanding import Line, awaited
from trains.freight.state import FreightState, Pending

# The talk that has no move of its own, since the discourse core responds to its act.
OF_THE_CORE = {
    **dict.fromkeys(("yes", "adopt"), Kind.ACCEPT),
    "no": Kind.REJECT,
    "promise": Kind.PROMISE,
    "ack": Kind.ACK,
    "repeat": Kind.REQ_REPAIR,
    "got-it": Kind.REQ_ACK,
}
TALK = OF_THE_CORE | dict.fromkeys(("explain", "obligations", "beliefs", "other"), Kind.WHQ)
TERMS = ("use", "only", "assign", "fewest-engines", "least-running", "fastest")  # they suggest how, and ask for nothing
ABOUT_MY_QUESTION = ("repeat", "clarify", "explain", "help", "ack", "hold", "obligations", "beliefs", "chat")
PROMISED = {"time": TIMES, "at": ("to",), "count": ("cars", "more", "less")}
Acts = list[Act[Any]]


def heard(state: FreightState, choice: Choice, text: str, keeps_turn: bool) -> tuple[FreightState, Utterance[Any]]:
    line, reading = choice.line, choice.reading
    commands = line.commands
    if reading.troubles:  # nothing is sent out on a line that was not wholly understood
        commands = tuple(
            c.adding("hold", None) if c.says("yes") else c for c in commands if c.form != ("do", "dispatch")
        )
    # After a name that I didn't know, a bare yes is not surely for my proposal.
    waiting = state.pending and (state.pending.role or state.pending.kind != "value" or _lacks_a_name(state.pending))
    astray = waiting and state.open_offer and not line.verdict and [c.form for c in commands] == [("say", "yes")]
    if (choice.doubtful or astray) and not reading.troubles and state.discourse.policy.grounds:
        acts: Acts = [Act(Kind.REQUEST, Message(reading.commands, doubtful=True), words=text.strip())]
    else:
        acts = _in_context(state, line, _acts(commands, line.amends), bool(reading.troubles))
    if keeps_turn:
        # The rest may be on its way, so only a name that does not exist is worth an interruption.
        unknown = tuple(trouble for trouble in reading.troubles if trouble.kind in ("city", "cargo", "engine"))
        return state, Utterance(tuple(acts), unknown, True)
    return _remembered(state, choice, text), Utterance(tuple(acts), reading.troubles)


def _lacks_a_name(pending: Pending) -> bool:
    return any(isinstance(argument.value, Unknown) for command in pending.commands for argument in command.arguments)


def _acts(commands: Commands, amends: bool) -> Acts:
    acts, supposed = Acts(), tuple(command for command in commands if command.supposed)
    rest = [command for command in commands if not command.supposed]
    for changing, group in groupby(rest, key=lambda command: command.is_change and not _is_claim(command)):
        run = tuple(group)
        if changing:
            for part in _suggestions_in(run):
                acts += [Act(kind, Message(part, amends), words=words_of(part)) for kind in _kinds_of_change(part[0])]
                amends = False
            continue
        for command in run:
            own = (*supposed, command) if command.is_question else (command,)
            plain = command.says("no", "ack", "got-it")
            acts.append(Act(_kind(command), None if plain else Message(own), words=words_of(own)))
            supposed = () if command.is_question else supposed
    return acts + [Act(Kind.WHQ, Message(supposed), words=words_of(supposed))] * bool(supposed)


def _suggestions_in(run: Commands) -> list[Commands]:
    """Changes that go together are one act. A ban that is put forward after a need or an idea is another."""
    cuts = [n for n, c in enumerate(run) if n and c.mood == "dont" and c.has("idea") and run[0].has("need", "idea")]
    return [run[start:end] for start, end in pairwise([0, *cuts, len(run)])]


def words_of(commands: Commands) -> str:
    return " ".join(dict.fromkeys(command.words for command in commands))


def _is_claim(command: Command) -> bool:
    return command.form == ("tell", "be") and not command.has("anew")


def _kinds_of_change(first: Command) -> tuple[Kind, ...]:
    """A need informs and suggests, as in the paper's first utterance."""
    if first.mood == "tell" or (first.has("need") and first.form == ("do", "deliver") and first.cargo):
        return Kind.INFORM, Kind.SUGGEST
    return (Kind.SUGGEST if first.has("need", "idea") or first.verb in TERMS else Kind.REQUEST,)


def _kind(command: Command) -> Kind:
    if command.is_question:
        return Kind.WHQ if command.mood not in ("whether", "can") else Kind.CHECK if command.has("check") else Kind.YNQ
    return Kind.INFORM if _is_claim(command) else TALK.get(command.verb, Kind.REQUEST)


def _in_context(state: FreightState, line: Line, acts: Acts, troubled: bool) -> Acts:
    """Linked to what they respond to: my question, my request for repair, or a promise of the user's."""
    question, linked = _put_to_the_user(state, Duty.INFORM_REF), Acts()
    for act in acts:
        message = act.content if isinstance(act.content, Message) else None
        if question and message and not any(earlier.about for earlier in linked) and _answers(state, line, message):
            # Like a stated need, an answer both informs and suggests a change to the plan.
            linked.append(replace(act, kind=Kind.INFORM, about=question.id, argument=Kind.QUESTION_AND_ANSWER))
            if act.kind is not Kind.INFORM and not message.last.says("unsure"):
                linked.append(replace(act, kind=Kind.SUGGEST if message.last.is_change else act.kind))
        elif act.kind is Kind.PROMISE and question:
            linked.append(replace(act, about=question.id))
        else:
            linked.append(replace(act, volunteered=act.kind is Kind.INFORM))
    promises = [owed.act for owed in state.discourse.other_commitments]
    linked = [replace(act, also=tuple(promise.id for promise in promises if _keeps(act, promise))) for act in linked]
    if line.verdict:
        return [Act(Kind.REJECT if line.verdict.verb == "no" else Kind.ACCEPT, words=line.verdict.words), *linked]
    mends = _repairs(state, line) or (troubled and not acts and _put_to_the_user(state, Duty.REPAIR))
    return [Act[Any](Kind.REPAIR, words=linked[0].words if linked else "")] * bool(mends) + linked


def _put_to_the_user(state: FreightState, duty: Duty) -> Act[Any] | None:
    return next((owed.act for owed in state.discourse.other_obligations if owed.duty is duty), None)


def _answers(state: FreightState, line: Line, message: Message) -> bool:
    """ "I don't know" is an answer too."""
    first, waiting = message.commands[0], awaited(state)
    roles = [waiting.role or ""] if waiting else ["cars", "to"]
    gives = first.is_change and first.mood in ("do", "fix") and first.has(*roles)
    return line.answers or gives or first.says("unsure")


def _keeps(act: Act[Any], promise: Act[Any]) -> bool:
    if promise.kind is not Kind.PROMISE or not promise.content or not isinstance(act.content, Message):
        return False
    roles = next((roles for role, roles in PROMISED.items() if promise.content.last.has(role)), ("by", "to", "cars"))
    return any(command.is_change and command.has(*roles) for command in act.content.commands)


def _repairs(state: FreightState, line: Line) -> bool:
    """Whether it mends the user's own last unit, and does not move on from it."""
    first = next(iter(line.commands), None)
    if first is None or first.mood == "say":
        return False
    if line.amends or first.has("meant") or (first.mood == "fix" and _put_to_the_user(state, Duty.CHECK_IF)):
        return True
    waiting = state.pending.commands[:1] if state.pending else ()
    return bool(_put_to_the_user(state, Duty.REPAIR)) and (line.answers or all(c.verb == first.verb for c in waiting))


def _remembered(state: FreightState, choice: Choice, text: str) -> FreightState:
    line, state = choice.line, _passed_over(state, choice.line)
    owed = list(state.memory.owed)
    acted = not choice.doubtful and any(c.is_change or c.verb == "dispatch" or c.says("yes") for c in line.commands)
    if acted and (skipped := [text[start:end] for start, end in choice.reading.passed_over]):
        owed.append(note("passed-over", words=[note("quoted", words=words) for words in skipped[:3]]))
    owed += [note("unsure-question")] * choice.shaky
    owed += [note("until-then")] * any(command.says("promise") for command in line.commands)
    spoken = line.commands[-1].form if line.commands else state.memory.spoken
    return state.remembering(owed=tuple(owed), spoken=spoken)


def _passed_over(state: FreightState, line: Line) -> FreightState:
    """A question of mine that the line passes over is dropped, and openly so if something waited on it."""
    pending, answered = state.pending, line.answers or line.verdict
    if pending is None or (all(command.says(*ABOUT_MY_QUESTION) for command in line.commands) and not line.verdict):
        return state
    moved_on = answered or any(command.is_change or command.mood == "do" for command in line.commands)
    if pending.kind != "check" and (pending.role or pending.kind == "choice") and not moved_on:
        return state
    if line.verdict and line.verdict.verb == "no" and not line.commands:
        return replace(state, pending=None).remembering(owed=(*state.memory.owed, note("left-undone")))
    verbs = {command.verb for command in line.commands if command.mood in CHANGING}
    restated = tuple(command for command in pending.commands if command.verb in verbs)
    if answered or (pending.kind != "check" and restated and restated[0] == pending.commands[0]):
        return replace(state, pending=None)
    return state.unasking(restated)
