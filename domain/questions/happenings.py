"""A timetable as the table of events that questions filter: deliveries, journeys, work and stays."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from domain.binding.picking import WORK_VERBS
from domain.descriptions import Stock
from domain.notes import Note, note
from domain.plan.projection import Projection
from domain.plan.steps import WORK, Action, Goal
from domain.plan.timetable import Event, merged
from domain.questions.review import contents
from domain.world import Cars


@dataclass(frozen=True)
class Happening:
    verb: str
    engines: tuple[str, ...]
    cars: tuple[Cars, ...]
    path: tuple[str, ...]  # the cities passed, or the one where it is done
    start: float
    end: float
    events: tuple[Event, ...] = ()
    goal: Goal | None = None

    def count(self, wanted: Stock) -> int:
        return sum(cars.count for cars in self.cars if wanted.fits(cars))

    @property
    def last_leg(self) -> "Happening":
        """Of a journey that turns back on itself, the part since it last did."""
        if self.verb != "go" or len(set(self.path)) == len(self.path):
            return self
        return replace(self, path=self.path[1:], start=self.events[1].start, events=self.events[1:]).last_leg

    def route(self, would: bool) -> Note:
        if len(self.path) == 1:
            return self.fact(would)
        origin, *cities = self.path
        return note(
            "route-of", engines=self.engines, cars=self.cars, origin=origin, cities=cities, time=self.end, would=would
        )

    def fact(self, would: bool) -> Note:
        facts: dict[str, object] = {"origin": self.path[0], "city": self.path[-1], "via": self.path[1:-1]}
        facts |= {"engines": self.engines, "cars": self.cars}
        facts |= {"start": self.start, "time": self.end, "hours": self.end - self.start}
        if self.goal:
            return note("cargo-arrives", what=contents(self.goal), would=would, **facts)
        if self.verb == "go":
            return note("travels-via" if facts["via"] else "travels", would=would, **facts)
        if self.verb == "wait":
            return note("stands", would=would, **facts)
        doing = note(f"{'would' if would else 'does'}-{self.events[0].step.action}", **facts)
        topic = "work-in-yard" if not self.engines else "work-runs" if self.end > self.start else "work-happens"
        return note(topic, doing=doing, would=would, verb=self.verb, **facts)


def deliveries(view: Projection) -> Iterator[Happening]:
    world, events = view.world, view.timetable.events
    for made in view.timetable.deliveries:
        goal = made.goal
        if made.time is None or goal.to is None:
            continue
        cars = Cars(goal.car or world.car_for[goal.cargo or ""], goal.cargo, made.count)
        moves = _traced([move for move in view.timetable.moves() if _pulls(move, cars)], goal.to, made.time)
        path = (*(move.step.at for move in moves), goal.to)
        fills = [e for e in events if e.step.action in WORK and (e.step.cargo, e.step.at) == (goal.cargo, path[0])]
        fills = [e for e in fills if e.end <= (moves[0].start if moves else made.time)][-1:]
        hauls = (*moves, *_arrivals(view, cars, goal.to, made.time))
        engines = tuple(dict.fromkeys(move.step.engine or "" for move in hauls))
        start = min((event.start for event in (*fills, *moves)), default=made.time)
        yield Happening("deliver", engines, (cars,), path, start, made.time, (*fills, *moves), goal)


def _pulls(move: Event, cars: Cars) -> bool:
    return any((some.car, some.cargo) == (cars.car, cars.cargo) for some in move.cars)


def _arrivals(view: Projection, cars: Cars, city: str, time: float) -> list[Event]:
    """The last trains to bring such cars, as many as it takes to make up their number."""
    found, missing = [], cars.count
    for move in sorted(view.timetable.moves(), key=lambda move: -move.end):
        if missing > 0 and move.step.to == city and move.end <= time and _pulls(move, cars):
            found.append(move)
            missing -= sum(some.count for some in move.cars if some.cargo == cars.cargo)
    return found[::-1]


def _traced(moves: list[Event], city: str, time: float) -> list[Event]:
    """Back from the last arrival to where the cars were filled."""
    into = [move for move in moves if move.step.to == city and move.end <= time]
    if not into:
        return []
    last = max(into, key=lambda move: move.end)
    return [*_traced([move for move in moves if move is not last], last.step.at, last.start), last]


def journeys(view: Projection, wanted: Stock | None, origin: str | None, to: str | None) -> Iterator[Happening]:
    """Each run with such cars; or its stretch from the one city, up to the other, or between them."""
    for engine in view.world.homes:
        moves = view.timetable.moves(engine)
        for pulling, group in groupby(moves, key=lambda move: wanted is None or any(map(wanted.fits, move.cars))):
            run = list(group) if pulling else []
            for first, last in _stretches(run, origin, to):
                legs = run[first : last + 1]
                path = (legs[0].step.at, *(leg.step.to or "" for leg in legs))
                fullest = max((leg.cars for leg in legs[::-1]), key=lambda cars: sum(some.count for some in cars))
                cars = legs[-1].cars if to else legs[0].cars if origin else fullest
                yield Happening("go", (engine,), cars, path, legs[0].start, legs[-1].end, tuple(legs))


def _stretches(run: list[Event], origin: str | None, to: str | None) -> list[tuple[int, int]]:
    leaves = [n for n, move in enumerate(run) if move.step.at == origin]
    arrives = [n for n, move in enumerate(run) if move.step.to == to]
    if origin and to:
        # Of several departures before one arrival, the last counts.
        firsts = {last: first for first in leaves for last in [n for n in arrives if n >= first][:1]}
        return [(first, last) for last, first in firsts.items()]
    if origin:
        return [(first, max(n for n, m in enumerate(run) if m.step.part == run[first].step.part)) for first in leaves]
    if to:
        return [(before + 1, last) for before, last in pairwise([-1, *arrives])]
    return [(0, len(run) - 1)] if run else []


def work(view: Projection, verb: str) -> Iterator[Happening]:
    for event in view.timetable.events:
        step = event.step
        if WORK_VERBS.get(step.action) == verb:
            cars = Cars(step.car or view.world.car_for[step.cargo or ""], step.cargo, step.count)
            engines = (step.engine,) if step.engine else ()
            yield Happening(verb, engines, (cars,), (step.at,), event.start, event.end, (event,))


def takings(view: Projection) -> Iterator[Happening]:
    """An engine also picks up a cargo when the cars of its own train are filled with it."""
    coupled = list(work(view, "pickup"))
    yield from coupled
    taken = {(row.engines, row.path, row.cars[0].cargo) for row in coupled}
    for row in (*work(view, "load"), *work(view, "make")):
        if row.engines and (row.engines, row.path, row.cars[0].cargo) not in taken:
            yield row


def stays(view: Projection) -> Iterator[Happening]:
    """Whatever an engine stands for, up to its last departure; and after that, a wait that it was told to make."""
    for engine in view.world.homes:
        since, held = view.world.start, merged([])
        for move in view.timetable.moves(engine):
            if move.start > since:
                yield Happening("wait", (engine,), held, (move.step.at,), since, move.start, (move,))
            since, held = move.end, move.cars
        waits = [e for e in view.timetable.events if (e.step.engine, e.step.action) == (engine, Action.WAIT)]
        for wait in (wait for wait in waits[-1:] if wait.end > since):
            yield Happening("wait", (engine,), held, (wait.step.at,), since, wait.end, (wait,))
