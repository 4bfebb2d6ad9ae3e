"""Signals, faults and files that are busy."""

import os
import signal
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from domain.plan.steps import FlatPlan, Goal
from domain.planner import budget, complete, solver
from tests.planner.railways import CLASSIC
from tests.store.talks import TRAINS, hold, resume, say
from tests.stress.terminal import PATIENCE_SECONDS, Terminal
from trains import Conversation
from trains.cli import main
from trains.store.database import uri
from trains.tui import themes
from trains.waiting import progress

HARD = FlatPlan((Goal("oranges", 22, "Bath"),))
RESTORED = b"\x1b[?1049l"


@pytest.fixture
def other_program(trains_home, monkeypatch):
    monkeypatch.setattr("trains.store.database.PATIENCE_SECONDS", 0.01)
    hold(say("hello"))[0].close()
    with closing(sqlite3.connect(trains_home / "conversations.db")) as other:
        yield other


def test_ctrl_c_inside_the_solver_is_not_lost():
    pressed = []

    def press_once():
        if not pressed and "highspy" in sys._getframe(3).f_code.co_filename:
            pressed.append(True)
            signal.raise_signal(signal.SIGINT)
        return False

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            complete(CLASSIC, HARD, stop=press_once)
    finally:
        signal.signal(signal.SIGINT, usual)


def test_the_solver_is_never_given_more_time_than_is_left(monkeypatch):
    monkeypatch.setattr(budget, "thread_time", lambda: sum(limits))
    limits = []
    highs = SimpleNamespace(
        setOptionValue=lambda name, seconds: limits.append(seconds),
        getRunTime=lambda: 0,
        run=lambda: SimpleNamespace(name="kWarning"),
        getModelStatus=lambda: SimpleNamespace(name="kTimeLimit"),
    )
    solver._run(highs, allowed := budget.Budget(budget.never))
    assert (sum(limits), allowed.timed_out) == (budget.SAFETY_SECONDS, True)


def test_long_planning_tells_its_best_finish(monkeypatch):
    monkeypatch.setattr("trains.waiting.monotonic", count(step=0.01).__next__)
    conversation, shown = Conversation(), []
    with progress(shown.append) as stop:
        conversation.say("/where be engine=E1", stop)
    assert not shown
    conversation.say("/do deliver cars=14 oranges to=Bath")
    with progress(shown.append) as stop:
        conversation.say("/do plan", stop)
    assert shown[-1] == "planning · best so far 5 PM"


def test_a_delete_that_leaves_the_words_on_disk_says_so(other_program, capsys):
    other_program.execute("BEGIN")
    other_program.execute("SELECT * FROM turns").fetchall()
    assert main(["log", "delete", "1", "--yes"]) == 1
    said = capsys.readouterr()
    assert "Deleted" not in said.out and "stay on disk" in said.err


@pytest.mark.parametrize("ending", ["a turn", "closing"])
def test_saving_catches_up_after_a_lock(ending, other_program):
    conversation = resume()
    other_program.execute("BEGIN EXCLUSIVE")
    turns = [conversation.say("/do go engine=E1 to=Bath"), conversation.say("/do go engine=E2 to=Corning")]
    assert "locked" in conversation.take_notice()
    other_program.rollback()
    if ending == "a turn":
        turns.append(conversation.say("/where be engine=E1"))
        assert "caught up" in conversation.take_notice()
    conversation.close()
    assert resume().history[2:] == turns and resume()._state == conversation._state


def test_the_theme_makes_a_private_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TRAINS_HOME", str(tmp_path / "new"))
    themes.remember("timetable")
    assert (tmp_path / "new").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        (PureWindowsPath(r"\\server\share\c.db"), "file:////server/share/c.db"),
        (PureWindowsPath(r"C:\My data\c.db"), "file:///C:/My%20data/c.db"),
        (PurePosixPath("/a?b#c/c.db"), "file:///a%3Fb%23c/c.db"),
    ],
)
def test_the_address_of_a_database_names_no_host(path, wanted):
    assert uri(path) == wanted


@pytest.mark.parametrize("command", ["chat", "parse --markup"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(command, encoding, tmp_path, monkeypatch, capsys):
    (tmp_path / "typed").write_text("Send E1 to Bath\r\n", encoding=encoding)
    with open(tmp_path / "typed") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main(command.split()) == 1
    assert "must be UTF-8" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
class TestOnATerminal:
    def test_sigterm_restores_it(self):
        with Terminal(TRAINS) as app:
            app.until(b"Hello.")
            app.process.terminate()
            assert (app.finish(), RESTORED in app.seen) == (143, True)

    def test_the_app_ends_when_it_goes(self, trains_home):
        with Terminal([*TRAINS, "--participant", "p07"]) as app:
            app.until(b"participant p07")
            app.hang_up()
            assert app.process.wait(PATIENCE_SECONDS) != 0
        assert not (trains_home / "trains.log").exists()

    def test_a_fault_on_the_screen_is_logged_and_not_printed(self, trains_home):
        spoilt = "import sys, trains.cli, trains.tui.shell.screen as s; s.MainScreen.on_opened = lambda _: 1 / 0"
        with Terminal([sys.executable, "-c", f"{spoilt}; sys.exit(trains.cli.main())"]) as app:
            assert app.finish() == 1
        assert b"Traceback" not in app.seen and b"internal error" in app.seen.split(RESTORED)[-1]
        assert "ZeroDivisionError" in (trains_home / "trains.log").read_text()
