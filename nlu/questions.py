"""Questions: their topic follows from the question word, the cue words and the sorts of thing that they mention."""

from collections.abc import Callable
from dataclasses import replace

from domain.constraints import Ban, Hold, OnlyEngines
from domain.meaning import Amend, Edit, Limit, Order, Question, Stock, Topic, Verb, View
from nlu.accounting import weighty
from nlu.clauses import Clause
from nlu.frames import frame_of, roles
from nlu.orders import claimed_time, orders_of
from nlu.words import Word, at

WORK = {"load", "unload", "make", "pick-up", "drop"}
PULLING = {"carry", "wait", "pick-up", "use", "go", "get"}


class Asked:
    """The features of a question, over all of its clauses."""

    def __init__(self, clauses: list[Clause], view: View) -> None:
        self.words = [word for clause in clauses for word in clause.words]
        self.whole = Clause(self.words)
        self.view = view
        groups = [roles(clause, view) for clause in clauses]
        self.roles = [said for group in groups for said in group]
        orders = [
            order for clause, group in zip(clauses, groups, strict=True) for order in orders_of(clause, group, view)
        ]
        self.orders = tuple(order for order in orders if replace(order, marks=()) != Order())
        self.whs = [value for value in self.whole.values("wh") if value != "ask"]
        self.cues = set(self.whole.values("cue"))
        self.verbs = set(self.whole.values("verb"))
        self.marks = {mark for said in self.roles for mark in said.marks}
        self.engines = self.whole.values("engines")
        self.cars = [cars for said in self.roles for cars in said.cars]
        self.real_cars = [
            word.value
            for word in self.words
            if word.tag == "cars" and (not word.value.pronoun or "noun" in word.form or "counted" in word.form)
        ]
        self.cities = self.whole.values("city")
        self.goes = any(order.to or order.via for order in orders) or bool(self.marks & {"back", "home"})
        self.polar = not self.whs and not (
            self.whole.has("wh", "ask")
            and not any(w.tag in ("be", "modal", "do", "have", "lasts", "verb") for w in self.words)
        )
        self.claim = next(filter(None, map(claimed_time, self.roles)), None)
        # "The travel time is three hours" puts a figure forward, though it names a question.
        self.polar |= bool(
            self.claim
            and self.whole.has("be")
            and not any(w.tag == "wh" and w.norm.startswith(("how", "wh")) for w in self.words)
            and not self.wh("where")
        )
        self.can = self.whole.has("modal", "can") or "possible" in self.cues
        self.need = self.whole.has("want", "need") or self.whole.has("modal", "need", "must-we")
        self.deadline = any(order.by for order in orders)
        self.unknown = [word for said in self.roles for word in said.left_over]

    def wh(self, *values: str) -> bool:
        return any(value in self.whs for value in values)

    def cue(self, *values: str) -> bool:
        return not self.cues.isdisjoint(values)

    @property
    def timed(self) -> bool:
        return self.wh("how-long", "when") or self.whole.has("lasts")

    @property
    def any_engine(self) -> bool:
        return any(not engines.names for engines in self.engines)

    @property
    def misfit(self) -> bool:
        return any(c.car and c.cargo and self.view.world.car_for[c.cargo] != c.car for c in self.cars)


def _most(q: Asked) -> bool:
    most = any(cars.count == "max" for cars in q.whole.values("cars")) or q.whole.has("quant", "max")
    shippable = (
        q.wh("how-many") and q.can and (q.goes or q.deadline or "deliver" in q.verbs) and not q.whole.has("be", "is")
    )
    return shippable or (
        most
        and (
            q.goes
            or q.deadline
            or "deliver" in q.verbs
            or not (q.engines or q.verbs or any(c.loaded for c in q.cars) or "car" in q.whole.norm)
        )
    )


def _capacity(q: Asked) -> bool:
    placed = q.goes or q.cities or (any(e.names for e in q.engines) and not (q.wh("how-many") or q.verbs & {"carry"}))
    pulls = bool(q.verbs & PULLING or q.whole.has("have") or q.cue("capacity")) and (
        q.can or q.cue("capacity") or q.whole.has("quant", "max") or any(c.count == "max" for c in q.cars)
    )
    general = bool(
        q.engines
        or q.cue("capacity")
        or any(c.loaded is not None for c in q.cars)
        or "carry" in q.verbs
        or q.wh("how-many")
    )
    limit = (q.cue("capacity") and not q.verbs) or (any(c.count == "max" for c in q.cars) and not q.goes)
    return (
        not placed and not q.timed and (limit or (pulls and general and bool(q.real_cars or q.wh("how-many", "what"))))
    )


