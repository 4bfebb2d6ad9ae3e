"""`tell`: breakdowns, delays, the time, and corrections of the map."""

from dataclasses import replace

from domain.binding import spoken_times
from domain.binding.bound import Bound
from domain.binding.engines import which_engine
from domain.changes import bans
from domain.commands import Command
from domain.descriptions import Engines, Place, Stock
from domain.notes import note
from domain.plan.edits import Delay, Refusal
from domain.plan.running import advanced
from domain.plan.steps import WORK
from domain.plan.times import exact
from domain.plan.timetable import merged
from domain.verbs import WINDOW
from domain.world import Cars, City, World
from domain.world.limits import MAX_CARS, MAX_ENGINES


def out(b: Bound) -> None:
    _set_clock(b)
    if _is_held_back(b):
        return late(b.hand_to(b.command.without("at", "time").turned("tell", "late")))
    if b.command.has("engine") and (not b.command.has("from", "to") or _is_between(b)):  # they say where it happened
        b = b.hand_to(b.command.without("at", "time", "from", "to"))
    if not _withdraw(b):
        bans.forbid(b, "out")
    b.finish()


def _is_held_back(b: Bound) -> bool:
    """Whether an engine is stuck for some hours in the city that, by the plan, it has just left."""
    command, now = b.command, b.draft.plan.now
    moves = [move for engine in command.engines() for move in b.draft.view.timetable.moves(engine)]
    timed = {argument.role for argument in command.plain.without("time").arguments} == {"engine", "at", "hours"}
    return timed and any(move.start < now < move.end and move.step.at == command.city("at") for move in moves)


def _is_between(b: Bound) -> bool:
    """Whether the engine is on that track now."""
    now, ends = b.draft.plan.now, set(b.command.cities("from", "to"))
    moves = [move for engine in b.command.engines() for move in b.draft.view.timetable.moves(engine)]
    return b.draft.running and any(m.start < now < m.end and ends == {m.step.at, m.step.to} for m in moves)


def _withdraw(b: Bound) -> bool:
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


def late(b: Bound) -> None:
    draft = b.draft
    _set_clock(b)
    hours, city = b.hours("hours"), b.city("at")
    cargoes = [cars.cargo or draft.focus.cargo for cars in b.all(Stock, "cars")]
    engines = b.engines() or (tuple(draft.world.homes) if b.command.has("engine") else ())
    if not (engines or cargoes):
        there = (event for event in draft.view.timetable.events if event.step.at == city)
        worked = [event.step.cargo for event in there if event.step.action in WORK]
        engines, cargoes = ((), worked[:1]) if worked else (draft.focus.engines, [])
    if not (engines or any(cargoes)):
        raise which_engine(draft.world.homes)
    draft.take_up_proposal()
    moves = [move for engine in engines for move in draft.view.timetable.moves(engine)]
    due = [move.end for move in moves if move.end >= draft.plan.now and city in (None, move.step.to)]
    if due and not hours and (arrival := b.time("until")):
        hours = max(0, arrival - due[0])
    if not hours:
        raise Refusal(note("how-late"), asks="hours")
    if engines and not all(any(move.carries(cargo) for move in moves) for cargo in cargoes):
        b.refuse("cars")
    for delay in [Delay(hours, engine, at=city) for engine in engines] or [
        Delay(hours, None, c, city) for c in cargoes
    ]:
        draft.make(delay)
    draft.tell(note("delay-noted", what=engines or cargoes, hours=hours))
    draft.attend(engines=engines or draft.focus.engines)


def clock(b: Bound) -> None:
    if not b.command.has("time"):
        raise Refusal(note("what-time"), asks="time")
    _set_clock(b)


def _set_clock(b: Bound) -> None:
    draft, said = b.draft, b.said("time")
    if said is None:
        return
    now, time = draft.plan.now, spoken_times.moment(draft.plan.now, said)
    if time < now or (now % 24 and time // 24 > now // 24 and time - now > 12 and not getattr(said, "day", True)):
        # An hour that has passed today is a correction, and not the same hour tomorrow.
        time = time if time < now else time - 24
        if draft.plan.begun or time < draft.world.start:
            raise Refusal(note("time-is-already", time=now))
    draft.put(advanced(draft.view, time) if draft.running else replace(draft.plan, now=time))
    draft.proposal = None
    if b.command.verb == "clock" and time == now:
        draft.tell(note("time-is", time=time))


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
