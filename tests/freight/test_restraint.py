"""Lines that sit one word away from an action, and must not trigger it."""

import pytest

from trains import Conversation

PLANNED = [
    "Dansville needs a boxcar of oranges by 9 AM",
    "E3 brings a boxcar to Corning, loads it and goes to Dansville",
]


def after(*lines):
    conversation = Conversation()
    return [conversation.say(line) for line in (*PLANNED, *lines)][-1]


@pytest.mark.parametrize(
    "lines",
    [
        ["please do not execute the plan"],
        ["dispatch it", "hold on, don't send it"],
        ["keep out of Bath", "why not?"],
        ["don't undo that"],
        ["don't start over"],
        ["forget about avoiding Corning"],
        ["swap it for E2", "no good, change it back"],
        ["thnak you"],
        ["let me jot it down"],
        ["I'll make a sketch of it"],
    ],
)
def test_the_plan_is_kept_and_not_dispatched(lines):
    plan = after(*lines).plan
    assert (plan["steps"], plan["dispatched"]) == (after().plan["steps"], False)


def test_dispatching_after_a_what_if_sends_the_real_plan():
    plan = after("suppose E3 were out of service", "dispatch the plan").plan
    assert (plan["dispatched"], plan["constraints"], plan["finish"]) == (True, [], 4)


def test_taking_back_twice_in_a_line_undoes_one_turn():
    plan = after("Bath needs a tanker of juice too", "avoid Avon", "scratch that, undo it").plan
    assert (len(plan["goals"]), plan["constraints"]) == (2, [])


@pytest.mark.parametrize("line", ["bring the deadline forward to 7", "shift the orange deadline to 7 AM"])
def test_moving_a_deadline_moves_no_train(line):
    plan = after(line).plan
    assert (plan["goals"][0]["by"], plan["steps"]) == (7, after().plan["steps"])


@pytest.mark.parametrize("line", ["the line between Avon and Bath is blocked", "the Avon-Bath track is flooded"])
def test_a_closure_is_of_a_track_and_not_of_a_city(line):
    assert after(line).plan["constraints"] == ["the track between Avon and Bath is closed"]


@pytest.mark.parametrize(
    "line", ["the line from Avon to Bath is blocked qwzx 8 AM", "the line from Avon to Xyzzy is shut until 8 AM"]
)
def test_a_garbled_closure_is_not_imposed(line):
    turn = after(line)
    assert turn.plan["constraints"] == []
    assert {"check", "req-repair"} & {act["kind"] for act in turn.acts["system"]}


def test_another_engine_takes_over_the_cargo_and_does_not_run_empty():
    conversation = Conversation()
    conversation.say("E2 takes a boxcar to Corning and fills it with oranges")
    last = conversation.say("E1 takes the oranges to Avon").plan["steps"][-1]
    assert (last["engine"], last["to"], last["cars"][0]["cargo"]) == ("E1", "Avon", "oranges")


@pytest.mark.parametrize("refusal", ["I'd rather not do that", "no, I'd like that we use E1", "please don't go ahead"])
def test_a_refusal_that_holds_words_of_assent_dispatches_nothing(refusal):
    conversation = Conversation()
    for line in (PLANNED[0], "plan it"):
        conversation.say(line)
    assert conversation.say(refusal).plan["steps"] == []


def test_no_promise_and_no_maximum_past_the_planners_cap():
    conversation = Conversation()
    replies = [
        conversation.say(line).reply for line in ("Avon needs 400 boxcars of oranges within 700 hours", "plan it")
    ]
    assert "time for that" not in replies[0]
    assert "The most is 300" not in replies[1]
