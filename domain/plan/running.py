"""Moving a plan's clock. What begins is fixed from then on, and a delivery that is made stays made."""

from dataclasses import replace

from domain.plan.parts import Plan, Stop
from domain.plan.projection import Projection
from domain.plan.steps import Action, Goal, Step
from domain.plan.times import exact
from domain.plan.timetable import Delivery, Event


def advanced(view: Projection, until: float) -> Plan:
    until = exact(until)
    begun: list[Step] = []
    coming = set()  # the engines that have a move still to make, earlier in the plan
    for event in view.timetable.events:
        step = event.step
        if event.start < until or step.begun:
            # Work on a yard's cars does not wait for the engine to come.
            begun.append(replace(_begun(event), engine=None if step.engine in coming else step.engine))
        elif step.to:
            coming.add(step.engine)
    goals = tuple(_made(delivery, until) for delivery in view.timetable.deliveries)
    return replace(view.plan, goals=goals, stops=_stops(view, until), begun=tuple(begun), now=until)


def _stops(view: Projection, until: float) -> tuple[Stop, ...]:
    """A stop that took no journey is marked once it is left, or the engine would go back for it."""
    moves = [move for move in view.timetable.moves() if not move.step.begun]
    journeys, started = {move.step.part for move in moves}, {move.step.part for move in moves if move.start < until}
    left = set()
    for engine in view.world.homes:
        ahead = [stop.id for stop in view.plan.ahead(engine)]
        left |= set(ahead[: max((n for n, id in enumerate(ahead) if id in started), default=0)]) - journeys
    return tuple(replace(stop, tracks=(stop.city,)) if stop.id in left else stop for stop in view.plan.stops)


def _begun(event: Event) -> Step:
    late = exact(event.end - event.start) if event.step.action is Action.WAIT else event.step.late
    return replace(event.step, begun=True, not_before=event.start, late=late)


def _made(delivery: Delivery, now: float) -> Goal:
    if delivery.made and max(delivery.time or 0, delivery.unloaded or 0) <= now:
        return replace(delivery.goal, made=True, count=delivery.count)
    return delivery.goal
