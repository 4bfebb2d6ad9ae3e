"""The role of a place, from its preposition, the verb's frame and the places before it."""

from dataclasses import dataclass, replace
from itertools import pairwise

from domain.meaning import Verb
from nlu.clause import Clause
from nlu.lexicon import Frame
from nlu.roles import Roles
from nlu.words import PLACES, Word, at

ROLES = {
    "to": "to",
    "into": "to",
    "for": "to",
    "with": "to",
    "from": "origin",
    "between": "origin",
    "after": "origin",
    "via": "via",
    "by": "via",
    "without": "avoid",
    "except": "avoid",
    "of": "at",
}


@dataclass(frozen=True)
class Slot:
    """Where a phrase stands in its clause."""

    clause: Clause
    frame: Frame
    prep: str | None
    previous: Word
    after: list[Word]
    last_role: str  # that of the phrase before it
    repairing: bool


def add_place(said: Roles, city: str, slot: Slot) -> str:
    """Give a city its role, and say which that was."""
    role = slot.frame.at if slot.prep == "at" else ROLES.get(slot.prep or "") or _bare_role(said, slot)
    if _locates_cars(said, slot, role):
        said.cars[-1] = replace(said.cars[-1], at=city)
    elif role != "origin" or said.places.get("to", [])[-1:] != [city]:  # "to Corning, from Corning to Bath"
        cities = said.places.setdefault(role, [])
        if cities and (slot.repairing or role == "origin"):
            cities.pop()
        if cities[-1:] != [city]:
            cities.append(city)
    return role


def _bare_role(said: Roles, slot: Slot) -> str:
    frame, following = slot.frame, at(slot.after, 0)
    if slot.prep:
        return frame.bare
    if slot.previous.isa("link", "or") and slot.last_role == "origin":
        return "via"  # a rival starting point
    in_list = slot.previous.tag in (*PLACES, "link", "edit") and slot.last_role in (
        "to",
        "via",
        "avoid",
        "at",
        "origin",
    )
    if in_list and (slot.repairing or slot.last_role != "origin"):
        return slot.last_role
    starts_pair = following.isa("prep", "to") or (following.tag == "city" and not slot.clause.verb)  # "Avon to Bath"
    if starts_pair and not said.places and not (slot.previous.tag == "verb" and frame.bare == "via"):
        return "origin"
    if frame.bare == "origin" and said.first("origin"):
        return "to"
    return frame.bare if frame.verb in (None, Verb.MOVE, Verb.USE) else "at"


def _locates_cars(said: Roles, slot: Slot, role: str) -> bool:
    """Whether the place says where the cars just named stand: "take the boxcars at Bath to Avon"."""
    if slot.previous.tag != "prep" or slot.last_role != "cars" or not said.cars:
        return False
    if role == "origin":
        return slot.frame.verb not in (None, Verb.MOVE) or bool(said.places)
    moves_on = any(word.isa("prep", "to") and following.tag in PLACES for word, following in pairwise(slot.after))
    one_of_several = role == "at" and not slot.clause.verb and len(slot.clause.values("city")) > 1
    return slot.prep == "at" and (moves_on or one_of_several)
