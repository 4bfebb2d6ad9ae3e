"""`trains score`: each kind of expectation passes when it should, and a failure is of the right kind."""

import json
import re
from pathlib import Path

import pytest

from tests.freight.talk import ORANGES, PLANNED, SENT
from trains.cli import main
from trains.research.scoring.cases import play, read_cases
from trains.research.scoring.expectations import JUDGES

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8").split("## Cases")[1]
GOAL = {"cargo": "oranges", "count": 1, "to": "Bath"}
DOUBTED = "/do go engine=E1 to=Gotham /say forget"
# A dialogue, a key, a value that holds, one that does not, and what kind of failure that is.
KEYS = [
    (ORANGES, "goals", [GOAL | {"by": [11, 12]}], [GOAL | {"by": 11}], "silent"),
    (ORANGES, "goals", [{}], [GOAL, GOAL], "plain"),
    ("/do deliver cars=oranges to=Bath", "goals", [GOAL | {"count": None}], [GOAL], "plain"),
    (f"{DOUBTED} {ORANGES}", "goals", [GOAL], [], "plain"),
    (SENT, "routes", {"E2|E3": ["Elmira", "Corning", "Bath"], "E1": []}, {"E2": []}, "silent"),
    (SENT, "routes", {"E3": []}, {"E2": ["Elmira", "Corning", "Bath", "Avon"]}, "plain"),
    (SENT, "does", [{"action": "load", "count": 1}], [{"action": "load", "count": 2}], "plain"),
    (
        f"{ORANGES} /fix deliver cars=2 | do dispatch",
        "does",
        [{"to": "Bath"}],
        [{"action": "load", "count": 1}],
        "silent",
    ),
    (SENT, "avoids", [{"to": "Bath", "during": [0, 3]}], [{"to": "Bath", "during": [4, 9]}], "silent"),
    (SENT, "avoids", [{"loaded_over": 1}, {"pulling": "juice"}], [{"pulling": "oranges"}], "silent"),
    (SENT, "avoids", [{"to": "Bath", "ends_before": 5}], [{"to": "Bath", "ends_before": 6}], "silent"),
    (SENT, "ends", {"E2": {"at": "Bath", "by": 5}, "E1": {"at": "Avon"}}, {"E2": {"at": "Bath", "by": 4}}, "plain"),
    (f"{SENT} /tell out from=Corning to=Bath until=6am", "past", 3, 4, "silent"),
    (SENT, "complete", True, False, "plain"),
    (PLANNED, "complete", False, True, "plain"),
    (SENT, "delivers", [GOAL], [GOAL | {"by": 4}], "plain"),
    (SENT, "finish", [5, 6], 6, "plain"),
    (SENT, "finish_at_most", 5, 4, "plain"),
    (ORANGES, "unchanged", False, True, "silent"),
    (ORANGES, "says", ["12 pm"], ["Avon"], "misanswered"),
    ("/how-many be cars=tankers", "says_not", ["three"], [r"\b3\b"], "misanswered"),
    ("/whether be engine=E1 at=Bath", "polarity", "no", "yes", "misanswered"),
    (PLANNED, "asks", True, False, "plain"),
    (PLANNED, "understood", ["full", "partial"], "none", "plain"),
    (PLANNED, "acts", {"user": ["request"]}, {"user": ["whq"]}, "plain"),
    (PLANNED, "plan", {"proposed": True, "goals": 1, "dispatched": False}, {"constraints": True}, "plain"),
    ("/do go to=Bath", "context", {"turn": "user", "user_obligations": True}, {"system_obligations": True}, "plain"),
]


def case(dialogue, expect, **fields):
    *turns, final = ({"user": line} for line in re.findall(r"/.*?(?= /|$)", dialogue))
    return {"id": "a", "kind": "k", "turns": [*turns, final | {"expect": expect}], **fields}


@pytest.fixture
def written(tmp_path):
    def write(*cases):
        (path := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)) + "\n\n")
        return path

    return write


