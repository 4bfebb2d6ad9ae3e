"""The planner's input: where every engine and car is after the agreed steps, and what is still wanted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from domain.plan.constraints import MakeAt, Precedes, Require
from domain.plan.deliveries import Place, carloads, is_loan, out_of_order, pledged, precedences, serving_order
from domain.plan.rulebook import first_start
from domain.plan.simulator import simulate
from domain.plan.steps import WORK, Action, FlatPlan, Goal, Kind, Step, swaps
from domain.plan.times import is_late
from domain.plan.timetable import Event, Lot
from domain.planner.fleet import Railway
from domain.planner.needs import Demand, Leg, Recipe, leg_for
from domain.planner.ticks import NEVER, Span, clear, joined
from domain.world import World

MOST_CARS = 300  # no plan is made for more carloads; one more stands for any larger number


@dataclass(frozen=True)
class Without:
    """What the new steps must do without. Unlike a constraint, it does not bind the agreed steps."""

    engines: frozenset[str] = frozenset()
    tracks: frozenset[frozenset[str]] = frozenset()
    yards: frozenset[str] = frozenset()

    def __or__(self, other: "Without") -> "Without":
        return Without(self.engines | other.engines, self.tracks | other.tracks, self.yards | other.yards)


NOTHING = Without()


@dataclass(frozen=True)
class Supply:
    """Cars that are free from `ready` on, which may be NEVER. They count as being in the city from `since`."""

    kind: Kind
    city: str
    count: int
    ready: int
    since: int
    source: str  # where they count as coming from
    sourced: int  # and when they were filled or first picked up; NEVER if they have not been
    delivered: bool  # their cargo has met a goal, so they are of use only once they are unloaded


class Situation:
    """Every goal of the plan that is definite must have a number for its count."""

    def __init__(self, world: World, plan: FlatPlan, without: Without = NOTHING) -> None:
        self.world, self.plan, self.without = world, plan, without
        self.table = table = simulate(world, plan)
        self.railway = rail = Railway(world, plan, table, without.engines, without.tracks)
        self.ticks = ticks = rail.ticks
        # If a car could be filled and emptied in no time at all, the flow model would make cargo out of nothing.
        self.unload_ticks = ticks.length(world.unload_hours) or int(not world.load_hours)
        self.slots = {x.cargo: -1 if is_late(rail.now, x.time) else ticks.up(x.time) for x in plan.limits(MakeAt)}
        self.calls = [rule for rule in table.unmet if isinstance(rule, Require)]
        self._stoppages: dict[tuple[Action, str, str], list[Span]] = {}

        self.ground = Counter[Place]()  # what has been put to its use in a city, and so counts there for good
        for step in (event.step for event in table.events if event.step.action in WORK):
            kind = swaps(world, step.action, step.at, step.cargo or "")[-1][0]
            self.ground[step.at, kind] += step.count
        # A made goal that has yet to be unloaded stays a demand, for that work is still to be planned.
        held = pledged(world, plan.goals, table.events)
        self.made = {index: count for index, count in held.items() if table.deliveries[index].made}
        self.pledged = Counter[Place]()
        for index, count in self.made.items():
            self.pledged[plan.goals[index].to or "", plan.goals[index].kind(world)] += count
        idle = self.pledged - self.ground  # cars that still hold what they delivered
        self.ground += idle
        self.supplies = [s for s in self._supplies(idle) if s.kind[1] or s.city not in without.yards]
        self.floor = ticks.down(world.start)  # no finish is sooner, for what is on the ground came no sooner
        self.overdue = rail.stranded
        demands = {demand.index: demand for demand in self._demands()}
        pairs = [(i, j) for i, j in precedences(plan.goals, plan.limits(Precedes)) if i in demands and j in demands]
        self._hasten(demands, pairs)
        self.overdue |= self._disordered(demands)
        self.demands = list(demands.values())
        self.wanting = [demand for demand in self.demands if demand.leg.count]
        self.legs = [leg for demand in self.wanting for leg in demand.leg.tree]
        self.orders = [(demands[first], demands[then]) for first, then in pairs]

    @cached_property
    def exact(self) -> bool:
        """Whether the model can state every plan worth having, so that what it cannot do cannot be done."""
        lent = {demand.leg.car for demand in self.wanting if not demand.leg.cargo}
        shared = any(leg.cargo and leg.car in lent for leg in self.legs)
        light = any(ban.pattern.is_light for ban in self.railway.rules.bans)
        return bool(self.world.load_hours or self.world.unload_hours) and not shared and not light

    @cached_property
    def loose(self) -> bool:
        """Whether the model leaves out a rule, so that only the simulator can tell how good a schedule is."""
        rules = self.railway.rules
        shunts = any(ban.pattern.verb in ("pickup", "drop") for ban in rules.bans)
        return shunts or any(ban.pattern.yard and ban.closed(rules.now)[-1][0] > rules.now for ban in rules.bans)

    def work_start(self, action: Action, city: str, cargo: str, ticks: int, time: int) -> int:
        """The first tick from `time` on at which the rules let some work start."""
        rail = self.railway
        if not rail.rules.bans:
            return time
        if (spans := self._stoppages.get((action, city, cargo))) is None:
            hours = self.ticks.hours(ticks) - self.ticks.hours(0)
            cars = frozenset(("", car) for (car, _), _ in swaps(self.world, action, city, cargo))
            blocks = rail.rules.blocks(Event(Step(action, None, city, cargo=cargo), 0, hours, yards=cars))
            spans = self._stoppages[action, city, cargo] = joined(self.ticks.span(*block[:2]) for block in blocks)
        return clear(spans, time)

    def start(self, recipe: Recipe, time: int) -> int:
        slot = self.slots.get(recipe.cargo) if recipe.action is Action.MAKE else None
        time = max(time, recipe.earliest, slot or 0)
        time = self.work_start(recipe.action, recipe.city, recipe.cargo, recipe.ticks, time)
        return time if slot in (None, time) else NEVER

    def emptied(self, city: str, cargo: str, time: int) -> int:
        """When cars that are ready at `time` can have been unloaded."""
        return self.work_start(Action.UNLOAD, city, cargo, self.unload_ticks, time) + self.unload_ticks

    def entry(self, leg: Leg, supply: Supply) -> int:
        """When a leg can have these cars, unloaded if need be; NEVER or more if it cannot."""
        (car, cargo), city = supply.kind, supply.city
        if supply.kind == leg.kind:
            return max(supply.ready, leg.start) if self.suits(leg, supply) else NEVER
        if cargo and leg.kind == (car, None) and leg.origin in (None, city):
            return max(self.emptied(city, cargo, supply.ready), leg.start)
        return NEVER

    def suits(self, leg: Leg, supply: Supply) -> bool:
        """Whether cars of the leg's kind keep its terms. Those taken too soon will do if no other leg wants them."""
        early = supply.sourced < leg.start and sum(other.kind == leg.kind for other in self.legs) > 1
        return not (early or supply.delivered) and leg.origin in (None, supply.source)

    def in_place(self, demand: Demand, supply: Supply, due: int = NEVER) -> bool:
        """Whether these cars meet the demand by staying where they are."""
        leg = demand.leg
        if (supply.kind, supply.city) != (leg.kind, demand.to) or not self.suits(leg, supply):
            return False
        unloads = not demand.unload or self.emptied(demand.to, leg.cargo or "", supply.ready) <= demand.unload_due
        return unloads and supply.since <= min(due, demand.due)

    def free(self, lot: Lot) -> int:
        """When new steps can have these cars."""
        rail, world, city = self.railway, self.world, self.world.city[lot.city]
        if lot.engine in rail.kept:
            return NEVER
        time = max(rail.now, rail.rules.free(lot), self.table.position(lot.engine).ready if lot.engine else 0)
        fills = (world.car_for[cargo] for cargo in (*city.warehouses, *(f.makes for f in city.factories)))
        if rail.rules.bans and not (lot.engine or lot.cars.cargo or lot.cars.car in fills):
            # Nothing can be done with them but to pick them up.
            pickups = (Event(Step(Action.COUPLE, e, lot.city, car=lot.cars.car), 0, 0) for e in rail.engines)
            time = min((first_start(time, rail.rules.blocks(pickup))[0] for pickup in pickups), default=time)
        return self.ticks.up(time)

    def _since(self, place: Place, count: int) -> int:
        times = carloads(self.world, place, self.table.events)
        return self.ticks.down(times[count - 1]) if count <= len(times) else NEVER

    def _supplies(self, idle: Counter[Place]) -> Iterator[Supply]:
        level, lots = self.ground.copy(), Counter[tuple[Kind, str, int, str, int]]()
        wanted = {(goal.to, goal.kind(self.world)) for goal in self.plan.goals}
        timed = any(goal.start for goal in self.plan.goals)
        for lot in sorted(self.table.lots, key=lambda lot: lot.ready):
            kind, (source, time) = (lot.cars.car, lot.cars.cargo), lot.source or (lot.city, None)
            lots[kind, lot.city, self.free(lot), source, self.ticks.down(time) if timed else NEVER] += lot.cars.count
        for (kind, city, ready, source, sourced), cars in lots.items():
            count, since = max(0, cars - idle[city, kind]), ready
            idle[city, kind] -= cars - count
            if count < cars and kind[1]:
                yield Supply(kind, city, cars - count, ready, ready, source, sourced, True)
            if (city, kind) in wanted and count:
                level[city, kind] += count
                since = self._since((city, kind), level[city, kind])
            if count:
                yield Supply(kind, city, count, ready, since, source, sourced, False)

    def _demands(self) -> Iterator[Demand]:
        ticks, used, goals = self.ticks, Counter[Place](), self.plan.goals
        for index in serving_order(goals, self.plan.limits(Precedes)):
            goal, delivery = goals[index], self.table.deliveries[index]
            if not goal.definite or goal.to is None or (index not in self.made and not isinstance(goal.count, int)):
                continue
            place, count, since = (goal.to, goal.kind(self.world)), goal.count if isinstance(goal.count, int) else 0, -1
            loan = is_loan(goal, goals)
            if index in self.made or (loan and self._is_lent(goal, delivery.time, count)):
                used[place] += self.made.get(index, 0)
                count, since = 0, ticks.down(delivery.time or 0)
                self.overdue |= delivery.late
            elif not loan and (done := min(count, self.ground[place] - used[place])):
                used[place] += done
                count, since = count - done, self._since(place, used[place])
            since = max(since, ticks.down(goal.not_before)) if goal.not_before else since
            self.floor = max(self.floor, since)
            unload = goal.unload and goal.cargo is not None
            unload_due = ticks.down(goal.unload_by) if unload else NEVER
            due = min(ticks.down(goal.by), unload_due - self.unload_ticks if unload_due < NEVER else NEVER)
            self.overdue |= since > due
            leg = leg_for(self.world, goal, min(count, MOST_CARS + 1), ticks)
            yield Demand(index, leg, goal.to, due, unload, min(unload_due, NEVER - 1), since, loan)

    def _is_lent(self, goal: Goal, time: float | None, count: int) -> bool:
        """Whether an order of empty cars is met in a way that no new step could undo by taking them too soon."""
        if time is None:
            return False
        there = (s for s in self.supplies if (s.kind, s.city) == (goal.kind(self.world), goal.to))
        return sum(supply.count for supply in there if supply.ready <= self.ticks.down(time)) < count

    def _hasten(self, demands: dict[int, Demand], pairs: list[tuple[int, int]]) -> None:
        """A delivery is due when any that it precedes is due, or is made."""
        for first, then in pairs * len(demands):
            due, time = demands[then].due, self.table.deliveries[then].time
            if time is not None and not demands[then].leg.count:
                due = min(due, self.ticks.down(time))
            demands[first] = replace(demands[first], due=min(demands[first].due, due))
            self.overdue |= demands[first].since > due

    def _disordered(self, demands: dict[int, Demand]) -> bool:
        """Whether the agreed steps break an order, with cargo that is not merely on its way to another goal."""
        made = self.table.deliveries
        wanted = {leg.cargo for index, demand in demands.items() if made[index].time is None for leg in demand.leg.tree}
        return any(then.goal.cargo not in wanted for _, then in out_of_order(made, self.plan.limits(Precedes)))
