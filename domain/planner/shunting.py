"""Turns a schedule into steps: names the engines, and couples and uncouples no more than it must.

Steps are listed by starting time. The simulator starts each as early as it can, which is then never
later than the schedule, so a step needs a time of its own only where being early would do harm.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from domain.plan.constraints import Precedes, RoundTrip
from domain.plan.deliveries import out_of_order
from domain.plan.simulator import simulate
from domain.plan.steps import WORK, Action, FlatPlan, Kind, Step, swaps
from domain.plan.timetable import Event, Timetable
from domain.planner.railway import NEVER
from domain.planner.schedule import Run, Schedule, Work
from domain.planner.situation import MOST_CARS, Situation
from domain.world.routes import route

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
        for index, event in [pair for pair in new if _brings(pair[1], then.goal.to, then.goal.cargo)][-LAST_ARRIVALS:]:
            held = replace(event.step, not_before=(first.time or 0) - (event.end - event.start))
            trial = replace(plan, steps=(*plan.steps[:index], held, *plan.steps[index + 1 :]))
            trials.append((trial, simulate(situation.world, trial)))
        plan, table = min(trials, key=lambda trial: harm(trial[1]), default=(plan, table))
    return plan, table


def _brings(event: Event, city: str | None, cargo: str | None) -> bool:
    step = event.step
    if step.action is Action.MOVE:
        return step.to == city and event.carries(cargo)
    return step.action in (Action.LOAD, Action.MAKE) and (step.at, step.cargo) == (city, cargo)


def in_time_order(situation: Situation, plan: FlatPlan) -> FlatPlan:
    """The new steps listed by the times that the simulator gives them, unless that would change those times."""
    agreed = situation.plan.steps
    events = simulate(situation.world, plan).events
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
    table = simulate(situation.world, ordered)
    return ordered if table.events == (*events[: len(agreed)], *new) and not table.problems else plan


class _Shunter:
    def __init__(self, situation: Situation, schedule: Schedule) -> None:
        self.situation, self.counts = situation, schedule.work
        rail, table = situation.railway, situation.table
        jobs: list[Run | Work] = [*schedule.work, *schedule.runs]
        self.pending = sorted(jobs, key=lambda job: (job.start, isinstance(job, Run), job.at))
        self.places = {p.engine: (p.city, rail.up(p.ready)) for p in table.positions}
        self.moved = set(situation.moved)
        self.cars = [
            _Car((lot.cars.car, lot.cars.cargo), lot.city, lot.engine, rail.up(lot.ready))
            for lot in table.lots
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
        """The simulator cannot tell cars apart, so a job that started early might take those of a made goal."""
        situation = self.situation
        risky = any(situation.pledged[job.at, cargo] for _, cargo in self.needs(job))
        return job.start * situation.railway.tick if risky and job.start > situation.railway.origin else 0

    def train(self, engine: str) -> Counter[Kind]:
        return Counter(car.kind for car in self.cars if car.engine == engine)

    def shunt(self, action: Action, engine: str, kind: Kind, count: int) -> None:
        city = self.places[engine][0]
        source, target = (None, engine) if action is Action.COUPLE else (engine, None)
        cars = [car for car in self.cars if (car.kind, car.city, car.engine) == (kind, city, source)]
        for car in sorted(cars, key=lambda car: car.ready)[:count]:
            car.engine = target
        self.steps.append(Step(action, engine, city, car=kind[0], cargo=kind[1], count=count))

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
        situation = self.situation

        def rank(engine: str) -> tuple[bool, int, bool]:
            train, fresh = self.train(engine), engine not in self.moved
            rationed = fresh and situation.spare_engines < len(situation.engines)
            return rationed, (train - run.cars).total() + (run.cars - train).total(), fresh

        there = [e for e in run.fleet if self.places[e][0] == run.at and self.places[e][1] <= run.start]
        return min((e for e in there if situation.engines[e][1] <= run.start), key=rank)

    def run(self, run: Run) -> None:
        engine = self.driver(run)
        for kind, count in (self.train(engine) - run.cars).items():
            self.shunt(Action.UNCOUPLE, engine, kind, count)
        self.release(run, engine)
        for kind, count in (run.cars - self.train(engine)).items():
            self.shunt(Action.COUPLE, engine, kind, count)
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
        # The simulator holds back trains for a goal's earliest time, but not cars filled on the spot.
        rail = self.situation.railway
        opens = self.situation.releases.get((work.at, work.cargo), 0) - (work.end - work.start)
        wait = opens * rail.tick if opens > rail.origin and work.action is not Action.UNLOAD else 0
        wait = max(wait, self.not_before(work))
        self.steps.append(Step(work.action, engine, work.at, cargo=work.cargo, count=count, not_before=wait))

    def go_home(self) -> None:
        situation, rail = self.situation, self.situation.railway
        trips = situation.plan.limits(RoundTrip)
        for engine, home in situation.world.homes.items():
            city = self.places[engine][0]
            if city == home or not any(trip.engine in (None, engine) for trip in trips):
                continue
            barred = [other for other in rail.gates if rail.gate(other, engine, None) == NEVER]
            shut = [frozenset(track) for track, spans in rail.taken.items() if any(end == NEVER for _, end in spans)]
            closing = [a.city for a in rail.avoids if a.until is None and a.engine in (None, engine) and not a.cargo]
            ends = (city, home)
            if way := route(situation.world, ends, barred + closing, shut) or route(situation.world, ends, barred):
                for kind, count in self.train(engine).items():
                    self.shunt(Action.UNCOUPLE, engine, kind, count)
                self.steps += [Step(Action.MOVE, engine, a, b) for a, b in pairwise(way.cities)]
