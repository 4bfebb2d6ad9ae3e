"""Merging an answer into the clauses that were waiting for it."""

from collections.abc import Sequence
from dataclasses import replace

from domain.meaning import Clause, Engines, Slot, Stock, Unknown

PRONOUNS = (Engines(pick="it"), Stock(definite=True), Stock(definite=True, plural=True))


def completed(pending: Sequence[Clause], role: str | None, answer: Sequence[Clause]) -> tuple[Clause, ...] | None:
    """The clauses that waited for a part, with the answer's in its place. None if it is no answer, but a new order."""
    whole, part = pending[0], answer[0]
    given = [slot for slot in part.slots if slot.role not in ("old", "not") and slot.value not in PRONOUNS]
    if not given or part.force not in ("do", "fix") or part.frame not in ("any", "use", "move", whole.frame):
        return None
    unknown = [slot for slot in whole.slots if isinstance(slot.value, Unknown)]
    if role == "ref":
        named = whole.adding(*(replace(slot, role="ref") for slot in given))
        return None if part.frame == "move" else (named, *pending[1:])
    lacking = unknown[0].role if unknown else role
    if len(given) == 1 and lacking and _is_like(given[0], lacking):
        given = [replace(given[0], role=lacking)]
    roles = {slot.role for slot in given}
    orders = part.frame == "move" and (part.force == "do" or len(answer) > 1)
    afresh = orders and {"engine", "cars"} & roles and "to" in roles
    fills = role in (None, *roles) and all(slot.role in roles for slot in unknown)
    if afresh or not fills or not (role or unknown or part.force == "fix" or part.frame == "any"):
        return None
    more_cars = role == "cars" and not unknown
    known_cars = [slot for slot in whole.slots if unknown and slot.role == "cars" and slot not in unknown]
    kept = [slot for slot in whole.slots if slot.role not in roles or more_cars or slot in known_cars]
    kept += [Slot("cars", Stock(cargo=whole.cargo))] if whole.cargo and "cars" in roles and not part.cargo else []
    counts = [Slot("cars", s.value.amount) for s in unknown if isinstance(s.value, Unknown) and s.value.amount]
    return (replace(whole, slots=(*kept, *counts, *given), odds=1, rivals=()), *pending[1:], *answer[1:])


def _is_like(slot: Slot, role: str) -> bool:
    """A bare city or time answers for whichever of its roles was asked about."""
    alike = [("to", "at", "from", "via"), ("by", "start", "until", "time", "earliest"), ("hours", "more", "less", "by")]
    return any(slot.role in roles and role in roles for roles in alike)
