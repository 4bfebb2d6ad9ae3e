"""A check that can't fail shows nothing. So each law is tried on code that has been broken on purpose."""

from dataclasses import replace

import pytest

from domain.binding.bound import Bound
from domain.changes import HANDLERS
from domain.plan.patterns import ALWAYS
from domain.plan.rulebook import Rulebook
from domain.plan.simulator import Run
from nlg import generator, typed_spelling
from tests.laws.running import EXCEPTION, LAWS, breaches_of
from trains.freight.history import History
from trains.freight.state import FreightState

ORDER = "do deliver cars=2 oranges to=Bath by=9am"


def _ignoring_windows(b):
    b.values("start", "until")
    return (ALWAYS,)


def _forgetting_orders(b, forbid=HANDLERS["dont", "use"]):
    forbid(b)
    b.draft.put(replace(b.draft.plan, goals=()))


def _forgetting_the_past(state, plan, *others, with_plan=FreightState.with_plan):
    return with_plan(state, replace(plan, begun=()) if plan.limits else plan, *others)


def _with_no_history(history, present):
    return History(start=present)


def _rushing(run, step, ready, hours, lots, blocks, timed=Run.timed):
    return timed(run, step, ready, hours / 2, lots, blocks)


def _crashing(b):
    raise IndexError


# For each law: what is replaced, by what, and lines whose last then breaks it.
SABOTAGE = {
    1: (Bound, "windows", _ignoring_windows, ["dont use engine=E1 until=3am"]),
    2: (Rulebook, "blocks", lambda *_: (), [ORDER, "dont load until=4am"]),
    3: (HANDLERS, ("dont", "use"), _forgetting_orders, [ORDER, "dont use engine=E1"]),
    4: (Run, "timed", _rushing, [ORDER, "do plan"]),
    5: (
        FreightState,
        "with_plan",
        _forgetting_the_past,
        [ORDER, "do dispatch", "do clock time=1am", "dont use engine=E1"],
    ),
    6: (History, "next_turn", _with_no_history, [ORDER]),
    7: (generator, "_sentence", lambda fact, _: "Okay." * (fact.topic == "okay"), ["allow use engine=E1"]),
    8: (typed_spelling, "_time", lambda *_: "noon", [ORDER]),
    EXCEPTION: (HANDLERS, ("do", "deliver"), _crashing, [ORDER]),
}


@pytest.mark.parametrize("law", [*LAWS, EXCEPTION])
def test_the_check_fails_on_broken_code_and_only_then(law, monkeypatch):
    owner, name, broken, lines = SABOTAGE[law]
    with monkeypatch.context() as patch:
        (patch.setitem if isinstance(owner, dict) else patch.setattr)(owner, name, broken)
        assert law in breaches_of(lines)
    assert breaches_of(lines) == {}
