"""The manager, opposite an assistant whose lines are written out."""

import pytest

from domain.plan.constraints import Ban
from domain.plan.steps import FlatPlan, Goal
from domain.world.file import load_world
from nlg.tabulation import aligned
from trains.discourse import Agent, Kind
from trains.research.simulation.dialogue import respond
from trains.research.simulation.manager import Manager
from trains.research.simulation.messages import Line
from trains.research.simulation.tasks import Brief

WORLD = load_world("trains93")
GOAL = Goal("oranges", 1, "Bath", 8)
ECHO = "Okay. That's a boxcar of oranges to Bath by 8 AM."
WRONG_ECHO = "Okay. That's a boxcar of oranges to Avon by 8 AM."
PLAN = (
    "E2 picks up a boxcar at Elmira, gets to Corning at 2 AM, loads a boxcar of oranges, and gets to Bath at 5 AM. "
    "Shall we do that?"
)
TOO_LATE = "But we can't get the oranges to Bath by 8 AM."
CHECK = "I'm not sure that I followed, so nothing has changed yet. This is how I read it. {} Have I got that right?"
ROWS = (
    "E2|midnight||Elmira|picks up a boxcar",
    "E2|midnight|2 AM|Elmira|goes to Corning",
    "E2|2 AM||Corning|drops off a boxcar",
    "Yard|2 AM|3 AM|Corning|loads a boxcar of oranges",
)
RELAY = (
    "E3|1 AM|3 AM|Elmira|goes to Corning",
    "E3|3 AM||Corning|picks up a boxcar of oranges",
    "E3|3 AM|5 AM|Corning|goes to Bath",
)


def tabled(title, columns, rows, after=""):
    table = {"title": title, "columns": columns.split(), "rows": [row.split("|") for row in rows]}
    return f"Okay.\n{aligned(table)}\n{after}", [table]


def timetable(*rows):
    return tabled("Timetable", "Engine From Until At Does", rows, "Shall we do that?")


def last_act(*replies, opening=GOAL, limits=()):
    manager = Agent(Manager(Brief(WORLD, FlatPlan((GOAL,), limits), (opening,))))
    for reply in ("Hello.", *replies):
        manager, acts = respond(manager, *([reply] if isinstance(reply, str) else reply))
    (act,) = [act for act in acts if act.content]
    return act


def topic(*replies, **task):
    return last_act(*replies, **task).content.topic


def test_the_straight_path():
    replies = (ECHO, PLAN, "The plan is dispatched, and will be done at 5 AM.")
    assert [topic(*replies[:n]) for n in range(4)] == ["goal", "plan", "accept", "thanks"]


def test_a_goal_in_pieces():
    replies = ("That's oranges to Bath. How many cars of oranges do you need?", "That's a boxcar of oranges to Bath.")
    opening = Goal("oranges", None, "Bath")
    assert [topic(*replies[:n], opening=opening) for n in (1, 2)] == ["count", "deadline"]


def test_a_wrong_echo_is_corrected():
    assert last_act(WRONG_ECHO).content == Line("correction", GOAL)
    assert topic(WRONG_ECHO, "Now it's a boxcar of oranges to Bath by 8 AM.") == "plan"


def test_a_correction_that_only_adds_a_goal_means_starting_over():
    assert topic(WRONG_ECHO, ECHO) == "start-over"
    assert topic(WRONG_ECHO, ECHO, "We have a clean sheet.") == "goal"


def test_the_echo_of_a_constraint_is_checked():
    assert topic(ECHO, "E1 won't run.", limits=(Ban("E1"),)) == "plan"
    assert topic(ECHO, "E2 won't run.", limits=(Ban("E1"),)) == "start-over"


