"""Stage 6: noun phrases."""

import pytest

from tests.nlu.reading import PROVENCE, grouped


@pytest.mark.parametrize(
    ("text", "tag", "fields"),
    [
        ("two boxcars of oranges", "cars", {"car": "boxcar", "cargo": "oranges", "count": 2}),
        ("a tanker of OJ", "cars", {"car": "tanker", "cargo": "juice", "count": 1}),
        ("three empty box cars", "cars", {"car": "boxcar", "count": 3, "loaded": False}),
        ("the bananas", "cars", {"cargo": "bananas", "definite": True}),
        ("the rest", "cars", {"count": "rest"}),
        ("them", "cars", {"pronoun": True, "plural": True}),
        ("one more boxcar", "cars", {"count": 1, "more": True}),
        ("engine E3", "engines", {"names": ("E3",)}),
        ("the other engine", "engines", {"pick": "other"}),
        ("the engine at Avon", "engines", {"at": "Avon"}),
        ("the train with the bananas", "engines", {"cargo": "bananas"}),
    ],
)
def test_descriptions(text, tag, fields):
    (phrase,) = grouped(text)
    assert (phrase.tag, {name: getattr(phrase.value, name) for name in fields}) == (tag, fields)


def test_names_of_several_words():
    engine, _, city = grouped("van gogh to aix en provence", PROVENCE)
    assert (engine.value.names, city.value) == (("Van Gogh",), "Aix-en-Provence")
