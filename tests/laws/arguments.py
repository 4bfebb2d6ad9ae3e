"""Law 1: every argument is used, or the command is refused with that argument named."""

from collections.abc import Iterator
from random import Random

from domain.plan.constraints import Forbid
from domain.plan.edits import Refusal
from domain.verbs import ASKING, FLAGS, TIMES
from tests.laws.commands import Speaker, Typed, clock
from tests.laws.trial import Moment, Trial

# Nothing of the kind is there, so no value could pick anything.
EMPTY = {
    *(f"no-{verb}-in-plan" for verb in ("go", "use", "wait", "pickup", "drop", "load", "unload", "make")),
    *("no-plan", "no-goal", "no-steps", "no-limits", "no-such-rule", "no-such-order", "not-moving", "it-does-not"),
    *("nothing-to-lift", "nothing-to-compare", "no-engine-has", "none-anywhere", "no-such-plan", "nothing-open"),
    *("never", "clash", "cannot-be-met", "no-way", "no-factories", "no-reason", "idle", "what-is-there", "which-place"),
}
TOO_LATE = {"too-late", "too-late-found", "too-late-together"}
# These hold of every engine, car and city alike, and say so.
GENERAL = {
    *(
        f"rule-{name}"
        for name in ("speed", "share", "traction", "supply", "attend", "delivery", "capacity", "wait", "drop")
    ),
    *("load-takes", "unload-takes", "shunting-takes"),
}
ANY_TRAIN = {
    "run",
    "run-via",
    "make-takes",
    "warehouse-at",
    "made-at",
    "city-has",
    "no-source",
    "could-reach",
}
NAMES = ("engine", "cars", "with", "at", "from", "to")


def outcome(moment: Moment) -> tuple[object, ...]:
    """The effect of a supposition is on the copy."""
    state = moment.state
    try:
        copy = state.proposed.supposing((*state.memory.supposition, *state.memory.explored))
    except Refusal:
        copy = state.proposed
    return moment.turn.reply, moment.agreed, copy.world, copy.plan


def is_used(trial: Trial, role: str) -> bool:
    """Whether leaving it out, or some other value for it, changes the effect or the reply."""
    [typed], before = trial.line, trial.before
    said = dict(typed.arguments)[role]
    world = before.state.world
    values = [value for value in Speaker(Random(), world, before.turn.plan).plain_values(role) if value != said]
    extremes = (
        [f"{clock(world.start + 1 / 60)} day 1", "11pm day 3"] if role in TIMES else ["90 hours"] * (role == "hours")
    )
    others = [*extremes, *Random(str(typed)).sample(values, len(values))]
    changes = (outcome(before.say(typed.giving(role, other))) != outcome(trial.after) for other in [None, *others])
    return not others or any(changes)


def _is_moot(trial: Trial, typed: Typed, role: str) -> bool:
    """Whether every value does come to the same here."""
    state, notes = trial.before.state, [dict(fact.facts) for fact in trial.after.notes]
    if role == "engine" and len(state.world.homes) == 1 + (typed.verb == "swap"):
        return True
    if role == "via":  # a journey through every city
        return any(set(state.proposed.full.path(engine)) == set(state.world.city) for engine in state.world.homes)
    if (typed.mood, typed.verb) == (
        "tell",
        "be",
    ) and not trial.changed:  # it counts only once the map is corrected
        return role == "old"
    if typed.verb == "out" and typed.mood == "tell":  # it only says where the engine broke down
        return role == "at" and "engine" in dict(typed.arguments)
    if typed.verb == "out":  # a rule that always holds
        return role not in (*NAMES, "ref") and any(ban.lasts(0) for ban in state.plan.bare.limits(Forbid))
    if typed.mood == "fix" and "already" in trial.after.topics:  # each value picked a part that has it
        return role in NAMES
    if "rule-wait" in trial.after.topics:  # for as long as you like
        return True
    at_the_start = role == "by" and any(facts.get("time") == state.world.start for facts in notes)
    return at_the_start or (role in TIMES and typed.verb == "go" and "engine-at" in trial.after.topics)


def _must_tell(trial: Trial, typed: Typed, role: str) -> bool:
    """Whether this is a situation in which the value has to matter."""
    after = trial.after
    said = dict(typed.arguments)
    # A flag or a "?" has no other value, and `say repeat` and `say promise` take only the role.
    if role in FLAGS or said[role] == "?" or typed.verb in ("repeat", "promise") or _is_moot(trial, typed, role):
        return False
    if typed.mood == "why-not" and after.state.memory.explored and "nothing-stops-it" not in after.topics:
        return False  # a no, with no word for it
    if typed.mood in ASKING and after.topics & TOO_LATE and not after.state.memory.explored:
        return False  # the plan that it asks about can't be had
    denied = after.verdict is ("opposite" in said) or ("opposite" in said and "map-agrees" in after.topics)
    stopped = after.refused or any(act["kind"] in ("reject", "whq", "req-repair") for act in after.turn.acts["system"])
    general = (after.topics & GENERAL and role in NAMES) or (after.topics & ANY_TRAIN and role in ("engine", "cars"))
    return not (stopped or general or denied or after.topics & EMPTY)


def every_argument_is_used(trial: Trial) -> Iterator[str]:
    if len(trial.line) == 1 and "unused" not in trial.after.topics:
        [typed] = trial.line
        for role, _ in typed.arguments:
            if _must_tell(trial, typed, role) and not is_used(trial, role):
                yield f"no value of {role} changes anything"
