"""From the clause of a question to the queries that may answer it, the likeliest first."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Literal

from domain.meaning import Clause, Part, Place, Stock, Time
from domain.query import Query
from domain.resolve.engines import described
from domain.resolve.goals import loads
from domain.resolve.referents import best, slots
from domain.resolve.resolution import Resolution
from domain.resolve.shunting import ACTIONS
from domain.resolve.times import time_in

PLACES = ("from", "via", "to", "at")


def queries(r: Resolution, clause: Clause) -> Iterator[Query]:
    if clause.has("most") or (clause.force == "which" and clause.has("first", "last")):
        yield from _ranked(r, clause)
    if clause.frame in ACTIONS:
        stock = next((replace(cars, loaded=None) for cars in loads(clause) if not cars.pronoun), None)
        city = clause.city(*PLACES) or (stock.at if stock else None)
        engines = (*_engines(r, clause), *[None] * (not clause.named_engines))
        yield Query("work", engines, city, stock, ACTIONS[clause.frame])
    elif clause.frame in READERS:
        yield from READERS[clause.frame](r, clause)


def continued(last: Clause, fragment: Clause) -> Clause:
    """ "And from Bath?" asks the last question again, with its values in the place of those of the same kind."""
    kept = list(last.slots)
    for new in fragment.slots:
        alike = [n for n, old in enumerate(kept) if type(old.value) is type(new.value) and old in last.slots]
        same = [n for n in alike if kept[n].role == new.role] or (alike[-1:] if new.role != "via" else [])
        if same:
            kept[same[0]] = replace(new, role=kept[same[0]].role)
        else:
            kept.append(new)
    return replace(last, slots=tuple(kept))


def _engines(r: Resolution, clause: Clause) -> tuple[str, ...]:
    """Those that the question names or describes; all, if it asks which or says nothing."""
    wanted, every = clause.engines, list(r.world.homes)
    if clause.named_engines or wanted is None or (clause.force in ("which", "how-many") and wanted.pick != "it"):
        return clause.named_engines or tuple(every)
    if wanted.pick == "it" or (wanted.pick == "the" and not (wanted.at or wanted.cargo or wanted.number)):
        return r.focus.engines or tuple(every)
    if wanted.pick in ("any", "all") and not wanted.at:
        return tuple(every)
    return described(r, replace(wanted, pick="all") if wanted.at else wanted, every, clause)


def _things(clause: Clause) -> Stock | None:
    return next((cars for cars in loads(clause) if not cars.pronoun or cars.loaded is not None), None)


def moment_of(r: Resolution, clause: Clause) -> float | None:
    said = clause.one(Time, "time", "start", "by")
    if said:  # a question may be about the past, so the day's own hour comes first
        today = said.day is None and r.world.start <= said.hours and r.plan.now < 24
        return said.hours if today else time_in(r, clause, "time", "start", "by")
    if clause.cued("begin"):
        return r.world.start
    return inf if clause.cued("left") or clause.has("after") or r.supposing else time_in(r, clause, "time")


def _ranked(r: Resolution, clause: Clause) -> Iterator[Query]:
    """Superlatives and comparisons."""
    most = (clause.cued("most") and not clause.cued("near")) or clause.has("last")
    top: Literal["most", "least"] = "most" if most else "least"
    stock, cities = _things(clause), clause.cities(*PLACES, "than")
    rivals = clause.named_engines + clause.names("than")
    engines = rivals if len(rivals) > 1 else r.view.flat.usable_engines(r.world)
    if clause.frame in ("wait", "job", "pull", "due") or (clause.cued("running") and not cities):
        property = {"wait": "waiting", "pull": "load", "due": "slack"}.get(clause.frame, "running")
        yield Query(property, tuple(g.id for g in r.plan.goals) if property == "slack" else engines, reduction=top)
    elif clause.frame == "track" and not cities and clause.has("at"):
        yield Query("neighbours", tuple(r.world.city), reduction=top)
    elif clause.frame == "track" and not cities:
        yield Query("way", tuple((track.a, track.b) for track in r.world.tracks), reduction=top)
    elif clause.frame == "be" and not clause.cued("distance") and not clause.engines:
        among = cities if len(cities) > 1 else tuple(r.world.city)
        yield Query("stock", among, stock=stock, moment=moment_of(r, clause), reduction=top)
    elif clause.force in ("which", "where", "whether", "what") and not clause.has("via"):
        yield from _nearest(r, clause, engines, top)


def _nearest(r: Resolution, clause: Clause, engines: tuple[str, ...], top: Literal["most", "least"]) -> Iterator[Query]:
    stock, cities = _things(clause), clause.cities(*PLACES, "than")
    goals = tuple(goal.id for goal in r.plan.goals)
    cargoes = (clause.cargo, *(goal.cargo for goal in r.plan.goals))
    sources = [city for cargo in cargoes if cargo for city in r.world.sources(cargo)]
    of_engines = clause.engines and (len(clause.named_engines) != 1 or clause.force == "whether")
    if of_engines or clause.cued("who") or not (cities or stock or clause.cued("distance")):
        kinds = [cars.car for cars in clause.all(Stock, "cars", *PLACES)]
        yards = [city.name for city in r.world.cities if any(cars.car in kinds for cars in city.cars)]
        hub = next(iter((*cities, *(sources if clause.cargo else yards))), None)
        if not clause.cued("distance"):
            first = Query("arrival", engines, hub) if clause.engines else Query("delivery", goals)
            yield replace(first, reduction=top)
        yield Query("reach", engines, hub or next(iter(sources), r.focus.city), reduction=top)
        return
    # The city that is named alone in its role is the one that the others are measured from.
    alone = [clause.cities(role)[0] for role in ("from", "to", "at") if len(clause.cities(role)) == 1]
    standing = [r.view.path(engine)[-1] for engine in clause.named_engines or r.focus.engines]
    hub = next(iter(standing if clause.named_engines else (*alone, r.focus.city, *standing)), None)
    options = tuple(city for city in cities if city != hub)
    if clause.frame == "move" and len(clause.cars) > 1:
        yield Query("delivery", goals, reduction=top)
    if stock or len(options) != 1:
        yield Query("distance", options or tuple(r.world.city), hub, stock, reduction=top)


def _be(r: Resolution, clause: Clause) -> Iterator[Query]:
    stock, moment = _things(clause), moment_of(r, clause)
    cities = clause.cities(*PLACES) or tuple(c for c in (stock and stock.at, clause.engines and clause.engines.at) if c)
    pronoun = stock is None and any(cars.definite and not cars.plural for cars in clause.cars) and bool(r.focus.engines)
    if (clause.engines or pronoun) and stock is None:
        reduction: Literal["count", "list"] = "count" if clause.force == "how-many" else "list"
        engines = r.focus.engines if pronoun else clause.named_engines
        engines = engines or (tuple(r.world.homes) if cities else _engines(r, clause))
        yield Query("place", engines, next(iter(cities), None), moment=moment, reduction=reduction)
    elif clause.named_engines:
        yield Query("load", clause.named_engines, stock=stock, moment=moment)
    elif stock or clause.force == "how-many" or (clause.cars and not cities):
        yield Query("stock", cities or tuple(r.world.city), stock=stock, moment=moment, reduction="sum")
    elif cities:
        yield Query("contents", cities, moment=moment)


def _pull(r: Resolution, clause: Clause) -> Iterator[Query]:
    city = next(reversed(clause.cities(*PLACES)), None)
    yield Query("load", _engines(r, clause), city, _things(clause), moment=moment_of(r, clause))


def _wait(r: Resolution, clause: Clause) -> Iterator[Query]:
    leaving = clause.force == "when" or clause.has("start", "time") or clause.cued("leave")
    city = clause.city("from", "at")
    for engines in _in_turn(r, clause):
        if leaving:
            yield Query("departure", engines, city, _things(clause))
        else:
            yield Query("waiting", engines, city, reduction="sum")


def _in_turn(r: Resolution, clause: Clause) -> list[tuple[str, ...]]:
    """With no engine named, the one in focus is meant if it fits, and else any."""
    in_focus = [r.focus.engines] if r.focus.engines and not clause.engines and clause.force != "which" else []
    every = [] if clause.named_engines else [tuple(r.world.homes)]
    return [*in_focus, _engines(r, clause), *every]


def _move(r: Resolution, clause: Clause) -> Iterator[Query]:
    stock, to = _things(clause), next(iter(clause.cities("to", "at")[-1:]), None)
    timed = clause.force in ("when", "how-long") or clause.has("time", "by", "hours") or clause.cued("past")
    if clause.cued("leave") and not to:
        yield from _wait(r, clause)
    elif clause.force == "how-long" and clause.cued("running") and not to:
        yield Query("running", _engines(r, clause), reduction="sum")
    ways = _ways(r, clause)
    of_the_plan = (clause.force == "when" or clause.has("time")) and (clause.engines or stock or r.dictating)
    if ways and (clause.has("from") or len(clause.cities("to")) > 1) and not of_the_plan:
        yield from ways
    if timed and not clause.named_engines and (stock or clause.has("ref")):
        of_cargo = [replace(slot, value=Part(every=True, cargo=clause.cargo)) for slot in slots(clause, "cars")]
        goals = best(r, r.plan.goals, slots(clause, "to", "ref") + of_cargo)
        yield Query("delivery", tuple(goal.id for goal in goals))
    if not clause.has("via", "not", "start", "back") or not timed:
        city = to or clause.city("via")
        for engines in _in_turn(r, clause):
            yield Query("arrival" if timed else "route", engines, city, stock if clause.cargo else None)
    if not clause.cargo and (clause.force == "how" or not (clause.engines or r.dictating)):
        yield from ways


def _ways(r: Resolution, clause: Clause) -> list[Query]:
    """The way between the cities named, or each of the ways compared. The city in focus fills a missing end."""
    starts, ends, via = clause.cities("from"), clause.cities("to", "at"), clause.cities("via")
    standing = [r.world.homes[e] if r.view.path(e)[-1:] == ends else r.view.path(e)[-1] for e in clause.named_engines]
    if len(starts) > 1 and not (ends and clause.cued("or")):
        starts, ends = starts[:1], (*starts[1:], *ends)
    if not starts and len(ends) > 1 and not standing:
        starts, ends = ends[:1], ends[1:]
    starts = starts or tuple(filter(None, [*standing, r.focus.city]))[:1]
    ends = ends or tuple(filter(None, [r.focus.city]))
    compared = clause.cued("or") or clause.has("than", "most")
    vias: list[tuple[str, ...]] = [(city,) for city in (*via, *clause.cities("than"))] if compared and via else [via]
    vias += [()] * (compared and len(vias) == 1 and bool(via))
    back = clause.has("back") and clause.has("from") and clause.has("to") and clause.slots[-1].role == "back"
    targets = [(end,) for end in ends] if compared else [ends]
    ways = [
        (a, *by, *to, *[a] * back)
        for a in starts
        for by in vias
        for to in targets
        if to and (a != to[-1] or by or len(to) > 1)
    ]
    query = Query("way", tuple(ways), moment=time_in(r, clause, "start"), avoid=clause.cities("not"))
    return [replace(query, reduction="least") if compared else query] if ways else []


def _track(r: Resolution, clause: Clause) -> Iterator[Query]:
    cities = clause.cities(*PLACES)
    if len(cities) == 1:
        yield Query("neighbours", cities)
    yield from _ways(r, clause) if cities else ()


def _due(r: Resolution, clause: Clause) -> Iterator[Query]:
    if clause.force == "how-long":
        particular = clause.cargo or clause.one(Place, "to")
        goals = best(r, r.plan.goals, slots(clause, "to", "cars", "ref")) if particular else r.plan.goals
        yield Query("slack", tuple(goal.id for goal in goals))


def _use(r: Resolution, clause: Clause) -> Iterator[Query]:
    reduction: Literal["count", "list"] = "count" if clause.force == "how-many" else "list"
    yield Query("route", _engines(r, clause), clause.city(*PLACES), _things(clause), reduction=reduction)


READERS = {"be": _be, "pull": _pull, "wait": _wait, "move": _move, "track": _track, "due": _due, "use": _use}
