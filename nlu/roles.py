"""What the phrases of one verb say, and the frame that gives them their roles."""

from dataclasses import dataclass, field, replace

from domain.meaning import Engines, Order, Stock, Time, Verb
from nlu.clause import Clause
from nlu.lexicon import FRAMES, Frame
from nlu.words import Word


@dataclass
class Roles:
    """What one verb's phrases say. `old` holds what they are contrasted with: "Bath, not Avon"."""

    engines: list[Engines] = field(default_factory=list)
    cars: list[Stock] = field(default_factory=list)
    places: dict[str, list[str]] = field(default_factory=dict)
    times: dict[str, Time] = field(default_factory=dict)
    hours: float | None = None
    marks: set[str] = field(default_factory=set)
    left_over: list[Word] = field(default_factory=list)
    old: "Roles | None" = None

    def first(self, role: str) -> str | None:
        return next(iter(self.places.get(role, ())), None)

    def order(self, verb: Verb | None) -> Order:
        names = tuple(dict.fromkeys(name for engines in self.engines for name in engines.names))
        engines = replace(self.engines[-1], names=names) if self.engines else None
        times = {role: time.hours for role, time in self.times.items()}
        return Order(
            verb,
            engines,
            tuple(self.cars),
            self.first("origin"),
            tuple(self.places.get("via", ())),
            tuple(self.places.get("to", ())),
            self.first("at"),
            tuple(self.places.get("avoid", ())),
            times.get("depart"),
            self.times.get("by"),
            times.get("after"),
            self.hours,
            tuple(sorted(self.marks)),
        )


def frame_of(clause: Clause) -> Frame:
    if verb := clause.verb:
        return FRAMES[verb.value]
    wanted = (
        clause.has("want", "need", "want")
        or clause.has("cue", "deadline")
        or (clause.has("be") and clause.has("modal", "need", "should", "please"))
    )
    stative = (
        not wanted
        and (clause.has("be") or clause.has("have"))
        and not clause.has("cue", "destination", "route", "fast", "near")
        and not clause.has("wh", "how-long")
        and not clause.has("prep", "by")
    )
    return Frame(
        None,
        "at" if stative else "to",
        "to" if wanted or clause.has("adv", "back") or (clause.has("have") and clause.has("prep", "by")) else "at",
    )
