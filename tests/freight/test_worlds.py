"""Other railways, in their own words."""

import pytest

from tests.freight.talk import goals, last, routes


@pytest.mark.parametrize(
    ("world", "line", "expected"),
    [
        ("timberline", "ship two flatcars of timber to Juniper", "2 logs Juniper"),
        ("timberline", "Portland needs a van of newsprint", "1 paper Portland"),
        ("provence", "get a tank car of olive oil to la ciotat", "1 oil La Ciotat"),
        ("provence", "two gondolas of sea salt to Saint Remy by 11:45", "2 salt Saint-Rémy 11.75"),
    ],
)
def test_goals_are_planned(world, line, expected):
    turn = last(f"{line} | plan it | yes", world)
    assert (goals(turn), turn.plan["dispatched"]) == (expected, True)


@pytest.mark.parametrize(
    ("world", "dialogue", "expected"),
    [
        (
            "timberline",
            "Bear takes two flatcars to Tamarack | load wood | on to Sawyer",
            "Bear Larkspur Tamarack Sawyer",
        ),
        ("timberline", "send Otter to Vellum | no, Sawyer", "Otter Kettleby Sawyer"),
        ("provence", "van gogh -> aigues mortes | and back", "Van Gogh Nîmes Aigues-Mortes Nîmes"),
        ("provence", "send cezanne to aix en provence", "Cézanne Marseille Aix-en-Provence"),
        ("provence", "send E1 to Bath", ""),
    ],
)
def test_steps_are_dictated(world, dialogue, expected):
    assert routes(last(dialogue, world)) == expected


@pytest.mark.parametrize(
    ("world", "dialogue", "fact"),
    [
        ("timberline", "where is pulp made?", "Sawyer"),
        ("timberline", "how many loaded cars can Heron pull?", "four"),
        ("provence", "how long from Nimes to Avignon?", "45 minutes"),
        ("provence", "send Mistral to Les Baux | when does it arrive?", "6:45 AM"),
    ],
)
def test_questions_are_answered(world, dialogue, fact):
    assert fact in last(dialogue, world).reply
