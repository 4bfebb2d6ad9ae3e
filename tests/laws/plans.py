"""Laws 2 and 4: what was asked for then holds, and every claim is computed. The checker is the judge of plans."""

from collections.abc import Iterator
from dataclasses import replace

from domain.changes import STEPS
from domain.plan.constraints import Require
from domain.plan.patterns import Pattern
from domain.verbs import EVENTS, VERBS
from tests.laws.commands import Typed
from tests.laws.events import SLACK, plain
from tests.laws.trial import Moment, Trial
from trains.research.scoring.checker import faults, finish
from trains.turn import Json

EVENT_VERBS = [verb.name for verb in EVENTS]
KEPT = (*EVENT_VERBS, "assign", "only", "limit", "end", "keep", "fewest-engines", "least-running")
BAN_ROLES = ("engine", "cars", "from", "to", "at", "start", "until")
# The reply has said that the step can't be at that time, can't stay, or takes no journey.
OWNED_UP = {
    "arrives-late",
    "work-late",
    "work-starts-later",
    "leg-takes-other",
    "must-revise",
    "misses-least",
    "engine-at",
}


def what_was_asked_for_holds(trial: Trial) -> Iterator[str]:
    command, after = trial.sole, trial.after
    if command and command.is_change and command.mood in ("do", "dont") and not after.refused:
        planned = after.planned
        yield from _bans_hold((*trial.earlier, trial), planned)
        if (
            command.mood == "do"
            and command.verb in KEPT
            and planned.on_time
            and not (after.topics | planned.topics) & OWNED_UP
        ):
            yield from _it_is_so(trial, planned)
    elif after.offered:
        yield from _bans_hold(trial.earlier, after)


def _bans_hold(trials: tuple[Trial, ...], moment: Moment) -> Iterator[str]:
    offer = moment.state.open_offer
    for trial in trials if offer and moment.offered else ():
        command, now = trial.sole, trial.before.state.plan.now
        if not (command and command.is_change and command.mood == "dont") or trial.after.refused:
            continue
        stands = set(trial.after.state.plan.limits) <= set(offer.plan.limits)
        if stands and (ban := plain(command, now, BAN_ROLES)):
            ahead = [step for step in moment.offered["steps"] if step["start"] >= moment.state.plan.now]
            for step in (step for step in ahead if ban.matches(step) and ban.overlaps(step)):
                yield f"after /{trial.line[0]}, the plan has {step}"


def _it_is_so(trial: Trial, planned: Moment) -> Iterator[str]:
    [typed], command = trial.line, trial.commands[0]
    # A description such as "the other engine" means something else once the line is said, so the bound one is asked.
    [bound] = trial.after.turn.commands
    question = bound.replace(f"/do {command.verb}", f"whether {command.verb}", 1)
    if command.verb in STEPS:  # these place a step in its own journey, and a question ranks it among all
        question = question.replace(" first=yes", "").replace(" last=yes", "")
    pointing = ("there", "them", "more ", "other", "order 1", "hours")
    askable = typed.arguments and all(role in VERBS[typed.verb].roles["whether"] for role, _ in typed.arguments)
    if askable and not any(word in question for word in pointing):
        answer = planned.say(question)
        yield from [f"then /{question}: {answer.turn.reply}"] * (answer.verdict is not True)
    yield from _no_token_share(planned)


def _no_token_share(planned: Moment) -> Iterator[str]:
    """An engine that must be used does something without which the orders would not be met."""
    plan, state = planned.on_time, planned.state
    if not (plan and plan["goals"] and state.open_offer) or any(not s.planned for s in state.open_offer.plan.stops):
        return
    told = {fact.topic for fact in state.open_offer.notes}
    for engine in state.world.homes:
        if Require(Pattern(engine=engine)) in state.plan.constraints and not state.plan.begun:
            without = {"steps": [step for step in plan["steps"] if step["engine"] != engine]}
            hauls = any(cars["cargo"] for s in plan["steps"] if s["engine"] == engine for cars in s.get("cars", ()))
            needs_moves = finish(state.world, {"steps": []}, plan["goals"]) is None
            if needs_moves and not hauls and finish(state.world, without, plan["goals"]) is not None:
                yield from [f"{engine} is used, but helps nobody"] * ("only-because-asked" not in told)


