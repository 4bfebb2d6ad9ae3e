"""Constraints: what may not be used, where trains may not go, and when."""

from domain.meaning import Delay, Lift, Limit, View
from domain.plan.constraints import (
    Avoid,
    Ban,
    Carrier,
    Closed,
    Constraint,
    Hold,
    MakeAt,
    MaxEngines,
    NoArrival,
    OnlyEngines,
    Reserved,
    RoundTrip,
    Via,
)
from nlu.clause import Clause
from nlu.roles import Roles

ORDINALS = ("first", "second", "third", "fourth", "fifth")


class _Said:
    """The features of a clause that bear on constraints."""

    def __init__(self, clause: Clause, roles: Roles, view: View) -> None:
        self.clause, self.roles, self.view = clause, roles, view
        self.cues = set(clause.values("cue"))
        self.verb = clause.verb.value if clause.verb else None
        self.negated = clause.has("neg") or self.verb == "avoid"
        self.named = tuple(dict.fromkeys(name for e in clause.values("engines") for name in e.names))
        self.cities = tuple(dict.fromkeys(clause.values("city")))
        self.cargo = next((cars.cargo for cars in roles.cars if cars.cargo), None)
        self.goes = bool(roles.places.get("to")) and "track" not in self.cues
        self.it = (
            (view.engine,)
            if view.engine and any(w.tag == "cars" and "it" in w.form.split() for w in clause.words)
            else ()
        )
        self.engines = self.named or self._standing() or self.it
        # In "write it down" and "figure it out" nothing is down or out.
        particle = (
            self.verb not in ("leave", "keep", "wait", "cancel")
            and not clause.has("be")
            and clause.last.norm in ("down", "out")
            and not self.named
        )
        trouble = self.cues & {"down", "closed", "reserved", "out"} and not (self.verb and self.goes) and not particle
        stays = (
            self.verb in ("leave", "keep", "wait")
            and clause.has("adv", "put")
            and not roles.times
            and roles.hours is None
        )
        leaves_out = stays or (
            self.verb in ("leave", "cancel", "drop", "keep", "wait")
            and ("out" in self.cues or ("alone" in roles.marks and not self.cities))
        )
        denied = self.negated and bool(
            self.cues & {"available", "possible", "works"} or self.verb in ("use", "avoid") or clause.has("want")
        )
        grounded = (
            self.negated
            and self.verb in ("carry", "go")
            and bool(self.named)
            and not (self.cities or roles.cars or view.dictating or roles.marks & {"back", "home"})
        )
        self.off = bool(leaves_out or grounded or (not self.negated if trouble else denied))
        freed = self.cues & {"available", "idle"} or ("back" in roles.marks and clause.has("be") and not self.cities)
        allowed = (
            self.verb == "use"
            and (clause.has("modal", "can") or "again" in roles.marks)
            and not roles.marks & {"only", "just"}
        )
        allowed |= (
            clause.has("modal", "can")
            and self.verb in ("go", "pass")
            and not self.goes
            and bool(roles.places.get("via"))
            and (clause.has("we", "you") or clause.has("adv", "instead", "again", "now"))
        )
        self.on = not self.off and bool(
            self.verb == "lift"
            or (trouble and self.negated)
            or (not self.negated and (allowed or (freed and not self.verb)))
        )

    def _standing(self) -> tuple[str, ...]:
        places = [engines.at for engines in self.roles.engines if engines.at]
        return tuple(engine for engine, home in self.view.world.homes.items() if home in places)

    def time(self, *roles: str) -> float | None:
        return next((self.roles.times[role].hours for role in roles if role in self.roles.times), None)

    @property
    def until(self) -> float | None:
        if self.roles.hours is not None:
            return (self.time("from", "at", "after") or self.view.now) + self.roles.hours
        return self.time("until", "by", "depart")


