"""The best plan on a tiny world, by trying everything hour by hour. It shares no code with the planner.

It reads the fields of goals and rules, and calls none of their methods. All times are whole hours.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from domain.plan.constraints import Carrier, Constraint, EndAt, Forbid, LoadLimit, Require
from domain.plan.steps import Goal
from domain.world import World

EMPTY, ANY, SPENT = "", -1, -2
Engine = tuple[str, int, str, bool]  # its city, the hours until it is there, the city that it left, whether it has run
Car = tuple[str, str, str, int, int]  # kind, cargo, city, hours until free, and the goal that its load is for, or ANY
State = tuple[tuple[Engine, ...], tuple[Car, ...], tuple[int, ...], frozenset]  # and the cars and the calls still owed


def earliest_finish(
    world: World, goals: tuple[Goal, ...], limit: int, rules: tuple[Constraint, ...] = ()
) -> int | None:
    """For goals with a count. An `EndAt` must have a deadline."""
    day = _Day(world, goals, rules)
    engines = tuple((home, 0, home, False) for home in world.homes.values())
    cars = [(c.car, c.cargo or EMPTY, y.name, 0, ANY) for y in world.cities for c in y.cars for _ in range(c.count)]
    calls = frozenset(rule for rule in rules if isinstance(rule, Require))
    states: set[State] = {(engines, tuple(sorted(cars)), tuple(int(goal.count or 0) for goal in goals), calls)}
    seen: set[State] = set()
    timeless = not any(isinstance(rule, Forbid) for rule in rules) and not any(g.start or g.not_before for g in goals)
    for hour in range(limit + 1):
        states = _closure(states, day.work, hour)
        if any(not any(owed) and not calls and day.can_end(engines, hour) for engines, _, owed, calls in states):
            return hour
        due = [index for index, goal in enumerate(goals) if goal.by is not None and goal.by <= hour]
        states = {state for state in states if not any(state[2][index] for index in due)}
        # A state that was reached at an earlier hour has had all its chances already, unless the rules took them.
        states = {_an_hour_on(state) for state in _closure(states, day.departures, hour)} - seen
        seen |= states if timeless else set()
    return None


def _closure(states: set[State], successors, hour: int) -> set[State]:
    found, frontier = set(states), list(states)
    while frontier:
        for state in successors(frontier.pop(), hour):
            if state not in found:
                found.add(state)
                frontier.append(state)
    return found


def _swap(cars: tuple[Car, ...], old: list[Car], new: list[Car]) -> tuple[Car, ...]:
    cars = [*cars, *new]
    for car in old:
        cars.remove(car)
    return tuple(sorted(cars))


def _an_hour_on(state: State) -> State:
    engines, cars, *owed = state
    return (
        tuple((at, left - 1, origin, ran) if left > 1 else (at, 0, at, ran) for at, left, origin, ran in engines),
        tuple(sorted((kind, cargo, city, max(0, left - 1), goal) for kind, cargo, city, left, goal in cars)),
        *owed,
    )


def _in_force(rule: Forbid, hour: int) -> bool:
    def inside(window) -> bool:
        if window.daily:
            return (hour - window.start) % 24 < window.until - window.start
        return window.start <= hour and (window.until is None or hour < window.until)

    return inside(rule.window) and not any(map(inside, rule.gaps))


def _is_train(pattern, engine: str, a: str, b: str, train: tuple[tuple[str, str], ...]) -> bool:
    ends = {pattern.origin, pattern.to} - {None}
    there = ends <= {a, b} if pattern.verb == "use" else pattern.origin in (None, a) and pattern.to in (None, b)
    if pattern.verb not in ("go", "use") or pattern.engine not in (None, engine) or pattern.at not in (None, a, b):
        return False
    fits = [cargo for kind, cargo in train if pattern.car in (None, kind) and pattern.cargo in (None, cargo)]
    return there and (any(fits) if pattern.loaded else bool(fits) or not (pattern.car or pattern.cargo))


@dataclass(frozen=True, eq=False)
class _Day:
    world: World
    goals: tuple[Goal, ...]
    rules: tuple[Constraint, ...]

    @cache  # noqa: B019
    def may_work(self, verb: str, city: str, cargo: str, kinds: tuple[str, ...], hour: int, hours: float) -> bool:
        for rule in (rule for rule in self.rules if isinstance(rule, Forbid)):
            p = rule.pattern
            used = p.verb == "use" and not (p.engine or p.origin or p.to or p.loaded or (p.cargo and verb == "unload"))
            named = p.at in (None, city) and p.cargo in (None, cargo) and p.car in (None, *kinds)
            if (used or p.verb == verb) and named and any(_in_force(rule, hour + h) for h in range(int(hours))):
                return False
        return True

    @cache  # noqa: B019
    def may_run(self, engine: str, a: str, b: str, hour: int, train: tuple[tuple[str, str], ...]) -> bool:
        end, cargoes = hour + int(self.world.neighbours[a][b]), [cargo for _, cargo in train if cargo]
        for rule in self.rules:
            if isinstance(rule, Forbid) and _is_train(p := rule.pattern, engine, a, b, train):
                arrival = p.at == b or (p.verb == "go" and p.to and not p.origin)
                departure = p.at == a or (p.verb == "go" and p.origin and not p.to)
                if any(_in_force(rule, h) for h in ([end] if arrival else [hour] if departure else range(hour, end))):
                    return False
            if isinstance(rule, LoadLimit) and rule.engine in (None, engine) and len(cargoes) > rule.count:
                return False
            others = isinstance(rule, Carrier) and engine not in rule.engines
            if others and rule.cargo in cargoes and rule.to in (None, b):
                return False
            if isinstance(rule, EndAt) and rule.engine in (None, engine) and end > rule.by:
                return False
        return len(cargoes) <= self.world.max_loaded_cars

    def owners(self, cargo: str, city: str, hour: int) -> list[int]:
        """A load is for any use, or for a goal that has terms of its own, which it keeps."""
        own = [(n, g) for n, g in enumerate(self.goals) if g.cargo == cargo and (g.start or g.origin or g.not_before)]
        return [ANY, *(n for n, goal in own if hour >= (goal.start or 0) and goal.origin in (None, city))]

    def is_early(self, car: Car, hour: float) -> bool:
        return car[4] >= 0 and self.goals[car[4]].to == car[2] and hour < (self.goals[car[4]].not_before or 0)

    def work(self, state: State, hour: int) -> Iterator[State]:
        engines, cars, owed, calls = state
        world = self.world
        for car in {car for car in cars if not car[3]}:
            kind, cargo, city, _, owner = car
            emptied = [(kind, EMPTY, city, int(world.unload_hours), ANY)]
            unloads = cargo and self.may_work("unload", city, cargo, (kind,), hour, world.unload_hours)
            if unloads:
                yield engines, _swap(cars, [car], emptied), owed, calls
            for n, goal in enumerate(self.goals):
                ours = owner == (n if goal.start or goal.origin or goal.not_before else ANY)
                if owed[n] and ours and (goal.cargo or goal.car, goal.to) == (cargo or kind, city):
                    # A delivered car is out of the game, or waits with its spent load to be emptied.
                    spent = [(kind, cargo, city, 0, SPENT)] if cargo else []
                    yield engines, _swap(cars, [car], spent), (*owed[:n], owed[n] - 1, *owed[n + 1 :]), calls
            for made, used, new in () if cargo else self.fillings(car, cars, hour):
                for full in ((kind, made, city, new, owner) for owner in self.owners(made, city, hour)):
                    if not self.is_early(full, hour + new):
                        freed = [(raw[0], EMPTY, city, new, ANY) for raw in used]
                        yield engines, _swap(cars, [car, *used], [full, *freed]), owed, calls

    def fillings(self, car: Car, cars: tuple[Car, ...], hour: int) -> Iterator[tuple[str, list[Car], int]]:
        world, kind, city = self.world, car[0], car[2]
        for stored in world.city[city].warehouses:
            if world.car_for[stored] == kind and self.may_work("load", city, stored, (kind,), hour, world.load_hours):
                yield stored, [], int(world.load_hours)
        for factory in world.city[city].factories:
            raw = (world.car_for[factory.takes], factory.takes, city, 0, ANY)
            working = self.may_work("make", city, factory.makes, (kind, raw[0]), hour, factory.hours)
            if working and world.car_for[factory.makes] == kind and raw in cars:
                yield factory.makes, [raw], int(factory.hours)

    def departures(self, state: State, hour: int) -> Iterator[State]:
        engines, cars, owed, calls = state
        for index, (name, (city, busy, *_)) in enumerate(zip(self.world.homes, engines, strict=True)):
            here = {} if busy else Counter(car for car in cars if car[2:4] == (city, 0) and car[4] != SPENT)
            for to, hours in () if busy else self.world.neighbours[city].items():
                if any(
                    (left and (at, origin) == (city, to)) or (at, left, origin) == (to, hours, city)
                    for at, left, origin, _ in engines
                ):
                    continue
                moved = (*engines[:index], (to, int(hours), city, self.has_ends), *engines[index + 1 :])
                for counts in product(*(range(count + 1) for count in here.values())):
                    train = [car for car, count in zip(here, counts, strict=True) for _ in range(count)]
                    kinds, there = tuple(car[:2] for car in train), [(*c[:2], to, int(hours), c[4]) for c in train]
                    if self.may_run(name, city, to, hour, kinds) and not any(
                        self.is_early(c, hour + hours) for c in there
                    ):
                        left = frozenset(rule for rule in calls if not _is_train(rule.pattern, name, city, to, kinds))
                        yield moved, _swap(cars, train, there), owed, left

    @property
    def has_ends(self) -> bool:
        return any(isinstance(rule, EndAt) for rule in self.rules)

    @cache  # noqa: B019
    def can_end(self, engines: tuple[Engine, ...], hour: int) -> bool:
        """Whether the engines can go on from here, light, to end their day as they must."""
        ends = [rule for rule in self.rules if isinstance(rule, EndAt)]
        if all(
            city == (rule.city or home)
            for rule in ends
            for (name, home), (city, _, _, ran) in zip(self.world.homes.items(), engines, strict=True)
            if rule.engine == name or (ran and not rule.engine)
        ):
            return True
        states = _closure({(engines, (), (), frozenset())}, self.departures, hour)
        return hour < ends[0].by and any(self.can_end(_an_hour_on(state)[0], hour + 1) for state in states)
