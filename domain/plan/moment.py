"""Where everything is at one moment of a timetable."""

from domain.plan.steps import WORK, Action, Kind, Step, swaps
from domain.plan.timetable import Event, merged
from domain.world import Cars, World


def whereabouts(world: World, events: tuple[Event, ...], engine: str, time: float) -> str | Event:
    """The city that an engine is in, or the move that it is in the middle of."""
    moves = [e for e in events if e.step.action is Action.MOVE and e.step.engine == engine and e.start < time]
    if not moves:
        return world.homes[engine]
    return moves[-1] if moves[-1].end > time else moves[-1].step.to or moves[-1].step.at


def cars_in(world: World, events: tuple[Event, ...], city: str, time: float) -> tuple[Cars, ...]:
    """The cars in a city, coupled or not. Cars that are being worked on count as they were before."""
    changes = list(world.city[city].cars)
    for event in events:
        step = event.step
        if step.action is Action.MOVE:
            sign = (step.to == city and event.end <= time) - (step.at == city and event.start < time)
            changes += [Cars(cars.car, cars.cargo, sign * cars.count) for cars in event.cars]
        elif step.at == city and event.end <= time:
            for old, new in _work(world, step):
                changes += [Cars(*old, -step.count), Cars(*new, step.count)]
    return merged(changes)


def train_of(world: World, events: tuple[Event, ...], engine: str, time: float) -> tuple[Cars, ...]:
    """The cars that an engine has at a time."""
    changes: list[Cars] = []
    for event in events:
        step = event.step
        if step.engine == engine and step.to and event.start > time:
            break  # work at a later stop may have started on that yard's cars, which are not this train's
        if step.engine != engine or event.start > time:
            continue
        if step.action is Action.MOVE:
            changes = list(event.cars)
        elif step.car and step.action in (Action.COUPLE, Action.UNCOUPLE):
            changes.append(Cars(step.car, step.cargo, step.count if step.action is Action.COUPLE else -step.count))
        elif event.end <= time:
            held = merged(changes)
            for old, new in _work(world, step):
                count = min(step.count, sum(c.count for c in held if (c.car, c.cargo) == old))
                changes += [Cars(*old, -count), Cars(*new, count)]
    return tuple(cars for cars in merged(changes) if cars.count > 0)


def _work(world: World, step: Step) -> list[tuple[Kind, Kind]]:
    """The product comes first, so that it is listed before the cars that were emptied for it."""
    return swaps(world, step.action, step.at, step.cargo)[::-1] if step.cargo and step.action in WORK else []
