"""What the user meant in format 1, as the nearest clauses of format 3."""

from typing import Any

from trains.turn import Json

FRAMES = {"want": "move", "pick-up": "pickup"}
ROLES = {"engines": "engine", "origin": "from", "avoid": "not", "depart": "start", "not_before": "earliest"}
ORDER_FIELDS = ("engines", "cars", "origin", "via", "to", "at", "avoid", "depart", "by", "not_before", "hours")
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
    "speed": "whether speed", "most": "how-many move", "possible": "can move", "what-if": "when plan",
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


def meaning(raw: Json, stated: bool) -> Json:
    """A statement was a question that was `stated`."""
    match raw["$"]:
        case "question" if stated:
            return {"clause": question(raw)["clause"] | {"force": "tell", "frame": "be"}}
        case "question":
            return {"question": question(raw)}
        case "command":
            first = [_slot("ref", "part", noun="plan", number=1)] * (raw["do"] == "first-proposal")
            head = COMMANDS.get(raw["do"], f"say {raw['do']}")
            return {"clause": _clause(head, *first, *_slots("time", raw.get("time")))}
        case "keep":
            return {"clause": _clause("say keep", *_slots("engine", raw["engines"]), *_slots("cars", raw.get("cargo")))}
        case "trouble":
            return {"trouble": raw | {"rest": _edit(raw["rest"]) if "rest" in raw else []}}
    return {"change": {"clauses": _edit(raw)}}


def question(raw: Json) -> Json:
    about = order(raw["orders"][-1]) if "orders" in raw else _clause("do any")
    claim = raw.get("claim") and _slots("hours" if raw["topic"] == "how-long" else "time", raw["claim"]["hours"])
    asked = _clause(TOPICS[raw["topic"]], *about["slots"], *(claim or _slots("time", raw.get("moment"))))
    if asked["frame"] == "move" and about["frame"] != "any":
        asked["frame"] = about["frame"]
    supposed = [clause | {"supposed": True} for edit in raw.get("supposing", ()) for clause in _edit(edit)]
    return {"clause": asked, "supposing": supposed}


def order(raw: Json, force: str = "do") -> Json:
    verb, marks = raw.get("verb", "any"), raw.get("marks", ())
    slots = [slot for name in ORDER_FIELDS for slot in _slots(ROLES.get(name, name), raw.get(name))]
    slots += map(_slot, dict.fromkeys(WORDS[mark] for mark in marks if mark in WORDS))
    cues = [cue for cue in ("need", "also") if cue in marks or (cue, verb) == ("need", "want")]
    return _clause(f"{'fix' if 'amends' in marks else force} {FRAMES.get(verb, verb)}", *slots) | {"cues": cues}


def with_gap(clause: Json, kind: str, words: str) -> Json:
    """A name that named nothing was left out of its order. Now it has a slot, which the answer mends."""
    slots, amount = clause["slots"], None
    if kind == "cargo":
        amount = next((slot["value"]["cars"] for slot in slots if slot["role"] == "cars"), None)
        slots = [slot for slot in slots if slot["role"] != "cars"]
    place = "at" if clause["frame"] not in ("move", "any") else "via" if any(s["role"] == "to" for s in slots) else "to"
    gap = _slot({"cargo": "cars", "city": place}.get(kind, kind), "unknown", kind=kind, amount=amount)
    return clause | {"slots": [*slots, gap | {"words": words}]}


def _edit(raw: Json) -> list[Json]:
    match raw["$"]:
        case "course":
            return list(map(order, raw["orders"]))
        case "limit":
            return list(map(_limit, raw["constraints"]))
        case "amend":
            new, old = order(raw["new"], "fix"), order(raw.get("old", {}))
            return [new | {"slots": [*new["slots"], *(slot | {"role": "old"} for slot in old["slots"])]}]
        case "drop":
            return [order(raw["what"], "cancel")]
        case "swap":
            return [_clause("do swap", *_slots("engine", raw["engines"]))]
        case "delay":
            return [_clause("tell late", *_slots("engine", raw["engines"]), *_slots("hours", raw["hours"]))]
    if named := [*_slots("engine", raw.get("engines")), *_slots("at", raw.get("cities"))]:
        return [_clause("allow use", *named)]
    which = raw.get("which", -1)
    part = {"number": which} if isinstance(which, int) else {"every": True}
    return [_clause("cancel limits", _slot("ref", "part", noun="limit", **part))]


def _limit(raw: Json) -> Json:
    force, frame, *fields = LIMITS[raw["$"]].split()
    slots = []
    for name, _, role in (field.partition("=") for field in fields):
        slots += _slots(role, raw.get(name)) if role else [_slot(name)]
    if raw["$"] == "reserved":
        slots = [_slot("cars", "cars", car=raw.get("car"), at=raw["city"], definite=True, plural=True)]
    return _clause(f"{force} {frame}", *slots) | {"cues": ["round-trip"] * (raw["$"] == "round-trip")}


def _clause(head: str, *slots: Json) -> Json:
    force, frame = head.split()
    return {"force": force, "frame": frame, "slots": list(slots), "cues": [], "text": ""}


def _slot(role: str, tag: str = "", /, **fields: Any) -> Json:
    """The words that were typed were not kept."""
    return {"role": role, "value": {tag: fields} if tag else None}


def _slots(role: str, said: Any) -> list[Json]:
    if said is None or said == []:
        return []
    if role == "engine":
        return [_slot(role, "engines", **_engines(said))]
    if isinstance(said, list):
        return [slot for one in said for slot in _slots(role, one)]
    if role == "cars":
        return [_slot(role, "cars", **({"cargo": said, "definite": True} if isinstance(said, str) else said))]
    if isinstance(said, str):
        return [_slot(role, "place", city=said)]
    if role == "hours":
        return [_slot(role, "span", hours=said)]
    hours, period = (said["hours"], said.get("period")) if isinstance(said, dict) else (said, 0)
    if period and hours <= period:
        return [_slot(role, "time", hours=hours, period=period)]
    return [_slot(role, "time", hours=hours % 24, day=int(hours // 24) + 1)]


def _engines(said: Json | list[str] | str | int) -> Json:
    if isinstance(said, int):
        return {"pick": "any", "count": said, "counted": True}
    if not isinstance(said, dict):
        return {"names": [said] if isinstance(said, str) else said}
    return said | {"pick": said.get("pick", "the").replace("fastest", "any")}
