"""Conversations with what is expected of each turn, one JSON object a line, as docs/api.md describes them."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from domain.world import World
from domain.world.file import built_in_worlds, load_world
from nlg.words import TEMPLATES
from trains.conversation import Conversation
from trains.research.scoring.expectations import JUDGES, Scene
from trains.turn import Json, Turn

_world = cache(load_world)


class CaseError(ValueError):
    """A file that holds something other than cases."""


@dataclass(frozen=True)
class Case:
    place: str  # its file and line
    id: str
    kind: str
    world: World
    turns: list[Json]


@dataclass(frozen=True)
class Result:
    case: Case
    failure: str = ""  # the talk up to the first turn that fell short, and how it did
    silent: bool = False  # the plan holds what nobody asked for, and the assistant gave no sign of doubt
    misanswered: bool = False


def read_cases(path: Path) -> list[Case]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise CaseError(f"{path}: this is not UTF-8.") from None
    cases = [_case(line, path, f"{path}: line {number}") for number, line in enumerate(lines, 1) if line.strip()]
    if not cases:
        raise CaseError(f"{path} has no cases.")
    return cases


def _case(line: str, path: Path, place: str) -> Case:
    try:
        raw = json.loads(line)
        turns, world = raw["turns"], raw.get("world", "trains93")
        unknown = [key for turn in turns for key in turn.get("expect", {}).keys() - JUDGES.keys()]
        texts = [raw["id"], world, *(text for turn in turns for text in (turn["user"], turn.get("command", "")))]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        texts = [None]
    if not all(isinstance(text, str) for text in texts):
        raise CaseError(f'{place}: a case is a JSON object with an "id", and "turns" that each have a "user".')
    if unknown:
        raise CaseError(f'{place}: "{unknown[0]}" can\'t be expected. The keys are {", ".join(JUDGES)}.')
    railway = _world(world if world in built_in_worlds() else str(path.parent / world))
    return Case(place, raw["id"], str(raw.get("kind", "other")), railway, turns)


def play(case: Case, typed: bool = False, confirm: bool = False) -> Result:
    """`typed` sends a turn's command, if it has one. `confirm` says yes whenever the assistant checks its reading."""
    talk, said = Conversation(case.world), list[Turn]()
    for step in case.turns:
        before = (said[-1] if said else talk.greeting).plan
        said.append(talk.say(step["command" if typed and "command" in step else "user"]))
        if confirm and _makes(said[-1], "check"):
            said.append(talk.say("/say yes"))
        scene = Scene(case.world, before, said[-1], step.get("expect", {}))
        try:
            faults = [(key, *fault) for key, wanted in scene.expected.items() for fault in JUDGES[key](scene, wanted)]
        except (LookupError, TypeError, AttributeError, re.error) as error:
            raise CaseError(f"{case.place}: an expectation has the wrong form ({error}).") from None
        if faults or scene.turn.reply == TEMPLATES["fault"]:
            lines = [line for turn in said for line in (f"U> {turn.user}", f"S> {turn.reply}")]
            lines += [f"{key}: expected {scene.expected[key]}, but failed on {found}" for key, _, found in faults]
            warned = any(_makes(turn, "check", "req-repair") for turn in said)
            kinds = set() if warned else {kind for _, kind, _ in faults}
            return Result(
                case, "\n".join(lines), "unasked" in kinds, "answer" in kinds and scene.turn.understood == "full"
            )
    return Result(case)


def _makes(turn: Turn, *kinds: str) -> bool:
    return any(act["kind"] in kinds for act in turn.acts["system"])
