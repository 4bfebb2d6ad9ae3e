"""Goals and steps, and statements about the railway."""

from dataclasses import replace
from itertools import pairwise

from domain.acts import Act, Kind
from domain.constraints import Ban, Constraint, MaxEngines, OnlyEngines, RoundTrip
from domain.meaning import Command, Course, Do, Limit, Meaning, Order, Question, Time, Topic, Verb, View
from nlu.clauses import Clause
from nlu.frames import Roles, frame_of

# Cues that colour an order without changing it. Any other is left over.
HARMLESS = {
    "available",
    "direct",
    "route",
    "trip",
    "fast",
    "near",
    "total",
    "time",
    "left",
    "deadline",
    "last",
    "out",
    "possible",
    "idle",
    "capacity",
    "track",
    "best",
    "goal",
    "on-time",
    "step",
    "part",
    "destination",
}


def orders_of(clause: Clause, groups: list[Roles], view: View) -> list[Order]:
    """The clause's orders. Their verb is None if it has none and its other words do not imply one."""
    return [_order(clause, said, view) for said in groups]


def _order(clause: Clause, said: Roles, view: View) -> Order:
    verb, name = frame_of(clause).verb, clause.verb.value if clause.verb else None
    marks = set(said.marks) | ({"then", "purpose", "meanwhile"} & clause.links)
    obliged = clause.has("modal", "need") or clause.has("want", "need", "want") or "planned" in clause.links
    order = said.order(verb)
    moves = bool(
        order.to or order.via or order.origin or marks & {"back", "home", "reverse", "to-factory", "to-warehouse"}
    )
    if name in ("leave", "get", "carry") and order.cars and not (order.to or order.via or "back" in marks):
        if name == "leave" and _has_object(clause) and not order.origin and not order.engines and order.depart is None:
            verb = Verb.DROP
        elif (name != "leave" and not marks & {"home", "there", "to-factory", "to-warehouse"}) or (
            name == "get" and "there" in marks and not order.by and not order.cars[0].pronoun
        ):
            verb = (
                Verb.LOAD
                if "into" in marks or (clause.verb and clause.verb.norm.startswith("put") and order.cargo)
                else Verb.PICK_UP
            )
    if "of-them" in marks and view.cargo:
        order = replace(order, cars=tuple(replace(cars, cargo=cars.cargo or view.cargo) for cars in order.cars))
    if (
        name == "get"
        and "there" in marks
        and not order.places
        and order.cargo
        and view.city
        and view.city not in view.world.sources(order.cargo)
    ):
        verb, order = Verb.MOVE, replace(order, to=(view.city,))
    if (
        verb is Verb.PICK_UP
        and "purpose" in marks
        and not order.places
        and order.cars
        and all(cars.pronoun and cars.plural for cars in order.cars)
    ):
        order = replace(order, at=view.city)
    if order.engines and order.engines.pick == "fastest" and not order.places and view.city and name == "send":
        order = replace(order, to=(view.city,))
    if name == "get" and order.at and order.cargo and (order.by or (obliged and not view.has_goal)):
        verb, order = Verb.MOVE, replace(order, at=None, to=(order.at,))
    if verb is Verb.USE and order.to:
        verb = Verb.MOVE
    if verb is Verb.DROP and order.cargo and order.by:
        verb, order = Verb.MOVE, replace(order, at=None, to=order.places[-1:])
    arrives = (
        name in ("arrive", "deliver") or name is None or (name in ("get", "go") and bool(order.cars) and not moves)
    )
    due = obliged or clause.has("modal", "should") or clause.has("cue", "deadline") or name == "deliver"
    if (
        (time := said.times.get("at"))
        and (due or clause.has("adv", "exactly") or (order.cargo and order.to))
        and verb in (None, Verb.MOVE)
    ):
        order = replace(order, by=time, not_before=time.hours if clause.has("adv", "exactly") else None)
    elif time and verb in (Verb.LOAD, Verb.UNLOAD, Verb.MAKE) and not clause.has("we") and not clause.links & {"and"}:
        order = replace(order, depart=time.hours)
    elif start := said.times.get("from"):
        order = replace(order, not_before=start.hours, by=said.times.get("until"))
    elif (verb is None or (order.cargo and order.to)) and (until := said.times.get("until")):
        order = replace(order, by=until)
    if name is None and order.cargo and not order.to and order.at and order.by:
        order = replace(order, at=None, to=(order.at,))
    if (
        arrives
        and not order.engines
        and not order.origin
        and not order.via
        and (
            order.by
            or order.not_before
            or "no-deadline" in marks
            or (due and order.cargo)
            or (name is None and due and order.cars and not order.cars[0].car)
        )
    ):
        verb = Verb.WANT if order.cars or not order.to else verb
    if name == "make" and order.by and not order.cargo and obliged:
        verb = Verb.WANT  # "deliveries must be made by noon"
    if (
        "there" in marks
        and verb in (Verb.MOVE, Verb.WANT)
        and name in ("send", "go", "carry", "deliver")
        and not order.to
        and view.city
    ):
        order = replace(order, to=(view.city,))
    if obliged or (clause.has("modal", "should") and name is None):
        marks.add("need")
    if name in ("go", "send") or (clause.verb and clause.verb.norm.startswith("mov")):
        marks.add("goes")
    if (
        clause.verb
        and clause.verb.form == "past"
        and clause.has("be", "is")
        and order.cars
        and not order.cars[0].definite
    ):
        marks.add("passive")
    if name in ("deliver", "start"):
        marks.add(name)
    return replace(order, verb=verb, marks=tuple(sorted(marks)))


