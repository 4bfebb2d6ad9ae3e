"""The planner beside the baseline, on the same problems. The baseline and its cases are not part of the project."""

import gc
import json
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from time import perf_counter
from types import ModuleType

from domain.plan.constraints import Ban, OnlyEngines
from domain.plan.steps import FlatPlan, Goal
from domain.planner import complete, feasible
from domain.planner.completion import search_for
from domain.planner.solver import Budget, never
from domain.world import World
from domain.world.dump import dump_world
from domain.world.file import load_world
from tests.planner.railways import CLASSIC, random_goals, random_world
from trains import Conversation
from trains.cli import ALLOCATIONS_PER_COLLECTION
from trains.problems import problems

ACCEPTANCE = Path(__file__).resolve().parents[3] / "shared" / "acceptance"
BASELINE_SECONDS = 20  # for each horizon
FIRST_SEED = 1000  # the planner's limits were tuned on lower seeds
Case = tuple[str, World, FlatPlan]


@dataclass(frozen=True)
class Result:
    finish: float | None
    seconds: float


def main() -> None:
    baseline = None
    if (ACCEPTANCE / "baseline.py").exists():
        sys.path.append(str(ACCEPTANCE))
        baseline = import_module("baseline")
    else:
        print("There is no ../shared/acceptance, so the baseline and its cases are left out.")
    import_module("highspy")  # neither side is charged for loading the solver
    Conversation().say("Where is Avn?")  # nor the reader
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    compare("The classic problems", [(p.id, p.world, p.plan) for p in problems()], baseline)
    for size, engines, count in ((8, 3, 12), (20, 5, 8)):
        compare(f"Random maps of {size} cities", list(random_cases(size, engines, 2, count)), baseline)
    for size in (8, 20, 50) if baseline else ():
        cases = [case for case in given_cases() if len(case[1].cities) == size]
        compare(f"The baseline's maps of {size} cities", cases, baseline)
    compare("One engine on 8 cities", list(random_cases(8, 1, 2, 40)), None)
    many = [(f"{count} boxcars", CLASSIC, FlatPlan((Goal("oranges", count, "Bath"),))) for count in range(1, 31)]
    compare("Oranges to Bath", many, None)
    against_bound(list(random_cases(50, 10, 3, 40)))


def random_cases(size: int, engines: int, goals: int, count: int) -> Iterator[Case]:
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        random = Random(seed)
        world = random_world(random, size, engines)
        yield f"seed {seed}", world, FlatPlan(random_goals(random, world, random.randint(1, goals)))


def given_cases() -> Iterator[Case]:
    for line in (ACCEPTANCE / "cases" / "planning.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if "world" in case:
            goals = tuple(Goal(**goal) for goal in case["turns"][-1]["expect"]["delivers"])
            yield case["id"], load_world(str(ACCEPTANCE / "cases" / case["world"])), FlatPlan(goals)


def run_baseline(baseline: ModuleType, world: World, plan: FlatPlan) -> Result | None:
    """None if the baseline cannot state the problem, or gives up. It is given only the engines that may move."""
    if any(not isinstance(limit, Ban | OnlyEngines) for limit in plan.constraints):
        return None
    if any(goal.count == "max" or goal.unload for goal in plan.goals):
        return None
    raw = tomllib.loads(dump_world(world))
    for city in raw["cities"].values():
        city["engines"] = [engine for engine in city.get("engines", ()) if engine in plan.usable_engines(world)]
    start = perf_counter()
    try:
        found = baseline.fastest(raw, [asdict(goal) for goal in plan.goals], limit=96, seconds=BASELINE_SECONDS)
    except TimeoutError:
        return None
    return Result(found[0] if found else None, perf_counter() - start)


def exchange(world: World, plan: FlatPlan, finish: float | None) -> float | None:
    """The seconds for the goals in English, "plan it" and "yes"; None if the problem has other terms."""
    if plan.constraints or finish is None or any(goal.by or goal.not_before for goal in plan.goals):
        return None
    orders = " and ".join(f"{goal.count} cars of {goal.cargo} to {goal.to}" for goal in plan.goals)
    conversation, start = Conversation(world), perf_counter()
    *_, last = (conversation.say(line) for line in (f"Ship {orders}.", "Plan it.", "Yes."))
    assert (last.plan["dispatched"], last.plan["finish"]) == (True, finish), orders
    return perf_counter() - start


def compare(title: str, cases: list[Case], baseline: ModuleType | None) -> None:
    print(f"\n{title}\n{'problem':12} {'finish':>6} {'proved':>6} {'ms':>7} | baseline {'ms':>7} {'ratio':>7}")
    times, ratios, wholes, same, proofs = [], [], [], 0, 0
    for name, world, plan in cases:
        start = perf_counter()
        found = complete(world, plan)
        ours = Result(found.finish if found else None, perf_counter() - start)
        times.append(ours.seconds)
        proofs += bool(found and found.proved)
        proved = "-" if found is None else "yes" if found.proved else "no"
        row = f"{name:12} {_hour(ours):>6} {proved:>6} {ours.seconds * 1000:7.0f} |"
        if baseline and (theirs := run_baseline(baseline, world, plan)):
            ratios.append(theirs.seconds / ours.seconds)
            wholes += [theirs.seconds / seconds] if (seconds := exchange(world, plan, ours.finish)) else []
            same += theirs.finish == ours.finish
            row += f" {_hour(theirs):>8} {theirs.seconds * 1000:7.0f} {ratios[-1]:7.1f}"
        print(row, flush=True)
    print(f"{_spread(times)}; {proofs} of {len(cases)} proved, {sum(time < 1 for time in times)} in under 1 s")
    if wholes:
        print(f"the whole exchange, on {len(wholes)}: {geometric_mean(wholes):.1f} times as fast (geometric mean)")
    if ratios:
        print(f"same finish on {same} of {len(ratios)}; {geometric_mean(ratios):.1f} times as fast (geometric mean)")


def against_bound(cases: list[Case]) -> None:
    """The baseline takes minutes on these, so the finish is held against the planner's own lower bound."""
    times, checks, gaps = [], [], []
    for _, world, plan in cases:
        start = perf_counter()
        search = search_for(world, plan, Budget(never))
        search.fastest()
        middle = perf_counter()
        feasible(world, plan)
        times.append(middle - start)
        checks.append(perf_counter() - middle)
        gaps.append(search.high / search.low - 1)
    print(f"\nRandom maps of 50 cities and 10 engines\n{_spread(times)}; `feasible`: {_spread(checks)}")
    print(
        f"of {len(gaps)}, {gaps.count(0)} proved and {sum(gap <= 0.1 for gap in gaps)} within 10% of the bound", end=""
    )
    print(f"; the widest gap is {max(gaps):.0%}")


def _hour(result: Result) -> str:
    return "none" if result.finish is None else f"{result.finish:g}"


def _spread(times: list[float]) -> str:
    return f"median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
