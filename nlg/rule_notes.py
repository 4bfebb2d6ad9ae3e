"""A rule as a note. Its words are put together from the templates for its parts."""

from domain.notes import Note, note
from domain.plan.constraints import Aim, Constraint, EndAt, Forbid, Require
from domain.plan.patterns import ALWAYS, Pattern, Window

WORK = ("load", "unload", "make")


def rule_note(rule: Constraint) -> Note:
    if isinstance(rule, Forbid):
        return _forbid(rule)
    if isinstance(rule, Require):
        return _require(rule.pattern)
    if isinstance(rule, Aim):
        return note(f"Aim-{rule.least}")
    if isinstance(rule, EndAt):
        ending = note(
            "EndAt",
            who=rule.engine or note("each-engine"),
            where=note("at-city" if rule.city else "at-home", city=rule.city),
        )
        return ending if rule.by is None else note("goal-by", what=ending, time=rule.by)
    given = [name for name in ("engine", "to") if getattr(rule, name, None)]
    return note("-".join([type(rule).__name__, *given]), **vars(rule))


def _phrase(*parts: object) -> Note:
    return note("phrase", parts=[part for part in parts if part])


def _hours(window: Window) -> Note | None:
    start, until = (
        (window.start % 24, window.until and (window.until % 24 or 24))
        if window.daily
        else (window.start, window.until)
    )
    topic = "window-both" if until and (start or window.daily) else "window-until" if until else "window-start"
    hours = note(topic, start=start, until=until) if start or until else None
    return note("window-daily", window=hours) if hours and window.daily else hours


def _forbid(rule: Forbid) -> Note:
    gaps = [_hours(gap) for gap in rule.gaps]
    if gaps and rule.window == ALWAYS and (opened := _opened(rule.pattern)):
        return note("open-hours", what=opened, hours=gaps)
    ban = _phrase(_ban(rule.pattern), _hours(rule.window))
    return note("ban-except", ban=ban, hours=gaps) if gaps else ban


def _place(pattern: Pattern, prefix: str) -> Note | None:
    if pattern.origin and pattern.to:
        return note(f"{prefix}-track", origin=pattern.origin, to=pattern.to)
    city = pattern.origin or pattern.to
    return (
        note(f"{prefix}-tracks", city=city) if city else note(f"{prefix}-city", city=pattern.at) if pattern.at else None
    )


def _opened(pattern: Pattern) -> Note | None:
    if pattern.verb in WORK and not pattern.engine:
        return _work(pattern, "open-work")
    if pattern.verb != "use" or pattern.yard or _load(pattern):
        return None
    if place := _place(pattern, "open"):
        return None if pattern.engine else place
    return note("open-engine" if pattern.engine else "open-all", engine=pattern.engine)


def _load(pattern: Pattern) -> object:
    if pattern.cargo or pattern.car:
        return pattern.cargo or note("empties" if pattern.loaded is False else "load-cars", car=pattern.car)
    return None if pattern.loaded is None else note("load-loaded" if pattern.loaded else "load-light")


def _work(pattern: Pattern, topic: str) -> Note:
    act = _phrase(note(f"passive-{pattern.verb}"), pattern.at and note("at-city", city=pattern.at))
    return note(topic if _load(pattern) else f"{topic}-any", what=_load(pattern), act=act)


def _ban(pattern: Pattern) -> Note:
    load, engine = _load(pattern), pattern.engine
    if pattern.yard:
        closure = note("ban-yard", car=pattern.car, city=pattern.yard)
        return note("ban-by-some", closure=closure, train=engine) if engine else closure
    if pattern.verb == "use" and (closure := _place(pattern, "ban")):  # type: ignore[assignment]
        train = _phrase(engine, load and note("with-load" if engine else "trains-with", what=load))
        return note("ban-to-some", closure=closure, train=train) if engine or load else closure
    if pattern.verb == "use" and not engine and pattern.loaded is None:
        return note(
            "ban-cargo" if pattern.cargo else "ban-cars" if pattern.car else "ban-all",
            cargo=pattern.cargo,
            car=pattern.car,
        )
    if pattern.verb in WORK and not engine:
        return _work(pattern, "ban-work")
    return note("ban-engine" if engine else "ban-any", engine=engine, act=_act(pattern, load))


def _act(pattern: Pattern, load: object) -> Note:
    plain, city = pattern.engine is not None, pattern.origin or pattern.to or pattern.at
    if pattern.verb not in ("go", "use"):
        return _phrase(
            note(f"act-{pattern.verb}", what=load or note("load-any"), plain=plain), city and note("at-city", city=city)
        )
    if not city:
        return note("act-pull" if load else "act-run", what=load, plain=plain)
    way = "track" if pattern.origin and pattern.to else "leave" if pattern.origin else "enter" if pattern.to else "call"
    return _phrase(
        note(f"act-{way}", origin=pattern.origin, to=pattern.to, city=city, plain=plain),
        load and note("with-load", what=load),
    )


def _require(pattern: Pattern) -> Note:
    if pattern == Pattern(engine=pattern.engine):
        return note("require-engine", engine=pattern.engine)
    train = pattern.engine or (f"the {pattern.cargo}" if pattern.cargo else "a load")
    if pattern.origin and pattern.to:
        return note("require-track", train=train, origin=pattern.origin, to=pattern.to)
    return note("require-call", train=train, city=pattern.at or pattern.to or pattern.origin)
