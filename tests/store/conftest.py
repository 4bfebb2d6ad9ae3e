import pytest

from tests.store.talks import stand_in_reader
from trains.cli import main


@pytest.fixture(autouse=True)
def untrained(monkeypatch):
    monkeypatch.setattr("trains.listening.read", stand_in_reader)


@pytest.fixture
def database(trains_home):
    return trains_home / "conversations.db"


@pytest.fixture
def trains(capsys, monkeypatch, tmp_path):
    """Run a command as the shell would. Gives its status, its output and its errors."""

    def run(*arguments, typed=""):
        (tmp_path / "typed").write_text(typed, encoding="utf-8")
        with open(tmp_path / "typed", encoding="utf-8") as stdin:
            monkeypatch.setattr("sys.stdin", stdin)
            return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run
