"""The discourse context: the paper's six fields, with the commitments and the initiative."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual.content import Content

from trains.tui.display import Scene
from trains.tui.indented import CHANGED, Panel, Row, Span, mark
from trains.turn import Json

LABEL_WIDTH = 15
SPEAKERS = {"system": "assistant", "user": "you"}
WORDS = {
    "ack": "acknowledge",
    "req-ack": "ask for acknowledgement",
    "req-repair": "ask for repair",
    "ynq": "ask whether",
    "whq": "ask",
    "eval": "evaluate",
    "answer-if": "answer whether",
    "check-if": "confirm whether",
    "inform-ref": "answer",
}
GOALS = {"get-goal": "get a goal", "build-plan": "build a plan", "execute-plan": "execute it"}


@dataclass(frozen=True)
class Item:
    what: str
    content: str


# A few words that fit beside the label, or a list to go under it.
Field = str | list[Item]


def fields(context: Json) -> dict[str, Field]:
    owed = [
        Item(f"{_speaker(who)} must {_words(entry['type'])}", entry["content"])
        for who, stack in context["obligations"].items()
        for entry in stack
    ]
    return {
        "Turn holder": _speaker(context["turn"]) + (", requested" if context["wants_turn"] else ""),
        "Initiative": _speaker(context["initiative"]),
        "Obligations": owed,
        "Intended acts": [_act(act) for act in context["intended"]],
        "Unacknowledged": [_act(act) for act in context["ungrounded"]],
        "Unaccepted": [_act(act) for act in context["unaccepted"]],
        "Goals": ", ".join(GOALS.get(goal, goal) for goal in context["goals"]),
        "Commitments": [
            Item(f"{entry['type']}{who}", entry["content"])
            for who, name in (("", "commitments"), (" (you)", "user_commitments"))
            for entry in context.get(name, ())
        ],
    }


def context_rows(context: Json, before: Json) -> Iterator[Row]:
    earlier = fields(before)
    for name, value in fields(context).items():
        changed = value != earlier[name]
        label: Span = (name.ljust(LABEL_WIDTH), "changed" if changed else "heading")
        summary = str(len(value)) if isinstance(value, list) else value
        yield Row([mark(changed), label], [(summary, "plain") if value else ("none", "quiet")])
        for item in value if isinstance(value, list) else ():
            content = f": {item.content}" if item.content else ""
            yield Row([("   ", "plain")], [(item.what, "accent"), (content, "quiet")], brief=True)


def _act(act: Json) -> Item:
    by = f" ({_speaker(act['by'])})" if "by" in act else ""
    return Item(_words(act["kind"]) + by, act["content"])


def _speaker(name: str) -> str:
    return SPEAKERS.get(name, name)


def _words(name: str) -> str:
    return WORDS.get(name, name)


class ContextPanel(Panel):
    BORDER_TITLE = "Discourse context"

    def show(self, scene: Scene) -> None:
        self.sheet.show(list(context_rows(scene.context, scene.context_before)))
        self.border_title = Content(f"Discourse context · {scene.context.get('policy', 'paper')}")
        changed = fields(scene.context) != fields(scene.context_before)
        cause = f"by line {scene.passes[-1]['line']}" if scene.passes else "on hearing"
        when = f"changed {cause}" if scene.stepping else "just changed"
        self.border_subtitle = f"{CHANGED} {when}" if changed else None
