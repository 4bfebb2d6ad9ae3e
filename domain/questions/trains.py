"""`pull` and `job`: what each engine has, and does."""

from math import ceil, inf

from domain.binding.bound import Bound
from domain.descriptions import Engines, Stock
from domain.notes import note
from domain.plan.constraints import LoadLimit
from domain.plan.moment import train_of
from domain.plan.projection import Projection
from domain.questions import happenings
from domain.questions.scene import Answer, Scene
from domain.questions.whereabouts import MOST_TOLD, engines_at, moment_of
from domain.world import Cars


def pull(scene: Scene, b: Bound) -> Answer:
    (view, time), mood = moment_of(scene, b), b.command.mood
    described, stocks, city = b.all(Engines, "engine"), b.all(Stock, "cars"), b.city("at")
    vague = all(w.pick == "any" or (not w.names and not scene.focus.engines) for w in described)
    engines, wanted = () if vague else b.engines(), stocks[0] if stocks else Stock()
    engines = engines or (scene.focus.engines if mood == "what" and not described else ())
    placed = b.command.has("time", "at")
    if not engines and (mood == "which" or placed):
        view = scene.full
        engines = tuple(
            e for e in view.world.homes if any(any(map(wanted.fits, m.cars)) for m in view.timetable.moves(e))
        )
    capacity = _capacity(scene, engines, stocks)
    moving = [engine for engine in engines if view.timetable.moves(engine) or view.timetable.train(engine)]
    in_general = mood in ("whether", "how-many") and not (moving or placed or (engines and wanted.cargo))
    if mood == "can" or in_general:
        b.refuse("time")
        return capacity
    if time is not None:
        b.refuse("at")
    moment = scene.plan.now if time is None and scene.running and not city else time
    if time is None and moment is not None and not any(_train(view, e, wanted, city, moment) for e in engines):
        moment = None  # it has no cars yet, so it is those to come that are meant
    trains = {engine: _train(view, engine, wanted, city, moment) for engine in engines}
    has = "train-will-have" if moment is None and not scene.focus.dictating else "train-has"
    notes = [note(has if cars else "train-empty", engine=engine, cars=cars) for engine, cars in trains.items()]
    counts = [sum(cars.count for cars in train if wanted.fits(cars)) for train in trains.values()]
    holds = any(count and wanted.number in (None, 1, count) for count in counts)
    if (
        (mood in ("what", "how-many") and not (placed or scene.focus.dictating))
        or (wanted.number or 0) > 1
        or not (moving or holds)
    ):
        notes += capacity.notes[:1]
    missed = () if holds or wanted.pronoun or not any(trains.values()) else ("cars",)
    return Answer(notes or [note("no-engine-has")], holds, engines=engines, unmatched=missed)


def _train(view: Projection, engine: str, wanted: Stock, city: str | None, time: float | None) -> tuple[Cars, ...]:
    """At the time; or else on its last move there, or with such cars; or else at the end."""
    moves = [move for move in view.timetable.moves(engine) if city in (None, move.step.at, move.step.to)]
    moves = [move for move in moves if any(map(wanted.fits, move.cars))] or moves
    if time is None and (city or (moves and (wanted.cargo or not view.timetable.train(engine)))):
        return moves[-1].cars if moves else ()
    return train_of(view.world, view.timetable.events, engine, inf if time is None else time)


def _capacity(scene: Scene, engines: tuple[str, ...], stocks: tuple[Stock, ...]) -> Answer:
    limits = scene.plan.bare.limits(LoadLimit)
    own = [rule for rule in limits if rule.engine in (None, *engines)]
    most = min([scene.world.max_loaded_cars, *(rule.count for rule in own)])
    special = next((rule for rule in own if rule.engine and rule.count == most), None)
    loaded = sum(cars.number or 0 for cars in stocks if cars.loaded is not False)
    notes = [
        note("limit-noted", limits=[special]) if special else note("rule-capacity", most=most),
        *(note("limit-noted", limits=[rule]) for rule in limits if rule not in own),
    ]
    notes += [note("engines-needed", count=ceil(loaded / most), most=most)] * (loaded > most)
    return Answer(notes, loaded <= most, engines=engines)


def job(scene: Scene, b: Bound) -> Answer:
    view, time = scene.full, b.time("time")
    engines, stocks = b.engines(), b.all(Stock, "cars")
    rows = list(happenings.journeys(view, stocks[0] if stocks and not stocks[0].pronoun else None, None, None))
    rows = [row for row in rows if time is None or row.start <= time < row.end]
    rows = [row for row in rows if row.end > scene.plan.now or not scene.running]
    busy = [engine for row in rows for engine in row.engines]
    idle = [engine for engine in engines or view.world.homes if engine not in busy]
    notes = [note("idle", engines=idle)] if idle else [] if engines else [note("none-idle")]
    for row in (row for row in rows if not engines or row.engines[0] in engines):
        hauls = [
            haul for haul in happenings.journeys(view, Stock(loaded=True), None, None) if haul.engines == row.engines
        ]
        hauls = [haul for haul in hauls if time is None or haul.start <= time < haul.end]
        notes.append(row.fact(scene.supposed))
        notes += [
            note("carries", engines=haul.engines, cars=haul.cars, city=haul.path[-1])
            for haul in hauls or [row] * (time is None)
            if haul.cars
        ]
    if time is not None and engines:
        notes = [*engines_at(scene, view, engines, (), time).notes, *notes]
    return Answer(notes[:MOST_TOLD], not idle, engines=engines or tuple(idle))
