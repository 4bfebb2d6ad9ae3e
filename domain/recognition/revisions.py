"""Corrections and cancellations, of goals and of steps."""

from collections.abc import Callable
from dataclasses import replace

from domain.meaning import Amend, Order, Stock, Time, Verb
from domain.notes import note
from domain.plan.constraints import Ban
from domain.plan.steps import Action, Goal, Step
from domain.recognition.draft import Draft, Refusal
from domain.recognition.goals import set_deadline
from domain.recognition.replay import VERBS, replay, with_engine
from domain.recognition.shunting import check_fit


def amends_goal(draft: Draft, change: Amend) -> bool:
    new, old, plan = change.new, change.old, draft.plan
    if not plan.goals or new.engines or old.engines or new.via or new.verb not in (None, Verb.MOVE, Verb.WANT):
        return False
    if new.by or "no-deadline" in new.marks or not plan.steps or new.verb is Verb.WANT:
        return True
    in_steps = any(city in (step.to for step in plan.steps if not step.assumed) for city in old.places)
    in_goals = any(city in (goal.to for goal in plan.goals) for city in old.places)
    return in_goals if in_goals != in_steps else draft.focus.last != "step" or (bool(new.cargo and new.to))


def amend_goal(draft: Draft, change: Amend) -> None:
    new, old, goals = change.new, change.old, list(draft.plan.goals)
    about = list(range(len(goals)))
    tests: tuple[Callable[[int], object], ...] = (
        lambda n: goals[n].cargo == old.cargo,
        lambda n: goals[n].to in old.places,
        lambda n: goals[n].cargo == new.cargo and not old.cargo,
        lambda n: old.by is not None and goals[n].by == old.by.hours,
        lambda n: old.count is not None and goals[n].count == old.count,
        lambda n: goals[n].to in new.places and bool(new.cars or new.by),
        lambda n: n in draft.focus.goals and not any(cars.count == "all" for cars in new.cars),
    )
    for test in tests:
        about = [n for n in about if test(n)] or about
    cars = next((cars for cars in new.cars if not cars.pronoun or cars.count not in (None, "all")), Stock())
    if (
        draft.focus.last == "deadline"
        and cars.pronoun
        and isinstance(cars.count, int)
        and not new.by
        and not cars.definite
    ):
        return set_deadline(draft, about, Time(cars.count, 12))
    if len(about) > 1 and (cars.count or cars.cargo):
        raise Refusal(note("which-goal", goals=[goals[n] for n in about]), asks=True)
    if cars.count == 0:
        raise Refusal(note("no-count"))
    for index in about:
        goal = goals[index]
        cargo = cars.cargo or goal.cargo
        check_fit(draft.world, replace(cars, cargo=cargo))
        count = cars.count if isinstance(cars.count, int) or cars.count == "max" else goal.count
        if cars.more and isinstance(count, int) and isinstance(goal.count, int):
            count += goal.count
        by = None if "no-deadline" in new.marks else goal.by
        goals[index] = replace(goal, cargo=cargo, count=count, to=next(iter(new.to), new.at or goal.to), by=by)
    draft.plan = replace(draft.plan, goals=tuple(goals))
    if new.by:
        set_deadline(draft, about, new.by)
    return draft.attend(goals=tuple(about), last="deadline" if new.by and not new.to else "goal")


def follow_goals(draft: Draft, before: tuple[Goal, ...]) -> None:
    """ "Take them to Avon instead" also turns the train that was taking them elsewhere."""
    for was, goal in zip(before, draft.plan.goals, strict=True):
        moves = [
            m
            for m in draft.timetable.moves()
            if m.step.to == was.to != goal.to and any(c.cargo == goal.cargo for c in m.cars)
        ]
        for engine in dict.fromkeys(move.step.engine for move in moves if not move.step.begun):
            if engine and goal.to and was.to:
                _redirect(draft, engine, Order(to=(goal.to,)), Order(to=(was.to,)))


def reassign(draft: Draft, swaps: dict[str, str], since: int = 0) -> None:
    """Give one engine's steps to another."""

    def mend(index: int, order: Order) -> Order:
        return with_engine(order, swaps[order.named_engines[0]]) if index >= since else order

    for engine in swaps.values():
        if engine not in draft.plan.usable_engines(draft.world):
            raise Refusal(note("engine-barred", engine=engine))
    replay(draft, swaps, mend)
    draft.attend(engines=tuple(swaps.values())[:1], guessed=None, last="step")


