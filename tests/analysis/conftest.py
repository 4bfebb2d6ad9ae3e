import json

import pytest

from trains.cli import main


@pytest.fixture
def analyse(tmp_path, capsys):
    """The exit status, the output and the errors."""

    def run(text, *options, suffix=".csv"):
        (path := tmp_path / f"talk{suffix}").write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(["analyse", str(path), *options]), *capsys.readouterr()

    return run


@pytest.fixture
def objects(analyse):
    def run(text, *options, suffix=".csv"):
        status, printed, error = analyse(text, "--json", *options, suffix=suffix)
        assert status == 0, error
        return list(map(json.loads, printed.splitlines()))

    return run
