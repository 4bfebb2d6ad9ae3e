"""A few readable words for the content of an act, for the discourse-context panel and for logs."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from domain.meaning import Amend, Command, Course, Delay, Drop, Keep, Lift, Limit, Order, Question, Stock, Swap, Trouble
from domain.notes import Note, Offer
from domain.world import World
from nlg import clock, generate, realise


def _stock(cars: Stock) -> str:
    return (
        " ".join(str(part) for part in (cars.count, cars.car, cars.cargo, cars.at and f"at {cars.at}") if part) or "it"
    )


def _order(order: Order) -> str:
    engines = " ".join(order.named_engines) or ("engine" if order.engines else "")
    places = [
        ("from", order.origin),
        *(("via", c) for c in order.via),
        *(("to", c) for c in order.to),
        ("at", order.at),
    ]
    parts = [order.verb, engines, *map(_stock, order.cars), *(f"{word} {city}" for word, city in places if city)]
    return " ".join(filter(None, [*parts, f"by {clock(order.by.hours)}" if order.by else ""]))


def gloss(act: Act[Any], world: World) -> str:
    match act.content:
        case Course(orders):
            return "; ".join(map(_order, orders))
        case Question(topic, orders):
            return f"{topic} {'; '.join(map(_order, orders))}".strip()
        case Amend(new, old):
            return f"change {_order(old)} to {_order(new)}" if _order(old) else f"change to {_order(new)}"
        case Drop(what):
            return f"drop {_order(what)}"
        case Limit(constraints):
            return "; ".join(realise(constraint, world) for constraint in constraints)
        case Swap(engines) | Keep(engines) | Lift(engines):
            return f"{type(act.content).__name__.lower()} {' '.join(engines)}".strip()
        case Delay(_, hours):
            return f"delay {hours:g} h"
        case Command(do):
            return str(do)
        case Trouble(_, words):
            return f'"{words}"'
        case Offer(notes=notes, question=question):
            return realise(notes[-1] if notes else question, world)
        case (Note("dispatched", facts), *_):
            return f"every goal, by {clock(dict(facts)['time'])}"
        case (Note(), *_) as notes:
            return generate([replace(act, kind=Kind.INFORM, content=notes[:2])], world)
    return ""
