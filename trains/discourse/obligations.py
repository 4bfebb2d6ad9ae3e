"""Table 1: the obligations that acts give rise to, whoever made them."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from trains.discourse.context import Context, Duty, Obligation, Seat

# An act, whom it obliges, and to what. Trouble, which is no act, obliges the hearer to repair: see `oblige_to_repair`.
RULES = {
    Kind.ACCEPT: ("speaker", Duty.ACHIEVE),
    Kind.PROMISE: ("speaker", Duty.ACHIEVE),
    Kind.REQUEST: ("hearer", Duty.ADDRESS),
    Kind.YNQ: ("hearer", Duty.ANSWER_IF),
    Kind.CHECK: ("hearer", Duty.CHECK_IF),
    Kind.WHQ: ("hearer", Duty.INFORM_REF),
    Kind.REQ_REPAIR: ("hearer", Duty.REPAIR),
}


def oblige(context: Context, act: Act[Any], speaker: Seat) -> Context:
    if act.kind not in RULES:
        return context
    party, duty = RULES[act.kind]
    obligation, mine = Obligation(duty, act), (party == "speaker") == (speaker is Seat.ME)
    if duty is Duty.ACHIEVE:
        # On the stack this would keep line 2 of the actor true for ever.
        earlier = (o for o in context.commitments if (o.act.kind, o.act.content) != (act.kind, act.content))
        return replace(context, commitments=(*earlier, obligation)) if mine else context
    if mine:
        return push(context, obligation)
    # Asking again renews an obligation, and does not add one.
    others = (o for o in context.other_obligations if (o.duty, o.act.content) != (duty, act.content))
    return replace(context, other_obligations=(obligation, *others))


def oblige_to_repair(context: Context, faulty: Act[Any]) -> Context:
    return push(context, Obligation(Duty.REPAIR, faulty))


def push(context: Context, obligation: Obligation) -> Context:
    return replace(context, my_obligations=(obligation, *context.my_obligations))