def every_claim_is_computed(trial: Trial) -> Iterator[str]:
    after, command = trial.after, trial.sole
    if trial.changed or after.offered != trial.before.offered:
        yield from _plans_are_sound(after)
    if "there-is-time" in after.topics and "There's time" in after.turn.reply and not after.planned.on_time:
        yield from ["there was time, but no plan is on time"] * all(goal.definite for goal in after.state.plan.goals)
    supposing = trial.before.state.memory.supposition or trial.before.state.memory.explored
    if command and command.is_question and after.verdict is not None and not supposing:
        for check in (_opposite, _plan_works, _no_better, _can, _event):
            yield from check(trial)


def _meets(moment: Moment, plan: Json) -> float | None:
    return finish(moment.state.world, plan, plan["goals"])


def _plans_are_sound(moment: Moment) -> Iterator[str]:
    world, shared = moment.state.world, moment.turn.plan
    sent = shared if shared["dispatched"] or shared["complete"] else None
    for name, plan in (("offered", moment.offered), ("shared", sent)):
        if plan and (found := faults(world, plan)):
            yield f"the {name} plan can't be run: {found[0]}"
        elif plan and plan["goals"] and _meets(moment, plan) is None:
            yield f"the {name} plan does not meet its orders"
    if shared["complete"] and (time := _meets(moment, shared)) is not None:
        alone = len(shared["goals"]) == 1 and shared["goals"][0]["cargo"] and not shared["goals"][0]["delivered"]
        if time > shared["finish"] + SLACK or (alone and time < shared["finish"] - SLACK):
            yield f"it finishes at {time}, and not at {shared['finish']}"


def _opposite(trial: Trial) -> Iterator[str]:
    [typed] = trial.line
    if "opposite" in dict(typed.arguments):
        straight = trial.before.say(typed.giving("opposite", None))
        if straight.verdict == trial.after.verdict:
            yield "it has the same answer as its opposite"


def _plan_works(trial: Trial) -> Iterator[str]:
    before = trial.before
    if trial.line[0] in (Typed("whether", "plan"), Typed("can", "plan")) and _is_definite(before):
        made = before.planned
        possible = bool(made.on_time) and "must-revise" not in made.topics
        if possible != trial.after.verdict and not (made.on_time and trial.after.verdict):
            yield f"but then: {made.turn.reply}"


def _is_definite(moment: Moment) -> bool:
    goals = moment.state.plan.goals
    return bool(goals) and all(goal.definite for goal in goals) and not moment.state.pending


def _no_better(trial: Trial) -> Iterator[str]:
    claim = next((dict(fact.facts) for fact in trial.after.notes if fact.topic == "no-faster"), None)
    if claim and not trial.line[0].arguments:
        for line in ("do plan anew=yes", "say another"):
            other = trial.before.say(line).on_time
            if other and len(other["goals"]) == 1 and (_meets(trial.before, other) or 0) < claim["time"] - SLACK:
                yield f"/{line} finishes sooner"


def _can(trial: Trial) -> Iterator[str]:
    """What can be done is done when it is adopted."""
    after = trial.after
    if trial.line[0].mood == "can" and after.state.memory.explored and "opposite" not in dict(trial.line[0].arguments):
        adopted = after.say("say adopt")
        if after.verdict and adopted.refused:
            yield f"but it is refused: {adopted.turn.reply}"
        elif after.verdict and _is_definite(adopted) and not adopted.planned.on_time:
            yield f"but then: {adopted.planned.turn.reply}"


def _event(trial: Trial) -> Iterator[str]:
    """Of a plan that is complete, a plain `whether` is yes if and only if a step matches."""
    before, command = trial.before, trial.commands[0]
    plan = before.offered or (before.turn.plan if before.turn.plan["complete"] else None)
    roles = ("engine", "cars", "to", "by") if command.verb == "go" else ("engine", "cars", "at", "by")
    pattern = plain(command, before.state.plan.now, roles)
    if plan and pattern and command.mood == "whether" and command.verb != "use" and pattern.names:
        due, patterns = pattern.times.get("by"), [pattern]
        if command.verb == "pickup" and command.cargo:  # an engine also picks up what its train is filled with
            patterns += [replace(pattern, verb=verb) for verb in ("load", "make")]
        steps = [step for step in plan["steps"] if not (due and step["end"] > due + SLACK)]
        found = [step for step in steps for one in patterns if one.matches(step) and (one is pattern or step["engine"])]
        raw = command.verb == "make" and not before.state.world.factories(command.cargo)
        if bool(found) != trial.after.verdict and not raw:
            yield f"the steps that match are {found}"
