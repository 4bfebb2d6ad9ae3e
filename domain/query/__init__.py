"""Questions about a world and a timetable: pick things, filter them, read a property, and reduce."""

from domain.query.algebra import Found, evaluate
from domain.query.rows import Query, Row

__all__ = ["Found", "Query", "Row", "evaluate"]
