"""Goals, which may come in pieces, and how to tell one from a step."""

from dataclasses import replace
from typing import Literal

from domain.constraints import Avoid, Carrier, Constraint, Hold, Via
from domain.meaning import Order, Stock, Time, Verb
from domain.notes import note
from domain.plan import Action, Goal, Step, Subgoal
from domain.planner import feasible
from domain.recognition.draft import Draft, Refusal, count_of
from domain.recognition.shunting import check_fit

MAX_GOALS = 30


def _in_hand(draft: Draft, cargo: str) -> bool:
    """Whether the plan has such cargo on the move, or the engine in focus is ready to take it on."""
    world = draft.world
    if any(
        lot.cars.cargo == cargo and lot.engine and lot.engine in (draft.focus.engines or (lot.engine,))
        for lot in draft.timetable.lots
    ):
        return True
    for engine in draft.focus.engines:
        city = draft.stops(engine)[-1]
        ready = city in world.sources(cargo) and count_of(draft.timetable.train(engine), world.car_for[cargo], None)
        if ready or (draft.plan.moves(engine) and count_of(draft.timetable.yard(city), None, cargo)):
            return True
    return False


def _open_goals(draft: Draft) -> list[Goal]:
    return [goal for goal in draft.plan.goals if not goal.definite]


def is_goal(draft: Draft, order: Order) -> bool:
    cargo, marks, focus = order.cargo, set(order.marks), draft.focus
    dictating = bool(focus.engines) and focus.last == "step"
    pointed = any(cars.definite for cars in order.cars if cars.cargo)
    if "passive" in marks and order.at and "need" not in marks:
        return False
    if order.verb is Verb.UNLOAD:
        return (
            bool(draft.plan.goals)
            and not order.engines
            and (("need" in marks and bool(order.by)) or not draft.plan.steps)
        )
    if order.verb is Verb.MAKE:
        return (
            bool(cargo)
            and not order.engines
            and not any(step.action is Action.MOVE for step in draft.plan.steps if step.engine in focus.engines)
        )
    if order.verb is Verb.PICK_UP:
        return (
            cargo is not None
            and not order.engines
            and not order.at
            and (
                not focus.engines
                or ("need" in marks and not pointed and not _in_hand(draft, cargo) and "purpose" not in marks)
            )
        )
    if order.verb not in (Verb.MOVE, Verb.WANT, None):
        return False
    if order.engines:
        made = cargo is not None and not draft.world.warehouses(cargo)
        return (
            cargo is not None
            and bool(order.to)
            and not pointed
            and not _in_hand(draft, cargo)
            and (
                bool(order.by)
                or (made and not draft.plan.moves((order.named_engines or ("",))[0]))
                or (not order.named_engines and "need" in marks)
            )
        )
    if cargo:
        if order.verb is None and not order.to and any(goal.cargo == cargo for goal in _open_goals(draft)):
            return True
        if order.verb is Verb.WANT and (order.by or not pointed or not order.to or not dictating):
            return True
        if _in_hand(draft, cargo):
            return (
                "need" in marks
                and not pointed
                and not any(g.cargo == cargo and g.to in order.to for g in draft.plan.goals)
            )
        known = any(goal.cargo == cargo and goal.to in (order.to or (goal.to,)) for goal in draft.plan.goals)
        feeds = any(
            f.takes == cargo and city in order.to and any(g.cargo == f.makes for g in draft.plan.goals)
            for city, f in draft.world.factories()
        )
        chosen = bool(focus.engines) and order.verb is not None and not draft.plan.moves(focus.engines[0])
        return not (dictating and "need" not in marks and (known or feeds or pointed or chosen))
    empties = any(cars.car for cars in order.cars)
    if (
        "something" in marks
        or ("deliver" in marks and not dictating)
        or (marks & {"same", "again"} and focus.last != "step" and draft.plan.goals)
    ):
        return True
    if order.by and (not empties or order.verb is Verb.WANT):
        return not (dictating and (order.to or not draft.plan.goals or order.verb is Verb.MOVE))
    if "no-deadline" in marks or order.not_before is not None:
        return not order.to or not dictating
    fills = any(
        (goal.count is None and order.cars and not order.origin and order.verb is not Verb.MOVE)
        or (goal.to is None and order.to and not (empties and order.verb))
        or (goal.to is None and order.at)
        for goal in _open_goals(draft)
    )
    return fills and (not dictating or (order.verb is not Verb.MOVE and not order.to))


