"""Generated conversations, with each law tried on each line."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pkgutil import resolve_name
from random import Random
from unittest.mock import patch

from domain.plan.projection import project
from tests.laws import arguments, frame, plans, replies
from tests.laws.commands import Card, Speaker, Typed, deck
from tests.laws.trial import Moment, Trial
from tests.laws.worlds import some_world
from trains import Conversation

Law = Callable[[Trial], Iterator[str]]
LAWS: dict[int, Law] = {
    1: arguments.every_argument_is_used,
    2: plans.what_was_asked_for_holds,
    3: frame.nothing_else_changes,
    4: plans.every_claim_is_computed,
    5: frame.the_past_is_fixed,
    6: frame.undo_is_exact,
    7: replies.no_line_goes_unanswered,
    8: replies.printing_and_parsing_agree,
}
PLANNING = [f"domain.questions.scene.{name}" for name in ("plan_for", "attainable", "least_late")]
PLANNING += [f"domain.questions.review.{name}" for name in ("shortfall", "clash")]
EXCEPTION = 0  # in place of a law's number
LINES = 14  # in a conversation


@dataclass(frozen=True)
class Breach:
    law: int
    why: str
    seed: int
    world: str
    lines: tuple[str, ...]
    reply: str

    def __str__(self) -> str:
        return "\n  ".join([f"{self.why} (seed {self.seed}, {self.world})", *self.lines, f"=> {self.reply}"])


@dataclass
class Findings:
    breaches: list[Breach] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    cards: set[Card] = field(default_factory=set)  # the forms and roles that were said

    def of(self, law: int) -> list[Breach]:
        return [breach for breach in self.breaches if breach.law == law]

    def add(self, other: "Findings") -> None:
        self.breaches += other.breaches
        self.counts += other.counts
        self.cards |= other.cards

    def count(self, trial: Trial) -> None:
        before, after = trial.before, trial.after
        self.cards |= {(c.mood, c.verb, role) for c in trial.line for role in (None, *dict(c.arguments))}
        happened = {
            "lines": True,
            "refused": after.refused or "unused" in after.topics,
            "changes": trial.changed,
            "proposals": after.offered not in (None, before.offered),
            "dispatches": after.turn.plan["dispatched"] > before.turn.plan["dispatched"],
            "lines under way": before.state.plan.begun,
        }
        self.counts.update([name for name, holds in happened.items() if holds] + ["commands"] * len(trial.line))


class _Logged(logging.Handler):
    """A conversation survives an exception, and only logs it."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.faults.append(self.format(record))


def _remembered(function: Callable[..., object]) -> Callable[..., object]:
    """The laws put one plan to the planner again and again. Equal plans can differ in their next id."""
    cached = lru_cache(maxsize=256)(lambda world, plan, _, **options: function(world, plan, **options))
    return lambda world, plan, **options: cached(world, plan, plan.next_id, **options)


def trials(random: Random, cards: Iterator[Card]) -> Iterator[Trial]:
    conversation = Conversation(some_world(random))
    moment, earlier = Moment(conversation, conversation.greeting), tuple[Trial, ...]()
    for number in range(LINES):
        speaker = Speaker(random, moment.state.world, moment.turn.plan)
        if random.random() < (0.9 if number < 2 else 0.33):
            line = speaker.sensible()
        else:
            line = [speaker.command(next(cards)) for _ in range(1 if random.random() < 0.92 else 2)]
        trial = Trial(moment, tuple(line), moment.say(*line), earlier)
        yield trial
        moment, earlier = trial.after, (*earlier, trial)


@contextmanager
def _judging() -> Iterator[Callable[[Trial], list[tuple[int, str]]]]:
    """Gives the judge of a trial, which says which laws it broke, and why."""
    logged, log = _Logged(), logging.getLogger("trains")

    def judge(trial: Trial) -> list[tuple[int, str]]:
        whys = [(number, why) for number, law in LAWS.items() for why in law(trial)]
        faults, logged.faults = logged.faults, []
        return whys + [(EXCEPTION, fault) for fault in faults]

    with ExitStack() as stack:
        log.addHandler(logged)
        stack.callback(log.removeHandler, logged)
        for name in PLANNING:
            stack.enter_context(patch(name, _remembered(resolve_name(name))))
        # A cache of its own, so that no view made by sabotaged code outlives it.
        stack.enter_context(patch("domain.binding.draft._projected", lru_cache(maxsize=256)(project)))
        yield judge


def examine(seed: int, commands: int) -> Findings:
    """Conversations from one seed, until so many commands have been said."""
    random, found = Random(seed), Findings()
    cards = deck(random)
    with _judging() as judge:
        while found.counts["commands"] < commands:
            for trial in trials(random, cards):
                found.count(trial)
                lines = tuple(one.after.turn.user or "" for one in (*trial.earlier, trial))
                world, reply = trial.before.state.world.name, trial.after.turn.reply
                found.breaches += [Breach(law, why, seed, world, lines, reply) for law, why in judge(trial)]
    return found


def breaches_of(lines: list[str]) -> dict[int, str]:
    """Of these single commands, on the classic world."""
    conversation, found = Conversation(), dict[int, str]()
    moment, earlier = Moment(conversation, conversation.greeting), tuple[Trial, ...]()
    with _judging() as judge:
        for line in lines:
            trial = Trial(moment, (Typed.of(line),), moment.say(line), earlier)
            moment, earlier = trial.after, (*earlier, trial)
            found |= judge(trial)
    return found
