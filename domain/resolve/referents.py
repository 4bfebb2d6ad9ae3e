"""From a description to the parts of the plan that it means. There is one ranking, in `best`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from domain.meaning import CHANGING, Clause, Engines, Part, Place, Slot, Span, Stock, Time, Value
from domain.notes import note
from domain.plan.edits import Refusal
from domain.plan.parts import Limit, Stop, Work
from domain.plan.steps import Goal
from domain.resolve.resolution import Resolution

Referent = Goal | Stop | Work | Limit
P = TypeVar("P", bound=Referent)
Traits = set[tuple[str, object]]
NOUNS = {"order": Goal, "stop": Stop, "limit": Limit}


def best(r: Resolution, pool: Sequence[P], must: Iterable[Slot] = (), may: Iterable[Slot] = ()) -> list[P]:
    """The parts that rank first: none, one, or several that nothing tells apart.

    1. A part has all that `must` says of it; "the second" counts those that do.
    2. It has the most of what `may` says.
    3. It was spoken of most recently.
    4. Of stops and work, it was said last. Goals and constraints that still tie are all given.
    """
    needed, wanted = said([slot.value for slot in must]), said([slot.value for slot in may])
    fitting = [part for part in pool if needed <= traits(r, part)]
    described = next((slot.value for slot in must if isinstance(slot.value, Part)), Part())
    if described.every:
        return fitting
    if described.number:
        alike = [part for part in fitting if type(part) is type(min(fitting, key=lambda other: _age(r, other)))]
        return alike[described.number - 1 : described.number] if described.number > 0 else alike[-1:]
    ranks = {part.id: (-len(wanted & traits(r, part)), _age(r, part)) for part in fitting}
    first = [part for part in fitting if ranks[part.id] == min(ranks.values())]
    steps = [part for part in first if isinstance(part, Stop | Work)]
    return [max(steps, key=lambda part: part.id)] if steps else first


def the(found: Sequence[P]) -> P:
    """The one referent. With several it asks which, and with none it says so."""
    if len(found) > 1:
        options = [part.rule if isinstance(part, Limit) else part for part in found]
        raise Refusal(note("which-one", options=options), asks="ref")
    if not found:
        raise Refusal(note("not-in-plan"))
    return found[0]


def parts(r: Resolution, kind: type[P]) -> list[P]:
    """The plan's parts of one kind. An engine's work at its start has a stop, but nobody calls that one."""
    starts = {calls[0].stop for calls in r.view.calls.values()}
    stops = [stop for stop in r.plan.stops if stop.engine and stop.id not in starts]
    every: list[Referent] = [*r.plan.goals, *stops, *(w for stop in r.plan.stops for w in stop.work), *r.plan.limits]
    return [part for part in every if isinstance(part, kind)]


def _age(r: Resolution, part: Referent) -> int:
    return next((age for age, ids in enumerate(r.focus.recent) if part.id in ids), len(r.focus.recent))


def slots(clause: Clause, *roles: str) -> list[Slot]:
    return [slot for slot in clause.slots if slot.role in roles]


def said(values: Iterable[Value]) -> Traits:
    return {(name, fact) for value in values for name, fact in _said(value) if fact is not None}


def names_in(slots: Iterable[Slot]) -> Traits:
    """The cities and engines that are said."""
    return {trait for trait in said(slot.value for slot in slots) if trait[0] == "name"}


def _said(value: Value) -> Iterator[tuple[str, object]]:
    if isinstance(value, Stock):
        count = value.count if isinstance(value.count, int) else None
        yield from {"car": value.car, "cargo": value.cargo, "number": count, "name": value.at}.items()
    elif isinstance(value, Part):
        yield from {"kind": NOUNS.get(value.noun or ""), "name": value.city, "cargo": value.cargo}.items()
    elif isinstance(value, Engines):
        yield from (("name", name) for name in value.names)
    elif isinstance(value, Place):
        yield "name", value.city
    elif isinstance(value, Time | Span):
        yield "number", value.hours % 12 or 12


def traits(r: Resolution, part: Referent) -> Traits:
    """All that can be said of a part. A bare number may be its count or its hour."""
    facts = dict(vars(part.rule if isinstance(part, Limit) else part))
    if isinstance(part, Work):
        stop = r.plan.stop(part.id)
        facts |= {"city": stop.city, "engine": stop.engine, "count": part.count or r.view.unsaid.get(part.id)}
    found: Traits = {("kind", type(part)), ("cargo", facts.get("cargo")), ("number", facts.get("count"))}
    found.add(("car", facts.get("car") or r.world.car_for.get(facts.get("cargo") or "")))
    names = [facts.get(key) for key in ("to", "city", "engine", "a", "b")]
    names += [*facts.get("via", ()), *facts.get("engines", ())]
    times = [facts.get(key) for key in ("by", "not_before", "leave", "start", "until", "before", "time", "hours")]
    found |= {("name", name) for name in names}
    return found | {("number", time % 12 or 12) for time in times if time is not None}


def located(r: Resolution, clause: Clause) -> Clause:
    """The clause with a city for "there" and "the factory", and a name for "the engine at Avon" if one fits."""

    def locate(slot: Slot) -> Iterator[Slot]:
        value = slot.value
        if isinstance(value, Place) and not value.city and value.kind != "home":
            bound = [goal.to for goal in r.plan.goals if goal.cargo == clause.cargo and goal.to and not r.dictating]
            asks = slot.role == "to" and clause.force not in CHANGING and len(bound) == 1
            city = (bound[0] if asks else r.focus.city) if value.kind == "there" else _site(r, value, clause)
            if city and not (value.kind == "there" and slot.role != "to" and r.dictating):
                yield replace(slot, value=replace(value, city=city))
        elif isinstance(value, Part) and slot.role == "cars":
            yield Slot("ref", value, slot.words)
        elif isinstance(value, Engines) and value.at and not value.names and slot.role != "engine":
            there = tuple(engine for engine, home in r.world.homes.items() if home == value.at)
            yield replace(slot, value=replace(value, names=there))
        elif isinstance(value, Time) and value.day is None and clause.cued("tomorrow"):
            yield replace(slot, value=replace(value, day="tomorrow"))
        else:
            yield slot

    cues = ("there",) * any(place.kind == "there" for place in clause.all(Place, "at", "from"))
    return replace(clause, slots=tuple(new for slot in clause.slots for new in locate(slot)), cues=clause.cues + cues)


def _site(r: Resolution, place: Place, clause: Clause) -> str | None:
    world = r.world
    cargoes = [cargo for cargo in (place.cargo, clause.cargo, r.focus.cargo, *(g.cargo for g in r.plan.goals)) if cargo]
    if place.kind == "factory":
        sites = [city for cargo in cargoes for city, f in world.factories() if cargo in (f.makes, f.takes)]
        return next(iter(sites or [city for city, _ in world.factories()]), None)
    raw = [f.takes for cargo in cargoes for _, f in world.factories(cargo)]
    sites = [city for cargo in (*cargoes, *raw) for city in world.sources(cargo)]
    return next(iter(sites), None) if place.kind == "warehouse" else None
