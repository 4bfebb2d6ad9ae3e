"""No test, and no process that a test starts, may reach the user's own conversations."""

import gc

import pytest

from trains.cli import ALLOCATIONS_PER_COLLECTION

gc.set_threshold(ALLOCATIONS_PER_COLLECTION)  # as in the product: each full collection walks through spaCy


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory):
    """For fixtures of a wider scope, which are set up before any one test's folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRAINS_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def trains_home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TRAINS_HOME", str(folder))
    return folder
