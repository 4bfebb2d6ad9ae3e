"""What the user meant in format 1, as the nearest clauses."""

from dataclasses import replace
from typing import Any

from domain.meaning import Change, Clause, Engines, Meaning, Part, Place, Question, Slot, Span, Stock, Time, Trouble
from nlg import clock
from trains.store.format1.raw import Raw, unchanged
from trains.store.snapshot import STOCK

FRAMES = {"want": "move", "pick-up": "pickup"}
ROLES = {"engines": "engine", "origin": "from", "avoid": "not", "depart": "start", "not_before": "earliest"}
ORDER_FIELDS = ("engines", "cars", "origin", "via", "to", "at", "avoid", "depart", "by", "not_before", "hours")
CUES = ("need", "then", "also", "each", "on-the-way", "same")
WORDS = {"back": "back", "home": "back", "reverse": "back", "alone": "light"}
# Each constraint's force, frame, and "field=role" for its slots. A bare role is a word that is its own meaning.
LIMITS = {
    "ban": "dont use engine=engine",
    "only-engines": "do use engines=engine only",
    "max-engines": "do use count=engine only",
    "carrier": "do use engine=engine cargo=cars only",
    "avoid": "dont move engine=engine cargo=cars city=via",
    "via": "do move engine=engine cargo=cars city=via",
    "closed": "tell out a=from b=to start=start until=until",
    "hold": "dont move engine=engine until=start",
    "no-arrival": "dont move city=to before=earliest",
    "make-at": "do make cargo=cars time=time",
    "reserved": "dont use city=at",
    "round-trip": "do move engine=engine back",
}
# fmt: off
TOPICS = {
    "how-long": "how-long move", "when": "when move", "route": "how move", "track": "whether track",
    "neighbours": "which track", "nearest": "which be", "calls": "whether move", "where": "where be",
    "how-many": "how-many be", "exists": "whether be", "carrying": "what pull", "idle": "which job",
    "map": "what map", "cargoes": "what map", "capacity": "how-many pull", "engines-needed": "how-many use",
    "fits": "can fit", "ratio": "how-many make", "rules": "what rules", "needs-engine": "whether attend",
    "engine-stays": "whether attend", "supply": "whether supply", "share-track": "can share", "may-wait": "can wait",
    "speed": "whether speed", "most": "how-many move", "possible": "can move", "what-if": "if plan",
    "works": "whether plan", "remaining": "what todo", "faster": "can faster", "summary": "what plan",
    "goals": "what goal", "limits": "what limits", "why": "why plan", "why-said": "say explain",
    "obligations": "say obligations", "unknown": "what any",
}
# Any other command is the talk move of its own name.
COMMANDS = {
    "plan": "do plan", "alternative": "say another", "evaluate": "say opinion", "hold": "dont plan",
    "first-proposal": "say adopt", "keep-as-is": "say as-is", "start-over": "cancel plan", "share-lead": "say we-lead",
    "run": "do clock", "set-clock": "tell clock", "goodbye": "say bye", "nothing": "say ack",
}
# fmt: on


def meaning(raw: Raw, stated: bool) -> Meaning:
    """A statement was a question that was `stated`."""
    match raw["$"]:
        case "question" if stated:
            return replace(question(raw).clause, force="tell", frame="be")
        case "question":
            return question(raw)
        case "command":
            first = [Slot("ref", Part("plan", 1), "the first plan")] * (raw["do"] == "first-proposal")
            return _clause(COMMANDS.get(raw["do"], f"say {raw['do']}"), *first, *_slots("time", raw.get("time")))
        case "keep":
            return _clause("say keep", *_slots("engine", raw["engines"]), *_slots("cars", raw.get("cargo")))
        case "trouble":
            return Trouble(raw["kind"], raw.get("words", ""), _edit(raw["rest"]) if "rest" in raw else ())
    return Change(_edit(raw))


def question(raw: Raw) -> Question:
    about = order(raw["orders"][-1]) if "orders" in raw else Clause("do", "any")
    claim = raw.get("claim") and _slots("hours" if raw["topic"] == "how-long" else "time", raw["claim"]["hours"])
    asked = _clause(TOPICS[raw["topic"]], *about.slots, *(claim or _slots("time", raw.get("moment"))))
    if asked.frame == "move" and about.frame != "any":
        asked = replace(asked, frame=about.frame)
    supposed = (clause for edit in raw.get("supposing", ()) for clause in _edit(edit))
    return Question(replace(asked, cues=raw.get("cues", ())), tuple(map(_supposition, supposed)))


