"""A real `trains serve`, and a visitor who does over sockets what the page does."""

import asyncio
import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

import aiohttp
import psutil

from tests.store.talks import TRAINS
from trains.store.archive import open_archive

PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def saved():
    """Each conversation's participant and the lines that they said, the oldest first."""
    with open_archive() as archive:
        ids = sorted(row["id"] for row in archive.summaries())
        said = ([e.turn["user"] for e in archive.entries(id) if e.turn["user"] is not None] for id in ids)
        return [(archive.heading(id).participant, lines) for id, lines in zip(ids, said, strict=True)]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Host:
    def __init__(self, *options, port=None):
        self.port = port or free_port()
        self.url = f"http://localhost:{self.port}/"
        self.process = subprocess.Popen(
            [*TRAINS, "serve", "--port", str(self.port), "--pause", "0", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self.banner = self.process.stdout.readline()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
        self.process.stdout.close()

    def children(self):
        return psutil.Process(self.process.pid).children()

    def stop(self, number=signal.SIGTERM):
        """As a terminal would, to the whole group. Gives the exit status, and what was printed after the banner."""
        os.killpg(self.process.pid, number)
        return self.process.wait(PATIENCE_SECONDS), self.process.stdout.read()


class Visitor:
    """One browser. Its cookies last until it is closed."""

    def __init__(self):
        self.browser = aiohttp.ClientSession()
        self.socket, self.seen, self.told = None, b"", None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.browser.close()

    async def open(self, url, **query):
        async with self.browser.get(url, params=query) as page:
            assert page.status == 200
        self.socket = await self.browser.ws_connect(f"{url}ws", params={"width": 160, "height": 50} | query)
        self.seen, self.told = b"", None

    async def enter(self, line):
        await self.socket.send_json(["stdin", f"{line}\r"])

    async def until(self, words):
        """Until the words are on the screen, or in the notice with which the server closes."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while words.encode() not in self.seen and words not in (self.told or ""):
                assert not self.socket.closed, (self.told, self.seen[-300:])
                await self.read()

    async def read(self):
        message = await self.socket.receive()
        if message.type is aiohttp.WSMsgType.BINARY:
            self.seen += message.data
        elif message.type is aiohttp.WSMsgType.CLOSE:
            self.told = message.extra

    async def say(self, line):
        """Until the line has been saved, whatever the reply."""
        await self.enter(line)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not any(line in lines for _, lines in saved()):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.read(), 0.1)
                assert not self.socket.closed, self.told
