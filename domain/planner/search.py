"""Closes the gap between the lower bound and the construction, by bisection on the horizon."""

from copy import copy
from dataclasses import dataclass, replace
from itertools import islice

from domain.plan import Plan
from domain.planner.bounds import Earliest
from domain.planner.construction import climb
from domain.planner.flow import Flow, Windows
from domain.planner.railway import NEVER
from domain.planner.schedule import Schedule
from domain.planner.shunting import steps_for
from domain.planner.situation import Situation
from domain.planner.solver import Budget, Undecided
from domain.simulator import simulate

MOST_CARS = 300
TRIES = 30
EXACT_SIZE = 3000
POLISH_SIZE = 150
NODES = 300


@dataclass(frozen=True)
class Found:
    """A plan that the simulator has passed."""

    plan: Plan
    finish: float
    running: float
    engines: int

    @property
    def rank(self) -> tuple[float, float, int]:
        return self.finish, self.running, self.engines


class Search:
    """`best` is the best plan so far, and none finishes before the tick `low`."""

    def __init__(self, situation: Situation, budget: Budget) -> None:
        self.situation, self.budget = situation, budget
        self.best: Found | None = None
        self.cars = sum(demand.leg.count for demand in situation.demands)
        self.earliest = Earliest(situation)
        self.low = NEVER if situation.table.problems else self.earliest.finish
        self.tries = climb(situation, budget.poll)
        self.built: Schedule | None = None

    @property
    def high(self) -> int:
        return self.situation.railway.up(self.best.finish) if self.best else NEVER

    @property
    def proved(self) -> bool:
        return self.situation.exact and self.low >= self.high

    def feasible(self) -> bool | None:
        if self.low < NEVER and not self.best and self.cars <= MOST_CARS:
            self._construct(TRIES // 3, NEVER - 1)
            if not self.best:
                self._find_any()
        return True if self.best else False if self.low == NEVER else None

    def fastest(self) -> Found | None:
        if not self.feasible():
            return None
        self._construct(TRIES, self.low)
        floor = self.low
        ceiling = self.high
        while floor < min(ceiling, self.high):
            horizon = (floor + min(ceiling, self.high)) // 2
            try:
                if not self._solve(self.earliest, horizon):
                    self.low = floor = horizon + 1
                else:
                    ceiling = horizon
            except Undecided:
                ceiling = horizon
        self._construct(TRIES // 3, -1)
        windows = Windows(self.earliest, self.high)
        if windows.size <= POLISH_SIZE:
            try:
                self._offer(Flow(windows).solve(self.budget, NODES, first=False))
            except Undecided:
                pass
        return self.best

    def _construct(self, tries: int, enough: int) -> None:
        schedule = self.built
        if self.high > enough:
            for schedule in islice(self.tries, max(2, tries * 12 // max(12, self.cars))):
                if schedule and schedule.finish <= enough:
                    break
        if schedule is not self.built:
            self.built = schedule
            self._offer(schedule)

    def _find_any(self) -> None:
        """Ask the solver for any plan at all. Only a deadline gives a horizon at which "no" is final."""
        situation = self.situation
        dated = [demand for demand in situation.demands if demand.due < NEVER]
        last = max((demand.due for demand in dated), default=self.low)
        try:
            if len(dated) == len(situation.demands):
                if not self._solve(self.earliest, last):
                    self.low = NEVER
                return
            part = copy(situation)
            part.demands, part.vias = dated, []
            if dated and not self._schedule(Earliest(part), last):
                self.low = NEVER
                return
            span = max(last, self.low) - situation.railway.origin + 1
            for horizon in (situation.railway.origin + span * times for times in (1, 2, 3)):
                if self._solve(self.earliest, horizon):
                    return
        except Undecided:
            return

    def _schedule(self, earliest: Earliest, horizon: int) -> Schedule | None:
        windows = Windows(earliest, horizon)
        if windows.size > EXACT_SIZE:
            raise Undecided
        return Flow(windows).solve(self.budget, NODES, first=True)

    def _solve(self, earliest: Earliest, horizon: int) -> bool:
        schedule = self._schedule(earliest, horizon)
        self._offer(schedule)
        return schedule is not None

    def _offer(self, schedule: Schedule | None) -> None:
        if schedule is None:
            return
        world, plan = self.situation.world, self.situation.plan
        plan = replace(plan, steps=plan.steps + steps_for(self.situation, schedule))
        table = simulate(world, plan)
        deliveries = [delivery for delivery in table.deliveries if delivery.goal.definite]
        if table.problems or table.unmet or not all(d.made and not d.late for d in deliveries):
            return
        finish = max((delivery.time or 0 for delivery in deliveries), default=world.start)
        found = Found(plan, finish, sum(move.end - move.start for move in table.moves()), len(plan.moving_engines))
        if self.best is None or found.rank < self.best.rank:
            self.best = found
