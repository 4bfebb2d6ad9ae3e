"""Applies an edit to a draft. Each order is carried out whole or not at all; refusals are kept on the draft."""

from dataclasses import replace
from functools import partial

from domain.meaning import Amend, Course, Delay, Drop, Edit, Lift, Limit, Order, Stock, Swap, Verb
from domain.notes import note
from domain.recognition import limits, revisions
from domain.recognition.draft import Draft, Refusal
from domain.recognition.goals import add_subgoal, state_goal, unload_deliveries
from domain.recognition.intent import is_abstract, is_goal
from domain.recognition.steps import dictate
from domain.recognition.yard import work_in_yard


def recognise(draft: Draft, edit: Edit) -> None:
    pending = draft.focus.pending
    draft.attend(pending=())
    match edit:
        case Course(orders) if pending and _is_part(orders[0]) and (len(orders) == 1 or not pending[0].engines):
            _course(draft, (_completed(pending[0], orders[0]), *pending[1:], *orders[1:]))
        case Amend(new, old) if pending and not old.engines and new.verb in (None, Verb.USE, pending[0].verb):
            _course(draft, (_completed(pending[0], new), *pending[1:]))
        case Course(orders):
            # "Send it to Bath, then", after "E1 to Chicago" was refused.
            if pending and pending[0].named_engines and not orders[0].engines and not orders[0].cargo:
                orders = (replace(orders[0], engines=pending[0].engines), *orders[1:])
            _course(draft, orders)
        case _:
            try:
                _revise(draft, edit)
            except Refusal as refusal:
                draft.refusals.append(refusal)
                draft.attend(
                    pending=(replace(edit.new, marks=("amends",)),) if refusal.asks and isinstance(edit, Amend) else ()
                )


def _revise(draft: Draft, edit: Edit) -> None:
    match edit:
        case Limit(constraints):
            limits.impose(draft, constraints)
        case Lift():
            limits.lift(draft, edit)
        case Delay():
            limits.delay(draft, edit)
        case Drop(what):
            draft.first_that_works(lambda: revisions.drop(draft, what))
        case Swap(named):
            pair = named or draft.plan.moving_engines
            if len(pair) != 2:
                raise Refusal(note("which-to-swap"))
            draft.first_that_works(lambda: revisions.reassign(draft, dict(zip(pair, pair[::-1], strict=True))))
        case Amend(new, old):
            _amend(draft, edit, new, old)


def _amend(draft: Draft, change: Amend, new: Order, old: Order) -> None:
    nothing_new = replace(new, verb=None, marks=()) == Order() and "no-deadline" not in new.marks
    engine_is_idle = any(not draft.plan.moves(engine) for engine in new.named_engines) and not draft.focus.engines
    if nothing_new and replace(old, marks=()) == Order():
        raise Refusal(note("nothing-to-change"))
    if nothing_new and not old.named_engines:
        draft.first_that_works(lambda: revisions.drop(draft, replace(old, verb=new.verb)))
    elif revisions.amends_goal(draft, change):
        before = draft.plan.goals
        draft.first_that_works(lambda: revisions.amend_goal(draft, change))
        if new.verb is Verb.MOVE:
            revisions.follow_goals(draft, before)
    elif (not draft.plan.steps and not nothing_new) or (engine_is_idle and new.to):
        _course(draft, (new,))
    else:
        # With nothing for it to replace, "pick up a boxcar instead" is just an order.
        as_said = [partial(_order, draft, new, ())] if new.verb and old == Order() else []
        draft.first_that_works(lambda: revisions.amend_steps(draft, change), *as_said)


def _is_part(order: Order) -> bool:
    """Whether an order is a short answer, and not a whole instruction."""
    slots = [order.engines, order.cars, order.to or order.at]
    return order.verb in (None, Verb.USE) and sum(map(bool, slots)) == 1 and "then" not in order.marks


def _completed(whole: Order, part: Order) -> Order:
    cars = whole.cars
    if said := next((some for some in part.cars if not some.pronoun or some.count), None):
        old = next(iter(whole.cars), Stock())
        cargo = said.cargo or old.cargo
        car = said.car or (old.car if cargo == old.cargo or not old.cargo else None)
        cars = (replace(old, car=car, cargo=cargo, count=said.count or old.count), *whole.cars[1:])
    city = next(iter(part.to), part.at)
    in_place = whole.verb not in (None, Verb.MOVE, Verb.WANT)
    return replace(
        whole,
        engines=part.engines or whole.engines,
        cars=cars,
        origin=part.origin or whole.origin,
        to=(city,) if city and not in_place else whole.to,
        at=city if city and in_place else whole.at,
        by=part.by or whole.by,
    )


