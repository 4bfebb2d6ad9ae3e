"""Drive the app as a user would. Waits are for a state, never for a length of time."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from trains import Conversation
from trains.tui.app import TrainsApp
from trains.tui.map.panel import MapPanel
from trains.tui.shell.screen import MainScreen

PATIENCE_SECONDS = 60


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class User:
    def __init__(self, pilot):
        self.app, self.screen, self.press, self.pilot = pilot.app, pilot.app.main, pilot.press, pilot
        self.prompt = getattr(self.screen, "prompt", None)
        self.map = self.screen.query_one(MapPanel)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(0.01)
        await self.pilot.pause()

    async def enter(self, text):
        self.prompt.insert(text)
        await self.press("enter")

    async def wait(self):
        await self.until(lambda: not self.screen.busy)

    async def idle(self, seconds):
        """Let time pass on the fake clock, and whatever it makes due happen."""
        await self.pilot.pause()
        self.screen.clock.now += seconds
        self.screen.beat()
        await self.wait()

    async def charted(self):
        await self.until(lambda: self.map.ready)

    async def say(self, *lines):
        for line in lines:
            await self.enter(line)
        await self.wait()

    def speeches(self):
        return [text for tone, text in self.screen.dialogue.paragraphs if tone != "act"]

    def rows(self, panel):
        return self.screen.query_one(panel).sheet.rows

    def told(self):
        return " ".join(notice.message for notice in self.app._notifications)

    def sees(self):
        """The characters on the screen, after markup would have been applied."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


@pytest.fixture
def open_app():
    @asynccontextmanager
    async def opened(opener=Conversation, size=(80, 24), pause=0, screen=None):
        app = TrainsApp(screen(clock=Clock()) if screen else MainScreen(opener, pause=pause, clock=Clock()))
        app.animation_level = "none"
        async with app.run_test(size=size, notifications=True) as pilot:
            yield User(pilot)

    return opened
