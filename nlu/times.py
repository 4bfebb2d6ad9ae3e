"""The role of a time: a deadline, a start, the end of a wait, or just when something happens."""

from dataclasses import replace

from domain.meaning import Time, Verb
from nlu.places import Slot
from nlu.roles import Roles
from nlu.words import Word

ROLES = {"by": "by", "for": "by", "within": "by", "after": "after", "until": "until", "from": "from", "between": "from"}


def add_hours(said: Roles, hours: float, slot: Slot, now: float) -> None:
    """ "Within six hours", "we have six hours" and "oranges in six hours" are deadlines."""
    given = slot.clause.has("have") and slot.clause.has("we")
    if given or slot.prep in ("within", "by") or (slot.prep == "at" and said.cars and not slot.clause.has("engines")):
        said.times["by"] = Time(now + hours)
    else:
        said.hours = hours


def add_clock(said: Roles, word: Word, slot: Slot, now: float) -> str:
    """Give a clock time its role, and say which that was. It is the next such time from now."""
    role, time = _role(said, word, slot), word.value
    if time.hours == 24 and role in ("depart", "at", "from") and now == 0:
        time = Time(0)
    while time.hours < now or (role == "by" and time.hours == now):
        time = replace(time, hours=time.hours + (time.period or 24))
    said.times[role] = time
    return role


def _role(said: Roles, word: Word, slot: Slot) -> str:
    clause, role = slot.clause, ROLES.get(slot.prep or "", "at")
    if role == "at" and clause.has("cue", "last"):
        return "by"  # "ten at the latest"
    if role == "at" and "from" in said.times:
        role = "until"
    if clause.has("verb", "leave", "start", "send", "wait"):
        return role if role == "by" else "depart"
    # "Load them at five" may say when that is done; "at five, load them" says when it starts.
    starts = role in ("after", "until", "from") or (role == "at" and word in clause.words[:2])
    return "depart" if starts and slot.frame.verb in (Verb.LOAD, Verb.MAKE, Verb.UNLOAD) else role
