"""The guesser of acts, and its weights."""

from pathlib import Path

import pytest

from tests.analysis.talks import PLAIN
from trains.research.analysis.guessing import guess, weights
from trains.research.analysis.training import train


def test_the_shipped_weights_were_trained_on_the_shipped_talk():
    # Another processor may round a weight the other way.
    assert abs(train(Path(__file__).parents[2] / "data" / "guesser") - weights()).max() <= 1, "run make guesser"


@pytest.mark.parametrize(
    ("text", "owed", "labels"),
    [
        ("Is Dr. Amin free at 3 p.m. tomorrow?", "", "ynq"),
        ("how many chairs do we need", "", "whq"),
        ("Please water the ferns.", "", "request"),
        ("Pardon?", "", "req-repair"),
        ("Oh, really?", "", "ack"),
        ("Where did you --", "", "none"),
        ("Okay.", "", "ack"),
        ("Okay.", "address", "accept"),
        ("Yeah.", "answer-if", "inform"),
        ("It was on the news. Who told you?", "", "inform;whq"),
        ("", "", ""),
    ],
)
def test_guesses(text, owed, labels):
    assert guess(text, owed, goes_on=False) == labels


def test_every_form_says_when_acts_were_guessed(analyse, objects):
    said = objects("Ann: Where is\n  the station?\n\nBo: It is by the river.\n", suffix=".txt")
    assert [(each["guessed"], each["acts"], each["meets"]) for each in said] == [
        (True, [{"kind": "whq", "guessed": True}], []),
        (True, [{"kind": "inform", "guessed": True}], [1]),
    ]
    for form in ("table", "html"):
        assert "acts are guessed" in analyse(PLAIN, "-f", form, "--columns", "act=")[1]
        assert "guessed" not in analyse(PLAIN, "-f", form)[1]
