"""The line under the box: readings, suggestions and completions."""

import threading
from functools import partial

import pytest

from domain.commands import Reading
from domain.world.file import load_world
from nlu import read
from trains import Conversation
from trains.store import open_conversation
from trains.tui.shell.completing import completions
from trains.tui.shell.screen import MainScreen

VAGUE = "E1 to Bath or so, 1980"


@pytest.fixture
def vague(monkeypatch):
    """The line has two readings and little to choose between them, whatever the weights."""

    def either(text, world, situation):
        if text != VAGUE:
            return read(text, world, situation)
        first, second = (read(f"/do go engine=E1 to={city}", world)[0].commands for city in ("Bath", "Dansville"))
        return [Reading(first, 0.3, passed_over=((18, 22),)), Reading(second, 0.2)]

    monkeypatch.setattr("trains.listening.read", either)


def hints(user):
    return " ".join(user.screen.hints.render().plain.split())


async def write(user, text):
    user.prompt.put(text)
    await user.until(lambda: user.screen.hints.previewed.draft.text == text.strip())


async def click(user, words):
    y, line = [(y, line) for y, line in enumerate(user.sees().splitlines()) if words in line][-1]
    await user.pilot.click(offset=(line.index(words), y))


async def test_the_reading_has_its_doubt_and_what_it_passes_over_and_changes_nothing(open_app, vague):
    async with open_app() as user:
        await write(user, VAGUE)
        assert hints(user).startswith("? unsure: ")
        assert "Bath" in hints(user) and 'passes over "1980"' in user.sees()
        assert len(user.screen.turns) == 1


async def test_enter_takes_the_reading_that_is_shown_and_it_is_saved(open_app, vague):
    async with open_app(open_conversation) as user:
        await write(user, VAGUE)
        await user.press("f9", "f9")
        assert "1/2" in hints(user)
        await click(user, "1/2")
        assert "Dansville" in hints(user)
        await user.press("enter")
        await user.wait()
    user.screen.worker.join(60)
    resumed = open_conversation(resume="last")
    resumed.close()
    assert (resumed.history[-1].user, resumed.history[-1].commands) == (VAGUE, ["/do go engine=E1 to=Dansville"])
    assert [step["to"] for step in resumed.greeting.plan["steps"]] == ["Dansville"]


async def test_a_choice_outlasts_a_turn_of_the_assistants_but_not_an_edit(open_app, vague):
    async with open_app() as user:
        await write(user, VAGUE)
        await user.press("f9")
        earlier = user.screen.hints.previewed
        user.screen.hints.suggest([])
        await user.until(lambda: user.screen.hints.previewed is not earlier)
        assert "2/2" in hints(user)
        await user.press("x", "backspace")
        await user.until(lambda: "1/2" in hints(user))


async def test_a_slow_reading_holds_up_no_key_and_is_dropped_once_stale(open_app):
    asked, gates = [], {"a": threading.Event(), "abc": threading.Event()}

    class Slow(Conversation):
        def preview(self, text):
            asked.append(text)
            gates[text].wait()
            return super().preview("/do plan" if text == "a" else "/cancel plan")

    async with open_app(Slow) as user:
        await user.wait()
        await user.press("a")
        await user.until(lambda: asked)
        await user.press("b", "c")
        assert user.prompt.text == "abc"
        gates["a"].set()
        await user.until(lambda: asked == ["a", "abc"])
        assert not hints(user)
        gates["abc"].set()
        await user.until(lambda: "start over" in hints(user))


async def test_a_fault_in_a_reading_is_logged_and_the_app_goes_on(open_app, monkeypatch, caplog):
    monkeypatch.setattr(Conversation, "preview", lambda *_: 1 / 0)
    async with open_app() as user:
        await write(user, "/do go engine=E1 to=Bath")
        await user.say("")
        assert user.screen.latest.plan["steps"]
    assert "ZeroDivisionError" in caplog.text


async def test_a_long_reading_is_cut_to_fit_the_smallest_screen(open_app):
    async with open_app(size=(80, 24)) as user:
        await write(user, " | ".join(["/do deliver cars=1 oranges to=Bath by=8am"] * 9))
        assert user.screen.hints.region.height <= 3
        assert "…" in hints(user) and "Quit" in user.sees()


@pytest.mark.parametrize(("allowed", "shown"), [(True, [False, True]), (False, [False, False])])
async def test_the_reading_can_be_turned_off_and_in_a_study_stays_off(open_app, allowed, shown):
    async with open_app(screen=partial(MainScreen, Conversation, reading_line=allowed)) as user:
        for expected in shown:
            await user.say("/reading")
            await write(user, "/cancel plan")
            assert ("start over" in hints(user)) == expected
            user.prompt.put("")


async def test_an_outside_model_is_named_in_place_of_a_reading_that_it_need_not_share(open_app):
    async with open_app(screen=partial(MainScreen, Conversation, model="oracle")) as user:
        await write(user, "send E1 to Bath")
        assert hints(user) == "↵ oracle will read this line"


async def test_the_first_suggestion_each_time_leads_to_a_dispatched_plan(open_app):
    async with open_app() as user:
        await user.wait()
        for _ in range(3):
            await user.press("f9")
            await user.say("")
        assert user.screen.latest.plan["dispatched"]


async def test_the_key_goes_through_the_suggestions_and_a_click_takes_one(open_app):
    async with open_app() as user:
        await user.wait()
        suggestions = user.screen.latest.suggestions
        for expected in (*suggestions, suggestions[0]):
            await user.press("f9")
            assert user.prompt.text == expected
        await write(user, "")
        await click(user, suggestions[1])
        assert (user.prompt.text, user.screen.focused) == (suggestions[1], user.prompt)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("go to nim", "go to Nîmes"),
        ("to Les B", "to Les Baux"),
        ("to Arles", None),
        ("a", None),
        ("the car", None),
        ("anim", None),
        ("/ti", "/timeline"),
        ("/do", "/do "),
        ("/if d", "/if do "),
        ("/if do pl", None),
        ("/do del", "/do deliver "),
        ("/do plan | wh", "/do plan | why "),
        ("/do plan | tim", None),
        ("/do go en", "/do go engine="),
        ("/do go to=les b", "/do go to=Les Baux"),
        ("/do go to=Arles b", "/do go to=Arles by="),
        ("/do go to=Arles li", "/do go to=Arles light=yes"),
        ("/do go engine=M", "/do go engine=Mistral"),
        ("/do go engine=Arl", None),
        ("/again to=", "/again to=Aigues-Mortes"),
        ("/do nonsense t", None),
    ],
)
def test_completion(typed, first):
    found = [typed[: len(typed) - each.typed] + each.word for each in completions(typed, load_world("provence"))]
    assert next(iter(found), None) == first


async def test_tab_or_a_click_takes_a_completion_and_enter_does_not(open_app):
    async with open_app() as user:
        await user.wait()
        await user.press(*"/do g", "tab", "tab")
        await click(user, "E3")
        assert user.prompt.text == "/do go engine=E3"
        await write(user, "")
        await user.press(*"dan")
        assert "dansville" in user.sees()
        await user.press("tab", "space", *"co", "enter")
        await user.wait()
        assert user.screen.latest.user == "Dansville co"
