"""Why the assistant said what it did, read from the recorded passes of the actor."""

from collections.abc import Sequence
from typing import Any

from domain.acts import Kind
from domain.notes import Note, Notes, note
from trains.discourse import Pass


def explanation(passes: Sequence[Pass[Any]]) -> Notes:
    reasons = [reason for done in passes if (reason := _reason(done))]
    # That I acknowledged what I heard is worth saying only if I did no more.
    return tuple(dict.fromkeys([reason for reason in reasons if reason.topic != "because-grounding"] or reasons))


def _reason(done: Pass[Any]) -> Note | None:
    before, after = done.before.context, done.after.context
    formed = [intention for intention in after.intended if intention not in before.intended]
    if not formed:
        return None
    acts = [str(kind) for kind in dict.fromkeys(intention.act.kind for intention in formed)]
    if cause := formed[0].cause:
        topic = "because-trouble" if cause.act.kind is Kind.INITIATE else "because-obliged"
        return note(topic, heard=str(cause.act.kind), duty=str(cause.duty), line=done.line, acts=acts)
    if weighed := [proposal for proposal in before.unaccepted if proposal not in after.unaccepted]:
        heard = weighed[0].verdict or weighed[0].act
        return note("because-negotiating", heard=str(heard.kind), line=done.line, acts=acts)
    topic = {8: "because-grounding", 10: "because-no-verdict"}.get(done.line, "because-goal")
    return note(topic, goal=next(iter(before.goals), "execute-plan"), line=done.line, acts=acts)