def _fits(q: Asked) -> bool:
    paired = (
        any(c.car and c.cargo and c.count in (None, 1) and not c.definite for c in q.cars)
        and not q.cities
        and not q.engines
        and bool(q.verbs - {"send", "deliver"} or q.cue("equals"))
    )
    what_in = (
        q.wh("what", "which")
        and len(q.real_cars) >= 1
        and not q.cities
        and not q.engines
        and bool(q.verbs & {"go", "carry", "wait", "use"} or q.need or q.cue("equals"))
        and not q.cue("route")
    )
    return not q.timed and (
        (q.polar and (q.misfit or paired) and not q.goes and not q.verbs & WORK)
        or (what_in and not q.goes)
        or (q.misfit and not q.goes)
    )


def _ratio(q: Asked) -> bool:
    products = {factory.makes for _, factory in q.view.world.factories()}
    converts = "make" in q.verbs or q.cue("equals") or (q.wh("how-many") and (q.need or q.whole.has("lasts")))
    product = any(c.cargo in products or any(q.view.world.car_for[p] == c.car for p in products) for c in q.real_cars)
    return converts and product and len(q.real_cars) > 1 and (q.wh("how-many") or q.cue("equals"))


def _duration(q: Asked) -> bool:
    about_time = q.cue("time", "late") and bool(q.verbs & WORK or q.whole.norm.count("loading"))
    return q.wh("how-long") or (
        not q.wh("when")
        and (q.whole.has("hours") or q.whole.has("lasts") or about_time)
        and not (q.deadline and q.polar)
    )


def _route(q: Asked) -> bool:
    compares = q.cue("fast", "best", "far") and (
        q.whole.has("prep", "via") or (len(q.cities) > 1 and not q.engines and not q.real_cars)
    )
    how = q.wh("how") and q.goes
    return (
        (
            q.cue("route")
            and not q.timed
            and bool(q.cities or q.wh("which", "what") or (q.cue("fast") and not q.whole.has("be", "is-there")))
            and not (q.can and q.cue("route") and q.real_cars)
        )
        or compares
        or how
    )


def _nearest(q: Asked) -> bool:
    which_engine = (
        q.engines and (q.wh("which", "what") or q.whole.has("link", "or")) and (q.goes or q.cue("fast", "best"))
    )
    return (
        q.cue("near", "far")
        or bool(which_engine)
        or (("same" in q.marks or q.whole.has("quant", "same")) and len(q.cities) > 1)
    )


