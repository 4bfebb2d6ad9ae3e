"""Revisions: a new value for an old one, engines swapped, or something taken out of the plan."""

from dataclasses import replace

from domain.meaning import Amend, Command, Do, Drop, Order, Stock, Swap, View
from nlu.clause import Clause
from nlu.frames import roles
from nlu.roles import Roles, frame_of

Revision = Amend | Swap | Drop | Command


def read_revision(clause: Clause, said: Roles, view: View) -> Revision | None:
    verb = clause.verb.value if clause.verb else None
    names = tuple(dict.fromkeys(name for engines in clause.values("engines") for name in engines.names))
    if verb in ("swap", "change") and not clause.has("prep", "to", "for", "from", "into"):
        both = len(names) == 2 and (verb == "swap" or clause.has("link", "and"))
        if both or (not names and any(engines.pick == "all" for engines in said.engines)):
            return Swap(names)
    if verb in ("swap", "change") and not clause.has("neg"):
        return _change(clause, view)
    called_off = (
        not verb
        and clause.has("cue", "down", "out")
        and not clause.has("neg")
        and any(cars.cargo for cars in said.cars)
    )
    if (
        (verb == "cancel" and not (clause.has("neg") and not said.old))
        or called_off
        or (verb == "drop" and clause.has("cue", "goal", "deadline", "plan", "step"))
    ):
        return _cancel(clause, said, view)
    if clause.has("neg") and not said.old:
        return _negated(clause, said)
    return _replacement(clause, said, view)


def _change(clause: Clause, view: View) -> Amend | None:
    """ "Change A to B", "replace A with B"."""
    pivots = [n for n, word in enumerate(clause.words) if word.isa("prep", "to", "with", "for", "into")]
    split = pivots[-1] if pivots else 0
    role = [word for word in clause.words[:split] if word.isa("cue", "deadline")]
    new = roles(replace(clause, words=[*role, *clause.words[split + bool(pivots) :]]), view)[0].order(None)
    old = roles(replace(clause, words=clause.words[:split]), view)[0].order(None)
    return Amend(new, old) if new != Order() else None


def _cancel(clause: Clause, said: Roles, view: View) -> Revision:
    cues, what = set(clause.values("cue")), said.order(None)
    if "deadline" in cues:
        return Amend(replace(what, by=None, marks=("no-deadline",)))
    if clause.names_something:
        return Drop(what)
    everything = any(cars.count == "all" for cars in what.cars) and "that" not in clause.norm
    if everything or ("plan" in cues and "last" not in cues) or "goal" in cues:
        return Command(Do.START_OVER) if everything else Drop(Order(marks=("goals" if "goal" in cues else "steps",)))
    if view.cargo and any(cars.plural for cars in what.cars):
        return Drop(Order(cars=(Stock(cargo=view.cargo),)))
    return Command(Do.UNDO if cues & {"step", "last"} else Do.FORGET)


def _negated(clause: Clause, said: Roles) -> Revision | None:
    """ "Don't send E1 to Bath", "we don't need the bananas"."""
    what = said.order(frame_of(clause).verb)
    wanted = clause.has("want") or clause.has("modal", "need", "will")
    if what.by and not what.cars and clause.has("cue", "deadline"):
        return None
    if (
        (what.verb or wanted)
        and (what.named_engines or what.cargo or (what.verb and (what.places or what.cars)))
        and not clause.has("modal", "can")
        and not said.times
    ):
        return Drop(what)
    return None


def _replacement(clause: Clause, said: Roles, view: View) -> Amend | None:
    new = said.order(frame_of(clause).verb)
    old = said.old.order(None) if said.old and not said.marks & {"without", "except"} else None
    if old == Order():
        return None
    if old and new.via and new.to and not old.engines and not old.cars:
        return None  # "to Avon through Bath, not Dansville" is one order
    fragment = new.verb is None and not clause.has("cue", "bad") and not (new.to and (new.engines or new.cargo))
    marked = (
        clause.has("adv", "instead")
        or (fragment and "destination" in said.marks and view.has_goal and clause.has("be"))
        or "hard" in clause.links
        or (fragment and view.proposal_open and clause.has("want") and new.count is not None)
        or (fragment and bool(clause.links & {"soft", "no"}))
    )
    if not (old or marked) or (
        old is None
        and replace(new, marks=(), cars=tuple(c for c in new.cars if c != Stock(definite=True))) == Order(new.verb)
    ):
        return None
    return Amend(new, old or Order())
