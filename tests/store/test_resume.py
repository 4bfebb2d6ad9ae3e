"""A resumed conversation is the one that was saved."""

import sqlite3
from pathlib import Path

import pytest

from domain.world.dump import dump_world
from domain.world.file import load_world
from nlg.generator import notes_of
from nlg.words import TEMPLATES
from nlu import read
from tests.store.talks import GOAL, HELLO, SEND, SEQUEL, TALKS, hold, resume, say
from trains.scripts import read_script
from trains.scripts.header import start
from trains.store import StoreError, check_resume, open_conversation
from trains.store.codec import Encoder, decode

SCRIPTS = sorted((Path(__file__).parents[1] / "dialogues").rglob("*.dialogue"))


@pytest.mark.parametrize("name", TALKS)
def test_the_state_and_the_turns_come_back_and_it_goes_on_alike(name, monkeypatch):
    options, cues = TALKS[name]
    original, turns = hold(cues, **options)
    with monkeypatch.context() as patch:
        patch.setattr("trains.listening.read", None)
        restored = resume(save=False)
    assert repr(restored._state) == repr(original._state)  # unlike ==, it tells 1 from 1.0 and an enum from its text
    assert restored.history == turns
    assert (restored.greeting.context, restored.greeting.plan) == (turns[-1].context, turns[-1].plan)
    assert [cue.give(restored) for cue in SEQUEL] == [cue.give(original) for cue in SEQUEL]
    assert original.take_notice() is None


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_every_state_of_the_scripted_dialogues_is_encoded_exactly(path, monkeypatch):
    monkeypatch.setattr("trains.listening.read", read)
    script, encoder = read_script(str(path)), Encoder()
    conversation = start(script)
    for exchange in script.exchanges:
        exchange.cue.give(conversation)
        assert repr(decode(encoder.encode(conversation._state))) == repr(conversation._state)


@pytest.mark.parametrize("name", ["proposal", "table"])
def test_what_was_said_is_said_again_when_its_templates_have_gone(name, monkeypatch):
    original, turns = hold(TALKS[name][1])
    assert name == "proposal" or turns[-1].tables
    restored, again = resume(save=False), original.say("/say repeat")
    for topic in {fact.topic for act in original._state.agent.context.last_said for fact in notes_of(act)}:
        if not topic.endswith("-again"):  # a reminder is worded afresh
            monkeypatch.setitem(TEMPLATES, topic, "Reworded.")
    monkeypatch.delitem(TEMPLATES, "title-timetable")
    assert restored.say("/say repeat") == again and "Elmira" in again.reply


def test_a_resumed_conversation_is_added_to():
    first, turns = hold(say(GOAL))
    hold(say(HELLO))
    turns.append(resume(first.id).say("/where be engine=E1"))
    assert (resume().id, resume().history) == (first.id, turns)


def test_a_conversation_in_which_the_user_never_spoke_is_not_the_last():
    spoken, _ = hold(say(GOAL))
    silent = open_conversation(resume=None, save=True, problem="2-B")
    silent.pause()
    assert (silent.id, resume().id) == (None, spoken.id)


def test_the_world_is_kept_when_its_file_is_gone(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(dump_world(load_world("trains93")).replace("Avon", "Aston"))
    hold(say(HELLO), world=str(path))
    path.unlink()
    assert resume().world.homes["E1"] == "Aston"


def test_a_turn_that_failed_is_kept_and_changes_nothing(monkeypatch):
    conversation, _ = hold(say(GOAL))
    state = conversation._state
    monkeypatch.setattr("trains.listening.read", None)
    failed = conversation.say(SEND[1], instalments=True)
    assert (resume().history[-1], resume()._state) == (failed, state)


def test_any_text_comes_back_as_typed():
    lines = ["'); DROP TABLE turns; --", "a\0b", "\ud800", "two\nlines"]
    hold(say(*lines))
    assert [turn.user for turn in resume().history[1:]] == lines


def test_the_undo_history_stores_the_world_once_and_old_states_go(database):
    conversation, _ = hold(say(*[SEND[1], "/cancel plan"] * 30))
    parts = [text for (text,) in sqlite3.connect(database).execute("SELECT json FROM state_parts")]
    assert sum('"tracks":[{' in text for text in parts) == 1
    assert sorted(parts) == sorted(Encoder().encode(conversation._state).values())


@pytest.mark.parametrize("wanted", ["last", "1", "", "one", "9" * 30, "1 OR 1", "\x1b"])
def test_there_is_nothing_to_resume(wanted, trains_home):
    with pytest.raises(StoreError, match="there is no saved conversation") as caught:
        check_resume(wanted)
    assert str(caught.value).isprintable() and not list(trains_home.iterdir())


def test_an_unsaved_conversation_leaves_no_file(trains_home):
    open_conversation(resume=None, save=False).say(GOAL)
    assert not list(trains_home.iterdir())
