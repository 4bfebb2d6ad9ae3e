"""What a delay falls on: a step that is under way, or one to come, which a rule then holds back."""

from domain.plan.constraints import Forbid
from domain.plan.patterns import EventVerb, Pattern
from domain.plan.projection import Projection
from domain.plan.steps import Action, Step
from domain.plan.times import Window, exact
from domain.plan.timetable import Event

WORK_VERBS: dict[Action, EventVerb] = {Action.LOAD: "load", Action.UNLOAD: "unload", Action.MAKE: "make"}


def delayed(
    view: Projection, hours: float, engine: str | None, cargo: str | None, at: str | None
) -> Step | Forbid | None:
    """The begun step that loses the hours, or the rule that costs them. None if the engine is never in that city."""
    now = max(view.plan.now, view.world.start)
    events = sorted((e for e in view.timetable.events if e.end > now or not e.step.begun), key=lambda e: e.start)

    def held(pattern: Pattern, due: float | None = None) -> Forbid:
        if due is None:  # with nothing planned, it adds to any delay that there is already
            rules = [rule for rule in view.flat.limits(Forbid) if rule.pattern == pattern and not rule.lasts(now)]
            due = max([now, *(end for rule in rules for start, end in rule.closed(now) if start <= now)])
        return Forbid(pattern, Window(now, exact(due + hours)))

    if cargo:
        hit = next((event for event in events if _handles(event, engine, cargo, at)), None)
        if hit and hit.step.action in WORK_VERBS:
            work = Pattern(WORK_VERBS[hit.step.action], cargo=cargo, at=hit.step.at)
            return hit.step if hit.step.begun else held(work, hit.start)
        engine = hit.step.engine if hit else engine
    if engine is None:
        return held(_idle(view, cargo, at))
    moves = [event for event in events if event.step.to and event.step.engine == engine]
    if at is None or at == (moves[0].step.at if moves else view.timetable.position(engine).city):
        if moves and moves[0].step.begun:
            return moves[0].step
        return held(Pattern("go", engine), moves[0].start if moves else None)
    if leaves := next((move for move in moves if move.step.at == at), None):
        return held(Pattern("go", engine, origin=at), leaves.start)
    if comes := next((move for move in moves if move.step.to == at), None):
        return comes.step if comes.step.begun else held(Pattern("go", engine, to=at), comes.end)
    return None


def _handles(event: Event, engine: str | None, cargo: str, at: str | None) -> bool:
    step = event.step
    if step.action in WORK_VERBS:
        return step.cargo == cargo and at in (None, step.at) and (not engine or step.engine in (None, engine))
    return event.carries(cargo) and at in (None, step.at, step.to) and engine in (None, step.engine)


def _idle(view: Projection, cargo: str | None, at: str | None) -> Pattern:
    """What is held up where nothing is planned yet: the filling of the cargo, or else all use of it."""
    world = view.world
    if cargo and any(at in (None, city) for city in world.warehouses(cargo)):
        return Pattern("load", cargo=cargo, at=at)
    if cargo and any(at in (None, city) for city, _ in world.factories(cargo)):
        return Pattern("make", cargo=cargo, at=at)
    return Pattern("use", cargo=cargo, at=at)
