"""Moving a plan's clock. What begins is fixed from then on, and a delivery that is made stays made."""

from dataclasses import replace

from domain.plan.parts import Plan
from domain.plan.projection import Projection
from domain.plan.steps import Action, Goal, Step
from domain.plan.timetable import Delivery, Event


def advanced(view: Projection, until: float) -> Plan:
    begun = tuple(_begun(event) for event in view.timetable.events if event.start < until or event.step.begun)
    goals = tuple(_made(delivery, until) for delivery in view.timetable.deliveries)
    return replace(view.plan, goals=goals, begun=begun, now=until)


def _begun(event: Event) -> Step:
    waits = event.step.action is Action.WAIT
    return replace(event.step, begun=True, not_before=event.step.not_before if waits else event.start)


def _made(delivery: Delivery, now: float) -> Goal:
    if delivery.made and max(delivery.time or 0, delivery.unloaded or 0) <= now:
        return replace(delivery.goal, made=True, count=delivery.count)
    return delivery.goal
