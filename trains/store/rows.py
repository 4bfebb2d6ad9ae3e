"""A conversation's settings and turns as rows, and back."""

import json
import zlib
from dataclasses import asdict, dataclass
from typing import Any

from domain.world.file import parse_world
from trains.scripts.cue import Cue
from trains.store.old.turns import whole_turn

Row = dict[str, Any]


@dataclass(frozen=True)
class Heading:
    """How a conversation began."""

    world: str
    problem: str | None
    initiative: str
    persona: str
    scenario: str | None
    world_toml: str
    policy: str = "paper"
    participant: str | None = None
    condition: str | None = None
    visit: str | None = None  # what `trains serve` finds it by: a digest of the browser's secret and the link

    def options(self) -> dict[str, Any]:
        """The arguments of `open_conversation` for one that begins in the same way."""
        seed = None if self.scenario is None else int(self.scenario)
        same = {"problem": self.problem, "initiative": self.initiative, "persona": self.persona}
        same |= {"policy": self.policy, "participant": self.participant, "condition": self.condition}
        return same | {"world": parse_world(self.world_toml), "scenario": seed}


@dataclass(frozen=True)
class SavedCue(Cue):
    """With what the line's words alone would not give again."""

    reading: int = 0  # the one of its previews that the user chose
    outside: bool = False  # an outside model was the reader


@dataclass(frozen=True)
class Entry:
    """One saved turn. `turn` is its object in `trains chat --json`."""

    number: int
    at: str
    cue: SavedCue
    given_up: bool
    turn: dict[str, Any]

    @property
    def plan(self) -> dict[str, Any]:
        plan: dict[str, Any] = self.turn["plan"]
        return plan


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def turn_row(entry: Entry) -> Row:
    turn = {name: value for name, value in entry.turn.items() if name != "plan"}
    return {
        "number": entry.number,
        "at": entry.at,
        "cue": entry.cue.kind,
        "user": storable(turn["user"]),
        "understood": turn["understood"],
        "commands": compact(turn["commands"]),
        "reply": storable(turn["reply"]),
        "given_up": entry.given_up,
        "lines": compact([done["line"] for done in turn["passes"]]),
        "context": compact(turn["context"]),
        "detail": zlib.compress(compact({"cue": asdict(entry.cue), "turn": turn}).encode()),
    }


def act_rows(entry: Entry) -> list[Row]:
    acts = [(speaker, act) for speaker, made in entry.turn["acts"].items() for act in made]
    return [
        {"position": n, "speaker": who, "kind": act["kind"], "level": act["level"], "content": storable(act["content"])}
        | {"act_id": act["id"], "words": storable(act["words"]), "responds_to": compact(act["responds_to"])}
        for n, (who, act) in enumerate(acts)
    ]


def entry_from(row: Row, plan: dict[str, Any]) -> Entry:
    detail = json.loads(zlib.decompress(row["detail"]))
    turn = whole_turn(detail["turn"]) | {"plan": plan}
    return Entry(row["number"], row["at"], SavedCue(**detail["cue"]), bool(row["given_up"]), turn)


def storable(text: str | None) -> str | None:
    """SQLite takes no lone surrogate. `detail` keeps the exact text."""
    return text and text.encode(errors="replace").decode()
