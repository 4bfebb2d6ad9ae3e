"""Evaluating a query. A property gives no row for a thing that the query's filters leave out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from domain.plan.projection import Projection
from domain.query import engines, places
from domain.query.rows import Query, Row

PROPERTIES: dict[str, Callable[[Projection, Query, Any], Iterable[Row]]] = {
    "place": engines.place,
    "load": engines.load,
    "arrival": engines.arrival,
    "departure": engines.departure,
    "route": engines.route,
    "work": engines.work,
    "running": engines.running,
    "waiting": engines.waiting,
    "reach": engines.reach,
    "stock": places.stock,
    "contents": places.contents,
    "distance": places.distance,
    "neighbours": places.neighbours,
    "way": places.way,
    "delivery": places.delivery,
    "slack": places.slack,
}


@dataclass(frozen=True)
class Found:
    rows: tuple[Row, ...]  # those that answer the query
    others: tuple[Row, ...] = ()  # those that they outrank, the nearest first
    total: float | None = None


def evaluate(view: Projection, query: Query) -> Found:
    rows = tuple(row for thing in query.things for row in PROPERTIES[query.property](view, query, thing))
    if query.reduction in ("least", "most") and rows:
        ranked = sorted(rows, key=lambda row: row.value, reverse=query.reduction == "most")
        ties = sum(row.value == ranked[0].value for row in ranked)
        return Found(tuple(ranked[:ties]), tuple(ranked[ties:]))
    totals = {"count": len(rows), "sum": sum(row.value for row in rows)}
    return Found(rows, total=totals.get(query.reduction))