def _course(draft: Draft, orders: tuple[Order, ...]) -> None:
    start, before = len(draft.plan.steps), draft.plan.steps
    for index, order in enumerate(orders):
        try:
            draft.first_that_works(partial(_order, draft, order, orders[index + 1 :]))
        except Refusal as refusal:
            draft.refusals.append(refusal)
            if refusal.asks:
                draft.attend(pending=orders[index:])
                break
            # What follows is still about this engine, and not about the one before it.
            named = tuple(e for e in order.named_engines if e in draft.plan.usable_engines(draft.world))
            draft.attend(
                pending=(order,), engines=named or draft.focus.engines, stop=None if named else draft.focus.stop
            )
            if order.verb is Verb.MOVE and not any(other.to for other in orders[index + 1 :]):
                break  # the rest was to be done where the train has not gone
    if draft.plan.steps != before:
        unload_deliveries(draft)
        draft.attend(since=start)


def _order(draft: Draft, order: Order, later: tuple[Order, ...]) -> None:
    if order.count == 0:
        raise Refusal(note("no-count"))
    if "amends" in order.marks:
        return revisions.amend_goal(draft, Amend(replace(order, marks=())))
    if order.verb is Verb.USE and order.cargo and not order.engines and not order.places:
        return None  # "let's start with the bananas" only names a topic
    if (
        replace(order, marks=()) == Order(to=order.to[:1]) != Order()
        and draft.focus.last == "goal"
        and not draft.focus.engines
        and len(draft.focus.goals) == 1
    ):
        return revisions.amend_goal(draft, Amend(order))  # with no train in mind, a bare city is the goal's
    if is_goal(draft, order):
        return state_goal(draft, order, later)
    if is_abstract(draft, order):
        return add_subgoal(draft, order)
    if work_in_yard(draft, order):
        return None
    moves = order.to or order.via or {"back", "home", "reverse"} & set(order.marks)
    if order.verb in (None, Verb.WANT):
        if order.by and not (moves or order.cars or order.engines) and draft.focus.engines:
            return dictate(draft, replace(order, verb=Verb.MOVE))
        if order.count and not (moves or order.engines) and draft.focus.last in ("goal", "deadline"):
            return revisions.amend_goal(draft, Amend(order))  # a bare count mends the goal just spoken of
        if not (moves or order.engines or order.origin or (order.cars and draft.focus.engines)):
            raise Refusal(note("do-what"))
        order = replace(order, verb=Verb.MOVE if moves else Verb.USE if order.engines or order.origin else Verb.PICK_UP)
    if (
        "goes" in order.marks
        and order.named_engines
        and not (moves or later or order.origin or order.depart is not None)
    ):
        raise Refusal(note("where-to", engine=order.named_engines), asks=True)
    if (
        not moves
        and order.named_engines
        and not order.cars
        and not order.origin
        and order.verb in (Verb.USE, Verb.MOVE, Verb.PICK_UP)
        and order.depart is None
    ):
        return _choose(draft, order.named_engines, bool(later))
    if not later and _reroutes(draft, order):
        return revisions.amend_steps(draft, Amend(replace(order, to=())))
    return dictate(draft, order, later)


def _reroutes(draft: Draft, order: Order) -> bool:
    """ "Go by way of Bath" is about the journey just told, if it names no new end for it."""
    engine = next(iter(order.named_engines or draft.focus.engines), None)
    if not (order.via and order.verb is Verb.MOVE and engine and draft.plan.moves(engine)) or order.origin:
        return False
    same_end = order.to in ((), draft.stops(engine)[-1:]) and not (
        order.to and set(order.via) <= set(draft.stops(engine)[-2:])
    )
    return same_end and all(cars.pronoun for cars in order.cars) and not {"then", "back"} & set(order.marks)


def _choose(draft: Draft, engines: tuple[str, ...], more_follows: bool) -> None:
    """An engine named by itself takes over from one that was guessed, or else is the one now spoken of."""
    guessed, engine = draft.focus.guessed, engines[0]
    if (
        guessed
        and guessed != engine
        and not more_follows
        and not draft.plan.moves(engine)
        and guessed in draft.focus.engines
    ):
        revisions.reassign(draft, {guessed: engine})
    else:
        draft.attend(
            engines=engines,
            stop=None,
            guessed=None,
            chosen=None if more_follows or draft.plan.moves(engine) else engine,
        )