RULES: tuple[tuple[Topic, Callable[[Asked], object]], ...] = (
    (Topic.OBLIGATIONS, lambda q: q.cue("obligation")),
    (Topic.WHY_SAID, lambda q: q.wh("why") and q.cue("said")),
    (Topic.WHEN, lambda q: q.wh("what") and q.cues == {"time"} and not q.verbs and not q.whole.names_something),
    (Topic.WHY, lambda q: q.wh("why")),
    (Topic.NEAREST, lambda q: q.wh("who") and q.cue("near")),
    (Topic.UNKNOWN, lambda q: q.wh("who")),
    (Topic.LIMITS, lambda q: q.cue("limit") or (q.cue("closed", "down") and not q.verbs)),
    (Topic.RULES, lambda q: q.cue("rules")),
    (
        Topic.GOALS,
        lambda q: (
            (q.cue("goal") and not q.cue("complete", "on-time", "left"))
            or (q.cue("deadline") and q.whs and not q.verbs)
        ),
    ),
    (
        Topic.SUMMARY,
        lambda q: (
            q.cue("summary")
            or (
                q.cues <= {"plan", "step", "part"}
                and (
                    q.cues
                    or (
                        q.engines
                        and q.whole.has("do")
                        and not q.real_cars
                        and not q.verbs
                        and not q.need
                        and not q.whole.has("have")
                    )
                )
                and not q.timed
                and not q.wh("how")
            )
        ),
    ),
    (Topic.SUPPLY, lambda q: q.cue("unlimited")),
    (Topic.SHARE_TRACK, lambda q: q.any_engine and q.polar and (q.cue("track") or "pass" in q.verbs) and not q.cities),
    (
        Topic.ENGINE_STAYS,
        lambda q: q.engines and q.need and q.verbs & {"load", "unload", "make"} and not q.goes and q.polar,
    ),
    (
        Topic.MAY_WAIT,
        lambda q: (
            q.can
            and q.verbs == {"wait"}
            and not q.real_cars
            and not q.claim
            and not any(e.names for e in q.engines)
            and not q.whs
        ),
    ),
    (Topic.MOST, _most),
    (Topic.RATIO, _ratio),
    (
        Topic.ENGINES_NEEDED,
        lambda q: (
            (q.need or (q.whole.has("lasts") and not q.wh("how-long")))
            and q.any_engine
            and not q.goes
            and (q.wh("how-many") or any("counted" in w.form for w in q.words if w.tag == "engines"))
        ),
    ),
    (
        Topic.NEEDS_ENGINE,
        lambda q: (
            q.polar
            and not q.goes
            and not q.cities
            and ((q.need and q.any_engine) or (q.real_cars and q.marks & {"alone", "without"}))
        ),
    ),
    (Topic.FITS, _fits),
    (Topic.CAPACITY, _capacity),
    (
        Topic.SPEED,
        lambda q: (
            q.cue("fast")
            and (q.engines or (q.wh("which") and not q.cue("plan")))
            and not q.cities
            and not q.goes
            and not q.cue("route")
            and not q.timed
        ),
    ),
    (
        Topic.NEIGHBOURS,
        lambda q: q.cue("joined", "track", "direct") and len(q.cities) == 1 and not q.polar and not q.verbs,
    ),
    (
        Topic.TRACK,
        lambda q: (
            q.cue("joined", "track", "direct") and len(q.cities) == 2 and q.polar and not q.claim and not q.engines
        ),
    ),
    (
        Topic.TRACK,
        lambda q: q.polar and q.whole.has("prep", "between") and len(q.cities) == 2 and not q.claim and not q.timed,
    ),
    (Topic.NEAREST, _nearest),
    (
        Topic.WHEN,
        lambda q: (
            q.wh("when")
            or (
                q.cue("fast")
                and not q.cue("route")
                and (not q.polar or len(q.words) == 1)
                and not q.whole.has("prep", "via")
                and len(q.cities) < 2
            )
        ),
    ),
    (Topic.ROUTE, lambda q: _route(q) and not q.wh("how-long")),
    (
        Topic.POSSIBLE,
        lambda q: (
            q.polar and q.can and not q.whole.has("lasts") and (q.goes or q.claim or q.deadline) and not q.cue("left")
        ),
    ),
    (Topic.HOW_LONG, _duration),
    (Topic.FASTER, lambda q: q.cue("fast", "best")),
    (
        Topic.IDLE,
        lambda q: (
            q.engines
            and q.wh("which", "what", "how-many")
            and (q.cue("idle", "available", "left") or q.whole.has("neg"))
            and not q.cities
        ),
    ),
    (Topic.HOW_MANY, lambda q: q.wh("how-many")),
    (Topic.WHERE, lambda q: q.wh("where")),
    (
        Topic.REMAINING,
        lambda q: (q.cue("left") or (q.wh("what") and ("leave" in q.verbs or q.need))) and not q.real_cars,
    ),
    (Topic.WHEN, lambda q: q.polar and (q.claim or q.deadline) and not q.cue("works", "possible")),
    (
        Topic.WORKS,
        lambda q: (
            (q.cue("works", "on-time", "complete", "good", "seem", "late", "bad") and not q.goes)
            or (q.polar and q.deadline and not q.verbs)
        ),
    ),
    (
        Topic.CARRYING,
        lambda q: (
            q.wh("what", "which")
            and (
                q.verbs & {"carry", "wait"}
                or (q.engines and q.whole.has("have"))
                or (
                    q.whole.has("be")
                    and q.engines
                    and not q.cities
                    and (q.engines[0].names or q.engines[0].pick == "the")
                    and "engines" not in q.whole.norm
                )
            )
        ),
    ),
    (Topic.MAP, lambda q: q.cue("cities", "track") and not q.cities and not q.real_cars),
    (
        Topic.CARGOES,
        lambda q: (
            not q.cities
            and not q.engines
            and not q.real_cars
            and (q.cue("kinds") or (not q.polar and ("deliver" in q.verbs or any(c.count == "all" for c in q.cars))))
        ),
    ),
    (
        Topic.CALLS,
        lambda q: (
            q.polar
            and not q.can
            and q.verbs
            and q.verbs <= {"go", "pass", "visit"}
            and q.cities
            and (q.need or any(o.via for o in q.orders) or q.whole.has("do"))
        ),
    ),
    (
        Topic.POSSIBLE,
        lambda q: q.polar and (q.verbs - {"wait", "start"} or q.goes) and not q.whole.has("be", "is-there", "there"),
    ),
    (
        Topic.EXISTS,
        lambda q: q.polar and (q.engines or q.real_cars or q.whole.has("site") or (q.cities and q.whole.has("cars"))),
    ),
    (Topic.WHERE, lambda q: not q.polar and (q.engines or q.real_cars or q.cities or q.whole.has("site"))),
    (Topic.WORKS, lambda q: q.polar and q.can and not q.whole.has("neg")),
)
# These are answered from the rules or the map alone, so a stray word in them does no harm.
STURDY = {
    Topic.HOW_LONG,
    Topic.WHEN,
    Topic.WHY,
    Topic.WHY_SAID,
    Topic.CAPACITY,
    Topic.SUMMARY,
    Topic.GOALS,
    Topic.OBLIGATIONS,
    Topic.SUPPLY,
    Topic.MOST,
    Topic.RATIO,
    Topic.NEAREST,
    Topic.ROUTE,
    Topic.IDLE,
    Topic.NEIGHBOURS,
    Topic.ENGINE_STAYS,
    Topic.SHARE_TRACK,
    Topic.MAY_WAIT,
    Topic.SPEED,
}


