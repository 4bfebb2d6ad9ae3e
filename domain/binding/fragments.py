"""The mood `again`: an earlier command with a fragment's values in place of those of the same kind."""

from dataclasses import replace

from domain.commands import Argument, Command
from domain.descriptions import Asked, Part, Span, Stock, Time, Unknown, Value
from domain.verbs import MANNERS, PLACES, TIMES, roles_of

KINDS = (PLACES, TIMES, ("cars", "with"))


def merged(last: Command, fragment: Command, asked: str | None = None) -> Command | None:
    """`asked` is the role that the fragment is an answer for. None if a value has no place in the command."""
    allowed, arguments, placed = roles_of(*last.form), list(last.arguments), list[Argument]()
    olds, stocks = fragment.all(object, "old"), fragment.cars
    if len(stocks) == 2 and stocks[0].cargo and not stocks[0].number and not stocks[1].cargo:  # "the wheat is 4 cars"
        fragment = fragment.without("cars").adding("cars", replace(stocks[0], count=stocks[1].count, definite=False))
    for new in fragment.without(*MANNERS, "old", "also").arguments:
        if asked == "old" and not (isinstance(new.value, Stock) and new.value.count == "all"):
            arguments = [a for a in arguments if a.role != "ref"]  # it did not tell them apart
            placed.append(replace(new, role="ref" if isinstance(new.value, Part) else "old"))
            continue
        new = _as_answer(new, asked)
        if (role := _role(last, new, olds, asked, fragment)) not in allowed:
            return None
        rivals = [a for a in arguments if a.role == role or {a.role, role} in ({"most", "least"}, {"by", "open"})]
        rivals = [a for a in rivals if any(_same(a.value, old) for old in olds)] or _unknown(rivals) or rivals
        value = _blended(rivals[0].value, new.value) if rivals else new.value
        arguments = [a for a in arguments if a not in rivals]
        placed.append(Argument(role, value, new.words))
    if not asked and sum(new.role not in allowed for new in fragment.without(*MANNERS, "old", "also").arguments) > 1:
        return None  # it is about something else
    ends = {a.value for a in placed if a.role in PLACES}
    kept = [a for a in arguments if not (a.value in ends or (a.role == "hours" and ends and last.is_question))]
    return replace(last, arguments=(*kept, *placed), words=fragment.words)


def _role(last: Command, new: Argument, olds: tuple[object, ...], asked: str | None, fragment: Command) -> str:
    """Its own, if the command has that. A lone city or time otherwise takes the place of the one that is there."""
    alike = next((roles for roles in KINDS if new.role in roles), (new.role,))
    mine = [a for a in last.arguments if a.role in alike and a.value != Asked()]
    lone = sum(a.role in alike for a in fragment.arguments) == 1
    if lone and (named := [a for a in mine if any(_same(a.value, old) for old in olds)] or _unknown(mine)):
        return named[0].role
    if asked in alike and lone:
        return asked or ""
    if isinstance(new.value, Stock) and new.value.cargo and last.has("with"):
        return "with"
    fitting = [role for role in alike if role in roles_of(*last.form)]
    if new.role in fitting and (
        last.has(new.role) or not lone or new.role in ("via", "from", "start", "earliest", "cars")
    ):
        return new.role
    if lone and len(mine) == 1 and (new.role not in fitting or new.role in ("to", "at", "time")):
        return mine[0].role
    return new.role if new.role in fitting else next(iter(fitting), new.role)


def _as_answer(new: Argument, asked: str | None) -> Argument:
    """A bare number is an hour, if that is what was asked for."""
    count = new.value.number if isinstance(new.value, Stock) and new.value.pronoun else None
    if count and asked == "hours":
        return Argument(asked, Span(count), new.words)
    return Argument(asked, Time(count, 12), new.words) if count and asked and asked in TIMES and count <= 12 else new


def _unknown(arguments: list[Argument]) -> list[Argument]:
    return [argument for argument in arguments if isinstance(argument.value, Unknown)][:1]


def _same(value: Value, old: object) -> bool:
    if isinstance(value, Time) and isinstance(old, Time):
        return value.hours % 12 == old.hours % 12
    if isinstance(value, Stock) and isinstance(old, Stock):
        return all(getattr(old, name) in (None, getattr(value, name)) for name in ("car", "cargo", "count"))
    return value == old


def _blended(old: Value, new: Value) -> Value:
    """A count keeps the cargo, and a cargo the count, though not the kind of car."""
    if isinstance(old, Unknown) and isinstance(new, Stock):
        return replace(new, count=new.count or old.count)
    if isinstance(old, Time) and isinstance(new, Time) and new.period == 12 and old.period == 24 and not new.day:
        hours = min((new.hours % 12, new.hours % 12 + 12), key=lambda hours: abs(hours - old.hours))
        return Time(hours or 24, 24, old.day)
    if not (isinstance(old, Stock) and isinstance(new, Stock)):
        return new
    if new.cargo:
        return replace(new, count=new.count or old.count, definite=old.definite and not new.count)
    if new.loaded is False or (new.car and old.cargo and not (new.count or old.count)):
        return replace(new, count=new.count or old.count)
    return replace(old, car=new.car or old.car, count=new.count or old.count, at=new.at or old.at, definite=False)
