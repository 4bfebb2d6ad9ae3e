"""Text snapshots of the whole screen. `UPDATE_SNAPSHOTS=1 pytest tests/tui/test_layout.py` writes them again.

The turn is made up, so that a change in the assistant's wording does not disturb them.
"""

import os
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from nlg.tabulation import laid_out
from tests.tui.test_map import CLASSIC, ORDER, move
from trains import Turn

SNAPSHOTS = Path(__file__).parent / "snapshots"
OFFER = {"kind": "suggest", "level": "core", "content": "on to Bath", "by": "system"}
CONTEXT = {
    "turn": "user",
    "initiative": "system",
    "wants_turn": False,
    "obligations": {"system": [], "user": []},
    "intended": [],
    "ungrounded": [],
    "unaccepted": [OFFER],
    "goals": ["build-plan"],
    "commitments": [],
    "user_commitments": [],
    "policy": "paper",
}
AGREED = [move("E2", 0, 2, "Elmira", "Corning"), move("E3", 1, 3, "Elmira", "Corning")]
PLAN = {
    "goals": [ORDER],
    "closed": [["Avon", "Bath"]],
    "steps": AGREED,
    "stops": {step["engine"]: [{"city": "Corning", "arrives": step["end"], "work": []}] for step in AGREED},
    "proposed": [*AGREED, move("E2", 3, 5, "Corning", "Bath")],
    "constraints": ["E1 won't run"],
    "subgoals": [],
    "complete": False,
    "finish": None,
    "dispatched": False,
    "now": 1,
}
PASS = {"line": 12, "does": "address goals", "operators": ["hold-turn"], "pushed": ["intended: suggest"], "popped": []}
TABLE = {"title": "Timetable", "columns": ["Engine", "From", "Does"], "rows": [["E2", "3 AM", "goes to Bath"]]}
REPLY = f"{laid_out(TABLE)}\nOn to Bath?"
TURN = Turn("Your move.", "full", REPLY, {"user": [], "system": []}, CONTEXT, PLAN, {"operators": []}, [PASS], [TABLE])
TURN = replace(TURN, suggestions=["Yes.", "No."])


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 50)], ids=str)
async def test_the_layout_is_as_it_was(open_app, size):
    async with open_app(lambda: SimpleNamespace(greeting=TURN, world=CLASSIC, preview=None), size=size) as user:
        await user.charted()
        await user.until(lambda: "Quit" in user.sees() and user.screen.hints.content_region.x > user.prompt.region.x)
        path, seen = SNAPSHOTS / "{}x{}.txt".format(*size), [line.rstrip() for line in user.sees().splitlines()]
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text("\n".join(seen) + "\n", encoding="utf-8")
    assert seen == path.read_text(encoding="utf-8").splitlines()
