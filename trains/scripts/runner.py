"""Running a script against a fresh conversation, through the public API alone."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from domain.world_errors import WorldError, printable
from trains.scripts.script import Assertion, Reply, Script, ScriptError
from trains.scripts.values import holds, look_up, written
from trains.scripts.wildcards import matches, reply_line

if TYPE_CHECKING:
    from trains import Conversation, Turn


@dataclass(frozen=True)
class Failure:
    """A check that did not hold. `actual` is a script line that would hold in place of the lines `numbers`."""

    source: str
    numbers: tuple[int, ...]
    user: str | None
    expected: str
    actual: str

    @property
    def line(self) -> int:
        return self.numbers[0]

    def __str__(self) -> str:
        after = "in the greeting" if self.user is None else f"after U> {self.user}".rstrip()
        lines = f"{self.source}: line {self.line}: {after}", f"expected: {self.expected}", f"actual:   {self.actual}"
        return "\n  ".join(map(printable, lines))


def run_script(script: Script) -> Failure | None:
    """The first failure, if any. The dialogue stops there, since what follows mostly fails because of it."""
    return next(failures(script), None)


def failures(script: Script) -> Iterator[Failure]:
    conversation = _start(script)
    for exchange in script.exchanges:
        turn = conversation.greeting if exchange.user is None else conversation.say(exchange.user)
        for check in exchange.checks:
            if isinstance(check, Reply):
                if not matches(check.pattern, turn.reply):
                    expected = f"S> {check.pattern}".rstrip()
                    yield Failure(script.source, check.numbers, turn.user, expected, reply_line(turn.reply))
                continue
            try:
                actual = _instead(check, turn)
            except ScriptError as fault:
                raise ScriptError.at(script.source, check.number, fault) from None
            if actual:
                yield Failure(script.source, (check.number,), turn.user, check.text, actual)


def _start(script: Script) -> "Conversation":
    # Imported here, so that reading a script does not wait for spaCy.
    from trains import Conversation

    if not (world := script.settings.get("world")):
        return Conversation()
    # A script and its world file move together, wherever the script is run from.
    beside = os.path.join(os.path.dirname(script.source), os.path.expanduser(world.value))
    is_file = "." in world.value or os.path.dirname(world.value)
    try:
        return Conversation(beside if is_file else world.value)
    except WorldError as error:
        raise ScriptError.at(script.source, world.number, error) from None


def _instead(assertion: Assertion, turn: "Turn") -> str | None:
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
