"""How a dispatched plan compares with the fastest for the exercise that was set, on the exercise's own terms."""

from dataclasses import replace

from domain.notes import Note, note
from domain.plan.lifting import named
from domain.plan.simulator import simulate
from domain.planner import complete
from domain.questions import review
from domain.questions.scene import Scene
from trains.freight.state import FreightState


def marking(state: FreightState) -> list[Note]:
    if state.settings.problem is None:
        return []
    world, task = state.settings.problem.world, state.settings.problem.plan
    best = complete(world, task, stop=state.stop)
    if best is None:
        return [note("task-impossible"), *review.obstacles(Scene(world, named(world, task), stop=state.stop))]
    own = simulate(world, replace(task, steps=state.view.flat.steps))
    most = [sum(made.count for made in timetable.deliveries) for timetable in (own, simulate(world, best.plan))]
    if not own.complete or own.finish is None:
        return [note("task-unmet"), *review.remaining(world, own)[:2]]
    if most[0] < most[1]:
        return [note("task-fewer", count=most[0], most=most[1])]
    if own.finish > best.finish:
        return [note("task-slower", time=best.finish, hours=own.finish - best.finish)]
    return [note("task-fastest")]
