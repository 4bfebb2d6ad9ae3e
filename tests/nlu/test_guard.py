"""Every name, number, time, negation and condition is in an argument, or that is said. The labels are given here."""

import pytest

from nlu import read
from nlu.interpreter import MAX_LINE, keeps_turn
from nlu.reader.network import shipped
from nlu.training.lines import Line, true_reading
from tests.nlu.reading import CLASSIC, spelt


def guarded(markup):
    line = Line(markup, CLASSIC)
    return true_reading(line, shipped().words), line.labelled.text


@pytest.mark.parametrize(
    ("markup", "kind", "words"),
    [
        ("do go: send [engine E1] to [to Chicago]", "city", "Chicago"),
        ("do go: send [engine E7] to [to Bath]", "engine", "E7"),
        ("do deliver: ship [cars two boxcars of coal] to [to Bath]", "cargo", "two boxcars of coal"),
        ("do deliver: ship [cars 5000 boxcars] to [to Bath]", "limit", "5000 boxcars"),
        ("do go: send [engine E1] to [to Bath] [cond if it snows]", "condition", "if it snows"),
        ("do go: send [engine E1] to [to Bath] [other backwards]", "unserved", "backwards"),
    ],
)
def test_words_that_no_argument_can_hold_stop_the_command(markup, kind, words):
    reading, _ = guarded(markup)
    assert not reading.commands
    assert [(trouble.kind, trouble.words) for trouble in reading.troubles] == [(kind, words)]


def test_what_follows_a_trouble_waits_with_it():
    reading, _ = guarded("dont use: no [engine E2], | do go: send [engine E1] to [to Oz] | do plan: and plan")
    assert spelt(reading.commands) == "dont use engine=E2"
    assert [command.verb for command in reading.troubles[0].rest] == ["go", "plan"]


@pytest.mark.parametrize(
    "markup",
    [
        "do go: send [engine E1] to [to Bath] on Tuesday",
        "do go: send [engine E1] to [to Bath] twice",
        "do go: send [engine E1] to [to Bath] past Corning",
        "do go: send [engine E1] to [to Bath] around 3 PM",
        "do go: do not send [engine E1] to [to Bath]",
    ],
)
def test_a_weighty_word_that_is_left_over_makes_a_change_doubtful(markup):
    assert guarded(markup)[0].odds < 0.5


@pytest.mark.parametrize(
    "markup",
    [
        "do go: kindly send the trusty [engine E1] to [to Bath] please",
        "do deliver: Bath is short, so [cars 2 oranges] to [to Bath]",
        "when go: when is [engine E1] in, around 3 PM?",
    ],
)
def test_harmless_words_are_let_by(markup):
    reading, _ = guarded(markup)
    assert (reading.odds, reading.passed_over) == (1, ())


@pytest.mark.parametrize("mark", ["aside", "x"])
def test_an_aside_with_a_name_is_reported(mark):
    reading, text = guarded(f"do go: send [engine E1] [{mark} out of Avon] to [to Bath]")
    assert [text[start:end] for start, end in reading.passed_over] == ["out of Avon"]


@pytest.mark.parametrize(
    ("markup", "commands"),
    [
        ("tell late: [engine E1] is [hours 25] down", "tell late engine=E1 hours=25 minutes"),
        ("tell late: [engine E1] is [hours 12 hours] down", "tell late engine=E1 hours=12 hours"),
        ("tell out: tomorrow [at Bath] shuts at [start 3pm]", "tell out at=Bath start=3pm tomorrow"),
        (
            "do deliver: by [by 9am], [cars oranges] to [to Bath] | do deliver: and [cars juice] to [to Avon]",
            "do deliver by=9am cars=oranges to=Bath | do deliver by=9am cars=juice to=Avon",
        ),
        (
            "do deliver: [cars oranges] to [to Bath] | do deliver: and [cars juice] to [to Avon] by [by 9am]",
            "do deliver cars=oranges to=Bath by=9am | do deliver cars=juice to=Avon by=9am",
        ),
        (
            "do deliver: [cars oranges] to [to Bath], | do deliver: [cars juice] to [to Avon] by [by 9am]",
            "do deliver cars=oranges to=Bath | do deliver cars=juice to=Avon by=9am",
        ),
        (
            "do deliver: for [to Bath], [cars 2 oranges] by [by 9am] and [cars 1 oranges] by [by 3pm]",
            "do deliver cars=2 oranges by=9am to=Bath | do deliver cars=1 oranges by=3pm to=Bath",
        ),
        (
            "say chat: Avon is short of juice. | do deliver: Get [cars 2 tankers] [to there]",
            "say chat | do deliver cars=2 tankers of juice to=Avon",
        ),
        (
            "if do go: say [engine E1] ran to [to Bath] | do pickup: and got [cars a boxcar]",
            "if do go engine=E1 to=Bath | if do pickup cars=1 boxcar",
        ),
        ("do limit: [engine E1] is weak. | do limit: [cars 2 cars] at most", "do limit engine=E1 cars=2 cars"),
    ],
)
def test_values_that_depend_on_the_rest_of_the_line(markup, commands):
    assert spelt(guarded(markup)[0].commands) == commands


def test_a_line_can_be_too_long():
    line = "go " * MAX_LINE + "..."
    assert [trouble.kind for trouble in read(line, CLASSIC)[0].troubles] == ["too-long"]
    assert not keeps_turn(line)


@pytest.mark.parametrize(
    ("markup", "skipped"),
    [
        ("say chat: I have two jobs. | do deliver: [cars 1 oranges] to [to Bath]", []),
        ("do plan: you work out the bananas", []),
        ("say chat: Avon is keen. | do plan: plan it", ["Avon is keen"]),
    ],
)
def test_only_words_that_could_matter_are_reported(markup, skipped):
    reading, text = guarded(markup)
    assert [text[start:end] for start, end in reading.passed_over] == skipped


def test_a_count_apart_from_its_cargo_is_one_order():
    [order] = guarded("do deliver: [cars bananas] to [to Bath], only [cars 2 cars]")[0].commands
    assert [(cars.cargo, cars.count) for cars in order.cars] == [("bananas", 2)]


def test_no_engine_is_every_engine():
    [rule] = guarded("tell open: no [engine engine] works more than [hours 8 hours]")[0].commands
    assert rule.arguments[0].value.pick == "any"


def test_an_engine_that_is_excepted_is_not_taken_on_trust():
    assert guarded("do use: use [engine any engine] except [engine E1]")[0].odds < 0.5


def test_not_until_is_never_taken_on_trust_as_only_until():
    assert guarded("tell open: [engine E1] is not on shift until [until 7]")[0].odds < 0.5
