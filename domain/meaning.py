"""What a speaker can mean: the clauses of docs/meaning.md. Their descriptions are resolved later, against the plan."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

MAX_COUNT = 999
HORIZON_HOURS = 24 * 30
CHANGING = ("do", "dont", "allow", "fix", "cancel", "tell")  # the forces that can change a plan

V = TypeVar("V")


@dataclass(frozen=True)
class Engines:
    """A description of engines: "E1", "the one at Elmira", "both engines", "the other engine", "it"."""

    names: tuple[str, ...] = ()
    pick: Literal["it", "the", "any", "other", "all"] = "the"
    count: int = 1
    at: str | None = None
    cargo: str | None = None
    number: int | None = None  # "the second engine"
    counted: bool = False  # "one engine", as against "an engine"


@dataclass(frozen=True)
class Stock:
    """A description of cars. With no car and no cargo it is a pronoun: "them", "two", "the rest"."""

    car: str | None = None
    cargo: str | None = None
    count: int | Literal["all", "rest", "max"] | None = None
    at: str | None = None
    definite: bool = False
    plural: bool = False
    loaded: bool | None = None
    more: bool = False

    @property
    def pronoun(self) -> bool:
        return self.car is None and self.cargo is None

    @property
    def number(self) -> int | None:
        """The count that was said. A singular noun says one."""
        if isinstance(self.count, int):
            return self.count
        return 1 if self.car and not self.plural and self.count is None else None


@dataclass(frozen=True)
class Place:
    """A city, or a way of pointing at one. "Any" is the city that a question asks for."""

    city: str | None = None
    kind: Literal["city", "there", "home", "factory", "warehouse", "any"] = "city"
    cargo: str | None = None


@dataclass(frozen=True)
class Time:
    """A time of day as it was said. It comes round again every `period` hours: "by eight" has two a day."""

    hours: float
    period: float = 24
    day: int | Literal["tomorrow"] | None = None  # the first is 1


@dataclass(frozen=True)
class Span:
    hours: float


@dataclass(frozen=True)
class Part:
    """A description of a part of the plan: "the first order", "the Dansville stop", "rule 2"."""

    noun: Literal["order", "stop", "limit", "plan"] | None = None
    number: int | None = None  # from 1; the last is -1
    every: bool = False
    city: str | None = None
    cargo: str | None = None


@dataclass(frozen=True)
class Unknown:
    """Words in a slot that name nothing here, or a value past its limit."""

    kind: Literal["city", "cargo", "engine", "time", "limit", "words"]
    amount: Stock | None = None  # of an unknown cargo


Value = Engines | Stock | Place | Time | Span | Part | Unknown | None


@dataclass(frozen=True)
class Slot:
    role: str
    value: Value = None  # None for a word that is its own meaning, such as "back"
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Clause:
    """`cues` are the classes of data/lexicon.toml whose words it holds. `rivals` are its next best readings."""

    force: str
    frame: str
    slots: tuple[Slot, ...] = ()
    cues: tuple[str, ...] = ()
    text: str = ""
    odds: float = 1
    rivals: tuple["Clause", ...] = ()

    def all(self, kind: type[V], *roles: str) -> tuple[V, ...]:
        return tuple(s.value for s in self.slots if s.role in roles and isinstance(s.value, kind))

    def one(self, kind: type[V], *roles: str) -> V | None:
        return next(iter(self.all(kind, *roles)), None)

    def has(self, *roles: str) -> bool:
        return any(slot.role in roles for slot in self.slots)

    def cued(self, *cues: str) -> bool:
        return any(cue in self.cues for cue in cues)

    def without(self, *roles: str) -> "Clause":
        return replace(self, slots=tuple(slot for slot in self.slots if slot.role not in roles))

    def adding(self, *slots: Slot) -> "Clause":
        return replace(self, slots=(*self.slots, *slots))

    @property
    def is_change(self) -> bool:
        """Of the other clauses with such a force, some are about the whole plan, and some say what is where."""
        whole = self.frame in ("plan", "faster", "clock", "timetable", "map", "rules", "todo")
        describes = self.force == "tell" and self.frame in ("be", "track", "pull")
        return self.force in CHANGING and not whole and not describes

    @property
    def is_choice(self) -> bool:
        """Whether "or" stands between two options."""
        roles = [slot.role for slot in self.slots]
        return self.cued("or") and len(set(roles)) < len(roles)

    @property
    def engines(self) -> Engines | None:
        return self.one(Engines, "engine")

    @property
    def named_engines(self) -> tuple[str, ...]:
        return self.names("engine")

    @property
    def cars(self) -> tuple[Stock, ...]:
        return self.all(Stock, "cars")

    @property
    def cargo(self) -> str | None:
        return next((cars.cargo for cars in self.cars if cars.cargo), None)

    def cities(self, *roles: str) -> tuple[str, ...]:
        return tuple(place.city for place in self.all(Place, *roles) if place.city)

    def city(self, *roles: str) -> str | None:
        return next(iter(self.cities(*roles)), None)

    def names(self, *roles: str) -> tuple[str, ...]:
        """Of engines."""
        return tuple(name for engines in self.all(Engines, *roles) for name in engines.names)


@dataclass(frozen=True)
class Change:
    """Clauses that change the plan, said in one breath."""

    clauses: tuple[Clause, ...]


@dataclass(frozen=True)
class Question:
    """A question, or the claim in a check, with whatever it supposes."""

    clause: Clause
    supposing: tuple[Clause, ...] = ()


@dataclass(frozen=True)
class Trouble:
    """Words that stopped a clause from being acted on. An answer may complete the `rest`."""

    kind: str  # that of an Unknown, or: condition, too-long, too-many-clauses
    words: str = ""
    rest: tuple[Clause, ...] = ()


# A clause by itself is a talk move, a command about the plan as a whole, or a statement.
Meaning = Change | Question | Clause | Trouble
