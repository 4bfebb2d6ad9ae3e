"""What must hold for any input. Each function tries one seed, and an exception's notes hold the input."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from unittest.mock import patch

from domain.world.dump import dump_world
from domain.world.file import parse_world
from domain.world.importing import import_tracks
from tests.stress import inputs
from trains import Conversation, Turn, WorldError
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
