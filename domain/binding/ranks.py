"""`before` and `after`: the times of the events that an event is placed among."""

from collections.abc import Collection

from domain.binding.bound import Bound, nth, unused
from domain.binding.picking import names_in
from domain.descriptions import Part
from domain.plan.timetable import Event, Timetable

Rank = tuple[str, frozenset[str]]  # "before" or "after", and the names of the other event


def ranks(b: Bound) -> tuple[Rank, ...]:
    found = []
    b.engines("before")
    b.engines("after")
    b.values("before", "after")
    for argument in b.command.only("before", "after").arguments:
        value, names = argument.value, names_in(argument.value)
        if isinstance(value, Part) and value.noun == "order" and value.number:
            names = {name for goal in nth(b.draft.plan.goals, value.number) for name in (goal.cargo, goal.to) if name}
        if not names:
            raise unused(argument)
        found.append((argument.role, frozenset(names)))
    return tuple(found)


def anchors(table: Timetable, names: frozenset[str], engines: Collection[str], own: Collection[Event]) -> list[float]:
    """When these engines reach that city; or else the ends of the deliveries, moves or work that have those names."""
    events = [event for event in table.events if event not in own]
    moves = [event for event in events if names <= {event.step.to, event.step.engine}]
    moves = [move for move in moves if move.step.to and (move.step.engine not in engines or move.step.to in names)]
    arrivals = [move.end for move in moves if move.step.engine in engines]
    leaving = (event for event in events if event.step.to and event.step.engine in engines)
    arrivals = arrivals or [move.start for move in leaving if names == {move.step.at}]  # it began there
    made = [d.time for d in table.deliveries if d.time is not None and names <= {d.goal.to, d.goal.cargo}]
    work = [event.end for event in events if names <= {event.step.at, event.step.cargo}]
    return arrivals or made or [move.end for move in moves] or work
