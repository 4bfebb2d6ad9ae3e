"""Whether an order states a goal, a subgoal or a step. The words alone seldom say: it depends on the plan."""

from domain.meaning import Clause
from domain.plan.projection import count_of
from domain.resolve.resolution import Resolution


def is_goal(r: Resolution, clause: Clause) -> bool:
    only_a_deadline = clause.has("by") and not (r.dictating or clause.cargo or clause.engines or clause.has("to", "at"))
    if clause.frame in ("due", "goal") or clause.cued("terms") or (only_a_deadline and r.plan.goals):
        return True
    driven = clause.engines is not None and (clause.engines.pick != "it" or r.dictating)
    if clause.frame not in ("move", "any"):
        return not driven and _work_is_goal(r, clause)
    if clause.cargo is None:
        return not driven and _adds_to_goal(r, clause)
    return _takes_planning(r, clause, clause.cargo) if driven else _shipment_is_goal(r, clause, clause.cargo)


def is_abstract(r: Resolution, clause: Clause) -> bool:
    """ "We need to get a boxcar to Corning" binds no engine yet."""
    driven = clause.engines and clause.engines.pick != "any"
    placed = driven or clause.has("from") or any(cars.at for cars in clause.cars)
    fresh = bool(clause.cars) and all(cars.car and not cars.cargo for cars in clause.cars)
    unplaced = clause.frame in ("move", "any") or (clause.frame == "pickup" and not clause.has("at"))
    return clause.cued("need") and fresh and unplaced and not placed and not (r.dictating or r.focus.chosen)


def is_assignment(r: Resolution, clause: Clause) -> bool:
    """ "Let E2 deliver the oranges" says who is to meet a goal, and dictates nothing."""
    wanted = any(goal.cargo == clause.cargo and goal.to for goal in r.plan.goals) and _points_at_cargo(clause)
    placed = clause.has("to", "from", "via", "at", "back")
    return clause.frame == "move" and bool(clause.named_engines) and wanted and not (placed or r.plan.stops)


def _points_at_cargo(clause: Clause) -> bool:
    return any(cars.definite for cars in clause.cars if cars.cargo)


def _in_hand(r: Resolution, cargo: str) -> bool:
    """Whether the plan has such cargo still to deliver, or the engine in focus is ready to take it on."""
    table, engines = r.view.timetable, r.focus.engines
    delivered = {goal.to for goal in r.plan.goals if goal.cargo == cargo and (goal.made or table.complete)}
    pulled = [lot for lot in table.lots if lot.engine in (engines or r.world.homes)]
    if any(lot.cars.cargo == cargo and lot.city not in delivered for lot in pulled):
        return True
    for engine in engines:
        city, *earlier = r.view.path(engine)[::-1]
        ready = city in r.world.sources(cargo) and count_of(table.train(engine), r.world.car_for[cargo], None)
        if ready or (earlier and city not in delivered and count_of(table.yard(city), None, cargo)):
            return True
    return False


def _work_is_goal(r: Resolution, clause: Clause) -> bool:
    """With no train to do it, to make, fetch or unload something is only to want that done."""
    if clause.frame == "unload":
        return bool(r.plan.goals) and (not r.plan.stops or (clause.has("by") and r.focus.last != "step"))
    if clause.cargo is None or clause.has("time"):
        return False
    if clause.frame == "make":
        return not r.plan.stops or r.focus.last == "goal"
    wished = clause.cued("need") or not clause.has("at", "from")
    return clause.frame == "pickup" and wished and not r.focus.engines and not r.plan.stops


def _takes_planning(r: Resolution, clause: Clause, cargo: str) -> bool:
    """ "E1 must bring bananas to Bath by noon" has a deadline, or is more than one step."""
    if not clause.has("to") or _points_at_cargo(clause) or _in_hand(r, cargo):
        return False
    from_scratch = not r.world.warehouses(cargo) and not any(map(r.plan.itinerary, clause.named_engines))
    too_many = sum(cars.number or 0 for cars in clause.cars) > r.world.max_loaded_cars
    wanted = clause.cued("need") and (not clause.named_engines or clause.slots[0].role != "engine")
    return clause.has("by", "only") or from_scratch or too_many or wanted


def _shipment_is_goal(r: Resolution, clause: Clause, cargo: str) -> bool:
    goals, cities, pointed = r.plan.goals, clause.cities("to"), _points_at_cargo(clause)
    counted = any(cars.number for cars in clause.cars)
    lacking = counted and any(goal.cargo == cargo and goal.count is None for goal in goals)
    known = any(goal.cargo == cargo and goal.to in (cities or (goal.to,)) and not goal.made for goal in goals)
    dated = clause.has("by", "earliest") and not (pointed and known and r.dictating)
    if dated or (not cities and (lacking or not r.dictating)):
        return True
    if _in_hand(r, cargo):
        return clause.cued("need", "ship") and not pointed and not known
    if not r.dictating or (clause.cued("need") and not pointed):
        return True
    products = {f.makes for city, f in r.world.factories() if f.takes == cargo and city in cities}
    engine_waits = len(r.view.calls[r.focus.engines[0]]) == 1
    feeds_factory = any(goal.cargo in products for goal in goals)
    return not (known or pointed or engine_waits or feeds_factory or clause.cued("then"))


def _adds_to_goal(r: Resolution, clause: Clause) -> bool:
    """Whether an order that names no cargo gives a goal its count, its city or its deadline."""
    goals, empties = r.plan.goals, any(cars.car for cars in clause.cars)
    fragment = clause.frame == "any" and not clause.cued("by")
    if r.dictating and (clause.has("to", "via", "back") or not goals or fragment):
        return False
    if clause.has("by", "earliest", "time") or any(not goal.definite for goal in goals):
        return bool(clause.slots) and not (empties and clause.has("from") and not clause.has("by"))
    unnamed = any(cars.pronoun and not cars.definite for cars in clause.cars) and clause.frame == "move"
    repeats = clause.cued("same", "also") and r.focus.last in ("goal", "deadline") and clause.has("to")
    wished = (clause.cued("ship") and not clause.has("from")) or (clause.cued("need") and not clause.slots)
    return not r.dictating and (repeats or unnamed or wished)
