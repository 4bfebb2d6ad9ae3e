"""`do deliver`: a new order, a part of one that was missing, a split, or a correction."""

from dataclasses import replace
from itertools import product

from domain.binding import spoken_times
from domain.binding.bound import Bound
from domain.binding.draft import Draft, Unclear
from domain.binding.picking import orders
from domain.changes import crews, journeys, sequencing
from domain.commands import Command
from domain.descriptions import Engines, Place, Stock, Time
from domain.notes import note
from domain.plan.constraints import Forbid, MaxEngines, Require
from domain.plan.edits import AddGoal, AddLimit, AddSubgoal, ChangeGoal, DropGoal, LiftLimit, Refusal
from domain.plan.patterns import Pattern
from domain.plan.projection import count_of
from domain.plan.steps import Goal, Subgoal


def deliver(b: Bound) -> None:
    draft = b.draft
    if _is_a_step(draft, b.command):
        return _carry_on(b)
    also, touched = b.flag("also"), list[int]()
    stocks, cities = b.all(Stock, "cars"), b.cities("to") or (None,)
    if stocks[1:] and stocks[-1].pronoun and stocks[-1].count == "all":  # "..., both by noon"
        stocks, touched = stocks[:-1], [goal.id for goal in draft.plan.goals if goal.id in draft.in_this_line]
    loads = _loads(stocks)
    paired = len(loads) == len(cities) > 1
    for cars, city in zip(loads, cities, strict=True) if paired else product(loads, cities):
        touched += _place(b, cars, city, also or cars.more)
    for id in touched:
        set_terms(b, id)
    sequencing.rank_orders(b, touched)
    return None


def _loads(stocks: tuple[Stock, ...]) -> list[Stock]:
    """ "Oranges, two boxcars" is one load."""
    named, counts = [s for s in stocks if s.cargo], [s for s in stocks if not s.cargo]
    if len(named) == len(counts) == 1 and (named[0].count is None or counts[0].count is None):
        [cargo], [cars] = named, counts
        return [replace(cargo, count=cargo.count or cars.count, definite=cargo.definite and not cars.count)]
    return list(stocks) or [Stock()]


def _is_a_step(draft: Draft, command: Command) -> bool:
    """Cars that a dictated engine is pulling, or is about to, are not ordered but taken."""
    if not (draft.focus.dictating and command.has("to")) or command.has("also", "unloaded", "open"):
        return False
    cars, engines = next(iter(command.cars), Stock(definite=True)), command.engines() or draft.focus.engines
    pulled = any(cars.fits(some) for engine in engines for some in draft.view.timetable.train(engine))
    if not cars.definite:
        return pulled and not cars.more and (cars.cargo is None or _has_loaded_for(draft, cars, engines))
    loose = cars.cargo and any(lot.cars.cargo == cars.cargo for lot in draft.view.timetable.lots)
    return pulled or bool(loose) or (cars.pronoun and bool(command.cars))


def _has_loaded_for(draft: Draft, cars: Stock, engines: tuple[str, ...]) -> bool:
    """A cargo with no count, which the engine has just taken on."""
    return cars.count is None and any(count_of(draft.view.timetable.train(e), None, cars.cargo) for e in engines)


def _carry_on(b: Bound) -> None:
    draft, deadline = b.draft, b.time("by")
    step = b.hand_to(b.command.turned("do", "go").without("by"))
    journeys.go(step)
    step.finish()
    city, move = draft.focus.city, draft.view.timetable.moves(draft.focus.engines[0])[-1:]
    for cars in (cars for last in move for cars in last.cars if cars.cargo and deadline):
        known = next((g for g in draft.plan.goals if (g.cargo, g.to) == (cars.cargo, city) and not g.made), None)
        draft.make(
            ChangeGoal(replace(known, by=deadline)) if known else AddGoal(Goal(cars.cargo, cars.count, city, deadline))
        )


