"""The main flows, over a real conversation."""

from dataclasses import replace

import pytest
from textual.events import Paste

from trains import Conversation
from trains.tui.panels.dialogue import Dialogue
from trains.tui.panels.discourse import ContextPanel, fields
from trains.tui.panels.passes import PassesPanel
from trains.tui.panels.plan import PlanPanel
from trains.turn import Preview

GOAL = "/do deliver cars=1 oranges to=Bath by=8am"


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_asking_leads_to_a_dispatched_plan_with_the_context_in_view(open_app, size):
    async with open_app(size=size) as user:
        await user.say(GOAL, "", "/say yes")
        turn = user.screen.turns[-1]
        assert turn.plan["dispatched"]
        assert user.speeches()[-1] == turn.reply
        listed = "\n".join(row.plain for row in user.rows(PlanPanel))
        assert "Order 1" in listed and "→ Bath" in listed and "└ load boxcar of oranges" in listed
        await user.press("f2")
        for label in (*fields(turn.context), "✓ dispatched"):
            assert label in user.sees()


async def test_only_what_changed_is_marked_and_each_pass_is_listed(open_app):
    async with open_app() as user:
        await user.say(GOAL)
        marked = "".join(row.plain for row in user.rows(ContextPanel) if row.changed)
        assert "Goals" in marked
        assert "Turn holder" not in marked
        assert user.rows(PlanPanel)[0].changed
        listed = "\n".join(row.plain for row in user.rows(PassesPanel))
        for done in user.screen.turns[-1].passes:
            assert f"{done['line']} {done['does']}" in listed
            assert all(operator in listed for operator in done["operators"])
        await user.say("/where be cars=tankers")
        assert not user.rows(PlanPanel)[0].changed


async def test_a_line_that_keeps_the_turn_shows_no_reply(open_app):
    async with open_app() as user:
        await user.say("ship a boxcar of oranges...")
        assert user.speeches()[1:] == ["ship a boxcar of oranges..."]


async def test_markup_and_control_characters_stay_text_in_every_widget(open_app):
    nasty = "[/] [b]x\x1b[2J"

    class Echo:
        def __init__(self):
            real = Conversation()
            self.greeting, self.world = real.greeting, replace(real.world, name=nasty)

        def preview(self, text):
            return [Preview(f"gloss {nasty}", ["/say chat"])]

        def say(self, text, **how):
            turn = self.greeting
            context = turn.context | {"commitments": [{"type": "achieve", "content": nasty}]}
            passes = [turn.passes[0] | {"pushed": [f"goal: {nasty}"]}]
            plan = turn.plan | {"constraints": [nasty]}
            return replace(turn, reply=nasty, context=context, plan=plan, passes=passes, suggestions=[nasty])

    async with open_app(Echo, size=(120, 40)) as user:
        user.app.post_message(Paste(nasty))
        await user.until(lambda: "gloss [/] [b]x" in user.sees())
        assert "\x1b" not in user.sees()
        await user.say("")
        await user.press("f2")
        # The status bar, both speakers, three panels and the suggestion.
        assert user.sees().count(r"[/] [b]x\x1b[2J") == 7
        assert "\x1b" not in user.sees()


async def test_a_paste_is_kept_whole_and_history_brings_lines_back(open_app):
    async with open_app() as user:
        user.app.post_message(Paste("where is\nE1?"))
        await user.until(lambda: user.prompt.text)
        await user.say("")
        await user.press("a", "up")
        assert user.prompt.text == user.screen.turns[-1].user == "where is E1?"
        await user.press("down")
        assert user.prompt.text == "a"


async def test_an_enlarged_panel_gives_way_to_escape_or_to_typing(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.wait()
        await user.say("/passes")
        assert user.screen.query_one(PassesPanel).region.size == (80, 22)
        await user.press("escape")
        assert user.screen.maximized is None
        await user.press("f6", "o", "k")
        assert user.screen.maximized is None
        assert user.prompt.text == "ok"


async def test_the_dialogue_follows_the_newest_reply_and_pages_back(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.say(GOAL, "", "/say yes")
        dialogue = user.screen.query_one(Dialogue)
        await user.until(lambda: dialogue.scroll_y == dialogue.max_scroll_y > 0)
        await user.press("pageup")
        await user.until(lambda: dialogue.scroll_y < dialogue.max_scroll_y)


async def test_a_window_dragged_down_to_nothing_recovers(open_app):
    async with open_app() as user:
        await user.say(GOAL)
        for size in ((30, 8), (2, 2), (80, 24)):
            await user.pilot.resize_terminal(*size)
        await user.say("", "/say yes", "/view")
        assert "✓ dispatched" in user.sees()


async def test_a_table_is_drawn_in_the_dialogue_which_can_be_enlarged(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.say(GOAL, "", "/say yes", "/what timetable")
        await user.say("/dialogue")
        await user.until(lambda: "─ Timetable ─" in user.sees() and "Engine  Stop" in user.sees())
        assert "Timetable:" not in user.sees()
