"""What each changing command does to a plan. Each has one handler, and none falls through to another's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from domain.binding.bound import Bound
from domain.binding.draft import Draft
from domain.changes import bans, cancelling, crews, facts, fixing, journeys, orders, remapping, sequencing, terms, work
from domain.commands import Command, Commands
from domain.plan.edits import Refusal
from domain.verbs import EVENTS, FORMS, VERBS, changes_plan

WORK = ("pickup", "drop", "load", "unload", "make")
STEPS = ("go", "wait", *WORK)
HANDLERS: dict[tuple[str, str], Callable[[Bound], None]] = {
    ("do", "deliver"): orders.deliver,
    ("do", "go"): journeys.go,
    ("do", "wait"): journeys.wait,
    **{("do", verb): work.work for verb in WORK},
    ("do", "use"): terms.use,
    ("do", "only"): terms.only,
    ("do", "limit"): terms.limit,
    ("do", "end"): terms.end,
    ("do", "fastest"): terms.fastest,
    ("do", "fewest-engines"): partial(terms.aim, "engines"),
    ("do", "least-running"): partial(terms.aim, "running"),
    ("do", "assign"): crews.assign,
    ("do", "swap"): crews.swap,
    ("do", "sequence"): sequencing.sequence,
    ("do", "keep"): crews.keep,
    **{("dont", verb.name): bans.forbid for verb in EVENTS},
    **{("allow", verb.name): bans.allow for verb in (*EVENTS, VERBS["any"])},
    **{form: cancelling.cancel for form in FORMS if form[0] == "cancel" and changes_plan(*form)},
    **{form: fixing.fix for form in FORMS if form[0] == "fix"},
    ("tell", "out"): facts.out,
    ("tell", "open"): bans.open_only,
    ("tell", "restored"): bans.allow,
    ("tell", "late"): facts.late,
    ("tell", "clock"): facts.clock,
    ("tell", "be"): remapping.be,
    ("tell", "track"): remapping.track,
}


@dataclass(frozen=True)
class Applied:
    """The commands that were carried out, with names bound; and the one that was refused, with those after it."""

    done: Commands
    refusal: Refusal | None = None
    pending: Commands = ()
    idle: Commands = ()  # the corrections among those done that altered nothing


def apply(draft: Draft, commands: Commands) -> Applied:
    """In order. A command that is refused changes nothing, and nor do those after it, which may depend on it."""
    draft.line, draft.focus, done = commands, draft.focus.next_line(), list[Command]()
    idle = list[Command]()

    def carry_out(command: Command) -> None:
        b, before = Bound(draft, command), draft.plan
        HANDLERS[command.form](b)
        b.finish()
        if command.form[0] != "do" or command.verb not in STEPS:
            dictating = draft.focus.dictating and (draft.plan.goals, draft.plan.limits) == (before.goals, before.limits)
            draft.attend(dictating=dictating)
        draft.attend(cargo=b.command.cargo or draft.focus.cargo)
        done.append(b.command)
        idle.extend([b.command] * (command.mood == "fix" and draft.plan == before))

    for draft.place, command in enumerate(commands):
        try:
            # A dictated step must itself be possible. Any other change is made, and the reply says what it broke.
            draft.first_that_works(partial(carry_out, command), strict=command.mood == "do" and command.verb in STEPS)
        except Refusal as refusal:
            return Applied(tuple(done[: draft.place]), refusal, commands[draft.place :])
    return Applied(tuple(done), idle=tuple(dict.fromkeys(idle)))
