"""Goals, which may come in pieces and be added to later."""

from dataclasses import replace
from typing import Literal

from domain.meaning import Order, Stock, Time, Verb
from domain.notes import note
from domain.plan.constraints import Avoid, Carrier, Constraint, Hold, Via
from domain.plan.steps import Action, Goal, Step, Subgoal
from domain.planner import feasible
from domain.recognition.draft import Draft, Refusal
from domain.recognition.shunting import check_fit

MAX_GOALS = 30
Count = int | Literal["max"] | None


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
    goals, count = list(draft.plan.goals), _count(cars, len(draft.plan.goals))
    if cars.cargo:
        about = _with_that_cargo(draft, order, cars.cargo, count, city)
        if order.verb is Verb.PICK_UP and city is None and count and about and goals[about[-1]].definite:
            return about[-1:]  # "now I need to get a boxcar of oranges" only turns to that goal
    elif {"same", "again"} & set(order.marks) and goals and city:
        about = [len(goals)]
        goals.append(replace(goals[(draft.focus.goals or (-1,))[-1]], to=city))
    else:
        about = _referred_to(draft, order, cars, count, city)
    if not about:
        if cars.definite and order.cars and not cars.cargo and not city:
            raise Refusal(note("do-what"))  # "it is due by nine", with nothing for "it" to be
        about = [len(goals)]
        goals.append(Goal())
    if len(goals) > MAX_GOALS:
        raise Refusal(note("too-many-goals", most=MAX_GOALS))
    for index in about:
        goal = goals[index]
        check_fit(draft.world, replace(cars, cargo=cars.cargo or goal.cargo))
        goals[index] = replace(
            goal,
            cargo=cars.cargo or goal.cargo,
            count=_new_count(draft, order, cars, goal, count) if len(about) == 1 else goal.count or count,
            to=city or goal.to,
            by=None if "no-deadline" in order.marks else goal.by,
            not_before=order.not_before or goal.not_before,
            unload=goal.unload or order.verb is Verb.UNLOAD,
        )
    draft.plan = replace(draft.plan, goals=tuple(goals))
    return about


def _all_of_them(cars: Stock, goals: int) -> bool:
    """ "Everything", "both" and "they" count goals, and not cars."""
    return not cars.cargo and (
        cars.count == "all" or (cars.definite and goals > 1 and (cars.plural or cars.count == goals))
    )


def _count(cars: Stock, goals: int) -> Count:
    if _all_of_them(cars, goals):
        return None
    if isinstance(cars.count, int):
        return cars.count
    return "max" if cars.count == "max" else 1 if cars.car and not cars.plural and not cars.definite else None


def _new_count(draft: Draft, order: Order, cars: Stock, goal: Goal, count: Count) -> Count:
    adds = cars.more or ("also" in order.marks and bool(order.to or order.at) and order.verb is not Verb.PICK_UP)
    if adds and isinstance(count, int) and isinstance(goal.count, int):
        return goal.count + count
    # "The two boxcars", or a trip with some of them, leaves the goal's number as it is.
    refers = cars.definite or (order.verb is Verb.MOVE and "need" not in order.marks and bool(draft.plan.steps))
    return (goal.count or count) if refers else (count or goal.count)


def _with_that_cargo(draft: Draft, order: Order, cargo: str, count: Count, city: str | None) -> list[int]:
    goals, running = draft.plan.goals, any(step.begun for step in draft.plan.steps)
    met = [running and d.time is not None and d.time <= draft.plan.now for d in draft.timetable.deliveries]
    same = [n for n, goal in enumerate(goals) if goal.cargo == cargo and not met[n]]
    # "The bananas should go to Elmira" gives the one such goal a new city.
    redirected = (
        len(same) == len(order.to) == 1 and count is None and {"goes", "also", "each"} & set(order.marks) == {"goes"}
    )
    there = [n for n in same if city is None or goals[n].to in (None, city)]
    return there or [n for n, goal in enumerate(goals) if goal.cargo is None] or (same if redirected else [])


def _referred_to(draft: Draft, order: Order, cars: Stock, count: Count, city: str | None) -> list[int]:
    """The goals that lack what is said; else those with such cars, or all, or those last spoken of."""
    goals = draft.plan.goals
    if "something" in order.marks and all(goal.definite for goal in goals):
        return []
    every = list(range(len(goals)))
    lacking = [n for n in every if (count and goals[n].count is None) or (city and goals[n].to is None)]
    by_car = [
        n for n in every if cars.car and cars.definite and draft.world.car_for.get(goals[n].cargo or "") == cars.car
    ]
    recent = [n for n in every if n in draft.focus.goals] or every
    widely = _all_of_them(cars, len(goals)) or (not order.cars and len(recent) > 1)
    about = lacking[:1] if count else lacking or by_car or (every if widely else recent)
    only_a_city = order.verb is Verb.WANT and not order.by and not count
    return [n for n in about if city is None or goals[n].to in (None, city) or only_a_city]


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
        if afternoon or ((time.period == 12 or hours > 12) and not possible(hours) and possible(hours + time.period)):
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
                    (
                        *draft.plan.steps,
                        Step(Action.UNLOAD, lot.engine, lot.city, None, lot.cars.car, goal.cargo, lot.cars.count),
                    )
                )
