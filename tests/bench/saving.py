"""What saving costs as a conversation grows, and whether a killed process loses anything."""

import io
import json
import os
import resource
import shutil
import signal
import sqlite3
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import count, cycle, islice
from multiprocessing import get_context
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.store.talks import FIXTURES, HELLO, YES, resume
from trains import Conversation, cli
from trains.store import open_conversation
from trains.store.archive import open_archive
from trains.store.codec import FORMAT
from trains.store.errors import database_path

TURNS, EARLY, WINDOW, KILLS = 2000, 100, 100, 1000
MEGABYTE = 1e6
# It ends by starting over, so that an early turn and a late one differ only in what came before them.
LINES = [
    "/do deliver cars=2 oranges to=Bath by=noon",
    "/do go engine=E2 to=Corning cars=2 boxcars",
    "/do load cars=them with=oranges",
    "/do go to=Bath",
    "/where be engine=E2 time=4am",
    "/do go engine=E1 to=Dansville | do pickup cars=3 boxcars",
    "/say undo",
    "/say other",
    "/what plan",
    "/cancel plan",
]
OLD = ("first-version.db", "format-2.db", "format-3.db")
PROPOSAL = 2  # the id, in each of those, of a conversation with a proposal open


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


def _chat(replies: int) -> None:
    sys.stdin, sys.stdout = io.StringIO("\n".join(islice(cycle(LINES), 200))), os.fdopen(replies, "w")
    cli.main(["chat", "--json"])


def _upgrade(statements: int) -> None:
    """Open an old database and take a turn in it, which is saved in today's format. Die at this statement."""
    left, connect = count(statements, -1), sqlite3.connect

    def doomed(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
        return connection

    with patch("sqlite3.connect", doomed):
        resume(PROPOSAL).say(YES)


def kills_in_upgrade(fixture: str, step: int = 1) -> int:
    """Kill the upgrade at each statement in turn, and give the number of kills. The turn is saved whole, or not."""

    def contents():
        with open_archive() as archive:
            turns = {row["id"]: [e.turn for e in archive.entries(row["id"])] for row in archive.summaries()}
            return turns, {number: archive.parts(number) for number in turns}

    with scratch_home():
        shutil.copyfile(FIXTURES / fixture, database_path())
        before, conversation = contents(), resume(PROPOSAL)
        assert conversation.say(YES).plan["dispatched"]
        conversation.close()
        after = contents()
        assert json.loads(after[1][PROPOSAL]["root"])["version"] == FORMAT
    kills = 0
    while True:
        with scratch_home():
            shutil.copyfile(FIXTURES / fixture, database_path())
            (process := get_context("fork").Process(target=_upgrade, args=[kills * step])).start()
            process.join()
            left = contents()
        if process.exitcode == 0:
            assert left == after
            return kills
        assert process.exitcode == -signal.SIGKILL and left in (before, after)
        kills += 1


def kill_and_resume(chance: Random) -> int:
    """Kill a chat in mid-flow, and check what it left. Gives the turns that had been saved but not yet answered."""
    reader, writer = os.pipe()
    (process := get_context("fork").Process(target=_chat, args=[writer])).start()  # forked, so that all is loaded
    os.close(writer)
    with open(reader, "rb") as replies:
        output = b"".join(replies.readline() for _ in range(chance.randint(2, 15)))
        time.sleep(chance.uniform(0, 0.02))  # a turn or two, so that the kill falls in any part of one
        process.kill()
        output += replies.read()
    process.join()
    answered = [json.loads(line) for line in output.split(b"\n")[:-1]]
    restored, replayed = resume(), Conversation()
    assert len(answered) > 1 and [turn.to_json() for turn in restored.history[: len(answered)]] == answered
    for turn in restored.history[1:]:
        replayed.say(turn.user)
    assert restored._state == replayed._state
    restored.say(HELLO)
    assert restored.take_notice() is None
    restored.close()
    return len(restored.history) - len(answered)


def main() -> None:
    # In a process of its own, so that the peak memory is not another section's.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(growth).result()
    chance, ahead = Random(1), 0
    for _ in range(KILLS // 50):
        with scratch_home():  # opening checks every page, so one database for all would slow each kill more
            ahead += sum(kill_and_resume(chance) for _ in range(50))
    print(f"{KILLS} kills: each resumed with every answered turn and the exact state; {ahead} had one turn more")
    for fixture in OLD:
        print(f"{kills_in_upgrade(fixture)} kills in the upgrade of {fixture}: each time it then opened whole")
