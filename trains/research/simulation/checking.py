"""The manager's checks of what it is told against its private task."""

from dataclasses import fields, replace

from domain.plan.constraints import Closed
from domain.plan.simulator import simulate
from domain.plan.steps import FlatPlan, Goal, Step
from domain.world import World
from trains.research.simulation.messages import Itinerary, Term


def meant_by(term: Term, task: FlatPlan) -> Term | None:
    """The goal or constraint of the task that this is, or is a piece of."""
    if isinstance(term, Closed) and (reverse := replace(term, a=term.b, b=term.a)) in task.constraints:
        return reverse
    if not isinstance(term, Goal):
        return term if term in task.constraints else None
    said = [field.name for field in fields(term) if getattr(term, field.name)]
    return next((goal for goal in task.goals if all(getattr(goal, n) == getattr(term, n) for n in said)), None)


def works(itinerary: Itinerary, world: World, task: FlatPlan) -> bool:
    """Whether the steps meet the task. They are run as told, but an engine may wait for another to bring it cars."""
    left = list(itinerary.steps)
    while left:
        heads: dict[str | None, Step] = {}
        for step in left:
            heads.setdefault(step.engine, step)
        tries = (replace(task, steps=(*task.steps, step)) for step in heads.values())
        if (longer := next((plan for plan in tries if not simulate(world, plan).problems), None)) is None:
            return False
        task = longer
        left.remove(task.steps[-1])
    return simulate(world, task).complete


def after_step(step: Step, told: Itinerary) -> Itinerary:
    """A proposal that carries on from a dictated step, and so has that engine start where the step leaves it."""
    moved = next((n for n, later in enumerate(told.steps) if later.engine == step.engine and later.to), len(told.steps))
    rest = (
        replace(s, at=step.to or s.at) if s.engine == step.engine and n <= moved else s
        for n, s in enumerate(told.steps)
    )
    return Itinerary((step, *rest))
