"""Repairs: of what was not understood, of names that do not exist, and of statements that the map contradicts."""

from dataclasses import replace

from rapidfuzz import fuzz, process

from domain.acts import Act, Kind
from domain.meaning import Order, Question, Trouble
from domain.notes import Offer, note
from domain.plan.timetable import merged
from domain.world import Cars, World
from trains.freight.desk import Desk
from trains.freight.edits import report
from trains.freight.outcome import Outcome, say, tell
from trains.freight.proposals import example
from trains.freight.stock import exists

MOST_NAMES = 8
LONGEST_QUOTE = 80


def not_understood(desk: Desk, trouble: Trouble) -> Outcome:
    world, again = desk.world, desk.failures > 0
    words = trouble.words if len(trouble.words) <= LONGEST_QUOTE else trouble.words[: LONGEST_QUOTE - 3] + "..."
    if desk.failed_this_turn and trouble.kind == "words":
        return tell(desk, note("nor-understood", words=words), kind=Kind.REQ_REPAIR)
    desk = replace(desk, failed_this_turn=True)
    names = {"city": list(world.city), "cargo": list(world.car_for), "engine": list(world.homes)}.get(trouble.kind)
    if names is not None:
        # The answer will complete the order.
        desk = replace(desk, focus=replace(desk.focus, pending=trouble.rest.orders if trouble.rest else ()))
        if len(names) > MOST_NAMES:
            names = [
                name
                for name, _, _ in process.extract(
                    words, names, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=80, limit=4
                )
            ]
        known = [note("do-you-mean", names=names)] if names else []
        return tell(desk, note(f"no-such-{trouble.kind}", words=words), *known, kind=Kind.REQ_REPAIR)
    if trouble.kind != "words":
        return tell(desk, note(f"trouble-{trouble.kind}", words=words), kind=Kind.REQ_REPAIR)
    if trouble.rest and not desk.open_offer:
        draft = desk.draft(trouble.rest)
        if not draft.refusals and (notes := report(desk, desk.with_plan(draft.plan))):
            offer = Offer(desk.plan, draft.plan, (note("without-it"), *notes), note("ask-meant"))
            return Outcome(
                replace(desk, offer=offer),
                (say(Kind.REQ_REPAIR, note("not-understood", words=words)), Act(Kind.OFFER, offer)),
            )
    advice = note("try-example", example=example(desk)) if again else note("say-otherwise")
    return tell(
        desk, note("still-not-understood" if again else "not-understood", words=words), advice, kind=Kind.REQ_REPAIR
    )


def is_false(desk: Desk, claim: Question) -> bool:
    """People speak of any moment of the plan in the present tense, so a claim stands if it holds at one."""
    about = claim.about
    if not about.places or not (about.engines or any(not cars.pronoun for cars in about.cars)):
        return False
    moments = sorted({desk.plan.now, *(event.end for event in desk.timetable.events)})
    return not any(
        exists(desk.world, desk.timetable, replace(claim, moment=moment), desk.plan.now)[0] for moment in moments
    )


def contradict(desk: Desk, claim: Question) -> Outcome:
    """Say what the map has, and offer to take the user's word."""
    if not is_false(desk, claim):
        return Outcome(desk)
    notes = exists(desk.world, desk.timetable, claim, desk.plan.now)[1]
    world = _as_claimed(desk.world, claim.about)
    correction = say(Kind.REPAIR, note("map-says", facts=tuple(notes[:1])), *notes[1:])
    if world is None or desk.plan.steps:
        return Outcome(desk, (correction,))
    offer = Offer(desk.plan, desk.plan, (), note("ask-insist"), world)
    if desk.open_offer and desk.open_offer.world == world:  # saying it twice is insisting
        return tell(desk.with_plan(desk.plan, world=world), note("map-changed"), kind=Kind.ACCEPT)
    return Outcome(replace(desk, offer=offer), (correction, Act(Kind.OFFER, offer)))


def _as_claimed(world: World, claim: Order) -> World | None:
    city = world.city[claim.places[-1]]
    if names := claim.named_engines:
        others = {c.name: tuple(e for e in c.engines if e not in names) for c in world.cities}
        return replace(
            world,
            cities=tuple(replace(c, engines=(*others[c.name], *(names if c is city else ()))) for c in world.cities),
        )
    stock = list(city.cars)
    for cars in claim.cars:
        # Cars that are said to be loaded hold what the city supplies.
        supplied = [cargo for cargo in city.warehouses if cars.loaded and cars.car in (None, world.car_for[cargo])]
        cargo = cars.cargo or next(iter(supplied), None)
        car = cars.car or (world.car_for[cargo] if cargo else None)
        if (
            not isinstance(cars.count, int)
            or car is None
            or (cargo and world.car_for[cargo] != car)
            or (cars.loaded and not cargo)
        ):
            return None
        stock = [*(some for some in stock if (some.car, some.cargo) != (car, cargo)), Cars(car, cargo, cars.count)]
    if not claim.cars:
        return None
    return replace(world, cities=tuple(replace(c, cars=merged(stock)) if c is city else c for c in world.cities))