def _place(b: Bound, cars: Stock, city: str | None, also: bool) -> list[int]:
    """Gives the ids of the orders that the command's other terms go to."""
    draft = b.draft
    unmet = [goal for goal in draft.plan.goals if not goal.made]
    siblings = [goal for goal in unmet if goal.id in draft.in_this_line]
    count = cars.count if isinstance(cars.count, int) or cars.count == "max" else None
    said = Goal(cars.cargo, count, city, car=cars.car if cars.loaded is False else None)
    for goal in reversed(unmet) if not also else ():
        if _completes(draft, said, cars, goal, siblings):
            return [_revise(draft, goal, said)]
    pointed = (cars.definite or cars.count in ("all", "rest") or not (city or b.command.cars)) and not also
    if pointed and (meant := _pointed_at(b, cars, city, unmet)):
        if len(meant) == 1:
            return [split(draft, meant[0], said)]
        return [_revise(draft, goal, replace(said, count=None)) for goal in meant]
    said = replace(said, count=said.count or _standing_loaded(b, cars, city))
    said = _carried_over(draft, said, cars, siblings, also)
    if not (siblings and cars.cargo and cars.number) and _is_a_means(draft, said, cars, b.command):
        draft.make(AddSubgoal(Subgoal(cars.car, said.cargo, cars.number, said.to)))
        return []
    twins = [goal for goal in unmet if goal not in siblings and (goal.cargo, goal.car) == (said.cargo, said.car)]
    return [_add(b, said, cars, also, [goal for goal in twins if said.to in (None, goal.to)])]


def _add(b: Bound, said: Goal, cars: Stock, also: bool, twins: list[Goal]) -> int:
    """As an order of its own; or to one of its `twins`, which are earlier orders for the same cargo and city."""
    draft = b.draft
    if twins and cars.more and cars.count != "max" and not b.command.has("by") and isinstance(twins[-1].count, int):
        return _revise(draft, twins[-1], Goal(count=twins[-1].count + (cars.number or 1)))
    if twins and not also and (said.to or len(twins) == 1):
        if not _one_of_several(draft, said):
            return _correct(b, twins, said)
        for twin in twins:
            draft.make(DropGoal(twin.id))
    homeless = [goal for goal in draft.plan.goals if goal.id in draft.in_this_line and goal.to is None]
    for sibling in homeless if said.to else ():  # "some of this and some of that to Bath"
        draft.make(ChangeGoal(replace(sibling, to=said.to, by=sibling.by or b.time("by"))))
    return draft.make(AddGoal(said))


def _standing_loaded(b: Bound, cars: Stock, city: str | None) -> int | None:
    """ "The loaded wheat", or "the wheat at Dubbo" where none is stored, is all that stands loaded."""
    world, origin = b.draft.world, cars.at or b.command.city("from")
    fresh = world.sources(cars.cargo or "")
    if not (cars.cargo and cars.definite and (cars.loaded or not fresh or origin not in (None, *fresh))):
        return None
    yards = [c for c in world.cities if c.name != city and origin in (None, c.name)]
    return sum(count_of(yard.cars, None, cars.cargo) for yard in yards) or None


def _completes(draft: Draft, said: Goal, cars: Stock, goal: Goal, siblings: list[Goal]) -> bool:
    agrees = all(
        getattr(said, n) in (None, getattr(goal, n)) or getattr(goal, n) is None for n in ("cargo", "to", "count")
    )
    same_car = cars.car in (None, draft.world.car_for.get(goal.cargo or "", goal.car or cars.car))
    fresh = goal in siblings and said.cargo and said.count and goal.count  # a second load, and not more about the first
    return not goal.definite and agrees and same_car and not fresh and not (said.car and goal.cargo)


def _pointed_at(b: Bound, cars: Stock, city: str | None, unmet: list[Goal]) -> list[Goal]:
    there = any(goal.to == city and cars.cargo in (None, goal.cargo) for goal in unmet)
    query = Command("do", "deliver").adding("cars", replace(cars, count="all" if cars.count == "all" else None))
    return [goal for goal in orders(Bound(b.draft, query.adding("to", *[Place(city)] * there))) if not goal.made]


