"""Questions that compose, causes, what-ifs, aims, windows and tables."""

import pytest

from tests.freight.talk import DICTATED, ORANGES, agreed, goals, last, routes, turns

TWO = "Ship a boxcar of oranges to Bath and a boxcar of bananas to Corning"


@pytest.mark.parametrize(
    ("dialogue", "facts"),
    [
        ("which city has the most boxcars?", ["Dansville", "three"]),
        ("which is nearer to Corning, Bath or Avon?", ["It's Bath", "4 hours"]),
        ("which engine is closest to Dansville?", ["3 hours"]),
        (f"{DICTATED} | where will E2 be at 1 AM?", ["between Elmira and Corning"]),
        (f"{DICTATED} | how long does E2 stand still?", ["1 hour at Corning"]),
        (f"{DICTATED} | how much slack do we have?", ["7 hours"]),
        ("the line from Avon to Dansville is closed | how long is it from Avon to Corning?", ["6 hours", "Bath"]),
        (
            f"{ORANGES} | don't use E2 or E3 | plan it | why does it take so long?",
            ["E2 won't run", "costs 2 hours", "Dansville"],
        ),
        (f"{ORANGES} | plan it | why not use E1?", ["7 AM", "2 hours later"]),
        (
            f"{ORANGES} | plan it | yes | what if the line from Corning to Bath were closed until 6 AM?",
            ["8 AM", "3 hours later", "hold"],
        ),
        (f"{ORANGES} | don't use E2 or E3 | plan it | how much time does that cost us?", ["costs 2 hours"]),
        (f"{ORANGES} | don't use E1 | plan it | how much time do we lose by that?", ["no faster plan"]),
        ("Bath needs 301 boxcars of oranges", ["300"]),
    ],
)
def test_answers(dialogue, facts):
    assert [fact for fact in facts if fact not in last(dialogue).reply] == []


def test_a_what_if_is_adopted_only_when_asked():
    *_, sent, supposed, adopted = turns(f"{ORANGES} | plan it | yes | what if E2 and E3 broke down? | do it that way")
    assert (agreed(supposed), routes(adopted)) == (agreed(sent), "E1 Avon Dansville Corning Bath")


@pytest.mark.parametrize(
    ("terms", "engines", "finish"),
    [("plan it", 2, 11), ("plan it with as few engines as possible", 1, 13), ("use only one engine | plan it", 1, 13)],
)
def test_aims(terms, engines, finish):
    turn = last(f"{TWO} | {terms} | yes")
    assert (len(turn.plan["stops"]), turn.plan["finish"]) == (engines, finish)


@pytest.mark.parametrize(
    ("news", "finish"),
    [
        ("the track from Corning to Bath is closed from 8 AM to 10 AM", 5),
        ("the track from Corning to Bath is closed from 2 AM to 4 AM", 6),
        ("the warehouse at Corning is closed until 4 AM", 7),
    ],
)
def test_windows(news, finish):
    assert last(f"{ORANGES} | {news} | plan it | yes").plan["finish"] == finish


@pytest.mark.parametrize(
    ("answer", "dispatched"),
    [
        ("thanks", False),
        ("mhm", False),
        ("maybe", False),
        ("great, but where is E1?", False),
        ("no problem", True),
        ("yes, and where is E1?", True),
    ],
)
def test_only_assent_dispatches(answer, dispatched):
    assert last(f"{ORANGES} | plan it | {answer}").plan["dispatched"] is dispatched


@pytest.mark.parametrize(
    ("dialogue", "title", "cell"),
    [
        (f"{DICTATED} | show me the timetable", "Timetable", "goes to Bath"),
        (f"{TWO} | plan it | list the orders", "Orders", "11 AM"),
        (f"{TWO} | plan it | what if E1 broke down? | compare the two plans", "Plans", "E2 and E3"),
        ("Ship seven boxcars of oranges to Elmira | plan it", "Timetable", "goes to Elmira"),
    ],
)
def test_a_table_is_data_and_text(dialogue, title, cell):
    turn = last(dialogue)
    (table,) = turn.tables
    assert (table["title"], any(cell in row for row in table["rows"]), cell in turn.reply) == (title, True, True)
    assert {len(row) for row in table["rows"]} == {len(table["columns"])}


def test_yes_to_a_suggested_name_mends_the_line_and_dispatches_nothing():
    planned = "Ship a wagon of olives to Arles | plan it"
    asked = last(f"{planned} | how far is Ciotat from Marseille? | yes", world="provence")
    ordered = last(f"{planned} | send Cézanne to Ciotat | yes", world="provence")
    assert ("45 minutes" in asked.reply, asked.plan["dispatched"]) == (True, False)
    assert (routes(ordered), ordered.plan["dispatched"]) == ("Cézanne Marseille La Ciotat", False)


def test_yes_picks_none_of_several_names():
    turn = last(f"{ORANGES} | plan it | send E1 to Atlantis | yes")
    assert (turn.plan["steps"], turn.plan["dispatched"]) == ([], False)


def test_that_line_is_the_one_that_was_supposed_closed():
    told = "that line is closed from 2 AM to 4 AM"
    (closure,) = last(f"{ORANGES} | what if the track from Corning to Bath were closed? | {told}").plan["constraints"]
    assert "Corning and Bath" in closure
    assert last(f"{ORANGES} | {told}").plan["constraints"] == []


def test_terms_for_one_delivery_leave_the_other_free():
    (limit,) = last(f"{TWO} | plan the oranges without going through Dansville").plan["constraints"]
    assert "oranges" in limit


def test_a_revised_plan_keeps_the_order_of_the_steps_that_stay():
    dictated = "Send E3 to Dansville and pick up three boxcars | go to Corning and load oranges | go to Bath"
    turn = last(f"Get three boxcars of oranges to Bath by 9 AM | {dictated} | avoid Dansville | plan it | yes")
    assert (turn.plan["dispatched"], turn.plan["finish"]) == (True, 9)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Bath needs oranges (two boxcars) and juice (one tanker)", "2 oranges Bath; 1 juice Bath"),
        (
            "get a tanker of juice a boxcar of bananas and a boxcar of oranges to Bath",
            "1 juice Bath; 1 bananas Bath; 1 oranges Bath",
        ),
        ("The deadline is 4 PM. Get a boxcar of oranges to Avon.", "1 oranges Avon 16"),
    ],
)
def test_orders_in_lists(line, wanted):
    assert goals(last(line)) == wanted


def test_an_order_may_limit_the_engines():
    assert "one engine" in last("Ship two boxcars of oranges to Avon with only one engine").plan["constraints"][0]


def test_wondering_why_changes_nothing():
    *_, before, after = turns(f"{DICTATED} | I don't see why it should go to Corning instead of Dansville")
    assert agreed(after) == agreed(before)


@pytest.mark.parametrize(
    ("terms", "wanted"),
    [
        ("only E3 is to carry the oranges", ["only E3 carries the oranges"]),
        ("use only E1 | forget the rule about E1", []),
        ("nothing may leave before 3 AM | the engines may leave at midnight after all", []),
    ],
)
def test_terms_are_as_narrow_as_said_and_can_be_lifted(terms, wanted):
    assert last(f"{TWO} | {terms}").plan["constraints"] == wanted


def test_whether_it_is_dispatched():
    *_, before, _, after = turns(f"{ORANGES} | plan it | is the plan dispatched? | yes | is the plan dispatched?")
    assert (before.reply[:3], after.reply[:4]) == ("No.", "Yes.")


def test_the_order_is_changed_and_not_the_step():
    assert goals(last(f"{DICTATED} | change the order to two boxcars")) == "2 oranges Bath 12"
