"""The values of arguments: names, times and descriptions, as they were said."""

from dataclasses import dataclass
from typing import Literal

from domain.world import Cars

MAX_COUNT = 999
HORIZON_HOURS = 24 * 30


@dataclass(frozen=True)
class Engines:
    """ "E1", "the one at Elmira", "both engines", "the other engine", "it", "two engines"."""

    names: tuple[str, ...] = ()
    pick: Literal["it", "the", "any", "other", "all"] = "the"
    count: int | None = None
    at: str | None = None
    cargo: str | None = None
    number: int | None = None  # "the second engine"


@dataclass(frozen=True)
class Stock:
    """Cars. With no car and no cargo it is a pronoun: "them", "two", "the rest"."""

    car: str | None = None
    cargo: str | None = None
    count: int | Literal["all", "rest", "max"] | None = None
    at: str | None = None
    definite: bool = False  # it points at cars or an order already spoken of
    loaded: bool | None = None
    more: bool = False

    @property
    def pronoun(self) -> bool:
        return self.car is None and self.cargo is None

    @property
    def number(self) -> int | None:
        return self.count if isinstance(self.count, int) else None

    def fits(self, cars: Cars) -> bool:
        same = self.car in (None, cars.car) and self.cargo in (None, cars.cargo)
        return same and self.loaded in (None, bool(cars.cargo))


@dataclass(frozen=True)
class Place:
    """A city, or a way of pointing at one."""

    city: str | None = None
    kind: Literal["city", "there", "home", "factory", "warehouse"] = "city"
    cargo: str | None = None


@dataclass(frozen=True)
class Time:
    """A time of day. It comes round again every `period` hours: "by eight" has two a day."""

    hours: float
    period: float = 24
    day: int | Literal["today", "tomorrow"] | None = None  # the first is 1

    def fits(self, moment: float | None) -> bool:
        """Whether a clock would show it then, on whatever day."""
        return moment is not None and abs((moment - self.hours + 1e-6) % self.period) < 1e-4


@dataclass(frozen=True)
class Span:
    hours: float


@dataclass(frozen=True)
class Period:
    """A part of a day: "all morning", "tonight"."""

    start: float
    until: float
    day: Literal["tomorrow"] | None = None


@dataclass(frozen=True)
class Part:
    """A part of the plan, or a whole one: "order 2", "the Dansville stop", "the noon order", "the first plan"."""

    noun: Literal["order", "stop", "rule", "plan"] | None = None
    number: int | None = None  # from 1; the last is -1
    every: bool = False
    city: str | None = None
    cargo: str | None = None
    engine: str | None = None
    time: Time | None = None
    pick: Literal["other", "earlier", "later", "particular"] | None = None  # the last: by words that I can't weigh


@dataclass(frozen=True)
class Asked:
    """The value that is asked for: "?"."""


@dataclass(frozen=True)
class Unknown:
    """Words that name nothing here, or a value past its limit."""

    kind: Literal["city", "cargo", "engine", "time", "limit", "amount", "words"]
    count: int | None = None  # of an unknown cargo


Value = Engines | Stock | Place | Time | Span | Period | Part | Asked | Unknown | None
