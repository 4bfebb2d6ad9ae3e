"""The manager, opposite an assistant whose lines are written out."""

import pytest

from domain.plan.constraints import Forbid
from domain.plan.patterns import Pattern, Window
from domain.plan.steps import FlatPlan, Goal
from domain.world.file import load_world
from nlg.tabulation import laid_out
from trains.discourse import Agent, Kind
from trains.research.simulation.briefs import Brief
from trains.research.simulation.manager import Manager
from trains.research.simulation.messages import Line
from trains.research.simulation.two_agents import respond

WORLD = load_world("trains93")
GOAL = Goal("oranges", 1, "Bath", 8)
ECHO = "Okay. That's a boxcar of oranges to Bath by 8 AM."
WRONG_ECHO = "Okay. That's a boxcar of oranges to Avon by 8 AM."
TOO_LATE = "We can't get the oranges to Bath by 8 AM."
CHECK = "Just to be sure, shall I {}?"
DISPATCHED = "The plan is dispatched, and will be done at 5 AM."
ROWS = """\
E2|Elmira||midnight|picks up a boxcar
E2|Corning|2 AM|3 AM|loads a boxcar of oranges
E2|Bath|5 AM||"""
FETCH = """\
Yard crew|Corning|2 AM|3 AM|loads a boxcar of oranges
E2|Elmira||midnight|picks up a boxcar
E2|Corning|2 AM||drops off a boxcar"""
RELAY = """\
E3|Elmira||1 AM|
E3|Corning|3 AM|3 AM|picks up a boxcar of oranges
E3|Bath|5 AM||"""


def timetable(*rows, before="Okay."):
    cells = [row.split("|") for row in "\n".join(rows).splitlines()]
    table = {"title": "Timetable", "columns": ["Engine", "Stop", "Arrives", "Leaves", "Work"], "rows": cells}
    return f"{before}\n{laid_out(table)}\nShall I dispatch it?", [table]


PLAN = timetable(ROWS)


def ban(engine, until=None):
    return (Forbid(Pattern(engine=engine), Window(until=until)),)


def last_act(*replies, opening=GOAL, limits=()):
    manager = Agent(Manager(Brief(WORLD, FlatPlan((GOAL,), limits), (opening,))))
    for reply in ("Hello.", *replies):
        manager, acts = respond(manager, *([reply] if isinstance(reply, str) else reply))
    (act,) = [act for act in acts if act.content]
    return act


def topic(*replies, **task):
    return last_act(*replies, **task).content.topic


def test_the_straight_path():
    replies = (ECHO, PLAN, DISPATCHED)
    assert [topic(*replies[:n]) for n in range(4)] == ["goal", "plan", "accept", "thanks"]


def test_a_goal_in_pieces():
    replies = (
        "That's oranges to Bath. How many cars do you need for the oranges?",
        "That's a boxcar of oranges to Bath.",
    )
    opening = Goal("oranges", None, "Bath")
    assert [topic(*replies[:n], opening=opening) for n in (1, 2)] == ["count", "deadline"]


def test_a_wrong_echo_is_corrected():
    assert last_act(WRONG_ECHO).content == Line("correction", GOAL)
    assert topic(WRONG_ECHO, "Now it's a boxcar of oranges to Bath by 8 AM.") == "plan"


def test_a_correction_that_only_adds_a_goal_means_starting_over():
    assert topic(WRONG_ECHO, ECHO) == "start-over"
    assert topic(WRONG_ECHO, ECHO, "We have a clean sheet.") == "goal"


def test_the_echo_of_a_constraint_is_checked():
    assert topic(ECHO, "E1 doesn't run.", limits=ban("E1")) == "plan"
    assert topic(ECHO, "E2 doesn't run.", limits=ban("E1")) == "start-over"


def test_the_core_meets_a_request_for_repair():
    act = last_act('I didn\'t understand "Shpi. a". Could you put it another way?')
    assert act.kind is Kind.REPAIR and [said.content for said in act.content] == [Line("goal", GOAL)]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Bath", "Dansville"),
        ("loads a boxcar of oranges", ""),
        ("picks up a boxcar", ""),
        ("3 AM", "7 AM"),
        ("3 AM", "2 AM"),
    ],
)
def test_a_faulty_proposal_is_rejected(right, wrong):
    assert topic(ECHO, timetable(ROWS.replace(right, wrong))) == "reject"


def test_a_proposal_that_breaks_a_constraint_is_rejected():
    assert topic(ECHO, "E2 doesn't run.", PLAN, limits=ban("E2")) == "reject"
    assert topic(ECHO, "E2 doesn't run until 1 AM.", PLAN, limits=ban("E2", 1)) == "reject"


def test_a_dispatch_that_was_not_agreed_is_taken_back():
    assert topic(ECHO, DISPATCHED) == "start-over"


def test_it_does_not_leave_if_its_goodbye_changed_the_plan():
    assert topic(ECHO, PLAN, DISPATCHED, "E1 picks up a tanker at Corning. Goodbye.") == "start-over"


def test_a_refusal_is_believed_once_the_goals_are_read_back():
    assert topic(ECHO, TOO_LATE) == "recap"
    assert topic(ECHO, TOO_LATE, "We have one order: (1) a boxcar of oranges to Bath by 8 AM.") == "give-up"
    assert topic(ECHO, TOO_LATE, "We have one order: (1) a boxcar of oranges to Bath by 3 AM.") == "start-over"


def test_a_relay_is_checked_as_a_whole():
    assert topic(ECHO, timetable(RELAY, FETCH)) == "accept"
    assert topic(ECHO, timetable(RELAY)) == "reject"


def test_a_revision_is_checked_with_the_routes_that_it_keeps():
    late = timetable(RELAY.replace("|3 AM|picks", "|7 AM|picks"), FETCH)
    assert topic(ECHO, late) == "reject"
    assert topic(ECHO, late, timetable(RELAY, before="E2 keeps its route.")) == "accept"
    assert topic(ECHO, late, timetable(RELAY, before="E2 is no longer needed.")) == "reject"


def test_a_checked_reading_is_agreed_only_once_it_is_made():
    check = CHECK.format("add an order for a boxcar of oranges to Bath by 8 AM")
    assert [topic(check), topic(check, ECHO), topic(check, "Okay.")] == ["yes", "plan", "goal"]


@pytest.mark.parametrize(
    "reading",
    [
        "add an order for a boxcar of oranges to Avon by 8 AM",
        "add an order for a boxcar of oranges to Bath by 8 PM",
        "add an order for a boxcar of oranges to Bath by 8 AM, then have E1 get to Bath at 4 AM",
        "note that no train takes oranges to Bath until 8 AM",
        "start over, with no orders, rules or steps",
    ],
)
def test_a_wrong_reading_is_denied_and_needs_no_fresh_start(reading):
    check = CHECK.format(reading)
    assert [topic(check), topic(check, "Okay. I've left the plan as it was.")] == ["no", "goal"]


@pytest.mark.parametrize(
    "rule", ["E1 doesn't run until 3 AM.", "The boxcars at Bath are not used.", "It's all due by 3 AM."]
)
def test_a_change_that_was_never_asked_for_is_noticed(rule):
    assert topic(ECHO, rule, limits=ban("E1")) == "start-over"
