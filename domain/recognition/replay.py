"""Corrections to steps: the steps are turned back into orders, mended, and dictated again."""

from collections.abc import Callable, Collection
from dataclasses import replace

from domain.meaning import Engines, Order, Stock, Verb
from domain.notes import note
from domain.plan.steps import Action, Step
from domain.recognition.draft import Draft, Refusal
from domain.recognition.steps import dictate

VERBS = {
    Action.MOVE: Verb.MOVE,
    Action.COUPLE: Verb.PICK_UP,
    Action.UNCOUPLE: Verb.DROP,
    Action.LOAD: Verb.LOAD,
    Action.UNLOAD: Verb.UNLOAD,
    Action.MAKE: Verb.MAKE,
    Action.WAIT: Verb.WAIT,
}
Mend = Callable[[int, Order], Order | None]  # a step's place and its order; None drops it


def as_order(step: Step) -> Order:
    engines = Engines((step.engine,)) if step.engine else None
    depart = step.not_before or None
    if step.to:
        return Order(Verb.MOVE, engines, to=(step.to,), depart=depart, marks=("literal",))
    empty = step.cargo is None and step.action in (Action.COUPLE, Action.UNCOUPLE)
    cars = Stock(
        step.car, step.cargo, None if step.assumed else step.count, plural=True, loaded=False if empty else None
    )
    return Order(VERBS[step.action], engines, (cars,), at=step.at, depart=depart, marks=("literal",))


def replay(draft: Draft, engines: Collection[str], mend: Mend, essential: Collection[int] = ()) -> None:
    """Dictate these engines' steps again. A step that no longer works is dropped, and that is noted.

    If an essential one does not work, the correction is refused.
    """
    steps, focus, doubtful = draft.plan.steps, draft.focus, draft.doubtful
    draft.set_steps(step for step in steps if step.begun)
    waiting: dict[str | None, float] = {}
    lost = []
    for index, step in enumerate(steps):
        if step.begun:
            continue
        try:
            if step.engine not in engines:
                draft.first_that_works(lambda step=step: draft.set_steps((*draft.plan.steps, step)))  # type: ignore[misc]
            elif step.to and step.assumed and index not in essential:
                # The way is chosen afresh, but a late start still holds.
                mended = mend(index, as_order(step))
                waiting[step.engine] = max(waiting.get(step.engine, 0), (mended and mended.depart) or 0)
            elif order := mend(index, as_order(step)):
                order = (
                    replace(order, depart=order.depart or waiting.pop(step.engine, None) or None) if step.to else order
                )
                draft.first_that_works(lambda order=order: dictate(draft, order))  # type: ignore[misc]
        except Refusal as refusal:
            if index in essential:
                raise
            lost.append(refusal.reason)
    draft.notes += [note("step-lost", reason=reason) for reason in dict.fromkeys(lost[:2])]
    draft.doubtful = doubtful
    draft.focus = replace(focus, stop=None, since=min(focus.since, len(draft.plan.steps)))


def with_engine(order: Order, engine: str) -> Order:
    return replace(order, engines=Engines((engine,)))
