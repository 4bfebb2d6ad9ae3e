"""A database that can't be used is left alone, and the conversation goes on."""

import json
import logging
import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.bench.saving import kill_and_resume, kills_in_upgrade
from tests.store.talks import FIXTURES, GOAL, HELLO, SEND, TRAINS, hold, resume, say
from trains.faults import log_faults
from trains.store import StoreError, check_resume, open_conversation
from trains.store.migrations import migrations


def execute(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


def newer(database):
    execute(database, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('trains', 'from_the_future')")


def not_sqlite(database):
    database.write_text("Dear diary, " * 100)


def cut_short(database):
    database.write_bytes(database.read_bytes()[:10_000])


def one_bad_page(database):
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)


def foreign(database):
    database.unlink()
    execute(database, "CREATE TABLE recipes (name)")


def goes_on_unsaved(conversation, why):
    assert conversation.say(GOAL).plan["goals"]
    notice = conversation.take_notice()
    assert "unsaved" in notice and why in notice
    assert conversation.say(SEND[1]).plan["steps"] and conversation.take_notice() is None


@pytest.mark.parametrize("spoil", [newer, not_sqlite, cut_short, one_bad_page, foreign])
def test_a_newer_or_damaged_database(spoil, database):
    hold(say(HELLO))[0].close()
    spoil(database)
    before, why = database.read_bytes(), "newer version" if spoil is newer else "damaged"
    goes_on_unsaved(open_conversation(resume=None, save=True), why)
    with pytest.raises(StoreError, match=why):
        check_resume("last")
    assert database.read_bytes() == before and list(database.parent.iterdir()) == [database]


def test_a_locked_database_can_still_be_resumed_from(database, monkeypatch):
    monkeypatch.setattr("trains.store.database.PATIENCE_SECONDS", 0.01)
    _, turns = hold(say(HELLO))
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        goes_on_unsaved(resume(), "locked")
    assert resume().history == turns


def test_a_folder_that_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TRAINS_HOME", str(tmp_path / "file" / "home"))
    goes_on_unsaved(open_conversation(resume=None, save=True), "TRAINS_HOME")


def test_a_read_only_folder_can_still_be_resumed_from(database, monkeypatch):
    hold(say(HELLO))[0].close()
    before = database.read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)  # root, who may be running this, can write anywhere
    goes_on_unsaved(resume(), "can't be opened or written")
    assert database.read_bytes() == before


def test_a_turn_is_saved_whole_or_not_at_all(database):
    conversation, turns = hold(say(HELLO))
    state = conversation._state
    execute(database, "CREATE TRIGGER stop BEFORE INSERT ON state_parts BEGIN SELECT RAISE(ABORT, 'no'); END")
    goes_on_unsaved(conversation, "damaged")
    assert (resume().history, resume()._state) == (turns, state)


def test_a_database_that_is_upgraded_under_a_running_conversation(database):
    conversation, _ = hold(say(HELLO))
    newer(database)
    goes_on_unsaved(conversation, "newer version")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("""UPDATE state_parts SET json = replace(json, '"version":4', '"version":5')""", "newer version"),
        ("""UPDATE state_parts SET json = replace(json, '"task"', '"tusk"')""", "damaged"),
        ("UPDATE state_parts SET json = replace(json, 'Avon', 'Avin')", "damaged"),
        ("DELETE FROM state_parts", "damaged"),
        ("DELETE FROM plans", "damaged"),
        ("UPDATE turns SET detail = x'00'", "damaged"),
    ],
)
def test_a_conversation_that_cannot_be_restored(change, why, database):
    hold(say(HELLO))
    execute(database, change)
    with pytest.raises(StoreError, match=why):
        resume()


def test_a_later_migration_is_applied_to_an_earlier_database(database, monkeypatch):
    _, turns = hold(say(GOAL))
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    migrations(name="later")(lambda db: db.table("turns").add_column("mood", str))
    assert resume().history == turns and execute(database, "SELECT DISTINCT mood FROM turns") == [(None,)]


def test_one_conversation_resumed_twice_branches():
    first, turns = hold(say(GOAL))
    second = resume()
    mine, theirs = first.say(SEND[1]), second.say(SEND[2])
    assert f"saved as {second.id}" in second.take_notice()
    assert (resume(first.id).history, resume(first.id)._state) == ([*turns, mine], first._state)
    assert (resume(second.id).history, resume(second.id)._state) == ([*turns, theirs], second._state)


def test_a_deleted_conversation_stays_deleted_and_its_id_is_not_used_again(trains):
    deleted, _ = hold(say(HELLO))
    trains("log", "delete", "last")
    assert hold(say(HELLO))[0].id != deleted.id
    goes_on_unsaved(deleted, "deleted")


def test_two_processes_create_and_fill_one_database():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    processes = [subprocess.Popen([*TRAINS, "chat"], text=True, **pipes) for _ in range(2)]
    for process, engine in zip(processes, ("E1", "E2"), strict=True):
        print(f"/where be engine={engine}\n" * 40, end="", file=process.stdin, flush=True)
    assert [process.communicate()[1] for process in processes] == ["", ""]
    said = sorted([turn.user for turn in resume(id).history[1:]] for id in (1, 2))
    assert said == [["/where be engine=E1"] * 40, ["/where be engine=E2"] * 40]


@pytest.mark.parametrize("seed", range(2))
def test_a_killed_process_resumes_with_every_turn_that_it_answered(seed):
    assert kill_and_resume(random.Random(seed)) in (0, 1)


def test_a_researcher_can_query_the_tables(database):
    _, turns = hold(say(GOAL))
    query = "SELECT user, kind FROM acts JOIN turns ON turn = id WHERE speaker = 'user' ORDER BY position"
    assert execute(database, query) == [(GOAL, act["kind"]) for act in turns[1].acts["user"]]
    [(plan,)] = execute(database, "SELECT json FROM turns JOIN plans ON plan = plans.id WHERE number = 1")
    assert json.loads(plan) == turns[1].plan
    assert execute(database, "SELECT value FROM turns, json_each(commands)") == [(turns[1].commands[0],)]


def test_an_upgrade_that_is_killed_loses_nothing():
    assert kills_in_upgrade("first-version.db", step=17) > 3


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
@pytest.mark.parametrize("earlier", [False, True])
def test_only_the_owner_can_read_it_in_a_folder_that_was_there(trains_home, database, earlier):
    trains_home.chmod(0o755)
    if earlier:
        shutil.copyfile(FIXTURES / "format-3.db", database)
        database.chmod(0o644)
    conversation, _ = hold(say(HELLO))
    log_faults()
    logging.getLogger("trains").error("what was typed")
    modes = {file.name.removeprefix(database.name): file.stat().st_mode & 0o777 for file in trains_home.iterdir()}
    conversation.close()
    assert modes == dict.fromkeys(("", "-wal", "-shm", "trains.log"), 0o600)
    assert trains_home.stat().st_mode & 0o777 == 0o755


def test_an_older_database_that_is_read_only_opens_whole(trains, database, monkeypatch):
    shutil.copyfile(FIXTURES / "format-3.db", database)
    monkeypatch.setattr("os.access", lambda *_: False)
    assert len(trains("log", "export", "-f", "conversations")[1].splitlines()) == 13
    goes_on_unsaved(resume(), "can't be opened or written")
    assert database.read_bytes() == (FIXTURES / "format-3.db").read_bytes()
