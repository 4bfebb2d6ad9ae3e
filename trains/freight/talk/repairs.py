"""Repairs: of what was not understood, of names that do not exist, and of statements that the map contradicts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from domain.acts import Act, Kind
from domain.meaning import Clause, Engines, Place, Question, Slot, Stock, Time, Trouble, Unknown, Value
from domain.notes import Offer, note
from domain.plan.timetable import merged
from domain.resolve import completed
from domain.resolve.referents import located
from domain.resolve.times import time_in
from domain.world import Cars, World
from trains.freight.answers.lookups import whereabouts
from trains.freight.desk import Desk
from trains.freight.example import example
from trains.freight.expectation import Missing
from trains.freight.outcome import Outcome, say, tell

MOST_NAMES = 8
LONGEST_QUOTE = 80
NAMED: dict[str, Callable[[str], Value]] = {
    "city": Place,
    "cargo": lambda name: Stock(cargo=name),
    "engine": lambda name: Engines((name,)),
}


def quoted(words: str) -> str:
    words = words[:-1] if re.search(r"\w\.$", words) else words
    return words if len(words) <= LONGEST_QUOTE else words[: LONGEST_QUOTE - 3] + "..."


def not_understood(desk: Desk, trouble: Trouble) -> Outcome:
    world, since = desk.world, desk.memory.turn - desk.memory.failed_in
    words = quoted(trouble.words)
    if since == 0 and trouble.kind == "words":
        return tell(desk, note("nor-understood", words=words), kind=Kind.REQ_REPAIR)
    desk = desk.remembering(failed_in=desk.memory.turn)
    if trouble.rest and trouble.rest[0].force != "say":  # the answer will complete the order, or the question
        engines = trouble.rest[0].named_engines or desk.focus.engines
        desk = replace(desk, asked=Missing(trouble.rest)).attending(engines=engines)
    if (names := _candidates(world, trouble.kind, words)) is not None:
        known = [note("do-you-mean", names=names)] if names else []
        return tell(desk, note(f"no-such-{trouble.kind}", words=words), *known, kind=Kind.REQ_REPAIR)
    if trouble.kind != "words":
        return tell(desk, note(f"trouble-{trouble.kind}", words=words), kind=Kind.REQ_REPAIR)
    advice = note("try-example", example=example(desk.world)) if since == 1 else note("say-otherwise")
    topic = "still-not-understood" if since == 1 else "not-understood"
    return tell(desk, note(topic, words=words), advice, kind=Kind.REQ_REPAIR)


def _candidates(world: World, kind: str, words: str) -> list[str] | None:
    names = {"city": list(world.city), "cargo": list(world.car_for), "engine": list(world.homes)}.get(kind)
    if names is None or len(names) <= MOST_NAMES:
        return names
    near = process.extract(words, names, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=80, limit=4)
    return [name for name, _, _ in near]


def suggested_names(desk: Desk) -> list[Slot] | None:
    """What I have just offered in place of a name that does not exist. None if I asked no such thing."""
    if not isinstance(desk.asked, Missing) or desk.memory.failed_in != desk.memory.turn - 1:
        return None
    for slot in (slot for clause in desk.asked.clauses for slot in clause.slots):
        if isinstance(unknown := slot.value, Unknown) and (names := _candidates(desk.world, unknown.kind, slot.words)):
            return [Slot(slot.role, NAMED[unknown.kind](name), name) for name in names]
    return None


def believed(desk: Desk, claim: Clause) -> Desk | None:
    """The desk once a statement is taken in; None if the map contradicts it."""
    r = desk.resolve()
    claim = located(r, claim)
    if claim.frame == "clock":
        # Once there are steps, "now it's three" is the speaker's way of following the plan.
        times = tuple(replace(slot, role="time") for slot in claim.without("old").slots)
        time = time_in(r, replace(claim, slots=times), "time")
        return desk if time is None or desk.plan.stops else desk.with_plan(replace(desk.plan, now=time))
    if is_false(desk, claim):
        return None
    cities = claim.cities("at", "from", "to")
    standing = [at.engine for at in desk.timetable.positions if claim.engines and at.city in cities and desk.plan.stops]
    engines = claim.named_engines or tuple(sorted(standing, key=lambda engine: bool(desk.plan.itinerary(engine)))[:1])
    desk = desk.attending(engines=engines, call=None) if engines else desk
    return desk.attending(city=cities[-1] if cities else desk.focus.city, cargo=claim.cargo or desk.focus.cargo)


def is_false(desk: Desk, claim: Clause) -> bool:
    """People speak of any moment of the plan in the present tense, so a claim stands if it holds at one."""
    engines = claim.named_engines or (claim.engines and claim.engines.pick != "it")
    things = engines or any(not cars.pronoun for cars in claim.cars)
    if claim.frame != "be" or not claim.cities("at") or not things or claim.cued("denies", "limited"):
        return False
    moments = sorted({desk.plan.now, *(event.end for event in desk.timetable.events)})
    dated = (claim.without("time").adding(Slot("time", Time(moment, day=1))) for moment in moments)
    return not any(whereabouts(desk, clause).holds for clause in dated)


def contradict(desk: Desk, claim: Clause) -> Outcome:
    """Say what the map has, and offer to take the user's word."""
    claim = located(desk.resolve(), claim)
    if not is_false(desk, claim):
        return Outcome(desk)
    notes, world = whereabouts(desk, claim).notes, _as_claimed(desk.world, claim)
    correction = say(Kind.REPAIR, note("map-says", facts=tuple(notes[:1])), *notes[1:])
    if world is None or desk.plan.stops:
        return Outcome(desk, (correction,))
    if desk.open_offer and desk.open_offer.world == world:  # saying it twice is insisting
        return tell(desk.with_plan(desk.plan, world=world), note("map-changed"), kind=Kind.ACCEPT)
    offer = Offer(desk.plan, desk.plan, (), note("ask-insist"), world)
    return Outcome(desk.proposing(latest=offer, open=True), (correction, Act(Kind.OFFER, offer)))


