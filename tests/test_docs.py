"""The manual's dialogues run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from nlg.verb_table import markdown
from trains.scripts import parse_script, run_script

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
DIALOGUES = {
    f"{path.name}:{text[: block.start()].count(chr(10)) + 1}": block[1]
    for path, text in PAGES.items()
    for block in re.finditer(r"^```dialogue\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
}


@pytest.mark.parametrize("place", DIALOGUES)
def test_dialogue(place, caplog):
    failure = run_script(parse_script(DIALOGUES[place], place))
    assert failure is None, str(failure)
    assert not [record for record in caplog.records if record.exc_info]


def test_the_dialogues_are_found():
    assert {"README.md", "language.md"} <= {place.split(":")[0] for place in DIALOGUES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_table_of_verbs_is_the_codes():
    assert markdown() in PAGES[ROOT / "docs" / "commands.md"], "paste in the output of python -m nlg.verb_table"


def test_the_readme_lists_every_page():
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in PAGES[ROOT / "README.md"]
    ] == []
