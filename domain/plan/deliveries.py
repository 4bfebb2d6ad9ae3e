"""When each goal is met: cargo counts from the moment that it is in its city for good.

Empty cars may be used once they have all stood in their city. But where several orders want one kind, each needs its
own, so those count like cargo: they stay, or are filled there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from math import inf, nextafter

from domain.plan.constraints import Precedes
from domain.plan.steps import WORK, Action, Goal, Kind, swaps
from domain.plan.times import exact, is_late
from domain.plan.timetable import Delivery, Event
from domain.world import World
from domain.world.routes import routes_from

History = list[tuple[float, int]]
Place = tuple[str, Kind]
Draw = tuple[str | None, Kind, bool]  # an order's origin and kind of car, and whether they stay there


def deliveries(
    world: World, goals: tuple[Goal, ...], events: tuple[Event, ...], orders: Iterable[Precedes] = (), now: float = 0
) -> tuple[Delivery, ...]:
    """One delivery for each goal."""
    served = {index: delivery for index, delivery, _ in _serve(world, goals, events, orders, now)}
    return tuple(served[index] for index in range(len(goals)))


def pledged(world: World, goals: tuple[Goal, ...], events: tuple[Event, ...]) -> dict[int, int]:
    """For each goal that is made, by its index, the carloads that have stayed in its city ever since."""
    served = _serve(world, goals, events, (), 0) if any(goal.made for goal in goals) else ()
    return {index: held for index, delivery, held in served if delivery.goal.made and delivery.time is not None}


def is_loan(goal: Goal, goals: tuple[Goal, ...]) -> bool:
    """Whether it is the only order for its kind of empty car, so that they are free again once they have come."""
    return goal.cargo is None and sum(other.cargo is None and other.car == goal.car for other in goals) == 1


def carloads(world: World, place: Place, events: tuple[Event, ...]) -> list[float]:
    """Since when each carload that stays in a city has been there, soonest first."""
    return _each(_running(_changes(world, place, events)[0]))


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
    world: World, goals: tuple[Goal, ...], events: tuple[Event, ...], orders: Iterable[Precedes], now: float
) -> Iterator[tuple[int, Delivery, int]]:
    """Each goal's index and delivery, and how many carloads it keeps from the goals after it."""
    claimed: dict[Place, set[int]] = defaultdict(set)
    to_unload, drawn = Counter[Place](), Counter[Draw]()
    for index in serving_order(goals, orders):
        goal = goals[index]
        if not (goal.cargo or goal.car) or goal.to is None:
            yield index, Delivery(goal, 0, None), 0
            continue
        place = goal.to, goal.kind(world)
        most = _sourced(world, goal, events, drawn) if goal.origin else inf
        if isinstance(goal.count, int) and is_loan(goal, goals):
            yield index, _loan(world, goal, goal.count, most, events, 0 if goal.made else now), 0
            continue
        changes, ground = _changes(world, place, events)
        stock, taken = _running(changes), claimed[place]
        times = _each(_when_made(world, goal, place, events, len(taken)) if goal.made else stock)
        shared = sum((other.to, other.cargo) == (goal.to, goal.cargo) for other in goals) > 1
        chosen = _chosen(goal, times, taken, _soonest(world, goal) if shared else 0, most)
        met = goal.count is not None and len(chosen) >= (goal.count if isinstance(goal.count, int) else 1)
        time = max([exact(goal.not_before or 0), *(times[n] for n in chosen)]) if met else None
        held = len(chosen)
        if goal.made and time is not None:
            # What has gone since is not owed again, or the next goal would have to make up for it.
            held = max(0, min([held, *(level - len(taken) for when, level in stock if when >= time)]))
        taken.update(chosen[:held])
        drawn[goal.origin, place[1], goal.origin == goal.to] += len(chosen)
        to_unload[place] += (goal.count if isinstance(goal.count, int) else max(1, len(chosen))) * goal.unload
        unloads = _each(_running(ground))[to_unload[place] - 1 :] if goal.unload else []
        yield index, Delivery(goal, len(chosen), time, unloads[0] if unloads else None), held


def _chosen(goal: Goal, times: list[float], taken: set[int], opens: float, most: float) -> list[int]:
    """The goal's carloads: the first that come in its own time; then the last that came before it; then late ones."""

    def rank(n: int) -> tuple[bool, bool, float]:
        return is_late(times[n], goal.by), times[n] < opens, -n if times[n] < opens else n

    free = sorted((n for n in range(len(times)) if n not in taken), key=rank)
    count = goal.count if isinstance(goal.count, int) else sum(not is_late(times[n], goal.by) for n in free)
    return free[: int(max(0, min(count or len(free), most)))]


