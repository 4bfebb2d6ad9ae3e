"""Playing a sequence of turns, and the demo that is one."""

from functools import partial

import pytest

from trains.commands.demo import load_tour
from trains.tui.player import PlayerScreen
from trains.tui.scene import Place

TOUR = load_tour()


@pytest.fixture(scope="module")
def turns():
    return list(TOUR.turns())


def test_the_demo_does_what_its_narration_says(turns):
    _, goal, check, unknown, mended, offer, agreed, running, closed, again, end = turns
    assert "get-goal" not in goal.context["goals"]
    assert 3 in [done["line"] for done in check.passes]
    assert unknown.context["obligations"]["user"]
    assert not unknown.plan["steps"]
    assert mended.plan["steps"][-1]["to"] == "Corning"
    assert offer.plan["proposed"]
    assert agreed.context["commitments"]
    assert running.plan["now"] == 2
    assert "Bath" in [step.get("to") for step in closed.plan["proposed"]]
    assert again.plan["dispatched"]
    assert not end.context["commitments"]


async def test_it_plays_pauses_steps_and_ends(open_app, turns):
    player = partial(PlayerScreen, turns[:4], TOUR.world, ["[/] first", "[b]second"])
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
