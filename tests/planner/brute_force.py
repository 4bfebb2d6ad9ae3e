"""The earliest finish on a tiny world, by trying everything hour by hour. It shares no code with the planner."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from domain.plan.constraints import Avoid, Ban, Constraint, NoDeparture, Stoppage
from domain.plan.steps import Goal
from domain.world import World

# An engine is (city, hours until it is there, the city that it left); a car is (kind, cargo, city, hours until free).
Engine = tuple[str, int, str]
Car = tuple[str, str, str, int]
State = tuple[tuple[Engine, ...], tuple[Car, ...], tuple[int, ...]]  # and the carloads owed to each goal
EMPTY = ""


def earliest_finish(
    world: World, goals: tuple[Goal, ...], limit: int, windows: tuple[Constraint, ...] = ()
) -> int | None:
    """For whole hours, and goals with a count and perhaps a deadline. A window that names an engine binds them all."""
    engines = tuple(sorted((home, 0, home) for home in world.homes.values()))
    cars = [(c.car, c.cargo or EMPTY, city.name, 0) for city in world.cities for c in city.cars for _ in range(c.count)]
    states: set[State] = {(engines, tuple(sorted(cars)), tuple(int(goal.count or 0) for goal in goals))}
    seen: set[State] = set()
    settled = max((w.before if isinstance(w, NoDeparture) else w.until or 0 for w in windows), default=0)
    for hour in range(limit + 1):
        states = _closure(states, lambda state, hour=hour: _work(world, goals, state, hour, windows))
        if any(not any(owed) for _, _, owed in states):
            return hour
        due = [index for index, goal in enumerate(goals) if goal.by is not None and goal.by <= hour]
        states = {state for state in states if not any(state[2][index] for index in due)}
        states = _closure(states, lambda state, hour=hour: _departures(world, state, hour, windows))
        # A state that was reached at an earlier hour has had all its chances already, unless a window took them.
        states = {_an_hour_on(state) for state in states} - seen
        if hour >= settled:
            seen |= states
    return None


def _closure(states: set[State], successors) -> set[State]:
    found, frontier = set(states), list(states)
    while frontier:
        for state in successors(frontier.pop()):
            if state not in found:
                found.add(state)
                frontier.append(state)
    return found


def _swap(cars: tuple[Car, ...], old: list[Car], new: list[Car]) -> tuple[Car, ...]:
    return tuple(sorted([*(Counter(cars) - Counter(old)).elements(), *new]))


def _overlaps(window, start: float, end: float) -> bool:
    return end > window.start and (window.until is None or start < window.until)


def _stopped(windows, city: str, cargo: str, start: int, hours: float) -> bool:
    stops = [w for w in windows if isinstance(w, Stoppage) and w.city == city and w.cargo in (None, cargo)]
    return any(_overlaps(stop, start, start + hours) for stop in stops)


def _barred(window, city: str, to: str, start: int, end: float, train: list[Car]) -> bool:
    if isinstance(window, Avoid):
        applies = window.city == to and window.cargo in (None, *(car[1] for car in train))
        return applies and _overlaps(window, end, end + 1)
    if isinstance(window, NoDeparture):
        return window.city == city and start < window.before
    return isinstance(window, Ban) and _overlaps(window, start, end)


def _work(world: World, goals: tuple[Goal, ...], state: State, hour: int, windows) -> Iterator[State]:
    engines, cars, owed = state
    for car in {car for car in cars if not car[3]}:
        kind, cargo, city, _ = car
        if cargo:
            unloaded = _swap(cars, [car], [(kind, EMPTY, city, int(world.unload_hours))])
            yield engines, unloaded, owed
            for index, goal in enumerate(goals):
                if owed[index] and (goal.cargo, goal.to) == (cargo, city) and (goal.by is None or hour <= goal.by):
                    yield engines, unloaded, (*owed[:index], owed[index] - 1, *owed[index + 1 :])
            continue
        for stored in world.city[city].warehouses:
            if world.car_for[stored] == kind and not _stopped(windows, city, stored, hour, world.load_hours):
                yield engines, _swap(cars, [car], [(kind, stored, city, int(world.load_hours))]), owed
        for factory in world.city[city].factories:
            raw, hours = (world.car_for[factory.takes], factory.takes, city, 0), int(factory.hours)
            working = not _stopped(windows, city, factory.makes, hour, hours)
            if working and world.car_for[factory.makes] == kind and raw in cars:
                made = [(kind, factory.makes, city, hours), (raw[0], EMPTY, city, hours)]
                yield engines, _swap(cars, [car, raw], made), owed


def _departures(world: World, state: State, hour: int, windows) -> Iterator[State]:
    engines, cars, owed = state
    for index, (city, busy, _) in enumerate(engines):
        here = Counter(car for car in cars if car[2:] == (city, 0))
        for to, hours in () if busy else world.neighbours[city].items():
            if any(
                (left and (at, origin) == (city, to)) or (at, left, origin) == (to, hours, city)
                for at, left, origin in engines
            ):
                continue
            moved = tuple(sorted([*engines[:index], (to, int(hours), city), *engines[index + 1 :]]))
            for counts in product(*(range(count + 1) for count in here.values())):
                train = [car for car, count in zip(here, counts, strict=True) for _ in range(count)]
                barred = any(_barred(window, city, to, hour, hour + hours, train) for window in windows)
                if not barred and sum(1 for car in train if car[1]) <= world.max_loaded_cars:
                    yield moved, _swap(cars, train, [(*car[:2], to, int(hours)) for car in train]), owed


def _an_hour_on(state: State) -> State:
    engines, cars, owed = state
    return (
        tuple(sorted((at, left - 1, origin) if left > 1 else (at, 0, at) for at, left, origin in engines)),
        tuple(sorted((kind, cargo, city, max(0, left - 1)) for kind, cargo, city, left in cars)),
        owed,
    )