def split(draft: Draft, goal: Goal, said: Goal) -> int:
    """ "Two of them" are made an order of their own."""
    if not (isinstance(said.count, int) and isinstance(goal.count, int) and said.count < goal.count):
        return _revise(draft, goal, said)
    draft.make(ChangeGoal(replace(goal, count=goal.count - said.count)))
    return draft.make(AddGoal(replace(goal, count=said.count, to=said.to or goal.to)))


def _revise(draft: Draft, goal: Goal, said: Goal) -> int:
    values = {name: value for name in ("cargo", "count", "to", "car", "by") if (value := getattr(said, name))}
    draft.make(ChangeGoal(replace(goal, **values)))
    draft.mention(goal.id)
    return goal.id


def _carried_over(draft: Draft, said: Goal, cars: Stock, siblings: list[Goal], also: bool) -> Goal:
    """What an order leaves out is that of the one before it. Cars with no cargo at all are empty."""
    spoken = (goal for ids in draft.focus.recent for goal in reversed(draft.plan.goals) if goal.id in ids)
    last = siblings[-1] if siblings else next(spoken, None) if also or cars.pronoun else None
    if last and not (said.cargo or said.car) and cars.car in (None, draft.world.car_for.get(last.cargo or "")):
        said = replace(said, cargo=last.cargo, car=last.car, count=said.count or last.count)
    if last and said.to is None:
        said = replace(said, to=last.to, by=last.by if siblings else None)
    cargo = draft.focus.cargo or ""  # which was asked about, before any order
    if cars.loaded is None and not (said.cargo or draft.plan.goals) and cars.car == draft.world.car_for.get(cargo, ""):
        said = replace(said, cargo=None if said.to in draft.world.sources(cargo) else cargo)
    if said.cargo or said.car:
        return said
    if cars.pronoun or cars.loaded or (said.to is None and cars.loaded is None):
        fitting = [cargo.name for cargo in draft.world.cargoes if cargo.car == cars.car]
        return replace(said, cargo=fitting[0] if len(fitting) == 1 else draft.focus.cargo if cars.pronoun else None)
    return replace(said, car=cars.car)


def _is_a_means(draft: Draft, said: Goal, cars: Stock, command: Command) -> bool:
    """ "We need to get a boxcar to Corning" only says how an order is to be met."""
    world, wanted = draft.world, [goal.cargo for goal in draft.plan.goals if goal.cargo and not goal.made]
    if command.has("by", "earliest", "time", "also") or cars.loaded is False or said.cargo in wanted:
        return False
    raw = {factory.takes: city for cargo in wanted for city, factory in world.factories(cargo)}
    if said.cargo:
        reasoning = cars.number is None or command.has("need", "idea")
        return reasoning and said.cargo in raw and said.to in (None, raw[said.cargo])
    fills = (cargo for cargo in (*wanted, *raw) if world.car_for[cargo] == cars.car)
    return any(said.to in (None, *world.sources(cargo)) for cargo in fills)


def _one_of_several(draft: Draft, said: Goal) -> bool:
    alike = [c for c in draft.line if c.form == ("do", "deliver") and c.cargo == said.cargo]
    return sum(said.to in c.cities("to") or not c.has("to") for c in alike if any(s.count for s in c.cars)) > 1


def _correct(b: Bound, twins: list[Goal], said: Goal) -> int:
    deadline = b.time("by")

    def differences(goal: Goal) -> int:
        return (said.count not in (None, goal.count)) + (None not in (deadline, goal.by) and deadline != goal.by)

    twin = min(reversed(twins), key=differences)
    if differences(twin) > 1:
        plain = b.command.plain
        instead = plain.turned("fix").without("before", "after", "first", "last")
        raise Unclear(note("on-top", order=twin), (plain.adding("also", None),), (instead,))
    return _revise(b.draft, twin, said)


