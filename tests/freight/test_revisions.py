"""Revisions name a part of the plan, and change that part alone."""

import pytest

from tests.freight.talk import goals, kinds, last, routes, turns, work

TWO_ORDERS = "Get two boxcars of oranges to Bath by 9 AM | Get a boxcar of bananas to Corning by 2 PM"
SENT = "Get two boxcars of oranges to Bath | plan it | yes"


def stops(turn, engine):
    return [stop["city"] for stop in turn.plan["stops"].get(engine, [])]


def test_a_cancelled_stop_goes_with_its_work():
    turn = last(
        "Send E1 to Dansville and pick up two boxcars | go to Corning | then Bath | Cancel the trip to Dansville."
    )
    assert (stops(turn, "E1"), work(turn)) == (["Corning", "Bath"], "")
    assert "no longer" in turn.reply


def test_work_that_a_cancellation_breaks_is_flagged_and_kept():
    turn = last(
        "Send E1 to Dansville and pick up two boxcars | go to Corning and load oranges | Cancel the trip to Dansville."
    )
    assert "can't load" in turn.reply
    assert stops(turn, "E1") == ["Corning"]


@pytest.mark.parametrize(
    ("dialogue", "engine", "expected"),
    [
        (
            "Send E1 to Bath | then Elmira | Have E1 stop at Dansville before Elmira.",
            "E1",
            ["Bath", "Dansville", "Elmira"],
        ),
        ("Send E2 to Bath | then Dansville | Do Dansville before Bath.", "E2", ["Dansville", "Bath"]),
        ("Send E2 to Bath | then Avon | then Dansville | Do Bath last.", "E2", ["Avon", "Dansville", "Bath"]),
        ("Send E2 to Bath | then Avon | give that job to E3", "E3", ["Bath", "Avon"]),
    ],
)
def test_stops_are_put_where_they_are_asked_for(dialogue, engine, expected):
    assert stops(last(dialogue), engine) == expected


def test_a_stop_keeps_its_id():
    _, before, after = turns("Send E2 to Bath | then Dansville | Do Dansville before Bath.")
    assert [stop["id"] for stop in after.plan["stops"]["E2"]] == [stop["id"] for stop in before.plan["stops"]["E2"]][
        ::-1
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Cancel the first order.", "1 bananas Corning 14"),
        ("cancel order 2", "2 oranges Bath 9"),
        ("add two more boxcars of oranges", "4 oranges Bath 9; 1 bananas Corning 14"),
        ("the bananas can be two hours later", "2 oranges Bath 9; 1 bananas Corning 16"),
        ("drop the deadline for the oranges", "2 oranges Bath; 1 bananas Corning 14"),
    ],
)
def test_an_order_is_picked_out(line, expected):
    assert goals(last(f"{TWO_ORDERS} | {line}")) == expected


def test_with_several_that_fit_it_asks_which():
    asked, answered = turns(
        "Get a boxcar of oranges to Bath and a boxcar of bananas to Corning | make that three | the bananas"
    )[1:]
    assert (goals(asked), "whq" in kinds(asked)) == ("1 oranges Bath; 1 bananas Corning", True)
    assert goals(answered) == "1 oranges Bath; 3 bananas Corning"


def test_a_delivery_stays_made():
    turn = last(f"{SENT} | run it to the end | Get 3 boxcars of oranges to Avon. | plan it | yes")
    assert (goals(turn), turn.plan["complete"]) == ("2 oranges Bath; 3 oranges Avon", True)
    assert not [s for s in turn.plan["steps"] if s.get("from") == "Bath" and any(cars["cargo"] for cars in s["cars"])]


def test_a_delay_on_the_last_leg_moves_the_finish():
    assert last(f"{SENT} | run until 4 AM | E2 is delayed by two hours.").plan["finish"] == 7


def test_a_departure_time_is_kept_and_can_be_moved():
    first, moved = turns("Send E2 to Bath, leaving at 1 AM. | have it leave an hour later")
    assert [turn.plan["steps"][0]["start"] for turn in (first, moved)] == [1, 2]


def test_a_count_that_is_changed_early_on_carries_through():
    turn = last(
        "Send E1 to Dansville and pick up two boxcars | go to Corning and load oranges | actually pick up three boxcars"
    )
    assert work(turn) == "couple 3 Dansville; load 3 Corning"


def test_a_proposal_is_edited_before_it_is_accepted():
    *_, edited, accepted = turns("Get two boxcars of oranges to Bath | plan it | go through Dansville instead | yes")
    assert (routes(edited), accepted.plan["dispatched"]) == ("", True)
    assert "Dansville" in routes(accepted)


def test_a_change_that_changes_nothing_says_so():
    assert "already" in last("Send E1 to Bath | Send E1 to Bath").reply
