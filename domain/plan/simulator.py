"""Runs a plan by the rules of the railway. Each step starts as early as it can, in the plan's order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf, nextafter

from domain.plan.constraints import (
    Avoid,
    Ban,
    Carrier,
    Closed,
    Constraint,
    Hold,
    MakeAt,
    MaxEngines,
    NoArrival,
    NoDeparture,
    NotCarrier,
    OnlyEngines,
    Precedes,
    Reserved,
    RoundTrip,
    Stoppage,
    Via,
)
from domain.plan.deliveries import deliveries, out_of_order, pledged
from domain.plan.steps import Action, FlatPlan, Step, swaps
from domain.plan.timetable import Delivery, Event, Fault, Lot, Position, Problem, Timetable, merged
from domain.world import HEADWAY_HOURS, Cars, World

Reason = str | Constraint | None  # another engine, or a constraint
# A step may not start after the first time and before the second, because of the third.
Block = tuple[float, float, Reason]


@dataclass(frozen=True)
class _Passage:
    """A train on a track. It is `late` by its own fault, or by that of the train ahead."""

    engine: str | None
    start: float
    late: float


def window(limit: Ban | Avoid | Closed | Stoppage, hours: float) -> tuple[float, float]:
    """A step of this length breaks the limit if it starts strictly between these two times."""
    opens, ends = limit.start - hours, inf if limit.until is None else limit.until
    if ends <= limit.start:
        return -inf, -inf
    # An arrival, or work that takes no time, is inside a window from its first instant.
    if isinstance(limit, Avoid):
        return nextafter(opens, -inf), ends - hours
    return opens if hours else nextafter(opens, -inf), ends


def simulate(world: World, plan: FlatPlan) -> Timetable:
    run = Run(world, plan)
    for step in plan.steps:
        run.take(step)
    return run.timetable()


class Run:
    """A step that cannot be taken is skipped; one that only breaks a limit is taken. Both are problems."""

    def __init__(self, world: World, plan: FlatPlan) -> None:
        self.world, self.plan = world, plan
        self.events: list[Event] = []
        self.problems: list[Problem] = []
        self.on_track: dict[tuple[str, str], list[_Passage]] = {}
        self.moved: set[str] = set()
        self.refilled: dict[tuple[str | None, str, str | None], float] = {}  # when work began on an engine's cars
        self.positions = {engine: Position(engine, city, world.start) for engine, city in world.homes.items()}
        self.lots = [
            Lot(cars, city.name, None, world.start)
            for city in world.cities
            for cars in city.cars
            if not any(r.city == city.name and r.car in (None, cars.car) for r in plan.limits(Reserved))
        ]
        # A train that is under way has its track, wherever it comes in the plan's order.
        for step in sorted((step for step in plan.steps if step.begun), key=lambda step: step.not_before):
            if step.action is Action.MOVE:
                self.occupy(step, step.not_before)

    def timetable(self) -> Timetable:
        events = tuple(self.events)
        made = deliveries(self.world, self.plan.goals, events, self.plan.limits(Precedes))
        return Timetable(
            events,
            tuple(self.problems),
            made,
            tuple(constraint for constraint in self.plan.constraints if self.owes(constraint, made)),
            tuple(self.positions.values()),
            tuple(self.lots),
        )

    def take(self, step: Step) -> None:
        if step.engine and self.positions[step.engine].city != step.at:
            self.problems.append(Problem(Fault.ELSEWHERE, step))
        elif step.action is Action.MOVE:
            self.move(step)
        elif step.action in (Action.COUPLE, Action.UNCOUPLE):
            self.shunt(step)
        elif step.action is Action.WAIT and step.engine:
            start = self.positions[step.engine].ready
            self.positions[step.engine] = Position(step.engine, step.at, max(start, step.not_before))
            self.events.append(Event(step, start, max(start, step.not_before)))
        else:
            self.work(step)

    def earliest(self, step: Step) -> float:
        if step.begun:
            return step.not_before
        holds = (hold.until for hold in self.plan.limits(Hold) if hold.engine is None)
        return max(step.not_before, self.plan.now, self.world.start, *holds)

    def withdraw(self, step: Step, wanted: list[Cars], holders: tuple[str | None, ...]) -> list[list[Lot]] | None:
        """Take each of the wanted cars out of the stock, the soonest ready first; or take none."""
        stock, taken = list(self.lots), []
        for cars in wanted:
            fit = [
                lot
                for lot in stock
                if lot.city == step.at and lot.engine in holders and replace(lot.cars, count=cars.count) == cars
            ]
            if (there := sum(lot.cars.count for lot in fit)) < cars.count:
                self.problems.append(Problem(Fault.NO_CARS, step, replace(cars, count=there)))
                return None
            missing, parts = cars.count, []
            for lot in sorted(fit, key=lambda lot: (holders.index(lot.engine), lot.ready)):
                if share := min(missing, lot.cars.count):
                    stock.remove(lot)
                    if share < lot.cars.count:
                        stock.append(replace(lot, cars=replace(cars, count=lot.cars.count - share)))
                    parts.append(replace(lot, cars=replace(cars, count=share)))
                    missing -= share
            taken.append(parts)
        self.lots = stock
        return taken

    def shunt(self, step: Step) -> None:
        assert step.engine and step.car
        source, target = (None, step.engine) if step.action is Action.COUPLE else (step.engine, None)
        if (taken := self.withdraw(step, [step.cars], (source,))) is None:
            return
        position = self.positions[step.engine]
        # An engine waits for cars that it is to take, but can leave cars behind once the work on them has begun.
        waits = [lot.ready for lot in taken[0]] if target else [self.refilled.get((source, step.car, step.cargo), 0)]
        time = max(self.earliest(step), position.ready, *waits)
        self.lots += [replace(lot, engine=target, ready=max(time, lot.ready)) for lot in taken[0]]
        self.positions[step.engine] = replace(position, ready=time)
        self.events.append(Event(step, time, time))

    def work(self, step: Step) -> None:
        assert step.cargo
        world = self.world
        if step.action is Action.UNLOAD:
            hours = world.unload_hours
        elif step.action is Action.LOAD and step.cargo in world.city[step.at].warehouses:
            hours = world.load_hours
        elif step.action is Action.MAKE and (factory := world.factory(step.at, step.cargo)):
            hours = factory.hours
        else:
            self.problems.append(Problem(Fault.NO_WAREHOUSE if step.action is Action.LOAD else Fault.NO_FACTORY, step))
            return
        changes = swaps(world, step.action, step.at, step.cargo)
        taken = self.withdraw(step, [Cars(*old, step.count) for old, _ in changes], (step.engine, None))
        if taken is None:
            return
        ready = max([self.earliest(step), *(lot.ready for lots in taken for lot in lots)])
        start, cause = self.start_work(step, ready, hours)
        for lots, (_, (_, new)) in zip(taken, changes, strict=True):
            self.lots += [replace(lot, cars=replace(lot.cars, cargo=new), ready=start + hours) for lot in lots]
            self.refilled |= {(lot.engine, lot.cars.car, new): start for lot in lots}
        self.events.append(Event(step, start, start + hours, (), start - ready, cause))

    def start_work(self, step: Step, ready: float, hours: float) -> tuple[float, Reason]:
        if step.begun or step.action is Action.UNLOAD:
            return ready, None
        slots = [slot for slot in self.plan.limits(MakeAt) if step.action is Action.MAKE and slot.cargo == step.cargo]
        stops = [
            stop for stop in self.plan.limits(Stoppage) if stop.city == step.at and stop.cargo in (None, step.cargo)
        ]
        blocks: list[Block] = [(-inf, slot.time, slot) for slot in slots]
        start, cause = self.wait(step, ready, blocks + [(*window(stop, hours), stop) for stop in stops])
        self.problems += [Problem(Fault.FORBIDDEN, step, constraint=slot) for slot in slots if start > slot.time]
        return start, cause

    def wait(self, step: Step, ready: float, blocks: Iterable[Block]) -> tuple[float, Reason]:
        """The first start that is clear of the blocks, and the last that held it up. One with no end is a problem."""
        start, cause = ready, None
        for opens, ends, why in sorted((block for block in blocks if block[1] > ready), key=lambda block: block[:2]):
            if opens < start < ends:
                if ends == inf and not isinstance(why, str):
                    self.problems.append(Problem(Fault.FORBIDDEN, step, constraint=why))
                else:
                    start, cause = ends, why
        return start, cause

    def move(self, step: Step) -> None:
        assert step.engine and step.to
        hours = self.world.neighbours[step.at].get(step.to)
        if hours is None:
            self.problems.append(Problem(Fault.NO_TRACK, step))
            return
        train = [lot for lot in self.lots if lot.engine == step.engine]
        cars = merged([lot.cars for lot in train])
        start = ready = max(self.earliest(step), self.positions[step.engine].ready, *(lot.ready for lot in train))
        if (loaded := sum(some.count for some in cars if some.cargo)) > self.world.max_loaded_cars:
            self.problems.append(Problem(Fault.OVERLOAD, step, replace(cars[0], count=loaded)))
        self.moved.add(step.engine)
        cause = None
        if not step.begun:
            cargoes = {some.cargo for some in cars}
            start, cause = self.wait(step, ready, self.blocks(step, hours, cargoes))
            broken = [limit for limit in self.plan.constraints if self.forbids(limit, step, cargoes)]
            self.problems += [Problem(Fault.FORBIDDEN, step, constraint=limit) for limit in broken]
        event = Event(step, start, start + hours + self.occupy(step, start), cars, start - ready, cause)
        if not step.begun:
            self.guard_deliveries(event)
        self.lots = [lot for lot in self.lots if lot.engine != step.engine]
        self.lots += [Lot(some, step.to, step.engine, event.end) for some in cars]
        self.positions[step.engine] = Position(step.engine, step.to, event.end)
        self.events.append(event)

    def occupy(self, move: Step, start: float) -> float:
        """Put a train on its track, and return how late it will be: it stays behind any that is ahead of it."""
        assert move.to
        passages = self.on_track.setdefault((move.at, move.to), [])
        late = 0.0
        if move.begun:
            behind = (p.late - max(0, start - p.start - HEADWAY_HOURS) for p in passages if p.start < start)
            late = max([move.late, *behind])
        passages.append(_Passage(move.engine, start, late))
        return late

    def guard_deliveries(self, move: Event) -> None:
        goals = self.plan.goals
        for cars in move.cars:
            if made := tuple(
                g for g in goals if g.made and cars.cargo and (g.to, g.cargo) == (move.step.at, cars.cargo)
            ):
                before = sum(pledged(self.world, made, tuple(self.events)).values())
                if (lost := before - sum(pledged(self.world, made, (*self.events, move)).values())) > 0:
                    self.problems.append(Problem(Fault.DELIVERED, move.step, replace(cars, count=lost)))

    def blocks(self, step: Step, hours: float, cargoes: set[str | None]) -> Iterator[Block]:
        assert step.to
        for other in self.on_track.get((step.at, step.to), ()):
            yield other.start - HEADWAY_HOURS, other.start + other.late + HEADWAY_HOURS, other.engine
        for other in self.on_track.get((step.to, step.at), ()):
            yield other.start - hours, other.start + hours + other.late, other.engine
        for limit in self.plan.constraints:
            if span := _barred(limit, step, hours, cargoes):
                yield *span, limit
        for goal in self.plan.goals:
            if goal.not_before is not None and goal.to == step.to and goal.cargo and goal.cargo in cargoes:
                yield -inf, goal.not_before - hours, NoArrival(step.to, goal.not_before)

    def forbids(self, limit: Constraint, move: Step, cargoes: set[str | None]) -> bool:
        match limit:
            case OnlyEngines(engines):
                return move.engine not in engines
            case MaxEngines(count):
                return len(self.moved) > count
            case Carrier(cargo, engine):
                return cargo in cargoes and engine != move.engine
            case NotCarrier(cargo, engine):
                return cargo in cargoes and engine == move.engine
        return False

    def owes(self, limit: Constraint, made: tuple[Delivery, ...]) -> bool:
        if isinstance(limit, Precedes):
            return bool(out_of_order(made, [limit]))
        if isinstance(limit, RoundTrip):
            away = [p.engine for p in self.positions.values() if p.city != self.world.homes[p.engine]]
            return any(limit.engine in (None, engine) for engine in away)
        return isinstance(limit, Via) and not any(_calls(limit, event) for event in self.events)


def _barred(limit: Constraint, move: Step, hours: float, cargoes: set[str | None]) -> tuple[float, float] | None:
    """The times between which a constraint keeps a train from leaving."""
    match limit:
        case Closed(a, b, engine=None | move.engine) if {a, b} == {move.at, move.to}:
            return window(limit, hours) if limit.cargo in (None, *cargoes) else None
        case Ban(move.engine):
            return window(limit, hours)
        case Avoid(move.to, None | move.engine, cargo) if cargo is None or cargo in cargoes:
            return window(limit, hours)
        case Hold(until, move.engine) | NoDeparture(move.at, until):
            return -inf, until
        case NoArrival(move.to, before):
            return -inf, before - hours
    return None


def _calls(via: Via, event: Event) -> bool:
    step, cargoes = event.step, {cars.cargo for cars in event.cars if cars.cargo}
    if step.action is not Action.MOVE or via.city not in (step.at, step.to) or via.engine not in (None, step.engine):
        return False
    return via.cargo in cargoes if via.cargo else bool(via.engine or cargoes)
