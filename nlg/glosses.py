"""A command in plain English. Its template names some roles, and the other arguments follow as phrases."""

from string import Formatter

from domain.commands import Argument, Command
from domain.descriptions import Asked, Span, Stock, Unknown
from domain.notes import Note, note
from domain.verbs import MANNERS, RULES, TIMES
from nlg.words import TEMPLATES

THINGS = ("engine", "cars", "ref")
# A field is a role, or one of these, which take the first group of roles that the command has.
FIELDS: dict[str, list[tuple[str, ...]]] = {"thing": [THINGS], "subject": [THINGS, ("from", "to"), ("at",)]}


def command_note(command: Command) -> Note:
    mood, verb = command.form
    asked = next((a.role for a in command.arguments if a.value == Asked()), None)
    rest = [a for a in command.without(*MANNERS).arguments if a.value != Asked()]
    own = _first(f"form-{mood}-{verb}-{asked}", f"form-{mood}-{verb}")
    topic = own or _first(f"verb-{verb}-asked" if command.is_question else "", f"verb-{verb}")
    if topic is None:  # a fragment
        return note("mood-again", parts=list(map(_shown, rest)))
    fields = [field for _, field, _, _ in Formatter().parse(TEMPLATES[topic]) if field]
    facts = {field: _filler(field, rest, verb, asked) for field in fields}
    lead = None if own or not command.is_question else _lead(mood, asked, facts)
    parts = [*filter(None, [lead]), note(topic, **facts), *(_phrase(verb, argument) for argument in rest)]
    if mood == "say" or (own and not command.is_question):
        said = note("gloss-bare", parts=parts)
    else:
        said = note(_kind(command), parts=parts)
    return note("mood-if", said=said) if command.supposed else said


def _first(*topics: str) -> str | None:
    return next((topic for topic in topics if topic in TEMPLATES), None)


def _filler(field: str, rest: list[Argument], verb: str, asked: str | None) -> object:
    """The values for a place in the template, which are taken out of the `rest`."""
    for roles in FIELDS.get(field, [(field, "ref") if verb == "deliver" else (field,)]):
        if taken := [argument for argument in rest if argument.role in roles]:
            rest[:] = [argument for argument in rest if argument not in taken]
            values = tuple(map(_shown, taken))
            return note("the-track" if taken[1:] else "the-tracks", cities=values) if "to" in roles else values
    return note(_first(f"some-{field}-{asked}", f"some-{field}-{verb}", f"some-{field}") or "some-subject")


def _lead(mood: str, asked: str | None, facts: dict[str, object]) -> Note | None:
    """What is asked for goes to the front."""
    if mood == "how-many" or (mood == "which" and asked in ("cars", "with")):
        cars = facts.get("cars")
        facts |= {"cars": ""} if "cars" in facts else {}
        return note(f"ask-{mood}-cars", cars=cars if isinstance(cars, tuple) else note("some-cars"))
    if mood == "which" and asked == "engine" and "engine" in facts:
        facts["engine"] = note("which-engine-gloss")
        return None
    return note(_first(f"ask-{mood}-{asked}", f"ask-{mood}") or "ask-whether")


def _kind(command: Command) -> str:
    if command.is_question:
        return "mood-question"
    ruling = command.verb == "use" or any(command.verb == verb.name for verb in RULES)
    special = "-deliver" if command.verb == "deliver" else "-rule" if ruling else ""
    return f"mood-{command.mood}{special * (command.mood == 'do')}"


def _shown(argument: Argument) -> object:
    if argument.role == "count" and isinstance(argument.value, Stock):
        return argument.value.count
    if argument.role in TIMES and isinstance(argument.value, Span):
        return note("hours-ahead", value=argument.value)
    return argument.words if isinstance(argument.value, Unknown) else argument.value


def _phrase(verb: str, argument: Argument) -> object:
    topic = _first(f"role-{argument.role}-{verb}", f"role-{argument.role}")
    return note(topic, value=_shown(argument)) if topic else _shown(argument) or argument.role
