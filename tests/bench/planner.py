"""The planner's speed in processor time.

`python -m tests.bench.planner busy loads` runs only those parts.
"""

import gc
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median
from time import thread_time
from typing import TypeVar

from domain.plan.constraints import OnlyEngines
from domain.plan.edits import AdjustGoal, Delay
from domain.plan.lifting import named
from domain.plan.projection import project
from domain.plan.running import advanced
from domain.plan.steps import FlatPlan, Goal
from domain.planner import Planned, another_plan, attainable, clash, least_late, plan_for, shortfall
from domain.world import World
from domain.world.file import load_world
from tests.planner.railways import CLASSIC, random_constraint, random_goals, random_world

ACCEPTANCE = Path(__file__).resolve().parents[3] / "shared" / "acceptance"
FIRST_SEED = 5000  # the planner's limits were tuned on lower seeds
Case = tuple[World, FlatPlan]
T = TypeVar("T")


def main(*parts: str) -> None:
    import_module("highspy")  # neither side is charged for loading the solver
    gc.set_threshold(200_000)  # as in the product
    for part in (busy, loads, rules, questions, large):
        if not parts or part.__name__ in parts:
            part()


def busy() -> None:
    cases = []
    for random in seeded(60):
        world = random.choice([CLASSIC, random_world(random, 8, 3), random_world(random, 8, 3)])
        places = random.sample([(c.name, city) for c in world.cargoes for city in world.city], random.randint(3, 4))
        cases.append((world, FlatPlan(tuple(Goal(cargo, random.randint(1, 2), city) for cargo, city in places))))
    report("Three or four orders, up to 8 cities", cases)


def loads() -> None:
    for title, limits in (("three engines", ()), ("one engine", (OnlyEngines(("E2",)),))):
        cases = [(CLASSIC, FlatPlan((Goal("oranges", count, "Bath"),), limits)) for count in range(1, 31)]
        report(f"1 to 30 boxcars of oranges to Bath, {title}", cases)


def rules() -> None:
    cases = zip(random_cases(20, 5, 2, 60), seeded(60), strict=True)
    ruled = [(w, plan.under(*(random_constraint(random, w) for _ in range(5)))) for (w, plan), random in cases]
    report("Five rules, 20 cities", ruled)


def questions() -> None:
    times: dict[str, list[float]] = {}
    for world, flat in random_cases(20, 5, 3, 20):
        plan = named(world, flat)
        best = plan_for(world, plan)
        view = project(world, best.plan)
        tight = replace(plan, goals=tuple(replace(goal, by=best.finish - 2) for goal in plan.goals))
        most = replace(plan, goals=(replace(plan.goals[0], count="max", by=best.finish),))
        late = Delay(2, next(iter(view.flat.moving_engines), "E1")).apply(world, advanced(view, best.finish // 3))
        asked = {
            "plan again": (plan_for, best.plan),
            "one more car": (plan_for, AdjustGoal(1, cars=1).apply(world, best.plan)),
            "repair in mid-run": (plan_for, late),
            "as many as possible": (plan_for, most),
            "another plan": (another_plan, plan, [best.plan]),
            "can it be done": (attainable, tight),
            "why not": (shortfall, tight),
            "what clashes": (clash, tight),
            "least late": (least_late, tight),
        }
        for title, (question, *arguments) in asked.items():
            times.setdefault(title, []).append(timed(question, world, *arguments)[1])
    for title, seconds in (times | {"all questions": [time for some in times.values() for time in some]}).items():
        print(f"20 cities, {title}: {spread(seconds)}", flush=True)


def large() -> None:
    report("50 cities and 10 engines", list(random_cases(50, 10, 3, 40)))


def seeded(count: int) -> Iterator[Random]:
    return map(Random, range(FIRST_SEED, FIRST_SEED + count))


def random_cases(size: int, engines: int, goals: int, count: int) -> Iterator[Case]:
    for random in seeded(count):
        world = random_world(random, size, engines)
        yield world, FlatPlan(random_goals(random, world, random.randint(1, goals)))


def given_cases() -> Iterator[Case]:
    for case in map(json.loads, (ACCEPTANCE / "cases" / "planning.jsonl").read_text(encoding="utf-8").splitlines()):
        if "world" in case:
            goals = tuple(Goal(**goal) for goal in case["turns"][-1]["expect"]["delivers"])
            yield load_world(str(ACCEPTANCE / "cases" / case["world"])), FlatPlan(goals)


def checked_and_planned(world: World, flat: FlatPlan) -> Planned | None:
    """All that the planner does for an exchange: it checks the orders, and then plans them."""
    plan = named(world, flat)
    return None if attainable(world, plan) is False else plan_for(world, plan)


def timed(function: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = thread_time()
    return function(*arguments), thread_time() - start


def report(title: str, cases: list[Case]) -> None:
    results = [timed(checked_and_planned, *case) for case in cases]
    plans = [found for found, _ in results if found]
    print(f"{title}: {spread([seconds for _, seconds in results])}; {len(plans)} of {len(cases)} planned, ", end="")
    print(f"{sum(found.proved for found in plans)} proved; the finishes add up to {sum(f.finish for f in plans):g}")


def spread(times: list[float]) -> str:
    figures = median(times), sorted(times)[int(0.95 * len(times))], max(times)
    return "median {:.0f} ms, 95th percentile {:.0f} ms, slowest {:.0f} ms".format(*(1000 * t for t in figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
