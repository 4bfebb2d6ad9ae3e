"""The socket to one page, and what may be said over it."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from trains.serving.page import BUTTONS

HEARTBEAT_SECONDS = 15
PARTING_SECONDS = 0.5
# On these codes the page shows the reason for closing, and does not connect again by itself.
FINAL, FINISHED = 4000, 4001  # the second offers a new conversation as well
MOST_CELLS = 500  # across or down


class Connection:
    def __init__(self, request: web.Request) -> None:
        self.socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS)
        self.size = _size(request.query.get("width"), request.query.get("height"))
        self._transport = request.transport

    async def messages(self) -> AsyncIterator[bytes | dict[str, Any]]:
        """What is typed, and the other events as Textual's web driver takes them. Anything else is dropped."""
        async for message in self.socket:
            with suppress(ValueError, RecursionError):
                match json.loads(message.data) if message.type is WSMsgType.TEXT else None:
                    case ["stdin", str(text)] if text:  # the driver would take an empty one for the end
                        yield text.encode(errors="replace")
                    case ["resize", {"width": width, "height": height}]:
                        yield {"type": "resize"} | _size(width, height)
                    case ["press", str(key)] if key in BUTTONS:
                        yield {"type": "press", "key": key.lower()}
                    case ["focus" | "blur" as change]:
                        yield {"type": change}

    async def show(self, output: bytes) -> None:
        with suppress(ConnectionError):
            await self.socket.send_bytes(output)

    async def dismiss(self, reason: str, code: int = FINAL) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.socket.close(code=code, message=reason.encode()), PARTING_SECONDS)
        self.drop_output()

    def drop_output(self) -> None:
        """Output that waits on a dead connection would hold up the app."""
        if self._transport and self._transport.get_write_buffer_size():
            self._transport.abort()


def _size(width: object, height: object) -> dict[str, int]:
    def cells(wanted: object, default: int) -> int:
        return min(int(str(wanted)), MOST_CELLS) if re.fullmatch("[1-9][0-9]{0,5}", str(wanted)) else default

    return {"width": cells(width, 80), "height": cells(height, 24)}
