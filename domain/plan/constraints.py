"""Limits that the user puts on a plan. A field left as None means "any"."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Ban:
    """The engine is on no track between the two times."""

    engine: str
    start: float = 0
    until: float | None = None


@dataclass(frozen=True)
class OnlyEngines:
    engines: tuple[str, ...]


@dataclass(frozen=True)
class MaxEngines:
    count: int


@dataclass(frozen=True)
class Carrier:
    """No other engine pulls this cargo."""

    cargo: str
    engine: str


@dataclass(frozen=True)
class NotCarrier:
    """The engine does not pull this cargo."""

    cargo: str
    engine: str


@dataclass(frozen=True)
class Avoid:
    """No train enters the city (or no train of this engine, or with this cargo) between the two times."""

    city: str
    engine: str | None = None
    cargo: str | None = None
    start: float = 0
    until: float | None = None


@dataclass(frozen=True)
class Via:
    """A loaded train calls at the city (one with this cargo; or this engine, loaded or not)."""

    city: str
    engine: str | None = None
    cargo: str | None = None


@dataclass(frozen=True)
class Closed:
    """No train is on the track (or no train of this engine, or with this cargo) between the two times."""

    a: str
    b: str
    start: float = 0
    until: float | None = None
    engine: str | None = None
    cargo: str | None = None


@dataclass(frozen=True)
class Hold:
    """The engine does not leave before the time. With no engine, no work starts before it either."""

    until: float
    engine: str | None = None


@dataclass(frozen=True)
class NoArrival:
    city: str
    before: float


@dataclass(frozen=True)
class MakeAt:
    """The factory starts on this product at exactly this time."""

    cargo: str
    time: float


@dataclass(frozen=True)
class Reserved:
    """The cars that start in this city are not used."""

    city: str
    car: str | None = None


@dataclass(frozen=True)
class RoundTrip:
    """The engine ends where it started. The way home does not count towards the finish."""

    engine: str | None = None


@dataclass(frozen=True)
class NoDeparture:
    city: str
    before: float


@dataclass(frozen=True)
class Stoppage:
    """The city's warehouse or factory (for this cargo or product) does no loading or making between the two times."""

    city: str
    cargo: str | None = None
    start: float = 0
    until: float | None = None


@dataclass(frozen=True)
class Precedes:
    """One delivery is made no later than another, or than every other if `then` is None. Both are ids of goals."""

    first: int
    then: int | None = None


@dataclass(frozen=True)
class Aim:
    """What the planner keeps least, ahead of the finish."""

    least: Literal["engines", "running"]


Constraint = (
    Ban
    | OnlyEngines
    | MaxEngines
    | Carrier
    | NotCarrier
    | Avoid
    | Via
    | Closed
    | Hold
    | NoArrival
    | NoDeparture
    | Stoppage
    | MakeAt
    | Reserved
    | RoundTrip
    | Precedes
    | Aim
)
