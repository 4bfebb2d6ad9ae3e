"""Whether an order states a goal, a subgoal or a step. The words alone seldom say: it depends on the plan."""

from domain.meaning import Order, Verb
from domain.recognition.draft import Draft, count_of


def is_goal(draft: Draft, order: Order) -> bool:
    if "passive" in order.marks and order.at and "need" not in order.marks:
        return False
    if order.verb not in (Verb.MOVE, Verb.WANT, None):
        return not order.engines and _work_is_goal(draft, order)
    if order.cargo is None:
        return not order.engines and _adds_to_goal(draft, order)
    return (
        _told_from_a_step(draft, order, order.cargo) if order.engines else _shipment_is_goal(draft, order, order.cargo)
    )


def _dictating(draft: Draft) -> bool:
    return bool(draft.focus.engines) and draft.focus.last == "step"


def _points_at_cargo(order: Order) -> bool:
    return any(cars.definite for cars in order.cars if cars.cargo)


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


def _work_is_goal(draft: Draft, order: Order) -> bool:
    """With no train to do it, to make, fetch or unload something is only to want that done."""
    plan, engines, needed = draft.plan, draft.focus.engines, "need" in order.marks
    if order.verb is Verb.UNLOAD:
        return bool(plan.goals) and ((needed and bool(order.by)) or not plan.steps)
    if order.cargo is None:
        return False
    if order.verb is Verb.MAKE:
        return not any(plan.moves(engine) for engine in engines)
    far_off = (
        needed and "purpose" not in order.marks and not _points_at_cargo(order) and not _in_hand(draft, order.cargo)
    )
    return order.verb is Verb.PICK_UP and not order.at and (far_off or not engines)


def _told_from_a_step(draft: Draft, order: Order, cargo: str) -> bool:
    """ "E1 must bring bananas to Bath by noon" has a deadline, or takes more planning than one step."""
    if not order.to or _points_at_cargo(order) or _in_hand(draft, cargo):
        return False
    from_scratch = not draft.world.warehouses(cargo) and not any(draft.plan.moves(e) for e in order.named_engines[:1])
    return bool(order.by) or from_scratch or (not order.named_engines and "need" in order.marks)


def _shipment_is_goal(draft: Draft, order: Order, cargo: str) -> bool:
    goals, needed, pointed = draft.plan.goals, "need" in order.marks, _points_at_cargo(order)
    if order.verb is None and not order.to and any(goal.cargo == cargo and not goal.definite for goal in goals):
        return True
    if order.verb is Verb.WANT and (order.by or not (pointed and order.to and _dictating(draft))):
        return True
    if _in_hand(draft, cargo):
        return needed and not pointed and not any(goal.cargo == cargo and goal.to in order.to for goal in goals)
    if needed or not _dictating(draft):
        return True
    known = any(goal.cargo == cargo and goal.to in (order.to or (goal.to,)) for goal in goals)
    feeds = any(
        f.takes == cargo and city in order.to and any(goal.cargo == f.makes for goal in goals)
        for city, f in draft.world.factories()
    )
    engine_waits = order.verb is not None and not draft.plan.moves(draft.focus.engines[0])
    return not (known or feeds or pointed or engine_waits)


def _adds_to_goal(draft: Draft, order: Order) -> bool:
    """Whether an order that names no cargo gives a goal its count, its city or its deadline."""
    marks, dictating, moves = set(order.marks), _dictating(draft), order.verb is Verb.MOVE
    empties = any(cars.car for cars in order.cars)
    repeats = marks & {"same", "again"} and draft.focus.last != "step" and draft.plan.goals
    if repeats or "something" in marks or ("deliver" in marks and not dictating):
        return True
    if order.by and (not empties or order.verb is Verb.WANT or ("need" in marks and not dictating)):
        return not (dictating and (order.to or moves or not draft.plan.goals))
    if "no-deadline" in marks or order.not_before is not None:
        return not (order.to and dictating)
    gives_count = order.cars and not order.origin and not moves and any(goal.count is None for goal in draft.plan.goals)
    gives_city = (order.at or (order.to and not (empties and order.verb))) and any(
        goal.to is None for goal in draft.plan.goals
    )
    return bool(gives_count or gives_city) and not (dictating and (moves or order.to))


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
