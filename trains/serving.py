"""The app in a browser, through textual-serve. Each visitor has a process, and so a conversation, of their own."""

import json
import os
import re
import shlex
import subprocess
import sys
from copy import copy
from typing import Any
from urllib.parse import urlsplit

import click
from aiohttp import web
from textual_serve.server import Server

FULL = "TRAINS has as many visitors as it can take ({most}). Please try again when one has left."
PARTICIPANT = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")
BAD_PARTICIPANT = "A participant's ID has up to 40 letters, digits, dots, hyphens and underscores."
REMOTE_FONT = re.compile(r'<link\s+rel="stylesheet"\s+href="https:[^>]*>')


def _participant(request: web.Request) -> str:
    return request.match_info.get("participant") or request.query.get("participant", "")


class Host(Server):
    def __init__(self, host: str, port: int, most: int, options: dict[str, Any]) -> None:
        """`options` are those of `open_conversation`, and `pause`."""
        os.environ["TRAINS_VISIT"] = json.dumps(options)
        words = [sys.executable, "-P", "-m", "trains.tui.visit"]
        super().__init__(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words), host, port, "TRAINS")
        self.most, self.visitors = most, 0

    def initialize_logging(self) -> None:
        """Its own would print each request, and tracebacks with their variables."""

    async def on_startup(self, app: web.Application) -> None:
        app.router.add_get("/ws/{participant}", self.handle_websocket)
        click.echo(f"Serving up to {self.most} visitors at {self.public_url}, with no login. Ctrl+C stops it.")

    def _refusal(self, request: web.Request) -> web.Response | None:
        if (participant := _participant(request)) and not PARTICIPANT.fullmatch(participant):
            return web.Response(status=400, text=BAD_PARTICIPANT)
        return web.Response(status=503, text=FULL.format(most=self.most)) if self.visitors >= self.most else None

    async def handle_index(self, request: web.Request) -> Any:
        if (refusal := self._refusal(request)) is not None:
            return refusal
        # The page must name the host as the visitor reached it, and must tell no font server of the visit.
        seen = copy(self)
        seen.public_url = (
            f"{'https' if request.headers.get('X-Forwarded-Proto') == 'https' else 'http'}://{request.host}"
        )
        page: Any = await Server.handle_index(seen, request)
        page.text = REMOTE_FONT.sub("", page.text)
        if participant := _participant(request):  # the page's script adds a query of its own, so this goes in the path
            page.text = page.text.replace('/ws"', f'/ws/{participant}"')
        return page

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        # Any page that the host has open could otherwise start conversations here.
        if urlsplit(request.headers.get("Origin", f"//{request.host}")).netloc != request.host:
            raise web.HTTPForbidden
        if (refusal := self._refusal(request)) is not None:  # the last place went after the page was sent
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await socket.send_bytes((refusal.text or "").encode())
            async for _ in socket:
                pass
            return socket
        visit = copy(self)
        visit.command = f"{self.command} {_participant(request)}"
        self.visitors += 1
        try:
            return await Server.handle_websocket(visit, request)
        finally:
            self.visitors -= 1
