import pytest


@pytest.fixture(autouse=True)
def no_fault_is_logged(caplog):
    """A conversation survives a fault, so a test that expects no change would pass over one."""
    yield
    assert not [caplog.handler.format(record) for record in caplog.get_records("call") if record.exc_info]
