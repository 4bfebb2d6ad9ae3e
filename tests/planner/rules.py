"""Short names for the rules that the tests use most."""

from domain.plan.constraints import Forbid, Require
from domain.plan.patterns import Pattern, Window


def dont(verb="use", start=0, until=None, daily=False, **fields) -> Forbid:
    return Forbid(Pattern(verb, **fields), Window(start, until, daily))


def opens(*gaps: Window, **fields) -> Forbid:
    return Forbid(Pattern(**fields), gaps=gaps)


def ban(engine, start=0, until=None) -> Forbid:
    return dont("use", start, until, engine=engine)


def hold(until, engine=None) -> Forbid:
    return ban(engine, until=until)


def closed(a, b, start=0, until=None, engine=None, cargo=None) -> Forbid:
    return dont("use", start, until, origin=a, to=b, engine=engine, cargo=cargo)


def avoid(city, engine=None, cargo=None, start=0, until=None) -> Forbid:
    return dont("go", start, until, to=city, engine=engine, cargo=cargo)


def no_arrival(city, before) -> Forbid:
    return avoid(city, until=before)


def no_departure(city, before) -> Forbid:
    return dont("go", until=before, origin=city)


def stoppage(city, cargo=None, start=0, until=None) -> Forbid:
    return dont("load", start, until, at=city, cargo=cargo)


def reserved(city, car=None) -> Forbid:
    return dont(yard=city, car=car)


def via(city, engine=None, cargo=None) -> Require:
    return Require(Pattern("go", engine, cargo, at=city))
