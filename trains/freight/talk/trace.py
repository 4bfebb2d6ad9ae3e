"""Why the assistant said what it did, read from the recorded passes of the actor."""

from collections.abc import Sequence
from typing import Any

from domain.acts import Kind
from domain.notes import Note, Notes, note
from nlg.typed_spelling import quoted
from trains.discourse import Pass, Seat


def explanation(passes: Sequence[Pass[Any]]) -> Notes:
    """In plain words first, and then by the rules."""
    reasons = [reason for done in passes if (reason := _reason(done))]
    # That I acknowledged what I heard is worth saying only if I did no more.
    reasons = [reason for reason in reasons if reason[0].topic != "why-grounding"] or reasons
    return tuple(dict.fromkeys([*(plain for plain, _ in reasons), *(rule for _, rule in reasons)]))


def _reason(done: Pass[Any]) -> tuple[Note, Note] | None:
    before, after = done.before.context, done.after.context
    formed = [intention for intention in after.intended if intention not in before.intended]
    if not formed or (formed[0].act.kind is Kind.REQ_ACK and not formed[0].cause):
        return None
    line = note("cite-line", line=done.line, acts=[str(kind) for kind in dict.fromkeys(i.act.kind for i in formed)])
    gone = [proposal for proposal in before.unaccepted if proposal not in after.unaccepted]
    if weighed := [proposal for proposal in gone if proposal.by is Seat.OTHER or proposal.verdict]:
        return note("why-negotiating", words=quoted((weighed[0].verdict or weighed[0].act).words)), line
    if cause := formed[0].cause:
        heard, words = cause.act.kind, quoted(cause.act.words)
        fault = {Kind.INITIATE: "unclear", Kind.INFORM: "incorrect"}.get(heard)
        rule = note("cite-fault" if fault else "cite-table", heard=str(heard), duty=str(cause.duty), line=line)
        return note(f"why-{fault or cause.duty}", words=words), rule
    topic = {8: "grounding", 10: "no-verdict"}.get(done.line) or next(iter(before.goals), "execute-plan")
    return note(f"why-{topic}"), line
