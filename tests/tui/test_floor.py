"""Who may speak when, on a fake clock."""

import threading

from trains import Conversation
from trains.tui.shell.openings import TICK_HOURS
from trains.tui.shell.screen import WANTS_TURN

GOAL = "/do deliver cars=2 oranges to=Avon by=noon"
TWO_GOALS = "/do deliver cars=1 oranges to=Bath | do deliver cars=1 bananas to=Dansville"
LONG = 1000


def after(*lines, kind=Conversation):
    """An opener for a conversation that has already got this far."""

    def opener():
        conversation = kind()
        for line in lines:
            conversation.greeting = conversation.say(line)
        return conversation

    return opener


def unasked(user):
    return [turn for turn in user.screen.turns[1:] if turn.user is None and turn.reply]


async def test_a_long_pause_is_taken_once_and_never_over_typing(open_app):
    async with open_app(pause=30) as user:
        await user.say(GOAL)
        await user.idle(25)
        await user.press("a")
        await user.idle(LONG)
        await user.press("backspace")
        await user.idle(29)
        assert not unasked(user)
        await user.idle(2)
        (turn,) = unasked(user)
        assert turn.passes[0]["line"] == 17
        assert user.speeches()[-1] == turn.reply
        await user.idle(LONG)
        assert unasked(user) == [turn]


async def test_the_pause_can_be_turned_off_and_does_not_run_behind_the_help(open_app):
    async with open_app(after(GOAL), pause=30) as user:
        await user.wait()
        await user.press("f1")
        await user.idle(LONG)
        await user.press("escape")
        await user.say("/pause nan", "/pause soon")
        assert user.screen.floor.pause_seconds == 30
        await user.say("/pause off")
        await user.idle(LONG)
        assert not unasked(user)


async def test_words_that_are_ready_just_as_typing_begins_wait_behind_the_sign(open_app):
    ready = threading.Event()

    class Slow(Conversation):
        def pause(self, stop):
            turn = super().pause()
            ready.wait()
            return turn

    async with open_app(after(GOAL, kind=Slow), pause=30) as user:
        await user.wait()
        user.screen.clock.now += LONG
        await user.until(lambda: user.screen.busy)
        await user.press("a")
        ready.set()
        await user.idle(LONG)
        assert not unasked(user)
        assert WANTS_TURN in user.sees()
        await user.press("backspace")
        await user.idle(0)
        assert len(unasked(user)) == 1
        assert WANTS_TURN not in user.sees()


async def test_instalments_wait_for_typing_and_go_on_after_a_barge_in(open_app):
    async with open_app(after(TWO_GOALS)) as user:
        await user.say("")
        assert user.screen.latest.context["turn"] == "system"
        await user.idle(0)
        await user.press("w")
        await user.idle(LONG)
        assert not unasked(user)
        assert WANTS_TURN in user.sees()
        await user.say("here is E1?")
        assert user.screen.latest.user == "where is E1?"
        assert "suggest" in [act["kind"] for act in user.screen.latest.acts["system"]]
        await user.say("/say yes")
        assert user.screen.latest.plan["dispatched"]


async def test_the_next_instalment_comes_unasked(open_app):
    async with open_app(after(TWO_GOALS)) as user:
        await user.say("")
        await user.idle(0)
        assert "F9" not in user.sees()
        await user.idle(LONG)
        assert len(unasked(user)) == 1
        assert user.screen.latest.context["turn"] == "user"
        assert "F9 Yes." in user.sees()


async def test_the_play_key_runs_the_clock_and_news_waits_for_an_empty_box(open_app):
    async with open_app(after(GOAL, "", "/say yes", "/do clock time=5:30am")) as user:
        await user.wait()
        await user.press("f5")
        await user.idle(1)
        assert user.screen.latest.plan["now"] == user.map.time >= 5.5 + TICK_HOURS
        await user.press("a")
        while not user.screen.floor.wants_turn:
            await user.idle(1)
        assert not unasked(user)
        assert WANTS_TURN in user.sees()
        await user.press("backspace")
        await user.idle(LONG)
        assert len(unasked(user)) == 1
        while user.screen.floor.playing:
            await user.idle(LONG)
        assert user.screen.latest.plan["now"] == 7
        assert not user.screen.latest.context["commitments"]


async def test_the_clock_starts_only_with_something_to_run_and_escape_stops_it(open_app):
    async with open_app(after(GOAL, "")) as user:
        await user.wait()
        await user.press("f5")
        assert not user.screen.floor.playing
        await user.say("/say yes", "/play")
        assert user.screen.floor.playing
        await user.press("escape")
        await user.wait()
        stopped = user.screen.latest
        await user.idle(LONG)
        assert user.screen.latest is stopped
