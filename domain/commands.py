"""What a line can mean: commands, as in docs/commands.md. Their descriptions are bound later, against the plan."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from domain.descriptions import Engines, Place, Stock, Value
from domain.verbs import ASKING, MANNERS, changes_plan

OPEN = ("nothing", "proposal", "check", "choice", "value", "supposition")  # what the assistant may have left open
V = TypeVar("V")


@dataclass(frozen=True)
class Argument:
    role: str
    value: Value = None  # None for a flag
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Command:
    mood: str
    verb: str = ""
    arguments: tuple[Argument, ...] = ()
    supposed: bool = False
    words: str = field(default="", compare=False)

    @property
    def form(self) -> tuple[str, str]:
        return self.mood, self.verb

    @property
    def is_change(self) -> bool:
        return changes_plan(self.mood, self.verb) and not self.supposed

    @property
    def is_question(self) -> bool:
        return self.mood in ASKING

    def says(self, *moves: str) -> bool:
        return self.mood == "say" and self.verb in moves

    def all(self, kind: type[V], *roles: str) -> tuple[V, ...]:
        return tuple(a.value for a in self.arguments if a.role in roles and isinstance(a.value, kind))

    def one(self, kind: type[V], *roles: str) -> V | None:
        return next(iter(self.all(kind, *roles)), None)

    def has(self, *roles: str) -> bool:
        return any(argument.role in roles for argument in self.arguments)

    def without(self, *roles: str) -> "Command":
        return replace(self, arguments=tuple(a for a in self.arguments if a.role not in roles))

    def only(self, *roles: str) -> "Command":
        return replace(self, arguments=tuple(a for a in self.arguments if a.role in roles))

    def adding(self, role: str, *values: Value) -> "Command":
        return replace(self, arguments=(*self.arguments, *(Argument(role, value) for value in values)))

    def recast(self, **roles: str) -> "Command":
        """With the arguments of each role given the role that it is mapped to."""
        return replace(self, arguments=tuple(replace(a, role=roles.get(a.role, a.role)) for a in self.arguments))

    def turned(self, mood: str, verb: str | None = None) -> "Command":
        return replace(self, mood=mood, verb=self.verb if verb is None else verb, supposed=False)

    @property
    def plain(self) -> "Command":
        return self.without(*MANNERS)

    @property
    def cars(self) -> tuple[Stock, ...]:
        return self.all(Stock, "cars")

    @property
    def cargo(self) -> str | None:
        return next((cars.cargo for cars in self.all(Stock, "cars", "with") if cars.cargo), None)

    def cities(self, *roles: str) -> tuple[str, ...]:
        return tuple(place.city for place in self.all(Place, *roles) if place.city)

    def city(self, *roles: str) -> str | None:
        return next(iter(self.cities(*roles)), None)

    def engines(self, role: str = "engine") -> tuple[str, ...]:
        """Those that are named."""
        return tuple(dict.fromkeys(name for engines in self.all(Engines, role) for name in engines.names))


Commands = tuple[Command, ...]


@dataclass(frozen=True)
class Message:
    """The content of one of the user's acts."""

    commands: Commands
    amends: bool = False  # they take the place of the last line's changes
    doubtful: bool = False  # they are to be checked before anything is done

    @property
    def last(self) -> Command:
        return self.commands[-1]


@dataclass(frozen=True)
class Trouble:
    """Words that stopped a command from being acted on. An answer may complete the `rest`."""

    kind: str  # that of an Unknown, or: condition, too-long, too-many-commands, or a fault of the typed spelling
    words: str = ""
    rest: Commands = ()
    allowed: tuple[str, ...] = ()  # what could have stood there


@dataclass(frozen=True)
class Reading:
    """One way to read a whole line."""

    commands: Commands = ()
    odds: float = 1
    troubles: tuple[Trouble, ...] = ()
    passed_over: tuple[tuple[int, int], ...] = ()  # where the line has a name, number or time that is in no argument


@dataclass(frozen=True)
class Situation:
    """All that the reader is told of the talk so far."""

    open: str = "nothing"
    mood: str = ""  # of the user's last command
    verb: str = ""
