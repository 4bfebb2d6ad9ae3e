"""`do sequence`: the order of stops, of deliveries, or of departures."""

from dataclasses import replace
from itertools import pairwise

from domain.binding import engines as crews
from domain.binding.bound import Bound, nth
from domain.binding.draft import Draft, view_of
from domain.binding.picking import candidates, has
from domain.changes.crews import give_order
from domain.changes.train import Train
from domain.descriptions import Part, Place, Stock, Value
from domain.notes import note
from domain.plan.constraints import Precedes
from domain.plan.edits import AddLimit, ChangeStop, MoveStop, Refusal
from domain.plan.parts import Stop
from domain.plan.steps import Action
from domain.world import HEADWAY_HOURS


def sequence(b: Bound) -> None:
    draft, command = b.draft, b.command
    among_engines = command.has("first", "last") or command.engines("before") or command.engines("after")
    if command.engines() and among_engines and not command.has("cars", "to", "ref"):
        return _depart_in_order(b)
    engines, subjects = b.engines(), b.values("cars", "to", "ref")
    stops = [stop for engine in engines[:1] or draft.world.homes for stop in _movable(draft, engine)]
    if len(stops) > 1 and not any(isinstance(s, Part) and s.noun == "order" for s in subjects):
        return _reorder_stops(b, stops, subjects)
    return _reorder_orders(b, engines, subjects)


def _movable(draft: Draft, engine: str) -> list[Stop]:
    return [
        stop for stop in draft.plan.ahead(engine) if not stop.planned and stop.id != draft.view.calls[engine][0].stop
    ]


def _reorder_orders(b: Bound, engines: tuple[str, ...], subjects: tuple[Value, ...]) -> None:
    """An engine that is named is to carry them."""
    draft, found = b.draft, [_orders_of(b.draft, subject) for subject in subjects]
    ids = list(dict.fromkeys(id for some in found for id in some))
    if not subjects:
        made = view_of(draft.world, draft.proposal or draft.plan).timetable.deliveries
        ids = [delivery.goal.id for delivery in sorted(made, key=lambda delivery: delivery.time or 0)][-2:][::-1]
    if len(draft.plan.goals) < 2 or not (ids and all(found)):
        raise Refusal(note("nothing-to-reorder"))
    single = len(subjects) == 1 or len(ids) == 1
    ranked = rank_orders(b, ids if single else ids[:1])
    pairs = ((id, None) for id in ids) if single else pairwise(ids)
    for first, then in pairs if not ranked or (subjects and not single) else ():
        draft.make(AddLimit(Precedes(first, then)))
    for id in ids if engines else ():
        give_order(draft, draft.plan.goal(id), engines)


def _orders_of(draft: Draft, value: Value) -> list[int]:
    found = [c for c in candidates(draft, "deliver") if c.noun == "order"]
    if isinstance(value, Part) and value.number:
        return [c.id for c in nth(found, value.number)] if value.noun in (None, "order") else []
    if isinstance(value, Stock) and value.pronoun:
        return [c.id for ids in draft.focus.recent for c in found if c.id in ids][:1]
    return [c.id for c in found if has(c, replace(value, count=None) if isinstance(value, Stock) else value)]


def rank_orders(b: Bound, ids: list[int]) -> bool:
    """Put these orders where `before`, `after`, `first` or `last` says. False if none of those does."""
    draft, pairs = b.draft, list[tuple[int, int | None]]()
    others = [goal.id for goal in draft.plan.goals if goal.id not in ids]
    for role in ("before", "after"):
        named: tuple[Value, ...] = (*b.all(Stock, role), *b.all(Place, role), *b.all(Part, role))
        for value in named:
            if not (anchors := [id for id in _orders_of(draft, value) if id not in ids]):
                raise Refusal(note("no-such-order"))
            pairs += [(id, other) if role == "before" else (other, id) for id in ids for other in anchors]
    first, last = b.flag("first"), b.flag("last")
    if first and not pairs:
        pairs += [(id, other) for id in ids for other in (others if len(ids) > 1 else [None])]
    elif last and not pairs:
        pairs += [(other, id) for id in ids for other in others]
    for pair in pairs:
        draft.make(AddLimit(Precedes(*pair)))
    return bool(pairs)


def _reorder_stops(b: Bound, stops: list[Stop], subjects: tuple[Value, ...]) -> None:
    draft = b.draft

    def find(value: Value) -> Stop:
        cities = {goal.to for goal in draft.plan.goals if isinstance(value, Stock) and goal.cargo == value.cargo}
        numbered = nth(stops, value.number) if isinstance(value, Part) and value.number else []
        city = value.city if isinstance(value, Place | Part) else None
        worked = [s for s in stops if isinstance(value, Stock) and any(w.cargo == value.cargo for w in s.work)]
        if found := numbered or [stop for stop in stops if stop.city in (city, *cities)] or worked:
            return found[-1]
        raise Refusal(note("not-in-plan"))

    moved = [find(subject) for subject in subjects] or [max(stops, key=lambda stop: stop.id)]
    own = [stop for stop in stops if stop.engine == moved[0].engine and stop != moved[0]]
    sooner, later = ([find(v) for v in b.values(role)] for role in ("before", "after"))
    first, last = b.flag("first"), b.flag("last")
    if not own or any(stop.engine != moved[0].engine for stop in (*moved, *sooner, *later)):
        raise Refusal(note("nothing-to-reorder"))
    if later:
        before = next(iter(own[own.index(later[0]) + 1 :]), None) if later[0] in own else moved[0]
    else:
        laden = [stop for stop in own if not any(work.action is Action.LOAD for work in stop.work)]
        before = next(iter(sooner or moved[1:]), None if last else (laden or own)[0] if first or subjects else own[-1])
    draft.make(MoveStop(moved[0].id, before.id if before else None))
    _drop_deliveries_anew(draft, moved[0].engine or "")


def _drop_deliveries_anew(draft: Draft, engine: str) -> None:
    """A stop that was the last kept its cars coupled. Now that the train goes on, it must leave them."""
    for index in range(1, len(draft.view.calls[engine]) - 1):
        if draft.view.calls[engine][index].stop:
            Train(draft, engine, index).leave_deliveries()


def _depart_in_order(b: Bound) -> None:
    draft, [engine, *rest] = b.draft, b.engines()
    draft.take_up_proposal()
    others = [e for e in crews.busy(draft) if e != engine and draft.world.homes[e] == draft.world.homes[engine]]
    ahead = b.engines("after") or (others if b.flag("last") else [])
    behind = b.engines("before") or rest or (others if b.flag("first") else [])
    b.flag("first", "last")
    pairs = [*((other, engine) for other in ahead), *((engine, other) for other in behind)]
    starts = {e: [m for m in draft.view.timetable.moves(e) if not m.step.begun][:1] for pair in pairs for e in pair}
    if not pairs or not all(starts.values()):
        raise Refusal(note("nothing-to-reorder"))
    for first, then in pairs:
        draft.pin(first, then)
        leave = min(starts[first][0].start, starts[then][0].start) + HEADWAY_HOURS
        draft.make(ChangeStop(replace(draft.plan.stop(starts[then][0].step.part), leave=leave)))
