"""Random plans, and random edits to them. All depend on the seed alone."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from domain.plan import edits
from domain.plan.constraints import Precedes
from domain.plan.lifting import lift
from domain.plan.parts import Limit, Plan, Stop, Work
from domain.plan.projection import Projection, project
from domain.plan.running import advanced
from domain.plan.steps import WORK, Action, FlatPlan, Subgoal
from domain.planner import complete
from domain.world import World
from tests.planner.railways import random_ban, random_constraint, random_goals, random_world

SEEDS = range(20)
EDITS = 20  # tried on each plan


def edited(world: World, plan: Plan, *changes: edits.Edit) -> Plan:
    for edit in changes:
        plan = edit.apply(world, plan)
    return plan


def random_limit(random: Random, world: World):
    return random.choice([random_constraint, random_ban])(random, world)


@cache
def task(seed: int) -> tuple[World, Plan]:
    random = Random(seed)
    world = random_world(random, random.randint(4, 6), random.randint(2, 3))
    goals = [replace(g, unload=random.random() < 0.3) for g in random_goals(random, world, random.randint(1, 2), 2)]
    limits = [random_limit(random, world) for _ in range(random.randint(0, 2))]
    return world, edited(world, Plan(), *map(edits.AddGoal, goals), *map(edits.AddLimit, limits))


@cache
def solved(seed: int) -> FlatPlan | None:
    world, plan = task(seed)
    best = complete(world, plan.bare)
    return best.plan if best else None


@cache
def planned(seed: int) -> Projection:
    """With no stops, if the task cannot be done."""
    (world, plan), flat = task(seed), solved(seed)
    return project(world, lift(world, plan, flat.steps) if flat else plan)


def random_stop(random: Random, world: World, engine: str | None) -> Stop:
    def cities(chance):
        return tuple(random.sample(list(world.city), random.randint(1, 2))) if random.random() < chance else ()

    city = random.choice(list(world.city))
    if engine is None:
        return Stop(None, city)
    return Stop(
        engine, city, leave=random.choice([0, 0, 0, random.randint(1, 9)]), via=cities(0.25), avoid=cities(0.05)
    )


def random_work(random: Random, view: Projection, stop: Stop) -> Work:
    """Mostly work that has its cars, since a step that cannot be taken leaves no trace in the timetable."""
    world, count = view.world, random.choice([None, None, 1, 2])
    city, train = world.city[stop.city], view.timetable.train(stop.engine) if stop.engine else ()
    cars = (*train, *view.timetable.yard(stop.city))
    choices = [Work(Action.LOAD, world.car_for[cargo], cargo, count) for cargo in city.warehouses if cars]
    choices += [Work(Action.MAKE, world.car_for[f.makes], f.makes, count) for f in city.factories if len(cars) > 1]
    choices += [Work(Action.UNLOAD, some.car, some.cargo, count) for some in cars if some.cargo]
    if not stop.engine:
        return random.choice(choices or [Work(Action.UNLOAD, "vat", "pulp", count)])
    choices += [Work(Action.COUPLE, some.car, some.cargo, count) for some in view.timetable.yard(stop.city)]
    choices += [Work(Action.UNCOUPLE, some.car, some.cargo, count) for some in train]
    waits = [Work(Action.WAIT, hours=random.randint(1, 3)), Work(Action.WAIT, not_before=random.randint(1, 12))]
    return random.choice([*choices, *choices, random.choice(waits)])


@cache
def dictated(seed: int) -> Projection:
    (world, plan), random = task(seed), Random(-seed)
    for _ in range(7):
        stop = random_stop(random, world, random.choice([*world.homes, *world.homes, None]))
        plan, id = edits.InsertStop(stop).apply(world, plan), plan.next_id
        for _ in range(random.randint(0, 2)):
            plan = edits.AddWork(id, random_work(random, project(world, plan), stop)).apply(world, plan)
    return project(world, plan)


def end_of(view: Projection) -> float:
    return max([view.plan.now, *(event.end for event in view.timetable.events)])


def later(random: Random, view: Projection) -> Projection:
    """On the hour or the half hour, so that the clock stops both at events and between them."""
    hours = random.randint(1, int(2 * (end_of(view) - view.plan.now)) + 1) / 2
    return project(view.world, advanced(view, view.plan.now + hours))


@cache
def views(seed: int) -> tuple[Projection, ...]:
    """A planner's plan and a dictated one, each before it runs and on its way."""
    random, fresh = Random(seed), (planned(seed), dictated(seed))
    return (*fresh, *(later(random, view) for view in fresh))


def random_edit(random: Random, view: Projection) -> edits.Edit:
    world, plan = view.world, view.plan
    engine, (goal,) = random.choice(list(world.homes)), random_goals(random, world, 1)
    goal = replace(goal, by=random.choice([None, 30]))

    def before(engine):
        return random.choice([None, *(stop.id for stop in plan.itinerary(engine))])

    choices = [
        edits.AddGoal(goal),
        edits.AddSubgoal(Subgoal("flatcar", None, 1, goal.to)),
        edits.AddLimit(random_limit(random, world)),
        edits.InsertStop(random_stop(random, world, engine), before(engine)),
        edits.Delay(random.randint(1, 3), engine),
    ]
    if plan.goals:
        id = random.choice(plan.goals).id
        choices += [edits.ChangeGoal(replace(goal, id=id)), edits.DropGoal(id)]
        choices += [edits.AdjustGoal(id, random.randint(-1, 1), random.choice([0, 0, 2]))]
        choices += [edits.AddLimit(Precedes(id))]
    if plan.limits:
        id = random.choice(plan.limits).id
        choices += [edits.LiftLimit(id), edits.ChangeLimit(Limit(random_limit(random, world), id))]
    if plan.stops:
        stop = random.choice(plan.stops)
        other, work = random_stop(random, world, stop.engine), random_work(random, view, stop)
        choices += [edits.DropStop(stop.id), edits.MoveStop(stop.id, before(stop.engine)), edits.AddWork(stop.id, work)]
        choices += [edits.ChangeStop(replace(other, id=stop.id, work=stop.work))]
        choices += [edits.HandOver((stop.id,), engine)] * bool(stop.engine)
        if stop.work:
            id = random.choice(stop.work).id
            choices += [edits.DropWork(id), edits.ChangeWork(replace(work, id=id))]
    return random.choice(choices)


@dataclass(frozen=True)
class Change:
    before: Projection
    edit: edits.Edit
    after: Projection


@cache
def changes(seed: int) -> tuple[Change, ...]:
    """The edits that were not refused, one after another on each of the views. Now and then a running clock moves."""
    random, made = Random(seed), []
    for view in views(seed):
        for _ in range(EDITS):
            if view.plan.now and random.random() < 0.1:
                view = project(view.world, advanced(view, view.plan.now + random.randint(1, 4) / 2))
            edit = random_edit(random, view)
            with suppress(edits.Refusal):
                made.append(Change(view, edit, project(view.world, edit.apply(view.world, view.plan))))
                view = made[-1].after
    return tuple(made)


def times(events) -> list[tuple]:
    """What is done and when, in any order, begun or not. Which engine stands by at work makes no difference."""

    def doing(event):
        step, cars = event.step, sorted(map(str, event.cars))
        engine = None if step.action in WORK else step.engine
        return str((engine, step.action.value, step.at, step.to, step.car, step.cargo, step.count, cars))

    return sorted((event.start, event.end, doing(event)) for event in events)