def read_limit(clause: Clause, roles: Roles, view: View) -> Limit | Lift | Delay | None:
    said = _Said(clause, roles, view)
    if lift := _lift(said):
        return lift
    if "late" in said.cues and clause.has("hours") and (roles.engines or said.it):
        return Delay(roles.order(None).engines, clause.values("hours")[0])
    for read in (_tracks, _times, _engines, _places, _cars):
        if constraints := read(said):
            return Limit(tuple(constraints))
    return None


def _lift(said: _Said) -> Lift | None:
    clause = said.clause
    if (said.verb in ("lift", "cancel", "drop") and "limit" in said.cues) or (
        said.verb == "lift" and not clause.names_something
    ):
        number = next((cars.count for cars in said.roles.cars if isinstance(cars.count, int)), None)
        number = number or next(
            (n for word in clause.words for n, name in enumerate(ORDINALS, 1) if name in word.norm.split()), None
        )
        every = any(word.norm.endswith("s") for word in clause.words if word.isa("cue", "limit"))
        return Lift(said.named, said.cities, number or ("all" if every else "last"))
    whichever = any(word.tag == "engines" and {"any", "all"} & set(word.form.split()) for word in clause.words)
    if (
        whichever
        and not said.negated
        and not said.roles.old
        and not said.cities
        and not said.off
        and (said.on or said.verb == "use" or "good" in said.cues)
    ):
        return Lift(which="engines")
    if not said.on or said.roles.times or (said.roles.cars and not said.it) or said.roles.marks & {"only", "just"}:
        return None
    if "track" in said.cues and not said.cities:
        return Lift(which="tracks")
    is_dictation = said.verb == "use" and (said.cities or (clause.has("we", "i") and "again" not in said.roles.marks))
    return Lift(said.named, said.cities) if (said.named or said.cities) and not is_dictation else None


def _tracks(said: _Said) -> list[Constraint]:
    barred = said.off or (said.negated and "track" in said.cues) or ("track" in said.cues and "closed" in said.cues)
    if len(said.cities) != 2 or not barred or (said.named and "track" not in said.cues):
        return []
    start = said.time("from", "after", "at")
    return [Closed(said.cities[0], said.cities[1], said.view.now if start is None else start, said.until)]


def _times(said: _Said) -> list[Constraint]:
    roles = said.roles
    if not roles.times and roles.hours is None:
        return []
    if said.verb == "make" and (time := said.time("at")) is not None:
        fixed = said.clause.has("modal", "need", "should") or said.clause.has("adv", "exactly") or said.clause.has("be")
        products = [
            f.makes
            for _, f in said.view.world.factories()
            if (said.cargo or said.view.cargo) in (None, f.makes, f.takes)
        ]
        return [MakeAt(products[0], time)] if fixed and products else []
    early = said.time("by", "until") if said.negated else said.time("after")
    enters = said.verb in ("arrive", "get", "pass", "deliver") or (
        said.negated and bool(said.cities) and not said.named and not roles.first("origin")
    )
    if enters and early is not None and not said.cargo:
        city = next(iter(said.cities), said.view.city)
        return [NoArrival(city, early)] if city else []
    moves = said.verb in ("leave", "start", "go", "carry", "send", "use") and not said.goes
    held = (
        said.clause.verb is not None
        and said.clause.verb.norm in ("hold", "keep", "held")
        and not said.cities
        and "there" not in roles.marks
    )
    if "track" in said.cues:
        return []  # a closure with one end missing is no late start
    if said.off or (said.negated and moves) or (held and said.engines):
        until = said.until if said.until is not None else said.time("after")
    elif said.cues & {"available", "complete"} and said.engines:
        until = said.time("from", "after", "at", "until")
    elif (
        (said.verb == "start" or (said.verb == "leave" and not said.view.engine))
        and not said.engines
        and not said.cities
        and not roles.cars
    ):
        until = said.time("depart")
    else:
        return []
    return [] if until is None or said.cargo else [Hold(until, engine) for engine in said.engines or (None,)]


