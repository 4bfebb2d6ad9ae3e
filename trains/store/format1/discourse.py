"""The acts of format 1, and the context that holds them."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from domain.acts import Act, Kind
from domain.notes import Note, Notes, Offer
from domain.world import World
from nlg.realiser import TEMPLATES, realise
from trains.discourse.context import Context, Duty, Fact, Intention, Obligation, Proposal, Seat, Unit
from trains.store.format1.meanings import meaning
from trains.store.format1.plans import Plans, rule
from trains.store.format1.raw import Raw, unchanged
from trains.store.snapshot import CARS, GOAL, RAILWAY, SUBGOAL

PHRASES = {"cars": CARS, "goal": GOAL, "subgoal": SUBGOAL}


@cache
def _templates() -> dict[str, str]:
    return TEMPLATES | tomllib.loads((files("trains_data") / "format-1-templates.toml").read_text(encoding="utf-8"))


def _fact(raw: Any) -> Any:
    if isinstance(raw, tuple):
        return tuple(map(_fact, raw))
    if not isinstance(raw, dict):
        return raw
    if raw["$"] == "note":
        return Note(raw["topic"], _fact(raw.get("facts", ())))
    return unchanged(PHRASES[raw["$"]], raw) if raw["$"] in PHRASES else rule(raw)


def notes(raw: tuple[Raw, ...], world: World) -> Notes:
    """Each in the words that format 1 had for it."""
    return tuple(replace(note, words=realise(note, world, _templates())) for note in _fact(raw))


def offer(raw: Raw, plans: Plans) -> Offer:
    return Offer(
        base=plans.plan(raw["base"]),
        plan=plans.plan(raw["plan"]),
        notes=notes(raw["notes"], plans.world),
        question=notes((raw["question"],), plans.world)[0],
        world=unchanged(RAILWAY, raw["world"]) if "world" in raw else None,
        told=raw.get("told", 0),
        toward=plans.plan(raw["toward"]) if "toward" in raw else None,
    )


def act(raw: Raw, plans: Plans) -> Act[Any]:
    kind, content = Kind(raw["kind"]), raw.get("content")
    if isinstance(content, dict):
        content = offer(content, plans) if content["$"] == "offer" else meaning(content, stated=kind is Kind.INFORM)
    elif content:
        content = (
            notes(content, plans.world) if content[0]["$"] == "note" else tuple(act(said, plans) for said in content)
        )
    argument = Kind(raw["argument"]) if "argument" in raw else None
    return Act(kind, content, raw.get("id", 0), raw.get("about", 0), argument)


def context(raw: Raw, plans: Plans) -> Context:
    def maybe(holder: Raw, name: str) -> Act[Any] | None:
        return act(holder[name], plans) if name in holder else None

    def acts(holder: Raw, name: str) -> tuple[Act[Any], ...]:
        return tuple(act(one, plans) for one in holder.get(name, ()))

    def obligation(owed: Raw) -> Obligation:
        return Obligation(Duty(owed["duty"]), act(owed["act"], plans))

    return Context(
        my_obligations=tuple(map(obligation, raw.get("my_obligations", ()))),
        other_obligations=tuple(map(obligation, raw.get("other_obligations", ()))),
        commitments=tuple(map(obligation, raw.get("commitments", ()))),
        memory=tuple(Fact(f["predicate"], Seat(f["who"]), maybe(f, "act")) for f in raw.get("memory", ())),
        intended=tuple(
            Intention(act(i["act"], plans), obligation(i["cause"]) if "cause" in i else None)
            for i in raw.get("intended", ())
        ),
        ungrounded=tuple(Unit(Seat(u["initiator"]), u["state"], acts(u, "acts")) for u in raw.get("ungrounded", ())),
        unaccepted=tuple(
            Proposal(act(p["act"], plans), Seat(p["by"]), maybe(p, "verdict")) for p in raw.get("unaccepted", ())
        ),
        goals=raw.get("goals", ()),
        initiative=Seat(raw.get("initiative", "other")),
        last_said=acts(raw, "last_said"),
        reminded=raw.get("reminded", ()),
        turn_began=raw.get("turn_began", 0),
        next_id=raw.get("next_id", 1),
        fired=raw.get("fired", ()),
        occurred=acts(raw, "occurred"),
    )