def test_the_core_meets_a_request_for_repair():
    act = last_act('I didn\'t understand "Shpi. a". Could you put it another way?')
    assert act.kind is Kind.REPAIR and [said.content for said in act.content] == [Line("goal", GOAL)]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("gets to Bath", "gets to Dansville"),
        ("loads a boxcar of oranges, ", ""),
        ("picks up a boxcar at Elmira, ", ""),
        ("and gets to Bath", "leaves Corning at 7 AM, and gets to Bath"),
    ],
)
def test_a_faulty_proposal_is_rejected(right, wrong):
    assert topic(ECHO, PLAN.replace(right, wrong)) == "reject"


def test_a_proposal_that_breaks_a_constraint_is_rejected():
    assert topic(ECHO, "E2 won't run.", PLAN, limits=(Ban("E2"),)) == "reject"


def test_a_dispatch_that_was_not_agreed_is_taken_back():
    assert topic(ECHO, "The plan is dispatched, and will be done at 5 AM.") == "start-over"


def test_it_does_not_leave_if_its_goodbye_changed_the_plan():
    assert topic(ECHO, PLAN, "The plan is dispatched.", "E1 picks up a tanker at Corning. Goodbye.") == "start-over"


def test_a_refusal_is_believed_once_the_goals_are_read_back():
    assert topic(ECHO, TOO_LATE) == "recap"
    assert topic(ECHO, TOO_LATE, "The goal is a boxcar of oranges to Bath by 8 AM.") == "give-up"
    assert topic(ECHO, TOO_LATE, "The goal is a boxcar of oranges to Bath by 3 AM.") == "start-over"


def test_goals_may_be_read_back_in_a_table():
    def orders(what):
        return tabled("Orders", "Order What Arrives Slack", [f"1|{what}||"])

    assert topic(ECHO, TOO_LATE, orders("a boxcar of oranges to Bath by 8 AM")) == "give-up"
    assert topic(ECHO, TOO_LATE, orders("a boxcar of oranges to Bath by 8 AM on day 2")) == "start-over"


def test_a_proposal_in_a_table_is_checked_at_its_times():
    assert topic(ECHO, timetable(*RELAY, *ROWS)) == "accept"
    assert topic(ECHO, timetable(*RELAY, *ROWS[:-1])) == "reject"
    assert topic(ECHO, timetable(*RELAY[:-1], "E3|7 AM|9 AM|Corning|goes to Bath", *ROWS)) == "reject"


def test_an_engine_may_wait_for_cars_that_a_later_sentence_brings():
    relay = (
        "E3 gets to Corning at 2 AM, picks up a boxcar of oranges, and gets to Bath at 6 AM. "
        "E2 picks up a boxcar at Elmira, gets to Corning at 3 AM, and drops off a boxcar. "
        "A boxcar of oranges is loaded at Corning by 4 AM. Shall we do that?"
    )
    assert topic(ECHO, relay) == "accept"


def test_a_checked_reading_is_agreed_only_once_it_is_made():
    check = CHECK.format("That's a boxcar of oranges to Bath by 8 AM.")
    assert [topic(check), topic(check, ECHO), topic(check, "Okay.")] == ["yes", "plan", "goal"]


@pytest.mark.parametrize(
    "reading",
    [
        "That's a boxcar of oranges to Avon by 8 AM.",
        "That's a boxcar of oranges to Bath by 8 AM. E1 gets to Bath at 4 AM.",
        "That's a boxcar of oranges to Bath by 8 AM. E1 keeps out of Corning.",
        "",
    ],
)
def test_a_wrong_reading_is_denied_and_needs_no_fresh_start(reading):
    check = CHECK.format(reading)
    assert [topic(check), topic(check, "Okay. I've left the plan as it was.")] == ["no", "goal"]


@pytest.mark.parametrize(
    "rule", ["E1 won't run until 3 AM.", "The cars at Bath are not used.", "It's all due by 3 AM."]
)
def test_a_change_that_was_never_asked_for_is_noticed(rule):
    assert topic(ECHO, rule, limits=(Ban("E1"),)) == "start-over"
