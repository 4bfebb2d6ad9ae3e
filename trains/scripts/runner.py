"""Running a script against a fresh conversation, through the public API alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from domain.world.errors import printable
from trains.scripts.assertions import holds, look_up, written
from trains.scripts.cue import Cue
from trains.scripts.header import start
from trains.scripts.script import Assertion, Reply, Script, ScriptError
from trains.scripts.wildcards import matches, reply_line, reply_lines
from trains.turn import Turn


@dataclass(frozen=True)
class Failure:
    """A check that did not hold. `actual` is a script line that would hold in place of the lines `numbers`."""

    source: str
    numbers: tuple[int, ...]
    cue: Cue
    expected: str
    actual: str
    reply: str | None = None  # if it is an `S>` line that failed

    @property
    def line(self) -> int:
        return self.numbers[0]

    @property
    def replacement(self) -> list[str]:
        """`actual` as it is written in a file."""
        return [self.actual] if self.reply is None else reply_lines(self.reply)

    def __str__(self) -> str:
        after = "in the greeting" if self.cue.kind == "greeting" else f"after {self.cue.line}"
        lines = [f"{self.source}: line {self.line}: {after}", f"expected: {self.expected}", f"actual:   {self.actual}"]
        if "*" not in self.expected and (change := _change(self.expected.split(), self.actual.split())):
            lines.append(f"change:   {change}")
        return "\n  ".join(map(printable, lines))


def _change(old: list[str], new: list[str]) -> str:
    """The words that differ, each with a few on either side. Nothing if the lines are short, or hardly alike."""
    matcher = SequenceMatcher(None, [word.casefold() for word in old], [word.casefold() for word in new])
    if len(old) < 8 or matcher.ratio() < 0.5:
        return ""

    def marked(how: str, a: int, b: int, c: int, d: int) -> str:
        gone, come = " ".join(old[a:b]), " ".join(new[c:d])
        return come if how == "equal" else f"[-{gone}-]" * bool(gone) + f"{{+{come}+}}" * bool(come)

    return " ... ".join(" ".join(marked(*code) for code in group) for group in matcher.get_grouped_opcodes(2))


def run_script(script: Script) -> Failure | None:
    """The first failure, if any. The dialogue stops there, since what follows mostly fails because of it."""
    return next(failures(script), None)


def failures(script: Script) -> Iterator[Failure]:
    conversation = start(script)
    turn = conversation.greeting
    for exchange in script.exchanges:
        turn = exchange.cue.give(conversation) or _silence(turn)
        for check in exchange.checks:
            if isinstance(check, Reply):
                if not matches(check.pattern, turn.reply):
                    expected, said = f"S> {check.pattern}".rstrip(), reply_line(turn.reply)
                    yield Failure(script.source, check.numbers, exchange.cue, expected, said, turn.reply)
                continue
            try:
                actual = _instead(check, turn)
            except ScriptError as fault:
                raise ScriptError.at(script.source, check.number, fault) from None
            if actual:
                yield Failure(script.source, (check.number,), exchange.cue, check.text, actual)


def _silence(last: Turn) -> Turn:
    """Stands in for a pause, a tick or a go-on that drew nothing."""
    last = replace(last, passes=[], tables=[], units=[], obligations=[])
    return replace(last, user=None, understood="full", reply="", acts={"user": [], "system": []})


def _instead(assertion: Assertion, turn: Turn) -> str | None:
    """None if the assertion holds, or else one that does."""
    lines = [done["line"] for done in turn.passes]
    if assertion.at is None:
        operators = [name for done in turn.passes for name in done["operators"]]
        data, prefix = turn.to_json() | {"lines": lines, "operators": operators}, ""
    else:
        by, number = assertion.at
        labels = lines if by == "line" else range(1, len(lines) + 1)
        if number not in labels:
            return f"lines is {written(lines, ())}"
        data, prefix = turn.passes[labels.index(number)], f"at {by} {number}: "
    values = look_up(data, assertion.field)
    if holds(assertion.verb, assertion.items, values):
        return None
    return f"{prefix}{assertion.field} is {written(values, assertion.items)}"
