"""A model as the reader, through the real `llm` library and a stand-in OpenAI-style server on localhost."""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from click.testing import CliRunner

from trains import Conversation
from trains.cli import cli, main

READER = "llm:stand-in"
LINE = "Ship two boxcars of oranges to Bath"
ERROR, SILENCE = object(), object()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"])
        answer = self.server.answer
        if answer is SILENCE:
            self.server.ended.wait()
        failed = not isinstance(answer, str)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": answer}}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        body = {"error": {"message": "no"}} if failed else {"choices": [choice], "usage": usage}
        self.send_response(400 if failed else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.ended = [], Event()
        address = {"model_name": "stand-in", "api_base": f"http://127.0.0.1:{server.server_port}/v1"}
        models = [address | {"model_id": "stand-in"}, address | {"model_id": "locked", "api_key_name": "stand-in"}]
        (tmp_path / "extra-openai-models.yaml").write_text(json.dumps(models))
        monkeypatch.setenv("LLM_USER_PATH", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()


def orders(turn):
    return [(goal["count"], goal["cargo"], goal["to"]) for goal in turn.plan["goals"]]


@pytest.mark.parametrize("form", ["{}", "```\n{}\n```\nI hope that helps."])
def test_a_good_answer_is_acted_on(model, form):
    model.answer = form.format("/do deliver cars=2 oranges to=Bath by=8am")
    turn = Conversation(reader=READER).say("Bath craves oranges, 2 loads, no later than 8")
    assert orders(turn) == [(2, "oranges", "Bath")]
    assert turn.commands == ["/do deliver cars=2 oranges to=Bath by=8am"]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("Certainly! Oranges are a citrus fruit.", "wrote no valid command"),
        ("", "wrote no valid command"),
        ("/do deliver cars=2 oranges to=Atlantis", "wrote no valid command"),
        (ERROR, "failed (BadRequestError)"),
        (SILENCE, "gave no answer in 0 seconds"),
    ],
    ids=["garbage", "nothing", "an unknown name", "an error", "too slow"],
)
def test_a_failure_is_told_and_the_built_in_reader_takes_the_line(model, answer, why, monkeypatch):
    model.answer = answer
    if answer is SILENCE:
        monkeypatch.setattr("nlu.outside.PATIENCE_SECONDS", 0)
    turn = Conversation(reader=READER).say(LINE)
    assert f"The model stand-in {why}" in turn.reply
    assert orders(turn) == [(2, "oranges", "Bath")]


@pytest.mark.parametrize("arguments", ["cars=2 oranges to=Avon", "cars=3 oranges to=Bath", "cars=2 oranges"])
def test_a_change_that_does_not_match_the_line_is_checked_first(model, arguments):
    model.answer = f"/do deliver {arguments}"
    conversation = Conversation(reader=READER)
    assert not orders(conversation.say(LINE))
    assert orders(conversation.say("/say yes"))


def test_the_wait_can_be_given_up(model):
    model.answer = SILENCE
    turn = Conversation(reader=READER).say(LINE, stop=lambda: bool(model.asked))
    assert (turn.understood, orders(turn)) == ("none", [])


def test_what_is_sent_is_the_names_the_last_four_turns_and_the_line(model):
    model.answer = "/what orders"
    conversation = Conversation(reader=READER)
    for line in ("/do deliver cars=1 bananas to=Bath", "/do dispatch", "/what map", "/what cargo", "/when clock"):
        conversation.say(line)
    assert not conversation.tick(0.25).reply
    conversation.preview("what's on?")
    conversation.say("what's on?")
    ((system, prompt),) = ([message["content"] for message in messages] for messages in model.asked)
    assert all(name in system for name in ("Dansville", "E3", "bananas", "tanker", "fewest-engines"))
    said = [line.removeprefix("User: ") for line in prompt.splitlines() if line.startswith("User: ")]
    assert said == ["/do dispatch", "/what map", "/what cargo", "/when clock", "what's on?"]


def test_a_suggestion_is_not_sent(model):
    conversation = Conversation(reader=READER)
    assert orders(conversation.say(conversation.greeting.suggestions[0]))
    assert not model.asked


def test_chat_names_the_model_and_keeps_it_through_new_and_resume(model):
    model.answer = "/what orders"
    for options, lines in (([], "/new\nwhat's on?\n"), (["--resume"], "and now?\n")):
        result = CliRunner().invoke(cli, ["chat", "--reader", READER, *options], input=lines)
        assert "read by the model stand-in" in result.stderr
    assert len(model.asked) == 2


@pytest.mark.parametrize("command", [[], ["chat"]])
@pytest.mark.parametrize(
    ("reader", "named"),
    [("oracle", "llm:MODEL"), ("llm:", "llm:MODEL"), ("llm:absent", "llm models"), ("llm:locked", "llm keys set")],
)
def test_a_reader_that_cannot_be_used_is_one_line(command, reader, named, capsys):
    assert main([*command, "--reader", reader]) == 1
    (error,) = capsys.readouterr().err.splitlines()
    assert named in error


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "llm", None)
    assert main(["chat", "--reader", READER]) == 1
    assert "[llm]" in capsys.readouterr().err