def _engines(said: _Said) -> list[Constraint]:
    roles, marks = said.roles, said.roles.marks
    if said.clause.has("adv", "round-trip") or (
        marks & {"home", "back"} and not said.named and any(e.pick == "all" for e in roles.engines) and not said.cities
    ):
        return [] if said.goes else [RoundTrip(engine) for engine in said.named or (None,)]
    sole = (
        marks & {"only", "just"}
        or (said.negated and roles.old and roles.old.engines)
        or (said.clause.has("be") and said.clause.has("prep", "by", "with") and said.verb is not None)
    )
    if (
        sole
        and said.cargo
        and len(said.named) == 1
        and not said.cities
        and said.verb in ("carry", "deliver", "create", "send")
    ):
        return [Carrier(said.cargo, said.named[0])]
    if (
        said.named
        and said.clause.links == {"no"}
        and len(said.clause.words) == 1
        and not (said.view.dictating or said.view.proposal_open)
    ):
        return [Ban(said.named[0])]  # "no E3", where there is nothing for it to correct
    excepted = tuple(name for engines in roles.old.engines for name in engines.names) if roles.old else ()
    if excepted and marks & {"except", "without"} and not said.goes:
        return [OnlyEngines(excepted)] if said.off else [Ban(engine) for engine in excepted]
    if said.off and said.engines and not said.goes and not (roles.cars and not said.it):
        return [Ban(engine) for engine in said.engines]
    may_run = "only" in marks and said.clause.has("modal", "can", "should")
    counters = said.verb in ("carry", "go") and (said.view.proposal_open or may_run) and not roles.cars
    if said.goes or said.negated or not roles.engines or (said.verb not in (None, "use") and not counters):
        return []
    if said.cargo and "for" in marks and len(said.named) == 1:
        return [Carrier(said.cargo, said.named[0])]
    restricts = bool(marks & {"only", "just", "alone"})
    if said.engines and (restricts or (said.view.proposal_open and not roles.old and not said.cities)):
        return [OnlyEngines(said.engines)]
    counted = any(
        word.tag == "engines" and ("counted" in word.form or "single" in word.norm) for word in said.clause.words
    )
    as_means = said.verb == "use" and (
        said.view.proposal_open or (said.clause.verb is not None and said.clause.verb.form == "ing")
    )
    return [MaxEngines(roles.engines[-1].count)] if counted and (restricts or as_means) and not said.cities else []


def _places(said: _Said) -> list[Constraint]:
    roles = said.roles
    if any(not cars.pronoun and not cars.cargo for cars in roles.cars) or roles.times:
        return []
    engine = next(iter(said.named), None)
    passing = (
        said.verb in ("pass", "visit", "avoid")
        or bool(roles.places.get("via"))
        or (said.verb == "go" and not said.engines and not said.cargo)
    )
    if said.cities and not said.goes and (roles.old or roles.places.get("avoid")) and not roles.places.get("via"):
        return (
            [Avoid(city, engine, said.cargo) for city in said.cities]
            if said.verb or said.view.proposal_open or roles.places.get("avoid")
            else []
        )
    if said.cities and (
        (said.negated and passing and not roles.old)
        or (said.off and not said.engines and not roles.engines and not roles.cars)
    ):
        through = roles.places.get("via") or said.cities
        return [] if said.goes and roles.places.get("via") else [Avoid(city, engine, said.cargo) for city in through]
    if not said.goes and not roles.first("origin") and not said.negated and (said.cargo or said.view.proposal_open):
        return [Via(city, engine, said.cargo) for city in roles.places.get("via", ())]
    return []


def _cars(said: _Said) -> list[Constraint]:
    wanted = [
        cars for cars in said.roles.cars if not cars.cargo and "noun" in "".join(w.form for w in said.clause.words)
    ]
    off = said.off or (said.negated and said.verb in ("carry", "pass", "pick-up") and said.view.proposal_open)
    places = [(cars.at or next(iter(said.cities), None), cars.car) for cars in wanted]
    return [Reserved(city, car) for city, car in places if city and off]