@pytest.mark.parametrize(("dialogue", "key", "right", "wrong", "kind"), KEYS, ids=[row[1] for row in KEYS])
def test_a_key(written, dialogue, key, right, wrong, kind):
    passed, failed = map(play, read_cases(written(case(dialogue, {key: right}), case(dialogue, {key: wrong}))))
    assert (passed.failure, f"{key}: expected" in failed.failure) == ("", True)
    assert (failed.silent, failed.misanswered) == (kind == "silent", kind == "misanswered")


def test_every_key_is_tried_here_and_is_in_the_manual():
    listed = " ".join(re.findall(r"^\| `(.*?)` \|", PAGE, re.MULTILINE)).split()
    assert set(JUDGES) == {row[1] for row in KEYS} == set(listed)


def test_the_manuals_case_and_the_projects_own_can_be_read(written):
    example = json.loads(re.search("```json\n(.*?)```", PAGE, re.DOTALL)[1])
    assert play(*read_cases(written(example)), typed=True).failure == ""
    assert all(map(read_cases, ROOT.glob("tests/conversations/development-*.jsonl")))


def test_a_plan_that_only_claims_to_be_complete_fails(written, monkeypatch):
    monkeypatch.setattr("trains.protocol._steps_json", lambda *_: [])
    assert play(*read_cases(written(case(SENT, {"complete": True})))).failure


def test_a_fault_fails_a_case_that_expects_nothing(written, monkeypatch):
    monkeypatch.setattr("trains.conversation.hear", lambda *_: 1 / 0)
    monkeypatch.setattr("trains.conversation.log.disabled", True)
    assert "went wrong" in play(*read_cases(written(case(ORANGES, {})))).failure


def test_typed_sends_the_command_and_confirm_answers_a_check(written, monkeypatch):
    turn = {"user": "/say hello", "command": ORANGES, "expect": {"goals": [GOAL]}}
    (both,) = read_cases(written({"id": "a", "turns": [turn]}))
    assert [bool(play(both, typed).failure) for typed in (False, True)] == [True, False]
    monkeypatch.setattr(
        "trains.freight.hearing.choosing.Choice.doubtful", property(lambda choice: choice.bound[0].is_change)
    )
    assert [bool(play(both, True, confirm).failure) for confirm in (False, True)] == [True, False]


def test_a_world_is_found_from_the_file(written, tmp_path):
    (tmp_path / "own.toml").write_bytes((ROOT / "data" / "worlds" / "provence.toml").read_bytes())
    cases = read_cases(written(case(ORANGES, {}, world="own.toml"), case(ORANGES, {}, world="timberline")))
    assert [each.world.name for each in cases] == ["Provence", "Timberline"]


@pytest.mark.parametrize(
    ("options", "status"),
    [("", 0), ("--at-least 50", 0), ("--at-least 51", 1), ("--silent-at-most 50", 0), ("--silent-at-most 49 -v", 1)],
)
def test_the_totals_and_the_status(written, capsys, options, status):
    path = written(case(ORANGES, {"goals": [GOAL]}), case(ORANGES, {"goals": []}, kind="other"))
    assert main(["score", str(path), *options.split()]) == status
    shown = capsys.readouterr().out
    assert [" ".join(row.split()) for row in shown.splitlines()[-4:-1]] == ["k 1 1 0 0", "other 1 0 1 0", "all 2 1 1 0"]
    assert (ORANGES in shown) == ("-v" in options)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no cases"),
        (b"\xff\xfe", "not UTF-8"),
        (b"\n{", "line 2: a case is"),
        (b'{"id": "a", "turns": [{"user": 3}]}', "line 1: a case is"),
        (case(ORANGES, {"colour": 1}), '"colour" can\'t be expected'),
        (case(ORANGES, {"says": ["("]}), "wrong form"),
        (case(ORANGES, {"plan": {"colour": 1}}), "wrong form"),
        (case(ORANGES, {}, world="nowhere.toml"), "nowhere.toml"),
        (None, "No such file"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, capsys, content, message):
    if content is not None:
        (tmp_path / "bad").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    assert main(["score", str(tmp_path / "bad")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
