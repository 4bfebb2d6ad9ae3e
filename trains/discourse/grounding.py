"""The grounding automaton.

I is a unit's initiator and R its responder. The states: S start, 1 under way, 2 R asked for a repair, 3 R repaired,
4 I asked for a repair, F grounded, D cancelled. The states and acts are Traum's; not every cell is known to be his.
"""

from dataclasses import replace

from domain.acts import Kind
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


def advance(unit: Unit, kind: Kind, by: Seat) -> Unit:
    """The unit after a grounding act. An act that the table does not allow changes nothing."""
    state = TABLE.get((kind, "I" if by is unit.initiator else "R"), "......")[STATES.index(unit.state)]
    return unit if state == "." else replace(unit, state=state)


def ground(context: Context, units: tuple[Unit, ...], kind: Kind, by: Seat) -> Context:
    """Apply a grounding act to some of the open units. Those that it grounds or cancels leave the context."""
    after = (advance(unit, kind, by) if unit in units else unit for unit in context.ungrounded)
    return replace(context, ungrounded=tuple(unit for unit in after if unit.state not in "FD"))


def units(context: Context, initiator: Seat, states: str = "1234") -> tuple[Unit, ...]:
    return tuple(unit for unit in context.ungrounded if unit.initiator is initiator and unit.state in states)
