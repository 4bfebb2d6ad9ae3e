"""Conversations that reach the states which are hardest to restore.

`python -m tests.store.talks` saves them in fixtures/, as a database to keep from a release, beside what each showed.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from trains.scripts.cue import Cue
from trains.store import open_conversation
from trains.store.codec import FORMAT
from trains.store.errors import database_path

FIXTURES = Path(__file__).parent / "fixtures"
TRAINS = [sys.executable, "-c", "import sys; from trains.cli import main; sys.exit(main())"]


def say(*lines, instalments=False):
    return [Cue("say", line, instalments) for line in lines]


GOAL = "Get a tanker of OJ to Avon by 11 PM."
TALKS = {
    "question": ({}, say("Ship a boxcar of oranges.")),
    "proposal": ({"persona": "terse"}, say(GOAL, "")),
    "held": ({}, say("Send E1 to Dansville.", "Send E2 to Corning.", "Send E3 to Corning.", "undo", "Send E1,")),
    "instalment": ({}, say(GOAL, "Also ship two boxcars of bananas to Bath.", "", instalments=True)),
    "running": ({"scenario": 3}, [*say(GOAL, "", "yes"), Cue("tick", hours=0.75), Cue("tick", hours=3, typing=True)]),
    "problem": ({"problem": "2-B", "initiative": "lead"}, [Cue("pause"), *say("yes"), Cue("pause")]),
    "other-world": ({"world": "provence"}, [*say("where is Mistral?", "zorp"), Cue("pause"), *say("help")]),
    "missing": ({}, say("Send E1 to Chicago.")),
    "choice": ({"initiative": "lead"}, say("Ship a boxcar of oranges to Bath.")),
    "rejected": ({}, say("Ship a boxcar of oranges to Bath.", "Don't use E3.", "", "no")),
    "table": ({}, say(GOAL, "", "Show me the timetable.")),
    "what-if": ({}, say(GOAL, "What if we send E1 to Dansville?")),
}
SEQUEL = [Cue("go-on"), *say("to Bath", "yes"), Cue("pause"), Cue("tick", hours=2), *say("undo", "why?", "", "yes")]


def hold(cues, **options):
    """A saved conversation, and the turns that it gave."""
    conversation = open_conversation(resume=None, save=True, **options)
    turns = [conversation.greeting, *(cue.give(conversation) for cue in cues)]
    assert conversation.take_notice() is None
    return conversation, [turn for turn in turns if turn]


def resume(wanted="last", save=True):
    return open_conversation(resume=str(wanted), save=save)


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
    with TemporaryDirectory() as folder:
        os.environ["TRAINS_HOME"] = folder
        keep(path)
