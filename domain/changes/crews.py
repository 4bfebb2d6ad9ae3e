"""Who does what: `do assign`, `swap` and `keep`."""

from collections.abc import Sequence
from dataclasses import replace

from domain.binding import engines as crews
from domain.binding.bound import Bound
from domain.binding.draft import Draft, view_of
from domain.binding.picking import candidates, orders, pick, stop_meant
from domain.changes.train import Train
from domain.descriptions import Part, Stock
from domain.notes import note
from domain.plan.constraints import Carrier, Forbid, Keep, OnlyEngines, Require
from domain.plan.edits import AddLimit, ChangeLimit, DropStop, HandOver, Refusal
from domain.plan.parts import Stop
from domain.plan.patterns import Pattern
from domain.plan.steps import Action, Goal

Names = tuple[str, ...]


def assign(b: Bound) -> None:
    draft, engines = b.draft, b.engines()
    if not engines:
        raise crews.which_engine(draft.world.homes)
    olds, city, ref = b.engines("old"), b.city("at"), b.command.one(Part, "ref")
    if ref and ref.noun == "stop":
        stops = [c.part for c in pick(b, candidates(draft, "go"), exact=False) if isinstance(c.part, Stop)]
        if not stops:
            raise Refusal(note("not-in-plan"))
        draft.make(HandOver(tuple(stop.id for stop in stops), engines[0]))
    elif b.command.cargo or b.command.has("to") or (ref and ref.noun == "order"):
        cargoes, goals = [cars.cargo for cars in b.command.cars if cars.cargo], orders(b, every=True)
        if not goals and (ref or b.command.has("to") or not cargoes):
            raise Refusal(note("no-such-order"))
        refuse_a_part(b, goals)
        for goal in goals or [Goal(cargo) for cargo in cargoes]:
            give_order(draft, goal, engines, city, whole=not b.command.has("to", "ref"))
    elif not city and (b.command.cars or not crews.busy(draft)) and (meant := _orders_in_focus(b)):
        refuse_a_part(b, meant)
        for goal in meant:
            give_order(draft, goal, engines)
    else:
        if not all(cars.pronoun or _hauliers(draft, [cars]) for cars in b.all(Stock, "cars")):
            raise Refusal(note("not-in-plan"))
        _take_the_plan(b)
        others = [e for e in (*draft.focus.engines, *crews.busy(draft)) if e not in engines]
        busy = [e for e in others if e in crews.busy(draft)]
        if not (olds or others):  # there is no journey to take over from that city on
            b.refuse("at")
        for old in olds or (busy or others)[:1] or (None,):
            _replace_engine(draft, old, engines[0], city)
    draft.attend(engines=engines, call=None, guessed=None)


def refuse_a_part(b: Bound, goals: Sequence[Goal]) -> None:
    """A term is for the whole of an order, so a count must be that of one, or of all."""
    counts = [goal.count for goal in goals if isinstance(goal.count, int)]
    counted = (cars.number for cars in b.command.cars if cars.number and (not cars.definite or cars.number > 1))
    if counts and any(number not in (*counts, sum(counts)) for number in counted):
        raise Refusal(note("whole-orders-only", goals=goals))


def _hauliers(draft: Draft, stocks: Sequence[Stock]) -> list[str]:
    """The engines that pull any such cars, in the proposal or else in the plan."""
    moves = view_of(draft.world, draft.proposal or draft.plan).timetable.moves()
    return [move.step.engine or "" for move in moves if any(cars.fits(some) for cars in stocks for some in move.cars)]


def _take_the_plan(b: Bound) -> None:
    """ "It" and "the plan" are what is meant in any case."""
    if all(ref.noun in (None, "plan") and not ref.number for ref in b.command.all(Part, "ref")):
        b.all(Part, "ref")


def _orders_in_focus(b: Bound) -> list[Goal]:
    """Those that a pronoun points at, or else all."""
    goals = orders(b) if b.command.has("cars", "ref") else b.draft.plan.goals
    return [goal for goal in goals if not goal.made]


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
        hauls = [move for move in draft.view.timetable.moves() if move.carries(goal.cargo)]
        moves = [move for move in hauls if move.step.engine not in engines]
        if not moves and all(move.step.at != city for move in hauls):
            raise Refusal(note("does-not-leave", engine=engines[0], city=city))
        for move in moves[-1:]:
            hand_over(draft, move.step.engine or "", engines[0], city)
        return
    if city:  # no journey has been made that could be handed over there
        raise Refusal(note("no-steps"))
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
        if city not in path:
            raise Refusal(note("does-not-leave", engine=old, city=city))
        departures = [n for n, passed in enumerate(path[:-1]) if passed == city]
        train = Train(draft, old, max(departures, default=None))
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
    if stop := stop_meant(b):
        engines = (stop.engine,) if stop.engine else ()
    elif b.command.cars or (ref and ref.noun == "order"):
        goals = orders(b, every=True)
        if goals and not draft.plan.stops:
            draft.tell(note("order-stands", goals=goals))
            return
        stocks = [Stock(goal.car, goal.cargo) for goal in goals] + [cars for cars in b.command.cars if not cars.pronoun]
        if not (carriers := _hauliers(draft, stocks)) and (stocks or ref or not engines):
            raise Refusal(note("not-in-plan"))
        engines = tuple(dict.fromkeys((*engines, *carriers)))
    _take_the_plan(b)
    if not (engines or draft.plan.stops):
        raise Refusal(note("no-steps"))
    for engine in engines or (None,):
        draft.make(AddLimit(Keep(engine)))
