"""Answers from the rules of the railway."""

from math import ceil

from domain.meaning import Question, Topic
from domain.notes import note
from domain.world import HEADWAY_HOURS
from trains.freight.desk import Desk
from trains.freight.stock import Answer, source_notes

# Rules that are the same in every world, and whether a question that puts one forward is right.
FIXED = {
    Topic.ENGINE_STAYS: (False, "rule-engine-stays"),
    Topic.SUPPLY: (True, "rule-supply"),
    Topic.SHARE_TRACK: (True, "rule-track"),
    Topic.MAY_WAIT: (True, "rule-wait"),
    Topic.SPEED: (None, "rule-speed"),
    Topic.NEEDS_ENGINE: (True, "rule-needs-engine"),
}


def fixed(desk: Desk, question: Question) -> Answer:
    holds, topic = FIXED[question.topic]
    cues = set(question.cues)
    if question.topic is Topic.SPEED and "or" not in cues:
        holds = "same" in cues
    elif {"alone", "without", "opposed", "runs-out"} & cues:
        holds = False
    return holds, [note(topic, hours=HEADWAY_HOURS)]


def capacity(desk: Desk, question: Question) -> Answer:
    most = desk.world.max_loaded_cars
    counts = [cars.count for cars in question.about.cars if isinstance(cars.count, int) and cars.loaded is not False]
    holds = sum(counts) == most if "only" in question.cues else sum(counts) <= most
    return holds, [note("rule-capacity", most=most)]


def engines_needed(desk: Desk, question: Question) -> Answer:
    most, about = desk.world.max_loaded_cars, question.about
    wanted = sum(goal.count for goal in desk.plan.goals if isinstance(goal.count, int))
    held = sum(cars.count for engine in desk.focus.engines for cars in desk.timetable.train(engine))
    cars = about.count or held or wanted or 1
    needed = ceil(cars / most)
    holds = about.engines is not None and about.engines.count == needed
    return holds, [note("one-engine" if needed == 1 else "engines-needed", count=needed, most=most)]


def fits(desk: Desk, question: Question) -> Answer:
    world = desk.world
    stocks = [cars for order in question.orders for cars in order.cars]
    car = next((cars.car for cars in reversed(stocks) if cars.car), None)
    cargo = next((cars.cargo for cars in reversed(stocks) if cars.cargo), None)
    if cargo:
        return car in (None, world.car_for[cargo]), [note("rule-fits", cargoes=[cargo], car=world.car_for[cargo])]
    kinds = [car] if car else list(world.car_kinds)
    carried = {kind: [c.name for c in world.cargoes if c.car == kind] for kind in kinds}
    return None, [note("rule-fits", cargoes=names, car=kind) for kind, names in carried.items() if names] or [
        note("unknown")
    ]


def ratio(desk: Desk, question: Question) -> Answer:
    world = desk.world
    counts = {cars.count for order in question.orders for cars in order.cars if isinstance(cars.count, int)}
    named = {cars.cargo for order in question.orders for cars in order.cars}
    factories = [f for _, f in world.factories() if named & {f.takes, f.makes}] or [f for _, f in world.factories()]
    notes = [
        note("rule-ratio", raw=f.takes, raw_car=world.car_for[f.takes], cargo=f.makes, car=world.car_for[f.makes])
        for f in factories[:1]
    ]
    return len(counts) <= 1, notes


def cargoes(desk: Desk, question: Question) -> Answer:
    return None, [fact for cargo in desk.world.cargoes for fact in source_notes(desk.world, cargo.name)]


def all_rules(desk: Desk, question: Question) -> Answer:
    world = desk.world
    return None, [
        note("rule-capacity", most=world.max_loaded_cars),
        note("load-takes", hours=world.load_hours),
        note("unload-takes", hours=world.unload_hours),
        note("shunting-takes"),
        note("rule-track", hours=HEADWAY_HOURS),
    ]
