"""Which of a line's commands run, and in what order."""

from dataclasses import replace
from itertools import pairwise

from domain.commands import Command, Commands
from trains.freight.state import FreightState

PLAN, DISPATCH = Command("do", "plan"), Command("do", "dispatch")


def without_idle(state: FreightState, said: Commands) -> Commands:
    """Less the commands that another of the line makes pointless."""
    forms, changing = [command.form for command in said], any(command.is_change for command in said)
    if (("cancel", "plan"), PLAN.form) in pairwise(forms):  # to plan afresh, the orders must stay
        said = tuple(c.adding("anew", None) if c.form == PLAN.form else c for c in said if c.form != ("cancel", "plan"))
    dictated = state.timetable.complete and not state.under_way and any(not stop.planned for stop in state.plan.stops)
    if dictated and [command.plain for command in said if command.mood != "say"] == [Command("do", "fastest")]:
        said = (*said, PLAN.adding("anew", None))  # the aim alone would leave the slower steps
    late = state.open_offer and state.open_offer.question.topic == "ask-late" and not state.pending
    if late and {command.form for command in said} == {("say", "yes"), ("fix", "deliver")}:
        # The new deadline is the answer to my question, and no rider. If it is still missed, I ask again.
        said = tuple(replace(DISPATCH, words=c.words) if c.says("yes") and not c.has("hold") else c for c in said)
    assents = bool({("say", "yes"), DISPATCH.form} & set(forms))
    wonders = bool(state.open_offer and said[1:]) and not state.pending and all(c.is_question for c in said[1:])
    idle = {
        ("say", "no"): wonders,  # the question is about this plan, so another would only confuse
        ("say", "hint"): PLAN.form in forms,
        ("say", "repeat"): changing,
        ("what", "change"): changing,  # the reply to a change says what it did
        ("what", "plan"): changing and bool(state.open_offer or state.under_way),  # and so does the new proposal
        ("say", "forget"): assents or (changing and not state.history.just_changed),
    }
    cancels = sum(command.mood == "cancel" and bool(command.plain.arguments) for command in said)
    bare = [
        command for command in said if cancels and command.form == ("cancel", "any") and not command.plain.arguments
    ]
    return tuple(command for command in said if not idle.get(command.form) and command not in bare)


def in_order(state: FreightState, commands: Commands) -> Commands:
    """Its answer to what was open; its facts and changes, as spoken; `do plan`; `do dispatch`; its questions."""

    def rank(command: Command) -> int:
        ranks = {("do", "plan"): 2, ("do", "dispatch"): 3, ("do", "clock"): 4, ("say", "done"): 5}
        asks = (
            command.is_question
            or command.supposed
            or command.says("explain", "obligations", "beliefs", "other", "got-it")
        )
        return 0 if command.says("yes", "no") else 6 if asks else ranks.get(command.form, 1)

    ordered = sorted(commands, key=rank)
    unique = [c for n, c in enumerate(ordered) if c.is_change or c.plain not in [o.plain for o in ordered[:n]]]
    if any(command.says("restore", "adopt") or command.form == ("dont", "dispatch") for command in unique):
        unique = [command for command in unique if not command.says("yes") or unique[-1].verb == "dispatch"]
    rider = any(
        (c.is_change and c.verb != "clock")
        or c.supposed
        or (c.verb == "dispatch" and not c.is_question)
        or c.says("undo", "forget", "another")
        or c.form == ("cancel", "plan")
        for c in unique
    )
    if len(unique) > 1 and not state.open_offer:
        unique = [command for command in unique if not command.says("yes")] or unique[:1]
    return tuple(c.adding("hold", None) if c.says("yes") and rider and not c.has("hold") else c for c in unique)
