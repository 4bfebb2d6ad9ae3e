"""`trains analyse`, on transcripts of our own."""

import csv
import json
from random import Random

import pytest

from trains.cli import main

ROWS = [
    ("speaker", "text", "act"),
    ("Guest", "Bring me the menu, please.", "request"),
    ("Waiter", "Lunch, or dinner?", "whq"),
    ("Guest", "Is it past three?", "ynq"),
    ("Waiter", "Mm.", "ack"),
    ("Waiter", "Just.", "inform"),
    ("Guest", "Dinner.", "inform"),
    ("Waiter", "At once. Some water?", "accept; ynq"),
]
MEETS = [[], [], [], [], [3], [2], [1]]
PLAIN = "".join("\t".join(row) + "\n" for row in ROWS)


@pytest.fixture
def analyse(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "talk.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(["analyse", str(path), *options]), *capsys.readouterr()

    return run


@pytest.fixture
def objects(analyse):
    return lambda text, *options: list(map(json.loads, analyse(text, "--json", *options)[1].splitlines()))


def retagged(*tags):
    return "speaker\ttext\tact\n" + "".join(
        f"{who}\t{text}\t{tag}\n" for (who, text, _), tag in zip(ROWS[1:], tags, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeffAt the inn\r\n\r\n" + PLAIN.replace("\n", "\r\n\r\n").replace("speaker\ttext", "Speaker\t TEXT "),
        "".join(",".join(f'"{cell}"' for cell in row) + ",\n,,,\n" for row in ROWS),
        "".join(";".join(f'"{cell}"' for cell in row[::-1]) + "\n" for row in ROWS),
        PLAIN.replace("Guest\tIs it", 'GUEST\t"Is it'),
        retagged("ad", "qr", "qy^t", "b", "ny", "sd", "aa;qy"),
        retagged(
            "Instruct",
            "choiceQuestion",
            "Task:Propositional Question",
            "auto_positive",
            "Confirm",
            "Answer",
            "ACCEPT REQUEST;propositionalQuestion",
        ),
    ],
    ids=range(7),
)
def test_each_response_meets_the_newest_obligation_that_it_can(objects, text):
    said = objects(text)
    assert [each["meets"] for each in said] == MEETS
    assert said[2]["obligations"] == {
        "Guest": [{"type": "inform-ref", "from": 2}],
        "Waiter": [{"type": "answer-if", "from": 3}, {"type": "address", "from": 1}],
    }


def test_the_summary(objects):
    [total] = objects(PLAIN, "--summary")
    assert [total[name] for name in ("raised", "unmet", "mean_open", "longest_open", "deepest")] == [4, 1, 4, 6, 3]
    assert total["open"]["Guest"] == [{"type": "answer-if", "from": 7}]
    assert total["initiative"] == {"Guest": 5, "Waiter": 2}


def test_a_new_dialogue_starts_afresh(objects):
    said = objects("dialogue,speaker,text,act\n1,A,Why?,whq\n,B,Mm,ack\n2,C,Hi,none\n2,B,Because,inform\n")
    assert [(each["dialogue"], each["number"], each["meets"]) for each in said[1::2]] == [("1", 2, []), ("2", 2, [])]


def test_an_unknown_tag_is_named_until_it_is_mapped(analyse, objects, tmp_path):
    text = PLAIN.replace("\tynq", "\tpolar")
    status, _, warning = analyse(text)
    assert (status, 'line 4: the tag "polar" is unknown' in warning) == (0, True)
    (tags := tmp_path / "mine.toml").write_text('ynq = ["Polar"]')
    assert [each["meets"] for each in objects(text, "--tags", str(tags))] == MEETS


def test_acts_are_guessed_for_plain_lines(objects):
    said = objects("Ann: Where is\n  the station?\n\nBo: It is by the river.\n")
    assert [(each["guessed"], each["acts"][0]["kind"], each["meets"]) for each in said] == [
        (True, "whq", []),
        (True, "inform", [1]),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN + "Cook\tHey.\tinform\n", 'line 9: "Cook" is a third speaker'),
        (PLAIN.encode("utf-16"), "not UTF-8"),
        ("speaker,text,act\nA,Well, no,inform\n", "line 2 has more cells"),
        ('speaker,text\nA,"Well\nB,So\n', "line 2: a quotation mark"),
        ("speaker,text\n", "no utterance"),
        ("just words\n", "no utterance"),
        ("A: " + "x" * 200_000, "past the limit"),
    ],
    ids=range(7),
)
def test_a_fault_is_named_before_anything_is_reported(analyse, text, cause):
    status, printed, error = analyse(text)
    assert (status, printed, cause in error, error.count("\n")) == (1, "", True, 1)


def test_text_stays_text(analyse):
    text = "speaker\ttext\tact\n<i>A\t=1+1 <script>\x1b\twhq\n"
    assert list(csv.reader(analyse(text, "-f", "csv")[1].splitlines()))[1][3] == "'=1+1 <script>\\x1b"
    page = analyse(text, "-f", "html")[1]
    assert "&lt;script&gt;" in page and "<script" not in page and "<i>A" not in page


def test_damaged_files_get_a_report_or_one_line(analyse):
    random = Random(1)
    for _ in range(150):
        text = list(random.choice([PLAIN, PLAIN.replace("\t", ",")]))
        for _ in range(random.randint(1, 6)):
            text[random.randrange(20, len(text))] = random.choice(
                ["", '"', "\t", ",", ";", "\n", "\r", ":", "\0", "#", "é"]
            )
        status, _, error = analyse("".join(text), "-f", random.choice(["table", "json", "csv", "html"]))
        assert "internal error" not in error and status in (0, 1)
