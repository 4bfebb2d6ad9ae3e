"""Step mode, the acts, the commands, and what is remembered."""

import csv
import re
from dataclasses import replace
from functools import partial

import pytest
from textual.command import CommandPalette

from domain.verbs import MOODS
from domain.world.dump import dump_world
from domain.world.file import load_world, parse_world
from tests.tui.test_map import BIG, move, railway
from trains import Conversation
from trains.store import open_conversation
from trains.tui.display import Place
from trains.tui.panels.discourse import ContextPanel
from trains.tui.shell import controls
from trains.tui.shell.help import HelpScreen, examples
from trains.tui.shell.player import PlayerScreen
from trains.tui.visit import VisitorScreen

GOAL = "/do deliver cars=1 oranges to=Bath by=8am"


async def test_step_mode_shows_each_state_and_holds_the_reply_until_it_is_said(open_app):
    async with open_app() as user:
        await user.wait()
        await user.press("f4")
        await user.say(GOAL)
        greeting, turn = user.screen.turns
        # Figure 4: the user's acts are heard, and not yet acknowledged.
        assert user.map.scene.context == turn.heard["context"]
        assert any("(you)" in row.plain for row in user.rows(ContextPanel))
        said = False
        for done in turn.passes:
            assert (turn.reply in user.speeches()) == said
            await user.press("right")
            assert user.map.scene.context == done["context"]
            said |= done["line"] == 6
        await user.press("right", "up", "left")
        assert user.screen.place == Place(0, 0)
        assert GOAL not in user.speeches()
        await user.press("o", "k", "left", "a")
        assert user.prompt.text == "oak"
        await user.press("escape")
        assert user.speeches() == [greeting.reply, GOAL, turn.reply]
        assert user.map.scene.context == turn.context


async def test_acts_show_on_request_and_the_palette_has_the_commands(open_app):
    async with open_app() as user:
        await user.say(GOAL)
        assert "↳" not in user.sees()
        offered = {command.title.lower(): command for command in user.app.get_system_commands(user.screen)}
        assert set(offered) == {command.name for command in controls.COMMANDS}
        await offered["acts"].callback()
        await user.pilot.pause()
        shown = " ".join(text for tone, text in user.screen.dialogue.paragraphs if tone == "act")
        assert all(act["kind"] in shown for acts in user.screen.latest.acts.values() for act in acts)
        await user.press("ctrl+p")
        assert isinstance(user.app.screen, CommandPalette)


