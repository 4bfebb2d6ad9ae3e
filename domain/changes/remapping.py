"""Corrections of the map: what a city starts with, and how long a track takes."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.commands import Command
from domain.descriptions import Engines, Place, Stock
from domain.notes import note
from domain.plan.edits import Refusal
from domain.plan.times import exact
from domain.plan.timetable import merged
from domain.verbs import WINDOW
from domain.world import Cars, City, World
from domain.world.limits import MAX_CARS, MAX_ENGINES


def withdraw(b: Bound) -> bool:
    """Some of a yard's cars that are out for good are taken off the map, since a ban does not count."""
    cars = b.command.one(Stock, "cars")
    name = cars and (cars.at or b.command.city("at"))
    if not (cars and name and cars.number) or cars.cargo or b.command.has("engine", *WINDOW.split()):
        return False
    there = [some for some in b.draft.world.city[name].cars if cars.fits(some)]
    if len(there) != 1 or there[0].count <= cars.number:
        return False
    left = Stock(there[0].car, there[0].cargo, there[0].count - cars.number)
    restocked = b.hand_to(Command("tell", "be").adding("cars", left).adding("at", Place(name)))
    be(restocked)
    return True


def track(b: Bound) -> None:
    """A new running time, both ways and all day."""
    draft, a, z = b.draft, b.city("from"), b.city("to")
    if not (a and z):
        raise Refusal(note("ask-ends"), asks="to" if a else "from")
    if z not in draft.world.neighbours[a]:
        raise Refusal(note("no-track", city=a, to=z))
    was, shift = draft.world.neighbours[a][z], (b.hours("more") or 0) - (b.hours("less") or 0)
    if b.hours("old") not in (None, was):
        draft.tell(note("run", origin=a, city=z, hours=was))
    if not (b.command.has("hours") or shift):
        raise Refusal(note("what-running-time", origin=a, to=z, was=was), asks="hours")
    hours = exact(was + shift if shift else b.hours("hours") or 0)
    if hours < 1 / 60:
        raise Refusal(note("running-time-too-short"))
    if any({step.at, step.to} == {a, z} for step in draft.plan.begun):  # the past would be rewritten
        raise Refusal(note("track-in-use", origin=a, to=z))
    if hours != was:
        tracks = tuple(replace(t, hours=hours) if {t.a, t.b} == {a, z} else t for t in draft.world.tracks)
        draft.put(draft.plan, replace(draft.world, tracks=tracks))
        draft.tell(note("running-time", origin=a, to=z, hours=hours, was=was))


def be(b: Bound) -> None:
    """The stock as the day began. Whether to take the speaker's word has been settled before this."""
    draft, world = b.draft, b.draft.world
    name = b.city("at") or next((cars.at for cars in b.command.cars if cars.at), None)
    if name is None:
        raise Refusal(note("which-place"), asks="at")
    gone, city = b.flag("opposite"), world.city[name]
    b.values("old", "anew")
    for wanted in b.all(Engines, "engine"):
        names = wanted.names or (city.engines if gone else _new_engines(world, wanted.count or 1))
        left = {c.name: tuple(engine for engine in c.engines if engine not in names) for c in world.cities}
        left[name] += () if gone else names
        world = replace(world, cities=tuple(replace(c, engines=left[c.name]) for c in world.cities))
    for cars in b.all(Stock, "cars"):
        stocked = {old: _restocked(world, world.city[old], cars, True) for old in b.command.cities("old")}
        stocked[name] = _restocked(world, world.city[name], cars, gone)
        world = replace(world, cities=tuple(stocked.get(c.name, c) for c in world.cities))
    if len(world.homes) > MAX_ENGINES or sum(cars.count for c in world.cities for cars in c.cars) > MAX_CARS:
        raise Refusal(note("world-too-large"))
    in_use = any(
        step.at in (name, *b.command.cities("old")) or step.engine in b.command.engines() for step in draft.plan.begun
    )
    if in_use or any(stop.engine and stop.engine not in world.homes for stop in draft.plan.stops):
        raise Refusal(note("has-begun", city=name))
    draft.put(draft.plan, world)
    draft.tell(
        note("map-changed", city=name, things=[*world.city[name].engines, *world.city[name].cars] or ["nothing"])
    )


def _new_engines(world: World, count: int) -> tuple[str, ...]:
    names = (f"E{number}" for number in range(len(world.homes) + 1, 2 * MAX_ENGINES + 2))
    return tuple(name for name in names if name not in world.homes)[:count]


def _restocked(world: World, city: City, cars: Stock, gone: bool) -> City:
    if gone or cars.count == 0:
        return replace(city, cars=tuple(some for some in city.cars if not cars.fits(some)))
    # Cars that are said to be loaded hold what the city supplies.
    supplied = [cargo for cargo in city.warehouses if cars.loaded and cars.car in (None, world.car_for[cargo])]
    cargo = cars.cargo or next(iter(supplied), None)
    kinds = {some.car for some in city.cars}
    car = world.car_for[cargo] if cargo else cars.car or (kinds.pop() if len(kinds) == 1 else None)
    if cars.number is None or car is None or (cars.loaded and not cargo):
        raise Refusal(note("how-many-there", city=city.name), asks="cars")
    others = [some for some in city.cars if cars.more or (some.car, some.cargo) != (car, cargo)]
    return replace(city, cars=merged([*others, Cars(car, cargo, cars.number)]))
