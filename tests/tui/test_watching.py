"""Playing a sequence of turns, and the demo that is one."""

from functools import partial

import pytest

from domain.world.file import load_world
from trains.cli.demo import LESSONS
from trains.lessons import load_lesson
from trains.tui.display import Place
from trains.tui.shell.player import PlayerScreen, lesson_screen


@pytest.fixture(scope="module")
def turns():
    return list(load_lesson("tour").turns())


async def test_it_plays_pauses_steps_and_ends(open_app, turns):
    player = partial(PlayerScreen, turns[:4], load_world("trains93"), ["[/] first", "[b]second"])
    async with open_app(screen=player, size=(80, 24)) as user:
        await user.idle(0)
        assert user.screen.turns == turns[:1]
        assert "[/] first" in user.sees()
        await user.idle(100)
        assert user.screen.turns == turns[:2]
        assert "[b]second" in user.sees()
        await user.press("space")
        await user.idle(100)
        assert user.screen.turns == turns[:2]
        await user.press("n")
        await user.wait()
        await user.press("f4", "down", "right")
        await user.wait()
        assert user.screen.place == Place(3, 0)
        await user.press("escape", "space")
        await user.idle(100)
        assert user.screen.ended
        assert user.speeches()[-2:] == [turns[3].user, turns[3].reply]
        await user.press("q")
        assert user.app.return_code == 0


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_narrates_every_turn_and_sets_an_exercise(name):
    lesson = load_lesson(name)
    assert all(lesson.narration) and lesson.exercise not in lesson.narration


async def test_a_lesson_hands_over_the_keyboard(open_app):
    async with open_app(screen=partial(lesson_screen, load_lesson("uncooperative"))) as user:
        await user.press(*"nnnn")
        await user.until(lambda: user.app.screen is not user.screen and user.app.main.turns)
        user.screen, user.prompt = user.app.main, user.app.main.prompt
        await user.say("where is E2?")
        assert user.speeches()[-4] == "Then send E2 to Corning."
        assert "Try: ask about E3" in user.sees()


async def test_the_paper_view_steps_both_ways_and_the_chart_opens(open_app):
    async with open_app() as user:
        await user.say("Is there an engine at Avon?")
        await user.press("f7", "right", "right")
        assert "▶ 3     address obligations" in user.sees()
        await user.press("left")
        seen = user.sees()
        assert "▶ 8" in seen and "System: (ANSWER-IF)" in seen and "17     take the turn" in seen
        fields = [
            "Discourse Obligations",
            "Turn Holder",
            "Intended Speech",
            "Unack'd Speech",
            "Unaccepted Proposals",
            "Discourse Goals",
        ]
        assert sorted(fields, key=seen.index) == fields
        await user.press("escape", "f8")
        await user.until(lambda: "meets (2)" in user.sees())
        assert user.screen.place is None
