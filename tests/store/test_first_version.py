"""A database of the first release opens in every later one. The file is never made again."""

import shutil
from pathlib import Path

import pytest

from domain.meaning import Delay
from tests.store.talks import SEQUEL, resume
from trains.store.exports import EXPORTS

QUESTION, PROPOSAL, HELD, INSTALMENT, RUNNING, PROBLEM, OTHER_WORLD = IDS = range(1, 8)


@pytest.fixture(autouse=True)
def first_version(database):
    shutil.copyfile(Path(__file__).parent / "fixtures" / "first-version.db", database)


def test_an_open_obligation():
    conversation = resume(QUESTION)
    assert [duty["type"] for duty in conversation.greeting.context["obligations"]["user"]] == ["inform-ref"]
    turn = conversation.say("to Bath")
    assert (turn.plan["goals"][0]["to"], turn.context["obligations"]["user"]) == ("Bath", [])


def test_an_open_proposal():
    conversation = resume(PROPOSAL)
    greeting = conversation.greeting
    assert [(act["kind"], act["by"]) for act in greeting.context["unaccepted"]] == [("suggest", "system")]
    assert (greeting.plan["steps"], conversation.heading.persona) == ([], "terse")
    plan = conversation.say("yes").plan
    assert (plan["steps"], plan["finish"]) == (greeting.plan["proposed"], 12)


def test_a_held_line():
    assert resume(HELD).say("to Avon").plan["steps"][-1].items() >= {"engine": "E1", "to": "Avon"}.items()


def test_the_undo_history():
    desk = resume(HELD)._state.agent.task.desk
    assert [len(version.plan.steps) for version in (*desk.past, desk.version, *desk.future)] == [0, 1, 2, 3]


def test_a_proposal_half_told():
    assert [act["kind"] for act in resume(INSTALMENT).go_on().context["unaccepted"]] == ["suggest"]


def test_a_running_plan_with_a_disruption_to_come():
    conversation = resume(RUNNING)
    plan, context = conversation.greeting.plan, conversation.greeting.context
    assert (plan["now"], plan["dispatched"], plan["finish"], context["wants_turn"]) == (3.75, True, 12, True)
    assert [duty["type"] for duty in context["commitments"]] == ["achieve"]
    assert [(time, type(edit)) for time, edit in conversation._state.agent.task.desk.disruptions] == [(5, Delay)]
    assert conversation.tick(0.5).plan["now"] == 4.25


@pytest.mark.parametrize("id", IDS)
def test_each_can_be_exported_and_goes_on_saved(id, trains, caplog):
    assert [trains("log", "export", id, "--format", form)[0] for form in EXPORTS] == [0] * len(EXPORTS)
    conversation = resume(id)
    for cue in SEQUEL:
        cue.give(conversation)
    assert (conversation.take_notice(), caplog.records) == (None, [])
    assert resume()._state == conversation._state
