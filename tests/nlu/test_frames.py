"""Stage 8: roles."""

import pytest

from nlu.clauses import clauses
from nlu.frames import roles
from tests.nlu.reading import CLASSIC, grouped


def roles_of(text):
    (clause,) = clauses(grouped(text))
    return roles(clause, CLASSIC)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("go from Avon to Corning via Bath", {"origin": ["Avon"], "to": ["Corning"], "via": ["Bath"]}),
        ("leave Avon", {"origin": ["Avon"]}),
        ("reach Avon", {"to": ["Avon"]}),
        ("arrive at Avon", {"to": ["Avon"]}),
        ("load bananas at Avon", {"at": ["Avon"]}),
        ("send E1 to Bath no Corning", {"to": ["Corning"]}),
    ],
)
def test_places(text, places):
    assert [said.places for said in roles_of(text)] == [places]


def test_a_verb_that_is_left_out_starts_another_set_of_roles():
    orders = [said.order(None) for said in roles_of("send E1 to Bath and E2 to Corning")]
    assert [(order.named_engines, order.to) for order in orders] == [(("E1",), ("Bath",)), (("E2",), ("Corning",))]


def test_one_deadline_holds_for_each_load():
    assert [said.times["by"].hours for said in roles_of("ship oranges to Bath and bananas to Elmira by noon")] == [
        12,
        12,
    ]


def test_a_contrast_is_kept_apart():
    (said,) = roles_of("go to Bath instead of Avon")
    assert (said.first("to"), [city for cities in said.old.places.values() for city in cities]) == ("Bath", ["Avon"])
