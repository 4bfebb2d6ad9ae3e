"""What an utterance of the other's does to the discourse units of both speakers."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind
from trains.discourse.chaining import post
from trains.discourse.context import Context, Duty, Fact, Seat, Unit
from trains.discourse.grounding import ground, initiate, units
from trains.discourse.intentions import intend
from trains.discourse.obligations import meet, oblige, oblige_to_repair, release

ME, OTHER = Seat.ME, Seat.OTHER
Acts = list[Act[Any]]


def take_up(context: Context, acts: Acts) -> tuple[Context, Acts]:
    """Gives the acts back too, linked to the units that they bear on, after those that were only implied."""
    if (request := _first(acts, Kind.REQ_REPAIR)) and len(acts) == 1:
        return _asked_to_repair(context, request, acts)
    context, acts = _asked_to_repair(context, request, acts) if request else _acknowledged(context, acts)
    core = tuple(act for act in acts if act.kind.level == "core")
    unclear = [act for act in acts if act.kind is Kind.INITIATE]
    if (repair := _first(acts, Kind.REPAIR)) and (mended := _in_question(context)):
        linked = replace(repair, also=(*repair.also, *mended.numbers))
        acts[acts.index(repair)] = linked
        context = ground(
            meet(context, linked, OTHER), [mended], Kind.REPAIR, OTHER, core or (*unclear[:1],) or (linked,)
        )
        context = abandon(_checked(context, acts))
        fresh = unclear if core else unclear[1:]
    else:
        context, fresh = _checked(context, acts), unclear
        context = abandon(context) if core or unclear or _first(acts, Kind.CANCEL) else context
        context, acts = _begun(context, core, acts)
    for act in fresh:
        context = initiate(context, (act,), OTHER)
    for act in reversed(unclear):
        context = oblige_to_repair(context, act)
    if _first(acts, Kind.CANCEL) and not context.intended:
        context = intend(context, Act(Kind.ACK, about=(_first(acts, Kind.CANCEL) or acts[0]).id))
    return _asked_to_acknowledge(context, request) if (request := _first(acts, Kind.REQ_ACK)) else context, acts


def abandon(context: Context) -> Context:
    """What I did not understand is given up, since the other has moved on without repairing it."""
    context = ground(
        context, [u for u in units(context, OTHER, "234") if u.unclear or u.state == "2"], Kind.CANCEL, OTHER
    )
    for obligation in context.other_obligations:
        context = release(context, obligation, OTHER, "moved on") if obligation.duty is Duty.REPAIR else context
    return context


def _first(acts: Acts, kind: Kind) -> Act[Any] | None:
    return next((act for act in acts if act.kind is kind), None)


def _asked_to_repair(context: Context, request: Act[Any], acts: Acts) -> tuple[Context, Acts]:
    """It may be about my own material, or about my repair of theirs."""
    linked = replace(request, also=tuple(act.id for act in context.last_said))
    mine = [unit for unit in units(context, ME, "1F") if set(unit.numbers) & set(linked.also)]
    meant = (*mine, *units(context, OTHER, "23"))
    context = oblige(ground(context, meant, Kind.REQ_REPAIR, OTHER), linked, OTHER)
    return context, [linked if act is request else act for act in acts]


def _acknowledged(context: Context, acts: Acts) -> tuple[Context, Acts]:
    """A relevant next utterance acknowledges mine by itself. Noise does not."""
    mine = units(context, ME)
    if all(act.kind is Kind.INITIATE for act in acts) or not mine:
        return context, acts
    said, numbers = _first(acts, Kind.ACK), tuple(number for unit in mine for number in unit.numbers)
    linked = [replace(act, also=numbers) if act is said else act for act in acts]
    return ground(context, mine, Kind.ACK, OTHER), linked if said else [Act(Kind.ACK, also=numbers), *acts]


def _in_question(context: Context) -> Unit | None:
    """The unit that a repair of theirs is for: the one that I queried, or else their last."""
    return next(iter(units(context, OTHER, "234") or units(context, OTHER, "1") or units(context, OTHER, "F")), None)


def _checked(context: Context, acts: Acts) -> Context:
    """My repair of their unit stands if they go on. A reading that I put up for checking needs their yes."""
    for unit in units(context, OTHER, "3"):
        checks = [
            o.act.id for o in context.other_obligations if o.duty is Duty.CHECK_IF and o.act.about in unit.numbers
        ]
        agreed = not checks or any(act.kind is Kind.ACCEPT and act.about in checks for act in acts)
        if not unit.unclear:
            context = ground(context, [unit], Kind.ACK if agreed else Kind.CANCEL, OTHER)
    return context


def _begun(context: Context, core: tuple[Act[Any], ...], acts: Acts) -> tuple[Context, Acts]:
    """A line that continues a held turn is interpreted together with it, so its acts replace the unit's."""
    under_way = units(context, OTHER, "1")
    continued = [unit for unit in under_way if core and not unit.unclear][:1]
    context = ground(context, [unit for unit in under_way if unit not in continued], Kind.CANCEL, OTHER)
    if not core:
        return context, acts
    context = ground(context, continued, Kind.CONTINUE, OTHER, core) if continued else initiate(context, core, OTHER)
    implied = int(acts[0].kind is Kind.ACK and not acts[0].id)
    return context, [*acts[:implied], Act(Kind.CONTINUE if continued else Kind.INITIATE), *acts[implied:]]


def _asked_to_acknowledge(context: Context, request: Act[Any]) -> Context:
    """ "Got that?" gets line 8's acknowledgement, or another request for repair."""
    if queried := units(context, OTHER, "2"):
        faulty = queried[0].acts[0]
        return oblige_to_repair(context, replace(faulty, id=request.id, about=faulty.id))
    if under_way := units(context, OTHER, "1"):
        clear = [unit for unit in under_way if not unit.unclear]
        context = ground(context, clear, Kind.REQ_ACK, OTHER)
        return post(context, Fact("awaits_ack", OTHER, request)) if clear else context
    if last := units(context, OTHER, "F"):
        return ground(context, last, Kind.REQ_ACK, OTHER, (request,))
    return intend(context, Act(Kind.ACK, about=request.id))
