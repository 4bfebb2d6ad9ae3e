"""`tell`: breakdowns, delays and the time."""

from dataclasses import replace

from domain.binding import spoken_times
from domain.binding.bound import Bound
from domain.binding.engines import which_engine
from domain.changes import bans
from domain.changes.remapping import withdraw
from domain.descriptions import Stock, Time
from domain.notes import note
from domain.plan.constraints import Forbid
from domain.plan.edits import AddLimit, Delay, LiftLimit, Refusal
from domain.plan.patterns import Pattern, Window
from domain.plan.running import advanced
from domain.plan.steps import WORK, Step

JUST_NOW = 3  # hours. A time that passed so lately is not meant as its next coming round.


def out(b: Bound) -> None:
    _set_clock(b)
    if _is_held_back(b):
        late(b.hand_to(b.command.without("at", "time").turned("tell", "late")))
        return
    if b.command.has("engine") and (not b.command.has("from", "to") or _is_between(b)):  # they say where it happened
        b = b.hand_to(b.command.without("at", "time", "from", "to"))
    if not withdraw(b):
        bans.forbid(b, "out")
    b.finish()


def _under_way(b: Bound) -> list[Step]:
    """The moves that the command's engines are making now."""
    moves = (move for engine in b.command.engines() for move in b.draft.view.timetable.moves(engine))
    return [move.step for move in moves if move.start < b.draft.plan.now < move.end]


def _is_held_back(b: Bound) -> bool:
    """Whether an engine is stuck for some hours in the city that, by the plan, it has just left."""
    timed = {argument.role for argument in b.command.plain.without("time").arguments} == {"engine", "at", "hours"}
    return timed and any(move.at == b.command.city("at") for move in _under_way(b))


def _is_between(b: Bound) -> bool:
    """Whether the engine is on that track now."""
    ends = set(b.command.cities("from", "to"))
    return b.draft.running and any(ends == {move.at, move.to} for move in _under_way(b))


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
    if isinstance(said, Time) and not said.day and 0 < now + said.period - time <= JUST_NOW and draft.plan.begun:
        if b.command.verb != "clock":
            return  # it is when the thing happened, a little while ago
        raise Refusal(note("time-is-already", time=now))
    if time < now or (now % 24 and time // 24 > now // 24 and time - now > 12 and not getattr(said, "day", True)):
        # An hour that has passed today is a correction, and not the same hour tomorrow.
        time = time if time < now else time - 24
        if draft.plan.begun or time < draft.world.start:
            raise Refusal(note("time-is-already", time=now))
    holds = [draft.make(AddLimit(ban)) for ban in _kept_back(b, time)] if draft.running else []
    draft.put(advanced(draft.view, time) if draft.running else replace(draft.plan, now=time))
    for hold in holds:
        draft.make(LiftLimit(hold))
    draft.proposal = None
    if b.command.verb == "clock" and time == now:
        draft.tell(note("time-is", time=time))


def _kept_back(b: Bound, time: float) -> list[Forbid]:
    """An engine that this line says has failed in a city must not be run on out of it as the clock moves."""
    failures = [c for c in (b.command, *b.draft.later) if c.form == ("tell", "out") and not c.has("start", "from")]
    return [
        Forbid(Pattern("go", engine), Window(move.start, time))
        for failure in failures
        for engine in failure.engines()
        for move in b.draft.view.timetable.moves(engine)
        if move.step.at == failure.city("at") and not move.step.begun and move.start < time < move.end
    ]
