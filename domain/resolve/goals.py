"""Goals, stated whole or in pieces."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from domain.meaning import Clause, Place, Slot, Span, Stock, Time
from domain.notes import note
from domain.plan.constraints import Avoid, Ban, Constraint, Hold, MaxEngines, NotCarrier, OnlyEngines
from domain.plan.edits import AddGoal, AddLimit, AddSubgoal, ChangeGoal, DropGoal, Refusal
from domain.plan.steps import Goal, Subgoal
from domain.planner import feasible
from domain.resolve.limits import calls_at, carriers
from domain.resolve.referents import best, slots
from domain.resolve.resolution import Resolution
from domain.resolve.shunting import check_fit
from domain.resolve.times import moment, time_in


def state_goal(r: Resolution, clause: Clause, later: Sequence[Clause] = ()) -> None:
    clause = _sharing(_as_shipment(r, clause, later), later)
    beside = [g.to for g in r.plan.goals if g.to and g.id in r.focus.recent[0] and g.cargo != clause.cargo]
    is_new = clause.cargo and all(goal.cargo != clause.cargo for goal in r.plan.goals)
    goes_on = clause.cued("and") and not clause.cued("need") and not later
    if beside and is_new and goes_on and not clause.has("to", "at"):
        clause = clause.adding(Slot("to", Place(beside[-1])))  # "Bath wants oranges by 9 and bananas by 2"
    about: list[int] = []
    for cars in loads(clause) or (Stock(),):
        for city in clause.cities("to") or clause.cities("at")[:1] or (None,):
            if not _feeds_factory(r, clause, cars, city, later):
                about += _merge(r, clause, cars, city)
    set_terms(r, clause, about)


def add_subgoal(r: Resolution, clause: Clause) -> None:
    for cars in clause.cars:
        if city := clause.city("to", "at"):
            r.make(AddSubgoal(Subgoal(cars.car, cars.cargo, cars.number, city)))


def loads(clause: Clause) -> list[Stock]:
    """ "Bananas, two boxcars" is one load, though it has two slots. Several such pair up in order."""
    named = [cars for cars in clause.cars if cars.cargo]
    amounts = [cars for cars in clause.cars if not cars.cargo and (cars.car or cars.count)]
    if named and len(amounts) >= len(named) and not any(isinstance(cars.count, int) for cars in named):
        # An amount that comes before them all, with one too many, is their sum.
        own = amounts[-len(named) :] if len(named) > 1 else amounts
        return [replace(n, cargo=cars.cargo, definite=cars.definite) for cars, n in zip(named, own, strict=False)]
    return named or amounts[:1] or list(clause.cars[:1])


def _as_shipment(r: Resolution, clause: Clause, later: Sequence[Clause]) -> Clause:
    """To want juice made is to want it somewhere: where a later clause says, or else at the factory."""
    if clause.frame != "make" or not clause.cargo:
        return clause.without("at") if clause.frame == "pickup" else clause
    named = [cars.cargo for cars in clause.cars]
    pairs = [(city, f) for city, f in r.world.factories() if f.makes in named or f.takes in named]
    if not pairs:
        raise Refusal(note("not-made", cargo=clause.cargo))
    product = pairs[0][1].makes
    if not set(clause.cities("at")) <= {city for city, _ in pairs}:
        raise Refusal(note("no-factory", city=clause.cities("at")[0], cargo=product, sources=r.world.sources(product)))
    # Raw cargo that was wanted nowhere in particular was only a means to this.
    means = [goal for goal in r.plan.goals if goal.cargo == pairs[0][1].takes and goal.to is None]
    for goal in means:
        r.make(DropGoal(goal.id))
    count = next(filter(None, [*(cars.number for cars in clause.cars[::-1]), *(goal.count for goal in means)]), None)
    elsewhere = any(other.has("to") for other in (clause, *later)) or any(g.cargo == product for g in r.plan.goals)
    slot = slots(clause, "cars")[0]
    site = [] if elsewhere else [replace(slot, role="to", value=Place(pairs[0][0]))]
    return clause.without("cars", "at").adding(replace(slot, value=Stock(None, product, count)), *site)


def _sharing(clause: Clause, later: Sequence[Clause]) -> Clause:
    """A city or a deadline that ends a list of loads is for them all. "The bananas by nine" is for those alone."""
    for before, other in zip((clause, *later), later if clause.cargo else (), strict=False):
        if before.text.endswith((".", ";")) or other.frame != "move" or not other.cargo or other.engines:
            break
        if not clause.has("to", "at") and clause.frame == "move" and other.cargo != clause.cargo:
            clause = clause.adding(*slots(other, "to"))
        if other.has("by") and not clause.has("by") and not before.text.endswith(",") and not other.cars[0].definite:
            return clause.adding(*slots(other, "by"))
    return clause


def _feeds_factory(r: Resolution, clause: Clause, cars: Stock, city: str | None, later: Sequence[Clause]) -> bool:
    """Raw cargo for a product that is wanted is a means, and no goal of its own."""
    products = {f.makes for place, f in r.world.factories() if f.takes == cars.cargo and city in (place, None)}
    wanted = {goal.cargo for goal in r.plan.goals}
    wanted |= {some.cargo for other in later if other.frame == "make" or cars.definite for some in other.cars}
    making = city is None and any(other.frame == "make" for other in later)
    an_order = clause.has("by") or (clause.cued("ship") and cars.number and not cars.definite and not later)
    particular = bool(city) or clause.frame == "pickup" or cars.definite
    return bool(products & wanted) and particular and not an_order and not making


def _merge(r: Resolution, clause: Clause, cars: Stock, city: str | None) -> list[int]:
    """Add what a clause says to the goals that it is about, or make a new one. Gives their ids."""
    about = _with_that_cargo(r, clause, cars, city) if cars.cargo else _referred_to(r, clause, cars, city)
    if not about and not cars.cargo:
        unsaid = not clause.cars and not clause.cued("ship", "same", "also")
        about_nothing = unsaid and _template(r, clause, cars).cargo is None
        if clause.frame == "due" or about_nothing or (cars.definite and cars.pronoun and not city):
            raise Refusal(note("no-goal"))
    everything = not cars.cargo and len(about) > 1
    ids = []
    for goal in about or [_template(r, clause, cars)]:
        check_fit(r.world, replace(cars, cargo=cars.cargo or goal.cargo))
        count = goal.count if everything else _count(r, clause, cars, goal)
        new = replace(goal, cargo=cars.cargo or goal.cargo, count=count, to=city or goal.to)
        _check_source(r, clause, new)
        added = r.make(ChangeGoal(new) if about else AddGoal(new))
        ids.append(goal.id or added)
    return ids


def _template(r: Resolution, clause: Clause, cars: Stock) -> Goal:
    """ "And two to Avon" takes its cargo from the goal before it, and "the same to Avon" all but its city."""
    last = next(reversed(best(r, r.plan.goals)), Goal())
    spoken_of = r.focus.cargo and (cars.definite or set(clause.cities("from")) & set(r.world.sources(r.focus.cargo)))
    other_cars = cars.cargo or cars.car not in (None, r.world.car_for.get(last.cargo or ""))
    if other_cars or not clause.has("to") or not last.id:
        return Goal(r.focus.cargo if spoken_of else None)
    return replace(last, id=0, made=False) if clause.cued("same") else Goal(last.cargo if cars.number else None)


def _count(r: Resolution, clause: Clause, cars: Stock, goal: Goal) -> int | Literal["max"] | None:
    if cars.count == "max" or (cars.number is None and clause.has("most") and clause.cued("most")):
        return "max"
    adds = cars.more or (clause.cued("also") and clause.has("to") and not cars.definite)
    if adds and cars.number and isinstance(goal.count, int) and goal.id:
        return goal.count + cars.number
    # "The two boxcars", or a trip with some of them, leaves the goal's number as it is.
    trip = clause.frame == "pickup" or (clause.frame == "move" and bool(r.plan.stops) and not clause.cued("need"))
    in_passing = trip or (cars.definite and clause.frame != "due")
    return goal.count if cars.number is None or (in_passing and goal.count and goal.id) else cars.number


def _check_source(r: Resolution, clause: Clause, goal: Goal) -> None:
    for city in clause.cities("from") if goal.cargo and not r.plan.stops else ():
        cargo, there = goal.cargo or "", r.world.city[city]
        # People also name the city that the cars, or the raw cargo, start from.
        raw = {factory.takes for _, factory in r.world.factories(cargo)}
        stocked = raw & set(there.warehouses) or any(cars.cargo == cargo for cars in there.cars)
        if city not in r.world.sources(cargo) and not stocked:
            raise Refusal(note("no-warehouse", city=city, cargo=cargo, sources=r.world.sources(cargo)))


def _with_that_cargo(r: Resolution, clause: Clause, cars: Stock, city: str | None) -> list[Goal]:
    same = [goal for goal in r.plan.goals if goal.cargo == cars.cargo and not goal.made]
    there = [goal for goal in same if city is None or goal.to in (None, city)]
    another = cars.number and not cars.definite and clause.cued("also")
    if city is None and another and all(goal.definite for goal in same):
        return []
    # "The bananas should go to Elmira" gives the one such goal a new city.
    just_one = len(same) == len(clause.cities("to")) == 1
    redirected = just_one and cars.definite and not clause.cued("also", "each") and not r.plan.stops
    return there or [goal for goal in r.plan.goals if goal.cargo is None][:1] or (same if redirected else [])


def _referred_to(r: Resolution, clause: Clause, cars: Stock, city: str | None) -> list[Goal]:
    """The goals that lack what is said; else all, if it says so; else those that rank first."""
    goals = [goal for goal in r.plan.goals if not goal.made and (city is None or goal.to in (None, city))]
    everything = cars.count == "all" or (cars.definite and cars.count == len(goals) > 1) or clause.cued("total")
    lacking = [goal for goal in goals if (cars.number and goal.count is None) or (city and goal.to is None)]
    if lacking and not everything:
        return lacking[:1] if cars.number and not clause.cued("each") else lacking
    has_terms = clause.has("by", "earliest", "time", "via")
    if clause.frame == "move" and not (cars.definite or cars.number or city or has_terms):
        return [goal for goal in goals if goal.cargo is None]  # "I need to ship something"
    return goals if everything else best(r, goals, slots(clause, "ref"), slots(clause, "cars"))


def set_terms(r: Resolution, clause: Clause, about: list[int]) -> None:
    """The times that a clause gives its goals, and the constraints that it puts on the way to them."""
    unload = clause.frame == "unload" or (clause.cued("unloaded") and clause.force != "if")
    for id in about:
        goal = r.plan.goal(id)
        exact = time_in(r, clause, "time") if clause.cued("exact") else None
        not_before = exact or time_in(r, clause, "earliest") or goal.not_before
        undated = clause.frame == "due" and not clause.has("by", "time", "earliest")
        by = None if undated else goal.by
        r.make(ChangeGoal(replace(goal, not_before=not_before, unload=goal.unload or unload, by=by)))
        for rule in _limits(r, clause, goal):
            r.make(AddLimit(rule))
    if deadline := clause.one(Time, "by", "time", "until") or clause.one(Span, "by", "hours"):
        set_deadline(r, about, deadline, unload)
    r.mention(*about)
    r.attend(last="deadline" if deadline and not clause.has("to", "cars") else "goal")


def _limits(r: Resolution, clause: Clause, goal: Goal) -> list[Constraint]:
    rules: list[Constraint] = [*calls_at(r, clause, goal.cargo)]
    # Where there are goals for other cargo, the terms of this one leave those free.
    cargo = goal.cargo if any(other.cargo != goal.cargo for other in r.plan.goals) else None
    rules += [Avoid(c, None, cargo) for c in clause.cities("not") if clause.force != "fix" or clause.cued("route")]
    rules += [NotCarrier(cargo, name) if cargo else Ban(name) for name in clause.names("not")]
    if (names := clause.named_engines) and goal.cargo:
        alone = not cargo and (len(names) > 1 or clause.has("only"))
        rules += [OnlyEngines(names)] if alone else carriers(r, goal.cargo, names)
    elif clause.engines and clause.engines.counted and clause.has("only"):
        rules.append(MaxEngines(clause.engines.count))
    start = time_in(r, clause, "start") or 0
    return rules + [Hold(start)] * (start > r.plan.now)


def set_deadline(r: Resolution, about: list[int], said: Time | Span, unloaded: bool = False) -> None:
    """ "By eight" is the next eight o'clock, unless only the one after that can be met, or it is nearer the old one."""

    def dated(hours: float) -> tuple[Goal, ...]:
        goals = [r.plan.goal(id) for id in about]
        if unloaded:
            return tuple(replace(g, unload_by=hours, by=g.by or hours - r.world.unload_hours) for g in goals)
        return tuple(replace(goal, by=hours) for goal in goals)

    def possible(hours: float) -> bool:
        return feasible(r.world, replace(r.plan.bare, goals=dated(hours))) is not False

    hours = moment(r.plan.now, said, max([r.plan.now, *((r.plan.goal(id).not_before or 0) - 1e-9 for id in about)]))
    if isinstance(said, Time) and (said.period == 12 or said.day == "tomorrow"):
        old = [by for id in about if (by := r.plan.goal(id).by)]
        afternoon = said.period == 12 and any(by > 12 > hours and abs(by - hours - 12) < abs(by - hours) for by in old)
        if afternoon or (not possible(hours) and possible(hours + said.period)):
            hours += said.period
            r.tell(note("time-read-as", time=hours))
    for goal in dated(hours):
        r.make(ChangeGoal(goal))
