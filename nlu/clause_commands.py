"""One clause, as the reader labelled it, made into a command."""

from dataclasses import replace
from itertools import groupby, permutations

from domain.commands import Argument, Command
from domain.descriptions import Engines, Span, Stock, Time
from domain.verbs import ASKING, FLAGS, MANNERS
from domain.world import World
from nlu.arguments import arguments
from nlu.reader.decoding import Clause
from nlu.reader.labels import PASSED_OVER, UNSERVED


def command_of(clause: Clause, text: str, world: World) -> Command:
    found: list[Argument] = []
    for role, run in groupby(zip(clause.roles, clause.units, strict=True), key=lambda pair: pair[0]):
        units = [unit for _, unit in run]
        if role in (*FLAGS, *MANNERS, *UNSERVED):
            found += [Argument(role, None, text[units[0].start : units[-1].end])] * all(a.role != role for a in found)
        elif role not in PASSED_OVER:
            said = arguments(clause.mood, clause.verb, role, units, text, world)
            bare = clause.verb == "late" and not any(unit.value for unit in units)
            found += map(_in_minutes, said) if bare else said
    words = text[clause.units[0].start : clause.units[-1].end]
    found = _counted(found) if clause.verb in ("deliver", "be") and clause.mood != "fix" else found
    if any(
        unit.tokens[-1].norm == "no" and role == "engine"
        for unit, role in zip(clause.units, clause.roles[1:], strict=False)
    ):
        found = [replace(a, value=Engines((), "any")) if a.value == Engines() else a for a in found]  # "no engine may"
    origins = [argument for argument in found if argument.role == "from"]
    if clause.verb == "go" and clause.mood in ASKING:  # "from Avon to Bath to Corning" has one beginning
        found = [replace(a, role="via") if a in origins[1:] and a != origins[0] else a for a in found]
    if any(unit.tokens[0].norm == "tomorrow" and unit.kind == "word" for unit in clause.units):
        found = _on_the_next_day(found)
    return Command(
        clause.mood, clause.verb, tuple(dict.fromkeys(found) if clause.mood == "say" else found), clause.supposed, words
    )


def _counted(found: list[Argument]) -> list[Argument]:
    """In "some oranges, just one car" and "four usable hoppers", one phrase only counts the other."""
    loads = [(argument, argument.value) for argument in found if argument.role == "cars"]
    for (named, cars), (counting, amount) in permutations(loads) if len(loads) == 2 else ():
        if not (isinstance(cars, Stock) and isinstance(amount, Stock)) or cars.pronoun or cars.count:
            continue
        if amount.number and (amount.pronoun or (cars.cargo and not amount.cargo and amount.loaded is not False)):
            whole = replace(named, value=replace(cars, count=amount.number))
            return [whole if argument is named else argument for argument in found if argument is not counting]
    return found


def _in_minutes(argument: Argument) -> Argument:
    """On the railway, "20 late" is in minutes."""
    hours = argument.value.hours if isinstance(argument.value, Span) else 0
    return replace(argument, value=Span(hours / 60)) if hours >= 10 else argument


def _on_the_next_day(found: list[Argument]) -> list[Argument]:
    """A "tomorrow" that stands apart from its hours is theirs all the same."""
    if not any(isinstance(a.value, Time) and not a.value.day for a in found):
        return found
    own = [a for a in found if a.words.lower() != "tomorrow"]
    return [
        replace(a, value=replace(a.value, day="tomorrow")) if isinstance(a.value, Time) and not a.value.day else a
        for a in own
    ]
