"""Choosing among the reader's best few readings by what each would do, and judging whether to check first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from domain.binding.bound import Bound
from domain.changes import apply
from domain.commands import Command, Commands, Reading
from domain.plan.edits import Refusal
from domain.verbs import CHANGING
from trains.freight.hearing.expanding import SUBJECTS, Line, expanded
from trains.freight.hearing.running_order import PLAN
from trains.freight.state import FreightState


class Stake(IntEnum):
    """How much a wrong reading would destroy."""

    ANSWER = 0
    ADDITION = 1
    CHANGE = 2
    REMOVAL = 3  # or a dispatch
    EVERYTHING = 4  # several orders lost, the whole railway shut, or the clock set under a proposal


# The pooled odds below which a reading is checked first. They were set on held-out live lines.
SURE = {Stake.ANSWER: 0.0, Stake.ADDITION: 0.45, Stake.CHANGE: 0.5, Stake.REMOVAL: 0.55, Stake.EVERYTHING: 0.85}
SHAKY = 0.35  # below this, an answer owns up to the doubt
CERTAIN = 0.95  # no rival is worth trying
UNBOUND = 0.15  # what is left of a reading's odds if it does not bind
# Refusals that say that the command makes no sense here, as against its being impossible.
SENSELESS = (
    "unused",
    "no-such-order",
    "not-in-plan",
    "nothing-to-change",
    "nothing-to-reorder",
    "what-is-out",
    "where-to",
    "which-place",
)


@dataclass(frozen=True)
class Choice:
    reading: Reading
    line: Line
    bound: Commands  # the reading's commands, with names in place of descriptions
    effect: object
    stake: Stake
    odds: float
    deeds: object = None  # its effect, less what is only asked or remarked
    sureness: float = 0  # the odds of all the readings that have those deeds

    @property
    def doubtful(self) -> bool:
        return max(self.odds, self.sureness) < SURE[self.stake]

    @property
    def shaky(self) -> bool:
        """An answer harms nothing, so it is given; but it must not pass for the answer to another question."""
        asks = any(command.is_question for command in self.bound) and not self.reading.troubles
        return asks and self.odds < SHAKY and not self.doubtful


def choices(state: FreightState, readings: Sequence[Reading], every: bool = False) -> list[Choice]:
    """One for each effect, the likeliest first. One that binds beats one that does not; those with one effect pool."""
    tried = [weighed(state, reading) for reading in (readings if every or readings[0].odds < CERTAIN else readings[:1])]
    total = sum(choice.odds for choice in tried) + max(0, 1 - sum(choice.reading.odds for choice in tried))
    pools: list[Choice] = []
    for choice in sorted(tried, key=lambda choice: -choice.odds):
        place = next((n for n, pool in enumerate(pools) if pool.effect == choice.effect), None)
        if place is None:
            pools.append(replace(choice, odds=choice.odds / total))
        else:
            pools[place] = replace(pools[place], odds=pools[place].odds + choice.odds / total)
    pools = [replace(p, sureness=sum(other.odds for other in pools if other.deeds == p.deeds)) for p in pools]
    best, *rest = sorted(pools, key=lambda choice: -choice.odds)
    return [replace(best, odds=1) if _confirms(state, best) else best, *rest]


def _confirms(state: FreightState, choice: Choice) -> bool:
    """To say again what I am checking is to confirm it."""
    checked = state.pending.commands if state.pending and state.pending.kind == "check" else ()
    changes = [command.plain for command in choice.line.commands if command.is_change]
    return bool(changes) and all(change in [command.plain for command in checked] for change in changes)


def weighed(state: FreightState, reading: Reading) -> Choice:
    """Its changes are tried on a draft. The planner is not called."""
    line = expanded(state, reading.commands)
    start = state.starting(line.amends)
    draft, changes = start.draft(), tuple(command for command in line.commands if command.is_change)
    applied = apply(draft, changes)
    refusal, plan, world = applied.refusal, draft.plan, draft.world
    if supposed := tuple(command for command in line.commands if command.supposed):
        refusal = refusal or apply(draft, supposed).refusal
    others = [_named(start, command) for command in line.commands if not command.is_change and not command.supposed]
    names = dict(zip(changes, applied.done, strict=False))
    bound = tuple(names.get(command) or _named(start, command) for command in reading.commands)
    goals = [replace(goal, id=0) for goal in draft.plan.goals]
    result = goals, set(draft.plan.constraints), draft.view.flat.steps, draft.plan.now, draft.world
    talk = [_gist(state, command) for command in others]
    binds = not (refusal and refusal.reason.topic in SENSELESS) and not any(t.kind == "words" for t in reading.troubles)
    stake = _stake(state, line, (plan, world) != (state.plan, state.world))
    if len({goal.id for goal in state.plan.goals} - {goal.id for goal in plan.goals}) > 1 and not (
        line.verdict or line.amends
    ):
        stake = Stake.EVERYTHING
    faults = refusal and refusal.reason, [trouble.kind for trouble in reading.troubles]
    effect = result, bool(supposed), talk, faults, line.verdict and line.verdict.verb
    moves = [_gist(state, c) for c in others if c.mood in CHANGING or c.says("yes", "adopt", "undo", "redo", "forget")]
    deeds = (plan, world), [move for move in moves if move != (PLAN.form, frozenset())], faults
    return Choice(reading, line, bound, effect, stake, reading.odds * (1 if binds else UNBOUND), deeds)


def _named(state: FreightState, command: Command) -> Command:
    try:
        b = Bound(state.draft(), command)
        if command.is_question and state.focus.engines:
            b.engines()
        return b.command
    except Refusal:
        return command


def _gist(state: FreightState, command: Command) -> object:
    """Commands that come to the same thing have the same gist."""
    assents = command.says("yes", "adopt") or command.form == ("do", "dispatch")
    if state.open_offer and assents and not command.has("hold", "ref"):
        return "dispatch"
    if command.says("forget", "undo") and state.history.just_changed and not (state.pending or state.open_offer):
        return "undo", command.all(object, "count")
    if command.says("chat", "ack", "thanks", "sorry", "hold", "hello", "unsure"):
        return "courtesy"
    return command.form, frozenset(command.plain.arguments)


def _stake(state: FreightState, line: Line, changed: bool) -> Stake:
    stakes = [Stake.ANSWER]
    for command in line.commands if not line.verdict else ():
        assents = command.says("yes", "adopt") and state.open_offer and not command.has("hold")
        sets_clock = command.verb == "clock" and not command.is_question
        shuts_all = changed and command.form == ("tell", "out") and not command.has(*SUBJECTS)
        skips_ahead = sets_clock and changed and state.open_offer and not state.under_way
        if (
            shuts_all
            or skips_ahead
            or (command.form == ("cancel", "plan") and len((*state.plan.goals, *state.plan.limits)) > 1)
        ):
            stakes.append(Stake.EVERYTHING)
        elif (
            assents
            or command.form in (("do", "dispatch"), ("cancel", "plan"))
            or (changed and command.mood == "cancel")
        ):
            stakes.append(Stake.REMOVAL)
        elif sets_clock or command.says("undo") or (changed and (line.amends or command.mood in ("fix", "allow"))):
            stakes.append(Stake.CHANGE)
        elif (changed and command.is_change) or command.says("redo"):
            stakes.append(Stake.ADDITION)
    return max(stakes)
