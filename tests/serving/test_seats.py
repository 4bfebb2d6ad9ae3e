"""A visitor keeps their seat and their conversation, and the server ends cleanly."""

import csv
import os
import signal

import pytest
from aiohttp.test_utils import TestServer

from tests.serving.hosting import Host, Visitor, running, saved, wait_for
from trains.cli import main
from trains.serving import seat, server
from trains.serving.address import Address
from trains.serving.connection import FINAL

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends signals")
ORDER = "Ship a boxcar of oranges to Bath by 8 AM."


async def test_a_conversation_outlasts_a_reload_a_second_tab_and_the_server(capsys, trains_home):
    options = ("--problem", "W", "--visitors", "1")
    async with Visitor() as visitor, Visitor() as stranger:
        with Host(*options) as host:
            await visitor.open(host.url, participant="r01")
            await visitor.say(ORDER)
            await visitor.socket.send_json(["stdin", "Plan "])
            await visitor.socket.close()

            await stranger.open(host.url, participant="r01")
            await stranger.until(server.FULL)

            await visitor.open(host.url, participant="r01")
            await visitor.until("participant r01")
            await visitor.until("Ship a boxcar")
            first_tab = visitor.socket
            await visitor.open(host.url, participant="r01")
            async for _ in first_tab:
                pass
            assert first_tab.close_code == FINAL
            for junk in (
                "",
                '["stdin", ""]',
                '["stdin", 1]',
                '["resize", {"width": -1, "height": []}]',
                '["press", {}]',
            ):
                await visitor.socket.send_str(junk)
            await visitor.enter("it.")
            await visitor.say("Where is E1?")

            [process] = host.children()
            assert host.stop(signal.SIGINT) == (0, "")
            await visitor.until(server.STOPPED)
            assert not running(process)

        with Host(*options, port=host.port) as host:
            await visitor.open(host.url, participant="r01")
            await visitor.say("Yes.")
            [process] = host.children()
            host.process.kill()
            wait_for(lambda: not running(process))

    assert saved() == [("r01", [ORDER, "Plan it.", "Where is E1?", "Yes."])]
    assert main(["log", "export", "-f", "conversations"]) == 0
    [row] = csv.DictReader(capsys.readouterr().out.splitlines())
    assert (row["participant"], row["solved"]) == ("r01", "True")
    assert not (trains_home / "trains.log").exists()


async def test_a_seat_is_given_up_in_time_and_an_id_opens_nobody_elses_conversation(monkeypatch):
    monkeypatch.setattr(seat, "KEPT_SECONDS", 0)
    options = {"problem": None, "participant": None, "pause": 0, "save": True}
    served = server.Server(Address("localhost", 1), 1, options)
    async with TestServer(served.app) as host, Visitor() as visitor, Visitor() as stranger:
        url = f"http://localhost:{host.port}/"
        await visitor.open(url, participant="r01")
        await visitor.say("Where is E1?")
        [held] = served._holding.values()
        await visitor.socket.close()
        await held
        await stranger.open(url, participant="r01")
        await stranger.say("Where is E2?")
        assert b"Where is E1?" not in stranger.seen
    assert saved() == [("r01", ["Where is E1?"]), ("r01", ["Where is E2?"])]


async def test_sigterm_while_a_visitor_is_starting():
    with Host() as host:
        async with Visitor() as visitor:
            await visitor.open(host.url)
            wait_for(host.children)
            [process] = host.children()
            assert host.stop() == (0, "")
            await visitor.until(server.STOPPED)
    assert not running(process)
