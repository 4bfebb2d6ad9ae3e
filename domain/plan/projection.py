"""All that is derived from a plan: its stops lowered to steps, and their times."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from math import inf

from domain.plan.parts import Plan, Stop, Work
from domain.plan.rulebook import Rulebook
from domain.plan.simulator import Run
from domain.plan.steps import WORK, Action, FlatPlan, Step
from domain.plan.times import exact
from domain.plan.timetable import Timetable, merged
from domain.plan.ways import open_way
from domain.world import Cars, World
from domain.world.routes import Route, route


@dataclass(frozen=True)
class Call:
    """An engine in a city, whether it stops there or only passes, as it is about to leave."""

    city: str
    stop: int | None = None  # the id of its stop here
    toward: int | None = None  # the id of the stop that it leaves for
    train: tuple[Cars, ...] = ()
    yard: tuple[Cars, ...] = ()
    past: bool = False  # it has left


@dataclass(frozen=True)
class Projection:
    world: World
    plan: Plan
    flat: FlatPlan
    timetable: Timetable
    calls: dict[str, list[Call]]
    unsaid: dict[int, object]  # by id: the count or the way that a part would have if it named none

    def path(self, engine: str) -> tuple[str, ...]:
        return tuple(call.city for call in self.calls[engine])

    def way(self, engine: str | None, waypoints: Iterable[str], avoid: Collection[str] = ()) -> Route | None:
        cars = self.timetable.train(engine) if engine else ()
        return open_way(Rulebook(self.world, self.flat), engine, cars, tuple(waypoints), avoid, self.plan.now)


def project(world: World, plan: Plan) -> Projection:
    lowering = _Lowering(world, plan)
    for step in plan.begun:
        lowering.take(step)
    for stop, work in _in_turn(plan):
        if work:
            lowering.work(stop, work)
        else:
            lowering.go(stop)
    for engine in world.homes:
        lowering.leave(engine, None)
    flat = replace(plan.bare, steps=tuple(lowering.steps))
    return Projection(world, plan, flat, lowering.run.timetable(), lowering.calls, lowering.unsaid)


def count_of(cars: Iterable[Cars], car: str | None, cargo: str | None) -> int:
    return sum(some.count for some in cars if car in (None, some.car) and some.cargo == cargo)


def _in_turn(plan: Plan) -> list[tuple[Stop, Work | None]]:
    """Journeys and work in the order that they were said. What was put in later takes the turn of what follows it."""
    turns: list[tuple[int, Stop, Work | None]] = []
    for engine in dict.fromkeys(stop.engine for stop in plan.stops):
        ahead = plan.ahead(engine) if engine else ()
        own: list[tuple[Stop, Work | None]] = []
        for stop in plan.itinerary(engine):
            own += [(stop, None)] * (stop in ahead) + [(stop, work) for work in stop.work if not plan.has_begun(work)]
        ids = [(work or stop).id for stop, work in own]
        ranks = reversed(list(accumulate(reversed(ids), min))) if engine else ids
        turns += [(rank, *item) for rank, item in zip(ranks, own, strict=True)]
    return [(stop, work) for _, stop, work in sorted(turns, key=lambda turn: turn[0])]


class _Lowering:
    """Takes each step as it is made, since the next depends on where the train then is and what it has."""

    def __init__(self, world: World, plan: Plan) -> None:
        self.world, self.plan, self.run = world, plan, Run(world, plan.bare)
        self.steps: list[Step] = []
        self.calls = {engine: [Call(city)] for engine, city in world.homes.items()}
        self.unsaid: dict[int, object] = {}
        self.stops = {id: stop for stop in plan.stops for id in (stop.id, *(work.id for work in stop.work))}

    def cars(self, city: str, engine: str | None) -> tuple[Cars, ...]:
        lots = [lot for lot in self.run.lots if lot.engine == engine and lot.city == city]
        return merged([lot.cars for lot in lots if engine or self.run.rules.free(lot) < inf])

    def take(self, step: Step) -> None:
        if step.engine and step.to:
            self.leave(step.engine, step)
        self.steps.append(step)
        self.run.take(step)
        if step.engine and (city := self.run.positions[step.engine].city) != self.calls[step.engine][-1].city:
            self.calls[step.engine].append(Call(city))
        stop = self.stops.get(step.part)
        if step.begun and stop and stop.engine == step.engine and stop not in self.plan.ahead(stop.engine):
            self.arrive(stop)

    def leave(self, engine: str, move: Step | None) -> None:
        call = self.calls[engine][-1]
        train, yard = self.cars(call.city, engine), self.cars(call.city, None)
        self.calls[engine][-1] = Call(
            call.city, call.stop, move.part if move else None, train, yard, bool(move and move.begun)
        )

    def arrive(self, stop: Stop) -> None:
        if stop.engine and self.calls[stop.engine][-1].city == stop.city:
            self.calls[stop.engine][-1] = Call(stop.city, stop.id)

    def go(self, stop: Stop) -> None:
        assert stop.engine
        at = self.run.positions[stop.engine]
        waypoints = (at.city, *self.plan.still_via(stop), stop.city)
        start = max(at.ready, stop.leave, self.plan.now)
        way = open_way(self.run.rules, stop.engine, self.cars(at.city, stop.engine), waypoints, stop.avoid, start)
        # With no way open, the plain one lets the simulator name what forbids it.
        way = way or route(self.world, waypoints, stop.avoid)
        self.unsaid[stop.id] = cities = way.cities if way else tuple(city for city, _ in groupby(waypoints))
        if at.city in stop.tracks and stop.tracks[-1] == stop.city:
            cities = stop.tracks[stop.tracks.index(at.city) :]
        for number, (a, b) in enumerate(pairwise(cities)):
            self.take(Step(Action.MOVE, stop.engine, a, b, not_before=0 if number else stop.leave, part=stop.id))
        self.arrive(stop)

    def work(self, stop: Stop, work: Work) -> None:
        count, not_before = 0, work.not_before
        away = stop.engine and self.run.positions[stop.engine].city != stop.city
        if away and work.action in WORK and stop not in self.plan.ahead(stop.engine):
            stop = replace(stop, engine=None)  # an engine does not wait for work on cars that it leaves in the yard
        if work.action is not Action.WAIT:
            self.unsaid[work.id] = every = self.every(stop, work)
            count = work.count or every or 1  # where there are none, the simulator is left to say so
        elif work.hours and stop.engine:
            busy = (lot.ready for lot in self.run.lots if lot.engine == stop.engine)
            not_before = exact(max(self.plan.now, self.run.positions[stop.engine].ready, *busy) + work.hours)
        self.take(
            Step(work.action, stop.engine, stop.city, None, work.car, work.cargo, count, not_before, part=work.id)
        )

    def every(self, stop: Stop, work: Work) -> int:
        train, yard = self.cars(stop.city, stop.engine) if stop.engine else (), self.cars(stop.city, None)
        if work.action is Action.COUPLE:
            room = max(0, self.run.plan.capacity(self.world, stop.engine) - sum(c.count for c in train if c.cargo))
            return min(count_of(yard, work.car, work.cargo), room) if work.cargo else count_of(yard, work.car, None)
        if work.action is Action.MAKE:
            factory = self.world.factory(stop.city, work.cargo or "")
            if factory is None:
                return 0
            return min(count_of(train + yard, work.car, None), count_of(train + yard, None, factory.takes))
        cargo = None if work.action is Action.LOAD else work.cargo
        loose = 0 if work.action is Action.UNCOUPLE else count_of(yard, work.car, cargo)
        return count_of(train, work.car, cargo) or loose
