"""The manager's checks of what it is told against its private task."""

from collections.abc import Iterator
from dataclasses import fields, replace

from domain.meaning import Verb
from domain.plan.constraints import Closed
from domain.plan.simulator import simulate
from domain.plan.steps import WORK, Action, FlatPlan, Goal, Step
from domain.world import World
from trains.simulation.messages import Itinerary, Term

ACTIONS = {
    Verb.PICK_UP: Action.COUPLE,
    Verb.DROP: Action.UNCOUPLE,
    Verb.LOAD: Action.LOAD,
    Verb.UNLOAD: Action.UNLOAD,
    Verb.MAKE: Action.MAKE,
}


def meant_by(term: Term, task: FlatPlan) -> Term | None:
    """The goal or constraint of the task that this is, or is a piece of."""
    if isinstance(term, Closed) and (reverse := replace(term, a=term.b, b=term.a)) in task.constraints:
        return reverse
    if not isinstance(term, Goal):
        return term if term in task.constraints else None
    said = [field.name for field in fields(term) if getattr(term, field.name)]
    return next((goal for goal in task.goals if all(getattr(goal, n) == getattr(term, n) for n in said)), None)


def works(itinerary: Itinerary, world: World, task: FlatPlan) -> bool:
    """Whether the journeys, run just as they were told, meet the task."""
    steps = tuple(_steps(itinerary, world))
    return all(map(_is_whole, steps)) and simulate(world, replace(task, steps=steps)).complete


def _is_whole(step: Step) -> bool:
    if step.action in WORK:
        return bool(step.at and step.cargo)
    return bool(step.engine and (step.to or step.car))


def _steps(itinerary: Itinerary, world: World) -> Iterator[Step]:
    # Word for word. Plan recognition supplies what a speaker leaves out, and so would mend a faulty proposal.
    places = dict(world.homes)
    for journey in itinerary.journeys:
        engine = next((name for order in journey.orders for name in order.named_engines), None)
        depart = 0.0
        for order in journey.orders:
            depart = order.depart or depart
            if order.verb in ACTIONS:
                here = order.at or next((cars.at for cars in order.cars if cars.at), places.get(engine or "", ""))
                for cars in order.cars:
                    count = cars.count if isinstance(cars.count, int) else 1
                    yield Step(ACTIONS[order.verb], engine, here, car=cars.car, cargo=cars.cargo, count=count)
            elif engine:
                for city in (*order.via, *order.to):
                    yield Step(Action.MOVE, engine, places[engine], city, not_before=depart)
                    places[engine] = city
