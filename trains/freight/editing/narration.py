"""Events as journeys, in notes."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, takewhile

from domain.notes import Note, note
from domain.plan.steps import WORK, Action, Step
from domain.plan.timetable import Event, merged
from domain.world import Cars, World


def _key(step: Step) -> Step:
    return replace(step, begun=False, late=0, not_before=0)


def missing_from(events: tuple[Event, ...], others: tuple[Event, ...]) -> list[Event]:
    """The events whose steps the others lack."""
    spare = Counter(_key(event.step) for event in others)
    missing = []
    for event in events:
        spare[_key(event.step)] -= 1
        if spare[_key(event.step)] < 0:
            missing.append(event)
    return missing


def journeys(world: World, events: list[Event] | tuple[Event, ...], mood: str = "does") -> list[Note]:
    """One note for each engine, and one for each piece of work that has none. `mood` is "does" or "would"."""
    notes = []
    for own in _episodes(world, list(events)):
        engine = own[0].step.engine
        if engine is None:
            notes += [note(f"yard-{e.step.action}", cars=_cars(world, e), city=e.step.at, time=e.end) for e in own]
        else:
            notes.append(note(f"journey-{mood}", engine=engine, doings=_doings(world, own, mood)))
    return notes


def _episodes(world: World, events: list[Event]) -> list[list[Event]]:
    """The events, one engine at a time. A journey breaks off where it needs cars that a later sentence brings."""
    episodes = []
    while events:
        episodes.append(_next_episode(world, events))
        events = [event for event in events if not any(event is told for told in episodes[-1])]
    return episodes


def _next_episode(world: World, untold: list[Event]) -> list[Event]:
    """Engines are told in the order in which they start."""
    by_engine = [[event for event in untold if event.step.engine == engine] for engine in (*world.homes, None)]
    for own in sorted(filter(None, by_engine), key=lambda own: min(event.start for event in own)):
        if free := list(takewhile(lambda event: not _waits_on_another(event, untold), own)):
            return free
    return untold[:1]


def _waits_on_another(event: Event, untold: list[Event]) -> bool:
    """Whether this takes cars from a yard into which something that comes before it puts them."""
    step = event.step
    if step.action not in (Action.COUPLE, *WORK):
        return False
    earlier = takewhile(lambda other: other is not event, untold)
    return any(
        e.step.at == step.at
        and e.step.engine != step.engine
        and e.step.action in (Action.UNCOUPLE, *WORK)
        and (e.step.engine is None or e.step.action is not Action.LOAD)
        for e in earlier
    )


def _cars(world: World, event: Event) -> Cars:
    step = event.step
    return Cars(step.car or world.car_for[step.cargo or ""], step.cargo, step.count)


def _doings(world: World, events: list[Event], mood: str) -> list[Note]:
    doings: list[Note] = []
    here = None
    for moving, group in groupby(events, key=lambda event: event.step.action is Action.MOVE):
        run = list(group)
        if moving:
            doings += [doing for leg in _legs(run) for doing in _travel(leg, mood)]
            here = run[-1].step.to
            continue
        for _, alike in groupby(run, key=lambda event: (event.step.action, event.step.at, event.end)):
            same = list(alike)
            step = same[0].step
            cars = None if step.action is Action.WAIT else merged([_cars(world, event) for event in same])
            doing = note(f"{mood}-{step.action}", cars=cars, time=same[0].end)
            doings.append(doing if step.at == here else note("doing-at", doing=doing, city=step.at))
            here = step.at
    if events[-1].step.action in (Action.LOAD, Action.UNLOAD, Action.MAKE):
        doings[-1] = note("doing-by", doing=doings[-1], time=events[-1].end)
    return doings


def _travel(leg: list[Event], mood: str) -> list[Note]:
    first, last, via = leg[0], leg[-1], [event.step.at for event in leg[1:]]
    going = note(f"{mood}-go-via" if via else f"{mood}-go", city=last.step.to, time=last.end, via=via)
    if not (first.waited or first.step.not_before):
        return [going]
    other = first.waited_for if isinstance(first.waited_for, str) else None
    topic = f"{mood}-leave-after" if other else f"{mood}-leave"
    return [note(topic, city=first.step.at, time=first.start, other=other), going]


def _legs(moves: list[Event]) -> list[list[Event]]:
    """A run of moves is told as one, unless it waits, turns back, or has a gap in it."""
    legs = [[moves[0]]]
    for move in moves[1:]:
        leg = legs[-1]
        goes_on = move.step.at == leg[-1].step.to and move.start == leg[-1].end
        if goes_on and move.step.to not in [event.step.at for event in leg]:
            leg.append(move)
        else:
            legs.append([move])
    return legs
