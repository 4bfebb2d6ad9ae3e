"""When each goal is met: cargo counts from the moment that it is in its city for good."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from math import inf, nextafter

from domain.plan.constraints import Precedes
from domain.plan.steps import Action, Goal
from domain.plan.timetable import Delivery, Event
from domain.world import World

History = list[tuple[float, int]]
Place = tuple[str, str]  # a city and a cargo


def deliveries(
    world: World, goals: tuple[Goal, ...], events: tuple[Event, ...], orders: Iterable[Precedes] = ()
) -> tuple[Delivery, ...]:
    """One delivery for each goal."""
    served = {index: delivery for index, delivery, _ in _serve(world, goals, events, orders)}
    return tuple(served[index] for index in range(len(goals)))


def pledged(world: World, goals: tuple[Goal, ...], events: tuple[Event, ...]) -> dict[int, int]:
    """For each goal that is made, by its index, the carloads that have stayed in its city ever since."""
    made = [index for index, goal in enumerate(goals) if goal.made]
    served = _serve(world, tuple(goals[index] for index in made), events, ())
    return {made[index]: held for index, delivery, held in served if delivery.time is not None}


def precedences(goals: tuple[Goal, ...], orders: Iterable[Precedes]) -> list[tuple[int, int]]:
    """Pairs of indexes of goals, of which the first is to be delivered no later than the second."""
    return [
        (i, j)
        for order in orders
        for i, first in enumerate(goals)
        for j, then in enumerate(goals)
        if i != j and first.id == order.first and order.then in (None, then.id)
    ]


def out_of_order(made: tuple[Delivery, ...], orders: Iterable[Precedes]) -> list[tuple[Delivery, Delivery]]:
    """Each delivery that is later than one that it should precede, with that one."""
    pairs = [(made[i], made[j]) for i, j in precedences(tuple(delivery.goal for delivery in made), orders)]
    return [(first, then) for first, then in pairs if first.made and then.made and (first.time or 0) > (then.time or 0)]


def serving_order(goals: tuple[Goal, ...], orders: Iterable[Precedes]) -> list[int]:
    """Goals for the same cargo and city share it: the made first, then by deadline, then by precedence."""
    due = [inf if goal.by is None else goal.by for goal in goals]
    depth = [0] * len(goals)
    for first, then in precedences(goals, orders) * len(goals):  # often enough to pass along the longest chain
        due[first], depth[then] = min(due[first], due[then]), max(depth[then], depth[first] + 1)
    return sorted(range(len(goals)), key=lambda i: (not goals[i].made, due[i], depth[i], goals[i].count == "max"))


def _serve(
    world: World, goals: tuple[Goal, ...], events: tuple[Event, ...], orders: Iterable[Precedes]
) -> Iterator[tuple[int, Delivery, int]]:
    """Each goal's index and delivery, and how many carloads it keeps from the goals after it."""
    owed, to_unload = Counter[Place](), Counter[Place]()
    for index in serving_order(goals, orders):
        goal = goals[index]
        if goal.cargo is None or goal.to is None:
            yield index, Delivery(goal, 0, None), 0
            continue
        key = (goal.to, goal.cargo)
        stock, ground = _histories(world, *key, events)
        counted = _when_made(world, goal, key, events, owed[key]) if goal.made else stock
        spare = max(0, counted[-1][1] - owed[key])
        if goal.count == "max" and goal.by is not None:
            spare = max((n for n in range(spare + 1) if _by(counted, owed[key] + n, goal.by)), default=0) or spare
        held = wanted = goal.count if isinstance(goal.count, int) else max(1, spare)
        time = _since(counted, owed[key] + wanted) if goal.count is not None else None
        if goal.made and time is not None:
            # What has gone since is not owed again, or the next goal would have to make up for it.
            held = max(0, min([wanted, *(level - owed[key] for when, level in stock if when >= time)]))
        owed[key] += held
        to_unload[key] += wanted * goal.unload
        unloaded = _since(ground, to_unload[key]) if goal.unload else None
        yield index, Delivery(goal, min(spare, wanted), time, unloaded), held


def _when_made(world: World, goal: Goal, key: Place, events: tuple[Event, ...], owed: int) -> History:
    """The stock up to the last time that there was enough for a made goal, so that nothing later can undo it."""
    enough = owed + (goal.count if isinstance(goal.count, int) else 1)
    # Cargo that leaves at the instant that it came was there all the same.
    events = tuple(replace(event, start=nextafter(event.start, inf)) for event in events)
    for known in (tuple(event for event in events if event.step.begun), events):
        stock, _ = _histories(world, *key, known)
        if ends := [end for end, (_, level) in enumerate(stock, 1) if level >= enough]:
            return stock[: ends[-1]]
    return stock


def _histories(world: World, city: str, cargo: str, events: tuple[Event, ...]) -> tuple[History, History]:
    """The carloads of a cargo in a city over time: all of them, and those that are unloaded."""
    stock = [(world.start, sum(cars.count for cars in world.city[city].cars if cars.cargo == cargo))]
    ground = [(world.start, 0)]
    for event in events:
        step = event.step
        if step.action is Action.MOVE and city in (step.at, step.to):
            pulled = sum(cars.count for cars in event.cars if cars.cargo == cargo)
            stock.append((event.start, -pulled) if step.at == city else (event.end, pulled))
        elif step.at != city or step.cargo is None:
            continue
        elif step.cargo == cargo and step.action in (Action.LOAD, Action.MAKE):
            stock.append((event.end, step.count))
        elif step.cargo == cargo and step.action is Action.UNLOAD:
            ground.append((event.end, step.count))
        elif step.action is Action.MAKE and (factory := world.factory(city, step.cargo)) and factory.takes == cargo:
            stock.append((event.start, -step.count))
    return _running(stock), _running(ground)


def _running(changes: History) -> History:
    net: Counter[float] = Counter()
    for time, change in changes:
        net[time] += change
    times = sorted(net)
    return list(zip(times, accumulate(net[time] for time in times), strict=True))


def _since(history: History, wanted: int) -> float | None:
    since = None
    for time, level in reversed(history):
        if level < wanted:
            break
        since = time
    return since


def _by(history: History, wanted: int, deadline: float) -> bool:
    since = _since(history, wanted)
    return since is not None and since <= deadline
