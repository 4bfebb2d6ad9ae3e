"""The web server: who may come in, and which seat is theirs."""

import asyncio
import json
import logging
import re
import secrets
from collections.abc import Callable
from hashlib import sha256
from importlib.resources import files
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from trains.serving.address import Address
from trains.serving.connection import PARTING_SECONDS, Connection
from trains.serving.page import FILES, page
from trains.serving.seat import Seat

PARTICIPANT = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")
SECRET = re.compile(r"[0-9a-f]{64}")
COOKIE_SECONDS = 90 * 24 * 3600

BAD_PARTICIPANT = "A participant's ID has up to 40 letters, digits, dots, hyphens and underscores."
BAD_HOST = "TRAINS is listening on localhost, and does not answer to this name. Behind a proxy, it needs --public-url."
FULL = "TRAINS has as many visitors as it can take. Please try again when one has left."
NO_COOKIE = "TRAINS needs a cookie to keep your place. Please allow it, and try again."
STOPPED = "The host has stopped TRAINS."


class Server:
    def __init__(self, address: Address, most: int, options: dict[str, Any]) -> None:
        """`options` are those of `open_conversation`, and `pause`."""
        self._address, self._most, self._options = address, most, options
        self._seats: dict[str, Seat] = {}
        self._holding: dict[str, asyncio.Task[None]] = {}
        self._seating, self._stopping = asyncio.Lock(), False
        self.app = web.Application(middlewares=[self._check])
        self.app.on_shutdown.append(self._stop)
        for folder in {"/", address.folder}:  # a proxy may or may not pass its own path on
            for path in {folder, folder.rstrip("/") or "/"}:
                self.app.router.add_get(path, self._page)
            self.app.router.add_get(f"{folder}ws", self._socket)
            self.app.router.add_static(f"{folder}page", str(FILES))
            self.app.router.add_static(f"{folder}static", str(files("textual_serve") / "static"))

    def run(self, listening: Callable[[], None]) -> None:
        """Until Ctrl+C or SIGTERM."""
        logging.getLogger("aiohttp").handlers = logging.getLogger("trains").handlers
        logging.getLogger("textual-serve").disabled = True  # it takes a seat that ends while starting for a failure
        where: dict[str, Any] = {"host": self._address.host, "port": self._address.port}
        web.run_app(self.app, **where, print=lambda _: listening(), access_log=None, shutdown_timeout=PARTING_SECONDS)

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._address.answers_to(request.host):
            raise web.HTTPForbidden(text=BAD_HOST)
        if (participant := request.query.get("participant")) and not PARTICIPANT.fullmatch(participant):
            raise web.HTTPBadRequest(text=BAD_PARTICIPANT)
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        public, participant = self._address.public, self._participant(request)
        response = web.Response(text=page(participant, str(public or "")), content_type="text/html")
        response.headers["Cache-Control"] = "no-store"
        response.set_cookie(
            _cookie(request),
            _secret(request) or secrets.token_hex(32),
            # With no ID in the link, the next person at a shared computer would find this one's conversation.
            max_age=COOKIE_SECONDS if request.query.get("participant") else None,
            path=public.raw_path.rstrip("/") or "/" if public else "/",
            secure=bool(public and public.scheme == "https"),
            httponly=True,
            samesite="Lax",  # under Strict, a link in an email would come without it, and be given a new one
        )
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not self._address.is_own_page(request.headers.get("Origin"), request.host):
            raise web.HTTPForbidden
        connection = Connection(request)
        try:
            await connection.socket.prepare(request)
        except ConnectionError:  # the page has gone already
            raise web.HTTPBadRequest from None
        seat = await self._seat(request, connection)
        await (connection.dismiss(seat) if isinstance(seat, str) else seat.serve(connection))
        return connection.socket

    async def _seat(self, request: web.Request, connection: Connection) -> Seat | str:
        """The visitor's own seat or a free one, or else why there is none."""
        if not (secret := _secret(request)):
            return NO_COOKIE
        options = self._options | {"participant": self._participant(request)}
        visit = _visit(secret, request.query.get("run", ""), options)
        async with self._seating:
            if visit in self._seats and self._seats[visit].ending.done():
                await self._holding[visit]  # two processes must not hold one conversation
            if self._stopping:
                return STOPPED
            if visit not in self._seats:
                if len(self._seats) >= self._most:
                    return FULL
                seat = Seat(options | {"visit": visit})
                await seat.start(**connection.size)
                self._seats[visit], self._holding[visit] = seat, asyncio.create_task(self._hold(visit, seat))
            return self._seats[visit]

    async def _hold(self, visit: str, seat: Seat) -> None:
        try:
            await seat.until_free()
        finally:
            del self._seats[visit], self._holding[visit]

    async def _stop(self, _: web.Application) -> None:
        self._stopping = True
        async with self._seating:
            for seat in self._seats.values():
                seat.end(STOPPED)
            await asyncio.gather(*self._holding.values())

    def _participant(self, request: web.Request) -> str | None:
        participant: str | None = request.query.get("participant") or self._options["participant"]
        return participant


def _cookie(request: web.Request) -> str:
    return "trains-participant" if request.query.get("participant") else "trains-guest"


def _secret(request: web.Request) -> str | None:
    secret = request.cookies.get(_cookie(request), "")
    return secret if SECRET.fullmatch(secret) else None


def _visit(secret: str, run: str, options: dict[str, Any]) -> str:
    """What a conversation is found by. Servers on one machine share their cookies, so it covers the options too."""
    return sha256(json.dumps([secret, run, options | {"pause": None}], sort_keys=True).encode()).hexdigest()
