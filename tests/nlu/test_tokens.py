import pytest

from tests.nlu.reading import norms, stage


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("SEND E1 TO BATH!", "send e 1 to bath !"),
        ("e2->corning", "e 2 -> corning"),
        ("by 8:30pm", "by 8:30 pm"),
        ("by 8 a.m. please", "by 8 am please"),
        ("don\u2019t wait", "do not wait"),
        ("let's go", "let us go"),
        ("pls go thru Bath", "please go through bath"),
        ("E3 w/ 2 tankers", "e 3 with 2 tankers"),
        ("to Cor- Corning", "to <cut> corning"),
        ("\U0001f44d", "yes"),
        ("well", "well"),
        ("1) go 2) wait", "<item> go <item> wait"),
        ("be there (by 1) today", "be there ( by 1 ) today"),
        ("Corning-Bath from 2-4", "corning bath from 2 - 4"),
    ],
)
def test_tokens_are_plain(text, tokens):
    assert norms(text) == tokens


def test_a_token_keeps_its_place_in_the_line():
    text = "  Don\u2019t send E2 to Cornign"
    assert [text[t.start : t.end] for t in stage("names", text) if t.code in "CE"] == ["E2", "Cornign"]
