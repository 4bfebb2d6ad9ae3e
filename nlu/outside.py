"""A language model of the user's choosing as the reader, through the `llm` library.

It writes typed commands, which are parsed, guarded and checked like any other reading.
"""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, wait
from dataclasses import replace
from threading import Thread
from time import monotonic

from domain.commands import Reading
from domain.descriptions import Engines, Place, Span, Stock, Time
from domain.planner import Cancelled, Stop, never
from domain.verbs import VERBS
from domain.world import World
from nlu.interpreter import MAX_COMMANDS, MAX_LINE
from nlu.pipeline import names_of, phrases_of
from nlu.reader.network import shipped
from nlu.text.phrases import Unit
from nlu.typed import parse

PATIENCE_SECONDS, POLL_SECONDS = 20.0, 0.05
TURNS_SENT, LONGEST_SENT = 4, 600
ODDS = 0.9
UNVOUCHED = 0.2  # the odds where it has left out a name, number or time, or made up a name: a change is then checked
INSTRUCTIONS = """You translate a line typed to a freight planner into commands, and write nothing else.
A command is a mood, a verb and arguments written role=value. Commands are joined by " | ". A flag is written flag=yes.
The moods do, dont, allow, cancel, fix and tell change the plan; "if" before one only supposes it. The others ask.
"again" has no verb, and repeats the last command with new values. "?" is the value that is asked for.
Examples:
/do deliver cars=2 {cargo} to={city} by=8am | do plan
/if dont use engine={engine} until=3am | when plan
/fix deliver cars=the {cargo} by=noon
/which go engine=? to={city}
/say yes
The verbs, each with its moods and their roles:
{verbs}
Cities: {cities}. Engines: {engines}. Cargoes: {cargoes}. Kinds of car: {cars}."""


class ModelFailed(Exception):
    """The message completes "The model ..."."""


class OutsideReader:
    def __init__(self, reader: str) -> None:
        """Raises ValueError, with the cause and the fix."""
        kind, _, self.name = reader.partition(":")
        if kind != "llm" or not self.name:
            raise ValueError(f'there is no reader "{reader}". Choose built-in, or llm:MODEL.')
        try:
            import llm
        except ImportError:
            raise ValueError('a model as the reader needs an extra. Install "trains-assistant[llm]".') from None
        try:
            self._model = llm.get_model(self.name)
            self._model.get_key()
        except llm.UnknownModelError:
            raise ValueError(f'llm knows no model "{self.name}". "llm models" lists those that it does.') from None
        except llm.NeedsKeyException as error:
            raise ValueError(f'the model "{self.name}" needs a key. {error}.') from None
        self._turns: deque[str] = deque(maxlen=TURNS_SENT)

    def remember(self, line: str | None, reply: str) -> None:
        said = [f"{who}: {words[:LONGEST_SENT]}" for who, words in (("User", line), ("Planner", reply)) if words]
        if said:  # a tick of the clock in silence is no turn
            self._turns.append("\n".join(said))

    def read(self, text: str, world: World, stop: Stop = never) -> Reading:
        if len(text) > MAX_LINE:
            raise ModelFailed("was not asked")
        written = self._ask("\n".join([*self._turns, f"User: {text}", "Commands:"]), instructions(world), stop)
        line = next((line for line in written.replace("`", "").splitlines() if line.strip()), "")[:MAX_LINE]
        reading = parse(line, world)
        if not reading.commands or len(reading.commands) > MAX_COMMANDS or reading.troubles:
            raise ModelFailed("wrote no valid command")
        return _guarded(reading, text, world)

    def _ask(self, prompt: str, system: str, stop: Stop) -> str:
        """On a thread that does not keep the program alive, since `llm` has no time limit that all its models take."""
        answer = Future[str]()

        def call() -> None:
            try:
                answer.set_result(self._model.prompt(prompt, system=system, stream=False).text())
            except Exception as error:  # each of its plugins raises its own
                answer.set_exception(ModelFailed(f"failed ({type(error).__name__})"))

        Thread(target=call, daemon=True).start()
        deadline = monotonic() + PATIENCE_SECONDS
        while not wait([answer], POLL_SECONDS).done:
            if stop():
                raise Cancelled
            if monotonic() > deadline:
                raise ModelFailed(f"gave no answer in {PATIENCE_SECONDS:g} seconds")
        return answer.result()


def instructions(world: World) -> str:
    verbs = "\n".join(
        f"{verb.name or 'again'} ({verb.about}): "
        + "; ".join(f"{' '.join(moods)}: {' '.join(roles)}" for roles, moods in verb.groups.items())
        for verb in VERBS.values()
    )
    names: dict[str, Iterable[str]] = {
        "cities": world.city,
        "engines": world.homes,
        "cargoes": world.car_for,
        "cars": world.car_kinds,
    }
    listed = {kind: ", ".join(found) for kind, found in names.items()}
    first = {"city": world.cities[-1].name, "engine": next(iter(world.homes), ""), "cargo": world.cargoes[0].name}
    return INSTRUCTIONS.format(verbs=verbs, **listed, **first)


def _guarded(reading: Reading, text: str, world: World) -> Reading:
    """Each name, number and time of the line must be in an argument, and a change should name nothing new."""
    units = [unit for unit in phrases_of(text, names_of(world, shipped().words)) if unit.weighty]
    held = {value for command in reading.commands for a in command.arguments for value in _contents(a.value)}
    left = [unit for unit in units if not _values(unit) <= held]
    said = {value for unit in units for value in _values(unit)}
    changes = [command for command in reading.commands if command.is_change and command.mood in ("do", "dont", "tell")]
    invented = any(
        isinstance(v, str) and v not in said for c in changes for a in c.arguments for v in _contents(a.value)
    )
    commands = tuple(replace(command, words=text) for command in reading.commands)
    return Reading(
        commands, UNVOUCHED if left or invented else ODDS, (), tuple((unit.start, unit.end) for unit in left)
    )


def _values(unit: Unit) -> set[object]:
    if unit.value:
        return _contents(unit.value)
    return {token.value % 12 if token.code == "n" else token.value for token in unit.tokens if token.code in "CEGn"}


def _contents(value: object) -> set[object]:
    """Its names, and its numbers on the face of a clock, since "by 3" may be written as 3pm."""
    if isinstance(value, Time | Span):
        return {value.hours % 12}
    fields = vars(value).values() if isinstance(value, Stock | Place | Engines) or hasattr(value, "noun") else ()
    names = {name for name in (getattr(value, field, None) for field in ("city", "cargo", "at")) if name}
    return {*names, *getattr(value, "names", ()), *(n % 12 for n in fields if type(n) is int)}
