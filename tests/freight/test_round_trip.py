"""The interpreter reads the generator's own questions, and its proposals where they are not tables."""

import re

import pytest

from domain.world.file import load_world
from nlu import interpret
from tests.freight.talk import ORANGES, last, routes
from trains import Conversation

GOALS = [
    ("trains93", "Ship a boxcar of oranges to Bath by 8 AM"),
    ("trains93", "Ship two boxcars of bananas to Corning"),
    ("trains93", "Ship a tanker of juice to Avon"),
    ("trains93", "Ship five boxcars of oranges to Bath"),
    ("trains93", "Ship a boxcar of bananas to Elmira and two boxcars of oranges to Avon"),
    ("timberline", "Ship two flatcars of logs to Juniper"),
    ("timberline", "Ship three hoppers of gravel to Portland"),
    ("timberline", "Ship a hopper of pulp to Kettleby"),
    ("provence", "Ship two gondolas of salt to Arles"),
    ("provence", "Ship a wagon of olives to Marseille"),
    ("provence", "Ship two wagons of melons to Nîmes"),
    ("provence", "Ship a tank car of oil to La Ciotat"),
]


@pytest.mark.parametrize(("world", "goal"), GOALS)
def test_a_proposal_read_back_is_the_same_plan(world, goal):
    speaker, hearer = Conversation(world), Conversation(world)
    speaker.say(goal)
    hearer.say(goal)
    proposal = speaker.say("").reply
    meant, heard = speaker.say("yes"), hearer.say(proposal)
    assert meant.plan["complete"]
    assert (heard.understood, routes(heard), heard.plan["finish"]) == ("full", routes(meant), meant.plan["finish"])


@pytest.mark.parametrize(
    "dialogue",
    [
        "",
        "We need oranges in Bath",
        "We need two boxcars of oranges",
        "We need to ship something to Bath",
        f"{ORANGES} | give me a hint | where is E1?",
        "ship a boxcar of bananas to Bath by 11 AM | send E1 to Bath",
        "go to Bath",
        "send E1 to Gotham",
        "send E9 to Bath",
        "move E1",
        "flibber the wug",
    ],
)
def test_a_question_read_back_asks_or_proposes(dialogue):
    question = re.findall(r"[^.?]+\?", last(dialogue).reply)[-1].strip()
    heard = interpret(question, load_world("trains93"))
    assert not heard.trouble, question
    assert {act.kind for act in heard.acts} & {"ynq", "whq", "check", "suggest", "request"}, question