def set_terms(b: Bound, id: int, revising: bool = False) -> None:
    """An order's times, and the rules that come with it. A bare hour in a revision is the one nearest to the old."""
    draft, goal = b.draft, b.draft.plan.goal(id)
    exact = b.time("time", goal.by if revising else None)
    if exact:
        b.refuse("earliest")
    by = exact or b.time("by", goal.by if revising else None)
    opens, start, said = b.time("earliest"), b.time("start"), b.said("by")
    if by and isinstance(said, Time) and by < (first := max(opens or 0, start or 0)) and not isinstance(said.day, int):
        by = spoken_times.moment(first, replace(said, day=None), first)  # "from 10 PM, and by 6"
    if by and not opens and by <= (goal.not_before or 0) != goal.by:  # "before 4, not after"
        goal = replace(goal, not_before=None)
    goal = replace(goal, not_before=exact or opens or goal.not_before, start=start or goal.start)
    if b.flag("unloaded"):
        due = min(filter(None, (by, goal.by)), default=None)
        goal = replace(goal, unload=True, unload_by=by or goal.unload_by or goal.by, by=due)
    elif by is not None:
        exactly = not opens and goal.not_before is not None and goal.not_before == goal.by
        unload_by = by if goal.unload_by and goal.unload_by == goal.by else goal.unload_by
        goal = replace(goal, by=by, not_before=by if exactly else goal.not_before, unload_by=unload_by)
    if b.flag("open"):
        b.refuse("by", "time")
        goal = replace(goal, by=None, unload_by=None)
    if goal.by is not None and goal.by < (opens := max(goal.not_before or 0, goal.start or 0)):
        raise Refusal(note("due-before-start", by=goal.by, time=opens))
    draft.make(ChangeGoal(replace(goal, origin=_origin(b, goal))))
    draft.attend(city=goal.to or draft.focus.city, cargo=goal.cargo or draft.focus.cargo)
    _set_rules(b, goal)


def _origin(b: Bound, goal: Goal) -> str | None:
    """It is kept only where the cargo could also come from somewhere else."""
    world = b.draft.world
    city = b.city("from") or next((cars.at for cars in b.command.cars if cars.at), None)
    if (
        city is None or not (goal.cargo or goal.car) or (city == goal.to and not b.command.has("from"))
    ):  # "the Bath cars"
        return goal.origin
    standing = [c.name for c in world.cities if count_of(c.cars, goal.car, goal.cargo)]
    sources = list(dict.fromkeys([*world.sources(goal.cargo or ""), *standing]))
    if city not in sources:
        raise Refusal(note("not-from-there", city=city, what=goal.cargo or goal.car, sources=sources))
    return city if len(sources) > 1 else None


def _set_rules(b: Bound, goal: Goal) -> None:
    draft, cargo = b.draft, goal.cargo
    counted = [wanted.count for wanted in b.all(Engines, "engine") if wanted.pick == "any" and wanted.count]
    if counted:
        draft.make(AddLimit(MaxEngines(counted[0])))
    elif engines := b.engines():
        crews.give_order(draft, goal, engines)
    hauled = Pattern("go", cargo=cargo, car=goal.car)
    if vias := b.cities("via"):
        calls = (x for x in draft.plan.limits if isinstance(x.rule, Require) and x.rule.pattern.cargo == cargo)
        for limit in calls if b.command.mood == "fix" else ():
            draft.make(LiftLimit(limit.id))
        for city in vias:
            draft.make(AddLimit(Require(replace(hauled, at=city))))
    for city in b.cities("not"):
        draft.make(AddLimit(Forbid(replace(hauled, to=city))))
    for engine in b.engines("not"):
        draft.make(AddLimit(Forbid(replace(hauled, engine=engine))))
    draft.mention(goal.id)