def is_abstract(draft: Draft, order: Order) -> bool:
    """ "We need to get a boxcar to Corning" and "we need an engine" bind no engine yet."""
    if "need" not in order.marks or order.named_engines or order.origin or any(cars.at for cars in order.cars):
        return False
    if order.verb is None and not order.to:
        return not (order.engines and order.engines.at)
    fresh = bool(order.cars) and all(cars.car and not cars.cargo for cars in order.cars)
    if order.verb in (Verb.MOVE, None, Verb.WANT):
        return (
            fresh
            and not (order.engines and order.engines.at)
            and (not draft.focus.engines or (order.verb is not Verb.MOVE and not order.engines))
        )
    return order.verb is Verb.PICK_UP and fresh and not draft.focus.engines and not order.at


def add_subgoal(draft: Draft, order: Order) -> None:
    for cars in order.cars if order.to else ():
        subgoal = Subgoal(cars.car, cars.cargo, cars.count if isinstance(cars.count, int) else None, order.to[0])
        if subgoal not in draft.plan.subgoals:
            draft.plan = replace(draft.plan, subgoals=(*draft.plan.subgoals, subgoal)[-MAX_GOALS:])


def state_goal(draft: Draft, order: Order, later: tuple[Order, ...]) -> None:
    world = draft.world
    if order.verb is Verb.MAKE:
        order = _as_product(draft, order, later)
    if (
        not order.cargo
        and order.origin
        and len(stocked := world.city[order.origin].warehouses) == 1
        and not draft.plan.goals
    ):
        order = replace(order, cars=(replace(next(iter(order.cars), Stock()), cargo=stocked[0]),))
    cities: tuple[str | None, ...] = order.to or (
        (order.at,) if order.at and order.verb is not Verb.PICK_UP else (None,)
    )
    touched: list[int] = []
    for cars in [cars for cars in order.cars if cars.cargo] or [next(iter(order.cars), Stock(definite=True))]:
        check_fit(world, cars)
        for city in cities:
            if _feeds_factory(draft, order, cars, city, later):
                add_subgoal(draft, replace(order, cars=(cars,)))
            else:
                touched += _merge(draft, order, cars, city)
    for index in touched:
        _add_limits(draft, order, draft.plan.goals[index])
    if order.by:
        set_deadline(draft, touched, order.by, unloaded=order.verb is Verb.UNLOAD)
    only_deadline = bool(order.by) and not order.to and order.count is None
    draft.attend(goals=tuple(touched) or draft.focus.goals, last="deadline" if only_deadline else "goal")


def _as_product(draft: Draft, order: Order, later: tuple[Order, ...]) -> Order:
    """To make something is to want it: at the factory, unless the speaker goes on to say where."""
    named = [cars.cargo for cars in order.cars]
    pairs = [pair for pair in draft.world.factories() if pair[1].makes in named] or [
        p for p in draft.world.factories() if p[1].takes in named
    ]
    if not pairs:
        raise Refusal(note("not-made", cargo=order.cargo))
    if order.at and not any(place == order.at for place, _ in pairs):
        product = pairs[0][1].makes
        raise Refusal(note("no-factory", city=order.at, cargo=product, sources=draft.world.sources(product)))
    city, factory = next((pair for pair in pairs if pair[0] == order.at), pairs[0])
    count = next((cars.count for cars in reversed(order.cars) if cars.count not in (None, "all")), None)
    # Raw cargo that was wanted nowhere in particular was only a means to this.
    means = [goal for goal in draft.plan.goals if goal.cargo == factory.takes and goal.to is None]
    draft.plan = replace(draft.plan, goals=tuple(goal for goal in draft.plan.goals if goal not in means))
    count = count or next((goal.count for goal in means), None)
    elsewhere = any(other.to for other in later) or any(goal.cargo == factory.makes for goal in draft.plan.goals)
    return replace(
        order, cars=(Stock(cargo=factory.makes, count=count),), to=order.to or (() if elsewhere else (city,)), at=None
    )


