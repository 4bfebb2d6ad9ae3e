"""What it is to suppose a question's pattern."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.binding.picking import candidates, names_in
from domain.commands import Command, Commands
from domain.descriptions import Asked, Place, Stock
from domain.verbs import RANK, TIMES, VALUED, roles_of

TERMS = (*TIMES, "hours", "before", "after")  # those that the change can't take are held against its outcome


def supposition(b: Bound) -> Commands:
    """To `fix` the part that has whichever of cargo, engine and `to` the pattern names; or else to `do` it."""
    draft, said = b.draft, b.command.plain.without("most", "least", "than", "opposite")
    command, verb = replace(said, arguments=tuple(a for a in said.arguments if a.value != Asked())), said.verb
    b.values("old", "more", "less")
    ordered = any(goal.cargo == command.cargo for goal in draft.plan.goals) and not draft.focus.dictating
    if verb == "go" and command.cargo and (ordered or not command.has("engine")):
        verb = "deliver"
    if verb == "go" and not command.has("engine", "to", "from") and not draft.focus.dictating:
        calls = [Command("do", "use").adding("at", Place(city)) for city in command.cities("via")]
        return (*calls, *(Command("dont", "go").adding("via", Place(city)) for city in command.cities("not")))
    named = {name for a in command.only("cars", "to").arguments for name in names_in(a.value)}
    named |= set(command.engines()) if verb != "deliver" else set()
    parts = [c for c in candidates(draft, verb) if c.noun != "rule" and named <= c.names]
    known = parts and verb in ("deliver", "go") and not command.has("also")
    mood = "fix" if (known or command.has("ref", "old", "more", "less")) and not command.has(*RANK.split()) else "do"
    if mood == "fix" and verb == "deliver" and len(parts) > 1 and not named:
        command = command.without("cars").adding("cars", Stock(count="all"))
    if mood == "do" and verb == "deliver" and not parts:
        stocks = [cars if cars.pronoun and draft.plan.goals else _ordered(cars) for cars in command.cars]
        command = command.without("cars").adding("cars", *stocks)
    allowed = roles_of(mood, verb)
    b.refuse(*(a.role for a in command.arguments if a.role in VALUED and a.role not in (*allowed, *TERMS)))
    return (Command(mood, verb, command.only(*allowed).arguments),)


def _ordered(cars: Stock) -> Stock:
    return replace(cars, count=cars.count or 1, definite=False)
