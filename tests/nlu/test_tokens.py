"""Stage 1: tokens."""

import pytest

from tests.nlu.reading import norms


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("SEND E1 TO BATH!", "send e 1 to bath !"),
        ("e2->corning", "e 2 to corning"),
        ("by 8:30pm", "by 8:30 pm"),
        ("by 8 a.m. please", "by 8 am please"),
        ("don\u2019t wait", "do not wait"),
        ("let's go", "let us go"),
        ("pls go thru Bath", "please go through bath"),
        ("E3 w/ 2 tankers", "e 3 with 2 tankers"),
        ("to Cor- Corning", "to corning"),
        ("\U0001f44d", "yes"),
        ("go \U0001f682", "go"),
        ("Nîmes", "nimes"),
        ("well", "well"),
    ],
)
def test_tokens_are_plain(text, tokens):
    assert norms("tokens", text) == tokens
