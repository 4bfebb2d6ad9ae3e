"""Closes the gap between the lower bound and the construction, by bisection on the horizon."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property

from domain.plan.steps import FlatPlan
from domain.planner.bounds import Earliest, Windows
from domain.planner.climbing import Climber
from domain.planner.exact import any_schedule, leaner_schedule, on_tour
from domain.planner.flow import Flow
from domain.planner.railway import NEVER
from domain.planner.schedule import Schedule
from domain.planner.shunting import in_goal_order, in_time_order, steps_for
from domain.planner.situation import MOST_CARS, Situation
from domain.planner.solver import Budget, Undecided, on_plan
from domain.planner.tour import Tour, is_lone

# Effort for the construction, in choices made.
GLANCE, SHORT_CLIMB, LONG_CLIMB = 150, 400, 12_000
# Sizes of models, in the (leg, city, tick) nodes of their windows.
SMALL, MIDDLING, LARGE = 150, 700, 3000
# Effort for the solver, as the budget counts it.
POLISH, DIVE, QUICK, PATIENT = 15_000_000, 25_000_000, 35_000_000, 150_000_000
CUT_SIZE = 1200  # the most variables for which branch and cut is worth its time
TOUR = 6000  # effort for the search of a lone engine's tours, in states
BIG_MAP = 30  # from so many cities on, a prompt answer matters more than the last hour


class Search:
    """`best` is the best plan so far, and none finishes before the tick `low`."""

    def __init__(self, situation: Situation, budget: Budget) -> None:
        self.situation, self.budget = situation, budget
        self.best: FlatPlan | None = None
        self.schedule: Schedule | None = None
        self.rank: tuple[float, ...] = (NEVER, NEVER)  # its finish, its running, and then what breaks ties
        self.thrifty = False  # the running counts for more than the finish
        self.earliest = Earliest(situation, budget.check)
        self.low = NEVER if situation.table.problems else self.earliest.finish
        self.climber = Climber(self.earliest, budget)
        self.lone = is_lone(situation)
        self.big = len(situation.world.cities) >= BIG_MAP

    @property
    def finish(self) -> float:
        return self.rank[0]

    @property
    def high(self) -> int:
        return self.situation.railway.up(self.finish) if self.best else NEVER

    @property
    def proved(self) -> bool:
        return self.situation.exact and self.low >= self.high

    @property
    def refuted(self) -> bool:
        """There is surely no plan: rounding the times up has hidden none."""
        return self.situation.exact and self.low == NEVER

    @property
    def last(self) -> int:
        """The latest deadline; NEVER if some goal has none."""
        return max((demand.due for demand in self.situation.demands), default=NEVER)

    @cached_property
    def free(self) -> "Search | None":
        """The same search with no deadlines, if there are any. It goes another way, and may meet them all the same."""
        situation, plan = self.situation, self.situation.plan
        if (goals := plan.undated.goals) != plan.goals:
            with suppress(Undecided):
                return Search(Situation(situation.world, replace(plan, goals=goals), situation.without), self.budget)
        return None

    def sketched(self) -> bool:
        """Whether a plan comes from a short climb."""
        if self.low < NEVER:
            self._construct(LONG_CLIMB // 8, NEVER - 1)
        return self.best is not None

    def constructed(self) -> bool:
        """Whether a plan comes without the solver."""
        if not self.sketched() and self.low < NEVER and not self.budget.hurried and self.free:
            self.free._construct(LONG_CLIMB * (1 if self.big else 2), min(self.last, NEVER - 1))
            self.offer(self.free.schedule)
        return self.best is not None

    def found(self) -> bool:
        """Whether any route leads to a plan."""
        if self.best:
            return True
        # With no deadlines there is no second route to keep time for.
        with self.budget.share(0.5 if self.situation.plan.undated != self.situation.plan else 1):
            answer = self.feasible()
        if answer is None and self.free:
            self.budget.spent = 0
            self.free.fastest()
            self.offer(self.free.schedule)
            self.low = NEVER if self.free.low > self.last and not self.best else max(self.low, self.free.low)
        return self.best is not None

    def feasible(self) -> bool | None:
        if self.low < NEVER:
            self._construct(GLANCE, NEVER - 1)
        if self.low < NEVER and not self.best:
            horizon = self.low if self.budget.hurried or self.last >= NEVER else self.last
            if Windows(self.earliest, horizon).size > SMALL:
                self.constructed()
                self._construct(0 if self.budget.hurried else LONG_CLIMB // 2, NEVER - 1)  # cheaper than a long dive
            if self.lone and not self.best:
                self._toured(min(self.last + 1, NEVER))
            with suppress(Undecided):
                self._find_any()
        if self.low < NEVER:
            self._construct(LONG_CLIMB // 2, NEVER - 1)
        return True if self.best else False if self.low == NEVER else None

    def fastest(self) -> FlatPlan | None:
        if not self.found():
            return None
        self._construct(SHORT_CLIMB, self.low)
        if self.lone and self.low < self.high and not self._toured(self.high):
            self._construct(LONG_CLIMB // 2, -1)  # where the tours are too many, the solver does no better
            return self.best and in_time_order(self.situation, self.best)
        if self.low < self.high and Windows(self.earliest, self.high - 1).size > SMALL:
            self._construct(LONG_CLIMB if self.big else LONG_CLIMB // 4, self.low)
        floor, ceiling = self.low, self.high
        while floor < (ceiling := min(ceiling, self.high)) and self.budget.seconds() > 0:
            horizon = (floor + ceiling) // 2
            if Windows(self.earliest, horizon).size > LARGE:
                ceiling = horizon
                continue
            try:
                if self._solve(horizon):
                    ceiling = horizon
                else:
                    self.low = floor = horizon + 1
            except Undecided:
                floor = horizon + 1  # a plan is easier to find with more time in hand
        if not self.big:
            self._construct(LONG_CLIMB, self.low)
        self._polish()
        return self.best and in_time_order(self.situation, self.best)

    def leanest(self) -> FlatPlan | None:
        """The least running that can be found. It starts from the fastest plan, so as never to do worse than that."""
        with self.budget.share(0.5):
            if not self.fastest():
                return None
        self.thrifty, self.climber, self.budget.spent = True, Climber(self.earliest, self.budget, thrifty=True), 0
        self._construct(LONG_CLIMB // 2, -1)
        origin = self.situation.railway.origin
        horizon = min(self.last, origin + 2 * (self.high - origin))
        while horizon > self.high and Windows(self.earliest, horizon).size > MIDDLING:
            horizon = (horizon + self.high) // 2
        self._trim(horizon)
        while self.low < self.high and self._trim(self.high - 1):
            pass  # as little running, and sooner
        return self.best and in_time_order(self.situation, self.best)

    def _toured(self, high: int) -> bool:
        """Search a lone engine's tours that end before `high`. False if they are too many."""
        tour = Tour(self.situation, self.budget)
        departures = tour.fastest(high, TOUR // (4 if self.budget.hurried else 1))
        self.low = max(self.low, tour.low if tour.low <= self.last else NEVER)
        if departures is not None:
            with suppress(Undecided):
                self.offer(on_tour(Flow(Windows(self.earliest, self.low)), self.budget, departures))
        return departures is not None or tour.low == high

    def _trim(self, horizon: int) -> bool:
        """Ask the solver for less running by the horizon, and return whether that gave a better plan."""
        windows, before = Windows(self.earliest, horizon), self.rank
        if self.schedule and 0 < windows.size <= LARGE // 2 and self._effort() > 0 and self.budget.seconds() > 0:
            flow = Flow(windows)
            with suppress(Undecided):
                thorough = len(flow.program.upper) <= (CUT_SIZE if self.thrifty else 4 * SMALL)
                self.offer(leaner_schedule(flow, self.budget, POLISH * (1 + thorough), self.schedule, thorough))
        return self.rank != before

    def _polish(self) -> None:
        """Keep the finish, and cut the running."""
        windows = Windows(self.earliest, self.high)
        effort = max(SHORT_CLIMB, min(LONG_CLIMB, 6 * windows.size) - self.climber.spent)
        self._construct(GLANCE if windows.size <= SMALL else effort, -1)
        if self.lone and windows.size > 2 * SMALL:
            return  # the flow model splits a lone engine, and so seldom betters its tour
        if not self.big or (windows.size <= MIDDLING and self.budget.spent < POLISH):
            self._trim(windows.horizon)

    def _construct(self, effort: int, enough: int) -> None:
        before = self.climber.best
        if self.high > enough and sum(demand.leg.count for demand in self.situation.demands) <= MOST_CARS:
            self.climber.climb(effort, enough)
        if self.climber.best is not before:
            self.offer(self.climber.best)

    def _find_any(self) -> None:
        """Ask the solver for any plan at all. Only a deadline gives a horizon at which "no" is final."""
        situation = self.situation
        if self.best or self.low == NEVER:
            return
        if not situation.legs:
            self.low = NEVER  # with nothing left to carry, only a constraint can be wanting
            return
        dated = [demand for demand in situation.demands if demand.due < NEVER]
        last = max((demand.due for demand in dated), default=self.low)
        if len(dated) == len(situation.demands):
            if not self._solve(last):
                self.low = NEVER
            return
        part = copy(situation)
        part.demands, part.vias = dated, []
        part.orders = [(first, then) for first, then in situation.orders if then in dated]
        if part.legs and not self._schedule(Earliest(part, self.budget.check), last):
            self.low = NEVER
            return
        origin = situation.railway.origin
        for times in (1, 2, 3):
            if self._solve(origin + times * max(1, last - origin, self.low - origin)):
                return

    def _effort(self) -> int:
        return (QUICK if self.budget.hurried or (self.big and self.best) else PATIENT) - self.budget.spent

    def _schedule(self, earliest: Earliest, horizon: int) -> Schedule | None:
        windows, effort = Windows(earliest, horizon), self._effort()
        if windows.size > LARGE or (effort <= 0 and windows.size > SMALL // 2) or self.budget.seconds() <= 0:
            raise Undecided
        return any_schedule(Flow(windows), self.budget, max(POLISH, min(effort, DIVE if self.big else 3 * DIVE)))

    def _solve(self, horizon: int) -> bool:
        schedule = self._schedule(self.earliest, horizon)
        self.offer(schedule)
        return schedule is not None

    def offer(self, schedule: Schedule | None) -> None:
        """The simulator has the last word on every plan."""
        if schedule is None:
            return
        world, plan = self.situation.world, self.situation.plan
        steps = plan.steps + steps_for(self.situation, schedule)
        plan, table = in_goal_order(self.situation, replace(plan, steps=steps))
        deliveries = [delivery for delivery in table.deliveries if delivery.goal.definite]
        if table.problems or table.unmet or not all(d.made and not d.late for d in deliveries):
            return
        finish = max((delivery.time or 0 for delivery in deliveries), default=world.start)
        running, engines = table.running(), plan.moving_engines
        rank = finish, running, len(engines), sum(map(list(world.homes).index, engines)), len(plan.steps)
        if (rank[1], rank) < (self.rank[1], self.rank) if self.thrifty else rank < self.rank:
            self.best, self.schedule, self.rank = plan, schedule, rank
            if tell := on_plan.get():
                tell(finish)