def _as_claimed(world: World, claim: Clause) -> World | None:
    city = world.city[claim.cities("at")[-1]]
    if names := claim.named_engines:
        others = {c.name: tuple(e for e in c.engines if e not in names) for c in world.cities}
        cities = (replace(c, engines=(*others[c.name], *(names if c is city else ()))) for c in world.cities)
        return replace(world, cities=tuple(cities))
    stock = list(city.cars)
    for cars in claim.cars:
        # Cars that are said to be loaded hold what the city supplies.
        supplied = [cargo for cargo in city.warehouses if cars.loaded and cars.car in (None, world.car_for[cargo])]
        cargo = cars.cargo or next(iter(supplied), None)
        car = world.car_for[cargo] if cargo else cars.car
        if not isinstance(cars.count, int) or car is None or cars.car not in (None, car) or (cars.loaded and not cargo):
            return None
        others_there = [some for some in stock if cars.more or (some.car, some.cargo) != (car, cargo)]
        stock = [*others_there, Cars(car, cargo, cars.count)]
    cities = (replace(c, cars=merged(stock)) if c is city else c for c in world.cities)
    return replace(world, cities=tuple(cities)) if claim.cars else None


def mended_question(pending: Sequence[Clause], answer: Sequence[Clause]) -> Question | None:
    """The question that held an unknown name, if the answer is just a name for it."""
    faulty = next((n for n, c in enumerate(pending) if any(isinstance(s.value, Unknown) for s in c.slots)), 0)
    mended = completed(pending[faulty:], None, answer) if [len(c.slots) for c in answer] == [1] else None
    if mended is None:
        return None
    clauses = (*pending[:faulty], *mended)
    asked = next((clause for clause in clauses if clause.force != "if"), Clause("if", "plan"))
    return Question(asked, tuple(clause for clause in clauses if clause.force == "if"))
