"""The state of one search: the best plan so far, what is proved of it, and the three ways to look for a better."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property

from domain.plan.steps import WORK, FlatPlan, Step
from domain.plan.timetable import Timetable
from domain.planner.aims import FAILED, Aims, Score
from domain.planner.bounds import Dues, Earliest, Windows
from domain.planner.budget import Budget, Undecided, on_plan
from domain.planner.climbing import Climber
from domain.planner.exact import any_schedule, on_tour
from domain.planner.haulage import Flow
from domain.planner.marshalling import in_goal_order, steps_for
from domain.planner.schedule import Schedule
from domain.planner.situation import MOST_CARS, NOTHING
from domain.planner.ticks import NEVER
from domain.planner.tour import Tour, is_lone
from domain.planner.trips import Trips

# Effort for the construction, in choices made.
GLANCE, SHORT_CLIMB, SKETCH, LONG_CLIMB = 150, 400, 1500, 12_000
# Sizes of models, in the (leg, city, tick) nodes of their windows.
SMALL, MIDDLING, LARGE = 150, 700, 3000
# Effort for the solver, as the budget counts it.
BRIEF, POLISH, QUICK, STEADY, PATIENT = 10_000_000, 15_000_000, 25_000_000, 70_000_000, 150_000_000
TOUR = 6000  # effort for the search of a lone engine's tours, in states
WIDE_MAP, BIG_MAP = 15, 30  # from so many cities on, a prompt answer matters more and more against the last hour


class Search:
    """`best` is the best plan so far. None that does as well by the user's aim finishes before the tick `low`."""

    def __init__(self, earliest: Earliest, budget: Budget) -> None:
        self.situation, self.earliest, self.budget = earliest.situation, earliest, budget
        self.best: FlatPlan | None = None
        self.table, self.score = self.situation.table, FAILED
        self.low = NEVER if self.table.problems else earliest.finish
        self.sure = True  # of the user's aim
        self.hopeless: list[Dues] = []  # dues that no plan keeps
        self.aims = Aims.of(earliest)
        self.climber = Climber(self.aims, budget, self._judge if self.situation.loose else None)
        self.lone = is_lone(self.situation)
        cities, plan = len(self.situation.world.cities), self.situation.plan
        self.wide, self.big = cities >= WIDE_MAP, cities >= BIG_MAP
        ruled = bool(plan.constraints) or self.situation.without != NOTHING
        self.counted = budget.counting
        # Rules weaken the relaxation, so that long dives seldom pay; and one search of many gets only a share.
        self.brisk = self.counted or (self.wide and ruled)
        # The solver's effort for bettering the aim in hand.
        self.patience = QUICK if self.counted else POLISH if self.brisk else QUICK if self.big else STEADY

    @property
    def high(self) -> int:
        return self.score.finish

    @property
    def proved(self) -> bool:
        return self.situation.exact and self.sure and self.low >= self.high

    @property
    def refuted(self) -> bool:
        return self.situation.exact and self.low == NEVER

    @property
    def last(self) -> int:
        """The latest deadline; NEVER if some goal has none."""
        return max((demand.due for demand in self.situation.wanting), default=NEVER)

    @property
    def times(self) -> Dues:
        """Those of the best plan's deliveries."""
        return dict(zip(self.aims.pressing, self.score.times, strict=True))

    @cached_property
    def trips(self) -> Trips:
        return Trips(self.situation)

    def dues(self, horizon: int) -> Dues:
        """The deadlines, with no delivery after the horizon, and none that is urgent later than it is now."""
        held = {demand: self.times[demand] for demand in self.aims.urgent} if self.best else {}
        return {demand: min(horizon, demand.due, held.get(demand, NEVER)) for demand in self.situation.wanting}

    def size(self, horizon: int) -> int:
        return Windows(self.earliest, self.dues(horizon)).size

    def under(self, aims: Aims, budget: Budget) -> "Search":
        """A search that goes on from here with other aims, and leaves this one as it is."""
        other = copy(self)
        other.aims, other.budget = aims, budget
        other.climber = Climber(aims, budget, other._judge if self.situation.loose else None, self.climber.choices)
        other.score = other._score(self.table)
        return other

    def construct(self, effort: int, enough: int) -> None:
        before = self.climber.best
        if self.brisk:
            effort = min(effort, SKETCH if self.counted else LONG_CLIMB // 3)
        if self.high > enough and sum(demand.leg.count for demand in self.situation.demands) <= MOST_CARS:
            self.climber.climb(effort, enough)
        if self.climber.best is not before and self.climber.best_score[:-1] <= self.score[:-1]:
            self.offer(self.climber.best)

    def tour(self, dues: Dues, effort: int = TOUR) -> int:
        """Offer a lone engine's fastest tour that keeps the dues, and return a tick before which none finishes."""
        tour, horizon = Tour(self.trips, dues, self.budget), max(dues.values())
        departures = tour.fastest(min(horizon + 1, NEVER), effort // (4 if self.budget.hurried else 1))
        if departures is not None:
            windows = Windows(self.earliest, {demand: min(due, tour.low) for demand, due in dues.items()})
            with suppress(Undecided):
                self.offer(on_tour(Flow(windows, self.aims.last), self.budget, departures))
        return tour.low

    def schedule(self, dues: Dues, homing: bool = False) -> Schedule | None:
        """The solver's schedule for the demands that have dues; None if there is none."""
        if any(all(dues.get(demand, NEVER) <= due for demand, due in other.items()) for other in self.hopeless):
            return None
        windows, effort = Windows(self.earliest, dues), max(BRIEF // 2, self.effort())
        if not self.affords(windows):
            raise Undecided
        found = any_schedule(Flow(windows, self.aims.last, homing), self.budget, effort)
        if found is None:
            self.hopeless.append(dues)
        return found

    def solve(self, dues: Dues) -> bool:
        """Whether the solver has a plan that keeps the dues."""
        for homing in (False, True) if any(duty.end for duty in self.situation.railway.duties.values()) else (False,):
            if (schedule := self.schedule(dues, homing)) is None:
                return False
            if self.meets(self.offer(schedule), dues):
                return True
        raise Undecided  # it falls foul of a rule that the model leaves out

    def meets(self, score: Score, dues: Dues) -> bool:
        return not score.faults and all(t <= dues[d] for d, t in zip(self.aims.pressing, score.times, strict=True))

    def allow(self, effort: int) -> None:
        """Give the solver so much for the next aim. After a count, all the aims share what that has left."""
        if not self.counted:
            self.budget.spent, self.patience = 0, effort

    def affords(self, windows: Windows) -> bool:
        return windows.size <= (LARGE if self.effort() > 0 else SMALL // 2) and self.budget.seconds() > 0

    def effort(self) -> int:
        """What the solver may still spend."""
        return (self.patience if self.best else QUICK if self.budget.hurried else PATIENT) - self.budget.spent

    def offer(self, schedule: Schedule | None) -> Score:
        return self.consider(steps_for(self.situation, schedule)) if schedule else FAILED

    def consider(self, steps: tuple[Step, ...]) -> Score:
        """Take these new steps if they are the best so far. The simulator has the last word on every plan."""
        plan, table = self._run(steps)
        score = self._score(table)
        if not score.faults and score < self.score:
            self.best, self.table, self.score = plan, table, score
            if tell := on_plan.get():
                tell(max((delivery.time or 0 for delivery in table.deliveries), default=0))
        return score

    def _run(self, steps: tuple[Step, ...]) -> tuple[FlatPlan, Timetable]:
        return in_goal_order(self.situation, replace(self.situation.plan, steps=self.situation.plan.steps + steps))

    def _judge(self, schedule: Schedule) -> Score:
        return self._score(self._run(steps_for(self.situation, schedule))[1])

    def _score(self, table: Timetable) -> Score:
        situation = self.situation
        missed = [d for d in table.deliveries if d.goal.definite and (d.late or not d.made)]
        done = {demand: situation.ticks.down(table.deliveries[demand.index].time) for demand in situation.demands}
        events = table.events[len(situation.table.events) :]
        moves = [(step.engine, step.at, step.to) for e in events if (step := e.step).engine and step.to]
        work = sum(event.step.count for event in events if event.step.action in WORK)
        hauled = sum(cars.count for event in events for cars in event.cars)
        faults = len(table.problems) + len(table.unmet) + len(missed)
        return self.aims.score(faults, done, moves, work, hauled, len(events))