def _soonest(world: World, goal: Goal) -> float:
    """Cars that come before this time are another order's."""
    opens = goal.not_before or 0
    if goal.start and goal.cargo and goal.to:
        stands = [city.name for city in world.cities if any(cars.cargo == goal.cargo for cars in city.cars)]
        fills = dict.fromkeys(world.warehouses(goal.cargo), world.load_hours)
        fills |= {city: factory.hours for city, factory in world.factories(goal.cargo)} | dict.fromkeys(stands, 0)
        ways = routes_from(world, goal.to)
        leads = [hours + ways[city].hours for city, hours in fills.items() if city in ways]
        opens = max(opens, goal.start + min(leads, default=0))
    return exact(opens)


def _sourced(world: World, goal: Goal, events: tuple[Event, ...], drawn: Counter[Draw]) -> int:
    """How many cars have stood or been filled in an order's city of origin, and have left it, less those `drawn`."""
    city, kind = goal.origin or "", goal.kind(world)
    have = sum(cars.count for cars in world.city[city].cars if (cars.car, cars.cargo) == kind)
    here = [event for event in events if event.step.at == city]
    have += sum(event.step.count for event in here for _, new in _swaps(world, event) if new == kind)
    left = sum(cars.count for event in here for cars in event.cars if (cars.car, cars.cargo) == kind)
    have -= drawn[city, kind, True] + drawn[city, kind, False]
    return max(0, have if city == goal.to else min(have, left - drawn[city, kind, False]))


def _loan(world: World, goal: Goal, count: int, most: float, events: tuple[Event, ...], now: float) -> Delivery:
    """The cars are there when they all stand together, or are filled together, which may be the instant they come."""
    changes, fills = _changes(world, (goal.to or "", goal.kind(world)), events)
    stock = _running([*changes, *((time, -cars) for time, cars in fills)])
    opens = exact(max(now, goal.not_before or 0))
    times = [time for time, cars in fills if cars >= count and time >= opens]
    since = inf
    for (time, level), (end, _) in pairwise([*stock, (inf, 0)]):
        since = min(since, time) if level >= count else inf
        times += [max(since, exact(goal.not_before or 0))] * (since < inf and end > opens)
    if times and most >= count:
        return Delivery(goal, count, min(times))
    return Delivery(goal, int(min(stock[-1][1], most)), None)


def _when_made(world: World, goal: Goal, place: Place, events: tuple[Event, ...], owed: int) -> History:
    """The stock up to the last time that there was enough for a made goal, so that nothing later can undo it."""
    enough = owed + (goal.count if isinstance(goal.count, int) else 1)
    # Cargo that leaves at the instant that it came was there all the same.
    events = tuple(replace(event, start=nextafter(event.start, inf)) for event in events)
    for known in (tuple(event for event in events if event.step.begun), events):
        stock = _running(_changes(world, place, known)[0])
        if ends := [end for end, (_, level) in enumerate(stock, 1) if level >= enough]:
            return stock[: ends[-1]]
    return stock


def _changes(world: World, place: Place, events: tuple[Event, ...]) -> tuple[History, History]:
    """What comes to a city and goes; and what is put to its use there and still counts: unloaded, or filled."""
    city, kind = place
    stock = [(world.start, sum(cars.count for cars in world.city[city].cars if (cars.car, cars.cargo) == kind))]
    used = []
    for event in events:
        step = event.step
        if step.to and city in (step.at, step.to):
            if pulled := sum(cars.count for cars in event.cars if (cars.car, cars.cargo) == kind):
                stock.append((event.start, -pulled) if step.at == city else (event.end, pulled))
        elif step.at == city:
            for old, new in _swaps(world, event):
                if new == kind:
                    stock.append((event.end, step.count))
                elif old == kind and kind[1] and step.action is Action.MAKE:
                    stock.append((event.start, -step.count))
                elif old == kind:
                    used.append((event.end if kind[1] else event.start, step.count))
    return stock, used


def _swaps(world: World, event: Event) -> list[tuple[Kind, Kind]]:
    step = event.step
    return swaps(world, step.action, step.at, step.cargo) if step.cargo and step.action in WORK else []


def _running(changes: History) -> History:
    net: dict[float, int] = {}
    for time, change in changes:
        net[time] = net.get(time, 0) + change
    times = sorted(net)
    return list(zip(times, accumulate(net[time] for time in times), strict=True))


def _each(history: History) -> list[float]:
    """For each level up to the last, since when it has been kept."""
    times: list[float] = []
    for time, level in history:
        times[max(0, level) :] = [time] * (level - len(times))
    return times
