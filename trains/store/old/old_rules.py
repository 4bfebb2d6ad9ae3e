"""The seventeen kinds of rule in formats 1 to 3, as those of format 4 that have the same effect."""

from domain.world import World
from trains.turn import Json

# The verb that each forbids, and "field=old field" for its pattern and its window.
FORBIDDING = {
    "ban": "go engine start until",
    "not-carrier": "go engine cargo",
    "avoid": "go to=city engine cargo start until",
    "closed": "use origin=a to=b engine cargo start until",
    "hold": "go engine until",
    "no-arrival": "go to=city until=before",
    "no-departure": "go origin=city until=before",
    "stoppage": "load at=city cargo start until",
    "reserved": "use yard=city car",
}


def rules(old: Json, world: World) -> list[Json]:
    """There are two only for a stoppage of both a city's warehouse and its factory."""
    [(kind, rule)] = old.items()
    if kind == "via":
        pattern = {"verb": "go", "at": rule["city"], "engine": rule.get("engine"), "cargo": rule.get("cargo")}
        return [{"require": {"pattern": pattern}}]
    if kind == "carrier":
        return [{kind: rule | {"engines": [rule["engine"]]}}]
    if kind not in FORBIDDING:
        return [{"end-at" if kind == "round-trip" else kind: rule}]
    verb, *names = FORBIDDING[kind].split()
    fields = {name.split("=")[0]: value for name in names if (value := rule.get(name.split("=")[-1]))}
    # Coupling was free under a ban, so "use" is right only where the engine never runs, or where nothing at all starts.
    if (kind, *fields) in (("ban", "engine"), ("hold", "until")):
        verb = "use"
    window = {name: fields.pop(name) for name in ("start", "until") if name in fields}
    verbs = _work(world, rule["city"], rule.get("cargo")) if kind == "stoppage" else [verb]
    return [{"forbid": {"pattern": {"verb": verb, **fields}, "window": window}} for verb in verbs]


def _work(world: World, name: str, cargo: str | None) -> list[str]:
    city = world.city[name]
    goods = {"load": city.warehouses, "make": tuple(factory.makes for factory in city.factories)}
    return [verb for verb, cargoes in goods.items() if cargoes and cargo in (None, *cargoes)] or ["load"]
