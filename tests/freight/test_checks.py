"""A doubtful change is checked first. The readings here are given, so that the tests do not hang on the weights."""

from dataclasses import replace

import pytest

from domain.acts import Act, Kind, Utterance
from domain.meaning import Change, Clause, Engines, Place, Slot
from nlu import interpret
from tests.freight.talk import kinds, routes
from trains import Conversation

ORDER = Clause("do", "move", (Slot("engine", Engines(("E1",))), Slot("to", Place("Bath"))))


def after(monkeypatch, clause, *answers):
    def reading(text, *context):
        return Utterance((Act(Kind.REQUEST, Change((clause,))),)) if text == "?" else interpret(text, *context)

    monkeypatch.setattr("trains.conversation.interpret", reading)
    conversation = Conversation()
    return [conversation.say(line) for line in ("?", *answers)]


@pytest.mark.parametrize(("answer", "expected"), [("yes", "E1 Avon Bath"), ("no", ""), ("where is E2?", "")])
def test_a_change_that_may_be_a_question_waits_for_a_yes(monkeypatch, answer, expected):
    checked, answered = after(
        monkeypatch, replace(ORDER, odds=0.5, rivals=(replace(ORDER, force="can", odds=0.45),)), answer
    )
    assert ("check" in kinds(checked), routes(checked), routes(answered)) == (True, "", expected)


def test_a_check_lapses(monkeypatch):
    assert routes(after(monkeypatch, replace(ORDER, odds=0.05), "where is E2?", "yes")[-1]) == ""


def test_rivals_with_the_same_effect_raise_no_check(monkeypatch):
    (turn,) = after(monkeypatch, replace(ORDER, odds=0.4, rivals=(replace(ORDER, frame="any", odds=0.4),)))
    assert ("check" in kinds(turn), routes(turn)) == (False, "E1 Avon Bath")


def test_a_reading_that_resolves_beats_one_that_does_not(monkeypatch):
    (turn,) = after(monkeypatch, replace(ORDER, force="cancel", odds=0.5, rivals=(replace(ORDER, odds=0.4),)))
    assert routes(turn) == "E1 Avon Bath"
