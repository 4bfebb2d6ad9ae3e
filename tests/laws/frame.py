"""Laws 3, 5 and 6: nothing else changes, the past is fixed, and undo is exact."""

from collections.abc import Iterator
from random import Random

from domain.commands import Command
from domain.descriptions import Part
from domain.plan.parts import Plan
from domain.plan.steps import Goal
from tests.laws.events import SLACK
from tests.laws.trial import Moment, Trial
from trains.turn import Json

DECIDING = ("yes", "adopt", "undo", "redo", "forget", "as-is", "insist")  # the talk that may alter the plan
GOING_BACK = ("undo", "redo", "forget", "as-is")
SETS_CLOCK = (("tell", "clock"), ("do", "clock"), ("tell", "out"), ("tell", "late"))
# The commands that may alter an order. `dont unload` and the like only add rules.
ORDERING = {"do": ("deliver", "load", "pickup", "unload", "make"), "cancel": ("deliver", "any", "unload")}
ORDERING |= {"fix": ("deliver", "any")}


def nothing_else_changes(trial: Trial) -> Iterator[str]:
    command, old, new = trial.sole, trial.before.state, trial.after.state
    if not command or command.mood == "again" or command.says(*DECIDING) or not trial.changed:
        return
    if command.form in (("cancel", "plan"), ("do", "dispatch"), ("dont", "dispatch"), ("do", "clock")):
        return
    if command.form == ("do", "plan") and (old.memory.supposition or old.memory.explored or old.pending):
        return  # it takes up what was open
    if not command.is_change or trial.after.refused:
        yield "it altered the plan"
        return
    if new.world != old.world and command.form not in (("tell", "be"), ("tell", "track"), ("tell", "out")):
        yield "it altered the world"
    if new.plan.now != old.plan.now:
        yield from ["it moved the clock"] * (command.form not in SETS_CLOCK or not command.has("time"))
        return
    yield from _orders_stay(command, old.plan, new.plan)
    yield from _stops_stay(command, old.plan, new.plan)
    yield from _rules_stay(command, old.plan, new.plan)


def _orders_stay(command: Command, old: Plan, new: Plan) -> Iterator[str]:
    altered = [goal for goal in old.goals if goal not in new.goals]
    added = [goal for goal in new.goals if goal.id not in [other.id for other in old.goals]]
    if (altered or added) and command.verb not in ORDERING.get(command.mood, ()):
        yield "it altered the orders"
    if added and command.mood != "do":
        yield "it added an order"
    for goal in (goal for goal in altered if not _may_pick(command, old, goal)):
        yield f"it altered {goal}"


def _may_pick(command: Command, plan: Plan, goal: Goal) -> bool:
    ref = command.one(Part, "ref", "cars")
    if ref and ref.number and ref.noun:
        return ref.noun == "order" and goal == plan.goals[min(ref.number, len(plan.goals)) - (ref.number > 0)]
    cargoes = {cars.cargo for cars in command.cars} - {None}
    if command.mood == "fix":  # what it lacks may be its new values, unless another order has them
        return goal.cargo in cargoes or command.has("old", "to", "ref") or not cargoes & {g.cargo for g in plan.goals}
    ends = command.cities("to") if command.mood == "cancel" else ()
    return (not cargoes or goal.cargo in (None, *cargoes)) and (not ends or goal.to in ends)


def _stops_stay(command: Command, old: Plan, new: Plan) -> Iterator[str]:
    """What was dictated is altered only by a command on steps, and an engine's cities only by one on that engine."""

    def cities(plan: Plan, engine: str | None) -> list[str]:
        return [stop.city for stop in plan.itinerary(engine)]

    for engine in {stop.engine for stop in old.stops if not stop.planned and stop.engine}:
        rest = iter(cities(new, engine))
        if all(stop.city in rest for stop in old.itinerary(engine) if not stop.planned):
            continue
        handing_over = command.mood == "fix" or command.verb in ("assign", "swap", "use", "only", "deliver", "out")
        of_rules = command.mood == "allow" or command.verb in ("limit", "end", "keep", "late", "open", "fastest")
        if of_rules or (command.engines() and engine not in command.engines() and not handing_over):
            yield f"it altered the stops of {engine}"


def _rules_stay(command: Command, old: Plan, new: Plan) -> Iterator[str]:
    gone = [limit for limit in old.limits if limit not in new.limits]
    ref = command.one(Part, "ref")
    numbered = command.mood in ("cancel", "allow") and ref and ref.noun == "rule" and (ref.number or 0) > 0
    if numbered and gone != list(old.limits[ref.number - 1 : ref.number]):
        yield f"it altered {gone}"


def _past(steps: list[Json], now: float) -> list[str]:
    """A delay puts off the end of a step that is under way, and work in a yard may lose its engine's name."""
    begun = (step for step in steps if step["start"] < now - SLACK)
    kept = ({**step, "end": min(step["end"], now), "late": None} for step in begun)
    return sorted(
        str(step | {"engine": None} if step["action"] in ("load", "unload", "make") else step) for step in kept
    )


def the_past_is_fixed(trial: Trial) -> Iterator[str]:
    old, new = trial.before.turn.plan, trial.after.turn.plan
    if any(command.form == ("cancel", "plan") for command in trial.commands):
        return
    if new["now"] != old["now"] and any(c.says(*GOING_BACK) or c.mood == "again" for c in trial.commands):
        return  # the line that moved the clock may be taken back, or corrected
    past = _past(old["steps"], old["now"])
    if past and new["now"] < old["now"]:
        yield "the clock went back"
    elif _past(new["steps"], min(old["now"], new["now"])) != past:
        yield "the steps before the clock are others"
    if trial.after.offered and _past(new["proposed"], new["now"]) != _past(new["steps"], new["now"]):
        yield "the proposal has another past"


def undo_is_exact(trial: Trial) -> Iterator[str]:
    before, after = trial.before, trial.after
    if trial.changed and not any(command.says(*GOING_BACK) for command in trial.commands):
        undone = after.say("say undo")
        if undone.agreed != before.agreed:
            yield f"undo gives another plan: {undone.turn.reply}"
        elif undone.say("say redo").agreed != after.agreed:
            yield "redo gives another plan"
    shown = [earlier.after for earlier in trial.earlier if earlier.after.offered]
    if shown and trial.changed:
        yield from _can_be_had_back(Random(len(trial.earlier)).choice(shown), after)


def _can_be_had_back(shown: Moment, present: Moment) -> Iterator[str]:
    """Unless the clock or the map has changed since, and then the reply must not offer a plan that can't be run."""
    then, now = shown.state, present.state
    plans = now.proposals.shown
    if then.open_offer.plan not in plans:
        yield "a plan that was shown is forgotten"
    elif (then.world, then.plan.now, then.plan.begun) == (now.world, now.plan.now, now.plan.begun):
        back = present.say(f"say restore ref=plan {plans.index(then.open_offer.plan) + 1}")
        if back.offered != shown.offered:
            yield f"another plan comes back: {back.turn.reply}"
