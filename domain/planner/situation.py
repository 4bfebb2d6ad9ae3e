"""The planner's input: where every engine and car is after the agreed steps, and what is still wanted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from domain.plan.constraints import (
    Avoid,
    Ban,
    Carrier,
    Closed,
    Hold,
    MakeAt,
    MaxEngines,
    NoArrival,
    NotCarrier,
    Precedes,
    RoundTrip,
    Stoppage,
    Via,
)
from domain.plan.deliveries import deliveries, out_of_order, pledged, precedences, serving_order
from domain.plan.simulator import simulate, window
from domain.plan.steps import Action, FlatPlan, Goal, Kind
from domain.planner.needs import Demand, Leg, Recipe, leg_for
from domain.planner.railway import NEVER, Railway, blocks, clear
from domain.world import World

TICKS = (1.0, 0.5, 0.25)
MOST_CARS = 300  # no plan is made for more carloads; one more stands for any larger number
Fleet = tuple[str, ...]  # engines that no constraint tells apart


@dataclass(frozen=True)
class Without:
    """What the new steps must do without. Unlike a constraint, it does not bind the agreed steps."""

    engines: frozenset[str] = frozenset()
    tracks: frozenset[frozenset[str]] = frozenset()
    yards: frozenset[str] = frozenset()
    recalls: bool = False  # taking away what the agreed steps deliver, so that another delivery comes before it

    def __or__(self, other: "Without") -> "Without":
        engines, tracks = self.engines | other.engines, self.tracks | other.tracks
        return Without(engines, tracks, self.yards | other.yards, self.recalls or other.recalls)


NOTHING = Without()


@dataclass(frozen=True)
class Supply:
    """Cars that are free from `ready` on. Their cargo counts as being in the city from `since`."""

    kind: Kind
    city: str
    count: int
    ready: int
    since: int


class Situation:
    """Every goal of the plan that is definite must have a number for its count."""

    def __init__(self, world: World, plan: FlatPlan, without: Without = NOTHING) -> None:
        self.world, self.plan, self.without = world, plan, without
        self.table = table = simulate(world, plan)
        now = max(plan.now, world.start, *(hold.until for hold in plan.limits(Hold) if hold.engine is None))
        times = [now, *self._times(now)]
        tick = next((tick for tick in TICKS if all(time % tick == 0 for time in times)), None)
        self.exact = tick is not None  # else times are rounded up, which is safe but may miss the best plan
        self.railway = rail = Railway(world, plan, table, tick or TICKS[-1], now, without.tracks)
        # If a car could be filled and emptied in no time at all, the flow model would make cargo out of nothing.
        self.unload_ticks = rail.up(world.unload_hours) or int(not world.load_hours)
        self.exact &= bool(world.load_hours or world.unload_hours)
        self.slots = {slot.cargo: rail.up(slot.time) if slot.time >= now else -1 for slot in plan.limits(MakeAt)}
        self.releases = {(g.to, g.cargo): rail.up(g.not_before) for g in plan.goals if g.not_before is not None}
        self.stoppages = plan.limits(Stoppage)
        self.vias = [limit for limit in table.unmet if isinstance(limit, Via)]

        self.moved = plan.moving_engines
        self.spare_engines = min((m.count for m in plan.limits(MaxEngines)), default=NEVER) - len(self.moved)
        self.engines: dict[str, tuple[str, int]] = {}  # the city of each usable engine, and when it is free
        for engine in plan.usable_engines(world):
            if engine not in without.engines and self._may_move(engine):
                position = table.position(engine)
                holds = [hold.until for hold in plan.limits(Hold) if hold.engine == engine]
                holds += [ban.until or 0 for ban in rail.bans if ban.engine == engine and ban.start <= now]
                self.engines[engine] = position.city, rail.up(max(now, position.ready, *holds))
        named = {
            limit.engine for limit in plan.constraints if isinstance(limit, Avoid | Closed | Via | Carrier | NotCarrier)
        }
        named |= {ban.engine for ban in rail.bans if ban.start > now}
        pool = tuple(engine for engine in self.engines if engine not in named)
        self.fleets: list[Fleet] = [(engine,) for engine in self.engines if engine in named] + [pool] * bool(pool)
        self.carriers = [limit for limit in plan.constraints if isinstance(limit, Carrier | NotCarrier)]

        self.ground = Counter[tuple[str, str | None]]()
        for event in table.events:
            if event.step.action is Action.UNLOAD:
                self.ground[event.step.at, event.step.cargo] += event.step.count
        # A made goal that has yet to be unloaded stays a demand, for that work is still to be planned.
        held = pledged(world, plan.goals, table.events)
        self.made = {index: count for index, count in held.items() if table.deliveries[index].made}
        self.pledged = Counter[tuple[str, str | None]]()
        for index, count in self.made.items():
            self.pledged[plan.goals[index].to or "", plan.goals[index].cargo] += count
        idle = self.pledged - self.ground  # loaded cars that are out of the pool
        self.ground += idle
        self.supplies = [s for s in self._supplies(idle) if s.kind[1] or s.city not in without.yards]
        self.floor = rail.up(world.start)  # no finish is sooner, for what is on the ground came no sooner
        self.overdue = False
        demands = dict(self._demands())
        pairs = [(i, j) for i, j in precedences(plan.goals, plan.limits(Precedes)) if i in demands and j in demands]
        self._hasten(demands, pairs)
        self.overdue |= self._disordered(demands)
        self.demands = list(demands.values())
        self.orders = [(demands[first], demands[then]) for first, then in pairs]

    @property
    def legs(self) -> list[Leg]:
        return [leg for demand in self.demands if demand.leg.count for leg in demand.leg.tree]

    def may_pull(self, engine: str, cargo: str | None) -> bool:
        return all((x.engine == engine) == isinstance(x, Carrier) for x in self.carriers if x.cargo == cargo)

    def start(self, recipe: Recipe, time: int) -> int:
        """The first tick from `time` on at which the work may start."""
        time = max(time, self.releases.get((recipe.city, recipe.cargo), 0) - recipe.ticks)
        if self.stoppages:
            rail = self.railway
            stops = (s for s in self.stoppages if s.city == recipe.city and s.cargo in (None, recipe.cargo))
            spans = sorted(rail.span(*window(stop, recipe.ticks * rail.tick)) for stop in stops)
            fixed = self.slots.get(recipe.cargo, 0) if recipe.action is Action.MAKE else 0
            time = clear(spans, max(time, fixed))
        slot = self.slots.get(recipe.cargo, time) if recipe.action is Action.MAKE else time
        return slot if slot >= time else NEVER

    def in_place(self, demand: Demand, supply: Supply, horizon: int = NEVER) -> bool:
        """Whether these cars meet the demand by staying where they are."""
        there = (supply.kind, supply.city) == (demand.leg.kind, demand.to) and supply.since <= min(horizon, demand.due)
        return there and supply.ready + self.unload_ticks <= demand.unload_due

    def _may_move(self, engine: str) -> bool:
        returns = any(trip.engine in (None, engine) for trip in self.plan.limits(RoundTrip))
        stranded = returns and self.railway.gate(self.world.homes[engine], engine, None) == NEVER
        return not stranded and (engine in self.moved or self.spare_engines > 0)

    def _times(self, now: float) -> Iterator[float]:
        """Every length of time, and every moment to come that a step may wait for."""
        world, plan = self.world, self.plan
        yield from (world.load_hours, world.unload_hours, *(track.hours for track in world.tracks))
        yield from (factory.hours for _, factory in world.factories())
        moments = [event.end for event in self.table.events] + [goal.not_before or 0 for goal in plan.goals]
        moments += [x.until or 0 for x in plan.constraints if isinstance(x, Avoid | Ban | Closed | Hold | Stoppage)]
        moments += [ends for *_, ends in blocks(world, plan, self.table)]
        moments += [limit.before for limit in plan.limits(NoArrival)] + [slot.time for slot in plan.limits(MakeAt)]
        yield from (moment for moment in moments if now < moment < inf)

    def _since(self, city: str, cargo: str, count: int) -> int:
        (delivery,) = deliveries(self.world, (Goal(cargo, count, city),), self.table.events)
        return NEVER if delivery.time is None else self.railway.up(delivery.time)

    def _supplies(self, idle: Counter[tuple[str, str | None]]) -> Iterator[Supply]:
        rail, level = self.railway, self.ground.copy()
        wanted = {(goal.to, goal.cargo) for goal in self.plan.goals}
        for lot in sorted(self.table.lots, key=lambda lot: lot.ready):
            cars, held = lot.cars, self.table.position(lot.engine).ready if lot.engine else 0
            since = ready = max(rail.origin, rail.up(max(lot.ready, held)))
            key = lot.city, cars.cargo
            count = max(0, cars.count - idle[key])
            idle[key] -= cars.count - count
            if cars.cargo and key in wanted:
                level[key] += count
                since = self._since(lot.city, cars.cargo, level[key])
            if count:
                yield Supply((cars.car, cars.cargo), lot.city, count, ready, since)

    def _demands(self) -> Iterator[tuple[int, Demand]]:
        """Each with the index of its goal."""
        rail, used = self.railway, Counter[tuple[str, str]]()
        for index in serving_order(self.plan.goals, self.plan.limits(Precedes)):
            goal = self.plan.goals[index]
            if goal.cargo is None or goal.to is None or (index not in self.made and not isinstance(goal.count, int)):
                continue
            key, count, since = (goal.to, goal.cargo), goal.count if isinstance(goal.count, int) else 0, -1
            if index in self.made:
                delivery = self.table.deliveries[index]
                used[key] += self.made[index]
                count, since = 0, rail.up(delivery.time or 0)
                self.overdue |= delivery.late
            elif done := min(count, self.ground[key] - used[key]):
                used[key] += done
                count, since = count - done, self._since(*key, used[key])
                self.overdue |= since > rail.down(goal.by)
            self.floor = max(self.floor, since)
            unload_due = rail.down(goal.unload_by) if goal.unload and goal.unload_by is not None else 2 * NEVER
            due = min(rail.down(goal.by), unload_due - self.unload_ticks)
            leg = leg_for(self.world, goal.cargo, min(count, MOST_CARS + 1), rail.up)
            yield index, Demand(leg, goal.cargo, goal.to, due, goal.unload, unload_due, since)

    def _hasten(self, demands: dict[int, Demand], pairs: list[tuple[int, int]]) -> None:
        """A delivery is due when any that it precedes is due, or is made."""
        for first, then in pairs * len(demands):
            due, time = demands[then].due, self.table.deliveries[then].time
            if time is not None and (self.without.recalls or not demands[then].leg.count):
                due = min(due, self.railway.up(time))
            demands[first] = replace(demands[first], due=min(demands[first].due, due))
            self.overdue |= demands[first].since > due

    def _disordered(self, demands: dict[int, Demand]) -> bool:
        """Whether the agreed steps break an order, with cargo that is not merely on its way to another goal."""
        made = self.table.deliveries
        wanted = {leg.cargo for index, demand in demands.items() if made[index].time is None for leg in demand.leg.tree}
        return any(then.goal.cargo not in wanted for _, then in out_of_order(made, self.plan.limits(Precedes)))
