"""From the reader's labels to commands, and the guard: every word that matters is in an argument, or that is said."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from domain.commands import Command, Reading, Trouble
from domain.descriptions import Unknown
from domain.verbs import changes_plan
from domain.world import World
from nlu.clause_commands import command_of
from nlu.reader.decoding import Clause, Parse
from nlu.reader.labels import NONE, PASSED_OVER, UNSERVED
from nlu.sentences import joined_up
from nlu.text.lexicon import WORDS
from nlu.text.phrases import Unit

DOUBTFUL = 0.3  # what is left of the odds of a change that the guard can't vouch for
LEAST_GUESS = 0.3  # below these odds, a word or two that name nothing are not understood
NEGATED = ("not", "old", "by", "earliest", "start", "until", "light", "open", "opposite", "x", "aside", "idea", "need")
# The answer is the same, whatever is named.
ALIKE_FOR_ALL = ("speed", "share", "traction", "supply", "attend", "delivery")


def guarded(parse: Parse, text: str, world: World, known: dict[Any, Any] | None = None) -> Reading:
    known = {} if known is None else known
    for clause in parse.clauses:
        if (key := (clause.mood, clause.verb, clause.supposed, clause.units[0].start, clause.roles)) not in known:
            known[key] = (command_of(clause, text, world), _passed_over(clause), _is_doubtful(clause))
    found = [known[c.mood, c.verb, c.supposed, c.units[0].start, c.roles] for c in parse.clauses]
    commands = joined_up([command for command, _, _ in found], parse.clauses)
    if _is_noise(parse):
        return Reading((), parse.odds, (Trouble("words", text.strip()),))
    odds = parse.odds * (DOUBTFUL if any(doubtful for _, _, doubtful in found) else 1)
    skipped = tuple(span for _, spans, _ in found for span in spans if not _only_echoes(span, parse))
    return replace(screened(commands), odds=odds, passed_over=skipped)


def _acts(clause: Clause) -> bool:
    sends = (clause.mood, clause.verb) in (("say", "yes"), ("do", "dispatch"), ("do", "plan"))
    return sends or changes_plan(clause.mood, clause.verb)


def _passed_over(clause: Clause) -> list[tuple[int, int]]:
    if clause.verb == "chat":  # a name alone would not show what was left out
        whole = clause.units[0].start, next((u.end for u in reversed(clause.units) if u.tokens[-1].norm.isalnum()), 0)
        return [whole] * any(unit.weighty and not _counts_orders(unit, clause) for unit in clause.units)
    spans = []
    for role, run in groupby(zip(clause.roles, clause.units, strict=True), key=lambda pair: pair[0]):
        units = [unit for _, unit in run]
        weighty = [unit for unit in units if unit.weighty and not _counts_orders(unit, clause)]
        weighty = [unit for unit in weighty if not (role == NONE and _is_repeated(unit, clause))]
        if clause.verb == "plan":  # "plan the bananas" can only mean the plan
            weighty = [unit for unit in weighty if unit.kind != "cars" or any(t.code in "nC" for t in unit.tokens)]
        if role in PASSED_OVER and weighty and _acts(clause):
            spans += [(unit.start, unit.end) for unit in weighty] if role == NONE else [(units[0].start, units[-1].end)]
    return spans


def _only_echoes(span: tuple[int, int], parse: Parse) -> bool:
    """Whether it is a remark that has no name, and whose numbers are each in an argument too."""
    marked = [(u, role) for c in parse.clauses for u, role in zip(c.units, c.roles, strict=True)]
    used = [token.value for unit, role in marked if role not in PASSED_OVER for token in unit.tokens]
    inside = [unit for unit, _ in marked if span[0] <= unit.start < span[1]]
    numbers = all(not unit.value and all(t.code not in "CEGK" for t in unit.tokens) for unit in inside)
    return numbers and all(t.value in used for unit in inside for t in unit.tokens if t.code == "n")


def _counts_orders(unit: Unit, clause: Clause) -> bool:
    """As in "I have three orders", which only announces them."""
    after = [token.norm for other in clause.units if other.start >= unit.start for token in other.tokens][:3]
    return all(token.code not in "CEGK" for token in unit.tokens) and not unit.value and bool(WORDS["tasks"] & {*after})


def _is_repeated(unit: Unit, clause: Clause) -> bool:
    """Whether it only names again what an argument names."""
    pairs = zip(clause.roles, clause.units, strict=True)
    used = [token.value for role, other in pairs if role not in PASSED_OVER for token in other.tokens]
    return not unit.value and all(t.code != "n" and t.value in used for t in unit.tokens if t.code in "CEGKn")


def _is_doubtful(clause: Clause) -> bool:
    """Whether a change or an assent holds a name, a number, a negation or a condition that nothing accounts for."""
    if not _acts(clause) or clause.supposed:
        return False
    loose = [unit for role, unit in zip(clause.roles, clause.units, strict=True) if role == NONE]
    words = {unit.tokens[0].norm for unit in loose if unit.kind == "word" and unit is not clause.units[0]}
    denied = clause.mood in ("do", "say") and words & WORDS["negation"] and not set(clause.roles) & set(NEGATED)
    denied = denied and clause.verb in ("deliver", "go", "use", "dispatch", "pickup", "load", "unload")
    if (clause.mood, clause.verb) == ("tell", "open") and "until" in clause.roles and "start" not in clause.roles:
        denied = words & WORDS["negation"] and "until" in {unit.tokens[0].norm for unit in clause.units}
    denied = denied or (clause.verb == "yes" and clause.units[0].tokens[0].norm == "no")
    strays = [unit for unit in loose if unit.value or (unit.kind == "city" and not _is_repeated(unit, clause))]
    unplaced = strays and clause.verb not in ("plan", "yes")
    return bool(denied or unplaced or words & WORDS["condition"] or _takes_an_exception(clause))


def _takes_an_exception(clause: Clause) -> bool:
    """As "all but E3" would, if E3 were read as one of those to be used."""
    pairs = zip(clause.units[1:], clause.roles[2:], strict=False)
    return clause.mood == "do" and any(u.tokens[0].norm in WORDS["except"] and role == "engine" for u, role in pairs)


def _is_noise(parse: Parse) -> bool:
    tokens = [token for clause in parse.clauses for unit in clause.units for token in unit.tokens]
    scrawl = [token for token in tokens if token.strange or not (token.norm[0].isalnum() or token.norm in ".,!?")]
    scrawled = 2 * len(scrawl) > len(tokens) > 3
    if any(set(clause.roles) - set(PASSED_OVER) or clause.verb == "repeat" for clause in parse.clauses):
        return scrawled and not any(token.code in "CEGK" for token in tokens)
    wordless = all(token.strange or not token.norm[0].isalpha() for token in tokens)
    return wordless or scrawled or (len(tokens) < 3 and parse.odds < LEAST_GUESS and parse.is_best)


def screened(commands: Sequence[Command]) -> Reading:
    """What comes before a command that can't be acted on stands. What follows may depend on it, so it waits too."""
    for place, command in enumerate(commands):
        if trouble := _trouble_in(command):
            first = next((n for n, c in enumerate(commands[:place]) if c.supposed), place)
            return Reading(
                tuple(commands[:first]),
                troubles=(replace(trouble, rest=tuple(commands[first:]) if trouble.rest else ()),),
            )
    return Reading(tuple(command.without(*UNSERVED) for command in commands))


def _trouble_in(command: Command) -> Trouble | None:
    if command.mood == "again" and not command.plain.arguments:
        return Trouble("words", command.words)
    for argument in command.arguments if command.verb not in (*ALIKE_FOR_ALL, "other", "chat") else ():
        if isinstance(argument.value, Unknown):
            return Trouble(argument.value.kind, argument.words, (command,))
        if argument.role in UNSERVED and not command.is_question:
            return Trouble("condition" if argument.role == "cond" else "unserved", argument.words)
    return None
