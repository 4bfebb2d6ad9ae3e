"""What must hold for any input. Each function tries one seed, and an exception's notes hold the input."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from domain.world.dump import dump_world
from domain.world.file import parse_world
from domain.world.importing import import_tracks
from tests.stress import inputs
from trains import Conversation, Turn, WorldError
from trains.cli import cli
from trains.discourse import Source
from trains.policies import PolicyError, dump_policy, load_policy
from trains.research.analysis.transcript import TranscriptError
from trains.scripts import ScriptError, parse_script

TURNS = 20


@contextmanager
def given(*material: object) -> Iterator[None]:
    """A conversation survives a fault and logs it; here it is raised again."""

    def fail(record: logging.LogRecord) -> None:
        raise record.exc_info[1] if record.exc_info else AssertionError(record.getMessage())

    try:
        with patch.object(logging.getLogger("trains"), "handle", fail):
            yield
    except BaseException as fault:
        fault.add_note(f"Input: {material!a}")
        raise


def agreed(turn: Turn) -> list[object]:
    return [turn.plan[field] for field in ("goals", "steps", "constraints", "subgoals", "dispatched", "now")]


def conversation(seed: int) -> None:
    random, events = Random(seed), []
    options = {
        "world": random.choice(inputs.WORLDS),
        "initiative": random.choice(("follow", "mixed", "lead")),
        "persona": random.choice(("helpful", "helpful", "terse", "reluctant")),
        "scenario": random.choice((None, seed)),
    }
    with given(options, events):
        talk = Conversation(**options)
        last = talk.greeting
        for _ in range(TURNS):
            events.append(line := inputs.line(random, talk.world))
            talk.preview(line[: random.randint(0, len(line))])
            turn = talk.say(line)
            json.dumps(turn.to_json(), allow_nan=False)
            if turn.understood == "none":
                assert agreed(turn) == agreed(last), "a line that was not understood changed the plan"
            last = turn
            if (dice := random.random()) < 0.2:
                events.append("<pause>" if dice < 0.05 else "<tick 1.5>")
                last = (talk.pause() if dice < 0.05 else talk.tick(1.5)) or last


def world_file(seed: int) -> None:
    """A world is refused in words, or else it can be written out again and talked about."""
    random = Random(seed)
    text = inputs.damaged(random, random.choice(inputs.world_files()))
    with given(text), suppress(WorldError):
        world = parse_world(text)
        assert parse_world(dump_world(world)) == world
        talk = Conversation(world)
        for line in (inputs.sentence(random, world) for _ in range(2)):
            talk.say(line)


def tracks_sheet(seed: int) -> None:
    text = inputs.damaged(Random(seed), inputs.SHEET)
    with given(text):
        try:
            world = import_tracks(text, "Valley").world
        except WorldError:
            return
        assert parse_world(dump_world(world)) == world


def script(seed: int) -> None:
    random = Random(seed)
    text = inputs.damaged(random, random.choice(inputs.scripts()))
    with given(text), suppress(ScriptError):
        parse_script(text)


def transcript(seed: int) -> None:
    """It is analysed to the end, or refused in words."""
    random = Random(seed)
    text = inputs.damaged(random, random.choice(inputs.TRANSCRIPTS))
    with given(text), TemporaryDirectory() as folder, suppress(TranscriptError):
        (path := Path(folder) / "talk.txt").write_text(text, encoding="utf-8", errors="surrogatepass")
        form = random.choice(("table", "csv", "html", "json"))
        cli.main(["analyse", str(path), "-f", form, "-o", f"{path}.out"], standalone_mode=False)


def policy(seed: int) -> None:
    """It is refused in words, or else it can be saved, and every turn under it ends."""
    random = Random(seed)
    order = random.sample(list(Source), random.randint(3, len(Source)))
    text = f"name = 'own'\norder = {json.dumps(order)}\ninterrupts = {random.choice(('true', 'false'))}\n"
    text = inputs.damaged(random, text) if seed % 2 else text
    with given(text), TemporaryDirectory() as folder, suppress(PolicyError):
        (path := Path(folder) / "own.toml").write_text(text, encoding="utf-8", errors="surrogatepass")
        found = load_policy(str(path))
        assert load_policy(dump_policy(found)) == found
        talk = Conversation(policy=found)
        for _ in range(4):
            talk.say(inputs.sentence(random, talk.world))
