"""`trains serve` as a participant meets it."""

import pytest

from tests.browser.proxy import Proxy
from tests.serving.hosting import PATIENCE_SECONDS, Host, free_port, saved
from trains.serving.page import BUTTONS
from trains.serving.seat import LEFT
from trains.serving.server import STOPPED


class Screen:
    """The terminal is a canvas, so what it shows is read from the socket."""

    def __init__(self, page):
        self.page, self.seen = page, b""
        page.on("websocket", lambda socket: socket.on("framereceived", self._receive))

    def _receive(self, frame):
        self.seen += frame

    def until(self, condition):
        for _ in range(PATIENCE_SECONDS * 20):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError(self.seen[-500:])

    def shows(self, words):
        self.until(lambda: words.encode() in self.seen)

    def say(self, line):
        self.page.keyboard.type(f"{line}\n")
        self.until(lambda: any(line in lines for _, lines in saved()))

    def click(self, name):
        self.seen = b""
        self.page.get_by_role("button", name=name).click()


def test_open_the_link_type_reload_and_be_told_of_the_end(page):
    screen = Screen(page)
    with Host("--problem", "W") as host:
        page.goto(f"{host.url}?participant=r01")
        screen.say("Where is E1?")  # with no click, and before the app has started
        assert page.title() == "TRAINS · r01"
        screen.seen = b""
        page.reload()
        screen.shows("participant r01")
        screen.say("Where is E2?")
        host.stop()
        page.get_by_text(STOPPED).wait_for()
    assert saved() == [("r01", ["Where is E1?", "Where is E2?"])]


def test_the_keys_have_buttons_and_a_visitor_can_leave_return_or_start_afresh(page):
    screen = Screen(page)
    assert set(BUTTONS) >= {*(f"F{n}" for n in range(1, 10)), "Ctrl+P", "Ctrl+Q", "Escape"}
    with Host() as host:
        page.goto(host.url)
        screen.say("Where is E1?")
        for button, sign in (("Help", "Things to say"), ("Palette", "Search for commands"), ("Step", "STEP")):
            screen.click(button)
            screen.shows(sign)
            screen.click("Cancel")
            screen.shows("Dialogue")
        screen.say("Where is E2?")
        screen.shows("Ship a boxcar")
        screen.click("Next")
        screen.shows("order: ")
        for choice, line in (("Go on", "Where is E3?"), ("New conversation", "Where is Bath?")):
            screen.click("Quit")
            page.get_by_text(LEFT).wait_for()
            with page.expect_navigation():
                screen.click(choice)
            screen.say(line)
    assert [lines for _, lines in saved()] == [["Where is E1?", "Where is E2?", "Where is E3?"], ["Where is Bath?"]]


def test_a_study_can_do_without_the_reading_line(page):
    screen = Screen(page)
    with Host("--no-reading-line") as host:
        page.goto(host.url)
        page.keyboard.type("/reading\n")
        screen.shows("without the reading line")
        screen.say("Send E1 to Bath")
    assert "↵".encode() not in screen.seen.rpartition(b"without the reading line")[2]


@pytest.mark.parametrize("rewrites", [True, False])
def test_behind_a_proxy_with_https_that_loses_the_connection(page, rewrites):
    screen, port = Screen(page), free_port()
    with Proxy(port, rewrites) as proxy, Host("--public-url", proxy.url, port=port) as host:
        assert proxy.url in host.banner
        page.goto(f"{proxy.url.rstrip('/')}?participant=r01", wait_until="commit")
        page.wait_for_url(f"{proxy.url}?participant=r01")
        screen.say("Where is E1?")
        proxy.cut()
        page.get_by_text("The connection is lost").wait_for()
        screen.say("Where is E2?")
        page.reload()
        screen.say("Where is E3?")
    assert saved() == [("r01", ["Where is E1?", "Where is E2?", "Where is E3?"])]
