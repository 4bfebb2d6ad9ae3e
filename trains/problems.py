"""The classic TRAINS-93 problems, each as a task to read and as a plan with no steps yet."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from domain.plan.constraints import Constraint
from domain.plan.patterns import Pattern, Window
from domain.plan.steps import FlatPlan, Goal
from domain.world import Cars, City, World
from domain.world.errors import quoted
from domain.world.fields import as_typed
from domain.world.file import load_world

CONSTRAINTS: dict[str, type[Constraint]] = {kind.__name__: kind for kind in get_args(Constraint)}


class ProblemError(ValueError):
    """There is no problem with this id. The message lists those that exist."""


@dataclass(frozen=True)
class Problem:
    id: str
    task: str
    world: World
    plan: FlatPlan


@cache
def problems() -> tuple[Problem, ...]:
    world = load_world("trains93")
    entries = tomllib.loads((files("trains_data") / "problems.toml").read_text(encoding="utf-8"))
    return tuple(_problem(id, entry, world) for id, entry in entries.items())


def problem(id: str) -> Problem:
    """Case and punctuation don't matter: "2b" finds 2-B."""
    for candidate in problems():
        if as_typed(candidate.id) == as_typed(id):
            return candidate
    raise ProblemError(f"there is no problem {quoted(id)}. Choose from {', '.join(p.id for p in problems())}.")


def _problem(id: str, entry: dict[str, Any], world: World) -> Problem:
    goals = tuple(Goal(**goal) for goal in entry["goals"])
    constraints = tuple(_constraint(**constraint) for constraint in entry.get("constraints", ()))
    cities = tuple(_with_cars(city, entry.get("stock", {}).get(city.name, ())) for city in world.cities)
    return Problem(id, entry["task"], replace(world, cities=cities), FlatPlan(goals, constraints))


def _constraint(kind: str, **fields: Any) -> Constraint:
    frozen: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}
    frozen |= {key: part(**fields[key]) for key, part in (("pattern", Pattern), ("window", Window)) if key in fields}
    return CONSTRAINTS[kind](**frozen)


def _with_cars(city: City, extra: list[dict[str, Any]]) -> City:
    return replace(city, cars=city.cars + tuple(Cars(cars["car"], cars.get("cargo"), cars["count"]) for cars in extra))
