"""Doubtful readings, and the preview of a line. The readings here are given, so that no test hangs on the weights."""

from dataclasses import replace

import pytest

from domain.commands import Reading, Trouble
from nlu import read
from tests.freight.talk import BOTH, ORANGES, PLANNED, agreed, goals, held, kinds, routes

LINE = "some English"
GO, CAN_GO = "/do go engine=E1 to=Bath", "/can go engine=E1 to=Bath"


@pytest.fixture
def reading(monkeypatch):
    """Gives a conversation in which `LINE` has these readings, each a typed line with its odds."""

    def prepared(odds, dialogue="", **fields):
        def given(text, world, *context):
            if text != LINE:
                return read(text, world, *context)
            return [replace(read(typed, world)[0], odds=share, **fields) for typed, share in odds.items()]

        talk, _ = held(dialogue)
        monkeypatch.setattr("trains.listening.read", given)
        return talk

    return prepared


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["/say yes"], "E1 Avon Bath"),
        (["/say no"], ""),
        (["/say help", "/say yes"], "E1 Avon Bath"),
        (["/where be engine=E2", "/say yes"], ""),
    ],
)
def test_a_doubtful_change_waits_for_a_yes(reading, answers, expected):
    talk = reading({GO: 0.2})
    checked, *_, answered = map(talk.say, (LINE, *answers))
    assert ("check" in kinds(checked), "E1 get to Bath" in checked.reply, routes(checked)) == (True, True, "")
    assert routes(answered) == expected


@pytest.mark.parametrize(
    ("dialogue", "typed", "checked"),
    [
        ("", "/where be engine=E1", False),
        ("", GO, False),
        (ORANGES, "/cancel deliver", True),
        (ORANGES, "/cancel plan", True),
        (PLANNED, "/say yes", True),
    ],
)
def test_the_more_is_at_stake_the_surer_it_must_be(reading, dialogue, typed, checked):
    assert ("check" in kinds(reading({typed: 0.5}, dialogue).say(LINE))) is checked


@pytest.mark.parametrize(
    "odds",
    [
        {GO: 0.25, "/do go engine=the engine at Avon to=Bath": 0.25},
        {"/cancel deliver cars=juice": 0.5, GO: 0.4},
    ],
    ids=["those with one effect pool", "one that binds beats one that does not"],
)
def test_rivals_that_raise_no_check(reading, odds):
    turn = reading(odds).say(LINE)
    assert ("check" in kinds(turn), routes(turn)) == (False, "E1 Avon Bath")


@pytest.mark.parametrize("typed", ["/say yes", "/do dispatch"])
def test_yes_to_a_check_of_a_dispatch_dispatches(reading, typed):
    talk = reading({typed: 0.3}, PLANNED)
    assert [talk.say(line).plan["dispatched"] for line in (LINE, "/say yes")] == [False, True]


def test_a_check_that_is_passed_over_is_dropped_with_all_that_it_held(reading):
    talk = reading({BOTH.replace(" /", " | "): 0.1})
    talk.say(LINE)
    turn = talk.say("/dont use engine=E3")
    assert (goals(turn), [words in turn.reply for words in ("dropped", "oranges", "bananas")]) == ("", [True] * 3)


def test_a_fragment_can_follow_a_fragment_that_is_being_checked(reading, monkeypatch):
    monkeypatch.setattr("trains.conversation.log.disabled", True)
    talk = reading({"/again cars=2 boxcars": 0.1}, "/do plan")
    assert [turn.understood for turn in map(talk.say, (LINE, "/again to=Avon"))] == ["full", "full"]


def test_a_second_failure_gets_other_words(monkeypatch):
    monkeypatch.setattr("trains.listening.read", lambda text, *_: [Reading(troubles=(Trouble("words", text),))])
    talk, _ = held()
    first, second = talk.say(LINE), talk.say(LINE)
    assert (first.understood, second.understood, first.reply != second.reply) == ("none", "none", True)