def amend_steps(draft: Draft, change: Amend) -> None:
    new, old = change.new, change.old
    busy = {step.engine for step in draft.plan.steps if not step.begun}
    focused = next(iter(draft.focus.engines), None)
    source = next(iter(old.named_engines), None)
    target = next(iter(new.named_engines), None)
    if source and not target and not new.places and not new.cars:
        return _not_that_engine(draft, source, source in busy)
    if target and (source or target not in busy or not (new.places or new.cars or new.depart)):
        if (source := source or focused) in busy and source and source != target:
            reassign(draft, {source: target}, 0 if old.engines or new.verb is Verb.USE else draft.focus.since)
        elif not (new.places or new.cars):
            raise Refusal(note("nothing-to-change"))
    visitors = [s.engine for s in reversed(draft.plan.steps) if s.to in old.places and s.engine]
    engine = target or (focused if focused in visitors or not visitors else visitors[0])
    if engine is None or not any(step.engine == engine for step in draft.plan.steps):
        raise Refusal(note("nothing-to-change"))
    if new.to or (old.places and new.places and not new.via):
        _redirect(draft, engine, new, old)
        new = replace(new, cars=tuple(replace(cars, at=None) for cars in new.cars if cars.count), origin=None)
    elif new.via or new.avoid:
        _reroute(draft, engine, new)
    if any(not cars.pronoun or isinstance(cars.count, int) for cars in new.cars):
        _recount(draft, engine, new, old)
    if new.depart is not None:
        first = next(
            (n for n in _own(draft, engine) if draft.plan.steps[n].to and n >= draft.focus.since),
            _own(draft, engine)[0],
        )
        draft.change(first, replace(draft.plan.steps[first], not_before=new.depart))
    return draft.attend(engines=(engine,), stop=None, last="step")


def _not_that_engine(draft: Draft, engine: str, busy: bool) -> None:
    homes = draft.world.homes
    idle = [e for e in draft.plan.usable_engines(draft.world) if e != engine and not draft.plan.moves(e)]
    if busy and (twin := next((other for other in idle if homes[other] == homes[engine]), None)):
        reassign(draft, {engine: twin})
    else:
        draft.set_steps(step for step in draft.plan.steps if step.engine != engine or step.begun)
        draft.plan = replace(draft.plan, constraints=tuple(dict.fromkeys((*draft.plan.constraints, Ban(engine)))))


def _own(draft: Draft, engine: str) -> list[int]:
    own = [n for n, step in enumerate(draft.plan.steps) if step.engine == engine and not step.begun]
    if not own:
        raise Refusal(note("nothing-to-change"))
    return own


def _redirect(draft: Draft, engine: str, new: Order, old: Order) -> None:
    steps, cities = draft.plan.steps, new.to or new.places[-1:]
    moves = [n for n in _own(draft, engine) if steps[n].to and (steps[n].to in old.places or not old.places)]
    if not moves:
        raise Refusal(
            note("does-not-call", engine=engine, city=old.places[-1]) if old.places else note("nothing-to-change")
        )
    changed = moves[-1]
    next_move = next((n for n in _own(draft, engine) if n > changed and steps[n].to), len(steps))

    def mend(index: int, order: Order) -> Order:
        if index == changed:
            return replace(order, to=cities, via=new.via)
        return replace(order, at=cities[-1]) if changed < index < next_move else order

    replay(draft, (engine,), mend, (changed,))


def _reroute(draft: Draft, engine: str, new: Order) -> None:
    """Change the way of the last leg: that since the last stop at which anything is done."""
    steps, own = draft.plan.steps, _own(draft, engine)
    moves = [n for n in own if steps[n].to]
    if not moves:
        raise Refusal(note("nothing-to-change"))
    start = max((n for n in own if n < moves[-1] and not steps[n].to), default=-1)

    def mend(index: int, order: Order) -> Order | None:
        if index == moves[-1]:
            return replace(order, via=new.via, avoid=new.avoid)
        return None if start < index < moves[-1] and not steps[index].assumed else order

    replay(draft, (engine,), mend, moves[-1:])


