"""The names that the server answers to, its cookie, and what it prints."""

import socket
from types import SimpleNamespace

import pytest
from aiohttp import DummyCookieJar, WSServerHandshakeError
from aiohttp.test_utils import TestClient, TestServer
from ifaddr import IP

from trains.cli import main
from trains.serving import server
from trains.serving.address import Address

PUBLIC = "https://lab.example/trains"


def client(host="localhost", public_url=None):
    """Whatever it is told, it listens on 127.0.0.1."""
    app = server.Server(Address(host, 1, public_url), 1, {"participant": None}).app
    return TestClient(TestServer(app), cookie_jar=DummyCookieJar())


@pytest.mark.parametrize(
    ("host", "public_url", "name", "status"),
    [
        ("localhost", None, "localhost:8000", 200),
        ("localhost", None, "127.0.0.1", 200),
        ("localhost", None, "[::1]:8000", 200),
        ("localhost", None, "other.example:8000", 403),
        ("127.0.0.1", None, "localhost.other.example", 403),
        ("localhost", None, "[", 403),
        ("localhost", PUBLIC, "lab.example", 200),
        ("localhost", PUBLIC, "other.example", 403),
        ("0.0.0.0", None, "other.example", 200),
    ],
)
async def test_on_localhost_a_name_must_be_local(host, public_url, name, status):
    async with client(host, public_url) as browser:
        assert (await browser.get("/", headers={"Host": name})).status == status
        assert (await browser.get("/ws", headers={"Host": name})).status == (400 if status == 200 else 403)


async def test_a_socket_needs_our_page_and_its_cookie():
    async with client(public_url=PUBLIC) as browser:
        for origin in ("https://other.example", "http://lab.example", "null"):
            with pytest.raises(WSServerHandshakeError, match="403"):
                await browser.ws_connect("/ws", origin=origin)
        opened = await browser.ws_connect("/trains/ws", origin="https://lab.example")
        assert (await opened.receive()).extra == server.NO_COOKIE


async def test_the_page_has_a_title_needs_no_other_site_and_takes_no_strange_id():
    async with client() as browser:
        page = await (await browser.get("/?participant=r01")).text()
        assert "<title>TRAINS · r01</title>" in page and "http" not in page
        assert (await browser.get("/", params={"participant": "<b>"})).status == 400


async def test_only_a_participants_cookie_outlasts_the_browser():
    async with client(public_url=PUBLIC) as browser:
        [kept], [guest] = [(await browser.get(link)).cookies.values() for link in ("/?participant=r01", "/")]
    assert (kept["path"], kept["secure"], kept["httponly"], kept["samesite"]) == ("/trains", True, True, "Lax")
    assert kept["max-age"] and not guest["max-age"] and kept.value != guest.value


@pytest.mark.parametrize(
    ("own", "link"),
    [
        (["127.0.0.1", "169.254.0.9", "192.168.1.5", ("fe80::1", 0, 2)], "http://192.168.1.5:8000/"),
        (["127.0.0.1"], "http://localhost:8000/"),
    ],
)
def test_every_interface_is_shown_as_an_address_that_can_be_opened(own, link, monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=[IP(ip, 24, "card") for ip in own])])
    assert Address("0.0.0.0", 8000).links() == [link]


def test_a_port_in_use_gets_the_error_alone(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--host", "127.0.0.1", "--port", str(port)]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1) and f"port {port}" in err


@pytest.mark.parametrize("url", ["", "lab.example", "ftp://lab.example", f"{PUBLIC}?a", f"{PUBLIC}/../{{x}}"])
def test_a_public_url_must_be_plain(url, capsys):
    assert main(["serve", "--public-url", url]) == 2
    assert "--public-url" in capsys.readouterr().err
