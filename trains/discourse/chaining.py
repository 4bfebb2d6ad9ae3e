"""Forward chaining of the operators over one agent's memory."""

from dataclasses import replace
from typing import Any

from domain.acts import Act
from trains.discourse.context import Context, Fact
from trains.discourse.operators import OPERATORS, Operator, Pattern, Phase

BELIEFS_KEPT = 8


def post(context: Context, *facts: Fact) -> Context:
    """Add facts to the memory, and fire whatever follows from them."""
    context = replace(context, memory=(*context.memory, *(fact for fact in facts if fact not in context.memory)))
    while after := fire(context, Phase.ALWAYS):
        context = after
    beliefs = [fact for fact in context.memory if fact.predicate == "believes"]
    return forget(context, *beliefs[:-BELIEFS_KEPT])


def forget(context: Context, *facts: Fact) -> Context:
    return replace(context, memory=tuple(fact for fact in context.memory if fact not in facts)) if facts else context


def fire(context: Context, phase: Phase, only: Act[Any] | None = None) -> Context | None:
    """Fire the first operator of a phase whose conditions hold (for one act, if given). None if there is none."""
    for operator in OPERATORS:
        if operator.phase is not phase:
            continue
        variable = next((pattern for pattern in operator.given if pattern.x), None)
        values = [fact.act for fact in context.memory if _matches(variable, fact, fact.act)] if variable else [None]
        for x in values:
            if only in (None, x) and _holds(operator, context.memory, x):
                return _apply(operator, context, x)
    return None


def _matches(pattern: Pattern, fact: Fact, x: Act[Any] | None) -> bool:
    if pattern.predicate != fact.predicate or pattern.who is not fact.who:
        return False
    return not pattern.x or (x is not None and fact.act == x and x.kind in pattern.kinds)


def _holds(operator: Operator, memory: tuple[Fact, ...], x: Act[Any] | None) -> bool:
    def found(pattern: Pattern) -> bool:
        return any(_matches(pattern, fact, x) for fact in memory)

    return all(map(found, operator.given)) and not any(map(found, operator.unless))


def _apply(operator: Operator, context: Context, x: Act[Any] | None) -> Context:
    kept = [fact for fact in context.memory if not any(_matches(pattern, fact, x) for pattern in operator.delete)]
    added = [Fact(pattern.predicate, pattern.who, x if pattern.x else None) for pattern in operator.add]
    return replace(
        context,
        memory=(*kept, *(fact for fact in added if fact not in kept)),
        fired=(*context.fired, operator.name),
        occurred=(*context.occurred, Act(operator.act)) if operator.act else context.occurred,
    )
