"""The fields of each form of output, the summary, and agreement with a transcript's own links."""

import csv
import json

from tests.analysis.talks import PLAIN, acts

LINKED = """dialogue,speaker,text,act,reply_to
1,A,Ready?,qy,
1,B,Yes.,ny,1.0
1,A,Since when?,qw,
1,B,Fine weather.,sd,
1,C,Since noon.,sd,3 4
1,A,Sit down.,ad,NA
1,B,Hm.,b,6 9
2,A,Tired?,qy,
2,B,No.,nn,1
"""


def rows(printed):
    return list(csv.DictReader(printed.splitlines()))


def test_each_of_two_speakers_has_a_stack(objects):
    said = objects(PLAIN)
    assert said[0]["obligations"] == {"Guest": [], "Waiter": [{"type": "address", "from": 1}]}
    assert said[2]["raises"] == [{"type": "answer-if", "by": "Waiter"}]
    assert said[2]["obligations"] == {
        "Guest": [{"type": "inform-ref", "from": 2}],
        "Waiter": [{"type": "answer-if", "from": 3}, {"type": "address", "from": 1}],
    }


def test_among_more_any_hearer_owes(analyse, objects):
    text = acts("A qw, B qy, C b")
    assert objects(text)[2]["obligations"] == {
        "anyone but B": [{"type": "answer-if", "from": 2}],
        "anyone but A": [{"type": "inform-ref", "from": 1}],
    }
    assert [(row["speaker_owes"], row["hearer_owes"]) for row in rows(analyse(text, "-f", "csv")[1])[1:]] == [
        ("inform-ref (1)", "answer-if (2)"),
        ("answer-if (2); inform-ref (1)", ""),
    ]
    [total] = rows(analyse(text, "-f", "csv", "--summary")[1])
    assert (total["open_1"], total["speaker_3"], total["answer-if_raised"]) == ("answer-if (2)", "C", "1")


def test_the_summary(objects):
    [total] = objects(PLAIN, "--summary")
    assert [total[name] for name in ("raised", "unmet", "mean_open", "longest_open", "deepest")] == [4, 1, 4, 6, 3]
    assert total["open"]["Guest"] == [{"type": "answer-if", "from": 7}]
    assert total["initiative"] == {"Guest": 5, "Waiter": 2}
    assert {name: (each["raised"], each["met"], each["mean_open"]) for name, each in total["types"].items()} == {
        "address": (1, 1, 6),
        "answer-if": (2, 1, 2),
        "inform-ref": (1, 1, 4),
    }
    assert "agreement" not in total


def test_a_lapse_is_marked_in_every_form(analyse, objects):
    text = acts("A qw, B b, B b")
    assert [each["lapses"] for each in objects(text)] == [[], [], [1]]
    assert [objects(text, "--summary")[0][name] for name in ("unmet", "lapsed")] == [1, 1]
    assert rows(analyse(text, "-f", "csv")[1])[2]["lapses"] == "1"
    assert "lapsed: 1" in analyse(text)[1]
    page = analyse(text, "-f", "html")[1]
    assert "drops (1): lapsed" in page and 'class="arc last dropped"' in page


def test_agreement_counts_first_responses_to_what_asks(analyse, objects):
    first, second = (total["agreement"] for total in objects(LINKED, "--summary"))
    assert first == {"precision": 50, "recall": 33.3, "f1": 40, "found": 2, "labelled": 3, "right": 1}
    assert second["f1"] == 100
    _, printed, error = analyse(LINKED)
    assert "precision 50.0%, recall 33.3%" in printed
    assert 'line 8: reply_to "9" is no earlier utterance' in error
    assert "precision 66.7%, recall 50.0%" in error


def test_reply_to_names_ids_where_there_are_any(objects):
    said = [("q 7", "A", "qw", None), ("1", "B", "qy", None), ("r", "A", "ny", "1"), ("s", "B", "sd", "q 7")]
    lines = (
        json.dumps({"id": n, "speaker": who, "text": "so", "act": act, "reply-to": to}) for n, who, act, to in said
    )
    [total] = objects("\n".join(lines), "--summary", suffix=".jsonl")
    assert (total["agreement"]["right"], total["agreement"]["f1"]) == (2, 100)


def test_text_stays_text(analyse):
    text = "speaker\ttext\tact\n<i>A\t=1+1 <script>\x1b\twhq\n@B\tso\twhq\nC\tso\tack\n"
    assert rows(analyse(text, "-f", "csv")[1])[0]["text"] == "'=1+1 <script>\\x1b"
    assert rows(analyse(text, "-f", "csv", "--summary")[1])[0]["speaker_2"] == "'@B"
    page = analyse(text, "-f", "html")[1]
    assert "&lt;script&gt;" in page and "<script" not in page and "<i>A" not in page
