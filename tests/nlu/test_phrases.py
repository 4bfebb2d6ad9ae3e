"""Noun phrases, and what they describe."""

import pytest

from nlu.arguments import arguments
from tests.nlu.reading import CLASSIC, PROVENCE, stage


@pytest.mark.parametrize(
    ("role", "text", "fields"),
    [
        ("cars", "two boxcars of oranges", {"car": "boxcar", "cargo": "oranges", "count": 2}),
        ("cars", "a tanker of OJ", {"car": "tanker", "cargo": "juice", "number": 1}),
        ("cars", "three empty box cars", {"car": "boxcar", "count": 3, "loaded": False}),
        ("cars", "a couple of tankers", {"count": 2}),
        ("cars", "twelve boxcars", {"count": 12}),
        ("cars", "two of the three Dansville boxcars", {"count": 2, "at": "Dansville"}),
        ("cars", "the bananas", {"cargo": "bananas", "definite": True}),
        ("cars", "the rest", {"count": "rest"}),
        ("cars", "them", {"pronoun": True, "definite": True}),
        ("cars", "half a dozen oranges", {"count": 6}),
        ("cars", "3 MTs", {"count": 3, "loaded": False}),
        ("cars", "the loaded bananas", {"cargo": "bananas", "loaded": True}),
        ("engine", "2 units", {"names": (), "count": 2}),
        ("ref", "the two plans", {"number": None, "every": True}),
        ("ref", "the later order", {"pick": "later"}),
        ("ref", "the urgent one", {"pick": "particular"}),
        ("to", "their own depots", {"kind": "home"}),
        ("old", "1400", {"hours": 14}),
        ("count", "both", {"count": 2}),
        ("cars", "one more boxcar", {"count": 1, "more": True}),
        ("cars", "as many loads of juice as we can", {"count": "max", "cargo": "juice"}),
        ("cars", "two boxcars of coal", {"kind": "cargo"}),
        ("cars", "-3 boxcars", {"kind": "limit"}),
        ("cars", "2.5 boxcars", {"kind": "limit"}),
        ("cars", "ten tons of oranges", {"kind": "words"}),
        ("engine", "engine E3", {"names": ("E3",)}),
        ("engine", "engine two", {"names": ("E2",)}),
        ("engine", "engine number 3", {"names": ("E3",)}),
        ("engine", "E9", {"kind": "engine"}),
        ("engine", "the other engine", {"pick": "other"}),
        ("engine", "the engine at Avon", {"at": "Avon"}),
        ("engine", "the train with the bananas", {"cargo": "bananas"}),
        ("ref", "the second order", {"noun": "order", "number": 2}),
        ("ref", "the Dansville stop", {"noun": "stop", "city": "Dansville"}),
        ("ref", "rule 3", {"noun": "rule", "number": 3}),
        ("to", "the juice factory", {"kind": "factory", "cargo": "juice"}),
        ("by", "19.15", {"hours": 19.25}),
        ("by", "next Tuesday", {"kind": "time"}),
    ],
)
def test_descriptions(role, text, fields):
    (argument,) = arguments("do", "any", role, stage("phrases", text), text, CLASSIC)
    assert {name: getattr(argument.value, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("give engine two two boxcars", "word engine cars"),
        ("load the oranges", "word cars"),
        ("a load of oranges", "cars"),
        ("empty the boxcar", "word cars"),
        ("couple the tankers", "word cars"),
        ("at 3 E2 leaves", "word number engine word"),
    ],
)
def test_where_a_phrase_ends(text, kinds):
    assert " ".join(unit.kind for unit in stage("phrases", text)) == kinds


def test_names_of_several_words():
    names = stage("names", "van gogh to aix en provence", PROVENCE)
    assert [token.value for token in names if token.code in "CE"] == ["Van Gogh", "Aix-en-Provence"]
