"""What front ends are given. It loads nothing heavy, so they can paint before the conversation has opened."""

from dataclasses import asdict, dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Preview:
    """One way to read a line that has not been sent."""

    gloss: str  # what it would do, in plain English
    commands: list[str]
    unsure: bool = False  # it would be checked first, or is not understood
    passed_over: list[tuple[int, int]] = field(default_factory=list)  # where in the line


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
    commands: list[str] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)

    def to_json(self) -> Json:
        return asdict(self)
