"""What a speaker can mean: the content of their acts. Descriptions are resolved later, against the plan."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from domain.plan.constraints import Constraint
from domain.world import World

MAX_COUNT = 999
HORIZON_HOURS = 24 * 30


@dataclass(frozen=True)
class Engines:
    """A description of engines: "E1", "the one at Elmira", "both engines", "the other engine"."""

    names: tuple[str, ...] = ()
    pick: Literal["the", "any", "other", "all", "fastest"] = "the"
    count: int = 1
    at: str | None = None
    cargo: str | None = None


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


class Verb(StrEnum):
    MOVE = "move"
    WANT = "want"  # can only be a goal: "Bath needs oranges", "they are due by six"
    PICK_UP = "pick-up"
    DROP = "drop"
    LOAD = "load"
    UNLOAD = "unload"
    MAKE = "make"
    WAIT = "wait"
    USE = "use"


@dataclass(frozen=True)
class Time:
    """A time as it was said. "By eight" might also mean one `period` later; a period of 0 leaves no doubt."""

    hours: float
    period: float = 0


@dataclass(frozen=True)
class Order:
    """One clause of dictation. Whether it is a goal or a step is for plan recognition to say."""

    verb: Verb | None = None
    engines: Engines | None = None
    cars: tuple[Stock, ...] = ()
    origin: str | None = None
    via: tuple[str, ...] = ()
    to: tuple[str, ...] = ()
    at: str | None = None
    avoid: tuple[str, ...] = ()
    depart: float | None = None
    by: Time | None = None
    not_before: float | None = None
    hours: float | None = None
    # Shades of meaning that recognition weighs: need, back, home, then, also, each, on-the-way, alone,
    # reverse, same, no-deadline, purpose, site.
    marks: tuple[str, ...] = ()

    @property
    def cargo(self) -> str | None:
        return next((cars.cargo for cars in self.cars if cars.cargo), None)

    @property
    def count(self) -> int | None:
        return next((cars.count for cars in self.cars if isinstance(cars.count, int)), None)

    @property
    def named_engines(self) -> tuple[str, ...]:
        return self.engines.names if self.engines else ()

    @property
    def places(self) -> tuple[str, ...]:
        standing = (self.engines.at if self.engines else None, *(cars.at for cars in self.cars))
        return tuple(city for city in (self.origin, *standing, *self.via, *self.to, self.at) if city)


@dataclass(frozen=True)
class Course:
    """Orders given in one breath."""

    orders: tuple[Order, ...]


@dataclass(frozen=True)
class Amend:
    """New values for something said before. `old` has the values that they replace, where those were said."""

    new: Order
    old: Order = Order()


@dataclass(frozen=True)
class Swap:
    engines: tuple[str, ...]


@dataclass(frozen=True)
class Drop:
    """Take out of the plan whatever fits the description."""

    what: Order


@dataclass(frozen=True)
class Keep:
    """Assent to a part of a proposal only: that of these engines, or of those that carry this cargo."""

    engines: tuple[str, ...]
    cargo: str | None = None


@dataclass(frozen=True)
class Limit:
    constraints: tuple[Constraint, ...]


@dataclass(frozen=True)
class Lift:
    """End the constraints on these engines or cities. With neither: those of a kind, the numbered one, or the last."""

    engines: tuple[str, ...] = ()
    cities: tuple[str, ...] = ()
    which: Literal["last", "all", "engines", "tracks"] | int = "last"


@dataclass(frozen=True)
class Delay:
    engines: Engines | None
    hours: float


Edit = Course | Amend | Swap | Drop | Limit | Lift | Delay


class Topic(StrEnum):
    HOW_LONG = "how-long"
    WHEN = "when"
    ROUTE = "route"
    TRACK = "track"
    NEIGHBOURS = "neighbours"
    NEAREST = "nearest"
    CALLS = "calls"
    WHERE = "where"
    HOW_MANY = "how-many"
    EXISTS = "exists"
    CARRYING = "carrying"
    IDLE = "idle"
    MAP = "map"
    CARGOES = "cargoes"
    CAPACITY = "capacity"
    ENGINES_NEEDED = "engines-needed"
    FITS = "fits"
    RATIO = "ratio"
    RULES = "rules"
    NEEDS_ENGINE = "needs-engine"
    ENGINE_STAYS = "engine-stays"
    SUPPLY = "supply"
    SHARE_TRACK = "share-track"
    MAY_WAIT = "may-wait"
    SPEED = "speed"
    MOST = "most"
    POSSIBLE = "possible"
    WHAT_IF = "what-if"
    WORKS = "works"
    REMAINING = "remaining"
    FASTER = "faster"
    SUMMARY = "summary"
    GOALS = "goals"
    LIMITS = "limits"
    WHY = "why"
    WHY_SAID = "why-said"
    OBLIGATIONS = "obligations"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Question:
    """A question, or the claim in a check or a statement. `claim` is the number of hours, or time, put forward."""

    topic: Topic
    orders: tuple[Order, ...] = ()
    supposing: tuple[Edit, ...] = ()
    polar: bool = False
    claim: Time | None = None
    moment: float | None = None
    cues: tuple[str, ...] = ()  # such as: not, total, now, left, factory

    @property
    def about(self) -> Order:
        return self.orders[-1] if self.orders else Order()


class Do(StrEnum):
    PLAN = "plan"
    ALTERNATIVE = "alternative"
    HINT = "hint"
    EVALUATE = "evaluate"
    DISPATCH = "dispatch"
    ADOPT = "adopt"
    HOLD = "hold"
    FIRST_PROPOSAL = "first-proposal"
    KEEP_AS_IS = "keep-as-is"
    FORGET = "forget"
    UNDO = "undo"
    REDO = "redo"
    START_OVER = "start-over"
    I_LEAD = "i-lead"
    YOU_LEAD = "you-lead"
    SHARE_LEAD = "share-lead"
    RUN = "run"
    SET_CLOCK = "set-clock"
    HELP = "help"
    HELLO = "hello"
    THANKS = "thanks"
    GOODBYE = "goodbye"
    DONE = "done"
    INSIST = "insist"
    UNSURE = "unsure"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Command:
    do: Do
    time: float | None = None


@dataclass(frozen=True)
class Trouble:
    """Words that stopped a clause from being acted on, and what the rest of it seemed to mean."""

    kind: Literal["words", "condition", "city", "cargo", "engine", "limit", "too-long", "too-many-clauses"]
    words: str = ""
    rest: Course | None = None


Meaning = Edit | Keep | Question | Command | Trouble


@dataclass(frozen=True)
class View:
    """What the interpreter may know of the conversation."""

    world: World
    now: float = 0
    held: str = ""  # earlier lines of a turn that the speaker has kept
    proposal_open: bool = False
    last_question: Question | None = None  # if that is what the speaker last said
    city: str | None = None  # the city, engine and cargo last spoken of
    engine: str | None = None
    cargo: str | None = None
    has_goal: bool = False
    dictating: bool = False  # the last edit was to a step
