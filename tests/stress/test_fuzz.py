"""The first seeds of each property. `python -m tests.bench fuzz` goes on from here."""

import pytest

from tests.stress import properties


@pytest.mark.parametrize("seed", range(8))
def test_any_talk(seed):
    properties.conversation(seed)


@pytest.mark.parametrize("check", [properties.world_file, properties.tracks_sheet, properties.script])
def test_any_damaged_file(check):
    for seed in range(150):
        check(seed)


@pytest.mark.parametrize("check", [properties.transcript, properties.policy])
def test_any_transcript_or_policy(check):
    for seed in range(40):
        check(seed)


def test_a_logged_fault_is_noticed(monkeypatch):
    monkeypatch.setattr("trains.listening.read", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        properties.conversation(0)
