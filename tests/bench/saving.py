"""What saving costs as a conversation grows, and whether a killed process loses anything."""

import json
import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from multiprocessing import get_context
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.store.talks import TRAINS, resume
from trains import Conversation
from trains.store import open_conversation
from trains.store.errors import database_path

TURNS, EARLY, WINDOW, KILLS = 2000, 100, 100, 100
MEGABYTE = 1e6
# It ends by starting over, so that an early turn and a late one differ only in what came before them.
LINES = [
    "we need two boxcars of oranges in Bath by noon",
    "send E2 to Corning with two boxcars",
    "load them with oranges",
    "take them to Bath",
    "where is E2 at 4 AM?",
    "E1 goes to Dansville and picks up three boxcars",
    "undo",
    "tell me a joke",
    "summarise the plan",
    "start over",
]


@contextmanager
def scratch_home():
    with TemporaryDirectory() as folder, patch.dict(os.environ, TRAINS_HOME=folder):
        yield


def milliseconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - start)


def growth() -> None:
    with scratch_home():
        short = open_conversation()  # in a database of its own, which stays small
        _growth(short)


def _growth(short) -> None:
    with scratch_home():
        long, unsaved = open_conversation(), Conversation()
        for number, line in enumerate(islice(cycle(LINES), TURNS), 1):
            long.say(line)
            if number in (EARLY, TURNS // 4, TURNS // 2, TURNS):
                long._writer._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
                size = database_path().stat().st_size
                print(f"turn {number:>5}: database {size / MEGABYTE:.2f} MB, peak memory {peak / MEGABYTE:.0f} MB")
        assert not long._writer._db.table("turns").count_where("given_up"), "turns that fail would be no measure"
        times = {"late": [], "early": [], "unsaved": []}
        # The three take their turns in rotation, so that a busy machine slows them alike.
        for number, line in enumerate(islice(cycle(LINES), EARLY + WINDOW)):
            for name, conversation in zip(times, (long, short, unsaved), strict=True):
                if number >= EARLY:
                    times[name].append(milliseconds(conversation.say, line))
                elif conversation is not long:
                    conversation.say(line)
        assert long.take_notice() is None and short.take_notice() is None
        late, early, bare = map(median, times.values())
        print(f"median of the {WINDOW} turns after turn {EARLY}: {early:.1f} ms, and unsaved {bare:.1f} ms")
        print(f"after turn {TURNS}: {late:.1f} ms, {late / early:.2f} times as long (target 1.5)")
        print(f"resuming it: {milliseconds(resume, long.id):.0f} ms", flush=True)


def kill_and_resume(chance: Random) -> bool:
    """Kill a chat in mid-flow, and check what it left. Says if a turn had been saved but not yet answered."""
    lines = list(islice(cycle(LINES), 200))
    with subprocess.Popen([*TRAINS, "chat", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        process.stdin.flush()
        output = b"".join(process.stdout.readline() for _ in range(chance.randint(2, 25)))
        time.sleep(chance.uniform(0, 0.02))  # a turn or two, so that the kill falls in any part of one
        process.kill()
        output += process.stdout.read()
    answered = [json.loads(line) for line in output.split(b"\n")[:-1]]
    restored, replayed = resume(), Conversation()
    assert len(answered) > 1 and [turn.to_json() for turn in restored.history[: len(answered)]] == answered
    for turn in restored.history[1:]:
        replayed.say(turn.user)
    assert restored._state == replayed._state
    restored.say("hello")
    assert restored.take_notice() is None
    restored.close()
    return len(restored.history) > len(answered)


def main() -> None:
    # In a process of its own, so that the peak memory is not another section's.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(growth).result()
    chance = Random(1)
    with scratch_home():
        ahead = sum(kill_and_resume(chance) for _ in range(KILLS))
    print(f"{KILLS} kills: each resumed with every answered turn and the exact state; {ahead} had one turn more")
