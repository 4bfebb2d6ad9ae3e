"""A reverse proxy on loopback, with HTTPS, that shows a server under /trains/."""

import asyncio
import re
import ssl
from contextlib import suppress
from threading import Thread

import trustme


class Proxy:
    def __init__(self, target_port, rewrites):
        """One that `rewrites` takes its path off, and names the server as the Host. Otherwise both are passed on."""
        self._target, self._rewrites, self._writers = target_port, rewrites, []
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("localhost").configure_cert(tls)
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = self._call(asyncio.start_server(self._relay, "127.0.0.1", 0, ssl=tls))
        self.url = f"https://localhost:{self._server.sockets[0].getsockname()[1]}/trains/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def cut(self):
        """Lose every connection, as a network would."""

        async def abort():
            while self._writers:
                self._writers.pop().transport.abort()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

        self._call(abort())

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _relay(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            if head.startswith(b"GET /trains"):
                answers, requests = await asyncio.open_connection("localhost", self._target)
                requests.write(self._passed_on(head))
                await asyncio.gather(_pipe(reader, requests), _pipe(answers, writer))
        writer.close()

    def _passed_on(self, head):
        head = head.replace(b"Connection: keep-alive", b"Connection: close")  # so that each request comes through here
        if self._rewrites:
            head = re.sub(rb"^GET /trains/?", b"GET /", head)
            head = re.sub(rb"\nHost: [^\r]*", b"\nHost: localhost:%d" % self._target, head)
        return head


async def _pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
    writer.close()
