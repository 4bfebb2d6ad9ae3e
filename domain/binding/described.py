"""The patterns that a command describes. Each holds one engine, one cargo and one place, so there may be several."""

from itertools import product
from typing import Any, cast

from domain.binding.bound import Bound
from domain.descriptions import Place, Stock
from domain.notes import note
from domain.plan.edits import Refusal
from domain.plan.patterns import EventVerb, Pattern
from domain.plan.projection import count_of
from domain.world import World

Fields = dict[str, Any]
PLACED = ("origin", "to", "at", "yard")  # the fields of a pattern that hold a city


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
        if fields["verb"] not in ("go", "use"):  # a warehouse or a factory is on no track
            b.refuse("from", "to")
        fields |= {"loaded": None} if fields.get("cargo") else {}
        found.append(Pattern(**fields))
    return list(dict.fromkeys(found))


def _stocks(b: Bound, verb: str) -> list[Fields]:
    world, found = b.draft.world, list[Fields]()
    loads = b.all(Stock, "with")  # cars whose cargo is named apart are the cars of that cargo
    for cars in (*loads, *(cars for cars in b.all(Stock, "cars") if cars.cargo or not loads)):
        yard = cars.at or b.command.city("at")
        every = yard and count_of(world.city[yard].cars, cars.car, cars.cargo) == cars.number
        if (cars.number or 1) > 1 and not (cars.definite or every):  # a pattern does not count
            b.refuse("cars")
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
        b.refuse("from", "to", "at", "via")
        return [{"to" if verb == "go" else "at": city} for city in world.city if city not in spared]
    if b.command.has("via") and (origins or ends):  # they only say which journey must keep out of the city
        b.draft.tell(note("wider-ban", ends=(*origins, *ends)))
        return found
    if not (origins and ends):
        return found + [{"origin": city} for city in origins] + [{"to": city} for city in ends]
    for a, z in zip(origins, ends, strict=True) if len(origins) == len(ends) else product(origins, ends):
        if z not in world.neighbours[a]:
            raise Refusal(note("no-track", city=a, to=z))
        found.append({"origin": a, "to": z})
    return found


def cities_of(pattern: Pattern) -> list[str]:
    return [city for name in PLACED if (city := getattr(pattern, name))]


def product_of(world: World, *cargoes: str) -> str:
    """What a factory makes, where these are named as what comes out of it and what goes in."""
    factories = sorted((factory for _, factory in world.factories()), key=lambda factory: factory.makes not in cargoes)
    for factory in factories:
        if set(cargoes) <= {factory.makes, factory.takes}:
            return factory.makes
    handled = {cargo for factory in factories for cargo in (factory.makes, factory.takes)}
    if strange := [cargo for cargo in cargoes if cargo not in handled]:
        raise Refusal(note("not-made", cargo=strange[0]))
    raise Refusal(note("not-one-factory", cargoes=list(dict.fromkeys(cargoes))))
