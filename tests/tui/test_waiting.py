"""The screen stays alive while the conversation loads or thinks."""

import threading
import time

from textual.events import Key

from domain.planner import on_plan
from trains import Conversation
from trains.tui.app import TrainsApp
from trains.tui.shell.screen import MainScreen
from trains.tui.shell.status import Activity


class Pensive(Conversation):
    """It thinks about "ponder" until it is stopped, and about "persist" until it must give up."""

    def __init__(self):
        super().__init__()
        self.heard, self.threads = [], set()

    def say(self, text, stop, **how):
        self.heard.append(text)
        self.threads.add(threading.current_thread())
        while (text == "ponder" and not stop()) or (text == "persist" and stop() is not True):
            time.sleep(0.005)
        return super().say(text, stop, **how)


async def test_what_is_typed_during_the_load_is_kept_and_taken_in_order(open_app):
    loaded = threading.Event()

    def slowly():
        loaded.wait()
        return Conversation()

    async with open_app(slowly) as user:
        await user.enter("where is E1?")
        await user.enter("where is E2?")
        await user.press("o", "k")
        assert "where is E2?" in user.sees()
        assert not user.screen.turns
        loaded.set()
        await user.wait()
        greeting, first, second = user.screen.turns
        assert user.speeches() == [greeting.reply, "where is E1?", first.reply, "where is E2?", second.reply]
        assert user.prompt.text == "ok"


async def test_escape_stops_the_turn_and_withdraws_the_lines_behind_it(open_app):
    conversation = Pensive()
    async with open_app(lambda: conversation) as user:
        await user.wait()
        await user.enter("ponder")
        await user.enter("yes")
        await user.until(lambda: conversation.heard)
        assert "thinking · 1 waiting" in user.sees()
        await user.press("escape")
        await user.wait()
        assert user.speeches()[-1] == "yes (not sent)"
        await user.say("where is E1?")
        assert conversation.heard == ["ponder", "where is E1?"]
        assert not user.screen.query_one(Activity).doing
        assert len(conversation.threads - {threading.main_thread()}) == 1


async def test_escape_takes_the_best_plan_so_far(open_app, monkeypatch):
    monkeypatch.setattr("trains.waiting.QUIET_SECONDS", 0)

    class Perfectionist(Conversation):
        """Once it has a plan, it goes on until it is stopped."""

        def say(self, text, stop, **how):
            found, tell = [], on_plan.get()
            on_plan.set(lambda finish: (found.append(finish), tell(finish)))

            def stubborn():
                while found and not stop():
                    time.sleep(0.005)
                return stop()

            return super().say(text, stubborn, **how)

    async with open_app(Perfectionist) as user:
        await user.wait()
        await user.enter("/do deliver cars=14 oranges to=Bath | do plan")
        await user.until(lambda: "best so far" in user.sees() and "Esc takes it" in user.sees())
        await user.press("escape")
        await user.wait()
        assert user.screen.latest.plan["proposed"]


async def test_a_second_escape_gives_up(open_app):
    conversation = Pensive()
    async with open_app(lambda: conversation) as user:
        await user.enter("persist")
        await user.until(lambda: conversation.heard)
        await user.press("escape")
        assert user.screen.busy and "Esc gives up" in user.sees()
        await user.press("escape")
        await user.wait()
        assert user.screen.latest.user == "persist"


async def test_quitting_stops_the_thinking(open_app):
    conversation = Pensive()
    async with open_app(lambda: conversation) as user:
        await user.enter("ponder")
        await user.until(lambda: conversation.threads)
        await user.press("ctrl+q")
    user.screen.worker.join(60)
    assert not any(thread.is_alive() for thread in conversation.threads)


async def test_a_failed_load_ends_the_app_with_the_error(open_app):
    error, ready = RuntimeError("no lexicon"), threading.Event()

    def broken():
        ready.wait()
        raise error

    async with open_app(broken) as user:
        ready.set()
        await user.until(lambda: user.app.return_value)
    assert user.app.return_value is error


async def test_a_burst_of_keys_before_the_box_has_the_focus_keeps_its_order(open_app):
    async with open_app() as user:
        user.screen.set_focus(None)
        for char in "hello\nhelp\nok":
            user.app.post_message(Key("ctrl+j" if char == "\n" else char, char))
        await user.until(lambda: len(user.screen.turns) == 3)
        assert [turn.user for turn in user.screen.turns[1:]] == ["hello", "help"]
        assert user.prompt.text == "ok"


async def test_keys_that_arrive_before_the_screen_exists_are_kept(monkeypatch):
    def hurry(app):
        for char in "ok":
            app.post_message(Key(char, char))

    monkeypatch.setattr(TrainsApp, "on_load", hurry, raising=False)
    async with TrainsApp(MainScreen(Conversation)).run_test() as pilot:
        await pilot.pause()
        assert pilot.app.main.query_one("Prompt").text == "ok"