@pytest.mark.parametrize(
    ("dialogue", "line", "gloss", "unsure"),
    [
        ("", "/do deliver cars=2 oranges to=Bath by=8am", "order: 2 oranges to Bath by 8 AM", False),
        ("", "/when go engine=E2 to=Bath", "question: when E2 goes to Bath", False),
        (PLANNED, "/say yes", "yes: dispatches the plan", False),
        (PLANNED, "/say yes | dont dispatch", "don't dispatch", False),
        (GO, "/again to=Corning", "in place of your last line", False),
        ("", "/do go engine=E1 to=Gotham", 'not understood: "Gotham"', True),
        ("", "/do deliv", 'not understood: "deliv"', True),
    ],
)
def test_a_preview_says_what_a_line_would_do(dialogue, line, gloss, unsure):
    (preview,) = held(dialogue)[0].preview(line)
    assert (gloss in preview.gloss, preview.unsure) == (True, unsure), preview


def test_a_preview_plans_nothing_and_changes_nothing(monkeypatch):
    talk, (*_, before) = held(ORANGES)
    with monkeypatch.context() as patch:
        patch.setattr("domain.planner.budget.Budget.__init__", lambda *_, **__: pytest.fail("it planned"))
        for line in ("/do dispatch", "/cancel plan", "/if dont use engine=E2 | when plan", "/fix deliver by=3am"):
            assert talk.preview(line)
    assert (talk.preview("  "), agreed(talk.say("/say ack"))) == ([], agreed(before))


def test_the_other_readings_are_shown_and_the_one_chosen_is_not_checked(reading):
    talk = reading({CAN_GO: 0.7, GO: 0.1}, passed_over=((5, 12),))
    first, second = talk.preview(LINE)
    assert ([first.commands, second.commands], first.passed_over) == ([[CAN_GO], [GO]], [(5, 12)])
    turn = talk.say(LINE, reading=1)
    assert (turn.commands, routes(turn), "check" in kinds(turn)) == ([GO], "E1 Avon Bath", False)


def test_a_preview_is_unsure_of_what_would_be_checked(reading):
    assert [reading({GO: odds}).preview(LINE)[0].unsure for odds in (0.2, 0.9)] == [True, False]


@pytest.mark.parametrize("rank", [-1, 7])
def test_a_reading_that_there_is_not_is_the_first(reading, rank):
    assert reading({CAN_GO: 0.7, GO: 0.1}).say(LINE, reading=rank).commands == [CAN_GO]


@pytest.mark.parametrize(
    ("dialogue", "typed", "asked"),
    [
        ("", ORANGES, "shall I add an order for a boxcar of oranges to Bath by 12 PM?"),
        (ORANGES, "/fix deliver by=9am | do plan", "oranges to Bath by 9 AM, then make a plan?"),
        ("/dont use engine=E1", "/cancel any", "shall I drop the rule that E1 doesn't run?"),
        (GO, "/cancel go", "shall I no longer have E1 get to Bath at 4 AM?"),
        (BOTH, "/cancel plan", "with no orders, rules or steps?"),
        (PLANNED, "/say yes", "a yes to dispatching it?"),
    ],
)
def test_a_check_says_what_would_happen(reading, dialogue, typed, asked):
    assert reading({typed: 0.2}, dialogue).say(LINE).reply.endswith(asked)


def test_to_say_it_again_is_to_confirm_it(reading):
    talk = reading({GO: 0.2})
    assert [routes(talk.say(LINE)), routes(talk.say(LINE))] == ["", "E1 Avon Bath"]


@pytest.mark.parametrize(
    ("rider", "expected"),
    [
        ("do deliver cars=2 oranges to=Bath by=9am", "2 oranges Bath 9"),
        ("do deliver cars=1 bananas to=Bath", "1 oranges Bath 12; 1 bananas Bath"),
    ],
)
def test_a_yes_may_restate_what_was_checked_or_add_to_it(reading, rider, expected):
    talk = reading({ORANGES: 0.2})
    talk.say(LINE)
    assert goals(talk.say(f"/say yes | {rider}")) == expected


@pytest.mark.parametrize(("odds", "owned_up"), [(0.1, True), (0.8, False)])
def test_the_answer_to_a_doubtful_question_owns_up_to_the_doubt(reading, odds, owned_up):
    reply = reading({"/where be engine=E1": odds}).say(LINE).reply
    assert ("Avon" in reply, "another way" in reply) == (True, owned_up)


def test_to_correct_one_of_the_orders_being_checked_keeps_the_rest(reading):
    talk = reading({BOTH.replace(" /", " | "): 0.1})
    talk.say(LINE)
    assert goals(talk.say("/fix deliver cars=the bananas to=Elmira")) == "1 oranges Bath 12; 1 bananas Elmira"