async def test_slash_commands_work_the_screen_and_never_reach_the_conversation(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.wait()
        for name in ("timeline", "context"):
            await user.say(f"/{name}")
            assert user.screen.maximized.id == name
            assert user.screen.maximized.region.size == (80, 22)
        await user.say("/[/]")
        await user.until(lambda: "There is no /[/]." in user.sees())
        await user.say("/help")
        assert isinstance(user.app.screen, HelpScreen)
        assert len(user.screen.turns) == 1


async def test_a_mood_reaches_the_conversation_and_no_command_of_the_screen_is_one(open_app):
    assert not {command.name for command in controls.COMMANDS} & {*MOODS, "if"}
    async with open_app() as user:
        await user.say(GOAL, "/IF dont use engine=E2 | when plan")
        assert [len(turn.commands) for turn in user.screen.turns[1:]] == [1, 2]


@pytest.mark.parametrize("view", ["paper", "chart", "map"])
async def test_a_command_closes_the_view_that_it_opened(open_app, view):
    async with open_app() as user:
        await user.wait()
        for shown in (view, None, view):
            await user.press(*f"/{view}", "enter")
            assert (user.screen.maximized and user.screen.maximized.id) == shown
            assert (user.screen.place is not None) == (shown == "paper")
        await user.press("a", "backspace", *f"/{view}", "enter")
        assert user.screen.maximized.id == view


async def test_the_paper_view_steps_while_the_box_has_text(open_app):
    async with open_app() as user:
        await user.say(GOAL)
        await user.press("o", "k", "f7", "right")
        assert (user.screen.place, user.prompt.text) == (Place(1, 1), "ok")


async def test_silent_ticks_are_no_turns(open_app):
    async with open_app() as user:
        await user.say(GOAL, "/do dispatch", "/play")
        while user.screen.floor.playing:
            await user.idle(100)
        assert all(turn.reply for turn in user.screen.turns)
        assert "✓ Bath" in user.sees()


async def test_the_timetable_is_exported_to_a_new_file_as_text(open_app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world = parse_world(re.sub('"?Corning"?', '"=Corning"', dump_world(load_world("trains93"))))
    async with open_app(partial(Conversation, world)) as user:
        await user.say("/export")
        assert not list(tmp_path.iterdir())
        (tmp_path / "mine.csv").write_text("mine")
        await user.say(f"{GOAL} | do plan")
        await user.say("/export mine.csv", "/export", "/export")
        await user.until(lambda: (tmp_path / "timetable-2.csv").exists() and "File exists" in user.told())
    assert (tmp_path / "mine.csv").read_text() == "mine"
    rows = csv.DictReader((tmp_path / "timetable-1.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["to"] for row in rows if row["action"] == "move"] == ["'=Corning", "Bath"]


async def test_a_visitor_cannot_write_files_on_the_host(open_app, tmp_path):
    async with open_app(screen=partial(VisitorScreen, Conversation)) as user:
        await user.say(f"{GOAL} | do dispatch")
        await user.say(f"/export {tmp_path / 'mine.csv'}")
        await user.until(lambda: "browser" in user.told())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["trains93", "timberline", "provence"])
def test_every_example_in_the_help_is_understood(name):
    conversation = Conversation(name)
    assert [line for _, line in examples(conversation.world) if conversation.say(line).understood != "full"] == []


async def test_the_theme_is_remembered_and_no_color_overrides_it(open_app, trains_home, monkeypatch):
    (trains_home / "theme").write_bytes(b"\xff")
    async with open_app() as user:
        await user.say("/theme light")
        await user.until(lambda: (trains_home / "theme").read_bytes() != b"\xff")
    with monkeypatch.context() as patch:
        patch.setenv("NO_COLOR", "1")
        async with open_app() as user:
            await user.wait()
            assert user.app.native_ansi_color
    async with open_app() as user:
        assert not user.app.current_theme.dark


async def test_a_resumed_conversation_is_shown_and_goes_on(open_app):
    earlier = open_conversation()
    turns = [earlier.greeting, earlier.say(GOAL), earlier.say("/do plan")]
    earlier.close()
    async with open_app(partial(open_conversation, resume="last")) as user:
        await user.wait()
        assert user.speeches() == [text for turn in turns for text in (turn.user, turn.reply) if text]
        await user.say("/say yes")
        assert user.screen.latest.plan["dispatched"]


async def test_a_failure_to_save_is_told(open_app, trains_home, monkeypatch):
    (trains_home / "a file").touch()
    monkeypatch.setenv("TRAINS_HOME", str(trains_home / "a file"))
    async with open_app(open_conversation) as user:
        await user.say(GOAL)
        await user.until(lambda: user.screen.query("Toast"))
        assert user.screen.latest.plan["goals"]


def running(world, engine, track, now):
    """A turn in which one train is under way."""
    turn = Conversation().greeting
    return replace(turn, plan=turn.plan | {"steps": [move(engine, 0, 4, track.a, track.b)], "now": now})


async def test_a_big_map_follows_the_train_and_pans_when_enlarged(open_app):
    turn = running(BIG, "E1", BIG.tracks[-1], 2)
    async with open_app(screen=partial(PlayerScreen, [turn], BIG), size=(80, 24)) as user:
        await user.charted()
        await user.until(lambda: "E1" in user.sees())
        await user.press("f6")
        await user.charted()
        before = user.map.scroll_offset
        await user.press("left" if before.x else "right")
        await user.until(lambda: user.map.scroll_offset != before)


async def test_the_map_glides_when_the_clock_jumps(open_app):
    world = load_world("trains93")
    turns = [running(world, "E1", world.tracks[0], now) for now in (0, 1)]
    async with open_app(screen=partial(PlayerScreen, turns, world)) as user:
        await user.charted()
        user.app.animation_level = "full"
        times, paint = [], user.map.paint
        user.map.paint = lambda scene: times.append(user.map.time) or paint(scene)
        await user.press("n")
        await user.until(lambda: user.map.time == 1)
        assert 0.5 in times


async def test_markup_stays_text_on_the_map_the_timeline_the_acts_and_the_help(open_app):
    world = railway(["[/]a", "[/]b"])
    turn = running(world, "[/]e", world.tracks[0], 0)
    turn = replace(turn, acts={"user": [], "system": [{"kind": "inform", "level": "core", "content": "[/]c"}]})
    async with open_app(screen=partial(PlayerScreen, [turn], world), size=(120, 40)) as user:
        await user.charted()
        await user.press("f3")
        assert all(text in user.sees() for text in ("● [/]a", "[/]b▸", "[/]e", "[/]c"))
        await user.app.push_screen(HelpScreen(world, "talking"))
        await user.pilot.pause()
        assert "[/]b" in user.sees()