def read_question(clauses: list[Clause], supposing: tuple[Edit, ...], view: View) -> Question | list[Word]:
    """The question, or the words that stood in the way."""
    asked = Asked(clauses, view)
    if strange := [
        word
        for word in asked.unknown
        if word.tag == "strange"
        and (word.value != "city" or word.text[:1].isupper() or (not asked.cities and not asked.verbs & WORK))
    ]:
        return strange
    topic = next((topic for topic, fits in RULES if fits(asked)), None)
    grounded = asked.whole.names_something or bool(asked.verbs or asked.cues - {"time"})
    if topic is None and supposing and not asked.unknown:
        topic = Topic.WHAT_IF
    placed = topic in (Topic.EXISTS, Topic.CALLS, Topic.TRACK) and bool(asked.cities) and len(asked.unknown) == 1
    counted = (
        topic in (Topic.WHERE, Topic.HOW_MANY)
        and bool(asked.engines or asked.real_cars)
        and "how much" not in asked.whole.norm
        and (topic is Topic.WHERE or at(asked.words, 1).tag != "unknown")
    )
    colour = topic is Topic.POSSIBLE and not any(
        weighty(c, [w for w in c.words if w.tag == "unknown"]) for c in clauses
    )
    if topic is None or (
        asked.unknown
        and (
            (topic not in STURDY and not (placed or counted or colour))
            or not grounded
            or (len(asked.unknown) > 2 and topic not in (Topic.HOW_LONG, Topic.WHY))
        )
    ):
        return (
            Question(Topic.UNKNOWN)
            if asked.whole.names_something and not (asked.polar and asked.verbs)
            else asked.unknown or asked.words
        )
    return _question(topic, asked, clauses, supposing)


