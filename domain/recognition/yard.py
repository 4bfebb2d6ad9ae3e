"""Work on cars that stand loose in a yard, which needs no engine."""

from domain.meaning import Order, Verb
from domain.plan.steps import Action, Step
from domain.recognition.draft import Draft, count_of

ACTIONS = {Verb.LOAD: Action.LOAD, Verb.UNLOAD: Action.UNLOAD, Verb.MAKE: Action.MAKE}


def work_in_yard(draft: Draft, order: Order) -> bool:
    """Add the step, if the order names a city and a cargo but no engine, and the cars for it are standing there."""
    action, city, cargo = ACTIONS.get(order.verb or Verb.MOVE), order.at, order.cargo
    if action is None or city is None or cargo is None or order.engines:
        return False
    world, car, yard = draft.world, draft.world.car_for[cargo], draft.timetable.yard(city)
    factory = world.factory(city, cargo)
    ready = count_of(yard, car, cargo if action is Action.UNLOAD else None)
    if action is Action.MAKE:
        ready = min(ready, count_of(yard, None, factory.takes)) if factory else 0
    elif action is Action.LOAD and cargo not in world.city[city].warehouses:
        ready = 0
    # A speaker who has a train in mind means its cars, unless the sentence is about the cars alone.
    if ready < (order.count or 1) or (draft.focus.engines and "passive" not in order.marks):
        return False
    draft.set_steps(
        (*draft.plan.steps, Step(action, None, city, None, car, cargo, order.count or ready, order.depart or 0))
    )
    draft.attend(last="step", city=city)
    return True