def _has_object(clause: Clause) -> bool:
    tags = [word.tag for word in clause.words if word.tag != "adv"]
    return ("verb", "cars") in pairwise(tags)


def side_limits(said: Roles) -> list[Constraint]:
    """Constraints that ride on a goal: "with just one engine, ship...", "...without E1"."""
    limits: list[Constraint] = []
    if said.old and said.marks & {"without", "except"}:
        limits += [Ban(name) for engines in said.old.engines for name in engines.names]
    if (
        said.marks & {"only", "just"}
        and said.engines
        and any(cars.cargo and not cars.definite for cars in said.cars)
        and said.places.get("to")
    ):
        engines = said.engines.pop()
        limits.append(OnlyEngines(engines.names) if engines.names else MaxEngines(engines.count))
    return limits


def is_statement(clause: Clause) -> bool:
    """Whether the clause says how things are, and not what is to be done."""
    if (
        clause.has("be", "is")
        and clause.verb
        and clause.verb.norm == "delivered"
        and not clause.names_something
        and not clause.has("modal")
    ):
        return True
    if clause.has("lasts"):
        return not clause.verb or clause.has("prep", "from") or not clause.has("city")
    if (clause.has("adv", "back") and clause.has("city") and clause.has("be", "be")) or clause.has(
        "cue", "destination"
    ):
        return False
    if clause.verb:
        staying = clause.verb.value == "wait" and clause.verb.form != "base" and not clause.has("engines")
        return staying and clause.has("cars") and not clause.has("modal")
    stative = clause.has("be") or (
        clause.has("have")
        and clause.has("we")
        and not clause.has("modal", "let")
        and not (clause.has("modal", "will") and clause.has("engines"))
    )
    stative = stative or (clause.has("have") and clause.words[0].tag == "city")
    wanted = (
        clause.has("want")
        or clause.has("modal", "need", "should")
        or clause.has("cue", "deadline")
        or clause.has("adv", "no-deadline")
    )
    time_given = clause.has("have") and (clause.has("hours") or clause.has("prep", "until", "by"))
    headed = (
        clause.has("prep", "to", "for")
        and clause.has("cars")
        and clause.has("city")
        and not clause.has("hours")
        and not clause.has("clock")
    )
    return (stative and not wanted and not time_given and not headed and not clause.has("be", "there")) or (
        clause.has("be", "there") and not clause.has("adv", "no-deadline") and "to be" not in clause.words[0].norm
    )


def read_statement(clause: Clause, said: Roles) -> list[Act[Meaning]]:
    order = said.order(None)
    time = said.times.get("at")
    if (
        time
        and not clause.names_something
        and (clause.has("adv", "now") or clause.has("cue", "time"))
        and not clause.has("modal")
    ):
        return [
            Act(Kind.INFORM, Command(Do.SET_CLOCK, time.hours % 12 if time.period and time.hours == 12 else time.hours))
        ]
    if (
        clause.has("neg")
        or not clause.names_something
        or said.times
        or said.hours
        or set(clause.values("cue")) - HARMLESS
    ):
        return []
    return [Act(Kind.INFORM, Question(Topic.EXISTS, (order,), polar=True))]


def order_acts(clause: Clause, orders: list[Order], limits: list[Constraint]) -> list[Act[Meaning]]:
    """An imperative is a request. "We must..." is literally a statement, and indirectly a suggestion."""
    if clause.has("adv", "round-trip"):
        orders = [*orders, Order(Verb.MOVE, marks=("back",))] if orders[-1].engines else orders
        limits += [] if orders[-1].marks == ("back",) else [RoundTrip()]
    commands = clause.has("modal", "please") or not (
        clause.has("we") or clause.has("modal") or clause.has("want", "need", "want")
    )
    kind = Kind.REQUEST if commands and (clause.verb or not orders[0].cargo) else Kind.SUGGEST
    contents: list[Meaning] = [*([Limit(tuple(limits))] if limits else []), Course(tuple(orders))]
    literal = kind is Kind.SUGGEST and (clause.has("modal", "need") or clause.has("want", "need", "want"))
    return [
        *([Act[Meaning](Kind.INFORM, contents[-1])] if literal else []),
        *(Act(kind, content) for content in contents),
    ]


def claimed_time(said: Roles) -> Time | None:
    return said.times.get("at") or said.times.get("until") or (Time(said.hours) if said.hours is not None else None)
