"""What front ends are given. It loads nothing heavy, so they can paint before the conversation has opened."""

from dataclasses import asdict, dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Turn:
    """One exchange, and the state after it, in the plain values of `trains chat --json`."""

    user: str | None
    understood: str
    reply: str
    acts: dict[str, list[Json]]
    context: Json
    plan: Json
    heard: Json
    passes: list[Json]
    tables: list[Json] = field(default_factory=list)
    units: list[Json] = field(default_factory=list)
    obligations: list[Json] = field(default_factory=list)

    def to_json(self) -> Json:
        return asdict(self)
