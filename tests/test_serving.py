"""`trains serve`, through its own sockets."""

import asyncio
import os
import re

import pytest
from aiohttp import WSServerHandshakeError
from aiohttp.test_utils import TestClient, TestServer

from trains.serving import Host
from trains.store.archive import open_archive

OPTIONS = {"world": "trains93", "problem": None, "participant": None, "condition": "web", "pause": 0}


@pytest.fixture
async def client(monkeypatch):
    monkeypatch.setitem(os.environ, "TRAINS_VISIT", "")
    async with TestClient(TestServer(await Host("localhost", 1, 2, OPTIONS)._make_app())) as client:
        yield client


async def until(socket, words):
    seen = b""
    async with asyncio.timeout(90):
        while words.encode() not in seen:
            assert not socket.closed, seen[-500:]
            seen += data if isinstance(data := (await socket.receive()).data, bytes) else b""


async def test_each_visitor_has_a_conversation_and_the_next_is_turned_away(client):
    pages = [await (await client.get(f"/?participant={name}")).text() for name in ("P1", "P2")]
    sockets = [await client.ws_connect(re.search(r'websocket-url="ws://[^/]*([^"]*)', page)[1]) for page in pages]
    for socket, line, answer in zip(
        sockets, ("where is E1?", "where is E2?"), ("is at Avon", "is at Elmira"), strict=True
    ):
        await until(socket, "Hello.")
        await socket.send_json(["stdin", f"{line}\r"])
        await until(socket, answer)
    refused = await client.get("/")
    assert (refused.status, "as many visitors" in await refused.text()) == (503, True)
    await until(late := await client.ws_connect("/ws"), "as many visitors")
    for socket in (*sockets, late):
        await socket.close()
    with open_archive() as archive:
        saved = {archive.heading(row["id"]).participant: row["opening"] for row in archive.summaries()}
    assert saved == {"P1": "where is E1?", "P2": "where is E2?"}


async def test_the_page_needs_no_other_site_and_takes_no_strange_id(client):
    assert "https:" not in await (await client.get("/")).text()
    assert (await client.get("/", params={"participant": "a; b"})).status == 400
    with pytest.raises(WSServerHandshakeError):
        await client.ws_connect("/ws", origin="http://elsewhere.example")
