"""`trains chat` with saving, `trains log`, and the log of faults."""

import csv
import io
import json
import logging
import subprocess
import sys
from unittest.mock import Mock

import pytest

from domain.world.dump import dump_world
from domain.world.file import load_world
from nlu import read
from nlu.typed import parse
from tests.store.talks import GOAL, HELLO, SEQUEL, TALKS, YES, hold, resume, say
from trains.cli.piped import LONGEST_READ, typed_lines
from trains.text import cell

ODD = ["\x1b[2J\x9b\u202e", "  spaces  ", "two\nlines\r", "\ud800", "<b>[/]*{0}* # \\", "100% a_b", "ÉCOLE", "'; --"]


@pytest.fixture
def odd_world(tmp_path):
    text = dump_world(load_world("trains93")).replace("cities.Dansville", 'cities."Dansville"')
    (path := tmp_path / "odd.toml").write_text(text.replace("Dansville", '=SUM(1,2) \\"*é\\"'), encoding="utf-8")
    return path


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def test_chat_resumes_with_the_state_in_its_greeting(trains):
    before = objects(trains("chat", "--json", typed=f"{GOAL}\n\n")[1])[-1]
    status, output, errors = trains("chat", "--resume", "--json", typed=f"{YES}\n")
    greeting, taken = objects(output)
    assert (status, errors, greeting["user"]) == (0, "trains: Resumed conversation 1.\n", None)
    assert all(greeting[field] == before[field] for field in ("context", "plan", "reply"))
    assert taken["plan"]["complete"]


def test_new_starts_another_saved_conversation_in_the_same_setting(trains):
    trains("chat", "--world", "provence", "--persona", "terse", typed="hello\n")
    trains("chat", "--resume", "1", typed="/new\nhelp\n")
    assert (resume().id, resume().heading) == (2, resume(1).heading)


def test_chat_says_once_on_stderr_that_it_is_unsaved(trains, database):
    database.write_text("not a database" * 20)
    status, output, errors = trains("chat", "--json", typed="hello\nhelp\n")
    assert (status, len(objects(output)), errors.count("\n")) == (0, 3, 1) and "unsaved" in errors


def test_a_wrong_id_fails_before_spacy_loads():
    code = "import sys; from trains.cli import main; print(main(['chat', '--resume', '7']), 'spacy' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "1 False\n" and "no saved conversation" in done.stderr


@pytest.mark.parametrize(
    "line", ["go " * 50_000, " " * 50_000 + "no", "Send E1 to Bath" + " " * 50_000 + "not"], ids=len
)
def test_an_over_long_line_is_cut_and_refused(line, trains, monkeypatch):
    monkeypatch.setattr("trains.listening.read", read)
    _, refused, after = objects(trains("chat", "--json", "--no-save", typed=f"{line}\n{HELLO}\n")[1])
    assert (refused["understood"], after["user"]) == ("none", HELLO) and len(refused["user"]) < LONGEST_READ + 5


def test_the_prompt(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("hello\n"))
    assert (list(typed_lines(prompt=True)), capsys.readouterr().out) == (["hello"], "> > \n")


def test_a_fault_goes_to_a_bounded_file_and_not_to_the_screen(trains, trains_home, monkeypatch):
    monkeypatch.delenv("TRAINS_DEBUG", raising=False)
    monkeypatch.setattr("trains.faults.LOG_BYTES", 5000)
    monkeypatch.setattr(logging.getLogger("trains"), "propagate", False)  # pytest's own handler would hide the screen's
    trains("chat", "--no-save", typed="hello\n")
    assert not list(trains_home.iterdir())
    monkeypatch.setattr("trains.listening.read", None)
    status, output, errors = trains("chat", "--no-save", typed="hello\n" * 50)
    assert (status, errors) == (0, "") and "Traceback" not in output
    assert "Traceback" in (trains_home / "trains.log").read_text()
    assert sum(file.stat().st_size for file in trains_home.iterdir()) <= 10_000
    monkeypatch.setenv("TRAINS_DEBUG", "1")
    assert "Traceback" in trains("chat", "--no-save", typed="hello\n")[2]
    monkeypatch.delenv("TRAINS_DEBUG")
    monkeypatch.setenv("TRAINS_HOME", str(trains_home / "trains.log" / "impossible"))
    assert trains("chat", "--no-save", typed="hello\n")[2] == ""


