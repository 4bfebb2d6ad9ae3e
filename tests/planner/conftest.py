import pytest

from domain.planner import completion


@pytest.fixture(autouse=True)
def nothing_known():
    """Each test has the planner do its work, whatever an earlier test asked it."""
    completion._known.cache_clear()
