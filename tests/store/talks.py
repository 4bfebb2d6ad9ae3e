"""Conversations that reach the states which are hardest to restore.

`TRAINS_HOME=FOLDER python -m tests.store.talks` saves them, as a database to keep from a release.
"""

import sys

from trains.scripts.cue import Cue
from trains.store import open_conversation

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


if __name__ == "__main__":
    for options, cues in TALKS.values():
        hold(cues, **options)[0].close()
