"""Who does what, and in which order: `do assign`, `swap`, `sequence` and `keep`."""

from dataclasses import replace
from itertools import pairwise

from domain.binding import engines as crews
from domain.binding.bound import Bound
from domain.binding.draft import Draft, view_of
from domain.binding.picking import candidates, has, orders, pick
from domain.changes.train import Train
from domain.descriptions import Part, Place, Stock, Value
from domain.notes import note
from domain.plan.constraints import Carrier, Forbid, Keep, OnlyEngines, Precedes, Require
from domain.plan.edits import AddLimit, ChangeLimit, ChangeStop, DropStop, HandOver, MoveStop, Refusal
from domain.plan.parts import Stop
from domain.plan.patterns import Pattern
from domain.plan.steps import Action, Goal
from domain.world import HEADWAY_HOURS

Names = tuple[str, ...]


def assign(b: Bound) -> None:
    draft, engines = b.draft, b.engines()
    if not engines:
        raise Refusal(note("which-engine", engines=list(draft.world.homes)[:6]), asks="engine")
    olds, city, ref = b.engines("old"), b.city("at"), b.command.one(Part, "ref")
    if ref and ref.noun == "stop":
        stops = [c.part for c in pick(b, candidates(draft, "go"), exact=False) if isinstance(c.part, Stop)]
        draft.make(HandOver(tuple(stop.id for stop in stops), engines[0]))
    elif b.command.cargo or b.command.has("to") or (ref and ref.noun == "order"):
        cargoes, goals = [cars.cargo for cars in b.command.cars if cars.cargo], orders(_without_crew(b), every=True)
        b.values("cars", "to", "ref")
        if not (goals or cargoes):
            raise Refusal(note("no-such-order"))
        for goal in goals or [Goal(cargo) for cargo in cargoes]:
            give_order(draft, goal, engines, city, whole=not b.command.has("to", "ref"))
    elif not city and (b.command.cars or not crews.busy(draft)) and (meant := _orders_in_focus(b)):
        b.values("cars", "ref")
        for goal in meant:
            give_order(draft, goal, engines)
    else:
        b.values("cars", "ref")
        others = [e for e in (*draft.focus.engines, *crews.busy(draft)) if e not in engines]
        busy = [e for e in others if e in crews.busy(draft)]
        for old in olds or (busy or others)[:1] or (None,):
            _replace_engine(draft, old, engines[0], city)
    draft.attend(engines=engines, call=None, guessed=None)


def _orders_in_focus(b: Bound) -> list[Goal]:
    """Those that a pronoun points at, or else all."""
    goals = orders(_without_crew(b)) if b.command.has("cars", "ref") else b.draft.plan.goals
    return [goal for goal in goals if not goal.made]


def _without_crew(b: Bound) -> Bound:
    return Bound(b.draft, b.command.without("engine", "old", "at"))


def give_order(draft: Draft, goal: Goal, engines: Names, city: str | None = None, whole: bool = False) -> None:
    """Dictated stops that carry it are handed over. Otherwise it is a rule, for that order alone if need be."""
    if goal.cargo is None:
        for other in (e for e in draft.world.homes if e not in engines):
            draft.make(AddLimit(Forbid(Pattern("go", other, car=goal.car, to=goal.to))))
        return
    moves = [m for m in draft.view.timetable.moves() if m.carries(goal.cargo) and not m.step.begun]
    dictated = [
        m.step.engine for m in moves if not draft.plan.stop(m.step.part).planned and m.step.engine not in engines
    ]
    if dictated or (city and draft.take_up_proposal()) or (city and moves):
        moves = [m for m in draft.view.timetable.moves() if m.carries(goal.cargo) and m.step.engine not in engines]
        for move in moves[-1:]:
            hand_over(draft, move.step.engine or "", engines[0], city)
        return
    shared = not whole and any(other.cargo == goal.cargo and other.to != goal.to for other in draft.plan.goals)
    draft.make(AddLimit(Carrier(goal.cargo, engines, goal.to if shared else None)))


def _replace_engine(draft: Draft, old: str | None, new: str, city: str | None) -> None:
    if old and city:
        draft.take_up_proposal()
    if old and (city or any(not stop.planned for stop in draft.plan.ahead(old))):
        return hand_over(draft, old, new, city)
    named = False
    for limit in draft.plan.limits:
        rule = limit.rule
        if isinstance(rule, OnlyEngines | Carrier) and old in rule.engines:
            rule = replace(rule, engines=tuple(dict.fromkeys(new if e == old else e for e in rule.engines)))
        elif isinstance(rule, Require) and old and rule.pattern.engine == old:
            rule = Require(replace(rule.pattern, engine=new))
        named |= rule != limit.rule
        draft.make(ChangeLimit(replace(limit, rule=rule)))
    if not named:
        table = view_of(draft.world, draft.proposal or draft.plan).timetable
        cargoes = dict.fromkeys(
            c.cargo for m in table.moves(old) for c in m.cars if c.cargo and old and not m.step.begun
        )
        shared = any(m.carries(cargo) and m.step.engine != old for m in table.moves() for cargo in cargoes)
        for cargo in cargoes if len(crews.busy(draft)) > 1 and not shared else ():
            draft.make(AddLimit(Carrier(cargo, (new,))))
        draft.make(AddLimit(Require(Pattern(engine=new))))
        if old and (shared or len(draft.plan.goals) > 1) and old not in draft.plan.bare.moving_engines:
            draft.make(AddLimit(Forbid(Pattern(engine=old))))
    return None


