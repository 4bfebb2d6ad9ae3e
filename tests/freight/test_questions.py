"""Questions get the facts, and change nothing."""

import pytest

from tests.freight.talk import DICTATED, ORANGES, agreed, last, turns


@pytest.mark.parametrize(
    ("dialogue", "facts"),
    [
        ("how long is it from Avon to Corning?", ["4 hours"]),
        ("how far is Elmira from Corning? | and from Bath?", ["4 hours"]),
        ("how long from Elmira to Corning | and to Dansville?", ["3 hours"]),
        ("which way is quickest from Avon to Elmira", ["Dansville"]),
        ("where's E3", ["Elmira"]),
        ("where can I get bananas", ["Avon"]),
        ("where is juice made?", ["Elmira"]),
        ("how many boxcars are at Dansville", ["three"]),
        ("what's at Corning?", ["tankers", "oranges"]),
        ("which cities are next to Avon?", ["Bath", "Dansville"]),
        ("how many loaded cars can an engine pull?", ["three"]),
        ("how long does loading take", ["1 hour"]),
        ("what's the most oranges we can get to Bath by 5 AM?", ["two"]),
        (f"{ORANGES} | what is left to do?", ["Corning", "Bath"]),
        (f"{ORANGES} | what's the earliest we can do it?", ["5 AM"]),
        (f"{DICTATED} | when does E2 get to Corning?", ["2 AM"]),
        (f"{DICTATED} | where is E2 at 4 AM?", ["Corning", "Bath"]),
        (f"{DICTATED} | what is E2 carrying?", ["oranges"]),
        (f"{DICTATED} | which engines are idle?", ["E1", "E3"]),
        (f"{DICTATED} | summarise the plan", ["E2", "Corning", "5 AM"]),
        (
            f"{ORANGES} | E1 goes to Dansville, picks up a boxcar, loads oranges at Corning and goes to Bath"
            " | is there a faster way?",
            ["5 AM"],
        ),
        ("send E1 to Corning | why through Dansville?", ["4 hours", "6 hours"]),
        ("where is E1 and how long is it from Bath to Corning", ["Avon", "2 hours"]),
        (f"{ORANGES} | what if we only use E1?", ["7 AM"]),
    ],
)
def test_facts(dialogue, facts):
    *_, before, answer = turns(f"hello | {dialogue}")
    assert [fact for fact in facts if fact.lower() not in answer.reply.lower()] == []
    assert (answer.understood, agreed(answer)) == ("full", agreed(before))


@pytest.mark.parametrize(
    ("dialogue", "holds"),
    [
        ("is E1 at Avon?", True),
        ("is E1 at Bath?", False),
        ("there are tankers at Corning, right?", True),
        ("Avon to Bath is five hours, isn't it?", False),
        ("is there a direct track from Avon to Elmira", False),
        ("can an engine pull four loaded boxcars?", False),
        ("can we get a boxcar of oranges to Bath by 4 AM?", False),
        (f"{DICTATED} | will that work?", True),
    ],
)
def test_a_yes_or_no_comes_first(dialogue, holds):
    assert last(dialogue).reply.startswith(("Yes", "Right") if holds else "No")


@pytest.mark.parametrize(
    ("dialogue", "facts"),
    [
        ("ship a boxcar of oranges to Bath by 3 AM", ["5 AM"]),
        ("ship a boxcar of bananas to Bath by 6 AM", ["11 AM", "Dansville"]),
        ("ship three boxcars of oranges to Bath by 5 AM", ["two", "7 AM"]),
        ("ship a boxcar of oranges to Bath by 5 AM | use only E1", ["7 AM"]),
        ("ship a boxcar of bananas to Bath by 11 AM | send E1 to Bath", ["11 AM"]),
        (f"{DICTATED} | no, take it to Avon instead of Bath", ["7 AM"]),
    ],
)
def test_a_problem_comes_with_its_reason(dialogue, facts):
    reply = last(dialogue).reply
    assert [fact for fact in facts if fact not in reply] == []
