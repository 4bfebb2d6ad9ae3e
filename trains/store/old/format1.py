"""A state of format 1 as one of format 3. Its desk was one flat record, with flags where there are now turn numbers.

A record was {"$": tag, field: ...} and left out each field at its default. An enum was {"$": tag, "=": value}, and
{"@": digest} another part.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from domain.notes import Note
from nlg.realiser import realise
from nlg.words import TEMPLATES
from trains.store.blobs import Source
from trains.store.old import format1_meanings as meanings
from trains.store.old.format1_plans import Plans, disruption, terms
from trains.store.old.format3 import with_acts
from trains.store.old.old_rules import rules
from trains.store.snapshot import FACT, RULE
from trains.turn import Json

TURN, NEVER = 1, -9  # only the distance between turns matters
ASKS = {"which-engine": "engine", "where-to": "to", "which-cargo": "cars", "which-goal": "ref"}


def upgrade(data: Json, source: Source) -> Json:
    state: Json = _unpacked(data, source)
    raw, context = state["agent"]["task"]["desk"], state["agent"].get("context", {})
    plans = Plans(raw["world"], source)
    present, start = plans.version(raw), plans.version(raw["at_turn_start"]) if "at_turn_start" in raw else None
    context = with_acts(context, lambda act: _act(act, plans))
    task = raw.get("problem")
    desk = present | {
        "settings": {
            "initiative": raw.get("mode", "mixed"),
            "persona": raw.get("persona", "helpful"),
            "problem": task and task | {"terms": terms(task["plan"])},
        },
        "history": {name: list(map(plans.version, raw.get(name, ()))) for name in ("past", "future")}
        | {"start": start, "just_changed": raw.get("changed_last_turn", False)},
        "proposals": _proposals(raw, plans),
        "running": {name: raw.get(name, False) for name in ("dispatched", "committed")}
        | {"assessed": raw.get("assessed") == raw["plan"], "scenario": raw.get("scenario")}
        | {"disruptions": [[time, disruption(edit)] for time, edit in raw.get("disruptions", ())]}
        | {"news": _notes(raw.get("news", []), plans)},
        "memory": _memory(raw, plans),
        "asked": _asked(raw, context, present, start),
    }
    return {"held": "", "paused": False, "instalments": False} | state | {"desk": desk, "context": context}


def _unpacked(data: Any, source: Source) -> Any:
    """With the other parts in place, and enums as their values."""
    if isinstance(data, list):
        return [_unpacked(item, source) for item in data]
    if not isinstance(data, dict):
        return data
    if "@" in data:
        return source.get(data["@"], _unpacked)
    return data["="] if "=" in data else {name: _unpacked(value, source) for name, value in data.items()}


@cache
def _templates() -> dict[str, str]:
    return TEMPLATES | tomllib.loads((files("trains_data") / "format-1-templates.toml").read_text(encoding="utf-8"))


def _notes(raw: list[Json], plans: Plans) -> list[Json]:
    """Each with the words that format 1 had for it."""

    def fact(old: Any) -> Any:
        if not isinstance(old, dict):
            return tuple(map(fact, old)) if isinstance(old, list) else old
        if old["$"] == "note":
            return Note(old["topic"], fact(old.get("facts", [])))
        if old["$"] in ("cars", "goal", "subgoal"):
            return FACT.read({old["$"]: old}, plans.source)
        return realise(RULE.read(rules({old["$"]: old}, plans.world)[0], plans.source), plans.world)

    return [n | {"facts": dict(n.get("facts", ())), "words": realise(fact(n), plans.world, _templates())} for n in raw]


def _offer(raw: Json, plans: Plans) -> Json:
    return raw | {
        "plan": plans.plan(raw["plan"]),
        "notes": _notes(raw["notes"], plans),
        "question": _notes([raw["question"]], plans)[0],
        "world": raw.get("world"),
        "toward": plans.plan(raw["toward"]) if "toward" in raw else None,
    }


def _act(raw: Json, plans: Plans) -> Json:
    content = raw.get("content")
    if isinstance(content, dict) and content["$"] == "offer":
        content = {"offer": _offer(content, plans)}
    elif isinstance(content, dict):
        content = meanings.meaning(content, stated=raw["kind"] == "inform")
    elif content:
        content = [{x["$"]: _notes([x], plans)[0] if x["$"] == "note" else _act(x, plans)} for x in content]
    return raw | {"content": content}


def _proposals(raw: Json, plans: Plans) -> Json:
    is_open = "offer" in raw and raw["offer"]["base"] == raw["plan"]
    return {
        "latest": _offer(raw["offer"], plans) if is_open else None,
        "open": is_open,
        "first": _offer(raw["first_offer"], plans) if "first_offer" in raw else None,
        "rejected": list(map(plans.plan, raw.get("rejected", ()))),
        "previous": None,
        "unsaid": [_act(act, plans) for act in raw.get("unsaid", ())],
        "stalled": raw.get("stalled") == raw["plan"],
        "choice_put": raw.get("choice_put", False),
    }


def _memory(raw: Json, plans: Plans) -> Json:
    def turn_of(this_turn: str, the_last: str) -> int:
        return TURN if raw.get(this_turn) else TURN - 1 if raw.get(the_last) else NEVER

    return {
        "turn": TURN,
        "question": meanings.question(raw["last_question"]) if "last_question" in raw else None,
        "asked_in": turn_of("asked_this_turn", "last_question"),
        "explored": plans.version(raw["explored"]) if "explored" in raw else None,
        "failed_in": turn_of("failed_this_turn", "failures"),
        "trace": _notes(raw.get("trace", []), plans),
    }


def _asked(raw: Json, context: Json, present: Json, start: Json | None) -> Json | None:
    """Several things could be waited for at once. The one that the user has been asked about comes first."""
    if raw.get("checking") and start:
        return {"confirmation": {"yes": present, "no": start, "turn": TURN}}
    waiting = list(map(meanings.order, raw.get("focus", {}).get("pending", ())))
    asking = [x["act"]["content"] for name in ("other_obligations", "intended") for x in context.get(name, ())]
    notes = [said[0]["note"] for said in asking if isinstance(said, list) and said and "note" in said[0]]
    role = next((ASKS[note["topic"]] for note in notes if note["topic"] in ASKS), None)
    if raw.get("choosing") and not present["focus"]["chosen"] and not (waiting and role):
        return {"choice": {}}
    if waiting and (unknown := next((note for note in notes if note["topic"].startswith("no-such-")), None)):
        waiting[0] = meanings.with_gap(waiting[0], unknown["topic"].removeprefix("no-such-"), unknown["facts"]["words"])
    return {"missing": {"clauses": waiting, "role": role}} if waiting else None
