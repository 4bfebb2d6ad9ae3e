"""Goals: whole, in pieces and revised. A goal adds no steps."""

import pytest

from tests.freight.talk import DICTATED, ORANGES, goals, last, routes


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("I need two boxcars of oranges in Bath by 9am", "2 oranges Bath 9"),
        ("Elmira needs a couple of boxcars of bananas by 18:30", "2 bananas Elmira 18.5"),
        ("get a tanker of OJ to Avon within fourteen hours", "1 juice Avon 14"),
        ("ship a boxcar of oranges to Bath by eight", "1 oranges Bath 8"),
        ("ship a boxcar of oranges to Bath by half past nine", "1 oranges Bath 9.5"),
        ("ship a boxcar of oranges to Bath as soon as possible", "1 oranges Bath"),
        ("ship as many boxcars of oranges as possible to Bath by 9 AM", "max oranges Bath 9"),
        (
            "ship a boxcar of oranges to Bath and two boxcars of bananas to Corning by 3 PM",
            "1 oranges Bath 15; 2 bananas Corning 15",
        ),
        ("ship one boxcar of oranges each to Bath and Avon", "1 oranges Bath; 1 oranges Avon"),
        pytest.param(
            "okay so um we need to to get two no three boxcars of oran- oranges to Bath",
            "3 oranges Bath",
            marks=pytest.mark.xfail(reason="the reader runs the two repairs together, so the count is asked for"),
        ),
        ("PLS DELIVER 2 WAGONS OF BANANNAS TO CORNIGN", "2 bananas Corning"),
        ("to Bath two boxcars oranges we need", "2 oranges Bath"),
    ],
)
def test_a_goal_in_one_line(dialogue, expected):
    turn = last(dialogue)
    assert (goals(turn), routes(turn)) == (expected, "")


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("We need oranges in Bath | two", "2 oranges Bath"),
        ("We need two boxcars of oranges | Bath", "2 oranges Bath"),
        ("Ship a boxcar of oranges to Bath | by 10 AM", "1 oranges Bath 10"),
        ("We need oranges in Bath | three, by noon", "3 oranges Bath 12"),
        ("We need oranges in Bath | how many boxcars are at Elmira? | two", "2 oranges Bath"),
        ("Ship two boxcars of oranges... | to Bath by noon", "2 oranges Bath 12"),
        ("Ship a boxcar of oranges to Boston | Bath", "1 oranges Bath"),
    ],
)
def test_a_goal_in_pieces(dialogue, expected):
    turn = last(dialogue)
    assert (goals(turn), routes(turn)) == (expected, "")


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        (f"{ORANGES} | make that two", "2 oranges Bath 12"),
        (f"{ORANGES} | sorry, Avon, not Bath", "1 oranges Avon 12"),
        (f"{ORANGES} | not Bath but Avon", "1 oranges Avon 12"),
        (f"{ORANGES} | where is E1? | change the deadline to 2 PM", "1 oranges Bath 14"),
        (f"{ORANGES} | also ship a boxcar of bananas to Elmira | cancel the oranges", "1 bananas Elmira"),
        (f"{ORANGES} | {ORANGES}", "1 oranges Bath 12"),
        (f"{DICTATED} | let's start over", ""),
    ],
)
def test_a_goal_revised(dialogue, expected):
    turn = last(dialogue)
    assert (goals(turn), routes(turn)) == (expected, "")


@pytest.mark.parametrize(
    ("dialogue", "field", "value"),
    [
        ("Ship a boxcar of oranges to Bath no earlier than 9 AM", "not_before", 9),
        ("Ship a boxcar of oranges to Bath at exactly 10 AM", "not_before", 10),
        ("We need a boxcar of oranges delivered to Bath and unloaded", "unload", True),
    ],
)
def test_terms_of_delivery(dialogue, field, value):
    assert [goal[field] for goal in last(dialogue).plan["goals"]] == [value]


def test_the_reading_of_a_bare_hour_is_said():
    assert "8 AM" in last("ship a boxcar of oranges to Bath by eight").reply


def test_a_shipment_to_a_factory_is_an_order_even_if_its_product_is_wanted():
    turn = last("Ship a tanker of juice to Bath | Deliver three boxcars of oranges to Elmira")
    assert goals(turn) == "1 juice Bath; 3 oranges Elmira"
