"""`cancel`: removing the parts that a command picks."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.draft import Draft
from domain.binding.picking import WORK_VERBS, Candidate, candidates, has, names_in, pick
from domain.descriptions import Engines, Place, Stock, Time
from domain.notes import note
from domain.plan.constraints import Carrier, EndAt, Forbid, LoadLimit, Require
from domain.plan.edits import AddLimit, ChangeGoal, ChangeWork, DropGoal, DropStop, DropWork, LiftLimit, Refusal
from domain.plan.parts import Limit, Stop, Work
from domain.plan.patterns import Pattern
from domain.plan.steps import Action, Goal
from domain.verbs import PLACES, TIMES


def cancel(b: Bound) -> None:
    draft, command = b.draft, b.command
    b.engines()
    b.values("cars", "with", *PLACES)
    if command.verb == "unload" and call_off_unloading(b):
        return
    if command.verb in ("limit", "end") and b.command.engines():
        _one_for_each(draft, command.verb)
    found = _picked(b) or (_picked(b) if command.verb != "deliver" and draft.take_up_proposal() else [])
    if not found:
        raise Refusal(note("no-such-order" if command.verb == "deliver" else "not-in-plan"))
    fewer = next((cars.number for cars in command.cars if not cars.definite or cars.pronoun), None)
    for candidate in found:
        part = candidate.part
        if fewer and isinstance(part, Goal | Work) and isinstance(candidate.count, int) and fewer < candidate.count:
            left = replace(part, count=candidate.count - fewer)
            draft.make(ChangeGoal(left) if isinstance(left, Goal) else ChangeWork(left))
        elif isinstance(part, Goal):
            _drop_order(draft, part)
        elif isinstance(part, Limit):
            draft.make(LiftLimit(part.id))
        elif any(part == own or part in own.work for own in draft.plan.stops):
            _drop_step(draft, part, whole=command.verb == "use")


def _one_for_each(draft: Draft, verb: str) -> None:
    """A rule for every engine becomes one for each, so that one can be exempted."""
    limits = [c.part for c in candidates(draft, verb) if isinstance(c.part, Limit)]
    rules = {limit.id: limit.rule for limit in limits if isinstance(limit.rule, LoadLimit | EndAt)}
    for id, rule in rules.items():
        if rule.engine is None:
            draft.make(LiftLimit(id))
            for engine in (e for e in draft.world.homes if all(e != other.engine for other in rules.values())):
                draft.make(AddLimit(replace(rule, engine=engine)))


def _picked(b: Bound) -> list[Candidate]:
    draft, command = b.draft, b.command
    parts = candidates(draft, "any" if command.verb == "use" else command.verb)
    among = _in_time(b, [candidate for candidate in parts if candidate.noun != "order" or command.verb != "use"])
    spared = [value for value in b.values("not") if isinstance(value, Engines | Place | Stock)]
    among = [candidate for candidate in among if not any(has(candidate, value) for value in spared)]
    named = {name for argument in b.command.without("not").arguments for name in names_in(argument.value)}
    own = [c for c in among if isinstance(c.part, Stop) and not c.part.planned and c.part.engine in b.command.engines()]
    if command.verb == "go" and own and command.plain == command.plain.only("engine"):  # its whole journey
        return [candidate for candidate in own if not _is_past(draft, candidate)] or own
    if command.verb == "use" and named and not command.has("ref"):
        engines = set(b.command.engines())
        every = [c for c in among if named - engines <= c.names and (not engines or engines & c.names)]
        uses = [c for c in every if not (isinstance(c.part, Limit) and isinstance(c.part.rule, Forbid))]
        return [c for c in uses if not _is_past(draft, c)] or every
    if spared or (command.has("earliest") and not named):
        return [candidate for candidate in among if named <= candidate.names and candidate.noun == among[0].noun]
    ahead = [candidate for candidate in among if not _is_past(draft, candidate)]
    reached = command.verb == "go" and set(command.cities("to")) - {candidate.ends[1] for candidate in ahead}
    return pick(b, among if reached else ahead or among, exact=True)


def _in_time(b: Bound, among: list[Candidate]) -> list[Candidate]:
    """Those that have the times that are named. Failing that, the orders that are due by or after them."""
    for role in TIMES:
        if (said := b.one(Time, role)) and (time := b.time(role)) is not None:
            due = [(c, c.part.by) for c in among if isinstance(c.part, Goal) and c.part.by is not None]
            beyond = [c for c, by in due if (by > time if role == "earliest" else role == "by" and by <= time)]
            among = beyond if role == "earliest" and beyond else [c for c in among if has(c, said)] or beyond
    return among


def _is_past(draft: Draft, candidate: Candidate) -> bool:
    part = candidate.part
    if isinstance(part, Stop):
        return part not in draft.plan.ahead(part.engine)
    return draft.plan.has_begun(part) if isinstance(part, Work) else isinstance(part, Goal) and part.made


def call_off_unloading(b: Bound) -> bool:
    goals = [goal for goal in b.draft.plan.goals if goal.unload and b.command.cargo in (None, goal.cargo)]
    for goal in goals:
        b.draft.make(ChangeGoal(replace(goal, unload=False, unload_by=None)))
    return bool(goals)


def _drop_order(draft: Draft, goal: Goal) -> None:
    """With the rules that came with it, and the planner's stops if nothing is left for them to do."""
    draft.make(DropGoal(goal.id))
    if not any(other.cargo == goal.cargo for other in draft.plan.goals):
        for limit in draft.plan.limits:
            about = limit.rule.pattern if isinstance(limit.rule, Require) else limit.rule
            if isinstance(about, Carrier | Pattern) and about.cargo and about.cargo == goal.cargo:
                draft.make(LiftLimit(limit.id))
    for stop in draft.plan.stops if all(other.made for other in draft.plan.goals) else ():
        if stop.planned and stop in draft.plan.ahead(stop.engine) and not any(map(draft.plan.has_begun, stop.work)):
            draft.make(DropStop(stop.id))


def _drop_step(draft: Draft, part: Stop | Work, whole: bool) -> None:
    """The planner would only make its own step again, so that is forbidden as well."""
    stop = draft.plan.stop(part.id)
    draft.make(DropStop(part.id) if isinstance(part, Stop) else DropWork(part.id))
    if stop.planned:
        step = Pattern("go", stop.engine, to=stop.city)
        if isinstance(part, Work) and part.action is not Action.WAIT:
            step = Pattern(WORK_VERBS[part.action], stop.engine, part.cargo, part.car, at=stop.city)
        draft.make(AddLimit(Forbid(Pattern(engine=stop.engine) if whole and stop.engine else step)))
    if stop.engine and isinstance(part, Stop) and len(draft.view.path(stop.engine)) == 1:
        for idle in draft.plan.ahead(stop.engine):  # the cars were coupled only for that journey
            if all(work.action is Action.COUPLE for work in idle.work):
                draft.make(DropStop(idle.id))
    draft.attend(engines=(stop.engine,) if stop.engine else draft.focus.engines, call=None)