def order(raw: Raw, force: str = "do") -> Clause:
    verb, marks = raw.get("verb", "any"), raw.get("marks", ())
    slots = [slot for name in ORDER_FIELDS for slot in _slots(ROLES.get(name, name), raw.get(name))]
    slots += [Slot(role, None, role) for role in dict.fromkeys(WORDS[mark] for mark in marks if mark in WORDS)]
    cues = tuple(cue for cue in CUES if cue in marks or (cue, verb) == ("need", "want"))
    return Clause("fix" if "amends" in marks else force, FRAMES.get(verb) or verb, tuple(slots), cues)


def _edit(raw: Raw) -> tuple[Clause, ...]:
    match raw["$"]:
        case "course":
            return tuple(map(order, raw["orders"]))
        case "limit":
            return tuple(map(_limit, raw["constraints"]))
        case "amend":
            old = (replace(slot, role="old") for slot in order(raw.get("old", {})).slots)
            return (order(raw["new"], "fix").adding(*old),)
        case "drop":
            return (order(raw["what"], "cancel"),)
        case "swap":
            return (_clause("do swap", *_slots("engine", raw["engines"])),)
        case "delay":
            return (_clause("tell late", *_slots("engine", raw["engines"]), *_slots("hours", raw["hours"])),)
    if named := [*_slots("engine", raw.get("engines")), *_slots("at", raw.get("cities"))]:
        return (_clause("allow use", *named),)
    which = raw.get("which", -1)
    part = Part("limit", which) if isinstance(which, int) else Part("limit", every=True)
    return (_clause("cancel limits", Slot("ref", part, "the rule")),)


def _limit(raw: Raw) -> Clause:
    force, frame, *fields = LIMITS[raw["$"]].split()
    slots = []
    for name, _, role in (field.partition("=") for field in fields):
        slots += _slots(role, raw.get(name)) if role else [Slot(name, None, name)]
    if raw["$"] == "reserved":
        slots = [Slot("cars", Stock(raw.get("car"), at=raw["city"], definite=True, plural=True), "the cars")]
    return Clause(force, frame, tuple(slots), ("round-trip",) * (raw["$"] == "round-trip"))


def _supposition(clause: Clause) -> Clause:
    """What a supposition does without is in the slot "not"."""
    without = clause.force in ("dont", "cancel")
    return replace(clause, force="if", slots=tuple(replace(s, role="not") if without else s for s in clause.slots))


def _clause(head: str, *slots: Slot) -> Clause:
    force, frame = head.split()
    return Clause(force, frame, slots)


def _slots(role: str, said: Any) -> list[Slot]:
    """The words that were typed were not kept, so each slot is given some."""
    if said is None or said == ():
        return []
    if role == "engine":
        engines = _engines(said)
        return [Slot(role, engines, " and ".join(engines.names) or "the engine")]
    if isinstance(said, tuple):
        return [slot for one in said for slot in _slots(role, one)]
    if role == "cars":
        cars = Stock(cargo=said, definite=True) if isinstance(said, str) else unchanged(STOCK, said)
        return [Slot(role, cars, " ".join(str(word) for word in (cars.count, cars.car, cars.cargo) if word) or "them")]
    if isinstance(said, str):
        return [Slot(role, Place(said), said)]
    if role == "hours":
        return [Slot(role, Span(said), f"{said:g} hours")]
    hours, period = (said["hours"], said.get("period")) if isinstance(said, dict) else (said, 0)
    time = Time(hours, period) if period and hours <= period else Time(hours % 24, day=int(hours // 24) + 1)
    return [Slot(role, time, clock(hours))]


def _engines(said: Raw | tuple[str, ...] | str | int) -> Engines:
    if isinstance(said, int):
        return Engines(pick="any", count=said, counted=True)
    if not isinstance(said, dict):
        return Engines((said,) if isinstance(said, str) else said)
    pick = said.get("pick", "the").replace("fastest", "any")
    return Engines(said.get("names", ()), pick, said.get("count", 1), said.get("at"), said.get("cargo"))
