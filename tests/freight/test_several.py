"""Several orders, outages, calls and sites at once."""

import pytest

from tests.freight.talk import goals, last, routes, work
from tests.planner.railways import CLASSIC, with_city
from trains import Conversation

AGREED = "Ship two boxcars of oranges to Bath | Ship a boxcar of bananas to Corning | plan it | yes"


@pytest.mark.parametrize("line", ["Cancel both.", "cancel both of them", "Cancel them all.", "Forget both"])
def test_all_the_orders_are_cancelled(line):
    turn = last(f"{AGREED} | {line}")
    assert (turn.understood, goals(turn), routes(turn)) == ("full", "", "")


def test_an_order_that_is_spared_keeps_its_journey():
    turn = last(f"{AGREED} | Cancel everything except the bananas.")
    assert (goals(turn), turn.plan["complete"]) == ("1 bananas Corning", True)


@pytest.mark.parametrize(
    ("dialogue", "count"),
    [
        ("E1 is out of service from 2 AM to 4 AM | E1 is out of service from 8 AM to 10 AM", 2),
        ("E1 is out of service from 2 AM to 4 AM | E1 is out of service from 3 AM to 6 AM", 1),
        ("Ship a boxcar of oranges to Avon via Bath and Dansville", 2),
        ("Ship a boxcar of oranges to Avon via Bath | no, via Dansville", 1),
        ("Ship a boxcar of oranges to Avon via Bath | go via Dansville instead", 1),
    ],
)
def test_a_second_term_replaces_the_first_only_if_it_is_meant_to(dialogue, count):
    assert len(last(dialogue).plan["constraints"]) == count


def test_an_arrival_after_noon_is_late_for_the_morning():
    assert "11 AM" in last("Send E1 to Dansville at 11 AM | Send E1 to Corning by 11 AM").reply


def test_an_order_with_no_city_can_be_put_last():
    turn = last("Ship oranges | Ship a boxcar of bananas to Elmira | Deliver the bananas first")
    assert turn.plan["constraints"] == ["the bananas for Elmira come before the oranges"]


def test_both_factories_of_a_city_are_named():
    (juicer,) = CLASSIC.city["Elmira"].factories
    world = with_city(CLASSIC, "Elmira", factories=(juicer, type(juicer)("bananas", "oranges", 1)))
    reply = last("Where are the factories?", world).reply
    assert "juice" in reply and "bananas" in reply


def test_a_way_that_is_barred_is_no_failed_order():
    reply = last("Ship a boxcar of bananas to Elmira | avoid Dansville | how long is it from Avon to Dansville?").reply
    assert "no way from Avon to Dansville" in reply and "bananas" not in reply


def test_putting_goals_first_proposes_nothing_on_terms_that_have_changed():
    conversation = Conversation(policy="goals-first")
    lines = "Ship two boxcars of oranges to Avon", "Make that one boxcar", "Where is E1?", "Where is E2?", "Yes"
    *_, proposed, asked, agreed = map(conversation.say, lines)
    assert "picks up a boxcar" in proposed.reply and "picks up" not in asked.reply
    assert (goals(agreed), agreed.plan["dispatched"]) == ("1 oranges Avon", True)


def test_a_cancelled_order_can_be_put_back():
    assert goals(last("Ship a boxcar of bananas to Corning | Cancel the bananas | Put it back")) == "1 bananas Corning"


@pytest.mark.parametrize("line", ["cut the bananas to two boxcars", "make the bananas two boxcars"])
def test_a_named_order_can_be_changed_to_two(line):
    turn = last(f"Ship three boxcars of bananas to Bath and a boxcar of oranges to Avon | {line}")
    assert goals(turn) == "2 bananas Bath; 1 oranges Avon"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("make the bananas five", "5 bananas Bath; 1 oranges Avon"),
        ("make the oranges 3", "3 bananas Bath; 3 oranges Avon"),
    ],
)
def test_to_make_an_order_a_number_changes_its_size(line, expected):
    assert goals(last(f"Ship three boxcars of bananas to Bath and a boxcar of oranges to Avon | {line}")) == expected


@pytest.mark.parametrize(
    "aim", ["using the fewest engines", "with as few engines as you can", "with the least running"]
)
def test_an_aim_can_come_with_an_order(aim):
    turn = last(f"Get three boxcars of oranges to Bath {aim}")
    assert (goals(turn), routes(turn), len(turn.plan["constraints"])) == ("3 oranges Bath", "", 1)


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("drop the fewest engines rule", 0),
        ("use as many engines as you like", 0),
        ("don't forget to use the fewest engines", 1),
    ],
)
def test_an_aim_can_be_given_up(line, count):
    turn = last(f"Ship two boxcars of bananas to Bath | use as few engines as possible | {line}")
    assert (goals(turn), len(turn.plan["constraints"])) == ("2 bananas Bath", count)


@pytest.mark.parametrize(
    "dialogue",
    [
        "Don't unload the bananas | Plan it | Yes",
        "Plan it | Don't unload the bananas | Yes",
        "Plan it | no need to unload them | Yes",
    ],
)
def test_unloading_can_be_called_off(dialogue):
    turn = last(f"Ship two boxcars of bananas to Bath and unload them | {dialogue}")
    assert (goals(turn), work(turn)) == ("2 bananas Bath", "couple 2 Dansville; load 2 Avon")
