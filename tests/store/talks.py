"""Conversations that reach the states which are hardest to restore.

`python -m tests.store.talks` saves them in fixtures/, as a database to keep from a release, beside what each showed.
"""

import json
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from domain.commands import Reading, Trouble
from nlu import read
from trains.scripts.cue import Cue
from trains.store import open_conversation
from trains.store.codec import FORMAT
from trains.store.errors import database_path

FIXTURES = Path(__file__).parent / "fixtures"
TRAINS = [sys.executable, "-c", "import sys; from trains.cli import main; sys.exit(main())"]


def say(*lines, instalments=False):
    return [Cue("say", line, instalments) for line in lines]


GOAL, ORANGES = "/do deliver cars=1 tanker of juice to=Avon by=11pm", "/do deliver cars=1 oranges to=Bath"
HELLO, PLAN, YES = "/say hello", "/do plan", "/say yes"
SEND = {n: f"/do go engine=E{n} to={city}" for n, city in enumerate(("Dansville", "Corning", "Corning"), 1)}
# The readings of the little English that is used, so that no test here depends on the trained reader.
ENGLISH = {
    "Send E1,": ["/do go engine=E1"],
    "Send E1, to Avon": ["/do go engine=E1 to=Avon"],
    "Send E1, away": ["/do go engine=E1 to=Bath", "/do go engine=E1 to=Corning | /dont use engine=E3"],
}
TALKS = {
    "question": ({}, say("/do deliver cars=1 oranges")),
    "proposal": ({"persona": "terse"}, say(GOAL, "")),
    "held": ({}, say(*SEND.values(), "/say undo", "Send E1,")),
    "instalment": ({}, say(GOAL, "/do deliver cars=2 bananas to=Bath", "", instalments=True)),
    "running": ({"scenario": 3}, [*say(GOAL, "", YES), Cue("tick", hours=0.75), Cue("tick", hours=3, typing=True)]),
    "problem": ({"problem": "2-B", "initiative": "lead"}, [Cue("pause"), *say(YES), Cue("pause")]),
    "other-world": ({"world": "provence"}, [*say("/where be engine=Mistral", "zorp"), Cue("pause"), *say("/say help")]),
    "missing": ({}, say("/do go engine=E1 to=Chicago")),
    "check": ({}, say("/tell be cars=5 boxcars at=Avon")),
    "choice": ({"initiative": "lead"}, say(ORANGES)),
    "rejected": ({}, say(ORANGES, "/dont use engine=E3 start=1am until=4am daily=yes", "", "/say no")),
    "table": ({}, say(GOAL, "", "/what timetable")),
    "what-if": ({}, say(GOAL, "/if do go engine=E1 to=Dansville")),
}
SEQUEL = [
    Cue("go-on"),
    *say("/again to=Bath", YES),
    Cue("pause"),
    Cue("tick", hours=2),
    *say("/say undo", "/say explain"),
]


def stand_in_reader(text, world, situation=None):
    if not text.startswith("/") and text not in ENGLISH:
        return [Reading(troubles=(Trouble("words", text),))]
    lines = ENGLISH.get(text, [text])
    odds = [1] if len(lines) == 1 else [0.9, 0.1]
    return [replace(read(line, world)[0], odds=share) for line, share in zip(lines, odds, strict=True)]


def hold(cues, **options):
    """A saved conversation, and the turns that it gave."""
    conversation = open_conversation(resume=None, save=True, **options)
    turns = [conversation.greeting, *(cue.give(conversation) for cue in cues)]
    assert conversation.take_notice() is None
    return conversation, [turn for turn in turns if turn]


def resume(wanted="last", save=True, **options):
    return open_conversation(resume=str(wanted), save=save, **options)


def keep(fixture):
    """Save every talk in a new database, and beside it the plan and context that each resumes with."""
    shown = []
    for name, (options, cues) in TALKS.items():
        conversation, turns = hold(cues, **options)
        conversation.close()
        last = {"id": conversation.id, "plan": turns[-1].plan, "context": turns[-1].context}
        shown.append(f"{json.dumps(name)}: {json.dumps(last)}")
    shutil.copyfile(database_path(), fixture)
    fixture.with_suffix(".json").write_text("{\n" + ",\n".join(shown) + "\n}\n")


if __name__ == "__main__":
    if (path := FIXTURES / f"format-{FORMAT}.db").exists():
        sys.exit(f"{path} exists. Delete it first, unless it is from a release.")
    with TemporaryDirectory() as folder, patch("trains.listening.read", stand_in_reader):
        os.environ["TRAINS_HOME"] = folder
        keep(path)