def _recount(draft: Draft, engine: str, new: Order, old: Order) -> None:
    steps, cars = draft.plan.steps, next(cars for cars in new.cars if not cars.pronoun or isinstance(cars.count, int))
    was = next(iter(old.cars), Stock())
    about = [n for n in _own(draft, engine) if not steps[n].to]
    tests: tuple[Callable[[Step], object], ...] = (
        lambda s: VERBS[s.action] is new.verb,
        lambda s: s.at in (cars.at, new.origin, new.at),
        lambda s: s.car == (was.car or cars.car),
        lambda s: s.cargo is not None and (s.cargo == was.cargo or (cars.cargo and not was.cargo)),
        lambda s: s.count == was.count,
        lambda s: not s.assumed,
    )
    for test in tests:
        about = [n for n in about if test(steps[n])] or about
    if not about:
        raise Refusal(note("nothing-to-change"))
    changed = steps[about[-1]]
    # Whatever else was done to just those cars is done to the new number.
    linked = [n for n in _own(draft, engine) if (steps[n].car, steps[n].count) == (changed.car, changed.count)]

    def mend(index: int, order: Order) -> Order:
        if index not in linked or not order.cars:
            return order
        stock = order.cars[0]
        count = cars.count if isinstance(cars.count, int) and (stock.count or index == about[-1]) else stock.count
        cargo = cars.cargo if cars.cargo and stock.cargo else stock.cargo
        moved = index == about[-1] and (cars.at or new.at or new.origin)
        return replace(
            order, cars=(replace(stock, count=count, car=cars.car or stock.car, cargo=cargo),), at=moved or order.at
        )

    replay(draft, (engine,), mend, about[-1:])
    if was.count and isinstance(cars.count, int) and new.verb is None:  # "two rather than three" is about the goal too
        goals = (
            replace(g, count=cars.count)
            if g.count == was.count and draft.world.car_for.get(g.cargo or "") == changed.car
            else g
            for g in draft.plan.goals
        )
        draft.plan = replace(draft.plan, goals=tuple(goals))


def drop(draft: Draft, what: Order) -> None:
    plan = draft.plan
    if "goals" in what.marks or "steps" in what.marks:
        _drop_goals(draft, plan.goals if "goals" in what.marks else ())
        return draft.set_steps(step for step in plan.steps if step.begun)
    stepwise = (
        what.engines or what.verb in (Verb.PICK_UP, Verb.LOAD, Verb.UNLOAD, Verb.DROP) or (not what.cargo and what.cars)
    )
    goals = tuple(g for g in plan.goals if what.cargo in (None, g.cargo) and (g.to in what.places or not what.places))
    if goals and not stepwise and (what.cargo or what.verb is not Verb.MOVE):
        return _drop_goals(draft, goals)
    engines = what.named_engines or tuple(
        e for e in draft.world.homes if e in draft.focus.engines or what.places or what.cars
    )
    doomed = [n for n, step in enumerate(plan.steps) if step.engine in engines and not step.begun and _fits(step, what)]
    if not doomed:
        return draft.notes.append(note("not-in-plan"))
    if what.places and not what.cars:
        doomed = doomed[-1:]
        stop_ends = next(
            (
                n
                for n, s in enumerate(plan.steps)
                if n > doomed[0] and s.to and s.engine == plan.steps[doomed[0]].engine
            ),
            len(plan.steps),
        )
        doomed += [n for n in range(doomed[0], stop_ends) if plan.steps[n].engine == plan.steps[doomed[0]].engine]
    return replay(draft, {plan.steps[n].engine or "" for n in doomed}, lambda n, order: None if n in doomed else order)


def _fits(step: Step, what: Order) -> bool:
    cars = [cars for cars in what.cars if not cars.pronoun]
    if (
        what.verb not in (None, Verb.MOVE, Verb.USE, Verb.WANT)
        and VERBS[step.action] is not what.verb
        and not (cars and step.action is Action.LOAD and what.verb is Verb.PICK_UP)
    ):
        return False
    if cars:
        return (
            any(c.car in (None, step.car) and c.cargo in (None, step.cargo) for c in cars)
            and not step.to
            and (step.at in what.places or not what.places)
        )
    return not what.places or (
        (step.to or step.at) in (what.to or what.places)[-1:] and bool(step.to or what.verb not in (None, Verb.MOVE))
    )


def _drop_goals(draft: Draft, goals: tuple[Goal, ...]) -> None:
    """An engine whose only cargo was for these goals has nothing left to do."""
    plan, world = draft.plan, draft.world
    kept = tuple(goal for goal in plan.goals if goal not in goals)
    needed = {goal.cargo for goal in kept}
    for _ in world.cargoes:
        needed |= {factory.takes for _, factory in world.factories() if factory.makes in needed}
    cargoes = {e: {s.cargo for s in plan.steps if s.engine == e and s.cargo} for e in world.homes}
    gone = {goal.cargo for goal in goals}
    freed = [engine for engine, carried in cargoes.items() if carried & gone and not carried & needed]
    draft.plan = replace(plan, goals=kept, steps=tuple(s for s in plan.steps if s.begun or s.engine not in freed))
    draft.attend(goals=(), last="goal")
