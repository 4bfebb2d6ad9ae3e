"""Runs a plan by the rules of the railway. Each step starts as early as it can, in the plan's order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from domain.plan.constraints import (
    Carrier,
    Constraint,
    EndAt,
    LoadLimit,
    MakeAt,
    MaxEngines,
    OnlyEngines,
    Precedes,
    Require,
)
from domain.plan.deliveries import deliveries, out_of_order, pledged
from domain.plan.patterns import Pattern
from domain.plan.rulebook import Block, Rulebook, first_start
from domain.plan.steps import Action, FlatPlan, Kind, Step, swaps
from domain.plan.times import exact, is_late
from domain.plan.timetable import Delivery, Event, Fault, Lot, Position, Problem, Timetable, merged
from domain.world import HEADWAY_HOURS, Cars, World


@dataclass(frozen=True)
class _Passage:
    """A train on a track. It is `late` by its own fault, or by that of the train ahead."""

    engine: str | None
    start: float
    late: float


def simulate(world: World, plan: FlatPlan) -> Timetable:
    run = Run(world, plan)
    for step in plan.steps:
        run.take(step)
    return run.timetable()


class Run:
    """A step that cannot be taken is skipped; one that only breaks a limit is taken. Both are problems."""

    def __init__(self, world: World, plan: FlatPlan) -> None:
        self.world, self.plan, self.rules = world, plan, Rulebook(world, plan)
        self.events: list[Event] = []
        self.problems: list[Problem] = []
        self.on_track: dict[tuple[str, str], list[_Passage]] = {}
        self.arrived: dict[str, float] = {}  # when each engine that has moved ends its last move
        self.refilled: dict[tuple[str | None, str, str | None], float] = {}  # when work began on an engine's cars
        self.brought, self.sourced = Counter[tuple[str, Kind]](), Counter[Kind]()  # for the orders' earliest times
        self.positions = {engine: Position(engine, city, world.start) for engine, city in world.homes.items()}
        self.lots = [Lot(cars, city.name, None, world.start, city.name) for city in world.cities for cars in city.cars]
        # A train that is under way has its track, wherever it comes in the plan's order.
        for step in sorted((step for step in plan.steps if step.begun), key=lambda step: step.not_before):
            if step.action is Action.MOVE:
                self.occupy(step, exact(step.not_before))

    def timetable(self) -> Timetable:
        events = tuple(self.events)
        made = deliveries(self.world, self.plan.goals, events, self.plan.limits(Precedes), self.rules.now)
        unmet = tuple(constraint for constraint in self.plan.constraints if self.owes(constraint, made))
        return Timetable(events, tuple(self.problems), made, unmet, tuple(self.positions.values()), tuple(self.lots))

    def take(self, step: Step) -> None:
        if step.engine and self.positions[step.engine].city != step.at:
            self.problems.append(Problem(Fault.ELSEWHERE, step))
        elif step.action is Action.MOVE:
            self.move(step)
        elif step.action in (Action.COUPLE, Action.UNCOUPLE):
            self.shunt(step)
        elif step.action is Action.WAIT and step.engine:
            start = step.not_before if step.begun else max(self.positions[step.engine].ready, self.rules.now)
            self.events.append(Event(step, start, exact(max(start + step.late, step.not_before))))
            self.positions[step.engine] = Position(step.engine, step.at, self.events[-1].end)
        else:
            self.work(step)

    def timed(self, step: Step, ready: float, hours: float, lots: list[Lot], blocks: list[Block]) -> Event:
        """The step at its first start. A rule that would hold it for good is a problem, and is passed over."""
        cars = merged([lot.cars for lot in lots]) if step.to else ()
        yards = frozenset([(lot.yard, lot.cars.car) for lot in lots])
        ready = exact(step.not_before if step.begun else max(ready, step.not_before, self.rules.now))
        event = Event(step, ready, exact(ready + hours), cars, 0, None, yards)
        if step.begun or not (blocks := [*blocks, *self.rules.blocks(event)]):
            return event
        start, cause = first_start(ready, blocks)
        while start == inf and not isinstance(cause, str):
            self.problems.append(Problem(Fault.FORBIDDEN, step, constraint=cause))
            blocks = [block for block in blocks if block[2] is not cause]
            start, cause = first_start(ready, blocks)
        return Event(step, start, exact(start + hours), cars, exact(start - ready), cause, yards)

    def withdraw(self, step: Step, wanted: list[Kind], holders: tuple[str | None, ...]) -> list[list[Lot]] | None:
        """Take the step's count of each kind out of the stock, the soonest free first; or take none."""
        stock, taken = self.lots, []
        for kind in wanted:
            here = [(n, lot) for n, lot in enumerate(stock) if lot.city == step.at and lot.engine in holders]
            fit = [(n, lot) for n, lot in here if (lot.cars.car, lot.cars.cargo) == kind]
            if (there := sum(lot.cars.count for _, lot in fit)) < step.count:
                self.problems.append(Problem(Fault.NO_CARS, step, Cars(*kind, there)))
                return None
            missing, parts, stock = step.count, [], list(stock)
            for n, lot in sorted(fit, key=lambda pair: (holders.index(pair[1].engine), self.free(step, pair[1]))):
                if share := min(missing, lot.cars.count):
                    stock[n] = lot.part(lot.cars.count - share)
                    parts.append(lot.part(share))
                    missing -= share
            taken.append(parts)
        self.lots = [lot for lot in stock if lot.cars.count]
        return taken

    def free(self, step: Step, lot: Lot) -> tuple[bool, float]:
        """A begun step has the cars that were ready for it, whatever rule came after."""
        return step.begun and lot.ready > step.not_before, self.rules.free(lot)

    def shunt(self, step: Step) -> None:
        assert step.engine and step.car
        holder, target = (None, step.engine) if step.action is Action.COUPLE else (step.engine, None)
        if (taken := self.withdraw(step, [kind := (step.car, step.cargo)], (holder,))) is None:
            return
        (lots,), blocks = taken, list[Block]()
        # An engine waits for cars that it is to take, but can leave cars behind once the work on them has begun.
        waits = [lot.ready for lot in lots] if target else [self.refilled.get((holder, *kind), 0)]
        if self.rules.timed and (untouched := sum(lot.cars.count for lot in lots if not lot.source)):
            self.sourced[kind] += untouched
            blocks += self.rules.sourcing("pickup", kind, step.at, self.sourced[kind])
        event = self.timed(step, max([self.positions[step.engine].ready, *waits]), 0, lots, blocks)
        time, source = event.start, (step.at, event.start)
        self.lots += [Lot(x.cars, x.city, target, max(time, x.ready), x.yard, x.source or source) for x in lots]
        self.positions[step.engine] = Position(step.engine, step.at, max(time, self.positions[step.engine].ready))
        self.events.append(event)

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
        if (taken := self.withdraw(step, [old for old, _ in changes], (step.engine, None))) is None:
            return
        slots = [slot for slot in self.plan.limits(MakeAt) if step.action is Action.MAKE and slot.cargo == step.cargo]
        blocks: list[Block] = [(-inf, exact(slot.time), slot) for slot in slots]
        if self.rules.timed and step.action is not Action.UNLOAD:
            kind = changes[-1][1]
            self.sourced[kind] += step.count
            self.brought[step.at, kind] += step.count
            blocks += self.rules.sourcing("make" if len(changes) > 1 else "load", kind, step.at, self.sourced[kind])
            blocks += self.rules.arrival(kind, step.at, self.brought[step.at, kind], hours)
        used = [lot for lots in taken for lot in lots]
        event = self.timed(step, max((lot.ready for lot in used), default=0), hours + step.late, used, blocks)
        missed = (slot for slot in slots if is_late(event.start, slot.time) and not step.begun)
        self.problems += [Problem(Fault.FORBIDDEN, step, constraint=slot) for slot in missed]
        source = step.at, event.start
        for lots, (_, new) in zip(taken, changes, strict=True):
            self.lots += [Lot(Cars(*new, x.cars.count), x.city, x.engine, event.end, x.yard, source) for x in lots]
            self.refilled |= {(lot.engine, *new): event.start for lot in lots}
        self.events.append(event)

    def move(self, step: Step) -> None:
        assert step.engine and step.to
        hours = self.world.neighbours[step.at].get(step.to)
        if hours is None:
            self.problems.append(Problem(Fault.NO_TRACK, step))
            return
        train = [lot for lot in self.lots if lot.engine == step.engine]
        if (loaded := sum(lot.cars.count for lot in train if lot.cars.cargo)) > self.world.max_loaded_cars:
            self.problems.append(Problem(Fault.OVERLOAD, step, replace(train[0].cars, count=loaded)))
        ready = max([self.positions[step.engine].ready, *(lot.ready for lot in train)])
        event = self.timed(step, ready, hours, train, list(self.traffic(step, hours, train)))
        if late := self.occupy(step, event.start):
            event = replace(event, end=exact(event.end + late))
        self.arrived[step.engine] = event.end
        if not step.begun:
            broken = [limit for limit in self.plan.constraints if self.forbids(limit, event, loaded)]
            self.problems += [Problem(Fault.FORBIDDEN, step, constraint=limit) for limit in broken]
            self.guard_deliveries(event)
        self.lots = [lot for lot in self.lots if lot.engine != step.engine]
        self.lots += [Lot(lot.cars, step.to, step.engine, event.end, lot.yard, lot.source) for lot in train]
        self.positions[step.engine] = Position(step.engine, step.to, event.end)
        self.events.append(event)

    def occupy(self, move: Step, start: float) -> float:
        """Put a train on its track, and return how late it will be: it stays behind any that is ahead of it."""
        assert move.to
        passages = self.on_track.setdefault((move.at, move.to), [])
        late = 0.0
        if move.begun:
            behind = (p.late - max(0, start - p.start - HEADWAY_HOURS) for p in passages if p.start < start)
            late = exact(max([move.late, *behind]))
        passages.append(_Passage(move.engine, start, late))
        return late

    def guard_deliveries(self, move: Event) -> None:
        for cars in move.cars:
            if made := tuple(g for g in self.plan.goals if g.made and (g.to, g.cargo) == (move.step.at, cars.cargo)):
                before = sum(pledged(self.world, made, tuple(self.events)).values())
                after = sum(pledged(self.world, made, (*self.events, move)).values())
                if cars.cargo and after < before:
                    self.problems.append(Problem(Fault.DELIVERED, move.step, replace(cars, count=before - after)))

    def traffic(self, step: Step, hours: float, train: list[Lot]) -> Iterator[Block]:
        """What holds a train besides the rules: other trains, and orders that are not wanted yet."""
        assert step.to
        for other in self.on_track.get((step.at, step.to), ()):
            yield exact(other.start - HEADWAY_HOURS), exact(other.start + other.late + HEADWAY_HOURS), other.engine
        for other in self.on_track.get((step.to, step.at), ()):
            yield exact(other.start - hours), exact(other.start + hours + other.late), other.engine
        for lot in train if self.rules.timed else ():
            kind = lot.cars.car, lot.cars.cargo
            self.brought[step.at, kind] -= lot.cars.count
            self.brought[step.to, kind] += lot.cars.count
            yield from self.rules.arrival(kind, step.to, max(1, self.brought[step.to, kind]), hours)

    def forbids(self, limit: Constraint, move: Event, loaded: int) -> bool:
        engine = move.step.engine or ""
        match limit:
            case OnlyEngines(engines):
                return engine not in engines
            case MaxEngines(count):
                return len(self.arrived) > count
            case Carrier():
                return any(ban.pattern.matches(move) for ban in limit.bans(engine))
            case LoadLimit(count):
                return limit.engine in (None, engine) and loaded > count
        return False

    def owes(self, limit: Constraint, made: tuple[Delivery, ...]) -> bool:
        if isinstance(limit, Precedes):
            return bool(out_of_order(made, [limit]))
        if isinstance(limit, EndAt):
            bound = [limit.engine] if limit.engine else [e for e in self.arrived if self.plan.ending(e) == limit]
            away = any(self.positions[e].city != (limit.city or self.world.homes[e]) for e in bound)
            return away or any(is_late(self.arrived.get(engine), limit.by) for engine in bound)
        return isinstance(limit, Require) and not any(self.meets(limit, event) for event in self.events)

    def meets(self, rule: Require, event: Event) -> bool:
        if not rule.pattern.matches(event):
            return False
        if not event.step.to or not rule.needs_cars:
            return rule.pattern.verb != "use" or bool(event.step.to)
        kinds = {kind for cars in event.cars if rule.counts(kind := (cars.car, cars.cargo))}
        if rule.pattern == Pattern("use", rule.pattern.engine) and self.rules.goals:
            return any(kinds & goal.kinds(self.world) for goal in self.rules.goals)
        return bool(kinds)
