"""The manager's private task, and how it means to bring it up."""

from dataclasses import dataclass, replace
from math import ceil
from random import Random

from domain.plan.constraints import Constraint, Forbid, OnlyEngines
from domain.plan.patterns import Pattern, Window
from domain.plan.steps import Action, FlatPlan, Goal, Step
from domain.planner import complete
from domain.world import World
from trains.research.simulation.messages import Line

TWO_GOALS, CONSTRAINED, DEADLINE, TOO_SOON = 0.3, 0.3, 0.7, 0.15
IN_PIECES, ASKS, REVISES, DICTATES = 0.4, 0.6, 0.25, 0.3


@dataclass(frozen=True)
class Brief:
    world: World
    task: FlatPlan
    openings: tuple[Goal, ...] = ()  # the part of each goal that is said first
    questions: tuple[Line, ...] = ()  # the first comes before the plan, and the second when one is proposed
    final: FlatPlan | None = None  # what the task will be revised to, once it has been stated
    step: Step | None = None  # to be dictated before a plan is asked for


def random_task(world: World, random: Random) -> FlatPlan:
    cargoes = [cargo for cargo in world.car_for if world.sources(cargo)] or list(world.car_for)
    goals = []
    for cargo in random.sample(cargoes, min(len(cargoes), 1 + (random.random() < TWO_GOALS))):
        cities = [city for city in world.city if city not in world.sources(cargo)] or list(world.city)
        goals.append(Goal(cargo, random.randint(1, min(3, world.max_loaded_cars)), random.choice(cities)))
    limits = (_constraint(world, goals, random),) if random.random() < CONSTRAINED else ()
    task = FlatPlan(tuple(goals), limits, now=world.start)
    if random.random() >= DEADLINE or (best := complete(world, task)) is None:
        return task
    # The planner only sets the exercise: the manager is not told whether its deadline can be met.
    spare = -random.randint(1, 2) if random.random() < TOO_SOON else random.randint(0, 4)
    by = max(ceil(best.finish) + spare, int(world.start) + 1)
    return replace(task, goals=tuple(replace(goal, by=by) for goal in goals))


def _constraint(world: World, goals: list[Goal], random: Random) -> Constraint:
    engine, until = random.choice(list(world.homes)), int(world.start) + random.randint(2, 5)
    its_use = Pattern(engine=engine)
    choices: list[Constraint] = [Forbid(its_use), OnlyEngines((engine,)), Forbid(its_use, Window(until=until))]
    if world.tracks:
        track = random.choice(world.tracks)
        choices.append(Forbid(Pattern(origin=track.a, to=track.b), Window(until=until)))
    if elsewhere := [city for city in world.city if all(goal.to != city for goal in goals)]:
        choices.append(Forbid(Pattern("go", to=random.choice(elsewhere))))
    return random.choice(choices)


def brief(world: World, task: FlatPlan, random: Random) -> Brief:
    openings, final, step = [], None, _first_step(world, task) if random.random() < DICTATES else None
    if random.random() < REVISES and len(task.goals) == 1 and task.goals[0].count != "max" and not task.goals[0].unload:
        final, task = task, replace(task, goals=(replace(task.goals[0], count=1 + (task.goals[0].count == 1)),))
    for goal in task.goals:
        # A piece names its goal by the cargo, so that must be enough to tell it from the others.
        plain = sum(other.cargo == goal.cargo for other in task.goals) == 1 and goal.count != "max" and not goal.unload
        undated = replace(goal, by=None)
        pieces = (undated, replace(undated, count=None), replace(undated, to=None))
        openings.append(random.choice(pieces) if plain and random.random() < IN_PIECES else goal)
    questions = [Line("where", Step(Action.WAIT, random.choice(list(world.homes)), ""))]
    if len(world.city) > 1:
        origin, to = random.sample(list(world.city), 2)
        questions.append(Line("how-long", Step(Action.MOVE, None, origin, to)))
    random.shuffle(questions)
    return Brief(world, task, tuple(openings), tuple(questions) if random.random() < ASKS else (), final, step)


def _first_step(world: World, task: FlatPlan) -> Step | None:
    """A light run with which a best plan opens, so that dictating it costs nothing."""
    best = complete(world, task)
    first = best.plan.steps[0] if best and best.plan.steps and not task.constraints else None
    return Step(Action.MOVE, first.engine, first.at, first.to) if first and first.to and not first.not_before else None
