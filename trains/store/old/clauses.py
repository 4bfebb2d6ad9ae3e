"""What the user meant in formats 2 and 3, as the nearest commands."""

from collections.abc import Iterable
from dataclasses import replace

from domain.commands import Argument, Command, Commands
from domain.descriptions import Engines, Place, Stock, Unknown
from domain.verbs import FORMS, ROLES, changes_plan, roles_of
from trains.store.blobs import Source
from trains.store.snapshot import ARGUMENT
from trains.turn import Json

# By force and frame, or else by frame. The others kept their names.
# fmt: off
RENAMED = {
    "say dispatch": "do dispatch", "dont plan": "dont dispatch", "say keep": "do keep", "do faster": "do plan",
    "whether faster": "whether best", "do due": "fix deliver", "fix due": "fix deliver", "cancel due": "fix deliver",
    "do goal": "do deliver", "fix goal": "fix deliver", "cancel goal": "cancel deliver", "fix use": "do assign",
    "cancel limits": "cancel any", "fix limits": "fix any", "allow limits": "allow any", "what goal": "what orders",
    "goal": "deliver", "limits": "rules", "rules": "railway", "order": "sequence",
}
# fmt: on
WORK = ("pickup", "drop", "load", "unload", "make")
FACTS = ("out", "restored", "late", "clock", "be")


def commands(clauses: Iterable[Json]) -> Commands:
    return tuple(map(_command, clauses))


def _command(clause: Json) -> Command:
    """A question loses the arguments that it no longer takes. A change keeps them, and so is refused by name."""
    cues, force = clause["cues"], clause["force"]
    flags = [Argument(cue) for cue in ("need", "also") if cue in cues and force == "do"]
    said = Command(force, clause["frame"], tuple(map(_argument, clause["slots"])))
    said = _renamed(_supposed(said) if force == "if" else said, cues)
    if said.form not in FORMS:
        return Command("say", "other", words=clause["text"])
    allowed, changes = roles_of(*said.form), changes_plan(*said.form)
    kept = [a for a in said.arguments if a.role in allowed or (changes and a.value and a.role in ROLES)]
    kept += [flag for flag in flags if flag.role in allowed]
    return Command(*said.form, tuple(kept), changes and clause.get("supposed", force == "if"), clause["text"])


def _argument(slot: Json) -> Argument:
    [(kind, value)] = (slot["value"] or {"": {}}).items()
    if kind == "engines" and not value.get("counted") and value.get("count") == 1:
        value = value | {"count": None}
    elif kind == "cars":
        one = value.get("car") and not value.get("plural") and value.get("count") is None
        kind, value = "stock", value | ({"count": 1} if one else {})
    elif kind == "place" and value.get("kind") == "any":
        kind = "asked"
    elif kind == "part" and value["noun"] == "limit":
        value = value | {"noun": "rule"}
    elif kind == "unknown" and isinstance(count := (value["amount"] or {}).get("count"), int):
        value = value | {"count": count}
    argument: Argument = ARGUMENT.read(slot | {"value": {kind: value} if kind else None}, Source({}))
    return argument


def _supposed(said: Command) -> Command:
    """What a supposition did without was in the slot "not"."""
    if said.verb in (*FACTS, "plan"):
        return said.turned("when" if said.verb == "plan" else "tell")
    if said.has("not") and not said.without("not").arguments:
        if said.all(Engines, "not"):
            return said.recast(**{"not": "engine"}).turned("dont", "use")
        if said.all(Place, "not"):
            return said.recast(**{"not": "at"}).turned("dont", "use")
        return said.recast(**{"not": "cars" if said.all(Stock, "not") else "ref"}).turned("cancel", "deliver")
    return said.turned("fix" if said.has("old", "more", "less") else "do")


def _renamed(said: Command, cues: list[str]) -> Command:
    mood, verb = said.form
    if mood == "do" and "round-trip" in cues and not said.cars:
        return said.turned("do", "end")
    if mood == "do" and verb == "use" and said.has("only", "most"):
        return said.turned("do", "only") if said.has("only") else Command("do", "fewest-engines")
    if verb == "move" or (verb == "any" and mood not in ("fix", "cancel", "allow")):
        return _movement(said, cues)
    if verb in WORK and not said.has("at"):
        said = said.recast(**{"from" if said.has("from") else "to": "at"})
    if said.form == ("cancel", "due"):
        said = said.without("by").adding("open", None)
    head = RENAMED.get(f"{mood} {verb}") or f"{mood} {RENAMED.get(verb, verb)}"
    return said.turned(*head.split())


def _movement(said: Command, cues: list[str]) -> Command:
    if said.mood in ("dont", "allow"):  # a lone time was when the ban ends
        return replace(said if said.has("until") else said.recast(start="until", earliest="until"), verb="go")
    cargo = said.cargo or said.all(Unknown, "cars") or (said.cars and "need" in cues)
    ordered = cargo and (not said.has("engine") or said.has("by") or "need" in cues)
    return replace(said.recast(at="to"), verb="deliver" if ordered else "go")