def hand_over(draft: Draft, old: str, new: str, city: str | None) -> None:
    """All the stops to come; or from a city on, where the one engine leaves its train for the other."""
    draft.pin(old, new)
    stops = list(draft.plan.ahead(old))
    if city:
        path = draft.view.path(old)
        if city not in path[:-1]:
            raise Refusal(note("does-not-leave", engine=old, city=city))
        train = Train(draft, old, len(path) - 2 - path[-2::-1].index(city))
        id, cars = train.stop(), train.call.train
        ids = [stop.id for stop in draft.plan.itinerary(old)]
        stops = list(draft.plan.itinerary(old)[ids.index(id) + 1 :])
        for stop in stops:
            draft.make(DropStop(stop.id))
        for some in cars:
            Train(draft, old).do(Action.UNCOUPLE, some.car, some.cargo, None)
        Train(draft, new).go(city)
        for some in cars:
            Train(draft, new).do(Action.COUPLE, some.car, some.cargo, some.count)
        Train(draft, new).follow(stops)
    elif stops:
        draft.make(HandOver(tuple(stop.id for stop in stops), new))
        draft.mention(*(stop.id for stop in stops))
    else:
        raise Refusal(note("not-moving", engines=(old,)))
    draft.attend(engines=(new,), call=None, guessed=None)


def guess_again(draft: Draft, banned: str | None) -> None:
    """If I only guessed that engine, an idle one from the same city takes its stops."""
    if banned and banned == draft.focus.guessed and draft.plan.ahead(banned):
        homes, usable = draft.world.homes, draft.view.flat.usable_engines(draft.world)
        for engine in [e for e in usable if homes[e] == homes[banned] and not draft.plan.itinerary(e)][:1]:
            hand_over(draft, banned, engine, None)
            draft.attend(guessed=engine)


def swap(b: Bound) -> None:
    draft = b.draft
    engines = b.engines() or crews.busy(draft)
    engines = (*engines, *(e for e in crews.busy(draft) if e not in engines)) if len(engines) == 1 else engines
    if len(engines) != 2:
        raise Refusal(note("which-to-swap"), asks="engine")
    table = view_of(draft.world, draft.proposal or draft.plan).timetable
    if not any(not stop.planned for engine in engines for stop in draft.plan.ahead(engine)):
        # The planner made their journeys, so what they trade is their cargoes.
        loads = [{c.cargo for m in table.moves(e) for c in m.cars if c.cargo and not m.step.begun} for e in engines]
        if not (loads[0] ^ loads[1]):
            raise Refusal(note("nothing-to-swap", engines=engines))
        for own, others, engine in zip(loads, loads[::-1], engines[::-1], strict=True):
            for cargo in sorted(own - others):
                draft.make(AddLimit(Carrier(cargo, (engine,))))
        return
    draft.pin(*engines)
    jobs = [tuple(stop.id for stop in draft.plan.ahead(engine)) for engine in engines]
    for stops, engine in zip(jobs, engines[::-1], strict=True):
        draft.make(HandOver(stops, engine))


def keep(b: Bound) -> None:
    draft = b.draft
    draft.take_up_proposal()
    engines, ref = b.engines(), b.command.one(Part, "ref")
    if b.command.cars or (ref and ref.noun == "order"):
        goals = orders(_without_crew(b), every=True)
        if goals and not draft.plan.stops:
            b.values("cars", "ref")
            return draft.tell(note("order-stands", goals=goals))
        cargoes = {goal.cargo for goal in goals} | {b.command.cargo}
        carriers = (m.step.engine or "" for m in draft.view.timetable.moves() if any(map(m.carries, cargoes - {None})))
        engines = tuple(dict.fromkeys((*engines, *carriers)))
        if not engines:
            raise Refusal(note("not-in-plan"))
    b.values("cars", "ref")
    if not (engines or draft.plan.stops):
        raise Refusal(note("no-steps"))
    for engine in engines or (None,):
        draft.make(AddLimit(Keep(engine)))


def sequence(b: Bound) -> None:
    draft, command = b.draft, b.command
    if (
        command.engines()
        and not command.has("cars", "to", "ref")
        and (command.has("first", "last") or command.engines("before") or command.engines("after"))
    ):
        return _depart_in_order(b)
    engine = next(iter(b.engines()), None)
    subjects = b.values("cars", "to", "ref")
    stops = [
        s
        for s in draft.plan.stops
        if s.engine and not s.planned and engine in (None, s.engine) and s in draft.plan.ahead(s.engine)
    ]
    stops = [stop for stop in stops if stop.id != draft.view.calls[stop.engine or ""][0].stop]
    if len(stops) > 1 and not any(isinstance(s, Part) and s.noun == "order" for s in subjects):
        return _reorder_stops(b, stops, subjects)
    ids = [id for subject in subjects for id in _orders_of(draft, subject)]
    if not subjects:
        made = view_of(draft.world, draft.proposal or draft.plan).timetable.deliveries
        ids = [delivery.goal.id for delivery in sorted(made, key=lambda delivery: delivery.time or 0)][-2:][::-1]
    if len(draft.plan.goals) < 2 or not ids:
        raise Refusal(note("nothing-to-reorder"))
    if not rank_orders(b, ids if len(subjects) == 1 else ids[:1]) or len(subjects) > 1:
        for first, then in pairwise(ids) if len(subjects) != 1 else ((id, None) for id in ids):
            draft.make(AddLimit(Precedes(first, then)))
    return None


def _orders_of(draft: Draft, value: Value) -> list[int]:
    found = [c for c in candidates(draft, "deliver") if c.noun == "order"]
    if isinstance(value, Part) and value.number:
        return [c.id for c in (found[value.number - 1 : value.number] if value.number > 0 else found[-1:])]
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
        numbered = stops[value.number - (value.number > 0) :][:1] if isinstance(value, Part) and value.number else []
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
