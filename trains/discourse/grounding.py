"""The grounding automaton.

I is a unit's initiator and R its responder. The states: S start, 1 under way, 2 R asked for a repair, 3 R repaired,
4 I asked for a repair, F grounded, D cancelled. The states and acts are Traum's; not every cell is known to be his.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from trains.discourse.context import Context, Seat, Unit

STATES = "S1234F"
# fmt: off
TABLE = {
    #                        S1234F
    (Kind.INITIATE, "I"):   "1.....",
    (Kind.CONTINUE, "I"):   ".1..4.",
    (Kind.CONTINUE, "R"):   "..23..",
    (Kind.REPAIR, "I"):     ".11141",
    (Kind.REPAIR, "R"):     ".32333",
    (Kind.REQ_REPAIR, "I"): "..4444",
    (Kind.REQ_REPAIR, "R"): ".22222",
    (Kind.ACK, "I"):        "...F1F",
    (Kind.ACK, "R"):        ".FF..F",
    (Kind.REQ_ACK, "I"):    ".1...1",
    (Kind.REQ_ACK, "R"):    "...3.3",
    (Kind.CANCEL, "I"):     ".DDDDD",
    (Kind.CANCEL, "R"):     "..11.D",
}
# fmt: on


PATH_KEPT = 12


def advance(unit: Unit, kind: Kind, by: Seat) -> Unit:
    """The unit after a grounding act. An act that the table does not allow changes nothing."""
    state = TABLE.get((kind, "I" if by is unit.initiator else "R"), "......")[STATES.index(unit.state)]
    return unit if state == "." else replace(unit, state=state, path=(unit.path + state)[-PATH_KEPT:], last=kind)


def initiate(context: Context, acts: tuple[Act[Any], ...], by: Seat) -> Context:
    return ground(context, [Unit(by, "S", acts, acts[0].id)], Kind.INITIATE, by)


def ground(context: Context, units: Iterable[Unit], kind: Kind, by: Seat, acts: tuple[Act[Any], ...] = ()) -> Context:
    """Apply a grounding act to some units. Any `acts` take the place of theirs.

    A unit that is cancelled leaves the context. One that is grounded stays until its initiator's next one is.
    """
    for unit in units:
        if (after := advance(unit, kind, by)) is unit:
            continue
        after = replace(after, acts=acts or unit.acts, id=unit.id or unit.acts[0].id)  # older saves have no id
        ungrounded = [other for other in context.ungrounded if other != unit]
        grounded = [other for other in context.grounded if other != unit]
        if after.state == "F":  # its acts have had their effect, so only their numbers are still of use
            spent = replace(after, acts=tuple(Act(act.kind, id=act.id) for act in after.acts))
            grounded = [*(other for other in grounded if other.initiator is not unit.initiator), spent]
        elif after.state != "D":
            ungrounded.append(after)
        context = replace(
            context, ungrounded=tuple(ungrounded), grounded=tuple(grounded), moved=(*context.moved, after)
        )
    return context


def units(context: Context, initiator: Seat, states: str = "1234") -> tuple[Unit, ...]:
    return tuple(u for u in (*context.ungrounded, *context.grounded) if u.initiator is initiator and u.state in states)