def test_list_and_delete(trains, database):
    assert trains("log", "list")[:2] == (0, "")
    for line in ("first secret", "second"):
        hold(say(line))[0].close()
    assert [row.split()[0] for row in trains("log", "list")[1].splitlines()] == ["ID", "2", "1"]
    assert trains("log", "delete", 1, 9)[0] == 1 and "first secret" in trains("log", "show", 1)[1]
    assert trains("log", "delete", 1)[0] == 0 and trains("log", "show", 1)[0] == 1
    assert not any(b"secret" in file.read_bytes() for file in database.parent.iterdir())


@pytest.mark.parametrize(("text", "found"), [("%", [6]), ("a_b", [6]), ("s_aces", []), ("école", [7]), ("'; --", [8])])
def test_search_takes_its_text_literally(text, found, trains):
    hold(say(*ODD))
    status, output, _ = trains("log", "search", text)
    assert [line.split()[0] for line in output.splitlines() if "  U> " in line] == [f"1:{n}" for n in found]
    assert status == (0 if found else 1)


def test_no_output_has_a_control_character(trains):
    trains("chat", typed="hello\n")
    hold(say(*ODD))
    exports = [["export", "-f", form] for form in ("markdown", "jsonl", "script", "csv")]
    outputs = [trains("log", *arguments) for arguments in (["list"], ["show"], ["search", "2J"], *exports)]
    for status, output, _ in (*outputs, trains("chat", typed="\x1b\x07\n")):
        assert status == 0 and output.replace("\n", "").isprintable()
    assert r"\<b\>\[/\]\*{0}\* \# \\" in outputs[3][1]
    assert [turn["user"] for turn in objects(outputs[4][1])[1:]] == ODD


def test_the_timetable(trains, odd_world, tmp_path):
    _, turns = hold(say(GOAL, "", YES), world=str(odd_world))
    path = tmp_path / "plan.csv"
    assert trains("log", "export", "-o", path)[0] == 0
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == len(turns[-1].plan["steps"]) and (rows[-1]["to"], rows[-1]["end"]) == ("Avon", "12:00")
    assert rows[-1]["from"] == '\'=SUM(1,2) "*é"'
    assert [cell(text) for text in ("+1", " @a", "a;-b", "a-b")] == ["'+1", "' @a", "a;'-b", "a-b"]
    assert trains("log", "export", "-o", path)[0] == 1  # it does not overwrite


def exported_script_passes(trains, tmp_path):
    assert trains("log", "export", "-o", tmp_path / "a.dialogue")[0] == 0
    assert trains("test", tmp_path / "a.dialogue") == (0, "1 passed\n", "")


@pytest.mark.parametrize("name", TALKS)
def test_an_exported_script_passes(name, trains, tmp_path):
    options, cues = TALKS[name]
    hold(cues, **options)
    resumed = resume()
    for cue in SEQUEL:
        cue.give(resumed)
    exported_script_passes(trains, tmp_path)


def test_an_exported_script_passes_with_odd_text_a_cancelled_turn_and_a_lost_world(trains, odd_world, tmp_path):
    conversation, _ = hold(say(*ODD, GOAL), world=str(odd_world))
    assert conversation.say("/do deliver cars=5 bananas to=Elmira | do plan", stop=lambda: True).understood == "none"
    for line in ("", YES):
        conversation.say(line)
    odd_world.unlink()
    exported_script_passes(trains, tmp_path)


@pytest.mark.parametrize("lines", [["Send E1, away"], ["Send E1,", "away"]])
def test_a_reading_that_was_chosen_is_exported_as_its_commands(lines, trains, tmp_path):
    conversation, _ = hold(say(*lines[:-1]))
    assert conversation.say(lines[-1], reading=1).plan["constraints"]
    exported_script_passes(trains, tmp_path)
    said = [line for line in (tmp_path / "a.dialogue").read_text().splitlines() if line.startswith("U>")]
    assert said == ["U> /do go engine=E1 to=Corning | /dont use engine=E3"]


def test_the_reader_is_the_one_given_and_what_a_model_read_is_exported_as_commands(trains, tmp_path, monkeypatch):
    model = Mock(read=lambda text, world, stop: parse(GOAL, world))
    monkeypatch.setattr("trains.listening.OutsideReader", lambda name: model)
    _, turns = hold(say(HELLO), reader="llm:mock")
    assert resume().say("the usual").understood == "none"
    model.remember.reset_mock()
    conversation = resume(reader="llm:mock")
    assert [call.args[0] for call in model.remember.mock_calls] == [*(turn.user for turn in turns), "the usual"]
    assert conversation.say("the usual").plan["goals"]
    exported_script_passes(trains, tmp_path)
