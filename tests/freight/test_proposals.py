"""The assistant leads: proposals, alternatives, hints, what-ifs and set problems."""

import pytest

from tests.freight.talk import DICTATED, ORANGES, last, routes, turns
from trains import Conversation

TWO_LOADS = f"{ORANGES} | also ship a boxcar of bananas to Dansville"


@pytest.mark.parametrize(
    "line",
    [
        "",
        "plan it",
        "can you work out the best way?",
        "you decide",
    ],
)
def test_a_proposal_is_not_yet_the_plan(line):
    turn = last(f"{ORANGES} | {line}")
    assert (routes(turn), routes(turn, "proposed")) == ("", "E2 Elmira Corning Bath")


@pytest.mark.parametrize(
    ("answer", "dispatched"),
    [
        ("yes", True),
        ("sounds good, go ahead", True),
        ("\U0001f44d", True),
        ("where is E1? | yes", True),
        ("no", False),
        ("okay, so where is E1?", False),
        ("yes, but don't use E2", False),
        ("yes if it doesn't rain", False),
    ],
)
def test_only_assent_dispatches(answer, dispatched):
    assert last(f"{ORANGES} | plan it | {answer}").plan["dispatched"] is dispatched


def test_an_alternative_is_more_than_a_change_of_engine():
    _, first, second = turns(f"{ORANGES} | plan it | no, find another way")
    assert routes(second, "proposed").split()[1:] not in ([], routes(first, "proposed").split()[1:])


def test_assent_to_one_engines_part():
    *_, offered, kept = turns(f"{TWO_LOADS} | plan it | keep E1's part and redo the rest")
    assert routes(kept) == routes(offered, "proposed").split("; ")[0]
    assert not kept.plan["dispatched"]


def test_a_hint_is_the_next_step_only():
    _, hint, taken = turns(f"{ORANGES} | give me a hint | yes")
    assert (routes(hint), routes(taken), taken.plan["complete"]) == ("", "E2 Elmira Corning", False)


def test_a_what_if_changes_nothing_until_it_is_adopted():
    *_, supposed, adopted = turns(f"{DICTATED} | what if we use E3 instead? | do that")
    assert (routes(supposed), routes(adopted)) == ("E2 Elmira Corning Bath", "E3 Elmira Corning Bath")


def test_the_agreed_steps_stay_in_a_completion():
    turn = last(f"{ORANGES} | send E3 to Corning with a boxcar | finish the plan | yes")
    assert (routes(turn), turn.plan["finish"]) == ("E3 Elmira Corning Bath", 5)


def test_a_set_problem_is_shown_and_the_plan_compared_with_it():
    assert "2-B" in Conversation(problem="2-B").greeting.reply
    solved = last(" | yes | plan it | yes", problem="2-B")
    assert solved.plan["dispatched"]
    wrong = f"{DICTATED} | yes"
    assert last(wrong, problem="2-B").reply.startswith(last(wrong).reply + " ")
