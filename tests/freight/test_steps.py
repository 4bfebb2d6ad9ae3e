"""Dictated steps, as people say and type them."""

import pytest

from tests.freight.talk import DICTATED, agreed, kinds, last, routes, turns, work


@pytest.mark.parametrize(
    "dialogue",
    [
        "Send E2 to Corning.",
        "alright so uh let's send send engine two to Corning",
        "send E1 I mean E2 to Corning",
        "send E2 to Bath no wait Corning",
        "e2 -> corning",
        "SEND E2 TO CORNIGN",
        "Would you mind moving loco 2 over to Corning? \U0001f642",
        "I\u2019d like E2 to go to Corning, thanks",
        "E2 to Corning must go",
        "send E2 to Corning how long does that take",
    ],
)
def test_habits_of_speech_and_typing(dialogue):
    turn = last(dialogue)
    assert (routes(turn), turn.understood) == ("E2 Elmira Corning", "full")


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("send E1 to Bath | now send it to Corning", "E1 Avon Bath Corning"),
        ("send E1 to Bath | and back", "E1 Avon Bath Avon"),
        ("send E1 to Bath | then on to Corning", "E1 Avon Bath Corning"),
        ("send E2 to Corning | send E3 there too", "E2 Elmira Corning; E3 Elmira Corning"),
        ("send the engine at Avon to Bath", "E1 Avon Bath"),
        ("send E2 to Corning | send the other engine at Elmira to Bath", "E2 Elmira Corning; E3 Elmira Corning Bath"),
        ("send E1 to the factory", "E1 Avon Dansville Corning Elmira"),
        ("go from Avon to Bath", "E1 Avon Bath"),
        ("send E1 to Bath and E2 to Corning", "E1 Avon Bath; E2 Elmira Corning"),
        ("send all the engines except E1 to Corning", "E2 Elmira Corning; E3 Elmira Corning"),
        ("send E1 to Corning via Bath", "E1 Avon Bath Corning"),
        ("how long would it take E1 to get to Bath? | do that", "E1 Avon Bath"),
    ],
)
def test_reference_and_ellipsis(dialogue, expected):
    turn = last(dialogue)
    assert (routes(turn), turn.understood) == (expected, "full")


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("send E1 to Bath | no, Dansville", "E1 Avon Dansville"),
        ("send E1 to Bath | send it to Dansville instead", "E1 Avon Dansville"),
        ("send E2 to Corning | use E3 instead of E2", "E3 Elmira Corning"),
        (
            "send E1 to Bath | send E2 to Corning | E1 should go to Dansville, not Bath",
            "E1 Avon Dansville; E2 Elmira Corning",
        ),
        ("send E2 to Corning and E3 to Bath | swap E2 and E3", "E2 Elmira Corning Bath; E3 Elmira Corning"),
        ("send E1 to Bath | scratch that", ""),
        ("send E1 to Bath | so E1 goes from Avon to Bath", "E1 Avon Bath"),
        ("don't send E1 to Bath", ""),
    ],
)
def test_revision(dialogue, expected):
    turn = last(dialogue)
    assert (routes(turn), turn.understood) == (expected, "full")


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("send E1 to Bath and pick up both boxcars", "couple 2 Bath"),
        ("send E1 to Dansville and hook up a boxcar | grab the rest", "couple 1 Dansville; couple 2 Dansville"),
        ("send E1 to Dansville | go on to Corning | pick up two boxcars at Dansville on the way", "couple 2 Dansville"),
        ("E2 takes two boxcars to Corning | fill them with oranges", "couple 2 Elmira; load 2 Corning"),
        ("E2 takes two boxcars to Corning | drop one there", "couple 2 Elmira; uncouple 1 Corning"),
    ],
)
def test_work_on_cars(dialogue, expected):
    assert work(last(dialogue)) == expected


def test_a_dictated_plan_is_completed_retold_and_dispatched():
    *_, done, retold = turns(f"{DICTATED} | so E2 goes to Corning, loads the oranges and goes to Bath")
    assert (done.plan["finish"], agreed(retold)) == (5, agreed(done))
    assert last(f"{DICTATED} | yes").plan["dispatched"]


def test_undo_and_redo_go_one_turn_at_a_time():
    said = turns("send E1 to Bath | send E2 to Corning | undo | undo | redo | redo")
    one, both = "E1 Avon Bath", "E1 Avon Bath; E2 Elmira Corning"
    assert [routes(turn) for turn in said] == [one, both, one, "", one, both]


@pytest.mark.parametrize(
    "dialogue",
    [
        "E1 picks up a tanker at Avon",
        "E2 takes a boxcar and loads bananas at Elmira",
        "send E2 from Avon to Bath",
    ],
)
def test_a_step_that_cannot_be_done_is_rejected(dialogue):
    assert "reject" in kinds(last(dialogue))
