"""Orders: goals and steps. The verb's frame gives the roles; what they hold then settles the kind of order."""

from dataclasses import replace
from itertools import pairwise

from domain.acts import Act, Kind
from domain.meaning import Course, Limit, Meaning, Order, Verb, View
from domain.plan.constraints import Ban, Constraint, MaxEngines, OnlyEngines, RoundTrip
from nlu.clause import Clause
from nlu.roles import Roles, frame_of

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
    order = replace(said.order(frame_of(clause).verb), marks=_marks(clause, said))
    order = _referring(_frame_name(clause), _taking(clause, order), view)
    return _as_want(clause, _timed(clause, said, _delivering(clause, order, view)))


def _frame_name(clause: Clause) -> str | None:
    return clause.verb.value if clause.verb else None


def _obliged(clause: Clause) -> bool:
    return clause.has("modal", "need") or clause.has("want", "need", "want") or "planned" in clause.links


def _due(clause: Clause) -> bool:
    return (
        _obliged(clause)
        or clause.has("modal", "should")
        or clause.has("cue", "deadline")
        or clause.has("verb", "deliver")
    )


def _marks(clause: Clause, said: Roles) -> tuple[str, ...]:
    verb, name = clause.verb, _frame_name(clause)
    shades = {
        "need": _obliged(clause) or (clause.has("modal", "should") and not verb),
        "goes": name in ("go", "send") or (verb and verb.norm.startswith("mov")),
        "passive": verb and verb.form == "past" and clause.has("be", "is") and said.cars and not said.cars[0].definite,
        "deliver": name == "deliver",
        "start": name == "start",
    }
    return tuple(
        sorted(said.marks | ({"then", "purpose", "meanwhile"} & clause.links) | {s for s in shades if shades[s]})
    )


def _taking(clause: Clause, order: Order) -> Order:
    """With cars and nowhere to go, "leave" drops them, and "take" or "get" picks them up."""
    name, marks = _frame_name(clause), set(order.marks)
    if not clause.verb or not order.cars or order.to or order.via or "back" in marks:
        return order
    if name == "leave":
        has_object = ("verb", "cars") in pairwise(word.tag for word in clause.words if word.tag != "adv")
        departs = order.origin or order.engines or order.depart is not None
        return replace(order, verb=Verb.DROP) if has_object and not departs else order
    standing_there = name == "get" and "there" in marks and not order.by and not order.cars[0].pronoun
    if name in ("get", "carry") and (standing_there or not marks & {"home", "there", "to-factory", "to-warehouse"}):
        fills = "into" in marks or (clause.verb.norm.startswith("put") and order.cargo)
        return replace(order, verb=Verb.LOAD if fills else Verb.PICK_UP)
    return order


def _referring(name: str | None, order: Order, view: View) -> Order:
    """ "A boxcar of them", "there", and what is left unsaid in "send the faster one"."""
    if "of-them" in order.marks and view.cargo:
        order = replace(order, cars=tuple(replace(cars, cargo=cars.cargo or view.cargo) for cars in order.cars))
    if view.city is None or order.to:
        return order
    if "there" in order.marks:
        # One gets cargo at its source, and gets it to anywhere else.
        brings = name == "get" and not order.places and order.cargo and view.city not in view.world.sources(order.cargo)
        if brings or (name in ("send", "go", "carry", "deliver") and order.verb is Verb.MOVE):
            return replace(order, verb=Verb.MOVE, to=(view.city,))
    if order.places:
        return order
    if (
        order.verb is Verb.PICK_UP
        and "purpose" in order.marks
        and order.cars
        and all(c.pronoun and c.plural for c in order.cars)
    ):
        return replace(order, at=view.city)
    return (
        replace(order, to=(view.city,))
        if name == "send" and order.engines and order.engines.pick == "fastest"
        else order
    )


def _delivering(clause: Clause, order: Order, view: View) -> Order:
    """Cargo that is to be somewhere by a time is to go there, whatever the verb."""
    gets = clause.has("verb", "get") and (order.by or (_obliged(clause) and not view.has_goal))
    if order.cargo and ((gets and order.at) or (order.verb is Verb.DROP and order.by)):
        return replace(order, verb=Verb.MOVE, at=None, to=order.places[-1:])
    return replace(order, verb=Verb.MOVE) if order.verb is Verb.USE and order.to else order


def _timed(clause: Clause, said: Roles, order: Order) -> Order:
    """ "At nine" is a deadline for a goal and a start for work. In "I get to Bath at nine" it only reckons."""
    time, start, until = (said.times.get(role) for role in ("at", "from", "until"))
    exact, ships = clause.has("adv", "exactly"), bool(order.cargo and order.to)
    if time and order.verb in (None, Verb.MOVE) and (_due(clause) or exact or ships):
        return replace(order, by=time, not_before=time.hours if exact else None)
    if (
        time
        and order.verb in (Verb.LOAD, Verb.UNLOAD, Verb.MAKE)
        and not clause.has("we")
        and "and" not in clause.links
    ):
        return replace(order, depart=time.hours)
    if start:
        return replace(order, not_before=start.hours, by=until)
    return (
        replace(order, by=until) if until and (order.verb is None or ships or clause.has("verb", "arrive")) else order
    )


def _as_want(clause: Clause, order: Order) -> Order:
    """An arrival that is due, with no engine and no route, can only be a goal."""
    name, marks = _frame_name(clause), set(order.marks)
    if name is None and order.cargo and order.by and order.at and not order.to:
        order = replace(order, at=None, to=(order.at,))
    if name == "make" and order.by and not order.cargo and _obliged(clause):
        return replace(order, verb=Verb.WANT)  # "deliveries must be made by noon"
    heads_somewhere = order.to or marks & {"back", "home", "reverse", "to-factory", "to-warehouse"}
    arrives = name in (None, "arrive", "deliver") or (name in ("get", "go") and order.cars and not heads_somewhere)
    dated = order.by or order.not_before or "no-deadline" in marks
    wanted = _due(clause) and (order.cargo or (name is None and order.cars and not order.cars[0].car))
    routed = order.engines or order.origin or order.via or (order.to and not order.cars)
    return replace(order, verb=Verb.WANT) if arrives and (dated or wanted) and not routed else order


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
