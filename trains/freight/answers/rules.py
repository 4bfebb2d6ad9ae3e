"""Answers from the rules of the railway, and from its map."""

from math import ceil

from domain.meaning import Clause, Span, Stock
from domain.notes import note
from domain.world import HEADWAY_HOURS, Factory, World
from trains.freight.answers.answer import Answer
from trains.freight.answers.lookups import MOST_LISTED, look_up, source_notes
from trains.freight.desk import Desk


def speed(desk: Desk, clause: Clause) -> Answer:
    return Answer([note("rule-speed")], not clause.cued("differ") and not clause.has("most"))


def share(desk: Desk, clause: Clause) -> Answer:
    return Answer([note("rule-track", hours=HEADWAY_HOURS)], not clause.cued("opposed"))


def supply(desk: Desk, clause: Clause) -> Answer:
    return Answer([note("rule-supply")], not clause.cued("limited"))


def attend(desk: Desk, clause: Clause) -> Answer:
    return Answer([note("rule-engine-stays")], clause.force == "can" or clause.cued("without"))


def pull(desk: Desk, clause: Clause) -> Answer:
    """What an engine has, if the plan gives it anything; else what it could have."""
    most = desk.world.max_loaded_cars
    of_limit = clause.cued("able") or clause.has("most", "only")
    about_plan = clause.force in ("what", "which", "how-many", "whether") and not of_limit
    if about_plan and (clause.named_engines or desk.plan.stops) and (found := look_up(desk, clause)):
        return found
    how_many_engines = clause.force == "how-many" and clause.engines and clause.engines.pick == "any"
    if how_many_engines and any(cars.number for cars in clause.cars):
        return engines_needed(desk, clause)
    counts = sum(cars.count for cars in clause.cars if isinstance(cars.count, int) and cars.loaded is not False)
    exact = clause.has("only", "most") or clause.cued("limited")
    return Answer([note("rule-capacity", most=most)], counts == most if exact and counts else counts <= most)


def engines_needed(desk: Desk, clause: Clause) -> Answer:
    most, wanted = desk.world.max_loaded_cars, clause.engines
    if wanted and not wanted.counted and clause.force == "whether" and wanted.pick == "any":
        return Answer([note("rule-needs-engine")], True)
    goals = sum(goal.count for goal in desk.plan.goals if isinstance(goal.count, int))
    needed = ceil((max((cars.number or 0 for cars in clause.cars), default=0) or goals or 1) / most)
    fact = note("one-engine" if needed == 1 else "engines-needed", count=needed, most=most)
    return Answer([fact], bool(wanted and wanted.count == needed))


def fits(desk: Desk, clause: Clause) -> Answer:
    world, stocks = desk.world, clause.all(Stock, "cars", "not", "old")
    car = next((cars.car for cars in reversed(clause.cars) if cars.car), None)
    if cargo := next((cars.cargo for cars in reversed(stocks) if cars.cargo), None):
        right = world.car_for[cargo]
        return Answer([note("rule-fits", cargoes=[cargo], car=right)], car in (None, right))
    carried = {kind: [c.name for c in world.cargoes if c.car == kind] for kind in ([car] if car else world.car_kinds)}
    notes = [note("rule-fits", cargoes=names, car=kind) for kind, names in carried.items() if names]
    return Answer(notes or [note("unknown")])


def work(desk: Desk, clause: Clause) -> Answer:
    """How long a kind of work takes, where it can be done, and what making takes."""
    world, named = desk.world, {cars.cargo for cars in clause.cars}
    sites = [(c, f) for c, f in world.factories() if named & {f.takes, f.makes}] or world.factories()
    timed = clause.force == "how-long" or clause.has("hours") or clause.cued("takes")
    if clause.frame == "make" and not sites:
        return Answer([note("no-factories")], False)
    if timed or not (clause.cargo or clause.frame == "make"):
        return _duration(world, clause, sites[0][1] if sites else None)
    if clause.frame != "make":
        cargo = clause.cargo or ""
        return Answer(source_notes(world, cargo), set(clause.cities("at", "from")) <= set(world.sources(cargo)))
    city, factory = sites[0]
    raw, product = factory.takes, factory.makes
    ratio = note("rule-ratio", raw=raw, raw_car=world.car_for[raw], cargo=product, car=world.car_for[product])
    notes = [note("made-at", cargo=product, city=city, raw=raw), ratio]
    one_for_one = len({cars.number for cars in clause.cars if cars.number}) <= 1
    holds = one_for_one and named <= {None, raw, product} and set(clause.cities("at")) <= {c for c, _ in sites}
    return Answer(notes[::-1] if clause.force == "how-many" else notes, holds)


def _duration(world: World, clause: Clause, factory: Factory | None) -> Answer:
    times = {"load": world.load_hours, "unload": world.unload_hours, "make": factory.hours if factory else 0}
    hours = times.get(clause.frame, 0)
    fact = note(f"{clause.frame}-takes" if hours else "shunting-takes", hours=hours, cargo=factory and factory.makes)
    if claim := clause.one(Span, "hours"):
        return Answer([fact], claim.hours == hours and not clause.cued("each"))
    return Answer([fact], hours > 0 if clause.cued("takes") else None)


def whole_map(desk: Desk, clause: Clause) -> Answer:
    world = desk.world
    if len(world.tracks) > MOST_LISTED + 5:
        return Answer([note("map-large", count=len(world.cities), cities=list(world.city)[:MOST_LISTED])])
    tracks = [note("track-hours", a=t.a, b=t.b, hours=t.hours) for t in world.tracks]
    return Answer([note("map", cities=list(world.city), tracks=tracks)])


def all_rules(desk: Desk, clause: Clause) -> Answer:
    world = desk.world
    timings = [note("load-takes", hours=world.load_hours), note("unload-takes", hours=world.unload_hours)]
    capacity, track = note("rule-capacity", most=world.max_loaded_cars), note("rule-track", hours=HEADWAY_HOURS)
    return Answer([capacity, *timings, note("shunting-takes"), track])
