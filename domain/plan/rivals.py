"""Which rules a new one takes the place of: those that it contradicts, and those that it wholly covers."""

from dataclasses import replace
from math import inf

from domain.plan.constraints import (
    Aim,
    Carrier,
    Constraint,
    EndAt,
    Forbid,
    LoadLimit,
    MakeAt,
    MaxEngines,
    OnlyEngines,
    Precedes,
    Require,
)
from domain.plan.patterns import Pattern
from domain.plan.times import is_late, less


def supersedes(new: Constraint, old: Constraint, now: float) -> bool:
    return new == old or _revises(new, old, now) or _defeats(new, old, now) or _defeats(old, new, now)


def _revises(new: Constraint, old: Constraint, now: float) -> bool:
    """Of two rules of one kind."""
    match new, old:
        case (OnlyEngines(), OnlyEngines()) | (MaxEngines(), MaxEngines()) | (Aim(), Aim()):
            return True
        case Forbid(), Forbid():
            spent = not old.closed(now)  # it stays, to explain the past
            covered = not less(old.closed(now), new.closed(now)) or _reverses(new, old, now)
            return not spent and _covers(new.pattern, old.pattern) and covered
        case Carrier(), Carrier():
            clash = None in (new.to, old.to) and not {*new.engines} & {*old.engines}
            return new.cargo == old.cargo and (new.to == old.to or clash)
        case LoadLimit(), LoadLimit():
            return new.engine == old.engine or (new.engine is None and new.count <= old.count)
        case EndAt(), EndAt():
            stricter = new.city == old.city and old.by is not None and (new.by is None or is_late(new.by, old.by))
            return new.engine == old.engine or (new.engine is None and not stricter)
        case MakeAt(), MakeAt():
            return new.cargo == old.cargo
        case Precedes(), Precedes():
            return old.then in (None, new.first) and new.then in (None, old.first)
    return False


def _reverses(new: Forbid, old: Forbid, now: float) -> bool:
    """Whether each holds exactly when the other does not, as when "from" was taken for "until"."""
    free, closed = less([(now, inf)], new.closed(now)), old.closed(now)
    return bool(free) and not less(free, closed) and not less([(max(now, start), end) for start, end in closed], free)


def _defeats(ban: Constraint, wish: Constraint, now: float) -> bool:
    """Whether the one leaves no way to do what the other asks for."""
    match wish:
        case Require(pattern):
            return _rules_out(ban, pattern, now)
        case Carrier(cargo, engines, to):
            return all(_rules_out(ban, Pattern("go", engine, cargo, to=to), now) for engine in engines)
        case OnlyEngines(engines) if isinstance(ban, Forbid):
            return all(_rules_out(ban, Pattern("go", engine), now) for engine in engines)
    return False


def _rules_out(ban: Constraint, move: Pattern, now: float) -> bool:
    if isinstance(ban, OnlyEngines):
        return move.engine not in (None, *ban.engines)
    if not isinstance(ban, Forbid) or not ban.lasts(now) or ban.pattern.verb not in ("go", "use"):
        return False
    anywhere = replace(move, origin=None, to=None, at=None)
    alike = [anywhere, *[move] * (ban.pattern.verb == "use" or move.verb == "go" or not move.origin)]
    return any(_covers(ban.pattern, replace(other, verb=ban.pattern.verb)) for other in alike)


def _covers(wide: Pattern, narrow: Pattern) -> bool:
    """The same verb and place, for as many engines and cars."""
    opened = {name: None for name in ("engine", "cargo", "car", "loaded", "yard") if getattr(wide, name) is None}
    narrow = replace(narrow, **opened)  # type: ignore[arg-type]
    return wide == narrow or (wide.verb == "use" and wide == replace(narrow, origin=narrow.to, to=narrow.origin))
