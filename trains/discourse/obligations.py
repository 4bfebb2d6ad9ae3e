"""Table 1: the obligations that acts raise and meet. No rule here knows which seat is which."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from trains.discourse.context import Context, Duty, Entry, Obligation, Seat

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
# What an act is taken to meet, where nothing says what it responds to.
POLAR = (Duty.ANSWER_IF, Duty.CHECK_IF)
MEETS = {
    Kind.INFORM: (*POLAR, Duty.INFORM_REF),
    Kind.EVAL: (*POLAR, Duty.INFORM_REF),
    Kind.ACCEPT: (*POLAR, Duty.ADDRESS),
    Kind.REJECT: (*POLAR, Duty.ADDRESS),
    Kind.PROMISE: (Duty.ADDRESS,),
    Kind.REPAIR: (Duty.REPAIR,),
}
DEEPEST, COMMITMENTS_KEPT = 40, 8  # so that the context stays bounded, whatever is said


def is_response(act: Act[Any]) -> bool:
    """An acknowledgement meets nothing."""
    return act.kind.level == "core" or act.kind in (Kind.REPAIR, Kind.REQ_REPAIR)


def link(context: Context, act: Act[Any], speaker: Seat) -> Act[Any]:
    """The act as a response to its speaker's newest obligation of a kind that it can meet."""
    owed = next((o for o in context.owed_by(speaker) if o.duty in MEETS.get(act.kind, ())), None)
    return act if owed is None or act.about or act.volunteered else replace(act, about=owed.act.id)


def observe(context: Context, act: Act[Any], speaker: Seat) -> Context:
    return oblige(meet(context, act, speaker), act, speaker)


def meet(context: Context, act: Act[Any], speaker: Seat) -> Context:
    """A response discharges what its speaker owed, or had undertaken, because of the acts that it responds to."""
    if not is_response(act) or not (sources := act.responds_to):
        return context
    for obligation in context.owed_by(speaker):
        if obligation.act.id in sources:
            context = _entered(pop(context, obligation, speaker), Entry(speaker, obligation, met_by=act.id))
    return _undertaking(context, speaker, [o for o in context.undertaken_by(speaker) if o.act.id not in sources])


def oblige(context: Context, act: Act[Any], speaker: Seat) -> Context:
    if act.kind not in RULES:
        return context
    party, duty = RULES[act.kind]
    holder = speaker if party == "speaker" else speaker.opposite
    if duty is Duty.ACHIEVE:
        # On the stack this would keep line 2 of the actor true for ever.
        earlier = [o for o in context.undertaken_by(holder) if not _repeats(act, o.act)]
        return _undertaking(context, holder, [*earlier, Obligation(duty, act)][-COMMITMENTS_KEPT:])
    # Asking again, in a later exchange, brings an obligation back to the top and adds none.
    for old in context.owed_by(holder):
        if act.content is not None and old.act.id < context.turn_began and _repeats(act, old.act):
            context = replace(context, reminded=(*context.reminded, old.act.id))
            return push(pop(context, old, holder), old, holder)
    return _raise(context, Obligation(duty, act), holder)


def oblige_to_repair(context: Context, faulty: Act[Any]) -> Context:
    return _raise(context, Obligation(Duty.REPAIR, faulty), Seat.ME)


def release(context: Context, obligation: Obligation, holder: Seat, reason: str) -> Context:
    """Drop an obligation that no act has met."""
    return _entered(pop(context, obligation, holder), Entry(holder, obligation, dropped=reason))


def push(context: Context, obligation: Obligation, holder: Seat) -> Context:
    return _owing(context, holder, [obligation, *context.owed_by(holder)])


def pop(context: Context, obligation: Obligation, holder: Seat) -> Context:
    return _owing(context, holder, [o for o in context.owed_by(holder) if o.act.id != obligation.act.id])


def _repeats(act: Act[Any], earlier: Act[Any]) -> bool:
    return (act.kind, act.content) == (earlier.kind, earlier.content)


def _raise(context: Context, obligation: Obligation, holder: Seat) -> Context:
    context = _entered(push(context, obligation, holder), Entry(holder, obligation))
    for buried in context.owed_by(holder)[DEEPEST:]:
        context = release(context, buried, holder, "buried") if buried.act.id < context.turn_began else context
    return context


def _entered(context: Context, entry: Entry) -> Context:
    return replace(context, ledger=(*context.ledger, entry))


def _owing(context: Context, holder: Seat, stack: list[Obligation]) -> Context:
    owed = tuple(stack)
    return replace(context, my_obligations=owed) if holder is Seat.ME else replace(context, other_obligations=owed)


def _undertaking(context: Context, holder: Seat, commitments: list[Obligation]) -> Context:
    kept = tuple(commitments)
    return replace(context, commitments=kept) if holder is Seat.ME else replace(context, other_commitments=kept)
