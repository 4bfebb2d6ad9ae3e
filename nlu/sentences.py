"""What a command takes from the others in its line: a deadline, a supposition, or a name for a pronoun."""

from dataclasses import replace

from domain.commands import Argument, Command, Commands
from domain.descriptions import Place, Stock
from nlu.reader.decoding import Clause

ORDER = ("do", "deliver")


def joined_up(commands: list[Command], clauses: tuple[Clause, ...]) -> Commands:
    named = [_with_antecedents(command, clauses[:place]) for place, command in enumerate(commands)]
    found: list[Command] = []
    for then in (part for command in named for part in _orders_in(command)):
        found[-1:] = _together(found[-1], then) if found else (then,)
    return tuple(found)


def _with_antecedents(command: Command, earlier: tuple[Clause, ...]) -> Command:
    """A remark changes nothing, but "there" and "them" may point into it."""
    tokens = [
        token for clause in earlier[-1:] if clause.verb == "chat" for unit in clause.units for token in unit.tokens
    ]
    names = {token.code: token.value for token in tokens}

    def named(argument: Argument) -> Argument:
        if argument.value == Place(None, "there") and "C" in names:
            return replace(argument, value=Place(names["C"]))
        cars = argument.value
        if (
            isinstance(cars, Stock)
            and not cars.cargo
            and cars.loaded is None
            and "G" in names
            and command.form == ORDER
        ):
            return replace(argument, value=replace(cars, cargo=names["G"], definite=False))
        return argument

    return replace(command, arguments=tuple(map(named, command.arguments))) if tokens else command


def _orders_in(command: Command) -> list[Command]:
    """Loads that each have a deadline are orders of their own, and share the rest."""
    loads, deadlines = command.only("cars").arguments, command.only("by").arguments
    if command.form != ORDER or not len(loads) == len(deadlines) > 1 or len(command.cities("to")) > 1:
        return [command]
    shared = command.without("cars", "by").arguments
    return [replace(command, arguments=(*own, *shared)) for own in zip(loads, deadlines, strict=True)]


def _together(first: Command, then: Command) -> Commands:
    """Two commands that follow each other, or the one that they come to."""
    runs_on = not first.words.endswith((".", "!", "?"))
    if first.supposed and then.is_change and runs_on:
        return first, replace(then, supposed=True)
    if first.form != then.form or not first.is_change:
        return first, then
    if first.verb in ("out", "late", "limit") and not first.without("engine" * (first.verb == "limit")).plain.arguments:
        named = first.arguments if not then.has("engine") else ()  # it only led up to the second
        return (replace(then, arguments=(*named, *then.arguments)),)
    if first.form != ORDER or not runs_on:
        return first, then
    opening, closing = first.plain.arguments[:1], then.plain.arguments[-1:]
    if [argument.role for argument in opening] == ["by"] and not then.has("by"):
        return first, replace(then, arguments=(*opening, *then.arguments))
    timed = first.has("by", "open", "time", "earliest") or first.words.endswith((",", ";"))
    if [argument.role for argument in closing] == ["by"] and not timed:
        return replace(first, arguments=(*first.arguments, *closing)), then
    return first, then