def _feeds_factory(draft: Draft, order: Order, cars: Stock, city: str | None, later: tuple[Order, ...]) -> bool:
    products = {
        factory.makes
        for place, factory in draft.world.factories()
        if factory.takes == cars.cargo and city in (place, None)
    }
    wanted = {goal.cargo for goal in draft.plan.goals} | {some.cargo for other in later for some in other.cars}
    vague = order.verb is not Verb.WANT and (
        cars.definite
        or "factory" in order.marks
        or order.verb is Verb.PICK_UP
        or ("need" not in order.marks and bool(draft.plan.goals))
    )
    return (
        bool(products & wanted)
        and vague
        and not order.by
        and not (city is None and any(o.verb is Verb.MAKE for o in later))
    )


def _merge(draft: Draft, order: Order, cars: Stock, city: str | None) -> list[int]:
    """Add what an order says to the goals that it is about, or make a new one. Give their places."""
    goals, marks = list(draft.plan.goals), set(order.marks)
    count: int | Literal["max"] | None = (
        "max" if cars.count == "max" else cars.count if isinstance(cars.count, int) else None
    )
    if count is None and cars.car and not cars.plural and not cars.definite:
        count = 1
    if cars.cargo:
        running = any(step.begun for step in draft.plan.steps)
        met = [running and d.time is not None and d.time <= draft.plan.now for d in draft.timetable.deliveries]
        about = [
            n
            for n, goal in enumerate(goals)
            if goal.cargo == cars.cargo and (city is None or goal.to in (None, city)) and not met[n]
        ]
        same_cargo = [n for n, goal in enumerate(goals) if goal.cargo == cars.cargo]
        redirected = (
            len(same_cargo) == 1
            and count is None
            and "goes" in marks
            and not marks & {"also", "each"}
            and len(order.to) == 1
        )
        about = about or [n for n, goal in enumerate(goals) if goal.cargo is None] or (same_cargo if redirected else [])
        if city is None and count is not None and about and goals[about[-1]].definite and order.verb is Verb.PICK_UP:
            return about[-1:]
    elif marks & {"same", "again"} and goals and city:
        goals.append(replace(goals[(draft.focus.goals or (-1,))[-1]], to=city))
        about = [len(goals) - 1]
    else:
        everything = (
            cars.count == "all"
            or (count is not None and cars.definite and count == len(goals) > 1)
            or (cars.definite and cars.plural and len(goals) > 1)
        )
        count = None if everything else count
        lacking = [n for n, g in enumerate(goals) if (count and g.count is None) or (city and g.to is None)]
        by_car = [
            n
            for n, goal in enumerate(goals)
            if cars.car and goal.cargo and draft.world.car_for[goal.cargo] == cars.car and cars.definite
        ]
        recent = [n for n in draft.focus.goals if n < len(goals)] or list(range(len(goals)))
        about = (
            lacking[:1]
            if count
            else lacking
            or by_car
            or (list(range(len(goals))) if everything or (not order.cars and len(recent) > 1) else recent)
        )
        about = (
            []
            if "something" in marks and all(goal.definite for goal in goals)
            else [
                n
                for n in about
                if city is None
                or goals[n].to in (None, city)
                or (order.verb is Verb.WANT and not order.by and not count)
            ]
        )
    if not about:
        if cars.definite and order.cars and not cars.cargo and not city:
            raise Refusal(note("do-what"))  # "it is due by nine", with nothing for "it" to be
        if len(goals) >= MAX_GOALS:
            raise Refusal(note("too-many-goals", most=MAX_GOALS))
        goals.append(Goal())
        about = [len(goals) - 1]
    for index in about:
        goal = goals[index]
        if goal.cargo and not cars.cargo:
            check_fit(draft.world, replace(cars, cargo=goal.cargo))
        adds = cars.more or ("also" in marks and city is not None and order.verb is not Verb.PICK_UP)
        part_of_it = (
            (order.verb is Verb.MOVE and "need" not in marks and bool(draft.plan.steps))
            or (cars.definite and goal.count is not None)
            or len(about) > 1
        )
        new_count = goal.count if part_of_it and goal.count else count or goal.count
        if adds and isinstance(count, int) and isinstance(goal.count, int):
            new_count = goal.count + count
        goals[index] = replace(
            goal,
            cargo=cars.cargo or goal.cargo,
            count=new_count,
            to=city or goal.to,
            by=None if "no-deadline" in marks else goal.by,
            not_before=order.not_before or goal.not_before,
            unload=goal.unload or order.verb is Verb.UNLOAD,
        )
    draft.plan = replace(draft.plan, goals=tuple(goals))
    return about


