"""When each goal is met: cargo counts from the moment that it is in its city for good."""

from collections import Counter
from itertools import accumulate
from math import inf

from domain.plan.steps import Action, Goal
from domain.plan.timetable import Delivery, Event
from domain.world import World

History = list[tuple[float, int]]


def deliveries(world: World, goals: tuple[Goal, ...], events: tuple[Event, ...]) -> tuple[Delivery, ...]:
    """One delivery for each goal. Goals for the same cargo and city are served in order of deadline."""
    results: dict[int, Delivery] = {}
    owed: Counter[tuple[str, str]] = Counter()
    to_unload: Counter[tuple[str, str]] = Counter()
    for index, goal in sorted(enumerate(goals), key=lambda pair: inf if pair[1].by is None else pair[1].by):
        if goal.cargo is None or goal.to is None:
            results[index] = Delivery(goal, 0, None)
            continue
        key = (goal.to, goal.cargo)
        stock, ground = _histories(world, *key, events)
        spare = max(0, stock[-1][1] - owed[key])
        if goal.count == "max" and goal.by is not None:
            spare = max((n for n in range(spare + 1) if _by(stock, owed[key] + n, goal.by)), default=0) or spare
        wanted = goal.count if isinstance(goal.count, int) else max(1, spare)
        owed[key] += wanted
        to_unload[key] += wanted * goal.unload
        time = _since(stock, owed[key]) if goal.count is not None else None
        results[index] = Delivery(
            goal, min(spare, wanted), time, _since(ground, to_unload[key]) if goal.unload else None
        )
    return tuple(results[index] for index in range(len(goals)))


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
