"""What a study stores with a conversation, and the exports for a study or a lecture."""

import csv

import pytest

from tests.store.talks import ORANGES, PLAN, YES, hold, resume, say
from trains.scripts import parse_script, run_script

SOLVING = (f"{ORANGES} by=8am", PLAN, YES)
OWN = '{name = "mine", order = ["turn", "intentions", "negotiation", "goals"]}'


def table(trains, form):
    return list(csv.DictReader(trains("log", "export", "-f", form)[1].splitlines()))


def test_a_row_for_each_conversation_and_for_each_turn(trains):
    lines = say(SOLVING[0], "/do only engine=E1", "/do go to=Blorft", "/say forget", "", YES)
    hold(lines, participant="=P1", condition="a")[0].close()
    hold(say("+1 boxcar"), problem="1-A", policy="eager")[0].close()
    first, second = table(trains, "conversations")
    names = ("participant", "condition", "solved", "finish", "optimum", "turns", "repairs")
    assert [first[name] for name in names] == ["'=P1", "a", "True", "7", "7.0", "6", "1"]
    assert (second["problem"], second["policy"], second["solved"], second["finish"]) == ("1-A", "eager", "False", "")
    turns = table(trains, "turns")
    assert [turn["conversation"] for turn in turns] == ["1"] * 7 + ["2"] * 2
    assert turns[-1]["user"] == "'+1 boxcar"


@pytest.mark.parametrize("problem", ["W", None])
@pytest.mark.parametrize("sequel", ["/do deliver cars=1 bananas to=Corning", "/cancel plan", "/say undo"])
def test_what_is_said_after_a_solution_does_not_unsolve_it(trains, problem, sequel):
    conversation, turns = hold(say(*SOLVING, sequel), problem=problem)
    conversation.close()
    assert turns[4].plan != turns[3].plan
    [row] = table(trains, "conversations")
    assert (row["solved"], row["finish"], row["solved_turn"]) == ("True", "5", "3")
    assert row["over_optimum"] == "0.0" or (row["optimum"], problem) == ("", None)


def test_the_fastest_solution_counts_and_a_plan_for_another_task_is_none(trains):
    slow = (SOLVING[0], "/do only engine=E1", *SOLVING[1:])
    hold(say(*slow, "/cancel plan", *SOLVING), problem="W")[0].close()
    hold(say("/do deliver cars=1 bananas to=Bath", *SOLVING[1:]), problem="W")[0].close()
    rows = [(row["solved"], row["over_optimum"], row["solved_turn"]) for row in table(trains, "conversations")]
    assert rows == [("True", "0.0", "8"), ("False", "", "")]


def test_the_list_names_the_participant(trains):
    hold(say("hello"), participant="p\x1b01")[0].close()
    heading, row = trains("log", "list")[1].splitlines()
    assert row[heading.index("Participant") :].startswith(r"p\x1b01")


def test_a_policy_is_kept_and_exported(trains):
    hold(say("/where be engine=E1"), policy=OWN)[0].close()
    assert resume().say("/where be engine=E2").reply == ""
    assert run_script(parse_script(trains("log", "export", "-f", "script")[1])) is None


def test_the_chart_and_the_examples_keep_text_as_text(trains):
    hold(say("Send E1 to <b>&\\input{x}%", "Bath"))[0].close()
    page, examples = (trains("log", "export", "-f", form)[1] for form in ("html", "latex"))
    assert "&lt;b&gt;&amp;" in page and "<b>&" not in page and "http" not in page
    assert r"\&\textbackslash{}input\{x\}\%" in examples and r"\input" not in examples
