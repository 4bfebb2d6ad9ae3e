"""Turns a schedule into steps: names the engines, and couples and uncouples no more than it must.

Steps are listed by starting time. The simulator starts each as early as it can, which is then never
later than the schedule, so a step needs a time of its own only where being early would do harm.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from domain.plan.constraints import Precedes
from domain.plan.deliveries import out_of_order
from domain.plan.simulator import simulate
from domain.plan.steps import WORK, Action, FlatPlan, Kind, Step, swaps
from domain.plan.times import exact
from domain.plan.timetable import Event, Timetable
from domain.plan.ways import open_way
from domain.planner.schedule import Run, Schedule, Work
from domain.planner.situation import MOST_CARS, Situation

LAST_ARRIVALS = 4  # how many of a delivery's trains are tried as the one to hold back


@dataclass
class _Car:
    kind: Kind
    city: str
    engine: str | None
    ready: int


def steps_for(situation: Situation, schedule: Schedule) -> tuple[Step, ...]:
    shunter = _Shunter(situation, schedule)
    while shunter.pending:
        # Work that takes no time can feed other work of the same tick, so take first what has its cars.
        job = next((job for job in shunter.pending if shunter.has_cars(job)), shunter.pending[0])
        shunter.pending.remove(job)
        if isinstance(job, Run):
            shunter.run(job)
        else:
            shunter.work(job)
    shunter.go_home()
    return tuple(shunter.steps)


def in_goal_order(situation: Situation, plan: FlatPlan) -> tuple[FlatPlan, Timetable]:
    """The plan with its deliveries held back for those that precede them, as far as that helps; and its timetable."""
    orders, table = plan.limits(Precedes), simulate(situation.world, plan)

    def harm(table: Timetable) -> tuple[int, float, float]:
        gaps = [(first.time or 0) - (then.time or 0) for first, then in out_of_order(table.deliveries, orders)]
        return len(table.problems) + sum(d.late for d in table.deliveries), sum(gaps), table.finish or 0

    # One wait may delay a delivery that another waits for, so each pair may need more than one turn.
    for _ in range(3 * len(situation.orders)):
        if table.problems or not (wrong := out_of_order(table.deliveries, orders)):
            break
        first, then = min(wrong, key=lambda pair: pair[0].time or 0)
        new = list(enumerate(table.events))[len(situation.plan.steps) :]
        trials = []
        for index, event in [pair for pair in new if _brings(pair[1], then.goal.to, then.goal.kind(situation.world))][
            -LAST_ARRIVALS:
        ]:
            held = replace(event.step, not_before=exact((first.time or 0) - (event.end - event.start)))
            trial = replace(plan, steps=(*plan.steps[:index], held, *plan.steps[index + 1 :]))
            trials.append((trial, simulate(situation.world, trial)))
        plan, table = min(trials, key=lambda trial: harm(trial[1]), default=(plan, table))
    return plan, table


def _brings(event: Event, city: str | None, kind: Kind) -> bool:
    step = event.step
    if step.action is Action.MOVE:
        return step.to == city and any((cars.car, cars.cargo) == kind for cars in event.cars)
    return step.action in (Action.LOAD, Action.MAKE) and (step.at, step.cargo) == (city, kind[1])


def in_time_order(situation: Situation, plan: FlatPlan, events: tuple[Event, ...]) -> FlatPlan:
    """The new steps listed by the times that the simulator gives them, unless that would change those times."""
    agreed = situation.plan.steps
    arrivals: dict[str | None, float] = {}
    timed = []
    for event in events:
        step = event.step
        if step.action is Action.MOVE:
            arrivals[step.engine] = event.end
        elif step.action in WORK and event.start < arrivals.get(step.engine, 0):
            step = replace(step, engine=None)  # the work starts before the engine is there after all
        timed.append(replace(event, step=step))
    new = sorted(timed[len(agreed) :], key=lambda event: event.start)
    ordered = replace(plan, steps=agreed + tuple(event.step for event in new))
    if ordered == plan:
        return plan
    table = simulate(situation.world, ordered)
    return ordered if table.events == (*events[: len(agreed)], *new) and not table.problems else plan


class _Shunter:
    def __init__(self, situation: Situation, schedule: Schedule) -> None:
        self.situation, self.counts = situation, schedule.work
        self.rail, self.ticks, table = situation.railway, situation.ticks, situation.table
        jobs: list[Run | Work] = [*schedule.work, *schedule.runs]
        self.pending = sorted(jobs, key=lambda job: (job.start, isinstance(job, Run), job.at))
        self.places = {p.engine: (p.city, self.ticks.up(p.ready)) for p in table.positions}
        self.moved = set(self.rail.moved)
        handled = {(car, job.at) for job in jobs for car, _ in self.needs(job)}
        self.cars = [
            _Car((lot.cars.car, lot.cars.cargo), lot.city, lot.engine, ready)
            for lot in table.lots
            for ready in [self.ticks.up(self.rail.rules.free(lot))]
            if lot.engine not in self.rail.kept and (lot.engine or (lot.cars.car, lot.city) in handled)
            for _ in range(lot.cars.count if lot.engine else min(lot.cars.count, 4 * MOST_CARS))
        ]
        self.steps: list[Step] = []

    def swaps(self, work: Work) -> list[tuple[Kind, Kind]]:
        return swaps(self.situation.world, work.action, work.at, work.cargo)

    def needs(self, job: Run | Work) -> Counter[Kind]:
        return job.cars if isinstance(job, Run) else Counter({old: self.counts[job] for old, _ in self.swaps(job)})

    def free(self, kind: Kind, job: Run | Work) -> list[_Car]:
        cars = [car for car in self.cars if car.kind == kind and car.city == job.at and car.ready <= job.start]
        return [car for car in cars if not car.engine or self.places[car.engine][1] <= job.start]

    def has_cars(self, job: Run | Work) -> bool:
        return all(len(self.free(kind, job)) >= count for kind, count in self.needs(job).items())

    def not_before(self, job: Run | Work) -> float:
        """The simulator cannot tell cars apart, so a job that started early might take those of another order."""
        situation, needs = self.situation, self.needs(job)
        lent = {(demand.to, demand.leg.kind) for demand in situation.wanting if not demand.leg.cargo}
        if any(situation.pledged[job.at, kind] or (job.at, kind) in lent for kind in needs):
            return self.ticks.hours(job.start) if job.start > self.rail.origin else 0
        if isinstance(job, Run):
            return self.held(job, job.to, list(needs), [])
        made = [self.swaps(job)[-1][1]] * (job.action is not Action.UNLOAD)
        return self.held(job, job.at, made, made)

    def held(self, job: Run | Work, city: str, brings: list[Kind], sources: list[Kind]) -> float:
        """The last of the orders' earliest times that the job keeps, where its cars could be another's."""
        situation, times = self.situation, [0]
        for leg in (demand.leg for demand in situation.wanting):
            if any(other.kind == leg.kind and other is not leg for other in situation.legs):
                times += [leg.gates[city] - (job.end - job.start)] if leg.kind in brings and city in leg.gates else []
                times += [leg.start] * (leg.kind in sources)
        tick = max(time for time in times if time <= max(0, job.start))
        return self.ticks.hours(tick) if tick > max(0, self.rail.origin) else 0

    def train(self, engine: str) -> Counter[Kind]:
        return Counter(car.kind for car in self.cars if car.engine == engine)

    def shunt(self, action: Action, engine: str, kind: Kind, count: int, not_before: float = 0) -> None:
        city = self.places[engine][0]
        source, target = (None, engine) if action is Action.COUPLE else (engine, None)
        cars = [car for car in self.cars if (car.kind, car.city, car.engine) == (kind, city, source)]
        for car in sorted(cars, key=lambda car: car.ready)[:count]:
            car.engine = target
        self.steps.append(Step(action, engine, city, car=kind[0], cargo=kind[1], count=count, not_before=not_before))

    def release(self, job: Run | Work, engine: str | None) -> None:
        """Have other engines leave in the yard whatever the job lacks."""
        for kind, count in self.needs(job).items():
            holders = Counter(car.engine for car in self.free(kind, job))
            count -= sum(holders[holder] for holder in {engine, None})
            for other, held in holders.items():
                if other and other != engine and count > 0:
                    self.shunt(Action.UNCOUPLE, other, kind, min(count, held))
                    count -= held

    def driver(self, run: Run) -> str:
        """The engine whose train is most like the run's; then one that is at work already; then the lowest."""

        def rank(engine: str) -> tuple[int, bool]:
            train = self.train(engine)
            return (train - run.cars).total() + (run.cars - train).total(), engine not in self.moved

        there = [e for e in run.fleet if self.places[e][0] == run.at and self.places[e][1] <= run.start]
        there = [e for e in there if self.rail.engines[e][1] <= run.start]
        # With none there, a rule on shunting has upset the schedule, and the simulator will say so.
        return min(there, key=rank) if len(there) > 1 else (there or run.fleet)[0]

    def drop(self, engine: str, cars: Counter[Kind]) -> None:
        """Empty cars that may not be left here just stay on the train."""
        for kind, count in cars.items():
            step = Step(Action.UNCOUPLE, engine, self.places[engine][0], car=kind[0], cargo=kind[1])
            if kind[1] or all(ends < inf for _, ends, _ in self.rail.rules.blocks(Event(step, 0, 0))):
                self.shunt(Action.UNCOUPLE, engine, kind, count)

    def run(self, run: Run) -> None:
        engine = self.driver(run)
        if (train := self.train(engine)) != run.cars:
            self.drop(engine, train - run.cars)
            self.release(run, engine)
            for kind, count in (run.cars - train).items():
                self.shunt(Action.COUPLE, engine, kind, count, self.held(run, run.at, [], [kind]))
        self.steps.append(Step(Action.MOVE, engine, run.at, run.to, not_before=self.not_before(run)))
        self.places[engine] = run.to, run.end
        self.moved.add(engine)
        for car in self.cars:
            if car.engine == engine:
                car.city, car.ready = run.to, run.end

    def attendant(self, work: Work) -> str | None:
        """An engine that stays for the work, and brought its cars or takes them on."""
        needs, made = self.needs(work), self.swaps(work)[-1][1]
        there = [e for e, (city, time) in self.places.items() if city == work.at and time <= work.start]
        barred = {ban.pattern.engine for ban in self.rail.rules.bans if ban.pattern.verb == work.action}
        there = [engine for engine in there if engine not in barred and engine not in self.rail.kept]
        leaving = [job for job in self.pending if isinstance(job, Run) and job.at == work.at]
        busy = {car.engine for car in self.cars if car.kind in needs and car.ready > work.start}
        ranks = {}
        for engine in there:
            runs = [run for run in leaving if engine in run.fleet]
            stays = not runs or runs[0].start >= work.end
            brought, takes = (self.train(engine) & needs).total(), runs and runs[0].cars[made]
            if stays and engine not in busy and (brought or (takes and len(there) == 1)):
                ranks[engine] = brought
        return max(ranks, key=lambda engine: ranks[engine], default=None)

    def work(self, work: Work) -> None:
        engine, count = self.attendant(work), self.counts[work]
        self.release(work, engine)
        taken = []
        for old, new in self.swaps(work):
            cars = [car for car in self.free(old, work) if car.engine in (engine, None)]
            taken += [(car, new) for car in sorted(cars, key=lambda car: (car.engine is None, car.ready))[:count]]
        for car, new in taken:
            car.kind, car.ready = new, work.end
        wait = self.not_before(work)
        self.steps.append(Step(work.action, engine, work.at, cargo=work.cargo, count=count, not_before=wait))

    def go_home(self) -> None:
        """For the engines that the schedule leaves out on the line, the one that is due first going first."""
        ends = [(duty.end, engine) for engine, duty in self.rail.duties.items() if duty.end and engine in self.moved]
        for (home, _), engine in sorted(ends, key=lambda pair: pair[0][1]):
            city, time = self.places[engine]
            if city != home and (
                way := open_way(self.rail.rules, engine, (), (city, home), (), self.ticks.hours(time))
            ):
                self.drop(engine, self.train(engine))
                self.steps += [Step(Action.MOVE, engine, a, b) for a, b in pairwise(way.cities)]
