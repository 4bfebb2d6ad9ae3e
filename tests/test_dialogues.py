"""Every script in tests/dialogues passes."""

from pathlib import Path

import pytest

from trains.scripts import read_script, run_script

SCRIPTS = sorted((Path(__file__).parent / "dialogues").rglob("*.dialogue"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_dialogue(path: Path, caplog: pytest.LogCaptureFixture) -> None:
    if failure := run_script(read_script(str(path))):
        pytest.fail(str(failure), pytrace=False)
    # A conversation survives a fault and logs it, which a turn with no assertion would not show.
    assert not [record for record in caplog.records if record.exc_info]


def test_no_script_is_passed_over_for_its_name() -> None:
    files = (Path(__file__).parent / "dialogues").rglob("[!.]*.*")
    assert sorted(path for path in files if path.suffix != ".toml") == SCRIPTS
