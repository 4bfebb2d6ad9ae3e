"""A command that is cut short says at most one line, and gives the status that docs/api.md names."""

import os
import signal
import subprocess
import sys

import pytest

from trains.cli import main

TRAINS = [sys.executable, "-c", "import sys; from trains.cli import main; sys.exit(main())"]


@pytest.mark.parametrize("command", ["chat --json", "problems", "--help"])
def test_a_closed_pipe(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TRAINS, *command.split()], input=b"", stdout=writer, stderr=subprocess.PIPE, timeout=120)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_keeps_the_turns_so_far(capsys):
    def heed_ctrl_c():  # a job in the background inherits a handler that ignores it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*TRAINS, "chat"], text=True, preexec_fn=heed_ctrl_c, **pipes) as process:
        print("/do deliver cars=100 oranges to=Bath\n/do plan", file=process.stdin, flush=True)
        assert any("100" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=120), process.stderr.read().strip()) == (130, "")
    assert main(["log", "show"]) == 0
    assert "100 boxcars" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["", "demo", "simulate --watch"])
def test_the_app_needs_a_terminal(command):
    done = subprocess.run([*TRAINS, *command.split()], input=b"", capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert b"needs a terminal" in done.stderr


@pytest.mark.parametrize(("stream", "command"), [("stdin", "chat"), ("stdout", "problems"), ("stdin", "demo")])
def test_a_stream_that_was_never_open(stream, command, monkeypatch, trains_home):
    monkeypatch.setattr(sys, stream, None)
    assert main([command]) == (1 if command == "demo" else 0)
    assert not (trains_home / "trains.log").exists()
