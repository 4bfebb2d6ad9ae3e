"""`trains chat`, its JSON protocol, and `trains parse`."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from trains.cli import cli


def chat(typed, *options):
    result = CliRunner().invoke(cli, ["chat", "--json", "--no-save", *options], input=typed)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_object_for_the_greeting_and_one_for_each_line():
    assert [turn["user"] for turn in chat("héllo\r\n\n???\nbye")] == [None, "héllo", "", "???", "bye"]


def test_the_public_fields():
    _, turn = chat("/do deliver cars=1 oranges to=Bath by=8am | do go engine=E1 to=Dansville | do pickup cars=1 boxcar")
    move = {"action": "move", "engine": "E1", "from": "Avon", "to": "Dansville", "start": 0, "end": 3, "cars": []}
    couple = {"action": "couple", "engine": "E1", "at": "Dansville", "car": "boxcar", "cargo": None, "count": 1}
    context = {"turn": "user", "obligations": {"system": [], "user": []}, "intended": [], "unaccepted": []}
    assert turn["understood"] == "full"
    assert {"ack", "accept"} <= {act["kind"] for act in turn["acts"]["system"]}
    assert "request" in [act["kind"] for act in turn["acts"]["user"]]
    assert turn["context"].items() >= (context | {"goals": ["build-plan", "execute-plan"]}).items()
    assert isinstance(turn["context"]["ungrounded"], list)
    assert turn["plan"]["goals"][0].items() >= {"cargo": "oranges", "count": 1, "to": "Bath", "by": 8}.items()
    assert turn["plan"]["steps"][0].items() >= move.items()
    assert turn["plan"]["steps"][1].items() >= couple.items()
    assert (turn["plan"]["complete"], turn["plan"]["finish"]) == (False, None)
    assert (len(turn["commands"]), turn["suggestions"][0]) == (3, "Plan it.")


def test_an_unknown_slash_word_is_named():
    _, turn = chat("/frobnicate it\n")
    assert (turn["understood"], "frobnicate" in turn["reply"]) == ("none", True)


@pytest.mark.parametrize("end", ["...", ","])
def test_a_line_can_keep_the_turn(end):
    _, held, done = chat(f"Send E1{end}\nto Bath\n")
    assert (held["reply"], held["context"]["turn"]) == ("", "user")
    assert [step["to"] for step in done["plan"]["steps"]] == ["Bath"]


def test_an_empty_line_draws_a_proposal_and_assent_takes_all_of_it():
    *_, proposed, taken = chat("/do deliver cars=1 oranges to=Bath\n\n/say yes\n")
    assert proposed["plan"]["steps"] == []
    assert (taken["plan"]["complete"], taken["plan"]["finish"]) == (True, 5)
    assert taken["plan"]["steps"][-1]["cars"] == [{"car": "boxcar", "cargo": "oranges", "count": 1}]


def test_new_starts_afresh_on_any_world():
    greeting, _, fresh, other, answer = chat("Send E1 to Bath\n/new\n/new timberline\nwhere is Bear?\n")
    assert fresh == greeting
    assert (other["user"], "Larkspur" in answer["reply"]) == (None, True)


def test_new_with_an_unknown_world_keeps_the_conversation():
    _, before, refused = chat("Send E1 to Bath\n/new atlantis\n")
    assert (refused["understood"], refused["plan"]) == ("none", before["plan"])


def test_the_world_option():
    assert "Avignon" in chat("where is Mistral?\n", "--world", "provence")[1]["reply"]


def test_bytes_that_are_not_utf_8_still_get_one_answer():
    assert [turn["understood"] for turn in chat(b"\xff\xfe\n")[1:]] == ["none"]


def test_each_answer_is_flushed_before_the_next_line_is_read():
    command = [sys.executable, "-c", "from trains.cli import main; main()", "chat", "--json", "--no-save"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert json.loads(process.stdout.readline())["user"] is None
        print("where is E1?", file=process.stdin, flush=True)
        assert "Avon" in json.loads(process.stdout.readline())["reply"]
    assert process.returncode == 0


def test_plain_chat_prints_the_same_replies():
    plain = CliRunner().invoke(cli, ["chat", "--no-save"], input="where is E1?\n")
    assert plain.stdout.splitlines() == [turn["reply"] for turn in chat("where is E1?\n")]


def parse(*arguments):
    """The first line of each stage."""
    lines = CliRunner().invoke(cli, ["parse", *arguments]).output.splitlines()
    return dict(line.split(None, 1) for line in lines if not line.startswith(" "))


def test_parse_shows_each_stage():
    stages = parse("um send Otter to Velllum", "--world", "timberline")
    assert list(stages) == ["tokens", "names", "phrases", "reading", "commands"]
    assert stages["tokens"] == "um send otter to vellum"
    odds, reading = stages["reading"].split(" ", 1)
    assert (0.5 < float(odds) <= 1, reading) == (True, "do go: um send [engine Otter] to [to Velllum]")


def test_parse_refuses_a_text_that_is_too_long():
    result = CliRunner().invoke(cli, ["parse", "go " * 2000])
    assert (result.exit_code, "limit" in result.output) == (1, True)