def _add_limits(draft: Draft, order: Order, goal: Goal) -> None:
    limits: list[Constraint] = [Via(city, None, goal.cargo) for city in order.via]
    limits += [Avoid(city) for city in order.avoid]
    limits += [Carrier(goal.cargo, engine) for engine in order.named_engines[:1] if goal.cargo]
    limits += [Hold(order.depart)] if order.depart else []
    draft.plan = replace(draft.plan, constraints=tuple(dict.fromkeys((*draft.plan.constraints, *limits))))


def set_deadline(draft: Draft, about: list[int], time: Time, unloaded: bool = False) -> None:
    """ "By eight" is the next eight o'clock, unless only the one after that can be met."""

    def dated(hours: float) -> tuple[Goal, ...]:
        def date(goal: Goal) -> Goal:
            if unloaded:
                return replace(
                    goal, unload_by=hours, by=hours - draft.world.unload_hours if goal.by is None else goal.by
                )
            return replace(goal, by=hours)

        return tuple(date(goal) if n in about else goal for n, goal in enumerate(draft.plan.goals))

    def possible(hours: float) -> bool:
        goals = tuple(goal for n, goal in enumerate(dated(hours)) if n in about)
        return (
            feasible(draft.world, replace(draft.plan, goals=goals, steps=tuple(s for s in draft.plan.steps if s.begun)))
            is not False
        )

    hours = time.hours
    if time.period:
        earlier = [draft.plan.goals[n].by for n in about]
        afternoon = time.period == 12 and any(
            by is not None and by > 12 > hours and abs(by - hours - 12) < abs(by - hours) for by in earlier
        )
        if afternoon or (time.period == 12 and not possible(hours) and possible(hours + time.period)):
            hours += time.period
        draft.notes += [note("time-read-as", time=hours)] if hours != time.hours else []
    draft.plan = replace(draft.plan, goals=dated(hours))


def unload_deliveries(draft: Draft) -> None:
    """Once all is delivered, cargo that a goal wants unloaded can safely be assumed to be."""
    deliveries = draft.timetable.deliveries
    if any(delivery.time is None for delivery in deliveries):
        return
    for goal in (delivery.goal for delivery in deliveries if not delivery.made):
        for lot in draft.timetable.lots:
            if (lot.city, lot.cars.cargo) == (goal.to, goal.cargo):
                draft.set_steps(
                    (*draft.plan.steps, Step(Action.UNLOAD, lot.engine, lot.city, None, *vars(lot.cars).values()))
                )
