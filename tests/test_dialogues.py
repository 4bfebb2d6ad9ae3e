"""Every script in tests/dialogues passes, and so does every lesson."""

import re
from pathlib import Path

import pytest

from trains.lessons import load_lesson
from trains.scripts import parse_script, read_script, run_script

FOLDERS = (Path(__file__).parent / "dialogues", Path(__file__).parents[1] / "data" / "lessons")
SCRIPTS = sorted(path for folder in FOLDERS for path in folder.rglob("*.dialogue"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_dialogue(path: Path, caplog: pytest.LogCaptureFixture) -> None:
    if failure := run_script(read_script(str(path))):
        pytest.fail(str(failure), pytrace=False)
    # A conversation survives a fault and logs it, which a turn with no assertion would not show.
    assert not [record for record in caplog.records if record.exc_info]


def test_no_script_is_passed_over_for_its_name() -> None:
    files = (path for folder in FOLDERS for path in folder.rglob("[!.]*.*"))
    assert sorted(path for path in files if path.suffix != ".toml") == SCRIPTS


def rewordings(path: Path) -> list[str]:
    """The script with each wording of its "# or:" line in place of the user's line above that."""
    text = path.read_text(encoding="utf-8")
    found = re.search(r"U> .*\n# or: (.*)", text)
    return [text.replace(found[0], f"U> {words}") for words in found[1].split(" | ")] if found else []


@pytest.mark.parametrize("text", [pytest.param(text, id=path.stem) for path in SCRIPTS for text in rewordings(path)])
def test_it_holds_in_other_words(text: str) -> None:
    if failure := run_script(parse_script(text)):
        pytest.fail(str(failure), pytrace=False)


@pytest.mark.parametrize(
    "path", [path for path in SCRIPTS if path.parent.name == "policies"], ids=lambda path: path.stem
)
def test_a_policys_script_fails_under_the_papers(path: Path) -> None:
    assert run_script(parse_script(path.read_text(encoding="utf-8").replace(f"policy: {path.stem}", "")))


def test_the_lesson_on_grounding_reaches_every_state() -> None:
    lesson = load_lesson("grounding")
    turns = [*lesson.turns(), *map(lesson.begun().say, ("Send E2 to Xanadu", "never mind"))]
    assert {move["state"] for turn in turns for move in turn.units} == set("1234FD")
    numbers = [act["id"] for turn in turns for acts in turn.acts.values() for act in acts]
    assert len(set(numbers)) == len(numbers) and 0 not in numbers
