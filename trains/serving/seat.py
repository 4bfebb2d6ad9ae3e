"""One visitor's process. It outlives their connection for a while, so that a reload finds everything as it was."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from trains.serving.connection import FINAL, FINISHED, Connection

KEPT_SECONDS = 60
ENDING_SECONDS = 1

MOVED = "This conversation is now open in another tab."
LEFT = "You have left the conversation."
FAILED = "TRAINS stopped through a fault of its own."


async def _ignore(*_: str) -> None:
    """The app opens no links, and its end is known from its process."""


class Seat(AppService):
    def __init__(self, options: dict[str, Any]) -> None:
        """`options` are for `trains.tui.visit`."""
        unused: dict[str, Any] = {"write_str": _ignore, "close": _ignore, "download_manager": DownloadManager()}
        super().__init__("", write_bytes=self._show, **unused)
        self._options = options
        self._connection: Connection | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self.ending: asyncio.Future[str] = asyncio.get_running_loop().create_future()  # with what to tell the visitor

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """With no shell between, and out of reach of the host's Ctrl+C, so that the server alone ends it."""
        environment = self._build_environment(width, height) | {"TRAINS_VISIT": json.dumps(self._options)}
        command = (sys.executable, "-P", "-m", "trains.tui.visit")
        self._process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True
        )
        self._stdin = self._process.stdin
        return self._process

    async def serve(self, connection: Connection) -> None:
        """Show the app on this connection, in place of any other, for as long as it lasts."""
        earlier, self._connection = self._connection, connection
        if self._expiry:
            self._expiry.cancel()
        try:
            if earlier:
                await earlier.dismiss(MOVED)
            await self.set_terminal_size(**connection.size)
            await self.send_meta({"type": "attach"})
            async for message in connection.messages():
                await (self.send_bytes(message) if isinstance(message, bytes) else self.send_meta(message))
        finally:
            connection.drop_output()
            if connection is self._connection:
                self._connection = None
                self._expiry = asyncio.get_running_loop().call_later(KEPT_SECONDS, self.end, LEFT)

    def end(self, reason: str) -> None:
        if not self.ending.done():
            self.ending.set_result(reason)

    async def until_free(self) -> None:
        """Wait for the app to exit or for `end`, and then see the visitor and the process off."""
        assert self._process
        exited = asyncio.create_task(self._process.wait())
        exited.add_done_callback(lambda _: self.end(FAILED if exited.result() else LEFT))
        reason = await self.ending
        self.stdin.close()
        if self._connection:
            await self._connection.dismiss(reason, FINISHED if reason == LEFT else FINAL)
        await asyncio.wait([exited], timeout=ENDING_SECONDS)
        with suppress(ProcessLookupError):
            self._process.kill()  # each turn was saved before it was shown
        await exited

    async def _show(self, output: bytes) -> None:
        if self._connection:
            await self._connection.show(output)