def _question(topic: Topic, asked: Asked, clauses: list[Clause], supposing: tuple[Edit, ...]) -> Question:
    whole = asked.whole
    cues = asked.cues & {"total", "left", "fast", "far", "late", "time", "complete", "on-time", "seem", "direct"}
    cues |= asked.marks & {"each", "same", "alone", "without", "warehouse", "factory", "there"}
    flags = {
        "not": whole.has("neg") and not clauses[0].inverted,
        "or": whole.has("link", "or") or any("or" in clause.links for clause in clauses),
        "than": whole.has("prep", "than"),
        "now": whole.has("adv", "now"),
        "start": "start" in asked.verbs,
        "need": asked.need,
        "hours": whole.has("hours"),
        "same": whole.has("quant", "same") or any("same" in word.form for word in asked.words),
        "later": whole.has("modal", "will") or whole.has("prep", "after") or "then" in whole.norm,
        "leaving": bool(asked.verbs & {"leave", "start"}) and not asked.goes,
        "loading": "loading" in whole.norm,
        "only": "only" in asked.marks,
        "clock": not asked.verbs and not whole.names_something and whole.has("be", "is") and "time" in whole.norm,
        "route": asked.cue("route"),
        "opposed": "reverse" in asked.marks or "pass" in asked.verbs,
        "runs-out": "run" in whole.norm and asked.cue("unlimited"),
        "is-it": clauses[0].inverted
        and not whole.has("be", "is-there")
        and not asked.can
        and any(w.norm.endswith("est") for w in asked.words if w.tag == "cue"),
    }
    cues |= {name for name, holds in flags.items() if holds}
    orders = asked.orders
    if topic is Topic.MOST and (said := [c for c in whole.values("cars") if isinstance(c.count, int) and c.pronoun]):
        orders = (*orders[:-1], replace(orders[-1], cars=(*orders[-1].cars, said[0])))
    if whole.has("site"):
        site = whole.values("site")[0]
        cues.add(site.kind)
        if topic in (Topic.WHERE, Topic.EXISTS, Topic.HOW_MANY) and not asked.real_cars and not asked.engines:
            orders = (Order(cars=_cargo_of(site.cargo), at=next(iter(asked.cities), None)),)
    if topic is Topic.ENGINES_NEEDED:
        orders = (replace(orders[0], engines=asked.engines[0], cars=tuple(asked.real_cars[:1])),)
    if topic is Topic.CAPACITY:
        orders = (Order(cars=tuple(asked.cars)),)
    moment = (
        asked.claim.hours
        if asked.claim and topic in (Topic.WHERE, Topic.HOW_MANY, Topic.EXISTS, Topic.CARRYING)
        else None
    )
    return Question(
        topic, orders, supposing, asked.polar, None if moment is not None else asked.claim, moment, tuple(sorted(cues))
    )


def _cargo_of(cargo: str | None) -> tuple[Stock, ...]:
    return (Stock(cargo=cargo),) if cargo else ()


def continued(question: Question, clause: Clause, view: View) -> Question:
    """A fragment asks the last question again, with what it says in place of the old: "and to Bath?"."""
    said = roles(clause, view)[0]
    new, old = said.order(frame_of(clause).verb), question.about
    if question.supposing and isinstance(question.supposing[-1], Limit) and new.named_engines:
        limits = question.supposing[-1].constraints
        changed = [
            OnlyEngines(new.named_engines)
            if isinstance(c, OnlyEngines)
            else replace(c, engine=new.named_engines[0])
            if isinstance(c, Ban | Hold)
            else c
            for c in limits
        ]
        return replace(question, supposing=(*question.supposing[:-1], Limit(tuple(changed))))
    if question.supposing and not old.places:
        return replace(question, supposing=(*question.supposing, Amend(new)))
    if question.topic in (Topic.WHERE, Topic.HOW_MANY, Topic.EXISTS) and new.to:
        new = replace(new, at=new.to[0], to=())
    if old.origin and not old.to and not new.origin and new.to:
        new = replace(new, origin=new.to[0], to=())
    cars = old.cars
    if new.cars and not (new.cars[0].pronoun and new.cars[0].count is None):
        kept = old.cars[0] if old.cars and old.to else Stock()
        cars = tuple(
            replace(
                c, count=c.count or kept.count, cargo=c.cargo or (None if c.car and c.car != kept.car else kept.cargo)
            )
            for c in new.cars
        )
    elif new.engines and not old.to:
        cars = ()
    merged = Order(
        new.verb if new.verb not in (None, Verb.USE) else old.verb,
        new.engines or (None if new.cars and not old.to else old.engines),
        cars,
        new.origin or (None if new.engines else old.origin),
        new.via or (() if new.to or new.origin else old.via),
        new.to or old.to,
        new.at or old.at,
        depart=old.depart if new.depart is None else new.depart,
        by=new.by or (said.times.get("at") if old.by else None) or old.by,
        marks=old.marks,
    )
    claim = question.claim if "same" in clause.norm else None
    moment = said.times["at"].hours if "at" in said.times and not old.by else question.moment
    return replace(
        question,
        orders=(*question.orders[:-1], merged),
        claim=claim,
        moment=moment,
        polar=question.polar and claim == question.claim,
    )
