"""Laws 7 and 8: no line goes unanswered, and printing and parsing agree."""

from collections.abc import Iterator

from domain.commands import Command, Commands
from domain.verbs import CHANGING
from domain.world import World
from nlg.typed_spelling import typed
from nlu.typed import parse
from tests.laws.trial import Trial

ANSWERING = ("yes", "no", "insist", "forget", "as-is", "undo", "redo", "unsure", "i-lead")
DROPPING = {"dropped-question", "left-undone", "started-over", "let-it-rest"}


def no_line_goes_unanswered(trial: Trial) -> Iterator[str]:
    before, after = trial.before.state, trial.after.state
    reply, acknowledging = trial.after.turn.reply, _only_acknowledges(trial.commands)
    if not reply and not acknowledging:
        yield "there is no reply"
    if reply == "Okay." and not (trial.changed or acknowledging):
        yield "it is okay, but nothing was done"
    waiting = before.pending
    if waiting and (waiting.role or waiting.kind == "check") and waiting.commands[:1] and after.pending != waiting:
        unmade = waiting.commands[0]
        answered = any(_answers(command, unmade) for command in trial.commands)
        if unmade.mood in CHANGING and not (answered or trial.after.topics & DROPPING):
            yield "my question is gone without a word"


def _only_acknowledges(commands: Commands) -> bool:
    return any(c.says("ack") for c in commands) and all(c.says("ack", "chat", "sorry") for c in commands)


def _answers(command: Command, unmade: Command) -> bool:
    said_again = command.mood in CHANGING and command.verb == unmade.verb
    return command.mood == "again" or command.says(*ANSWERING) or said_again or command.verb in ("plan", "dispatch")


def reads_back(text: str, world: World) -> Iterator[str]:
    reading = parse(text, world)
    if reading.troubles:
        yield f"{text} is not read: {reading.troubles[0]}"
    for command in reading.commands:
        if parse(typed(command), world).commands != (command,):
            yield f"{typed(command)} reads back as another command"


def printing_and_parsing_agree(trial: Trial) -> Iterator[str]:
    """Of the line, and of the commands that the turn says it was taken for."""
    world, turn = trial.before.state.world, trial.after.turn
    yield from reads_back(turn.user or "", world)
    for printed in turn.commands:
        again = [typed(command) for command in parse(printed, world).commands]
        if again != [printed]:
            yield f"{printed} reads back as {again}"
