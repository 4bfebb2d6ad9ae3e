"""Talk about the talk, and what is not for us."""

import pytest

from tests.freight.talk import agreed, kinds, last, routes, turns


@pytest.mark.parametrize(
    "line",
    [
        "help",
        "what can you do?",
        "good morning",
        "thanks a lot",
        "where are we?",
        "bye",
    ],
)
def test_courtesies_are_understood_and_change_nothing(line):
    before, turn = turns(f"send E1 to Bath | {line}")
    assert turn.reply
    assert (turn.understood, agreed(turn)) == ("full", agreed(before))


@pytest.mark.parametrize(
    "line",
    [
        "tell me a joke",
        "what's the weather in Bath?",
        "I need a bath",
        "book me a train ticket to Avon",
        "send my regards to Corning",
        "give our love to Dansville",
        "I had orange juice for breakfast",
        "send E1 to Corning if the boss agrees",
        "[/] {} \x00",
    ],
)
def test_what_is_not_for_us_changes_nothing(line):
    before, turn = turns(f"send E1 to Bath | {line}")
    assert turn.reply
    assert agreed(turn) == agreed(before)


def test_the_last_reply_is_repeated():
    answer, again = turns("where is E1? | say that again")
    assert answer.reply in again.reply


def test_a_repair_asks_only_for_the_rest_and_the_answer_completes_the_act():
    asked, mended = turns("send E1 to Gotham | Dansville")
    assert ("req-repair" in kinds(asked), "Gotham" in asked.reply, routes(asked)) == (True, True, "")
    assert routes(mended) == "E1 Avon Dansville"


def test_what_was_understood_is_acted_on():
    turn = last("Send E1 to Bath. Polish E2.")
    assert (turn.understood, routes(turn)) == ("partial", "E1 Avon Bath")


def test_a_second_failure_gets_other_words():
    first, second = turns("flibber the wug | flibber the wug")
    assert (first.understood, second.understood) == ("none", "none")
    assert first.reply != second.reply
