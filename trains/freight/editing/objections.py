"""What is newly wrong with a plan. One that meets its goals is not deficient, however slow."""

from domain.notes import Note, note
from domain.planner import useful
from domain.questions import review
from trains.freight.state import FreightState


def objections(state: FreightState, before: FreightState) -> list[Note]:
    plan, scene = state.plan, state.scene
    if not plan.bare.has_definite_goal or state.timetable.complete:
        return []
    same_terms = _terms(state) == _terms(before)
    if not same_terms and scene.attainable() is False:
        return review.obstacles(scene)
    dictated, dated = any(not stop.planned for stop in plan.stops), any(goal.by is not None for goal in plan.goals)
    if not (dictated and dated) or state.timetable.problems:
        return []
    if scene.attainable(anew=False) is False:
        if same_terms and before.scene.attainable(anew=False) is False:
            return []  # I have said so already
        late = [review.lateness(made) for made in scene.full.timetable.deliveries if made.late]
        return [note("steps-too-slow"), *late, *_better(state)]
    flat, earlier = state.view.flat, before.view.flat
    moved = [engine for engine in flat.moving_engines if flat.moves(engine) != earlier.moves(engine)]
    useless = [engine for engine in moved if not useful(state.world, flat, engine)]
    spent = [engine for engine in useless if not earlier.moves(engine) or useful(state.world, earlier, engine)]
    deadline = max(goal.by for goal in plan.goals if goal.by is not None)
    return [note("engine-no-use", engines=spent, by=deadline), *_better(state)] if spent else []


def _terms(state: FreightState) -> object:
    return state.world, state.plan.goals, state.plan.constraints, state.plan.now


def _better(state: FreightState) -> list[Note]:
    best = state.scene.planned(anew=True)
    engines = tuple(dict.fromkeys(stop.engine for stop in best.plan.stops if stop.engine)) if best else ()
    return [note("better-way", engines=engines, time=best.finish)] if best and engines else []
