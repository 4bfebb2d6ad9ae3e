"""A query, and the rows that it reads."""

from dataclasses import dataclass
from typing import Any, Literal

from domain.meaning import Stock
from domain.notes import Note
from domain.plan.steps import Action
from domain.world import Cars


@dataclass(frozen=True)
class Query:
    """The things are engines, cities, orders (by id) or ways (by their waypoints), according to the property."""

    property: str
    things: tuple[Any, ...]
    city: str | None = None  # the city that they are in, call at, or are measured from
    stock: Stock | None = None  # the cars that they have, or work on
    action: Action | None = None
    moment: float | None = None  # None for now
    avoid: tuple[str, ...] = ()
    reduction: Literal["list", "count", "sum", "least", "most"] = "list"


@dataclass(frozen=True)
class Row:
    """`value` is what is ranked or summed. `times` and `spans` are the figures that a claim may be about."""

    thing: Any
    value: float
    fact: Note
    times: tuple[float, ...] = ()
    spans: tuple[float, ...] = ()


def fits(wanted: Stock | None, cars: Cars) -> bool:
    return wanted is None or (
        wanted.car in (None, cars.car)
        and wanted.cargo in (None, cars.cargo)
        and wanted.loaded in (None, bool(cars.cargo))
    )
