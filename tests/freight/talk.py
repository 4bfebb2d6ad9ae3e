"""Tables of dialogues. A dialogue is one string of typed lines, each of which opens with its slash."""

import re
from copy import copy
from functools import cache

import pytest

from nlg.words import TEMPLATES
from trains import Conversation
from trains.research.scoring.checker import faults, finish

# On the classic railway, E2 delivers the first at 5 AM, and E1 the second at 11 AM.
ORANGES = "/do deliver cars=1 oranges to=Bath by=noon"
BANANAS = "/do deliver cars=1 bananas to=Corning"
BOTH = f"{ORANGES} {BANANAS}"
PLANNED = f"{ORANGES} /do plan"
SENT = f"{ORANGES} /do dispatch"
DICTATED = f"{ORANGES} /do go engine=E2 cars=1 boxcar to=Corning /do load with=oranges /do go to=Bath"
TIMBERLINE, PROVENCE = {"world": "timberline"}, {"world": "provence"}


@cache
def _held(lines, options):
    """A conversation's state is immutable, so dialogues that begin alike share the work."""
    if not lines:
        talk = Conversation(**dict(options))
        return talk, (talk.greeting,)
    before, earlier = _held(lines[:-1], options)
    turn = (talk := copy(before)).say(lines[-1])
    assert turn.reply != TEMPLATES["fault"], lines
    return talk, (*earlier, turn)


def held(dialogue="", **options):
    """The conversation, ready to go on, and its turns from the greeting on. A list may hold English or empty lines."""
    lines = re.findall(r"/.*?(?=\s+/|\s*$)", dialogue) if isinstance(dialogue, str) else dialogue
    talk, turns = _held(tuple(lines), tuple(options.items()))
    return copy(talk), turns


def last(dialogue, **options):
    return held(dialogue, **options)[1][-1]


def goals(turn):
    """Such as "2 oranges Bath 8; 1 tanker Avon"."""
    parts = ([g["count"], g["cargo"] or g["car"], g["to"], g["by"]] for g in turn.plan["goals"])
    return "; ".join(" ".join(str(part) for part in goal if part is not None) for goal in parts)


def routes(turn, steps="steps"):
    """Such as "E1 Avon Bath; E2 Elmira Corning"."""
    cities = {}
    for step in turn.plan[steps]:
        if step["action"] == "move":
            cities.setdefault(step["engine"], [step["from"]]).append(step["to"])
    return "; ".join(" ".join([engine, *cities[engine]]) for engine in sorted(cities))


def agreed(turn):
    return {key: turn.plan[key] for key in ("goals", "steps", "constraints", "subgoals", "dispatched", "now")}


def kinds(turn, speaker="system"):
    return [act["kind"] for act in turn.acts[speaker]]


def _moves(turn):
    return [step for step in turn.plan["steps"] if step["action"] == "move"]


VIEWS = {
    "goals": goals,
    "routes": routes,
    "proposed": lambda turn: routes(turn, "proposed"),
    "work": lambda turn: "; ".join(f"{s['action']} {s['count']} {s['at']}" for s in turn.plan["steps"] if "at" in s),
    "stops": lambda turn: "; ".join(
        " ".join([engine, *(stop["city"] for stop in stops)]) for engine, stops in sorted(turn.plan["stops"].items())
    ),
    "rules": lambda turn: "; ".join(turn.plan["constraints"]),
    "engines": lambda turn: " ".join(sorted({step["engine"] for step in _moves(turn)})),
    "leaves": lambda turn: [step["start"] for step in _moves(turn)],
    "arrives": lambda turn: [goal["arrives"] for goal in turn.plan["goals"]],
    "opens": lambda turn: re.match(r"\w*", turn.reply)[0],
    "asks": lambda turn: "?" in turn.reply,
    "understood": lambda turn: turn.understood,
    **{key: lambda turn, key=key: turn.plan[key] for key in ("finish", "complete", "dispatched", "now")},
    **{
        key: lambda turn, key=key: [goal[key] for goal in turn.plan["goals"]]
        for key in ("not_before", "start", "unload_by", "delivered")
    },
}


def case(dialogue, *says, lacks=None, same=None, options=None, **views):
    """What must hold after the last line: words that the reply has or lacks, and any of the `VIEWS`.

    `same` says that the line left the shared plan as it was.
    """
    expected = views | ({} if same is None else {"same": same})
    name = dialogue if isinstance(dialogue, str) else " / ".join(dialogue)
    return pytest.param(dialogue, options or {}, says, lacks, expected, id=name[-110:])


def table(*cases, world="trains93", **shared):
    """A test of the cases, with the expectations that they share. Any complete plan must satisfy the checker too."""

    @pytest.mark.parametrize(("dialogue", "options", "says", "lacks", "expected"), cases)
    def test(dialogue, options, says, lacks, expected):
        talk, turns = held(dialogue, **{"world": world} | options)
        *_, before, turn = turns
        story = "".join(f"\nU> {each.user}\nS> {each.reply}" for each in turns[1:])
        expected = shared | expected
        if "understood" not in expected:  # a slip in the setting up would otherwise pass unseen
            assert {each.understood for each in turns} == {"full"}, story
        views = VIEWS | {"same": lambda turn: agreed(turn) == agreed(before)}
        assert {key: views[key](turn) for key in expected} == expected, story
        assert [words for words in says if words.lower() not in turn.reply.lower()] == [], story
        assert not lacks or lacks.lower() not in turn.reply.lower(), story
        if turn.plan["complete"]:
            assert faults(talk.world, turn.plan) == [], story
            assert finish(talk.world, turn.plan, turn.plan["goals"]) == turn.plan["finish"], story

    return test
