"""The patterns that a command describes. Each holds one engine, one cargo and one place, so there may be several."""

from itertools import product
from typing import Any, cast

from domain.binding.bound import Bound
from domain.descriptions import Place, Stock
from domain.notes import note
from domain.plan.edits import Refusal
from domain.plan.patterns import EventVerb, Pattern
from domain.world import World

Fields = dict[str, Any]


def patterns(b: Bound, verb: str) -> list[Pattern]:
    """`verb` may also be "deliver", which is a train's arrival, or "out", under which a cargo is its source."""
    world = b.draft.world
    own = cast(EventVerb, {"deliver": "go", "out": "use"}.get(verb, verb))
    spared = b.engines("not")
    engines = b.engines() or (tuple(engine for engine in world.homes if engine not in spared) if spared else ())
    light: Fields = {"loaded": False} if b.flag("light") else {"loaded": True} if verb == "deliver" else {}
    stocks, places = _stocks(b, verb) or [{}], _places(b, own) or [{}]
    found, crews = [], [engine for engine in engines if engine not in spared]
    for engine, stock, place in product(crews or (None,), stocks, places):
        fields: Fields = {"verb": own, "engine": engine, **light, **stock, **place}
        if fields["verb"] == "use" and fields.get("car") and not fields.get("cargo") and "at" in fields and not engine:
            fields["yard"] = fields.pop("at")
        fields |= {"loaded": None} if fields.get("cargo") else {}
        found.append(Pattern(**fields))
    return list(dict.fromkeys(found))


def _stocks(b: Bound, verb: str) -> list[Fields]:
    world, found = b.draft.world, list[Fields]()
    stocks = b.all(Stock, "with") or b.all(Stock, "cars")
    b.all(Stock, "cars")
    for cars in stocks:
        cargo = cars.cargo or (b.draft.focus.cargo if cars.pronoun and cars.definite and cars.count != "all" else None)
        if cargo and verb == "out":
            found += _sites(world, Place(cars.at, "city", cargo))
        elif cargo:
            found.append({"cargo": cargo} | ({"at": cars.at} if cars.at else {}))
        else:
            where = {"yard" if verb in ("use", "out") else "at": cars.at} if cars.at else {}
            found.append({"car": cars.car, "loaded": None if cars.at else cars.loaded} | where)
    return found + [fields for site in b.all(Place, "cars") for fields in _sites(world, site)]


def _sites(world: World, site: Place) -> list[Fields]:
    """A warehouse or a factory, as the work that it does."""
    made = [f.makes for _, f in world.factories() if site.cargo == f.makes]
    made += [f.makes for _, f in world.factories() if site.cargo == f.takes and site.kind == "factory"]
    where = {"at": site.city} if site.city else {}
    if site.cargo is None:
        return [{"verb": "make" if site.kind == "factory" else "load"} | where]
    stored = bool(world.warehouses(site.cargo)) and not (site.kind == "factory" and made)
    if not (stored or made):
        return [{"cargo": site.cargo} | where]
    return [{"verb": "load", "cargo": site.cargo} | where] if stored else [{"verb": "make", "cargo": made[0]} | where]


def _places(b: Bound, verb: str) -> list[Fields]:
    world = b.draft.world
    origins, ends, ats = b.cities("from"), b.cities("to"), b.cities("at")
    found: list[Fields] = [{"to": city} for city in b.cities("via")] + [{"at": city} for city in ats]
    if spared := b.cities("not"):
        return [{"to" if verb == "go" else "at": city} for city in world.city if city not in spared]
    if not (origins and ends):
        return found + [{"origin": city} for city in origins] + [{"to": city} for city in ends]
    if found and b.command.has("via"):  # the ends only say which journey must keep out of the city
        return found
    for a, z in zip(origins, ends, strict=True) if len(origins) == len(ends) else product(origins, ends):
        if z not in world.neighbours[a]:
            raise Refusal(note("no-track", city=a, to=z))
        found.append({"origin": a, "to": z})
    return found
