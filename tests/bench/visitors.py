"""A full class on `trains serve`, who reload and lose their connections at random. Then the server is stopped."""

import asyncio
import os
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic
from unittest.mock import patch

from tests.serving.hosting import PATIENCE_SECONDS, Host, Visitor, running, saved
from trains.serving.server import STOPPED
from trains.store.archive import open_archive

VISITORS, ROUNDS = 20, 2  # the server is stopped and started again between rounds
LINES = (
    "Where is E1?",
    "Ship a boxcar of oranges to Bath by 8 AM.",
    "Plan it.",
    "Yes.",
    "Show me the timetable.",
    "Ship a tanker of juice to Avon.",
    "Plan it.",
    "Undo.",
    "How long is it from Avon to Bath?",
    "Start over.",
)


async def read_for(visitor, seconds):
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not visitor.socket.closed:
                await visitor.read()


async def visit(visitor, url, name, random, events):
    """Each line is typed in two parts. A reload may come between them, or before the reply."""
    silent = []
    await visitor.open(url, participant=name)
    for line in LINES:
        cut = random.randrange(len(line))
        for keys in (line[:cut], f"{line[cut:]}\r"):
            await visitor.socket.send_json(["stdin", keys])
            await read_for(visitor, random.uniform(0.2, 2))
            assert visitor.told is None, visitor.told
            if random.random() < 0.5:
                event = random.choice(("reloads", "silent connections"))
                events[event] += 1
                if event == "reloads":
                    await visitor.socket.close()
                else:
                    silent.append(visitor.socket)  # open and unread, which is how the server sees a lost network
                await visitor.open(url, participant=name)


async def until_saved(visitors, lines):
    deadline = monotonic() + PATIENCE_SECONDS
    while monotonic() < deadline:
        await asyncio.gather(*(read_for(visitor, 1) for visitor in visitors))
        with open_archive() as archive:
            if sum(row["said"] for row in archive.summaries()) >= lines:
                return
    raise TimeoutError(f"Some lines are not saved: {saved()}")


async def stress():
    names, events = [f"p{number:02}" for number in range(VISITORS)], Counter()
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(Visitor()) for _ in names]
        for done in range(1, ROUNDS + 1):
            with Host("--problem", "W", "--visitors", str(VISITORS)) as host:
                pairs = zip(visitors, names, strict=True)
                await asyncio.gather(*(visit(v, host.url, name, Random(f"{name}{done}"), events) for v, name in pairs))
                await until_saved(visitors, VISITORS * len(LINES) * done)
                children, began = host.children(), monotonic()
                memory = max(child.memory_info().rss for child in children) / 1e6
                told = asyncio.gather(*(visitor.until(STOPPED) for visitor in visitors))
                status, printed = await asyncio.to_thread(host.stop)
                print(f"Stopped in {monotonic() - began:.1f} s with {len(children)} visitors of up to {memory:.0f} MB.")
                await told
                assert (status, printed, any(map(running, children))) == (0, "", False), printed
    assert sorted(saved()) == [(name, list(LINES) * ROUNDS) for name in names], saved()
    counts = " and ".join(f"{count} {event}" for event, count in sorted(events.items()))
    print(f"After {counts}, all {VISITORS * len(LINES) * ROUNDS} lines are saved, in {VISITORS} conversations.")


def main() -> None:
    if os.name != "posix":
        print("skipped: it sends signals")
        return
    with TemporaryDirectory() as home, patch.dict(os.environ, TRAINS_HOME=home):
        asyncio.run(stress())
        log = Path(home) / "trains.log"
        assert not log.exists(), log.read_text()
        print("No fault was logged.")
